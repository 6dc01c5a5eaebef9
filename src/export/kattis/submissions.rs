//! Puts each solution in the folder that says what this judge should make of it.

use super::groups::Folder;
use super::{Dialect, Plan};
use crate::export::job::Planned;
use crate::export::judged::{Judged, Outcome};
use crate::export::package::Package;
use crate::export::yaml::{Map, Value};
use crate::export::{grading, names, scripts};
use crate::formats::Allowed;
use crate::formats::kattis::{OUTPUT_LIMIT_FOLDER, VERDICTS, folder_of, names_of};
use crate::problem::{Expectation, Kind, Scope, Timing, Verdict};
use crate::program::config::Imports;
use crate::program::{Grader, Program};

pub fn add(plan: &Plan, root: &Folder, package: &mut Package) -> Planned<()> {
    let job = plan.job;
    if !matches!(plan.dialect, Dialect::Domjudge(_)) {
        job.require_main_solution()?;
    }
    let (mut unique, mut rules) = (names::Unique::default(), Map::new());
    // The judge would lay a grader's file over a solution of the same name.
    for file in job.problem.graders.values().flat_map(|own| &own.files) {
        unique.file(&file.name);
    }
    for judged in &job.judged {
        let solution = judged.solution;
        let mut kind = solution.kind;
        if !Allowed::of(kind).holds_for(&judged.verdicts()) {
            kind = Kind::Other;
        }
        let folder = match plan.dialect {
            Dialect::Current => folder_of(kind),
            _ => match legacy_folder(plan, root, judged) {
                Ok(folder) => folder,
                Err(reason) => {
                    let name = &solution.program.name;
                    job.warn(format!("{name} is left out, as {reason}"));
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
            let name = unique.take(&names::of_program(&program), "");
            package.nest(
                &format!("submissions/{folder}/{name}"),
                scripts::files_of(&program),
            );
            name
        };
        if plan.dialect == Dialect::Current {
            if kind == Kind::BruteForce {
                // Unlike the format's, our brute force may pass every test.
                let verdicts = names_of(&Allowed::of(kind).permitted);
                let rule = Map::new().with("permitted", verdicts.clone());
                rules.set(folder, rule.with("required", verdicts));
            }
            let own = current_rules(plan, root, judged, kind);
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
    let margin = job.problem.limits.accepted_margin;
    let is_quick = |outcome: &Outcome| outcome.cpu.mul_f64(margin) <= job.time_limit;
    let is_legacy = plan.dialect == Dialect::Legacy;
    Ok(folder_of(match grade(counted, outcomes) {
        Verdict::Accepted if judged.solution.kind == Kind::Accepted || !is_legacy => Kind::Accepted,
        Verdict::Accepted if !is_perfect => Kind::Partial,
        Verdict::Accepted if outcomes.iter().all(is_quick) => Kind::Accepted,
        Verdict::Accepted => {
            return Err("it passes, and would raise the time limit that Kattis derives");
        }
        Verdict::WrongAnswer => Kind::WrongAnswer,
        Verdict::TimeLimit => Kind::TimeLimit,
        Verdict::MemoryLimit | Verdict::RuntimeError => Kind::RuntimeError,
        Verdict::OutputLimit if !is_legacy => return Ok(OUTPUT_LIMIT_FOLDER),
        _ => return Err("the format has no folder for its verdict"),
    }))
}

/// A solution's entry in `submissions.yaml`: what the folder of `kind` does not say.
fn current_rules(plan: &Plan, root: &Folder, judged: &Judged, kind: Kind) -> Map {
    let (job, solution, mut rules) = (plan.job, judged.solution, Map::new());
    if job.problem.reference == Some(judged.index) {
        rules.set("model_solution", true);
    }
    if solution.program.language.id == "python2" {
        rules.set("language", "python2");
    }
    let is_timed = solution.timing != Timing::Irrelevant && solution.timed == Scope::All;
    match kind {
        Kind::Partial | Kind::Other => rules.set("permitted", VERDICTS.to_vec()),
        // Only the other folders bound the time limit.
        Kind::Rejected | Kind::BruteForce => {}
        _ if is_timed => {}
        _ => rules.set("use_for_time_limit", false),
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
        if place.is_empty() {
            set_rule(&mut rules, expectation);
            continue;
        }
        let mut inner = match rules.get(&place) {
            Some(Value::Map(inner)) => inner.clone(),
            _ => Map::new(),
        };
        set_rule(&mut inner, expectation);
        rules.set(&place, inner);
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
            rules.set("permitted", names_of(permitted));
            if !required.is_empty() {
                rules.set("required", names_of(required));
            }
        }
        Expectation::Verdict { one_of, .. } if one_of == &[Verdict::Accepted] => {
            rules.set("permitted", vec!["AC"])
        }
        Expectation::Verdict { one_of, .. } => rules.set("required", names_of(one_of)),
        Expectation::Score { low, high, .. } if low == high => rules.set("score", *low),
        Expectation::Score { low, high, .. } => {
            rules.set("score", vec![low.max(0.0), high.min(1e15)])
        }
        Expectation::Message { text, .. } => rules.set("message", text.as_str()),
    }
}
