//! Turns the harmless HTML of a Markdown document into the events that Markdown would give.
//!
//! No tag and no attribute is passed on: a known tag becomes an element of the tree, and any other
//! stays an `InlineHtml` event, which is printed as text. Starts and ends always pair up.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{
    Alignment, CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd,
    TextMergeWithOffset,
};
use regex::Regex;

use super::colour::{self, Colour};
use super::tree::Style;

pub type Spanned<'a> = (Event<'a>, Range<usize>);

/// Tags that only part paragraphs, and tags that mean nothing here. Neither needs its other half.
const PARTING: [&str; 5] = ["p", "div", "center", "figure", "figcaption"];
const EMPTY: [&str; 4] = ["thead", "tbody", "tfoot", "nobr"];
const MAX_DEPTH: usize = 64;

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let value = r#"(?:"[^"]*"|'[^']*'|[^ \t\n"'=<>`]+)"#;
    let attribute = format!(r"[ \t\n]+[a-zA-Z_:][a-zA-Z0-9_:.-]*(?: *= *{value})?");
    Regex::new(&format!(
        r"</?[a-zA-Z][a-zA-Z0-9]*(?:{attribute})*[ \t\n]*/?>"
    ))
    .expect("the pattern is valid")
});

/// An opening or a closing tag, as it is typed.
#[derive(Clone, Copy)]
pub struct Html<'a>(pub &'a str);

impl<'a> Html<'a> {
    fn name(self) -> String {
        let rest = self.0.trim_start_matches(['<', '/']);
        let name = rest.split(|c: char| !c.is_ascii_alphanumeric()).next();
        name.unwrap_or_default().to_ascii_lowercase()
    }

    fn closes(self) -> bool {
        self.0.starts_with("</")
    }

    fn attribute(self, wanted: &str) -> Option<&'a str> {
        let mut rest = self
            .0
            .trim_end_matches('>')
            .split_once(char::is_whitespace)?
            .1;
        while !rest.is_empty() {
            rest = rest.trim_start();
            let end = rest.find(|c: char| c == '=' || c.is_whitespace());
            let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
            let value;
            (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
                None => ("", after),
                Some(quoted) if quoted.starts_with(['"', '\'']) => {
                    quoted[1..].split_once(&quoted[..1])?
                }
                Some(bare) => bare.split_once(char::is_whitespace).unwrap_or((bare, "")),
            };
            if name.trim_end_matches('/').eq_ignore_ascii_case(wanted) {
                return Some(value);
            }
        }
        None
    }

    /// A property of its `style`, or else the attribute of that name.
    fn property(self, wanted: &str) -> Option<&'a str> {
        let rules = self.attribute("style").unwrap_or_default().split(';');
        let mut rules = rules.filter_map(|rule| rule.split_once(':'));
        match rules.find(|rule| rule.0.trim().eq_ignore_ascii_case(wanted)) {
            Some((_, value)) => value.split('!').next().map(str::trim),
            None => self.attribute(wanted),
        }
    }

    fn colour(self) -> Option<Colour> {
        colour::parse(self.property("color")?)
    }

    /// Whether a browser would keep its content from the reader.
    pub fn hides(self) -> bool {
        let is = |name, value: &str| {
            self.property(name)
                .is_some_and(|it| it.eq_ignore_ascii_case(value))
        };
        let is_zero = |name| {
            self.property(name)
                .is_some_and(|it| it.trim_end_matches(char::is_alphabetic).parse() == Ok(0.0))
        };
        self.attribute("hidden").is_some()
            || (self.name() == "template" && !self.closes())
            || is("display", "none")
            || is("visibility", "hidden")
            || is("color", "transparent")
            || is_zero("opacity")
            || is_zero("font-size")
            || self.colour() == Some(colour::WHITE)
    }

    /// In per cent of the text's width, which is taken as 720 pixels.
    pub fn width(self) -> Option<u8> {
        let width = self.property("width")?;
        let percent = match width.strip_suffix('%') {
            Some(percent) => percent.parse().ok()?,
            None => width.trim_end_matches("px").parse::<f64>().ok()? / 7.2,
        };
        Some(percent.clamp(1.0, 100.0) as u8)
    }

    /// What it does to text, for the tags that become `Tag::Emphasis`. Some do nothing.
    pub fn style(self) -> Option<Style> {
        Some(match &*self.name() {
            "b" | "strong" => Style::Strong,
            "i" | "em" | "var" => Style::Emphasis,
            "u" | "ins" => Style::Underlined,
            "s" | "del" | "strike" => Style::Struck,
            "sup" => Style::Raised,
            "sub" => Style::Lowered,
            _ => Style::Coloured(self.colour()?),
        })
    }

    /// The element that it and its other half make.
    fn element(self, in_block: bool) -> Option<Tag<'a>> {
        let name = self.name();
        Some(match &*name {
            "b" | "strong" | "i" | "em" | "var" | "u" | "ins" | "s" | "del" | "strike" | "sup"
            | "sub" | "span" | "font" | "small" | "code" | "tt" | "kbd" | "samp" => Tag::Emphasis,
            "a" => Tag::Link {
                link_type: LinkType::Inline,
                dest_url: decoded(self.attribute("href").unwrap_or_default()).into(),
                title: "".into(),
                id: "".into(),
            },
            _ if !in_block => return None,
            "ul" => Tag::List(None),
            "ol" => Tag::List(
                self.attribute("start")
                    .unwrap_or("1")
                    .parse::<u32>()
                    .ok()
                    .map(u64::from),
            ),
            "li" => Tag::Item,
            "table" => Tag::Table(Vec::<Alignment>::new()),
            "tr" => Tag::TableRow,
            "td" | "th" => Tag::TableCell,
            "blockquote" => Tag::BlockQuote(None),
            _ => Tag::Heading {
                level: HeadingLevel::try_from(name.strip_prefix('h')?.parse::<usize>().ok()?)
                    .ok()?,
                id: None,
                classes: Vec::new(),
                attrs: Vec::new(),
            },
        })
    }

    pub fn is_code(self) -> bool {
        matches!(&*self.name(), "code" | "tt" | "kbd" | "samp")
    }

    pub fn is_head_cell(self) -> bool {
        self.name() == "th"
    }

    /// How many columns a cell takes.
    pub fn columns(self) -> usize {
        let typed = self.attribute("colspan").and_then(|it| it.parse().ok());
        typed.unwrap_or(1).clamp(1, 64)
    }
}

