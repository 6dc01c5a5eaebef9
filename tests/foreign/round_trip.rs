//! Exporting a problem and importing it again changes no test, verdict or score.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::fixtures::*;
use crate::support::{Tree, checkout, problems};

const TARGETS: [&str; 4] = ["kattis", "kattis-legacy", "domjudge", "polygon"];

/// The hashes of each test, and the stem, verdict and score of each solution.
fn essence(report: &Value) -> (BTreeSet<String>, Vec<String>) {
    let tests = report["tests"].as_array().unwrap().iter();
    let tests = tests.map(|test| {
        format!(
            "{} {} {}",
            test["sample"], test["input"]["hash"], test["answer"]["hash"]
        )
    });
    let outcome = |solution: &Value| {
        format!(
            "{} {} {}",
            solution["language"], solution["verdict"], solution["score"]
        )
    };
    let mut solutions: Vec<String> = report["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(outcome)
        .collect();
    solutions.sort();
    (tests.collect(), solutions)
}

fn round_trip(tree: &Tree, problem: &str, targets: &[&str]) {
    let original = essence(&verified(tree, &format!("--accept {problem}")));
    for target in targets {
        let (package, imported) = (
            format!("{target}/{problem}.zip"),
            format!("back/{target}/{problem}"),
        );
        tree.setter(&format!("export {problem} --to {target} --out {package}"))
            .exits(0);
        tree.setter(&format!("import {package} --out {imported}"))
            .exits(0);
        let (tests, solutions) = essence(&verified(tree, &imported));
        let spec = tree.read(&format!("{problem}/problem.toml"));
        let mut expected = original.1.clone();
        // Polygon takes a grader in C and C++ only.
        if *target == "polygon" && spec.contains("\n[grader]") {
            expected.retain(|outcome| outcome.starts_with("\"cpp\""));
        }
        assert_eq!(solutions, expected, "{problem} through {target}");
        // On a judge, the secret lines of a grader are part of each test.
        if spec.contains("\ninput-header") {
            assert_eq!(tests.len(), original.0.len(), "{problem} through {target}");
        } else {
            assert_eq!(tests, original.0, "{problem} through {target}");
        }
    }
}

fn sum_with(more: &str) -> Tree {
    let tree = Tree::with_sum(more);
    tree.write("p/solutions/small.c", SMALL)
        .write("p/generators/echo.c", ECHO);
    tree.write("p/tests/secret/small.in", "3 4\n")
        .write("p/statement.md", "Add two numbers.\n");
    tree
}

const LARGE: &str = "[[generate]]\nname = \"large\"\nrun = \"echo 50 {seed}\"\ncount = 2\n";

#[test]
fn a_pass_fail_problem_survives() {
    round_trip(
        &sum_with(&format!("wrong-answer = [\"solutions/small.c\"]\n{LARGE}")),
        "p",
        &TARGETS,
    );
}

#[test]
fn subtasks_survive() {
    let spec = format!(
        "partial = [{{ file = \"solutions/small.c\", score = 30 }}]\n{LARGE}
[[subtask]]\nname = \"small\"\npoints = 30\ntests = [\"sample/*\", \"secret/small\"]
[[subtask]]\nname = \"full\"\npoints = 70\ntests = [\"secret/*\"]\nrequires = [\"small\"]\n"
    );
    round_trip(
        &sum_with(&spec),
        "p",
        &["kattis", "kattis-legacy", "polygon"],
    );
}

#[test]
fn an_export_to_cms_reads_back_with_the_same_scores() {
    let tree = legacy_subtasks();
    tree.write("p/problem_statement/problem.en.pdf", "%PDF-1.4\n");
    tree.setter("export p --to cms --out cms.zip").exits(0);
    tree.setter("import cms.zip --out native").exits(0);
    for path in ["p", "cms.zip", "native"] {
        let report = verified(&tree, path);
        let solutions = report["solutions"].as_array().unwrap().iter();
        let mut scores: Vec<f64> = solutions.map(|it| it["score"].as_f64().unwrap()).collect();
        scores.sort_by(f64::total_cmp);
        assert_eq!(scores, [30.0, 100.0], "{path}");
    }
}

#[test]
#[ignore = "builds every example problem in three formats"]
fn every_example_problem_survives() {
    let tree = Tree::new();
    tree.copy(&checkout().join("problems"), ".");
    for problem in problems() {
        // The other two formats have no passes in the Kattis protocol.
        let has_passes = tree
            .read(&format!("{problem}/problem.toml"))
            .contains("\npasses =");
        let targets = ["kattis", "kattis-legacy", "polygon"];
        round_trip(&tree, &problem, &targets[..if has_passes { 1 } else { 3 }]);
    }
}

#[test]
fn a_brute_force_that_crashes_gets_a_polygon_tag_that_holds() {
    let yaml = "problem_format_version: 2025-09\nlimits:\n  time_limit: 1\n  memory: 256\n";
    let tree = kattis(yaml);
    add_test(&tree, "secret/1", 3, 4);
    tree.write(
        "p/submissions/brute_force/crash.c",
        "int main(void) { return 1; }\n",
    );
    tree.setter("export p --to polygon --out out").exits(0);
    assert!(tree.read("out/problem.xml").contains("tag=\"rejected\""));
    let report = verified(&tree, "out");
    assert_eq!(solution(&report, "crash.c")["verdict"], "RTE");
}

#[test]
fn a_solution_that_prints_too_much_comes_back_from_domjudge() {
    let tree = kattis("limits:\n  output: 1\n");
    add_test(&tree, "secret/1", 3, 4);
    let flood = "#include <stdio.h>\nint main(void) { for (;;) puts(\"1234567\"); }\n";
    tree.write("p/submissions/rejected/flood.c", flood);
    tree.setter("export p --to domjudge --out out").exits(0);
    assert!(tree.path("out/submissions/output_limit/flood.c").exists());
    let report = verified(&tree, "out");
    assert_eq!(solution(&report, "flood.c")["verdict"], "OLE");
}
