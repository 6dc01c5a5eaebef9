//! Finds problems, and reads each format into the one model.
//!
//! A reader writes nothing, runs nothing, and reads nothing outside the boundary of its problem.

mod archive;
mod contest;
mod discover;
mod italy;
mod kattis;
mod library_checker;
mod named;
pub mod native;
mod olympiad;
mod polygon;
mod python;
mod tps;
pub mod xml;
mod yaml;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use discover::{EXPORT_MARK, Found, config_for, discover, is_archive, is_problem, lettered};
pub use named::load_program;

use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{AnswerSource, Document, Problem, Program, Test, ValidatorProgram};
use crate::program::Loader;
use crate::program::config::{Config, Imports, Language};

const MAX_TESTS: usize = 100_000;

type Reader = fn(&Site) -> Result<Problem, Vec<Diagnostic>>;

/// A folder is a problem of a format if it has the file that describes it.
pub struct Format {
    markers: &'static [&'static str],
    /// Where other tools use such a name too, one of these must lie beside it.
    beside: &'static [&'static str],
    reader: Reader,
    /// Whatever lies in this folder is given to contestants.
    pub public: Option<&'static str>,
    /// The folder of its stored tests.
    pub tests: Option<&'static str>,
    /// The other folders in which it keeps sources, with spaces between them.
    pub sources: &'static str,
}

/// The first that fits counts.
pub const FORMATS: [Format; 6] = [
    Format {
        markers: &[native::SPEC_NAME],
        beside: &[],
        reader: native::read,
        public: Some("attachments"),
        tests: Some("tests"),
        sources: "generators grader",
    },
    Format {
        markers: &["problem.yaml", "domjudge-problem.ini"],
        beside: &[],
        reader: kattis::read,
        public: Some("attachments"),
        tests: Some("data"),
        sources: "generators submissions include statement problem_statement solution graders \
            input_validators input_format_validators answer_validators output_validator \
            output_validators static_validator",
    },
    Format {
        markers: &["problem.xml"],
        beside: &[],
        reader: polygon::read,
        public: None,
        tests: Some("tests"),
        sources: "files solutions statements statement-sections",
    },
    Format {
        markers: &["task.yaml.orig", "task.yaml"],
        beside: &["gen", "input"],
        reader: italy::read,
        public: Some("att"),
        tests: Some("input"),
        sources: "output gen sol check cor statement testo",
    },
    Format {
        markers: &["problem.json"],
        beside: &["subtasks.json"],
        reader: tps::read,
        public: Some("public"),
        tests: None,
        sources: "gen solution grader checker validator statement",
    },
    Format {
        markers: &["info.toml"],
        beside: &["hash.json", "verifier.cpp"],
        reader: library_checker::read,
        public: None,
        tests: None,
        sources: "gen sol grader",
    },
];

/// The endings of languages that packages use, and setter only if `setter.toml` adds them.
const OTHER_LANGUAGES: &str = "a68 adb apl bash cl cob cr d dart erl ex f90 fs fth hs jl lisp lua \
    m ml nim odin pas php pl pm rb rkt sc scala sh sim sno ss st swift ts vb viva zig";

impl Format {
    /// Whether the folder has what must lie beside the marker.
    fn suits(&self, folder: &Path) -> bool {
        self.beside.is_empty() || self.beside.iter().any(|name| folder.join(name).exists())
    }
}

/// Where a problem lies.
#[derive(Clone, Debug)]
pub struct Site {
    pub name: String,
    /// What the user would type to name it.
    pub path: PathBuf,
    /// The folder with its files.
    pub folder: PathBuf,
    pub boundary: Boundary,
    pub config: Arc<Config>,
    /// Whether a solution may be missing from the spec, as it is while a setter tries it out.
    pub allows_unlisted: bool,
}

impl Site {
    /// An empty problem, described by the file `spec`.
    pub fn problem(&self, spec: PathBuf) -> Problem {
        Problem::new(
            self.name.clone(),
            self.path.clone(),
            spec,
            self.boundary.clone(),
            self.config.clone(),
        )
    }

    /// An empty problem from another tool's package.
    fn package(&self, spec: PathBuf) -> Problem {
        Problem {
            is_lenient: true,
            ..self.problem(spec)
        }
    }

    /// What messages call a file of the package.
    fn name_of(&self, path: &Path) -> String {
        let name = path.strip_prefix(&self.folder).unwrap_or(path);
        name.to_string_lossy().into_owned()
    }

    /// The text of a file that a package need not have.
    fn read_text(&self, path: &Path) -> Result<Option<String>, Diagnostic> {
        if fs::symlink_metadata(path).is_err() {
            return Ok(None);
        }
        self.boundary.resolve(path)?;
        files::read_text(path).map(Some)
    }

