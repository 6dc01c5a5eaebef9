//! Kattis and DOMjudge packages.

use crate::fixtures::*;
use crate::support::{SUM, Tree};

const CURRENT: &str = "problem_format_version: 2025-09\n";

#[test]
fn an_untidy_legacy_package_verifies_and_is_left_alone() {
    let tree =
        kattis("\u{feff}source_url:\r\nvalidator_flags:\r\nlimits:\r\n  time_multiplier: 3\r\n");
    add_test(&tree, "secret/big", 50, 1);
    std::fs::rename(
        tree.path("p/input_validators"),
        tree.path("p/input_format_validators"),
    )
    .unwrap();
    tree.write(
        "p/problem_statement/problem.tex",
        "\\problemname{Two Numbers}\nAdd them.\n",
    );
    tree.write("p/submissions/wrong_answer/small.c", SMALL);
    tree.write("p/submissions/accepted/a.out", b"\x7fELF\0");
    tree.write("p/submissions/accepted/sum.cpp.template", "?");
    tree.write("p/submissions/accepted/sum.hs", "main = undefined");
    tree.write("p/submissions/slow/sum.c", SUM);
    tree.write("p/output_validators/unused.c", "does not compile");
    tree.write("p/data/secret/generate.sh", "exit 1");
    link(&tree, "p/data/tools.sh", "../../not-checked-out");
    let before = listing(&tree, "p");

    let report = verified(&tree, "p");
    assert_eq!(report["title"], "Two Numbers");
    assert_eq!(report["time_limit_ms"], 1000.0);
    assert_eq!(report["status"], "not-checked");
    assert_eq!(test_names(&report), ["sample/1", "secret/big"]);
    assert_eq!(report["solutions"].as_array().unwrap().len(), 2);
    let ran = tree.setter("verify p").says("sum.hs is not run");
    ran.says("submissions/slow is not run")
        .says("the output validator is not used");
    assert_eq!(listing(&tree, "p"), before);
}

#[test]
fn stored_answers_and_folders_are_facts() {
    let tree = kattis("");
    tree.write("p/submissions/wrong_answer/small.c", SMALL);
    tree.setter("verify p")
        .exits(1)
        .says("small.c should get WA");
    add_test(&tree, "secret/big", 50, 1);
    tree.write("p/data/secret/big.ans", "52\n");
    tree.setter("verify p").exits(1).says("sum.c should get AC");
    std::fs::remove_file(tree.path("p/data/secret/big.ans")).unwrap();
    tree.setter("verify p")
        .exits(2)
        .says("data/secret/big.ans is missing");
}

#[test]
fn legacy_looks_at_the_first_failure_and_2025_at_every_test() {
    let tree = kattis("");
    add_test(&tree, "secret/1", 10, 1);
    add_test(&tree, "secret/2", 11, 1);
    tree.write("p/submissions/wrong_answer/mixed.c", MIXED);
    tree.setter("verify p").exits(0);
    tree.write("p/problem.yaml", CURRENT);
    tree.setter("verify p")
        .exits(1)
        .says("but gets RTE on secret/2");
}

#[test]
fn python_2_is_known_without_a_shebang() {
    let tree = kattis("");
    tree.write(
        "p/submissions/accepted/old.py",
        "print sum(map(int, raw_input().split()))\n",
    );
    assert_eq!(
        solution(&verified(&tree, "p"), "old.py")["language"],
        "python2"
    );
}

#[test]
fn python_is_python_3_in_2025_unless_stated() {
    let tree = kattis(CURRENT);
    tree.write(
        "p/submissions/accepted/old.py",
        "#!/usr/bin/python2\nprint(3)\n",
    );
    assert_ne!(
        solution(&verified(&tree, "p"), "old.py")["language"],
        "python2"
    );
    tree.write(
        "p/submissions/submissions.yaml",
        "accepted/old.py: {language: python2}\n",
    );
    assert_eq!(
        solution(&verified(&tree, "p"), "old.py")["language"],
        "python2"
    );
}

#[test]
fn a_submission_sees_no_neighbour_and_starts_at_its_entry_point() {
    let tree = kattis(CURRENT);
    tree.write("p/submissions/accepted/fractions.py", "print(3)\n")
        .write(
            "p/submissions/accepted/exact.py",
            "from fractions import Fraction\nprint(Fraction(6, 2))\n",
        )
        .write("p/submissions/accepted/two/main.py", "THREE = 3\n")
        .write(
            "p/submissions/accepted/two/start.py",
            "import main\nprint(main.THREE)\n",
        )
        .write(
            "p/submissions/submissions.yaml",
            "accepted/two: {entrypoint: start.py}\n",
        );
    tree.setter("verify p").exits(0);
    tree.edit("p/submissions/submissions.yaml", "start.py", "stat.py");
    tree.setter("verify p")
        .exits(2)
        .says("did you mean `start.py`");
}

