//! An input as a tree of values, which can be edited and written out again.

use super::expr::{Expr, Slot};
use super::machine::Machine;
use super::model::{FILE, Item, Kind, Model, ScopeId};
use super::structure::Shape;
use super::validate::{Listener, validate};
use super::write::Output;

/// One cell for each item in the body of a scope.
pub type Row = Vec<Cell>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// An integer, a scaled decimal, the code of a character, or the value of a tag.
    Number(i128),
    Text(Vec<u8>),
    Rows(Vec<Row>),
    /// A literal or a line break.
    Fixed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub root: Row,
}

/// A list whose rows are the edges of a graph.
#[derive(Clone, Debug)]
pub struct GraphView {
    /// The variable that holds the number of vertices.
    pub size: Slot,
    /// Where in a row the two ends are.
    pub ends: [usize; 2],
    /// The label of the first vertex.
    pub base: i128,
    pub shapes: Vec<Shape>,
}

impl Cell {
    /// The number, or the length of the text.
    pub fn number(&self) -> Option<i128> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Text(text) => Some(text.len() as i128),
            _ => None,
        }
    }
}

struct Builder<'m> {
    model: &'m Model,
    /// The scopes being read, and their rows so far.
    open: Vec<(ScopeId, Vec<Row>)>,
}

impl Builder<'_> {
    fn push(&mut self, cell: Option<Cell>) {
        if let Some((scope, rows)) = self.open.last_mut()
            && let Some(row) = rows.last_mut()
        {
            row.extend(cell);
            while let Some(Item::Literal(_) | Item::EndLine) =
                self.model.scopes[*scope].body.get(row.len())
            {
                row.push(Cell::Fixed);
            }
        }
    }
}

impl Listener for Builder<'_> {
    fn value(&mut self, slot: Slot, machine: &Machine) {
        self.push(Some(match self.model.vars[slot].kind.is_text() {
            true => Cell::Text(machine.texts[slot].clone()),
            false => Cell::Number(machine.values[slot]),
        }));
    }

    fn enter(&mut self, scope: ScopeId) {
        self.open.push((scope, Vec::new()));
    }

    fn row(&mut self) {
        if let Some((scope, rows)) = self.open.last_mut() {
            rows.push(Vec::with_capacity(self.model.scopes[*scope].body.len()));
        }
        self.push(None);
    }

    fn exit(&mut self) {
        let inner = self.open.pop_if(|(scope, _)| *scope != FILE);
        self.push(inner.map(|(_, rows)| Cell::Rows(rows)));
    }
}

impl Document {
    /// Reads a valid input.
    pub fn read(model: &Model, mut input: &[u8]) -> Option<Self> {
        let mut builder = Builder {
            model,
            open: Vec::new(),
        };
        validate(model, &mut input, &mut builder).ok()?.ok()?;
        Some(Self {
            root: builder.open.pop()?.1.pop()?,
        })
    }

    /// The bytes of the document as it stands, valid or not.
    pub fn write(&self, model: &Model) -> Vec<u8> {
        let mut output = Output::default();
        write_rows(model, FILE, std::slice::from_ref(&self.root), &mut output);
        output.bytes
    }

    /// The rows of a scope, from all of its occurrences, in order.
    pub fn rows_mut(&mut self, model: &Model, scope: ScopeId) -> Vec<&mut Row> {
        rows_within(model, FILE, &mut self.root, scope)
    }

    /// The values of a variable, in order.
    pub fn cells_mut(&mut self, model: &Model, slot: Slot) -> Vec<&mut Cell> {
        cells_within(model, FILE, &mut self.root, slot)
    }
}

/// The rows of `scope` that lie in one row of `outer`, which is all there is if the two are the same.
pub fn rows_within<'a>(
    model: &Model,
    outer: ScopeId,
    row: &'a mut Row,
    scope: ScopeId,
) -> Vec<&'a mut Row> {
    model
        .path(outer, scope)
        .into_iter()
        .fold(vec![row], |rows, inner| {
            rows.into_iter()
                .filter_map(|row| list_in(model, row, inner))
                .flatten()
                .collect()
        })
}

