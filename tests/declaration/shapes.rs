//! Each named shape really stops the solution that it is meant for.

use std::fs::File;
use std::process::Command;

use super::recipes::declared;
use super::support::{Ran, Tree, checkout};

/// A line has a declaration of `recipes.toml`, steps, a victim of `victims.cpp` with its arguments,
/// and the steps or the wrong answers that the victim has to reach. On plain input it stays below that.
const VICTIMS: &str = include_str!("victims.txt");

/// The input that steps make, given with commas between them.
fn made(tree: &Tree, steps: &str) -> String {
    let mut command = tree.command("random p");
    for step in steps.split(", ") {
        command.args(["--step", step]);
    }
    Ran::of(&mut command).exits(0).stdout
}

#[test]
fn each_shape_stops_its_victim_and_plain_input_does_not() {
    let tree = Tree::new();
    let (source, binary) = (
        checkout().join("tests/declaration/victims.cpp"),
        tree.path("victims"),
    );
    Ran::of(
        Command::new("g++")
            .args(["-O1", "-o"])
            .arg(&binary)
            .arg(source),
    )
    .exits(0);
    let count = |victim: &str, input: &str| -> u64 {
        let input = File::open(tree.write("input", input).path("input")).unwrap();
        let ran = Ran::of(Command::new(&binary).args(victim.split(' ')).stdin(input));
        ran.exits(0).stdout.trim().parse().unwrap()
    };
    let mut misses = Vec::new();
    for line in VICTIMS.lines() {
        let [name, steps, victim, least] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let (problem, least) = (declared(name, ""), least.parse().unwrap());
        let plain = match (name, steps) {
            (_, "shape largest 0" | "shape many-words 0") => "draw small 0",
            (_, "shape binary 0") => "shape path 0",
            // A tree of `largest` has any shape, which might be the one under test.
            ("tree-queries", _) => "shape binary 0",
            _ => "shape largest 0",
        };
        let [plain, shaped] = [plain, steps].map(|steps| count(victim, &made(&problem, steps)));
        if plain >= least || shaped < least {
            misses.push(format!(
                "{steps} takes {victim} from {plain} to {shaped}, not past {least}"
            ));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

/// Nothing counts the probes of these tables, so this compares CPU times, which differ many times over.
#[test]
fn the_keys_for_python_make_its_tables_quadratic() {
    let tree = declared("keys-in-cases", "");
    tree.write("plain", made(&tree, "shape largest 0"));
    for (step, table) in [
        ("shape python-dict 0", "collections.Counter"),
        ("shape python-set 0", "set"),
    ] {
        tree.write("shaped", made(&tree, step));
        let victim = format!(
            "import collections, time, timeit\n\
             def seconds(path):\n    \
                 keys = [int(key) for key in open(path).read().split()[2:]]\n    \
                 fill = lambda: {table}(keys)\n    \
                 return min(timeit.repeat(fill, timer=time.process_time, number=1, repeat=3))\n\
             print(seconds('shaped') / seconds('plain'))"
        );
        let ran = Ran::of(tree.command_for("python3").args(["-c", &victim])).exits(0);
        let ratio: f64 = ran.stdout.trim().parse().unwrap();
        assert!(ratio > 5.0, "{step}: {ratio}");
    }
}

#[test]
fn a_graph_gets_its_source_and_its_target_at_its_far_ends() {
    let route = declared("route", "");
    assert!(made(&route, "shape path 0").starts_with("2000 1999 0 1999\n"));
    assert!(made(&route, "shape spfa-grid 0").starts_with("2000 3790 0 1999\n"));

    for rules in ["1 <= s < t <= n", "1 <= s, t <= n"] {
        let spec = format!(
            "format = 1\ntitle = 'P'\n[solutions]\nreference = 'zero.py'\n[input]\n\
             layout = \"n m k s t\\nrepeat m\\n  u v\"\n\
             constraints = ['2 <= n, m <= 50', '7 <= k <= 7', '1 <= u, v <= n', '{rules}']"
        );
        route.write("p/problem.toml", spec);
        assert!(
            made(&route, "shape path 0").starts_with("50 49 7 1 50\n"),
            "{rules}"
        );
    }
}

#[test]
fn a_bound_on_a_sum_goes_to_one_case_or_to_few_words() {
    assert!(
        made(&declared("cases-after-a-header", ""), "shape path 0").contains("\n900\n1 2\n2 3\n")
    );
    let words = made(&declared("short-word-list", ""), "shape one-letter 0");
    assert_eq!(words, format!("2\n{0}\n{0}\n", "a".repeat(500)));
}

#[test]
fn every_shape_is_pinned_and_documented_and_has_a_victim() {
    let ran = Ran::of(Tree::new().command("random p --step").arg("shape none 0"));
    let (_, names) = ran.stderr.split_once("the shapes are ").unwrap();
    for name in names.lines().next().unwrap().split(", ") {
        assert!(
            include_str!("pinned.txt").contains(&format!("shape {name} ")),
            "{name}"
        );
        let has_own_test = name.starts_with("python-");
        assert!(
            has_own_test || VICTIMS.contains(&format!("| shape {name} ")),
            "{name}"
        );
        assert!(
            include_str!("../../docs/recipes.md").contains(&format!("| `{name}` |")),
            "{name}"
        );
    }
}

#[test]
fn every_listed_shape_gives_a_valid_input() {
    for name in [
        "queries",
        "parents",
        "points",
        "grid",
        "permutation",
        "cases-q",
        "graph",
        "route",
    ] {
        let tree = declared(name, "");
        let listed = tree.setter("random p --list-shapes").exits(0).stdout;
        assert!(listed.lines().count() >= 4, "{listed}");
        for line in listed.lines() {
            let step = line.split_once(" stops ").unwrap().0.trim();
            tree.setter_with_stdin("validate p -", made(&tree, step).as_bytes())
                .exits(0);
        }
    }
}

#[test]
fn plain_shapes_rewrite_their_part_and_keep_the_rest() {
    let tree = declared("queries", "");
    let largest = made(&tree, "shape largest 0");
    assert!(largest.starts_with("300 300\n"));
    let shaped = made(&tree, "shape one-kind 0, shape whole-ranges 0");
    assert_eq!(shaped.lines().nth(1), largest.lines().nth(1));
    assert_eq!(shaped.matches("ask 1 300\n").count(), 299);
    assert!(shaped.lines().last().unwrap().starts_with("set "));

    let tree = declared("cases-q", "");
    assert!(made(&tree, "shape largest 0").starts_with("2\n400\n"));
    assert!(made(&tree, "shape largest 1").starts_with("50\n18\n"));
    assert_eq!(
        made(&tree, "shape lowest 0").matches("-1000000000").count(),
        800
    );
}

#[test]
fn a_shape_that_does_not_exist_or_fit_is_refused() {
    let tree = declared("numbers", "");
    let step = |step: &str| Ran::of(tree.command("random p --step").arg(step));
    step("shape pth 0")
        .exits(2)
        .says("there is no shape `pth`")
        .says("path");
    step("collide 31 0").exits(2).says("is not a step");
    assert_eq!(
        step("shape path 0").exits(1).says("--list-shapes").stdout,
        ""
    );
}
