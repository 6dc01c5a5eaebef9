//! Problems pin their tests by hash, so a change to any value here breaks their snapshots.
//! Add lines to `pinned.txt` for new functions; never change one.

use std::fmt::{Debug, Write};

use generators::{Graph, Rng};

use crate::graphs::SHAPES;

/// Computed apart from this library, from the definitions of SplitMix64 and xoshiro256++.
#[test]
fn the_stream_is_xoshiro() {
    let mut rng = Rng::new(0);
    let expected = [
        0x5317_5d61_490b_23df,
        0x61da_6f3d_c380_d507,
        0x5c0f_df91_ec9a_7bfc,
        0x02ee_bf8c_3bbe_5e1a,
        0x7eca_04eb_af4a_5eea,
        0x0543_c377_57f0_8d9a,
    ];
    assert_eq!(expected.map(|_| rng.bits()), expected);
}

/// Each line ends with the stream's next bits, which pins how many were used.
#[test]
fn every_function_gives_its_known_values() {
    let mut text = String::new();
    let mut pin = |name: &str, draw: &dyn Fn(&mut Rng) -> Box<dyn Debug>| {
        let mut rng = Rng::new(2024);
        let value = draw(&mut rng);
        writeln!(text, "{name}: {value:?} then {:x}", rng.bits()).unwrap();
    };
    macro_rules! pin {
        ($rng:ident; $($name:literal $value:expr;)*) => {$(pin($name, &|$rng| Box::new($value));)*};
    }
    pin! { rng;
        "int" [(); 6].map(|()| rng.int(-100..=100));
        "int, often redrawn" [(); 6].map(|()| rng.int(0..=1_u64 << 63));
        "int, any" rng.int::<i64>(..);
        "int, only one" rng.int(5..=5);
        "skewed" [-3, -1, 0, 1, 3].map(|skew| rng.skewed(1..=1000, skew));
        "log_uniform" [(); 9].map(|()| rng.log_uniform(1..=1_000_000_000));
        "real" [(); 3].map(|()| rng.real(-1.0..2.5));
        "chance" [(); 8].map(|()| rng.chance(0.3));
        "pick" [(); 6].map(|()| *rng.pick(&['x', 'y', 'z']));
        "weighted" [(); 9].map(|()| rng.weighted(&[1, 0, 5, 3]));
        "ints" rng.ints(8, 0..10);
        "distinct, dense" rng.distinct(6, 1..=24);
        "distinct, sparse" rng.distinct(6, 1..=25);
        "permutation" rng.permutation(9);
        "partition" rng.partition(100, 5, 3);
        "string" rng.string(20, "a-f01é");
        "graph" rng.graph(6, 7).edges;
        "connected_graph" rng.connected_graph(6, 9).edges;
        "bipartite_graph" rng.bipartite_graph(3, 4, 6).edges;
        "directed_graph" rng.directed_graph(4, 7).edges;
        "acyclic_graph" shuffled(rng.acyclic_graph(5, 6), rng);
        "complete" shuffled(Graph::complete(4), rng);
        "cycle" shuffled(Graph::cycle(5), rng);
        "grid" shuffled(Graph::grid(2, 3), rng);
    }
    for shape in SHAPES {
        let parents = |tree: Graph| tree.edges.iter().map(|e| e.0).collect::<Vec<_>>();
        let name = format!("tree, {shape:?}");
        pin(&name, &|rng| Box::new(parents(rng.tree(15, shape))));
    }
    assert!(text == include_str!("pinned.txt"), "now:\n{text}");
}

fn shuffled(mut graph: Graph, rng: &mut Rng) -> Vec<(usize, usize)> {
    graph.shuffle(rng);
    graph.edges
}
