//! Rules on graphs: simple, connected, tree, forest, acyclic.

use std::collections::HashMap;

use super::input::{invalid, Input};
use super::sequence::first_repeat;

/// The edges of an input, to be held to rules. A broken rule rejects the input, naming the edge.
///
/// ```no_run
/// # validators::validate(|input| {
/// # let (n, m) = (5, 7);
/// // Lines of `u v`.
/// input.graph(n, m).simple().connected();
///
/// // Lines of `u v w`.
/// let mut roads = validators::Graph::new(n);
/// for _ in 0..m {
///     input.edge(&mut roads);
///     input.int("w", 1..=1000);
///     input.newline();
/// }
/// roads.simple_directed().acyclic();
/// # });
/// ```
pub struct Graph {
    first: usize,
    size: usize,
    edges: Vec<(usize, usize)>,
    /// The line that each edge was read on, or 0.
    lines: Vec<u64>,
}

impl Input {
    /// `m` whole lines, each with the two ends of an edge between the vertices 1 to `n`.
    pub fn graph(&mut self, n: usize, m: usize) -> Graph {
        let mut graph = Graph::new(n);
        for _ in 0..m {
            self.edge(&mut graph);
            self.newline();
        }
        graph
    }

    /// The two ends of an edge, which joins `graph`. Their bounds go by the name `vertex`.
    pub fn edge(&mut self, graph: &mut Graph) -> (usize, usize) {
        let vertices = graph.first..graph.first.saturating_add(graph.size);
        let from = self.int("vertex", vertices.clone());
        let to = self.int("vertex", vertices);
        graph.edges.push((from, to));
        graph.lines.push(self.value_line());
        (from, to)
    }
}

impl Graph {
    /// No edges yet, on the vertices 1 to `n`.
    pub fn new(n: usize) -> Graph {
        Graph {
            first: 1,
            ..Graph::zero_based(n)
        }
    }

    /// No edges yet, on the vertices 0 to `n - 1`.
    pub fn zero_based(n: usize) -> Graph {
        Graph {
            first: 0,
            size: n,
            edges: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// Adds an edge that the input gives in another form, such as a list of parents.
    pub fn add(&mut self, from: usize, to: usize) {
        self.edges.push((from, to));
        self.lines.push(0);
        if from.min(to) < self.first || from.max(to) - self.first >= self.size {
            self.reject(self.edges.len() - 1, "has an end that is no vertex");
        }
    }

    /// The edges, as they were read.
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    /// Requires no loops, and no two edges between the same vertices in either direction.
    pub fn simple(&self) -> &Graph {
        let ordered = |&(u, v): &(usize, usize)| (u.min(v), u.max(v));
        self.without_repeats(&self.edges.iter().map(ordered).collect::<Vec<_>>())
    }

    /// Requires no loops, and no edge twice in the same direction.
    pub fn simple_directed(&self) -> &Graph {
        self.without_repeats(&self.edges)
    }

    /// Requires a path between any two vertices, whatever the edges' directions.
    pub fn connected(&self) -> &Graph {
        let (size, count) = (self.size, self.edges.len());
        if size > count + 1 {
            invalid(&format!(
                "the graph is not connected: {count} edges cannot join {size} vertices"
            ));
        }
        let mut components = Components::new(size);
        for &(u, v) in &self.edges {
            components.join(u - self.first, v - self.first);
        }
        if let Some(apart) = (1..size).find(|&vertex| components.join(0, vertex)) {
            let (first, apart) = (self.first, self.first + apart);
            invalid(&format!(
                "the graph is not connected: no path joins the vertices {first} and {apart}"
            ));
        }
        self
    }

    /// Requires no cycle, whatever the edges' directions.
    pub fn forest(&self) -> &Graph {
        let (size, edges) = self.renumbered();
        let mut components = Components::new(size);
        if let Some(at) = edges.iter().position(|&(u, v)| !components.join(u, v)) {
            self.reject(at, "closes a cycle");
        }
        self
    }

    /// Requires a connected forest.
    pub fn tree(&self) -> &Graph {
        self.forest();
        if self.edges.len() + 1 != self.size {
            self.connected();
        }
        self
    }

    /// Requires no cycle that follows the edges' directions.
    pub fn acyclic(&self) -> &Graph {
        let (size, edges) = self.renumbered();
        if let Some(at) = edge_on_cycle(size, &edges) {
            self.reject(at, "lies on a directed cycle");
        }
        self
    }

    fn without_repeats(&self, edges: &[(usize, usize)]) -> &Graph {
        if let Some(at) = edges.iter().position(|&(u, v)| u == v) {
            self.reject(at, "is a loop");
        }
        if let Some((first, second)) = first_repeat(edges) {
            self.reject(second, &format!("repeats edge {}", first + 1));
        }
        self
    }

    /// A count of vertices and the edges on them, from 0. The count that the input claims
    /// is used only when the edges justify that much memory.
    fn renumbered(&self) -> (usize, Vec<(usize, usize)>) {
        let dense = self.size <= 8 * self.edges.len();
        let mut numbers = HashMap::new();
        let mut number = |vertex: usize| {
            if dense {
                return vertex - self.first;
            }
            let next = numbers.len();
            *numbers.entry(vertex).or_insert(next)
        };
        let renumber = |&(u, v): &(usize, usize)| (number(u), number(v));
        let edges = self.edges.iter().map(renumber).collect();
        (if dense { self.size } else { numbers.len() }, edges)
    }

    fn reject(&self, at: usize, fault: &str) -> ! {
        let (u, v) = self.edges[at];
        let message = format!("edge {} ({u} {v}) {fault}", at + 1);
        match self.lines[at] {
            0 => invalid(&message),
            line => invalid(&format!("line {line}: {message}")),
        }
    }
}

/// A depth-first search without recursion, for an edge that leads back into the current path.
fn edge_on_cycle(size: usize, edges: &[(usize, usize)]) -> Option<usize> {
    // The edges not yet followed, as a linked list for each vertex.
    let mut heads = vec![None; size];
    let link = |(at, edge): (usize, &(usize, usize))| heads[edge.0].replace(at);
    let links: Vec<Option<usize>> = edges.iter().enumerate().map(link).collect();
    let mut on_path = vec![false; size];
    let mut path = Vec::new();
    for start in 0..size {
        path.push(start);
        while let Some(&vertex) = path.last() {
            on_path[vertex] = heads[vertex].is_some();
            match heads[vertex] {
                Some(at) if on_path[edges[at].1] => return Some(at),
                Some(at) => {
                    heads[vertex] = links[at];
                    path.push(edges[at].1);
                }
                None => path.truncate(path.len() - 1),
            }
        }
    }
    None
}

/// Union-find.
struct Components {
    parents: Vec<usize>,
}

impl Components {
    fn new(size: usize) -> Components {
        Components {
            parents: (0..size).collect(),
        }
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    /// Whether the two were apart.
    fn join(&mut self, u: usize, v: usize) -> bool {
        let (u, v) = (self.root(u), self.root(v));
        self.parents[u.max(v)] = u.min(v);
        u != v
    }
}
