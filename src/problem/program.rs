//! A program, with the bytes of every file that it needs.
//!
//! A build sees these files and nothing else of the problem, so they are all that its result can
//! depend on.

use std::path::PathBuf;
use std::sync::Arc;

use crate::config::Language;

/// Where files from the include folders lie among a program's own.
pub const INCLUDE_FOLDER: &str = "_include";

#[derive(Clone, Debug)]
pub struct Program {
    /// What reports call it, such as `solutions/matching.rs`.
    pub name: String,
    /// The file or folder that it was read from.
    pub path: PathBuf,
    pub language: Arc<Language>,
    /// The first is the one where the program starts.
    pub files: Vec<SourceFile>,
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
        }
    }

    pub fn entry(&self) -> &SourceFile {
        &self.files[0]
    }

    /// Whether `word` stands in one of its files, and not as part of a longer name. testlib.h
    /// does not count, as its own names are not the setter's.
    pub fn mentions(&self, word: &str) -> bool {
        let in_name =
            |byte: Option<&u8>| byte.is_some_and(|&b| b.is_ascii_alphanumeric() || b == b'_');
        self.files
            .iter()
            .filter(|file| !file.is_testlib())
            .any(|file| {
                memchr::memmem::find_iter(&file.bytes, word).any(|at| {
                    !in_name(file.bytes[..at].last()) && !in_name(file.bytes.get(at + word.len()))
                })
            })
    }
}
