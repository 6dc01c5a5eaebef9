//! Listing all small inputs, and shrinking large ones.

use std::collections::BTreeSet;

use super::{all_formats, declare, feature, narrowed, numbers, tiny};
use crate::declaration::{RANDOM_VERSION, Size};

fn neighbours(input: &[u8]) -> Vec<Vec<usize>> {
    let lines = numbers(input);
    let mut neighbours = vec![Vec::new(); lines[0][0] as usize];
    for edge in &lines[1..] {
        let (u, v) = (edge[0] as usize - 1, edge[1] as usize - 1);
        neighbours[u].push(v);
        neighbours[v].push(u);
    }
    neighbours
}

fn has_perfect_matching(tree: &[Vec<usize>]) -> bool {
    let mut order = vec![(0, 0)];
    for at in 0..tree.len() {
        let (vertex, parent) = order[at];
        order.extend(
            tree[vertex]
                .iter()
                .filter(|next| **next != parent)
                .map(|next| (*next, vertex)),
        );
    }
    let mut is_free = vec![true; tree.len()];
    for &(vertex, parent) in order[1..].iter().rev() {
        if is_free[vertex] && is_free[parent] {
            (is_free[vertex], is_free[parent]) = (false, false);
        }
    }
    !is_free.contains(&true)
}

fn has_twin_leaves(tree: &[Vec<usize>]) -> bool {
    tree.iter()
        .any(|around| around.iter().filter(|next| tree[**next].len() == 1).count() >= 2)
}

#[test]
fn counterexamples_on_trees_shrink_to_the_smallest_there_is() {
    type Guess = fn(&[Vec<usize>]) -> bool;
    let guesses: [(Guess, usize); 3] = [
        (|tree| tree.len() % 2 == 1, 4),
        (has_twin_leaves, 5),
        (|tree| tree.len() % 2 == 1 || has_twin_leaves(tree), 8),
    ];
    let declaration = feature("tree");
    for (guess, smallest) in guesses {
        let fails =
            |input: &[u8]| guess(&neighbours(input)) == has_perfect_matching(&neighbours(input));
        let samples = (0..).map(|seed| {
            declaration
                .sample(RANDOM_VERSION, seed, Size::Small)
                .unwrap()
        });
        for input in samples.filter(|input| fails(input)).take(25) {
            let shrunk = declaration.shrink(&input, &mut |input| Some(fails(input)));
            assert_eq!(
                neighbours(&shrunk).len(),
                smallest,
                "from {}",
                input.escape_ascii()
            );
        }
    }
}

#[test]
fn a_large_input_shrinks_in_few_steps() {
    let declaration = narrowed(&feature("tree"), &["n <= 5000"]);
    let input = narrowed(&declaration, &["n == 5000"])
        .sample(RANDOM_VERSION, 1, Size::Full)
        .unwrap();
    let mut calls = 0;
    let shrunk = declaration.shrink(&input, &mut |input| {
        calls += 1;
        Some(neighbours(input).iter().any(|around| around.len() >= 3))
    });
    assert_eq!(shrunk, b"4\n1 2\n1 3\n1 4\n");
    assert!(calls < 100, "{calls}");
}

#[test]
fn cases_elements_and_values_shrink() {
    let declaration = declare(
        "t\nrepeat t\n  n\n  a[n]\n  b[n]",
        &["1 <= t, n <= 50", "-10^9 <= a, b <= 10^9"],
    );
    let fails = |input: &[u8]| {
        numbers(input)[1..].chunks(3).any(|case| {
            case[1]
                .iter()
                .zip(&case[2])
                .any(|(a, b)| *a > 70 && *b < -3)
        })
    };
    let input = b"3\n1\n5\n5\n3\n8 999999 -4\n6 -31337 2\n2\n1 1\n0 0\n";
    assert_eq!(
        declaration.shrink(input, &mut |input| Some(fails(input))),
        b"1\n1\n71\n-4\n"
    );
    assert_eq!(declaration.shrink(input, &mut |_| None), input);
}

#[test]
fn shrinking_and_listing_give_only_valid_inputs() {
    for format in all_formats() {
        let (declaration, name) = (format.declaration(), &format.name);
        let listed: Vec<_> = declaration.enumerate().take(6).collect();
        assert_eq!(
            listed
                .iter()
                .filter(|input| declaration.is_valid(input))
                .collect::<BTreeSet<_>>()
                .len(),
            6,
            "{name}"
        );
        let input = tiny(&declaration, 3);
        let shrunk = declaration.shrink(&input, &mut |smaller| {
            assert!(declaration.is_valid(smaller), "{name}");
            Some(smaller.len() * 2 >= input.len())
        });
        assert!(shrunk.len() <= input.len(), "{name}");
    }
}

#[test]
fn a_finite_declaration_is_listed_in_full() {
    let count = |layout, constraints: &[&str]| {
        let listed: Vec<_> = declare(layout, constraints).enumerate().collect();
        assert_eq!(listed.iter().collect::<BTreeSet<_>>().len(), listed.len());
        listed.len()
    };
    assert_eq!(
        count("n\na[n]", &["0 <= n <= 3", "-1 <= a <= 2"]),
        1 + 4 + 16 + 64
    );
    assert_eq!(count("x", &["1 <= x <= 1000"]), 1000);
    assert_eq!(count("x y", &["-2 <= x < y <= 7"]), 45);
    assert_eq!(count("s:word", &["s matches [abc]{1,3}"]), 3 + 9 + 27);
    assert_eq!(
        count("n\np[n]", &["1 <= n <= 4", "permutation(p)"]),
        1 + 2 + 6 + 24
    );
    assert_eq!(
        count(
            "n m\nrepeat m\n  u v",
            &["1 <= n <= 4", "simple_graph(n, u, v)"]
        ),
        1 + 2 + 8 + 64
    );
}

#[test]
fn all_trees_on_eight_vertices_come_within_the_first_thousand() {
    fn shape(tree: &[Vec<usize>], vertex: usize, parent: usize) -> String {
        let children = tree[vertex].iter().filter(|next| **next != parent);
        let mut shapes: Vec<_> = children.map(|child| shape(tree, *child, vertex)).collect();
        shapes.sort();
        format!("({})", shapes.concat())
    }
    let declaration = feature("tree");
    let trees = declaration
        .enumerate()
        .take(1000)
        .map(|input| neighbours(&input))
        .filter(|tree| tree.len() == 8);
    let shapes: BTreeSet<_> = trees
        .map(|tree| (0..8).map(|root| shape(&tree, root, root)).min())
        .collect();
    assert_eq!(shapes.len(), 23);
}
