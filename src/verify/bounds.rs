//! Which bounds the tests reach, in the whole problem and in each subtask.

use std::collections::HashMap;

use crate::declaration::Bound;
use crate::diagnostic::Diagnostic;
use crate::problem::Problem;
use crate::report::BoundReport;
use crate::units::some_of;

/// The bounds that validators have reported, merged over the tests.
#[derive(Default)]
pub struct Bounds<'a> {
    pub reports: Vec<BoundReport>,
    positions: HashMap<(Option<&'a str>, String), usize>,
}

impl<'a> Bounds<'a> {
    pub fn add(&mut self, subtask: Option<&'a str>, bounds: Vec<Bound>) {
        for bound in bounds {
            let entry = self.positions.entry((subtask, bound.name));
            let position = *entry.or_insert_with_key(|(_, name)| {
                self.reports.push(BoundReport {
                    subtask: subtask.map(String::from),
                    name: name.clone(),
                    low: bound.low.clone(),
                    high: bound.high.clone(),
                    low_reached: false,
                    high_reached: false,
                });
                self.reports.len() - 1
            });
            let known = &mut self.reports[position];
            if bound.low_reached {
                known.low_reached = true;
            }
            if bound.high_reached {
                known.high_reached = true;
            }
            // A bound that follows from another value differs between tests: keep the widest.
            let value = |text: &str| text.parse().unwrap_or(f64::NAN);
            let is_below = |a: &str, b: &str| a != b && value(a) < value(b);
            if is_below(&bound.low, &known.low) {
                known.low = bound.low;
            }
            if is_below(&known.high, &bound.high) {
                known.high = bound.high;
            }
        }
    }
}

/// One warning for the bounds that the same subtasks miss. What the whole problem misses is not
/// said again for a subtask.
pub fn unreached(problem: &Problem, bounds: &[BoundReport]) -> Vec<Diagnostic> {
    let bare = |words: &str| words.replace(' ', "");
    let dismissed: Vec<String> = problem
        .unreachable_bounds
        .iter()
        .map(|words| bare(words))
        .collect();
    let general: HashMap<&str, &BoundReport> = (bounds.iter())
        .filter(|bound| bound.subtask.is_none())
        .map(|bound| (bound.name.as_str(), bound))
        .collect();
    // Each missed bound, with who misses it; `None` is the whole problem.
    let mut missed: Vec<(String, Vec<Option<&str>>)> = Vec::new();
    for bound in bounds {
        // A subtask has to reach the bounds of its own and, for its size, the highest ones.
        let shares_low = bound.subtask.is_some()
            && general
                .get(bound.name.as_str())
                .is_some_and(|general| general.low == bound.low);
        for (reached, side, value) in [
            (bound.low_reached || shares_low, "lowest", &bound.low),
            (bound.high_reached, "highest", &bound.high),
        ] {
            let words = if value.is_empty() {
                format!("the {side} {}", bound.name)
            } else {
                format!("{} = {value}", bound.name)
            };
            if reached || dismissed.contains(&bare(&words)) {
                continue;
            }
            match missed.iter_mut().find(|(own, _)| *own == words) {
                Some((_, by)) => by.push(bound.subtask.as_deref()),
                None => missed.push((words, vec![bound.subtask.as_deref()])),
            }
        }
    }
    let mut by_scope: Vec<(String, Vec<String>)> = Vec::new();
    for (words, mut by) in missed {
        by.dedup();
        let scope = match by[..] {
            _ if by.contains(&None) => String::new(),
            [Some(only)] => format!(" of subtask {only}"),
            _ => format!(
                " of subtasks {}",
                some_of(by.iter().map(|name| name.unwrap_or_default()))
            ),
        };
        match by_scope.iter_mut().find(|(own, _)| *own == scope) {
            Some((_, list)) => list.push(words),
            None => by_scope.push((scope, vec![words])),
        }
    }
    let warning = |(scope, list): (String, Vec<String>)| {
        let message = format!(
            "no test{scope} reaches {}",
            some_of(list.iter().map(String::as_str))
        );
        let mut help = String::from("add a test at each bound, or let `setter harden` find some");
        if !problem.is_lenient {
            help += &format!(
                "; if no input can, add `unreachable = [{:?}]` under [input]",
                list[0]
            );
        }
        Diagnostic::warning(message)
            .in_file(&problem.spec)
            .help(help)
    };
    by_scope.into_iter().map(warning).collect()
}
