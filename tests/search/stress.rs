//! Finding a failing input, and shrinking it.

use crate::problems::{DECLARED, c, found_size, odd_sum, on_array, sum_if};
use crate::support::{Tree, checkout};

const GENERATOR: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {\n\
    int n = atoi(argv[1]); srand(atoi(argv[2])); printf(\"%d\\n\", n);\n\
    for (int i = 0; i < n; i++) printf(\"%d%c\", 1 + rand() % 1000, i + 1 < n ? ' ' : '\\n');\n}\n";

#[test]
fn the_rules_that_contestants_proposed_end_at_their_smallest_trees() {
    let tree = Tree::new();
    let original = checkout().join("problems/odd-even-tree");
    let spec = "format = 1\ntitle = \"Tree\"\n[input]\nlayout = \"n\\nrepeat n - 1\\n  u v\"\n\
        constraints = [\"2 <= n <= 2000\", \"1 <= u, v <= n\", \"tree(n, u, v)\"]\n[solutions]\nreference = \"solutions/matching.rs\"\n";
    tree.write("p/problem.toml", spec).write(
        "p/solutions/matching.rs",
        std::fs::read(original.join("solutions/matching.rs")).unwrap(),
    );
    for (rule, smallest) in [("n % 2", 4), ("fork", 5), ("n % 2 || fork", 8)] {
        let source = format!(
            "#include <stdio.h>\nint n, u[2000], v[2000], degree[2001], leaves[2001], fork;\nint main(void) {{\n scanf(\"%d\", &n);\n\
             for (int i = 1; i < n; i++) scanf(\"%d %d\", u + i, v + i), degree[u[i]]++, degree[v[i]]++;\n\
             for (int i = 1; i < n; i++) fork |= (leaves[u[i]] += degree[v[i]] == 1) > 1 | (leaves[v[i]] += degree[u[i]] == 1) > 1;\n\
             puts({rule} ? \"Ketani\" : \"Nilswap\");\n}}\n"
        );
        tree.write("rule.c", source);
        tree.setter("stress p rule.c --for 2m --seed 1 --out found.in")
            .exits(1)
            .says("rule.c: WA");
        assert_eq!(found_size(&tree), smallest, "for {rule}");
        tree.setter("validate p found.in").exits(0);
    }
}

#[test]
fn elements_and_values_are_shrunk() {
    let tree = odd_sum(DECLARED, "");
    tree.write("wrong.c", sum_if("a[i] % 2 && a[i] < 500"));
    tree.setter("stress p wrong.c --for 2m --seed 1 --out found.in")
        .exits(1);
    let found = tree.read("found.in");
    let value: u32 = found.strip_prefix("1\n").unwrap().trim().parse().unwrap();
    assert!((501..2000).contains(&value), "{found}");
}

#[test]
fn a_failure_at_the_bound_alone_is_found() {
    let tree = odd_sum(DECLARED, "");
    tree.write("wrong.c", sum_if("a[i] % 2 && i < 2999"));
    tree.setter("stress p wrong.c --for 2m --seed 1 --out found.in")
        .exits(1);
    assert_eq!(found_size(&tree), 3000);
}

#[test]
fn a_right_solution_passes_and_nothing_is_written() {
    let tree = odd_sum(DECLARED, "");
    tree.write("right.c", sum_if("a[i] & 1"));
    tree.setter("stress p right.c --for 5m --inputs 100 --out found.in --save kept")
        .exits(0)
        .says("No failure: right.c passed");
    assert!(!tree.path("found.in").exists() && !tree.path("p/tests/secret").exists());
}

#[test]
fn without_a_file_the_right_solutions_are_compared() {
    let tree = odd_sum(DECLARED, "brute-force = [\"solutions/brute.c\"]");
    tree.write(
        "p/solutions/brute.c",
        sum_if("a[i] % 2 && (i == 0 || a[i] != a[i - 1])"),
    );
    tree.setter("stress p --for 2m --seed 1 --out found.in")
        .exits(1)
        .says("solutions/brute.c: WA");
    assert_eq!(tree.read("found.in"), "2\n1 1\n");
}

#[test]
fn a_brute_force_may_run_out_of_time_and_the_reference_may_not_crash() {
    let tree = odd_sum(
        &format!("[limits]\ntime = \"100ms\"\n{DECLARED}"),
        "brute-force = [\"solutions/brute.c\"]",
    );
    tree.write(
        "p/solutions/brute.c",
        sum_if("({ while (*(volatile int *)&n > 3); a[i] % 2; })"),
    );
    tree.setter("stress p --for 5m --inputs 60")
        .exits(0)
        .says("that it was fast enough for");
    tree.write(
        "p/solutions/sum.c",
        sum_if("({ if (n == 3) abort(); a[i] % 2; })"),
    );
    tree.setter("stress p --for 2m --seed 1 --out found.in")
        .exits(1)
        .says("solutions/sum.c: RTE");
    assert_eq!(found_size(&tree), 3);
}

#[test]
fn without_a_declaration_generators_make_inputs_and_the_validator_guides_shrinking() {
    let tree = odd_sum(
        "[input]\nvalidator = \"validator.c\"\n[stress]\nrun = [\"array {200..300} {seed}\"]",
        "",
    );
    let validator = on_array(
        "for (int i = 0; i < n; i++) if (a[i] < 1) return 1;\nreturn scanf(\"%d\", &n) != EOF;",
    );
    tree.write("p/validator.c", validator)
        .write("p/generators/array.c", GENERATOR);
    tree.write("wrong.c", sum_if("a[i] % 2 && i < 4"));
    tree.setter("stress p wrong.c --for 2m --seed 1 --out found.in")
        .exits(1);
    assert!(
        tree.read("found.in").starts_with("5\n1 1 1 1 "),
        "{}",
        tree.read("found.in")
    );
}

#[test]
fn with_no_validator_only_arguments_are_shrunk() {
    let tree = odd_sum(
        "[[generate]]\nname = \"big\"\nrun = \"array 3000 {seed}\"",
        "",
    );
    tree.write("p/generators/array.c", GENERATOR)
        .write("wrong.c", sum_if("a[i] % 2 && i < 20"));
    tree.setter("stress p wrong.c --for 2m --seed 1 --out found.in")
        .exits(1);
    assert!(
        (21..40).contains(&found_size(&tree)),
        "{}",
        tree.read("found.in")
    );
}

#[test]
fn the_checker_decides() {
    let tree = odd_sum(&format!("{DECLARED}[output]\nchecker = \"checker.c\""), "");
    let same_parity = "#include <stdio.h>\nint main(int argc, char **argv) { long long answer, output;\n\
        fscanf(fopen(argv[2], \"r\"), \"%lld\", &answer); scanf(\"%lld\", &output); return (answer - output) % 2 ? 43 : 42; }\n";
    tree.write("p/checker.c", same_parity)
        .write("other.c", sum_if("1"))
        .write("wrong.c", sum_if("i > 0"));
    tree.setter("stress p other.c --for 5m --inputs 100")
        .exits(0);
    tree.setter("stress p wrong.c --for 2m --out found.in")
        .exits(1);
    assert_eq!(tree.read("found.in"), "1\n1\n");
}

#[test]
fn the_interactor_decides() {
    let tree = Tree::new();
    let spec = "format = 1\ntitle = \"Echo\"\n[input]\nlayout = \"x\"\nconstraints = [\"1 <= x <= 1000\"]\n\
        [output]\ninteractor = \"interactor.c\"\n[solutions]\nreference = \"solutions/echo.c\"\n";
    let interactor = "#include <stdio.h>\nint main(int argc, char **argv) { int x, y = 0; fscanf(fopen(argv[1], \"r\"), \"%d\", &x);\n\
        printf(\"%d\\n\", x); fflush(stdout); scanf(\"%d\", &y); return x == y ? 42 : 43; }\n";
    let echo = |kind: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int x; scanf(\"%d\", &x); printf(\"%d\\n\", ({kind})x); }}\n"
        )
    };
    tree.write("p/problem.toml", spec)
        .write("p/interactor.c", interactor)
        .write("p/solutions/echo.c", echo("int"));
    tree.write("wrong.c", echo("signed char"));
    tree.setter("stress p wrong.c --for 2m --out found.in")
        .exits(1);
    assert_eq!(tree.read("found.in"), "128\n");
}

#[test]
fn slow_finds_the_shape_that_is_too_slow() {
    let tree = odd_sum(&format!("[limits]\ntime = \"100ms\"\n{DECLARED}"), "");
    tree.write("slow.c", sum_if("({ while (*(volatile int *)&n > 2000 && a[0] == a[n / 2] && a[0] == a[n - 1]); a[i] % 2; })"));
    tree.setter("stress p slow.c --slow --for 2m --seed 1 --out found.in")
        .exits(1)
        .says("slow.c: TLE");
    assert!(found_size(&tree) > 2000);
    tree.setter("stress p --slow --for 5m --inputs 30")
        .exits(0)
        .says("solutions/sum.c: AC");
}

#[test]
fn a_file_that_cannot_be_tried_is_not_a_find() {
    let tree = odd_sum(DECLARED, "");
    tree.write("broken.c", "int main(");
    tree.setter("stress p broken.c")
        .exits(2)
        .says("does not compile");
    tree.setter("stress p missing.c")
        .exits(2)
        .says("there is no file");
    tree.setter("stress p --for soon")
        .exits(2)
        .says("is not a time");
}

#[test]
fn no_source_test_or_snapshot_is_replaced_by_an_input() {
    let tree = Tree::with_sum("");
    tree.setter("verify p --accept").exits(0);
    tree.write("wrong.c", c("puts(\"0\");"));
    for out in [
        "p/solutions/sum.c",
        "p/problem.toml",
        "p/tests/sample/1.in",
        "p/snapshots/p.snap",
        "wrong.c",
    ] {
        let before = tree.read(out);
        tree.setter(&format!("stress p wrong.c --out {out}"))
            .exits(2);
        assert_eq!(tree.read(out), before);
    }
}

#[test]
fn a_hash_with_a_fixed_base_and_modulus_is_broken() {
    let tree = Tree::new();
    let spec = "format = 1\ntitle = \"Same\"\n[input]\nlayout = \"s:word\\nt:word\"\n\
        constraints = [\"s matches [a-z]+\", \"t matches [a-z]+\", \"1 <= len(s) <= 40\", \"1 <= len(t) <= 40\"]\n\
        [solutions]\nreference = \"solutions/same.c\"\n";
    let read = "static char s[2][2001]; scanf(\"%s %s\", s[0], s[1]);";
    let hashed = "const long long BASE = 1543, MOD = 1e9 + 9; long long h[2] = {0, 0};\
        for (int i = 0; i < 2; i++) for (char *c = s[i]; *c; c++) h[i] = (h[i] * BASE + *c) % MOD;";
    tree.write("p/problem.toml", spec)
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
    tree.setter("stress p hash.c --for 2m --seed 1 --out found.in")
        .exits(1);
    let hash = |word: &str| {
        word.bytes().fold(0, |hash, letter| {
            (hash * 1543 + u64::from(letter)) % 1_000_000_009
        })
    };
    let found = tree.read("found.in");
    let (first, second) = found.trim().split_once('\n').unwrap();
    assert!(first != second && hash(first) == hash(second), "{found}");
}

#[test]
fn slow_goes_by_counts_where_times_are_too_short_to_tell() {
    let tree = odd_sum(&DECLARED.replace("3000", "300"), "");
    let insertion_sort = "for (int i = 1; i < n; i++) for (int j = i; j > 0 && a[j - 1] > a[j]; j--) \
        { int t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; }\n\
        long long sum = 0; for (int i = 0; i < n; i++) sum += a[i] % 2 * a[i]; printf(\"%lld\\n\", sum);";
    tree.write("sort.c", on_array(insertion_sort));
    tree.setter("stress p sort.c --slow --for 5m --inputs 150 --seed 1 --out found.in")
        .exits(0)
        .says("steps, the most of any input found");
    let found = tree.read("found.in");
    let a: Vec<u32> = found
        .split_whitespace()
        .skip(1)
        .map(|own| own.parse().unwrap())
        .collect();
    let inversions: usize = (0..a.len())
        .map(|j| a[..j].iter().filter(|&&x| x > a[j]).count())
        .sum();
    assert!(inversions > 300 * 299 / 2 * 9 / 10, "{inversions}");
}
