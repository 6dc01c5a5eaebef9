//! Statements, editorials, attachments and `[statement]`.
//!
//! A file is a translation only if its name has a real language code, so a draft is never printed.

use std::path::PathBuf;

use super::Spec;
use crate::diagnostic::{Diagnostic, nearest};
use crate::problem::{
    Document, DocumentFormat, Problem, TestingTool, ToolArg, Wording, code_of_spoken_language,
    constraint_key, is_language_code, is_same_language,
};
use crate::program::Content;
use crate::typed_toml::Shape::{AnyOf, Boolean, Map, Table, Text};
use crate::typed_toml::{Key, Value, optional};

const DEFAULT_LANGUAGE: &str = "en";

pub const STATEMENT: Key = optional("statement", Table(KEYS), "What goes with the statement.");

const KEYS: &[Key] = &[
    optional(
        "constraints",
        Boolean,
        "Whether the declared constraints are listed.",
    ),
    optional(
        "wording",
        Map(&AnyOf(&[Boolean, Text, Map(&Text)])),
        "For a constraint: your own words, by language, or false to hide it.",
    ),
    optional(
        "testing-tool",
        Text,
        "The attachment that tries a solution, with its arguments, {input} and {solution}.",
    ),
];

pub fn read(spec: Spec, problem: &mut Problem) {
    problem.statements = documents(spec, "statement");
    problem.editorials = documents(spec, "editorial");
    problem.attachments = spec.files_under("attachments");
    let lists_constraints = spec
        .top
        .find("statement.constraints")
        .and_then(Value::boolean);
    problem.presentation.omits_constraints = lists_constraints == Some(false);
    read_wordings(spec, problem);
    if let Some(command) = spec.top.find("statement.testing-tool") {
        problem.presentation.testing_tool = testing_tool(spec, command, problem);
    }
}

/// The files `KIND.md` and `KIND.LANGUAGE.md`, English first.
fn documents(spec: Spec, kind: &str) -> Vec<Document> {
    let mut documents: Vec<Document> = Vec::new();
    for name in spec.names_in("") {
        let Some((stem, _)) = name
            .rsplit_once('.')
            .filter(|it| it.1.eq_ignore_ascii_case("md"))
        else {
            continue;
        };
        let (path, (stem, language)) = (spec.path(&name), split_language(stem));
        if let Some((start, suffix)) = stem.split_once('.')
            && start.eq_ignore_ascii_case(kind)
        {
            let help = match code_of_spoken_language(suffix) {
                Some(code) => format!("call it {kind}.{code}.md"),
                None => format!(
                    "call a translation {kind}.de.md or {kind}.pt-BR.md; move a draft to another folder"
                ),
            };
            let message =
                format!("{name} is never printed, as `{suffix}` is not the code of a language");
            spec.top
                .report(Diagnostic::warning(message).in_file(path).help(help));
        } else if !stem.eq_ignore_ascii_case(kind) {
            continue;
        } else if let Some(other) = documents
            .iter()
            .find(|it| is_same_language(&it.language, language))
        {
            let message = format!(
                "this and {} are both the {kind} in `{language}`",
                other.path.display()
            );
            spec.top
                .report(Diagnostic::error(message).in_file(path).help("remove one"));
        } else {
            match spec.site.boundary.resolve(&path) {
                Ok(_) => documents.push(markdown(language.to_owned(), path)),
                Err(error) => spec.top.report(error),
            }
        }
    }
    documents.sort_by_key(|document| document.language != DEFAULT_LANGUAGE);
    documents
}

fn read_wordings(spec: Spec, problem: &mut Problem) {
    let of_subtasks = spec
        .top
        .list("subtask")
        .flat_map(|subtask| subtask.list("constraints"));
    let (presentation, mut typed) = (&mut problem.presentation, Vec::new());
    // Finding a place costs a pass over the file, and only a statement needs these.
    let wordings = spec.top.find("statement.wording");
    if problem.statements.is_empty() && wordings.is_none() {
        return;
    }
    for constraint in spec.top.list("input.constraints").chain(of_subtasks) {
        let text = constraint.text().unwrap_or_default();
        let places = presentation.constraint_places.entry(constraint_key(text));
        places.or_insert_with(|| constraint.place());
        typed.push(text);
    }
    let main_language = problem
        .statements
        .first()
        .map_or(DEFAULT_LANGUAGE, |it| &it.language);
    for entry in wordings.into_iter().flat_map(Value::entries) {
        let key = constraint_key(entry.key());
        if !presentation.constraint_places.contains_key(&key) {
            let error = Diagnostic::error(format!("there is no constraint `{}`", entry.key()));
            entry.report_key(match nearest(entry.key(), typed.iter().copied()) {
                Some(near) => error.help(format!("did you mean `{near}`?")),
                None => error.help("copy it from `constraints`"),
            });
        }
        let mut wording = Wording {
            is_hidden: entry.boolean() == Some(false),
            texts: Vec::new(),
        };
        let plain = entry.text().map(|_| (main_language, entry));
        for (language, value) in plain
            .into_iter()
            .chain(entry.entries().map(|it| (it.key(), it)))
        {
            let text = value.text().unwrap_or_default();
            if !is_language_code(language) {
                let error =
                    Diagnostic::error(format!("`{language}` is not the code of a language"));
                value.report_key(error.help("write it like `de` or `pt-BR`"));
            } else if text.trim().is_empty() && value.text().is_some() {
                value.fail(
                    "these words are empty",
                    "to hide the constraint, write `false` for it",
                );
            }
            wording
                .texts
                .push((language.to_owned(), text.to_owned(), value.place()));
        }
        presentation.wordings.insert(key, wording);
    }
}

fn testing_tool(spec: Spec, value: Value, problem: &Problem) -> Option<TestingTool> {
    let example = "write it like \"testing_tool.py {input} {solution}\"";
    let words = shlex::split(value.text()?).unwrap_or_default();
    let attachment = |word: &String| {
        let name = word
            .trim_start_matches("./")
            .trim_start_matches("attachments/");
        problem.attachments.iter().find(|file| file.name == name)
    };
    // An interpreter may stand first, as contestants would type it.
    let Some((at, file)) = words
        .iter()
        .take(2)
        .enumerate()
        .find_map(|(at, word)| Some((at, attachment(word)?)))
    else {
        value.fail(
            "this command does not start with a file of attachments/",
            example,
        );
        return None;
    };
    let mut args = Vec::new();
    for word in &words[at + 1..] {
        args.push(match word.as_str() {
            "{input}" => ToolArg::Input,
            "{solution}" => ToolArg::Solution,
            _ if word.contains("{input}") || word.contains("{solution}") => {
                value.fail(
                    format!("the mark in `{word}` must be a word of its own"),
                    example,
                );
                return None;
            }
            _ => ToolArg::Text(word.clone()),
        });
    }
    if !args.contains(&ToolArg::Solution) {
        value.fail("this command has no `{solution}`", example);
        return None;
    }
    Some(TestingTool {
        program: spec.program_in(value, &format!("attachments/{}", file.name), None)?,
        args,
        place: value.place(),
    })
}

/// Parts `statement.de` into `statement` and `de`.
pub fn split_language(stem: &str) -> (&str, &str) {
    stem.rsplit_once('.')
        .filter(|(_, code)| is_language_code(code))
        .unwrap_or((stem, DEFAULT_LANGUAGE))
}

pub fn markdown(language: String, path: PathBuf) -> Document {
    Document {
        language,
        format: DocumentFormat::Markdown,
        content: Content::Typed(path.clone()),
        path,
    }
}
