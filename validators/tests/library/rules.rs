//! Rules on arrays and graphs.

use crate::{invalid, valid};

/// Slashes stand for line ends.
fn file(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

#[test]
fn arrays_that_keep_their_rule_pass() {
    for rule in ["distinct", "sorted", "increasing", "permutation"] {
        for input in ["0/", "1/1", "3/1 2 3"] {
            valid(&format!("array {rule}"), &file(input));
        }
    }
    valid("array sorted", &file("3/1 1 2"));
    valid("array permutation", &file("3/3 1 2"));
}

#[test]
fn the_first_offender_in_an_array_is_named() {
    for (rule, input, message) in [
        ("distinct", "4/5 6 6 5", "line 2: a[2] and a[3] are both 6"),
        (
            "sorted",
            "3/1 3 2",
            "a[2] = 3 and a[3] = 2 break a[2] <= a[3]",
        ),
        ("increasing", "2/4 4", "break a[1] < a[2]"),
        ("permutation", "3/1 4 2", "a[2] = 4 breaks 1 <= a[2] <= 3"),
        ("permutation", "2/0 1", "a[1] = 0 breaks"),
        ("permutation", "3/2 1 2", "a[1] and a[3] are both 2"),
    ] {
        invalid(&format!("array {rule}"), file(input), message);
    }
}

#[test]
fn a_repeat_is_found_among_many_similar_values() {
    let values: String = (0..50_000_i64).map(|i| format!("{} ", i << 40)).collect();
    valid("array distinct", &format!("50001\n{values}1\n"));
    let message = "a[1] and a[50001] are both 0";
    invalid("array distinct", format!("50001\n{values}0\n"), message);
}

#[test]
fn graphs_that_keep_their_rule_pass() {
    for (rule, input) in [
        ("tree", "1 0"),
        ("tree", "4 3/1 2/4 3/3 1"),
        ("simple", "3 3/1 2/2 3/3 1"),
        ("simple_directed", "2 2/1 2/2 1"),
        ("connected", "3 3/1 1/3 2/1 3"),
        ("forest", "4 2/1 2/3 4"),
        ("acyclic", "4 5/1 2/1 3/2 4/3 4/1 2"),
        ("acyclic", "3 2/2 1/3 2"),
    ] {
        valid(&format!("graph {rule}"), &file(input));
    }
    valid("parents", "2 0\n");
}

#[test]
fn the_offending_edge_is_named() {
    for (rule, input, message) in [
        ("simple", "2 1/1 3", "vertex = 3 breaks 1 <= vertex <= 2"),
        ("simple", "2 2/1 2/2 2", "line 3: edge 2 (2 2) is a loop"),
        ("simple", "2 2/1 2/2 1", "edge 2 (2 1) repeats edge 1"),
        ("simple_directed", "2 2/1 2/1 2", "repeats edge 1"),
        (
            "tree",
            "4 3/1 2/2 3/3 1",
            "line 4: edge 3 (3 1) closes a cycle",
        ),
        ("tree", "3 1/1 2", "1 edges cannot join 3 vertices"),
        ("forest", "3 1/2 2", "closes a cycle"),
        ("connected", "4 3/1 2/2 4/4 1", "the vertices 1 and 3"),
        ("acyclic", "1 1/1 1", "lies on a directed cycle"),
        ("acyclic", "4 4/1 2/2 3/3 2/3 4", "edge 3 (3 2) lies on"),
    ] {
        invalid(&format!("graph {rule}"), file(input), message);
    }
    invalid("parents", "2 1\n", "edge 2 (1 2) closes a cycle");
    invalid(
        "parents",
        "0 3\n",
        "edge 2 (3 2) has an end that is no vertex",
    );
}

#[test]
fn a_claimed_number_of_vertices_costs_no_memory() {
    let n = 1_u64 << 60;
    let input = file(&format!("{n} 3/1 {n}/{n} 7/1 7"));
    valid("graph simple", &input);
    valid("graph acyclic", &input);
    invalid("graph forest", &input, "edge 3 (1 7) closes a cycle");
    invalid("graph connected", &input, "not connected");
}

#[test]
fn long_paths_need_no_stack() {
    let edges: String = (1..200_000).map(|v| format!("{v} {}\n", v + 1)).collect();
    valid("graph acyclic", &format!("200000 199999\n{edges}"));
}
