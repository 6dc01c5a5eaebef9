//! Each named shape really stops the solution that it is meant for.

use std::fs::File;
use std::process::Command;

use super::recipes::declared;
use super::support::{Ran, Tree, checkout};

/// A declaration of `recipes.toml`, steps, a victim of `victims.cpp` with its arguments, and the
/// steps or the wrong answers that the victim has to reach. On plain input it stays below that.
const STOPS: &[(&str, &str, &str, u64)] = &[
    ("two-words", "shape thue-morse 0", "hashed-search 131 0", 1),
    (
        "word-ranges",
        "shape thue-morse 0",
        "hashed-ranges 911382323 0",
        1,
    ),
    ("word-ranges", "shape even-base 0", "hashed-ranges 26 0", 1),
    (
        "word-ranges",
        "shape even-base 0",
        "hashed-ranges-lowest-first 26 0",
        1,
    ),
    (
        "two-words",
        "collide 131 1000000007 0",
        "hashed-search 131 1000000007",
        1,
    ),
    ("two-words", "collide 30 2^64 0", "hashed-search 30 0", 1),
    (
        "two-words",
        "collide 131 1000000000000037 0",
        "hashed-search 131 1000000000000037",
        1,
    ),
    (
        "word-ranges",
        "collide 31 998244353 3",
        "hashed-ranges-lowest-first 31 998244353",
        1,
    ),
    (
        "word-ranges",
        "collide 31 1000000007 37 1000000009 1",
        "hashed-ranges 31 1000000007 37 1000000009",
        1,
    ),
    ("two-words", "shape one-letter 0", "naive-search", 3_000_000),
    (
        "two-words",
        "shape last-letter-differs 0",
        "naive-search",
        3_000_000,
    ),
    ("two-words", "shape periodic 0", "naive-search", 1_000_000),
    ("two-words", "shape fibonacci-word 0", "border-walk", 20_000),
    ("two-words", "shape ruler-word 0", "border-walk", 3000),
    ("grid", "shape snake 0", "flood-depth", 900),
    ("keys-in-cases", "shape unordered-map 0", "table", 5_000_000),
    (
        "keys-in-cases",
        "shape unordered-map 1",
        "table-reserved-100000",
        5_000_000,
    ),
    (
        "keys-in-cases",
        "shape unordered-map 2",
        "table-reserved-200000",
        5_000_000,
    ),
    (
        "keys-in-queries",
        "shape unordered-map 0",
        "table-of-queries",
        1_000_000,
    ),
    (
        "keys-in-cases",
        "shape ascending 0",
        "quicksort-first",
        5_000_000,
    ),
    (
        "keys-in-cases",
        "shape descending 0",
        "quicksort-first",
        5_000_000,
    ),
    (
        "keys-in-cases",
        "shape organ-pipe 0",
        "quicksort-middle",
        2_000_000,
    ),
    (
        "keys-in-cases",
        "shape quicksort 0",
        "quicksort-middle",
        5_000_000,
    ),
    (
        "keys-in-cases",
        "shape quicksort 1",
        "quicksort-median",
        5_000_000,
    ),
    ("weighted-graph", "shape spfa-grid 0", "spfa", 300_000),
    ("weighted-graph", "shape improving-hub 0", "spfa", 300_000),
    (
        "weighted-graph",
        "shape improving-hub 0",
        "dijkstra",
        900_000,
    ),
    (
        "unions",
        "shape union-chain 0",
        "first-below-second",
        900_000,
    ),
    (
        "unions",
        "shape union-chain 1",
        "second-below-first",
        900_000,
    ),
    (
        "unions",
        "shape union-chain 2",
        "first-below-second",
        900_000,
    ),
    (
        "unions",
        "shape union-chain 3",
        "second-below-first",
        900_000,
    ),
    ("tree-queries", "shape path 1", "recursion-depth", 2499),
    ("tree-queries", "shape deep 0", "recursion-depth", 1000),
    (
        "tree-queries",
        "shape path 0, shape long-ranges 0",
        "walks-up",
        1_200_000,
    ),
    (
        "tree-queries",
        "shape star 0",
        "pairs-of-children",
        6_000_000,
    ),
    (
        "tree-queries",
        "shape broom 0",
        "walks-from-leaves",
        1_500_000,
    ),
    (
        "tree-queries",
        "shape caterpillar 0",
        "walks-from-leaves",
        700_000,
    ),
    ("tree-queries", "shape long-paths 0", "light-edges", 35_000),
    ("numbers", "shape pseudoprimes 0", "fermat", 10),
    ("numbers", "shape pseudoprimes 0", "miller-rabin", 4),
    ("numbers", "shape many-divisors 0", "small-divisors", 40_000),
    (
        "numbers",
        "shape large-factors 0",
        "short-trial-division",
        15,
    ),
    ("numbers", "shape near-squares 0", "square-root", 1),
    ("numbers", "shape near-powers-of-two 0", "logarithm", 1),
    ("number-pair", "shape fibonacci-pairs 0", "euclid", 85),
    ("points", "shape nearly-collinear 0", "cross-product", 1),
];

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
    for &(name, steps, victim, least) in STOPS {
        let problem = declared(name, "");
        // A tree of `largest` has any shape, which might be the one under test.
        let plain = if name == "tree-queries" {
            "shape binary 0"
        } else {
            "shape largest 0"
        };
        let [plain, shaped] = [plain, steps].map(|steps| count(victim, &made(&problem, steps)));
        if plain >= least || shaped < least {
            misses.push(format!(
                "{steps} takes {victim} from {plain} to {shaped}, not past {least}"
            ));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
    let words = made(&declared("word-list", ""), "shape many-words 0");
    assert!(count("hashed-set 911382323 1000000007", &words) > 0);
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
fn a_bound_on_a_sum_goes_to_one_case_or_to_few_words() {
    assert!(
        made(&declared("cases-after-a-header", ""), "shape path 0").contains("\n900\n1 2\n2 3\n")
    );
    let words = made(&declared("short-word-list", ""), "shape one-letter 0");
    assert_eq!(words, format!("2\n{0}\n{0}\n", "a".repeat(500)));
}

#[test]
fn every_shape_is_pinned_and_documented() {
    let ran = Ran::of(Tree::new().command("random p --step").arg("shape none 0"));
    let (_, names) = ran.stderr.split_once("the shapes are ").unwrap();
    for name in names.lines().next().unwrap().split(", ") {
        assert!(
            include_str!("pinned.txt").contains(&format!("shape {name} ")),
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
