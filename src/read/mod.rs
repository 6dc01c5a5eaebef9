//! Finds problems, and reads each format into the one model.

mod archive;
mod discover;
mod kattis;
pub mod native;
mod polygon;

use std::path::PathBuf;
use std::sync::Arc;

pub use discover::{Found, config_for, discover};

use crate::boundary::Boundary;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::problem::{Loader, Problem};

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

    pub fn loader(&self) -> Loader<'_> {
        Loader {
            config: &self.config,
            boundary: &self.boundary,
        }
    }
}
