//! Makes the structures hold: values are proposed for a whole list at once, and a row that would
//! spoil a structure all the same, because another rule changed it, is drawn again.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use generators::Rng;

use super::dice::{Dice, usable};
use super::flavor::{Flavor, Spot, uniform};
use super::graphs::{self, Request};
use super::points;
use crate::declaration::expr::{Expr, Slot};
use crate::declaration::machine::List;
use crate::declaration::model::{Fold, Key, ScopeId, Structure, Total};
use crate::declaration::solver::{Interval, Solver};
use crate::declaration::structure::{Partition, Shape};

/// What a structure has seen of its rows.
#[derive(Default)]
pub struct Watch {
    rows: usize,
    /// Only ever asked whether it holds a row, so its order and its hashing leave no trace in the output.
    seen: HashSet<u64>,
    parts: Option<Partition>,
    /// The number of vertices, and how many rows may still fail to join two parts.
    vertices: i128,
    spare_rows: i128,
}

impl Watch {
    /// Whether the last row of the list can stay; it is remembered if `commit`.
    fn admits(&mut self, structure: &Structure, list: &List, commit: bool) -> bool {
        if list.places.len() <= self.rows {
            return true;
        }
        let row = &list.cells[list.cells.len() - structure.keys.len()..];
        let mut hasher = DefaultHasher::new();
        let is_admitted = match (structure.shape, &mut self.parts) {
            (Shape::Tree | Shape::Forest | Shape::Connected, Some(parts)) => {
                let within =
                    |end: i128| (1..=self.vertices).contains(&end).then(|| end as usize - 1);
                let Some((u, v)) = within(row[0]).zip(within(row[1])) else {
                    return false;
                };
                let joins = if commit {
                    parts.join(u, v)
                } else {
                    parts.are_apart(u, v)
                };
                let is_admitted = joins || self.spare_rows > 0;
                if commit && !joins {
                    self.spare_rows -= 1;
                }
                is_admitted
            }
            (Shape::Acyclic | Shape::SimpleGraph, _) if row[0] == row[1] => false,
            (Shape::SimpleGraph | Shape::Distinct | Shape::Increasing | Shape::Permutation, _) => {
                if structure.shape == Shape::SimpleGraph {
                    (row[0].min(row[1]), row[0].max(row[1])).hash(&mut hasher);
                } else {
                    structure
                        .keys
                        .iter()
                        .zip(row)
                        .for_each(|(key, cell)| match key {
                            Key::Text(_) => list.words[*cell as usize].hash(&mut hasher),
                            Key::Number(_) => cell.hash(&mut hasher),
                        });
                }
                if commit {
                    self.seen.insert(hasher.finish())
                } else {
                    !self.seen.contains(&hasher.finish())
                }
            }
            _ => true,
        };
        if commit {
            self.rows += 1;
        }
        is_admitted
    }
}

/// `count` different values out of a range that has as many, in one of several spreads and orders.
fn distinct(rng: &mut Rng, range: Interval, count: usize) -> Vec<i128> {
    let width = range
        .width()
        .min(count as i128 * i128::from(*rng.pick(&[1, 1, 2, 10])));
    let range = match rng.int(0..8) {
        0 | 1 => Interval::new(range.low, range.low + width - 1),
        2 => Interval::new(range.high - width + 1, range.high),
        _ => range,
    };
    let last = u64::try_from(range.high - range.low).unwrap_or(u64::MAX);
    let stride = (range.high - range.low) / i128::from(last.max(1));
    let mut offsets = rng.distinct(count, 0..=last);
    for end in [0, last] {
        if rng.chance(0.4) && !offsets.contains(&end) {
            offsets[rng.int(0..count)] = end;
        }
    }
    let order = rng.weighted(&[12, 2, 2, 2, 1]);
    if order > 0 {
        offsets.sort_unstable();
    }
    match order {
        2 => offsets.reverse(),
        3 => (0..rng.log_uniform(1..=count))
            .for_each(|_| offsets.swap(rng.int(0..count), rng.int(0..count))),
        4 => offsets.rotate_left(rng.log_uniform(0..count)),
        _ => {}
    }
    offsets
        .into_iter()
        .map(|offset| range.low + i128::from(offset) * stride)
        .collect()
}

