//! Trees whose winner is known by construction: `tree n=1000 shape=deep pairs=any order=shuffled`.
//!
//! - `shape`: the library's shape of the tree, or of its pairs.
//! - `pairs`: grows each node of the shape into two joined nodes, which makes a perfect matching.
//!   Pairs are joined at their `tops`, in a `chain` from bottom to top, or at `any` ends.
//! - `hubs`, `branches`, `size`: with `pairs`, adds a path of hubs, each with that many branches of
//!   that size. A hub can serve one odd branch, so every further one leaves a node unmatched.
//!   Two hubs with two odd branches each also keep the sides of the two-colouring equal.
//! - `order`: `natural`, `reversed` (labels, edges and their ends) or `shuffled`.

use generators::{generate, Args, Graph, Rng, Shape};

/// A tree that grows one node at a time.
struct Builder<'a> {
    rng: &'a mut Rng,
    shape: Shape,
    joint: &'static str,
    nodes: usize,
    edges: Vec<(usize, usize)>,
}

impl Builder<'_> {
    /// Adds a node under `parent`, which is 0 for the root.
    fn node(&mut self, parent: usize) -> usize {
        self.nodes += 1;
        if parent != 0 {
            self.edges.push((parent, self.nodes));
        }
        self.nodes
    }

    /// Hangs a perfectly matched tree of `size` nodes under `parent`.
    fn matched(&mut self, parent: usize, size: usize) {
        assert!(size & 1 == 0, "{} nodes cannot be paired", size);
        if size == 0 {
            return;
        }
        let first = self.node(parent);
        self.node(first);
        for (above, _) in self.rng.tree(size / 2, self.shape).edges {
            let end = match self.joint {
                "tops" => 0,
                "chain" => 1,
                _ => self.rng.int(0..=1),
            };
            let top = self.node(first + 2 * (above - 1) + end);
            self.node(top);
        }
    }
}

fn paired_tree(args: &Args, rng: &mut Rng, n: usize, shape: Shape) -> Graph {
    let hubs: usize = args.get_or("hubs", 0);
    let branches: usize = args.get_or("branches", 3);
    let size: usize = args.get_or("size", 1);
    let rest = n.checked_sub(hubs * (1 + branches * size));
    let mut builder = Builder {
        rng,
        shape,
        joint: args.one_of("pairs", &["tops", "chain", "any"]),
        nodes: 0,
        edges: Vec::new(),
    };

    builder.matched(0, rest.expect("the hubs and branches exceed n"));
    let mut hub = builder.nodes;
    for _ in 0..hubs {
        hub = builder.node(hub);
        for _ in 0..branches {
            let spare = size % 2;
            let above = if spare == 1 { builder.node(hub) } else { hub };
            builder.matched(above, size - spare);
        }
    }
    Graph::new(n, builder.edges)
}

fn main() {
    generate(|args, rng, out| {
        let n = args.get("n");
        let shape = args.get("shape");
        let mut tree = if args.has("pairs") {
            paired_tree(args, rng, n, shape)
        } else {
            rng.tree(n, shape)
        };
        match args.one_of("order", &["natural", "reversed", "shuffled"]) {
            "shuffled" => tree.shuffle(rng),
            "reversed" => {
                let mirrored = |&(u, v): &(usize, usize)| (n + 1 - v, n + 1 - u);
                tree.edges = tree.edges.iter().rev().map(mirrored).collect();
            }
            _ => {}
        }
        out.line(n);
        out.lines(&tree.edges);
    });
}
