//! Test data as people really keep it.

use std::os::unix::fs::symlink;

use crate::support::{SUM, Tree};
use crate::validated_sum;

#[test]
fn a_generator_that_changes_its_mind_is_named() {
    for source in [
        "import os\nprint(os.urandom(8).hex().count('a'), int.from_bytes(os.urandom(4), 'big'))\n",
        "import time\nprint(1, int(time.time()))\n",
    ] {
        let tree = Tree::with_sum("[[generate]]\nname = \"r\"\nrun = \"dice\"");
        tree.write("p/generators/dice.py", source);
        tree.setter("verify p --accept --no-cache")
            .exits(1)
            .says("generators/dice.py is not deterministic")
            .says("secret/r");
    }
}

#[test]
fn equal_inputs_are_a_warning_that_names_both() {
    let tree = validated_sum("[[generate]]\nname = \"again\"\nrun = \"echo 1 2\"");
    tree.setter("verify p --accept")
        .exits(0)
        .says("sample/1 and secret/again have the same input");
}

#[test]
fn files_saved_on_windows_give_the_same_result() {
    let tree = validated_sum("");
    let long = format!("3{}\n", " ".repeat(20_000));
    tree.write("p/tests/secret/long.in", "2 1\n")
        .write("p/tests/secret/long.ans", &long);
    tree.setter("verify p --accept").exits(0);
    for file in [
        "problem.toml",
        "tests/sample/1.in",
        "tests/sample/1.ans",
        "tests/secret/long.ans",
        "snapshots/p.snap",
        "solutions/sum.c",
    ] {
        let file = format!("p/{file}");
        tree.write(
            &file,
            format!(
                "\u{feff}{}",
                tree.read(&file)
                    .trim_end_matches('\n')
                    .replace('\n', "\r\n")
            ),
        );
    }
    tree.setter("verify p").exits(0);
    tree.setter("generate p --out out").exits(0);
    assert_eq!(
        [
            tree.read("out/sample/1.in"),
            tree.read("out/secret/long.ans")
        ],
        ["1 2\n", &long]
    );
}

#[test]
fn invalid_inputs_are_left_as_they_are() {
    let tree = validated_sum("");
    tree.write("p/tests/invalid/crlf.in", "1 2\r\n")
        .write("p/tests/invalid/bom.in", "\u{feff}1 2\n")
        .write("p/tests/invalid/open.in", "1 2");
    tree.setter("verify p --accept").exits(0);
    tree.write("p/tests/invalid/fine.in", "1 2\n")
        .setter("verify p")
        .exits(1)
        .says("invalid/fine passes validation");
}

#[test]
fn litter_is_ignored() {
    let tree = Tree::with_sum("");
    for file in [
        ".DS_Store",
        "tests/.DS_Store",
        "tests/sample/Thumbs.db",
        "tests/sample/1.in~",
        "tests/sample/._1.in",
        "solutions/#sum.c#",
        "solutions/.sum.c.swp",
        "solutions/sum.c.bak",
        "solutions/__pycache__/a.pyc",
    ] {
        tree.write(&format!("p/{file}"), "junk");
    }
    symlink("user@host.1234", tree.path("p/solutions/.#sum.c")).unwrap();
    let report = tree.setter("verify p --accept --json").exits(0).json();
    assert_eq!(report["problems"][0]["tests"].as_array().unwrap().len(), 1);
}

#[test]
fn paths_may_hold_spaces_and_any_letters() {
    let tree = Tree::new().with_own_cache();
    tree.add_sum(
        "день 1/задача ü",
        "accepted = [\"solutions/-mon été.py\", \"solutions/-a b.c\"]",
    );
    tree.write(
        "день 1/задача ü/solutions/-mon été.py",
        "print(sum(map(int, input().split())))\n",
    );
    tree.write("день 1/задача ü/solutions/-a b.c", SUM)
        .write("день 1/задача ü/tests/secret/名 前.in", "5 6\n");
    tree.setter("verify --accept").exits(0);
    tree.setter("verify").exits(0).says("задача ü");
}

#[test]
fn links_that_dangle_loop_or_leave_are_errors() {
    let outside = Tree::new();
    outside.write("x.in", "7 7\n");
    for (target, words) in [
        ("gone.in".into(), "dangles"),
        ("link.in".into(), "loops"),
        ("..".into(), "loops"),
        (outside.path("x.in"), "leads outside"),
    ] {
        let tree = Tree::with_sum("");
        symlink(target, tree.path("p/tests/sample/link.in")).unwrap();
        tree.setter("verify p")
            .exits(2)
            .says("tests/sample/link.in")
            .says(words);
    }
}

#[test]
fn links_may_go_anywhere_in_the_repository_or_the_named_tree() {
    let tree = Tree::with_sum("");
    tree.write("shared/x.in", "7 7\n");
    symlink("../../../shared/x.in", tree.path("p/tests/sample/2.in")).unwrap();
    tree.setter("verify p --accept")
        .exits(2)
        .says("leads outside");
    tree.setter("verify . --accept").exits(0);
    tree.write(".git/HEAD", "").setter("verify p").exits(0);
}

#[test]
fn an_include_cannot_read_outside() {
    let (tree, outside) = (Tree::with_sum(""), Tree::new());
    outside.write("secret.h", "the secret words\n");
    tree.write(
        "p/solutions/sum.c",
        format!("#include \"{}\"\n{SUM}", outside.path("secret.h").display()),
    );
    tree.setter("verify p")
        .exits(2)
        .says("leads outside")
        .never_says("secret words");
}

#[test]
fn typed_tests_are_in_natural_order() {
    let tree = Tree::with_sum("");
    for name in ["10", "9", "a2", "a10"] {
        tree.write(
            &format!("p/tests/secret/{name}.in"),
            format!("{} {}\n", name.len(), name.as_bytes()[0]),
        );
    }
    let report = tree.setter("verify p --accept --json").exits(0).json();
    let names: Vec<_> = report["problems"][0]["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["name"].as_str().unwrap())
        .collect();
    assert_eq!(
        names,
        [
            "sample/1",
            "secret/9",
            "secret/10",
            "secret/a2",
            "secret/a10"
        ]
    );
}
