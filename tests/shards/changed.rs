//! `verify --changed-since`

use crate::names;
use crate::support::{Ran, SUM, Tree};

fn git(tree: &Tree, args: &str) {
    Ran::of(
        tree.command_for("git")
            .args(["-c", "user.name=t", "-c", "user.email=t@example.org"])
            .args(args.split(' ')),
    )
    .exits(0);
}

#[test]
#[ignore = "needs git"]
fn only_what_a_change_can_touch_is_verified() {
    let tree = Tree::new();
    ["a", "b", "c"]
        .iter()
        .for_each(|name| tree.add_sum(name, ""));
    tree.write("lib/common.h", "// shared\n")
        .write("lib/x.in", "7 7\n")
        .write("README", "")
        .write(".gitignore", "*.new\n");
    tree.write(
        "b/solutions/sum.c",
        format!("#include \"../../lib/common.h\"\n{SUM}"),
    );
    tree.write("lib/other.c", SUM)
        .add_sum("a", "accepted = [\"../lib/other.c\"]");
    std::os::unix::fs::symlink("../../../lib/x.in", tree.path("c/tests/sample/2.in")).unwrap();
    // `c` reaches a folder through two links, and `b` names a picture outside itself.
    tree.write("data/v1/1.in", "1 1\n")
        .write("data/v1/2.in", "2 2\n")
        .write("lib/logo.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")
        .write("b/statement.md", "![](../lib/logo.svg)\n");
    std::os::unix::fs::symlink("v1", tree.path("data/now")).unwrap();
    std::os::unix::fs::symlink("../../data/now", tree.path("c/tests/secret")).unwrap();
    tree.setter("verify --changed-since HEAD")
        .exits(2)
        .says("no git repository");
    for step in ["init -q", "add -A", "commit -qm start"] {
        git(&tree, step);
    }
    for (file, text, expected) in [
        ("README", Some("words"), ""),
        ("a/tests/secret/new.in", Some("1 1\n"), "a"),
        ("lib/common.h", Some("// edited\n"), "b"),
        ("lib/common.h", None, "b"),
        ("lib/x.in", Some("8 8\n"), "c"),
        ("lib/other.c", Some("// edited\n"), "a"),
        ("data/v1/2.in", None, "c"),
        ("data/v2/1.in", Some("3 3\n"), ""),
        ("data/now", None, "c"),
        ("lib/logo.svg", None, "b"),
        ("setter.toml", Some(""), "abc"),
    ] {
        match text {
            Some(text) => _ = tree.write(file, text),
            None => std::fs::remove_file(tree.path(file)).unwrap(),
        }
        assert_eq!(
            names(&tree.setter("verify --changed-since HEAD --json").json()),
            expected,
            "{file}"
        );
        git(&tree, "checkout -q .");
        git(&tree, "clean -qfd");
    }
    tree.setter("verify --changed-since HEAD")
        .exits(0)
        .says("no problem to verify");
    tree.setter("verify --changed-since nonsense")
        .exits(2)
        .says("nonsense");
}

#[test]
#[ignore = "needs git"]
fn a_submodule_is_compared_with_the_revision_of_the_repository_that_holds_it() {
    let tree = Tree::new();
    tree.add_sum("inner/a", "");
    tree.add_sum("b", "");
    for step in ["init -q", "add -A", "commit -qm start"] {
        git(&tree, &format!("-C inner {step}"));
    }
    for step in [
        "init -q",
        "submodule add ./inner",
        "add -A",
        "commit -qm start",
    ] {
        git(&tree, step);
    }
    tree.write("inner/a/tests/sample/1.ans", "4\n");
    git(&tree, "-C inner commit -qam wrong");
    let ran = tree.setter("verify --changed-since HEAD --json");
    assert_eq!(names(&ran.json()), "a");
}
