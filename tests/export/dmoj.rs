//! DMOJ's own judge gives our solutions the verdicts and points that we give.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use crate::consumers::{export, for_each_problem, home_of};
use crate::fixtures::*;
use crate::graders;
use crate::support::{Ran, Tree, checkout};

/// The verdict of the first failing test, and the sum of each batch's lowest points.
fn result_of(printed: &str) -> (String, f64) {
    let cases: Vec<(u32, String, f64)> = printed
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .collect();
    assert!(
        !cases.is_empty() && !printed.contains("Internal"),
        "{printed}"
    );
    let mut batches = BTreeMap::new();
    for &(batch, _, points) in &cases {
        batches
            .entry(batch)
            .and_modify(|lowest: &mut f64| *lowest = lowest.min(points))
            .or_insert(points);
    }
    let failure = cases
        .iter()
        .map(|case| case.1.as_str())
        .find(|&code| code != "AC" && code != "SC");
    (
        failure.unwrap_or("AC").replace("IR", "RTE"),
        batches.values().sum(),
    )
}

fn assert_agrees(tree: &Tree, problem: &Path) {
    let seconds = export(tree, problem, "dmoj");
    let report = &Ran::of(tree.command("verify --json").arg(problem)).json()["problems"][0];
    let runtime = "{gcc11: /usr/bin/gcc, g++20: /usr/bin/g++, python3: /usr/bin/python3}";
    tree.write(
        "judge.yml",
        format!(
            "problem_storage_globs: [{:?}]\nruntime: {runtime}\n",
            tree.path("package")
        ),
    );
    // DMOJ builds Rust with crates of its own choosing, which it would have to download.
    let executors = BTreeMap::from([("c", "C11"), ("cpp", "CPP20"), ("py", "PY3")]);
    let grader = &yaml(tree, "package/init.yml")["signature_grader"]["entry"];
    let mut submitted = Vec::new();
    let mut commands = String::new();
    for solution in report["solutions"].as_array().unwrap() {
        let file = problem.join(solution["name"].as_str().unwrap());
        let ending = file.extension().unwrap().to_str().unwrap();
        if let Some(executor) = executors.get(ending)
            && grader
                .as_str()
                .is_none_or(|name| name.ends_with(&format!(".{ending}")))
        {
            commands += &format!(
                "submit package {executor} {file:?} -tl {seconds} -ml {}\n",
                report["memory_limit_kib"]
            );
            submitted.push(solution);
        }
    }
    let mut cli = tree.command_for(home_of("dmoj-cli").join("python"));
    cli.arg(checkout().join("tests/export/dmoj_cli.py"));
    cli.args([
        "-c",
        "judge.yml",
        "-e",
        "C11,CPP20,PY3",
        "--no-ansi",
        "--skip-self-test",
        "--history",
        "history",
    ]);
    let mut child = cli
        .env("TMPDIR", tree.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(commands.as_bytes())
        .unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    let printed: Vec<&str> = ran.stdout.split("Start grading").skip(1).collect();
    assert!(
        !submitted.is_empty() && printed.len() == submitted.len(),
        "{}",
        ran.text()
    );
    for (solution, printed) in submitted.iter().zip(printed) {
        let (verdict, points) = result_of(printed);
        let context = format!("{}: {printed}{}", solution["name"], ran.stderr);
        match solution["score"].as_f64() {
            Some(score) => assert!(
                (points - score).abs() < 1e-6,
                "{points} points and not {score} for {context}"
            ),
            None if solution["expected"] == "brute-force" => {
                assert!(["AC", "TLE", "MLE"].contains(&&*verdict), "{context}")
            }
            None => assert_eq!(
                (&*verdict, points > 0.0),
                (solution["verdict"].as_str().unwrap(), verdict == "AC"),
                "{context}"
            ),
        }
    }
}

#[test]
#[ignore = "needs dmoj-cli"]
fn dmoj_agrees_on_every_problem() {
    for_each_problem(|traits| !traits.has_passes, assert_agrees);
}

#[test]
#[ignore = "needs dmoj-cli"]
fn dmoj_agrees_in_every_kind_of_subtask() {
    for jury in [
        None,
        Some((&KATTIS_CPP, Role::Checker)),
        Some((&TESTLIB_C, Role::Interactor)),
        Some((&CMS_C, Role::Interactor)),
    ] {
        let tree = scored(jury);
        assert_agrees(&tree, &tree.path("p"));
    }
}

#[test]
#[ignore = "needs dmoj-cli"]
fn dmoj_blames_whoever_goes_wrong_first_in_a_dialogue() {
    let tree = double(&format!(
        "wrong-answer = [\"solutions/late.c\"]\nruntime-error = [\"solutions/early.c\"]\n{}",
        TESTLIB_C.spec(Role::Interactor)
    ));
    TESTLIB_C.write(&tree, Role::Interactor);
    tree.write("p/solutions/late.c", "#include <stdio.h>\nint main(void) { puts(\"0\"); fflush(stdout); while (getchar() != EOF) {} return 1; }\n");
    tree.write("p/solutions/early.c", "int main(void) { return 1; }\n");
    let tree = accepted(tree);
    assert_agrees(&tree, &tree.path("p"));
}

#[test]
#[ignore = "needs dmoj-cli"]
fn dmoj_builds_solutions_with_the_grader() {
    for (language, jury) in [(graders::C, None), (graders::CPP, Some(&TESTLIB_C))] {
        let tree = graders::with_graders(&[language], jury);
        assert_agrees(&tree, &tree.path("p"));
    }
}
