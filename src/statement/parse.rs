//! Reads Markdown into a tree, and says where its constants, formulas and images are wrong.
//!
//! The text has lost its comments already. Every event is either read or skipped with its whole
//! element, so elements in an order that only HTML can give do not end the document early.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use pulldown_cmark::{Event, Tag};

use super::image::Image;
use super::math::Formula;
use super::mentions::{self, Mention, Mentioned};
use super::source::Source;
use super::tags::{self, Html, Spanned};
use super::tree::{self, Alignment, Block, Inline, Picture, Style, Table};
use super::words::{Language, Word};
use super::{marks, paragraph};
use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::program::Constants;

const MAX_DEPTH: usize = 64;
/// Finding the line of each costs a pass over the file.
const MAX_FINDINGS: usize = 50;

/// What a document may refer to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub constants: &'a Constants,
    pub boundary: &'a Boundary,
    pub language: &'a Language,
}

#[derive(Default)]
pub struct Parsed {
    pub blocks: Vec<Block>,
    /// The source of each formula that names a constant.
    pub bounds: Vec<String>,
    pub mentions: Vec<Mention>,
    pub findings: Vec<Diagnostic>,
}

struct Reader<'a> {
    source: &'a Source,
    text: &'a str,
    context: Context<'a>,
    events: std::iter::Peekable<std::vec::IntoIter<Spanned<'a>>>,
    images: HashMap<String, Arc<Image>>,
    footnotes: HashMap<String, usize>,
    /// The labels of the footnotes that the text refers to.
    cited: HashSet<String>,
    section: Option<Word>,
    parsed: Parsed,
}

pub fn markdown(source: &Source, context: Context) -> Parsed {
    let events = tags::events(source.text());
    let (mut depth, mut cited) = (0, HashSet::new());
    for (event, span) in &events {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::FootnoteReference(label) => drop(cited.insert(label.to_lowercase())),
            _ => {}
        }
        if depth > MAX_DEPTH {
            let error = Diagnostic::error(format!("this is nested more than {MAX_DEPTH} deep"));
            return Parsed::failed(error.at(source.place(span.clone())));
        }
    }
    let mut reader = Reader {
        source,
        text: source.text(),
        context,
        events: events.into_iter().peekable(),
        images: HashMap::new(),
        footnotes: HashMap::new(),
        cited,
        section: None,
        parsed: Parsed::default(),
    };
    reader.parsed.findings = source.findings.clone();
    let blocks = reader.blocks(true);
    Parsed {
        blocks,
        ..reader.parsed
    }
}

impl Parsed {
    pub fn failed(error: Diagnostic) -> Parsed {
        Parsed {
            findings: vec![error],
            ..Parsed::default()
        }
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
        Event::End(_) | Event::Rule | Event::Html(_) => false,
        _ => true,
    }
}

impl<'a> Reader<'a> {
    fn report(&mut self, finding: Diagnostic, span: Range<usize>) {
        let findings = &mut self.parsed.findings;
        let alike = findings.iter().filter(|it| it.severity == finding.severity);
        if alike.count() < MAX_FINDINGS {
            findings.push(finding.at(self.source.place(span)));
        }
    }

    fn mention(&mut self, what: Mentioned, span: Range<usize>) {
        let section = self.section;
        self.parsed.mentions.push(Mention {
            what,
            section,
            span,
        });
    }

