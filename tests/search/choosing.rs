//! Which tests `harden` proposes when it has seen no wrong solution, and what it says of them.

use std::collections::HashSet;

use crate::problems::{DECLARED, c, double, new_tests, odd_sum, of_n, sum_if};
use crate::support::Tree;

#[test]
fn both_sides_of_a_high_threshold_stop_a_floating_root() {
    let tree = double("", "");
    let exact = "({ long long r = 0; for (int bit = 29; bit >= 0; bit--) { long long t = r | 1LL << bit; if (t * t <= n / 7) r = t; } r; })";
    // Dividing by 7 moves the steps away from the squares, which a counter-test would try.
    let newton = "({ double r = n + 1; for (int i = 0; i < 99; i++) r = (r + n / 7 / r) / 2; r; })";
    tree.edit("p/problem.toml", "n <= 9", "n <= 10^18")
        .write("p/solutions/double.c", of_n(exact))
        .write("float.c", of_n(newton));
    tree.setter("harden p --for 5m --inputs 600 --seed 1 --save")
        .exits(0)
        .says("at a threshold of n")
        .says("where the answer is not that of");
    tree.setter("run p float.c")
        .exits(1)
        .says("secret/harden-threshold");
}

#[test]
fn counter_tests_say_whom_they_stop_and_are_proposed_once() {
    let tree = Tree::new();
    let spec = "format = 1\ntitle = \"Same\"\n[input]\nlayout = \"s:word\\nt:word\"\n\
        constraints = [\"s matches [a-z]+\", \"t matches [a-z]+\", \"1 <= len(s) <= 5000\", \"1 <= len(t) <= 5000\"]\n\
        [solutions]\nreference = \"solutions/same.c\"\n";
    let read = "static char s[2][5001]; scanf(\"%s %s\", s[0], s[1]);";
    let hashed = "unsigned long long h[2] = {0, 0}; for (int i = 0; i < 2; i++) for (char *c = s[i]; *c; c++) h[i] = h[i] * 1543 + *c;";
    tree.write("p/problem.toml", spec)
        .write("p/tests/sample/1.in", "a\nb\n")
        .write(
            "p/solutions/same.c",
            c(&format!(
                "{read} puts(strcmp(s[0], s[1]) ? \"no\" : \"yes\");"
            )),
        )
        .write(
            "hash.c",
            c(&format!(
                "{read} {hashed} puts(h[0] == h[1] ? \"yes\" : \"no\");"
            )),
        );
    let search = "harden p --for 5m --inputs 150 --seed 1";
    tree.setter(&format!("{search} --save"))
        .exits(0)
        .says("`shape thue-morse")
        .says("2^64");
    tree.setter("run p hash.c")
        .exits(1)
        .says("secret/harden-counter");
    tree.setter(search).never_says("harden-counter");
}

#[test]
fn a_share_of_the_tests_is_large_and_each_test_has_its_own_reason() {
    let tree = odd_sum(DECLARED, "brute-force = [\"solutions/brute.c\"]");
    tree.write("p/solutions/brute.c", sum_if("a[i] & 1"));
    let ran = tree.setter("harden p --for 5m --inputs 400 --seed 1 --out new");
    let tests = new_tests(&ran.stdout);
    let reasons: HashSet<&str> = tests.iter().map(|&(_, reason)| reason).collect();
    assert_eq!(reasons.len(), tests.len(), "{}", ran.stdout);
    let values = |name: &str| {
        tree.read(&format!("new/{name}.in"))
            .split_whitespace()
            .count()
    };
    let large: Vec<_> = tests
        .iter()
        .filter(|(name, _)| values(name) > 1800)
        .collect();
    assert!(large.len() * 3 >= tests.len(), "{}", ran.stdout);
    let varied = large.iter().filter(|(name, _)| !name.contains("counter"));
    assert!(varied.count() >= 4, "{}", ran.stdout);

    let agreed = ran
        .stdout
        .split_once("solutions/brute.c agrees with the reference on ")
        .unwrap()
        .1;
    assert!(
        agreed.split(' ').next().unwrap().parse::<u32>().unwrap() > 50,
        "{agreed}"
    );
}

#[test]
fn slow_tests_are_dropped_to_keep_within_the_judging_time() {
    let tree = double("", "");
    let spin = "({ extern long clock(void); while (n > 2 && clock() < 30000); 2 * n; })";
    tree.write("p/solutions/double.c", of_n(spin));
    let ran = tree
        .setter("harden p --for 5m --inputs 9 --seed 1 --judging-time 70ms")
        .says("did not fit")
        .says("the budget is 70 ms");
    assert!(new_tests(&ran.stdout).len() <= 4, "{}", ran.stdout);
}

#[test]
fn the_worst_case_of_a_solution_is_proposed() {
    let tree = double("", "");
    let walk = "({ volatile int steps = 0; for (long long x = n; x != 1; steps++) x = x % 2 ? 3 * x + 1 : x / 2; 2 * n; })";
    tree.edit("p/problem.toml", "n <= 9", "n <= 30")
        .write("p/solutions/double.c", of_n(walk));
    let ran = tree.setter("harden p --for 5m --seed 1 --out new");
    let tests = new_tests(&ran.stdout);
    let worst = tests
        .iter()
        .find(|(_, reason)| reason.contains("the most work found for solutions/double.c"));
    assert_eq!(
        tree.read(&format!("new/{}.in", worst.expect(&ran.stdout).0)),
        "27\n"
    );
}
