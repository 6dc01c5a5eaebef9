//! Steps give valid inputs, reach the bounds, and never change.

use super::*;
use crate::declaration::{Constants, Size};

const FORMATS: [(&str, &[&str]); 9] = [
    (
        "n\na[n]\nb[n]",
        &[
            "1 <= n <= 500",
            "-10^9 <= a <= 10^9",
            "1 <= b <= 10^6",
            "distinct(b)",
        ],
    ),
    (
        "n\np[n]",
        &["1 <= n <= 500", "1 <= p <= n", "permutation(p)"],
    ),
    (
        "n\nw[n]\nrepeat n - 1\n  u v c",
        &[
            "1 <= n <= 500",
            "1 <= u, v <= n",
            "0 <= w, c <= 99",
            "tree(n, u, v)",
        ],
    ),
    (
        "n m\nrepeat m\n  u v",
        &[
            "1 <= n <= 500",
            "0 <= m <= 900",
            "1 <= u < v <= n",
            "simple_graph(n, u, v)",
        ],
    ),
    (
        "n\np[2..n]",
        &["2 <= n <= 500", "1 <= p <= n", "parents(n, p)"],
    ),
    (
        "n q\ns:word\nrepeat q\n  l r",
        &[
            "1 <= n, q <= 500",
            "s matches [a-c]+",
            "len(s) == n",
            "1 <= l <= r <= n",
        ],
    ),
    (
        "n m\ng[n][m]:char",
        &["1 <= n, m <= 500", "n * m <= 2000", "g in {., *}"],
    ),
    (
        "t\nrepeat t\n  n who:word\n  a[n]",
        &[
            "1 <= t <= 50",
            "1 <= n <= 500",
            "sum(n) <= 500",
            "0 <= a <= 9",
            "sorted(a)",
            "who in {A, B}",
        ],
    ),
    ("x y:decimal(2)", &["1 <= x <= 10^18", "0 <= y <= 5"]),
];

fn declarations() -> impl Iterator<Item = Declaration> {
    FORMATS.into_iter().map(|(layout, constraints)| {
        let constraints: Vec<String> = constraints
            .iter()
            .map(|&constraint| constraint.into())
            .collect();
        Declaration::parse(layout, &constraints, &Constants::new()).unwrap()
    })
}

/// What some walks of steps from small inputs come to.
fn walks(declaration: &Declaration) -> Vec<Vec<u8>> {
    let mut made = Vec::new();
    for seed in 0..25 {
        let mut input = declaration
            .apply(1, &Step::Draw(Size::Small, seed), &[])
            .unwrap();
        let grow = |reach| Step::Grow(reach, seed);
        for step in [
            Step::Change(seed),
            grow(Reach::Little),
            Step::Shuffle(seed),
            grow(Reach::Middle),
            grow(Reach::Full),
            Step::Change(seed),
        ] {
            assert_eq!(step.to_string().parse(), Ok(step));
            input = declaration.apply(1, &step, &input).unwrap_or(input);
            made.push(input.clone());
        }
    }
    made
}

#[test]
fn steps_give_valid_inputs_up_to_the_bounds() {
    for declaration in declarations() {
        let made = walks(&declaration);
        assert!(
            made.iter().all(|input| declaration.is_valid(input)),
            "{}",
            declaration.layout
        );
        let is_full = |input: &Vec<u8>| {
            let first = &declaration.describe(input).unwrap().quantities[0];
            first
                .values
                .iter()
                .any(|&value| value * 10 >= first.range.1 * 9)
        };
        assert!(made.iter().any(is_full), "{}", declaration.layout);
    }
}

/// Specs hold recipes. If this fails, keep the old behaviour for version 1 and raise the version.
#[test]
fn version_one_never_changes() {
    let all: Vec<u8> = declarations()
        .flat_map(|declaration| walks(&declaration))
        .flatten()
        .collect();
    assert_eq!(&blake3::hash(&all).to_hex()[..16], "0e886475605a0b63");
}

#[test]
fn cases_are_split_and_joined_within_the_bounds() {
    let declaration = declarations().nth(7).unwrap();
    let whole = b"2\n1 A\n5\n2 B\n0 9\n";
    let cases = declaration.split(whole).unwrap();
    assert_eq!(cases, [&b"1\n1 A\n5\n"[..], b"1\n2 B\n0 9\n"]);
    assert_eq!(declaration.join(&[&cases[0], &cases[1]]).unwrap(), whole);
    assert_eq!(declaration.join(&[&whole[..]; 26]), None);
}

#[test]
fn twins_and_sides_of_a_graph_are_told() {
    let constraints = [
        "1 <= n <= 9",
        "0 <= m <= 9",
        "1 <= u, v <= n",
        "simple_graph(n, u, v)",
    ];
    let graph = Declaration::parse(
        "n m\nrepeat m\n  u v",
        &constraints.map(String::from),
        &Constants::new(),
    )
    .unwrap();
    for (input, expected) in [
        ("4 3\n1 2\n2 3\n3 4\n", (false, Some(0))),
        ("4 3\n1 2\n1 3\n1 4\n", (true, Some(2))),
        ("3 3\n1 2\n2 3\n3 1\n", (false, None)),
    ] {
        let network = graph.describe(input.as_bytes()).unwrap().network.unwrap();
        assert_eq!((network.has_twins, network.imbalance), expected, "{input}");
    }
}
