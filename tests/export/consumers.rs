//! problemtools, BAPCtools and p2d take the export of every problem in `problems/` that they can.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::fixtures::*;
use crate::graders;
use crate::support::{Ran, Tree, checkout, problems};

/// What decides which tools can take a problem.
pub struct Traits {
    pub is_scored: bool,
    pub has_passes: bool,
}

/// Calls `check` with each problem's folder and a tree to work in.
pub fn for_each_problem(takes: impl Fn(&Traits) -> bool, check: impl Fn(&Tree, &Path)) {
    for name in problems() {
        let path = checkout().join("problems").join(&name);
        let spec: toml::Table = std::fs::read_to_string(path.join("problem.toml"))
            .unwrap()
            .parse()
            .unwrap();
        let has_passes = spec
            .get("output")
            .is_some_and(|output| output.get("passes").is_some());
        if takes(&Traits {
            is_scored: spec.contains_key("subtask"),
            has_passes,
        }) {
            println!("{name}");
            check(&Tree::new(), &path);
        }
    }
}

/// Exports to `package/`, and gives the time limit in seconds.
pub fn export(tree: &Tree, problem: &Path, target: &str) -> f64 {
    Ran::of(
        tree.command(&format!("export --to {target} --out package"))
            .arg(problem),
    )
    .exits(0);
    Ran::of(tree.command("verify --json").arg(problem))
        .exits(0)
        .json()["problems"][0]["time_limit_ms"]
        .as_f64()
        .unwrap()
        / 1e3
}

/// The `bin` folder of the Python environment that a tool is installed in.
pub fn home_of(tool: &str) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let found =
        std::env::split_paths(&path).find_map(|folder| folder.join(tool).canonicalize().ok());
    found
        .unwrap_or_else(|| panic!("{tool} is not on PATH"))
        .parent()
        .unwrap()
        .to_owned()
}

/// A tool that finds its own `python3` first: it starts one for each group, and a version
/// manager's stand-in can take ten times as long.
fn tool(tree: &Tree, name: &str) -> Command {
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths(
        [home_of(name)]
            .into_iter()
            .chain(std::env::split_paths(&path)),
    );
    let mut command = tree.command_for(name);
    command
        .env("PATH", path.unwrap())
        .env("TMPDIR", tree.path(""))
        // PyPy sizes its heap by the processor's cache, and a large one passes the memory limit.
        .env("PYPY_GC_NURSERY", "4MB")
        // BAPCtools would remember each uuid there, and warn of a second package that has it.
        .env("XDG_CONFIG_HOME", tree.path("config"));
    command
}

fn verifyproblem(tree: &Tree, folder: &str, seconds: f64, args: &[&str]) -> Ran {
    let mut command = tool(tree, "verifyproblem");
    Ran::of(
        command
            .args([folder, "-t", &seconds.to_string()])
            .args(args),
    )
    .exits(0)
    .says(" 0 errors")
}

#[test]
#[ignore = "needs verifyproblem and TeX Live"]
fn verifyproblem_passes_the_legacy_export() {
    for_each_problem(
        |traits| !traits.has_passes,
        |tree, problem| {
            let seconds = export(tree, problem, "kattis-legacy");
            assert_same_scores(tree, problem, &verifyproblem(tree, "package", seconds, &[]));
        },
    );
}

#[test]
#[ignore = "needs verifyproblem"]
fn verifyproblem_gives_our_scores_in_every_kind_of_subtask() {
    for jury in [
        None,
        Some((&KATTIS_CPP, Role::Checker)),
        Some((&TESTLIB_C, Role::Interactor)),
        Some((&CMS_C, Role::Interactor)),
    ] {
        let tree = scored(jury);
        let seconds = export(&tree, &tree.path("p"), "kattis-legacy");
        let ran = verifyproblem(
            &tree,
            "package",
            seconds,
            &["-p", "config", "data", "validators", "submissions"],
        );
        assert_same_scores(&tree, &tree.path("p"), &ran);
    }
}

#[test]
#[ignore = "needs verifyproblem"]
fn verifyproblem_builds_solutions_with_the_graders() {
    let tree = graders::with_graders(&[graders::C, graders::PYTHON], Some(&TESTLIB_C));
    let seconds = export(&tree, &tree.path("p"), "kattis-legacy");
    let parts = ["-p", "config", "data", "validators", "submissions"];
    assert_same_scores(
        &tree,
        &tree.path("p"),
        &verifyproblem(&tree, "package", seconds, &parts),
    );
}

/// verifyproblem prints a line such as `accepted/a.c (C) OK: AC (100) [CPU: …]` for each solution.
fn assert_same_scores(tree: &Tree, problem: &Path, ran: &Ran) {
    let report = Ran::of(tree.command("verify --json").arg(problem)).json();
    for solution in report["problems"][0]["solutions"].as_array().unwrap() {
        let file = solution["name"]
            .as_str()
            .unwrap()
            .strip_prefix("solutions")
            .unwrap();
        // A solution that a grader imports lies in a folder of its own name.
        let folder = format!("{} (", file.split('.').next().unwrap());
        let line = ran
            .stdout
            .lines()
            .find(|line| (line.contains(file) || line.contains(&folder)) && line.contains(" OK"));
        let line = line.unwrap_or_else(|| panic!("{file} was not judged:\n{}", ran.text()));
        if let Some(score) = solution["score"].as_f64() {
            let theirs = line
                .split_once(": AC (")
                .map_or("0", |(_, rest)| rest.split(')').next().unwrap());
            assert!(
                (theirs.parse::<f64>().unwrap() - score).abs() <= 0.5,
                "{line} should have {score}"
            );
        }
    }
}

#[test]
#[ignore = "needs BAPCtools and PyPy"]
fn bapctools_passes_the_2025_export() {
    for_each_problem(
        |traits| !traits.is_scored,
        |tree, problem| {
            export(tree, problem, "kattis");
            for action in ["validate", "run"] {
                let mut bt = tool(tree, "bt");
                Ran::of(bt.args([action, "-B"]).current_dir(tree.path("package"))).exits(0);
            }
        },
    );
}

#[test]
#[ignore = "needs p2d and verifyproblem"]
fn verifyproblem_agrees_with_what_p2d_makes_of_the_polygon_export() {
    for_each_problem(
        |traits| !traits.is_scored && !traits.has_passes,
        |tree, problem| {
            let seconds = export(tree, problem, "polygon");
            Ran::of(
                tree.command_for("p2d")
                    .args(["--code", "A", "-y", "-o", ".", "package"]),
            )
            .exits(0);
            let mut zip =
                zip::ZipArchive::new(std::fs::File::open(tree.path("A.zip")).unwrap()).unwrap();
            zip.extract(tree.path("converted")).unwrap();
            assert!(
                tree.read("converted/domjudge-problem.ini")
                    .contains(&format!("timelimit = {seconds:?}"))
            );
            // These two are DOMjudge's, and verifyproblem has no verdict for them.
            for folder in ["mixed", "rejected"] {
                let _ =
                    std::fs::remove_dir_all(tree.path(&format!("converted/submissions/{folder}")));
            }
            verifyproblem(tree, "converted", seconds, &["-p", "submissions"]).says("accepted/");
        },
    );
}
