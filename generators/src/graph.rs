//! Graphs without loops or repeated edges. No result here may ever change.

use super::rng::Rng;
use super::tree::Shape;

/// A graph on the vertices 1 to `n`.
///
/// Every graph is made in a natural order that gives its structure away,
/// until [`shuffle`](Graph::shuffle) hides it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graph {
    /// The number of vertices.
    pub n: usize,
    /// The two ends of each edge.
    pub edges: Vec<(usize, usize)>,
    /// Whether the order of an edge's ends matters, and so survives a shuffle.
    pub directed: bool,
}

impl Graph {
    /// An undirected graph with these edges.
    pub fn new(n: usize, edges: Vec<(usize, usize)>) -> Graph {
        let directed = false;
        Graph { n, edges, directed }
    }

    /// Every pair of vertices, in increasing order.
    pub fn complete(n: usize) -> Graph {
        let pairs = (1..=n).flat_map(|u| (u + 1..=n).map(move |v| (u, v)));
        Graph::new(n, pairs.collect())
    }

    /// One ring through all of at least three vertices.
    #[track_caller]
    pub fn cycle(n: usize) -> Graph {
        assert!(n >= 3, "a cycle needs three vertices");
        Graph::new(n, (1..=n).map(|u| (u, u % n + 1)).collect())
    }

    /// A grid, numbered row by row.
    pub fn grid(rows: usize, columns: usize) -> Graph {
        let n = rows * columns;
        let mut edges = Vec::new();
        for u in 1..=n {
            if u % columns != 0 {
                edges.push((u, u + 1));
            }
            if u + columns <= n {
                edges.push((u, u + columns));
            }
        }
        Graph::new(n, edges)
    }

    /// Shuffles the labels, then the edges.
    pub fn shuffle(&mut self, rng: &mut Rng) {
        self.shuffle_labels(rng);
        self.shuffle_edges(rng);
    }

    /// Renames the vertices at random. Vertex `v` gets the name at index `v - 1` of the result.
    pub fn shuffle_labels(&mut self, rng: &mut Rng) -> Vec<usize> {
        let labels = rng.permutation(self.n);
        for edge in &mut self.edges {
            *edge = (labels[edge.0 - 1], labels[edge.1 - 1]);
        }
        labels
    }

    /// Puts the edges in random order, and their two ends too unless the graph is directed.
    pub fn shuffle_edges(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.edges);
        for edge in &mut self.edges {
            if !self.directed && rng.chance(0.5) {
                *edge = (edge.1, edge.0);
            }
        }
    }
}

impl Rng {
    /// Any `m` of the pairs of vertices, from none to all. The lesser end comes first.
    #[track_caller]
    pub fn graph(&mut self, n: usize, m: usize) -> Graph {
        let size = n as u64;
        let pairs = u128::from(size) * u128::from(size.saturating_sub(1)) / 2;
        let edges = self.edges(m, pairs, &|index| {
            // Pairs are numbered by their distance round a circle, then by where they start.
            let u = index % size;
            let v = (u + index / size + 1) % size;
            (u.min(v), u.max(v))
        });
        Graph::new(n, edges)
    }

    /// A random tree, followed by random other edges to make `m`. The lesser end comes first.
    #[track_caller]
    pub fn connected_graph(&mut self, n: usize, m: usize) -> Graph {
        assert!(m + 1 >= n, "{} edges cannot connect {} vertices", m, n);
        let mut graph = self.tree(n, Shape::Uniform);
        for edge in self.graph(n, m).edges {
            if graph.edges.len() < m && graph.edges[edge.1 - 2] != edge {
                graph.edges.push(edge);
            }
        }
        graph
    }

    /// `m` edges from the first `left` vertices to the `right` vertices after them.
    #[track_caller]
    pub fn bipartite_graph(&mut self, left: usize, right: usize, m: usize) -> Graph {
        let size = left as u64;
        let edges = self.edges(m, left as u128 * right as u128, &|index| {
            (index % size, size + index / size)
        });
        Graph::new(left + right, edges)
    }

    /// `m` directed edges. Two vertices may be joined in both directions.
    #[track_caller]
    pub fn directed_graph(&mut self, n: usize, m: usize) -> Graph {
        let size = n as u64;
        let pairs = u128::from(size) * u128::from(size.saturating_sub(1));
        let edges = self.edges(m, pairs, &|index| {
            (index % size, (index % size + index / size + 1) % size)
        });
        let directed = true;
        Graph { n, edges, directed }
    }

    /// `m` directed edges that form no cycle: each leads to a greater vertex.
    #[track_caller]
    pub fn acyclic_graph(&mut self, n: usize, m: usize) -> Graph {
        Graph {
            directed: true,
            ..self.graph(n, m)
        }
    }

    /// `m` of the `possible` edges, whose ends, counted from 0, `ends` gives by index.
    #[track_caller]
    fn edges(
        &mut self,
        m: usize,
        possible: u128,
        ends: &dyn Fn(u64) -> (u64, u64),
    ) -> Vec<(usize, usize)> {
        assert!(
            m as u128 <= possible,
            "the graph has room for {} edges, not {}",
            possible,
            m
        );
        assert!(possible >> 63 == 0, "the graph has too many vertices");
        let chosen = self.distinct(m, 0..possible as u64);
        let from_one = |(u, v)| (u as usize + 1, v as usize + 1);
        chosen.into_iter().map(ends).map(from_one).collect()
    }
}