#[test]
fn a_rule_for_one_group_bounds_the_time_limit() {
    let tree = kattis(&format!("{CURRENT}limits: {{time_resolution: 0.05}}\n"));
    add_test(&tree, "secret/a/1", 200, 1);
    add_test(&tree, "secret/b/1", 900, 1);
    let waits = "; while (clock() < (a == 900 ? 9 : a / 1e3) * CLOCKS_PER_SEC); printf";
    tree.write(
        "p/submissions/slow/waits.c",
        format!("#include <time.h>\n{}", SUM.replace("; printf", waits)),
    );
    let rules = "slow:\n  secret/a: {permitted: [AC]}\n  secret/b: {required: [TLE]}\n";
    tree.write("p/submissions/submissions.yaml", rules);
    let limit = verified(&tree, "p")["time_limit_ms"].as_f64().unwrap();
    assert!((400.0..9000.0).contains(&limit), "{limit}");
}

#[test]
fn a_score_in_a_comment_is_held_to_beside_submissions_yaml() {
    let tree = legacy_subtasks();
    let small = "p/submissions/partially_accepted/small.c";
    tree.write(small, format!("// @EXPECTED_SCORE@: 30\n{SMALL}"))
        .write("p/submissions/submissions.yaml", "'*': {authors: Jury}\n");
    tree.setter("verify p").exits(0);
    tree.edit(small, ": 30", ": 30.5");
    tree.setter("verify p")
        .exits(1)
        .says("should score 30.5, but scores 30");
}

#[test]
fn nothing_is_dropped_without_a_word() {
    let cases = [
        (
            "data/secret/test_group.yaml",
            "input_validator_args: {valdate: ['9']}",
            "did you mean `validate`",
        ),
        (
            "data/secret/test_group.yaml",
            "accept_score: 5",
            "another version of the format",
        ),
        (
            "data/secret/1.yaml",
            "output_validator_arg: [x]",
            "unknown key `output_validator_arg`",
        ),
        (
            "submissions/submissions.yaml",
            "accepted/gone.c: {score: 1}",
            "matches no submission",
        ),
        (
            "submissions/submissions.yaml",
            "accepted: {secret: {requird: [WA]}}",
            "did you mean `required`",
        ),
        (
            "generators/generators.yaml",
            "soluton: /a.c",
            "did you mean `solution`",
        ),
        (
            "domjudge-problem.ini",
            "timelimt = 2",
            "did you mean `timelimit`",
        ),
    ];
    for (file, text, message) in cases {
        let tree = kattis(&format!("{CURRENT}type: scoring\n"));
        add_test(&tree, "secret/1", 50, 1);
        tree.write(&format!("p/{file}"), text);
        tree.setter("verify p").exits(0).says(message);
    }
    let tree = kattis("limits: {code: 0.01}\nlanguages: cpp\n");
    tree.write("p/submissions/submissions.yaml", "accepted: {score: 1}");
    (tree.setter("verify p").exits(1))
        .says("over the limit of 0.01 KiB")
        .says("none of the `languages`")
        .says("the problem has no scores");
}

#[test]
fn constants_reach_a_program_that_is_not_utf_8() {
    let tree = kattis(&format!("{CURRENT}constants: {{valid: 42}}\n"));
    tree.write(
        "p/input_validators/validate.c",
        b"/* caf\xe9 */ int main(void) { return {{valid}}; }\n",
    );
    assert_eq!(verified(&tree, "p")["status"], "passed");
}

#[test]
fn a_sample_that_is_only_shown_stays_a_sample() {
    let tree = kattis(CURRENT);
    tree.write("p/data/sample/2.in.statement", "47 11\n")
        .write("p/data/sample/2.ans.statement", "58\n");
    tree.setter("export p --to kattis --out out").exits(0);
    assert_eq!(tree.read("out/data/sample/2.in.statement"), "47 11\n");
    tree.setter("import p --out native").exits(0);
    assert_eq!(tree.read("native/tests/sample/2.ans.statement"), "58\n");
}

