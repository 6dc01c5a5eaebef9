//! Reads matrices, cases and aligned lines.

use super::parse::Parser;
use super::{Mistake, Node, symbols};

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub layout: Layout,
    pub rows: Vec<Vec<Vec<Node>>>,
    /// The rows that have a line above them; the number of rows stands for one below the last.
    pub rules: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// Columns such as `l|cr`.
    Array(String),
    Matrix,
    Cases,
    /// Lines whose columns are right and left aligned in turn.
    Aligned,
    Gathered,
    Substack,
}

const ENVIRONMENTS: &str =
    "aligned, gathered, cases, array, matrix, pmatrix, bmatrix, Bmatrix, vmatrix or Vmatrix";

impl Table {
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// `l`, `c` or `r`.
    pub fn alignment(&self, column: usize) -> char {
        match &self.layout {
            Layout::Array(columns) => columns
                .chars()
                .filter(|&c| c != '|')
                .nth(column)
                .unwrap_or('c'),
            Layout::Cases => 'l',
            Layout::Aligned => ['r', 'l'][column % 2],
            Layout::Matrix | Layout::Gathered | Layout::Substack => 'c',
        }
    }

    /// The columns that have a line before them; their number stands for one after the last.
    pub fn column_rules(&self) -> Vec<usize> {
        let Layout::Array(columns) = &self.layout else {
            return Vec::new();
        };
        columns
            .match_indices('|')
            .enumerate()
            .map(|(seen, (at, _))| at - seen)
            .collect()
    }
}

impl Parser<'_> {
    /// A whole formula, in which `\\` starts a new line.
    pub fn lines(&mut self) -> Result<Vec<Node>, Mistake> {
        let mut rows = vec![vec![self.row()?]];
        while self.eat(r"\\") {
            self.skip_length();
            rows.push(vec![self.row()?]);
        }
        Ok(match rows.len() {
            1 => rows.concat().concat(),
            _ => vec![Node::Table(Table {
                layout: Layout::Gathered,
                rows,
                rules: Vec::new(),
            })],
        })
    }

    pub fn environment(&mut self, start: usize) -> Result<Node, Mistake> {
        let name = self.name(start)?;
        let (layout, brackets) = match name.trim_end_matches('*') {
            "aligned" | "align" | "split" | "eqnarray" => (Layout::Aligned, None),
            "gathered" | "gather" | "equation" | "multline" => (Layout::Gathered, None),
            "cases" | "dcases" => (Layout::Cases, None),
            "matrix" | "smallmatrix" => (Layout::Matrix, None),
            "pmatrix" => (Layout::Matrix, Some(['(', ')'].map(symbols::typed))),
            "bmatrix" => (Layout::Matrix, Some(['[', ']'].map(symbols::typed))),
            "Bmatrix" => (Layout::Matrix, Some(["{", "}"].map(symbols::named))),
            "vmatrix" => (Layout::Matrix, Some(["lvert", "rvert"].map(symbols::named))),
            "Vmatrix" => (Layout::Matrix, Some(["lVert", "rVert"].map(symbols::named))),
            "array" => {
                let columns = self.name(start)?.replace(' ', "");
                if !columns.chars().all(|column| "lcr|".contains(column)) {
                    return Err(self.mistake(start, "unknown columns", "use l, c, r and |"));
                }
                (Layout::Array(columns), None)
            }
            _ => {
                let message = format!("`{name}` is not an environment of formulas");
                return Err(self.mistake(start, &message, &format!("use {ENVIRONMENTS}")));
            }
        };
        let table = Node::Table(self.table(start, layout)?);
        if !self.eat(r"\end") || self.name(start)? != name {
            return Err(self.mistake(
                start,
                "this is never ended",
                &format!(r"add `\end{{{name}}}`"),
            ));
        }
        Ok(match brackets {
            Some([open, close]) => Node::Fenced {
                open,
                body: vec![table],
                close,
            },
            None => table,
        })
    }

    pub fn substack(&mut self, start: usize) -> Result<Node, Mistake> {
        let table = self
            .eat("{")
            .then(|| self.table(start, Layout::Substack))
            .transpose()?;
        let table = table.filter(|_| self.eat("}")).map(Node::Table);
        table.ok_or_else(|| self.mistake(start, "the lines are missing", "give them in braces"))
    }

    fn table(&mut self, start: usize, layout: Layout) -> Result<Table, Mistake> {
        let most = match &layout {
            Layout::Array(columns) => columns.chars().filter(|&column| column != '|').count(),
            Layout::Matrix | Layout::Aligned => usize::MAX,
            Layout::Cases => 2,
            Layout::Gathered | Layout::Substack => 1,
        };
        let mut table = Table {
            layout,
            rows: Vec::new(),
            rules: Vec::new(),
        };
        loop {
            while self.eat(r"\hline") {
                table.rules.push(table.rows.len());
            }
            let mut cells = vec![self.row()?];
            while self.eat("&") {
                cells.push(self.row()?);
            }
            if cells.len() > most {
                return Err(self.mistake(
                    start,
                    "a row of this has too many cells",
                    "remove an `&`",
                ));
            }
            let last = !self.eat(r"\\");
            self.skip_length();
            if !last || table.rows.is_empty() || cells != [Vec::new()] {
                table.rows.push(cells);
            }
            if last {
                return Ok(table);
            }
        }
    }
}
