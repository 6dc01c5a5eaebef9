//! Statements and editorials: from Markdown or TeX to the forms that readers and judges take.
//!
//! A document loses what the jury hid in `source`, is read into a `tree` by `parse`, is joined
//! with what its problem supplies into a `Page`, and is written by one of `html`, `typst`, `tex`
//! and `markdown`. The same problem gives the same bytes.

mod booklet;
mod bounds;
mod check;
mod colour;
mod comments;
mod dollars;
pub mod escape;
mod example;
mod from_tex;
mod html;
mod image;
mod mapped;
mod markdown;
mod marks;
mod math;
mod mentions;
mod page;
mod paragraph;
mod parse;
mod pdf;
mod polygon;
mod source;
mod tags;
mod tex;
mod tree;
mod typst;
mod untouched;
mod wording;
mod words;

use std::time::Duration;

pub use booklet::{Booklet, TEMPLATES};
pub use check::check;
pub use html::START as HTML_START;
use markdown::Dialect;
pub use page::{Attachment, Page};
use page::{Samples, Surroundings};
pub use pdf::{START as PDF_START, has_typst};
pub use polygon::Sections;

use crate::diagnostic::Diagnostic;
use crate::problem::{Document, DocumentFormat, Problem};
pub use crate::problem::{Sample, Shown};
use crate::program::Content;

/// A problem with what only running it can tell.
pub struct Sheet<'a> {
    pub problem: &'a Problem,
    pub time_limit: Duration,
    pub samples: &'a [Sample],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Without the limits and the samples, which the judge adds.
    KattisMarkdown,
    KattisTex,
    /// With the samples, and without the title and the limits.
    Markdown,
    /// The same, with the marks by which DMOJ knows formulas.
    DmojMarkdown,
    /// Complete, and in need of no other file.
    Html,
    Pdf,
}

pub struct Rendered {
    /// That of the form asked for, unless the document was HTML or PDF to begin with.
    pub format: DocumentFormat,
    pub bytes: Vec<u8>,
    /// What must lie beside it, by relative name.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Diagnostic>,
}

/// A document as Markdown, to be kept in a native problem.
pub struct Converted {
    /// With its comments. TeX that could not be converted stands in further ones.
    pub markdown: String,
    pub findings: Vec<Diagnostic>,
}

impl Sheet<'_> {
    pub fn render(&self, document: &Document, form: Form) -> Result<Rendered, Vec<Diagnostic>> {
        self.render_linking(document, form, "")
    }

    /// As [`Sheet::render`], with `image_prefix` before the name of each image in Markdown.
    pub fn render_linking(
        &self,
        document: &Document,
        form: Form,
        image_prefix: &str,
    ) -> Result<Rendered, Vec<Diagnostic>> {
        if matches!(document.format, DocumentFormat::Html | DocumentFormat::Pdf) {
            return untouched::finished(self.problem, document);
        }
        if form == Form::KattisTex
            && let Some(untouched) = untouched::kattis_tex(self.problem, document)?
        {
            return Ok(untouched);
        }
        let samples = match form {
            Form::KattisMarkdown | Form::KattisTex => Samples::ByJudge,
            _ => Samples::OnPage,
        };
        let page = Page::new(self, document, samples)?;
        let mut gallery = image::Gallery::default();
        let mut markdown = |dialect| markdown::page(&page, dialect, image_prefix, &mut gallery);
        let (format, text) = match form {
            Form::Html => return Booklet::new(self.problem, vec![page], false)?.to_html(),
            Form::Pdf => return Booklet::new(self.problem, vec![page], false)?.to_pdf(),
            Form::KattisMarkdown | Form::Markdown => {
                (DocumentFormat::Markdown, markdown(Dialect::Dollars))
            }
            Form::DmojMarkdown => (DocumentFormat::Markdown, markdown(Dialect::Dmoj)),
            Form::KattisTex => (DocumentFormat::Tex, tex::kattis(&page, &mut gallery)),
        };
        Ok(Rendered {
            format,
            bytes: text.into(),
            files: gallery.finish()?,
            warnings: page.warnings,
        })
    }

    /// The document in the pieces that a Polygon package holds.
    pub fn polygon(&self, document: &Document) -> Result<Sections, Vec<Diagnostic>> {
        polygon::sections(self, document)
    }

    /// The document as a page of a booklet.
    pub fn page(&self, document: &Document) -> Result<Page, Vec<Diagnostic>> {
        Page::new(self, document, Samples::OnPage)
    }
}

pub fn to_markdown(problem: &Problem, document: &Document) -> Result<Converted, Diagnostic> {
    let around = Surroundings::new(problem, &document.language);
    let (markdown, findings, _) = source::markdown(document, around.title, around.context())?;
    Ok(Converted { markdown, findings })
}

pub fn title<'a>(problem: &'a Problem, language: &str) -> &'a str {
    problem
        .about
        .translated_titles
        .get(language)
        .unwrap_or(&problem.about.title)
}

/// An empty English statement, for a judge that must have one.
pub fn placeholder(problem: &Problem) -> Document {
    Document {
        language: "en".into(),
        format: DocumentFormat::Markdown,
        content: Content::Literal([].into()),
        path: problem.spec.clone(),
    }
}
