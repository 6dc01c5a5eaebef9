//! What each of TeX's environments becomes.

use std::ops::Range;

use super::{Converter, Cursor, Mode, block, layout};
use crate::statement::tree::Alignment;

const MAX_COLUMNS: usize = 256;

impl<'a> Converter<'a> {
    pub(super) fn environment(&mut self, span: Range<usize>, cursor: &mut Cursor<'a>) -> String {
        let name = cursor.name();
        let end = format!(r"\end{{{name}}}");
        let name = name.trim_end_matches('*');
        if matches!(
            name,
            "verbatim" | "Verbatim" | "lstlisting" | "alltt" | "comment" | "example"
        ) {
            cursor.option();
            let code = self.source[cursor.until_verbatim(&end)]
                .trim_end()
                .trim_start_matches(['\r', '\n']);
            let shown = !matches!(name, "comment" | "example");
            return block(&if shown {
                layout::fenced("", code)
            } else {
                String::new()
            });
        }
        let part = cursor.until(&end);
        let mut body = self.cursor(part.clone());
        let skipped = match name {
            "equation" | "displaymath" => return self.formula(part, true),
            "math" => return self.formula(part, false),
            "align" | "gather" | "multline" | "eqnarray" => {
                return self.formula(span.start..cursor.at, true);
            }
            "Input" | "Output" | "Interaction" => {
                return block(format!("## {name}\n\n{}", self.blocks(part)).trim_end());
            }
            "itemize" | "description" | "shortitems" => return self.list(body, false),
            "enumerate" | "shortnums" => return self.list(body, true),
            "quote" | "quotation" => return block(&layout::quoted(&self.blocks(part))),
            "tabular" | "longtable" => return self.table(body),
            "tikzpicture" | "picture" | "pspicture" | "asy" => {
                self.warn(
                    span,
                    format!("a drawing ({name}) is left out; save it as an image"),
                );
                return String::new();
            }
            "problem" | "tutorial" => {
                if name == "problem" {
                    5
                } else {
                    1
                }
            }
            "center" | "flushleft" | "flushright" | "document" | "figure" | "table" | "small" => 0,
            "minipage" | "subfigure" | "multicols" => 1,
            "wrapfigure" => 2,
            _ => {
                self.warn(
                    span,
                    format!("the environment `{name}` is not converted; its text is kept"),
                );
                0
            }
        };
        if name != "center" {
            body.option();
        }
        body.skip_arguments(skipped);
        block(&self.blocks(body.take_rest()))
    }

    fn list(&mut self, body: Cursor<'a>, numbered: bool) -> String {
        let items = body
            .split(r"\item")
            .into_iter()
            .enumerate()
            .skip(1)
            .map(|(number, part)| {
                let mut item = self.cursor(part);
                let label = item
                    .option()
                    .map(|label| self.line(label))
                    .filter(|label| !label.is_empty());
                let label = label
                    .map(|label| format!("**{label}** "))
                    .unwrap_or_default();
                let marker = if numbered {
                    format!("{number}. ")
                } else {
                    "- ".into()
                };
                layout::item(&marker, &(label + &self.blocks(item.take_rest())))
            });
        block(&items.collect::<Vec<_>>().join("\n"))
    }

    fn table(&mut self, mut body: Cursor<'a>) -> String {
        body.option();
        let (mut letters, mut columns) = (self.cursor(body.argument()), Vec::new());
        loop {
            match letters.token() {
                "" => break,
                "{" => drop(letters.until("}")),
                "c" => columns.push(Alignment::Center),
                "r" => columns.push(Alignment::Right),
                "l" | "p" | "m" | "b" | "X" => columns.push(Alignment::Left),
                _ => {}
            }
        }
        let mode = Mode {
            cell: true,
            ..self.mode
        };
        let rows = body
            .split(r"\\")
            .into_iter()
            .map(|row| self.in_mode(mode, |it| it.row(row)));
        let mut rows: Vec<_> = rows
            .filter(|row| row.iter().any(|cell| !cell.is_empty()))
            .collect();
        let Some(width) = rows.iter().map(Vec::len).max() else {
            return String::new();
        };
        columns.resize(width.min(MAX_COLUMNS), Alignment::Left);
        rows.iter_mut()
            .for_each(|row| row.resize(columns.len(), String::new()));
        block(&layout::grid(&columns, &rows))
    }

    fn row(&mut self, part: Range<usize>) -> Vec<String> {
        let mut row = self.cursor(part);
        row.eat("[").then(|| row.until("]"));
        let mut cells = Vec::new();
        for part in row.split("&") {
            let mut cell = self.cursor(part.clone());
            cell.until(r"\multicolumn");
            if cell.rest().is_empty() {
                cells.push(self.line(part));
                continue;
            }
            let (spanned, _) = (cell.name().parse().unwrap_or(1_usize), cell.argument());
            cells.push(self.line(cell.argument()));
            cells.extend((1..spanned.min(MAX_COLUMNS)).map(|_| String::new()));
        }
        cells
    }
}
