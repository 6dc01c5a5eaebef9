//! `setter upload`

use std::cell::Cell;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::export::{Planned, plan_all};
use super::session::{self, Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::{Diagnostic, Severity};
use crate::export::{self, DomjudgeVersion, Target};
use crate::program::config::Config;
use crate::read::{self, Found};
use crate::units::{show_duration, show_number};
use crate::upload::domjudge::{self, Checked, Performance};
use crate::upload::{Address, Event, Judge, Options, Source, State, polygon};
use crate::write::terminal::{self, BAD, BOLD, DIM, GOOD, Table, paint, plain, plain_line};

/// Verify a problem or a contest, and send it to DOMjudge or Polygon
#[derive(clap::Args)]
#[command(after_help = "Credentials come from the environment:
  DOMJUDGE_USER and DOMJUDGE_PASSWORD, or POLYGON_API_KEY and POLYGON_API_SECRET.

Examples:
  setter upload problems --to domjudge --url https://judge.example.org --contest final --check
  setter upload problems/a --to polygon --dry-run")]
pub struct Args {
    /// A problem, or a folder of problems
    path: PathBuf,
    /// The kind of server
    #[arg(long, value_name = "JUDGE", ignore_case = true)]
    to: Judge,
    /// The server's address [default: from setter.toml; for Polygon, that of Codeforces]
    #[arg(long, value_name = "URL")]
    url: Option<String>,
    /// DOMjudge: the contest's ID [default: from setter.toml]
    #[arg(long, value_name = "ID")]
    contest: Option<String>,
    /// DOMjudge: submit every solution, and compare the verdicts and times
    #[arg(long)]
    check: bool,
    /// DOMjudge: send the checker or interactor as a static binary
    #[arg(long = "static")]
    static_jury: bool,
    /// Polygon: the problem's ID [default: your problem with the folder's name, or a new one]
    #[arg(long, value_name = "ID")]
    problem: Option<u64>,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Change a running or public contest, or write over uncommitted changes on Polygon
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    common: Common,
}

/// Shows an upload's events, and notes whether any of them fails the command.
struct Progress {
    bar: ProgressBar,
    has_failed: Cell<bool>,
}

pub fn run(args: Args) -> Outcome {
    for (flag, is_given, judge) in [
        ("--contest", args.contest.is_some(), Judge::Domjudge),
        ("--check", args.check, Judge::Domjudge),
        ("--static", args.static_jury, Judge::Domjudge),
        ("--problem", args.problem.is_some(), Judge::Polygon),
    ] {
        if is_given && args.to != judge {
            return Err(Diagnostic::error(format!("{flag} is only for {}", judge.name())).into());
        }
    }
    let found = read::discover(std::slice::from_ref(&args.path))?;
    if args.problem.is_some() && found.len() > 1 {
        let error = Diagnostic::error("--problem names one problem, and this folder has several");
        return Err(error.help("upload them one at a time").into());
    }
    // This reports the mistakes in setter.toml, before its address is missed.
    let config = found[0].read()?.config;
    let state = State::of_user()?;
    let address = address(args.to, args.url.as_deref(), &config, &state)?;
    let progress = Progress::new();
    match args.to {
        Judge::Domjudge => to_domjudge(&args, &found, address, &state, &progress)?,
        Judge::Polygon => to_polygon(&args, &found, address, &state, &progress)?,
    }
    Ok(Exit::holds_if(!progress.has_failed.get()))
}

/// The package that `polygon:ID` names; `None` if `package` is a path.
pub fn download(package: &Path, url: Option<&str>) -> Result<Option<polygon::Download>, Failure> {
    let Some(id) = package
        .to_str()
        .and_then(|text| text.strip_prefix("polygon:"))
    else {
        if url.is_some() {
            return Err(Diagnostic::error("--url goes only with polygon:ID").into());
        }
        return Ok(None);
    };
    if id.parse::<u64>().is_err() {
        let error = Diagnostic::error(format!("`{id}` is not the ID of a problem on Polygon"));
        return Err(error.help("write its number, as in polygon:123456").into());
    }
    let config = read::config_for(Path::new("."))?;
    let address = address(Judge::Polygon, url, &config, &State::of_user()?)?;
    let progress = Progress::new();
    let show = |event| progress.show(event);
    let download = polygon::Server::new(address, &show)?.download(id);
    Ok(Some(download.map_err(Failure::check)?))
}

fn address(
    judge: Judge,
    typed: Option<&str>,
    config: &Config,
    state: &State,
) -> Result<Address, Diagnostic> {
    let listed = match judge {
        Judge::Domjudge => &config.upload.domjudge_url,
        Judge::Polygon => &config.upload.polygon_url,
    };
    let (text, source) = match (typed, listed, judge) {
        (Some(typed), _, _) => (typed, Source::User),
        (None, Some(listed), _) => (listed.as_str(), Source::Repository),
        (None, None, Judge::Polygon) => return Address::parse(polygon::DEFAULT_URL),
        (None, None, Judge::Domjudge) => {
            let help = "pass --url, or set `url` under [upload.domjudge] in setter.toml";
            return Err(Diagnostic::error("the judge's address is missing").help(help));
        }
    };
    let address = Address::parse(text)?;
    address.confirm(judge, source, state, ask)?;
    Ok(address)
}

fn ask(question: &str) -> bool {
    if !std::io::stdin().is_terminal() {
        return false;
    }
    console::note(&format!("{} [y/N] ", plain_line(question)));
    let answer = std::io::stdin().lines().next().and_then(Result::ok);
    ["y", "yes"].contains(&answer.unwrap_or_default().trim().to_lowercase().as_str())
}

/// The packages in the contest's order, once every problem verifies and none is refused.
fn export(
    args: &Args,
    found: &[Found],
    target: Target,
    domjudge: DomjudgeVersion,
) -> Result<Vec<Planned>, Failure> {
    let options = export::Options {
        target,
        domjudge,
        static_jury: args.static_jury,
    };
    let session = Session::start(&args.common, found.iter().map(|found| &found.site.boundary))?;
    let (planned, warnings) = plan_all(&session, found, found.len() > 1, &options)?;
    session.note(&terminal::diagnostics(&warnings));
    Ok(planned)
}

fn to_domjudge(
    args: &Args,
    found: &[Found],
    address: Address,
    state: &State,
    progress: &Progress,
) -> Result<(), Failure> {
    let listed = &found[0].site.config.upload.domjudge_contest;
    let Some(contest) = args.contest.as_ref().or(listed.as_ref()) else {
        let help = "pass --contest, or set `contest` under [upload.domjudge] in setter.toml";
        return Err(Diagnostic::error("the contest is missing")
            .help(help)
            .into());
    };
    let show = |event| progress.show(event);
    let mut server = domjudge::Server::new(address, &show)?;
    server.log_in(contest).map_err(Failure::check)?;

    let planned = export(args, found, Target::Domjudge, server.version)?;
    let members: Vec<_> = planned.iter().map(|own| &own.member).collect();
    let plan = server.plan(&members, args.options(), state);
    let plan = plan.map_err(Failure::check)?;
    if args.check {
        server.require_checkable(&plan).map_err(Failure::check)?;
    }
    let packages: Vec<_> = planned.iter().map(|own| &own.package).collect();
    let ids = server.upload(&plan, &packages, state);
    let ids = ids.map_err(Failure::check)?;
    if !args.check {
        return Ok(());
    }
    for (own, id) in planned.iter().zip(ids) {
        let name = &own.member.folder;
        let Some(id) = id else {
            let message = format!("{name} cannot be checked while it is hidden");
            progress.show(Event::Finding(Diagnostic::error(message)));
            continue;
        };
        let checked = server.check(&id, &own.verified, &own.package);
        progress.show_check(name, checked.map_err(Failure::check)?);
    }
    Ok(())
}

fn to_polygon(
    args: &Args,
    found: &[Found],
    address: Address,
    state: &State,
    progress: &Progress,
) -> Result<(), Failure> {
    let show = |event| progress.show(event);
    let server = polygon::Server::new(address, &show)?;
    let planned = export(args, found, Target::Polygon, DomjudgeVersion::V9)?;
    let id = args.problem.map(|id| id.to_string());
    let mut plans = Vec::new();
    for own in &planned {
        let which = (own.member.folder.as_str(), id.as_deref());
        let plan = server.plan(which, &own.verified, &own.package, args.options(), state);
        plans.push(plan.map_err(Failure::check)?);
    }
    for plan in plans {
        let uploaded = server.upload(plan, args.options(), state);
        uploaded.map_err(Failure::check)?;
    }
    Ok(())
}

impl Args {
    fn options(&self) -> Options {
        Options {
            force: self.force,
            dry_run: self.dry_run,
        }
    }
}

impl Progress {
    fn new() -> Progress {
        let style = ProgressStyle::with_template("{spinner} {elapsed:.dim} {wide_msg}");
        Progress {
            bar: ProgressBar::no_length().with_style(style.expect("a valid template")),
            has_failed: Cell::new(false),
        }
    }

    fn show(&self, event: Event) {
        let (write, text): (fn(&str), String) = match event {
            Event::Working(what) => {
                console::keep_ticking(&self.bar);
                return self.bar.set_message(plain_line(&what));
            }
            Event::Done(what) => (console::print, plain_line(&what) + "\n"),
            Event::Remark(what) => (console::note, paint(DIM, plain(&what)) + "\n"),
            Event::Finding(finding) => {
                let is_unchecked = finding.severity == Severity::NotChecked;
                if finding.is_error() || (is_unchecked && session::in_ci()) {
                    self.has_failed.set(true);
                }
                (console::note, terminal::diagnostics(&[finding]))
            }
        };
        // The line shows only once there is work, so that it never meets that of `verify`.
        if self.bar.message().is_empty() {
            write(&text);
        } else {
            self.bar.suspend(|| write(&text));
        }
    }

    fn show_check(&self, title: &str, checked: Checked) {
        let cells = |side: &Performance| {
            let score = side
                .score
                .map(|score| format!(" {}", show_number(score, 4)));
            let result = plain_line(&side.verdict) + &score.unwrap_or_default();
            [result, show_duration(side.time)]
        };
        let mut table = Table::aligning_right([2, 4]);
        table.push(["", "here", "time", "judge", "time"].map(|head| paint(DIM, head)));
        for solution in &checked.solutions {
            let mark = if solution.agrees {
                paint(GOOD, "✓")
            } else {
                paint(BAD, "✗")
            };
            let name = format!("{mark} {}", plain_line(&solution.name));
            let sides = [cells(&solution.ours), cells(&solution.theirs)];
            table.push([name].into_iter().chain(sides.concat()));
        }
        let text = format!("\n{}\n{}", paint(BOLD, plain_line(title)), table.render());
        self.bar.suspend(|| console::print(&text));
        for margin in checked.margins {
            self.show(Event::Done(margin));
        }
        for finding in checked.findings {
            self.show(Event::Finding(finding));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
