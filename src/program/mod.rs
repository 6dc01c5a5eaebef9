//! A program, with the bytes of every file that it needs.
//!
//! A build sees these files and nothing else of the problem, so they are all that its result can
//! depend on.

mod classes;
mod code;
pub mod config;
mod constant;
mod content;
mod grader;
pub mod imports;
pub mod libraries;
mod loader;
mod secrets;

use std::path::PathBuf;
use std::sync::Arc;

pub use classes::{main_class, name_entry_after_its_class};
pub use constant::*;
pub use content::Content;
pub use grader::Grader;
pub use loader::Loader;
pub use secrets::without_secrets;

use config::Language;

/// Where files from the include folders lie among a program's own.
pub const INCLUDE_FOLDER: &str = "_include";

/// The row of the language table for a folder of finished outputs.
pub const OUTPUTS_LANGUAGE: &str = "outputs";

#[derive(Clone, Debug)]
pub struct Program {
    /// What reports call it, such as `solutions/matching.rs`.
    pub name: String,
    /// The file or folder that it was read from.
    pub path: PathBuf,
    pub language: Arc<Language>,
    /// All that the build sees, a grader's files too. The program starts in the first.
    pub files: Vec<SourceFile>,
    /// Names that are defined when it is built, as the judge defines them for a solution.
    pub judge_macros: Vec<String>,
    /// Where a grader has been joined to it: the program as its author wrote it.
    pub submitted: Option<Arc<(Program, Grader)>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SourceFile {
    /// A relative path without `..`.
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// Whether the compiler is handed it, rather than finding it through another file.
    pub compiled: bool,
    pub executable: bool,
}

impl SourceFile {
    /// A file that the compiler finds through another.
    pub fn included(name: &str, text: &str) -> SourceFile {
        SourceFile {
            name: name.to_owned(),
            bytes: text.as_bytes().into(),
            compiled: false,
            executable: false,
        }
    }

    /// Copies of testlib.h go around that were altered to speak the Kattis protocol.
    pub fn is_testlib_for_kattis(&self) -> bool {
        self.is_testlib() && memchr::memmem::find(&self.bytes, b"define OK_EXIT_CODE 42").is_some()
    }

    pub fn is_testlib(&self) -> bool {
        self.name.ends_with("testlib.h")
    }
}

impl Program {
    /// A program of one file.
    pub fn from_text(name: &str, language: Arc<Language>, text: &[u8]) -> Program {
        let file = name.rsplit('/').next().unwrap_or(name).to_owned();
        Program {
            name: name.to_owned(),
            path: name.into(),
            language,
            files: vec![SourceFile {
                name: file,
                bytes: text.into(),
                compiled: true,
                executable: false,
            }],
            judge_macros: Vec::new(),
            submitted: None,
        }
    }

    pub fn entry(&self) -> &SourceFile {
        &self.files[0]
    }

    /// Whether it is a folder of finished outputs, for an output-only task.
    pub fn is_outputs(&self) -> bool {
        self.language.id == OUTPUTS_LANGUAGE
    }

    /// Whether `words` stand in its code or its strings: not in a comment, nor as part of a longer
    /// name. testlib.h and our libraries do not count, as their names are not the setter's.
    pub fn mentions(&self, words: &str) -> bool {
        let is_own = |file: &&SourceFile| !file.is_testlib() && !libraries::is_library(file);
        let mut files = self.files.iter().filter(is_own);
        files.any(|file| code::mentions(&file.bytes, &self.language, words))
    }
}
