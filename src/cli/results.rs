//! How `verify`, `merge` and `slurm` deliver a report.

use std::path::PathBuf;
use std::time::Duration;

use super::{Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::report::{ProblemReport, Report};
use crate::write::{github, junit, terminal};
use crate::{destination, files};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Results {
    /// Also show each verdict and time, with a line for each test
    #[arg(short, long)]
    verbose: bool,
    /// Print the report as JSON, and nothing else
    #[arg(long)]
    json: bool,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Results {
    /// Refuses an output path before any work is done.
    pub fn check(&self) -> Result<(), Diagnostic> {
        match &self.junit {
            Some(file) => destination::check_file(file, junit::FILE),
            None => Ok(()),
        }
    }

    /// What to print as soon as one problem is done.
    pub fn problem(&self, problem: &ProblemReport) -> String {
        match (self.json, self.verbose) {
            (true, _) => String::new(),
            (false, true) => terminal::problem(problem) + &terminal::matrix(problem),
            (false, false) => terminal::problem(problem),
        }
    }

    /// Delivers a report whose problems have not been printed yet.
    pub fn deliver(&self, report: &Report) -> Outcome {
        report
            .problems
            .iter()
            .for_each(|problem| console::print(&self.problem(problem)));
        self.conclude(report, None)
    }

    pub fn conclude(&self, report: &Report, elapsed: Option<Duration>) -> Outcome {
        if std::env::var("GITHUB_ACTIONS").is_ok_and(|value| value == "true") {
            let workspace = std::env::var_os("GITHUB_WORKSPACE")
                .map_or_else(std::env::current_dir, |folder| Ok(folder.into()))?;
            // The runner reads both streams.
            let print = if self.json {
                console::note
            } else {
                console::print
            };
            print(&github::annotations(report, &workspace));
        }
        if self.json {
            console::print_json(report)?;
        } else {
            console::print(&terminal::summary(report, elapsed));
        }
        if let Some(file) = &self.junit {
            files::write_with(file, |out| junit::write(report, out))?;
        }
        Ok(report.status.into())
    }
}
