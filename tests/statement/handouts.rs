//! `setter samples`, and the testing tool that contestants get.

use crate::booklet::contest;
use crate::hidden::unzipped;
use crate::support::checkout;
use crate::{Tree, assert_holds, html, stated, words};

fn names(tree: &Tree, path: &str) -> Vec<String> {
    tree.setter(&format!("samples {path} --out out.zip"))
        .exits(0);
    unzipped(&tree.path("out.zip"))
        .into_iter()
        .map(|file| file.0.replace("samples/", ""))
        .collect()
}

#[test]
fn samples_and_attachments_go_by_letter_in_the_form_that_is_shown() {
    let tree = contest();
    tree.write("first/tests/secret/1.in", "5 5\n")
        .write("first/attachments/tool.py", "pass\n")
        .write("third/tests/sample/1.ans.statement", "three\n")
        .write("third/tests/sample/2.interaction", "<a\n>b\n");
    let expected = [
        "A/1.in",
        "A/1.ans",
        "A/2.interaction",
        "C/1.in",
        "C/1.ans",
        "C/tool.py",
        "B/1.in",
        "B/1.ans",
    ];
    assert_eq!(names(&tree, "."), expected);
    assert_eq!(unzipped(&tree.path("out.zip"))[1].1, "three\n");
    assert_holds(
        &words(&html(&tree, "third")),
        "Output three Sample 2 Read Write a b",
    );
    let before = std::fs::read(tree.path("out.zip")).unwrap();
    names(&tree, ".");
    assert_eq!(std::fs::read(tree.path("out.zip")).unwrap(), before);
}

#[test]
fn no_file_of_the_user_is_replaced() {
    let tree = stated("Add.", "");
    for (command, out) in [("samples", "a.zip"), ("statement", "a.html")] {
        tree.write(out, "<!doctype html>\n<html lang=en>mine");
        tree.setter(&format!("{command} p --out {out}"))
            .exits(2)
            .says("holds something else");
        assert!(tree.read(out).ends_with("mine"));
        tree.setter(&format!("{command} p --out p/attachments/{out}"))
            .exits(2);
    }
}

#[test]
fn a_task_with_a_grader_hands_out_nothing_secret() {
    let tree = Tree::new();
    tree.copy(&checkout().join("problems/level-ground"), "p");
    assert!(names(&tree, "p").contains(&"p/cpp/grader.cpp".to_owned()));
    assert_holds(&html(&tree, "p"), "download=\"cpp/grader.cpp\"");
    let spec = tree.read("p/problem.toml");
    let headers: Vec<_> = spec
        .lines()
        .filter_map(|line| line.split_once("-header = "))
        .collect();
    assert_eq!(headers.len(), 2);
    for (name, text) in [
        unzipped(&tree.path("out.zip")),
        vec![("the page".into(), tree.read("out.html"))],
    ]
    .concat()
    {
        for secret in headers
            .iter()
            .map(|it| it.1.trim_matches('"'))
            .chain(["SECRET"])
        {
            assert!(!text.contains(secret), "{secret} in {name}");
        }
    }
}

#[test]
fn an_output_only_task_has_inputs_and_no_limits() {
    let tree = stated("Add.", "[output]\nonly = true");
    tree.write("p/tests/secret/1.in", "5 5\n");
    assert_eq!(
        names(&tree, "p"),
        ["p/1.in", "p/1.ans", "p/input_000.txt", "p/input_001.txt"]
    );
    assert!(words(&html(&tree, "p")).starts_with("Sum Attachments: input_000.txt"));
}

#[test]
fn the_testing_tool_is_run_with_the_reference() {
    let tree = stated(
        "Add.",
        "[output]\ninteractor = \"interactor.py\"\nprobe = false\n",
    );
    let interactor = "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nsys.exit(42 if input() == '3' else 43)\n";
    let tool = "import subprocess, sys\nsaid = subprocess.check_output(sys.argv[3:], stdin=open(sys.argv[2]))\nassert said == b'3\\n', said\n";
    tree.write("p/interactor.py", interactor)
        .write("p/attachments/tool.py", tool);
    assert_eq!(names(&tree, "p"), ["p/1.interaction", "p/tool.py"]);
    tree.edit(
        "p/problem.toml",
        "[output]",
        "[statement]\ntesting-tool = \"python3 tool.py -f {input} {solution}\"\n[output]",
    );
    assert_eq!(
        names(&tree, "p"),
        ["p/1.interaction", "p/1.in", "p/tool.py"]
    );
    tree.setter("verify p --accept").exits(0);
    tree.edit("p/attachments/tool.py", "b'3", "b'4");
    tree.setter("verify p")
        .exits(1)
        .says("tool.py fails with solutions/sum.c on sample/1")
        .says("AssertionError");
    tree.edit("p/problem.toml", " {solution}", "");
    tree.setter("verify p").exits(2).says("has no `{solution}`");
}
