//! `setter validate`

use std::io;
use std::path::{Path, PathBuf};

use futures::executor::block_on;

use super::session::{self, Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::jury::Jury;
use crate::program::Content;
use crate::write::terminal::{GOOD, paint};

/// Validate one input, byte for byte
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter validate problems/a input.txt
  ./gen | setter validate problems/a - --subtask small")]
pub struct Args {
    problem: PathBuf,
    /// The input, or - for standard input
    file: PathBuf,
    /// Also hold it to this subtask's constraints
    #[arg(long, value_name = "NAME")]
    subtask: Option<String>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let mut validators = problem.general_validators();
    if let Some(name) = &args.subtask {
        problem.require_subtask(name)?;
        validators.extend(problem.validators_of(Some(name)));
    }
    if validators.is_empty() {
        let error =
            Diagnostic::error("this problem has nothing to validate with").in_file(&problem.spec);
        return Err(error
            .help("add `validator` or `layout` under [input]")
            .into());
    }
    // A stream can be read only once, and each validator needs all of it.
    let mut spooled = None;
    if args.file == Path::new("-") {
        io::copy(
            &mut io::stdin(),
            spooled.insert(tempfile::NamedTempFile::new()?),
        )?;
    } else if !args.file.is_file() {
        let copied = std::fs::File::open(&args.file).and_then(|mut stream| {
            io::copy(&mut stream, spooled.insert(tempfile::NamedTempFile::new()?))
        });
        copied.map_err(|error| Diagnostic::io("read", &args.file, error))?;
    }
    let session = Session::start(&args.common, [&problem.boundary])?;
    let jury = Jury::new(session.engine.clone(), problem.clone());
    let path = spooled.as_ref().map_or(&*args.file, |file| file.path());
    let input = block_on(jury.load(&Content::Exact(path.to_owned())))?;
    let rejection = block_on(jury.rejection(&validators, &args.file.to_string_lossy(), &input))
        .map_err(Failure::check)?;
    session.finish();
    let Some((_, line, message)) = rejection else {
        console::print(&format!("{}\n", paint(GOOD, "valid")));
        return Ok(Exit::Holds);
    };
    let mut invalid = Diagnostic::error(format!("invalid: {message}")).in_file(&args.file);
    invalid.place.line = line;
    Err(Failure::check(invalid))
}
