//! Shapes of the graph of an input: trees, other plain graphs, and weighted graphs against shortest paths.
//!
//! Each is made for a search that starts at vertex 1. Where the input names a source and a target,
//! those become vertex 1 and the vertex that is furthest from it.

use generators::{Graph, Rng};

use super::edit::{Editor, size_in};
use super::roles::{GraphRole, Roles};
use crate::declaration::document::{Cell, Row, cells_within, list_in};
use crate::declaration::expr::Slot;
use crate::declaration::structure::Shape;
use crate::declaration::vary::graph::reach;

/// Below this many vertices or edges, no shape of a graph makes a solution slow.
const LEAST_SIZE: i128 = 100;

/// A graph, and a weight for each edge unless the old ones stay.
type Weighted = (Graph, Vec<u64>);

pub fn has_graph(roles: &Roles) -> bool {
    match roles.graph {
        Some(GraphRole::Edges { ends, .. }) => roles.range(ends.size).1 >= 10,
        Some(GraphRole::Parents { size, .. }) => roles.range(size).1 >= 10,
        None => false,
    }
}

pub fn has_large_tree(roles: &Roles) -> bool {
    match roles.graph {
        Some(GraphRole::Edges {
            ends, count: None, ..
        }) => roles.range(ends.size).1 >= LEAST_SIZE,
        Some(GraphRole::Parents { size, .. }) => roles.range(size).1 >= LEAST_SIZE,
        _ => false,
    }
}

/// Whether the number of edges is free and may be large, and no constraint asks for one of `unless`.
pub fn has_free_edges(roles: &Roles, unless: &[Shape]) -> bool {
    let Some(GraphRole::Edges {
        ends,
        count: Some(count),
        is_certain,
        ..
    }) = roles.graph
    else {
        return false;
    };
    // Pairs in order are more often ranges than edges.
    (is_certain || ends.order.is_none())
        && roles.range(ends.size).1.min(roles.range(count).1) >= 10
        && !roles.graph_is_any(unless)
}

/// Whether turning an edge round could break a constraint, or the way to the target.
fn keeps_directions(roles: &Roles) -> bool {
    roles.graph_is_any(&[Shape::Acyclic]) || roles.terminals.len() == 2
}

/// The most that an edge may weigh, if the graph is free enough for a shape against shortest paths.
pub fn heaviest(roles: &Roles) -> Option<u64> {
    let Some(GraphRole::Edges {
        ends,
        count: Some(count),
        weight: Some(weight),
        ..
    }) = roles.graph
    else {
        return None;
    };
    let (low, high) = roles.range(weight);
    let least = high.min(roles.range(ends.size).1).min(roles.range(count).1);
    (low <= 1 && least >= LEAST_SIZE).then_some(high.min(1_000_000_000) as u64)
}

/// `make` gives a tree in its natural order. An odd variant hides that order, but keeps the root.
pub fn tree(editor: &mut Editor, make: fn(&mut Rng, usize) -> Graph) -> Option<()> {
    let model = editor.model;
    let (is_shuffled, is_directed) = (editor.variant % 2 == 1, keeps_directions(editor.roles));
    match editor.roles.graph? {
        GraphRole::Edges { .. } => set_edges(editor, |rng, n, m| {
            let mut tree = make(rng, n.min(m + 1));
            if is_shuffled {
                let mut labels: Vec<usize> = (0..=tree.n).collect();
                rng.shuffle(&mut labels[2..]);
                for edge in &mut tree.edges {
                    *edge = (labels[edge.0], labels[edge.1]);
                }
                tree.directed = is_directed;
                tree.shuffle_edges(rng);
            }
            Some((tree, Vec::new()))
        }),
        GraphRole::Parents { slot, size, base } => {
            let home = model.scope_of(size);
            let no_parent = editor.roles.range(slot).0;
            for row in editor.document.rows_mut(model, home) {
                let tree = make(&mut editor.rng, size_in(model, row, size).max(1));
                let mut parents = tree
                    .edges
                    .iter()
                    .rev()
                    .map(|edge| edge.0 as i128 - 1 + base);
                for cell in cells_within(model, home, row, slot).into_iter().rev() {
                    *cell = Cell::Number(parents.next().unwrap_or(no_parent));
                }
            }
            Some(())
        }
    }
}

pub fn cycle(editor: &mut Editor) -> Option<()> {
    let is_even = editor.roles.graph_is_any(&[Shape::Bipartite]);
    set_edges(editor, |_, n, m| {
        let length = if is_even { n.min(m) / 2 * 2 } else { n.min(m) };
        (length >= 3).then(|| (Graph::cycle(length), Vec::new()))
    })
}

