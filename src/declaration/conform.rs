//! Turns an edited document into the nearest valid input.

use super::Declaration;
use super::document::{Cell, Document, Row};
use super::expr::Slot;
use super::model::{FILE, Item, Kind, Model, ScopeId};
use super::random::usable;
use super::solver::Solver;
use super::write::{Guide, MAX_BYTES, Source, Writer};

/// Takes each value from a document, or else the allowed one nearest to it.
struct Template<'a> {
    model: &'a Model,
    guide: &'a Guide,
    /// For each scope, the rows to copy and the one being copied.
    rows: Vec<&'a [Row]>,
    current: Vec<Option<&'a Row>>,
}

impl Declaration {
    /// The document's bytes if they are valid. Otherwise each value moves to the nearest that those
    /// before it allow, and lists and words are cut or repeated to their lengths.
    pub(super) fn conform(&self, document: &Document) -> Option<Vec<u8>> {
        let bytes = document.write(&self.model);
        if self.is_valid(&bytes) {
            return Some(bytes);
        }
        self.conform_within(document, MAX_BYTES)
    }

    pub(super) fn conform_within(&self, document: &Document, max_bytes: usize) -> Option<Vec<u8>> {
        let (model, guide) = (&*self.model, self.guide());
        let scopes = model.scopes.len();
        let mut template = Template {
            model,
            guide,
            rows: vec![&[]; scopes],
            current: vec![None; scopes],
        };
        template.rows[FILE] = std::slice::from_ref(&document.root);
        let mut writer = Writer::new(model, guide);
        writer.max_bytes = max_bytes;
        writer.write(&mut template).ok()
    }
}

impl<'a> Template<'a> {
    fn cell(&self, scope: ScopeId, is_wanted: impl Fn(&Item) -> bool) -> Option<&'a Cell> {
        self.current[scope]?.get(self.model.scopes[scope].body.iter().position(is_wanted)?)
    }

    fn value(&self, slot: Slot) -> Option<&'a Cell> {
        self.cell(
            self.model.scope_of(slot),
            |item| matches!(item, Item::Value(read) if *read == slot),
        )
    }

    fn list(&self, parent: ScopeId, is_wanted: impl Fn(ScopeId) -> bool) -> &'a [Row] {
        match self.cell(
            parent,
            |item| matches!(item, Item::Block(scope) if is_wanted(*scope)),
        ) {
            Some(Cell::Rows(rows)) => rows,
            _ => &[],
        }
    }
}

impl<'m> Source<'m> for Template<'m> {
    fn number(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<i128> {
        let (guide, kind) = (&self.guide.vars[slot], &self.model.vars[slot].kind);
        let target = match kind {
            Kind::Rows => self
                .list(self.model.scope_of(slot), |scope| {
                    self.model.scopes[scope].rows == slot
                })
                .len() as i128,
            Kind::Char => self
                .value(slot)
                .and_then(Cell::number)
                .unwrap_or(b'a'.into()),
            _ => self.value(slot).and_then(Cell::number).unwrap_or(0),
        };
        if i64::try_from(target).is_ok() && solver.accepts(&guide.plan, slot, target) {
            return Some(target);
        }
        let range = usable(guide.range(solver, slot)?, kind, 1);
        solver.nearest(&guide.plan, slot, range, target)
    }

    fn text(&mut self, solver: &mut Solver<'m>, slot: Slot) -> Option<()> {
        let guide = &self.guide.vars[slot];
        let speller = guide.speller.as_ref()?;
        let wanted = match self.value(slot) {
            Some(Cell::Text(text)) => text.as_slice(),
            _ => &[],
        };
        let twins: Vec<_> = speller
            .twins
            .iter()
            .map(|twin| solver.machine.texts[*twin].clone())
            .collect();
        let takes = |solver: &mut Solver, text: &[u8]| {
            solver.machine.texts[slot] = text.to_vec();
            guide.accepts_text(solver, slot)
        };
        if takes(solver, wanted) {
            return Some(());
        }
        let range = guide.range(solver, slot)?;
        for automaton in speller.automata.iter().filter(|_| !speller.is_listed) {
            let lengths = range.meet(automaton.lengths());
            let target = solver.nearest(&guide.plan, slot, lengths, wanted.len() as i128);
            let mut lengths = target
                .into_iter()
                .flat_map(|target| automaton.lengths_near(target, lengths));
            let length = lengths.find(|length| solver.accepts(&guide.plan, slot, *length));
            let Some(length) = length.filter(|length| *length < MAX_BYTES as i128) else {
                continue;
            };
            let choose = |letters: &[u8], prefix: &[u8]| {
                let copied = prefix.len().checked_rem(wanted.len()).map(|at| wanted[at]);
                copied
                    .filter(|letter| letters.contains(letter))
                    .or(letters.first().copied())
            };
            if speller
                .spell(
                    automaton,
                    &mut solver.machine,
                    slot,
                    length as usize,
                    choose,
                )
                .is_some()
                && guide.accepts_text(solver, slot)
            {
                return Some(());
            }
        }
        speller
            .words
            .iter()
            .chain(&twins)
            .any(|word| takes(solver, word))
            .then_some(())
    }

    fn enter(&mut self, _: &mut Solver<'m>, scope: ScopeId, _: usize) -> Option<()> {
        if scope != FILE {
            self.rows[scope] = self.list(self.model.scopes[scope].parent, |other| other == scope);
        }
        Some(())
    }

    fn start_row(&mut self, _: &mut Solver<'m>, scope: ScopeId, row: usize) {
        let rows = self.rows[scope];
        self.current[scope] = row.checked_rem(rows.len()).map(|at| &rows[at]);
    }
}
