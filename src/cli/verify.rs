//! `setter verify`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use super::Outcome;
use super::results::Results;
use super::session::{self, Common, Session};
use crate::diagnostic::Diagnostic;
use crate::read::{self, Found};
use crate::report::Report;
use crate::shards::{self, Shard};
use crate::snapshot::Policy;
use crate::verify::Options;

/// Check every problem under the paths
///
/// Builds the programs, generates and validates the inputs, has the reference write the answers,
/// holds each solution to what is expected of it, and compares the tests with the snapshot.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter verify                       every problem here, or the one you are in
  setter verify problems/a --accept   and take its changed snapshot
  setter verify contest.zip --json    a Kattis or Polygon package, for a script
  setter verify --shard 2/8 --json    one machine's share of an archive")]
pub struct Args {
    /// Take changed snapshots, if every other check holds
    #[arg(long)]
    accept: bool,
    /// Verify only the Kth of N shares of the problems
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    results: Results,
    #[command(flatten)]
    common: Common,
}

/// What is verified, and how thoroughly.
#[derive(clap::Args)]
pub struct Scope {
    /// Problems, folders of problems or zipped packages [default: the working directory]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run every solution on every test, also after it has failed as expected
    #[arg(long)]
    all: bool,
    /// Run accepted C and C++ with sanitizers, and Rust with overflow checks
    #[arg(long)]
    sanitize: bool,
    /// Verify only the problems that differ from this git revision
    #[arg(long, value_name = "REV")]
    changed_since: Option<String>,
    /// Balance the shards by the costs in this earlier JSON report
    #[arg(long, value_name = "REPORT")]
    costs: Option<PathBuf>,
}

impl Scope {
    pub fn problems(&self) -> Result<Vec<Found>, Vec<Diagnostic>> {
        let found = read::discover(&self.paths)?;
        Ok(match &self.changed_since {
            Some(revision) => shards::changed_since(found, revision)?,
            None => found,
        })
    }

    pub fn earlier_report(&self) -> Result<Option<Report>, Diagnostic> {
        self.costs.as_deref().map(Report::load).transpose()
    }

    /// The same scope as arguments of `verify`.
    pub fn words(&self) -> Vec<OsString> {
        let mut words: Vec<OsString> = Vec::new();
        for path in &self.paths {
            words.push(PathBuf::from(".").join(path).into());
        }
        words.extend(self.all.then(|| "--all".into()));
        words.extend(self.sanitize.then(|| "--sanitize".into()));
        if let Some(revision) = &self.changed_since {
            words.push(format!("--changed-since={revision}").into());
        }
        if let Some(costs) = &self.costs {
            words.extend(["--costs".into(), costs.into()]);
        }
        words
    }
}

pub fn run(args: Args) -> Outcome {
    let started = Instant::now();
    args.results.check()?;
    let Scope { all, sanitize, .. } = args.scope;
    let (mut found, mut shard) = (args.scope.problems()?, None);
    if let Some(wanted) = args.shard {
        let earlier = args.scope.earlier_report()?;
        let (own, report) = wanted.take(found, earlier.as_ref(), &[all, sanitize], args.accept);
        (found, shard) = (own, Some(report));
    }
    let session = Session::start(&args.common, found.iter().map(|found| &found.site.boundary))?;
    let snapshot = if args.accept {
        Policy::Accept
    } else {
        Policy::Propose
    };
    let options = Options {
        all,
        exhaustive: false,
        sanitize,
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
            session.print(&args.results.problem(&report));
            problems.push(report);
        },
    );
    session.finish();
    let report = Report {
        shard,
        ..Report::new(problems, session::unenforced())
    };
    args.results.conclude(&report, Some(started.elapsed()))
}
