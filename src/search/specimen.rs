//! A valid input with all that the search knows of it.

use std::time::Duration;

use super::Input;
use super::profile::Profile;
use crate::jury::Case;

#[derive(Clone)]
pub struct Specimen {
    pub input: Input,
    pub case: Case,
    pub profile: Profile,
    /// The kind of its answer. Empty where it has no one answer: with several cases, or a dialogue.
    pub kind: String,
    /// The number that its answer begins with.
    pub magnitude: Option<f64>,
    /// The same for answers with the same words.
    pub answer_id: Option<u64>,
    /// The reference's CPU time.
    pub time: Duration,
    pub lineage: Lineage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lineage {
    /// At random, so that such inputs show how common each answer is.
    Drawn,
    /// One small change away from an input with another kind of answer, or grown from such an input.
    NearMiss {
        grown: bool,
    },
    /// With a number pushed as far as a validator program lets it go.
    Edge,
    Other,
}

impl Lineage {
    /// A word in the names of such tests, by which a later search knows them.
    pub fn word(self) -> Option<&'static str> {
        match self {
            Lineage::NearMiss { .. } => Some("near-miss"),
            Lineage::Edge => Some("limit"),
            Lineage::Drawn | Lineage::Other => None,
        }
    }

    pub fn of_test(name: &str) -> Lineage {
        match name {
            _ if name.contains("near") => Lineage::NearMiss { grown: false },
            _ if name.contains("harden-limit") => Lineage::Edge,
            _ => Lineage::Other,
        }
    }
}
