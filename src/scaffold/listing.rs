//! Takes a judged solution into a native problem: its files, and its entry in `[solutions]`.
//!
//! No file is ever replaced, and the spec keeps its comments and its layout.

use std::collections::BTreeSet;
use std::path::Path;

use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, TableLike, Value,
};

use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Kind, Problem, Solution, Verdict};
use crate::program::{INCLUDE_FOLDER, Program, SourceFile};
use crate::report::SolutionReport;
use crate::search::save::spelled_like;
use crate::units::show_number;

/// What is to be expected of a solution from now on.
pub struct Heading {
    pub kind: Kind,
    /// Set for a partial solution.
    pub score: Option<f64>,
}

impl Heading {
    /// The strictest heading that fits these results, which are those of every test.
    pub fn of(problem: &Problem, report: &SolutionReport) -> Heading {
        let verdicts = report.tests.iter().map(|run| run.verdict);
        let failures: BTreeSet<Verdict> =
            verdicts.filter(|&own| own != Verdict::Accepted).collect();
        let points = (problem.scoring.as_ref()).and_then(|scoring| scoring.groups[0].points);
        if let (Some(score), Some(points)) = (report.score, points) {
            let is_full = failures.is_empty() && score >= points - 1e-6;
            if !is_full && (score > 0.0 || failures.is_empty()) {
                return Heading {
                    kind: Kind::Partial,
                    score: Some(score),
                };
            }
        }
        let kind = match Vec::from_iter(failures)[..] {
            [] => Kind::Accepted,
            [Verdict::WrongAnswer] => Kind::WrongAnswer,
            [Verdict::TimeLimit] => Kind::TimeLimit,
            [Verdict::MemoryLimit] => Kind::MemoryLimit,
            [Verdict::RuntimeError] => Kind::RuntimeError,
            _ => Kind::Rejected,
        };
        Heading { kind, score: None }
    }
}

/// The files that belong to the program alone, and not to an include folder or the grader.
fn own_files(program: &Program) -> Vec<&SourceFile> {
    let of_grader = program.grader().map_or(&[][..], |grader| &grader.files);
    let is_own = |file: &&SourceFile| {
        let is_shared = Path::new(&file.name).starts_with(INCLUDE_FOLDER);
        let is_replaced = of_grader.iter().any(|own| own.name == file.name);
        *file == program.own().entry() || !(is_shared || is_replaced)
    };
    program.own().files.iter().filter(is_own).collect()
}

/// The listed solution with the same source and language.
pub fn listed_twin<'a>(problem: &'a Problem, program: &Program) -> Option<&'a Solution> {
    let bytes = |program: &Program| -> Vec<_> {
        own_files(program)
            .iter()
            .map(|file| file.bytes.clone())
            .collect()
    };
    problem.solutions.iter().find(|listed| {
        listed.program.language.id == program.language.id
            && bytes(&listed.program) == bytes(program)
    })
}

/// Copies a program into `solutions/`, unless it lies there, and gives its name in the spec.
/// A program of several files becomes a folder. A name that is taken gets a number.
pub fn copy_in(problem: &Problem, program: &Program) -> Result<String, Diagnostic> {
    let folder = problem.spec.with_file_name("solutions");
    if let (Ok(source), Ok(folder)) = (program.path.canonicalize(), folder.canonicalize())
        && let Ok(inside) = source.strip_prefix(folder)
    {
        return Ok(format!("solutions/{}", inside.display()));
    }
    let own = own_files(program);
    let is_folder = program.path.is_dir() || own.len() > 1;
    let source = files::normalize(&std::path::absolute(&program.path)?);
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    // A leading dot would hide the file, and these signs would make its name a pattern.
    let stem = stem
        .trim_start_matches('.')
        .replace(['*', '?', '[', '{', '\\'], "_");
    let ending = match source.extension() {
        Some(ending) if !is_folder => format!(".{}", ending.to_string_lossy()),
        _ => String::new(),
    };
    let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
    // Some file systems ignore letter case.
    let taken: BTreeSet<String> = entries
        .map(|entry| entry.file_name().to_string_lossy().to_lowercase())
        .collect();
    let (mut name, mut number) = (format!("{stem}{ending}"), 1);
    while taken.contains(&name.to_lowercase()) {
        let present = std::fs::read(folder.join(&name));
        if !is_folder && present.is_ok_and(|present| *present == *own[0].bytes) {
            return Ok(format!("solutions/{name}"));
        }
        number += 1;
        name = format!("{stem}-{number}{ending}");
    }
    for file in own {
        let mut path = folder.join(&name);
        if is_folder {
            path.push(&file.name);
        }
        files::write(&path, &file.bytes)?;
    }
    Ok(format!("solutions/{name}"))
}

