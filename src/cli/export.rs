//! `setter export`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::executor::block_on;
use futures::future::try_join_all;

use super::session::{Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::engine::{Data, Mode};
use crate::export::{self, Destination, DomjudgeVersion, Material, Member, Package, Target};
use crate::judge::{Decision, Ruling, Score};
use crate::jury::Case;
use crate::program::Program;
use crate::read::{self, Found};
use crate::snapshot::Policy;
use crate::units::count;
use crate::verify::{self, Verified};
use crate::write::terminal::{self, plain_line};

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
    let options = export::Options {
        target: args.to,
        domjudge: args.domjudge_version.unwrap_or(DomjudgeVersion::V9),
        static_jury: args.static_jury,
    };
    let (planned, mut warnings) = plan_all(&session, &found, is_contest, &options)?;
    session.finish();
    let (members, packages): (Vec<_>, Vec<_>) = planned
        .into_iter()
        .map(|own| (own.member, own.package))
        .unzip();
    let (package, more) = export::assemble(&members, packages, is_contest, &options, &destination);
    destination.write(&package)?;
    warnings.extend(more);
    console::note(&terminal::diagnostics(&warnings));
    let what = if is_contest {
        count(members.len(), "problem")
    } else {
        members[0].problem.name.clone()
    };
    let (target, out) = (args.to.name(), args.out.display());
    console::print(&(plain_line(&format!("exported {what} for {target} to {out}")) + "\n"));
    Ok(Exit::Holds)
}

/// A verified problem with its package.
pub struct Planned {
    pub member: Member,
    pub verified: Verified,
    pub package: Package,
}

/// Verifies the problems and plans their packages, in the contest's order. Also gives the warnings.
pub fn plan_all(
    session: &Session,
    found: &[Found],
    is_contest: bool,
    options: &export::Options,
) -> Result<(Vec<Planned>, Vec<Diagnostic>), Failure> {
    let checks = verify::Options {
        snapshot: Policy::Compare,
        exhaustive: true,
        ..Default::default()
    };
    let mut all = session.require_verified(found, checks)?;
    let problems: Vec<_> = all.iter().map(|own| own.problem.clone()).collect();
    let (mut planned, mut warnings, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for member in export::members(&problems, options.target).map_err(Failure::check)? {
        let place = all
            .iter()
            .position(|own| Arc::ptr_eq(&own.problem, &member.problem));
        let verified = all.swap_remove(place.expect("members are made of these problems"));
        let letter = (is_contest || member.is_listed).then_some(member.letter.as_str());
        match plan(&verified, letter, options) {
            Ok((package, own)) => {
                for mut warning in own {
                    if is_contest {
                        warning.message = format!("{}: {}", member.problem.name, warning.message);
                    }
                    warnings.push(warning);
                }
                planned.push(Planned {
                    member,
                    verified,
                    package,
                });
            }
            Err(reasons) => refusals.extend(reasons),
        }
    }
    if !refusals.is_empty() {
        return Err(Failure::check(refusals));
    }
    Ok((planned, warnings))
}

/// Makes the few runs that a package needs beyond those of `verify`, and plans it.
fn plan(
    verified: &Verified,
    letter: Option<&str>,
    options: &export::Options,
) -> Result<(Package, Vec<Diagnostic>), Vec<Diagnostic>> {
    let jury = &verified.jury;
    let output_cases = verified.problem.output_cases.iter();
    let build = |program: &Program| {
        let built = block_on(jury.build(program, Mode::Jury)).map_err(|error| error.message)?;
        built.read("program").map_err(|error| error.to_string())
    };
    let material = Material {
        verified,
        samples: &block_on(jury.samples())?,
        output_cases: &block_on(try_join_all(output_cases.map(|case| jury.case(&case.test))))?,
        shown_answers: block_on(shown_answers(verified))?,
        handouts: block_on(jury.task_attachments())?,
        build: &build,
    };
    export::plan(material, letter, options)
}

/// The answers that samples show in place of the jury's, where each of the two is right by the other.
async fn shown_answers(verified: &Verified) -> Result<BTreeMap<usize, Data>, Diagnostic> {
    let (jury, mut answers) = (&verified.jury, BTreeMap::new());
    if verified.problem.judging.takes_turns() || !verified.problem.graders.is_empty() {
        return Ok(answers);
    }
    for (index, test) in verified.problem.tests.iter().enumerate() {
        let [None, Some(shown)] = &test.shown else {
            continue;
        };
        let real = &verified.cases[index];
        let swapped = Case {
            answer: jury.load(shown).await?,
            ..real.clone()
        };
        let is_full = |ruling: Ruling| {
            matches!(
                ruling.decision,
                Decision::Accepted(None | Some(Score::Fraction(1.0)))
            )
        };
        if is_full(jury.check_output(real, &swapped.answer).await?)
            && is_full(jury.check_output(&swapped, &real.answer).await?)
        {
            answers.insert(index, swapped.answer);
        }
    }
    Ok(answers)
}