impl<'m> Dice<'m> {
    pub(super) fn start_lists(
        &mut self,
        solver: &mut Solver<'m>,
        scope: ScopeId,
        rows: usize,
    ) -> Option<()> {
        let (model, guide) = (self.model, &self.guide.scopes[scope]);
        self.planned.clear();
        for slot in model.read_in(scope) {
            if let Some(trend) = self.guide.vars[slot].trend.filter(|_| rows > 1) {
                let mut values = self.spread(solver, scope, slot, rows, trend.is_strict)?;
                values.sort_unstable_by(|a, b| if trend.rises { a.cmp(b) } else { b.cmp(a) });
                self.propose(slot, values);
            }
        }
        for total in &model.totals {
            self.start_common_part(solver, scope, total, rows);
        }
        for &id in &guide.starts {
            self.watches[id] = Watch::default();
            self.start_structure(solver, scope, id);
        }
        Some(())
    }

    /// Values drawn one by one would hardly ever share a divisor or a bit, as in `gcd(a) > 1`.
    fn start_common_part(
        &mut self,
        solver: &mut Solver<'m>,
        scope: ScopeId,
        total: &Total,
        rows: usize,
    ) -> Option<()> {
        let [(_, Expr::Slot(slot))] = total.feeds[..] else {
            return None;
        };
        if !matches!(total.fold, Fold::Gcd | Fold::BitAnd | Fold::BitOr)
            || self.model.scope_of(slot) != scope
            || !solver.propagate(&self.guide.scopes[scope].plan, &[])
        {
            return None;
        }
        let range = usable(solver.ranges[slot], &self.model.vars[slot].kind, 1);
        let allowed = solver.ranges[total.slot];
        let binds = match total.fold {
            Fold::Gcd => allowed.low > 1,
            Fold::BitAnd => allowed.low > 0,
            _ => allowed.high <= range.high,
        };
        let results = allowed.meet(Interval::new(1, range.high.max(-range.low)));
        if !binds || results.is_empty() {
            return None;
        }
        let common = Spot::Magnitude(self.rng.bits(), self.rng.bits()).place(results);
        let drawn = if total.fold == Fold::Gcd {
            range.factors(Interval::point(common))
        } else {
            range
        };
        if drawn.is_empty() {
            return None;
        }
        let differ = self.guide.scopes[scope]
            .starts
            .iter()
            .any(|id| self.model.structures[*id].shape == Shape::Distinct);
        let values = if differ && drawn.width() >= rows as i128 {
            distinct(&mut self.rng, drawn, rows)
        } else {
            (0..rows)
                .map(|row| Flavor::Edged.draw(&mut self.rng, drawn, (row, rows)))
                .collect()
        };
        let with_common = |value: i128| match total.fold {
            Fold::Gcd => value * common,
            Fold::BitAnd => value | common,
            _ => value & common,
        };
        self.propose(slot, values.into_iter().map(with_common).collect());
        self.planned.push(slot);
        Some(())
    }

    fn propose(&mut self, slot: Slot, mut values: Vec<i128>) {
        values.reverse();
        self.proposals[slot] = values;
    }

    /// Values for all rows of a list, from the range that any of its rows allows.
    fn spread(
        &mut self,
        solver: &mut Solver<'m>,
        scope: ScopeId,
        slot: Slot,
        count: usize,
        differ: bool,
    ) -> Option<Vec<i128>> {
        solver
            .propagate(&self.guide.scopes[scope].plan, &[])
            .then_some(())?;
        let range = usable(solver.ranges[slot], &self.model.vars[slot].kind, count);
        let choices = range.members(&self.guide.vars[slot].choices);
        if !differ {
            return Some((0..count).map(|_| uniform(&mut self.rng, range)).collect());
        } else if choices.len() >= count {
            return Some(
                self.rng
                    .distinct(count, 0..choices.len())
                    .into_iter()
                    .map(|at| choices[at])
                    .collect(),
            );
        }
        (range.width() >= count as i128).then(|| distinct(&mut self.rng, range, count))
    }

