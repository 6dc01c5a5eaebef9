//! Regular expressions.

use crate::{invalid, valid, validate};

#[test]
fn patterns_match_whole_words() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        ("[01]+", &["0", "0110"], &["", "012"]),
        ("[a-c]{2,3}", &["ab", "cba"], &["a", "aaaa", "ad"]),
        ("a{2}b{2,}", &["aabb", "aabbb"], &["abb", "aab", "aaabb"]),
        ("[A-Z][a-z]*", &["A", "Ada"], &["ada", "AdA"]),
        ("0|-?[1-9]\\d*", &["0", "-10"], &["-0", "01", "-", ""]),
        ("(ab|c){1,2}\\.?", &["ab", "cab."], &["ccc", "a", "cx"]),
        ("[^a-y]", &["z", "~"], &["a", "é", "\u{1}"]),
        (".*", &["", "#!"], &["é", "\u{7f}"]),
        ("[+-]\\w[.#]", &["-_.", "+7#"], &[",a.", "+-.", "+aa"]),
        ("[\\]\\d]+", &["]4"], &["\\", "d"]),
        ("[а-я]+", &["да"], &["Да", "da"]),
        ("(a*)*b|", &["", "aaaaaaaab"], &["aaaaaaaaa"]),
    ];
    for (pattern, matching, others) in cases {
        let format = format!("word {pattern}");
        for word in *matching {
            valid(&format, &format!("{word}\n"));
        }
        for word in *others {
            invalid(&format, format!("{word}\n"), "does not match");
        }
    }
}

#[test]
fn the_column_is_where_the_word_stops_fitting() {
    invalid("word a+b+", "aabab\n", "line 1, column 4: s = \"aabab\"");
}

#[test]
fn a_malformed_pattern_is_the_validators_fault() {
    let deep = "(".repeat(10_000);
    for pattern in [
        "(a", "a)", "[a", "[a-", "[z-a]", "*", "a**", "a{2", "a{3,2}", "a{}", "\\", "\\s", "^a$",
        &deep,
    ] {
        let outcome = validate(&format!("word {pattern}"), "a\n");
        assert_eq!(outcome.status, 2, "{pattern}");
        assert!(outcome.stderr.contains("is malformed"));
    }
    let outcome = validate("word (){99999999999999999999999}", "a\n");
    assert!(outcome.stderr.contains("its counts are too large"));
}
