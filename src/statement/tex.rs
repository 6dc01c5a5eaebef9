//! Writes pages as LaTeX that needs only what the classes of problemtools, BAPCtools and Polygon load.

use super::Page;
use super::escape::tex;
use super::image::Gallery;
use super::tree::{self, Alignment, Block, Inline, Picture, Style, Table};

/// About how many characters of a table fit across the page, and how many pixels.
const PAGE_COLUMNS: usize = 85;
const PAGE_PIXELS: usize = 640;
/// LaTeX refuses lists that are nested deeper.
const MAX_LIST_DEPTH: usize = 4;

pub struct Writer<'a> {
    gallery: &'a mut Gallery,
    depth: usize,
    /// Whether what is written must not end a paragraph or a row.
    in_line: bool,
}

pub fn kattis(page: &Page, gallery: &mut Gallery) -> String {
    let title = tex(&page.title, false);
    let mut out = String::new();
    if title != page.title {
        out += &format!(
            "%% plainproblemname: {}\n",
            page.title.replace(char::is_control, " ")
        );
    }
    format!(
        "{out}\\problemname{{{title}}}\n\n{}\n",
        Writer::new(gallery).blocks(&page.blocks)
    )
}

fn environment(name: &str, body: &str) -> String {
    format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}")
}

fn code(text: &str) -> String {
    if !text.contains(r"\end") && !text.contains(|c: char| c.is_control() && c != '\n') {
        return environment("verbatim", text);
    }
    let lines: Vec<String> = text
        .lines()
        .map(|it| format!(r"\texttt{{{}~}}", tex(it, true)))
        .collect();
    environment("flushleft", &lines.join("\\\\\n"))
}

