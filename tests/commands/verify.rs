//! `setter verify`

use crate::support::{SUM, Tree};
use crate::validated_sum;

/// The sum, but for what `statement` does first.
fn sum_with(statement: &str) -> String {
    SUM.replace("printf", &format!("{statement}; printf"))
}

fn with_three_tests(more: &str, solution: &str) -> Tree {
    let tree = Tree::with_sum(more);
    tree.write("p/tests/secret/a.in", "5 5\n")
        .write("p/tests/secret/b.in", "60 60\n")
        .write("p/solutions/x.c", solution);
    tree
}

fn verdicts(tree: &Tree, flags: &str) -> Vec<String> {
    let report = tree
        .setter(&format!("verify p --accept --json {flags}"))
        .json();
    let runs = report["problems"][0]["solutions"][1]["tests"]
        .as_array()
        .unwrap();
    runs.iter()
        .map(|run| run["verdict"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_failure_gives_the_test_the_difference_and_a_command_that_works() {
    let tree = with_three_tests(
        "accepted = [\"solutions/x.c\"]",
        &sum_with("if (a == 5) a++"),
    );
    let command = "run p p/solutions/x.c --test secret/a";
    tree.setter("verify p --accept")
        .exits(1)
        .says("gets WA on secret/a")
        .says("line 1: expected \"10\", found \"11\"")
        .says(command)
        .never_says("\x1b");
    tree.setter(command).exits(1).says("5 5").says("WA");
}

#[test]
fn each_heading_holds_a_solution_to_its_verdict() {
    let (wrong, crash, both) = (
        "if (a == 5) a++",
        "if (a == 5) return 3",
        "if (a == 5) a++; if (a == 60) return 3",
    );
    for (heading, statement, flags, status) in [
        ("wrong-answer", wrong, "", 0),
        ("wrong-answer", crash, "", 1),
        ("wrong-answer", "", "", 1),
        ("wrong-answer", both, "--all", 1),
        ("runtime-error", crash, "", 0),
        ("time-limit", wrong, "", 1),
        ("rejected", both, "--all", 0),
        ("rejected", "", "", 1),
        ("brute-force", "", "", 0),
        ("brute-force", wrong, "", 1),
    ] {
        let tree = with_three_tests(
            &format!("{heading} = [\"solutions/x.c\"]"),
            &sum_with(statement),
        );
        tree.setter(&format!("verify p --accept {flags}"))
            .exits(status);
    }
}

#[test]
fn a_solution_that_should_fail_stops_at_its_first_failure() {
    let tree = with_three_tests(
        "wrong-answer = [\"solutions/x.c\"]",
        &sum_with("if (a >= 5) a++"),
    );
    assert_eq!(verdicts(&tree, ""), ["AC", "WA"]);
    assert_eq!(verdicts(&tree, "-j 16"), ["AC", "WA"]);
    assert_eq!(verdicts(&tree, "--all"), ["AC", "WA", "WA"]);
}

#[test]
fn a_brute_force_is_still_checked_after_it_has_run_out_of_time() {
    let solution = sum_with("if (a == 1) for (volatile int i;;) i++; if (a == 60) a++");
    let tree = with_three_tests(
        "brute-force = [\"solutions/x.c\"]\n[limits]\ntime = \"100ms\"",
        &solution,
    );
    assert_eq!(verdicts(&tree, ""), ["TLE", "AC", "WA"]);
}

#[test]
fn a_typed_answer_is_a_fact_that_the_reference_must_match() {
    let tree = Tree::with_sum("");
    tree.write("p/tests/sample/1.ans", "4\n")
        .setter("verify p --accept")
        .exits(1)
        .says("solutions/sum.c should get AC, but gets WA on sample/1");
}

#[test]
fn a_reference_that_crashes_leaves_no_answer() {
    let tree = Tree::with_sum("");
    tree.write("p/tests/secret/a.in", "5 5\n")
        .write("p/solutions/sum.c", sum_with("if (a == 5) return 3"));
    tree.setter("verify p --accept")
        .exits(1)
        .says("gets RTE on secret/a, so the test has no answer")
        .says("exit status 3")
        .never_says("not checked");
}

#[test]
fn an_invalid_test_is_shown_at_its_line() {
    let tree = validated_sum("[[generate]]\nname = \"big\"\nrun = \"echo 1 {MAX}1\"");
    tree.write("p/tests/secret/a.in", "101 2\n");
    tree.setter("verify p --accept")
        .exits(1)
        .says("secret/a is invalid")
        .says("p/tests/secret/a.in:1")
        .says("secret/big is invalid")
        .says("1001");
}

#[test]
fn bounds_that_no_test_reaches_are_reported() {
    let tree = validated_sum("[[generate]]\nname = \"edge\"\nrun = \"echo 0 {MAX}\"");
    tree.setter("verify p --accept")
        .exits(0)
        .says("no test reaches a = 100, b = 0");
    tree.write("p/tests/secret/rest.in", "100 0\n")
        .setter("verify p --accept")
        .exits(0)
        .never_says("warning");
}

#[test]
fn jury_programs_get_the_constants_and_solutions_do_not() {
    let tree = Tree::with_sum(
        "[constants]\nN = 7\nWORD = 'a\"b'\n[[generate]]\nname = \"c\"\nrun = \"c\"\n[[generate]]\nname = \"py\"\nrun = \"py\"",
    );
    tree.write(
        "p/generators/c.c",
        "#include <stdio.h>\nint main(void) { printf(\"%d %d\\n\", N, (int)sizeof WORD); }\n",
    );
    tree.write(
        "p/generators/py.py",
        "import os\nprint(os.environ['N'], len(os.environ['WORD']))\n",
    );
    tree.write(
        "p/solutions/sum.c",
        format!(
            "#include <stdlib.h>\n{}",
            sum_with("int N = 0; if (getenv(\"N\")) return 1 + N")
        ),
    );
    tree.setter("generate p --out out").exits(0);
    assert_eq!(
        [tree.read("out/secret/c.in"), tree.read("out/secret/py.in")],
        ["7 4\n", "7 3\n"]
    );
}

#[test]
fn a_missing_compiler_is_not_checked_and_fails_in_ci() {
    let tree = Tree::with_sum("accepted = [\"solutions/x.zz\"]");
    tree.write("p/solutions/x.zz", "").write("setter.toml", "[languages.zz]\nextensions = [\"zz\"]\nrun = [\"no-such-zz\", \"{entry}\"]\ninstall = \"get zz\"\n");
    tree.setter("verify p --accept")
        .exits(0)
        .says("not checked")
        .says("no-such-zz")
        .says("get zz");
    let tree = tree.with_env("CI", "true");
    tree.setter("verify p").exits(1);
    tree.edit("p/problem.toml", "x.zz", "sum.c").edit(
        "p/problem.toml",
        "reference = \"solutions/sum.c",
        "reference = \"solutions/x.zz",
    );
    tree.with_env("CI", "").setter("verify p").exits(1);
}

#[test]
fn a_programs_words_cannot_drive_the_terminal() {
    let tree = with_three_tests(
        "accepted = [\"solutions/x.c\"]",
        &sum_with("fputs(\"\\033]0;x\\007\\033[2J\", stderr); return 1"),
    );
    tree.edit("p/problem.toml", "\"Sum\"", "\"Sum\\u001b[2J\"");
    let ran = tree
        .with_env("CLICOLOR_FORCE", "1")
        .setter("verify p")
        .exits(1);
    ran.says("\x1b[")
        .says("\\u{1b}[2J")
        .never_says("\x1b[2J")
        .never_says("\x1b]");
}

#[test]
fn json_is_all_that_stdout_holds() {
    let tree = with_three_tests("wrong-answer = [\"solutions/x.c\"]", &sum_with("a++"));
    let report = tree
        .setter("verify p --accept --json --explain --verbose --no-cache")
        .exits(0)
        .says("because the cache is off")
        .json();
    let solution = &report["problems"][0]["solutions"][1];
    assert_eq!(
        [
            &report["status"],
            &solution["verdict"],
            &solution["expected"]
        ],
        ["passed", "WA", "wrong-answer"]
    );
}

#[test]
fn verbose_shows_each_time() {
    let tree = with_three_tests(
        "wrong-answer = [\"solutions/x.c\"]",
        &sum_with("if (a == 5) a++"),
    );
    let ran = tree.setter("verify p --accept --verbose").exits(0);
    let line = ran
        .stdout
        .lines()
        .find(|line| line.starts_with("  secret/a"))
        .unwrap();
    assert!(
        line.contains("AC ") && line.contains("WA ") && line.matches(" ms").count() == 2,
        "{line}"
    );
}

#[test]
fn a_validator_that_crashes_has_not_rejected() {
    let tree = Tree::with_sum("[input]\nvalidator = \"v.c\"");
    tree.write("p/v.c", "#include <signal.h>\n#include <stdio.h>\nint main(void) { if (getchar() == 'x') raise(SIGSEGV); }\n");
    tree.write("p/tests/invalid/x.in", "x\n")
        .setter("verify p --accept")
        .exits(1)
        .says("v.c fails on invalid/x")
        .says("SIGSEGV");
}

#[test]
fn an_output_file_is_written_through_a_link() {
    let tree = Tree::with_sum("");
    std::os::unix::fs::symlink("real.xml", tree.write("real.xml", "").path("link.xml")).unwrap();
    tree.setter("verify p --accept --junit link.xml").exits(0);
    assert!(tree.read("real.xml").contains("<testsuites") && tree.path("link.xml").is_symlink());
}
