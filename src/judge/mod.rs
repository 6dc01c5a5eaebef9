//! Derives verdicts and scores from measurements. Nothing here runs a program.

mod any_order;
mod compare;
mod expectation;
mod limits;
mod protocol;
mod score;
mod stand_in;

use std::io::{self, BufRead};

pub use any_order::unordered_items;
pub use compare::{Difference, Pieces, Spot, number};
pub use expectation::{Results, Unmet, unmet};
pub use limits::{failure, jury_failure, together};
pub use protocol::{Decision, FEEDBACK, Ruling, Score, ruling};
pub use score::{Mark, aggregate, grading_order, is_full, member_marks, solution_verdict};
pub use stand_in::may_refuse_answer;

use crate::problem::Comparison;

/// The built-in comparison. `None` if the output matches the answer.
pub fn compare(
    rules: &Comparison,
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
) -> io::Result<Option<Difference>> {
    if rules.any_order {
        any_order::compare(rules, answer, output)
    } else {
        compare::in_order(rules, answer, output)
    }
}
