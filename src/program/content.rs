//! Bytes that a problem holds, in a file or in its spec.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::files;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A file, byte for byte.
    Exact(PathBuf),
    /// A file that a person saved: read without CRLF or byte order mark, with a final newline.
    Typed(PathBuf),
    Literal(Arc<[u8]>),
}

impl Content {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Content::Exact(path) | Content::Typed(path) => Some(path),
            Content::Literal(_) => None,
        }
    }

    /// The bytes as text, with LF line ends.
    pub fn text(&self) -> Result<String, Diagnostic> {
        match self {
            Content::Exact(path) | Content::Typed(path) => files::read_text(path),
            Content::Literal(bytes) => Ok(files::with_lf(&files::decode(bytes, files::UTF_8).text)),
        }
    }

    pub fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
        match self {
            Content::Exact(path) => io::copy(&mut open(path)?, out).map(drop),
            Content::Typed(path) => files::copy_clean(&mut open(path)?, out),
            Content::Literal(bytes) => out.write_all(bytes),
        }
    }
}
