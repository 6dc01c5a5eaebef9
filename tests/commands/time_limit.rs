//! The margins around the time limit, and `setter time-limit`.

use crate::support::{SUM, Tree};

/// The sum, after this much CPU time: the same on a slow machine as on a fast one.
fn taking(milliseconds: u32) -> String {
    format!(
        "#include <time.h>\n{}",
        SUM.replace(
            "printf",
            &format!("while (clock() < {milliseconds}L * CLOCKS_PER_SEC / 1000); printf")
        )
    )
}

fn with_times(limits: &str, accepted: u32, too_slow: u32) -> Tree {
    let tree = Tree::with_sum(&format!(
        "time-limit = [\"solutions/slow.c\"]\n[limits]\n{limits}"
    ));
    tree.write("p/solutions/sum.c", taking(accepted))
        .write("p/solutions/slow.c", taking(too_slow));
    tree
}

#[test]
fn solutions_near_the_limit_are_warnings() {
    with_times("time = 0.3", 180, 350)
        .setter("verify p --accept")
        .exits(0)
        .says("sum.c is close to the limit")
        .says("slow.c only just misses");
    let relaxed = with_times(
        "time = 0.3\naccepted-margin = 1.1\ntoo-slow-margin = 1.1",
        180,
        350,
    );
    relaxed
        .setter("verify p --accept")
        .exits(0)
        .never_says("the limit of");
}

#[test]
fn a_limit_is_proposed_between_the_margins() {
    let proposal = with_times("time = 1", 60, 400)
        .setter("time-limit p --repeat 2 --json")
        .exits(0)
        .json();
    assert_eq!(proposal["proposed_ms"], 200.0);
    assert_eq!(
        proposal["solutions"][0]["times_ms"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn it_shows_when_no_limit_separates() {
    with_times("time = 1", 60, 100)
        .setter("time-limit p --repeat 1")
        .exits(1)
        .says("no limit separates");
}

#[test]
fn a_solution_that_crashes_is_not_taken_for_fast() {
    let tree = Tree::with_sum("accepted = [\"solutions/crash.c\"]");
    tree.write("p/solutions/crash.c", "int main(void) { return 1; }\n");
    tree.setter("time-limit p")
        .exits(1)
        .says("crash.c gets RTE on sample/1");
}

#[test]
fn a_narrow_miss_and_an_unexpected_stop_are_repeated() {
    for (heading, milliseconds, runs) in [
        ("time-limit", 240, 2),
        ("time-limit", 9000, 1),
        ("accepted", 9000, 2),
    ] {
        let spec = format!(
            "{heading} = [\"solutions/slow.c\"]\n[limits]\ntime = 0.2\ntoo-slow-margin = 2"
        );
        let tree = Tree::with_sum(&spec).with_own_cache();
        tree.write("p/solutions/slow.c", taking(milliseconds));
        let said = tree.setter("verify p --explain").text();
        let solves = said
            .lines()
            .filter(|line| line.contains("solve with p/solutions/slow.c"));
        assert_eq!(solves.count(), runs, "{said}");
    }
}
