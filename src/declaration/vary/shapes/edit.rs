//! The edits of a document that several shapes need. None of them has to leave it valid.

use generators::Rng;

use super::roles::{Pair, Roles};
use crate::declaration::document::{Cell, Document, Row, list_in, rows_within};
use crate::declaration::expr::Slot;
use crate::declaration::model::{Model, ScopeId};
use crate::declaration::vary::case::counter;

pub struct Editor<'a> {
    pub roles: &'a Roles<'a>,
    pub model: &'a Model,
    pub document: Document,
    pub rng: Rng,
    pub variant: usize,
}

/// The value of a number, or the length of a word, in a row of its own scope.
pub fn size_in(model: &Model, row: &Row, slot: Slot) -> usize {
    let value = row[model.column_of(slot)].number().unwrap_or(0);
    value.clamp(0, 1 << 24) as usize
}

impl Pair {
    /// Writes two positions, counted from 1, into a row of the pair's scope.
    pub fn put(self, model: &Model, row: &mut Row, (a, b): (usize, usize)) {
        let mut positions = if self.order.is_some() && a > b {
            [b, a]
        } else {
            [a, b]
        };
        if self.is_half_open {
            positions[1] += 1;
        }
        for (slot, position) in self.slots.into_iter().zip(positions) {
            row[model.column_of(slot)] = Cell::Number(position as i128 - 1 + self.base);
        }
    }
}

impl Editor<'_> {
    pub fn set_all(&mut self, slot: Slot, value: i128) {
        for cell in self.document.cells_mut(self.model, slot) {
            *cell = Cell::Number(value);
        }
    }

    /// Cuts each occurrence of a list to at most `most` rows, and its count with it.
    pub fn cut(&mut self, list: ScopeId, most: usize) {
        let (model, parent) = (self.model, self.model.scopes[list].parent);
        for row in self.document.rows_mut(model, parent) {
            let Some(rows) = list_in(model, row, list) else {
                continue;
            };
            rows.truncate(most);
            let length = rows.len() as i128;
            if let Some((count, shift)) = counter(model, list)
                && model.scope_of(count) == parent
            {
                row[model.column_of(count)] = Cell::Number(length - shift);
            }
        }
    }

    /// Gives every pair what `positions` makes of its row's number and of its size.
    pub fn set_pairs(
        &mut self,
        mut positions: impl FnMut(&mut Rng, usize, usize) -> (usize, usize),
    ) {
        let model = self.model;
        for (index, pair) in self.roles.pairs.iter().enumerate() {
            let home = model.scope_of(pair.size);
            for holder in self.document.rows_mut(model, home) {
                let size = size_in(model, holder, pair.size).max(1);
                let rows = rows_within(model, home, holder, model.scope_of(pair.slots[0]));
                for (at, row) in rows.into_iter().enumerate() {
                    pair.put(model, row, positions(&mut self.rng, at + index, size));
                }
            }
        }
    }
}
