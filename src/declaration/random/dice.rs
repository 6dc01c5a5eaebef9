//! Draws the values of a random input.

use generators::Rng;

use super::Size;
use super::flavor::{Flavor, Lettering, Spot, uniform};
use super::lists::Watch;
use super::points;
use super::shares::Shares;
use crate::declaration::expr::{Expr, Slot};
use crate::declaration::model::{Check, Kind, Model, ScopeId};
use crate::declaration::solver::{ANY, FAR, Interval, Solver};
use crate::declaration::write::{Automaton, Guide, MAX_BYTES, Source, Speller, SumGuide};

/// Sizes that multiply, with no sum to bound them, are kept to about this many values in all.
const ROOM: i128 = 25_000_000;

/// The same for the largest input, which has to fit in memory as a document.
const ROOM_OF_LARGEST: i128 = 4_000_000;

/// How far a size without an upper bound goes, and how far any other number does.
const UNBOUNDED_SIZE: i128 = 100;
const UNBOUNDED_VALUE: i128 = 1_000_000_000;

const TEXT_TRIES: usize = 40;

/// Asks for every size at its most, in place of a style picked by chance.
pub struct Largest {
    /// The other variables that should be at their most.
    pub tops: Vec<Slot>,
    /// The variable that counts the cases, and how many there should be.
    pub cases: Option<(Slot, i128)>,
}

pub struct Dice<'m> {
    pub(super) model: &'m Model,
    pub(super) guide: &'m Guide,
    pub(super) rng: Rng,
    size: Option<Size>,
    /// How far above its least value a size may go.
    reach: i128,
    pub(super) naturalness: f64,
    /// For each variable, how its values are drawn in the current list, if not one by one.
    flavors: Vec<Option<Flavor>>,
    letterings: Vec<Lettering>,
    /// For each scope, the current row and the number of rows.
    progress: Vec<(usize, usize)>,
    /// For each variable, values to try first, the next one last.
    pub(super) proposals: Vec<Vec<i128>>,
    /// The variables of the current list whose proposals a structure may not replace.
    pub(super) planned: Vec<Slot>,
    pub(super) watches: Vec<Watch>,
    pub(super) shares: Shares,
    /// Whether the current row replaces one that was refused, so that it should be unlike the others.
    is_second_chance: bool,
    largest: Option<&'m Largest>,
}

/// Gives a range the ends that the declaration left out, with room for `count` values.
pub fn usable(range: Interval, kind: &Kind, count: usize) -> Interval {
    const LARGEST: i128 = 10i128.pow(36);
    let reach = match kind {
        Kind::Decimal { most, .. } => 1000 * 10i128.pow(*most),
        _ => UNBOUNDED_VALUE,
    } + count as i128
        - 1;
    match range {
        Interval {
            low: 0..,
            high: ..LARGEST,
        } => range,
        _ if *kind == Kind::Char => range,
        Interval { low, high } => {
            let low = if low == -FAR {
                high.min(0) - reach
            } else {
                low
            };
            let high = if high == FAR {
                low.max(0) + reach
            } else {
                high
            };
            Interval::new(low.max(high.min(-LARGEST)), high.min(low.max(LARGEST)))
        }
    }
}

impl<'m> Dice<'m> {
    /// Without a size, sizes are drawn from their whole range.
    pub fn new(
        model: &'m Model,
        guide: &'m Guide,
        seed: u64,
        size: Option<Size>,
        naturalness: f64,
    ) -> Self {
        let mut rng = Rng::new(seed);
        let reach = match size {
            Some(Size::Tiny) => rng.int(2..=8).into(),
            Some(Size::Small) => rng.int(9..=40).into(),
            Some(Size::Middle) => (40 << rng.int(0..5)) + i128::from(rng.int(0..=400)),
            Some(Size::Full) | None => FAR,
        };
        let slots = model.vars.len();
        Self {
            model,
            guide,
            rng,
            size,
            reach,
            naturalness,
            flavors: vec![None; slots],
            letterings: vec![Lettering::Uniform; slots],
            progress: vec![(0, 1); model.scopes.len()],
            proposals: vec![Vec::new(); slots],
            planned: Vec::new(),
            watches: model.structures.iter().map(|_| Watch::default()).collect(),
            shares: Shares::new(if size == Some(Size::Full) { 0.0 } else { 0.25 }),
            is_second_chance: false,
            largest: None,
        }
    }

    pub fn aiming_at(mut self, largest: &'m Largest) -> Self {
        self.largest = Some(largest);
        self.shares.is_even = true;
        self
    }

