//! Many problems: shards, merging, CI output, changes in git, and Slurm.

#[path = "../support/mod.rs"]
mod support;

mod changed;
mod ci;
mod shards;
mod slurm;

use serde_json::Value;
use support::Tree;

/// Problems `a` to `e`, of which `d` fails.
fn archive() -> Tree {
    let tree = Tree::new();
    ["a", "b", "c", "d", "e"]
        .iter()
        .for_each(|name| tree.add_sum(name, ""));
    tree.setter("verify --accept").exits(0);
    tree.write("d/tests/sample/1.ans", "4\n");
    tree
}

fn names(report: &Value) -> String {
    report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| problem["name"].as_str().unwrap())
        .collect()
}
