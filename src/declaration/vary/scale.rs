//! Taking the numbers of a grown case towards their bounds, in ways that keep their order.

use std::collections::BTreeMap;

use generators::Rng;

use super::Reach;
use super::case::Case;
use crate::declaration::document::Cell;
use crate::declaration::expr::Slot;
use crate::declaration::model::{Item, Kind};

type Bounds = (i128, i128);

/// The numbers that have the same bounds, which move as one.
struct Group {
    least: i128,
    most: i128,
    /// Whether the case holds them itself, outside its lists.
    is_single: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Stay,
    /// All by one factor, so that sums and limits still compare as they did.
    MultiplyAlike,
    /// A square keeps more of what is true of a number.
    MultiplyBySquare,
    MultiplyEach,
    ShiftUp,
    ShiftDown,
}

impl Case<'_> {
    /// `grown` has the old value of each size that has grown.
    pub fn grow_values(&mut self, grown: &[(Slot, usize)], reach: Reach, rng: &mut Rng) {
        use Move::{MultiplyAlike, MultiplyBySquare, MultiplyEach, ShiftDown, ShiftUp, Stay};
        let moves = [
            MultiplyAlike,
            MultiplyBySquare,
            MultiplyEach,
            MultiplyEach,
            ShiftUp,
            ShiftDown,
            Stay,
            Stay,
            Stay,
            Stay,
        ];
        let chosen = match (grown.is_empty(), reach) {
            (true, _) => *rng.pick(&moves[..6]),
            (false, Reach::Little) => Stay,
            (false, _) => *rng.pick(&moves),
        };
        let (spreads, graph_size) = (rng.chance(0.7), self.graph().map(|graph| graph.form.size));
        // A single number is often a limit on a sum, which grows with the list.
        let longer = grown
            .first()
            .filter(|_| rng.chance(0.4))
            .and_then(|&(size, length)| Some(self.get(size)? / length as i128));
        let limit = |bound: i128| {
            if reach == Reach::Full {
                bound
            } else {
                bound.signum() * bound.saturating_abs().isqrt()
            }
        };
        let room = |(low, high): Bounds, group: &Group| {
            (limit(high).max(limit(low).saturating_neg()) / group.most.max(-group.least).max(1))
                .max(1)
        };
        let list_of = |case: &Case, (low, high): Bounds| {
            let counts = |&(size, _): &(Slot, usize)| {
                (0..=1).contains(&low) && high.abs_diff(case.most(size) as i128) <= 2
            };
            grown.iter().copied().find(counts)
        };

        let groups = self.groups();
        let plain = groups
            .iter()
            .filter(|&(&bounds, _)| list_of(self, bounds).is_none());
        let common = plain
            .map(|(&bounds, group)| room(bounds, group))
            .min()
            .unwrap_or(1);
        for ((low, high), group) in groups {
            let own = longer.filter(|_| group.is_single).unwrap_or(1);
            // Each value becomes `(value - from) * times / over + to`.
            let (from, times, over, to) = match (list_of(self, (low, high)), chosen) {
                (Some((size, _)), _) if graph_size == Some(size) || !spreads => continue,
                (Some((size, length)), _) => (
                    low,
                    self.get(size).unwrap_or(1) - 1,
                    length as i128 - 1,
                    low,
                ),
                (None, Stay) => (0, own, 1, 0),
                (None, MultiplyAlike) => (0, common.saturating_mul(own), 1, 0),
                (None, MultiplyBySquare) => (0, common.isqrt().pow(2), 1, 0),
                (None, MultiplyEach) => (0, room((low, high), &group), 1, 0),
                (None, ShiftUp) => (group.most, 1, 1, limit(high).max(group.most)),
                (None, ShiftDown) => (group.least, 1, 1, limit(low).min(group.least)),
            };
            let bounds = self.number_bounds();
            self.visit(|item, cell| match (item, cell) {
                (&Item::Value(slot), Cell::Number(value)) if bounds[slot] == Some((low, high)) => {
                    let moved =
                        value.saturating_sub(from).saturating_mul(times.max(1)) / over.max(1);
                    *value = moved.saturating_add(to).max(low).min(high);
                }
                _ => {}
            });
        }
    }

    /// By slot, for the numbers that are no sizes.
    fn number_bounds(&self) -> Vec<Option<Bounds>> {
        let model = self.model();
        let bounds = |slot: Slot| {
            let is_number = matches!(model.vars[slot].kind, Kind::Integer | Kind::Decimal { .. });
            (is_number && !model.is_size(slot)).then(|| self.declaration.range_of(slot))
        };
        (0..model.vars.len()).map(bounds).collect()
    }

    fn groups(&mut self) -> BTreeMap<Bounds, Group> {
        let (model, scope, bounds) = (self.model(), self.scope, self.number_bounds());
        let mut groups = BTreeMap::new();
        self.visit(|item, cell| {
            if let (&Item::Value(slot), &mut Cell::Number(value)) = (item, cell)
                && let Some(bounds) = bounds[slot]
            {
                let group = groups.entry(bounds).or_insert(Group {
                    least: value,
                    most: value,
                    is_single: true,
                });
                (group.least, group.most) = (group.least.min(value), group.most.max(value));
                group.is_single &= model.scope_of(slot) == scope;
            }
        });
        groups
    }
}
