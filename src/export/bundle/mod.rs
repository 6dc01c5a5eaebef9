//! Turns a program into one file that needs nothing of ours: no libraries, no constants from the
//! environment and, with an adapter, no particular protocol.
//!
//! A program stays bytes: apart from a byte order mark, what is pasted is never decoded or changed.

mod adapter;
mod c;
mod python;
mod rust;
mod rust_tokens;

pub use adapter::{Adapter, Role};

use crate::program::config::Imports;
use crate::program::libraries::is_library;
use crate::program::{Constants, Program, SourceFile};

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

/// Whether a program of this kind can be bundled.
pub fn is_supported(program: &Program) -> bool {
    match program.language.imports {
        Imports::Rust | Imports::C => true,
        Imports::Python => {
            let is_module = |file: &SourceFile| file.name.ends_with(".py");
            program.language.id != "python2" && program.files[1..].iter().all(is_module)
        }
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
    let mut program = program.clone();
    if wishes.adapter.is_some_and(|adapter| adapter.feedback_here) {
        for file in program.files.iter_mut().filter(|file| is_library(file)) {
            file.bytes = with_notes_for_hydro(&String::from_utf8_lossy(&file.bytes))
                .as_bytes()
                .into();
        }
    }
    let program = &program;
    let text = match program.language.imports {
        _ if !is_supported(program) => {
            return Err("only Rust, C, C++ and Python 3 without data files can be".into());
        }
        Imports::Rust => rust::bundle(program, &mentioned, wishes)?.into_bytes(),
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
        bytes: text.into(),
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

/// Whether a C or C++ program is linked from several files, whose private names may clash.
pub fn has_several_units(program: &Program) -> bool {
    let units = program.files.iter().filter(|file| file.compiled);
    program.language.imports == Imports::C && units.count() > 1
}

/// As [`bundle`], but the units of a C or C++ program stay apart.
pub fn flatten(program: &Program, stem: &str, wishes: Wishes) -> Result<Program, String> {
    let mut flat = bundle(&only_unit(program, program.entry()), stem, wishes)?;
    if has_several_units(program) {
        let others = program.files[1..].iter().filter(|file| file.compiled);
        for (unit, number) in others.zip(2..) {
            let bundled = bundle(
                &only_unit(program, unit),
                &format!("{stem}-{number}"),
                wishes,
            )?;
            flat.files.push(bundled.entry().clone());
        }
    }
    Ok(flat)
}

fn only_unit(program: &Program, unit: &SourceFile) -> Program {
    let mut only = program.clone();
    for file in &mut only.files {
        file.compiled = file.name == unit.name;
    }
    only
}

pub fn testlib(program: &Program) -> Option<&SourceFile> {
    program.files.iter().find(|file| file.is_testlib())
}

/// Whether a Rust program uses one of our libraries, `validators` or `generators`.
pub fn uses_library(program: &Program, library: &str) -> bool {
    program.language.imports == Imports::Rust && rust::uses_library(program, library)
}

/// One of our libraries, changed to keep its notes in the one file that Hydro keeps between passes.
fn with_notes_for_hydro(library: &str) -> String {
    library.replace("\"previous_pass.txt\"", "\"state.txt\"")
}

/// Whether a program in any language uses our library for checkers.
pub fn uses_checker_library(program: &Program) -> bool {
    uses_library(program, "validators") || program.files.iter().any(is_library)
}

/// A byte order mark is allowed only at the very start of a file.
pub fn bytes_of(file: &SourceFile) -> &[u8] {
    file.bytes
        .strip_prefix(b"\xef\xbb\xbf")
        .unwrap_or(&file.bytes)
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

fn check_size(size: usize, depth: usize) -> Result<(), String> {
    if depth > MAX_DEPTH || size > MAX_BYTES {
        return Err("its files include each other without end".into());
    }
    Ok(())
}

fn parse(text: &[u8], language: tree_sitter::Language) -> Result<tree_sitter::Tree, String> {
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
