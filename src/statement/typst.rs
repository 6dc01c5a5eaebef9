//! Writes pages as a Typst document, in which all of the users' text is string literals.

use std::collections::BTreeMap;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::escape::typst_string as string;
use super::image::Image;
use super::tree::{self, Alignment, Block, Example, Inline, Picture, Style, Table, Turn};
use super::words::{Language, Word};
use super::{Booklet, Page};

/// How many characters of code fit on a line, and on half of one.
const LINE_COLUMNS: usize = 84;
const HALF_COLUMNS: usize = 40;

pub struct Source {
    pub text: String,
    /// By the names under which the text uses them.
    pub images: BTreeMap<String, Arc<Image>>,
}

struct Writer<'a> {
    language: &'a Language,
    images: &'a mut BTreeMap<String, Arc<Image>>,
}

pub fn booklet(booklet: &Booklet) -> Source {
    let mut images = BTreeMap::new();
    let mut text = String::from(include_str!("booklet.typ"));
    let (title, first) = (
        string(booklet.title()),
        language(&booklet.pages[0].language),
    );
    text += &format!("#show: booklet.with({title})\n#show: spoken.with({first})\n");
    if booklet.contest.is_some() {
        let rows = booklet.pages.iter().map(|page| {
            let named = [page.letter.as_deref().unwrap_or_default(), &page.title];
            array(
                named
                    .into_iter()
                    .chain(page.facts.iter().take(2).map(|fact| &*fact.1))
                    .map(string),
            )
        });
        let subtitles = array(booklet.subtitles().into_iter().map(string));
        text += &format!("#cover({title}, {subtitles}, {})\n", array(rows));
    }
    for page in &booklet.pages {
        let body = Writer {
            language: &page.language,
            images: &mut images,
        }
        .blocks(&page.blocks);
        let contest = if booklet.contest.is_some() {
            &title
        } else {
            "\"\""
        };
        text += &format!(
            "#spoken({}, problem({contest}, {}, {}, {})[\n{body}])\n",
            language(&page.language),
            page.label().as_deref().map_or("none".into(), string),
            string(&page.title),
            facts(page),
        );
    }
    Source { text, images }
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("({})", items.map(|item| item + ", ").collect::<String>())
}

