//! Small edits of a case, and new orders for it.

use generators::Rng;

use super::case::{Case, number};
use crate::declaration::Declaration;
use crate::declaration::document::{Cell, Row};
use crate::declaration::expr::Slot;
use crate::declaration::model::{Item, Kind, ScopeId};

/// A place in a list that is not empty: often the first or the last, where solutions slip.
pub fn some_place(length: usize, rng: &mut Rng) -> usize {
    match rng.int(0..10) {
        0 => 0,
        1 => length - 1,
        _ => rng.int(0..length),
    }
}

impl Case<'_> {
    pub fn change(&mut self, rng: &mut Rng) -> Option<()> {
        let graph = self.graph();
        let is_graph = |slot| {
            graph
                .as_ref()
                .is_some_and(|graph| graph.form.size == slot || graph.form.count == Some(slot))
        };
        let sizes: Vec<_> = self
            .sizes()
            .into_iter()
            .filter(|&(slot, length)| length > 0 && !is_graph(slot))
            .collect();
        if let Some(mut graph) =
            graph.filter(|_| rng.chance(if self.is_bare_graph() { 1.0 } else { 0.5 }))
        {
            graph.change(rng)?;
            self.put(graph);
        } else if !sizes.is_empty() && rng.chance(0.25) {
            let (size, length) = *rng.pick(&sizes);
            let (mut places, at): (Vec<usize>, _) =
                ((0..length).collect(), some_place(length, rng));
            match rng.int(0..3) {
                0 => _ = places.remove(at),
                1 => places.insert(rng.int(0..=length), at),
                _ => places.swap(at, rng.int(0..length)),
            }
            self.rearrange(size, &places);
        } else {
            change_in(self.declaration, self.scope, self.row, None, rng)?;
        }
        self.restore_shapes();
        Some(())
    }

    /// Whether a case that has a graph has nothing else.
    fn is_bare_graph(&self) -> bool {
        let model = self.model();
        (0..model.vars.len())
            .filter(|&slot| model.vars[slot].kind.is_read() && !model.is_size(slot))
            .count()
            <= 2
    }

    pub fn shuffle(&mut self, rng: &mut Rng) -> Option<()> {
        if let Some(mut graph) = self.graph() {
            graph.shuffle(rng);
            self.put(graph);
            return Some(());
        }
        let way = rng.int(0..5);
        for (size, length) in self
            .sizes()
            .into_iter()
            .filter(|&(_, length)| length <= 1 << 24)
        {
            let mut places: Vec<usize> = (0..length).rev().collect();
            if way > 0 {
                rng.shuffle(&mut places);
            }
            self.rearrange(size, &places);
        }
        if way <= 1 && rng.chance(0.7) {
            self.visit(|_, cell| {
                if let Cell::Rows(rows) = cell {
                    rows.sort_by_key(|row| {
                        row.first()
                            .map(number)
                            .map(|key| if way == 0 { -key } else { key })
                    });
                }
            });
        }
        self.restore_shapes();
        Some(())
    }
}

/// Changes one value somewhere in `row`, perhaps to what `other`, a row like it, has there.
fn change_in(
    declaration: &Declaration,
    scope: ScopeId,
    row: &mut Row,
    other: Option<&Row>,
    rng: &mut Rng,
) -> Option<()> {
    let model = &declaration.model;
    let body = &model.scopes[scope].body;
    let weight = |found: (&Item, &Cell)| match found {
        (_, Cell::Rows(rows)) => 4 * u64::from(!rows.is_empty()),
        (&Item::Value(slot), _) => u64::from(
            !model.is_size(slot) && !matches!(model.vars[slot].kind, Kind::Tag(_))
                || model.vars[slot].kind.is_text(),
        ),
        _ => 0,
    };
    let weights: Vec<u64> = body.iter().zip(row.iter()).map(weight).collect();
    let column = weights
        .iter()
        .any(|&weight| weight > 0)
        .then(|| rng.weighted(&weights))?;
    let beside = other.map(|other| &other[column]);
    match (&body[column], &mut row[column]) {
        (&Item::Block(inner), Cell::Rows(rows)) => {
            let at = some_place(rows.len(), rng);
            let near = if rng.chance(0.5) {
                at.saturating_sub(1)
            } else {
                rng.int(0..rows.len())
            };
            let other = rows[near].clone();
            change_in(declaration, inner, &mut rows[at], Some(&other), rng)?;
        }
        (&Item::Value(slot), Cell::Number(value)) => {
            *value = changed_number(declaration, slot, *value, beside.map(number), rng)
        }
        (&Item::Value(slot), Cell::Text(text)) => match declaration.words_of(slot) {
            Some(words) if !words.is_empty() => text.clone_from(rng.pick(&words)),
            _ => change_word(text, beside, rng),
        },
        _ => return None,
    }
    Some(())
}

fn changed_number(
    declaration: &Declaration,
    slot: Slot,
    value: i128,
    beside: Option<i128>,
    rng: &mut Rng,
) -> i128 {
    if declaration.model.vars[slot].kind == Kind::Char
        && let Some(letters) = declaration
            .words_of(slot)
            .filter(|letters| !letters.is_empty())
    {
        return rng
            .pick(&letters)
            .first()
            .map_or(value, |&letter| letter.into());
    }
    let (low, high) = declaration.range_of(slot);
    let step = if rng.chance(0.5) { 1 } else { -1 };
    let changed = match (rng.int(0..12), beside) {
        (0, _) => low,
        (1, _) => high,
        (2, _) => *rng.pick(&[0, -value, value / 2, value.saturating_mul(2)]),
        (3 | 4, _) => value.saturating_add(
            step * i128::from(rng.log_uniform(1..=value.unsigned_abs().clamp(8, 1 << 62) as u64)),
        ),
        (5 | 6, Some(beside)) => beside,
        (7, Some(beside)) => beside.saturating_add(step),
        _ => value.saturating_add(step),
    };
    if (low..=high).contains(&changed) {
        changed
    } else {
        value.saturating_sub(step)
    }
}

fn change_word(word: &mut Vec<u8>, beside: Option<&Cell>, rng: &mut Rng) {
    if word.is_empty() {
        return;
    }
    let at = some_place(word.len(), rng);
    let known = match beside {
        Some(Cell::Text(other)) if !other.is_empty() && rng.chance(0.5) => other,
        _ => &*word,
    };
    let letter = *rng.pick(known);
    let unlike = known
        .iter()
        .copied()
        .find(|&other| other != word[at])
        .unwrap_or(word[at] ^ 1);
    match rng.int(0..6) {
        0 => word.insert(at + rng.int(0..2), letter),
        1 => _ = word.remove(at),
        _ => word[at] = if letter == word[at] { unlike } else { letter },
    }
}
