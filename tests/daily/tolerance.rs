//! What a snapshot notices under a tolerance.

use std::collections::BTreeSet;

use generators::Rng;

use crate::support::Tree;

const SNAPSHOT: &str = "p/snapshots/p.snap";

/// A problem whose reference is the C code in `main`.
fn problem(output: &str, main: &str) -> Tree {
    let tree = Tree::new();
    let spec = format!(
        "format = 1\ntitle = \"T\"\n[limits]\ntime = \"10s\"\noutput = \"64MiB\"\n\
         [output]\n{output}\n[solutions]\nreference = \"solutions/a.c\"\n"
    );
    tree.write("p/problem.toml", spec)
        .write("p/tests/sample/1.in", "1\n");
    solve(&tree, main);
    tree
}

fn solve<'a>(tree: &'a Tree, main: &str) -> &'a Tree {
    let source = format!("#include <stdio.h>\nint main(void) {{ {main} }}\n");
    tree.write("p/solutions/a.c", source)
}

fn printing(text: &str) -> String {
    format!("puts({text:?});")
}

/// The tests whose lines differ in the pending snapshot.
fn changed_tests(tree: &Tree) -> BTreeSet<String> {
    let review = tree.setter("review p").stdout;
    let names = review
        .lines()
        .filter_map(|line| line.strip_prefix(" secret/"));
    names.map(str::to_owned).collect()
}

/// An answer, the same answer after a random edit, and whether the snapshot must notice that.
fn edited_answer(rng: &mut Rng, tolerance: &dyn Fn(f64) -> f64) -> (Vec<f64>, Vec<f64>, bool) {
    let count = rng.log_uniform(2..=2000);
    let number = |rng: &mut Rng| match rng.int(0..4) {
        0 => (rng.int(-50..50) as f64 + 0.5) * tolerance(0.0).max(1e-3),
        1 => rng.real(-1.0..1.0),
        _ => rng.real(-1.0..1.0) * 10f64.powi(rng.int(-8..=7)),
    };
    let before: Vec<f64> = (0..count).map(|_| number(rng)).collect();
    let mut after: Vec<f64> = (before.iter())
        .map(|&value| value + tolerance(value) * rng.real(-0.02..0.02))
        .collect();
    let pair: Vec<usize> = rng.distinct(2, 0..count);
    let (a, b) = (pair[0], pair[1]);
    let step = rng.pick(&[3.01, -3.01, 4.0, -8.0, 1e4]) * tolerance(before[a]);
    match rng.int(0..5) {
        0 => after[a] = before[a] + step,
        1 => (after[a], after[b]) = (before[a] + step, before[b] - step),
        2 if (before[a] - before[b]).abs() > 3.0 * tolerance(before[a]) => after.swap(a, b),
        3 => {
            for (new, &old) in after.iter_mut().zip(&before) {
                *new = old + 3.01 * tolerance(old);
            }
        }
        _ => return (before, after, false),
    }
    (before, after, true)
}

#[test]
fn three_tolerances_always_show_and_last_digits_never_do() {
    let rules = [(1e-2, 0.0), (0.0, 1e-9), (1e-6, 1e-6), (1e-4, 0.1)];
    for (seed, (absolute, relative)) in (1..).zip(rules) {
        let keys = [("absolute", absolute), ("relative", relative)];
        let keys = keys.iter().filter(|(_, value)| *value > 0.0);
        let keys: Vec<String> = keys
            .map(|(key, value)| format!("{key}-tolerance = {value:e}"))
            .collect();
        // Each input holds both answers, and the reference prints one of them.
        let copy_line = |line| {
            format!(
                "int c, line = 1; while ((c = getchar()) != EOF) \
                 {{ if (line == {line}) putchar(c); line += c == '\\n'; }}"
            )
        };
        let tree = problem(&keys.join("\n"), &copy_line(1));
        tree.write("p/tests/sample/1.in", "1\n1\n");
        let (mut rng, mut expected) = (Rng::new(seed), BTreeSet::new());
        for test in 0..80 {
            let tolerance = |value: f64| f64::max(absolute, relative * value.abs());
            let (before, after, shows) = edited_answer(&mut rng, &tolerance);
            let line = |numbers: Vec<f64>| -> String {
                numbers.iter().map(|value| format!("{value:e} ")).collect()
            };
            let input = format!("{}\n{}\n", line(before), line(after));
            tree.write(&format!("p/tests/secret/{test}.in"), input);
            if shows {
                expected.insert(test.to_string());
            }
        }
        tree.setter("verify p --accept").exits(0);
        solve(&tree, &copy_line(2)).setter("verify p").exits(1);
        assert_eq!(changed_tests(&tree), expected, "{keys:?}");
    }
}