    /// The value of a formula, if all that it needs is read before the list.
    fn known(&self, solver: &mut Solver<'m>, scope: ScopeId, formula: &Expr) -> Option<i128> {
        let is_known = |slot: &Slot| self.model.vars[*slot].point <= self.model.scopes[scope].enter;
        if !formula.slots().iter().all(is_known) {
            return None;
        }
        solver.machine.value(formula).ok()
    }

    fn start_points(
        &mut self,
        solver: &mut Solver<'m>,
        scope: ScopeId,
        structure: &Structure,
        count: usize,
    ) -> Option<()> {
        let (model, guide) = (self.model, &self.guide.scopes[scope]);
        let [(x, _), (y, _)] = model.origins(structure)?[..] else {
            return None;
        };
        if self.planned.contains(&x) || !solver.propagate(&guide.plan, &[]) {
            return None;
        }
        self.planned.push(x);
        let alike = guide.starts.iter().map(|id| &model.structures[*id]);
        let shapes: Vec<Shape> = alike
            .filter(|other| other.keys == structure.keys)
            .map(|other| other.shape)
            .collect();
        let ranges = [x, y].map(|slot| usable(solver.ranges[slot], &model.vars[slot].kind, 1));
        let points = points::draw(&mut self.rng, count, ranges, &shapes)?;
        self.propose(x, points.iter().map(|point| point.0).collect());
        self.propose(y, points.iter().map(|point| point.1).collect());
        Some(())
    }

    /// Gives up, which leaves the rows to chance, where the structure is too unusual to plan.
    fn start_structure(
        &mut self,
        solver: &mut Solver<'m>,
        scope: ScopeId,
        id: usize,
    ) -> Option<()> {
        let (model, structure) = (self.model, &self.model.structures[id]);
        let mut known = |formula: &Expr| self.known(solver, scope, formula);
        let rows = usize::try_from(known(&model.rows_of(structure)?.1)?)
            .ok()
            .filter(|rows| (1..1 << 27).contains(rows))?;
        let vertices = structure.size.as_ref().map_or(Some(0), known)?;
        if structure.shape.is_graph() && (1..=4 * rows as i128 + 1000).contains(&vertices) {
            let spare_rows = if structure.shape == Shape::Connected {
                rows as i128 + 1 - vertices
            } else {
                0
            };
            let parts = Some(Partition::new(vertices as usize));
            self.watches[id] = Watch {
                parts,
                vertices,
                spare_rows,
                ..Watch::default()
            };
        }
        let origins = model.origins(structure)?;
        // A sum that is being shared out has more to say about the values than the structure has.
        let is_shared = |slot: Slot| {
            self.guide.vars[slot]
                .sums
                .iter()
                .any(|sum| self.shares.cap(sum.total).is_some())
        };
        let (slot, shift) = origins[0];
        match structure.shape {
            Shape::Distinct | Shape::Increasing | Shape::Permutation
                if origins.len() == 1 && !is_shared(slot) && !self.planned.contains(&slot) =>
            {
                let mut values = self.spread(solver, scope, slot, rows, true)?;
                if structure.shape == Shape::Increasing
                    || self.guide.vars[slot].trend.is_some_and(|trend| trend.rises)
                {
                    values.sort_unstable();
                } else if self.guide.vars[slot].trend.is_some() {
                    values.sort_unstable_by(|a, b| b.cmp(a));
                }
                self.propose(slot, values);
            }
            Shape::Parents if (rows as i128..=rows as i128 + 1).contains(&vertices) => {
                solver
                    .propagate(&self.guide.scopes[scope].plan, &[])
                    .then_some(())?;
                let no_parent = (solver.ranges[slot].low + shift).clamp(-1, 0);
                let parents = self.parents(vertices as usize, rows, no_parent);
                self.propose(
                    slot,
                    parents.into_iter().map(|parent| parent - shift).collect(),
                );
            }
            Shape::ParentForest if rows as i128 == vertices => {
                solver
                    .propagate(&self.guide.scopes[scope].plan, &[])
                    .then_some(())?;
                let no_parent = (solver.ranges[slot].low + shift).clamp(-1, 0);
                let mut parents = self.parents(rows, rows, no_parent);
                for _ in 0..self.rng.log_uniform(0..=2 * rows) {
                    parents[self.rng.int(0..rows)] = no_parent;
                }
                self.propose(
                    slot,
                    parents.into_iter().map(|parent| parent - shift).collect(),
                );
            }
            Shape::EachOccurs => {
                let times = self.known(solver, scope, &structure.limits[0])?;
                let times = usize::try_from(times)
                    .ok()
                    .filter(|times| (1..=rows).contains(times))?;
                let different = self.spread(solver, scope, slot, rows / times, true)?;
                let mut values = different.repeat(times);
                match self.rng.int(0..6) {
                    0 => values.sort_unstable(),
                    1 => values[rows / 2..].reverse(),
                    2 => {}
                    _ => self.rng.shuffle(&mut values),
                }
                self.propose(slot, values);
            }
            shape if shape.lists_points() => self.start_points(solver, scope, structure, rows)?,
            shape if shape.is_graph() => self.start_graph(
                solver,
                scope,
                structure,
                usize::try_from(vertices).ok()?,
                rows,
            )?,
            _ => {}
        }
        Some(())
    }

