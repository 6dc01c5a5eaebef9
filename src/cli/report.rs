//! `setter report`

use std::path::PathBuf;

use futures::executor::block_on;

use super::session::{self, Common, Session};
use super::{Exit, Outcome, console};
use crate::destination;
use crate::files;
use crate::read;
use crate::snapshot::Policy;
use crate::units::count;
use crate::verify::{Options, record_transcripts};
use crate::write::html::{self, ProblemView};
use crate::write::terminal::plain_line;

/// Write one HTML page of every solution on every test, and of what each problem lacks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter report problems/a --out a.html
  setter report problems --out contest.html")]
pub struct Args {
    /// A problem, a folder of problems or a zipped package
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Run only what `verify` runs, and leave the other cells empty
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    destination::check_file(&args.out, html::FILE)?;
    let (letters, found): (Vec<_>, Vec<_>) = read::lettered(&args.path)?.into_iter().unzip();
    let session = Session::start(&args.common, found.iter().map(|found| &found.site.boundary))?;
    let options = Options {
        all: !args.quick,
        snapshot: Policy::Compare,
        strict: session::in_ci(),
        ..Options::default()
    };
    let (mut letters, mut views) = (letters.into_iter(), Vec::new());
    session.verify_each(
        &found,
        options,
        |verified| verified,
        |result| {
            let letter = letters.next().flatten();
            views.push(match result {
                Ok(mut verified) => {
                    block_on(record_transcripts(&mut verified));
                    ProblemView::new(&verified, letter)
                }
                Err(report) => Ok(ProblemView::outline(&report, letter)),
            });
        },
    );
    session.finish();
    let views = views.into_iter().collect::<Result<Vec<_>, _>>()?;
    let title = found[0].site.config.contest.title.as_deref();
    files::write(&args.out, html::page(title, &views)?)?;
    let failing = match views.iter().filter(|view| !view.passes).count() {
        0 => String::new(),
        1 => "; 1 does not verify".into(),
        several => format!("; {several} do not verify"),
    };
    let out = plain_line(&args.out.to_string_lossy());
    console::note(&format!(
        "wrote the report of {} to {out}{failing}\n",
        count(views.len(), "problem")
    ));
    Ok(Exit::Holds)
}
