//! `setter harden`: runs the search, shows its `report`, and saves or writes the tests if asked.

mod report;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::search::{self, Search};
use super::{Exit, Outcome, console, session};
use crate::destination;
use crate::diagnostic::Diagnostic;
use crate::problem::command_line;
use crate::search::harden::{self, Hardened};
use crate::search::save::{self, NewTest};
use crate::units::{count, parse_duration};
use crate::write::data_folder;
use crate::write::terminal::plain_line;

/// By default, the reference may take this many time limits on all the new tests together.
const JUDGING_LIMITS: u32 = 10;

/// Find wrong solutions that the tests let through, and tests that stop them
///
/// Proposes the classic counter-tests, large and varied tests, the bounds, answers and thresholds
/// that the tests lack, and tests that stop mutants of the accepted solutions. The exit status is 1
/// if a right solution fails on a new input, or if there are unsaved tests that stop a wrong one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter harden problems/a
  setter harden problems/a --for 5m --save
  setter harden problems/a --redo           after a bound has changed
  setter harden kattis/a --out new-tests")]
pub struct Args {
    problem: PathBuf,
    /// How long to search, not counting builds
    #[arg(long = "for", value_name = "TIME", default_value = "60s", value_parser = parse_duration)]
    budget: Duration,
    /// Add the proposed tests to the problem, and verify it
    #[arg(long)]
    save: bool,
    /// Like --save, but in place of the tests that harden saved earlier
    #[arg(long)]
    redo: bool,
    /// Write the proposed tests and their answers into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// The most that the reference may take on all new tests together [default: 10 time limits]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    judging_time: Option<Duration>,
    #[command(flatten)]
    search: search::Options,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let (saves, mut earlier) = (args.save || args.redo, Vec::new());
    if saves {
        save::check_problem(&problem)?;
    }
    if let Some(out) = &args.out {
        destination::check_folder(out)?;
    }
    if args.redo {
        earlier = harden::earlier_tests(&problem);
    }
    let search = Search::open(problem.clone(), &earlier, &args.search).map_err(|mut failure| {
        if !args.redo && !harden::earlier_tests(&problem).is_empty() {
            for diagnostic in &mut failure.diagnostics {
                diagnostic.help.get_or_insert(harden::REDO_HELP.into());
            }
        }
        failure
    })?;
    let time_limit = search.evaluator.problem.limits.time;
    let options = harden::Options {
        time: args.budget,
        seed: search.seed,
        judging_time: args.judging_time.unwrap_or(time_limit * JUDGING_LIMITS),
    };
    let hardened = search.run(|evaluator| harden::harden(evaluator, &options))?;
    console::print(&report::report(&hardened, &search, &options));

    let accepted = hardened
        .proposals
        .iter()
        .filter(|own| own.objection.is_none());
    let tests: Vec<&NewTest> = accepted.map(|proposal| &proposal.test).collect();
    if let Some(out) = &args.out {
        write_folder(out, &tests)?;
    }
    let mut holds = hardened.failures.is_empty() && !has_open_holes(&hardened, saves);
    if saves && !(tests.is_empty() && hardened.replaced.is_empty()) {
        holds = search.save(&tests, &hardened.replaced)? == Exit::Holds && holds;
    } else if !tests.is_empty() && args.out.is_none() {
        let words: &[&str] = match save::check_problem(&problem) {
            Ok(()) => &["--save"],
            Err(_) => &["--out", "new-tests"],
        };
        let command = command_line("harden", &problem, words.iter().copied());
        console::print(&format!("To add such tests: {}\n", plain_line(&command)));
    }
    Ok(Exit::holds_if(holds))
}

/// Whether a test that stops a wrong solution was found, and is not going into the problem.
fn has_open_holes(hardened: &Hardened, saves: bool) -> bool {
    let mut stoppers = hardened
        .survivors
        .iter()
        .filter_map(|own| hardened.stopper_of(own));
    stoppers.any(|proposal| !saves || proposal.objection.is_some())
        || (!saves && hardened.trivial.iter().any(|&(_, is_stopped)| is_stopped))
}

fn write_folder(out: &Path, tests: &[&NewTest]) -> Result<(), Diagnostic> {
    let mut files = Vec::new();
    for test in tests {
        files.push((format!("{}.in", test.stem), &test.input.data));
        if let Some(answer) = &test.answer {
            files.push((format!("{}.ans", test.stem), answer));
        }
    }
    data_folder::update(out, &files, false)?;
    let (tests, folder) = (
        count(tests.len(), "test"),
        plain_line(&out.to_string_lossy()),
    );
    console::print(&format!("Wrote {tests} to {folder}.\n"));
    Ok(())
}
