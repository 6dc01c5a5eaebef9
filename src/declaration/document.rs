//! An input as a tree of values, which can be edited and written out again.

use super::expr::{Expr, Slot};
use super::machine::Machine;
use super::model::{FILE, Form, Item, Kind, Model, ScopeId};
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

/// One occurrence of a scope in a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub scope: ScopeId,
    /// The way from the root to the row that holds it, as pairs of a cell and one of its rows.
    path: Vec<(usize, usize)>,
    cell: usize,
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

    /// Every occurrence of every repeat and array, each before those inside it.
    pub fn lists(&self, model: &Model) -> Vec<Site> {
        let mut sites = self.sites(model);
        sites.retain(|site| model.scopes[site.scope].repeats());
        sites
    }

    /// The lists, and also the occurrences of each `if` and each kind of line.
    pub fn sites(&self, model: &Model) -> Vec<Site> {
        let mut sites = Vec::new();
        find_sites(model, FILE, &self.root, &mut Vec::new(), &mut sites);
        sites
    }

    fn row_at(&self, path: &[(usize, usize)]) -> Option<&Row> {
        path.iter()
            .try_fold(&self.root, |row, &(cell, at)| match row.get(cell)? {
                Cell::Rows(rows) => rows.get(at),
                _ => None,
            })
    }

    fn row_at_mut(&mut self, path: &[(usize, usize)]) -> Option<&mut Row> {
        path.iter().try_fold(&mut self.root, |row, &(cell, at)| {
            match row.get_mut(cell)? {
                Cell::Rows(rows) => rows.get_mut(at),
                _ => None,
            }
        })
    }

    /// Whether the site is still there after an edit.
    pub fn has(&self, site: &Site) -> bool {
        matches!(
            self.row_at(&site.path).and_then(|row| row.get(site.cell)),
            Some(Cell::Rows(_))
        )
    }

    /// The rows at a site, which has to be one of this document's.
    pub fn rows(&self, site: &Site) -> &Vec<Row> {
        match self.row_at(&site.path).and_then(|row| row.get(site.cell)) {
            Some(Cell::Rows(rows)) => rows,
            _ => unreachable!("a site is used only with the document that it was found in"),
        }
    }

    pub fn rows_mut(&mut self, site: &Site) -> &mut Vec<Row> {
        match self
            .row_at_mut(&site.path)
            .and_then(|row| row.get_mut(site.cell))
        {
            Some(Cell::Rows(rows)) => rows,
            _ => unreachable!("a site is used only with the document that it was found in"),
        }
    }

    /// The value of a variable that is read in a scope around the site.
    pub fn get(&self, model: &Model, site: &Site, slot: Slot) -> Option<i128> {
        self.row_at(site.path_to(model, slot)?)?
            .get(model.column_of(slot))?
            .number()
    }

    /// Sets a number that is read in a scope around the site, and says whether there was one.
    pub fn set(&mut self, model: &Model, site: &Site, slot: Slot, value: i128) -> bool {
        let row = site
            .path_to(model, slot)
            .and_then(|path| self.row_at_mut(path));
        let Some(Cell::Number(number)) = row.and_then(|row| row.get_mut(model.column_of(slot)))
        else {
            return false;
        };
        *number = value;
        true
    }

    /// Sets the variable that counts a list to fit its rows, and says whether the two now agree.
    pub fn recount(&mut self, model: &Model, site: &Site) -> bool {
        let Form::Counted(count, _) = &model.scopes[site.scope].form else {
            return true;
        };
        let rows = self.rows(site).len() as i128;
        if let Some((slot, shift)) = count.shifted_slot() {
            return self.set(model, site, slot, rows - shift);
        }
        // For `2 * n` or `n + m`, search for a value of the last variable.
        let Some(&slot) = count.slots().last() else {
            return count.constant() == Some(rows);
        };
        let rest = count.replace(&mut |part| match *part {
            Expr::Slot(other) if other != slot => self.get(model, site, other).map(Expr::Const),
            _ => None,
        });
        let count_with = |value: i128| {
            rest.substitute(slot, &Expr::Const(value))
                .constant()
                .unwrap_or(i128::MAX)
        };
        let (mut low, mut high) = (0, 2 * rows + 2);
        while low < high {
            let middle = (low + high) / 2;
            if count_with(middle) < rows {
                low = middle + 1
            } else {
                high = middle
            }
        }
        self.set(model, site, slot, low) && count_with(low) == rows
    }
}

impl Site {
    fn path_to(&self, model: &Model, slot: Slot) -> Option<&[(usize, usize)]> {
        let home = model.scope_of(slot);
        let is_around = model.encloses(home, model.scopes[self.scope].parent);
        self.path
            .get(..model.outwards(home).count() - 1)
            .filter(|_| is_around)
    }

    /// Whether both lie in the same row.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.path == other.path
    }

    /// Whether this lies in a row of the other, at any depth.
    pub fn is_within(&self, other: &Self) -> bool {
        let rest = self.path.strip_prefix(other.path.as_slice());
        rest.and_then(<[_]>::first)
            .is_some_and(|step| step.0 == other.cell)
    }
}

fn find_sites(
    model: &Model,
    scope: ScopeId,
    row: &Row,
    path: &mut Vec<(usize, usize)>,
    sites: &mut Vec<Site>,
) {
    for (cell, pair) in model.scopes[scope].body.iter().zip(row).enumerate() {
        let (&Item::Block(scope), Cell::Rows(rows)) = pair else {
            continue;
        };
        sites.push(Site {
            scope,
            path: path.clone(),
            cell,
        });
        if model.scopes[scope]
            .body
            .iter()
            .any(|item| matches!(item, Item::Block(_)))
        {
            for (at, row) in rows.iter().enumerate() {
                path.push((cell, at));
                find_sites(model, scope, row, path, sites);
                path.pop();
            }
        }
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
