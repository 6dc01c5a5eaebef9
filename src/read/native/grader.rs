//! `[grader]`: the private graders that solutions are built with, and what contestants get.
//!
//! A private grader becomes public only where the spec names it so, or without its secret lines.

use std::path::Path;

use super::Spec;
use crate::diagnostic::Diagnostic;
use crate::problem::{Handout, Headers, Problem};
use crate::program::{Grader, Program, SourceFile, without_secrets};
use crate::typed_toml::Value;

/// A file of `[grader]`, with the entry that names it.
type Named<'a> = (Value<'a>, Program);

pub fn read(spec: Spec, problem: &mut Problem) {
    let Some(table) = spec.top.get("grader") else {
        return;
    };
    let Some(name) = table.get("name").and_then(module_name) else {
        return;
    };
    let header = |key| match table.string(key) {
        Some(text) if !text.is_empty() => format!("{}\n", text.trim_end_matches('\n')),
        _ => String::new(),
    };
    problem.judging.headers = Headers {
        input: header("input-header"),
        output: header("output-header"),
    };
    let [private, public, skeletons] =
        ["private", "public", "skeleton"].map(|key| programs(spec, table, key));
    for (entry, program) in public.iter().chain(&skeletons) {
        if in_language_of(&private, program).is_none() {
            entry.fail(
                format!("there is no private grader in {}", program.language.name),
                "add one to `private`",
            );
        }
    }
    for named @ (_, program) in &private {
        for language in &spec.site.config.languages {
            if language.owns(Path::new(&program.entry().name)) {
                problem
                    .graders
                    .insert(language.id.clone(), grader_of(program, name));
            }
        }
        // A skeleton may have brought along a copy of the grader's header.
        let skeleton = in_language_of(&skeletons, program).and_then(|(entry, skeleton)| {
            let files = public_files(*entry, skeleton, &skeleton.files)?;
            Some(Program {
                files,
                ..skeleton.clone()
            })
        });
        if let Some(grader) = public_grader(named, in_language_of(&public, program), name) {
            let language = program.language.clone();
            problem.handouts.push(Handout {
                language,
                grader,
                skeleton,
            });
        }
    }
}

/// Gives each listed solution its grader, and refuses one in a language that has none.
pub fn join(spec: Spec, problem: &mut Problem) {
    let mut solutions = std::mem::take(&mut problem.solutions);
    for program in solutions.iter_mut().map(|solution| &mut solution.program) {
        problem.make_solution(program);
        if let Some(private) = spec.top.find("grader.private")
            && !problem.graders.is_empty()
            && program.grader().is_none()
        {
            let message = format!(
                "{} is in {}, which has no grader",
                program.name, program.language.name
            );
            private.fail(message, "add a grader in that language here");
        }
    }
    problem.solutions = solutions;
}

fn module_name(value: Value<'_>) -> Option<&str> {
    let name = value.text()?.trim();
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word {
        value.fail(
            format!("a grader cannot import `{name}`"),
            "use letters, digits and `_`, as in \"towers\"",
        );
    }
    Some(name)
}

fn programs<'a>(spec: Spec, table: Value<'a>, key: &str) -> Vec<Named<'a>> {
    let mut all: Vec<Named> = Vec::new();
    for entry in table.list(key) {
        let Some(program) = spec.program(entry) else {
            continue;
        };
        if in_language_of(&all, &program).is_some() {
            entry.fail(
                format!("`{key}` has two files in {}", program.language.name),
                "keep one for each language",
            );
        }
        all.push((entry, program));
    }
    all
}

fn in_language_of<'a, 'b>(all: &'b [Named<'a>], program: &Program) -> Option<&'b Named<'a>> {
    all.iter()
        .find(|(_, own)| own.language.id == program.language.id)
}

fn grader_of(program: &Program, name: &str) -> Grader {
    let mut files = program.files.clone();
    // The grader imports the solution by this name, and so may have found a skeleton beside it.
    files.retain(|file| {
        let path = Path::new(&file.name);
        !(program.language.owns(path) && path.file_stem().is_some_and(|stem| stem == name))
    });
    Grader {
        files,
        entry: Some(program.entry().name.clone()),
        solution_stem: Some(name.to_owned()),
    }
}

fn public_grader(private: &Named, public: Option<&Named>, name: &str) -> Option<Grader> {
    let (entry, program) = public.unwrap_or(private);
    let whole = grader_of(program, name);
    if !whole.files.contains(program.entry()) {
        entry.fail(
            format!("a grader cannot be called `{name}`, as each solution is"),
            "call it `grader`",
        );
        return None;
    }
    let files = public_files(*entry, program, &whole.files)?;
    if public.is_none() && files == whole.files {
        entry.fail(
                format!("contestants get no grader in {}", program.language.name),
                "name one in `public`; or put this one's secret lines between comments that say BEGIN SECRET and END SECRET",
            );
        return None;
    }
    Some(Grader { files, ..whole })
}

fn public_files(entry: Value, program: &Program, whole: &[SourceFile]) -> Option<Vec<SourceFile>> {
    match without_secrets(whole, &program.language) {
        Ok(files) => Some(files),
        Err((file, line)) => {
            let error = Diagnostic::error("this mark of secret lines has no partner");
            let error = error
                .in_file(program.path.with_file_name(file))
                .on_line(line);
            entry.report(error.help("each BEGIN SECRET needs one END SECRET after it"));
            None
        }
    }
}