/// The arguments of `spoken`.
fn language(language: &Language) -> String {
    let letters = |code: &str, most| {
        (2..=most).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let base = Some(language.base())
        .filter(|base| letters(base, 3))
        .unwrap_or("en".into());
    let region = language.code.replace("Hant", "TW");
    let region = region.split('-').skip(1).find(|part| letters(part, 2));
    let direction = if language.is_right_to_left() {
        "rtl"
    } else {
        "ltr"
    };
    format!(
        "{}, {}, {direction}",
        string(&base),
        region.map_or("none".into(), string)
    )
}

fn facts(page: &Page) -> String {
    let names: Vec<&str> = page.attachments.iter().map(|file| &*file.name).collect();
    let attachments =
        (!names.is_empty()).then(|| (page.language.word(Word::Attachments), names.join(", ")));
    let facts = page.facts.iter().chain(&attachments);
    array(facts.map(|(label, value)| format!("({}, {})", string(label), string(value))))
}

/// Code in which a word longer than the page may break. Others are left fit to be copied.
fn code(text: &str) -> String {
    let words = text
        .split_inclusive([' ', '\n'])
        .map(|word| match word.width() > LINE_COLUMNS {
            true => word
                .chars()
                .flat_map(|character| ['\u{200b}', character])
                .collect(),
            false => word.to_owned(),
        });
    string(&words.collect::<String>())
}

impl Writer<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks
            .iter()
            .map(|block| self.block(block))
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Paragraph(inlines) => self.inlines(inlines),
            Block::Heading(level, title) => {
                format!("#heading(level: {})[{}]", level + 1, self.inlines(title))
            }
            Block::Code(text) => format!("#listing({})", code(text)),
            Block::Quote(blocks) => format!("#quotation[{}]", self.blocks(blocks)),
            Block::List {
                first_number,
                items,
            } => {
                let items: String = items
                    .iter()
                    .map(|item| format!("[{}]", self.blocks(item)))
                    .collect();
                match first_number {
                    Some(first) => format!("#enum(start: {first}){items}"),
                    None => format!("#list(){items}"),
                }
            }
            Block::Table(table) => self.table(table),
            Block::Figure { pictures, caption } => {
                let pictures = array(pictures.iter().map(|picture| self.picture(picture)));
                format!("#illustration({pictures})[{}]", self.inlines(caption))
            }
            Block::Rule => "#line(length: 100%, stroke: thin)".into(),
            Block::Slot(_) => String::new(),
            Block::Sample(number, example) => self.sample(*number, example),
        }
    }

    fn table(&mut self, table: &Table) -> String {
        let columns = array(table.columns.iter().map(|column| match column {
            Alignment::Center => "center".into(),
            Alignment::Right => "end".into(),
            Alignment::Left | Alignment::None => "start".into(),
        }));
        let mut cells = |rows: &[Vec<Vec<Inline>>]| {
            array(
                rows.iter()
                    .flatten()
                    .map(|cell| format!("[{}]", self.inlines(cell))),
            )
        };
        let head = cells(&table.rows[..usize::from(table.has_head())]);
        format!("#tabular({columns}, {head}, {})", cells(&table.rows[1..]))
    }

    fn sample(&self, number: usize, example: &Example) -> String {
        let word = |word| string(self.language.word(word));
        let title = string(&self.language.numbered(Word::Sample, number));
        match example {
            Example::Data { input, answer } => {
                let wide = input
                    .lines()
                    .chain(answer.lines())
                    .any(|it| it.width() > HALF_COLUMNS);
                let labels = [Word::Input, Word::Output].map(word).join(", ");
                format!(
                    "#sample({title}, ({labels}), ({}, {}), {wide})",
                    code(input),
                    code(answer)
                )
            }
            Example::Dialogue(turns) => {
                let turns = array(turns.iter().map(|turn| match turn {
                    Turn::Read(text) => format!("(start, {})", code(text)),
                    Turn::Write(text) => format!("(end, {})", code(text)),
                    Turn::Pass(pass) => {
                        format!(
                            "(center, {})",
                            string(&self.language.numbered(Word::Pass, pass))
                        )
                    }
                }));
                format!(
                    "#dialogue({title}, {}, {}, {turns})",
                    word(Word::Read),
                    word(Word::Write)
                )
            }
        }
    }

    fn inlines(&mut self, inlines: &[Inline]) -> String {
        inlines.iter().map(|inline| self.inline(inline)).collect()
    }

    fn inline(&mut self, inline: &Inline) -> String {
        match inline {
            // Outside strings, Typst gives quotes the shape that the language calls for.
            Inline::Text(text) => (text.split_inclusive(['\'', '"']))
                .map(|piece| {
                    let words = piece.trim_end_matches(['\'', '"']);
                    format!("#{};{}", string(words), &piece[words.len()..])
                })
                .collect(),
            Inline::Code(text) => format!("#code({});", code(text)),
            Inline::Math(formula) => format!("#formula(${}$);", formula.to_typst()),
            Inline::Display(formula) => format!("#displayed(${}$);", formula.to_typst()),
            Inline::Styled(style, body) => {
                let function = match style {
                    Style::Emphasis => "emph",
                    Style::Strong => "strong",
                    Style::Struck => "strike",
                    Style::Raised => "super",
                };
                format!("#{function}[{}];", self.inlines(body))
            }
            Inline::Link { url, body } => {
                format!("#link({})[{}];", string(url), self.inlines(body))
            }
            Inline::Picture(picture) => format!("#{};", self.picture(picture)),
            Inline::Break => "#linebreak();".into(),
        }
    }

    fn picture(&mut self, picture: &Picture) -> String {
        let name = picture.image.name();
        self.images.insert(name.clone(), picture.image.clone());
        format!(
            "picture({}, {}, {}, {})",
            string(&name),
            string(&tree::plain(&picture.description)),
            picture
                .width
                .map_or("auto".into(), |width| format!("{width}%")),
            picture
                .image
                .pixels
                .map_or("none".into(), |(width, _)| width.to_string()),
        )
    }
}
