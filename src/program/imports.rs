//! Finds the files that a source file may include or import.
//!
//! Naming too many is harmless, as only files that exist are taken. Missing one gives an
//! error and never a stale result, as a build cannot see files that were not taken.

use std::path::{Path, PathBuf};

use super::config::Imports;
use crate::files;

/// Where to look for one import.
pub struct Wanted {
    pub beside: Option<PathBuf>,
    /// Its name within an include folder.
    pub searched: Option<String>,
}

/// The imports of `file`, in a program that starts in the folder `home`.
pub fn scan(style: Imports, file: &Path, home: &Path, bytes: &[u8]) -> Vec<Wanted> {
    let folder = file.parent().unwrap_or(home);
    let text = &files::decode(bytes, files::UTF_8).text;
    let beside = |path: PathBuf| Wanted {
        beside: Some(path),
        searched: None,
    };
    match style {
        Imports::None => Vec::new(),
        Imports::C => text
            .lines()
            .filter_map(|line| c_include(line, folder))
            .collect(),
        Imports::Rust => rust_files(text, file, folder)
            .into_iter()
            .map(beside)
            .collect(),
        Imports::Python => join_python_lines(text)
            .split(['\n', ';'])
            .flat_map(|line| python_modules(line, folder, home))
            .collect(),
        Imports::Javascript => quoted_after(text, &["require(", "from ", "import "])
            .filter(|name| name.starts_with('.'))
            .flat_map(|name| {
                ["", ".js", ".json"].map(|ending| beside(folder.join(format!("{name}{ending}"))))
            })
            .collect(),
    }
}

fn c_include(line: &str, folder: &Path) -> Option<Wanted> {
    let rest = line
        .trim_start()
        .strip_prefix('#')?
        .trim_start()
        .strip_prefix("include")?
        .trim_start();
    let name = rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
    let beside = (rest.starts_with('"') || name.ends_with(".h")).then(|| folder.join(name));
    Some(Wanted {
        beside,
        searched: Some(name.to_owned()),
    })
}

fn rust_files(text: &str, file: &Path, folder: &Path) -> Vec<PathBuf> {
    let marks = ["include!(", "include_str!(", "include_bytes!(", "#[path"];
    let mut files: Vec<PathBuf> = quoted_after(text, &marks)
        .map(|name| folder.join(name))
        .collect();
    for (at, mark) in text.match_indices("mod ") {
        let rest = text[at + mark.len()..].trim_start();
        let (name, after) = rest.split_at(
            rest.find(|c: char| !c.is_alphanumeric() && c != '_')
                .unwrap_or(rest.len()),
        );
        if after.trim_start().starts_with(';') {
            for parent in [folder.to_owned(), file.with_extension("")] {
                files.extend([
                    parent.join(format!("{name}.rs")),
                    parent.join(name).join("mod.rs"),
                ]);
            }
        }
    }
    files
}

/// Puts each import on one line, though it goes on after a backslash or within parentheses.
fn join_python_lines(text: &str) -> String {
    let (mut joined, mut is_open) = (String::with_capacity(text.len()), false);
    for line in text
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default().trim_end())
    {
        is_open = (is_open || line.contains("import (")) && !line.contains(')');
        joined += line.trim_end_matches('\\');
        joined.push(if is_open || line.ends_with('\\') {
            ' '
        } else {
            '\n'
        });
    }
    joined
}

fn python_modules(line: &str, folder: &Path, home: &Path) -> Vec<Wanted> {
    let first_words = |list: &str| -> Vec<String> {
        let items = list.split(',').filter_map(|item| {
            item.trim_matches(['(', ')', ' ', '\r'])
                .split_whitespace()
                .next()
        });
        items.map(str::to_owned).collect()
    };
    let line = line.trim_start();
    let modules = if let Some((package, names)) = line
        .strip_prefix("from ")
        .and_then(|rest| rest.split_once(" import"))
    {
        let package = package.trim();
        let dot = if package.ends_with('.') { "" } else { "." };
        let mut modules: Vec<String> = first_words(names)
            .iter()
            .map(|name| format!("{package}{dot}{name}"))
            .collect();
        modules.push(package.to_owned());
        modules
    } else {
        line.split_once("import ")
            .map_or(Vec::new(), |(_, names)| first_words(names))
    };
    let mut wanted = Vec::new();
    for module in modules {
        // One dot is the file's own package, and each further dot the package around that.
        let dots = module.len() - module.trim_start_matches('.').len();
        let base = match dots {
            0 => home,
            _ => folder.ancestors().nth(dots - 1).unwrap_or(folder),
        };
        let mut path = String::new();
        for part in module.split('.').filter(|part| !part.is_empty()) {
            path.push_str(part);
            for name in [format!("{path}.py"), format!("{path}/__init__.py")] {
                wanted.push(Wanted {
                    beside: Some(base.join(&name)),
                    searched: Some(name),
                });
            }
            path.push('/');
        }
    }
    wanted
}

/// The string literals that directly follow one of `marks`.
fn quoted_after<'a>(text: &'a str, marks: &'a [&str]) -> impl Iterator<Item = &'a str> {
    marks
        .iter()
        .flat_map(move |mark| text.match_indices(mark))
        .filter_map(move |(at, mark)| {
            let rest = text[at + mark.len()..].trim_start_matches([' ', '=', '\n', '\r']);
            rest.strip_prefix(['"', '\''])?
                .split(['"', '\'', '\n'])
                .next()
        })
}
