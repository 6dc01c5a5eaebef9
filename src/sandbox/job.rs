//! What to run and what came of it, as plain data.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Of all threads and child processes together.
    pub cpu: Duration,
    /// Time spent waiting for a core, for the harness or for the other side of a dialogue does not count.
    pub wall: Duration,
    /// Resident bytes of all processes together. The stack may take all of them.
    pub memory: u64,
    /// Bytes on standard output, and in each file written.
    pub output: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    /// The first word is an absolute path.
    #[serde(with = "super::os_text")]
    pub command: Vec<OsString>,
    /// The whole environment.
    #[serde(with = "super::os_text")]
    pub env: Vec<(OsString, OsString)>,
    /// The working directory and the only writable place. The caller creates and empties it.
    ///
    /// In some containers `chmod` fails there too, so what a linker leaves in it may not be executable yet.
    #[serde(with = "super::os_text")]
    pub dir: PathBuf,
    /// Files or folders that may be read and executed besides the system's own. Missing ones are ignored.
    #[serde(with = "super::os_text")]
    pub read: Vec<PathBuf>,
    pub limits: Limits,
    /// Whether the program is instrumented, and fills in [`Outcome::counts`].
    pub is_counted: bool,
}

/// A program's standard input: seekable, read-only, and also readable through `/dev/stdin`.
#[derive(Clone, Copy, Debug)]
pub enum Stdin<'a> {
    Empty,
    Bytes(&'a [u8]),
    File(&'a Path),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub exit: Exit,
    /// Set whether the program was stopped for it or ended by itself.
    pub exceeded: Option<Limit>,
    pub cpu: Duration,
    /// As [`Limits::wall`] counts it.
    pub wall: Duration,
    /// In bytes.
    pub peak_memory: u64,
    /// Lossy; the head and the tail of a long one.
    pub stderr: String,
    /// For an instrumented program: each edge of its code that it took, and how often. Sorted.
    pub counts: Vec<(u16, u64)>,
}

impl Exit {
    /// From what `wait` gives.
    pub(super) fn of_status(status: i32) -> Exit {
        if libc::WIFEXITED(status) {
            Exit::Code(libc::WEXITSTATUS(status))
        } else {
            Exit::Signal(libc::WTERMSIG(status))
        }
    }
}

impl Outcome {
    /// Whether it ended by itself, with one of these statuses.
    pub fn exited_with(&self, statuses: &[i32]) -> bool {
        self.exceeded.is_none() && matches!(self.exit, Exit::Code(code) if statuses.contains(&code))
    }
}

const SIGNAL_NAMES: [(i32, &str); 17] = [
    (libc::SIGABRT, "SIGABRT"),
    (libc::SIGALRM, "SIGALRM"),
    (libc::SIGBUS, "SIGBUS"),
    (libc::SIGFPE, "SIGFPE"),
    (libc::SIGHUP, "SIGHUP"),
    (libc::SIGILL, "SIGILL"),
    (libc::SIGINT, "SIGINT"),
    (libc::SIGKILL, "SIGKILL"),
    (libc::SIGPIPE, "SIGPIPE"),
    (libc::SIGQUIT, "SIGQUIT"),
    (libc::SIGSEGV, "SIGSEGV"),
    (libc::SIGSYS, "SIGSYS"),
    (libc::SIGTERM, "SIGTERM"),
    (libc::SIGTRAP, "SIGTRAP"),
    (libc::SIGUSR1, "SIGUSR1"),
    (libc::SIGXCPU, "SIGXCPU"),
    (libc::SIGXFSZ, "SIGXFSZ"),
];

impl Limit {
    pub fn name(self) -> &'static str {
        match self {
            Limit::Cpu => "CPU time",
            Limit::Wall => "wall time",
            Limit::Memory => "memory",
            Limit::Output => "output",
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Exit::Code(code) => write!(f, "exit status {code}"),
            Exit::Signal(signal) => match SIGNAL_NAMES.iter().find(|known| known.0 == signal) {
                Some((_, name)) => write!(f, "signal {name}"),
                None => write!(f, "signal {signal}"),
            },
        }
    }
}
