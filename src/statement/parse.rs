//! Reads Markdown into a tree, and says where its constants, formulas and images are wrong.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use pulldown_cmark::{Event, Options, Parser, Tag, TextMergeWithOffset};

use super::image::Image;
use super::math::Formula;
use super::tree::{Block, Inline, Picture, Style, Table};
use super::{marks, paragraph};
use crate::diagnostic::{Diagnostic, Place};
use crate::problem::{Constants, Problem};

const MAX_DEPTH: usize = 64;
/// Finding the line of each costs a pass over the file.
const MAX_FINDINGS: usize = 50;

#[derive(Default)]
pub struct Parsed {
    pub blocks: Vec<Block>,
    /// The source of each formula that names a constant.
    pub bounds: Vec<String>,
    pub findings: Vec<Diagnostic>,
}

type Events<'a> = std::iter::Peekable<std::vec::IntoIter<(Event<'a>, Range<usize>)>>;

struct Reader<'a> {
    source: &'a str,
    path: &'a Path,
    problem: &'a Problem,
    constants: &'a Constants,
    events: Events<'a>,
    images: HashMap<String, Arc<Image>>,
    footnotes: HashMap<String, usize>,
    parsed: Parsed,
}

pub fn markdown(source: &str, path: &Path, problem: &Problem) -> Parsed {
    let constants = marks::values(problem);
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_MATH
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES;
    let events: Vec<_> =
        TextMergeWithOffset::new(Parser::new_ext(source, options).into_offset_iter()).collect();
    let mut depth = 0;
    for (event, span) in &events {
        depth += usize::from(matches!(event, Event::Start(_)));
        depth -= usize::from(matches!(event, Event::End(_)));
        if depth > MAX_DEPTH {
            let error = Diagnostic::error(format!("this is nested more than {MAX_DEPTH} deep"));
            let findings = vec![error.at(Place::span(path, source, span.clone()))];
            return Parsed {
                findings,
                ..Parsed::default()
            };
        }
    }
    let mut reader = Reader {
        source,
        path,
        problem,
        constants: &constants,
        events: events.into_iter().peekable(),
        images: HashMap::new(),
        footnotes: HashMap::new(),
        parsed: Parsed::default(),
    };
    let blocks = reader.blocks(true);
    Parsed {
        blocks,
        ..reader.parsed
    }
}

