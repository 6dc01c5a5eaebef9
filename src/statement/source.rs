//! A document as it was written: read as text, or passed on untouched.

use std::path::Path;

use super::{Rendered, escape, from_tex, title};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Content, Document, DocumentFormat, Problem};

const MAX_FILE_BYTES: u64 = 64 << 20;

pub fn text(content: &Content) -> Result<String, Diagnostic> {
    let text = match content {
        Content::Exact(path) | Content::Typed(path) => files::read_text(path)?,
        Content::Literal(bytes) => String::from_utf8_lossy(bytes).replace('\u{feff}', ""),
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn bytes_of(document: &Document, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    match &document.content {
        Content::Exact(path) | Content::Typed(path) => files::read_limited(path, limit),
        Content::Literal(bytes) => Ok(bytes.to_vec()),
    }
}

/// TeX comes only from packages, and so need not be UTF-8.
fn tex(document: &Document) -> Result<String, Diagnostic> {
    let bytes = bytes_of(document, files::MAX_TEXT_BYTES)?;
    Ok(files::with_lf(&files::decode(&bytes, files::UTF_8).text))
}

/// The document's Markdown, and what was lost in converting it to that.
pub fn markdown(document: &Document) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
    let kind = match document.format {
        DocumentFormat::Markdown => return Ok((text(&document.content)?, Vec::new())),
        DocumentFormat::Tex => {
            let converted = from_tex::tex_to_markdown(&tex(document)?, &document.path);
            return Ok((converted.markdown, converted.warnings));
        }
        DocumentFormat::Html => "HTML",
        DocumentFormat::Pdf => "PDF",
    };
    Err(Diagnostic::error(format!(
        "this document is {kind}, which cannot be set in another form"
    ))
    .in_file(&document.path)
    .help("write it in Markdown or TeX"))
}

/// An HTML or PDF document with the files that it names.
pub fn finished(problem: &Problem, document: &Document) -> Result<Rendered, Vec<Diagnostic>> {
    let bytes = bytes_of(document, MAX_FILE_BYTES)?;
    let files = match document.format {
        DocumentFormat::Pdf => Vec::new(),
        _ => named_files(problem, document, &String::from_utf8_lossy(&bytes))?,
    };
    Ok(Rendered {
        format: document.format,
        bytes,
        files,
        warnings: Vec::new(),
    })
}

/// The document, if it is Kattis's kind of TeX, with what only newer packages may leave out.
pub fn kattis_tex(
    problem: &Problem,
    document: &Document,
) -> Result<Option<Rendered>, Vec<Diagnostic>> {
    if document.format != DocumentFormat::Tex {
        return Ok(None);
    }
    let mut tex = tex(document)?;
    if !tex.contains(r"\problemname") {
        return Ok(None);
    }
    let title = escape::tex(title(problem, &document.language), false);
    tex = tex.replace(r"\problemname{}", &format!(r"\problemname{{{title}}}"));
    tex = tex.replace(r"\problemyamlname", &title);
    for (name, value) in &problem.constants {
        tex = tex.replace(&format!(r"\constant{{{name}}}"), value.as_str());
    }
    let files = named_files(problem, document, &tex)?;
    Ok(Some(Rendered {
        format: document.format,
        bytes: tex.into(),
        files,
        warnings: Vec::new(),
    }))
}

/// The files in a document's folder that it mentions, or that the TeX files it mentions do.
fn named_files(
    problem: &Problem,
    document: &Document,
    text: &str,
) -> Result<Vec<(String, Vec<u8>)>, Vec<Diagnostic>> {
    let folder = document.path.parent().unwrap_or(Path::new("."));
    let mut unnamed = problem.boundary.files_under(folder)?;
    let documents = || problem.statements.iter().chain(&problem.editorials);
    unnamed.retain(|file| documents().all(|document| document.path != file.path));
    let (mut named, mut texts) = (Vec::new(), vec![text.to_owned()]);
    while let Some(text) = texts.pop() {
        let mentions = |name: &str| {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            text.contains(name) || text.contains(&format!("{stem}}}"))
        };
        for file in unnamed.extract_if(.., |file| mentions(&file.name)) {
            let bytes = files::read_limited(&file.path, MAX_FILE_BYTES)?;
            if file.name.ends_with(".tex") {
                texts.push(String::from_utf8_lossy(&bytes).into());
            }
            named.push((file.name, bytes));
        }
    }
    Ok(named)
}
