//! How a problem decides whether an output is right.

use serde::{Deserialize, Serialize};

use super::Program;

#[derive(Clone, Debug)]
pub struct Judging {
    /// Applies where there is neither a checker nor an interactor.
    pub comparison: Comparison,
    /// With an interactor, it judges the file that the interactor wrote (testlib only).
    pub checker: Option<JuryProgram>,
    pub interactor: Option<JuryProgram>,
    /// Whether the checker must withstand malformed output.
    pub probe: bool,
    /// The most runs of a solution on one test; above 1 for a multi-pass problem.
    pub passes: u32,
    pub points: PointsScale,
    /// The file that solutions read, in place of standard input.
    pub input_file: Option<String>,
    /// The file that solutions write, in place of standard output.
    pub output_file: Option<String>,
}

/// What testlib's `points X` means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointsScale {
    /// Up to 1, a fraction of the test's points; above, points.
    #[default]
    FractionOrAbsolute,
    Absolute,
    Percent,
}

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct JuryProgram {
    pub program: Program,
    pub protocol: Protocol,
    pub args: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Protocol {
    #[default]
    Kattis,
    Testlib,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignore_case: bool,
    /// With either tolerance, tokens that are numbers in the answer are compared as numbers, and
    /// meeting one of the two is enough.
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spacing {
    /// Any white space separates tokens.
    #[default]
    Tokens,
    /// The same tokens on the same lines; blank lines at the end do not count.
    Lines,
    /// All white space is the same, byte for byte.
    Exact,
}

impl Default for Judging {
    fn default() -> Judging {
        Judging {
            comparison: Comparison::default(),
            checker: None,
            interactor: None,
            probe: true,
            passes: 1,
            points: PointsScale::default(),
            input_file: None,
            output_file: None,
        }
    }
}

impl Comparison {
    pub fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }
}