/// Adds an entry for the solution called `name`, in place of any that it has under `accepted`.
pub fn list(
    problem: &Problem,
    name: &str,
    language: Option<&str>,
    heading: &Heading,
) -> Result<(), Diagnostic> {
    let unreadable = |why: String| Diagnostic::error(why).in_file(&problem.spec);
    let original = files::read_limited(&problem.spec, files::MAX_TEXT_BYTES)?;
    let mut document = (files::read_text(&problem.spec)?.parse::<DocumentMut>())
        .map_err(|error| unreadable(error.to_string()))?;
    let solutions = document
        .get_mut("solutions")
        .and_then(Item::as_table_like_mut);
    let solutions = solutions.ok_or_else(|| unreadable("there is no [solutions] table".into()))?;

    if let Some(accepted) = solutions.get_mut(Kind::Accepted.key()) {
        remove(accepted, name, language);
    }
    let mut entry = InlineTable::from_iter([("file", name)]);
    if let Some(language) = language {
        entry.insert("language", language.into());
    }
    if let Some(score) = heading.score {
        let number = show_number(score, 7).parse();
        entry.insert("score", number.unwrap_or(Value::from(score)));
    }
    let key = heading.kind.key();
    if solutions.get(key).is_none() {
        solutions.insert(key, Item::Value(Array::new().into()));
    }
    if let Some(entries) = solutions.get_mut(key) {
        append(entries, entry);
    }
    files::write(&problem.spec, spelled_like(&original, document.to_string()))
}

/// Takes a solution out of a list, in whichever form that was typed.
fn remove(entries: &mut Item, name: &str, language: Option<&str>) {
    let is_named = |file: Option<&str>| {
        file.is_some_and(|file| files::normalize(file.as_ref()) == Path::new(name))
    };
    let is_table_of_it = |table: &dyn TableLike| {
        let text = |key| table.get(key).and_then(Item::as_str);
        is_named(text("file")) && text("language") == language
    };
    let is_it = |value: &Value| match value.as_inline_table() {
        Some(table) => is_table_of_it(table),
        None => is_named(value.as_str()) && language.is_none(),
    };
    match entries {
        Item::Value(Value::Array(list)) => {
            let Some(index) = list.iter().position(is_it) else {
                return;
            };
            // What stands before it, such as the comment on the line above, stays.
            let before = text(list.remove(index).decor().prefix());
            match (list.get_mut(index), before.rsplit_once('\n')) {
                (Some(next), _) => next.decor_mut().set_prefix(before),
                (None, Some((comments, _))) => list.set_trailing(format!("{comments}\n")),
                (None, None) => {}
            }
        }
        Item::Value(single) if is_it(single) => {
            let mut empty = Array::new();
            *empty.decor_mut() = single.decor().clone();
            *single = empty.into();
        }
        Item::ArrayOfTables(tables) => tables.retain(|table| !is_table_of_it(table)),
        Item::Table(table) if is_table_of_it(table) => *entries = Item::None,
        _ => {}
    }
}

/// Comments and white space as they were typed.
fn text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str)
        .unwrap_or_default()
        .to_owned()
}

/// Adds to a list in whichever form it was typed.
fn append(entries: &mut Item, entry: InlineTable) {
    let value = match entry.get("file") {
        Some(file) if entry.len() == 1 => file.clone().decorated("", ""),
        _ => Value::from(entry.clone()),
    };
    match entries {
        Item::Value(Value::Array(list)) => push(list, value),
        Item::Value(single) => {
            let mut list = Array::from_iter([single.clone().decorated("", "")]);
            *list.decor_mut() = single.decor().clone();
            push(&mut list, value);
            *single = list.into();
        }
        Item::ArrayOfTables(tables) => tables.push(entry.into_table()),
        single => {
            let first = std::mem::take(single).into_table();
            let tables = first.into_iter().chain([entry.into_table()]);
            *single = ArrayOfTables::from_iter(tables).into();
        }
    }
}

/// Puts a value on a line of its own if the list has such lines, or has grown long.
fn push(list: &mut Array, value: Value) {
    const LINE_WIDTH: usize = 80;
    let inside = |list: &Array| {
        list.iter().map(Value::to_string).collect::<String>() + &text(Some(list.trailing()))
    };
    if !inside(list).contains('\n') {
        if inside(list).len() + value.to_string().len() <= LINE_WIDTH {
            let gap = if list.is_empty() { "" } else { " " };
            return list.push_formatted(value.decorated(gap, ""));
        }
        for own in list.iter_mut() {
            *own = own.clone().decorated("\n  ", "");
        }
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
    // What follows the last value, such as its comment, stays on that value's line.
    let mut after = text(Some(list.trailing()));
    let mut indent = String::from("  ");
    if let Some(last) = list.iter_mut().last() {
        after.insert_str(0, &text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
        if let Some((_, own)) = text(last.decor().prefix()).rsplit_once('\n') {
            indent = own.to_owned();
        }
    }
    let (comments, closing) = after.rsplit_once('\n').unwrap_or_default();
    list.set_trailing(format!("\n{closing}"));
    list.push_formatted(value.decorated(format!("{comments}\n{indent}"), ""));
}
