//! `[solutions]`: every solution, with what is expected of it.

use std::path::Path;

use super::keys::VERDICTS;
use super::{Spec, program_name};
use crate::diagnostic::{Diagnostic, Severity};
use crate::problem::{Expectation, Kind, Problem, Scoring, Solution, Verdict};
use crate::typed_toml::Value;

/// Endings of files that may lie among the solutions without being one.
const NOT_PROGRAMS: [&str; 10] = [
    "h", "hpp", "hh", "inc", "md", "txt", "in", "out", "o", "exe",
];

pub fn read(spec: Spec, problem: &mut Problem) {
    let Some(table) = spec.top.get("solutions") else {
        return;
    };
    let reference = table.get("reference").map(|entry| (entry, Kind::Accepted));
    let others = Kind::ALL
        .into_iter()
        .flat_map(|kind| table.list(kind.key()).map(move |entry| (entry, kind)));
    let mut listed = Vec::new();
    for (entry, kind) in reference.into_iter().chain(others) {
        let file = entry.get("file").unwrap_or(entry);
        let Some(name) = file.text().map(program_name) else {
            continue;
        };
        let identity = (name.clone(), entry.string("language"));
        if kind == Kind::Accepted && listed.first() == Some(&identity) {
            continue;
        }
        if listed.contains(&identity) {
            file.fail(format!("`{name}` is listed twice"), "keep one entry");
            continue;
        }
        let repeated = listed.iter().any(|(other, _)| *other == name);
        listed.push(identity);
        let Some(mut program) = spec.program_in(file, &name, entry.get("language")) else {
            continue;
        };
        if repeated {
            program.name = format!("{name} ({})", program.language.id);
        }
        let mut solution = Solution::new(program, kind);
        declare(entry, &mut solution, problem.scoring.as_ref());
        problem.solutions.push(solution);
    }
    problem.reference = Some(0);

    // Entries under a misspelled key are no further mistake.
    let typed = table
        .entries()
        .flat_map(Value::items)
        .filter_map(|entry| entry.get("file").unwrap_or(entry).text());
    let typed: Vec<String> = typed.map(program_name).collect();
    for file in spec.files_under("solutions") {
        let name = format!("solutions/{}", file.name);
        let path = Path::new(&name);
        let imported = |solution: &Solution| {
            let is_this = |own: &crate::problem::SourceFile| path.ends_with(&own.name);
            solution.program.files[1..].iter().any(is_this)
        };
        let is_code = spec.site.config.language_of(path).is_some();
        let is_note = path.extension().is_none_or(|ending| {
            NOT_PROGRAMS
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
        });
        if (is_code || !is_note)
            && !typed.iter().any(|typed| path.starts_with(typed))
            && !problem.solutions.iter().any(imported)
        {
            let severity = if is_code && !spec.site.allows_unlisted {
                Severity::Error
            } else {
                Severity::Warning
            };
            let unlisted =
                Diagnostic::new(severity, format!("`{name}` is not listed in [solutions]"));
            table.report_key(unlisted.help(format!(
                "list it under what it should get, as in `accepted = [\"{name}\"]`"
            )));
        }
    }
}

/// Adds what the entry says of the solution's score and subtasks.
fn declare(entry: Value, solution: &mut Solution, scoring: Option<&Scoring>) {
    let declared = entry.get("score").or(entry.get("subtasks"));
    let Some(scoring) = scoring else {
        if let Some(value) = declared.or((solution.kind == Kind::Partial).then_some(entry)) {
            value.fail(
                "this problem has no subtasks to score",
                "add a [[subtask]], or list the solution under a verdict",
            );
        }
        return;
    };
    let full = scoring.groups[0].points.unwrap_or(0.0);
    if solution.kind == Kind::Partial && declared.is_none() {
        entry.fail(
            "a partial solution must say what it earns",
            "write `{ file = \"…\", score = 30 }`, or give `subtasks`",
        );
    }
    if let Some(score) = entry.get("score") {
        let bounds: Vec<_> = score
            .items()
            .map(|bound| bound.number_in(0.0..=full + 1e-6))
            .collect();
        match bounds[..] {
            [Some(low)] => solution.expectations.push(Expectation::Score {
                group: None,
                low,
                high: low,
            }),
            [Some(low), Some(high)] if low <= high => {
                solution.expectations.push(Expectation::Score {
                    group: None,
                    low,
                    high,
                })
            }
            _ if bounds.contains(&None) => {}
            _ => score.fail(
                "this is neither a score nor a range of scores",
                "write a number, or [low, high]",
            ),
        }
    } else if solution.kind == Kind::Accepted {
        solution.expectations.push(Expectation::Score {
            group: None,
            low: full,
            high: full,
        });
    }
    for subtask in entry.get("subtasks").into_iter().flat_map(Value::entries) {
        let names = || scoring.groups[1..].iter().map(|group| group.name.as_str());
        let Some(index) = names().position(|name| name == subtask.key()) else {
            subtask.report_key(
                Diagnostic::error(format!("there is no subtask `{}`", subtask.key()))
                    .suggest(subtask.key(), names()),
            );
            continue;
        };
        let verdicts = subtask
            .items()
            .filter_map(|item| item.choice(VERDICTS))
            .flat_map(|word| match VERDICTS[word] {
                "AC" => vec![Verdict::Accepted],
                "rejected" => Verdict::FAILURES.to_vec(),
                code => Verdict::FAILURES
                    .into_iter()
                    .filter(|verdict| verdict.code() == code)
                    .collect(),
            });
        solution.expectations.push(Expectation::Verdict {
            group: Some(index + 1),
            one_of: verdicts.collect(),
        });
    }
}