#[test]
fn the_default_validator_takes_flags_from_each_group() {
    let tree = kattis("");
    tree.write("p/data/secret/near/1.in", "1 2\n")
        .write("p/data/secret/near/1.ans", "3.001\n");
    tree.setter("verify p").exits(1);
    tree.write(
        "p/data/secret/testdata.yaml",
        "output_validator_flags: float_tolerance 1e-2\n",
    );
    tree.setter("verify p").exits(0);
    tree.write("p/data/sample/1.ans", "3.001\n");
    tree.setter("verify p").exits(1).says("sample/1");
    tree.write("p/problem.yaml", "validator_flags: float_tolerence 1\n");
    tree.setter("verify p")
        .exits(2)
        .says("did you mean `float_tolerance`");
}

#[test]
fn legacy_subtasks_score_and_share_linked_tests() {
    let tree = legacy_subtasks();
    let report = verified(&tree, "p");
    assert_eq!(
        test_names(&report),
        ["sample/1", "secret/g1/a", "secret/g2/b"]
    );
    assert_eq!(solution(&report, "sum.c")["score"], 100.0);
    assert_eq!(solution(&report, "small.c")["score"], 30.0);
    assert_eq!(solution(&report, "small.c")["verdict"], "AC");
    tree.setter("generate p --out data").exits(0);
    assert_eq!(tree.read("data/secret/g2/a.in"), "3 4\n");

    // A linked test must be valid in every group that has it.
    tree.edit("p/data/secret/g2/testdata.yaml", "flags: 99", "flags: 2");
    tree.setter("verify p").exits(1).says("secret/g1/a");
}

#[test]
fn an_accepted_submission_stays_in_the_range_of_each_group() {
    let tree = legacy_subtasks();
    tree.edit("p/data/testdata.yaml", "range: 0 100", "range: 101 200");
    tree.setter("verify p")
        .exits(1)
        .says("sum.c should score from 101 to 200");
}

#[test]
fn a_custom_grader_scores_its_group() {
    let tree = legacy_subtasks();
    tree.write(
        "p/data/secret/g2/testdata.yaml",
        "grading: custom\ngrader_flags: 35\n",
    );
    let grader = "import sys\nprint('AC', int(sys.argv[1]) * sys.stdin.read().count('AC'))\n";
    tree.write("p/graders/grade.py", grader);
    let report = verified(&tree, "p");
    assert_eq!(solution(&report, "sum.c")["score"], 100.0);
    assert_eq!(solution(&report, "small.c")["score"], 65.0);
}

#[test]
fn groups_of_2025_aggregate_require_and_meet_submissions_yaml() {
    let tree = kattis(&format!("{CURRENT}type: scoring\n"));
    add_test(&tree, "secret/a/1", 2, 1);
    add_test(&tree, "secret/a/2", 20, 1);
    add_test(&tree, "secret/b/1", 30, 1);
    add_test(&tree, "secret/c/1", 4, 1);
    tree.write(
        "p/data/secret/a/test_group.yaml",
        "max_score: 50\nscore_aggregation: sum\nrequire_pass: sample\n",
    );
    tree.write("p/data/secret/b/test_group.yaml", "max_score: 30\n");
    tree.write(
        "p/data/secret/c/test_group.yaml",
        "max_score: 20\nrequire_pass: [secret/b]\n",
    );
    tree.write("p/submissions/other/small.c", SMALL);
    let rules = "other/*.{c,cpp}:\n  score: 25\n  secret/b:\n    required: [WA]\n  secret/a:\n    score: [20, 30]\n";
    tree.write("p/submissions/submissions.yaml", rules);
    assert_eq!(solution(&verified(&tree, "p"), "sum.c")["score"], 100.0);
    tree.edit("p/submissions/submissions.yaml", "secret/b", "secret/c");
    tree.setter("verify p").exits(1).says("in secret/c");
    tree.edit("p/data/secret/c/test_group.yaml", "secret/b", "secret/z");
    tree.setter("verify p").exits(2).says("test_group.yaml:2");
}

#[test]
fn a_validator_with_a_build_script_sees_constants_and_arguments() {
    let tree = kattis(&format!(
        "{CURRENT}constants:\n  verdict: {{value: 42, wrong: 43}}\n"
    ));
    tree.write("p/output_validator/build", "#!/bin/sh\ncp check.sh run\n");
    let check = "#!/bin/sh\n[ \"$(cat)$4\" = \"$(cat \"$2\")x\" ] && exit {{verdict}}\nexit {{verdict.wrong}}\n";
    tree.write("p/output_validator/check.sh", check);
    tree.write("p/data/test_group.yaml", "output_validator_args: [x]\n");
    add_test(&tree, "invalid_output/1", 1, 2);
    tree.write("p/data/invalid_output/1.out", "4\n")
        .write("p/data/invalid_input/low.in", "-1 2\n");
    assert_eq!(verified(&tree, "p")["status"], "passed");
    tree.write("p/data/invalid_output/1.out", "3\n")
        .write("p/data/invalid_input/low.in", "1 2\n");
    tree.setter("verify p")
        .exits(1)
        .says("invalid_output/1")
        .says("invalid_input/low");
}

