//! Tables. Every row and every cell is kept, the empty ones too, as a table may be a board.

use std::ops::Range;

use super::{Converter, Cursor, Mode, block, layout};
use crate::statement::tree::Alignment;

const MAX_COLUMNS: usize = 256;

impl<'a> Converter<'a> {
    pub(super) fn table(&mut self, mut body: Cursor<'a>) -> String {
        body.option();
        let mut columns = self.columns(body.argument(), 0);
        let is_nested = self.mode.cell;
        let mode = Mode {
            cell: true,
            ..self.mode
        };
        let mut rows = Vec::new();
        for row in body.split(r"\\") {
            rows.push(self.in_mode(mode, |it| it.row(row)));
        }
        // What follows the last `\\` is a row only if it has cells.
        rows.pop_if(|last| last.len() == 1 && last[0].is_empty());
        if is_nested {
            return rows
                .iter()
                .map(|row| row.join(" "))
                .collect::<Vec<_>>()
                .join("<br>");
        }
        let Some(width) = rows.iter().map(Vec::len).max() else {
            return String::new();
        };
        // TeX does not say whether the first row is a head. That of a board has no words.
        let has_word = |cell: &String| {
            !cell.starts_with('!')
                && cell
                    .chars()
                    .filter(|it| it.is_alphabetic())
                    .map(char::len_utf8)
                    .sum::<usize>()
                    > 2
        };
        if rows.len() == 1 || !rows[0].iter().any(has_word) {
            rows.insert(0, Vec::new());
        }
        columns.resize(width, Alignment::Left);
        for row in &mut rows {
            row.resize(width, String::new());
        }
        block(&layout::grid(&columns, &rows))
    }

    fn columns(&self, part: Range<usize>, depth: usize) -> Vec<Alignment> {
        let (mut letters, mut columns) = (self.cursor(part), Vec::new());
        while columns.len() < MAX_COLUMNS {
            match letters.token() {
                "" => break,
                "{" => drop(letters.until("}")),
                "*" if depth < 2 => {
                    let times = letters.name().parse().unwrap_or(1).min(MAX_COLUMNS);
                    columns.extend(self.columns(letters.argument(), depth + 1).repeat(times));
                }
                "c" | "C" => columns.push(Alignment::Center),
                "r" | "R" => columns.push(Alignment::Right),
                "l" | "L" | "p" | "m" | "b" | "X" => columns.push(Alignment::Left),
                _ => {}
            }
        }
        columns
    }

    fn row(&mut self, part: Range<usize>) -> Vec<String> {
        let mut row = self.cursor(part.clone());
        row.eat("*");
        if row.rest().starts_with('[') {
            row.option();
        }
        let mut cells = Vec::new();
        for part in row.split("&") {
            let mut cell = self.cursor(part.clone());
            cell.until(r"\multicolumn");
            let spanned = cell.name().parse().unwrap_or(1_usize);
            cells.push(self.line(part));
            cells.extend((1..spanned.min(MAX_COLUMNS)).map(|_| String::new()));
        }
        if cells.len() > MAX_COLUMNS {
            self.fail(
                part,
                format!("this row has more than {MAX_COLUMNS} cells"),
                "split the table",
            );
            cells.truncate(MAX_COLUMNS);
        }
        cells
    }
}
