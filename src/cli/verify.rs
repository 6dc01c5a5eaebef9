//! `setter verify`

use std::path::PathBuf;
use std::time::Instant;

use super::session::{self, Common, Session};
use super::{Outcome, console};
use crate::read;
use crate::report::Report;
use crate::snapshot::Policy;
use crate::verify::Options;
use crate::write::terminal;

/// Check every problem under the paths
///
/// Builds the programs, generates and validates the inputs, has the reference write the answers,
/// holds each solution to what is expected of it, and compares the tests with the snapshot.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter verify                       every problem here, or the one you are in
  setter verify problems/a --accept   and take its changed snapshot
  setter verify contest.zip --json    a Kattis or Polygon package, for a script")]
pub struct Args {
    /// Problems, folders of problems or zipped packages [default: the working directory]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take changed snapshots, if every other check holds
    #[arg(long)]
    accept: bool,
    /// Run every solution on every test, also after it has failed as expected
    #[arg(long)]
    all: bool,
    /// Run accepted C and C++ with sanitizers, and Rust with overflow checks
    #[arg(long)]
    sanitize: bool,
    /// Also show each verdict and time, with a line for each test
    #[arg(short, long)]
    verbose: bool,
    /// Print the report as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    let started = Instant::now();
    let found = read::discover(&args.paths)?;
    let session = Session::start(&args.common, found.iter().map(|found| &found.site.boundary))?;
    let snapshot = if args.accept {
        Policy::Accept
    } else {
        Policy::Propose
    };
    let options = Options {
        all: args.all,
        sanitize: args.sanitize,
        snapshot,
        strict: session::in_ci(),
    };
    let mut problems = Vec::new();
    session.verify_each(
        &found,
        options,
        |verified| verified.report,
        |result| {
            let report = result.unwrap_or_else(|unreadable| *unreadable);
            if !args.json {
                session.print(&terminal::problem(&report));
            }
            if args.verbose && !args.json {
                session.print(&terminal::matrix(&report));
            }
            problems.push(report);
        },
    );
    session.finish();
    let report = Report::new(problems, session::unenforced());
    if args.json {
        console::print_json(&report)?;
    } else {
        console::print(&terminal::summary(&report, Some(started.elapsed())));
    }
    Ok(report.status.into())
}
