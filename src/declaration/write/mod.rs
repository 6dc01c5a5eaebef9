//! Follows the layout to write an input, asking a [`Source`] for each value.

mod guide;
mod output;
mod speller;

pub use guide::{Guide, SumGuide};
pub use output::Output;
pub use speller::{Automaton, Speller};

use super::expr::Slot;
use super::machine::Breach;
use super::model::{FILE, Item, Model, Point, ScopeId};
use super::solver::{Solver, row_note};
use super::structure::Shape;
use super::validate;

/// No input longer than this is written.
pub const MAX_BYTES: usize = 1 << 28;

/// Why an input could not be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    /// No value was found; the solver knows which constraint stood in the way.
    Blocked,
    TooLong,
    OutOfTime,
}

pub type Written<T = ()> = Result<T, Stuck>;

/// Where the values of an input come from.
pub trait Source<'m> {
    /// A value that the solver accepts, for a number or for the rows of an open-ended list.
    fn number(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<i128>;

    /// Puts a text that the solver accepts into its machine.
    fn text(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<()>;

    /// Called before the rows of a scope, if there are any.
    fn enter(&mut self, _solver: &mut Solver<'m>, _scope: ScopeId, _rows: usize) -> Option<()> {
        Some(())
    }

    fn start_row(&mut self, _solver: &mut Solver<'m>, _scope: ScopeId, _row: usize) {}

    /// Whether the row just written may stay. It is asked only of lists that feed a structure.
    fn keeps_row(&mut self, _solver: &mut Solver<'m>, _scope: ScopeId) -> bool {
        true
    }

    /// Called after the rows of a scope, if there were any.
    fn exit(&mut self, _scope: ScopeId) {}
}

pub struct Writer<'m> {
    model: &'m Model,
    guide: &'m Guide,
    pub solver: Solver<'m>,
    output: Output,
    pub max_bytes: usize,
}

impl<'m> Writer<'m> {
    pub fn new(model: &'m Model, guide: &'m Guide) -> Self {
        Self {
            model,
            guide,
            solver: Solver::new(model),
            output: Output::default(),
            max_bytes: MAX_BYTES,
        }
    }

    /// Writes one input, which is valid if it comes to an end.
    pub fn write(&mut self, source: &mut impl Source<'m>) -> Written<Vec<u8>> {
        self.output.bytes.clear();
        self.solver.wishes.clear();
        let written = self.block(FILE, source);
        if self.solver.machine.clock.has_run_out() {
            return Err(Stuck::OutOfTime);
        }
        written?;
        // Sorting moves rows that other rules may have relied on, and a row may spell a closing line.
        match validate::validate(self.model, &mut &self.output.bytes[..], &mut ()) {
            Ok(Ok(_)) => Ok(std::mem::take(&mut self.output.bytes)),
            Ok(Err(_)) => Err(Stuck::Blocked),
            Err(_) => Err(Stuck::OutOfTime),
        }
    }

    fn pass(&mut self, point: Point) -> Written {
        self.solver.machine.pass(point).map_err(|breach| {
            self.solver.blamed = Some(match breach {
                Breach::Check(id, _) => self.model.checks[id].rule.source,
                Breach::Total(id, _) => self.model.totals[id].source,
                Breach::Key(id, _) | Breach::Structure(id, _) => {
                    self.model.structures[id].rule.source
                }
            });
            Stuck::Blocked
        })
    }

    fn block(&mut self, id: ScopeId, source: &mut impl Source<'m>) -> Written {
        let (scope, guide) = (&self.model.scopes[id], &self.guide.scopes[id]);
        if scope.is_open_ended() {
            self.solver.machine.values[scope.rows] = source
                .number(&mut self.solver, scope.rows)
                .ok_or(Stuck::Blocked)?;
        }
        let first = self
            .solver
            .machine
            .value(&scope.first)
            .or(Err(Stuck::Blocked))?;
        let rows = self
            .solver
            .machine
            .value(&guide.count)
            .ok()
            .filter(|rows| *rows >= 0)
            .ok_or(Stuck::Blocked)?;
        let rows = usize::try_from(rows)
            .ok()
            .filter(|rows| *rows <= self.max_bytes / 2)
            .ok_or(Stuck::TooLong)?;
        self.solver.machine.values[scope.counter] = first;
        self.pass(scope.enter)?;
        if rows > 0 {
            if !guide.row_amounts.is_empty() && !self.solver.propagate(&guide.plan, &[]) {
                return Err(Stuck::Blocked);
            }
            for (total, amount) in &guide.row_amounts {
                self.solver.notes[row_note(self.model, *total, id)] = self.solver.range(amount);
            }
            source
                .enter(&mut self.solver, id, rows)
                .ok_or(Stuck::Blocked)?;
            self.rows(id, first, rows, source)?;
            source.exit(id);
        }
        self.output.close(&scope.form);
        self.pass(scope.exit)
    }

    fn rows(
        &mut self,
        id: ScopeId,
        first: i128,
        rows: usize,
        source: &mut impl Source<'m>,
    ) -> Written {
        let (scope, guide) = (&self.model.scopes[id], &self.guide.scopes[id]);
        let is_ordered = |id: &usize| {
            matches!(
                self.model.structures[*id].shape,
                Shape::Sorted | Shape::Increasing
            )
        };
        let order = guide.structures.iter().copied().find(is_ordered);
        let mut starts = Vec::new();
        // Enough to draw the last of n distinct values out of n, by luck alone.
        let mut second_chances = 30 * rows + 200;
        let mut refusals_in_a_row = 0;
        let mut row = 0;
        while row < rows {
            let start = self.output.bytes.len();
            let mark = (!guide.structures.is_empty()).then(|| self.solver.machine.mark());
            self.solver.machine.values[scope.counter] = first.saturating_add(row as i128);
            self.pass(scope.row)?;
            source.start_row(&mut self.solver, id, row);
            for item in &scope.body {
                match item {
                    Item::Value(slot) => self.value(*slot, row, source)?,
                    Item::Literal(text) => self.output.text(text.as_bytes()),
                    Item::EndLine => self.output.end_line(),
                    Item::Block(inner) => self.block(*inner, source)?,
                }
            }
            self.solver.work += 1;
            if self.output.bytes.len() > self.max_bytes {
                return Err(Stuck::TooLong);
            }
            if let Some(mark) = mark.filter(|_| !source.keeps_row(&mut self.solver, id)) {
                refusals_in_a_row += 1;
                if second_chances == 0 || refusals_in_a_row > 8 * row + 100 {
                    return Err(Stuck::Blocked);
                }
                second_chances -= 1;
                self.solver.machine.rewind(&mark);
                self.output.bytes.truncate(start);
                continue;
            }
            starts.extend(order.map(|_| start));
            (row, refusals_in_a_row) = (row + 1, 0);
        }
        if let Some(structure) = order {
            self.sort(id, structure, &starts);
        }
        Ok(())
    }

    fn value(&mut self, slot: Slot, row: usize, source: &mut impl Source<'m>) -> Written {
        let var = &self.model.vars[slot];
        if var.kind.is_text() {
            source.text(&mut self.solver, slot).ok_or(Stuck::Blocked)?;
            self.output.text(&self.solver.machine.texts[slot]);
        } else {
            let value = source
                .number(&mut self.solver, slot)
                .ok_or(Stuck::Blocked)?;
            self.solver.machine.values[slot] = value;
            self.output
                .number(&var.kind, value, row > 0 && self.model.is_glued(slot));
        }
        self.pass(var.point)
    }

    /// Puts the rows just written in the order that a structure wants.
    fn sort(&mut self, scope: ScopeId, structure: usize, starts: &[usize]) {
        let keys = &self.model.structures[structure].keys;
        let list = &mut self.solver.machine.lists[structure];
        if list.places.len() != starts.len() {
            return;
        }
        let cells = list.comparable(keys);
        let mut order: Vec<usize> = (0..starts.len()).collect();
        order.sort_by_key(|row| &cells[row * keys.len()..][..keys.len()]);
        let sorted = order
            .iter()
            .flat_map(|row| &list.cells[row * keys.len()..][..keys.len()]);
        list.cells = sorted.copied().collect();

        let scope = &self.model.scopes[scope];
        let is_glued = matches!(scope.body[..], [Item::Value(slot)] if self.model.is_glued(slot));
        let written = self.output.bytes.split_off(starts[0]);
        for (position, &row) in order.iter().enumerate() {
            let end = starts
                .get(row + 1)
                .map_or(written.len(), |next| next - starts[0]);
            let bytes = &written[starts[row] - starts[0]..end];
            match scope.inline && !(is_glued && position > 0) {
                true => self.output.text(bytes.trim_ascii_start()),
                false if scope.inline => self
                    .output
                    .bytes
                    .extend_from_slice(bytes.trim_ascii_start()),
                false => self.output.bytes.extend_from_slice(bytes),
            }
        }
    }
}
