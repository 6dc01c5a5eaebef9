//! Writes pages as plain Markdown with `$…$` mathematics, for judges that render it themselves.

use super::escape::{markdown, markdown_code, markdown_fence, markdown_line};
use super::image::Gallery;
use super::tree::{self, Alignment, Block, Example, Inline, Picture, Style, Table, Turn};
use super::words::{Language, Word};
use super::{Page, colour};

/// How a judge's site knows a formula.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Dollars,
    /// `~x~` in a line, and `$$x$$` on its own.
    Dmoj,
}

struct Writer<'a> {
    dialect: Dialect,
    language: &'a Language,
    image_prefix: &'a str,
    gallery: &'a mut Gallery,
    in_table: bool,
}

pub fn page(page: &Page, dialect: Dialect, image_prefix: &str, gallery: &mut Gallery) -> String {
    let mut writer = Writer {
        dialect,
        language: &page.language,
        image_prefix,
        gallery,
        in_table: false,
    };
    writer.blocks(&page.blocks) + "\n"
}

pub fn fenced(info: &str, code: &str) -> String {
    let fence = markdown_fence(code, 3);
    format!("{fence}{info}\n{code}\n{fence}")
}

/// An item of a list: its marker, and its later lines indented to match.
pub fn item(marker: &str, body: &str) -> String {
    let indent = " ".repeat(marker.len());
    let lines = body.lines().enumerate().map(|(index, line)| match line {
        _ if index == 0 => format!("{marker}{line}"),
        "" => String::new(),
        _ => format!("{indent}{line}"),
    });
    lines
        .reduce(|above, line| above + "\n" + &line)
        .unwrap_or(marker.trim().to_owned())
}

