//! Strict reading of values and whitespace, constants, and the report of bounds.

use std::fmt::Write;

use crate::{invalid, program, run, valid};

#[test]
fn a_broken_bound_is_named_with_its_place_and_value() {
    assert_eq!(valid("pair", "100 99\n"), "");
    let message = "line 1, column 1: n = 101 breaks 1 <= n <= 100";
    invalid("pair", "101 1\n", message);
    let message = "line 1, column 4: k = 10 breaks -5 <= k <= 9";
    invalid("pair", "10 10\n", message);
    invalid("pair", format!("10 10\n{:40}", ""), message);
}

#[test]
fn whitespace_is_exact() {
    for (input, message) in [
        ("", "column 1: expected n, found the end of the file"),
        (" 2 1\n", "column 1: expected n, found a space"),
        ("\n2 1\n", "column 1: expected n, found the end of the line"),
        ("2  1\n", "column 3: expected k, found a space"),
        ("2\t1\n", "column 2: expected a space and k, found a tab"),
        (
            "2\n1\n",
            "expected a space and k, found the end of the line",
        ),
        ("2 1 \n", "4: expected the end of the line, found a space"),
        ("2 1\r\n", "found a carriage return"),
        ("2 1", "the end of the line, found the end of the file"),
        ("2 1\n\n", "line 2, column 1: expected the end of the file"),
        ("2 1\nextra\n", "the end of the file, found \"extra\""),
        ("\u{feff}2 1\n", "(a byte order mark)"),
    ] {
        invalid("pair", input, message);
        if input.ends_with('\n') {
            invalid("pair", input.to_string() + &"\n".repeat(40), message);
        }
    }
}

#[test]
fn a_validator_cannot_stop_early() {
    invalid("unfinished", "1\n", "end it with newline()");
    invalid("unfinished", "1", "expected the end of the line");
    invalid("unfinished", "1 2\n", "expected the end of the line");
}

/// The input spans many buffers, so that numbers also straddle their ends.
#[test]
fn integers_of_every_length_keep_their_values() {
    let (mut input, mut expected) = (String::new(), String::new());
    let mut add = |kind: char, value: i128| {
        writeln!(input, "{kind} {value}").unwrap();
        writeln!(expected, "{value}").unwrap();
    };
    add('i', i64::MIN.into());
    add('i', i64::MAX.into());
    add('u', u64::MAX.into());
    for power in 0..=19 {
        add('u', 10_i128.pow(power));
        add('u', 10_i128.pow(power) - 1);
    }
    for step in 0..20_000_u64 {
        let bits = step.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        add('u', (bits >> (step % 64)).into());
        add('i', (bits as i64 >> (step % 64)).into());
    }
    assert!(valid("echo", &input) == expected);
}

/// Each is tried at the end of the file and far from it, where the fast path applies.
#[test]
fn an_integer_has_one_spelling() {
    for (token, fault) in [
        ("007", "has a leading zero"),
        ("00", "has a leading zero"),
        ("-01", "has a leading zero"),
        ("-0", "is a negative zero"),
        ("+1", "has a plus sign"),
        ("-", "is not an integer"),
        ("--1", "is not an integer"),
        ("1.0", "is not an integer"),
        ("1e5", "is not an integer"),
        ("12:", "is not an integer"),
        ("12345678/", "is not an integer"),
        ("1é", "is not an integer"),
        ("1\0", "is not an integer"),
        ("9223372036854775808", "x = 9223372036854775808 breaks"),
        ("-9223372036854775809", "x = -9223372036854775809 breaks"),
        ("18446744073709551617", "x = 18446744073709551617 breaks"),
        (&"9".repeat(60), "9... breaks"),
        (&"9".repeat(200_000), "is too long"),
    ] {
        invalid("echo", format!("i {token}\n"), fault);
        invalid("echo", format!("i {token}\n") + &"i 1\n".repeat(9), fault);
    }
}

#[test]
fn places_are_right_far_into_the_file() {
    let input = "i 1\n".repeat(50_000) + "u -1\n";
    invalid("echo", input, "line 50001, column 3: x = -1 breaks 0 <= x");
    let input = "0 ".repeat(50_000) + "10\n";
    invalid("sum", input, "line 1, column 100001: a = 10");
}

