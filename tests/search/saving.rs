//! How found inputs become tests.

use crate::problems::{DECLARED, double, odd_sum, of_n, sum_if};

#[test]
fn a_saved_input_is_a_test_and_no_other_is_overwritten() {
    let tree = odd_sum(DECLARED, "");
    tree.write("wrong.c", sum_if("i == 0"));
    tree.setter("verify p --accept").exits(0);
    tree.setter("stress p wrong.c --for 2m --save even")
        .exits(1)
        .says("Saved secret/even");
    let saved = tree.read("p/tests/secret/even.in");
    tree.setter("verify p").exits(0);
    tree.setter("stress p wrong.c --save EVEN")
        .exits(2)
        .says("already a test");
    tree.setter("stress p wrong.c --save ../up")
        .exits(2)
        .says("cannot be the name");
    assert_eq!(tree.read("p/tests/secret/even.in"), saved);
}

#[test]
fn a_snapshot_that_was_out_of_date_is_left_for_review() {
    let tree = odd_sum(DECLARED, "");
    tree.write("wrong.c", sum_if("i == 0"))
        .setter("verify p --accept")
        .exits(0);
    let snapshot = tree.read("p/snapshots/p.snap");
    tree.write("p/tests/sample/1.in", "1\n7\n");
    tree.setter("stress p wrong.c --for 2m --save even")
        .exits(1)
        .says("setter review");
    assert_eq!(tree.read("p/snapshots/p.snap"), snapshot);
}

#[test]
fn new_tests_join_the_subtasks_that_they_fit_and_the_spec_keeps_its_spelling() {
    let subtasks = "[[subtask]] # the easy one\nname = \"small\"\npoints = 30\ntests = \"sample/*\" # so far\nconstraints = [\"n <= 5\"]\n\
        [[subtask]]\nname = \"full\"\npoints = 70\ntests = [\n  \"sample/1\", # kept\n]\n";
    let tree = odd_sum(&format!("{DECLARED}{subtasks}"), "");
    tree.write(
        "p/problem.toml",
        format!(
            "\u{feff}{}",
            tree.read("p/problem.toml").replace('\n', "\r\n")
        ),
    );
    tree.write("first.c", sum_if("i == 0"))
        .write("few.c", sum_if("a[i] % 2 && i < 7"));
    tree.setter("stress p first.c --for 2m --save short")
        .exits(1);
    tree.setter("stress p few.c --for 2m --save long").exits(1);
    tree.setter("verify p").exits(0);
    let spec = tree.read("p/problem.toml");
    assert!(
        spec.starts_with('\u{feff}')
            && spec.contains("# the easy one\r\n")
            && !spec.replace("\r\n", "").contains('\n')
    );
    assert!(
        spec.contains(r#"["sample/*", "secret/short"] # so far"#),
        "{spec}"
    );
    assert!(
        spec.contains("\r\n  \"secret/short\",\r\n  \"secret/long\",")
            && spec.contains("# kept\r\n]"),
        "{spec}"
    );
}

#[test]
fn recipes_are_read_and_bad_ones_are_explained() {
    let recipe = "[[generate]]\nname = \"grown\"\nfrom = \"2\\n1 2\"\nsteps = [\"Grow  full 1\", \"change 2\"]\n";
    let tree = odd_sum(&format!("{DECLARED}{recipe}"), "");
    tree.setter("generate p --out out").exits(0);
    assert!(tree.read("out/secret/grown.in").len() > 5000);
    tree.edit("p/problem.toml", "1 2", "1 0");
    tree.setter("verify p")
        .exits(1)
        .says("`grow full 1` gives no valid input");
    tree.edit("p/problem.toml", "change 2", "chnage 2");
    tree.setter("verify p")
        .exits(2)
        .says("problem.toml:13")
        .says("is not a step");
}

#[test]
fn redo_replaces_its_own_tests_and_no_other() {
    let own = "[[generate]] # mine\nname = \"harden-mine\"\nwhere = [\"n == 7\"]\n\
        [[subtask]]\nname = \"all\"\npoints = 1\ntests = [\"sample/1\", \"secret/harden-mine\", \"secret/harden-shape-99\"]\n";
    let tree = odd_sum(&format!("{DECLARED}{own}"), "");
    tree.write("p/tests/secret/harden-shape-99.in", "1\n5\n")
        .write("p/tests/secret/harden-shape-99.ans", "5\n");
    let search = "--for 5m --inputs 150 --seed 1";
    tree.setter(&format!("harden p {search} --save")).exits(0);
    tree.edit("p/problem.toml", "n <= 3000", "n <= 40").edit(
        "p/problem.toml",
        "a <= 10^9",
        "a <= 1000",
    );
    tree.setter(&format!("harden p {search}"))
        .exits(1)
        .says("--redo");
    tree.setter(&format!("harden p {search} --redo"))
        .says("in place of");
    tree.setter("verify p --accept").exits(0);
    let spec = tree.read("p/problem.toml");
    assert!(
        spec.contains("# mine\nname = \"harden-mine\"") && !spec.contains("steps"),
        "{spec}"
    );
    assert_eq!(tree.read("p/tests/secret/harden-shape-99.in"), "1\n5\n");
}

#[test]
fn redo_keeps_a_test_that_alone_stops_a_listed_solution() {
    let tree = double("", "wrong-answer = [\"solutions/lucky.c\"]");
    tree.edit("p/problem.toml", "n <= 9", "n <= 10^9")
        .write("p/solutions/lucky.c", of_n("2 * n + (n == 918273645)"))
        .write("p/tests/secret/harden-mutant-1.in", "918273645\n")
        .write("p/tests/secret/harden-shape-77.in", "918273646\n");
    tree.setter("harden p --for 5m --inputs 20 --seed 1 --redo")
        .exits(0)
        .says("secret/harden-mutant-1 stays");
    assert!(!tree.path("p/tests/secret/harden-shape-77.in").exists());
}
