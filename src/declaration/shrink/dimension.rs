//! Takes elements or vertices out of an input, and keeps all that refers to them in step.
//!
//! A dimension is a variable such as `n`, seen as a row of points. Lists and words may have an entry
//! for each point, and other values may be the label of one.

use std::collections::{BTreeSet, VecDeque};

use crate::declaration::Declaration;
use crate::declaration::document::{Cell, GraphView, Row, cells_within, list_in, rows_within};
use crate::declaration::expr::{Binary, Expr, Slot};
use crate::declaration::model::{Kind, Model, ScopeId};
use crate::declaration::structure::Shape;

pub struct Dimension<'m> {
    model: &'m Model,
    slot: Slot,
    /// The scope that reads it.
    pub scope: ScopeId,
    /// The lists with a row for each point, and how many of the first points have none.
    lists: Vec<(ScopeId, usize)>,
    words: Vec<Slot>,
    labels: Vec<Label>,
    graphs: Vec<(ScopeId, GraphView)>,
}

struct Label {
    slot: Slot,
    /// The label of the first point.
    base: i128,
    /// If each point has one, as with parents, how many of the first points do not.
    pointer: Option<usize>,
    is_permutation: bool,
}

/// What becomes of the things that refer to a point that goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Removal {
    /// They move to a neighbour, which contracts an edge.
    Merge,
    /// Edges go with it.
    Delete,
}

fn number(row: &Row, column: usize) -> i128 {
    row.get(column).and_then(Cell::number).unwrap_or(0)
}

fn point_of(label: i128, base: i128, size: usize) -> Option<usize> {
    usize::try_from(label - base)
        .ok()
        .filter(|point| *point < size)
}

impl<'m> Dimension<'m> {
    pub fn new(declaration: &'m Declaration, slot: Slot) -> Option<Self> {
        let model = &*declaration.model;
        if model.vars[slot].kind != Kind::Integer || !model.is_size(slot) {
            return None;
        }
        let scopes = || (1..model.scopes.len()).filter(|scope| model.scopes[*scope].repeats());
        let graphs = scopes().filter_map(|scope| {
            Some((
                scope,
                model.graph_of(scope).filter(|graph| graph.size == slot)?,
            ))
        });
        let graphs: Vec<_> = graphs.collect();
        let lists = scopes()
            .filter(|scope| graphs.iter().all(|graph| graph.0 != *scope))
            .filter_map(|scope| {
                let (_, shift) = model.scopes[scope]
                    .count()
                    .shifted_slot()
                    .filter(|count| count.0 == slot)?;
                Some((scope, usize::try_from(-shift).unwrap_or(0)))
            });
        let lists: Vec<_> = lists.collect();
        let relations = |wanted: &[Binary]| -> Vec<(Slot, Slot)> {
            let pairs = model
                .checks
                .iter()
                .filter_map(|check| match &check.condition {
                    Expr::Binary(op, low, high) if wanted.contains(op) => {
                        Some((low.shifted_slot()?.0, high.shifted_slot()?.0))
                    }
                    _ => None,
                });
            pairs.collect()
        };
        let equal = relations(&[Binary::Equal])
            .into_iter()
            .flat_map(|(a, b)| [(a, b), (b, a)]);
        let words = equal
            .filter(|(a, b)| *a == slot && model.vars[*b].kind.is_text())
            .map(|pair| pair.1)
            .collect();

        let counters: Vec<Slot> = lists
            .iter()
            .map(|list| model.scopes[list.0].counter)
            .collect();
        let below = relations(&[Binary::Less, Binary::AtMost]);
        let mut bounded = [&[slot], &counters[..]].concat();
        let list_of = |slot: Slot| lists.iter().find(|list| list.0 == model.scope_of(slot));
        let is_listed = |slot: Slot| {
            lists
                .iter()
                .any(|list| model.encloses(list.0, model.scope_of(slot)))
        };
        let mut shaped = Vec::new();
        for structure in model
            .structures
            .iter()
            .filter(|structure| structure.required)
        {
            let is_sized = structure
                .size
                .as_ref()
                .is_some_and(|size| size.slots() == [slot]);
            for (origin, shift) in model.origins(structure).unwrap_or_default() {
                if is_sized || structure.shape == Shape::Permutation && is_listed(origin) {
                    bounded.push(origin);
                    shaped.push((origin, structure.shape, 1 - shift));
                }
            }
        }
        while let Some((low, _)) = below
            .iter()
            .find(|(low, high)| bounded.contains(high) && !bounded.contains(low))
        {
            bounded.push(*low);
        }
        let is_label = |other: &Slot| {
            model.vars[*other].kind == Kind::Integer
                && !model.is_size(*other)
                && model.vars[*other].point > model.vars[slot].point
        };
        let label = |other: Slot| {
            let has = |shape: Shape| {
                shaped
                    .iter()
                    .any(|found| found.0 == other && found.1 == shape)
            };
            let points = has(Shape::Parents)
                || has(Shape::ParentForest)
                || has(Shape::Permutation)
                || below
                    .iter()
                    .any(|(low, high)| *low == other && counters.contains(high));
            let (low, high) = declaration.range_of(other);
            let base = i128::from(low > 0 || high >= declaration.range_of(slot).1);
            Label {
                slot: other,
                base: shaped
                    .iter()
                    .find(|found| found.0 == other)
                    .map_or(base, |found| found.2),
                pointer: list_of(other).filter(|_| points).map(|list| list.1),
                is_permutation: has(Shape::Permutation),
            }
        };
        let labels = bounded
            .into_iter()
            .filter(is_label)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(label)
            .collect();
        Some(Self {
            model,
            slot,
            scope: model.scope_of(slot),
            lists,
            words,
            labels,
            graphs,
        })
    }