    fn parents(&mut self, vertices: usize, rows: usize, no_parent: i128) -> Vec<i128> {
        let mut labels: Vec<usize> = (0..=vertices).collect();
        if !self.rng.chance(self.naturalness.max(0.5)) {
            let first_free = if rows < vertices || self.rng.chance(0.3) {
                2
            } else {
                1
            };
            self.rng.shuffle(&mut labels[first_free..]);
        }
        let mut parents = vec![no_parent; vertices];
        for (parent, child) in graphs::tree(&mut self.rng, vertices) {
            parents[labels[child] - 1] = labels[parent] as i128;
        }
        parents.split_off(vertices - rows)
    }

    fn start_graph(
        &mut self,
        solver: &mut Solver<'m>,
        scope: ScopeId,
        structure: &Structure,
        vertices: usize,
        edges: usize,
    ) -> Option<()> {
        let (model, guide) = (self.model, &self.guide.scopes[scope]);
        let mut alike = guide
            .starts
            .iter()
            .map(|id| &model.structures[*id])
            .filter(|other| other.shape.is_graph() && other.keys == structure.keys)
            .peekable();
        let [(from, from_shift), (to, to_shift)] = model.origins(structure)?[..] else {
            return None;
        };
        if from == to || !std::ptr::eq(*alike.peek()?, structure) || vertices >> 31 > 0 {
            return None;
        }
        let mut degrees = None;
        for limited in alike.clone().filter(|other| other.shape == Shape::Degrees) {
            let [least, most] = [0, 1].map(|at| self.known(solver, scope, &limited.limits[at]));
            let (least, most) = (
                least?.clamp(0, 1 << 30) as usize,
                most?.clamp(0, 1 << 30) as usize,
            );
            let (low, high) = degrees.unwrap_or((least, most));
            degrees = Some((least.max(low), most.min(high)));
        }
        let mut allows = |u: i128, v: i128| {
            solver.propagate(
                &guide.plan,
                &[
                    (from, Interval::point(u - from_shift)),
                    (to, Interval::point(v - to_shift)),
                ],
            )
        };
        let request = Request {
            vertices,
            edges,
            shapes: alike.map(|other| other.shape).collect(),
            directions: (allows(1, 2), allows(2, 1)),
            naturalness: self.naturalness,
            degrees,
        };
        let edges = request.build(&mut self.rng)?;
        self.propose(
            from,
            edges
                .iter()
                .map(|edge| edge.0 as i128 - from_shift)
                .collect(),
        );
        self.propose(
            to,
            edges.iter().map(|edge| edge.1 as i128 - to_shift).collect(),
        );
        Some(())
    }

    pub(super) fn admits_row(&mut self, solver: &mut Solver<'m>, scope: ScopeId) -> bool {
        let ids = &self.guide.scopes[scope].structures;
        for commit in [false, true] {
            for &id in ids {
                let structure = &self.model.structures[id];
                if !self.watches[id].admits(structure, &solver.machine.lists[id], commit) {
                    solver.blamed = Some(structure.rule.source);
                    return false;
                }
            }
        }
        true
    }
}
