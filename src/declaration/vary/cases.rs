//! Tells whether an input is a list of cases, and splits and joins such inputs.
//!
//! The layout and the constraints decide. Only version 1 of the recipes looks at a name.

use super::case::counter;
use crate::declaration::document::{Cell, Document, Row};
use crate::declaration::expr::{Expr, Slot};
use crate::declaration::model::{FILE, Fold, Item, ScopeId, Total};
use crate::declaration::{Declaration, RANDOM_VERSION};

/// The columns of the number of cases and of the cases themselves, in the row of the file.
const COUNT: usize = 0;
const LIST: usize = 2;

/// A file that is a number, followed by that many rows.
#[derive(Clone, Copy)]
pub struct Cases {
    pub count: Slot,
    pub scope: ScopeId,
    pub most: usize,
    /// Whether a row is one line without a list.
    is_line: bool,
}

impl Declaration {
    /// The same declaration for a caller who knows that each line is a case, if that can be so.
    /// The layout alone cannot tell such cases from one list. Steps are not affected.
    pub fn with_lines_as_cases(&self) -> Option<Self> {
        let rows = self.counted_rows()?;
        if !rows.is_line || !self.are_independent(rows) {
            return None;
        }
        Some(Self {
            lines_are_cases: true,
            ..self.clone()
        })
    }

    /// The most cases that an input holds, if it is a number followed by that many cases.
    pub fn most_cases(&self) -> Option<usize> {
        self.cases().map(|cases| cases.most)
    }

    /// Each case of a valid input as an input of its own, whether or not one case alone is allowed.
    pub fn split(&self, input: &[u8]) -> Option<Vec<Vec<u8>>> {
        let (cases, mut document) = (self.cases()?, Document::read(&self.model, input)?);
        let rows = std::mem::take(cases.rows(&mut document)?);
        let alone = |row| {
            cases.fill(&mut document, vec![row]);
            document.write(&self.model)
        };
        Some(rows.into_iter().map(alone).collect())
    }

    /// The cases of several valid inputs as one input, if that is valid.
    pub fn join(&self, inputs: &[&[u8]]) -> Option<Vec<u8>> {
        let (cases, mut rows) = (self.cases()?, Vec::new());
        let mut document = Document::read(&self.model, inputs.first()?)?;
        for input in inputs {
            rows.append(cases.rows(&mut Document::read(&self.model, input)?)?);
        }
        cases.fill(&mut document, rows);
        let joined = document.write(&self.model);
        Document::read(&self.model, &joined).map(|_| joined)
    }

    /// How many cases like these a bound such as `sum(n) <= 10^5` leaves room for.
    pub(super) fn room_for(&self, cases: Cases, rows: &[Row]) -> usize {
        let room = |total: &Total| {
            let [(_, Expr::Slot(size))] = total.feeds[..] else {
                return None;
            };
            if total.fold != Fold::Sum
                || total.over != FILE
                || self.model.scope_of(size) != cases.scope
            {
                return None;
            }
            let column = self.model.column_of(size);
            let sum: i128 = rows
                .iter()
                .filter_map(|row| row.get(column)?.number())
                .sum();
            // Where the total's range is not known, it is most likely that of one term.
            let (whole, one) = (self.range_of(total.slot).1, self.range_of(size).1);
            let most = if whole < one.saturating_mul(cases.most as i128) {
                whole
            } else {
                one
            };
            usize::try_from(most.saturating_mul(rows.len() as i128).checked_div(sum)?).ok()
        };
        self.model
            .totals
            .iter()
            .filter_map(room)
            .min()
            .unwrap_or(usize::MAX)
    }

    /// The cases as the newest version or the caller knows them.
    pub(super) fn cases(&self) -> Option<Cases> {
        if self.lines_are_cases {
            self.counted_rows()
        } else {
            self.cases_in(RANDOM_VERSION)
        }
    }

    /// The cases as the steps of a version know them.
    pub(in crate::declaration) fn cases_in(&self, version: u32) -> Option<Cases> {
        let rows = self.counted_rows()?;
        let is_cases = if version >= 2 {
            // `n` and then n lines is far more often one list than n cases of one line.
            !rows.is_line && self.are_independent(rows)
        } else {
            let name = self.model.vars[rows.count].name.to_lowercase();
            name.starts_with('t') || (!rows.is_line && name != "n")
        };
        is_cases.then_some(rows)
    }

    fn counted_rows(&self) -> Option<Cases> {
        let scopes = &self.model.scopes;
        let [Item::Value(count), Item::EndLine, Item::Block(scope)] = scopes[FILE].body[..] else {
            return None;
        };
        if scopes[scope].inline || counter(&self.model, scope) != Some((count, 0)) {
            return None;
        }
        let is_part = |item: &&Item| matches!(item, Item::EndLine | Item::Block(_));
        Some(Cases {
            count,
            scope,
            most: usize::try_from(self.range_of(count).1).unwrap_or(usize::MAX),
            is_line: scopes[scope].body.iter().filter(is_part).count() <= 1,
        })
    }

    /// Whether no row depends on the number of rows, on its own position or on another row.
    /// A sum over the file may still bound them together.
    fn are_independent(&self, rows: Cases) -> bool {
        let model = &*self.model;
        let looks_outside = |formula: &Expr| {
            let slots = formula.slots();
            slots.contains(&rows.count) || slots.contains(&model.scopes[rows.scope].counter)
        };
        let is_inside = |scope: ScopeId| model.encloses(rows.scope, scope);
        let has_rule = model
            .checks
            .iter()
            .any(|check| is_inside(model.homes[check.point]) && looks_outside(&check.condition));
        let has_count = model
            .scopes
            .iter()
            .skip(1)
            .any(|scope| is_inside(scope.parent) && looks_outside(&scope.count()));
        let has_structure = model
            .structures
            .iter()
            .any(|structure| structure.over == FILE);
        let has_subscript = model
            .columns
            .iter()
            .any(|column| column.outer == rows.scope);
        // The lines of a grid are rows of one list too.
        let is_grid = model
            .scopes
            .iter()
            .any(|scope| scope.parent == rows.scope && scope.in_grid);
        !(has_rule || has_count || has_structure || has_subscript || is_grid)
    }
}

impl Cases {
    pub fn rows(self, document: &mut Document) -> Option<&mut Vec<Row>> {
        match &mut document.root[LIST] {
            Cell::Rows(rows) => Some(rows),
            _ => None,
        }
    }

    pub fn fill(self, document: &mut Document, rows: Vec<Row>) {
        document.root[COUNT] = Cell::Number(rows.len() as i128);
        document.root[LIST] = Cell::Rows(rows);
    }
}
