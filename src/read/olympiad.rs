//! What the readers of italy_yaml, TPS and Library Checker share: programs, subtasks and results.
//!
//! No `Makefile` or other build script of a package is run. Each program is built from its source.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::yaml::Yaml;
use super::{Site, parts, python};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Expectation, Problem, Verdict};
use crate::program::config::Language;
use crate::program::{Program, SourceFile};

/// The least difference between scores that reports show.
pub const SCORE_STEP: f64 = 1e-4;

/// The formats' tools read their lists with Python, to which a lone CR ends a line too.
pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

const MAX_PROCESSES: f64 = 64.0;

/// Tasks link to these programs of the system, in place of a generator or a validator.
const SYSTEM_PROGRAMS: [(&str, &str); 3] = [
    ("echo", "echo \"$@\"\n"),
    ("true", "exit 0\n"),
    ("cat", "cat \"$@\"\n"),
];

/// A package that is being read.
pub struct Package<'a> {
    pub site: &'a Site,
    pub problem: Problem,
    /// The standard of C++ in which the format builds programs.
    pub standard: String,
}

impl<'a> Package<'a> {
    pub fn new(site: &'a Site, spec: PathBuf, standard: &str) -> Package<'a> {
        let mut problem = site.package(spec);
        parts::raise_limits(&mut problem.limits);
        Package {
            site,
            problem,
            standard: standard.to_owned(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.site.folder.join(name)
    }

    pub fn skip(&mut self, path: &Path, message: impl Into<String>) {
        let note = Diagnostic::not_checked(message).in_file(path);
        parts::note_once(&mut self.problem, note);
    }

    /// A stored file, which must exist.
    pub fn file(&self, path: &Path) -> Result<PathBuf, String> {
        match self.site.boundary.resolve(path) {
            Ok(real) if real.is_file() => Ok(path.to_owned()),
            Err(error) if path.symlink_metadata().is_ok() => Err(error.message),
            _ => Err(format!("there is no file {}", self.site.name_of(path))),
        }
    }

    /// The program in a file, or `None` if setter has no language for it.
    pub fn program(&self, path: &Path) -> Result<Option<Program>, Diagnostic> {
        let name = self.site.name_of(path);
        if let (Some(script), Some(shell)) =
            (system_program(path), self.site.config.language("shell"))
        {
            let program = Program::from_text(&name, shell.clone(), script.as_bytes());
            return Ok(Some(Program {
                path: path.to_owned(),
                ..program
            }));
        }
        self.site.boundary.resolve(path)?;
        let Some(language) = self.language_of(path)? else {
            return Ok(None);
        };
        Ok(Some(self.site.loader().load(
            &name,
            path,
            Some(language),
        )?))
    }

    /// A program that the problem cannot do without.
    pub fn required_program(&self, path: &Path) -> Result<Program, Diagnostic> {
        self.program(path)?.ok_or_else(|| {
            let name = self.site.name_of(path);
            Diagnostic::error(format!("setter has no language for {name}"))
                .in_file(path)
                .help("add it to a setter.toml above the package")
        })
    }

    /// A solution or a validator, which is left out with a note if it cannot run.
    pub fn optional_program(&mut self, path: &Path) -> Result<Option<Program>, Diagnostic> {
        let program = self.program(path)?;
        if program.is_none() {
            let name = self.site.name_of(path);
            let message = format!("{name} is not run, as setter has no language for it");
            self.skip(path, message);
        }
        Ok(program)
    }

    /// A script says by its first line what runs it, and any other program by its ending.
    fn language_of(&self, path: &Path) -> Result<Option<Arc<Language>>, Diagnostic> {
        let config = &self.site.config;
        let interpreter = interpreter_of(path);
        let id = match (interpreter.as_deref(), config.language_of(path)) {
            (Some("sh" | "bash"), _) => "shell",
            (Some("pypy3"), _) if super::is_installed("pypy3") => "pypy",
            (Some("pypy"), _) => "python2",
            (Some(name), _) if name.starts_with("python") || name.starts_with("pypy") => "python",
            (_, Some(language)) => &language.id,
            (Some(name), None) => return Ok(Some(script_language(name))),
            (None, None) => return Ok(None),
        };
        Ok(match id {
            "python" if python::is_python2(&files::read_limited(path, files::MAX_TEXT_BYTES)?) => {
                config.language("python2").cloned()
            }
            "cpp" => config
                .language(id)
                .map(|cpp| cpp.with_standard(&self.standard)),
            _ => config.language(id).cloned(),
        })
    }

    /// The index of the generator at `path`, which `load` reads when it is first needed.
    pub fn generator(
        &mut self,
        path: &Path,
        load: impl FnOnce(&Self, &Path) -> Result<Program, Diagnostic>,
    ) -> Result<usize, Diagnostic> {
        let generators = &self.problem.generators;
        if let Some(index) = generators.iter().position(|known| known.path == path) {
            return Ok(index);
        }
        let program = load(self, path)?;
        self.problem.generators.push(program);
        Ok(self.problem.generators.len() - 1)
    }

    /// One of a grader's files.
    pub fn source_file(&self, path: &Path, compiled: bool) -> Result<SourceFile, Diagnostic> {
        self.site.boundary.resolve(path)?;
        let name = path.file_name().unwrap_or_default();
        parts::source_file(&name.to_string_lossy(), path, compiled)
    }

    pub fn finish(mut self) -> Result<Problem, Diagnostic> {
        let spec = self.problem.spec.clone();
        if self.problem.tests.is_empty() {
            return Err(Diagnostic::error("this problem has no tests").in_file(spec));
        }
        if self.problem.validators.is_empty() {
            let message = "inputs are not validated, as there is no validator to run";
            self.skip(&spec, message);
        }
        parts::share_validators(&mut self.problem);
        parts::without_the_unsupported(self.problem)
    }
}

/// A solution fails no test of the group, and earns all of its points or only a part of them.
pub fn expect_points(group: usize, points: f64, in_full: bool) -> Vec<Expectation> {
    let group = Some(group);
    let mut expectations = vec![Expectation::Verdict {
        group,
        one_of: vec![Verdict::Accepted],
    }];
    if points > 0.0 {
        let (low, high) = if in_full {
            (points, points)
        } else {
            (SCORE_STEP, points - SCORE_STEP)
        };
        expectations.push(Expectation::Score { group, low, high });
    }
    expectations
}

/// How many copies of a solution talk to the manager.
pub fn processes(settings: &Yaml) -> Result<u32, Diagnostic> {
    let Some(value) = settings.get("num_processes") else {
        return Ok(1);
    };
    let count = value.number()?;
    if count.fract() != 0.0 || !(1.0..=MAX_PROCESSES).contains(&count) {
        return Err(value.error(format!("`num_processes` must be from 1 to {MAX_PROCESSES}")));
    }
    Ok(count as u32)
}

/// The name of a test in reports.
pub fn test_name(name: &str, sample: bool) -> String {
    format!("{}/{name}", if sample { "sample" } else { "secret" })
}

/// A script that does what the program of the system does to which `path` links.
fn system_program(path: &Path) -> Option<&'static str> {
    let target = path.read_link().ok()?;
    let name = target
        .strip_prefix("/bin")
        .or(target.strip_prefix("/usr/bin"));
    crate::formats::meaning_of(&SYSTEM_PROGRAMS, name.ok()?.to_str()?)
}

/// The program that a `#!` line names.
fn interpreter_of(path: &Path) -> Option<String> {
    let text = files::decode(&super::start_of(path, 256)?, files::UTF_8).text;
    let words = text.lines().next()?.strip_prefix("#!")?.split_whitespace();
    let mut names = words.filter_map(|word| word.rsplit('/').next());
    let name = names.find(|name| *name != "env" && !name.starts_with('-'))?;
    Some(name.to_owned())
}

fn script_language(interpreter: &str) -> Arc<Language> {
    Arc::new(Language {
        id: interpreter.to_owned(),
        name: interpreter.to_owned(),
        run: vec![interpreter.to_owned(), "{build}/{entry}".to_owned()],
        version: vec!["--version".to_owned()],
        install: format!("install {interpreter}"),
        time_factor: 1.0,
        ..Language::default()
    })
}
