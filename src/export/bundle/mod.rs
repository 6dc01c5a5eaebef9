//! Turns a program into one file that needs nothing of ours: no libraries, no constants from the
//! environment and, with an adapter, no particular protocol.

mod adapter;
mod c;
mod python;
mod rust;
mod rust_tokens;

use std::ops::Range;

pub use adapter::{Adapter, Role};

use crate::problem::{Constants, Program, SourceFile};
use crate::program::config::Imports;

/// Includes that nest deeper, or add up to more, go round in a circle or multiply.
const MAX_DEPTH: usize = 64;
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Default)]
pub struct Wishes<'a> {
    pub constants: Option<&'a Constants>,
    pub adapter: Option<&'a Adapter>,
    /// Leaves `testlib.h` a file of its own, as judges that know it expect.
    pub keep_testlib: bool,
}

/// Whether programs in this language can be bundled.
pub fn is_supported(program: &Program) -> bool {
    match program.language.imports {
        Imports::Rust | Imports::C => true,
        Imports::Python => program.language.id != "python2",
        Imports::None | Imports::Javascript => false,
    }
}

/// The program as a single file called `stem`, with `testlib.h` after it if that is kept; or the
/// reason why it cannot be made one.
pub fn bundle(program: &Program, stem: &str, wishes: Wishes) -> Result<Program, String> {
    let mentioned = wishes
        .constants
        .into_iter()
        .flatten()
        .filter(|(name, _)| program.mentions(name));
    let mentioned: Constants = mentioned
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect();
    let text = match program.language.imports {
        _ if !is_supported(program) => {
            return Err(format!("it is written in {}", program.language.name));
        }
        Imports::Rust => rust::bundle(program, &mentioned, wishes)?,
        Imports::C => c::bundle(program, &mentioned, wishes)?,
        _ => python::bundle(program, &mentioned, wishes)?,
    };
    let extension = program
        .language
        .extensions
        .first()
        .map_or("txt", String::as_str);
    let name = format!("{stem}.{extension}");
    let main = SourceFile {
        name,
        bytes: text.into_bytes().into(),
        compiled: true,
        executable: false,
    };
    let testlib = testlib(program).filter(|_| wishes.keep_testlib);
    let testlib = testlib.map(|header| SourceFile {
        name: "testlib.h".into(),
        ..header.clone()
    });
    Ok(Program {
        files: [main].into_iter().chain(testlib).collect(),
        ..program.clone()
    })
}

pub fn testlib(program: &Program) -> Option<&SourceFile> {
    program.files.iter().find(|file| file.is_testlib())
}

/// Whether a Rust program uses one of our libraries, `validators` or `generators`.
pub fn uses_library(program: &Program, library: &str) -> bool {
    program.language.imports == Imports::Rust && rust::uses_library(program, library)
}

/// A source file as text. Bytes that are not UTF-8 stand in comments, where they do no harm.
fn text_of(file: &SourceFile) -> String {
    let text = String::from_utf8_lossy(&file.bytes);
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// The file at `name`, which is relative to `folder`.
fn find<'a>(files: &'a [SourceFile], folder: &str, name: &str) -> Option<&'a SourceFile> {
    let wanted = crate::files::normalize(&std::path::Path::new(folder).join(name));
    files
        .iter()
        .find(|file| wanted == std::path::Path::new(&file.name))
}

fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn check_size(text: &str, depth: usize) -> Result<(), String> {
    if depth > MAX_DEPTH || text.len() > MAX_BYTES {
        return Err("its files include each other without end".into());
    }
    Ok(())
}

/// Replaces each range of `text`. An edit that starts inside an earlier one is dropped.
fn apply(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut edited, mut done) = (String::new(), 0);
    for (range, new) in edits {
        if range.start >= done {
            edited.extend([&text[done..range.start], &new]);
            done = range.end;
        }
    }
    edited + &text[done..]
}

fn parse(text: &str, language: tree_sitter::Language) -> Result<tree_sitter::Tree, String> {
    let mut parser = tree_sitter::Parser::new();
    parser
        .set_language(&language)
        .map_err(|error| error.to_string())?;
    parser
        .parse(text, None)
        .ok_or_else(|| "it cannot be parsed".to_owned())
}

/// Visits nodes in source order, and the children of those for which `enter` says so.
fn walk<'t>(tree: &'t tree_sitter::Tree, mut enter: impl FnMut(tree_sitter::Node<'t>) -> bool) {
    let mut cursor = tree.walk();
    loop {
        if enter(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}

/// A string literal that C and Python both read as these bytes.
fn byte_literal(bytes: &[u8]) -> String {
    let escaped = bytes.iter().map(|&byte| match byte {
        b'"' | b'\\' | b'?' | ..b' ' | 127.. => format!("\\{byte:03o}"),
        _ => char::from(byte).to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
