//! The values known at one moment of reading or writing an input, and the rules run against them.

mod evaluate;

use super::clock::Clock;
use super::expr::{Binary, Expr, Positions, Trouble};
use super::model::{Action, Key, Kind, Model, Point};
use super::structure::Flaw;

/// A line and a column, both counted from 1.
pub type Place = (u64, u64);

pub struct Machine<'m> {
    pub model: &'m Model,
    pub values: Vec<i128>,
    pub texts: Vec<Vec<u8>>,
    pub columns: Vec<Stored>,
    pub lists: Vec<List>,
    /// For each comparison, how close its sides have come to breaking it.
    pub gaps: Vec<i128>,
    /// Where the last value began.
    pub place: Place,
    pub clock: Clock,
}

/// The contents of a column.
#[derive(Clone, Default)]
pub struct Stored {
    pub cells: Vec<i128>,
    /// For each row, where it starts among the cells, and its first subscript.
    rows: Vec<(usize, i128)>,
    first_row: i128,
}

/// The rows seen so far by a structure.
#[derive(Clone, Default)]
pub struct List {
    /// A word is held as its index in `words`.
    pub cells: Vec<i128>,
    pub words: Vec<Vec<u8>>,
    pub places: Vec<(u32, u32)>,
}

/// A rule that did not hold.
#[derive(Clone, Copy, Debug)]
pub enum Breach {
    Check(usize, Option<Trouble>),
    Total(usize, Trouble),
    Key(usize, Trouble),
    Structure(usize, Flaw),
}

/// How much a machine had gathered at some moment.
pub struct Mark(Vec<i128>);

impl Stored {
    fn get(&self, row: Option<i128>, cell: i128) -> Option<i128> {
        let row = row.map_or(Some(0), |row| row.checked_sub(self.first_row))?;
        let row = usize::try_from(row).ok()?;
        let &(start, first) = self.rows.get(row)?;
        let end = self
            .rows
            .get(row + 1)
            .map_or(self.cells.len(), |next| next.0);
        let offset = usize::try_from(cell.checked_sub(first)?).ok()?;
        self.cells.get(start..end)?.get(offset).copied()
    }

    /// The subscripts that the cells of some row have.
    fn cell_positions(&self) -> std::ops::Range<i128> {
        let ends = self
            .rows
            .iter()
            .skip(1)
            .map(|row| row.0)
            .chain([self.cells.len()]);
        let spans = self.rows.iter().zip(ends).filter(|(row, end)| row.0 < *end);
        let spans =
            spans.map(|(&(start, first), end)| first..first.saturating_add((end - start) as i128));
        spans
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
            .unwrap_or(0..0)
    }
}

impl<'m> Machine<'m> {
    pub fn new(model: &'m Model) -> Self {
        let initial = model.vars.iter().map(|var| match var.kind {
            Kind::Const(value) => value,
            _ => 0,
        });
        Self {
            model,
            values: initial.collect(),
            texts: vec![Vec::new(); model.vars.len()],
            columns: vec![Stored::default(); model.columns.len()],
            lists: vec![List::default(); model.structures.len()],
            gaps: vec![i128::MAX; model.checks.len()],
            place: (1, 1),
            clock: Clock::new(model.time_limit),
        }
    }

