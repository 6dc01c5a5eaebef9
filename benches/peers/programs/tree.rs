//! `tree n=100 window=5 seed=1`: each node hangs from one of the `window` nodes before it.

use generators::generate;

fn main() {
    generate(|args, rng, out| {
        let n: usize = args.get("n");
        let window: usize = args.get("window");
        let label = rng.permutation(n);
        let mut edges = Vec::new();
        for node in 1..n {
            let parent = rng.int(node.saturating_sub(window)..=node - 1);
            edges.push((label[parent], label[node]));
        }
        rng.shuffle(&mut edges);
        out.line(n);
        out.lines(&edges);
    });
}
