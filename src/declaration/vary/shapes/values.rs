//! Shapes of the plain numbers of an input: their sizes, their order, and keys.

use std::collections::BTreeMap;

use generators::Rng;

use super::edit::Editor;
use super::roles::{GraphRole, Roles};
use crate::declaration::document::{Cell, cells_within};
use crate::declaration::expr::Slot;
use crate::declaration::model::{FILE, Item, Kind};
use crate::declaration::random::{uniform, usable};
use crate::declaration::solver::Interval;
use crate::declaration::structure::Shape;
use crate::declaration::vary::case::{Case, number, visit};

/// With fewer keys than this, quadratic time does not show.
const LEAST_KEYS: i128 = 1000;

/// The special numbers are asked for only where the range goes at least this high.
const LEAST_HIGH: i128 = 10_000;

fn rows(roles: &Roles, slot: Slot) -> i128 {
    roles.most_rows(roles.model.scope_of(slot))
}

fn has_shape(roles: &Roles, slot: Slot, shapes: &[Shape]) -> bool {
    roles.model.structures.iter().any(|structure| {
        structure.required
            && shapes.contains(&structure.shape)
            && matches!(roles.model.origins(structure).as_deref(), Some([only]) if only.0 == slot)
    })
}

/// The numbers whose values are free to choose.
fn free(roles: &Roles) -> Vec<Slot> {
    let mut slots = roles.numbers.clone();
    slots.retain(|slot| !has_shape(roles, *slot, &[Shape::Permutation, Shape::EachOccurs]));
    for structure in &roles.model.structures {
        // Nothing would make the tuples differ again.
        if structure.shape == Shape::Distinct && structure.keys.len() > 1 {
            let origins = roles.model.origins(structure).unwrap_or_default();
            slots.retain(|slot| origins.iter().all(|origin| origin.0 != *slot));
        }
    }
    slots
}

/// The numbers of lists with at least `least` rows whose order is free.
fn lists(roles: &Roles, least: i128) -> Vec<Slot> {
    let mut slots = roles.numbers.clone();
    slots.retain(|slot| {
        rows(roles, *slot) >= least
            && !has_shape(roles, *slot, &[Shape::Sorted, Shape::Increasing])
            && roles.declaration.guide().vars[*slot].trend.is_none()
    });
    slots
}

fn keys(roles: &Roles, least_high: i128) -> Vec<Slot> {
    let mut slots = free(roles);
    slots.retain(|slot| {
        let (low, high) = roles.range(*slot);
        rows(roles, *slot) >= LEAST_KEYS && high >= least_high && low <= 2
    });
    slots
}

pub fn has_free(roles: &Roles) -> bool {
    !free(roles).is_empty()
}

pub fn has_list(roles: &Roles) -> bool {
    !lists(roles, 10).is_empty()
}

pub fn has_wide(roles: &Roles) -> bool {
    let is_wide = |slot: &Slot| roles.range(*slot).1 >= LEAST_HIGH;
    free(roles).iter().any(is_wide)
}

/// Weights of edges are added up and compared. They are hardly ever keys, or tested for primes.
fn has_only_weights(roles: &Roles) -> bool {
    let Some(GraphRole::Edges {
        weight: Some(weight),
        ..
    }) = roles.graph
    else {
        return false;
    };
    let is_single = |slot: Slot| roles.model.scope_of(slot) == FILE;
    let mut numbers = roles.numbers.iter();
    numbers.all(|&slot| slot == weight || is_single(slot))
}

pub fn has_long_list(roles: &Roles) -> bool {
    let is_wide = |slot: &Slot| roles.range(*slot).1 >= LEAST_KEYS;
    lists(roles, LEAST_KEYS).iter().any(is_wide) && !has_only_weights(roles)
}

pub fn has_keys(roles: &Roles) -> bool {
    !keys(roles, LEAST_KEYS).is_empty() && !has_only_weights(roles)
}

/// The tables of a reserved size need a thousand multiples of that size.
pub fn unordered_map_variants(roles: &Roles) -> usize {
    if !has_keys(roles) {
        0
    } else if !keys(roles, 200_000_000).is_empty() {
        3
    } else if !keys(roles, 100_000).is_empty() {
        1
    } else {
        0
    }
}

/// A list takes all the special numbers at once. A single value needs a test for each.
pub fn special_variants(roles: &Roles) -> usize {
    let large = free(roles)
        .into_iter()
        .filter(|slot| roles.range(*slot).1 >= LEAST_HIGH);
    match large.map(|slot| rows(roles, slot)).max() {
        None => 0,
        Some(..10) => 3,
        Some(_) => 1,
    }
}

/// For the special numbers that do not matter as weights.
pub fn rare_special_variants(roles: &Roles) -> usize {
    match has_only_weights(roles) {
        true => 0,
        false => special_variants(roles),
    }
}

