//! `setter random`

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use super::{Exit, Failure, Outcome, console, session};
use crate::declaration::{Constants, Declaration, Mistake, Part, RANDOM_VERSION};
use crate::diagnostic::{Diagnostic, Place};
use crate::problem::Problem;

/// Print a random valid input, drawn from the declaration
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter random problems/a --seed 7
  setter random problems/a --where 'n == MAX_N' --where 'a <= 2' | ./a.out")]
pub struct Args {
    problem: PathBuf,
    /// The same seed gives the same input; without one, a new one is chosen and shown on standard error
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A further constraint, such as 'n <= 8'
    #[arg(long = "where", value_name = "CONSTRAINT", allow_hyphen_values = true)]
    constraints: Vec<String>,
    /// Keep to this subtask's constraints too
    #[arg(long, value_name = "NAME")]
    subtask: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let declaration = declared(&problem, args.subtask.as_deref())?
        .narrow(&args.constraints, &Constants::new())
        .map_err(|mistakes| {
            let shown = |mistake| in_argument(mistake, &args.constraints);
            mistakes.into_iter().map(shown).collect::<Vec<_>>()
        })?;
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let mut input = Vec::new();
    declaration
        .random(RANDOM_VERSION, seed, &mut input)
        .map_err(|error| {
            Failure::check(Diagnostic::error(error.to_string()).in_file(&problem.spec))
        })?;
    if args.seed.is_none() {
        console::note(&format!("--seed {seed}\n"));
    }
    console::print_with(|out| out.write_all(&input))?;
    Ok(Exit::Holds)
}

fn declared<'a>(
    problem: &'a Problem,
    subtask: Option<&str>,
) -> Result<&'a Declaration, Diagnostic> {
    let whole = problem.declaration(None).ok_or_else(|| {
        Diagnostic::error("this problem does not declare its input")
            .in_file(&problem.spec)
            .help("add `layout` and `constraints` under [input]")
    })?;
    let Some(name) = subtask else {
        return Ok(whole);
    };
    problem.require_subtask(name)?;
    Ok(problem.declaration(subtask).unwrap_or(whole))
}

fn in_argument(mistake: Mistake, constraints: &[String]) -> Diagnostic {
    let error = Diagnostic {
        help: mistake.help,
        ..Diagnostic::error(mistake.message)
    };
    match mistake.part {
        Part::Constraint(index) => error.at(Place::span(
            Path::new("--where"),
            &constraints[index],
            mistake.span,
        )),
        Part::Layout => error,
    }
}