#[test]
fn decimals_are_plain_and_exactly_bounded() {
    for (token, value) in [("1", "1"), ("1.000", "1"), ("-0.10", "-0.1"), ("0.0", "0")] {
        assert_eq!(valid("decimal", &format!("{token}\n")).trim(), value);
    }
    valid("decimal", "0.99999999999999999999999\n");
    for (token, fault) in [
        ("1.00000000000000000000001", "breaks -0.1 <= p <= 1"),
        ("-0.10000000000000000000001", "breaks -0.1 <= p <= 1"),
        ("1.5", "p = 1.5 breaks -0.1 <= p <= 1"),
        (".5", "not a plain decimal"),
        ("1.", "not a plain decimal"),
        ("1e-3", "not a plain decimal"),
        ("0.1.1", "not a plain decimal"),
        ("nan", "not a plain decimal"),
        ("00.5", "leading zero"),
        ("-0.00", "negative zero"),
    ] {
        invalid("decimal", format!("{token}\n"), fault);
    }
    valid("price", "2.50\n");
    invalid("price", "2.5\n", "has 1 digits after the point, not 2 to 2");
}

#[test]
fn text_runs_to_the_end_of_the_line() {
    assert_eq!(valid("title", "1 é b é\n"), "é b é\n");
    invalid(
        "title",
        "1 ab\n",
        "len(title) = 2 breaks 3 <= len(title) <= 5",
    );
    invalid(
        "title",
        "1 abC\n",
        "column 5: title = \"abC\" does not match",
    );
    invalid("title", "1 abc\r\n", "found a carriage return");
    invalid("title", b"1 ab\xff\n", "title = \"ab\\xff\" is not UTF-8");
    let endless = format!("1 {}\n", "a".repeat(200_000));
    invalid("title", endless, "breaks len(title) <= 5");
    invalid("echo", "iu 1\n", "type = \"iu\" is not one of i, u");
}

#[test]
fn computed_values_and_own_rules_are_checked() {
    valid("sum", "4 6\n");
    invalid("sum", "4 7\n", "sum(a) = 11 breaks 1 <= sum(a) <= 10");
    invalid("sum", "4 3\n", "line 1, column 3: the sum must not be 7");
}

#[test]
fn a_claimed_count_reserves_nothing() {
    let input = "1000000000000000000\n1 2\n";
    invalid("array sorted", input, "expected a space and a");
    invalid("graph tree", "9 1000000000000000000\n", "expected vertex");
}

#[test]
fn bounds_are_reported_on_request() {
    let report = |format: &str, input: &str| {
        let mut command = program("validator");
        let command = command.env("FORMAT", format).env("SETTER_BOUNDS", "1");
        run(command, input.as_bytes()).stdout.replace('\t', "|")
    };
    let expected = "bound|n|1|100|0|0\nbound|k|-5|6|0|1\n";
    assert_eq!(report("pair", "7 6\n"), expected);
    let expected = "bound|a|0|9|1|1\nbound|sum(a)|1|10|0|1\n";
    assert_eq!(report("sum", "0 9 1\n"), expected);
    let expected = "abc\nbound|id|1|9|1|0\nbound|len(title)|3|5|1|0\n";
    assert_eq!(report("title", "1 abc\n"), expected);
    assert_eq!(report("decimal", "1.0\n"), "1\nbound|p|-0.1|1|0|1\n");
    assert_eq!(report("pair", "7 7\n"), "");
    let both_paths = report("sum", &format!("9 {}1\n", "0 ".repeat(99)));
    assert_eq!(both_paths, "bound|a|0|9|1|1\nbound|sum(a)|1|10|0|1\n");
    let report = report("echo", "u 0\ni 5\n");
    assert!(report.ends_with("bound|x|-9223372036854775808|18446744073709551615|1|0\n"));
}

#[test]
fn arguments_win_over_the_environment_which_wins_over_the_bundle() {
    let status = |max_n: &str, arguments: &[&str]| {
        let mut command = program("validator");
        let command = command.env("FORMAT", "pair").env("MAX_N", max_n);
        run(command.args(arguments), b"500 1\n").status
    };
    assert_eq!(status("500", &["--group", "MAX_N=1"]), 42);
    assert_eq!(status("500", &["x", "--constant", "MAX_N=499"]), 43);
    assert_eq!(status("5", &["--constant", "MAX_N=500", "--constant"]), 42);
    assert_eq!(status("many", &[]), 2);
}

#[test]
fn a_missing_constant_is_no_verdict() {
    let outcome = run(&mut program("validator"), b"");
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.contains("the constant FORMAT is not set"));
}
