//! Lays tests out as the folders under `data/`, with the settings that make them score as ours do.

use super::samples::is_published;
use super::{Dialect, Plan};
use crate::export::grading::{is_even, tests_of};
use crate::export::job::Planned;
use crate::export::names;
use crate::export::yaml::Map;
use crate::problem::{Subtask, SubtaskRule};
use crate::units::show_number;

/// Holds either tests or folders.
#[derive(Clone, Default)]
pub struct Folder {
    pub name: String,
    pub settings: Map,
    pub tests: Vec<usize>,
    pub folders: Vec<Folder>,
    /// What the checker's `run` is told that each test is worth.
    pub credit: Option<String>,
    /// Whether one accepted member is enough for the folder to be accepted.
    pub lenient: bool,
}

impl Folder {
    fn of_tests(name: &str, tests: Vec<usize>) -> Folder {
        Folder {
            name: name.to_owned(),
            tests,
            ..Folder::default()
        }
    }

    fn of_folders(name: &str, mut folders: Vec<Folder>) -> Folder {
        let ordered = names::in_order(folders.iter().map(|folder| folder.name.as_str()));
        folders
            .iter_mut()
            .zip(ordered)
            .for_each(|(folder, name)| folder.name = name);
        Folder {
            name: name.to_owned(),
            folders,
            ..Folder::default()
        }
    }

    /// With the legacy format's settings. Subfolders inherit those, so each is always given.
    fn graded(mut self, flags: &str, each: f64, most: f64) -> Folder {
        let stops = flags.starts_with("min");
        self.lenient = flags.contains("accept_if_any_accepted");
        self.settings = Map::new()
            .with("on_reject", if stops { "break" } else { "continue" })
            .with("grader_flags", flags)
            .with("accept_score", each)
            .with("range", format!("0 {}", show_number(most, 9)));
        self
    }
}

pub fn tree(plan: &Plan) -> Planned<Folder> {
    let tests = &plan.job.problem.tests;
    let (samples, mut secret): (Vec<usize>, Vec<usize>) =
        (0..tests.len()).partition(|&test| is_published(plan, test));
    if !tests.is_sorted_by_key(|test| !test.sample) {
        plan.job
            .warn("the samples are moved before the other tests, as this judge runs them first");
    }
    if secret.is_empty() {
        secret.clone_from(&samples);
    }
    let mut sample = Folder::of_tests("sample", samples);
    let subtasks = &plan.grading.subtasks;
    let total = plan.grading.total();
    let mut root = Folder::default();
    let secret = match plan.dialect {
        _ if subtasks.is_empty() => Folder::of_tests("secret", secret),
        Dialect::Current => current_secret(plan)?,
        Dialect::Legacy | Dialect::Domjudge(_) => {
            root = root.graded("sum ignore_sample", 0.0, total);
            sample = graded_tests(plan, sample, "sum", 0.0, 0.0, "whole");
            let mut folders: Vec<Folder> = subtasks
                .iter()
                .map(|subtask| legacy_subtask(plan, subtask))
                .collect();
            folders.extend(
                unscored(plan).map(|folder| graded_tests(plan, folder, "min", 0.0, 0.0, "whole")),
            );
            Folder::of_folders("secret", folders).graded(sum(plan), 0.0, total)
        }
    };
    root.folders = [sample, secret]
        .into_iter()
        .filter(|folder| folder.tests.len() + folder.folders.len() > 0)
        .collect();
    Ok(root)
}

/// The secret tests that are in no subtask.
fn unscored(plan: &Plan) -> Option<Folder> {
    let mut tests = plan.grading.unscored(plan.job);
    tests.retain(|&test| !is_published(plan, test));
    (!tests.is_empty()).then(|| Folder::of_tests("unscored", tests))
}

fn sum(plan: &Plan) -> &'static str {
    if plan.dialect == Dialect::Legacy {
        "sum first_error accept_if_any_accepted"
    } else {
        "sum"
    }
}

fn graded_tests(
    plan: &Plan,
    folder: Folder,
    flags: &str,
    each: f64,
    most: f64,
    credit: &str,
) -> Folder {
    // DOMjudge goes by the score files of a folder if it has any, and overlooks tests without one.
    let is_told =
        plan.grading.counts_parts() && (plan.dialect == Dialect::Legacy || credit == "points");
    let credit = is_told.then(|| format!("{credit}={}", show_number(each, 12)));
    Folder {
        credit,
        ..folder.graded(flags, each, most)
    }
}

