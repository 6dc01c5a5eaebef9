//! Trees and graphs have the properties that their names promise.

use std::collections::BTreeSet;

use generators::{Graph, Rng, Shape};

use crate::assert_uniform;

pub const SHAPES: [Shape; 9] = [
    Shape::Uniform,
    Shape::Path,
    Shape::Star,
    Shape::Caterpillar,
    Shape::Binary,
    Shape::Deep,
    Shape::Shallow,
    Shape::Broom,
    Shape::Spider,
];

fn edge_set(graph: &Graph) -> BTreeSet<(usize, usize)> {
    let turn = |&(u, v): &(usize, usize)| match graph.directed {
        true => (u, v),
        false => (u.min(v), u.max(v)),
    };
    graph.edges.iter().map(turn).collect()
}

#[track_caller]
fn assert_simple(graph: &Graph, n: usize, m: usize) {
    assert_eq!(
        (graph.n, graph.edges.len(), edge_set(graph).len()),
        (n, m, m)
    );
    let proper = |&(u, v): &(usize, usize)| u != v && u.min(v) >= 1 && u.max(v) <= n;
    assert!(graph.edges.iter().all(proper));
}

fn is_connected(graph: &Graph) -> bool {
    let mut reached = BTreeSet::from([1]);
    for &(u, v) in graph.edges.iter().cycle().take(graph.n * graph.edges.len()) {
        if reached.contains(&u) || reached.contains(&v) {
            reached.extend([u, v]);
        }
    }
    reached.len() == graph.n
}

#[test]
fn trees_come_in_natural_order_and_survive_a_shuffle() {
    let mut rng = Rng::new(1);
    for shape in SHAPES {
        assert_eq!(format!("{shape:?}").to_lowercase().parse(), Ok(shape));
        for n in 1..20 {
            let mut tree = rng.tree(n, shape);
            let mut children = tree.edges.iter().zip(2..);
            assert!(children.all(|(edge, child)| edge.0 < child && edge.1 == child));
            tree.shuffle(&mut rng);
            assert_simple(&tree, n, n - 1);
            assert!(is_connected(&tree));
        }
    }
}

#[test]
fn shapes_have_their_depths() {
    let ranges = [
        100..600,
        9999..10_000,
        1..2,
        4999..5001,
        13..14,
        4800..5200,
        12..35,
        5000..5001,
        100..101,
    ];
    for (shape, range) in SHAPES.into_iter().zip(ranges) {
        let mut depths = vec![0; 10_001];
        for (parent, child) in Rng::new(2).tree(10_000, shape).edges {
            depths[child] = depths[parent] + 1;
        }
        let depth = depths.into_iter().max().unwrap();
        assert!(range.contains(&depth), "{shape:?}: {depth}");
    }
}

#[test]
fn labelled_trees_and_graphs_are_uniform() {
    assert_uniform(16, |rng| {
        let mut tree = rng.tree(4, Shape::Uniform);
        tree.shuffle(rng);
        edge_set(&tree)
    });
    assert_uniform(15, |rng| edge_set(&rng.graph(4, 2)));
}

#[test]
fn graphs_are_simple_from_empty_to_complete() {
    let mut rng = Rng::new(3);
    for n in 1..9 {
        let pairs = n * (n - 1) / 2;
        assert_simple(&Graph::complete(n), n, pairs);
        for m in 0..=pairs {
            assert_simple(&rng.graph(n, m), n, m);
            assert_simple(&rng.directed_graph(n, 2 * m), n, 2 * m);
            assert!(rng.acyclic_graph(n, m).edges.iter().all(|e| e.0 < e.1));
        }
        for m in n - 1..=pairs {
            let graph = rng.connected_graph(n, m);
            assert_simple(&graph, n, m);
            assert!(is_connected(&graph));
        }
        for m in 0..=3 * n {
            let graph = rng.bipartite_graph(3, n, m);
            assert_simple(&graph, 3 + n, m);
            assert!(graph.edges.iter().all(|e| e.0 <= 3 && e.1 > 3));
        }
    }
    assert_simple(&rng.graph(1_000_000_000, 100), 1_000_000_000, 100);
    assert_simple(&Graph::cycle(5), 5, 5);
    assert_simple(&Graph::grid(3, 4), 12, 17);
}

#[test]
fn a_shuffle_keeps_directions_and_tells_the_new_labels() {
    let mut rng = Rng::new(4);
    let mut graph = rng.acyclic_graph(10, 30);
    let before = graph.edges.clone();
    let labels = graph.shuffle_labels(&mut rng);
    graph.shuffle_edges(&mut rng);
    let renamed = before.iter().map(|e| (labels[e.0 - 1], labels[e.1 - 1]));
    assert_eq!(edge_set(&graph), renamed.collect());
}
