//! `gen/data`: the tests, and the sets that they are in.
//!
//! A set includes only earlier sets, so it is complete when the next one starts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::read::olympiad::LINE_ENDS;
use crate::read::{MAX_TESTS, split_command};

/// With this many sets, and the limit on tests, their lists still fit in memory.
const MAX_SETS: usize = 1000;

#[derive(Default)]
pub struct Data {
    pub tests: Vec<Line>,
    /// The tests of each subtask and test set, with those that it includes.
    pub sets: BTreeMap<String, BTreeSet<usize>>,
    /// Each `@subtask` with its line.
    pub subtasks: Vec<(String, usize)>,
}

/// The line that makes a test.
pub struct Line {
    pub number: usize,
    /// What TPS calls the test.
    pub name: String,
    pub command: String,
    pub args: Vec<String>,
}

/// The set that tests are being added to.
struct Current {
    name: String,
    /// What the names of its tests start with.
    prefix: String,
    own_tests: usize,
}

pub fn parse(path: &Path, text: &str, is_output_only: bool) -> Result<Data, Diagnostic> {
    let (mut data, mut current) = (Data::default(), None::<Current>);
    for (number, line) in (1..).zip(text.split(LINE_ENDS).map(str::trim)) {
        let refuse = |message: String| Diagnostic::error(message).in_file(path).on_line(number);
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let Some(mut args) = split_command(line).filter(|words| !words.is_empty()) else {
            return Err(refuse("a quote is not closed in this line".into()));
        };
        let command = args.remove(0);
        if command == "@subtask" || command == "@testset" {
            current = Some(data.open(&command, args.first(), number).map_err(refuse)?);
            continue;
        }
        let Some(current) = &mut current else {
            return Err(refuse("this line is in no subtask".into())
                .help("put `@subtask NAME` or `@testset NAME` before it"));
        };
        let mut added = BTreeSet::new();
        if command == "@include" {
            for name in &args {
                let Some(included) = data.sets.get(name) else {
                    let error = refuse(format!("no earlier subtask or test set is `{name}`"));
                    return Err(error.suggest(name, data.sets.keys().map(String::as_str)));
                };
                added.extend(included);
            }
        } else if command.starts_with('@') {
            return Err(refuse(format!("`{command}` is no command of gen/data"))
                .suggest(&command, ["@subtask", "@testset", "@include"]));
        } else if data.tests.len() == MAX_TESTS {
            return Err(refuse(format!(
                "this is over the limit of {MAX_TESTS} tests"
            )));
        } else {
            current.own_tests += 1;
            let name = if is_output_only {
                format!("{:02}", data.tests.len() + 1)
            } else {
                format!("{}-{:02}", current.prefix, current.own_tests)
            };
            added.insert(data.tests.len());
            data.tests.push(Line {
                number,
                name,
                command,
                args,
            });
        }
        data.sets
            .entry(current.name.clone())
            .or_default()
            .extend(added);
    }
    Ok(data)
}

impl Data {
    fn open(
        &mut self,
        command: &str,
        name: Option<&String>,
        line: usize,
    ) -> Result<Current, String> {
        let Some(name) = name.filter(|name| !name.contains('/') && !name.starts_with('.')) else {
            return Err(format!("`{command}` needs a plain name after it"));
        };
        if self.sets.insert(name.clone(), BTreeSet::new()).is_some() {
            return Err(format!("there is a subtask or test set `{name}` already"));
        }
        if self.sets.len() > MAX_SETS {
            return Err(format!(
                "this is over the limit of {MAX_SETS} sets of tests"
            ));
        }
        let mut prefix = name.clone();
        if command == "@subtask" {
            prefix = self.subtasks.len().to_string();
            self.subtasks.push((name.clone(), line));
        }
        Ok(Current {
            name: name.clone(),
            prefix,
            own_tests: 0,
        })
    }
}