#[test]
fn one_number_shows_among_a_million_and_their_last_digits_do_not() {
    // Every other number lies half way between two multiples of the tolerance.
    let million = |error: &str| {
        format!(
            "for (long i = 0; i < 1000000; i++) printf(\"%.7f\\n\", i % 997 * 0.1 + i % 2 * 0.0005 + {error});"
        )
    };
    let tree = problem("absolute-tolerance = 0.001", &million("0"));
    tree.setter("verify p --accept").exits(0);
    assert!(tree.read(SNAPSHOT).len() < 520);
    let noise = "(i * i % 7 < 2 ? 4e-6 : -4e-6)";
    solve(&tree, &million(noise)).setter("verify p").exits(0);
    solve(
        &tree,
        &million(&format!("(i == 777777 ? 0.00301 : {noise})")),
    )
    .setter("verify p")
    .exits(1)
    .says("1 answer changed on the same input");
}

#[test]
fn numbers_beyond_a_double_and_line_ends_count() {
    let output = "absolute-tolerance = 1e-6\ncompare = \"lines\"";
    let tree = problem(output, &printing("1000000000000000000000.5 0\n-7"));
    tree.setter("verify p --accept").exits(0);
    for (answer, status) in [
        (
            "1.0000000000000000000004999999999e21  -0.000000001\n-7.0",
            0,
        ),
        ("1000000000000000000000.500004 0\n-7", 1),
        ("1000000000000000000000.5\n0 -7", 1),
    ] {
        solve(&tree, &printing(answer))
            .setter("verify p")
            .exits(status);
    }
}

#[test]
fn another_tolerance_is_told_from_another_answer() {
    let tree = problem("tolerance = 0.01", &printing("0.5"));
    tree.setter("verify p --accept").exits(0);
    let accepted = tree.read(SNAPSHOT);
    assert_eq!(accepted.lines().nth(3), Some("format 2"));
    tree.edit("p/problem.toml", "0.01", "1e-9")
        .setter("verify p")
        .exits(1)
        .says("1 unchanged answer compared by another rule: sample/1");
    solve(&tree, &printing("0.501"))
        .setter("verify p")
        .exits(1)
        .says("1 answer changed on the same input: sample/1");
}

#[test]
fn a_snapshot_with_sums_verifies_and_moves_on_without_hiding_a_change() {
    const ANSWER: &str = "at 12345.67 0.25 1.5 2.5 3.5 4.5 5.5 6.5 7.5 8.5 9.5";
    const WITH_SUMS: &str = r#"---
source: problem.toml
---
format 1
sample/1
  input   2 bytes  50cc1102b1c612e6  "1\n"
  answer  about 11 numbers  4aee1ced363b1929  30.851929321079 7.393071889204  "at 12345.67 0.25 1.5 2.5 3.5 4.5"...
"#;
    let tree = problem("absolute-tolerance = 0.01", &printing(ANSWER));
    tree.write(SNAPSHOT, WITH_SUMS);
    let verify = |old: &str, new: &str| {
        solve(&tree, &printing(&ANSWER.replace(old, new))).setter("verify p")
    };
    verify("12345.67", "12345.71")
        .exits(1)
        .says("1 answer changed");
    verify("9.5", "9.54").exits(1);
    verify("1.5 2.5", "2.5 1.5").exits(1);
    verify("9.5", "9.50000001").exits(0).says("older form");
    assert_eq!(tree.read(SNAPSHOT), WITH_SUMS);

    tree.write("p/tests/secret/b.in", "2\n");
    verify("at", "at").exits(1).never_says("answer changed");
    tree.setter("verify p --accept").exits(0);
    verify("at", "at").exits(0).never_says("older form");
    for swap in ["5.5 6.5", "6.5 7.5", "7.5 8.5"] {
        verify(swap, &format!("{} {}", &swap[4..], &swap[..3])).exits(1);
    }
}

#[test]
fn the_sketch_never_changes() {
    let answer = "at -0.5 0 1e9 12345.678\n1000000000000000000000.25";
    for (output, sketch) in [
        (
            "absolute-tolerance = 1e-6",
            "tokens within 1e-6  f79175acf8b2c703  AAAAAA",
        ),
        (
            "relative-tolerance = 1e-6\ncompare = \"lines\"",
            "lines within 1e-6 relative  0f95df053d12351a  B8M3AQ",
        ),
        (
            "tolerance = 0.01\ncompare = \"exact\"",
            "text within 1e-2 or 1e-2 relative  5228c78587d3a933  P84+Ag",
        ),
        (
            "order = \"any\"",
            "tokens in any order  eee2094388053b1065f82cc7a7dee065",
        ),
    ] {
        let tree = problem(output, &printing(answer));
        tree.setter("verify p --accept").exits(0);
        let snapshot = tree.read(SNAPSHOT);
        assert_eq!(
            snapshot.lines().last().unwrap(),
            format!("  sketch  {sketch}")
        );
    }
}
