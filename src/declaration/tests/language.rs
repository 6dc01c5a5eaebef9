//! What declarations mean, and the words in which mistakes and violations are reported.

use super::{constants, declare, feature, narrowed, owned};
use crate::declaration::{Constants, Declaration, Part};

fn verdict(declaration: &Declaration, input: &str) -> String {
    let result = declaration.validate(&mut input.as_bytes()).unwrap();
    result.map_or_else(|violation| violation.to_string(), |_| "valid".to_owned())
}

#[test]
fn arithmetic_is_exact() {
    let cases = [
        ("a <= b / 2", "3 7", "4 7"),
        ("a >= b / 2", "4 7", "3 7"),
        ("a == floor(b / 2)", "-4 -7", "-3 -7"),
        ("a == ceil(b / 2)", "-3 -7", "-4 -7"),
        ("a % b == 2", "-1 3", "1 3"),
        ("a / b < 0", "1 -2", "-1 -2"),
        ("a / b < 1", "1 2", "1 0"),
        ("a == -b^2", "-9 3", "9 3"),
        ("a == 2^b^2", "512 3", "64 3"),
        ("a - b - 1 == 0", "3 2", "1 2"),
        ("a * EPS <= b", "1000000 1", "1000001 1"),
        (
            "a^3 - b^3 > 0",
            "1000000000000000000 999999999999999999",
            "999999999999999999 1000000000000000000",
        ),
        (
            "(a^3 + 1) % b == 1",
            "1000000000000000000 1000",
            "1000000000000000001 1000",
        ),
        ("a <= 2^b", "5 100000", "5 1000000000000"),
        ("a in {b, b + 1, 7}", "7 1", "3 1"),
        ("a, b not in {1, 2}", "3 4", "3 2"),
        ("not (a < b or a == 5)", "4 4", "5 4"),
        ("if a == 1 then b == 2 and prime(b)", "2 4", "1 3"),
        ("1 ≤ a × b ≤ 6 and a ≠ b", "2 3", "2 2"),
        ("max(a, b, 3) = min(a + b, 5)", "1 2", "1 1"),
    ];
    for (constraint, valid, invalid) in cases {
        let declaration = declare("a b", &[constraint]);
        assert_eq!(
            verdict(&declaration, &format!("{valid}\n")),
            "valid",
            "{constraint}"
        );
        assert!(
            verdict(&declaration, &format!("{invalid}\n")).contains(constraint),
            "{constraint}"
        );
    }
}

#[test]
fn a_sum_covers_the_file_unless_the_constraint_ties_it_to_a_case() {
    let input = "2\n2\n1 2\n1\n3\n";
    let cases = [
        ("sum(a) == 6", true),
        ("sum(a) == 3", false),
        ("sum(a) == 3 per case", true),
        ("sum(a) == 3 per n", true),
        ("sum(a) <= 3 * n", true),
        ("sum(a) <= 3 * n per file", false),
        ("2 * a <= sum(a) + 3", true),
        ("distinct(a) per file", true),
        ("permutation(a) per file", true),
        ("permutation(a)", false),
        ("a[1] <= a", true),
        ("a <= a[1]", false),
        ("a[5] == 9", true),
    ];
    for (constraint, is_valid) in cases {
        let declaration = declare("t\nrepeat t\n  n\n  a[n]", &[constraint]);
        assert_eq!(
            declaration.is_valid(input.as_bytes()),
            is_valid,
            "{constraint}"
        );
    }
}

#[test]
fn violations_give_the_place_the_name_the_value_and_the_rule() {
    let tree = feature("tree");
    let cases = [
        ("1\n", "line 1, column 1: n = 1 breaks `2 <= n <= 10^5`"),
        (
            "2\n1 3\n",
            "line 2, column 3: v = 3 breaks `1 <= u, v <= n`, where n = 2",
        ),
        (
            "4\n1 2\n2 1\n3 4\n",
            "line 3, column 3: u = 2, v = 1 breaks `tree(n, u, v)`: it closes a cycle",
        ),
        (
            "2\n1 02\n",
            "line 2, column 3: expected the integer v, found \"02\": it has a leading zero",
        ),
        (
            "2\n1  2\n",
            "line 2, column 3: expected the integer v, found a space",
        ),
        (
            "2\n1\n",
            "line 2, column 2: expected a space and the integer v, found the end of the line",
        ),
        (
            "2\n1 2 3\n",
            "line 2, column 4: expected a line break, found a space and \"3\"",
        ),
        (
            "2\n1 2",
            "line 2, column 4: expected a line break, found the end of the file",
        ),
        (
            "2\n1 2\n\n",
            "line 3, column 1: expected the end of the file, found an empty line",
        ),
        (
            "2\n1 \x1b[2J\n",
            "line 2, column 3: expected the integer v, found the byte 0x1b, which is not printable ASCII",
        ),
    ];
    for (input, message) in cases {
        assert_eq!(verdict(&tree, input), message);
    }
    assert!(verdict(&tree, "2\r\n1 2\r\n").contains("carriage return"));
    assert!(verdict(&tree, "\u{feff}2\n1 2\n").contains("byte order mark"));
    assert_eq!(
        verdict(&declare("n", &["n <= MAX_N"]), "200001\n"),
        "line 1, column 1: n = 200001 breaks `n <= MAX_N`, where the limit is 200000"
    );
    assert_eq!(
        verdict(&feature("symmetric matrix"), "2\n0 1\n2 0\n"),
        "line 3, column 1: d[2][1] = 2 breaks `d[i][j] == d[j][i]`, where d[1][2] = 1"
    );
}

