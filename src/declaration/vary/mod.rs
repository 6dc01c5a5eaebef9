//! Valid inputs made from other valid inputs: changed a little, grown, shuffled, split or joined.
//!
//! Specs store [`Step`]s as recipes, so what a step makes under a released version must never
//! change. Each step edits a [`Document`] freely, and `conform` then makes it valid.

mod case;
mod change;
mod describe;
mod graph;
mod grow;
mod scale;
mod step;
#[cfg(test)]
mod tests;

use generators::Rng;

pub use describe::{Description, Network, Quantity, Role};
pub use step::{Reach, Step};

use super::Declaration;
use super::document::{Cell, Document, Row};
use super::expr::Expr;
use super::model::{FILE, Fold, Item, ScopeId, Total};
use case::Case;

/// Where a file of several cases keeps them.
#[derive(Clone, Copy)]
struct Cases {
    scope: ScopeId,
    /// The columns of their number and of the cases themselves.
    count: usize,
    list: usize,
    most: usize,
}

impl Declaration {
    /// What `step` makes of a valid input: a valid one, or nothing.
    pub fn apply(&self, version: u32, step: &Step, input: &[u8]) -> Option<Vec<u8>> {
        let mut rng = match *step {
            Step::Draw(size, seed) => return self.sample(version, seed, size).ok(),
            Step::Change(seed) | Step::Grow(_, seed) | Step::Shuffle(seed) => Rng::new(seed),
        };
        let mut document = Document::read(&self.model, input)?;
        let Some(cases) = self.cases() else {
            Case {
                declaration: self,
                scope: FILE,
                row: &mut document.root,
            }
            .take(step, &mut rng)?;
            return self.conform(&document);
        };
        let mut rows = std::mem::take(cases.rows(&mut document)?);
        let chosen = rng.int(0..rows.len().max(1));
        match *step {
            Step::Grow(reach, _) if rng.chance(if rows.len() > 1 { 0.7 } else { 0.1 }) => {
                let most = cases.most.min(self.room_for(cases, &rows));
                grow::repeat_cases(&mut rows, reach, most, &mut rng);
            }
            Step::Shuffle(_) if rows.len() > 1 => rng.shuffle(&mut rows),
            _ => Case {
                declaration: self,
                scope: cases.scope,
                row: rows.get_mut(chosen)?,
            }
            .take(step, &mut rng)?,
        }
        cases.fill(&mut document, rows);
        self.conform(&document)
    }

    /// The most cases that an input holds, if it is a number followed by that many cases.
    pub fn most_cases(&self) -> Option<usize> {
        self.cases().map(|cases| cases.most)
    }

    /// Each case of a valid input as an input of its own, whether or not one case alone is allowed.
    pub fn split(&self, input: &[u8]) -> Option<Vec<Vec<u8>>> {
        let (cases, mut document) = (self.cases()?, Document::read(&self.model, input)?);
        let rows = std::mem::take(cases.rows(&mut document)?);
        let alone = |row| {
            cases.fill(&mut document, vec![row]);
            document.write(&self.model)
        };
        Some(rows.into_iter().map(alone).collect())
    }

    /// The cases of several valid inputs as one input, if that is valid.
    pub fn join(&self, inputs: &[&[u8]]) -> Option<Vec<u8>> {
        let (cases, mut rows) = (self.cases()?, Vec::new());
        let mut document = Document::read(&self.model, inputs.first()?)?;
        for input in inputs {
            rows.append(cases.rows(&mut Document::read(&self.model, input)?)?);
        }
        cases.fill(&mut document, rows);
        let joined = document.write(&self.model);
        Document::read(&self.model, &joined).map(|_| joined)
    }

    /// How many cases like these a bound such as `sum(n) <= 10^5` leaves room for.
    fn room_for(&self, cases: Cases, rows: &[Row]) -> usize {
        let room = |total: &Total| {
            let [(_, Expr::Slot(size))] = total.feeds[..] else {
                return None;
            };
            if total.fold != Fold::Sum
                || total.over != FILE
                || self.model.scope_of(size) != cases.scope
            {
                return None;
            }
            let column = self.model.column_of(size);
            let sum: i128 = rows
                .iter()
                .filter_map(|row| row.get(column)?.number())
                .sum();
            // Where the total's range is not known, it is most likely that of one term.
            let (whole, one) = (self.range_of(total.slot).1, self.range_of(size).1);
            let most = if whole < one.saturating_mul(cases.most as i128) {
                whole
            } else {
                one
            };
            usize::try_from(most.saturating_mul(rows.len() as i128).checked_div(sum)?).ok()
        };
        self.model
            .totals
            .iter()
            .filter_map(room)
            .min()
            .unwrap_or(usize::MAX)
    }

    fn cases(&self) -> Option<Cases> {
        let [Item::Value(slot), Item::EndLine, Item::Block(scope)] =
            self.model.scopes[FILE].body[..]
        else {
            return None;
        };
        // `n` and then n lines is far more often one list than n cases of one line.
        let name = self.model.vars[slot].name.to_lowercase();
        let body = &self.model.scopes[scope].body;
        let is_line = body
            .iter()
            .filter(|item| matches!(item, Item::EndLine | Item::Block(_)))
            .count()
            <= 1;
        let is_cases = !self.model.scopes[scope].inline
            && (name.starts_with('t') || (!is_line && name != "n"));
        let most = usize::try_from(self.range_of(slot).1).unwrap_or(usize::MAX);
        (is_cases && case::counter(&self.model, scope) == Some((slot, 0))).then_some(Cases {
            scope,
            count: 0,
            list: 2,
            most,
        })
    }
}

impl Cases {
    fn rows(self, document: &mut Document) -> Option<&mut Vec<Row>> {
        match &mut document.root[self.list] {
            Cell::Rows(rows) => Some(rows),
            _ => None,
        }
    }

    fn fill(self, document: &mut Document, rows: Vec<Row>) {
        document.root[self.count] = Cell::Number(rows.len() as i128);
        document.root[self.list] = Cell::Rows(rows);
    }
}

impl Case<'_> {
    fn take(mut self, step: &Step, rng: &mut Rng) -> Option<()> {
        match *step {
            Step::Change(_) => self.change(rng),
            Step::Grow(reach, _) => self.grow(reach, rng),
            Step::Shuffle(_) => self.shuffle(rng),
            Step::Draw(..) => None,
        }
    }
}