/// The values of a variable within one row of `outer`.
pub fn cells_within<'a>(
    model: &Model,
    outer: ScopeId,
    row: &'a mut Row,
    slot: Slot,
) -> Vec<&'a mut Cell> {
    let column = model.column_of(slot);
    let rows = rows_within(model, outer, row, model.scope_of(slot));
    rows.into_iter()
        .filter_map(|row| row.get_mut(column))
        .collect()
}

/// The occurrence of a scope in a row of the scope around it.
pub fn list_in<'a>(model: &Model, row: &'a mut Row, scope: ScopeId) -> Option<&'a mut Vec<Row>> {
    let body = &model.scopes[model.scopes[scope].parent].body;
    match row.get_mut(
        body.iter()
            .position(|item| matches!(item, Item::Block(block) if *block == scope))?,
    )? {
        Cell::Rows(rows) => Some(rows),
        _ => None,
    }
}

fn write_rows(model: &Model, scope: ScopeId, rows: &[Row], output: &mut Output) {
    for (at, row) in rows.iter().enumerate() {
        for (item, cell) in model.scopes[scope].body.iter().zip(row) {
            match (item, cell) {
                (Item::Value(slot), Cell::Number(value)) => {
                    output.number(
                        &model.vars[*slot].kind,
                        *value,
                        at > 0 && model.is_glued(*slot),
                    );
                }
                (Item::Value(_), Cell::Text(text)) => output.text(text),
                (Item::Block(inner), Cell::Rows(rows)) => write_rows(model, *inner, rows, output),
                (Item::Literal(text), _) => output.text(text.as_bytes()),
                (Item::EndLine, _) => output.end_line(),
                _ => {}
            }
        }
    }
    output.close(&model.scopes[scope].form);
}

impl Model {
    /// Where in a row of its scope a variable is; past the end for one that is not read.
    pub fn column_of(&self, slot: Slot) -> usize {
        let body = &self.scopes[self.scope_of(slot)].body;
        body.iter()
            .position(|item| matches!(item, Item::Value(read) if *read == slot))
            .unwrap_or(body.len())
    }

    /// The graph whose edges a list holds, if a constraint says that it is one.
    pub fn graph_of(&self, scope: ScopeId) -> Option<GraphView> {
        let structures = self.structures.iter();
        let mut graphs = structures
            .filter(|s| s.required && s.shape.is_graph() && self.homes[s.feed] == scope)
            .peekable();
        let first = *graphs.peek()?;
        let end = |key: usize| {
            first.keys[key]
                .formula()
                .shifted_slot()
                .filter(|end| self.scope_of(end.0) == scope)
        };
        let ((from, shift), (to, _)) = (end(0)?, end(1)?);
        Some(GraphView {
            size: first.size.as_ref()?.shifted_slot()?.0,
            ends: [self.column_of(from), self.column_of(to)],
            base: 1 - shift,
            shapes: graphs.map(|graph| graph.shape).collect(),
        })
    }

    /// Whether a variable decides how long the input is, or how many vertices a graph has.
    /// That holds for words too, as their value is their length.
    pub fn is_size(&self, slot: Slot) -> bool {
        let mentions = |formula: &Expr| {
            formula.slots().contains(&slot)
                || formula
                    .elements()
                    .iter()
                    .any(|(id, _)| self.columns[*id].slot == slot)
        };
        let measures_text = |condition: &Expr| {
            let mut found = false;
            condition.walk(&mut |part| {
                found |= matches!(part, Expr::Slot(word) if self.vars[*word].kind.is_text())
            });
            found
        };
        matches!(self.vars[slot].kind, Kind::Word | Kind::Line | Kind::Rows)
            || self
                .scopes
                .iter()
                .any(|scope| scope.repeats() && mentions(&scope.count()))
            || self
                .structures
                .iter()
                .any(|structure| structure.size.as_ref().is_some_and(mentions))
            || self.checks.iter().any(|check| {
                check.point > self.vars[slot].point
                    && mentions(&check.condition)
                    && measures_text(&check.condition)
            })
    }
}
