//! The words among which keys of `problem.toml` choose. The first of each table is the default.

use crate::problem::{PointsScale, Protocol, ScoreMode, Spacing, SubtaskRule};

pub const COMPARISONS: [(&str, Spacing); 3] = [
    ("tokens", Spacing::Tokens),
    ("lines", Spacing::Lines),
    ("exact", Spacing::Exact),
];
pub const PROTOCOLS: [(&str, Protocol); 3] = [
    ("kattis", Protocol::Kattis),
    ("testlib", Protocol::Testlib),
    ("cms", Protocol::Cms),
];
/// With whether any order is right.
pub const ORDERS: [(&str, bool); 2] = [("given", false), ("any", true)];
/// With whether a solution opens FIFOs.
pub const CHANNELS: [(&str, bool); 2] = [("streams", false), ("fifos", true)];
pub const POINTS: [(&str, PointsScale); 3] = [
    ("fraction", PointsScale::FractionOrAbsolute),
    ("absolute", PointsScale::Absolute),
    ("percent", PointsScale::Percent),
];
pub const SCORE_MODES: [(&str, ScoreMode); 3] = [
    ("max-subtask", ScoreMode::MaxSubtask),
    ("max", ScoreMode::Max),
    ("max-tokened-last", ScoreMode::MaxTokenedLast),
];
pub const SCORINGS: [(&str, SubtaskRule); 3] = [
    ("all-or-nothing", SubtaskRule::AllOrNothing),
    ("sum", SubtaskRule::Sum),
    ("min", SubtaskRule::Min),
];

pub const fn words<T, const N: usize>(table: &[(&'static str, T); N]) -> [&'static str; N] {
    let (mut words, mut index) = ([""; N], 0);
    while index < N {
        words[index] = table[index].0;
        index += 1;
    }
    words
}
