//! The built-in languages in the sandbox, and what `setter.toml` can change about them.

#[path = "../support/mod.rs"]
mod support;

mod built_in;
mod forks;
mod programs;
mod sanitize;
mod table;

use support::{Ran, Tree};

/// Judges a file or folder on the sum problem.
#[track_caller]
fn judge(tree: &Tree, args: &str, verdict: &str) -> Ran {
    let ran = tree.setter(&format!("run p {args} --json"));
    assert_eq!(ran.json()["verdict"], verdict, "{}", ran.text());
    ran
}