fn decoded(text: &str) -> String {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", "\u{a0}"),
        ("&amp;", "&"),
    ];
    let mut text = text.to_owned();
    for (entity, character) in entities {
        text = text.replace(entity, character);
    }
    text
}

fn markdown(source: &str, part: Range<usize>) -> impl Iterator<Item = Spanned<'_>> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_MATH
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES;
    let start = part.start;
    TextMergeWithOffset::new(Parser::new_ext(&source[part], options).into_offset_iter())
        .map(move |(event, span)| (event, start + span.start..start + span.end))
}

pub fn events(source: &str) -> Vec<Spanned<'_>> {
    let mut events = Vec::new();
    let mut all = markdown(source, 0..source.len()).peekable();
    while let Some((event, mut span)) = all.next() {
        if event != Event::Start(Tag::HtmlBlock) {
            events.push((event, span));
            continue;
        }
        // A blank line ends a block of HTML, though its table or list goes on.
        let mut lines = Vec::new();
        while let Some((event, part)) = all.next() {
            match event {
                Event::End(TagEnd::HtmlBlock) => {
                    span.end = part.end;
                    if all
                        .next_if(|next| next.0 == Event::Start(Tag::HtmlBlock))
                        .is_none()
                    {
                        break;
                    }
                }
                _ => lines.push(part),
            }
        }
        let mut inner = Vec::new();
        split_block(source, span.clone(), &lines, &mut inner);
        events.push((Event::Start(Tag::HtmlBlock), span.clone()));
        events.extend(pair(inner, true));
        events.push((Event::End(TagEnd::HtmlBlock), span));
    }
    pair(events, false)
}

/// Cuts a block of HTML into its tags, its `<pre>` elements and the Markdown between them.
fn split_block<'a>(
    source: &'a str,
    span: Range<usize>,
    lines: &[Range<usize>],
    out: &mut Vec<Spanned<'a>>,
) {
    // The lines leave out the marks of a quotation around the block.
    let within = |part: Range<usize>| {
        let first = lines.partition_point(|line| line.end <= part.start);
        let lines = lines[first..]
            .iter()
            .take_while(move |line| line.start < part.end);
        lines.map(move |line| line.start.max(part.start)..line.end.min(part.end))
    };
    let mut at = span.start;
    while at < span.end {
        let found = TAG.find_at(&source[..span.end], at);
        let tag = found.map_or(span.end..span.end, |found| found.range());
        for line in within(at..tag.start) {
            inline_markdown(source, line, out);
        }
        at = tag.end;
        let html = Html(&source[tag.clone()]);
        if html.name() == "pre" && !html.closes() && !html.hides() {
            let mut rest = TAG.find_iter(&source[at..span.end]);
            let end = rest.find(|it| Html(it.as_str()).name() == "pre");
            let end = end.map_or(span.end..span.end, |it| at + it.start()..at + it.end());
            let code: String = within(at..end.start).map(|line| &source[line]).collect();
            let code = TAG.replace_all(&code, |tag: &regex::Captures| {
                let html = Html(&tag[0]);
                if html.hides() {
                    out.push((Event::InlineHtml(tag[0].to_owned().into()), at..end.start));
                }
                let is_markup = html.element(false).is_some();
                if is_markup { "" } else { html.0 }.to_owned()
            });
            let code = decoded(code.strip_prefix('\n').unwrap_or(&code));
            out.push((
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
                tag.clone(),
            ));
            out.push((Event::Text(code.into()), tag.clone()));
            out.push((Event::End(TagEnd::CodeBlock), tag));
            at = end.end;
        } else if !tag.is_empty() {
            out.push((Event::InlineHtml(html.0.into()), tag));
        }
    }
}

