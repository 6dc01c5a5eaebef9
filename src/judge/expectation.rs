//! Holds a solution's results to what is expected of it.

use super::Mark;
use crate::problem::{Expectation, Scope, Scoring, Verdict};
use crate::units::show_number;

/// What a solution got. A test that did not run has no verdict.
pub struct Results<'a> {
    pub verdict: Verdict,
    pub tests: &'a [Option<Verdict>],
    pub messages: &'a [&'a str],
    /// With a mark for each of its groups.
    pub scoring: Option<(&'a Scoring, &'a [Mark])>,
}

/// A broken expectation.
pub struct Unmet {
    /// Follows the solution's name.
    pub message: String,
    /// The test that shows it, if one does.
    pub test: Option<usize>,
}

fn either(verdicts: &[Verdict]) -> String {
    if Verdict::FAILURES
        .iter()
        .all(|failure| verdicts.contains(failure))
    {
        return "a failure".into();
    }
    verdicts
        .iter()
        .map(|verdict| verdict.code())
        .collect::<Vec<_>>()
        .join(" or ")
}

fn within(scope: &Scope) -> String {
    match scope {
        Scope::All => String::new(),
        Scope::Tests { label, .. } => format!(" in {label}"),
    }
}

pub fn unmet(expectation: &Expectation, results: &Results) -> Option<Unmet> {
    let verdicts_in = |scope: &Scope| -> Vec<(usize, Verdict)> {
        let ran = results
            .tests
            .iter()
            .enumerate()
            .filter_map(|(test, verdict)| Some((test, (*verdict)?)));
        ran.filter(|&(test, _)| scope.contains(test)).collect()
    };
    let group = |group: Option<usize>| {
        results.scoring.map(|(scoring, marks)| {
            (
                &scoring.groups[group.unwrap_or(0)],
                marks[group.unwrap_or(0)],
            )
        })
    };
    let in_group = |index: Option<usize>| {
        index
            .and_then(|_| group(index))
            .map_or(String::new(), |(group, _)| {
                format!(" in subtask {}", group.name)
            })
    };
    let first_failure = |index: Option<usize>| {
        let tests = index
            .zip(results.scoring)
            .map(|(index, (scoring, _))| scoring.tests_of(index));
        let scope = tests.map_or(Scope::All, |tests| Scope::Tests {
            label: String::new(),
            tests,
        });
        verdicts_in(&scope)
            .into_iter()
            .find(|&(_, verdict)| verdict != Verdict::Accepted)
            .map(|(test, _)| test)
    };
    let (message, test) = match expectation {
        Expectation::Tests {
            scope,
            permitted,
            required,
        } => {
            let verdicts = verdicts_in(scope);
            let wanted = either(if required.is_empty() {
                permitted
            } else {
                required
            });
            if let Some(&(test, verdict)) = verdicts
                .iter()
                .find(|(_, verdict)| !permitted.contains(verdict))
            {
                (
                    format!("should get {wanted}{}, but gets {verdict}", within(scope)),
                    Some(test),
                )
            } else if !required.is_empty()
                && !verdicts
                    .iter()
                    .any(|(_, verdict)| required.contains(verdict))
            {
                (
                    format!(
                        "should get {wanted}{}, but no test gives it that",
                        within(scope)
                    ),
                    None,
                )
            } else {
                return None;
            }
        }
        Expectation::Verdict {
            group: index,
            one_of,
        } => {
            let verdict = if index.is_some() {
                group(*index)?.1.verdict
            } else {
                results.verdict
            };
            if one_of.contains(&verdict) {
                return None;
            }
            (
                format!(
                    "should get {}{}, but gets {verdict}",
                    either(one_of),
                    in_group(*index)
                ),
                first_failure(*index),
            )
        }
        &Expectation::Score {
            group: index,
            low,
            high,
        } => {
            let score = group(index)?.1.score;
            if (low - 1e-6..=high + 1e-6).contains(&score) {
                return None;
            }
            let [low_text, high_text, got] =
                [low, high, score].map(|number| show_number(number, 4));
            let wanted = if low == high {
                low_text
            } else {
                format!("from {low_text} to {high_text}")
            };
            (
                format!("should score {wanted}{}, but scores {got}", in_group(index)),
                first_failure(index).filter(|_| score < low),
            )
        }
        Expectation::Message { scope, text } => {
            if verdicts_in(scope)
                .iter()
                .any(|&(test, _)| results.messages[test].contains(text.as_str()))
            {
                return None;
            }
            (
                format!(
                    "should make the checker say {text:?}{}, but never does",
                    within(scope)
                ),
                None,
            )
        }
    };
    Some(Unmet { message, test })
}
