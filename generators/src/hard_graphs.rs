//! Graphs that are the worst case of a well-known algorithm. No result here may ever change.

use super::graph::Graph;
use super::numbers::root;
use super::rng::Rng;

/// How a chain of unions names its two elements. Which one is slow depends on how a solution links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Linking {
    /// `(1, 2)`, `(1, 3)`, `(1, 4)`, …
    FirstToNew,
    /// `(2, 1)`, `(3, 1)`, `(4, 1)`, …
    NewToFirst,
    /// `(1, 2)`, `(2, 3)`, `(3, 4)`, …
    LastToNew,
    /// `(2, 1)`, `(3, 2)`, `(4, 3)`, …
    NewToLast,
}

impl Graph {
    /// Unions of 1 to `n` that can leave element 1 at depth `n - 1`, in a union-find that does not
    /// link by size. Keep their order.
    pub fn union_chain(n: usize, linking: Linking) -> Graph {
        let pair = |new: usize| match linking {
            Linking::FirstToNew => (1, new),
            Linking::NewToFirst => (new, 1),
            Linking::LastToNew => (new - 1, new),
            Linking::NewToLast => (new, new - 1),
        };
        Graph::new(n, (2..=n).map(pair).collect())
    }

    /// A tree of about `√n` ever shorter paths, each hung on the top of the one before. If the heavy
    /// child is chosen by depth, the way from the last vertex to vertex 1 has `√n` light edges.
    pub fn long_paths(n: usize) -> Graph {
        let paths = root(n as u64, 2) as usize;
        let mut edges = Vec::new();
        let (mut top, mut earlier_top) = (1, 0);
        for path in (0..paths).rev() {
            let spare = if top == 1 { n - paths * paths } else { 0 };
            let end = top + 2 * path + 1 + spare;
            if top > 1 {
                edges.push((earlier_top, top));
            }
            edges.extend((top + 1..end).map(|child| (child - 1, child)));
            earlier_top = top;
            top = end;
        }
        Graph::new(n, edges)
    }

    /// A complete binary tree whose nodes are paths of `n^(1/3)` vertices. The way from a leaf to
    /// vertex 1 crosses many heavy paths, and each is long.
    pub fn stretched_binary(n: usize) -> Graph {
        let length = root(n as u64, 3) as usize;
        let parent = |child: usize| match (child - 1) % length {
            0 => (((child - 1) / length - 1) / 2 + 1) * length,
            _ => child - 1,
        };
        Graph::new(n, (2..=n).map(|child| (parent(child), child)).collect())
    }

    /// A connected graph of at most `n` vertices and `m` edges, and a weight from 1 to `heaviest`
    /// for each edge. Every vertex of a path from vertex 1 shortens the way to one hub, which has
    /// very many edges. SPFA, and Dijkstra's algorithm that takes stale entries from its heap, go
    /// through those edges each time. The edges may be read as directed or not.
    #[track_caller]
    pub fn improving_hub(n: usize, m: usize, heaviest: u64) -> (Graph, Vec<u64>) {
        assert!(
            n >= 3 && m >= 3 && heaviest >= 2,
            "a hub needs 3 vertices, 3 edges and 2 weights"
        );
        let path = (((n - 1) / 2).min(m / 3) as u64).min(heaviest / 2) as usize;
        let hub = path + 1;
        let leaves = (n - hub).min(m - (2 * path - 1));
        let (mut edges, mut weights) = (Vec::new(), Vec::new());
        for vertex in 1..=path {
            edges.push((vertex, hub));
            weights.push(2 * (path - vertex) as u64 + 1);
            if vertex < path {
                edges.push((vertex, vertex + 1));
                weights.push(1);
            }
        }
        edges.extend((1..=leaves).map(|leaf| (hub, hub + leaf)));
        weights.resize(edges.len(), heaviest);
        (Graph::new(hub + leaves, edges), weights)
    }
}

impl Rng {
    /// A grid of at most `n` vertices and `m` edges, and a weight from 1 to `heaviest` for each edge.
    /// It is ten wide, cheap across and dear along, so SPFA from vertex 1 corrects itself all the time.
    #[track_caller]
    pub fn spfa_grid(&mut self, n: usize, m: usize, heaviest: u64) -> (Graph, Vec<u64>) {
        assert!(n >= 10 && m >= 9, "the grid needs 10 vertices and 9 edges");
        let mut graph = Graph::grid((n / 10).min((m + 10) / 19), 10);
        self.shuffle(&mut graph.edges);
        let mut weights = Vec::new();
        for &(u, v) in &graph.edges {
            weights.push(if v == u + 1 {
                1
            } else {
                self.int(1..=heaviest)
            });
        }
        (graph, weights)
    }
}
