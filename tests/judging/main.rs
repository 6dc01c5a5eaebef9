//! Every kind of problem: comparisons, checkers, interactors, passes, named files and subtasks.

#[path = "../support/mod.rs"]
mod support;

mod checkers;
mod communication;
mod comparisons;
mod graders;
mod interactors;
mod output_only;
mod passes;
mod subtasks;
mod testlib;

use serde_json::Value;
use support::Tree;

/// A C program with this body in `main`, whose arguments are `argv`.
fn c(body: &str) -> String {
    let headers = ["signal", "stdio", "stdlib", "string", "unistd"]
        .map(|name| format!("#include <{name}.h>\n"))
        .concat();
    format!("{headers}int main(int argc, char **argv) {{ {body} }}\n")
}

/// The result of `setter run` on a C program with this body.
fn run(tree: &Tree, body: &str) -> Value {
    tree.write("x.c", c(body)).setter("run p x.c --json").json()
}

#[track_caller]
fn assert_gets(tree: &Tree, body: &str, verdict: &str, words: &str) {
    let result = run(tree, body);
    assert!(
        result["verdict"] == verdict && result.to_string().contains(words),
        "expected {verdict} and {words:?} for `{body}`: {result:#}"
    );
}
