//! `setter export`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::session::{Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::export::{self, Destination, DomjudgeVersion, Target};
use crate::snapshot::Policy;
use crate::units::count;
use crate::write::terminal::{self, plain_line};
use crate::{read, verify};

/// Verify a problem or a contest, and write it as a package for another judge
#[derive(clap::Args)]
#[command(
    after_help = "What would change a verdict or a score is refused; what is left out gets a warning.

Examples:
  setter export problems/a --to kattis --out packages/a
  setter export problems/a --to domjudge --static --out a.zip
  setter export problems --to hydro --out contest.zip"
)]
pub struct Args {
    /// A problem, or a folder of problems
    path: PathBuf,
    /// The judge or format
    #[arg(long, value_name = "TARGET", ignore_case = true)]
    to: Target,
    /// A zip if it ends in .zip, and otherwise a folder
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// Replace OUT, with all that it holds
    #[arg(long)]
    force: bool,
    /// Ship the checker or interactor as a static binary, for a judge without its compiler
    #[arg(long = "static")]
    static_jury: bool,
    /// The oldest DOMjudge that must import it [default: 9.0]
    #[arg(long, value_name = "VERSION")]
    domjudge_version: Option<DomjudgeVersion>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Outcome {
    if args.domjudge_version.is_some() && args.to != Target::Domjudge {
        return Err(Diagnostic::error("--domjudge-version goes only with --to domjudge").into());
    }
    if args.static_jury && args.to == Target::Polygon {
        return Err(Diagnostic::error("Polygon takes only sources")
            .help("leave out --static")
            .into());
    }
    let found = read::discover(std::slice::from_ref(&args.path))?;
    let sources: Vec<&Path> = found
        .iter()
        .map(|found| found.site.path.as_path())
        .collect();
    let destination = Destination::new(&args.out, args.force, &sources)?;
    let is_contest =
        !matches!(sources[..], [only] if only.canonicalize().ok() == args.path.canonicalize().ok());

    let session = Session::start(&args.common, found.iter().map(|found| &found.site.boundary))?;
    let checks = verify::Options {
        snapshot: Policy::Compare,
        exhaustive: true,
        ..Default::default()
    };
    let verified = session.require_verified(&found, checks)?;
    let problems: Vec<_> = verified
        .iter()
        .map(|verified| verified.problem.clone())
        .collect();
    let members = export::members(&problems, args.to).map_err(Failure::check)?;
    let options = export::Options {
        target: args.to,
        domjudge: args.domjudge_version.unwrap_or(DomjudgeVersion::V9),
        static_jury: args.static_jury,
    };
    let (mut packages, mut warnings, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for member in &members {
        let own = verified
            .iter()
            .find(|verified| Arc::ptr_eq(&verified.problem, &member.problem));
        let letter = (is_contest || member.is_listed).then_some(member.letter.as_str());
        match export::plan(
            own.expect("members are made of these problems"),
            letter,
            &options,
        ) {
            Ok((package, own)) => {
                packages.push(package);
                let named = |warning: Diagnostic| Diagnostic {
                    message: format!("{}: {}", member.problem.name, warning.message),
                    ..warning
                };
                warnings.extend(
                    own.into_iter()
                        .map(|warning| if is_contest { named(warning) } else { warning }),
                );
            }
            Err(reasons) => refusals.extend(reasons),
        }
    }
    session.finish();
    if !refusals.is_empty() {
        return Err(Failure::check(refusals));
    }
    let (package, more) = export::assemble(&members, packages, is_contest, args.to, &destination);
    destination.write(&package)?;
    warnings.extend(more);
    console::note(&terminal::diagnostics(&warnings));
    let what = if is_contest {
        count(members.len(), "problem")
    } else {
        members[0].problem.name.clone()
    };
    console::print(
        &(plain_line(&format!(
            "exported {what} for {} to {}",
            args.to.name(),
            args.out.display()
        )) + "\n"),
    );
    Ok(Exit::Holds)
}
