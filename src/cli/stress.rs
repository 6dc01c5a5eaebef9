//! `setter stress`

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::search::{self, Course, Search};
use super::session;
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Problem, Program, Verdict};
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
    course: Course,
}

/// An input to keep, why, and whether it shows a solution to fail.
type Kept = Option<(Input, String, bool)>;

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let file = args
        .file
        .as_ref()
        .map(|file| read::load_program(&problem, file, args.language.as_deref()))
        .transpose()?;
    let stem = args
        .save
        .as_ref()
        .map(|name| save::check_problem(&problem).and_then(|()| save::check_name(&problem, name)))
        .transpose()?;
    if let Some(out) = &args.out {
        check_replaceable(&problem, out)?;
    }
    let search = Search::open(problem, &args.course)?;
    // Status 1 means that an input was found, so a file that cannot be tried must not give it.
    let kept = if args.slow {
        slowest(&search, file.as_ref(), args.budget)
    } else {
        failing(&search, file.as_ref(), args.budget)
    };
    let Some((input, reason, fails)) = kept.map_err(|failure| failure.diagnostics)? else {
        return Ok(Exit::Holds);
    };
    if let Some(out) = &args.out {
        files::write_with(out, |to| input.data.copy_to(to))?;
    }
    let saved = stem
        .map(|stem| {
            search.save(&[&NewTest {
                stem,
                input,
                reason,
            }])
        })
        .transpose()?;
    Ok(Exit::holds_if(
        !fails && saved.is_none_or(|exit| exit == Exit::Holds),
    ))
}

/// A slip of the shell's completion must not cost a source file.
fn check_replaceable(problem: &Problem, out: &Path) -> Result<(), Diagnostic> {
    let is_text = |ending| {
        ["toml", "md", "yaml", "xml"]
            .iter()
            .any(|own| ending == *own)
    };
    let is_work = problem.config.language_of(out).is_some() || out.extension().is_some_and(is_text);
    if is_work && out.exists() {
        let error = Diagnostic::error(format!("{} holds something else", out.display()));
        return Err(error.help("name a file that ends in .in"));
    }
    Ok(())
}

fn failing(search: &Search, file: Option<&Program>, budget: Duration) -> Result<Kept, Failure> {
    let stressed = search.run(|lab| stress::stress(lab, file, budget, search.seed))?;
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
        search::failure(&search.lab, &failure)
    ));
    Ok(Some((
        failure.input,
        format!("stops {}", failure.solution),
        true,
    )))
}

fn slowest(search: &Search, file: Option<&Program>, budget: Duration) -> Result<Kept, Failure> {
    let problem = &search.lab.problem;
    let program = file
        .or(problem
            .reference
            .map(|reference| &problem.solutions[reference].program))
        .ok_or_else(nothing_to_try)?;
    let slowest = search
        .run(|lab| slow::slowest(lab, program, budget, search.seed))?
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
    let input = search::excerpt("input", &slowest.input.data);
    console::print(&format!(
        "The slowest of {}.\n\n{input}\n{name}: {verdict}\n{took}\n",
        search.tally()
    ));
    Ok(Some((
        slowest.input,
        format!("slow for {}", program.name),
        slowest.verdict != Verdict::Accepted,
    )))
}

fn nothing_to_try() -> Diagnostic {
    Diagnostic::error("no valid input was tried")
        .help("give it more time with --for, or add a test, a declared input or a generator")
}
