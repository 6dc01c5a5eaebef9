//! Verifies programming contest problems, from `cargo test` and as the `setter` command.
//!
//! To make each problem of a repository a test, add this to its `Cargo.toml`:
//!
//! ```toml
//! [[test]]
//! name = "problems"
//! harness = false
//! ```
//!
//! and this as `tests/problems.rs`:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     problem_setter::test_problems("problems")
//! }
//! ```

mod boundary;
mod cli;
mod declaration;
mod destination;
mod diagnostic;
mod engine;
mod export;
mod files;
mod formats;
mod import;
mod judge;
mod jury;
mod problem;
mod program;
mod read;
mod report;
mod sandbox;
mod scaffold;
mod search;
mod shards;
mod snapshot;
mod statement;
mod typed_toml;
mod units;
mod upload;
mod verify;
mod write;

use std::path::Path;
use std::process::ExitCode;

/// Runs one test for each problem under `folder`, taking the usual arguments of `cargo test`.
///
/// It must be all that `main` does: the sandbox starts its helper by running this program again.
pub fn test_problems(folder: impl AsRef<Path>) -> ExitCode {
    sandbox::serve_if_helper();
    cli::test_harness::run(folder.as_ref())
}

/// The `setter` command. It must be all that `main` does.
pub fn main() -> ExitCode {
    sandbox::serve_if_helper();
    cli::main()
}
