//! The commands agree on every kind of problem: what `verify` accepts, `stress` accepts;
//! `harden --save` leaves it passing; and an export that is read back gives the same results.
//!
//! A new kind of task is a new problem in `kinds.rs`, and a new row of the table here.

#[path = "../support/mod.rs"]
mod support;

mod kinds;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use support::Tree;

/// By the stem of each solution's file: the verdicts of its runs, and its score. A judge may call
/// a solution with some points accepted, and may give points for a problem that has none.
fn results(report: &Value, is_scored: bool) -> BTreeMap<String, (BTreeSet<String>, Option<f64>)> {
    let mut all = BTreeMap::new();
    for solution in report["problems"][0]["solutions"].as_array().unwrap() {
        let path = std::path::Path::new(solution["name"].as_str().unwrap());
        let runs = solution["tests"].as_array().unwrap().iter();
        let verdicts = runs.map(|run| run["verdict"].to_string()).collect();
        let score = solution["score"].as_f64().filter(|_| is_scored);
        // CMS has a fixed name for the reference.
        let stem = path
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .replace("solution", "sum");
        all.insert(stem, (verdicts, score));
    }
    all
}

fn assert_exports_agree(tree: &Tree, targets: &[&str]) {
    let report = tree
        .setter("verify p --accept --all --json")
        .exits(0)
        .json();
    let is_scored = report["problems"][0]["points"].is_number();
    let ours = results(&report, is_scored);
    assert!(ours.len() >= 3, "{ours:?}");
    for (index, target) in targets.iter().enumerate() {
        tree.setter(&format!("export p --to {target} --out out{index}"))
            .exits(0);
        let theirs = tree
            .setter(&format!("verify out{index} --all --json"))
            .exits(0)
            .json();
        assert_eq!(results(&theirs, is_scored), ours, "through {target}");
    }
}

fn assert_searches_agree(tree: &Tree) {
    tree.setter("stress p --inputs 100 --seed 1").exits(0);
    tree.setter("stress p p/solutions/wrong.c --for 60s --seed 1")
        .exits(1);
    let hardened = tree.setter("harden p --inputs 60 --seed 1 --save");
    // It exits with 1 where it withholds a test that would take a solution off its score.
    assert!([0, 1].contains(&hardened.status), "{}", hardened.text());
    tree.setter("verify p").exits(0);
}

/// Each row names a kind, the targets that take it, and whether CMS does.
macro_rules! agreement {
    ($($kind:ident: [$($target:expr),*] $($cms:ident)?;)*) => {$(
        mod $kind {
            use super::*;

            #[test]
            fn here_and_in_exports() {
                let tree = kinds::$kind();
                assert_exports_agree(&tree, &[$($target),*]);
                assert_searches_agree(&tree);
            }

            $(
                #[test]
                #[ignore = "needs typst"]
                fn $cms() {
                    assert_exports_agree(&kinds::$kind(), &["cms"]);
                }
            )?
        }
    )*};
}

const KATTIS: &str = "kattis";
const LEGACY: &str = "kattis-legacy";
const DOMJUDGE: &str = "domjudge --domjudge-version 10";
const POLYGON: &str = "polygon";

agreement! {
    tokens: [KATTIS, LEGACY, DOMJUDGE, POLYGON] in_cms;
    tolerance: [KATTIS, LEGACY, DOMJUDGE, POLYGON] in_cms;
    any_order: [KATTIS, LEGACY, DOMJUDGE, POLYGON] in_cms;
    subtasks: [KATTIS, LEGACY, DOMJUDGE, POLYGON] in_cms;
    kattis_checker_with_parts_of_points: [KATTIS, LEGACY, DOMJUDGE] in_cms;
    testlib_checker: [KATTIS, LEGACY, DOMJUDGE, POLYGON] in_cms;
    kattis_interactor: [KATTIS, LEGACY, DOMJUDGE, POLYGON] in_cms;
    testlib_interactor_and_checker: [KATTIS, LEGACY, DOMJUDGE, POLYGON];
    kattis_passes: [KATTIS, DOMJUDGE];
    testlib_passes: [POLYGON];
    grader: [KATTIS] in_cms;
    output_only: [] in_cms;
    communication: [] in_cms;
}
