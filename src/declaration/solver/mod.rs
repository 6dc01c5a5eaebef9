//! Finds values that leave the rest of an input possible, by narrowing ranges until nothing changes.
//!
//! Narrowing never rules out a value that a valid input has, so a contradiction is a proof. It may
//! leave values in that lead nowhere, so whatever is built on it is validated as well.

mod bits;
mod implied;
mod interval;
mod plan;
mod term;

pub use implied::row_note;
pub use interval::{ANY, FAR, Interval};
pub use plan::{Outlook, Plan};
pub use term::Term;

use super::expr::Slot;
use super::machine::Machine;
use super::model::{Action, Model, Point, ScopeId};
use interval::TRUE;
use plan::Goal;

/// Goals such as `a < b` and `b < a` would otherwise creep on through the whole range.
const MAX_ROUNDS: usize = 12;

/// How many ranges one search for a value may look at.
const MAX_PROBES: u32 = 600;

pub struct Solver<'m> {
    pub machine: Machine<'m>,
    /// What each open variable may still be, after [`Solver::propagate`].
    pub ranges: Vec<Interval>,
    pub notes: Vec<Interval>,
    /// Terms and the ranges that they have to lie in, for the present choice only.
    pub wishes: Vec<(&'m Term, Interval)>,
    /// The constraint that last ruled something out.
    pub blamed: Option<usize>,
    /// A count of the goals looked at, by which callers limit their efforts.
    pub work: u64,
    /// Variables read before this point are not narrowed.
    floor: Point,
    has_changed: bool,
}

impl<'m> Solver<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self {
            machine: Machine::new(model),
            ranges: vec![ANY; model.vars.len()],
            notes: vec![ANY; model.totals.len() * model.scopes.len()],
            wishes: Vec::new(),
            blamed: None,
            work: 0,
            floor: 0,
            has_changed: false,
        }
    }

    /// What the variables can be in any input in which `scope` has a row; nothing if there is none.
    pub fn survey(model: &'m Model, scope: ScopeId) -> Option<(Self, Outlook<'m>)> {
        let (mut solver, outlook) = (
            Self::new(model),
            Outlook {
                model,
                now: 1,
                scope,
            },
        );
        solver
            .propagate(&outlook.whole_plan(), &[])
            .then_some((solver, outlook))
    }

    #[inline]
    fn restrict(&mut self, slot: Slot, wanted: Interval) -> bool {
        let range = self.ranges[slot].meet(wanted);
        if range != self.ranges[slot]
            && !range.is_empty()
            && self.machine.model.vars[slot].point >= self.floor
        {
            self.ranges[slot] = range;
            self.has_changed = true;
        }
        !range.is_empty()
    }

    /// Narrows the plan's variables, some of them from the given ranges; false if that is hopeless.
    pub fn propagate(&mut self, plan: &Plan, given: &[(Slot, Interval)]) -> bool {
        for &(slot, range) in &plan.open {
            self.ranges[slot] = range;
        }
        self.floor = 0;
        if !given
            .iter()
            .all(|&(slot, range)| self.restrict(slot, range))
        {
            return false;
        }
        let wishes = std::mem::take(&mut self.wishes);
        let mut is_possible = true;
        for _ in 0..MAX_ROUNDS {
            self.work += plan.goals.len() as u64 + 1;
            self.has_changed = false;
            is_possible = plan.goals.iter().all(|goal| self.pursue(goal)) && {
                self.floor = 0;
                wishes.iter().all(|(term, range)| self.narrow(term, *range))
            };
            // A value on its own is tested exactly afterwards, so one round is enough for it.
            if !is_possible || !self.has_changed || plan.is_local {
                break;
            }
        }
        self.wishes = wishes;
        is_possible
    }

    fn pursue(&mut self, goal: &Goal) -> bool {
        let is_met = self.demand(&goal.condition, TRUE, &goal.guards);
        if !is_met {
            self.blamed = goal.source.or(self.blamed);
        }
        is_met
    }

    /// Narrows a term within lists that may be empty; if it is hopeless, the innermost has to be.
    fn demand(&mut self, term: &Term, wanted: Interval, guards: &[(Point, Term)]) -> bool {
        let mut doubtful = None;
        for (position, (_, count)) in guards.iter().enumerate() {
            match self.range(count) {
                Interval { high: ..1, .. } => return true,
                Interval { low: ..1, .. } => doubtful = Some(position),
                _ => {}
            }
        }
        self.floor = doubtful.map_or(0, |position| guards[position].0);
        self.narrow(term, wanted)
            || doubtful
                .is_some_and(|at| self.demand(&guards[at].1, Interval::up_to(0), &guards[..at]))
    }

    /// Whether the checks due when a variable is read hold for its present value.
    pub fn passes(&mut self, slot: Slot) -> bool {
        let model = self.machine.model;
        model.actions[model.vars[slot].point]
            .iter()
            .all(|action| match *action {
                Action::Order { check, .. } | Action::Check(check) => {
                    let holds = self.machine.holds(&model.checks[check].condition).is_ok();
                    if !holds {
                        self.blamed = Some(model.checks[check].rule.source);
                    }
                    holds
                }
                _ => true,
            })
    }

    /// Whether a variable, or the length of a word, can take a value. If so, it now has it.
    pub fn accepts(&mut self, plan: &Plan, slot: Slot, value: i128) -> bool {
        self.machine.values[slot] = value;
        let kind = &self.machine.model.vars[slot].kind;
        let is_exact = kind.is_read() && !kind.is_text();
        if is_exact && !self.passes(slot) {
            return false;
        }
        let is_settled =
            is_exact && plan.is_local && self.wishes.is_empty() && plan.open[0].1.contains(value);
        is_settled || self.propagate(plan, &[(slot, Interval::point(value))])
    }

    /// The value in `range` that is accepted and nearest to `target`.
    pub fn nearest(
        &mut self,
        plan: &Plan,
        slot: Slot,
        range: Interval,
        target: i128,
    ) -> Option<i128> {
        let target = range.clamp(target);
        if self.accepts(plan, slot, target) {
            return Some(target);
        }
        let above = self.first(
            plan,
            slot,
            Interval {
                low: target + 1,
                ..range
            },
            true,
        );
        let low = above.map_or(range.low, |above| {
            range.low.max(target.saturating_sub(above - target))
        });
        let value = self
            .first(
                plan,
                slot,
                Interval {
                    low,
                    high: target - 1,
                },
                false,
            )
            .or(above)?;
        self.machine.values[slot] = value;
        Some(value)
    }

    /// The first value that is accepted, going up or down through `range`.
    pub fn first(
        &mut self,
        plan: &Plan,
        slot: Slot,
        range: Interval,
        upwards: bool,
    ) -> Option<i128> {
        let mut pending = vec![range];
        for _ in 0..MAX_PROBES {
            let range = pending.pop()?;
            if range.is_empty() || !self.propagate(plan, &[(slot, range)]) {
                continue;
            }
            let Interval { low, high } = self.ranges[slot];
            let end = if upwards { low } else { high };
            if self.accepts(plan, slot, end) {
                return Some(end);
            }
            let middle = low.midpoint(high);
            pending.extend(match upwards {
                true => [
                    Interval {
                        low: middle.max(low) + 1,
                        high,
                    },
                    Interval {
                        low: low + 1,
                        high: middle,
                    },
                ],
                false => [
                    Interval {
                        low,
                        high: middle.min(high) - 1,
                    },
                    Interval {
                        low: middle,
                        high: high - 1,
                    },
                ],
            });
        }
        None
    }
}