#[test]
fn included_files_join_every_submission() {
    let tree = kattis("");
    let driver = "#include <stdio.h>\nlong add(long, long);\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", add(a, b)); }\n";
    tree.write("p/include/c/main.c", driver);
    tree.write(
        "p/submissions/accepted/sum.c",
        "long add(long a, long b) { return a + b; }\n",
    );
    tree.setter("verify p").exits(0);
    tree.write("mine.c", "long add(long a, long b) { return a * b; }\n");
    assert_eq!(
        tree.setter("run p mine.c --json").exits(1).json()["verdict"],
        "WA"
    );
}

#[test]
fn domjudge_gives_the_time_limit_and_expected_results() {
    let tree = kattis("");
    std::fs::remove_file(tree.path("p/problem.yaml")).unwrap();
    tree.write(
        "p/domjudge-problem.ini",
        "name = \"Sum (easy)\"\r\ntimelimit='2.5'\r\n",
    );
    add_test(&tree, "secret/1", 11, 1);
    tree.write(
        "p/submissions/mixed/a.c",
        format!("/* @EXPECTED_RESULTS@: CORRECT, RUN-ERROR */\n{MIXED}"),
    );
    tree.write(
        "p/submissions/mixed/b.c",
        "// @EXPECTED_RESULTS@: COMPILER-ERROR\n?",
    );
    let report = verified(&tree, "p");
    assert_eq!(
        (&report["title"], &report["time_limit_ms"]),
        (&"Sum (easy)".into(), &2500.0.into())
    );
    tree.edit("p/submissions/mixed/a.c", "RUN-ERROR", "TIMELIMIT");
    tree.setter("verify p").exits(1).says("but gets RTE");
}

#[test]
fn links_may_reach_the_contest_and_no_further() {
    let tree = kattis("");
    add_test(&tree, "secret/own/1", 5, 5);
    link(&tree, "p/data/secret/again", "own");
    tree.write("shared/limit.h", "#define LIMIT 1000\n");
    link(&tree, "p/input_validators/limit.h", "../../shared/limit.h");
    tree.write(
        "p/input_validators/validate.c",
        format!("#include \"limit.h\"\n{VALIDATOR}"),
    );
    tree.setter("verify .").exits(0);
    tree.setter("verify p").exits(2).says("leads outside");
    link(&tree, "p/data/secret/own/up", "..");
    tree.setter("verify .").exits(2).says("loops");
}

#[test]
fn what_cannot_be_judged_is_not_passed() {
    let tree = kattis(CURRENT);
    tree.write("p/data/sample/1.yaml", "args: [--fast]\n");
    let report = verified(&tree, "p");
    assert_eq!(report["status"], "not-checked");
    assert!(report["solutions"].as_array().unwrap().is_empty());
}

#[test]
fn mistakes_name_their_file_and_line() {
    let cases = [
        ("name: a\nlimits:\n  memory: lots\n", "problem.yaml:3"),
        ("name: [a\n", "not valid YAML"),
        ("validation: custom\n", "needs an output validator"),
        ("\ntype: scorng\n", "did you mean `scoring`"),
        ("problem_format_version: 2031-01\n", "setter reads legacy"),
    ];
    for (yaml, message) in cases {
        kattis(yaml).setter("verify p").exits(2).says(message);
    }
    let tree = Tree::new();
    tree.write("p/problem.yaml", format!("a: {}", "[".repeat(100_000)));
    tree.setter("verify p").exits(2).says("limit");
}

#[test]
#[ignore = "needs the checktestdata program"]
fn checktestdata_scripts_validate() {
    let tree = kattis("");
    tree.write(
        "p/input_validators/format.ctd",
        "INT(1, 9) SPACE INT(1, 9) NEWLINE\n",
    );
    assert_eq!(verified(&tree, "p")["status"], "passed");
    add_test(&tree, "secret/big", 50, 1);
    tree.setter("verify p").exits(1).says("secret/big");
}
