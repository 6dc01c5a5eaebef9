//! The `{{NAME}}` marks by which a document names a constant or a slot.

use std::ops::Range;
use std::time::Duration;

use super::tree::Slot;
use crate::diagnostic::Diagnostic;
use crate::problem::Problem;
use crate::program::{Constant, Constants};
use crate::units::show_number;

/// The last two are Kattis's.
const SLOTS: [(&str, Slot); 5] = [
    ("constraints", Slot::Constraints),
    ("subtasks", Slot::Subtasks),
    ("samples", Slot::Samples),
    ("remainingsamples", Slot::Samples),
    ("nextsample", Slot::NextSample),
];

/// The name in the mark that starts `text`, and the mark's length.
pub fn at_start(text: &str) -> Option<(&str, usize)> {
    let inside = text.strip_prefix("{{")?.trim_start_matches(' ');
    let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    let (name, rest) = inside.split_at(inside.find(|c| !in_name(c))?);
    let rest = rest.trim_start_matches(' ').strip_prefix("}}")?;
    let named = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    named.then_some((name, text.len() - rest.len()))
}

/// Each mark's name and place.
pub fn all(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    text.match_indices('{').filter_map(|(start, _)| {
        at_start(&text[start..]).map(|(name, length)| (name, start..start + length))
    })
}

/// Replaces the marks for which `value` gives one.
pub fn replace<'a>(text: &str, mut value: impl FnMut(&str) -> Option<&'a Constant>) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for (name, span) in all(text) {
        if let Some(value) = value(name) {
            out.push_str(&text[done..span.start]);
            out.push_str(value.as_str());
            done = span.end;
        }
    }
    out + &text[done..]
}

/// The constants, `timelimit`, and `tolerance` where the problem has one.
pub fn values(problem: &Problem, time_limit: Duration) -> Constants {
    let seconds = Constant::Decimal(show_number(time_limit.as_secs_f64(), 3));
    let mut values = Constants::from([("timelimit".to_owned(), seconds)]);
    let comparison = problem.judging.comparison;
    if let Some(tolerance) = comparison
        .absolute_tolerance
        .or(comparison.relative_tolerance)
    {
        values.insert(
            "tolerance".to_owned(),
            Constant::Decimal(format!("{tolerance:e}")),
        );
    }
    values.extend(problem.constants.clone());
    values
}

pub fn slot(name: &str) -> Option<Slot> {
    SLOTS
        .iter()
        .find(|slot| slot.0.eq_ignore_ascii_case(name))
        .map(|slot| slot.1)
}

pub fn unknown(name: &str, constants: &Constants) -> Diagnostic {
    if slot(name).is_some() {
        return Diagnostic::error(format!("`{{{{{name}}}}}` cannot stand here"))
            .help("give it a line of its own, outside lists and tables");
    }
    let known = constants
        .keys()
        .map(String::as_str)
        .chain(SLOTS[..3].iter().map(|slot| slot.0));
    let error = Diagnostic::error(format!("there is no constant `{name}`"));
    match crate::diagnostic::nearest(name, known) {
        Some(near) => error.help(format!("did you mean `{near}`?")),
        None => error.help("add it to [constants], or write `\\{` for a brace"),
    }
}
