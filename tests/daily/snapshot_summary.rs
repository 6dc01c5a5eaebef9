//! The summary that a snapshot's difference starts with.

use std::fs;

use crate::support::Tree;

#[test]
fn changed_answers_come_first_even_under_a_new_name() {
    let tree = Tree::with_sum("");
    for (name, input) in [
        ("a", "1 1"),
        ("b", "2 2"),
        ("c", "3 3"),
        ("d", "4 4"),
        ("y", "8 8"),
        ("z", "9 9"),
    ] {
        tree.write(&format!("p/tests/secret/{name}.in"), input);
    }
    tree.setter("verify p --accept").exits(0);
    let path = |name: &str| tree.path(&format!("p/tests/secret/{name}.in"));
    fs::remove_file(path("b")).unwrap();
    fs::rename(path("c"), path("cc")).unwrap();
    fs::rename(path("y"), path("yy")).unwrap();
    tree.write("p/tests/secret/a.in", "1 5")
        .write("p/tests/secret/e.in", "5 5")
        .edit("p/solutions/sum.c", "a + b", "a + b + (a > 7)");
    let expected = [
        "2 answers changed on the same input: secret/yy, secret/z",
        "1 input changed: secret/a",
        "1 test gone: secret/b",
        "1 new test: secret/e",
        "1 test renamed: secret/cc",
        "-secret/y",
        "+secret/yy",
    ];
    let report = tree.setter("verify p --json").exits(1).json();
    let message = report["problems"][0]["findings"][0]["message"]
        .as_str()
        .unwrap();
    assert_eq!(Vec::from_iter(message.lines().skip(1).take(7)), expected);
    tree.setter("review p").says(&expected.join("\n"));
}

#[test]
fn in_any_order_only_the_items_count() {
    for (compare, same, changed) in [
        ("tokens", "4 2\\n2 1", ["1 2 4 4", "1 2 4"]),
        ("lines", "2  4\\n1 2", ["2 1\\n2 4", "1 2\\n2 4\\n2 4"]),
    ] {
        let tree = Tree::with_sum(&format!(
            "[output]\norder = \"any\"\ncompare = \"{compare}\""
        ));
        fs::remove_file(tree.path("p/tests/sample/1.ans")).unwrap();
        let printing = |text: &str| {
            let source = format!("#include <stdio.h>\nint main(void) {{ puts(\"{text}\"); }}\n");
            tree.write("p/solutions/sum.c", source)
        };
        printing("1 2\\n2 4").setter("verify p --accept").exits(0);
        printing(same).setter("verify p").exits(0);
        for text in changed {
            printing(text)
                .setter("verify p")
                .exits(1)
                .says("1 answer changed");
        }
    }
}

#[test]
fn a_snapshot_that_an_editor_has_saved_still_matches() {
    let tree = Tree::with_sum("[output]\ntolerance = 0.1");
    tree.setter("verify p --accept").exits(0);
    let saved = tree.read("p/snapshots/p.snap").replace('\n', " \r\n");
    tree.write("p/snapshots/p.snap", format!("\u{feff}{saved}"))
        .setter("verify p")
        .exits(0);
}
