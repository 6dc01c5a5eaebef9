//! Shares the bound on a sum out over the rows that feed it, so that the first ones do not take all.

use generators::Rng;

use super::flavor::Spot;
use crate::declaration::model::ScopeId;
use crate::declaration::solver::{FAR, Interval, Solver, row_note};

/// The shares being handed out, innermost list last.
pub struct Shares {
    open: Vec<Share>,
    /// How likely a sum is to aim at less than its bound.
    thrift: f64,
    /// Whether all rows get the same share, in place of a split picked by chance.
    pub is_even: bool,
}

struct Share {
    total: usize,
    scope: ScopeId,
    rows: usize,
    split: Split,
    /// What the sum is meant to come to after the list, and after the current row.
    goal: i128,
    cap: i128,
}

#[derive(Clone, Copy)]
enum Split {
    Even,
    Random,
    /// This row gets all that the others can spare.
    OneHuge(usize),
}

impl Shares {
    pub fn new(thrift: f64) -> Self {
        Self {
            open: Vec::new(),
            thrift,
            is_even: false,
        }
    }

    /// The most that a sum should come to by the end of the current row.
    pub fn cap(&self, total: usize) -> Option<i128> {
        self.open
            .iter()
            .rfind(|share| share.total == total)
            .map(|share| share.cap)
    }

    /// Starts sharing if the rows could otherwise exceed the bound. The solver has just surveyed the list.
    pub fn open(
        &mut self,
        rng: &mut Rng,
        solver: &Solver,
        total: usize,
        scope: ScopeId,
        rows: usize,
    ) {
        let model = solver.machine.model;
        let slot = model.totals[total].slot;
        let (allowed, each) = (
            solver.ranges[slot],
            solver.notes[row_note(model, total, scope)],
        );
        let free = each
            .times(Interval::point(rows as i128))
            .plus(Interval::point(solver.machine.values[slot]));
        let goal = match self.cap(total) {
            Some(cap) => cap,
            None if allowed.high >= free.high.min(FAR) => return,
            None if allowed.low > -FAR && rng.chance(self.thrift) => Spot::any(rng).place(allowed),
            None => allowed.high,
        };
        let split = match rng.weighted(&[3, 5, 2]) {
            _ if self.is_even => Split::Even,
            0 => Split::Even,
            1 => Split::Random,
            _ => Split::OneHuge([0, rows - 1, rng.int(0..rows)][rng.int(0..3)]),
        };
        self.open.push(Share {
            total,
            scope,
            rows,
            split,
            goal,
            cap: goal,
        });
    }

    pub fn start_row(&mut self, rng: &mut Rng, solver: &Solver, scope: ScopeId, row: usize) {
        let model = solver.machine.model;
        for share in self
            .open
            .iter_mut()
            .rev()
            .take_while(|share| share.scope == scope)
        {
            let so_far = solver.machine.values[model.totals[share.total].slot];
            let each = solver.notes[row_note(model, share.total, scope)];
            let left = (share.rows - row) as i128;
            let unspent = share.goal.saturating_sub(so_far);
            let spare = unspent.saturating_sub(each.low.saturating_mul(left)).max(0);
            // Rounding up by chance spreads a few units, such as one start in a grid, evenly over all rows.
            let even =
                spare / left + i128::from(i128::from(rng.int(0..left as u64)) < spare % left);
            let extra = match share.split {
                _ if left == 1 => spare,
                Split::Random if spare >= left => {
                    let most = even.min(each.width().saturating_sub(even).max(0));
                    super::flavor::uniform(
                        rng,
                        Interval::new(even - most, even.saturating_add(most)),
                    )
                }
                Split::Even | Split::Random => even,
                Split::OneHuge(huge) if row < huge => 0,
                Split::OneHuge(_) => spare,
            };
            share.cap = so_far.saturating_add(each.low.saturating_add(extra));
        }
    }

    pub fn close(&mut self, scope: ScopeId) {
        while self.open.pop_if(|share| share.scope == scope).is_some() {}
    }
}
