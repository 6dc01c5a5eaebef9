//! Lists all valid inputs, smallest first.
//!
//! An input is a series of choices, each a rank among what is allowed there. Ranks have a cost, and
//! all series of one total cost are gone through, like the digits of a counter, before the next.

use std::collections::HashSet;

use super::Declaration;
use super::expr::Slot;
use super::model::{Action, FILE, Kind, Model, ScopeId, Structure};
use super::random::usable;
use super::solver::{Interval, Solver};
use super::structure::Shape;
use super::write::{Guide, Source, Writer};

/// The search ends when it has done this much without finding a new input.
const MAX_FRUITLESS_WORK: u64 = 10_000_000;

/// Past this many vertices, most of the ways to label a tree or a graph are left out.
const ALL_LABELLINGS_UP_TO: usize = 5;

/// A second test case says less than a larger first one.
const COST_OF_A_CASE: usize = 6;

struct Counter<'m> {
    model: &'m Model,
    guide: &'m Guide,
    ranks: Vec<usize>,
    /// How many of the ranks have been used, and whether the last one turned out not to exist.
    used: usize,
    is_exhausted: bool,
    level: usize,
    spent: usize,
    /// The highest rank among the elements of lists. Only raising it has a cost.
    breadth: usize,
    /// Whether anything was left out of this level for its cost.
    has_more: bool,
    proposals: Vec<Vec<i128>>,
}

impl Declaration {
    /// Every valid input in time, the smallest first; it ends only if there are no more to be found.
    /// Larger trees and graphs come in all shapes, but not with all labels.
    pub fn enumerate(&self) -> impl Iterator<Item = Vec<u8>> + Send {
        let (model, guide) = (&*self.model, self.guide());
        let mut writer = Writer::new(model, guide);
        writer.max_bytes = 1 << 20;
        let mut counter = Counter {
            model,
            guide,
            ranks: Vec::new(),
            used: 0,
            is_exhausted: false,
            level: 0,
            spent: 0,
            breadth: 1,
            has_more: false,
            proposals: vec![Vec::new(); model.vars.len()],
        };
        // Sorting can bring different choices to the same input.
        let is_sorted = model
            .structures
            .iter()
            .any(|s| matches!(s.shape, Shape::Sorted | Shape::Increasing));
        let mut seen = HashSet::new();
        let mut is_over = false;
        std::iter::from_fn(move || {
            writer.solver.work = 0;
            while !is_over && writer.solver.work < MAX_FRUITLESS_WORK {
                let input = writer
                    .write(&mut counter)
                    .ok()
                    .filter(|_| counter.spent == counter.level);
                writer.solver.work += counter.used as u64 + 1;
                is_over = !counter.advance();
                if let Some(input) = input.filter(|input| !is_sorted || seen.insert(input.clone()))
                {
                    return Some(input);
                }
            }
            is_over = true;
            None
        })
    }
}

impl<'m> Counter<'m> {
    /// Moves on to the next series of choices, if there is one.
    fn advance(&mut self) -> bool {
        self.ranks
            .truncate(self.used - usize::from(self.is_exhausted));
        (self.used, self.is_exhausted, self.spent, self.breadth) = (0, false, 0, 1);
        self.proposals.iter_mut().for_each(Vec::clear);
        match self.ranks.last_mut() {
            Some(rank) => *rank += 1,
            None if std::mem::take(&mut self.has_more) => self.level += 1,
            None => return false,
        }
        true
    }

    /// Makes the next choice. `find` gives what has a rank, if anything does.
    fn choose<T>(
        &mut self,
        cost_per_rank: Option<usize>,
        find: impl FnOnce(usize) -> Option<T>,
    ) -> Option<T> {
        if self.used == self.ranks.len() {
            self.ranks.push(0);
        }
        let rank = self.ranks[self.used];
        self.used += 1;
        self.spent += cost_per_rank.map_or(rank.saturating_sub(self.breadth), |cost| cost * rank);
        self.breadth = self
            .breadth
            .max(if cost_per_rank.is_none() { rank } else { 0 });
        let found = find(rank);
        self.has_more |= found.is_some() && self.spent > self.level;
        self.is_exhausted = found.is_none() || self.spent > self.level;
        found.filter(|_| !self.is_exhausted)
    }

