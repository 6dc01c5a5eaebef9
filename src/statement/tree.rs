//! A document as every writer sees it: blocks of inline content, with constants filled in.

use std::sync::Arc;

pub use pulldown_cmark::Alignment;

use super::colour::Colour;
use super::image::Image;
use super::math::Formula;
use super::words::is_right_to_left;

#[derive(Clone, Debug)]
pub enum Block {
    Paragraph(Vec<Inline>),
    /// Level 1 is a section.
    Heading(usize, Vec<Inline>),
    Code(String),
    Quote(Vec<Block>),
    List {
        first_number: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Table(Table),
    /// Pictures side by side, centred.
    Figure {
        pictures: Vec<Picture>,
        caption: Vec<Inline>,
    },
    Rule,
    /// A place for something that the problem supplies. None is left in a page.
    Slot(Slot),
    /// A sample, counted from 1.
    Sample(usize, Example),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Constraints,
    Subtasks,
    Samples,
    NextSample,
}

/// The first row is the head, which may be empty. Every row has a cell in every column.
#[derive(Clone, Debug)]
pub struct Table {
    pub columns: Vec<Alignment>,
    pub rows: Vec<Vec<Vec<Inline>>>,
}

/// A sample, cut to what a page can show.
#[derive(Clone, Debug)]
pub enum Example {
    Data { input: String, answer: String },
    Dialogue(Vec<Turn>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    Read(String),
    Write(String),
    /// The start of a pass, counted from 1.
    Pass(usize),
}

#[derive(Clone, Debug)]
pub enum Inline {
    Text(String),
    Code(String),
    Math(Formula),
    Display(Formula),
    Styled(Style, Vec<Inline>),
    Link { url: String, body: Vec<Inline> },
    Picture(Picture),
    Break,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Emphasis,
    Strong,
    Struck,
    Underlined,
    Raised,
    Lowered,
    Coloured(Colour),
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub image: Arc<Image>,
    pub description: Vec<Inline>,
    /// In per cent of the width of the text.
    pub width: Option<u8>,
}

impl Inline {
    pub fn text(text: impl Into<String>) -> Inline {
        Inline::Text(text.into())
    }
}

impl Block {
    pub fn section(title: &str) -> Block {
        Block::Heading(1, vec![Inline::text(title)])
    }
}

impl Table {
    /// Only then may its columns run from right to left. A board must look the same in every language.
    pub fn has_right_to_left_words(&self) -> bool {
        self.rows
            .iter()
            .flatten()
            .any(|cell| plain(cell).contains(is_right_to_left))
    }

    pub fn has_head(&self) -> bool {
        self.rows
            .first()
            .is_some_and(|head| head.iter().any(|cell| !cell.is_empty()))
    }
}

pub fn is_plain(inlines: &[Inline]) -> bool {
    inlines
        .iter()
        .all(|inline| matches!(inline, Inline::Text(_)))
}

/// The words alone, for a place that takes no markup.
pub fn plain(inlines: &[Inline]) -> String {
    let words = |inline: &Inline| match inline {
        Inline::Text(text) | Inline::Code(text) => text.clone(),
        Inline::Math(formula) | Inline::Display(formula) => formula.to_tex(),
        Inline::Styled(_, body) | Inline::Link { body, .. } => plain(body),
        Inline::Picture(picture) => plain(&picture.description),
        Inline::Break => " ".to_owned(),
    };
    inlines.iter().map(words).collect()
}
