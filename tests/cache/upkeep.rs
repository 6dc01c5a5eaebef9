//! `setter cache`, and the size cap.

use crate::problem;
use crate::support::Tree;

fn bytes(tree: &Tree) -> u64 {
    tree.setter("cache --json").exits(0).json()["bytes"]
        .as_u64()
        .unwrap()
}

#[test]
fn clearing_removes_only_what_setter_put_there() {
    let tree = problem();
    tree.write(".cache/mine.txt", "keep")
        .setter("verify p --accept")
        .exits(0);
    assert!(bytes(&tree) > 10_000);
    tree.setter("cache clear").exits(0).says(".cache");
    assert_eq!(
        (bytes(&tree), tree.read(".cache/mine.txt")),
        (0, "keep".into())
    );
    tree.setter("verify p")
        .exits(0)
        .never_says("from the cache");
}

#[test]
fn it_stays_under_its_cap() {
    let tree = problem().with_env("SETTER_CACHE_SIZE", "20KiB");
    for _ in 0..2 {
        tree.setter("verify p --accept").exits(0);
        assert!(bytes(&tree) <= 20 << 10);
    }
    tree.with_env("SETTER_CACHE_SIZE", "lots")
        .setter("verify p")
        .exits(2)
        .says("SETTER_CACHE_SIZE");
}
