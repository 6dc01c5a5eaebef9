//! The libraries for checkers and interactors in C++ and Python, whose source the binary carries.
//!
//! A program that names one gets it among its files, as if it lay in an include folder. So builds,
//! cache keys and exports need to know nothing of them. A file of the user's with the same name wins.

use super::{INCLUDE_FOLDER, SourceFile};

/// The name and the text of each.
pub const FILES: [(&str, &str); 2] = [
    ("setter.h", include_str!("setter.h")),
    ("setter.py", include_str!("setter.py")),
];

/// The library that an include folder would hold under this name.
pub fn named(wanted: &str) -> Option<SourceFile> {
    let (name, text) = FILES.into_iter().find(|(name, _)| *name == wanted)?;
    let name = format!("{INCLUDE_FOLDER}/{name}");
    Some(SourceFile::included(&name, text))
}

/// Whether a program's file is one of the libraries, and so not the work of the problem's author.
pub fn is_library(file: &SourceFile) -> bool {
    FILES
        .iter()
        .any(|(_, text)| *file.bytes == *text.as_bytes())
}
