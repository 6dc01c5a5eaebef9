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
mod parts;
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
use crate::problem::{Document, DocumentFormat, Problem};
use crate::program::config::{Config, Imports, Language};
use crate::program::{Content, Loader, Program};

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
        let Site {
            name,
            path,
            boundary,
            config,
            ..
        } = self.clone();
        Problem::new(name, path, spec, boundary, config)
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

    fn document(
        &self,
        path: &Path,
        language: &str,
        format: DocumentFormat,
    ) -> Result<Document, Diagnostic> {
        self.boundary.resolve(path)?;
        let content = match format {
            DocumentFormat::Pdf => Content::Exact(path.to_owned()),
            _ => Content::Typed(path.to_owned()),
        };
        Ok(Document {
            language: language.to_owned(),
            format,
            content,
            path: path.to_owned(),
        })
    }

    /// A broken link among the attachments stops no solution from being judged.
    fn add_attachments(&self, folder: &Path, problem: &mut Problem) {
        match self.boundary.files_under(folder) {
            Ok(attachments) => problem.attachments = attachments,
            Err(errors) => {
                let message = format!("the attachments are left out: {}", errors[0].message);
                let warning = Diagnostic::warning(message).in_file(folder);
                problem.notes.push(warning);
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

/// The first bytes of a file, if it can be read.
fn start_of(path: &Path, length: usize) -> Option<Vec<u8>> {
    files::head(fs::File::open(path).ok()?, length).ok()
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