fn inline_markdown<'a>(source: &'a str, part: Range<usize>, out: &mut Vec<Spanned<'a>>) {
    let text = &source[part.clone()];
    let start = part.end - text.trim_start().len();
    let words = start..start + text.trim().len();
    let space = |at: usize| (Event::SoftBreak, at..at);
    if part.start < words.start {
        out.push(space(part.start));
    }
    let mut events: Vec<_> = markdown(source, words.clone()).collect();
    if matches!(events.first(), Some((Event::Start(Tag::Paragraph), _))) {
        events.retain(|it| {
            !matches!(
                it.0,
                Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph)
            )
        });
        out.extend(events);
    } else if !words.is_empty() {
        out.push((Event::Text(source[words.clone()].into()), words.clone()));
    }
    if words.end < part.end {
        out.push(space(words.end));
    }
}

/// An element that has started and not yet ended.
struct Open {
    /// That of its tag; `None` for an element of Markdown.
    name: Option<String>,
    /// Its place among the events.
    index: usize,
}

/// Replaces each known tag, and each pair of known tags that lie in the same element.
fn pair(events: Vec<Spanned>, in_block: bool) -> Vec<Spanned> {
    let (mut out, mut open) = (Vec::<Spanned>::new(), Vec::<Open>::new());
    for (event, span) in events {
        let Event::InlineHtml(typed) = &event else {
            match event {
                Event::Start(_) => open.push(Open {
                    name: None,
                    index: out.len(),
                }),
                Event::End(_) => while open.pop().is_some_and(|it| it.name.is_some()) {},
                _ => {}
            }
            out.push((event, span));
            continue;
        };
        let (html, name) = (Html(typed), Html(typed).name());
        // HTML lets cells, rows and items end without a tag.
        let ends: &[&str] = match (&*name, html.closes()) {
            ("td" | "th", false) | ("tr", true) => &["td", "th"],
            ("tr", false) | ("table" | "thead" | "tbody", true) => &["td", "th", "tr"],
            ("li", false) | ("ul" | "ol", true) => &["li"],
            _ => &[],
        };
        while let Some(last) =
            open.pop_if(|it| ends.contains(&it.name.as_deref().unwrap_or_default()))
        {
            close(&mut out, last.index, span.clone(), in_block);
        }
        let own = open
            .iter()
            .rev()
            .take(MAX_DEPTH)
            .take_while(|it| it.name.is_some())
            .position(|it| it.name.as_ref() == Some(&name));
        match &*name {
            _ if html.hides() => out.push((event, span)),
            "br" => out.push((Event::HardBreak, span)),
            "hr" if in_block => out.push((Event::Rule, span)),
            "img" if !html.closes() => {
                let image = Tag::Image {
                    link_type: LinkType::Inline,
                    dest_url: decoded(html.attribute("src").unwrap_or_default()).into(),
                    title: "".into(),
                    id: "".into(),
                };
                let description = decoded(html.attribute("alt").unwrap_or_default());
                out.push((Event::Start(image), span.clone()));
                out.push((Event::Text(description.into()), span.start..span.start));
                out.push((Event::End(TagEnd::Image), span));
            }
            _ if PARTING.contains(&&*name) => out.push((Event::Html("".into()), span)),
            _ if EMPTY.contains(&&*name) => {}
            _ if html.closes() && own.is_some() => {
                let depth = open.len() - 1 - own.unwrap_or_default();
                close(&mut out, open[depth].index, span, in_block);
                open.truncate(depth);
            }
            _ => {
                if !html.closes() && html.element(in_block).is_some() {
                    open.push(Open {
                        name: Some(name),
                        index: out.len(),
                    });
                }
                out.push((event, span));
            }
        }
    }
    out
}

/// Makes an element of the tag at `start` and all that follows it.
fn close(out: &mut Vec<Spanned>, start: usize, span: Range<usize>, in_block: bool) {
    let Event::InlineHtml(typed) = &out[start].0 else {
        return;
    };
    if let Some(tag) = Html(typed).element(in_block).map(Tag::into_static) {
        out.push((Event::End(tag.to_end()), span));
        out[start].0 = Event::Start(tag);
    }
}