/// All the edges on few enough vertices that each has about 4 of them, or 16, or one to every other.
pub fn dense(editor: &mut Editor) -> Option<()> {
    let (is_acyclic, variant) = (editor.roles.graph_is_any(&[Shape::Acyclic]), editor.variant);
    set_edges(editor, |rng, n, m| {
        let complete = (1 + 8 * m).isqrt().div_ceil(2);
        let n = n.min([m / 2, m / 8, 0][variant % 3].max(complete));
        let mut graph = rng.connected_graph(n, m.min(n * (n - 1) / 2));
        graph.directed = is_acyclic;
        graph.shuffle_edges(rng);
        Some((graph, Vec::new()))
    })
}

pub fn diamonds(editor: &mut Editor) -> Option<()> {
    let weight = match editor.roles.graph? {
        GraphRole::Edges {
            weight: Some(slot), ..
        } => editor.roles.range(slot).0.max(1) as u64,
        _ => 1,
    };
    set_edges(editor, |_, n, m| {
        (n >= 4 && m >= 4).then(|| (Graph::diamonds(n, m), vec![weight; m]))
    })
}

/// `make` gets at least 10 vertices and 9 edges, and the heaviest weight.
pub fn against_shortest_paths(
    editor: &mut Editor,
    make: fn(&mut Rng, usize, usize, u64) -> Weighted,
) -> Option<()> {
    let (heaviest, roles) = (heaviest(editor.roles)?, editor.roles);
    set_edges(editor, |rng, n, m| {
        (n >= 10 && m >= 9).then(|| make(rng, n, m, heaviest))
    })?;
    // One such value is as often a count as a vertex, so only these shapes take it for the source.
    if let [source] = roles.terminals[..] {
        editor.set_all(source, roles.range(source).0);
    }
    Some(())
}

/// Replaces each graph by what `make` gives for its numbers of vertices and edges, if anything.
pub fn set_edges(
    editor: &mut Editor,
    mut make: impl FnMut(&mut Rng, usize, usize) -> Option<Weighted>,
) -> Option<()> {
    let (model, roles) = (editor.model, editor.roles);
    let GraphRole::Edges {
        ends,
        count,
        weight,
        ..
    } = roles.graph?
    else {
        return None;
    };
    let list = model.scope_of(ends.slots[0]);
    let mut changed = None;
    for holder in editor.document.rows_mut(model, model.scopes[list].parent) {
        let (n, m) = (
            size_in(model, holder, ends.size),
            list_in(model, holder, list)?.len(),
        );
        if n < 2 || m == 0 {
            continue;
        }
        let Some((graph, weights)) = make(&mut editor.rng, n, m) else {
            continue;
        };
        resize(roles, holder, ends.size, graph.n);
        let rows = list_in(model, holder, list)?;
        rows.truncate(graph.edges.len());
        for (at, row) in rows.iter_mut().enumerate() {
            ends.put(model, row, graph.edges[at]);
            if let (Some(slot), Some(value)) = (weight, weights.get(at)) {
                row[model.column_of(slot)] = Cell::Number((*value).into());
            }
        }
        if let Some(count) = count {
            holder[model.column_of(count)] = Cell::Number(graph.edges.len() as i128);
        }
        if let [source, target] = roles.terminals[..] {
            for (slot, vertex) in [(source, 1), (target, furthest(&graph))] {
                holder[model.column_of(slot)] = Cell::Number(vertex as i128 - 1 + ends.base);
            }
        }
        changed = Some(());
    }
    changed
}

/// The vertex with the most edges between it and vertex 1.
fn furthest(graph: &Graph) -> usize {
    let edges = graph.edges.iter().map(|&(a, b)| [a - 1, b - 1]);
    let reached = reach(graph.n, edges.enumerate(), 0);
    reached[reached.len() - 1].vertex + 1
}

/// Lowers the number of vertices, and scales the values that name one, so that they stay spread out.
fn resize(roles: &Roles, holder: &mut Row, size: Slot, vertices: usize) {
    let model = roles.model;
    let old = size_in(model, holder, size) as i128;
    for slot in (0..model.vars.len()).filter(|slot| roles.sizes[*slot] == Some(size)) {
        let low = roles.range(slot).0.clamp(0, 1);
        for cell in cells_within(model, model.scope_of(size), holder, slot) {
            if let Cell::Number(value) = cell
                && *value >= low
            {
                *value = low + (*value - low) * vertices as i128 / old;
            }
        }
    }
    holder[model.column_of(size)] = Cell::Number(vertices as i128);
}