fn legacy_subtask(plan: &Plan, subtask: &Subtask) -> Folder {
    let points = subtask.points;
    let in_full = |name: &str, tests, points| {
        let folder = Folder::of_tests(name, tests);
        graded_tests(plan, folder, "min", points, points, "whole")
    };
    // The checker is told what a folder's tests are worth, and links need the same flags. So the
    // required tests are worth the total everywhere, and the minimum picks the subtask's points.
    let shares_gate = plan.dialect == Dialect::Legacy && plan.grading.counts_parts();
    let gated = |own: Folder| {
        if subtask.requires.is_empty() {
            return own;
        }
        let tests = plan.grading.required_tests(subtask).into_iter().collect();
        let worth = if shares_gate {
            plan.grading.total()
        } else {
            points
        };
        let gate = in_full("required", tests, worth);
        Folder::of_folders(&subtask.name, vec![gate, own]).graded("min", 0.0, points)
    };
    if subtask.rule == SubtaskRule::AllOrNothing && shares_gate {
        return gated(in_full(&subtask.name, tests_of(subtask), points));
    } else if subtask.rule == SubtaskRule::AllOrNothing {
        return in_full(&subtask.name, plan.grading.all_tests(subtask), points);
    }
    let (flags, adds) = if subtask.rule == SubtaskRule::Sum {
        (sum(plan), true)
    } else {
        ("min", false)
    };
    // DOMjudge counts accept_score once for a folder, not once for each test.
    let runs = subtask
        .tests
        .chunk_by(|a, b| a.1 == b.1 && plan.dialect == Dialect::Legacy);
    let run = |run: &[(usize, f64)]| {
        let (first, each) = run[0];
        let name = names::of_test(&plan.job.problem.tests[first].name);
        let most = if adds { each * run.len() as f64 } else { each };
        let folder = Folder::of_tests(name, run.iter().map(|&(test, _)| test).collect());
        graded_tests(plan, folder, flags, each, most, "points")
    };
    let mut runs: Vec<Folder> = runs.map(run).collect();
    let own = match runs.len() {
        1 => Folder {
            name: subtask.name.clone(),
            ..runs.remove(0)
        },
        _ => Folder::of_folders(&subtask.name, runs).graded(flags, 0.0, points),
    };
    gated(own)
}

fn current_secret(plan: &Plan) -> Planned<Folder> {
    let (job, grading) = (plan.job, &plan.grading);
    let folders = grading
        .subtasks
        .iter()
        .map(|subtask| Folder::of_tests(&subtask.name, tests_of(subtask)));
    let mut secret = Folder::of_folders("secret", folders.chain(unscored(plan)).collect());
    let path = |folder: &Folder| format!("secret/{}", folder.name);
    let paths: Vec<String> = secret.folders.iter().map(path).collect();
    for (index, folder) in secret.folders.iter_mut().enumerate() {
        let Some(subtask) = grading.subtasks.get(index) else {
            folder.settings = Map::new()
                .with("max_score", 0u64)
                .with("score_aggregation", "pass-fail");
            continue;
        };
        let name = &subtask.name;
        if subtask.points.fract() != 0.0 {
            return job.refuse(format!(
                "`{name}` has {} points, and the format takes whole numbers",
                subtask.points
            ));
        }
        if subtask.rule == SubtaskRule::Sum && !is_even(subtask) {
            return job.refuse(format!(
                "the tests of `{name}` have different points, and the format shares them equally"
            ));
        }
        let aggregation = match subtask.rule {
            SubtaskRule::AllOrNothing => "pass-fail",
            SubtaskRule::Sum => "sum",
            SubtaskRule::Min => "min",
        };
        folder.settings = Map::new()
            .with("max_score", subtask.points)
            .with("score_aggregation", aggregation);
        if grading.gives_parts && subtask.rule != SubtaskRule::AllOrNothing {
            folder.credit = Some(format!("points={}", show_number(subtask.tests[0].1, 12)));
        }
        let required = grading.required(subtask);
        let is_gate = |&other: &usize| {
            other < index && grading.subtasks[other].rule == SubtaskRule::AllOrNothing
        };
        match subtask.rule {
            _ if required.is_empty() => {}
            _ if required.iter().all(is_gate) => {
                let gates = required.iter().map(|&other| paths[other].clone());
                folder.settings.set("require_pass", Vec::from_iter(gates));
            }
            SubtaskRule::AllOrNothing => folder.tests = grading.all_tests(subtask),
            _ => {
                return job.refuse(format!(
                    "`{name}` requires a subtask that is not all-or-nothing, which the format \
                     cannot say"
                ));
            }
        }
    }
    secret.settings = Map::new()
        .with("max_score", grading.total())
        .with("score_aggregation", "sum");
    Ok(secret)
}
