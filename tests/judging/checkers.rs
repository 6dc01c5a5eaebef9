//! Checkers in the Kattis protocol, and the checks that `verify` makes of them.

use crate::support::{SUM, Tree};
use crate::{assert_gets, c};

/// Any number up to the jury's is right, and a larger one beats the jury.
const AT_MOST: &str = r#"use validators::{check, Verdict};

fn main() {
    check(|_, jury, output| {
        let best: i64 = jury.int("best", 0..=100);
        let found: i64 = output.int("found", 0..=100);
        Verdict::maximum("number", best, found)
    });
}
"#;

fn with_checker(more: &str, file: &str, source: &str) -> Tree {
    let tree = Tree::with_sum(&format!(
        "{more}\n[limits]\nchecker-time = \"500ms\"\n[output]\nchecker = \"{file}\""
    ));
    tree.write(&format!("p/{file}"), source);
    tree
}

#[test]
fn a_checker_gets_its_files_and_arguments_in_any_language() {
    let source = "import sys\n_, given, answer, feedback, word = sys.argv\n\
                  open(feedback + 'judgemessage.txt', 'w').write(f'{word} {open(given).read().split()}')\n\
                  sys.exit(42 if sys.stdin.buffer.read().split() == open(answer, 'rb').read().split() else 43)\n";
    let tree = with_checker("", "checker.py", source);
    tree.edit("p/problem.toml", "[output]", "[output]\nargs = [\"saw\"]")
        .setter("verify p --accept")
        .exits(0);
    assert_gets(&tree, "puts(\"4\");", "WA", "saw ['1', '2']");
}

#[test]
fn a_checker_that_fails_is_je_and_never_an_expected_wa() {
    for (fault, words) in [
        ("abort();", "SIGABRT"),
        ("for (volatile int i;;) i++;", "CPU time"),
        ("return 0;", "42 or 43"),
        ("return 1;", "exit status 1"),
    ] {
        let checker = c(&format!(
            "int x = 0; scanf(\"%d\", &x); if (x == 4) {{ {fault} }} return x == 3 ? 42 : 43;"
        ));
        let tree = with_checker("rejected = [\"solutions/x.c\"]", "checker.c", &checker);
        tree.write("p/solutions/x.c", c("puts(\"4\");"));
        tree.setter("verify p --accept")
            .exits(1)
            .says("solutions/x.c gets JE on sample/1")
            .says(words);
    }
}

#[test]
fn beating_the_reference_is_je_on_that_test() {
    let tree = with_checker("wrong-answer = [\"solutions/x.c\"]", "checker.rs", AT_MOST);
    tree.write("p/solutions/x.c", c("puts(\"2\");"))
        .setter("verify p --accept")
        .exits(0);
    tree.write("p/solutions/x.c", c("puts(\"4\");"))
        .setter("verify p")
        .exits(1)
        .says("JE on sample/1");
}

#[test]
fn listed_outputs_must_be_accepted_or_rejected() {
    let tree = with_checker("", "checker.rs", AT_MOST);
    for (name, output) in [
        ("valid-output/spaces", " 4\r\n\n"),
        ("invalid-output/low", "3\n"),
    ] {
        tree.write(&format!("p/tests/{name}.in"), "2 2\n")
            .write(&format!("p/tests/{name}.out"), output);
    }
    tree.setter("verify p --accept").exits(0);
    tree.write("p/tests/invalid-output/low.ans", "3\n")
        .write("p/tests/valid-output/spaces.out", "four");
    tree.setter("verify p")
        .exits(1)
        .says("invalid-output/low must be rejected")
        .says("valid-output/spaces must be accepted");
}

#[test]
fn a_checker_that_crashes_on_bad_output_fails_verify() {
    for (checker, words) in [
        ("if (scanf(\"%d\", &x) == EOF) abort();", "an empty output"),
        ("if (scanf(\"%d\", &x) == 0) abort();", "garbage"),
        (
            "if (scanf(\"%d %d\", &x, &x) == 2) abort();",
            "a doubled output",
        ),
        ("scanf(\"%d\", &x); if (x < 0) abort();", "numbers"),
    ] {
        let tree = with_checker(
            "",
            "checker.c",
            &c(&format!("int x = 0; {checker} return x == 3 ? 42 : 43;")),
        );
        tree.setter("verify p --accept")
            .exits(1)
            .says("checker.c fails on")
            .says(words);
    }
}

#[test]
fn a_checker_that_accepts_garbage_is_a_warning() {
    let tree = with_checker("", "checker.c", &c("return 42;"));
    tree.write("p/solutions/sum.c", SUM)
        .setter("verify p --accept")
        .exits(0)
        .says("checker.c accepts garbage");
}

#[test]
fn saying_that_other_numbers_beat_the_jury_is_no_crash() {
    let tree = with_checker(
        "",
        "checker.c",
        &c("long x = 0; scanf(\"%ld\", &x); return x > 3 ? 3 : x == 3 ? 42 : 43;"),
    );
    tree.setter("verify p --accept")
        .exits(0)
        .says("checker.c gives JE for");
}
