//! `setter import`

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::executor::block_on;

use super::session::{Common, Session};
use super::{Exit, Failure, Outcome};
use crate::destination;
use crate::diagnostic::Diagnostic;
use crate::import::{self, Imported};
use crate::program::config;
use crate::read::{self, Found, Site};
use crate::report::Status;
use crate::search::infer;
use crate::units::count;
use crate::verify::{self, Options};
use crate::write::terminal::{self, plain_line};

/// Turn a package of another tool into a problem, and check that nothing changed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter import 'a-plus-b-3$linux.zip' --out problems/a-plus-b
  setter import old-contest/ --out problems      one folder for each of its problems")]
pub struct Args {
    /// A package or a contest, as a folder or a zip; or polygon:ID for a problem on Polygon
    package: PathBuf,
    /// The folder to make
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// With polygon:ID, the address of Polygon [default: that of Codeforces]
    #[arg(long, value_name = "URL")]
    url: Option<String>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    let download = super::upload::download(&args.package, args.url.as_deref())?;
    let package = match &download {
        Some(download) => &download.zip,
        None => &args.package,
    };
    let found = read::discover(std::slice::from_ref(package))?;
    let (mut places, mut names) = (Vec::new(), BTreeSet::new());
    for site in found.iter().map(|found| &found.site) {
        if site.folder.join(read::native::SPEC_NAME).exists() {
            let error = Diagnostic::error(format!(
                "{} is a setter problem already",
                site.path.display()
            ));
            return Err(error.help("name a package of another tool").into());
        }
        if !names.insert(&site.name) {
            let error = Diagnostic::error(format!("several problems are called `{}`", site.name));
            return Err(error.help("import their folders one at a time").into());
        }
        let place = if found.len() == 1 {
            args.out.clone()
        } else {
            args.out.join(&site.name)
        };
        destination::check_new_folder(&place)?;
        places.push(place);
    }
    let session = Session::start(&args.common, found.iter().map(|found| &found.site.boundary))?;
    let mut worst = Exit::Holds;
    for (found, place) in found.iter().zip(&places) {
        let exit = import_one(&session, found, place).unwrap_or_else(|failure| {
            session.note(&terminal::diagnostics(&failure.diagnostics));
            failure.exit
        });
        worst = std::cmp::max_by_key(worst, exit, |&exit| exit as u8);
    }
    if found.len() > 1 {
        keep_letters(&session, &found, &args.out)?;
    }
    Ok(worst)
}

/// Writes the contest's letters into a new `setter.toml`, or prints them where one applies already.
fn keep_letters(session: &Session, found: &[Found], out: &Path) -> Result<(), Failure> {
    let mut sites: Vec<&Site> = found.iter().map(|found| &found.site).collect();
    sites.retain(|site| out.join(&site.name).exists());
    let Some(settings) = import::contest_settings(&sites) else {
        return Ok(());
    };
    let file = out.join(config::FILE_NAME);
    if read::config_for(out)?.folder.is_some() {
        let lines: Vec<String> = settings
            .lines()
            .map(|line| plain_line(line).to_string())
            .collect();
        session.print(&format!(
            "to keep the letters, add to your setter.toml:\n{}\n",
            lines.join("\n")
        ));
    } else {
        crate::files::write(&file, settings)?;
        session.print(&format!(
            "wrote {} with the letters\n",
            plain_line(&file.to_string_lossy())
        ));
    }
    Ok(())
}

fn import_one(session: &Session, found: &Found, out: &Path) -> Outcome {
    let source = block_on(verify::verify(
        &session.engine,
        Arc::new(found.read()?),
        Options::default(),
    ));
    let mut guess = None;
    if !source.cases.is_empty() && source.problem.unsupported.is_none() {
        guess = infer::declaration(session.engine.clone(), source.problem.clone());
    }
    let Imported { report, losses } =
        block_on(import::import(&source, guess.as_ref(), out)).map_err(Failure::check)?;
    if report.status != Status::Passed {
        session.note(&terminal::problem(&report));
    }
    let (tests, solutions) = (
        count(report.tests.len(), "test"),
        count(report.solutions.len(), "solution"),
    );
    let state = if report.status.holds() {
        "it verifies"
    } else {
        "it does not verify yet"
    };
    let mut text = format!(
        "wrote {} with {tests} and {solutions}; {state}\n",
        plain_line(&out.to_string_lossy())
    );
    if guess.is_some() {
        text.push_str(
            "[input] in problem.toml has a guess of the input's declaration, as a comment\n",
        );
    }
    if !losses.is_empty() {
        text.push_str("not carried over:\n");
    }
    for loss in &losses {
        writeln!(text, "  - {}", plain_line(loss)).expect("strings take any text");
    }
    session.print(&text);
    Ok(report.status.into())
}
