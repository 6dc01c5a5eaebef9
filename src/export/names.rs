//! Names that every judge accepts, made from names that people chose.

use std::collections::BTreeSet;

use crate::problem::Problem;
use crate::program::Program;

/// Leaves room for a prefix, a number and an extension within 255 bytes.
const MAX_NAME_BYTES: usize = 200;

/// Lower-case letters and digits, as Kattis and Hydro want a problem to be called.
pub fn identifier(name: &str) -> String {
    let mut kept = name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    kept.truncate(MAX_NAME_BYTES);
    if kept.is_empty() {
        "problem".to_owned()
    } else {
        kept.to_ascii_lowercase()
    }
}

/// ASCII letters and digits, with `-` and `_` between them.
pub fn stem(name: &str) -> String {
    let is_other = |c: char| !c.is_ascii_alphanumeric() && c != '-';
    let mut replaced = name.replace(is_other, "_");
    replaced.truncate(MAX_NAME_BYTES);
    let trimmed = replaced.trim_matches(['-', '_']);
    if trimmed.is_empty() {
        "x".to_owned()
    } else {
        trimmed.to_owned()
    }
}

/// The stem and the extension, with its dot, of the last part of a path.
pub fn split(path: &str) -> (&str, &str) {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.split_at(file.rfind('.').filter(|&dot| dot > 0).unwrap_or(file.len()))
}

/// Hands out names that differ from each other, even on a file system that ignores case.
#[derive(Default)]
pub struct Unique(BTreeSet<String>);

impl Unique {
    pub fn take(&mut self, stem: &str, extension: &str) -> String {
        let mut name = format!("{stem}{extension}");
        for number in 2.. {
            if self.0.insert(name.to_ascii_lowercase()) {
                break;
            }
            name = format!("{stem}-{number}{extension}");
        }
        name
    }

    /// A safe name for the file at `path`, with its extensions.
    pub fn file(&mut self, path: &str) -> String {
        let file = path.rsplit('/').next().unwrap_or(path).trim_matches('.');
        let mut parts = file.split('.').map(stem);
        let first = parts.next().unwrap_or_default();
        self.take(
            &first,
            &parts.map(|part| format!(".{part}")).collect::<String>(),
        )
    }
}

/// Stems for `names` that sort as they are listed, numbered only if they would not otherwise.
pub fn in_order<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let stems: Vec<String> = names.into_iter().map(stem).collect();
    // Some judges sort stems, others whole file names or paths.
    let is_sorted = |ending: &str| {
        stems
            .iter()
            .map(|stem| format!("{stem}{ending}"))
            .is_sorted_by(|a, b| a < b)
    };
    let distinct: BTreeSet<String> = stems.iter().map(|stem| stem.to_ascii_lowercase()).collect();
    if is_sorted("") && is_sorted(".in") && distinct.len() == stems.len() {
        return stems;
    }
    let width = stems.len().to_string().len();
    stems
        .iter()
        .enumerate()
        .map(|(index, stem)| format!("{:0width$}-{stem}", index + 1))
        .collect()
}

/// The name that graders know a solution by, or else the problem's.
pub fn of_task(problem: &Problem) -> String {
    let mut graders = problem.graders.values();
    let module = graders.find_map(|grader| grader.solution_stem.as_deref());
    stem(module.unwrap_or(&problem.name))
}

/// The stem of a program's file or folder.
pub fn of_program(program: &Program) -> String {
    stem(split(&program.name).0)
}

/// A test's name without `sample/` or `secret/`.
pub fn of_test(name: &str) -> &str {
    name.strip_prefix("sample/")
        .or(name.strip_prefix("secret/"))
        .unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_numbered_only_when_the_order_needs_it() {
        assert_eq!(in_order(["a", "b c", "d"]), ["a", "b_c", "d"]);
        assert_eq!(in_order(["path-9", "path-10"]), ["1-path-9", "2-path-10"]);
        assert_eq!(in_order(["a", "a-1"]), ["1-a", "2-a-1"]);
        assert_eq!(in_order(["é", "ü"]), ["1-x", "2-x"]);
    }

    #[test]
    fn files_that_would_clash_are_told_apart() {
        let mut unique = Unique::default();
        assert_eq!(unique.file("a/my tool.tar.gz"), "my_tool.tar.gz");
        assert_eq!(unique.file("b/My_tool.tar.gz"), "My_tool-2.tar.gz");
    }
}
