//! The declared input, through the binary. The language itself is tested in `src/declaration/tests`.

mod optimiser;
mod random;
mod recipes;
mod shapes;
#[path = "../support/mod.rs"]
mod support;
mod verify;

use support::Tree;

const SPEC: &str = r#"format = 1
title = "Sum"

[constants]
MAX_N = 50

[input]
layout = """
n
a[n]
"""
constraints = [
  "1 <= n <= MAX_N",
  "0 <= a <= 1000",
]

[solutions]
reference = "sum.py"
"#;

/// A problem in `p/` that adds up an array, with `more` at the end of its spec.
fn problem(more: &str) -> Tree {
    let tree = Tree::new();
    tree.write("p/problem.toml", format!("{SPEC}{more}\n"))
        .write(
            "p/sum.py",
            "input()\nprint(sum(map(int, input().split())))\n",
        )
        .write("p/tests/sample/1.in", "2\n1 2\n");
    tree
}

const SUBTASKS: &str = r#"
[[generate]]
name = "small"
where = ["n == 3"]
subtask = "small"

[[generate]]
name = "large"
where = ["n == MAX_N", "a[1] == 0", "a[n] == 1000"]

[[subtask]]
name = "small"
points = 30
constraints = ["n <= 4"]

[[subtask]]
name = "full"
points = 70
tests = ["secret/*"]
"#;
