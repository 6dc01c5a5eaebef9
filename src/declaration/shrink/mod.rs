//! Makes an input smaller while it stays valid and keeps failing.
//!
//! An edit is kept only if it makes the input shorter, or as long and earlier in byte order, so the
//! search ends.

mod dimension;
mod groups;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use super::Declaration;
use super::document::{Cell, Document, list_in};
use super::expr::Slot;
use super::model::{Kind, ScopeId};
use dimension::Dimension;

/// How many stretches of one length are tried in vain, at most, before shorter ones get their turn.
const MAX_MISSES: usize = 24;

/// Up to this many points, every two of them are tried together, as failures often hang on parity.
const ALL_PAIRS_UP_TO: usize = 24;

/// A graph may claim far more vertices than the input has bytes; those are shrunk as a plain number.
const MAX_POINTS_PER_BYTE: usize = 16;

/// Of more values or lists than this, only the first get attention one by one.
const MAX_SINGLES: usize = 300;

struct Shrinker<'a> {
    declaration: &'a Declaration,
    still_fails: &'a mut dyn FnMut(&[u8]) -> Option<bool>,
    best: Vec<u8>,
    document: Document,
    tried: HashSet<u64>,
    hasher: RandomState,
}

/// Nothing once the time is up.
type Progress<T = ()> = Option<T>;

impl Declaration {
    /// The smallest input found from `input` for which `still_fails` gives true; it is only ever
    /// shown valid ones. It stops the search by giving nothing. An invalid input is given back as it is.
    pub fn shrink(
        &self,
        input: &[u8],
        still_fails: &mut dyn FnMut(&[u8]) -> Option<bool>,
    ) -> Vec<u8> {
        let Some(document) = Document::read(&self.model, input) else {
            return input.to_vec();
        };
        let mut shrinker = Shrinker {
            declaration: self,
            still_fails,
            best: input.to_vec(),
            document,
            tried: HashSet::new(),
            hasher: RandomState::new(),
        };
        shrinker.run();
        shrinker.best
    }
}

