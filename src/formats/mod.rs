//! The facts about each format that both its reader and its writers need.
//!
//! Where a table has several words for one meaning, all are read and the first is written.

mod allowed;
pub mod cms;
pub mod kattis;
pub mod native;
pub mod polygon;

pub use allowed::Allowed;

use crate::problem::Comparison;

pub fn meaning_of<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    Some(table.iter().find(|row| row.0 == word)?.1)
}

pub fn word_for<T: PartialEq>(table: &[(&'static str, T)], meaning: T) -> &'static str {
    let row = table.iter().find(|row| row.1 == meaning);
    row.expect("a table has a word for each meaning").0
}

/// The tolerances that are set, by a format's names for both, the absolute and the relative one.
pub fn tolerances(comparison: Comparison, names: [&str; 3]) -> Vec<(&str, f64)> {
    let [both, absolute, relative] = names;
    match (comparison.absolute_tolerance, comparison.relative_tolerance) {
        (Some(first), Some(second)) if first == second => vec![(both, first)],
        (Some(first), Some(second)) => vec![(absolute, first), (relative, second)],
        (Some(only), None) => vec![(absolute, only)],
        (None, Some(only)) => vec![(relative, only)],
        (None, None) => Vec::new(),
    }
}
