//! Puts each solution in the folder that says what this judge should make of it.

use super::groups::Folder;
use super::{Dialect, Plan};
use crate::export::job::Planned;
use crate::export::judged::{Judged, Outcome};
use crate::export::package::Package;
use crate::export::yaml::{Map, Value};
use crate::export::{grading, names, scripts};
use crate::problem::{Expectation, Grader, Kind, Program, Scope, Timing, Verdict};
use crate::program::config::Imports;

pub fn add(plan: &Plan, root: &Folder, package: &mut Package) -> Planned<()> {
    let job = plan.job;
    if !matches!(plan.dialect, Dialect::Domjudge(_)) {
        job.require_main_solution()?;
    }
    let (mut unique, mut rules) = (names::Unique::default(), Map::new());
    // The judge would lay a grader's file over a solution of the same name.
    for file in job
        .problem
        .graders
        .values()
        .flat_map(|grader| &grader.files)
    {
        unique.file(&file.name);
    }
    for judged in &job.judged {
        let solution = judged.solution;
        let folder = match plan.dialect {
            Dialect::Current => current_folder(judged),
            _ => match legacy_folder(plan, root, judged) {
                Ok(folder) => folder,
                Err(reason) => {
                    job.warn(format!(
                        "{} is left out, as {reason}",
                        solution.program.name
                    ));
                    continue;
                }
            },
        };
        let edition = match plan.dialect {
            Dialect::Current => Some("2018"),
            Dialect::Legacy => None,
            Dialect::Domjudge(_) => Some("2015"),
        };
        let mut program = job.solution(solution, edition)?;
        let is_imported = name_for_grader(&mut program, solution.program.grader());
        package.solutions.push((judged.index, program.clone()));
        let (stem, extension) = names::split(&program.entry().name);
        // The name of a Java file is that of its class.
        let is_renamable = !is_imported && !["java", "kotlin"].contains(&&*program.language.id);
        let name = if program.files.len() == 1 && is_renamable {
            let name = unique.take(&names::stem(stem), &extension.to_ascii_lowercase());
            package.add(
                format!("submissions/{folder}/{name}"),
                program.entry().bytes.to_vec(),
            );
            name
        } else {
            let name = unique.take(&names::stem(names::split(&program.name).0), "");
            package.nest(
                &format!("submissions/{folder}/{name}"),
                scripts::files_of(&program),
            );
            name
        };
        if plan.dialect == Dialect::Current {
            if folder == "brute_force" {
                // Unlike the format's, our brute force may pass every test.
                rules.set(
                    folder,
                    Map::new()
                        .with("permitted", vec!["AC", "TLE", "RTE"])
                        .with("required", vec!["AC", "TLE", "RTE"]),
                );
            }
            let own = current_rules(plan, root, judged, folder);
            if !own.is_empty() {
                rules.set(&format!("{folder}/{name}"), own);
            }
        }
    }
    if !rules.is_empty() {
        package.add("submissions/submissions.yaml", rules);
    }
    if plan.dialect != Dialect::Current {
        job.warn_of_detailed_expectations();
    }
    Ok(())
}

/// Gives a solution's file the name by which its grader imports it, and says whether there is one.
fn name_for_grader(program: &mut Program, grader: Option<&Grader>) -> bool {
    let module = grader.and_then(|grader| grader.solution_stem.as_ref());
    match (module, program.language.extensions.first()) {
        (Some(module), Some(ending)) if program.language.imports != Imports::C => {
            program.files[0].name = format!("{module}.{ending}");
            true
        }
        _ => false,
    }
}

/// The verdict that the legacy grader gives a folder.
fn grade(folder: &Folder, outcomes: &[Outcome]) -> Verdict {
    let takes_parts = folder
        .credit
        .as_ref()
        .is_some_and(|credit| credit.starts_with("points"));
    let own = folder.tests.iter().map(|&test| match outcomes[test] {
        Outcome { partial: true, .. } if !takes_parts => Verdict::WrongAnswer,
        outcome => outcome.verdict,
    });
    let verdicts: Vec<Verdict> = own
        .chain(folder.folders.iter().map(|inner| grade(inner, outcomes)))
        .collect();
    match verdicts
        .iter()
        .find(|&&verdict| verdict != Verdict::Accepted)
    {
        Some(&failure) if !(folder.lenient && verdicts.contains(&Verdict::Accepted)) => failure,
        _ => Verdict::Accepted,
    }
}

fn legacy_folder(
    plan: &Plan,
    root: &Folder,
    judged: &Judged,
) -> Result<&'static str, &'static str> {
    let (job, outcomes) = (plan.job, &judged.outcomes);
    let counted = if plan.grading.is_scored() {
        root.folders.last().unwrap_or(root)
    } else {
        root
    };
    let is_perfect = outcomes.iter().all(Outcome::is_full);
    let is_quick = || {
        outcomes.iter().all(|outcome| {
            outcome.cpu.mul_f64(job.problem.limits.accepted_margin) <= job.time_limit
        })
    };
    let is_legacy = plan.dialect == Dialect::Legacy;
    match grade(counted, outcomes) {
        Verdict::Accepted if judged.solution.kind == Kind::Accepted || !is_legacy => Ok("accepted"),
        Verdict::Accepted if !is_perfect => Ok("partially_accepted"),
        Verdict::Accepted if is_quick() => Ok("accepted"),
        Verdict::Accepted => Err("it passes, and would raise the time limit that Kattis derives"),
        Verdict::WrongAnswer => Ok("wrong_answer"),
        Verdict::TimeLimit => Ok("time_limit_exceeded"),
        Verdict::MemoryLimit | Verdict::RuntimeError => Ok("run_time_error"),
        Verdict::OutputLimit if !is_legacy => Ok("output_limit"),
        _ => Err("the format has no folder for its verdict"),
    }
}