    /// Does all that is due at a point.
    #[inline(always)]
    pub fn pass(&mut self, point: Point) -> Result<(), Breach> {
        for action in &self.model.actions[point] {
            if let &Action::Order {
                low,
                high,
                margin,
                check,
            } = action
            {
                let gap = self.values[high].saturating_sub(self.values[low]);
                // Held gaps are never below the margin, so a broken check always gets in here.
                if gap < self.gaps[check] {
                    if gap < margin.into() {
                        return Err(Breach::Check(check, None));
                    }
                    self.gaps[check] = gap;
                }
            } else {
                self.act(*action).map_err(|breach| *breach)?;
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<(), Box<Breach>> {
        let model = self.model;
        match action {
            Action::ClearColumn(id) => {
                let stored = &mut self.columns[id];
                stored.cells.clear();
                stored.rows.clear();
                stored.first_row = self.values[model.scopes[model.columns[id].outer].counter];
            }
            Action::StartRow(id) => {
                let first = self.values[model.scopes[model.columns[id].inner].counter];
                let stored = &mut self.columns[id];
                stored.rows.push((stored.cells.len(), first));
            }
            Action::Store(id) => self.columns[id]
                .cells
                .push(self.values[model.columns[id].slot]),
            Action::Copy { from, to } => self.values[to] = self.values[from],
            Action::ResetTotal(id) => {
                self.values[model.totals[id].slot] = model.totals[id].fold.start()
            }
            Action::ResetStructure(id) => self.truncate_list(id, 0),
            Action::Finish(id) => self.finish(id)?,
            Action::Order { check, .. } | Action::Check(check) => self.check(check)?,
            Action::Feed { total, feed } => {
                self.feed(total, feed)
                    .map_err(|trouble| Breach::Total(total, trouble))?;
            }
            Action::Push(id) => self.push(id).map_err(|trouble| Breach::Key(id, trouble))?,
        }
        Ok(())
    }

    fn check(&mut self, id: usize) -> Result<(), Breach> {
        let condition = &self.model.checks[id].condition;
        if let Expr::Binary(op @ (Binary::Less | Binary::AtMost), low, high) = condition
            && let (Ok(low), Ok(high)) = (self.small(low), self.small(high))
            && op.accepts(low.cmp(&high))
        {
            self.gaps[id] = self.gaps[id].min(high.saturating_sub(low));
            return Ok(());
        }
        self.holds(condition)
            .map_err(|trouble| Breach::Check(id, trouble))
    }

    /// Fails if the condition is false, or with the reason why it has no value.
    pub fn holds(&mut self, condition: &Expr) -> Result<(), Option<Trouble>> {
        match self.small(condition) {
            Ok(0) => Err(None),
            Ok(_) | Err(Trouble::Absent) => Ok(()),
            Err(trouble) => Err(Some(trouble)),
        }
    }

    fn feed(&mut self, id: usize, feed: usize) -> Result<(), Trouble> {
        let total = &self.model.totals[id];
        let term = match self.value(&total.feeds[feed].1) {
            Err(Trouble::Absent) => return Ok(()),
            term => term?,
        };
        let so_far = &mut self.values[total.slot];
        *so_far = total.fold.operation().apply(*so_far, term)?;
        Ok(())
    }

    fn push(&mut self, id: usize) -> Result<(), Trouble> {
        for key in &self.model.structures[id].keys {
            let cell = match key {
                Key::Number(Expr::Slot(slot)) => self.values[*slot],
                Key::Number(formula) => self.value(formula)?,
                Key::Text(slot) => {
                    self.lists[id].words.push(self.texts[*slot].clone());
                    self.lists[id].words.len() as i128 - 1
                }
            };
            self.lists[id].cells.push(cell);
        }
        let clamp = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        self.lists[id]
            .places
            .push((clamp(self.place.0), clamp(self.place.1)));
        Ok(())
    }

    fn finish(&mut self, id: usize) -> Result<(), Breach> {
        let structure = &self.model.structures[id];
        let size = structure
            .size
            .as_ref()
            .map_or(Ok(0), |size| self.value(size));
        let size = size.map_err(|trouble| Breach::Key(id, trouble))?;
        let limits: Result<Vec<i128>, Trouble> = structure
            .limits
            .iter()
            .map(|limit| self.value(limit))
            .collect();
        let limits = limits.map_err(|trouble| Breach::Key(id, trouble))?;
        let width = structure.keys.len();
        let cells = self.lists[id].comparable(&structure.keys);
        let result = structure
            .shape
            .check(size, &limits, &cells, width, &mut self.clock);
        self.values[structure.flag] = result.is_ok().into();
        match result {
            Err(flaw) if structure.required || flaw == Flaw::OutOfTime => {
                Err(Breach::Structure(id, flaw))
            }
            _ => Ok(()),
        }
    }

    fn truncate_list(&mut self, id: usize, rows: usize) {
        let keys = &self.model.structures[id].keys;
        let words = keys
            .iter()
            .filter(|key| matches!(key, Key::Text(_)))
            .count();
        let list = &mut self.lists[id];
        list.cells.truncate(rows * keys.len());
        list.words.truncate(rows * words);
        list.places.truncate(rows);
    }

    /// Remembers the state before a row, so that the row can be taken back.
    pub fn mark(&self) -> Mark {
        let totals = self
            .model
            .totals
            .iter()
            .map(|total| self.values[total.slot]);
        let columns = self
            .columns
            .iter()
            .flat_map(|c| [c.cells.len(), c.rows.len()]);
        let lists = self.lists.iter().map(|list| list.places.len());
        Mark(
            totals
                .chain(columns.chain(lists).map(|length| length as i128))
                .collect(),
        )
    }

    pub fn rewind(&mut self, mark: &Mark) {
        let (totals, rest) = mark.0.split_at(self.model.totals.len());
        let (columns, lists) = rest.split_at(2 * self.columns.len());
        for (total, value) in self.model.totals.iter().zip(totals) {
            self.values[total.slot] = *value;
        }
        for (stored, lengths) in self.columns.iter_mut().zip(columns.chunks(2)) {
            stored.cells.truncate(lengths[0] as usize);
            stored.rows.truncate(lengths[1] as usize);
        }
        for (id, rows) in lists.iter().enumerate() {
            self.truncate_list(id, *rows as usize);
        }
    }

    pub fn positions(&self, positions: Positions) -> std::ops::Range<i128> {
        match positions {
            Positions::Letters(word) => 1..self.texts[word].len() as i128 + 1,
            Positions::Cells(column) => self.columns[column].cell_positions(),
            Positions::Rows(column) => {
                let Stored {
                    first_row, rows, ..
                } = &self.columns[column];
                *first_row..first_row.saturating_add(rows.len() as i128)
            }
        }
    }
}

impl List {
    /// The cells, with each word replaced by its rank among the words.
    pub fn comparable(&self, keys: &[Key]) -> std::borrow::Cow<'_, [i128]> {
        if self.words.is_empty() {
            return (&self.cells).into();
        }
        let mut order: Vec<usize> = (0..self.words.len()).collect();
        order.sort_unstable_by_key(|&word| &self.words[word]);
        let mut ranks = vec![0; order.len()];
        for pair in order.windows(2) {
            ranks[pair[1]] =
                ranks[pair[0]] + i128::from(self.words[pair[0]] != self.words[pair[1]]);
        }
        let rank = |(cell, key): (&i128, &Key)| match key {
            Key::Text(_) => ranks[*cell as usize],
            Key::Number(_) => *cell,
        };
        self.cells
            .iter()
            .zip(keys.iter().cycle())
            .map(rank)
            .collect()
    }
}