    /// The names and paths in a folder, sorted and without litter. A missing folder is empty.
    fn list(&self, folder: &Path) -> Result<Vec<(String, PathBuf)>, Diagnostic> {
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        self.boundary.resolve(folder)?;
        let failed = |error| Diagnostic::io("read", folder, error);
        let mut found = Vec::new();
        for entry in fs::read_dir(folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !files::is_litter(&name) {
                found.push((name, entry.path()));
            }
        }
        found.sort();
        Ok(found)
    }

    /// A broken link among the attachments stops no solution from being judged.
    fn add_attachments(&self, folder: &Path, problem: &mut Problem) {
        match self.boundary.files_under(folder) {
            Ok(attachments) => problem.attachments = attachments,
            Err(errors) => {
                let message = format!("the attachments are left out: {}", errors[0].message);
                problem
                    .notes
                    .push(Diagnostic::warning(message).in_file(folder));
            }
        }
    }

    /// A submission as a judge gets it: one file or one folder, and nothing that lies beside it.
    fn submission(
        &self,
        name: &str,
        path: &Path,
        language: Arc<Language>,
    ) -> Result<Program, Diagnostic> {
        let alone = Language {
            imports: Imports::None,
            ..(*language).clone()
        };
        let program = self.loader().load(name, path, Some(Arc::new(alone)))?;
        Ok(Program {
            language,
            ..program
        })
    }

    pub fn loader(&self) -> Loader<'_> {
        Loader {
            config: &self.config,
            boundary: &self.boundary,
        }
    }
}

/// Drops the solutions of a package that they cannot be judged on, and says so.
fn without_the_unsupported(mut problem: Problem) -> Result<Problem, Diagnostic> {
    let Some(feature) = problem.unsupported else {
        return Ok(problem);
    };
    let is_stored = |test: &Test| matches!(test.answer, AnswerSource::Stored(_));
    if !problem.tests.iter().all(is_stored) {
        let message = format!("answers cannot be generated, as setter does not support {feature}");
        return Err(Diagnostic::error(message).in_file(&problem.spec));
    }
    problem.solutions.clear();
    problem.output_cases.clear();
    problem.reference = None;
    let message = format!("no solution is run, as setter does not support {feature}");
    (problem.notes).push(Diagnostic::not_checked(message).in_file(&problem.spec));
    Ok(problem)
}

/// For each language the document of the lowest rank, English first.
fn one_for_each_language(mut ranked: Vec<(usize, Document)>) -> Vec<Document> {
    ranked.sort_by_key(|(rank, own)| (own.language != "en", own.language.clone(), *rank));
    ranked.dedup_by(|a, b| a.1.language == b.1.language);
    ranked.into_iter().map(|(_, document)| document).collect()
}

/// Makes each validator that sees every test one of the whole problem, and of no group.
fn share_validators(problem: &mut Problem) {
    let mut uses = vec![0; problem.validators.len()];
    for test in &mut problem.tests {
        test.validators.sort_unstable();
        test.validators.dedup();
        for &validator in &test.validators {
            uses[validator] += 1;
        }
    }
    for (validator, uses) in problem.validators.iter_mut().zip(uses) {
        validator.group.take_if(|_| uses == problem.tests.len());
    }
}

/// A validator that exits with 0 on a valid input.
fn plain_validator(program: Program, args: Vec<String>) -> ValidatorProgram {
    ValidatorProgram {
        program,
        args,
        reads: Vec::new(),
        constants: None,
        valid: &[0],
    }
}

/// The file's ending, if it is that of a language which setter does not bring.
fn other_language_of(file: &Path) -> Option<&'static str> {
    let ending = file.extension()?.to_str()?;
    OTHER_LANGUAGES
        .split_whitespace()
        .find(|other| *other == ending)
}

fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// Splits as Python's `shlex.split` does, to which `#` starts no comment.
fn split_command(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(&command.replace('#', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "#")).collect())
}

/// Defines a macro at the top of each C or C++ source of a program that names it. Unlike a flag,
/// that survives an import or an export.
pub fn define_in_source(program: &mut Program, name: &str) {
    if program.language.imports != Imports::C || !program.mentions(name) {
        return;
    }
    let definition = format!("#ifndef {name}\n#define {name} 1\n#endif\n#line 1\n");
    for file in program.files.iter_mut().filter(|file| file.compiled) {
        let text = file.bytes.strip_prefix("\u{feff}".as_bytes());
        file.bytes = [definition.as_bytes(), text.unwrap_or(&file.bytes)]
            .concat()
            .into();
    }
}
