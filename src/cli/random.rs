//! `setter random`

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use super::{Exit, Failure, Outcome, console, session};
use crate::declaration::{Constants, Declaration, Mistake, Part, RANDOM_VERSION, Step};
use crate::diagnostic::{Diagnostic, Place};
use crate::problem::Problem;

/// Print a random valid input, drawn from the declaration
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter random problems/a --seed 7
  setter random problems/a --where 'n == MAX_N' --where 'a <= 2' | ./a.out
  setter random problems/a --list-shapes
  setter random problems/a --step 'shape path 0' --step 'shape long-ranges 0'")]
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
    /// Take a step of a recipe, such as 'shape path 0'; may be given several times
    #[arg(long = "step", value_name = "STEP")]
    steps: Vec<Step>,
    /// List the shapes that fit this input, and whom each one stops
    #[arg(long, conflicts_with_all = ["steps", "seed"])]
    list_shapes: bool,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let declaration = declared(&problem, args.subtask.as_deref())?
        .narrow(&args.constraints, &Constants::new())
        .map_err(|mistakes| {
            let shown = |mistake| in_argument(mistake, &args.constraints);
            mistakes.into_iter().map(shown).collect::<Vec<_>>()
        })?;
    if args.list_shapes {
        console::print_with(|out| {
            for test in declaration.counter_tests() {
                writeln!(out, "{:<28} stops {}", test.step.to_string(), test.stops)?;
            }
            Ok(())
        })?;
        return Ok(Exit::Holds);
    }
    let failure = |error: Diagnostic| Failure::check(error.in_file(&problem.spec));
    let starts_alone = args
        .steps
        .first()
        .is_some_and(|step| step.is_shape() || matches!(step, Step::Draw(..)));
    let mut input = Vec::new();
    if args.seed.is_some() || !starts_alone {
        let seed = args
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        declaration
            .random(RANDOM_VERSION, seed, &mut input)
            .map_err(|error| failure(Diagnostic::error(error.to_string())))?;
        if args.seed.is_none() {
            console::note(&format!("--seed {seed}\n"));
        }
    }
    for step in &args.steps {
        input = declaration
            .apply(RANDOM_VERSION, step, &input)
            .ok_or_else(|| {
                let error = Diagnostic::error(format!("the step `{step}` gives no valid input"));
                failure(error.help("try another seed; --list-shapes shows the shapes that fit"))
            })?;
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
