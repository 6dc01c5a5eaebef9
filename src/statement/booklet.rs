//! Pages in one file, with the look that `setter.toml` asks for.

use std::path::Path;
use std::sync::Arc;

use super::image::Image;
use super::parse::{self, Context};
use super::source::{self, Source};
use super::tree::Block;
use super::words::{Language, Word, is_right_to_left};
use super::{Page, Rendered, html, pdf, typst};
use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::problem::{DocumentFormat, Problem};
use crate::program::config::{Contest, Look};
use crate::program::{Constants, Content};

/// The default look, by the names under which it is written out for a jury to change.
pub const TEMPLATES: [(&str, &str); 2] = [
    ("booklet.typ", include_str!("booklet.typ")),
    ("page.css", include_str!("page.css")),
];

pub struct Booklet<'a> {
    /// With a contest, the pages follow a cover that lists them.
    pub(super) contest: Option<&'a Contest>,
    /// At least one.
    pub(super) pages: Vec<Page>,
    pub(super) look: &'a Look,
    pub(super) boundary: &'a Boundary,
    pub(super) logo: Option<Arc<Image>>,
    /// What follows the cover.
    pub(super) notes: Option<(Language, Vec<Block>)>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Booklet<'a> {
    /// The settings are those of `first`, the problem of the first page.
    pub fn new(
        first: &'a Problem,
        pages: Vec<Page>,
        has_cover: bool,
    ) -> Result<Booklet<'a>, Vec<Diagnostic>> {
        let config = &*first.config;
        let (look, boundary) = (
            &config.look,
            config.boundary.as_ref().unwrap_or(&first.boundary),
        );
        let mut booklet = Booklet {
            contest: has_cover.then_some(&config.contest),
            warnings: pages
                .iter()
                .flat_map(|page| page.warnings.clone())
                .collect(),
            pages,
            look,
            boundary,
            logo: None,
            notes: None,
        };
        if let Some(path) = &look.logo {
            let logo = Image::load(&path.to_string_lossy(), Path::new(""), boundary);
            booklet.logo = Some(logo.map_err(|error| error.in_file(path))?);
        }
        if let Some(path) = look
            .notes
            .as_ref()
            .filter(|_| has_cover && !booklet.pages[0].is_editorial)
        {
            booklet.read_notes(path)?;
        }
        Ok(booklet)
    }

    /// `notes.de.md` beside `notes.md` is its translation.
    fn read_notes(&mut self, main: &Path) -> Result<(), Vec<Diagnostic>> {
        let language = self.language();
        let ending = main.extension().unwrap_or_default().to_string_lossy();
        let translations = [language.code.clone(), language.base()]
            .map(|code| main.with_extension(format!("{code}.{ending}")));
        let path = translations
            .iter()
            .find(|it| it.is_file())
            .map_or(main, |it| it.as_path());
        self.boundary.resolve(path)?;
        let context = Context {
            constants: &Constants::new(),
            boundary: self.boundary,
            language,
        };
        let source = Source::from_markdown(&source::text(&Content::Typed(path.to_owned()))?, path)?;
        let parsed = parse::markdown(&source, context);
        if parsed.findings.iter().any(Diagnostic::is_error) {
            return Err(parsed.findings);
        }
        // Notes that nobody translated must not be set from right to left.
        let language = if language.is_right_to_left() && !source.text().contains(is_right_to_left) {
            Language::new("en", self.look)
        } else {
            language.clone()
        };
        self.warnings.extend(parsed.findings);
        self.notes = Some((language, parsed.blocks));
        Ok(())
    }

    pub fn to_html(&self) -> Result<Rendered, Vec<Diagnostic>> {
        Ok(self.rendered(DocumentFormat::Html, html::booklet(self)?.into(), None))
    }

    pub fn to_pdf(&self) -> Result<Rendered, Vec<Diagnostic>> {
        let (bytes, warning) = pdf::compile(&typst::booklet(self), self)?;
        Ok(self.rendered(DocumentFormat::Pdf, bytes, warning))
    }

    pub fn to_slides(&self) -> Result<Rendered, Vec<Diagnostic>> {
        let (bytes, warning) = pdf::compile(&typst::slides(self), self)?;
        Ok(self.rendered(DocumentFormat::Pdf, bytes, warning))
    }

    fn rendered(
        &self,
        format: DocumentFormat,
        bytes: Vec<u8>,
        warning: Option<Diagnostic>,
    ) -> Rendered {
        Rendered {
            format,
            bytes,
            files: Vec::new(),
            warnings: self.warnings.iter().cloned().chain(warning).collect(),
        }
    }

    /// That of the cover.
    pub(super) fn language(&self) -> &Language {
        &self.pages[0].language
    }

    pub(super) fn title(&self) -> &str {
        match self.contest {
            Some(contest) => contest.title.as_deref().unwrap_or_default(),
            None => &self.pages[0].title,
        }
    }

    /// What a cover says under its title.
    pub(super) fn subtitles(&self) -> Vec<&str> {
        let mut lines = Vec::new();
        if self.pages[0].is_editorial {
            lines.push(self.language().word(Word::Editorial));
        }
        lines.extend(self.contest.and_then(|contest| contest.date.as_deref()));
        lines
    }

    /// For each page, its letter, its title and its limits. All rows are equally long.
    pub(super) fn contents(&self) -> Vec<Vec<&str>> {
        let width = 2 + self
            .pages
            .iter()
            .map(|page| page.limits.len())
            .max()
            .unwrap_or(0);
        let mut rows = Vec::new();
        for page in &self.pages {
            let mut row = vec![page.letter.as_deref().unwrap_or_default(), &page.title];
            row.extend(page.limits.iter().map(|limit| limit.1.as_str()));
            row.resize(width, "");
            rows.push(row);
        }
        rows
    }
}