impl Shrinker<'_> {
    fn run(&mut self) -> Progress {
        let declaration = self.declaration;
        let model = &*declaration.model;
        let read = || (0..model.vars.len()).filter(|slot| model.vars[*slot].kind.is_read());
        let dimensions: Vec<_> = read()
            .filter_map(|slot| Dimension::new(declaration, slot))
            .collect();
        let is_end_of_edge = |slot: &Slot| {
            model
                .graph_of(model.scope_of(*slot))
                .is_some_and(|graph| graph.ends.contains(&model.column_of(*slot)))
        };
        // Finer edits are tried only when coarser ones have nothing left to give.
        let mut stage = 0;
        while stage < 3 {
            let before = self.best.clone();
            match stage {
                0 => {
                    (1..model.scopes.len())
                        .filter(|scope| model.scopes[*scope].is_open_ended())
                        .try_for_each(|scope| self.cut_lists(scope))?;
                    for structure in &model.structures {
                        self.cut_groups(structure)?;
                    }
                    dimensions
                        .iter()
                        .try_for_each(|dimension| self.each_row(dimension, Self::cut_points))?;
                    read()
                        .filter(|slot| model.vars[*slot].kind.is_text())
                        .try_for_each(|slot| self.cut_words(slot))?;
                }
                1 => dimensions
                    .iter()
                    .try_for_each(|dimension| self.each_row(dimension, Self::cut_pairs))?,
                _ => {
                    let linked = dimensions.iter().filter(|dimension| dimension.has_links());
                    linked
                        .into_iter()
                        .try_for_each(|dimension| self.each_row(dimension, Self::renumber))?;
                    read()
                        .filter(|slot| !is_end_of_edge(slot))
                        .try_for_each(|slot| self.lower_values(slot))?;
                    if self.best == before && self.best.len() < 400 {
                        read()
                            .filter(is_end_of_edge)
                            .try_for_each(|slot| self.lower_values(slot))?;
                    }
                }
            }
            stage = if self.best == before { stage + 1 } else { 0 };
        }
        Some(())
    }

    /// Tries an edit, and says whether it was kept.
    fn attempt(&mut self, edit: impl FnOnce(&mut Document) -> Option<()>) -> Progress<bool> {
        let mut edited = self.document.clone();
        if edit(&mut edited).is_none() || edited == self.document {
            return Some(false);
        }
        let declaration = self.declaration;
        let written =
            Some(edited.write(&declaration.model)).filter(|bytes| declaration.is_valid(bytes));
        let Some(bytes) =
            written.or_else(|| declaration.conform_within(&edited, self.best.len().max(64) * 2))
        else {
            return Some(false);
        };
        let is_smaller = (bytes.len(), &bytes) < (self.best.len(), &self.best);
        if !is_smaller
            || !self.tried.insert(self.hasher.hash_one(&bytes))
            || !(self.still_fails)(&bytes)?
        {
            return Some(false);
        }
        self.document = Document::read(&declaration.model, &bytes)?;
        self.best = bytes;
        Some(true)
    }

    /// Applies `edit` to stretches of something `length` long: halves first, single entries last.
    fn by_stretches(
        &mut self,
        length: impl Fn(&mut Document) -> usize,
        edit: impl Fn(&mut Document, Range<usize>) -> Option<()>,
    ) -> Progress {
        let mut stretch = length(&mut self.document);
        while stretch > 0 {
            let (mut end, mut misses) = (length(&mut self.document), 0);
            while end > 0 && misses < MAX_MISSES {
                let start = end.saturating_sub(stretch);
                let is_kept = self.attempt(|document| edit(document, start..end))?;
                if !is_kept {
                    misses += 1;
                }
                // Where there are too many stretches to try them all, the tries are spread out.
                let total = length(&mut self.document);
                let gap = if is_kept {
                    0
                } else {
                    (total / MAX_MISSES).saturating_sub(stretch)
                };
                end = start.saturating_sub(gap).min(total);
            }
            // Even lengths keep the parity of a size, and the last, 1, changes it.
            stretch = match stretch.min(length(&mut self.document)) {
                3 => 2,
                4.. => (stretch / 2 + 1) & !1,
                short => short / 2,
            }
            .min(stretch - 1);
        }
        Some(())
    }

    /// Runs a step for each row that reads a dimension.
    fn each_row(
        &mut self,
        dimension: &Dimension,
        step: fn(&mut Self, &Dimension, usize) -> Progress,
    ) -> Progress {
        for at in 0..MAX_SINGLES {
            let Some(size) = self.size(dimension, at) else {
                break;
            };
            if size <= self.best.len() * MAX_POINTS_PER_BYTE {
                step(self, dimension, at)?;
            }
        }
        Some(())
    }

    fn size(&mut self, dimension: &Dimension, at: usize) -> Option<usize> {
        Some(
            dimension.size(
                self.document
                    .rows_mut(&self.declaration.model, dimension.scope)
                    .get(at)?,
            ),
        )
    }

    fn cut_points(&mut self, dimension: &Dimension, at: usize) -> Progress {
        let model = &*self.declaration.model;
        let length = |document: &mut Document| {
            document
                .rows_mut(model, dimension.scope)
                .get(at)
                .map_or(0, |row| dimension.size(row))
        };
        for &removal in dimension.removals() {
            self.by_stretches(length, |document, stretch| {
                let row = document
                    .rows_mut(model, dimension.scope)
                    .into_iter()
                    .nth(at)?;
                let order = dimension.order(row);
                dimension.remove(row, order.get(stretch)?, removal);
                Some(())
            })?;
        }
        Some(())
    }

    fn cut_pairs(&mut self, dimension: &Dimension, at: usize) -> Progress {
        let model = &*self.declaration.model;
        let size = self
            .size(dimension, at)
            .filter(|size| *size <= ALL_PAIRS_UP_TO)
            .unwrap_or(0);
        for &removal in dimension.removals() {
            for pair in (0..size).rev().flat_map(|b| (0..b).map(move |a| [a, b])) {
                let edit = |document: &mut Document| {
                    dimension.remove(
                        document
                            .rows_mut(model, dimension.scope)
                            .into_iter()
                            .nth(at)?,
                        &pair,
                        removal,
                    );
                    Some(())
                };
                if self.attempt(edit)? {
                    return Some(());
                }
            }
        }
        Some(())
    }

    fn renumber(&mut self, dimension: &Dimension, at: usize) -> Progress {
        let model = &*self.declaration.model;
        for keeps_labels in [false, true] {
            self.attempt(|document| {
                let row = document
                    .rows_mut(model, dimension.scope)
                    .into_iter()
                    .nth(at)?;
                let order = if keeps_labels {
                    (0..dimension.size(row)).collect()
                } else {
                    dimension.order(row)
                };
                dimension.renumber(row, &order);
                Some(())
            })?;
        }
        Some(())
    }

    fn cut_lists(&mut self, scope: ScopeId) -> Progress {
        let model = &*self.declaration.model;
        let parent = model.scopes[scope].parent;
        for at in 0..self.document.rows_mut(model, parent).len().min(MAX_SINGLES) {
            let length = |document: &mut Document| {
                let holder = document.rows_mut(model, parent).into_iter().nth(at);
                holder
                    .and_then(|row| list_in(model, row, scope))
                    .map_or(0, |rows| rows.len())
            };
            self.by_stretches(length, |document, stretch| {
                list_in(
                    model,
                    document.rows_mut(model, parent).into_iter().nth(at)?,
                    scope,
                )?
                .drain(stretch);
                Some(())
            })?;
        }
        Some(())
    }

    /// Applies `edit` to stretches of the letters of each word of a variable.
    fn edit_words(&mut self, slot: Slot, edit: impl Fn(&mut Vec<u8>, Range<usize>)) -> Progress {
        let model = &*self.declaration.model;
        for at in 0..self.document.cells_mut(model, slot).len().min(MAX_SINGLES) {
            let length = |document: &mut Document| {
                document
                    .cells_mut(model, slot)
                    .get(at)
                    .and_then(|cell| cell.number())
                    .unwrap_or(0) as usize
            };
            self.by_stretches(length, |document, stretch| {
                match document.cells_mut(model, slot).into_iter().nth(at)? {
                    Cell::Text(text) => {
                        edit(text, stretch);
                        Some(())
                    }
                    _ => None,
                }
            })?;
        }
        Some(())
    }

    fn cut_words(&mut self, slot: Slot) -> Progress {
        self.edit_words(slot, |text, stretch| drop(text.drain(stretch)))
    }

    fn lower_values(&mut self, slot: Slot) -> Progress {
        let model = &*self.declaration.model;
        let plainest = match model.vars[slot].kind {
            Kind::Word | Kind::Line => {
                // No pattern allows a zero byte, so it turns into the first letter that is allowed.
                return self.edit_words(slot, |text, stretch| text[stretch].fill(0));
            }
            Kind::Char if self.declaration.words_of(slot).is_none() => b'a'.into(),
            _ => 0,
        };
        let change =
            |document: &mut Document, stretch: Range<usize>, change: &dyn Fn(i128) -> i128| {
                for cell in document.cells_mut(model, slot).get_mut(stretch)? {
                    **cell = Cell::Number(change(cell.number()?));
                }
                Some(())
            };
        let length = |document: &mut Document| document.cells_mut(model, slot).len();
        self.by_stretches(length, |document, stretch| {
            change(document, stretch, &|_| plainest)
        })?;
        if !matches!(model.vars[slot].kind, Kind::Integer | Kind::Decimal { .. }) {
            return Some(());
        }
        // Ranks and halves keep equal values equal, which changing one at a time cannot.
        let mut values: Vec<i128> = self
            .document
            .cells_mut(model, slot)
            .iter()
            .filter_map(|cell| cell.number())
            .collect();
        let count = values.len();
        values.sort_unstable();
        values.dedup();
        let least = self.declaration.range_of(slot).0.max(0);
        self.attempt(|document| {
            change(document, 0..count, &|value| {
                least + values.partition_point(|other| *other < value) as i128
            })
        })?;
        while count > 1
            && self.attempt(|document| change(document, 0..count, &|value| value / 2))?
        {}
        for at in 0..if count > MAX_SINGLES { 0 } else { count } {
            self.attempt(|document| change(document, at..at + 1, &i128::abs))?;
            let value = self
                .document
                .cells_mut(model, slot)
                .get(at)
                .and_then(|cell| cell.number())
                .unwrap_or(0);
            for bit in (0..=value.unsigned_abs().max(1).ilog2()).rev() {
                let nearer_zero = |value: i128| value.signum() * (value.abs() - (1 << bit)).max(0);
                self.attempt(|document| change(document, at..at + 1, &nearer_zero))?;
            }
        }
        Some(())
    }
}
