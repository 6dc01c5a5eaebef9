//! No output path costs a user's file, and none is read back as part of a problem.

use crate::support::{SUM, Tree};

fn verified() -> Tree {
    let tree = Tree::with_sum("");
    tree.write("p/statement.md", "Add two numbers.\n");
    tree.setter("verify p --accept").exits(0);
    tree
}

#[test]
fn a_file_replaces_only_its_own_kind() {
    let tree = verified();
    for (command, file) in [
        ("verify p --junit", "pom.xml"),
        ("verify p --junit", "a.zip"),
        ("report p --out", "index.html"),
    ] {
        tree.write(file, "<!doctype html>\nmine\n");
        tree.setter(&format!("{command} {file}"))
            .exits(2)
            .says("holds something else");
        assert_eq!(tree.read(file), "<!doctype html>\nmine\n");
        std::fs::remove_file(tree.path(file)).unwrap();
        for _ in 0..2 {
            tree.setter(&format!("{command} {file}")).exits(0);
        }
    }
}

#[test]
fn nothing_is_written_where_a_problem_is_read_from() {
    let tree = verified();
    tree.add_sum("q", "");
    std::os::unix::fs::symlink(tree.path("p/tests"), tree.path("link")).unwrap();
    let snapshot = tree.read("p/snapshots/p.snap");
    for command in [
        "generate p --out p/tests",
        "generate p --out q/tests --force",
        "generate p --out link/new",
        "generate p --out p/attachments",
        "report p --out p/attachments/report.html",
        "verify p --junit p/snapshots/p.snap",
        "verify p --junit q/solutions/sum.c",
        "stress p --out p/tests/sample/1.in",
        "stress p --out p/snapshots/p.snap",
        "statement p --out p/attachments/statement.html",
        "export p --to kattis --out p/attachments/p.zip",
        "export p --to kattis --out q --force",
        "export p --to kattis --out q/solutions --force",
    ] {
        tree.setter(command).exits(2).says("problem");
    }
    assert!(!tree.path("p/attachments").exists());
    assert_eq!(tree.read("p/snapshots/p.snap"), snapshot);
    assert_eq!(tree.read("q/solutions/sum.c"), SUM);
    assert_eq!(tree.read("p/tests/sample/1.in"), "1 2\n");
    tree.setter("generate p --out p/data").exits(0);
    tree.setter("generate p --out p/data").exits(0);
}

#[test]
fn generate_never_adopts_a_file_that_it_did_not_write() {
    let tree = verified();
    tree.write("data/sample/1.in", "1 2\n");
    tree.setter("generate p --out data").exits(0);
    tree.write("p/tests/sample/1.in", "2 1\n");
    tree.setter("generate p --out data")
        .exits(2)
        .says("holds something else");
    assert_eq!(tree.read("data/sample/1.in"), "1 2\n");
}

#[test]
fn generate_writes_no_invalid_test_and_tells_of_a_changed_one() {
    let tree = Tree::with_sum("[input]\nlayout = \"a b\"\nconstraints = [\"0 <= a, b <= 9\"]");
    tree.setter("verify p --accept").exits(0);
    tree.write("p/tests/secret/big.in", "1 10\n");
    tree.setter("generate p --out data")
        .exits(1)
        .says("secret/big is invalid");
    assert!(!tree.path("data").exists());
    tree.write("p/tests/secret/big.in", "1 9\n");
    tree.setter("generate p --out data")
        .exits(0)
        .says("snapshot");
}

#[test]
fn shared_sources_and_notes_are_kept_and_an_export_is_no_further_problem() {
    let tree = verified();
    tree.write("shared/lib.h", "int x;\n")
        .write("notes.txt", "mine\n");
    tree.setter("export p --to kattis --out shared --force")
        .exits(2)
        .says("the source file");
    tree.setter("stress p --out notes.txt")
        .exits(2)
        .says("holds something else");
    tree.setter("stress p --out p/solutions/new.in").exits(2);
    tree.setter("export p --to kattis --out out/copy").exits(0);
    tree.setter("verify").exits(0).says("1 problem passed");
    tree.setter("verify out").exits(0).says("copy");
}
