//! Solutions, the verdicts they can get, and what is expected of them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::program::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RTE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    #[serde(rename = "JE")]
    JudgeError,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub program: Program,
    pub kind: Kind,
    /// All must hold. [`Kind::expectation`] gives the usual one.
    pub expectations: Vec<Expectation>,
    pub timing: Timing,
    /// The tests on which its times count towards a derived limit.
    pub timed: Scope,
    /// Why it may get another verdict here than on its own judge.
    pub caveat: Option<String>,
    /// Whether a broken expectation is only a warning, as its format's own tool has it.
    pub advisory: bool,
}

/// The heading that a solution is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Accepted,
    /// Earns some of the points.
    Partial,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    /// Fails in any way.
    Rejected,
    /// May run out of time or memory, and is never wrong.
    BruteForce,
    /// Only its expectations, if it has any, say what it should get.
    Other,
}

/// What a solution's times say about the time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Fits,
    TooSlow,
    Irrelevant,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    /// Every test in scope gets a permitted verdict, and some test a required one if any is named.
    Tests {
        scope: Scope,
        permitted: Vec<Verdict>,
        required: Vec<Verdict>,
    },
    /// The verdict of a group, or of the whole solution, is one of these.
    Verdict {
        group: Option<usize>,
        one_of: Vec<Verdict>,
    },
    /// The score of a group, or of the whole solution, is within these bounds.
    Score {
        group: Option<usize>,
        low: f64,
        high: f64,
    },
    /// The checker says this on some test in scope.
    Message { scope: Scope, text: String },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    All,
    /// Sorted indices of tests, and what to call them in a message.
    Tests {
        label: String,
        tests: Vec<usize>,
    },
}

impl Verdict {
    /// The ways in which a solution can fail a test.
    pub const FAILURES: [Verdict; 5] = [
        Verdict::WrongAnswer,
        Verdict::TimeLimit,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
        Verdict::RuntimeError,
    ];

    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RTE",
            Verdict::CompileError => "CE",
            Verdict::JudgeError => "JE",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.code())
    }
}

impl Kind {
    pub const ALL: [Kind; 9] = [
        Kind::Accepted,
        Kind::Partial,
        Kind::WrongAnswer,
        Kind::TimeLimit,
        Kind::MemoryLimit,
        Kind::RuntimeError,
        Kind::Rejected,
        Kind::BruteForce,
        Kind::Other,
    ];

    /// Its key in `[solutions]`.
    pub fn key(self) -> &'static str {
        match self {
            Kind::Accepted => "accepted",
            Kind::Partial => "partial",
            Kind::WrongAnswer => "wrong-answer",
            Kind::TimeLimit => "time-limit",
            Kind::MemoryLimit => "memory-limit",
            Kind::RuntimeError => "runtime-error",
            Kind::Rejected => "rejected",
            Kind::BruteForce => "brute-force",
            Kind::Other => "other",
        }
    }

    pub fn expectation(self) -> Expectation {
        let (failures, must_fail): (&[Verdict], bool) = match self {
            Kind::Accepted => (&[], false),
            Kind::WrongAnswer => (&[Verdict::WrongAnswer], true),
            Kind::TimeLimit => (&[Verdict::TimeLimit], true),
            Kind::MemoryLimit => (&[Verdict::MemoryLimit], true),
            Kind::RuntimeError => (&[Verdict::RuntimeError], true),
            Kind::Rejected => (&Verdict::FAILURES, true),
            Kind::BruteForce => (&[Verdict::TimeLimit, Verdict::MemoryLimit], false),
            Kind::Partial | Kind::Other => (&Verdict::FAILURES, false),
        };
        Expectation::Tests {
            scope: Scope::All,
            permitted: [&[Verdict::Accepted], failures].concat(),
            required: if must_fail {
                failures.to_vec()
            } else {
                Vec::new()
            },
        }
    }
}

impl Solution {
    /// A solution of which just what its kind says is expected.
    pub fn new(program: Program, kind: Kind) -> Solution {
        let timing = match kind {
            Kind::Accepted => Timing::Fits,
            Kind::TimeLimit => Timing::TooSlow,
            _ => Timing::Irrelevant,
        };
        Solution {
            program,
            kind,
            expectations: vec![kind.expectation()],
            timing,
            timed: Scope::All,
            caveat: None,
            advisory: false,
        }
    }
}

impl Scope {
    pub fn contains(&self, test: usize) -> bool {
        match self {
            Scope::All => true,
            Scope::Tests { tests, .. } => tests.binary_search(&test).is_ok(),
        }
    }
}
