//! How a problem decides whether an output is right.

use serde::{Deserialize, Serialize};

use crate::program::Program;

#[derive(Clone, Debug)]
pub struct Judging {
    pub task: Task,
    /// Applies where no program judges.
    pub comparison: Comparison,
    /// After an interactor, it judges the file that the interactor wrote (testlib only). After a
    /// manager, it judges what the manager printed.
    pub checker: Option<JuryProgram>,
    pub headers: Headers,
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

/// How a solution meets a test. A grader goes with several of these, and is part of the program.
#[derive(Clone, Debug, Default)]
pub enum Task {
    /// It reads the input and prints an output.
    #[default]
    Batch,
    /// It talks to this interactor.
    Interactive(JuryProgram),
    /// Contestants get the inputs, and hand in outputs. A solution is a program or a folder.
    OutputOnly,
    Communication(Communication),
}

/// A manager talks to several copies of the solution, which cannot talk to each other.
#[derive(Clone, Debug)]
pub struct Communication {
    /// Speaks the CMS protocol.
    pub manager: JuryProgram,
    pub processes: u32,
    /// Whether a copy gets the paths of two FIFOs, and not its standard streams.
    pub uses_fifos: bool,
    /// Whether a copy gets its index as its last argument.
    pub passes_index: bool,
}

/// Secret lines by which a private grader shows that it, and not the solution, read and wrote.
/// The tests themselves hold neither.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Headers {
    /// Put before each input when a solution runs.
    pub input: String,
    /// Each output must start with this, which is then taken off.
    pub output: String,
}

/// What a problem's checker, interactor or manager can give besides all or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PartialScores {
    No,
    Fractions,
    /// Points of its own, whatever the test is worth.
    Points,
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
    /// `INPUT ANSWER OUTPUT`, with the share of the points on stdout.
    Cms,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignore_case: bool,
    /// The tokens or, with [`Spacing::Lines`], the lines may come in any order. It goes with no
    /// tolerance, and not with [`Spacing::Exact`].
    #[serde(default)]
    pub any_order: bool,
    /// The program that it stands in for, and must agree with on every output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<StandIn>,
    /// With either tolerance, tokens that are numbers in the answer are compared as numbers, and
    /// meeting one of the two is enough.
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

/// The Kattis default validator, or one of testlib's standard checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StandIn {
    Kattis,
    Wcmp,
    Lcmp,
    Ncmp,
    Hcmp,
    Yesno,
    Nyesno,
    Rcmp,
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
            task: Task::Batch,
            headers: Headers::default(),
            probe: true,
            passes: 1,
            points: PointsScale::default(),
            input_file: None,
            output_file: None,
        }
    }
}

impl Judging {
    pub fn interactor(&self) -> Option<&JuryProgram> {
        match &self.task {
            Task::Interactive(interactor) => Some(interactor),
            _ => None,
        }
    }

    /// The interactor or the manager.
    pub fn partner(&self) -> Option<&JuryProgram> {
        match &self.task {
            Task::Interactive(interactor) => Some(interactor),
            Task::Communication(communication) => Some(&communication.manager),
            Task::Batch | Task::OutputOnly => None,
        }
    }

    /// The checker, and the interactor or the manager.
    pub fn programs(&self) -> impl Iterator<Item = &JuryProgram> {
        self.checker.iter().chain(self.partner())
    }

    /// Whether a run is a dialogue or has several passes, and so is no single output.
    pub fn takes_turns(&self) -> bool {
        self.partner().is_some() || self.passes > 1
    }

    /// No format says this, so the programs' code must.
    pub fn partial_scores(&self) -> PartialScores {
        let each = self.programs().map(|jury| jury.partial_scores(self.points));
        each.max().unwrap_or(PartialScores::No)
    }
}

impl Protocol {
    /// The protocol that a program's use of testlib.h leaves it.
    pub fn of_testlib(program: &Program) -> Option<Protocol> {
        let header = program.files.iter().find(|file| file.is_testlib());
        let calls = |name| program.mentions(name);
        if header.is_some_and(|header| header.is_testlib_for_kattis()) {
            Some(Protocol::Kattis)
        } else if header.is_some() && calls("registerChecker") {
            Some(Protocol::Cms)
        } else if calls("registerTestlibCmd") || calls("registerInteraction") {
            Some(Protocol::Testlib)
        } else {
            None
        }
    }
}

impl JuryProgram {
    pub fn partial_scores(&self, scale: PointsScale) -> PartialScores {
        const LIBRARIES: &[&str] = &["::partial", "Verdict.partial"];
        const TESTLIB: &[&str] = &[
            "quitp",
            "_points",
            "_pc(",
            "\"points ",
            "'points ",
            "\"points\"",
            "'points'",
            "partially correct",
        ];
        let says = |words: &[&str]| words.iter().any(|word| self.program.mentions(word));
        match self.protocol {
            Protocol::Cms => PartialScores::Fractions,
            Protocol::Kattis if says(&["score.txt", "%sscore.txt"]) => PartialScores::Points,
            Protocol::Kattis
                if says(&["score_multiplier", "%sscore_multiplier"]) || says(LIBRARIES) =>
            {
                PartialScores::Fractions
            }
            Protocol::Testlib if says(TESTLIB) => match scale {
                PointsScale::Absolute => PartialScores::Points,
                PointsScale::FractionOrAbsolute | PointsScale::Percent => PartialScores::Fractions,
            },
            _ => PartialScores::No,
        }
    }
}

impl Comparison {
    pub fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }
}