    fn choose_freely(&mut self, options: std::ops::Range<usize>) -> Option<usize> {
        self.choose(Some(0), |rank| options.clone().nth(rank))
    }

    fn cost(&self, slot: Slot) -> Option<usize> {
        let guide = &self.guide.vars[slot];
        let is_simple =
            |structure: &Structure| structure.shape == Shape::SimpleGraph && structure.required;
        match guide.is_size {
            true if guide.counts_cases => Some(COST_OF_A_CASE),
            true if guide.counts_edges && self.model.structures.iter().any(is_simple) => Some(0),
            true => Some(1),
            false => (self.model.scope_of(slot) == FILE).then_some(1),
        }
    }

    /// The parents of vertices 2 to n, each less than its child.
    fn parents(&mut self, vertices: usize) -> Option<Vec<usize>> {
        let mut parents: Vec<usize> = Vec::new();
        for child in 2..=vertices {
            let least = parents
                .last()
                .copied()
                .filter(|_| vertices > ALL_LABELLINGS_UP_TO)
                .unwrap_or(1);
            parents.push(self.choose_freely(least..child)?);
        }
        Some(parents)
    }

    fn simple_graph(&mut self, vertices: usize, count: usize) -> Option<Vec<(usize, usize)>> {
        let pairs: Vec<_> = (1..vertices)
            .flat_map(|u| (u + 1..=vertices).map(move |v| (u, v)))
            .collect();
        let (mut edges, mut next, mut degrees) = (Vec::new(), 0, vec![0; vertices + 1]);
        let falls = |degrees: &[usize]| {
            vertices <= ALL_LABELLINGS_UP_TO || degrees.is_sorted_by(|a, b| a >= b)
        };
        for left in (0..count).rev() {
            next = self.choose_freely(next..pairs.len().checked_sub(left)?)? + 1;
            let (u, v) = pairs[next - 1];
            // The vertices before `u` have all their edges by now.
            falls(&degrees[1..u]).then_some(())?;
            degrees[u] += 1;
            degrees[v] += 1;
            edges.push((u, v));
        }
        falls(&degrees[1..]).then_some(edges)
    }

    /// Chooses a whole structure at once, where choosing value by value would mostly give invalid inputs.
    fn propose(&mut self, solver: &mut Solver<'m>, structure: &Structure) -> Option<()> {
        let rows = self
            .model
            .rows_of(structure)
            .and_then(|(_, rows)| solver.machine.value(&rows).ok());
        let Some(rows) = rows.and_then(|rows| usize::try_from(rows).ok()) else {
            return Some(());
        };
        let Some(origins) = self.model.origins(structure) else {
            return Some(());
        };
        let size = structure
            .size
            .as_ref()
            .and_then(|size| solver.machine.value(size).ok())
            .unwrap_or(0);
        let vertices = size.clamp(0, 64) as usize;
        let ends = |edges: Vec<(usize, usize)>| {
            <[Vec<usize>; 2]>::from(edges.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()).to_vec()
        };
        let columns = match structure.shape {
            _ if !self.proposals[origins[0].0].is_empty() || size != vertices as i128 => {
                return Some(());
            }
            Shape::Tree => ends(self.parents(vertices)?.into_iter().zip(2..).collect()),
            Shape::SimpleGraph | Shape::Forest => ends(self.simple_graph(vertices, rows)?),
            Shape::Parents if rows < vertices => vec![self.parents(vertices)?],
            Shape::Permutation if rows <= 64 => {
                let mut unused: Vec<usize> = (1..=rows).collect();
                let take = |_| Some(unused.remove(self.choose_freely(0..unused.len())?));
                vec![(0..rows).map(take).collect::<Option<_>>()?]
            }
            _ => return Some(()),
        };
        for ((slot, shift), column) in origins.into_iter().zip(columns) {
            self.proposals[slot] = column
                .into_iter()
                .rev()
                .map(|label| label as i128 - shift)
                .collect();
        }
        Some(())
    }
}

