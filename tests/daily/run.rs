//! `setter run` as a debugging loop.

use serde_json::Value;

use crate::support::{Ran, Tree};

const DECLARED: &str =
    "[input]\nlayout = \"a b\"\nconstraints = [\"0 <= a <= 100\", \"0 <= b <= 100\"]\n";
const SUBTASKS: &str = "[[subtask]]\nname = \"small\"\npoints = 30\ntests = [\"secret/small-*\"]\nconstraints = [\"a <= 9\"]\n\
    [[subtask]]\nname = \"full\"\npoints = 70\ntests = [\"secret/large\"]\nrequires = [\"small\"]\n";
/// Wrong from 10 on, and talkative.
const DIGIT: &str = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); fprintf(stderr, \"read %d\\n\", a); printf(\"%d\\n\", a % 10 + b); }\n";

pub fn scored() -> Tree {
    let tree = Tree::with_sum(&format!("{DECLARED}{SUBTASKS}"));
    tree.write("p/tests/secret/small-1.in", "1 1\n")
        .write("p/tests/secret/small-2.in", "9 1\n")
        .write("p/tests/secret/large.in", "50 1\n")
        .write("digit.c", DIGIT);
    tree
}

fn names(result: &Value, list: &str) -> Vec<String> {
    let items = result[list].as_array().unwrap().iter();
    items
        .map(|own| own["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn several_files_are_judged_on_the_chosen_tests() {
    let tree = scored();
    tree.setter("run p digit.c solutions/sum.c")
        .exits(1)
        .says("digit.c: WA, 30 of 100 points\nsolutions/sum.c: AC, 100 of 100 points")
        .says("see it with: setter run p digit.c --test secret/large");
    let both = tree.setter("run p digit.c solutions/sum.c --json").json();
    assert_eq!(both["solutions"][0]["file"], "digit.c");
    assert_eq!(both["solutions"][1]["verdict"], "AC");

    let run = |options: &str| {
        tree.setter(&format!("run p digit.c --json {options}"))
            .json()
    };
    let patterns = run("--test 'small-*' --test 'sample/*'");
    assert_eq!(
        names(&patterns, "tests"),
        ["sample/1", "secret/small-1", "secret/small-2"]
    );
    assert!(patterns["verdict"] == "AC" && patterns["score"].is_null());
    let small = run("--subtask small");
    assert_eq!(names(&small, "tests"), ["secret/small-1", "secret/small-2"]);
    assert_eq!(names(&small, "subtasks"), ["small"]);
    assert!(small["verdict"] == "AC" && small["subtasks"][0]["score"] == 30.0);
    tree.setter("run p digit.c --subtask small")
        .exits(0)
        .says("AC, 30 points in subtask small");
    assert_eq!(names(&run("--subtask full"), "tests").len(), 3);
    for (options, words) in [
        ("--subtask smal", "did you mean `small`?"),
        ("--test 'huge-*'", "there is no test `huge-*`"),
        (
            "--subtask small --test large",
            "the subtask has no such test",
        ),
        ("--time-limit 0", "from 1ms to 1h"),
        ("--input nothing.in", "cannot read nothing.in"),
    ] {
        tree.setter(&format!("run p digit.c {options}"))
            .exits(2)
            .says(words);
    }
}

#[test]
fn another_time_limit_gives_another_verdict() {
    let tree = Tree::with_sum("");
    let slow = "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 10); puts(\"3\"); }\n";
    tree.write("slow.c", slow)
        .setter("run p slow.c --time-limit 30ms")
        .exits(1)
        .says("--test sample/1 --time-limit 30ms")
        .says("slow.c: TLE");
    tree.setter("run p slow.c --time-limit 20s").exits(0);
}

#[test]
fn an_own_input_is_validated_and_judged_against_the_reference() {
    let tree = scored();
    let run = |options: &str, input: &str| {
        tree.setter_with_stdin(
            &format!("run p digit.c --input - {options}"),
            input.as_bytes(),
        )
    };
    run("", "\u{feff}4 5\r\n")
        .exits(0)
        .says("the input is valid")
        .says("read 4");
    run("", "14 5")
        .exits(1)
        .says("expected \"19\", found \"9\"")
        .says("digit.c: WA");
    run("--subtask small", "14 5\n").says("the input is invalid");
    let invalid = run("--json", "4 500\n").exits(1).json();
    assert!(invalid["valid"] == false && invalid["verdict"] == "AC");
    assert_eq!(invalid["answer"]["text"], "504\n");

    tree.edit(
        "p/solutions/sum.c",
        "printf",
        "if (a == 7) return 3; printf",
    )
    .write("mine.in", "7 1\n")
    .setter("run p digit.c --input mine.in")
    .exits(1)
    .says("solutions/sum.c gets RTE on your input")
    .says("output\n8\n");
}

#[test]
fn one_test_shows_the_first_difference_and_standard_error_whatever_the_verdict() {
    let tree = Tree::with_sum("");
    let counting = |more: &str| {
        format!(
            "import sys\nprint('trace \\x1b[2J', file=sys.stderr)\nfor i in range(1, 3001): print(i{more})\n"
        )
    };
    std::fs::remove_file(tree.path("p/tests/sample/1.ans")).unwrap();
    tree.edit("p/problem.toml", "sum.c", "count.py")
        .write("p/solutions/count.py", counting(""))
        .write("wrong.py", counting(" + (i == 2000)"))
        .write("crash.py", counting(" + 0 // (9 - i)"));
    for (file, verdict) in [
        ("solutions/count.py", "AC"),
        ("wrong.py", "WA"),
        ("crash.py", "RTE"),
    ] {
        let ran = tree
            .setter(&format!("run p {file} --test sample/1"))
            .says(&format!("{file}: {verdict}"));
        assert_eq!(
            ran.stdout.matches("trace \\u{1b}[2J").count(),
            1,
            "{}",
            ran.stdout
        );
        assert!(ran.stdout.lines().count() < 80);
    }
    tree.setter("run p wrong.py --test sample/1")
        .says("answer (from line 1997; 13.6 KiB in all)\n…\n1997\n1998\n1999\n2000\n2001\n")
        .says("1999\n2001\n2001\n")
        .says("first difference\nline 2000: expected \"2000\", found \"2001\"");
    let result = tree.setter("run p wrong.py --test sample/1 --json").json();
    assert_eq!(result["stderr"], "trace \x1b[2J\n");
    assert_eq!(result["difference"]["output"]["line"], 2000);
    assert!(
        result["output"]["text"]
            .as_str()
            .unwrap()
            .starts_with("1997\n")
    );
    assert_eq!(result["input"]["text"], "1 2\n");
}

#[test]
fn the_checkers_message_shows_beside_an_accepted_output() {
    let tree = Tree::with_sum("[output]\nchecker = \"checker.py\"");
    let checker = "from setter import *\ncheck(lambda _, jury, output: Verdict.accept().noting(f'off by {output.integer(\"x\") - 3}'))\n";
    tree.write("p/checker.py", checker)
        .write("five.py", "print(5)\n")
        .setter("run p five.py --test sample/1")
        .exits(0)
        .says("checker\noff by 2")
        .says("expected \"3\", found \"5\"");
}

/// Runs the command that `--keep` printed for repeating the run.
fn repeat(tree: &Tree, result: &Value) -> String {
    let command = result["kept"]["run"].as_str().unwrap();
    Ran::of(tree.command_for("sh").args(["-c", command])).stdout
}

#[test]
fn keep_leaves_what_repeats_the_first_failure_and_spares_edited_files() {
    let tree = scored();
    let result = tree
        .setter("run p digit.c --keep 'my dir' --json")
        .exits(1)
        .json();
    let kept = ["test.in", "test.ans", "test.out"].map(|name| tree.read(&format!("my dir/{name}")));
    assert_eq!(kept, ["50 1\n", "51\n", "1\n"]);
    assert_eq!(repeat(&tree, &result), "1\n");
    assert!(result["kept"]["debug"].as_str().unwrap().contains("gdb"));
    let binary = std::fs::read(tree.path("my dir/program")).unwrap();
    assert!(memchr::memmem::find(&binary, b".debug_info").is_some());

    tree.setter("run p digit.c --keep 'my dir' --test sample/1")
        .exits(0)
        .says("debug it:");
    assert_eq!(tree.read("my dir/test.in"), "1 2\n");
    tree.write("my dir/digit.c", "// mended\n")
        .setter("run p digit.c --keep 'my dir'")
        .exits(2)
        .says("holds something else");
    assert_eq!(tree.read("my dir/digit.c"), "// mended\n");
    tree.setter("run p digit.c --keep p/tests/debug")
        .exits(2)
        .says("is part of the problem");
}

#[test]
fn a_kept_dialogue_is_replayed_without_the_interactor() {
    let tree = Tree::new();
    tree.setter("new p --kind interactive --language python")
        .exits(0);
    let result = tree
        .setter("run p solutions/halving.py --test sample/1 --keep d --json")
        .exits(0)
        .json();
    assert_eq!(
        result["transcript"],
        "<8\n>4\n<lower\n>2\n<higher\n>3\n<correct\n"
    );
    assert_eq!(repeat(&tree, &result), "4\n2\n3\n");
}

#[test]
fn graders_outputs_and_managers_are_shown_in_their_own_way() {
    let tree = Tree::new();
    for kind in ["grader", "output-only", "communication"] {
        tree.setter(&format!("new {kind} --kind {kind} --language python"))
            .exits(0);
    }
    let graded = tree
        .setter("run grader solutions/scan_from_zero.py --keep d --json")
        .exits(1)
        .json();
    assert_eq!(graded["output"]["text"], "0\n");
    assert!(repeat(&tree, &graded).ends_with("\n0\n"));
    tree.write("mine/small.out", "1 1 1 1 2\n")
        .setter("run output-only mine --test small")
        .says("10 against the jury's 9\nearns 90% of the test");
    tree.setter_with_stdin(
        "run communication solutions/sixteen_bits.py --input -",
        b"65537\n",
    )
    .exits(1)
    .says("decoded 65537 as 1");
}
