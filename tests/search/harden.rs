//! Mutants, trivial answers, and the tests that are proposed against them.

use crate::problems::{DECLARED, odd_sum, on_array, sum_if};
use crate::support::Tree;

/// The identifier in the first line of `report` that holds `words`.
fn id_after<'a>(report: &'a str, words: &str) -> &'a str {
    let rest = report
        .split_once(words)
        .unwrap_or_else(|| panic!("no {words:?} in {report}"))
        .1;
    rest.split(['[', ']']).nth(1).unwrap()
}

#[test]
fn saved_tests_stop_solutions_that_the_search_never_saw() {
    let tree = odd_sum(DECLARED, "");
    let ran = tree
        .setter("harden p --for 5m --inputs 800 --seed 1 --save")
        .exits(0)
        .says("narrower number")
        .says("+    int sum = 0;");
    ran.says("a constant answer: fails the new tests")
        .says("n at its upper bound 3000")
        .never_says("equivalent");
    tree.setter("verify p").exits(0);
    assert!(tree.read("p/problem.toml").contains("steps = ["));
    for condition in [
        "a[i] % 2 && i < 2900",
        "a[i] % 2 && sum < 1LL << 32",
        "a[i] % 2 && (i == 0 || a[i] != a[i - 1])",
    ] {
        tree.write("wrong.c", sum_if(condition));
        tree.setter("run p wrong.c").exits(1).says("WA");
    }
}

#[test]
fn an_answer_that_random_inputs_never_give_is_found_at_full_size() {
    let tree = odd_sum(DECLARED, "");
    let balanced = |also: &str| {
        on_array(&format!(
            "long long d = 0;\n for (int i = 0; i < n; i++) d += i % 2 ? a[i] : -a[i];\n puts(d == 0 && {also} ? \"YES\" : \"NO\");"
        ))
    };
    tree.write("p/solutions/sum.c", balanced("a[0] != a[n - 1]"))
        .write("wrong.c", balanced("a[0] != a[n - 1] && n < 2000"));
    tree.setter("harden p --for 5m --inputs 2000 --seed 1 --save")
        .exits(0)
        .says("answer `YES`, full size")
        .says("near miss");
    tree.setter("run p wrong.c").exits(1);
}

#[test]
fn a_survivor_is_not_told_apart_and_can_be_dismissed() {
    let tree = odd_sum(DECLARED, "");
    tree.write("p/solutions/sum.c", on_array("int most = a[0];\n    for (int i = 0; i < n; i++) if (a[i] > most) most = a[i];\n    printf(\"%d\\n\", most);"));
    let first = tree
        .setter("harden p --for 5m --inputs 500 --seed 1")
        .exits(1)
        .says("if (a[i] >= most)")
        .says("--save");
    assert!(!tree.path("p/tests/secret").exists());
    let standing = first.stdout.split_once("Not told apart").unwrap().1;
    let heading = standing[..standing.find("if (a[i] >= most)").unwrap()]
        .rsplit("solutions/sum.c")
        .next()
        .unwrap();
    let dismissal = format!(
        "[harden]\ndismiss = [\"{}\"]\n[solutions]",
        id_after(heading, "off by one")
    );
    tree.edit("p/problem.toml", "[solutions]", &dismissal);
    tree.edit("p/solutions/sum.c", "int n,", "// Lines move.\nint n,");
    tree.setter("harden p --for 5m --inputs 100 --seed 1")
        .says("beside 1 dismissed")
        .never_says("if (a[i] >= most)");
}

#[test]
fn rust_and_python_are_mutated_and_cases_are_packed() {
    let tree = Tree::new();
    let spec = "format = 1\ntitle = \"Count\"\n[input]\nlayout = \"t\\nrepeat t\\n  s:word\"\n\
        constraints = [\"1 <= t <= 50\", \"s matches [ab]+\", \"1 <= len(s) <= 30\"]\n\
        [solutions]\nreference = \"solutions/count.rs\"\naccepted = [\"solutions/count.py\"]\n";
    // `first` must have a value, so one mutant does not compile.
    let rust = "fn main() {\n    for line in std::io::stdin().lines().skip(1) {\n        let first;\n        first = b'a';\n        \
        let mut count = 0;\n        for letter in line.unwrap().bytes() {\n            count += u32::from(letter == first);\n        }\n        \
        println!(\"{}\", if count > 1 { \"many\" } else { \"few\" });\n    }\n}\n";
    let python =
        "for _ in range(int(input())):\n    print('many' if input().count('a') >= 2 else 'few')\n";
    tree.write("p/problem.toml", spec)
        .write("p/solutions/count.rs", rust)
        .write("p/solutions/count.py", python);
    tree.write("p/tests/sample/1.in", "1\nb\n");
    let ran = tree
        .setter("harden p --for 5m --inputs 800 --seed 1 --save")
        .exits(0);
    ran.says("state not reset")
        .says("if count >= 1")
        .says(".count('a') > 2")
        .says("smallest cases")
        .says("small cases");
    tree.setter("verify p").exits(0);
}

#[test]
fn a_right_solution_that_fails_is_reported_and_its_tests_are_withheld() {
    let tree = odd_sum(DECLARED, "accepted = [\"solutions/other.c\"]");
    tree.write("p/solutions/other.c", sum_if("a[i] % 2 && i < 1000"));
    tree.setter("harden p --for 5m --inputs 500 --seed 1 --save")
        .exits(1)
        .says("A right solution fails")
        .says("solutions/other.c: WA");
    tree.setter("verify p").exits(0);
}
