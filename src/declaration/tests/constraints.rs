//! The constraints that luck would not meet are drawn at full size, shrunk and broken.

use std::collections::BTreeSet;

use super::{constrained, declare, narrowed, numbers};
use crate::declaration::{Declaration, RANDOM_VERSION, Size};

fn named(name: &str) -> Declaration {
    let format = constrained().into_iter().find(|format| format.name == name);
    format.unwrap().declaration()
}

#[test]
fn they_are_met_at_the_full_size() {
    let sizes = [
        ("brackets", 2000),
        ("sums of prefixes", 2000),
        ("a walk that comes home", 2000),
        ("sums of ranges", 300),
        ("a stack that is never empty at a pop", 2000),
        ("bits of a list", 500),
        ("common divisors", 500),
        ("each value twice", 1000),
        ("each value k times", 1000),
        ("bipartite graph", 300),
        ("regular graph", 300),
        ("tree of limited degree", 1000),
        ("forest by parents", 1000),
        ("general position", 200),
        ("convex polygon", 1000),
        ("simple polygon", 1000),
    ];
    for (name, size) in sizes {
        let declaration = narrowed(&named(name), &[&format!("n == {size}")]);
        let inputs: BTreeSet<_> = (0..3)
            .map(|seed| {
                declaration
                    .sample(RANDOM_VERSION, seed, Size::Full)
                    .expect(name)
            })
            .collect();
        assert_eq!(inputs.len(), 3, "{name}");
    }
}

#[test]
fn every_size_of_graph_that_the_limits_allow_is_drawn() {
    let cases: [&[&str]; 3] = [
        &["degrees(n, u, v, 2, 4)", "connected(n, u, v)"],
        &["degrees(n, u, v, 0, 3)"],
        &["bipartite(n, u, v)", "connected(n, u, v)"],
    ];
    let graph = declare("n m\nrepeat m\n  u v", &["simple_graph(n, u, v)"]);
    for (constraints, edges) in cases.into_iter().zip([[13, 26], [0, 19], [12, 42]]) {
        for m in edges[0]..=edges[1] {
            let sized = narrowed(
                &narrowed(&graph, constraints),
                &["n == 13", &format!("m == {m}")],
            );
            assert!(
                sized.sample(RANDOM_VERSION, 0, Size::Full).is_ok(),
                "{constraints:?}, m = {m}"
            );
        }
    }
}

#[test]
fn a_polygon_gets_nearly_as_many_corners_as_its_box_has_room_for() {
    for (side, least) in [(1, 3), (5, 9), (100, 70), (10_000, 1500)] {
        let bounds = format!("0 <= x, y <= {side}");
        let polygon = declare(
            "n\n(x y)[n]",
            &["n <= 10^5", &bounds, "convex_polygon(x, y)"],
        );
        let input = polygon.apply(RANDOM_VERSION, &"shape largest 0".parse().unwrap(), &[]);
        assert!(numbers(&input.unwrap())[0][0] >= least, "{side}");
    }
}

#[test]
fn they_shrink_to_the_least_size() {
    let sizes = [
        ("brackets", 2),
        ("sums of prefixes", 1),
        ("a walk that comes home", 2),
        ("a stack that is never empty at a pop", 1),
        ("bits of a list", 1),
        ("common divisors", 1),
        ("each value twice", 1),
        ("bipartite graph", 2),
        ("tree of limited degree", 2),
        ("forest by parents", 1),
        ("general position", 1),
        ("convex polygon", 3),
        ("simple polygon", 3),
    ];
    for (name, least) in sizes {
        let declaration = named(name);
        let input = narrowed(&declaration, &["n == 30"])
            .sample(RANDOM_VERSION, 1, Size::Full)
            .unwrap();
        let shrunk = declaration.shrink(&input, &mut |_| Some(true));
        assert_eq!(numbers(&shrunk)[0][0], least, "{name}");
    }
}

#[test]
fn shrinking_keeps_what_fails() {
    let twice = named("each value twice");
    let interleaves = |input: &[u8]| {
        let list = &numbers(input)[1];
        (0..list.len())
            .any(|at| list[at + 1..].iter().position(|other| *other == list[at]) > Some(0))
    };
    let shrunk = twice.shrink(b"4\n3 3 4 1 4 2 2 1\n", &mut |input| {
        Some(interleaves(input))
    });
    assert_eq!(numbers(&shrunk)[0], [2]);
    let is_deep = |input: &[u8]| Some(input.windows(3).any(|part| part == b"((("));
    assert_eq!(
        named("brackets").shrink(b"14\n()(()((())))()\n", &mut { is_deep }),
        b"6\n((()))\n"
    );
}

#[test]
fn each_is_broken_for_the_cross_check() {
    let rules = [
        ("brackets", "balanced(s)"),
        ("sums of prefixes", "sum(a[1..i]) <= 20"),
        ("common divisors", "gcd(a) > 1"),
        ("each value twice", "each_occurs(a, 2)"),
        ("bipartite graph", "bipartite(n, u, v)"),
        ("regular graph", "degrees(n, u, v, 3, 3)"),
        ("forest by parents", "parent_forest(n, p)"),
        ("general position", "general_position(x, y)"),
        ("convex polygon", "convex_polygon(x, y)"),
        ("simple polygon", "simple_polygon(x, y)"),
    ];
    for (name, rule) in rules {
        assert!(
            named(name)
                .broken_inputs(0)
                .iter()
                .any(|input| input.rule == rule),
            "{name}"
        );
    }
}

#[test]
fn roots_and_bits_are_exact() {
    let holds = |constraint: &str, input: &str| {
        declare("a b", &[constraint]).is_valid(format!("{input}\n").as_bytes())
    };
    for (a, b) in (-2..9_i64).flat_map(|a| (0..30_i64).map(move |b| (a, b))) {
        // Half of `a`, squared and with its sign, against `b`.
        let order = (a * a.abs()).cmp(&(4 * b));
        let relations = [
            ("<", order.is_lt()),
            ("<=", order.is_le()),
            ("==", order.is_eq()),
            ("!=", order.is_ne()),
            (">=", order.is_ge()),
            (">", order.is_gt()),
        ];
        for (relation, expected) in relations {
            assert_eq!(
                holds(&format!("a / 2 {relation} sqrt(b)"), &format!("{a} {b}")),
                expected,
                "{a} {relation} {b}"
            );
        }
    }
    assert!(holds(
        "a == ceil(sqrt(b))",
        "1000000001 1000000000000000001"
    ));
    assert!(holds("a == floor(sqrt(b))", "999999999 999999999999999999"));
    assert!(!holds("sqrt(b) >= a", "0 -1"));
    assert!(holds(
        "bit_or(a, b) - bit_and(a, b) == bit_xor(a, b)",
        "-12 10"
    ));
    let three_bits = declare("x", &["0 <= x <= 63", "popcount(x) == 3"]);
    assert_eq!(three_bits.enumerate().count(), 20);
}

#[test]
fn each_has_words_for_a_statement() {
    for format in constrained() {
        for (constraint, words) in format.declaration().in_words("en") {
            assert!(words.is_some(), "{constraint}");
        }
    }
}