    /// The tag that made an element, if HTML did.
    fn html(&self, span: &Range<usize>) -> Option<Html<'a>> {
        let typed = &self.text[span.clone()];
        typed.starts_with('<').then_some(Html(typed))
    }

    /// The items of a list or the parts of a table, up to its end.
    fn children<T>(&mut self, mut read: impl FnMut(&mut Self, Range<usize>) -> T) -> Vec<T> {
        let mut children = Vec::new();
        while let Some((event, span)) = self.events.next() {
            match event {
                Event::End(_) => break,
                Event::Start(_) => children.push(read(self, span)),
                Event::SoftBreak | Event::HardBreak | Event::Html(_) => {}
                _ => {
                    let error = Diagnostic::error("this stands outside every item and cell");
                    self.report(error.help("move it, or write Markdown"), span);
                }
            }
        }
        children
    }

    /// Blocks up to the end of the element around them; only those at the `top` may be slots.
    fn blocks(&mut self, top: bool) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            self.paragraph(top, &mut blocks);
            match self.events.next() {
                Some((Event::Start(Tag::Paragraph | Tag::HtmlBlock), _)) => {
                    blocks.extend(self.blocks(top));
                }
                Some((Event::Start(tag), span)) => blocks.extend(self.block(tag, span)),
                Some((Event::Rule, _)) => blocks.push(Block::Rule),
                Some((Event::Html(_), _)) => {}
                _ => return blocks,
            }
        }
    }

    /// A run of inline content, which a line that names a slot splits in two.
    fn paragraph(&mut self, top: bool, blocks: &mut Vec<Block>) {
        let mut inlines = Vec::new();
        while let Some((event, span)) = self.events.next_if(|(event, _)| is_inline(event)) {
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
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let after = self.text[span.end..].trim_start_matches([' ', '\t']);
        let alone = (before.is_empty() || before.ends_with('\n'))
            && (after.is_empty() || after.starts_with('\n'));
        let constant = self.context.constants.contains_key(name);
        marks::slot(name)
            .filter(|_| alone && !constant)
            .map(Block::Slot)
    }

    fn block(&mut self, tag: Tag, span: Range<usize>) -> Vec<Block> {
        vec![match tag {
            Tag::Heading { level, .. } => {
                let heading = Block::Heading((level as usize - 1).max(1), self.line());
                if matches!(heading, Block::Heading(1, _)) {
                    self.section = self.context.language.section(&heading);
                    self.mention(Mentioned::Section, span);
                }
                heading
            }
            Tag::List(first_number) => Block::List {
                first_number,
                items: self.children(|item, _| item.blocks(false)),
            },
            Tag::Table(columns) => return self.table(columns),
            Tag::CodeBlock(_) => {
                let mut code = String::new();
                while let Some((Event::Text(text), _)) = self.events.next() {
                    code.push_str(&text);
                }
                Block::Code(self.fill_code(code.trim_end_matches('\n')))
            }
            // Other tools print no footnote that nothing refers to, so juries keep notes there.
            Tag::FootnoteDefinition(label) if !self.cited.contains(&label.to_lowercase()) => {
                let kept = std::mem::take(&mut self.parsed);
                self.blocks(false);
                self.parsed = kept;
                let warning =
                    Diagnostic::warning("nothing refers to this footnote, so it is left out");
                self.report(
                    warning.help(format!("write `[^{label}]` in the text")),
                    span,
                );
                return Vec::new();
            }
            Tag::FootnoteDefinition(label) => {
                let (mark, mut blocks) = (self.footnote(&label), self.blocks(false));
                if let Some(Block::Paragraph(first)) = blocks.first_mut() {
                    first.splice(..0, [mark, Inline::text(" ")]);
                }
                return blocks;
            }
            Tag::BlockQuote(_) => Block::Quote(self.blocks(false)),
            _ => return self.blocks(false),
        }]
    }

    /// A table of HTML has no `columns`, and has a head only if it starts with `<th>`.
    fn table(&mut self, mut columns: Vec<Alignment>) -> Vec<Block> {
        let mut has_head = None;
        let rows = self.children(|row, _| {
            row.children(|cell, span| {
                let html = cell.html(&span).filter(|_| columns.is_empty());
                has_head.get_or_insert(html.is_none_or(Html::is_head_cell));
                let mut cells = vec![cell.line()];
                cells.resize(html.map_or(1, Html::columns), Vec::new());
                cells
            })
        });
        let mut rows: Vec<_> = rows.into_iter().map(|cells| cells.concat()).collect();
        let Some(has_head) = has_head else {
            return Vec::new();
        };
        if !has_head {
            rows.insert(0, Vec::new());
        }
        if columns.is_empty() {
            columns = vec![Alignment::None; rows.iter().map(Vec::len).max().unwrap_or(0)];
        }
        for row in &mut rows {
            row.resize(columns.len(), Vec::new());
        }
        vec![Block::Table(Table { columns, rows })]
    }

    /// The content of a cell or a heading, without space at its ends.
    fn line(&mut self) -> Vec<Inline> {
        paragraph::trimmed(self.inline_children())
    }

    /// Inline content up to the end of the element around it. A block in it gives its content.
    fn inline_children(&mut self) -> Vec<Inline> {
        let mut inlines = Vec::new();
        while let Some((event, span)) = self.events.next() {
            match event {
                Event::End(_) => break,
                _ if is_inline(&event) => self.inline(event, span, &mut inlines),
                Event::Start(_) => {
                    inlines.extend(self.line());
                    inlines.push(Inline::Break);
                }
                _ => inlines.push(Inline::text(" ")),
            }
        }
        paragraph::tidy(inlines)
    }

    fn inline(&mut self, event: Event, span: Range<usize>, out: &mut Vec<Inline>) {
        let inline = match event {
            Event::Text(text) => Inline::Text(self.prose(&text, span)),
            Event::Code(code) => Inline::Code(self.fill_code(&code)),
            Event::InlineMath(source) => self.formula(&source, span, Inline::Math),
            Event::DisplayMath(source) => self.formula(&source, span, Inline::Display),
            Event::HardBreak => Inline::Break,
            Event::FootnoteReference(label) => self.footnote(&label),
            Event::InlineHtml(html) => {
                if Html(&html).hides() {
                    let error =
                        Diagnostic::error("this HTML may hide text, which would be printed");
                    self.report(
                        error.help("remove it, or put it in a `<!-- comment -->`"),
                        span,
                    );
                } else if html.ends_with("/>") || html.starts_with("</") || html.contains('=') {
                    let warning = Diagnostic::warning("this HTML is shown as it is typed");
                    self.report(warning.help("use Markdown, or put it in backticks"), span);
                }
                Inline::text(&*html)
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let body = self.inline_children();
                match paragraph::web_address(&dest_url) {
                    Some(url) => Inline::Link { url, body },
                    None => return out.extend(body),
                }
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let description = self.inline_children();
                let width = self.html(&span).and_then(Html::width);
                let Some(image) = self.image(&dest_url, span) else {
                    return;
                };
                Inline::Picture(Picture {
                    image,
                    description,
                    width,
                })
            }
            Event::Start(tag) => {
                let body = self.inline_children();
                let style = match (self.html(&span), tag) {
                    (Some(html), _) if html.is_code() && tree::is_plain(&body) => {
                        return out.push(Inline::Code(tree::plain(&body)));
                    }
                    (Some(html), _) => html.style(),
                    (None, Tag::Strong) => Some(Style::Strong),
                    (None, Tag::Emphasis) => Some(Style::Emphasis),
                    (None, _) => Some(Style::Struck),
                };
                match style {
                    Some(style) => Inline::Styled(style, body),
                    None => return out.extend(body),
                }
            }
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
        marks::replace(code, |name| self.context.constants.get(name))
    }

    fn prose(&mut self, text: &str, span: Range<usize>) -> String {
        let (source, constants) = (self.text, self.context.constants);
        let escaped = |at: usize| source[..span.start + at].ends_with('\\');
        let typed = &source[span.clone()];
        if let Some((at, _)) = typed.match_indices('$').find(|&(at, _)| !escaped(at)) {
            let start = span.start + at;
            self.report(paragraph::stray_dollar(&source[start..]), start..start + 1);
        }
        if !escaped(0) && paragraph::is_link_comment(typed) {
            let error = Diagnostic::error("this looks like a comment, but would be printed");
            self.report(error.help("write it as `<!-- text -->`"), span.clone());
        }
        let mut live = marks::all(typed)
            .filter(|(_, place)| !escaped(place.start))
            .peekable();
        let filled = marks::replace(text, |name| {
            let (_, place) = live.next_if(|(typed, _)| *typed == name)?;
            let place = span.start + place.start..span.start + place.end;
            if constants.contains_key(name) {
                self.mention(Mentioned::Constant(name.to_owned()), place);
            } else {
                self.report(marks::unknown(name, constants), place);
            }
            constants.get(name)
        });
        let mut from = 0;
        for (number, digits) in mentions::numbers_in(&filled) {
            // One that a constant gave is not typed.
            let mut place = span.clone();
            if let Some(at) = typed[from..].find(&digits) {
                from += at + digits.len();
                place = span.start + from - digits.len()..span.start + from;
            }
            self.mention(Mentioned::Number(number), place);
        }
        filled
    }

    fn formula(&mut self, source: &str, span: Range<usize>, kind: fn(Formula) -> Inline) -> Inline {
        let constants = self.context.constants;
        let formula = match Formula::parse(source, constants) {
            Ok(formula) => formula,
            Err(mistake) => {
                let start = self.text[span.clone()]
                    .find(source)
                    .map(|at| span.start + at);
                let exact = start.map(|start| start + mistake.span.start..start + mistake.span.end);
                self.report(mistake.diagnostic, exact.unwrap_or(span));
                return Inline::Code(source.to_owned());
            }
        };
        let mut names_constant = false;
        for (name, _) in marks::all(source).filter(|mark| constants.contains_key(mark.0)) {
            self.mention(Mentioned::Constant(name.to_owned()), span.clone());
            names_constant = true;
        }
        if names_constant && formula.is_relation() {
            self.parsed.bounds.push(source.to_owned());
        }
        for bound in formula.bounds() {
            self.mention(Mentioned::Bound(bound), span.clone());
        }
        for number in formula.numbers() {
            self.mention(Mentioned::Number(number), span.clone());
        }
        kind(formula)
    }

    fn image(&mut self, link: &str, span: Range<usize>) -> Option<Arc<Image>> {
        self.mention(Mentioned::Image(link.to_owned()), span.clone());
        if !self.images.contains_key(link) {
            let folder = self.source.path.parent().unwrap_or(Path::new(""));
            let image = Image::load(link, folder, self.context.boundary);
            let image = image.map_err(|error| self.report(error, span)).ok()?;
            self.images.insert(link.to_owned(), image);
        }
        self.images.get(link).cloned()
    }
}
