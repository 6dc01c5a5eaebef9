//! Writes pages as a Typst document, in which all of the users' text is string literals.
//!
//! The document only calls the functions of `booklet.typ`, each of which a jury may replace.

use std::collections::BTreeMap;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::escape::typst_string as string;
use super::image::Image;
use super::tree::{self, Alignment, Block, Example, Inline, Picture, Style, Table, Turn};
use super::words::{Language, Word};
use super::{Booklet, Page, colour};

/// How many attachments are named under the title.
const MAX_NAMES: usize = 6;

pub struct Source {
    pub text: String,
    /// By the names under which the text uses them.
    pub images: BTreeMap<String, Arc<Image>>,
}

struct Writer<'a> {
    /// How many characters of code fit on a line.
    columns: usize,
    language: &'a Language,
    images: &'a mut BTreeMap<String, Arc<Image>>,
}

/// Starts a document with a call of `function`, which gets the title and the settings.
fn start(function: &str, booklet: &Booklet) -> Source {
    let mut images = BTreeMap::new();
    images.extend(booklet.logo.iter().map(|logo| (logo.name(), logo.clone())));
    let paper = match booklet.look.paper.unwrap_or("a4") {
        american @ ("letter" | "legal") => format!("us-{american}"),
        "b5" => "iso-b5".into(),
        other => other.into(),
    };
    let (title, first) = (string(booklet.title()), language(booklet.language()));
    let text = format!(
        "#show: {function}.with({title}, {})\n#show: spoken.with({first})\n",
        string(&paper)
    );
    Source { text, images }
}

fn columns(booklet: &Booklet) -> usize {
    match booklet.look.paper {
        Some("a5") => 58,
        Some("b5") => 70,
        _ => 84,
    }
}

/// An image file as content that takes the height of its box.
fn logo(booklet: &Booklet) -> String {
    match &booklet.logo {
        Some(logo) => format!("image({}, height: 100%)", string(&logo.name())),
        None => "none".into(),
    }
}

/// The arguments that say whose page this is: the contest, the logo, the label and the title.
fn heading(booklet: &Booklet, page: &Page) -> String {
    let contest = if booklet.contest.is_some() {
        booklet.title()
    } else {
        ""
    };
    let label = page.label().as_deref().map_or("none".into(), string);
    format!(
        "{}, {}, {label}, {}",
        string(contest),
        logo(booklet),
        string(&page.title)
    )
}

/// The first arguments of a cover.
fn cover(booklet: &Booklet) -> String {
    let subtitles = array(booklet.subtitles().into_iter().map(string));
    format!(
        "{}, {subtitles}, {}",
        string(booklet.title()),
        logo(booklet)
    )
}

pub fn booklet(booklet: &Booklet) -> Source {
    let Source {
        mut text,
        mut images,
    } = start("booklet", booklet);
    let mut blocks = |language, blocks: &[Block]| {
        Writer {
            columns: columns(booklet),
            language,
            images: &mut images,
        }
        .blocks(blocks)
    };
    if booklet.contest.is_some() {
        let rows = booklet
            .contents()
            .into_iter()
            .map(|row| array(row.into_iter().map(string)));
        text += &format!("#cover({}, {})\n", cover(booklet), array(rows));
    }
    if let Some((spoken, notes)) = &booklet.notes {
        text += &format!(
            "#spoken({}, notes[\n{}])\n",
            language(spoken),
            blocks(spoken, notes)
        );
    }
    for page in &booklet.pages {
        if booklet.look.right_hand_pages {
            text += "#pagebreak(to: \"odd\", weak: true)\n";
        }
        text += &format!(
            "#spoken({}, problem({}, {})[\n{}])\n",
            language(&page.language),
            heading(booklet, page),
            facts(page),
            blocks(&page.language, &page.blocks),
        );
    }
    Source { text, images }
}

/// Each section and each rule starts a slide.
pub fn slides(booklet: &Booklet) -> Source {
    let Source {
        mut text,
        mut images,
    } = start("slides", booklet);
    if booklet.contest.is_some() {
        text += &format!("#title-slide({})\n", cover(booklet));
    }
    for page in &booklet.pages {
        let mut writer = Writer {
            columns: columns(booklet),
            language: &page.language,
            images: &mut images,
        };
        let is_rule = |block: &Block| matches!(block, Block::Rule);
        let parts = page.blocks.split(is_rule);
        let mut slides: Vec<&[Block]> = parts
            .flat_map(|part| part.chunk_by(|_, next| !matches!(next, Block::Heading(1, _))))
            .collect();
        if slides.is_empty() {
            slides.push(&[]);
        }
        for slide in slides {
            let (language, body) = (language(&page.language), writer.blocks(slide));
            text += &format!(
                "#spoken({language}, slide({})[\n{body}])\n",
                heading(booklet, page)
            );
        }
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
    // A folder stands for all that it holds.
    let mut names: Vec<&str> = page
        .attachments
        .iter()
        .filter_map(|file| file.name.split_inclusive('/').next())
        .collect();
    names.dedup();
    if names.len() > MAX_NAMES {
        names.splice(MAX_NAMES - 2..names.len() - 1, ["…"]);
    }
    let label = page.language.word(Word::Attachments).to_owned();
    let attachments = (!names.is_empty()).then(|| (label, names.join(", ")));
    let facts = page.facts().chain(&attachments);
    array(facts.map(|(label, value)| format!("({}, {})", string(label), string(value))))
}

/// Code in which a word longer than the page may break. Others are left fit to be copied.
fn code(text: &str, columns: usize) -> String {
    let words = text
        .split_inclusive([' ', '\n'])
        .map(|word| match word.width() > columns {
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
            Block::Code(text) => format!("#listing({})", code(text, self.columns)),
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
            Block::Rule => "#rule()".into(),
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
        let direction = if table.has_right_to_left_words() {
            "auto"
        } else {
            "ltr"
        };
        format!(
            "#tabular({columns}, {head}, {}, {direction})",
            cells(&table.rows[1..])
        )
    }

    fn sample(&self, number: usize, example: &Example) -> String {
        let word = |word| string(self.language.word(word));
        let title = string(&self.language.numbered(Word::Sample, number));
        match example {
            Example::Data { input, answer } => {
                let wide = input
                    .lines()
                    .chain(answer.lines())
                    .any(|it| it.width() > self.columns / 2 - 2);
                let labels = [Word::SampleInput, Word::SampleOutput].map(word).join(", ");
                format!(
                    "#sample({title}, ({labels}), ({}, {}), {wide})",
                    code(input, self.columns),
                    code(answer, self.columns)
                )
            }
            Example::Dialogue(turns) => {
                let turns = array(turns.iter().map(|turn| match turn {
                    Turn::Read(text) => format!("(start, {})", code(text, self.columns)),
                    Turn::Write(text) => format!("(end, {})", code(text, self.columns)),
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
            Inline::Code(text) => format!("#code({});", code(text, self.columns)),
            Inline::Math(formula) => format!("#formula(${}$);", formula.to_typst()),
            Inline::Display(formula) => format!("#displayed(${}$);", formula.to_typst()),
            Inline::Styled(style, body) => {
                let function = match style {
                    Style::Emphasis => "emph",
                    Style::Strong => "strong",
                    Style::Struck => "strike",
                    Style::Underlined => "underline",
                    Style::Raised => "super",
                    Style::Lowered => "sub",
                    Style::Coloured(colour) => {
                        &format!("text(fill: rgb(\"{}\"))", colour::hex(*colour))
                    }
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
            "picture((..options) => image({}, ..options), {}, {}, {})",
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
