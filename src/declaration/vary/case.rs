//! One case of an input, or a whole input that has no cases, with its sizes and what they count.

use crate::declaration::Declaration;
use crate::declaration::document::{Cell, Row};
use crate::declaration::expr::{Expr, Slot};
use crate::declaration::model::{Form, Item, Key, Model, ScopeId};
use crate::declaration::structure::Shape;

pub struct Case<'a> {
    pub declaration: &'a Declaration,
    pub scope: ScopeId,
    pub row: &'a mut Row,
}

/// The variable that counts a list, and what is added to it: `(n, -1)` for `repeat n - 1`.
pub fn counter(model: &Model, scope: ScopeId) -> Option<(Slot, i128)> {
    match &model.scopes[scope].form {
        Form::Counted(count, _) => count.shifted_slot(),
        _ => None,
    }
}

/// Visits every value and list in a row, each list after what it holds.
pub fn visit(
    model: &Model,
    scope: ScopeId,
    row: &mut Row,
    visitor: &mut dyn FnMut(&Item, &mut Cell),
) {
    for (item, cell) in model.scopes[scope].body.iter().zip(row) {
        if let (Item::Block(inner), Cell::Rows(rows)) = (item, &mut *cell) {
            rows.iter_mut()
                .for_each(|row| visit(model, *inner, row, visitor));
        }
        visitor(item, cell);
    }
}

/// About how many values' worth of memory a cell takes.
pub fn weight(cell: &Cell) -> usize {
    match cell {
        Cell::Rows(rows) => rows.iter().flatten().map(weight).sum(),
        Cell::Text(text) => 1 + text.len() / 8,
        Cell::Number(_) => 1,
        Cell::Fixed => 0,
    }
}

/// The items at `places`. A list that is shorter than the one they were meant for wraps around.
pub fn rearranged<T: Clone>(items: &[T], places: &[usize]) -> Vec<T> {
    places
        .iter()
        .filter_map(|place| items.get(place.checked_rem(items.len())?))
        .cloned()
        .collect()
}

impl<'a> Case<'a> {
    pub fn model(&self) -> &'a Model {
        &self.declaration.model
    }

    pub fn visit(&mut self, mut visitor: impl FnMut(&Item, &mut Cell)) {
        visit(&self.declaration.model, self.scope, self.row, &mut visitor);
    }

    /// The value of a number that the case itself holds.
    pub fn get(&self, slot: Slot) -> Option<i128> {
        match self.row.get(self.model().column_of(slot)) {
            Some(&Cell::Number(value)) if self.model().scope_of(slot) == self.scope => Some(value),
            _ => None,
        }
    }

    pub fn set(&mut self, slot: Slot, value: usize) {
        let column = self.model().column_of(slot);
        self.row[column] = Cell::Number(value as i128);
    }

    pub fn most(&self, slot: Slot) -> usize {
        usize::try_from(self.declaration.range_of(slot).1.max(0)).unwrap_or(usize::MAX)
    }

    /// The case's own sizes, with their values.
    pub fn sizes(&self) -> Vec<(Slot, usize)> {
        let size = |item: &Item| match *item {
            Item::Value(slot) if self.model().is_size(slot) => {
                Some((slot, usize::try_from(self.get(slot)?).ok()?))
            }
            _ => None,
        };
        self.model().scopes[self.scope]
            .body
            .iter()
            .filter_map(size)
            .collect()
    }

    /// Whether a list or a word is as long as `size` says, and by how much it is longer.
    pub fn follows(&self, size: Slot) -> impl Fn(&Item, &Cell) -> Option<i128> + use<'a> {
        let (declaration, value) = (self.declaration, self.get(size));
        let most = declaration.range_of(size).1;
        move |item, cell| match (item, cell) {
            (&Item::Block(list), _) => counter(&declaration.model, list)
                .filter(|own| own.0 == size)
                .map(|own| own.1),
            (&Item::Value(word), Cell::Text(text)) => {
                let is_tied = declaration.model.checks.iter().any(|check| {
                    let slots = check.condition.slots();
                    slots.contains(&word) && slots.contains(&size)
                });
                (is_tied
                    && Some(text.len() as i128) == value
                    && declaration.range_of(word).1 == most)
                    .then_some(0)
            }
            _ => None,
        }
    }

    /// Makes `size` the number of `places`, and all that it counts the old items at those places.
    pub fn rearrange(&mut self, size: Slot, places: &[usize]) {
        let follows = self.follows(size);
        self.visit(|item, cell| {
            let Some(shift) = follows(item, cell) else {
                return;
            };
            let length = usize::try_from(places.len() as i128 + shift).unwrap_or(0);
            let places = &places[..length.min(places.len())];
            match cell {
                Cell::Rows(rows) => *rows = rearranged(rows, places),
                Cell::Text(text) => *text = rearranged(text, places),
                _ => {}
            }
        });
        self.set(size, places.len());
    }

    /// Puts lists back in the shapes that they must have, keeping what it can of their order.
    pub fn restore_shapes(&mut self) {
        let model = self.model();
        for structure in model
            .structures
            .iter()
            .filter(|structure| structure.required)
        {
            let [Key::Number(Expr::Slot(slot))] = structure.keys[..] else {
                continue;
            };
            let (scope, column) = (model.scope_of(slot), model.column_of(slot));
            let (_, high) = self.declaration.range_of(slot);
            self.visit(|item, cell| {
                if let (&Item::Block(own), Cell::Rows(rows)) = (item, cell)
                    && own == scope
                {
                    restore(structure.shape, rows, column, high);
                }
            });
        }
    }
}

pub fn number(cell: &Cell) -> i128 {
    if let Cell::Number(value) = cell {
        *value
    } else {
        0
    }
}

fn restore(shape: Shape, rows: &mut [Row], column: usize, high: i128) {
    if matches!(shape, Shape::Sorted | Shape::Increasing) {
        rows.sort_by_key(|row| number(&row[column]));
    }
    if !matches!(
        shape,
        Shape::Permutation | Shape::Distinct | Shape::Increasing
    ) {
        return;
    }
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by_key(|&row| number(&rows[row][column]));
    let mut last = i128::MIN;
    for (rank, &row) in (1..).zip(&order) {
        let ceiling = high.saturating_sub(order.len() as i128 - rank);
        last = if shape == Shape::Permutation {
            rank
        } else {
            number(&rows[row][column]).max(last + 1).min(ceiling)
        };
        rows[row][column] = Cell::Number(last);
    }
}
