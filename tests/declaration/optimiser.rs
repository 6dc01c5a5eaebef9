//! Keeps the sources clear of a fault in rustc 1.95's optimiser.
//!
//! Its pass `SimplifyComparisonIntegral` deletes `let found = x == CONSTANT` when a branch on
//! `found` follows, even if `found` is also used as a value on the way. That use then reads
//! rubbish. Inlining may bring the branch from a caller, so a function can look harmless alone.
//! Users build the two libraries with their own rustc, so no flag or version of ours avoids it.

use std::process::Command;

use regex::Regex;
use walkdir::WalkDir;

use super::support::{Ran, Tree, checkout};

/// This is the form in which a `bool` is most often used twice.
#[test]
fn no_source_adds_a_converted_bool_to_a_number() {
    let form = Regex::new(r"[-+*|^]= *[iu](size|[0-9]+)::from\(").unwrap();
    let mut found = Vec::new();
    for folder in ["src", "generators/src", "validators/src"] {
        for entry in WalkDir::new(checkout().join(folder)) {
            let path = entry.unwrap().into_path();
            if path.extension().is_none_or(|ending| ending != "rs") {
                continue;
            }
            for (index, line) in std::fs::read_to_string(&path).unwrap().lines().enumerate() {
                if form.is_match(line) {
                    found.push(format!("{}:{}", path.display(), index + 1));
                }
            }
        }
    }
    assert!(
        found.is_empty(),
        "write `if flag {{ x += 1 }}`, or convert a number on a line of its own: {found:#?}"
    );
}

/// This finds every form, in what the compiler really makes.
#[test]
fn the_optimiser_loses_no_comparison_in_the_libraries() {
    let tree = Tree::new();
    for library in ["generators", "validators"] {
        let mir = tree.path(&format!("{library}.mir"));
        let mut rustc = Command::new("rustc");
        rustc.args(["-O", "--edition=2021", "--crate-type=lib", "--emit=mir"]);
        rustc.arg(checkout().join(library).join("src/lib.rs"));
        Ran::of(rustc.arg("-o").arg(&mir)).exits(0);
        let script = checkout().join("tests/declaration/lost_comparisons.py");
        Ran::of(Command::new("python3").arg(script).arg(mir)).exits(0);
    }
}