impl Writer<'_> {
    pub fn new(gallery: &mut Gallery) -> Writer<'_> {
        Writer {
            gallery,
            depth: 0,
            in_line: false,
        }
    }

    pub fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks
            .iter()
            .map(|block| self.block(block))
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Paragraph(inlines) => self.inlines(inlines).trim().to_owned(),
            Block::Heading(level, title) => {
                format!(
                    r"\{}section*{{{}}}",
                    "sub".repeat((level - 1).min(2)),
                    self.line(title)
                )
            }
            Block::Code(text) => code(text),
            Block::Quote(blocks) => self.nested("quote", &[blocks], |_| String::new()),
            Block::List {
                first_number,
                items,
            } => {
                let items: Vec<&[Block]> = items.iter().map(Vec::as_slice).collect();
                let name = if first_number.is_some() {
                    "enumerate"
                } else {
                    "itemize"
                };
                self.nested(name, &items, |index| match first_number {
                    None | Some(1) => r"\item ".into(),
                    Some(first) => format!(r"\item[{}.] ", first + index as u64),
                })
            }
            Block::Table(table) => environment("center", &self.table(table)),
            Block::Figure { pictures, caption } => {
                let mut lines: Vec<String> = pictures.iter().map(|it| self.picture(it)).collect();
                if !caption.is_empty() {
                    lines.push(format!("\n{{\\small {}}}", self.line(caption)));
                }
                environment("center", &lines.join("\n"))
            }
            Block::Rule => environment("center", "* * *"),
            Block::Slot(_) | Block::Sample(..) => String::new(),
        }
    }

    fn nested(&mut self, name: &str, items: &[&[Block]], lead: impl Fn(usize) -> String) -> String {
        self.depth += 1;
        let fits = self.depth <= MAX_LIST_DEPTH;
        let items = items
            .iter()
            .enumerate()
            .map(|(index, item)| match self.blocks(item) {
                body if !fits => body + "\n",
                body if body.starts_with('[') => lead(index) + "{}" + &body,
                body => lead(index) + &body,
            });
        let body = items.collect::<Vec<_>>().join("\n");
        self.depth -= 1;
        if fits { environment(name, &body) } else { body }
    }

    fn table(&mut self, table: &Table) -> String {
        let length = |column: usize| {
            let cells = table
                .rows
                .iter()
                .map(|row| tree::plain(&row[column]).chars().count());
            cells.max().unwrap_or(0) + 3
        };
        let total: usize = (0..table.columns.len()).map(length).sum();
        let columns = table
            .columns
            .iter()
            .enumerate()
            .map(|(column, alignment)| match alignment {
                _ if total > PAGE_COLUMNS && length(column) > 20 => {
                    format!("p{{{:.1}cm}}|", 13.0 * length(column) as f64 / total as f64)
                }
                Alignment::Center => "c|".into(),
                Alignment::Right => "r|".into(),
                Alignment::Left | Alignment::None => "l|".into(),
            });
        let mut out = format!(
            "\\begin{{tabular}}{{|{}}}\n\\hline\n",
            columns.collect::<String>()
        );
        for (index, row) in table
            .rows
            .iter()
            .enumerate()
            .skip(usize::from(!table.has_head()))
        {
            let cells = row.iter().map(|cell| match self.line(cell) {
                cell if index == 0 => format!(r"\textbf{{{cell}}}"),
                cell => cell,
            });
            out += &format!("{} \\\\ \\hline\n", cells.collect::<Vec<_>>().join(" & "));
        }
        out + r"\end{tabular}"
    }

    fn line(&mut self, inlines: &[Inline]) -> String {
        let outer = std::mem::replace(&mut self.in_line, true);
        let line = self.inlines(inlines);
        self.in_line = outer;
        line
    }

    fn inlines(&mut self, inlines: &[Inline]) -> String {
        let mut out = String::new();
        for inline in inlines {
            let written = self.inline(inline);
            if out.ends_with('$') && written.starts_with('$') {
                out += "{}";
            }
            out += &written;
        }
        out
    }

    fn inline(&mut self, inline: &Inline) -> String {
        match inline {
            Inline::Text(text) => tex(text, false),
            Inline::Code(text) => format!(r"\texttt{{{}}}", tex(text, true)),
            Inline::Display(formula) if !self.in_line => format!("$${}$$", formula.to_tex()),
            Inline::Math(formula) | Inline::Display(formula) => format!("${}$", formula.to_tex()),
            Inline::Styled(style, body) => {
                let command = match style {
                    Style::Emphasis => "emph",
                    Style::Strong => "textbf",
                    Style::Struck => "sout",
                    Style::Underlined => "underline",
                    Style::Raised => return format!(r"$^{{\text{{{}}}}}$", self.line(body)),
                    Style::Lowered => return format!(r"$_{{\text{{{}}}}}$", self.line(body)),
                    Style::Coloured(colour) => {
                        let shares = colour.map(|it| format!("{:.2}", f64::from(it) / 255.0));
                        return format!(
                            r"\textcolor[rgb]{{{}}}{{{}}}",
                            shares.join(","),
                            self.line(body)
                        );
                    }
                };
                format!(r"\{command}{{{}}}", self.line(body))
            }
            Inline::Link { url, body } => {
                let url = url
                    .replace('%', r"\%")
                    .replace('#', r"\#")
                    .replace('&', r"\&");
                format!(r"\href{{{url}}}{{{}}}", self.line(body))
            }
            Inline::Picture(picture) => self.picture(picture),
            Inline::Break if self.in_line => " ".into(),
            Inline::Break => "\\newline\n".into(),
        }
    }

    fn picture(&mut self, picture: &Picture) -> String {
        let fitting = picture.image.pixels.map_or(60, |(width, height)| {
            (100 * width / PAGE_PIXELS)
                .min(60 * width / height.max(1))
                .clamp(1, 100)
        });
        let share = picture.width.map_or(fitting, usize::from) as f64 / 100.0;
        format!(
            r"\includegraphics[width={share:.2}\textwidth]{{{}}}",
            self.gallery.add(&picture.image)
        )
    }
}
