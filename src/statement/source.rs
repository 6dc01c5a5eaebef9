//! A document as Markdown that holds only what readers are to see, and knows its files' lines.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::from_tex::{self, Origins};
use super::mapped::Mapped;
use super::parse::Context;
use super::{comments, dollars};
use crate::diagnostic::{Diagnostic, Place, Severity};
use crate::files;
use crate::problem::{Document, DocumentFormat};
use crate::program::Content;

pub struct Source {
    pub path: PathBuf,
    /// What was wrong in reading or converting it.
    pub findings: Vec<Diagnostic>,
    visible: Mapped,
    /// For Markdown that was TeX.
    origins: Option<Origins>,
}

impl Source {
    /// `title` is what TeX may refer to as the problem's.
    pub fn read(document: &Document, title: &str, context: Context) -> Result<Source, Diagnostic> {
        let (markdown, findings, origins) = markdown(document, title, context)?;
        Ok(Source {
            findings,
            origins,
            ..Source::from_markdown(&markdown, &document.path)?
        })
    }

    pub fn from_markdown(markdown: &str, path: &Path) -> Result<Source, Diagnostic> {
        let visible = comments::strip_markdown(markdown, path)?;
        let spaces = dollars::inner_spaces(&visible.text);
        Ok(Source {
            path: path.to_owned(),
            findings: Vec::new(),
            visible: visible.without(&spaces),
            origins: None,
        })
    }

    pub fn text(&self) -> &str {
        &self.visible.text
    }

    /// Where the setter typed a part of the text.
    pub fn place(&self, span: Range<usize>) -> Place {
        let Some(Origins { tex, formulas }) = &self.origins else {
            return self.visible.place(span);
        };
        let text = self.text();
        let typed = text.get(span.clone()).unwrap_or_default().trim_matches('$');
        if let Some((_, span)) = formulas.iter().find(|(formula, _)| formula == typed) {
            return tex.place(span.clone());
        }
        // Other text is found again by its longest run of characters that mean nothing in either.
        let around = text.floor_char_boundary(span.start)
            ..text.floor_char_boundary(span.end.max(span.start + 24));
        let line = text[around].lines().next().unwrap_or_default();
        let mut runs: Vec<&str> = line
            .split(|it: char| !it.is_alphanumeric() && it != ' ')
            .map(str::trim)
            .collect();
        runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
        let mut found = runs
            .iter()
            .take(3)
            .filter(|run| !run.is_empty())
            .filter_map(|run| {
                let mut places = tex.text.match_indices(run);
                let (at, _) = places.next()?;
                places.next().is_none().then_some(at..at + run.len())
            });
        match found.next() {
            Some(span) => tex.place(span),
            None => Place::file(&self.path),
        }
    }
}

/// The document as Markdown, comments included, with what was wrong in converting it.
pub fn markdown(
    document: &Document,
    title: &str,
    context: Context,
) -> Result<(String, Vec<Diagnostic>, Option<Origins>), Diagnostic> {
    let kind = match document.format {
        DocumentFormat::Markdown => return Ok((text(&document.content)?, Vec::new(), None)),
        DocumentFormat::Tex => {
            let (tex, fault) = tex(document)?;
            let mut converted = from_tex::convert(&tex, &document.path, title, context);
            converted.findings.extend(fault);
            return Ok((
                converted.markdown,
                converted.findings,
                Some(converted.origins),
            ));
        }
        DocumentFormat::Html => "HTML",
        DocumentFormat::Pdf => "PDF",
    };
    let error = Diagnostic::error(format!(
        "this document is {kind}, which cannot be set in another form"
    ));
    Err(error
        .in_file(&document.path)
        .help("write it in Markdown or TeX"))
}

/// Markdown and TeX end a line at a lone CR too.
pub fn text(content: &Content) -> Result<String, Diagnostic> {
    Ok(content.text()?.replace('\r', "\n"))
}

pub fn bytes(document: &Document, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    match &document.content {
        Content::Exact(path) | Content::Typed(path) => files::read_limited(path, limit),
        Content::Literal(bytes) => Ok(bytes.to_vec()),
    }
}

/// TeX comes from packages, whose own tools may not mind a bad byte. So that is only a warning.
pub fn tex(document: &Document) -> Result<(String, Option<Diagnostic>), Diagnostic> {
    let decoded = files::decode(&bytes(document, files::MAX_TEXT_BYTES)?, files::UTF_8);
    let fault = decoded
        .fault(&document.path)
        .map(|it| it.with_severity(Severity::Warning));
    Ok((files::with_lf(&decoded.text).replace('\r', "\n"), fault))
}