    /// The number of points in a row of its scope.
    pub fn size(&self, row: &Row) -> usize {
        usize::try_from(number(row, self.model.column_of(self.slot))).unwrap_or(0)
    }

    pub fn has_links(&self) -> bool {
        !self.graphs.is_empty() || self.labels.iter().any(|label| label.pointer.is_some())
    }

    pub fn removals(&self) -> &'static [Removal] {
        let has_choice = self
            .graphs
            .iter()
            .any(|graph| !graph.1.shapes.contains(&Shape::Tree))
            || self.labels.iter().any(|label| label.is_permutation);
        if has_choice {
            &[Removal::Delete, Removal::Merge]
        } else {
            &[Removal::Merge]
        }
    }

    fn cells<'a>(&self, row: &'a mut Row, slot: Slot) -> Vec<&'a mut Cell> {
        if !self.model.encloses(self.scope, self.model.scope_of(slot)) {
            return Vec::new();
        }
        cells_within(self.model, self.scope, row, slot)
    }

    /// For each point, the one that its label points to.
    fn pointers(&self, row: &mut Row, label: &Label) -> Option<Vec<Option<usize>>> {
        let size = self.size(row);
        let mut pointers = vec![None; label.pointer?];
        let cells = self.cells(row, label.slot).into_iter();
        pointers.extend(cells.map(|cell| point_of(cell.number()?, label.base, size)));
        pointers.resize(size, None);
        Some(pointers)
    }

    fn neighbours(&self, row: &mut Row) -> Vec<Vec<usize>> {
        let size = self.size(row);
        let mut links = Vec::new();
        for (scope, graph) in &self.graphs {
            for edge in rows_within(self.model, self.scope, row, *scope) {
                let [u, v] = graph
                    .ends
                    .map(|end| point_of(number(edge, end), graph.base, size));
                links.extend(u.zip(v));
            }
        }
        for label in &self.labels {
            let pointers = self
                .pointers(row, label)
                .unwrap_or_default()
                .into_iter()
                .enumerate();
            links.extend(pointers.filter_map(|(from, to)| Some((from, to?))));
        }
        let mut neighbours = vec![Vec::new(); size];
        for (u, v) in links {
            neighbours[u].push(v);
            neighbours[v].push(u);
        }
        neighbours
    }

    /// The points in depth-first order, in which a stretch holds whole subtrees and paths.
    pub fn order(&self, row: &mut Row) -> Vec<usize> {
        let neighbours = self.neighbours(row);
        let (mut order, mut is_seen) = (Vec::new(), vec![false; neighbours.len()]);
        let mut pending: Vec<usize> = (0..neighbours.len()).rev().collect();
        while let Some(point) = pending.pop() {
            if !std::mem::replace(&mut is_seen[point], true) {
                order.push(point);
                pending.extend(neighbours[point].iter().rev());
            }
        }
        order
    }

    pub fn remove(&self, row: &mut Row, points: &[usize], removal: Removal) {
        let size = self.size(row);
        let mut is_kept = vec![true; size];
        points.iter().for_each(|point| is_kept[*point] = false);
        let kept: Vec<usize> = (0..size).filter(|point| is_kept[*point]).collect();
        // A point that goes is stood in for by the nearest that stays: in the graph, or else in the row.
        let mut renamed: Vec<usize> = (0..size)
            .map(|point| {
                kept.partition_point(|other| *other <= point)
                    .saturating_sub(1)
            })
            .collect();
        let ranks = renamed.clone();
        let (neighbours, mut is_named) = (self.neighbours(row), is_kept.clone());
        let mut pending = VecDeque::from(kept.clone());
        while let Some(point) = pending.pop_front() {
            for &next in &neighbours[point] {
                if !std::mem::replace(&mut is_named[next], true) {
                    renamed[next] = renamed[point];
                    pending.push_back(next);
                }
            }
        }
        if removal == Removal::Delete {
            self.keep_edges(row, |graph, ends, _| {
                ends.iter()
                    .all(|end| point_of(*end, graph.base, size).is_some_and(|point| is_kept[point]))
            });
        }
        for label in &self.labels {
            let names = self
                .pointers(row, label)
                .map(|pointers| followed(&pointers, &is_kept, &ranks));
            if !label.is_permutation || removal == Removal::Merge {
                self.relabel(row, label, names.as_ref().unwrap_or(&renamed));
            }
        }
        self.keep_edges(row, |graph, ends, seen| {
            let may_repeat = graph
                .shapes
                .iter()
                .all(|shape| matches!(shape, Shape::Connected | Shape::Acyclic));
            ends[0] != ends[1]
                && (may_repeat || seen.insert([ends[0].min(ends[1]), ends[0].max(ends[1])]))
        });
        self.rearrange(row, &kept);
        for label in self
            .labels
            .iter()
            .filter(|label| label.is_permutation && removal == Removal::Delete)
        {
            let mut cells = self.cells(row, label.slot);
            cells.sort_by_key(|cell| cell.number());
            cells
                .into_iter()
                .zip(label.base..)
                .for_each(|(cell, rank)| *cell = Cell::Number(rank));
        }
        row[self.model.column_of(self.slot)] = Cell::Number(kept.len() as i128);
    }

    /// Numbers the points in the given order, and sorts the edges.
    pub fn renumber(&self, row: &mut Row, order: &[usize]) {
        let mut names = vec![0; order.len()];
        order
            .iter()
            .enumerate()
            .for_each(|(name, point)| names[*point] = name);
        self.labels
            .iter()
            .for_each(|label| self.relabel(row, label, &names));
        self.rearrange(row, order);
        self.each_list(row, &self.graphs, |graph, edges| {
            let [from, to] = graph.ends;
            for edge in edges
                .iter_mut()
                .filter(|edge| number(edge, from) > number(edge, to))
            {
                if !graph.shapes.contains(&Shape::Acyclic) {
                    edge.swap(from, to);
                }
            }
            edges.sort_by_key(|edge| (number(edge, from), number(edge, to)));
        });
    }

    fn relabel(&self, row: &mut Row, label: &Label, names: &[usize]) {
        for cell in self.cells(row, label.slot) {
            if let Some(point) = cell
                .number()
                .and_then(|value| point_of(value, label.base, names.len()))
            {
                *cell = Cell::Number(names[point] as i128 + label.base);
            }
        }
    }

    /// Calls `change` on each occurrence of the lists, and then sets any other variable that counts it.
    fn each_list<T>(
        &self,
        row: &mut Row,
        lists: &[(ScopeId, T)],
        mut change: impl FnMut(&T, &mut Vec<Row>),
    ) {
        let model = self.model;
        for (scope, about) in lists {
            let parent = model.scopes[*scope].parent;
            let count = model.scopes[*scope]
                .count()
                .shifted_slot()
                .filter(|count| count.0 != self.slot && model.scope_of(count.0) == parent);
            for holder in rows_within(model, self.scope, row, parent) {
                let Some(rows) = list_in(model, holder, *scope) else {
                    continue;
                };
                change(about, rows);
                let length = rows.len() as i128;
                if let Some((slot, shift)) = count
                    && let Some(cell) = holder.get_mut(model.column_of(slot))
                {
                    *cell = Cell::Number(length - shift);
                }
            }
        }
    }

    fn keep_edges(
        &self,
        row: &mut Row,
        keeps: impl Fn(&GraphView, [i128; 2], &mut BTreeSet<[i128; 2]>) -> bool,
    ) {
        self.each_list(row, &self.graphs, |graph, edges| {
            let mut seen = BTreeSet::new();
            edges.retain(|edge| keeps(graph, graph.ends.map(|end| number(edge, end)), &mut seen));
        });
    }

    /// Leaves each list and word with the entries of the given points, in that order.
    fn rearrange(&self, row: &mut Row, points: &[usize]) {
        self.each_list(row, &self.lists, |skipped, rows| {
            let entries = points
                .iter()
                .skip(*skipped)
                .filter_map(|point| point.checked_sub(*skipped));
            *rows = entries
                .filter_map(|entry| rows.get_mut(entry).map(std::mem::take))
                .collect();
        });
        for word in &self.words {
            for cell in self.cells(row, *word) {
                if let Cell::Text(text) = cell {
                    *text = points
                        .iter()
                        .filter_map(|point| text.get(*point).copied())
                        .collect();
                }
            }
        }
    }
}

/// For each point, the new name of the first that stays on the way along the pointers from it.
fn followed(pointers: &[Option<usize>], is_kept: &[bool], ranks: &[usize]) -> Vec<usize> {
    let mut names: Vec<Option<usize>> = (0..ranks.len())
        .map(|point| is_kept[point].then_some(ranks[point]))
        .collect();
    for start in 0..names.len() {
        let (mut way, mut next) = (Vec::new(), Some(start));
        while let Some(point) = next.filter(|point| names[*point].is_none()) {
            names[point] = Some(0);
            way.push(point);
            next = pointers[point];
        }
        let name = next.and_then(|point| names[point]);
        way.into_iter()
            .for_each(|point| names[point] = name.or(Some(0)));
    }
    names.into_iter().flatten().collect()
}