impl Editor<'_> {
    /// What a number may be in this document, where its size may be below its most.
    pub fn range(&mut self, slot: Slot) -> Interval {
        let (low, mut high) = self.roles.range(slot);
        if let Some(size) = self.roles.sizes[slot] {
            let cells = self.document.cells_mut(self.model, size);
            let largest = cells
                .iter()
                .filter_map(|cell| cell.number())
                .max()
                .unwrap_or(0);
            high = low.max(high - (self.roles.range(size).1 - largest));
        }
        usable(Interval::new(low, high), &Kind::Integer, 1)
    }

    /// Gives each list of each variable the values that `make` makes of its old ones and its range.
    fn set_lists(
        &mut self,
        slots: &[Slot],
        mut make: impl FnMut(&mut Rng, Vec<i128>, Interval) -> Vec<i128>,
    ) -> Option<()> {
        let model = self.model;
        slots.first()?;
        for &slot in slots {
            let range = self.range(slot);
            let list = self.roles.list_around(model.scope_of(slot));
            let home = list.map_or(FILE, |list| model.scopes[list].parent);
            for holder in self.document.rows_mut(model, home) {
                let cells = cells_within(model, home, holder, slot);
                let old = cells.iter().map(|cell| number(cell)).collect();
                for (cell, value) in cells.into_iter().zip(make(&mut self.rng, old, range)) {
                    *cell = Cell::Number(range.clamp(value));
                }
            }
        }
        self.restore_structures();
        Some(())
    }

    fn restore_structures(&mut self) {
        let declaration = self.roles.declaration;
        Case {
            declaration,
            scope: FILE,
            row: &mut self.document.root,
        }
        .restore_shapes();
    }
}

pub fn fill(editor: &mut Editor, value: fn(&mut Rng, Interval) -> i128) -> Option<()> {
    editor.set_lists(&free(editor.roles), |rng, old, range| {
        old.iter().map(|_| value(rng, range)).collect()
    })
}

/// Random values out of the three nearest to zero, or out of as many as the root of the list's length.
pub fn few(editor: &mut Editor) -> Option<()> {
    let are_small = editor.variant.is_multiple_of(2);
    editor.set_lists(&free(editor.roles), |rng, old, range| {
        if old.len() < 2 {
            return old;
        }
        let first = range.clamp((range.high - 2).min(-1));
        let values = match are_small {
            true => vec![first, first + 1, first + 2],
            false => Vec::from_iter((0..=old.len().isqrt()).map(|_| uniform(rng, range))),
        };
        old.iter().map(|_| *rng.pick(&values)).collect()
    })
}

/// Moves the values that a list has to the places of their ranks, which count from 1.
pub fn order(editor: &mut Editor, ranks: impl Fn(usize) -> Vec<usize>) -> Option<()> {
    editor.set_lists(&lists(editor.roles, 2), |_, mut old, _| {
        old.sort_unstable();
        ranks(old.len())
            .into_iter()
            .map(|rank| old[rank - 1])
            .collect()
    })
}

fn highest(range: Interval) -> u64 {
    range.high.clamp(0, u64::MAX.into()) as u64
}

/// `make` gives so many keys up to the highest, if that is at least `least_high`.
pub fn set_keys(
    editor: &mut Editor,
    least_high: i128,
    make: impl Fn(usize, u64) -> Vec<u64>,
) -> Option<()> {
    editor.set_lists(&keys(editor.roles, least_high), |_, old, range| {
        if range.high < least_high {
            return old;
        }
        make(old.len(), highest(range))
            .into_iter()
            .map(i128::from)
            .collect()
    })
}

/// Hands out the numbers of a list in the order of the input, starting at the variant's.
pub fn special(editor: &mut Editor, list: impl Fn(u64) -> Vec<u64>) -> Option<()> {
    let model = editor.model;
    // Variables with one upper bound share their turn, so that `a b` gets two neighbours.
    let mut turns: BTreeMap<u64, (Vec<u64>, usize)> = BTreeMap::new();
    let mut ranges = BTreeMap::new();
    for slot in free(editor.roles) {
        let range = editor.range(slot);
        if range.high >= LEAST_HIGH {
            ranges.insert(slot, range);
            turns
                .entry(highest(range))
                .or_insert_with(|| (list(highest(range)), editor.variant));
        }
    }
    ranges.first_key_value()?;
    visit(model, FILE, &mut editor.document.root, &mut |item, cell| {
        if let Item::Value(slot) = item
            && let Some(range) = ranges.get(slot)
            && let Some((numbers, turn)) = turns.get_mut(&highest(*range))
        {
            let value = i128::from(numbers[*turn % numbers.len()]);
            *turn += 1;
            if range.contains(value) {
                *cell = Cell::Number(value);
            }
        }
    });
    editor.restore_structures();
    Some(())
}