fn current_folder(judged: &Judged) -> &'static str {
    let kind = judged.solution.kind;
    let verdicts = || judged.outcomes.iter().map(|outcome| outcome.verdict);
    let fits = match kind.expectation() {
        Expectation::Tests {
            permitted,
            required,
            ..
        } => {
            verdicts().all(|verdict| permitted.contains(&verdict))
                && (required.is_empty() || verdicts().any(|verdict| required.contains(&verdict)))
        }
        _ => true,
    };
    match kind {
        _ if !fits => "other",
        Kind::Accepted => "accepted",
        Kind::Partial => "partially_accepted",
        Kind::WrongAnswer => "wrong_answer",
        Kind::TimeLimit => "time_limit_exceeded",
        Kind::MemoryLimit | Kind::RuntimeError => "run_time_error",
        Kind::Rejected => "rejected",
        Kind::BruteForce => "brute_force",
        Kind::Other => "other",
    }
}

/// The format knows four verdicts.
fn codes(verdicts: &[Verdict]) -> Vec<&'static str> {
    let mut codes = Vec::new();
    for verdict in verdicts {
        let code = match verdict {
            Verdict::Accepted | Verdict::WrongAnswer | Verdict::TimeLimit => verdict.code(),
            Verdict::OutputLimit => "WA",
            _ => "RTE",
        };
        if !codes.contains(&code) {
            codes.push(code);
        }
    }
    codes
}

/// A solution's entry in `submissions.yaml`: what its folder does not say.
fn current_rules(plan: &Plan, root: &Folder, judged: &Judged, folder: &str) -> Map {
    let (job, solution) = (plan.job, judged.solution);
    let mut rules = Map::new()
        .maybe(
            "model_solution",
            (job.problem.reference == Some(judged.index)).then_some(true),
        )
        .maybe(
            "language",
            (solution.program.language.id == "python2").then_some("python2"),
        );
    let bounds_time = [
        "accepted",
        "wrong_answer",
        "run_time_error",
        "time_limit_exceeded",
    ]
    .contains(&folder);
    let is_timed = solution.timing != Timing::Irrelevant && solution.timed == Scope::All;
    if bounds_time && !is_timed {
        rules.set("use_for_time_limit", false);
    }
    if ["partially_accepted", "other"].contains(&folder) {
        rules.set("permitted", vec!["AC", "WA", "TLE", "RTE"]);
    }
    // Its own format lets such expectations be false, and this one does not.
    if solution.advisory {
        return rules;
    }
    let usual = solution.kind.expectation();
    for expectation in solution
        .expectations
        .iter()
        .filter(|&expectation| *expectation != usual)
    {
        let Some(place) = place_of(plan, root, expectation) else {
            job.warn(format!(
                "an expectation of {} is left out, as no group of the package has just its tests",
                solution.program.name
            ));
            continue;
        };
        let mut inner = match rules.get(&place) {
            _ if place.is_empty() => rules.clone(),
            Some(Value::Map(inner)) => inner.clone(),
            _ => Map::new(),
        };
        set_rule(&mut inner, expectation);
        rules = if place.is_empty() {
            inner
        } else {
            rules.with(&place, inner)
        };
    }
    rules
}

/// The path of the group that an expectation is about; empty for all tests.
fn place_of(plan: &Plan, root: &Folder, expectation: &Expectation) -> Option<String> {
    let subtasks = &plan.grading.subtasks;
    let position = match expectation {
        Expectation::Tests { scope, .. } | Expectation::Message { scope, .. } => match scope {
            Scope::All => return Some(String::new()),
            Scope::Tests { tests, .. } => {
                match root.folders.iter().find(|folder| folder.tests == *tests) {
                    Some(folder) => return Some(folder.name.clone()),
                    None => subtasks
                        .iter()
                        .position(|subtask| grading::tests_of(subtask) == *tests)?,
                }
            }
        },
        Expectation::Verdict { group, .. } | Expectation::Score { group, .. } => match *group {
            None | Some(0) => return Some(String::new()),
            Some(group) => subtasks.iter().position(|subtask| subtask.group == group)?,
        },
    };
    let folder = &root.folders.last()?.folders[position];
    (folder.tests == grading::tests_of(&subtasks[position]))
        .then(|| format!("secret/{}", folder.name))
}

fn set_rule(rules: &mut Map, expectation: &Expectation) {
    match expectation {
        Expectation::Tests {
            permitted,
            required,
            ..
        } => {
            rules.set("permitted", codes(permitted));
            if !required.is_empty() {
                rules.set("required", codes(required));
            }
        }
        Expectation::Verdict { one_of, .. } if one_of == &[Verdict::Accepted] => {
            rules.set("permitted", vec!["AC"])
        }
        Expectation::Verdict { one_of, .. } => rules.set("required", codes(one_of)),
        Expectation::Score { low, high, .. } if low == high => rules.set("score", *low),
        Expectation::Score { low, high, .. } => {
            rules.set("score", vec![low.max(0.0), high.min(1e15)])
        }
        Expectation::Message { text, .. } => rules.set("message", text.as_str()),
    }
}
