//! Says how two snapshots differ: first a summary, then the changed lines of each test.
//!
//! Both start with the answers that changed on the same input, as only those can mean that the
//! reference is wrong.

use std::collections::HashMap;

use super::text::{ANSWER, Entry, INPUT, SKETCH};
use crate::units::count;

const NAMES_IN_SUMMARY: usize = 5;

/// From the most alarming to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Answer,
    Input,
    Gone,
    New,
    Renamed,
    Rule,
}

struct Change<'a> {
    kind: Kind,
    old: Option<&'a Entry>,
    new: Option<&'a Entry>,
}

pub struct Difference {
    /// One line for each kind of change.
    pub summary: Vec<String>,
    /// Lines that start with `-`, `+` or a space.
    pub lines: Vec<String>,
}

pub fn between(old: &[Entry], new: &[Entry]) -> Difference {
    let mut changes = changes(old, new);
    changes.sort_by_key(|change| change.kind);
    let mut summary: Vec<String> = changes
        .chunk_by(|a, b| a.kind == b.kind)
        .map(summarise)
        .collect();
    if changes.is_empty() {
        summary.push("every test is the same, but their order or the file's text is not".into());
    }
    Difference {
        summary,
        lines: changes.iter().flat_map(Change::lines).collect(),
    }
}

fn changes<'a>(old: &'a [Entry], new: &'a [Entry]) -> Vec<Change<'a>> {
    let by_name = |entries: &'a [Entry]| -> HashMap<&str, &Entry> {
        entries.iter().map(|entry| (&*entry.name, entry)).collect()
    };
    let (old_by_name, new_by_name) = (by_name(old), by_name(new));
    let old_by_input: HashMap<&str, &Entry> = old.iter().map(|old| (&*old.input, old)).collect();
    // A test that is gone has been renamed if a new one has its input.
    let mut gone: HashMap<&str, Vec<&Entry>> = HashMap::new();
    for entry in old.iter().rev() {
        if !new_by_name.contains_key(&*entry.name) {
            gone.entry(&entry.input).or_default().push(entry);
        }
    }
    let mut changes = Vec::new();
    for entry in new {
        let before = match old_by_name.get(&*entry.name) {
            Some(&before) => Some(before),
            None => gone.get_mut(&*entry.input).and_then(Vec::pop),
        };
        let same_input = match before {
            Some(before) if before.input == entry.input => Some(before),
            _ => old_by_input.get(&*entry.input).copied(),
        };
        let mut note = |kind, old| {
            let new = Some(entry);
            changes.push(Change { kind, old, new });
        };
        // The input may have moved here from a test of another name.
        if same_input.is_some_and(|old| old.answer != entry.answer) {
            note(Kind::Answer, same_input);
            if same_input == before {
                continue;
            }
        }
        match before {
            None => note(Kind::New, None),
            Some(old) if old.input != entry.input => note(Kind::Input, before),
            Some(old) if old.name != entry.name => note(Kind::Renamed, before),
            Some(old) if old.sketch != entry.sketch => note(Kind::Rule, before),
            Some(_) => {}
        }
    }
    for entry in old {
        let left = gone.get(&*entry.input);
        if left.is_some_and(|left| left.contains(&entry)) {
            changes.push(Change {
                kind: Kind::Gone,
                old: Some(entry),
                new: None,
            });
        }
    }
    changes
}

/// One line for changes of one kind.
fn summarise(changes: &[Change]) -> String {
    let (noun, what) = match changes[0].kind {
        Kind::Answer => ("answer", "changed on the same input"),
        Kind::Input => ("input", "changed"),
        Kind::Gone => ("test", "gone"),
        Kind::New => ("new test", ""),
        Kind::Renamed => ("test", "renamed"),
        Kind::Rule => ("unchanged answer", "compared by another rule"),
    };
    let named = changes
        .iter()
        .filter_map(|change| change.new.or(change.old));
    let names: Vec<&str> = named
        .take(NAMES_IN_SUMMARY)
        .map(|entry| &*entry.name)
        .collect();
    let heading = format!("{} {what}", count(changes.len(), noun));
    let mut line = format!("{}: {}", heading.trim_end(), names.join(", "));
    if changes.len() > names.len() {
        line += &format!(" and {} more", changes.len() - names.len());
    }
    line
}

impl Change<'_> {
    fn lines(&self) -> Vec<String> {
        // The figures of a sketch tell a reader nothing.
        let shown = |entry: Option<&Entry>| match entry {
            Some(entry) => [
                Some(entry.name.clone()),
                Some(format!("{INPUT}{}", entry.input)),
                Some(format!("{ANSWER}{}", entry.answer)),
                entry.rule().map(|rule| format!("{SKETCH}{rule}")),
            ],
            None => Default::default(),
        };
        let mut lines = Vec::new();
        for (index, (old, new)) in shown(self.old).into_iter().zip(shown(self.new)).enumerate() {
            if old != new {
                lines.extend(old.map(|line| format!("-{line}")));
                lines.extend(new.map(|line| format!("+{line}")));
            } else if index == 0 {
                lines.extend(new.map(|name| format!(" {name}")));
            }
        }
        lines
    }
}
