//! What a format's folder, tag or rule asks of a solution's verdicts.

use crate::problem::{Expectation, Kind, Scope, Verdict};

/// Every test gets a permitted verdict, and some test a required one if any is named.
#[derive(Clone)]
pub struct Allowed {
    pub permitted: Vec<Verdict>,
    pub required: Vec<Verdict>,
}

impl Allowed {
    /// One of these failures, and no other.
    pub fn only(failures: &[Verdict]) -> Allowed {
        Allowed {
            permitted: [&[Verdict::Accepted], failures].concat(),
            required: failures.to_vec(),
        }
    }

    /// One of these failures, and any other.
    pub fn at_least(failures: &[Verdict]) -> Allowed {
        Allowed {
            required: failures.to_vec(),
            ..Allowed::only(&Verdict::FAILURES)
        }
    }

    /// What a heading of the spec means.
    pub fn of(kind: Kind) -> Allowed {
        match kind.expectation() {
            Expectation::Tests {
                permitted,
                required,
                ..
            } => Allowed {
                permitted,
                required,
            },
            _ => Allowed::at_least(&[]),
        }
    }

    pub fn holds_for(&self, verdicts: &[Verdict]) -> bool {
        verdicts.iter().all(|own| self.permitted.contains(own))
            && (self.required.is_empty() || verdicts.iter().any(|own| self.required.contains(own)))
    }

    pub fn on(self, scope: Scope) -> Expectation {
        Expectation::Tests {
            scope,
            permitted: self.permitted,
            required: self.required,
        }
    }
}
