//! `setter generate`

use std::path::PathBuf;

use futures::executor::block_on;

use super::session::{self, Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::destination;
use crate::diagnostic::Diagnostic;
use crate::jury::Jury;
use crate::units::count;
use crate::verify::{self, Suite};
use crate::write::data_folder;
use crate::write::terminal::plain_line;

/// Write every test as DIR/NAME.in and DIR/NAME.ans, or print one input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter generate problems/a --out data
  setter generate problems/a --test secret/random-03 | ./a.out")]
pub struct Args {
    problem: PathBuf,
    /// The folder to write in
    #[arg(long, value_name = "DIR", required_unless_present = "test")]
    out: Option<PathBuf>,
    /// Print the input of this test
    #[arg(long, value_name = "NAME", conflicts_with = "out")]
    test: Option<String>,
    /// With --test, print its answer instead
    #[arg(long, requires = "test")]
    answer: bool,
    /// Replace files in DIR that this command did not write
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let session = Session::start(&args.common, [&problem.boundary])?;
    let jury = Jury::new(session.engine.clone(), problem.clone());
    let suite = Suite::new(&jury);
    let Some(out) = &args.out else {
        let test = problem.test_named(args.test.as_deref().unwrap_or_default())?;
        let data = if args.answer {
            block_on(suite.case(test)).map(|case| &case.answer)
        } else {
            block_on(suite.input(test))
        };
        session.finish();
        let data = data.map_err(|error| Failure::check(error.clone()))?;
        console::print_with(|out| data.copy_to(out))?;
        return Ok(Exit::Holds);
    };
    destination::check_folder(out)?;
    let cases = block_on(suite.all_cases()).map_err(Failure::check)?;
    let findings = block_on(verify::check_data(&suite, &cases));
    session.finish();
    if findings.iter().any(Diagnostic::is_error) {
        return Err(Failure::check(findings));
    }
    console::report(&findings);
    let mut wanted = Vec::new();
    for (test, case) in problem.tests.iter().zip(&cases) {
        for name in [&test.name].into_iter().chain(&test.aliases) {
            wanted.extend([
                (format!("{name}.in"), &case.input),
                (format!("{name}.ans"), &case.answer),
            ]);
        }
    }
    data_folder::update(out, &wanted, args.force)?;
    console::print(&format!(
        "wrote {} to {}\n",
        count(cases.len(), "test"),
        plain_line(&out.to_string_lossy())
    ));
    Ok(Exit::Holds)
}
