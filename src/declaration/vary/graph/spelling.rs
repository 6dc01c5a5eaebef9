//! Finds the graph in a case, as a list of edges or of parents, and writes it back.

use super::{Edge, Graph, GraphForm};
use crate::declaration::document::{Cell, GraphView, Row};
use crate::declaration::model::{Item, ScopeId};
use crate::declaration::structure::Shape;
use crate::declaration::vary::case::{Case, counter, number};

impl Case<'_> {
    /// Its first graph.
    pub fn graph(&self) -> Option<Graph> {
        let model = self.model();
        (0..self.row.len()).find_map(|list| self.graph_in(list, |scope| model.graph_of(scope)))
    }

    /// The graph in a list of edges that no constraint calls one.
    pub fn graph_as(&self, (edges, view): (ScopeId, GraphView)) -> Option<Graph> {
        let mut body = self.model().scopes[self.scope].body.iter();
        let list = body.position(|item| matches!(item, Item::Block(own) if *own == edges))?;
        self.graph_in(list, |_| Some(view))
    }

    fn graph_in(
        &self,
        list: usize,
        view_of: impl FnOnce(ScopeId) -> Option<GraphView>,
    ) -> Option<Graph> {
        let model = self.model();
        let (&Item::Block(scope), Cell::Rows(rows)) =
            (&model.scopes[self.scope].body[list], &self.row[list])
        else {
            return None;
        };
        let (body, (counted_by, shift)) = (&model.scopes[scope].body, counter(model, scope)?);
        let mut form = GraphForm {
            size: counted_by,
            count: None,
            list,
            ends: (0, None),
            base: 1,
            uncounted: 0,
            is_tree: true,
            is_connected: true,
            is_directed: false,
            is_ordered: true,
        };
        let Some(view) =
            view_of(scope).filter(|view| view.ends.iter().all(|&end| end < body.len()))
        else {
            // A list of parents is declared in many ways, so it is told by its bounds and its values.
            let Some(&Item::Value(parent)) = body.first() else {
                return None;
            };
            (form.base, form.uncounted) =
                (self.declaration.range_of(parent).0, usize::from(shift == 0));
            let is_vertex = matches!((shift, form.base), (-1, 0 | 1) | (0, 0))
                && self.most(counted_by).abs_diff(self.most(parent)) <= 2;
            let graph = self
                .read_graph(form, rows)
                .filter(|_| is_vertex && (shift == -1 || self.has_tree()))?;
            return (graph.reach(0, None).len() == graph.len()).then_some(graph);
        };
        let has = |shape| view.shapes.contains(&shape);
        form.size = view.size;
        form.count = Some(counted_by)
            .filter(|&count| count != view.size && shift == 0 && self.get(count).is_some());
        (form.ends, form.base) = ((view.ends[0], Some(view.ends[1])), view.base);
        form.is_connected = has(Shape::Tree) || has(Shape::Connected);
        form.is_tree =
            has(Shape::Tree) || (form.is_connected && counted_by == view.size && shift == -1);
        form.is_directed = has(Shape::Acyclic);
        self.read_graph(form, rows)
    }

    fn has_tree(&self) -> bool {
        self.model()
            .structures
            .iter()
            .any(|structure| structure.shape.has_size())
    }

    fn read_graph(&self, mut form: GraphForm, rows: &[Row]) -> Option<Graph> {
        let size = usize::try_from(self.get(form.size)? + form.uncounted as i128)
            .ok()
            .filter(|size| (1..=1 << 24).contains(size))?;
        let vertex = |cell| {
            usize::try_from(number(cell) - form.base)
                .ok()
                .filter(|&vertex| vertex < size)
        };
        let mut edges = Vec::new();
        for (origin, row) in rows.iter().enumerate() {
            let second = form
                .ends
                .1
                .map_or(Some(origin + 1).filter(|&child| child < size), |column| {
                    vertex(&row[column])
                })?;
            edges.push(Edge {
                ends: [vertex(&row[form.ends.0])?, second],
                origin,
            });
        }
        form.is_ordered = edges.iter().all(|edge| edge.ends[0] < edge.ends[1]);
        Some(Graph {
            origins: (0..size).collect(),
            edges,
            form,
        })
    }

    pub fn put(&mut self, mut graph: Graph) {
        let form = graph.form;
        if form.ends.1.is_none() {
            graph.root();
        }
        let Cell::Rows(old) = std::mem::replace(&mut self.row[form.list], Cell::Rows(Vec::new()))
        else {
            return;
        };
        let Item::Block(scope) = self.model().scopes[self.scope].body[form.list] else {
            return;
        };
        let blank = |item: &Item| match *item {
            Item::Value(slot) if self.model().vars[slot].kind.is_text() => Cell::Text(Vec::new()),
            Item::Value(_) => Cell::Number(1),
            Item::Block(_) => Cell::Rows(Vec::new()),
            _ => Cell::Fixed,
        };
        let blank: Row = self.model().scopes[scope].body.iter().map(blank).collect();
        let spell = |edge: &Edge| {
            let mut row = old
                .get(edge.origin % old.len().max(1))
                .unwrap_or(&blank)
                .clone();
            let [a, b] = edge.ends;
            let (a, b) = if form.is_ordered && a > b && form.ends.1.is_some() {
                (b, a)
            } else {
                (a, b)
            };
            row[form.ends.0] = Cell::Number(a as i128 + form.base);
            if let Some(column) = form.ends.1 {
                row[column] = Cell::Number(b as i128 + form.base);
            }
            row
        };
        let counted = graph.origins[form.uncounted..].iter();
        let places: Vec<usize> = counted
            .map(|origin| origin.saturating_sub(form.uncounted))
            .collect();
        self.rearrange(form.size, &places);
        self.row[form.list] = Cell::Rows(graph.edges.iter().map(spell).collect());
        if let Some(count) = form.count {
            self.set(count, graph.edges.len());
        }
    }
}