pub fn quoted(body: &str) -> String {
    body.lines()
        .map(|line| format!("> {line}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

/// A table whose first row is its head.
pub fn grid(columns: &[Alignment], rows: &[Vec<String>]) -> String {
    let line = |cells: &[String]| format!("| {} |", cells.join(" | "));
    let rule = columns.iter().map(|column| match column {
        Alignment::Center => ":-:".to_owned(),
        Alignment::Right => "--:".to_owned(),
        Alignment::Left | Alignment::None => "---".to_owned(),
    });
    let mut lines: Vec<String> = rows.iter().map(|row| line(row)).collect();
    lines.insert(lines.len().min(1), line(&rule.collect::<Vec<_>>()));
    lines.join("\n")
}

/// Markdown's own marks where they are sure to work between these neighbours, and else HTML.
pub fn styled(style: Style, words: &str, before: Option<char>, after: Option<char>) -> String {
    let (mark, tag) = match style {
        Style::Emphasis => ("*", "em"),
        Style::Strong => ("**", "strong"),
        Style::Struck => ("", "s"),
        Style::Underlined => ("", "u"),
        Style::Raised => ("", "sup"),
        Style::Lowered => ("", "sub"),
        Style::Coloured(colour) => {
            return format!(
                "<span style=\"color:{}\">{words}</span>",
                colour::hex(colour)
            );
        }
    };
    let is_apart =
        |next: Option<char>| next.is_none_or(|it| it.is_whitespace() || ".,;:!?()".contains(it));
    let is_edge = |it: char| it == '*' || it.is_whitespace();
    if mark.is_empty()
        || !is_apart(before)
        || !is_apart(after)
        || words.is_empty()
        || words.starts_with(is_edge)
        || words.ends_with(is_edge)
    {
        format!("<{tag}>{words}</{tag}>")
    } else {
        format!("{mark}{words}{mark}")
    }
}

/// Bars end a cell even inside a formula.
pub fn without_bars(formula: &str) -> String {
    formula.replace(r"\|", r"\Vert{}").replace('|', r"\vert{}")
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
            Block::Paragraph(inlines) => {
                let lines: Vec<String> = self.inlines(inlines).lines().map(markdown_line).collect();
                lines.join("\n").trim().to_owned()
            }
            Block::Heading(level, title) => {
                format!(
                    "{} {}",
                    "#".repeat(level + 1),
                    self.inlines(title).replace('\n', " ")
                )
            }
            Block::Code(code) => fenced("", code),
            Block::Quote(blocks) => quoted(&self.blocks(blocks)),
            Block::List {
                first_number,
                items,
            } => {
                let items = (0..).zip(items).map(|(index, blocks)| {
                    let marker =
                        first_number.map_or("- ".into(), |first| format!("{}. ", first + index));
                    item(&marker, &self.blocks(blocks))
                });
                items.collect::<Vec<_>>().join("\n")
            }
            Block::Table(table) => self.table(table),
            Block::Figure { pictures, caption } => {
                let pictures: Vec<String> = pictures.iter().map(|it| self.picture(it)).collect();
                let caption = self.block(&Block::Paragraph(caption.clone()));
                format!("{}\n\n{caption}", pictures.join(" "))
                    .trim_end()
                    .to_owned()
            }
            Block::Rule => "* * *".into(),
            Block::Slot(_) => String::new(),
            Block::Sample(number, example) => self.sample(*number, example),
        }
    }

    fn table(&mut self, table: &Table) -> String {
        self.in_table = true;
        let mut row = |row: &Vec<Vec<Inline>>| row.iter().map(|cell| self.inlines(cell)).collect();
        let rows: Vec<Vec<String>> = table.rows.iter().map(&mut row).collect();
        self.in_table = false;
        grid(&table.columns, &rows)
    }

    fn sample(&self, number: usize, example: &Example) -> String {
        let numbered = |word, number| self.text(&self.language.numbered(word, number));
        let mut parts = vec![format!("## {}", numbered(Word::Sample, number))];
        let labelled = |word, text| {
            format!(
                "**{}**\n\n{}",
                self.text(self.language.word(word)),
                fenced("", text)
            )
        };
        match example {
            Example::Data { input, answer } => {
                parts.push(fenced(&format!("input{number}"), input));
                parts.push(fenced(&format!("output{number}"), answer));
            }
            Example::Dialogue(turns) => parts.extend(turns.iter().map(|turn| match turn {
                Turn::Read(text) => labelled(Word::Read, text),
                Turn::Write(text) => labelled(Word::Write, text),
                Turn::Pass(pass) => format!("### {}", numbered(Word::Pass, *pass)),
            })),
        }
        parts.join("\n\n")
    }

    /// On DMOJ, `~`, `$$`, `\(` and `\[` each start a formula.
    fn text(&self, text: &str) -> String {
        if self.dialect == Dialect::Dollars {
            return markdown(text);
        }
        let pieces = text.split_inclusive(['~', '$', '[', '\\']).map(|piece| {
            match piece.char_indices().next_back() {
                Some((at, sign @ ('~' | '$' | '[' | '\\'))) => {
                    format!("{}&#{};", markdown(&piece[..at]), u32::from(sign))
                }
                _ => markdown(piece),
            }
        });
        pieces.collect()
    }

    fn formula(&self, tex: &str) -> String {
        match self.dialect {
            Dialect::Dollars => format!("${tex}$"),
            Dialect::Dmoj => format!("~{}~", tex.replace('~', r"\ ")),
        }
    }

    fn inlines(&mut self, inlines: &[Inline]) -> String {
        let mut out = String::new();
        for (index, inline) in inlines.iter().enumerate() {
            let after = inlines.get(index + 1).map(|next| match next {
                Inline::Text(text) => text.chars().next().unwrap_or('x'),
                _ => 'x',
            });
            let written = self.inline(inline, out.chars().next_back(), after);
            // Two formulas side by side would make another mark.
            if ['$', '~']
                .iter()
                .any(|&mark| out.ends_with(mark) && written.starts_with(mark))
            {
                out += "&#8203;";
            }
            out += &written;
        }
        out
    }

    fn inline(&mut self, inline: &Inline, before: Option<char>, after: Option<char>) -> String {
        match inline {
            Inline::Text(text) => self.text(text),
            Inline::Code(code) if self.in_table => markdown_code(&code.replace('|', r"\|")),
            Inline::Code(code) => markdown_code(code),
            Inline::Math(formula) | Inline::Display(formula) if self.in_table => {
                self.formula(&without_bars(&formula.to_tex()))
            }
            Inline::Math(formula) => self.formula(&formula.to_tex()),
            Inline::Display(formula) => format!("\n$${}$$\n", formula.to_tex()),
            Inline::Styled(style, body) => styled(*style, &self.inlines(body), before, after),
            Inline::Link { url, body } => format!("[{}]({url})", self.inlines(body)),
            Inline::Picture(picture) => self.picture(picture),
            Inline::Break if self.in_table => "<br>".into(),
            Inline::Break => "  \n".into(),
        }
    }

    fn picture(&mut self, picture: &Picture) -> String {
        let description = self.text(&tree::plain(&picture.description));
        format!(
            "![{description}]({}{})",
            self.image_prefix,
            self.gallery.add(&picture.image)
        )
    }
}
