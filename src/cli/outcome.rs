//! How a command ends.

use std::io;

use crate::diagnostic::Diagnostic;
use crate::report::Status;

pub type Outcome = Result<Exit, Failure>;

/// The exit statuses of the contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Holds = 0,
    CheckFailed = 1,
    NotUnderstood = 2,
}

/// What stopped a command, still to be shown. From a diagnostic, it means "not understood".
pub struct Failure {
    pub diagnostics: Vec<Diagnostic>,
    pub exit: Exit,
}

impl Exit {
    pub fn holds_if(holds: bool) -> Exit {
        if holds {
            Exit::Holds
        } else {
            Exit::CheckFailed
        }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Exit {
        if status == Status::Unreadable {
            Exit::NotUnderstood
        } else {
            Exit::holds_if(status.holds())
        }
    }
}

impl Failure {
    /// The problem was understood, and something in it does not work.
    pub fn check(diagnostics: impl Into<Vec<Diagnostic>>) -> Failure {
        Failure {
            diagnostics: diagnostics.into(),
            exit: Exit::CheckFailed,
        }
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Failure {
        Failure {
            diagnostics,
            exit: Exit::NotUnderstood,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        vec![diagnostic].into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Diagnostic::from(error).into()
    }
}