#[test]
fn integers_of_every_length_are_read_exactly_however_the_stream_is_cut() {
    struct Trickle<'a>(&'a [u8]);
    impl std::io::Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let digits = "9182736450".repeat(4);
    for number in
        (1..=37).flat_map(|length| ["", "-"].map(|sign| format!("{sign}{}", &digits[..length])))
    {
        let declaration = declare("a[40]", &[&format!("a == {number}")]);
        let input = vec![number.as_str(); 40].join(" ") + "\n";
        assert!(declaration.is_valid(input.as_bytes()), "{number}");
        assert!(
            declaration
                .validate(&mut Trickle(input.as_bytes()))
                .unwrap()
                .is_ok(),
            "{number}"
        );
    }
}

#[test]
fn bounds_are_those_that_can_be_reached() {
    let report = |declaration: &Declaration, input: &str| {
        let bounds = declaration
            .validate(&mut input.as_bytes())
            .unwrap()
            .unwrap();
        let mark = |is_reached| if is_reached { "" } else { "!" };
        let show = |b: &crate::declaration::Bound| {
            format!(
                "{}{} {} {}{}",
                mark(b.low_reached),
                b.low,
                b.name,
                mark(b.high_reached),
                b.high
            )
        };
        bounds.iter().map(show).collect::<Vec<_>>().join(", ")
    };
    let whole = declare(
        "t\nrepeat t\n  n k s:word",
        &[
            "1 <= t <= 100",
            "1 <= k < n <= MAX_N",
            "n % 2 == 1",
            "sum(n) <= 10^6",
            "1 <= len(s) <= 3",
        ],
    );
    assert_eq!(
        report(&whole, "1\n199999 1 abc\n"),
        "1 t !100, 1 k !n - 1, !k + 1 n 199999,  sum(n) !1000000, !1 len(s) 3"
    );
    let small = narrowed(&whole, &["t <= 2", "n <= 8"]);
    assert_eq!(
        report(&small, "2\n7 6 a\n7 2 a\n"),
        "!1 t 2, !1 k n - 1, k + 1 n 7,  sum(n) 14, 1 len(s) !3"
    );
}

#[test]
fn mistakes_point_at_their_place_and_suggest_a_fix() {
    let cases = [
        ("n\nrepeat m\n  u", "n > 0", "m", "read it first"),
        (
            "n\nrepat n\n  u",
            "n > 0",
            "repat n",
            "did you mean `repeat`?",
        ),
        ("n\nrepeat n\nu", "n > 0", "repeat n", "indent"),
        ("n, m", "n > 0", ",", "with spaces"),
        ("n s:wrod", "n > 0", "wrod", "did you mean `word`?"),
        ("n x:decimal", "n > 0", "decimal", "decimal(6)"),
        ("n n", "n > 0", "n", "a name of its own"),
        ("n\none of\n  add x", "n > 0", "add", "write \"add\""),
        ("n", "1 <= N <= 5", "N", "did you mean `n`?"),
        ("n", "n <= MAXN", "MAXN", "did you mean `MAX_N`?"),
        ("n", "n <= 2n", "n", "with `*`"),
        ("n", "n <= 10**9", "*", "10^9"),
        ("n", "n > 0 && n < 5", "&", "`and`"),
        ("n", "1 \\le n", "\\", "not TeX"),
        ("n", "n", "n", "compare it"),
        (
            "n m",
            "1 <= n <= 5, 1 <= m <= 5",
            "5",
            "a constraint of its own",
        ),
        ("n", "n <= 100,000", "100", "1_000"),
        (
            "n\na[n]",
            "distnct(a)",
            "distnct",
            "did you mean `distinct`?",
        ),
        ("n\na[n]", "a[0] == 1", "a", "a[0..n - 1]"),
        ("n\na[n]", "tree(a)", "tree(a)", "tree(n, u, v)"),
        ("n m\na[n]\nb[m]", "a < b", "b", "subscripts"),
        ("s:word", "s <= 10", "s <= 10", "len(s)"),
        ("s:word", "s matches [a-z", "[a-z", "regular expression"),
        ("s", "s in {yes, no}", "yes", "x:word"),
        ("n", "prime(n / 2)", "n / 2", "floor"),
        (
            "n u v",
            "1 <= u, v <= n, u != v",
            "u",
            "a constraint of its own",
        ),
        ("n", "n <= 10^1000", "10^1000", "n:word"),
        ("s:word", "s in {MAX_N, S}", "MAX_N", "write \"MAX_N\""),
        ("n\nw[n]:word", "w[1] == 'a'", "w", "distinct(w)"),
        (
            "n\nrepeat i in 1..n\n  a",
            "sum(a[i + 1] - a[i]) < 9",
            "sum(a[i + 1] - a[i])",
            "a[i - 1]",
        ),
        (
            "q\nrepeat q\n  one of\n    1 t x\n    2 t",
            "increasing(t)",
            "increasing(t)",
            "name the others apart",
        ),
    ];
    for (layout, constraint, culprit, help) in cases {
        let mistakes = Declaration::parse(layout, &owned(&[constraint]), &constants()).unwrap_err();
        let [mistake] = &mistakes[..] else {
            panic!("{mistakes:?}")
        };
        let text = if mistake.part == Part::Layout {
            layout
        } else {
            constraint
        };
        assert_eq!(&text[mistake.span.clone()], culprit, "{mistake:?}");
        assert!(mistake.help.as_ref().unwrap().contains(help), "{mistake:?}");
    }
}

