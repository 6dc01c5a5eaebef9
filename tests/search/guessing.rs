//! A package has no declaration, so the search guesses one from its tests and its validator.

use crate::problems::c;
use crate::support::Tree;

fn package(validator: &str, solution: &str, tests: &[&str]) -> Tree {
    let tree = Tree::new();
    let about = "problem_format_version: 2025-09\nname: Guess\nlimits:\n  time_limit: 1\n";
    tree.write("p/problem.yaml", about)
        .write("p/input_validators/validate.c", c(validator))
        .write("p/submissions/accepted/right.c", c(solution));
    for (number, test) in tests.iter().enumerate() {
        let first = test.split_whitespace().next().unwrap();
        tree.write(&format!("p/data/secret/{number}.in"), test)
            .write(&format!("p/data/secret/{number}.ans"), format!("{first}\n"));
    }
    tree
}

const FIRST_NUMBER: &str = "int n; scanf(\"%d\", &n); printf(\"%d\\n\", n);";

#[test]
fn bounds_go_where_the_validator_has_them_and_a_tree_stays_a_tree() {
    let validator = "static int n, a, u, v, root[3001]; if (scanf(\"%d\", &n) != 1 || n < 2 || n > 3000) return 43;\
        for (int i = 0; i < n; i++) if (scanf(\"%d\", &a) != 1 || a < -50 || a > 777) return 43;\
        for (int i = 1; i < n; i++) { if (scanf(\"%d %d\", &u, &v) != 2 || u < 1 || v < 1 || u > n || v > n) return 43;\
            while (root[u]) u = root[u]; while (root[v]) v = root[v]; if (u == v) return 43; root[u] = v; }\
        return scanf(\"%d\", &a) == EOF ? 42 : 43;";
    // The tests have sorted values and edges with the lower end first, which the validator does not ask.
    let tests = [
        "3\n5 6 9\n1 2\n2 3\n",
        "5\n1 2 4 8 16\n1 2\n1 3\n3 4\n4 5\n",
    ];
    let tree = package(validator, FIRST_NUMBER, &tests);
    tree.write(
        "wrong.c",
        c(&FIRST_NUMBER.replace(", n)", ", n < 3000 ? n : 0)")),
    );
    tree.setter("harden p --for 5m --inputs 60 --seed 1 --out new")
        .says("repeat n - 1")
        .says("2 <= n <= 3000, -50 <= a <= 777")
        .says("tree(n, b, c)")
        .never_says("increasing")
        .never_says("c > b")
        .says("Wrote");
    assert!(tree.read("new/harden-counter-1.in").starts_with("3000\n"));
    assert_eq!(tree.read("new/harden-counter-1.ans"), "3000\n");
}

#[test]
fn cases_grids_and_kinds_of_line_are_recognised() {
    let layouts: [(&[&str], &str); 3] = [
        (
            &["2\n3\n1 2 3\n1\n7\n", "3\n2\n9 4\n4\n1 1 1 1\n2\n5 5\n"],
            "repeat n\n  m\n  a[m]",
        ),
        (
            &["2 3\n.#.\n##.\n", "3 2\n..\n#.\n.#\n"],
            "repeat n\n  a[m]:char",
        ),
        (
            &["3\nadd 5\nsum 1 2\nadd 7\n", "2\nsum 1 1\nadd 2\n"],
            "one of\n    \"add\" a\n    \"sum\" b c",
        ),
    ];
    for (tests, layout) in layouts {
        let tree = package(
            "char all[99]; return fread(all, 1, 99, stdin) < 99 ? 42 : 43;",
            FIRST_NUMBER,
            tests,
        );
        let ran = tree.setter("stress p --for 5m --inputs 10").exits(0);
        let words = |text: &str| {
            text.replace('|', "")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert!(
            words(&ran.text()).contains(&words(layout)),
            "{}",
            ran.text()
        );
    }
}