/// The value of a given rank among those that a variable can take, nearest to zero first.
fn ranked<'m>(guide: &'m Guide, solver: &mut Solver<'m>, slot: Slot, rank: usize) -> Option<i128> {
    let (guide, kind) = (&guide.vars[slot], &solver.machine.model.vars[slot].kind);
    let mut range = usable(guide.range(solver, slot)?, kind, 1);
    if *kind == Kind::Char && range.width() == 94 {
        range = Interval::new(b'a'.into(), b'z'.into());
    }
    let model = solver.machine.model;
    let is_bound = |action: &Action| matches!(action, Action::Order { .. });
    if guide.plan.is_local
        && range.low >= 0
        && model.actions[model.vars[slot].point].iter().all(is_bound)
    {
        return Some(range.low + rank as i128).filter(|value| range.contains(*value));
    }
    let origin = range.clamp(0);
    let mut next = |from: i128, upwards: bool| {
        let rest = if upwards {
            Interval { low: from, ..range }
        } else {
            Interval {
                high: from,
                ..range
            }
        };
        let is_plain = !rest.is_empty() && solver.accepts(&guide.plan, slot, from);
        if is_plain {
            Some(from)
        } else {
            solver.first(&guide.plan, slot, rest, upwards)
        }
    };
    let mut ends = [next(origin, true), next(origin - 1, false)];
    for left in (0..=rank).rev() {
        let side = (0..2)
            .filter(|side| ends[*side].is_some())
            .min_by_key(|side| ends[*side].map(i128::abs))?;
        if left == 0 {
            return ends[side];
        }
        ends[side] = next(ends[side]? + if side == 0 { 1 } else { -1 }, side == 0);
    }
    None
}

impl<'m> Source<'m> for Counter<'m> {
    fn number(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<i128> {
        let guide = self.guide;
        // The last value of all has to spend what is left, so no lower rank is worth a try.
        let is_last = self.model.vars[slot].point + 2 == self.model.homes.len();
        if is_last && self.used == self.ranks.len() && self.cost(slot) == Some(1) {
            self.ranks.push(self.level - self.spent);
        }
        match self.proposals[slot].pop() {
            Some(value) => solver
                .accepts(&guide.vars[slot].plan, slot, value)
                .then_some(value),
            None => self.choose(self.cost(slot), |rank| ranked(guide, solver, slot, rank)),
        }
    }

    fn text(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<()> {
        let (all, guide) = (self.guide, &self.guide.vars[slot]);
        let speller = guide.speller.as_ref()?;
        let ways = speller.words.len()
            + if speller.is_listed {
                0
            } else {
                speller.automata.len()
            };
        let way = self.choose(None, |rank| (rank < ways).then_some(rank))?;
        if let Some(word) = speller.words.get(way) {
            solver.machine.texts[slot].clone_from(word);
        } else {
            let automaton = &speller.automata[way - speller.words.len()];
            let Interval { low, high } = automaton.lengths();
            let least = guide.range(solver, slot)?.low;
            let length = self.choose(Some(1), |rank| {
                ranked(
                    all,
                    solver,
                    slot,
                    rank + usize::try_from(low - least).unwrap_or(0),
                )
                .filter(|length| *length <= high)
            })?;
            let length = usize::try_from(length)
                .ok()
                .filter(|_| automaton.fits(length) && length < 1 << 20)?;
            let choose =
                |letters: &[u8], _: &[u8]| self.choose(None, |rank| letters.get(rank).copied());
            speller.spell(automaton, &mut solver.machine, slot, length, choose)?;
        }
        guide.accepts_text(solver, slot).then_some(())
    }

    fn enter(&mut self, solver: &mut Solver<'m>, scope: ScopeId, _: usize) -> Option<()> {
        let mut structures: Vec<_> = self.guide.scopes[scope]
            .starts
            .iter()
            .map(|id| &self.model.structures[*id])
            .collect();
        structures.sort_by_key(|structure| structure.shape != Shape::Tree);
        structures
            .into_iter()
            .try_for_each(|structure| self.propose(solver, structure))
    }
}
