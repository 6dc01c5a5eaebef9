//! Small problems to search in. Their programs are C, which builds and starts at once.

use crate::support::Tree;

pub const DECLARED: &str = r#"
[input]
layout = """
n
a[n]
"""
constraints = ["1 <= n <= 3000", "1 <= a <= 10^9"]
"#;

/// A C program that reads `n` and `a`, and then runs `body`.
pub fn on_array(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint n, a[3005];\nint main(void) {{\n    \
         if (scanf(\"%d\", &n) != 1 || n < 1 || n > 3000) return 1;\n    \
         for (int i = 0; i < n; i++) if (scanf(\"%d\", a + i) != 1) return 1;\n    {body}\n}}\n"
    )
}

/// Prints the sum of those elements for which `condition` holds.
pub fn sum_if(condition: &str) -> String {
    on_array(&format!(
        "long long sum = 0;\n    for (int i = 0; i < n; i++) if ({condition}) sum += a[i];\n    printf(\"%lld\\n\", sum);"
    ))
}

/// In `p/`, the sum of an array's odd elements. `tables` come before `[solutions]`, `listed` in it.
pub fn odd_sum(tables: &str, listed: &str) -> Tree {
    let tree = Tree::new();
    let spec = format!(
        "format = 1\ntitle = \"Odd sum\"\n{tables}\n[solutions]\nreference = \"solutions/sum.c\"\n{listed}\n"
    );
    tree.write("p/problem.toml", spec)
        .write("p/solutions/sum.c", sum_if("a[i] % 2"))
        .write("p/tests/sample/1.in", "2\n1 2\n");
    tree
}

/// The number of nodes, or of elements, of the input that `stress` wrote to `found.in`.
pub fn found_size(tree: &Tree) -> usize {
    tree.read("found.in")
        .split_whitespace()
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

/// A C program whose `main` is `body`.
pub fn c(body: &str) -> String {
    format!(
        "#include <math.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
         int main(int argc, char **argv) {{\n    {body}\n}}\n"
    )
}

/// A C program that reads one number `n`, and prints `answer`.
pub fn of_n(answer: &str) -> String {
    c(&format!(
        "long long n;\n    scanf(\"%lld\", &n);\n    printf(\"%lld\\n\", (long long)({answer}));"
    ))
}

/// In `p/`, twice a number up to 9. `tables` come before `[solutions]`, `listed` in it.
pub fn double(tables: &str, listed: &str) -> Tree {
    let tree = Tree::new();
    let spec = format!(
        "format = 1\ntitle = \"Double\"\n[input]\nlayout = \"n\"\nconstraints = [\"1 <= n <= 9\"]\n\
         {tables}\n[solutions]\nreference = \"solutions/double.c\"\n{listed}\n"
    );
    tree.write("p/problem.toml", spec)
        .write("p/solutions/double.c", of_n("2 * n"))
        .write("p/tests/secret/two.in", "2\n");
    tree
}

/// The lines of the section "New tests" in a report of `harden`, each as its name and its reason.
pub fn new_tests(report: &str) -> Vec<(&str, &str)> {
    let section = report.split_once("New tests\n").expect("no new tests").1;
    let mut tests = Vec::new();
    for line in section.lines().take_while(|line| !line.is_empty()) {
        let (name, rest) = line.trim().split_once(' ').unwrap();
        tests.push((name, rest.trim().split_once("  ").unwrap().1));
    }
    tests
}
