//! Reads a `problem.toml` and the folder around it.

mod documents;
pub mod generate;
mod grader;
mod input;
mod keys;
mod output;
mod settings;
mod solutions;
mod subtasks;
mod typed;

use std::path::{Path, PathBuf};

pub use keys::FORMAT;

use super::Site;
use crate::boundary::Listed;
use crate::diagnostic::{Diagnostic, nearest};
use crate::formats::native::words;
use crate::problem::Problem;
use crate::program::Program;
use crate::program::config::Language;
use crate::read::MAX_TESTS;
use crate::typed_toml::{self, Value};

pub const SPEC_NAME: &str = "problem.toml";

/// The spec and the folder that it describes.
#[derive(Clone, Copy)]
struct Spec<'a> {
    site: &'a Site,
    top: Value<'a>,
}

pub fn read(site: &Site) -> Result<Problem, Vec<Diagnostic>> {
    let path = site.folder.join(SPEC_NAME);
    site.boundary.resolve(&path)?;
    // Faults that do not stop the reading are still told along with those that do.
    let mut lesser = Vec::new();
    let read = typed_toml::read(&path, &FORMAT, |top| {
        let spec = Spec { site, top };
        let mut problem = site.problem(path.clone());
        settings::read(spec, &mut problem);
        problem.judging = output::read(spec);
        grader::read(spec, &mut problem);
        input::read(spec, &mut problem);
        let mut subtasks = subtasks::read(spec, &mut problem);
        typed::read(spec, &mut problem);
        generate::read(spec, &mut problem, &mut subtasks);
        subtasks::assign_tests(spec, &mut problem, subtasks);
        settings::warn_of_quoted_numbers(spec, &problem);
        solutions::read(spec, &mut problem);
        grader::join(spec, &mut problem);
        documents::read(spec, &mut problem);
        problem.snapshot = Some(spec.snapshot());
        lesser = std::mem::take(&mut problem.notes);
        problem
    });
    let (mut problem, warnings) = read.map_err(|errors| [errors, lesser.clone()].concat())?;
    problem.notes = [lesser, warnings].concat();
    Ok(problem)
}

impl Spec<'_> {
    fn path(self, name: &str) -> PathBuf {
        if self.site.folder == Path::new(".") {
            name.into()
        } else {
            self.site.folder.join(name)
        }
    }

    fn files_under(self, folder: &str) -> Vec<Listed> {
        self.site
            .boundary
            .files_under(&self.path(folder))
            .unwrap_or_else(|errors| {
                errors.into_iter().for_each(|error| self.top.report(error));
                Vec::new()
            })
    }

    /// The names in one of the problem's folders, but for litter.
    fn names_in(self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.site.folder.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        let mut names: Vec<String> = names
            .filter(|name| !crate::files::is_litter(name))
            .collect();
        names.sort();
        names
    }

    /// Named after the problem; a folder that was renamed or copied keeps the one it has.
    fn snapshot(self) -> PathBuf {
        let own = format!("{}.snap", self.site.name);
        let mut existing = self.names_in("snapshots");
        existing.retain(|name| name.ends_with(".snap"));
        let path = self.path("snapshots").join(if let [only] = &existing[..] {
            only
        } else {
            &own
        });
        let links = [self.path("snapshots"), path.clone()]
            .into_iter()
            .filter(|path| path.is_symlink());
        links
            .filter_map(|link| self.site.boundary.resolve(&link).err())
            .for_each(|error| self.top.report(error));
        path
    }

    /// The program that `value` names.
    fn program(self, value: Value) -> Option<Program> {
        self.program_in(value, value.text()?, None)
    }

    fn program_in(self, value: Value, typed: &str, language: Option<Value>) -> Option<Program> {
        let name = program_name(typed);
        let path = self.path(&name);
        if name.is_empty() || path.symlink_metadata().is_err() {
            let (folder, file) = name.rsplit_once('/').unwrap_or(("", &name));
            let others = self.names_in(folder);
            let help = match nearest(file, others.iter().map(String::as_str)) {
                Some(near) => format!("did you mean `{}`?", Path::new(folder).join(near).display()),
                None => {
                    "create it, or correct the path, which starts at the problem's folder".into()
                }
            };
            value.fail(format!("there is no file `{name}`"), help);
            return None;
        }
        let config = &self.site.config;
        let language = language.and_then(|value| {
            let found = Language::among(&config.languages, value.text()?);
            found.map_err(|error| value.report(error)).ok().cloned()
        });
        let loader = self.site.loader();
        let language = match language {
            None if output::is_output_only(self) => loader.outputs_language(&path),
            named => named,
        };
        let loaded = loader.load(&name, &path, language);
        loaded
            .map_err(|error| {
                value.report(Diagnostic {
                    place: Box::default(),
                    ..error
                })
            })
            .ok()
    }
}

/// What a key's word means; without the key, what the table's first word does.
fn chosen<T: Copy, const N: usize>(value: Option<Value>, table: &[(&'static str, T); N]) -> T {
    let position = value.and_then(|value| value.choice(&words(table)));
    table[position.unwrap_or(0)].1
}

/// One spelling for each way of typing a path.
fn program_name(typed: &str) -> String {
    crate::files::normalize(Path::new(&typed.trim().replace('\\', "/")))
        .to_string_lossy()
        .into_owned()
}

/// Whether a test or a subtask may be called this, on every system and in every export.
fn check_name(value: Value, name: &str) -> bool {
    let allowed = |c: char| c.is_alphanumeric() || "-_./ ".contains(c);
    let fine = name.len() <= 200
        && name.chars().all(allowed)
        && name
            .split('/')
            .all(|part| !part.is_empty() && !part.starts_with('.'));
    if !fine {
        value.fail(
            format!("`{name}` cannot be a name"),
            "use up to 200 letters, digits, `-` and `_`",
        );
    }
    fine
}
