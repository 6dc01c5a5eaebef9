//! The settings of an adapter: code added to a program so that it answers in the protocol of
//! testlib or of CMS. Called with a feedback folder it answers as on Kattis, which is how
//! converters such as p2d go on to call a Polygon checker.

use crate::problem::Protocol;

#[derive(Clone, Debug)]
pub struct Adapter {
    pub role: Role,
    /// The protocol of the program inside.
    pub speaks: Protocol,
    pub args: Vec<String>,
    /// Answer as CMS expects, and not as testlib does.
    pub cms: bool,
    /// Turn a part of the points into a rejection.
    pub whole: bool,
    /// What every test is worth, for a program that gives points and not a fraction; or 0.
    pub worth: f64,
    /// testlib points up to this are a fraction.
    pub fractions_up_to: f64,
    /// Leave a partial score in the interactor's output, for the checker to repeat.
    pub relays: bool,
    /// Use the working directory for feedback, as the judge looks there for the next pass.
    pub feedback_here: bool,
    /// Say nothing on failure, as the judge takes any message for a wrong answer.
    pub fails_silently: bool,
    /// Let the program write to the judge's standard error, as its messages need no translation.
    pub keeps_stderr: bool,
    /// How many bytes of a grader's secret lines stand before the input, and before the answer and
    /// the output. The program sees none of them.
    pub input_header: usize,
    pub output_header: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
    /// Keeps the arguments and the streams that CMS gives it.
    Manager,
    /// With the exit statuses that mean valid.
    Validator(&'static [i32]),
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Role::Checker => "checker",
            Role::Interactor => "interactor",
            Role::Manager => "manager",
            Role::Validator(_) => "validator",
        }
    }
}

impl Adapter {
    pub fn new(role: Role, speaks: Protocol, args: Vec<String>) -> Adapter {
        Adapter {
            role,
            speaks,
            args,
            cms: false,
            whole: true,
            worth: 0.0,
            fractions_up_to: 1.0,
            relays: false,
            feedback_here: false,
            fails_silently: false,
            keeps_stderr: false,
            input_header: 0,
            output_header: 0,
        }
    }

    /// The templates know each setting by these names.
    pub(super) fn switches(&self) -> [(&'static str, bool); 11] {
        [
            ("INTERACTS", self.role == Role::Interactor),
            ("MANAGES", self.role == Role::Manager),
            ("VALIDATES", matches!(self.role, Role::Validator(_))),
            ("SPEAKS_KATTIS", self.speaks == Protocol::Kattis),
            ("SPEAKS_CMS", self.speaks == Protocol::Cms),
            ("CMS", self.cms),
            ("WHOLE", self.whole),
            ("RELAYS", self.relays),
            ("FEEDBACK_HERE", self.feedback_here),
            ("FAILS_SILENTLY", self.fails_silently),
            ("KEEPS_STDERR", self.keeps_stderr),
        ]
    }

    pub(super) fn reals(&self) -> [(&'static str, f64); 2] {
        [
            ("WORTH", self.worth),
            ("FRACTIONS_UP_TO", self.fractions_up_to),
        ]
    }

    pub(super) fn integers(&self) -> [(&'static str, i32); 4] {
        let valid = if let Role::Validator(valid) = self.role {
            valid
        } else {
            &[]
        };
        [
            ("VALID", valid.first().copied().unwrap_or(0)),
            ("ALSO_VALID", valid.last().copied().unwrap_or(0)),
            ("INPUT_HEADER", self.input_header as i32),
            ("OUTPUT_HEADER", self.output_header as i32),
        ]
    }
}
