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

    /// A chain of diamonds with at most `n` vertices and `m` edges. The number of shortest ways from
    /// vertex 1 doubles with each diamond. Every edge leads to a greater vertex.
    #[track_caller]
    pub fn diamonds(n: usize, m: usize) -> Graph {
        assert!(n >= 4 && m >= 4, "a diamond needs 4 vertices and 4 edges");
        let count = ((n - 1) / 3).min(m / 4);
        let mut edges = Vec::new();
        for top in (0..count).map(|diamond| 3 * diamond + 1) {
            for side in [top + 1, top + 2] {
                edges.push((top, side));
                edges.push((side, top + 3));
            }
        }
        Graph::new(3 * count + 1, edges)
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

    /// A chain of at most `n` vertices and `m` edges, and a weight from 1 to `heaviest` for each edge.
    /// A search from vertex 1 that does not move a waiting vertex forward when its distance falls
    /// takes the dear way over each link first. It then does all that follows twice, link after link.
    #[track_caller]
    pub fn shrinking_detours(&mut self, n: usize, m: usize, heaviest: u64) -> (Graph, Vec<u64>) {
        assert!(n >= 5 && m >= 6, "a link needs 5 vertices and 6 edges");
        let links = ((n - 1) / 4).min(m / 6);
        let (mut edges, mut dear) = (Vec::new(), heaviest);
        for start in (0..links).map(|link| 4 * link + 1) {
            let (early, late, meeting, end) = (start + 1, start + 2, start + 3, start + 4);
            edges.push((start, early, 1));
            edges.push((early, meeting, dear));
            edges.push((start, late, heaviest.min(2)));
            edges.push((late, meeting, 1));
            edges.push((meeting, end, 1));
            edges.push((start, end, (dear / 2).max(1)));
            // Below this, the dear way would be no dearer than the cheap one.
            dear = if dear / 4 < 12 { heaviest } else { dear / 4 };
        }
        self.shuffled_with_weights(4 * links + 1, edges)
    }

    /// A path of at most `n` vertices and `m` edges, and a weight from 1 to `heaviest` for each edge.
    /// Short jumps along it cost about as much as the steps that they skip. A few dear leaves on
    /// vertex 1 raise the mean distance of a queue, so that SPFA cannot go by that.
    #[track_caller]
    pub fn jumping_path(&mut self, n: usize, m: usize, heaviest: u64) -> (Graph, Vec<u64>) {
        assert!(n >= 5 && m >= 8, "the path needs 5 vertices and 8 edges");
        let leaves = n.min(m) / 200;
        let length = (n - leaves).min((m - leaves) / 2 + 1);
        let mut edges = Vec::new();
        for vertex in 1..length {
            edges.push((vertex, vertex + 1, heaviest.min(2)));
            let jump: usize = self.int(2..=3);
            let weight = 2 * jump as u64 - 1 + self.int(0..=2u64);
            if vertex + jump <= length {
                edges.push((vertex, vertex + jump, heaviest.min(weight)));
            }
        }
        edges.extend((1..=leaves).map(|leaf| (1, length + leaf, heaviest)));
        self.shuffled_with_weights(length + leaves, edges)
    }

    fn shuffled_with_weights(
        &mut self,
        n: usize,
        mut edges: Vec<(usize, usize, u64)>,
    ) -> (Graph, Vec<u64>) {
        self.shuffle(&mut edges);
        let (ends, weights) = edges.into_iter().map(|(u, v, w)| ((u, v), w)).unzip();
        (Graph::new(n, ends), weights)
    }
}
