//! Stored recipes give the same bytes for good.
//!
//! A line of `pinned.txt` is a declaration of `recipes.toml`, a version, the steps, and the start
//! of the SHA-256 of the input. Add lines for a new step or version; never change one.

use sha2::{Digest, Sha256};

use super::support::Tree;

/// A problem in `p/` with a declaration of `recipes.toml`, and `more` at the end of its spec.
pub fn declared(name: &str, more: &str) -> Tree {
    let all: toml::Table = include_str!("recipes.toml").parse().unwrap();
    let input = all[name].as_table().unwrap();
    let tree = Tree::new();
    tree.write("p/zero.py", "print(0)\n").write(
        "p/problem.toml",
        format!(
            "format = 1\ntitle = 'P'\n[input]\n{input}[solutions]\nreference = 'zero.py'\n{more}"
        ),
    );
    tree
}

/// The input that steps make, given with commas between them.
fn made(name: &str, version: &str, steps: &str, more: &str) -> String {
    let steps: Vec<&str> = steps.split(", ").collect();
    let entry = format!("[[generate]]\nname = 'a'\nversion = {version}\nsteps = {steps:?}\n{more}");
    declared(name, &entry)
        .setter("generate p --test secret/a")
        .exits(0)
        .stdout
}

#[test]
fn every_pinned_recipe_keeps_its_bytes() {
    let mut changed = Vec::new();
    for line in include_str!("pinned.txt").lines() {
        let [name, version, steps, pinned] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let hash = Sha256::digest(made(name, version, steps, ""));
        let hash: String = hash[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        if hash != pinned {
            changed.push(format!("{line} is now {hash}"));
        }
    }
    assert!(changed.is_empty(), "{changed:#?}");
}

#[test]
fn from_version_2_the_name_of_a_count_changes_nothing() {
    let steps = "draw small 1, grow full 1, change 2";
    assert_ne!(
        made("lines-t", "1", steps, ""),
        made("lines-q", "1", steps, "")
    );
    assert_eq!(
        made("lines-t", "2", steps, ""),
        made("lines-q", "2", steps, "")
    );
}

#[test]
fn from_version_2_steps_keep_to_their_subtask() {
    let more = "subtask = 's'\n[[subtask]]\nname = 's'\npoints = 100\nconstraints = ['n <= 10']";
    assert!(made("permutation", "2", "shape largest 0", more).starts_with("10\n"));
    let grown = made("permutation", "2", "draw tiny 1, grow full 1", more);
    assert!(grown.split_whitespace().count() <= 11, "{grown}");
}
