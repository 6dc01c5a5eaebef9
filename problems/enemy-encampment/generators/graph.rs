//! Maps of a known shape: `graph n=20 shape=cycle shuffle=true`. `shape=random` takes `m` too.

use generators::{generate, Graph, Shape};

const SHAPES: [&str; 7] = [
    "random",
    "complete",
    "bipartite",
    "pairs",
    "cycle",
    "path",
    "star",
];

fn main() {
    generate(|args, rng, out| {
        let n: usize = args.get("n");
        let half = n / 2;
        let mut graph = match args.one_of("shape", &SHAPES) {
            "complete" => Graph::complete(n),
            "bipartite" => rng.bipartite_graph(half, n - half, half * (n - half)),
            "pairs" => Graph::new(n, (1..=half).map(|i| (2 * i - 1, 2 * i)).collect()),
            "cycle" => Graph::cycle(n),
            "path" => rng.tree(n, Shape::Path),
            "star" => rng.tree(n, Shape::Star),
            _ => rng.graph(n, args.get("m")),
        };
        if args.get_or("shuffle", false) {
            graph.shuffle(rng);
        }
        out.line((n, graph.edges.len()));
        out.lines(&graph.edges);
    });
}
