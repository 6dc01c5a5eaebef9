//! Writes pages as one HTML file with no scripts and no links to other files.

use super::escape::html;
use super::tree::{self, Alignment, Block, Example, Inline, Picture, Style, Table, Turn};
use super::words::{Language, Word};
use super::{Booklet, Page, TEMPLATES, colour, image};
use crate::diagnostic::Diagnostic;
use crate::files;

/// How every file starts, by which a later run knows that it may replace it.
pub const START: &str = "<!doctype html>\n<html data-written-by=setter ";

struct Writer<'a> {
    language: &'a Language,
    errors: &'a mut Vec<Diagnostic>,
}

pub fn booklet(booklet: &Booklet) -> Result<String, Vec<Diagnostic>> {
    let mut out = format!(
        "{START}{}>\n<meta charset=utf-8>\n\
         <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}{}</style>\n",
        attributes(booklet.language()),
        html(booklet.title()),
        TEMPLATES[1].1,
        own_style(booklet)?,
    );
    if let Some(logo) = &booklet.logo {
        out += &format!("<img class=logo alt=\"\" src=\"{}\">\n", logo.data_url()?);
    }
    if booklet.contest.is_some() {
        out += &cover(booklet);
    }
    let mut errors = Vec::new();
    if let Some((language, notes)) = &booklet.notes {
        let body = Writer {
            language,
            errors: &mut errors,
        }
        .blocks(notes);
        out += &format!(
            "<article class=notes {}>\n{body}</article>\n",
            attributes(language)
        );
    }
    for (index, page) in booklet.pages.iter().enumerate() {
        let body = Writer {
            language: &page.language,
            errors: &mut errors,
        }
        .blocks(&page.blocks);
        let (attributes, header) = (attributes(&page.language), header(page));
        out += &format!(
            "<article id=problem-{} {attributes}>\n{header}{body}</article>\n",
            index + 1
        );
    }
    if errors.is_empty() {
        Ok(out + "</html>\n")
    } else {
        Err(errors)
    }
}

/// The jury's style sheet, without its comments and with no way to end the element that holds it.
fn own_style(booklet: &Booklet) -> Result<String, Diagnostic> {
    let Some(path) = &booklet.look.style else {
        return Ok(String::new());
    };
    let (sheet, mut kept) = (files::read_text(path)?, String::new());
    let mut rest = sheet.as_str();
    while let Some((before, comment)) = rest.split_once("/*") {
        kept += before;
        rest = comment.split_once("*/").unwrap_or_default().1;
    }
    Ok((kept + rest).replace("</", r"<\/"))
}

fn attributes(language: &Language) -> String {
    let direction = if language.is_right_to_left() {
        "rtl"
    } else {
        "ltr"
    };
    format!("lang=\"{}\" dir={direction}", html(&language.code))
}

fn cover(booklet: &Booklet) -> String {
    let mut out = format!("<nav>\n<header><h1>{}</h1>", html(booklet.title()));
    out.extend(
        booklet
            .subtitles()
            .iter()
            .map(|line| format!("<p>{}</p>", html(line))),
    );
    out += "</header>\n<table>\n";
    for (index, row) in booklet.contents().iter().enumerate() {
        let (letter, title) = (html(row[0]), html(row[1]));
        out += &format!(
            "<tr><th>{letter}<td><a href=#problem-{}>{title}</a>",
            index + 1
        );
        out.extend(
            row[2..]
                .iter()
                .map(|limit| format!("<td><bdi>{}</bdi>", html(limit))),
        );
        out += "\n";
    }
    out + "</table>\n</nav>\n"
}

fn header(page: &Page) -> String {
    let mut out = String::from("<header>\n");
    out.extend(
        page.label()
            .map(|label| format!("<p class=label>{}</p>\n", html(&label))),
    );
    out += &format!("<h1>{}</h1>\n<p class=facts>", html(&page.title));
    for (label, value) in page.facts() {
        out += &format!("<span>{}: <bdi>{}</bdi></span> ", html(label), html(value));
    }
    let attachments = page.attachments.iter().map(|file| {
        let (name, mut bytes) = (html(&file.name), Vec::new());
        match &file.content {
            Some(content) if content.copy_to(&mut bytes).is_ok() => {
                let url = image::data_url("application/octet-stream", &bytes);
                format!("<a download=\"{name}\" href=\"{url}\">{name}</a>")
            }
            _ => name,
        }
    });
    if !page.attachments.is_empty() {
        let label = html(page.language.word(Word::Attachments));
        out += &format!(
            "<span>{label}: {}</span>",
            attachments.collect::<Vec<_>>().join(", ")
        );
    }
    out + "</p>\n</header>\n"
}

/// A newline just after `<pre>` is dropped, so one is put there for that.
fn pre(class: &str, text: &str) -> String {
    format!("<pre{class}>\n{}</pre>", html(text))
}

