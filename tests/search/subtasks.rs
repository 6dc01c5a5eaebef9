//! Each subtask is hardened as a problem of its own.

use crate::problems::{DECLARED, double, odd_sum, of_n, sum_if};

#[test]
fn a_test_that_changes_a_declared_score_is_reported_and_withheld() {
    let subtasks = "[[subtask]]\nname = \"small\"\npoints = 30\ntests = [\"secret/two\"]\nconstraints = [\"n <= 3\"]\n\
        [[subtask]]\nname = \"full\"\npoints = 70\ntests = [\"secret/*\"]";
    let tree = double(
        subtasks,
        "partial = [{ file = \"solutions/square.c\", score = 30 }]",
    );
    tree.write("p/solutions/square.c", of_n("n * n"))
        .write("p/tests/secret/nine.in", "9\n");
    tree.setter("harden p --for 5m --inputs 40 --seed 1 --save")
        .exits(1)
        .says("solutions/square.c earns the points of subtask small; fails harden-")
        .says("solutions/square.c should score 30, but scores 0")
        .says("subtask small: a constant answer");
    tree.setter("verify p").exits(0);
}

#[test]
fn a_subtask_gets_large_tests_within_its_own_constraints() {
    let subtasks = "[[subtask]]\nname = \"tiny\"\npoints = 10\ntests = [\"sample/1\"]\nconstraints = [\"n <= 2\"]\n\
        [[subtask]]\nname = \"some\"\npoints = 20\ntests = [\"sample/1\"]\nconstraints = [\"n <= 1500\"]\n\
        [[subtask]]\nname = \"full\"\npoints = 70\ntests = [\"*\"]\n";
    let tree = odd_sum(&format!("{DECLARED}{subtasks}"), "");
    tree.setter("harden p --for 5m --inputs 400 --seed 1 --save")
        .exits(0)
        .says("subtask some: any solution of subtask tiny: fails the new tests")
        .never_says("subtask tiny: any solution of");
    assert!(tree.read("p/problem.toml").contains("subtask = \"some\""));
    tree.write("wrong.c", sum_if("a[i] % 2 && i < 1490"));
    assert_eq!(tree.setter("run p wrong.c --json").json()["score"], 10.0);
}