fn is_inline(event: &Event) -> bool {
    use Tag::{Emphasis, Image, Link, Strikethrough, Strong};
    match event {
        Event::Start(tag) => {
            matches!(
                tag,
                Emphasis | Strong | Strikethrough | Link { .. } | Image { .. }
            )
        }
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

impl Reader<'_> {
    fn report(&mut self, finding: Diagnostic, span: Range<usize>) {
        let findings = &mut self.parsed.findings;
        if findings
            .iter()
            .filter(|it| it.severity == finding.severity)
            .count()
            < MAX_FINDINGS
        {
            findings.push(finding.at(Place::span(self.path, self.source, span)));
        }
    }

    /// What each element holds, up to the end of the element around them.
    fn children<T>(&mut self, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut children = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            children.push(read(self));
        }
        children
    }

    /// Blocks up to the end of the element around them; only those at the `top` may be slots.
    fn blocks(&mut self, top: bool) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            if self
                .events
                .peek()
                .is_some_and(|(event, _)| is_inline(event))
            {
                blocks.extend(paragraph::finish(self.inlines()));
            }
            match self.events.next() {
                Some((Event::Start(Tag::Paragraph), _)) => self.paragraph(top, &mut blocks),
                Some((Event::Start(tag), span)) => blocks.extend(self.block(tag, span)),
                Some((Event::Rule, _)) => blocks.push(Block::Rule),
                _ => return blocks,
            }
        }
    }

    /// A paragraph, which a line that names a slot splits in two.
    fn paragraph(&mut self, top: bool, blocks: &mut Vec<Block>) {
        let mut inlines = Vec::new();
        while let Some((event, span)) = self.events.next().filter(|(event, _)| is_inline(event)) {
            match self.slot(&event, &span).filter(|_| top) {
                Some(slot) => {
                    blocks.extend(paragraph::finish(std::mem::take(&mut inlines)));
                    blocks.push(slot);
                }
                None => self.inline(event, span, &mut inlines),
            }
        }
        blocks.extend(paragraph::finish(inlines));
    }

    fn slot(&self, event: &Event, span: &Range<usize>) -> Option<Block> {
        let Event::Text(text) = event else {
            return None;
        };
        let (name, _) = marks::at_start(text).filter(|&(_, length)| length == text.len())?;
        let before = self.source[..span.start].trim_end_matches([' ', '\t']);
        let after = self.source[span.end..].trim_start_matches([' ', '\t']);
        let alone = (before.is_empty() || before.ends_with('\n'))
            && (after.is_empty() || after.starts_with('\n'));
        let constant = self.constants.contains_key(name);
        marks::slot(name)
            .filter(|_| alone && !constant)
            .map(Block::Slot)
    }

    fn block(&mut self, tag: Tag, span: Range<usize>) -> Vec<Block> {
        vec![match tag {
            Tag::Heading { level, .. } => {
                Block::Heading((level as usize - 1).max(1), self.inline_children())
            }
            Tag::List(first_number) => Block::List {
                first_number,
                items: self.children(|item| item.blocks(false)),
            },
            Tag::Table(columns) => {
                let mut rows = self.children(|row| row.children(Self::inline_children));
                rows.iter_mut()
                    .for_each(|row| row.resize(columns.len(), Vec::new()));
                Block::Table(Table { columns, rows })
            }
            Tag::CodeBlock(_) => {
                let code = self.raw_children();
                Block::Code(self.fill_code(code.trim_end_matches('\n')))
            }
            Tag::HtmlBlock => {
                let text = paragraph::without_comments(&self.raw_children());
                if !text.trim().is_empty() {
                    self.report(html_is_text(), span);
                }
                return paragraph::finish(vec![Inline::Text(self.fill_code(text.trim()))]);
            }
            Tag::FootnoteDefinition(label) => {
                let (mark, mut blocks) = (self.footnote(&label), self.blocks(false));
                if let Some(Block::Paragraph(first)) = blocks.first_mut() {
                    first.splice(..0, [mark, Inline::text(" ")]);
                }
                return blocks;
            }
            _ => Block::Quote(self.blocks(false)),
        }]
    }

    fn raw_children(&mut self) -> String {
        let mut raw = String::new();
        while let Some((Event::Text(text) | Event::Html(text), _)) = self.events.next() {
            raw.push_str(&text);
        }
        raw
    }

    fn inlines(&mut self) -> Vec<Inline> {
        let mut inlines = Vec::new();
        while let Some((event, span)) = self.events.next_if(|(event, _)| is_inline(event)) {
            self.inline(event, span, &mut inlines);
        }
        inlines
    }

    fn inline_children(&mut self) -> Vec<Inline> {
        let inlines = self.inlines();
        self.events.next();
        paragraph::tidy(inlines)
    }

    fn inline(&mut self, event: Event, span: Range<usize>, out: &mut Vec<Inline>) {
        let inline = match event {
            Event::Text(text) => Inline::Text(self.text(&text, span)),
            Event::Code(code) => Inline::Code(self.fill_code(&code)),
            Event::InlineMath(source) => self.formula(&source, span, Inline::Math),
            Event::DisplayMath(source) => self.formula(&source, span, Inline::Display),
            Event::HardBreak => Inline::Break,
            Event::FootnoteReference(label) => self.footnote(&label),
            Event::InlineHtml(html) => match html.to_lowercase().replace([' ', '/'], "").as_str() {
                "<br>" => Inline::Break,
                comment if comment.starts_with("<!--") => return,
                _ => {
                    if html.ends_with("/>") || html.starts_with("</") || html.contains('=') {
                        self.report(html_is_text(), span);
                    }
                    Inline::text(&*html)
                }
            },
            Event::Start(Tag::Link { dest_url, .. }) => {
                let body = self.inline_children();
                match paragraph::web_address(&dest_url) {
                    Some(url) => Inline::Link { url, body },
                    None => return out.extend(body),
                }
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let description = self.inline_children();
                let Some(image) = self.image(&dest_url, span) else {
                    return;
                };
                Inline::Picture(Picture {
                    image,
                    description,
                    width: None,
                })
            }
            Event::Start(Tag::Strong) => Inline::Styled(Style::Strong, self.inline_children()),
            Event::Start(Tag::Emphasis) => Inline::Styled(Style::Emphasis, self.inline_children()),
            Event::Start(_) => Inline::Styled(Style::Struck, self.inline_children()),
            _ => Inline::text("\n"),
        };
        out.push(inline);
    }

    fn footnote(&mut self, label: &str) -> Inline {
        let next = self.footnotes.len() + 1;
        let number = *self.footnotes.entry(label.to_lowercase()).or_insert(next);
        Inline::Styled(Style::Raised, vec![Inline::Text(number.to_string())])
    }

    /// Code has double braces of its own, so an unknown name is no mistake there.
    fn fill_code(&self, code: &str) -> String {
        marks::replace(code, |name| self.constants.get(name))
    }

    fn text(&mut self, text: &str, span: Range<usize>) -> String {
        let (source, constants) = (self.source, self.constants);
        let escaped = |at: usize| source[..span.start + at].ends_with('\\');
        let typed = &source[span.clone()];
        if let Some((at, _)) = typed.match_indices('$').find(|&(at, _)| !escaped(at)) {
            let start = span.start + at;
            self.report(paragraph::stray_dollar(&source[start..]), start..start + 1);
        }
        let mut live = marks::all(typed)
            .filter(|(_, place)| !escaped(place.start))
            .peekable();
        marks::replace(text, |name| {
            let (_, place) = live.next_if(|(typed, _)| *typed == name)?;
            if !constants.contains_key(name) {
                let place = span.start + place.start..span.start + place.end;
                self.report(marks::unknown(name, constants), place);
            }
            constants.get(name)
        })
    }

    fn formula(&mut self, source: &str, span: Range<usize>, kind: fn(Formula) -> Inline) -> Inline {
        match Formula::parse(source, self.constants) {
            Ok(formula) => {
                if formula.is_relation() && marks::all(source).next().is_some() {
                    self.parsed.bounds.push(source.to_owned());
                }
                kind(formula)
            }
            Err(mistake) => {
                let start = self.source[span.clone()]
                    .find(source)
                    .map(|at| span.start + at);
                let exact = start.map(|start| start + mistake.span.start..start + mistake.span.end);
                self.report(mistake.diagnostic, exact.unwrap_or(span));
                Inline::Code(source.to_owned())
            }
        }
    }

    fn image(&mut self, link: &str, span: Range<usize>) -> Option<Arc<Image>> {
        if !self.images.contains_key(link) {
            let folder = self.path.parent().unwrap_or(Path::new(""));
            let image = Image::load(link, folder, &self.problem.boundary);
            let image = image.map_err(|error| self.report(error, span)).ok()?;
            self.images.insert(link.to_owned(), image);
        }
        self.images.get(link).cloned()
    }
}

fn html_is_text() -> Diagnostic {
    Diagnostic::warning("HTML is shown as it is typed").help("use Markdown, or put it in backticks")
}
