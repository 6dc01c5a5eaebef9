//! The classes of a program for the JVM, which decide its file's name and how it is started.

use std::path::Path;
use std::sync::LazyLock;

use super::{Program, code};
use crate::files;

fn runs_a_class(program: &Program) -> bool {
    (program.language.run.iter()).any(|word| word.contains("{class}"))
}

/// Java wants a file named after its public class, and testers name theirs as they like.
pub fn name_entry_after_its_class(program: &mut Program) {
    static PUBLIC: LazyLock<regex::Regex> = LazyLock::new(|| {
        regex::Regex::new(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)|[{}]")
            .expect("a valid pattern")
    });
    if !runs_a_class(program) {
        return;
    }
    let code = bare_code(program);
    let mut depth = 0;
    let public = PUBLIC.captures_iter(&code).find_map(|mark| {
        match &mark[0] {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
        mark.get(1).filter(|_| depth == 0)
    });
    let Some(public) = public else { return };
    let entry = Path::new(&program.entry().name);
    let name = entry.with_file_name(public.as_str());
    let name = name.with_extension(entry.extension().unwrap_or_default());
    let name = name.to_string_lossy();
    if program.files.iter().all(|file| file.name != name) {
        program.files[0].name = name.into_owned();
    }
}

/// The entry's text without comments and literals.
fn bare_code(program: &Program) -> String {
    let code = code::bare(&program.entry().bytes, &program.language);
    files::decode(&code, files::UTF_8).text
}

/// The class that holds `main`, with its package; empty in a language that runs no class.
pub fn main_class(program: &Program) -> String {
    static MARKS: LazyLock<regex::Regex> = LazyLock::new(|| {
        regex::Regex::new(
            r"package\s+([\w.]+)|(?:class|interface|enum|record)\s+([\w$]+)|void\s+main\s*\(|[{}]",
        )
        .expect("a valid pattern")
    });
    if !runs_a_class(program) {
        return String::new();
    }
    let entry = program.entry();
    let code = bare_code(program);
    let (mut package, mut depth) = (String::new(), 0);
    let mut class = Path::new(&entry.name)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    for mark in MARKS.captures_iter(&code) {
        match (&mark[0], mark.get(1), mark.get(2)) {
            ("{", ..) => depth += 1,
            ("}", ..) => depth -= 1,
            (_, Some(name), _) => package = format!("{}.", name.as_str()),
            (_, _, Some(name)) if depth == 0 => class = name.as_str().to_owned(),
            (_, None, None) if depth == 1 => break,
            _ => {}
        }
    }
    package + &class
}
