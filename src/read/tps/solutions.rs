//! `solutions.json`: the solutions, and the verdict of each in every subtask.
//!
//! TPS only prints a verdict that differs, so here it is a warning. The model solution must pass.

use super::judging::in_two_steps;
use super::{Settings, TaskType, follow_standard_of, read_json};
use crate::diagnostic::Diagnostic;
use crate::problem::Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::problem::{Expectation, Kind, Solution, Verdict};
use crate::read::olympiad::{Package, expect_points};
use crate::read::yaml::Yaml;

#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Model,
    Correct,
    Partial,
    /// Anything but all of the points.
    Failed,
    Failure(Kind, &'static [Verdict]),
}

const WRONG: Expected = Expected::Failure(Kind::WrongAnswer, &[WrongAnswer, OutputLimit]);
const VERDICTS: [(&str, Expected); 10] = [
    ("model_solution", Expected::Model),
    ("correct", Expected::Correct),
    ("partially_correct", Expected::Partial),
    ("failed", Expected::Failed),
    ("incorrect", WRONG),
    ("protocol_violation", WRONG),
    (
        "time_limit",
        Expected::Failure(Kind::TimeLimit, &[TimeLimit]),
    ),
    (
        "memory_limit",
        Expected::Failure(Kind::MemoryLimit, &[MemoryLimit, RuntimeError]),
    ),
    (
        "runtime_error",
        Expected::Failure(Kind::RuntimeError, &[RuntimeError, MemoryLimit]),
    ),
    (
        "time_limit_and_runtime_error",
        Expected::Failure(Kind::Rejected, &[TimeLimit, RuntimeError, MemoryLimit]),
    ),
];

/// Adds the solutions, and gives the entry of each.
pub fn read(package: &mut Package, settings: &Settings) -> Result<Vec<Yaml>, Diagnostic> {
    follow_standard_of(package, "scripts/internal/compile_solution.sh");
    let (json, folder) = (
        read_json(package, "solutions.json")?,
        package.path("solution"),
    );
    let mut entries = Vec::new();
    for (name, entry) in json.entries()? {
        (package.problem.notes).extend(entry.unknown_keys("verdict except")?);
        let expected = entry.require("verdict")?.choice("verdict", &VERDICTS)?;
        let path = package
            .file(&folder.join(name))
            .map_err(|why| entry.error(why))?;
        let mut program = match expected {
            Expected::Model => package.required_program(&path)?,
            _ => match package.optional_program(&path)? {
                Some(program) => program,
                None => continue,
            },
        };
        if settings.kind == TaskType::TwoSteps {
            program.language = in_two_steps(&program.language);
        }
        let problem = &mut package.problem;
        problem.make_solution(&mut program);
        if expected == Expected::Model && problem.reference.replace(entries.len()).is_some() {
            return Err(entry.error("there is another `model_solution` already"));
        }
        problem.solutions.push(Solution {
            advisory: expected != Expected::Model,
            ..Solution::new(program, kind_of(expected, entry)?)
        });
        entries.push(entry.clone());
    }
    for (name, path) in package.site.list(&folder)? {
        if json.entry(&name).is_none() && package.site.config.language_of(&path).is_some() {
            let message = format!("solution/{name} is not run, as solutions.json does not list it");
            package.skip(&path, message);
        }
    }
    if package.problem.reference.is_none() {
        return Err(json
            .error("no solution writes the answers")
            .help("give one the verdict `model_solution`"));
    }
    Ok(entries)
}

fn kind_of(expected: Expected, entry: &Yaml) -> Result<Kind, Diagnostic> {
    let has_exceptions = match entry.get("except") {
        Some(except) => !except.entries()?.is_empty(),
        None => false,
    };
    Ok(match expected {
        Expected::Model => Kind::Accepted,
        _ if has_exceptions => Kind::Partial,
        Expected::Correct => Kind::Accepted,
        Expected::Partial => Kind::Partial,
        Expected::Failed => Kind::Rejected,
        Expected::Failure(kind, _) => kind,
    })
}

/// Gives each solution its expectations, once the subtasks are known.
pub fn expect(package: &mut Package, entries: &[Yaml]) -> Result<(), Diagnostic> {
    let problem = &mut package.problem;
    let Some(scoring) = &problem.scoring else {
        return Ok(());
    };
    let names = || scoring.groups[1..].iter().map(|group| &*group.name);
    for (solution, entry) in problem.solutions.iter_mut().zip(entries) {
        let usual = entry.require("verdict")?.choice("verdict", &VERDICTS)?;
        let except = entry.get("except");
        for (name, value) in except.map_or(Ok(Vec::new()), Yaml::entries)? {
            if !names().any(|known| known == name) {
                let error = value.error(format!("there is no subtask `{name}`"));
                return Err(error.suggest(name, names()));
            }
        }
        if usual == Expected::Model {
            continue;
        }
        solution.expectations.clear();
        for (index, group) in scoring.groups.iter().enumerate().skip(1) {
            let points = group.points.unwrap_or(0.0);
            let expected = match except.and_then(|except| except.get(&group.name)) {
                Some(verdict) => verdict.choice("verdict", &VERDICTS)?,
                // Nobody means that a wrong solution must fail the samples.
                None if points == 0.0 && usual != Expected::Correct => continue,
                None => usual,
            };
            (solution.expectations).extend(in_subtask(expected, index, points));
        }
    }
    Ok(())
}

fn in_subtask(expected: Expected, index: usize, points: f64) -> Vec<Expectation> {
    let group = Some(index);
    match expected {
        Expected::Model | Expected::Correct => expect_points(index, points, true),
        Expected::Partial => expect_points(index, points, false),
        Expected::Failed if points > 0.0 => vec![Expectation::Score {
            group,
            low: 0.0,
            high: points - crate::read::olympiad::SCORE_STEP,
        }],
        Expected::Failed => vec![Expectation::Verdict {
            group,
            one_of: Verdict::FAILURES.to_vec(),
        }],
        Expected::Failure(_, verdicts) => vec![Expectation::Verdict {
            group,
            one_of: verdicts.to_vec(),
        }],
    }
}
