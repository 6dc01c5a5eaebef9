use crate::declaration::Declaration;

fn words(layout: &str, constraint: &str, language: &str) -> Option<String> {
    let declaration = Declaration::parse(layout, &[constraint.to_owned()], &Default::default());
    declaration.unwrap().in_words(language).remove(0).1
}

#[test]
fn constraints_read_as_a_setter_would_write_them() {
    let cases = [
        ("1 <= n <= 200000", r"$1 \le n \le 2 \cdot 10^5$"),
        (
            "-10^18 <= a <= 1_000_000_007",
            r"$-10^{18} \le a_i \le 1\,000\,000\,007$",
        ),
        ("x1 >= 1e-6", r"$x_{1} \ge 10^{-6}$"),
        ("x1 <= n * (n - 1) / 2", r"$x_{1} \le \frac{n(n - 1)}{2}$"),
        ("n - (x1 - 1) != 2 * n", r"$n - (x_{1} - 1) \ne 2n$"),
        ("a[i] < a[i + 1]", r"$a_i < a_{i + 1}$"),
        ("sum(a) % 2 == 0", r"$(\sum a_i) \bmod 2 = 0$"),
        ("not n < 3", r"$n \ge 3$"),
        (
            "n in {1, 2} or prime(n)",
            r"$n \in \{1, 2\}$ or $n$ is a prime number",
        ),
        ("if n > 1 then s == 'x$y'", r"If $n > 1$, then $s$ is `x$y`"),
        (
            "s matches [a-z0-9]+",
            "$s$ consists only of lowercase English letters and digits",
        ),
        (
            "s matches [a-f#]{2,9}",
            r"$s$ ($2 \le |s| \le 9$) consists only of the characters `#` and `a`–`f`",
        ),
        (
            "s matches (ab)+",
            "$s$ matches the regular expression `(ab)+`",
        ),
        ("s in {Ja, `}", "$s$ is `Ja` or `` ` ``"),
        ("sorted(-a)", "The values $a_i$ are in non-increasing order"),
        ("count(a == 2) >= 1", "$a_i = 2$ holds at least once"),
        (
            "count(a < 0) <= n / 2",
            r"$k \le \frac{n}{2}$, where $k$ is the number of times that $a_i < 0$ holds",
        ),
    ];
    for (constraint, expected) in cases {
        assert_eq!(
            words("n x1 s:word\na[n]", constraint, "en").as_deref(),
            Some(expected)
        );
    }
}

#[test]
fn a_total_says_what_it_ranges_over() {
    let cases = [
        (
            "sum(n) <= 9",
            "The sum of $n$ over all test cases is at most $9$",
        ),
        (
            "count(a == 1) == 1",
            "$a_i = 1$ holds exactly once over the whole input",
        ),
        ("sum(a) <= n", r"$\sum a_i \le n$"),
    ];
    for (constraint, expected) in cases {
        assert_eq!(
            words("t\nrepeat t\n  n\n  a[n]", constraint, "en").as_deref(),
            Some(expected)
        );
    }
}

#[test]
fn what_has_no_natural_words_gets_none() {
    assert_eq!(words("n\na[n]", "not sorted(a)", "en"), None);
    assert_eq!(words("n\na[n]", "sorted(a)", "eo"), None);
    assert_eq!(words("n\na[n]", "a <= n", "eo").unwrap(), r"$a_i \le n$");
}
