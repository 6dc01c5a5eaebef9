//! The cache never changes a result, and reruns only what an edit touches.

#[path = "../support/mod.rs"]
mod support;

mod damage;
mod edits;
mod machine;
mod outside;
mod random_edits;
mod upkeep;

use serde_json::Value;
use support::{Ran, SUM, Tree};

const SPEC: &str = r#"accepted = ["solutions/helped.c"]
wrong-answer = ["solutions/wrong.c"]
[constants]
MAX = 100
[input]
validator = "validator.c"
[limits]
time = "2s"
[[generate]]
name = "long"
run = "padded {index}"
count = 2
"#;

/// A problem with a header, a validator, and tests too large to lie in a record.
fn problem() -> Tree {
    let tree = Tree::with_sum(SPEC).with_own_cache();
    tree.write(
        "p/solutions/helped.c",
        format!("#include \"add.h\"\n{}", SUM.replace("a + b", "ADD(a, b)")),
    );
    tree.write("p/solutions/add.h", "#define ADD(a, b) a + b\n")
        .write("p/solutions/wrong.c", SUM.replace("a + b", "a * b"));
    tree.write("p/validator.c", "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); return a > MAX || b > MAX; }\n");
    tree.write("p/generators/padded.c", "#include <stdio.h>\nint main(int n, char **v) { printf(\"%s 7%2000s\\n\", v[1], \"\"); }\n");
    tree.write(
        "p/tests/secret/typed.in",
        format!("4 5{}\n", " ".repeat(20_000)),
    );
    tree
}

/// The report of a verify, without what is measured.
fn results(ran: &Ran) -> Value {
    fn strip(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|name, _| {
                    !["cpu_ms", "memory_kib", "cached", "cost_ms", "build_cost_ms"]
                        .contains(&name.as_str())
                });
                fields.values_mut().for_each(strip);
            }
            Value::Array(items) => items.iter_mut().for_each(strip),
            _ => {}
        }
    }
    let mut report = ran.json();
    strip(&mut report);
    report
}

/// The distinct actions that a verify runs, without their tests and reasons, sorted.
fn actions(tree: &Tree, flags: &str) -> Vec<String> {
    let ran = tree.setter(&format!("verify p --accept --explain {flags}"));
    let lines = ran
        .stderr
        .lines()
        .filter(|line| !line.starts_with("hash ") && !line.starts_with("find "));
    let mut actions: Vec<String> = lines
        .map(|line| {
            line.split(" because ")
                .next()
                .unwrap()
                .split(" on ")
                .next()
                .unwrap()
                .replace("p/", "")
        })
        .collect();
    actions.sort();
    actions.dedup();
    actions
}
