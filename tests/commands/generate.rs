//! `setter generate`

use crate::support::Tree;
use crate::validated_sum;

const RANDOM: &str = "[[generate]]\nname = \"random\"\nrun = \"echo {index} {seed}\"\ncount = 2\n";

/// A problem in which a seed is a valid input.
fn with_seeds(entries: &str) -> Tree {
    let tree = validated_sum(entries);
    tree.edit("p/problem.toml", "MAX = 100", "MAX = 4_000_000_000");
    tree
}

#[test]
fn seeds_depend_only_on_name_and_index_and_never_change() {
    let tree = with_seeds(RANDOM);
    tree.setter("generate p --out out").exits(0).says("3 tests");
    let inputs = [
        tree.read("out/secret/random-01.in"),
        tree.read("out/secret/random-02.in"),
    ];
    assert_eq!(inputs, ["1 1345332025\n", "2 2190006\n"]);
    assert_eq!(tree.read("out/sample/1.ans"), "3\n");

    let other = with_seeds(&format!(
        "[[generate]]\nname = \"first\"\nrun = \"echo 1 1\"\n{}",
        RANDOM
            .replace("count = 2", "count = 3")
            .replace("echo ", "echo   ")
    ));
    assert_eq!(
        other
            .setter("generate p --test secret/random-02")
            .exits(0)
            .stdout,
        inputs[1]
    );
}

#[test]
fn it_replaces_its_own_files_and_no_others() {
    let tree = validated_sum("[[generate]]\nname = \"a\"\nrun = \"echo 1 1\"");
    tree.setter("generate p --out out").exits(0);
    tree.edit("p/problem.toml", "echo 1 1", "echo 2 2")
        .setter("generate p --out out")
        .exits(0);
    assert_eq!(tree.read("out/secret/a.ans"), "4\n");
    tree.write("out/secret/a.in", "mine\n")
        .setter("generate p --out out")
        .exits(2)
        .says("--force");
    assert_eq!(tree.read("out/secret/a.in"), "mine\n");
    tree.setter("generate p --out out --force").exits(0);
    assert_eq!(tree.read("out/secret/a.in"), "2 2\n");
}

#[test]
fn a_failing_generator_is_named_with_its_words() {
    let tree = validated_sum("[[generate]]\nname = \"a\"\nrun = \"g n=1 colour=red\"");
    tree.write("p/generators/g.rs", "fn main() {\n    generators::generate(|args, _, out| out.line(args.get::<u32>(\"n\")));\n}\n");
    tree.setter("generate p --out out")
        .exits(1)
        .says("generators/g.rs fails to generate secret/a")
        .says("colour");
    assert!(!tree.path("out").exists());
}

#[test]
fn a_test_that_is_gone_is_removed_from_the_folder() {
    let tree = with_seeds(RANDOM);
    tree.setter("generate p --out out").exits(0);
    tree.write("out/secret/random-02.ans", "mine\n")
        .edit("p/problem.toml", "\"random\"", "\"other\"")
        .setter("generate p --out out")
        .exits(0);
    assert!(!tree.path("out/secret/random-02.in").exists());
    assert_eq!(tree.read("out/secret/random-02.ans"), "mine\n");
}
