//! Statements, editorials and attachments.

use std::path::PathBuf;

use super::Spec;
use crate::problem::{Content, Document, DocumentFormat, Problem};

const DEFAULT_LANGUAGE: &str = "en";

pub fn read(spec: Spec, problem: &mut Problem) {
    for name in spec.names_in("") {
        let Some((stem, ending)) = name.rsplit_once('.') else {
            continue;
        };
        let (stem, language) = split_language(stem);
        let documents = match stem.to_lowercase().as_str() {
            "statement" => &mut problem.statements,
            "editorial" => &mut problem.editorials,
            _ => continue,
        };
        if ending.eq_ignore_ascii_case("md") {
            let path = spec.path(&name);
            match spec.site.boundary.resolve(&path) {
                Ok(_) => documents.push(markdown(language.to_owned(), path)),
                Err(error) => spec.top.report(error),
            }
        }
    }
    for documents in [&mut problem.statements, &mut problem.editorials] {
        documents.sort_by_key(|document| document.language != DEFAULT_LANGUAGE);
    }
    problem.attachments = spec.files_under("attachments");
}

/// Parts `statement.de` into `statement` and `de`.
pub fn split_language(stem: &str) -> (&str, &str) {
    let is_code = |code: &str| {
        let language = code.split('-').next().unwrap_or_default();
        (2..=3).contains(&language.len()) && language.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    stem.rsplit_once('.')
        .filter(|(_, code)| is_code(code))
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