#[test]
fn all_mistakes_come_at_once_and_narrowing_counts_its_own_constraints() {
    let parts = |mistakes: Vec<crate::declaration::Mistake>| {
        mistakes
            .iter()
            .map(|mistake| mistake.part)
            .collect::<Vec<_>>()
    };
    let mistakes = Declaration::parse("n\na[m]", &owned(&["x > 0", "n > 0", "n >"]), &constants());
    assert_eq!(
        parts(mistakes.unwrap_err()),
        [Part::Layout, Part::Constraint(0), Part::Constraint(2)]
    );
    let mistakes = feature("tree").narrow(&owned(&["n < 9", "m < 9"]), &Constants::new());
    assert_eq!(parts(mistakes.unwrap_err()), [Part::Constraint(1)]);
}

#[test]
fn a_number_without_bounds_is_a_warning() {
    let declaration = declare(
        "n a b c\np[n]",
        &["n <= 9", "a >= 0", "c <= a", "permutation(p)"],
    );
    let messages: Vec<_> = declaration
        .warnings()
        .into_iter()
        .map(|warning| warning.message)
        .collect();
    assert_eq!(
        messages,
        [
            "`a` has no upper bound",
            "`b` has no bounds",
            "`c` has no bounds"
        ]
    );
}

#[test]
fn constants_can_be_overridden_and_count_only_if_used() {
    let whole = declare("n s:word", &["1 <= n <= MAX_N", "s in {YES, no}"]);
    let with = |name: &str, value: &str| {
        whole
            .narrow(&[], &[(name.to_owned(), value.to_owned())].into())
            .unwrap()
    };
    assert!(whole.is_valid(b"9 Ja\n") && !with("MAX_N", "8").is_valid(b"9 Ja\n"));
    assert_ne!(with("MAX_N", "8").fingerprint(), whole.fingerprint());
    assert_eq!(with("EPS", "1").fingerprint(), whole.fingerprint());
}

#[test]
fn a_layout_means_the_same_however_it_was_saved() {
    for layout in [
        "\u{feff}n\r\nrepeat n - 1:\r\n\tu  v  # an edge\r\n",
        "\n    n\n\n    repeat n-1 times\n        u v\n  ",
    ] {
        assert!(
            declare(layout, &["tree(n,u,v)"]).is_valid(b"2\n1 2\n"),
            "{layout:?}"
        );
    }
}

#[test]
fn a_total_has_one_range_in_a_chain() {
    let cases = "t\nrepeat t\n  n\n  a[n]";
    let each = declare(cases, &["1 <= sum(a) <= n"]);
    assert!(each.is_valid(b"2\n1\n1\n1\n1\n") && !each.is_valid(b"2\n1\n1\n1\n0\n"));
    assert!(declare(cases, &["n <= sum(a) <= 9"]).is_valid(b"2\n1\n6\n1\n6\n"));
    let grid = declare("n m\ng[n][m]:char", &["count(g == 'S') == 1 per case"]);
    assert!(grid.is_valid(b"2 2\n.S\n..\n") && !grid.is_valid(b"2 2\n.S\nS.\n"));
}
