//! Columns of styled text.

use unicode_width::UnicodeWidthStr;

#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<String>>,
    /// The columns that are aligned to the right.
    right: Vec<usize>,
}

/// The columns that styled text takes.
pub fn width(cell: &str) -> usize {
    anstream::adapter::strip_str(cell)
        .map(UnicodeWidthStr::width)
        .sum()
}

impl Table {
    pub fn aligning_right(columns: impl IntoIterator<Item = usize>) -> Table {
        Table {
            rows: Vec::new(),
            right: columns.into_iter().collect(),
        }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    fn widths(&self) -> Vec<usize> {
        let mut widths = vec![0; self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for (column, cell) in self.rows.iter().flat_map(|row| row.iter().enumerate()) {
            widths[column] = widths[column].max(width(cell));
        }
        widths
    }

    /// Each row on an indented line. Columns with nothing in them take no room.
    pub fn render(&self) -> String {
        let (widths, mut text) = (self.widths(), String::new());
        for row in &self.rows {
            let mut line = String::new();
            for (column, cell) in row
                .iter()
                .enumerate()
                .filter(|&(column, _)| widths[column] > 0)
            {
                let padding = " ".repeat(widths[column] - width(cell));
                line += &if self.right.contains(&column) {
                    format!("  {padding}{cell}")
                } else {
                    format!("  {cell}{padding}")
                };
            }
            text += line.trim_end();
            text.push('\n');
        }
        text
    }
}
