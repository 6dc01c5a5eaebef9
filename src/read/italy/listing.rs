//! The tests and subtasks that `gen/GEN` or `gen/cases.gen` lists, and the reader of `GEN`.
//!
//! Tests are numbered from 0 in the order of their lines. Each is in the subtask above it.

use std::collections::BTreeSet;
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::read::MAX_TESTS;
use crate::read::olympiad::LINE_ENDS;

const MAX_SUBTASKS: usize = 1000;

#[derive(Default)]
pub struct Listing {
    pub tests: Vec<ListedTest>,
    pub subtasks: Vec<ListedSubtask>,
    /// Whether the file names no subtask, so that the one here is made up.
    pub has_no_subtasks: bool,
}

pub struct ListedTest {
    pub line: usize,
    pub subtask: usize,
    pub input: Input,
}

pub enum Input {
    /// A file, named from the task's folder.
    Copy(String),
    /// Without a path, the task's one generator runs.
    Run {
        generator: Option<String>,
        args: Vec<String>,
    },
}

#[derive(Default)]
pub struct ListedSubtask {
    pub line: usize,
    pub points: f64,
    pub name: Option<String>,
    /// Names of subtasks whose tests count here too. `*` stands for all.
    pub dependencies: Vec<String>,
    /// The path and the arguments of a validator that `cases.gen` names.
    pub validator: Option<(String, Vec<String>)>,
}

impl Listing {
    pub fn open_subtask(&mut self, line: usize, points: &str) -> Result<(), String> {
        let number = points.parse().ok();
        let Some(points) = number.filter(|points| (0.0..=1e9).contains(points)) else {
            return Err(format!("a subtask needs its points here, not `{points}`"));
        };
        if self.subtasks.len() == MAX_SUBTASKS {
            return Err(format!("this is over the limit of {MAX_SUBTASKS} subtasks"));
        }
        self.subtasks.push(ListedSubtask {
            line,
            points,
            ..ListedSubtask::default()
        });
        Ok(())
    }

    pub fn current(&mut self) -> Result<&mut ListedSubtask, String> {
        let last = self.subtasks.last_mut();
        last.ok_or_else(|| "this line must follow the start of a subtask".to_owned())
    }

    pub fn name_subtask(&mut self, name: &str) -> Result<(), String> {
        if self.index_of(name).is_some() {
            return Err(format!("there is a subtask `{name}` already"));
        }
        self.current()?.name = Some(name.to_owned());
        Ok(())
    }

    pub fn add_test(&mut self, line: usize, input: Input) -> Result<(), String> {
        self.current()?;
        if self.tests.len() == MAX_TESTS {
            return Err(format!("this is over the limit of {MAX_TESTS} tests"));
        }
        self.tests.push(ListedTest {
            line,
            subtask: self.subtasks.len() - 1,
            input,
        });
        Ok(())
    }

    /// Starts the one subtask of a task that names none.
    pub fn open_whole(&mut self) {
        self.has_no_subtasks = true;
        self.subtasks.push(ListedSubtask {
            points: 100.0,
            ..ListedSubtask::default()
        });
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        (self.subtasks.iter()).position(|subtask| subtask.name.as_deref() == Some(name))
    }

    /// The tests of a subtask, and of all that it depends on, however indirectly.
    pub fn tests_of(&self, subtask: usize, path: &Path) -> Result<Vec<usize>, Diagnostic> {
        let (mut reached, mut waiting) = (BTreeSet::from([subtask]), vec![subtask]);
        while let Some(index) = waiting.pop() {
            let own = &self.subtasks[index];
            for name in &own.dependencies {
                let others = match self.index_of(name) {
                    _ if name == "*" => 0..self.subtasks.len(),
                    Some(other) => other..other + 1,
                    None => {
                        let known = self.subtasks.iter().filter_map(|it| it.name.as_deref());
                        return Err(Diagnostic::error(format!("there is no subtask `{name}`"))
                            .in_file(path)
                            .on_line(own.line)
                            .suggest(name, known));
                    }
                };
                waiting.extend(others.filter(|&other| reached.insert(other)));
            }
        }
        let tests = 0..self.tests.len();
        Ok(tests
            .filter(|&test| reached.contains(&self.tests[test].subtask))
            .collect())
    }
}

/// Reads `gen/GEN`, in which a line is the generator's arguments, without quoting.
pub fn parse_gen(path: &Path, text: &str) -> Result<Listing, Diagnostic> {
    let mut listing = Listing::default();
    for (number, line) in (1..).zip(text.split(LINE_ENDS)) {
        gen_line(&mut listing, number, line)
            .map_err(|why| Diagnostic::error(why).in_file(path).on_line(number))?;
    }
    Ok(listing)
}

fn gen_line(listing: &mut Listing, number: usize, line: &str) -> Result<(), String> {
    let words = |text: &str| {
        text.split_whitespace()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let (args, comment) = line.split_once('#').unwrap_or((line, ""));
    let (command, rest) = comment.split_once(':').unwrap_or(("", ""));
    let rest = rest.split('#').next().unwrap_or(rest).trim();
    // CMS allows a space after the `#`, and it has the last word on the scores.
    let input = match (args.trim(), command.trim()) {
        ("", "ST") if listing.has_no_subtasks => {
            return Err("there are tests before the first subtask".into());
        }
        ("", "ST") => return listing.open_subtask(number, rest),
        ("", "STNAME") => return listing.name_subtask(rest),
        ("", "STDEP") => {
            listing.current()?.dependencies.extend(words(rest));
            return Ok(());
        }
        ("", "COPY") => Input::Copy(rest.to_owned()),
        ("", _) => return Ok(()),
        (args, _) => Input::Run {
            generator: None,
            args: words(args),
        },
    };
    if listing.subtasks.is_empty() {
        listing.open_whole();
    }
    listing.add_test(number, input)
}
