//! Arguments, constants and printing.

use std::fmt::Write;

use generators::Rng;

use crate::bundle::{program, run, Outcome};

fn generate(arguments: &str) -> Outcome {
    run(program("generator").args(arguments.split(' ')), b"")
}

#[test]
fn values_are_separated_by_spaces_and_the_last_line_is_ended() {
    let expected = "1 two 3 é -5\n0.500 0.00 -2.3\n1 2 1 3\n\n\
        -9223372036854775808 9223372036854775807 0\n18446744073709551615 1\n";
    assert_eq!(generate("print=kinds flag=").stdout, expected);
}

#[test]
fn integers_print_as_the_standard_library_prints_them() {
    let mut rng = Rng::new(u64::MAX);
    let mut expected = String::new();
    for _ in 0..30_000 {
        let pair = (rng.log_uniform(0..=u64::MAX), -rng.log_uniform(0_i64..));
        writeln!(expected, "{} {}", pair.0, pair.1).unwrap();
    }
    expected.extend((0..10_000).map(|i| format!("{}\n", i * 10_001)));
    assert!(generate("print=integers seed=18446744073709551615").stdout == expected);
}

#[test]
fn text_may_be_longer_than_the_buffer() {
    let mut command = program("generator");
    let outcome = run(command.arg("print=long").env("LENGTH", "200000"), b"");
    assert!(outcome.stdout == format!("1 {} 2\n", "x".repeat(200_000)));
}

#[test]
fn the_environment_wins_over_bundled_constants() {
    assert!(generate("print=tree shape=path")
        .stdout
        .starts_with("100\n"));
    let mut command = program("generator");
    let command = command.args(["print=tree", "shape=path"]).env("MAX_N", "3");
    assert_eq!(run(command, b"").stdout, "3\n1 2\n2 3\n");
}

#[test]
fn the_seed_is_zero_unless_given() {
    let tree = |seed: &str| generate(&format!("print=tree shape=random{seed}")).stdout;
    assert_eq!(tree(""), tree(" seed=0"));
    assert_ne!(tree(""), tree(" seed=1"));
}

#[test]
fn a_range_includes_both_ends() {
    assert_eq!(generate("print=range r=-2..1").stdout, "-2 -1 0 1\n");
    assert_eq!(generate("print=range r=1..=2").stdout, "1 2\n");
    assert_eq!(generate("print=range r=7").stdout, "7\n");
    assert_eq!(generate("print=range r=7..").status, 2);
}

#[test]
fn bad_arguments_are_refused() {
    for (arguments, message) in [
        ("print=tree", "shape is missing: add shape=VALUE"),
        ("print=tree shape=star N=5", "N is unknown: this run reads"),
        ("print=tree shape=stars", "no Shape: use one of uniform,"),
        ("print=tree shape=star n=-1", "n=-1 is no usize"),
        ("print=tree n=1 n=1", "n is given twice"),
        ("print=tree 5", "write the argument \"5\" as key=value"),
        ("print=trees", "is not one of tree, kinds"),
        ("print=kinds seed=18446744073709551616", "is no u64"),
        ("print=long", "the constant LENGTH is not set"),
    ] {
        let outcome = generate(arguments);
        assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
        assert_eq!((outcome.status, &*outcome.stdout), (2, ""));
    }
}
