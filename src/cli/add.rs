//! `setter add`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures::executor::block_on;

use super::run::{self, Judged};
use super::session::{self, Common, Session};
use super::{Exit, Failure, Outcome, console, search};
use crate::diagnostic::Diagnostic;
use crate::engine::join_all;
use crate::jury::{Jury, Rules};
use crate::problem::{Kind, Problem, Solution, Verdict, command_line};
use crate::program::Program;
use crate::read::{self, native};
use crate::scaffold::listing::{self, Heading};
use crate::units::{parse_duration, show_duration};
use crate::verify::{self, Extent, Suite};
use crate::write::terminal::{self, plain_line};

/// Copy solutions into a problem, and list each under the verdict or the score that it gets
///
/// It then looks for inputs that stop those that passed. The exit status is 1 if a file was not
/// added, or if such an input was found.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter add problems/a inbox/*.cpp
  setter add problems/a anna.py --language pypy --for 1m")]
pub struct Args {
    problem: PathBuf,
    /// Source files, or folders that each hold one program
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The files' language, where their names do not tell
    #[arg(long, value_name = "ID")]
    language: Option<String>,
    /// How long to look for inputs that stop those that passed; 0 does not look
    #[arg(long = "for", value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    budget: Duration,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    if !problem.spec.ends_with(native::SPEC_NAME) {
        let error = Diagnostic::error("solutions can be added only to a problem.toml");
        let help = "judge them with `setter run`, or convert the package with `setter import`";
        return Err(error.in_file(&problem.spec).help(help).into());
    }
    run::require_tests(&problem)?;
    let language = args.language.as_deref();
    let load = |file: &PathBuf| read::load_program(&problem, file, language);
    let programs: Vec<Program> = args.files.iter().map(load).collect::<Result<_, _>>()?;
    let (mut passed, mut holds) = (Vec::new(), true);
    let mut current = problem.clone();
    for (program, judged) in programs.iter().zip(judge(&args, &problem, &programs)?) {
        let shown = plain_line(&program.name);
        let report = &judged.report;
        let failed = (report.tests.iter()).find(|run| run.verdict == Verdict::JudgeError);
        if failed.is_some() || !judged.errors.is_empty() {
            console::report(&judged.errors);
            console::report(&Vec::from_iter(failed.map(run::failure)));
            console::print(&format!("{shown}: not added, as it could not be judged\n"));
            holds = false;
            continue;
        }
        let heading = Heading::of(&problem, report);
        let twin = listing::listed_twin(&current, program);
        if let Some(twin) = twin.filter(|twin| !is_now_stopped(&current, twin, &heading)) {
            let (name, key) = (plain_line(&twin.program.name), twin.kind.key());
            console::print(&format!(
                "{shown}: is listed already, as {name} under {key}\n"
            ));
            continue;
        }
        let name;
        (current, name) = take_in(&current, program, language, &heading)?;
        console::print(&format!(
            "{}\n  listed as {} under {}\n",
            run::outcome(&problem, report),
            plain_line(&name),
            heading.kind.key()
        ));
        if heading.kind == Kind::Accepted {
            passed.push(Program {
                name,
                ..program.clone()
            });
        }
    }
    if !passed.is_empty() && !args.budget.is_zero() {
        holds &= none_can_be_stopped(&args, problem, &passed)?;
    }
    Ok(Exit::holds_if(holds))
}

/// Whether the tests have come to stop a solution that is listed as accepted.
fn is_now_stopped(problem: &Problem, listed: &Solution, heading: &Heading) -> bool {
    let is_reference = std::ptr::eq(listed, &problem.solutions[0]);
    listed.kind == Kind::Accepted && heading.kind != Kind::Accepted && !is_reference
}

fn judge(
    args: &Args,
    problem: &Arc<Problem>,
    programs: &[Program],
) -> Result<Vec<Judged>, Failure> {
    let session = Session::start(&args.common, [&problem.boundary])?;
    let jury = Jury::new(session.engine.clone(), problem.clone());
    let suite = Suite::new(&jury);
    let rules = Rules::under(problem, block_on(verify::time_limit_of(&suite)));
    let judge = |program| run::judge(&suite, program, &rules, Extent::All);
    Ok(block_on(join_all(programs.iter().map(judge))))
}

/// Copies and lists a solution. Gives the problem as it is then, and the solution's name in it.
fn take_in(
    problem: &Problem,
    program: &Program,
    language: Option<&str>,
    heading: &Heading,
) -> Result<(Arc<Problem>, String), Failure> {
    let twin = listing::listed_twin(problem, program);
    let name = listing::copy_in(problem, twin.map_or(program, |twin| &twin.program))?;
    // A pattern may list it already. Under another heading, its own entry wins over that pattern.
    if let Ok(copied) = session::load_one(&problem.path)
        && let Some(listed) = listing::listed_twin(&copied, program)
        && listed.kind == heading.kind
        && heading.score.is_none()
    {
        return Ok((copied, name));
    }
    listing::list(problem, &name, language, heading)?;
    Ok((session::load_one(&problem.path)?, name))
}

fn none_can_be_stopped(
    args: &Args,
    problem: Arc<Problem>,
    passed: &[Program],
) -> Result<bool, Failure> {
    let programs: Vec<&Program> = passed.iter().collect();
    let found = search::breakable(problem.clone(), &programs, args.budget, &args.common)?;
    for (program, failure) in passed.iter().zip(&found) {
        let name = plain_line(&program.name);
        let Some(failure) = failure else {
            let time = show_duration(args.budget);
            console::print(&format!("{name}: stress found no failure in {time}\n"));
            continue;
        };
        let path = problem.spec.with_file_name(&program.name);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let file = path.to_string_lossy();
        let words = [&*file, "--save", &stem];
        console::print(&format!(
            "{name}: passes the tests, but stress finds an input on which it gets {}\n  \
             save such a test: {}\n  then list it anew: {}\n",
            terminal::verdict(failure.verdict),
            plain_line(&command_line("stress", &problem, words)),
            plain_line(&command_line("add", &problem, [&*file]))
        ));
    }
    Ok(found.iter().all(Option::is_none))
}
