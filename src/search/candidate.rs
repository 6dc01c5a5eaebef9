//! A valid input that the reference has answered, and so one that could become a test.

use std::sync::Arc;
use std::time::Duration;

use super::Input;
use super::answer::{Answer, AnswerKind};
use super::feature::{Name, Record};
use super::input::FILE_BYTES;
use super::profile::Profile;
use crate::jury::Case;

/// Shorter times are mostly noise.
pub const LEAST_TIME: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Candidate {
    pub input: Input,
    pub case: Case,
    pub profile: Profile,
    /// `None` where it has no one answer: with several cases, or in a dialogue.
    pub answer: Option<Answer>,
    /// The reference's CPU time.
    pub time: Duration,
    pub found: Found,
    /// Whether it is one of the problem's tests, whose answer may be a stored one.
    pub is_test: bool,
    /// Set on one of the two inputs that lie on either side of a threshold.
    pub threshold: Option<Threshold>,
}

/// How an input was found, where that adds to its worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Found {
    /// At random, so that such inputs show how common each answer is.
    Drawn,
    /// One small change away from an input with another kind of answer, or grown from such an input.
    NearMiss {
        grown: bool,
    },
    /// With a number pushed as far as a validator program lets it go.
    ValidatorLimit,
    Otherwise,
}

/// The answer changes between two inputs that differ by one in one number.
#[derive(Clone)]
pub struct Threshold {
    pub name: Name,
    /// The number, on this side and on the other.
    pub values: [i64; 2],
    pub other_side: Arc<Candidate>,
}

impl Candidate {
    pub fn kind(&self) -> Option<&AnswerKind> {
        Some(&self.answer.as_ref()?.kind)
    }

    /// Whether it is short, and the reference answers it at once, so that many runs on it are cheap.
    pub fn is_quick(&self) -> bool {
        self.input.len() <= FILE_BYTES && self.time < LEAST_TIME
    }

    /// The number that its answer begins with.
    pub fn magnitude(&self) -> Option<f64> {
        self.answer.as_ref()?.magnitude
    }

    /// The input with the highest score holds the record.
    pub fn score(&self, record: Record) -> Option<f64> {
        match record {
            Record::Slowest => Some(self.time.as_secs_f64()),
            Record::Longest => Some(self.input.len() as f64),
            Record::HighestAnswer => self.magnitude(),
            Record::LowestAnswer => Some(-self.magnitude()?),
        }
    }
}
