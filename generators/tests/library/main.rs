//! Tests of the library, directly and through a program that uses it.

#[path = "../../../validators/tests/library/bundle.rs"]
mod bundle;
mod counter_tests;
mod graphs;
mod pinned;
mod program;
mod values;

use std::collections::BTreeMap;
use std::fmt::Debug;

use generators::Rng;

/// Asserts that `draw` has so many `outcomes`, and gives each about equally often.
#[track_caller]
fn assert_uniform<T: Ord + Debug>(outcomes: usize, mut draw: impl FnMut(&mut Rng) -> T) {
    let mut rng = Rng::new(1);
    let mut counts = BTreeMap::new();
    for _ in 0..1000 * outcomes {
        *counts.entry(draw(&mut rng)).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), outcomes, "{counts:?}");
    let even = counts.values().all(|count| (880..1120).contains(count));
    assert!(even, "{counts:?}");
}

#[test]
fn bundle_compiles_in_every_edition() {
    bundle::assert_compiles_in_every_edition("rustc", "generator");
}

#[test]
#[ignore = "needs rustc-1.63"]
fn bundle_compiles_with_the_oldest_compiler() {
    bundle::assert_compiles_in_every_edition("rustc-1.63", "generator");
}

#[test]
fn source_lists_every_file() {
    bundle::assert_source_lists_every_file();
}
