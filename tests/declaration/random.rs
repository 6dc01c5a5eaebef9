//! `setter random`

use super::support::{Ran, Tree};
use super::{SUBTASKS, problem};

fn random(tree: &Tree, constraints: &[&str]) -> Ran {
    let mut command = tree.command("random p --seed 1");
    for constraint in constraints {
        command.args(["--where", constraint]);
    }
    Ran::of(&mut command)
}

#[test]
fn it_prints_a_valid_input_that_its_seed_gives_again() {
    let tree = problem("");
    let first = tree.setter("random p").exits(0);
    tree.setter_with_stdin("validate p -", first.stdout.as_bytes())
        .exits(0);
    let again = tree
        .setter(&format!("random p {}", first.stderr.trim()))
        .exits(0);
    assert_eq!((again.stdout, again.stderr), (first.stdout, String::new()));
}

#[test]
fn constraints_and_subtasks_steer_it() {
    let tree = problem(SUBTASKS);
    let steered = random(&tree, &["n == MAX_N - 47", "-1 < a < 3", "increasing(a)"]);
    assert_eq!(steered.exits(0).stdout, "3\n0 1 2\n");
    let in_subtask = tree.setter("random p --subtask small --where n>3");
    assert!(in_subtask.exits(0).stdout.starts_with("4\n"));
    tree.setter("random p --subtask smal")
        .exits(2)
        .says("`small`");
}

#[test]
fn what_cannot_be_met_or_understood_prints_no_input() {
    let tree = problem("");
    let impossible = random(&tree, &["n > 50"])
        .exits(1)
        .says("`n > 50` together with `1 <= n <= MAX_N`");
    let mistaken = random(&tree, &["n <= MAXN"])
        .exits(2)
        .says("--where")
        .says("did you mean `MAX_N`?");
    assert_eq!(impossible.stdout + &mistaken.stdout, "");
    Tree::with_sum("")
        .setter("random p")
        .exits(2)
        .says("`layout`");
}

#[test]
fn fixed_text_may_follow_a_value() {
    let tree = problem("");
    tree.edit("p/problem.toml", "n\na[n]", "n \"+\" a");
    tree.setter_with_stdin("validate p -", b"1 + 2\n").exits(0);
    random(&tree, &["n == 3", "a == 4"])
        .exits(0)
        .says("3 + 4\n");
}

#[test]
fn a_text_constant_of_digits_stays_text() {
    let tree = problem("");
    tree.edit("p/problem.toml", "n\na[n]", "n a s:word t:word")
        .edit("p/problem.toml", "MAX_N = 50", "MAX_N = 50\nCODE = '01'");
    random(&tree, &["s == CODE", "t in {CODE}"])
        .exits(0)
        .says(" 01 01\n");
}
