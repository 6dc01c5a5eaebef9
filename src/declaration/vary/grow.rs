//! Growing a case towards its bounds in ways that tend to keep its answer.

use std::collections::BTreeMap;

use generators::Rng;

use super::Reach;
use super::case::{Case, rearranged, weight};
use crate::declaration::document::{Cell, Row};
use crate::declaration::expr::Slot;
use crate::declaration::model::Item;

/// Nothing grows past this weight. Sizes may be bounded only together, as by `n * m <= 10^6`.
const MOST_WEIGHT: usize = 4_000_000;

/// Where nothing counts a list, often nothing bounds it either.
const MOST_OPEN: usize = 100_000;

/// How a list gets longer.
#[derive(Clone, Copy)]
enum Way {
    /// `abcabcabc`
    Tile,
    /// `aaabbbccc`
    Stretch,
    /// `abccccccc`, with any one item as the filler, and the original anywhere.
    Pad,
    /// The items in random order and number.
    Scatter,
}

/// The length that `reach` means for a list of `length` with at most `most` items.
fn target(length: usize, most: usize, reach: Reach, rng: &mut Rng) -> usize {
    let keeps_parity = rng.chance(0.65);
    let target = match reach {
        Reach::Little => length + rng.int(1..=4),
        Reach::Double => length * rng.int(2..=4) + rng.int(0..2),
        Reach::Middle => {
            length.max(most.isqrt() / 4) + rng.log_uniform(most.isqrt() / 4..=most / 3).max(2)
        }
        Reach::Full => most,
    };
    let target = target.min(most);
    if keeps_parity && target > length {
        target - (target - length) % 2
    } else {
        target.max(length)
    }
}

/// Sometimes rounds `target` down, so that no broken copy upsets the answer.
pub fn whole_copies(length: usize, target: usize, rng: &mut Rng) -> usize {
    if rng.chance(0.4) && target >= 2 * length {
        target / length * length
    } else {
        target
    }
}

impl Way {
    fn any(rng: &mut Rng) -> Way {
        *rng.pick(&[
            Way::Tile,
            Way::Tile,
            Way::Stretch,
            Way::Stretch,
            Way::Pad,
            Way::Pad,
            Way::Scatter,
        ])
    }

    /// For each of `target` new items, the old one that it copies.
    fn places(self, length: usize, target: usize, rng: &mut Rng) -> Vec<usize> {
        let added = target.saturating_sub(length);
        match self {
            Way::Tile => (0..target).map(|place| place % length).collect(),
            Way::Stretch => (0..target).map(|place| place * length / target).collect(),
            Way::Pad => {
                let (filler, before) = (
                    super::change::some_place(length, rng),
                    *rng.pick(&[0, added / 2, added]),
                );
                (0..target)
                    .map(|place| {
                        place
                            .checked_sub(before)
                            .filter(|&old| old < length)
                            .unwrap_or(filler)
                    })
                    .collect()
            }
            Way::Scatter => (0..target).map(|_| rng.int(0..length)).collect(),
        }
    }
}

pub fn repeat_cases(rows: &mut Vec<Row>, reach: Reach, most: usize, rng: &mut Rng) {
    let each = rows.iter().flatten().map(weight).sum::<usize>() / rows.len().max(1) + 1;
    let target = target(rows.len(), most.min(MOST_WEIGHT / each), reach, rng);
    let target = if reach == Reach::Full {
        target.max(most.min(target + 1))
    } else {
        target
    };
    *rows = rearranged(rows, &(0..target).collect::<Vec<_>>());
}

impl Case<'_> {
    pub fn grow(&mut self, reach: Reach, rng: &mut Rng) -> Option<()> {
        let way = Way::any(rng);
        let mut graph = self.graph();
        let edge_count = graph.as_ref().and_then(|graph| graph.form.count);
        let mut grown = Vec::new();
        for (size, length) in self.sizes() {
            if length == 0 || Some(size) == edge_count || (!grown.is_empty() && rng.chance(0.2)) {
                continue;
            }
            let (follows, mut counted) = (self.follows(size), 1);
            self.visit(|item, cell| counted += follows(item, cell).map_or(0, |_| weight(cell)));
            let most = self.most(size).min(MOST_WEIGHT / counted.div_ceil(length));
            let target = target(length, most, reach, rng);
            if let Some(mut graph) = graph.take_if(|graph| graph.form.size == size) {
                graph.grow(
                    target + graph.form.uncounted,
                    edge_count.map_or(MOST_WEIGHT, |count| self.most(count)),
                    rng,
                );
                self.put(graph);
            } else {
                let target = whole_copies(length, target, rng);
                self.rearrange(size, &way.places(length, target, rng));
            }
            grown.push((size, length));
        }
        self.grow_open_lists(way, reach, rng);
        if grown.is_empty() || rng.chance(0.7) {
            self.grow_words(reach, rng);
        }
        self.grow_values(&grown, reach, rng);
        self.restore_shapes();
        Some(())
    }

    /// Grows the lists that run to the end of a line or of the file.
    fn grow_open_lists(&mut self, way: Way, reach: Reach, rng: &mut Rng) {
        let scopes = &self.model().scopes;
        for (column, item) in scopes[self.scope].body.iter().enumerate() {
            let &Item::Block(list) = item else { continue };
            let (most, counted) = (self.most(scopes[list].rows), weight(&self.row[column]) + 1);
            if let Cell::Rows(rows) = &mut self.row[column]
                && scopes[list].is_open_ended()
                && !rows.is_empty()
            {
                let most = most
                    .min(MOST_OPEN)
                    .min(MOST_WEIGHT / counted.div_ceil(rows.len()));
                let target = target(rows.len(), most, reach, rng);
                *rows = rearranged(rows, &way.places(rows.len(), target, rng));
            }
        }
    }

    /// Grows the words whose lengths are free: all by one factor, or all to one length.
    fn grow_words(&mut self, reach: Reach, rng: &mut Rng) {
        let (declaration, way, by_factor) = (self.declaration, Way::any(rng), rng.chance(0.5));
        let tied: Vec<_> = self
            .sizes()
            .into_iter()
            .map(|(size, _)| self.follows(size))
            .collect();
        let mut words: BTreeMap<Slot, (usize, usize)> = BTreeMap::new();
        self.visit(|item, cell| {
            if let (&Item::Value(slot), Cell::Text(text)) = (item, &*cell)
                && !text.is_empty()
                && tied.iter().all(|follows| follows(item, cell).is_none())
            {
                let (count, longest) = words.entry(slot).or_default();
                (*count, *longest) = (*count + 1, text.len().max(*longest));
            }
        });
        for (slot, (count, longest)) in words
            .into_iter()
            .filter(|&(slot, _)| declaration.words_of(slot).is_none())
        {
            let target = target(
                longest,
                self.most(slot).min(MOST_WEIGHT / count),
                reach,
                rng,
            );
            self.visit(|item, cell| match (item, cell) {
                (&Item::Value(own), Cell::Text(text)) if own == slot && !text.is_empty() => {
                    let length = if by_factor {
                        text.len() * (target / longest)
                    } else {
                        target
                    };
                    *text = rearranged(text, &way.places(text.len(), length, rng));
                }
                _ => {}
            });
        }
    }
}
