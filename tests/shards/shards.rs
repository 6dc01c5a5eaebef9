//! `verify --shard` and `merge`.

use crate::support::Tree;
use crate::{archive, names};

/// Writes `NUMBER.json`, and gives the names of its problems.
fn shard(tree: &Tree, number: usize, rest: &str) -> String {
    let ran = tree.setter(&format!("verify --json --shard {number}/{rest}"));
    tree.write(&format!("{number}.json"), &ran.stdout);
    names(&ran.json())
}

#[test]
fn merged_shards_are_one_run() {
    let tree = archive();
    tree.setter("verify").exits(1);
    assert_eq!(
        [1, 2, 3].map(|number| shard(&tree, number, "3")),
        ["ad", "be", "c"]
    );
    let whole = tree.setter("verify --junit whole.xml").exits(1).stdout;
    let merged = tree
        .setter("merge 3.json 1.json 2.json --junit merged.xml")
        .exits(1)
        .stdout;
    let tables = |text: &str| text.trim_end().rsplit_once('\n').unwrap().0.to_owned();
    assert_eq!(tables(&merged), tables(&whole));
    assert_eq!(tree.read("merged.xml"), tree.read("whole.xml"));
    assert_eq!(
        tree.setter("merge 1.json 2.json 3.json --json").json(),
        tree.setter("verify --json").json()
    );
}

#[test]
fn a_shard_may_be_empty_and_lie_elsewhere() {
    let (tree, elsewhere) = (Tree::with_sum(""), Tree::new());
    tree.setter("verify --accept").exits(0);
    elsewhere.copy(&tree.path("p"), "p");
    assert_eq!([shard(&tree, 1, "2"), shard(&elsewhere, 2, "2")], ["p", ""]);
    tree.write("2.json", elsewhere.read("2.json"))
        .setter("merge 1.json 2.json")
        .exits(0);
}

#[test]
fn a_set_that_is_not_whole_is_refused() {
    let tree = archive();
    shard(&tree, 1, "2");
    tree.setter("merge 1.json")
        .exits(2)
        .says("missing: shard 2/2");
    tree.setter("merge 1.json 1.json").exits(2).says("repeated");
    shard(&tree, 2, "3");
    tree.setter("merge 1.json 2.json")
        .exits(2)
        .says("one of 3 shards");
    shard(&tree, 2, "2 --all");
    tree.setter("merge 1.json 2.json")
        .exits(2)
        .says("other sources");
    tree.write("a/tests/sample/1.in", "2 1\n");
    shard(&tree, 2, "2");
    tree.setter("merge 1.json 2.json")
        .exits(2)
        .says("other sources");
    tree.write("2.json", &tree.read("1.json")[..100])
        .setter("merge 1.json 2.json")
        .exits(2)
        .says("2.json")
        .says("not a whole report");
    tree.setter("verify --shard 3/2")
        .exits(2)
        .says("K from 1 to N");
}

#[test]
fn an_earlier_report_balances_the_shards() {
    let tree = archive();
    let mut report = tree.setter("verify --json").json();
    for (problem, cost) in [10, 10, 40, 10, 10].into_iter().enumerate() {
        report["problems"][problem]["cost_ms"] = cost.into();
    }
    tree.write("last.json", report.to_string());
    assert_eq!(
        [1, 2].map(|number| shard(&tree, number, "2 --costs last.json")),
        ["c", "abde"]
    );
    shard(&tree, 2, "2");
    tree.setter("merge 1.json 2.json")
        .exits(2)
        .says("the same --costs");
}

#[test]
fn json_beside_the_spec_is_a_source_unless_it_is_a_report() {
    let tree = Tree::with_sum("");
    tree.setter("verify --accept").exits(0);
    shard(&tree, 1, "2 --junit p/junit.xml");
    tree.write("p/1.json", tree.read("1.json"))
        .write("p/2.json", "");
    shard(&tree, 2, "2");
    tree.setter("merge 1.json 2.json").exits(0);
    tree.write("p/subtasks.json", "{}");
    shard(&tree, 2, "2");
    tree.setter("merge 1.json 2.json")
        .exits(2)
        .says("other sources");
}
