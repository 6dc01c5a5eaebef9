//! What verifying found, as plain data. Its JSON form is the output of `--json`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Severity};
use crate::files;
use crate::problem::{Kind, Verdict};

/// The version of the JSON form. Fields may be added without changing it.
pub const FORMAT: u32 = 1;
const MAX_REPORT_BYTES: u64 = 2 << 30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    /// The worst of its problems'.
    pub status: Status,
    /// What the sandbox could not guard against on this machine.
    pub unenforced: Vec<String>,
    pub problems: Vec<ProblemReport>,
    /// Set in the report of one shard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardReport>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardReport {
    /// From 1 to `count`.
    pub number: usize,
    pub count: usize,
    /// A hash of all shards' problems, and of the options that they were verified with.
    pub sources: String,
    /// A hash of which problem went to which shard.
    pub plan: String,
    /// Where each of its problems stands among all.
    pub positions: Vec<usize>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Passed,
    /// Nothing failed, but something could not be checked.
    NotChecked,
    Failed,
    /// Its spec could not be understood.
    Unreadable,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProblemReport {
    pub name: String,
    pub path: PathBuf,
    pub title: String,
    pub status: Status,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    /// The most that a solution can earn, in a problem with scores.
    pub points: Option<f64>,
    pub tests: Vec<TestReport>,
    pub solutions: Vec<SolutionReport>,
    pub bounds: Vec<BoundReport>,
    pub findings: Vec<Diagnostic>,
    /// The CPU time of verifying it from an empty cache.
    pub cost_ms: f64,
    /// The part of that which goes to compilers.
    pub build_cost_ms: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestReport {
    pub name: String,
    pub sample: bool,
    /// `None` where it could not be made.
    pub input: Option<DataReport>,
    pub answer: Option<DataReport>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DataReport {
    pub bytes: u64,
    /// The start of its BLAKE3 hash.
    pub hash: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SolutionReport {
    pub name: String,
    pub language: String,
    pub expected: Kind,
    /// `None` where it was not checked.
    pub verdict: Option<Verdict>,
    pub as_expected: bool,
    pub score: Option<f64>,
    /// With its language's time factor.
    pub time_limit_ms: f64,
    pub subtasks: Vec<GroupReport>,
    /// Those that it ran on, in test order.
    pub tests: Vec<RunReport>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupReport {
    pub name: String,
    pub verdict: Verdict,
    pub score: f64,
    pub points: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunReport {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub memory_kib: u64,
    /// Whether it was stopped, so that its time is only a lower bound.
    pub stopped: bool,
    /// Whether the measurements come from the cache.
    pub cached: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
}

/// Whether the tests reach the bounds of one value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BoundReport {
    /// `None` for the whole problem.
    pub subtask: Option<String>,
    pub name: String,
    pub low: String,
    pub high: String,
    pub low_reached: bool,
    pub high_reached: bool,
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1e3
}

pub fn duration(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1e3).round() as u64)
}

impl Report {
    pub fn load(path: &Path) -> Result<Report, Diagnostic> {
        let bytes = files::read_limited(path, MAX_REPORT_BYTES)?;
        let help = "write one with `setter verify --json`";
        let report: Report = serde_json::from_str(&files::decode(&bytes, files::UTF_8).text)
            .map_err(|error| {
                Diagnostic::error(format!("this is not a whole report in UTF-8: {error}"))
                    .in_file(path)
                    .on_line(error.line())
                    .help(help)
            })?;
        if report.format != FORMAT {
            return Err(
                Diagnostic::error("a later release of setter wrote this report")
                    .in_file(path)
                    .help("upgrade setter"),
            );
        }
        Ok(report)
    }

    pub fn new(problems: Vec<ProblemReport>, unenforced: Vec<String>) -> Report {
        let status = problems
            .iter()
            .map(|problem| problem.status)
            .max()
            .unwrap_or_default();
        Report {
            format: FORMAT,
            status,
            unenforced,
            problems,
            shard: None,
        }
    }
}

impl Status {
    /// With `strict`, what was not checked counts as failed.
    pub fn of(findings: &[Diagnostic], strict: bool) -> Status {
        match findings.iter().map(|finding| finding.severity).max() {
            None | Some(Severity::Warning) => Status::Passed,
            Some(Severity::NotChecked) if !strict => Status::NotChecked,
            Some(_) => Status::Failed,
        }
    }

    pub fn holds(self) -> bool {
        self <= Status::NotChecked
    }
}

impl ProblemReport {
    pub fn unreadable(name: String, path: PathBuf, findings: Vec<Diagnostic>) -> ProblemReport {
        ProblemReport {
            name,
            path,
            findings,
            status: Status::Unreadable,
            ..ProblemReport::default()
        }
    }
}

impl SolutionReport {
    pub fn first_failure(&self) -> Option<&RunReport> {
        self.tests
            .iter()
            .find(|run| run.verdict != Verdict::Accepted)
    }

    pub fn slowest(&self) -> Option<&RunReport> {
        self.tests
            .iter()
            .max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))
    }
}
