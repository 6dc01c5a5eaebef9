//! The words of CMS, which italy_yaml and TPS share.

use crate::problem::ScoreMode;

pub const SCORE_MODES: [(&str, ScoreMode); 3] = [
    ("max", ScoreMode::Max),
    ("max_subtask", ScoreMode::MaxSubtask),
    ("max_tokened_last", ScoreMode::MaxTokenedLast),
];

/// The values of `user_io`, each with whether a solution opens FIFOs.
pub const USER_IO: [(&str, bool); 2] = [("fifo_io", true), ("std_io", false)];
