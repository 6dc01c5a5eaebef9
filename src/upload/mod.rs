//! Sends exported packages to a judge's server.
//!
//! All that can be refused is refused before the first change. An upload that is cut off at any
//! point can be run again, and then neither stops at its own traces nor makes anything twice.

mod address;
pub mod domjudge;
mod http;
pub mod polygon;
mod state;

pub use address::{Address, Source};
pub use state::State;

use std::time::{Duration, Instant};

use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Judge {
    /// DOMjudge 8.3 to 10
    Domjudge,
    /// Polygon, where problems for Codeforces are prepared
    Polygon,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub force: bool,
    pub dry_run: bool,
}

/// What an upload tells the user while it works. The texts may hold the server's words.
pub enum Event {
    /// What goes on now.
    Working(String),
    /// What was done or, in a dry run, would be.
    Done(String),
    /// What the server says, and what is tried again.
    Remark(String),
    Finding(Diagnostic),
}

pub type Observer<'a> = &'a dyn Fn(Event);

impl Judge {
    pub fn name(self) -> &'static str {
        match self {
            Judge::Domjudge => "DOMjudge",
            Judge::Polygon => "Polygon",
        }
    }

    /// The two environment variables that hold its credentials.
    pub fn variables(self) -> [&'static str; 2] {
        match self {
            Judge::Domjudge => ["DOMJUDGE_USER", "DOMJUDGE_PASSWORD"],
            Judge::Polygon => ["POLYGON_API_KEY", "POLYGON_API_SECRET"],
        }
    }

    fn credentials(self) -> Result<[String; 2], Diagnostic> {
        let [first, second] = self.variables();
        let read = |name: &str| match std::env::var(name) {
            // A file with CRLF leaves its CR in a variable.
            Ok(value) if !value.trim().is_empty() => {
                Ok(value.trim_end_matches(['\r', '\n']).into())
            }
            _ => Err(Diagnostic::error(format!("{name} is not set"))
                .help(format!("set {first} and {second} in the environment"))),
        };
        Ok([read(first)?, read(second)?])
    }
}

/// Sixteen hexadecimal digits that differ on each call.
fn nonce() -> String {
    use std::hash::{BuildHasher, RandomState};
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// The pause between two looks at a server's work: the longer that takes, the longer the pause.
fn poll_pause(started: Instant) -> Duration {
    (started.elapsed() / 5).clamp(Duration::from_millis(200), Duration::from_secs(10))
}
