//! What `verify` and `validate` make of a declaration.

use super::support::Tree;
use super::{SUBTASKS, problem};

/// A strict validator for the problem, but for its bound on the values.
fn with_validator(most: u32) -> Tree {
    let tree = problem("");
    let source = format!(
        "import re, sys\n\
         text = sys.stdin.buffer.read()\n\
         assert re.fullmatch(rb'[1-9][0-9]*\\n(0|[1-9][0-9]*)( (0|[1-9][0-9]*))*\\n', text)\n\
         n, *a = map(int, text.split())\n\
         assert len(a) == n <= 50 and max(a) <= {most}\n"
    );
    tree.write("p/validator.py", source);
    tree.edit(
        "p/problem.toml",
        "[input]",
        "[input]\nvalidator = \"validator.py\"",
    );
    tree
}

#[test]
fn a_mistake_is_shown_at_its_place_in_the_spec() {
    let tree = problem("");
    tree.edit("p/problem.toml", "a[n]", "a[N]").edit(
        "p/problem.toml",
        "0 <= a <= 1000",
        "distnct(a)",
    );
    let ran = tree.setter("verify p").exits(2);
    ran.says("problem.toml:10:3")
        .says("did you mean `n`?")
        .says("problem.toml:14:4")
        .says("did you mean `distinct`?");
}

#[test]
fn an_integer_without_bounds_is_a_warning() {
    let tree = problem("");
    tree.edit("p/problem.toml", "0 <= a <= 1000", "0 <= a");
    tree.setter("verify p --accept")
        .exits(0)
        .says("`a` has no upper bound");
}

#[test]
fn an_invalid_test_is_named_with_its_place_and_its_rule() {
    let tree = problem("");
    tree.write("p/tests/secret/big.in", "2\n5 1001\n");
    let message = "line 2, column 3: a[2] = 1001 breaks `0 <= a <= 1000`";
    tree.setter("verify p --accept")
        .exits(1)
        .says("secret/big")
        .says(message);
    tree.setter("validate p p/tests/secret/big.in")
        .exits(1)
        .says(message);
}

#[test]
fn where_makes_tests_and_each_subtask_reports_the_bounds_that_it_never_reaches() {
    let tree = problem(SUBTASKS);
    let ran = tree.setter("verify p --accept").exits(0);
    ran.says("no test of subtask small reaches n = 4")
        .never_says("n = 50");
    let large = tree
        .setter("generate p --test secret/large")
        .exits(0)
        .stdout;
    assert!(
        large.starts_with("50\n0 ") && large.ends_with(" 1000\n"),
        "{large}"
    );
}

#[test]
fn a_subtask_holds_its_tests_to_its_constraints_and_points_out_others_that_fit() {
    let tree = problem(SUBTASKS);
    tree.write("p/tests/secret/stray.in", "1\n7\n");
    tree.setter("verify p --accept")
        .exits(0)
        .says("secret/stray")
        .says("fit");
    tree.edit(
        "p/problem.toml",
        "points = 30",
        "points = 30\ntests = [\"secret/large\"]",
    );
    tree.setter("verify p --accept")
        .exits(1)
        .says("n = 50 breaks `n <= 4`");
}

#[test]
fn a_recipe_that_cannot_be_met_names_the_constraint() {
    let tree = problem("[[generate]]\nname = \"odd\"\nwhere = [\"n == 2\", \"sum(a) > 2000\"]");
    tree.setter("verify p --accept")
        .exits(1)
        .says("secret/odd")
        .says("`sum(a) > 2000`");
}

#[test]
fn a_validator_program_is_held_against_the_declaration() {
    with_validator(1000)
        .setter("verify p --accept")
        .exits(0)
        .never_says("the declaration");
    let lax = with_validator(1001).setter("verify p --accept");
    lax.exits(1)
        .says("accepts an input")
        .says("a <= 1000")
        .says("1001");
    with_validator(999)
        .setter("verify p --accept")
        .says("rejects an input")
        .says("1000");
}

#[test]
fn a_bound_that_no_input_can_reach_is_not_asked_for() {
    let tree = problem("");
    tree.edit(
        "p/problem.toml",
        "n\na[n]",
        "n m\nrepeat i in 1..n - 1\n  u v",
    )
    .edit(
        "p/problem.toml",
        "\"0 <= a <= 1000\"",
        "'n >= 3', 'n <= m <= n * n', '1 <= u, v <= n'",
    )
    .write("p/tests/sample/1.in", "3 3\n1 2\n2 3\n");
    tree.setter("verify p --accept")
        .says("u = n")
        .says("m = n * n");
    tree.edit("p/problem.toml", "'n >= 3'", "'n >= 3', 'u == i', 'm == n'");
    tree.setter("verify p --accept")
        .says("n = 50")
        .never_says("u = n")
        .never_says("m = n * n");
}

#[test]
fn a_rule_over_all_pairs_keeps_to_the_time_limit() {
    let tree = problem("[limits]\ngenerator-time = \"100ms\"");
    tree.edit("p/problem.toml", "MAX_N = 50", "MAX_N = 50000")
        .edit(
            "p/problem.toml",
            "\"0 <= a <= 1000\"",
            "'0 <= a <= 9', 'if i < j then a[i] <= a[j]'",
        )
        .write(
            "p/tests/secret/large.in",
            format!("50000\n{}0\n", "0 ".repeat(49_999)),
        );
    tree.setter("verify p --accept")
        .says("`if i < j then a[i] <= a[j]` takes longer than `generator-time`");
    tree.setter("random p --where n==50000")
        .exits(1)
        .says("`generator-time`");
}

#[test]
fn a_polygon_is_drawn_and_validated_and_its_mistakes_are_explained() {
    let tree = problem("");
    tree.edit("p/problem.toml", "a[n]", "(a b)[n]").edit(
        "p/problem.toml",
        "\"0 <= a <= 1000\"",
        "'0 <= a, b <= 1000', 'simple_polygon(a, b)'",
    );
    let drawn = tree.setter("random p --seed 1 --where n==50").exits(0);
    tree.setter_with_stdin("validate p -", drawn.stdout.as_bytes())
        .exits(0);
    tree.setter_with_stdin("validate p -", b"4\n0 0 2 2 2 0 0 2\n")
        .exits(1)
        .says("the side from there meets the side from a = 0, b = 0");
    tree.setter("random p --where 2*sqrt(n)<9")
        .exits(2)
        .says("floor(sqrt(");
    tree.setter("random p --where max(a[1..2])<9")
        .exits(2)
        .says("sum(a[l..r])");
    tree.setter("random p --where balanced(a)")
        .exits(2)
        .says("s:word");
}
