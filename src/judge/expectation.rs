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
    if Verdict::FAILURES.iter().all(|own| verdicts.contains(own)) {
        return "a failure".into();
    }
    Vec::from_iter(verdicts.iter().map(|verdict| verdict.code())).join(" or ")
}

fn within(scope: &Scope) -> String {
    match scope {
        Scope::All => String::new(),
        Scope::Tests { label, .. } => format!(" in {label}"),
    }
}

impl Results<'_> {
    /// The tests in scope that ran, each with its verdict.
    fn within(&self, scope: &Scope) -> Vec<(usize, Verdict)> {
        let tests = (0..self.tests.len()).filter(|&test| scope.contains(test));
        tests
            .filter_map(|test| Some((test, self.tests[test]?)))
            .collect()
    }

    /// The mark of a group or of the whole solution, and the words that say which.
    fn mark(&self, group: Option<usize>) -> Option<(Mark, String)> {
        let (scoring, marks) = self.scoring?;
        Some(match group {
            Some(index) => (
                marks[index],
                format!(" in subtask {}", scoring.groups[index].name),
            ),
            None => (marks[0], String::new()),
        })
    }

    fn first_failure(&self, group: Option<usize>) -> Option<usize> {
        let fails = |&test: &usize| self.tests[test].is_some_and(|own| own != Verdict::Accepted);
        match group.zip(self.scoring) {
            Some((index, (scoring, _))) => scoring.tests_of(index).into_iter().find(fails),
            None => (0..self.tests.len()).find(fails),
        }
    }
}

pub fn unmet(expectation: &Expectation, results: &Results) -> Option<Unmet> {
    let (message, test) = match expectation {
        Expectation::Tests {
            scope,
            permitted,
            required,
        } => {
            let verdicts = results.within(scope);
            let wanted = if required.is_empty() {
                permitted
            } else {
                required
            };
            let should = format!("should get {}{}", either(wanted), within(scope));
            let is_met =
                required.is_empty() || verdicts.iter().any(|own| required.contains(&own.1));
            match verdicts.iter().find(|own| !permitted.contains(&own.1)) {
                Some(&(test, verdict)) => (format!("{should}, but gets {verdict}"), Some(test)),
                None if is_met => return None,
                None => (format!("{should}, but no test gives it that"), None),
            }
        }
        Expectation::Verdict { group, one_of } => {
            let (verdict, place) = match group {
                Some(_) => results.mark(*group).map(|own| (own.0.verdict, own.1))?,
                None => (results.verdict, String::new()),
            };
            if one_of.contains(&verdict) {
                return None;
            }
            let message = format!("should get {}{place}, but gets {verdict}", either(one_of));
            (message, results.first_failure(*group))
        }
        &Expectation::Score { group, low, high } => {
            let (Mark { score, .. }, place) = results.mark(group)?;
            if (low - 1e-6..=high + 1e-6).contains(&score) {
                return None;
            }
            let [mut wanted, most, got] = [low, high, score].map(|number| show_number(number, 4));
            if low != high {
                wanted = format!("from {wanted} to {most}");
            }
            let message = format!("should score {wanted}{place}, but scores {got}");
            (
                message,
                results.first_failure(group).filter(|_| score < low),
            )
        }
        Expectation::Message { scope, text } => {
            let says = |&(test, _): &(usize, Verdict)| results.messages[test].contains(text);
            if results.within(scope).iter().any(says) {
                return None;
            }
            let place = within(scope);
            let message = format!("should make the checker say {text:?}{place}, but never does");
            (message, None)
        }
    };
    Some(Unmet { message, test })
}
