//! Finds problems, and reads each format into the one model.

mod archive;
mod discover;
mod kattis;
mod named;
pub mod native;
mod polygon;

use std::path::PathBuf;
use std::sync::Arc;

pub use discover::{Found, config_for, discover, is_archive, is_problem, lettered};
pub use named::load_program;

use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::problem::{AnswerSource, Document, Problem, Test};
use crate::program::Loader;
use crate::program::config::Config;

const MAX_TESTS: usize = 100_000;

/// A comment in a Kattis package's `problem.yaml`, as the format cannot say which Python is meant.
pub const CPYTHON_MARK: &str = "# setter: Python solutions were verified with CPython\n";

type Reader = fn(&Site) -> Result<Problem, Vec<Diagnostic>>;

/// The file that marks a folder as a problem, with its reader. The first that is present counts.
const FORMATS: [(&str, Reader); 4] = [
    (native::SPEC_NAME, native::read),
    ("problem.yaml", kattis::read),
    ("domjudge-problem.ini", kattis::read),
    ("problem.xml", polygon::read),
];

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
