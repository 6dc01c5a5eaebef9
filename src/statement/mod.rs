//! Statements and editorials: from Markdown or TeX to the forms that readers and judges take.
//!
//! A document is read into a `tree`, joined with what its problem supplies into a `Page`, and
//! written by one of `html`, `typst`, `tex` and `markdown`. The same problem gives the same bytes.

mod bounds;
pub mod escape;
mod example;
mod from_tex;
mod html;
mod image;
mod markdown;
mod marks;
mod math;
mod page;
mod paragraph;
mod parse;
mod pdf;
mod polygon;
mod source;
mod tex;
mod tree;
mod typst;
mod words;

use std::time::Duration;

pub use from_tex::tex_to_markdown;
pub use page::Page;
use page::Samples;
pub use pdf::has_typst;
pub use polygon::Sections;

use crate::diagnostic::{Diagnostic, Severity};
use crate::problem::{Content, Document, DocumentFormat, Problem};
pub use crate::problem::{Sample, Shown};
use crate::program::config::Contest;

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

/// Pages in one file. With a `contest`, they follow a cover that lists them.
pub struct Booklet<'a> {
    pub contest: Option<&'a Contest>,
    /// At least one.
    pub pages: Vec<Page>,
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
            return source::finished(self.problem, document);
        }
        if form == Form::KattisTex
            && let Some(untouched) = source::kattis_tex(self.problem, document)?
        {
            return Ok(untouched);
        }
        let by_judge = matches!(form, Form::KattisMarkdown | Form::KattisTex);
        let page = Page::new(
            self,
            document,
            if by_judge {
                Samples::ByJudge
            } else {
                Samples::OnPage
            },
        )?;
        let mut gallery = image::Gallery::default();
        let (format, text) = match form {
            Form::Html => {
                return Booklet {
                    contest: None,
                    pages: vec![page],
                }
                .to_html();
            }
            Form::Pdf => {
                return Booklet {
                    contest: None,
                    pages: vec![page],
                }
                .to_pdf();
            }
            Form::KattisTex => (DocumentFormat::Tex, tex::kattis(&page, &mut gallery)),
            Form::KattisMarkdown | Form::Markdown => (
                DocumentFormat::Markdown,
                markdown::page(&page, image_prefix, &mut gallery),
            ),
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
        polygon::sections(self, Page::new(self, document, Samples::ByJudge)?)
    }

    /// The document as a page of a booklet.
    pub fn page(&self, document: &Document) -> Result<Page, Vec<Diagnostic>> {
        Page::new(self, document, Samples::OnPage)
    }
}

impl Booklet<'_> {
    pub fn to_html(&self) -> Result<Rendered, Vec<Diagnostic>> {
        Ok(self.rendered(DocumentFormat::Html, html::booklet(self)?.into()))
    }

    pub fn to_pdf(&self) -> Result<Rendered, Vec<Diagnostic>> {
        let (bytes, warnings) = pdf::compile(&typst::booklet(self))?;
        let mut rendered = self.rendered(DocumentFormat::Pdf, bytes);
        rendered.warnings.extend(warnings);
        Ok(rendered)
    }

    fn rendered(&self, format: DocumentFormat, bytes: Vec<u8>) -> Rendered {
        let warnings = self
            .pages
            .iter()
            .flat_map(|page| page.warnings.clone())
            .collect();
        Rendered {
            format,
            bytes,
            files: Vec::new(),
            warnings,
        }
    }

    fn title(&self) -> &str {
        match self.contest {
            Some(contest) => contest.title.as_deref().unwrap_or_default(),
            None => &self.pages[0].title,
        }
    }

    /// What a cover says under its title.
    fn subtitles(&self) -> Vec<&str> {
        let first = &self.pages[0];
        let kind = first
            .is_editorial
            .then(|| first.language.word(words::Word::Editorial));
        kind.into_iter()
            .chain(self.contest.and_then(|contest| contest.date.as_deref()))
            .collect()
    }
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

/// What is wrong with the problem's Markdown and typed transcripts. Nothing is run.
pub fn check(problem: &Problem) -> Vec<Diagnostic> {
    let explanations = problem.tests.iter().flat_map(|test| &test.explanations);
    let documents = problem
        .statements
        .iter()
        .chain(&problem.editorials)
        .chain(explanations);
    let mut findings: Vec<Diagnostic> = documents
        .filter(|document| document.format == DocumentFormat::Markdown)
        .flat_map(|document| page::read(problem, document).findings)
        .collect();
    for transcript in problem
        .tests
        .iter()
        .filter_map(|test| test.transcript.as_ref())
    {
        let stray = source::text(transcript).map(|text| example::stray_line(&text));
        findings.extend(stray.transpose().map(|line| {
            match line {
                Ok(line) => Diagnostic::error("this line does not say who writes it")
                    .in_file(transcript.path().unwrap_or(&problem.spec))
                    .on_line(line)
                    .help("start it with `<` for the judge or `>` for the solution"),
                Err(unreadable) => unreadable,
            }
        }));
    }
    // Another tool's package answers to that tool's Markdown.
    if problem.snapshot.is_none() {
        findings
            .iter_mut()
            .for_each(|finding| finding.severity = Severity::Warning);
    }
    findings
}