    /// The part of its range that a size keeps to.
    fn size_range(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<Interval> {
        let guide = &self.guide.vars[slot];
        let range = usable(guide.range(solver, slot)?, &Kind::Integer, 1);
        let is_unbounded = solver.ranges[slot].high == FAR;
        let mut reach = match self.size {
            Some(Size::Tiny | Size::Small) if guide.counts_cases => self.reach.min(12) / 3,
            _ if self.is_second_chance => self.reach.max(12),
            _ if guide.counts_edges => self.reach.saturating_mul(4),
            _ => self.reach,
        };
        if is_unbounded {
            reach = reach.min(UNBOUNDED_SIZE);
        }
        let mut high = range.clamp(0).saturating_add(reach);
        for &(shape, widths) in &guide.counts_points {
            high = high.min(points::most(shape, widths));
        }
        if guide
            .sums
            .iter()
            .all(|sum| self.shares.cap(sum.total).is_none())
        {
            let counts = guide
                .repetitions
                .iter()
                .map(|count| solver.machine.value(count).unwrap_or(1).max(1));
            let room = if self.largest.is_some() {
                ROOM_OF_LARGEST
            } else if self.reach == FAR {
                ROOM
            } else {
                self.reach * self.reach.clamp(20, 100)
            };
            let is_only_vertices = guide.counts_nothing && !self.model.vars[slot].kind.is_text();
            if !is_only_vertices {
                high = high.min(room / counts.fold(1, i128::saturating_mul));
            }
        }
        Some(Interval::new(range.low, range.clamp(high)))
    }

    fn target(&mut self, slot: Slot, range: Interval) -> i128 {
        let guide = &self.guide.vars[slot];
        let progress = self.progress[self.model.scope_of(slot)];
        let choices = range.members(&guide.choices);
        let is_lowercase = self.model.vars[slot].kind == Kind::Char && range.width() == 94;
        let range = match choices.len() as i128 {
            0 if is_lowercase => Interval::new(b'a'.into(), b'z'.into()),
            0 => range,
            count => Interval::new(0, count - 1),
        };
        let rng = &mut self.rng;
        if let Some(largest) = self.largest.filter(|_| !self.is_second_chance) {
            let value = match largest.cases {
                Some((count, cases)) if count == slot && choices.is_empty() => range.clamp(cases),
                _ if guide.is_size || largest.tops.contains(&slot) => range.high,
                _ => uniform(rng, range),
            };
            return choices.get(value as usize).copied().unwrap_or(value);
        }
        let value = match &self.flavors[slot] {
            _ if self.is_second_chance => uniform(rng, range),
            Some(flavor) => flavor.draw(rng, range, progress),
            None if guide.counts_cases && self.size.is_some() && rng.chance(0.55) => range.clamp(1),
            None if guide.counts_cases || guide.counts_edges && rng.chance(0.5) => {
                Spot::size(rng, None).place(range)
            }
            None if guide.is_size => Spot::size(rng, self.size).place(range),
            None if !choices.is_empty() => uniform(rng, range),
            None if self.size == Some(Size::Full) && rng.chance(0.4) => range.high,
            None if self.reach <= 40 && rng.chance(0.5) => {
                Flavor::Small(self.reach).draw(rng, range, progress)
            }
            None => Spot::any(rng).place(range),
        };
        choices.get(value as usize).copied().unwrap_or(value)
    }

    /// Draws a value within `given`, or at its top, under the wishes that the solver has been told.
    fn draw(
        &mut self,
        solver: &mut Solver<'m>,
        slot: Slot,
        given: Interval,
        at_top: bool,
    ) -> Option<i128> {
        let plan = &self.guide.vars[slot].plan;
        solver.propagate(plan, &[(slot, given)]).then_some(())?;
        let range = usable(solver.ranges[slot], &self.model.vars[slot].kind, 1);
        let cofactor = self.guide.vars[slot]
            .cofactor
            .filter(|_| match self.largest {
                Some(largest) => {
                    self.guide.vars[slot].is_size
                        && largest.cases.is_none_or(|cases| cases.0 != slot)
                }
                None => self.rng.chance(0.4),
            });
        let target = if let Some(other) = cofactor {
            let fits = |side: i128| {
                solver.propagate(
                    plan,
                    &[slot, other].map(|slot| (slot, Interval::from(side))),
                )
            };
            range.last_where(fits)
        } else if at_top {
            range.high
        } else {
            self.target(slot, range)
        };
        solver.nearest(plan, slot, range, target)
    }

    /// The quick way for the cells of a grid with counted letters: a member of the set that spends
    /// each share exactly, which saves searching the range.
    fn pick_for_shares(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<i128> {
        let guide = &self.guide.vars[slot];
        let is_shared = |sum: &SumGuide| sum.is_decisive && self.shares.cap(sum.total).is_some();
        if self.is_second_chance || guide.sums.is_empty() || !guide.sums.iter().all(is_shared) {
            return None;
        }
        let spends_shares = |value: &i128| {
            solver.ranges[slot] = Interval::point(*value);
            (guide.sums.iter())
                .all(|sum| solver.range(&sum.amount).single() == self.shares.cap(sum.total))
        };
        let fitting: Vec<i128> = guide
            .choices
            .iter()
            .copied()
            .filter(spends_shares)
            .collect();
        let last = fitting.len().checked_sub(1)?;
        let flavor = self.flavors[slot].as_ref().unwrap_or(&Flavor::Uniform);
        let progress = self.progress[self.model.scope_of(slot)];
        let value =
            fitting[flavor.draw(&mut self.rng, Interval::new(0, last as i128), progress) as usize];
        solver.accepts(&guide.plan, slot, value).then_some(value)
    }

    /// Draws a value that spends the current row's share of each sum, or at least keeps within it.
    fn draw_within_shares(
        &mut self,
        solver: &mut Solver<'m>,
        slot: Slot,
        given: Interval,
    ) -> Option<i128> {
        let guide = &self.guide.vars[slot];
        let mut decisive = None;
        for sum in guide.sums.iter().filter(|_| !self.is_second_chance) {
            if let Some(cap) = self.shares.cap(sum.total) {
                decisive = decisive.or(sum.is_decisive.then_some(solver.wishes.len()));
                solver.wishes.push((&sum.amount, Interval::up_to(cap)));
            }
        }
        if solver.wishes.is_empty() || !solver.propagate(&guide.plan, &[(slot, given)]) {
            return None;
        }
        let Some(wish) = decisive else {
            return self.draw(solver, slot, given, false);
        };
        let (amount, allowed) = solver.wishes[wish];
        solver.wishes[wish].1 = Interval::point(solver.range(amount).meet(allowed).high);
        self.draw(solver, slot, given, false).or_else(|| {
            solver.wishes[wish].1 = allowed;
            self.draw(solver, slot, given, true)
        })
    }

    fn draw_within(
        &mut self,
        solver: &mut Solver<'m>,
        slot: Slot,
        allowed: Interval,
    ) -> Option<i128> {
        let guide = &self.guide.vars[slot];
        let kept_to = if guide.is_size {
            self.size_range(solver, slot)?
        } else {
            ANY
        };
        let given = Interval::new(allowed.clamp(kept_to.low), allowed.clamp(kept_to.high));
        let shared = self.draw_within_shares(solver, slot, given);
        solver.wishes.clear();
        shared
            .or_else(|| self.draw(solver, slot, given, false))
            .or_else(|| {
                let beyond = Interval::new(given.high.saturating_add(1), allowed.high);
                guide
                    .is_size
                    .then(|| solver.first(&guide.plan, slot, beyond, true))?
            })
    }

    fn spell(
        &mut self,
        solver: &mut Solver<'m>,
        slot: Slot,
        speller: &Speller,
        automaton: &Automaton,
    ) -> Option<()> {
        let (plan, lengths) = (&self.guide.vars[slot].plan, automaton.lengths());
        let target = self.draw_within(
            solver,
            slot,
            Some(lengths).filter(|lengths| !lengths.is_empty())?,
        )?;
        let length = automaton
            .lengths_near(target, lengths)
            .find(|length| solver.accepts(plan, slot, *length))?;
        let length = usize::try_from(length)
            .ok()
            .filter(|length| *length < MAX_BYTES)?;
        solver.work += length as u64 / 4;
        let lettering = if self.is_second_chance {
            Lettering::Uniform
        } else {
            self.letterings[slot]
        };
        let flavor = Flavor::any(&mut self.rng, None);
        let choose = |letters: &[u8], prefix: &[u8]| {
            Some(lettering.pick(&mut self.rng, &flavor, letters, prefix, length))
        };
        speller.spell(automaton, &mut solver.machine, slot, length, choose)
    }
}

impl<'m> Source<'m> for Dice<'m> {
    fn number(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<i128> {
        let guide = &self.guide.vars[slot];
        match self.proposals[slot].pop() {
            Some(value) if solver.accepts(&guide.plan, slot, value) => Some(value),
            Some(value) if guide.trend.is_some() => {
                let range = guide.range(solver, slot)?;
                solver.nearest(&guide.plan, slot, range, value)
            }
            _ => self
                .pick_for_shares(solver, slot)
                .or_else(|| self.draw_within(solver, slot, ANY)),
        }
    }

    fn text(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<()> {
        let guide = &self.guide.vars[slot];
        let speller = guide.speller.as_ref()?;
        let was_second_chance = self.is_second_chance;
        let ready_made = speller.words.len() + speller.twins.len();
        let mut start = 0;
        let tries = if speller.is_listed {
            speller.words.len()
        } else {
            TEXT_TRIES
        };
        let found = (0..tries).any(|attempt| {
            self.is_second_chance |= attempt > 0;
            let copied = if speller.is_listed {
                if attempt == 0 {
                    let range = Interval::new(0, tries as i128 - 1);
                    let flavor = self.flavors[slot]
                        .as_ref()
                        .filter(|_| !was_second_chance)
                        .unwrap_or(&Flavor::Uniform);
                    start = flavor.draw(
                        &mut self.rng,
                        range,
                        self.progress[self.model.scope_of(slot)],
                    ) as usize;
                }
                Some((start + attempt) % tries)
            } else {
                (ready_made > 0 && self.rng.chance(0.4)).then(|| self.rng.int(0..ready_made))
            };
            let texts = &mut solver.machine.texts;
            match copied.map(|at| {
                speller
                    .words
                    .get(at)
                    .ok_or_else(|| speller.twins[at - speller.words.len()])
            }) {
                Some(Ok(word)) => texts[slot].clone_from(word),
                Some(Err(twin)) => texts[slot] = texts[twin].clone(),
                None => {
                    let automaton = self.rng.pick(&speller.automata);
                    if self.spell(solver, slot, speller, automaton).is_none() {
                        return false;
                    }
                }
            }
            guide.accepts_text(solver, slot)
        });
        self.is_second_chance = was_second_chance;
        if !found && solver.blamed.is_none() {
            let point = self.model.vars[slot].point;
            let is_pattern = |check: &&Check| {
                check.point == point && matches!(check.condition, Expr::Matches(..))
            };
            solver.blamed = self
                .model
                .checks
                .iter()
                .rfind(is_pattern)
                .map(|check| check.rule.source);
        }
        found.then_some(())
    }

    fn enter(&mut self, solver: &mut Solver<'m>, scope: ScopeId, rows: usize) -> Option<()> {
        for (total, _) in &self.guide.scopes[scope].row_amounts {
            // Even shares would keep every sum of a prefix on a straight line.
            if self.model.has_prefix_sums(*total)
                && (self.largest.is_some() || self.rng.chance(0.7))
            {
                continue;
            }
            self.shares.open(&mut self.rng, solver, *total, scope, rows);
        }
        let here = &self.model.scopes[scope];
        self.progress[scope] = (0, rows);
        // The rows of a grid mostly share their flavor, as a picture does.
        let keeps_flavors =
            here.in_grid && self.progress[here.parent].0 > 0 && self.rng.chance(0.98);
        for slot in self
            .model
            .read_in(scope)
            .filter(|_| !keeps_flavors && self.largest.is_none())
        {
            let rng = &mut self.rng;
            self.letterings[slot] = Lettering::any(rng);
            self.flavors[slot] = match self.guide.vars[slot].is_size {
                _ if rows == 1 => None,
                true if self.guide.vars[slot]
                    .speller
                    .as_ref()
                    .is_some_and(|speller| speller.is_listed) =>
                {
                    Some(Flavor::Uniform)
                }
                true => rng
                    .chance(0.4)
                    .then(|| Flavor::Pool(vec![Spot::size(rng, self.size)])),
                false => Some(Flavor::any(rng, self.size)),
            };
        }
        self.start_lists(solver, scope, rows)
    }

    fn start_row(&mut self, solver: &mut Solver<'m>, scope: ScopeId, row: usize) {
        self.progress[scope].0 = row;
        self.shares.start_row(&mut self.rng, solver, scope, row);
    }

    fn keeps_row(&mut self, solver: &mut Solver<'m>, scope: ScopeId) -> bool {
        self.is_second_chance = !self.admits_row(solver, scope);
        !self.is_second_chance
    }

    fn exit(&mut self, scope: ScopeId) {
        self.shares.close(scope);
    }
}