impl Writer<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks
            .iter()
            .map(|block| self.block(block) + "\n")
            .collect()
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Paragraph(inlines) => format!("<p>{}</p>", self.inlines(inlines)),
            Block::Heading(level, title) => {
                format!("<h{0}>{1}</h{0}>", level + 1, self.inlines(title))
            }
            Block::Code(code) => pre("", code),
            Block::Quote(blocks) => format!("<blockquote>\n{}</blockquote>", self.blocks(blocks)),
            Block::List {
                first_number,
                items,
            } => {
                let items: String = items
                    .iter()
                    .map(|item| format!("<li>{}", self.blocks(item)))
                    .collect();
                match first_number {
                    Some(first) => format!("<ol start={first}>\n{items}</ol>"),
                    None => format!("<ul>\n{items}</ul>"),
                }
            }
            Block::Table(table) => self.table(table),
            Block::Figure { pictures, caption } => {
                let pictures: Vec<String> = pictures.iter().map(|it| self.picture(it)).collect();
                let (pictures, caption) = (pictures.join(" "), self.inlines(caption));
                format!("<figure>{pictures}<figcaption>{caption}</figcaption></figure>")
            }
            Block::Rule => "<hr>".into(),
            Block::Slot(_) => String::new(),
            Block::Sample(number, example) => self.sample(*number, example),
        }
    }

    fn table(&mut self, table: &Table) -> String {
        let class = if table.has_head() { "" } else { " class=board" };
        let direction = if table.has_right_to_left_words() {
            ""
        } else {
            " dir=ltr"
        };
        let mut out = format!("<div class=table><table{class}{direction}>\n");
        for (index, row) in table
            .rows
            .iter()
            .enumerate()
            .skip(usize::from(!table.has_head()))
        {
            out += "<tr>";
            for (cell, alignment) in row.iter().zip(&table.columns) {
                let class = match alignment {
                    Alignment::Center => " class=c",
                    Alignment::Right => " class=r",
                    Alignment::Left | Alignment::None => "",
                };
                let tag = if index == 0 { "th" } else { "td" };
                out += &format!("<{tag}{class}>{}", self.inlines(cell));
            }
            out += "\n";
        }
        out + "</table></div>"
    }

    fn sample(&self, number: usize, example: &Example) -> String {
        let word = |word| html(self.language.word(word));
        let numbered = |word, number| html(&self.language.numbered(word, number));
        let title = format!("<h2>{}</h2>\n", numbered(Word::Sample, number));
        let turns = match example {
            Example::Dialogue(turns) => turns,
            Example::Data { input, answer } => {
                let sides = [(Word::SampleInput, input), (Word::SampleOutput, answer)];
                let sides = sides.map(|(side, text)| {
                    format!("<div><h3>{}</h3>{}</div>", word(side), pre("", text))
                });
                return format!("{title}<div class=sample>{}</div>", sides.concat());
            }
        };
        let turns = turns.iter().map(|turn| match turn {
            Turn::Read(text) => pre(&format!(" class=read title=\"{}\"", word(Word::Read)), text),
            Turn::Write(text) => pre(
                &format!(" class=write title=\"{}\"", word(Word::Write)),
                text,
            ),
            Turn::Pass(pass) => format!("<h4>{}</h4>", numbered(Word::Pass, *pass)),
        });
        let (read, write, turns) = (
            word(Word::Read),
            word(Word::Write),
            turns.collect::<String>(),
        );
        format!("{title}<div class=dialogue><h3>{read}</h3><h3>{write}</h3>{turns}</div>")
    }

    fn inlines(&mut self, inlines: &[Inline]) -> String {
        inlines.iter().map(|inline| self.inline(inline)).collect()
    }

    fn inline(&mut self, inline: &Inline) -> String {
        match inline {
            Inline::Text(text) => html(text),
            Inline::Code(code) => format!("<code>{}</code>", html(code)),
            Inline::Math(formula) => formula.to_mathml(false),
            Inline::Display(formula) => formula.to_mathml(true),
            Inline::Styled(style, body) => {
                let tag = match style {
                    Style::Emphasis => "em",
                    Style::Strong => "strong",
                    Style::Struck => "s",
                    Style::Underlined => "u",
                    Style::Raised => "sup",
                    Style::Lowered => "sub",
                    Style::Coloured(colour) => {
                        let (colour, body) = (colour::hex(*colour), self.inlines(body));
                        return format!("<span style=\"color:{colour}\">{body}</span>");
                    }
                };
                format!("<{tag}>{}</{tag}>", self.inlines(body))
            }
            Inline::Link { url, body } => {
                format!("<a href=\"{}\">{}</a>", html(url), self.inlines(body))
            }
            Inline::Picture(picture) => self.picture(picture),
            Inline::Break => "<br>".into(),
        }
    }

    fn picture(&mut self, picture: &Picture) -> String {
        let url = picture
            .image
            .data_url()
            .map_err(|error| self.errors.push(error))
            .unwrap_or_default();
        let width = picture
            .width
            .map(|width| format!(" style=\"width:{width}%\""))
            .unwrap_or_default();
        format!(
            "<img alt=\"{}\"{width} src=\"{url}\">",
            html(&tree::plain(&picture.description))
        )
    }
}
