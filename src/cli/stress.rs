//! `setter stress`: finds one input, shows it, and writes or saves it if asked.

use std::path::PathBuf;
use std::time::Duration;

use super::search::{self, Search};
use super::session;
use super::{Exit, Failure, Outcome, console};
use crate::destination::{self, FileKind};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::Verdict;
use crate::program::Program;
use crate::read;
use crate::search::save::{self, NewTest};
use crate::search::{Input, slow, stress};
use crate::units::{parse_duration, show_duration, show_size};
use crate::write::terminal::{self, plain_line};

/// Look for a small valid input on which a solution fails
///
/// Without a file, look for one on which the accepted solutions, the brute force and the reference
/// disagree. The exit status is 1 if an input was found.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter stress problems/a                          do the right solutions agree?
  setter stress problems/a tester.cpp --save tester keep what stops it as secret/tester
  setter stress problems/a tester.cpp --slow --for 1m --out slow.in")]
pub struct Args {
    problem: PathBuf,
    /// A source file, or a folder of them
    file: Option<PathBuf>,
    /// How long to search, not counting builds and shrinking
    #[arg(long = "for", value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    budget: Duration,
    /// Look for the input that takes the file, or the reference, longest
    #[arg(long)]
    slow: bool,
    /// Write the input to this file
    #[arg(long, value_name = "INPUT")]
    out: Option<PathBuf>,
    /// Keep the input as the test secret/NAME
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// The file's language, where its name does not tell
    #[arg(long, value_name = "ID", requires = "file")]
    language: Option<String>,
    #[command(flatten)]
    search: search::Options,
}

/// The input that a search ends with.
struct Found {
    input: Input,
    reason: String,
    /// Whether a solution fails on it.
    fails: bool,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let (mut file, mut stem) = (None, None);
    if let Some(path) = &args.file {
        file = Some(read::load_program(
            &problem,
            path,
            args.language.as_deref(),
        )?);
    }
    if file.as_ref().is_some_and(Program::is_outputs) {
        let error = Diagnostic::error("a folder of outputs cannot be tried on new inputs");
        return Err(error.help("name the program that wrote them").into());
    }
    if let Some(name) = &args.save {
        save::check_problem(&problem)?;
        stem = Some(save::check_name(&problem, name)?);
    }
    if let Some(out) = &args.out {
        destination::check_file(out, FileKind::INPUT)?;
    }
    let search = Search::open(problem, &[], &args.search)?;
    let found = if args.slow {
        slowest(&search, file.as_ref(), args.budget)
    } else {
        failing(&search, file.as_ref(), args.budget)
    };
    // Status 1 means that an input was found, so a file that cannot be tried must not give it.
    let Some(found) = found.map_err(|failure| failure.diagnostics)? else {
        return Ok(Exit::Holds);
    };
    if let Some(out) = &args.out {
        files::write_with(out, |to| found.input.data.copy_to(to))?;
    }
    let mut verified = Exit::Holds;
    if let Some(stem) = stem {
        let test = NewTest {
            stem,
            subtasks: search.evaluator.subtasks_of(&found.input),
            input: found.input,
            answer: None,
            reason: found.reason,
        };
        verified = search.save(&[&test], &[])?;
    }
    Ok(Exit::holds_if(!found.fails && verified == Exit::Holds))
}

fn failing(
    search: &Search,
    file: Option<&Program>,
    budget: Duration,
) -> Result<Option<Found>, Failure> {
    let stressed = search.run(|evaluator| stress::stress(evaluator, file, budget, search.seed))?;
    let took = show_duration(stressed.searched);
    let Some((failure, first_length)) = stressed.found else {
        if stressed.inputs == 0 {
            return Err(nothing_to_try().into());
        }
        let named = |(name, answered): &(String, Option<u64>)| match answered {
            Some(answered) => format!("{name} (on the {answered} that it was fast enough for)"),
            None => name.clone(),
        };
        let who = match Vec::from_iter(stressed.solutions.iter().map(named)).join(", ") {
            none if none.is_empty() => {
                "the reference, which has no other right solution to be compared with,".into()
            }
            names => plain_line(&names),
        };
        console::print(&format!(
            "No failure: {who} passed {} in {took}.\n",
            search.tally()
        ));
        return Ok(None);
    };
    let (first, last) = (
        show_size(first_length as u64),
        show_size(failure.input.len() as u64),
    );
    let shrunk = if first == last {
        String::new()
    } else {
        format!(", and shrunk from {first} to {last}")
    };
    console::print(&format!(
        "Found at input {} after {took}{shrunk}.\n\n{}",
        stressed.inputs,
        search::failure(&search.evaluator.problem, &failure)
    ));
    Ok(Some(Found {
        input: failure.input,
        reason: format!("stops {}", failure.solution),
        fails: true,
    }))
}

fn slowest(
    search: &Search,
    file: Option<&Program>,
    budget: Duration,
) -> Result<Option<Found>, Failure> {
    let problem = &search.evaluator.problem;
    let program = file
        .or(problem
            .reference
            .map(|reference| &problem.solutions[reference].program))
        .ok_or_else(nothing_to_try)?;
    let slowest = search
        .run(|evaluator| slow::slowest(evaluator, program, budget, search.seed))?
        .ok_or_else(nothing_to_try)?;
    let (name, verdict) = (
        plain_line(&program.name),
        terminal::verdict(slowest.verdict),
    );
    let took = match slowest.verdict {
        Verdict::Accepted => format!(
            "took {}; the limit is {}",
            show_duration(slowest.cpu),
            show_duration(slowest.time_limit)
        ),
        _ => terminal::plain(slowest.message.trim_end()),
    };
    let took = match slowest.steps {
        Some(steps) => format!("{took}\nIt takes {steps} steps, the most of any input found."),
        None => took,
    };
    let input = search::excerpt("input", &slowest.input.data);
    console::print(&format!(
        "The slowest of {}.\n\n{input}\n{name}: {verdict}\n{took}\n",
        search.tally()
    ));
    Ok(Some(Found {
        input: slowest.input,
        reason: format!("slow for {}", program.name),
        fails: slowest.verdict != Verdict::Accepted,
    }))
}

fn nothing_to_try() -> Diagnostic {
    Diagnostic::error("no valid input was tried")
        .help("give it more time with --for, or add a test, a declared input or a generator")
}
