//! `setter run`: judges any source files, and shows one test in enough detail to debug it.

mod detail;
mod keep;
mod selection;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures::executor::block_on;
use serde::Serialize;

use super::session::{self, Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::engine::{BuildFailure, Mode, join_all};
use crate::jury::{Contestant, Jury, Rules, build_error};
use crate::problem::{Kind, Problem, Verdict, command_line};
use crate::program::Program;
use crate::report::{GroupReport, RunReport, SolutionReport};
use crate::units::{parse_duration, show_number};
use crate::verify::{self, Extent, Row, Suite};
use crate::write::terminal::{self, BOLD, paint, plain_line};
use crate::{destination, read};
use detail::Detail;
use keep::Kept;
use selection::Selection;

const LONGEST_TIME_LIMIT: Duration = Duration::from_secs(3600);

/// Judge any source files, and show what went wrong on one test
///
/// On a single test it shows the input, the first difference, the checker's message and what the
/// solution wrote to standard error.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter run problems/a anna.cpp boris.py
  setter run problems/a anna.cpp --test 'secret/tree-*' --time-limit 3s
  setter run problems/a anna.cpp --test sample/1    with its data, or its transcript
  setter run problems/a anna.cpp --input mine.in
  setter run problems/a anna.cpp --keep debug       for a debugger")]
pub struct Args {
    problem: PathBuf,
    /// Source files, or folders that each hold one program
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Judge only the tests with this name or pattern; may be repeated
    #[arg(long, value_name = "NAME")]
    test: Vec<String>,
    /// Judge only this subtask; with --input, also hold the input to its constraints
    #[arg(long, value_name = "NAME")]
    subtask: Option<String>,
    /// Judge on this input, or on - for standard input, against the reference's answer
    #[arg(long, value_name = "INPUT", conflicts_with = "test")]
    input: Option<PathBuf>,
    /// Try another time limit, such as 3s
    #[arg(long, value_name = "TIME", value_parser = parse_time_limit)]
    time_limit: Option<Duration>,
    /// Leave a build for a debugger in this folder, with the data of the first test that fails
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Let --keep replace files that you have changed
    #[arg(long, requires = "keep")]
    force: bool,
    /// The files' language, where their names do not tell
    #[arg(long, value_name = "ID")]
    language: Option<String>,
    /// Build them with sanitizers or overflow checks
    #[arg(long)]
    sanitize: bool,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

/// A program's results on some tests.
pub(super) struct Judged {
    pub report: SolutionReport,
    /// Why it, or some test, could not be judged.
    pub errors: Vec<Diagnostic>,
    /// `None` if it could not be built.
    contestant: Option<Contestant>,
}

/// All that is shown of one file.
struct Shown {
    report: SolutionReport,
    findings: Vec<Diagnostic>,
    detail: Option<Detail>,
    kept: Option<Kept>,
}

#[derive(Serialize)]
struct FileJson<'a> {
    file: &'a str,
    verdict: Verdict,
    score: Option<f64>,
    subtasks: &'a [GroupReport],
    tests: &'a [RunReport],
    findings: &'a [Diagnostic],
    #[serde(flatten)]
    detail: Option<&'a Detail>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kept: Option<&'a Kept>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Files<'a> {
    One(FileJson<'a>),
    Several { solutions: Vec<FileJson<'a>> },
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    files: Files<'a>,
    /// With `--input`; `None` where nothing validates it.
    #[serde(skip_serializing_if = "Option::is_none")]
    valid: Option<bool>,
    unenforced: Vec<String>,
}

fn parse_time_limit(text: &str) -> Result<Duration, String> {
    let limit = parse_duration(text)?;
    if limit < Duration::from_millis(1) || limit > LONGEST_TIME_LIMIT {
        return Err("a time limit is from 1ms to 1h".into());
    }
    Ok(limit)
}

pub fn run(args: Args) -> Outcome {
    let listed = session::load_one(&args.problem)?;
    if let Some(folder) = &args.keep {
        if args.files.len() > 1 {
            return Err(Diagnostic::error("--keep takes one solution")
                .help("run the files one at a time")
                .into());
        }
        destination::check_folder(folder)?;
    }
    let load = |file: &PathBuf| read::load_program(&listed, file, args.language.as_deref());
    let programs: Vec<Program> = args.files.iter().map(load).collect::<Result<_, _>>()?;
    let selection = Selection::of(&args, &listed)?;

    let session = Session::start(&args.common, [&listed.boundary])?;
    let jury = Jury::new(session.engine.clone(), selection.problem.clone());
    let suite = Suite::new(&jury);
    let time_limit = match args.time_limit {
        Some(limit) => limit,
        // A limit that is derived comes from the problem's own tests alone.
        None => {
            let jury = Jury::new(session.engine.clone(), listed.clone());
            block_on(verify::time_limit_of(&Suite::new(&jury)))
        }
    };
    let mut rules = Rules::under(&listed, time_limit);
    if args.sanitize {
        rules.mode = Mode::Sanitize;
    }
    let validity = block_on(selection.validate(&suite)).map_err(Failure::check)?;
    let each = programs
        .iter()
        .map(|program| show(&args, &suite, &selection, program, &rules));
    let mut all: Vec<Shown> = block_on(join_all(each))
        .into_iter()
        .collect::<Result<_, _>>()?;
    session.finish();

    let valid = validity.as_ref().map(Result::is_ok);
    if args.json {
        if let Some(Err(invalid)) = &validity {
            all.iter_mut()
                .for_each(|shown| shown.findings.insert(0, invalid.clone()));
        }
        let files = match &all[..] {
            [only] => Files::One(only.json()),
            several => Files::Several {
                solutions: several.iter().map(Shown::json).collect(),
            },
        };
        let unenforced = session::unenforced();
        console::print_json(&Json {
            files,
            valid,
            unenforced,
        })?;
    } else {
        print(&args, &listed, &all, validity);
    }
    let all_pass = all
        .iter()
        .all(|shown| verdict(&shown.report) == Verdict::Accepted);
    Ok(Exit::holds_if(all_pass && valid != Some(false)))
}

pub(super) fn require_tests(problem: &Problem) -> Result<(), Failure> {
    if problem.tests.is_empty() {
        let error = Diagnostic::error("this problem has no tests to run on");
        return Err(Failure::check(error.in_file(&problem.spec)));
    }
    Ok(())
}

pub(super) async fn judge(
    suite: &Suite<'_>,
    program: &Program,
    rules: &Rules,
    extent: Extent<'_>,
) -> Judged {
    let contestant = match suite.jury.contestant(program, rules.clone()).await {
        Ok(contestant) => contestant,
        Err(failure) => {
            let verdict = match failure {
                BuildFailure::Rejected(_) => Some(Verdict::CompileError),
                _ => None,
            };
            return Judged {
                report: Row::unjudged(program, Kind::Other, verdict),
                errors: vec![build_error(program, failure)],
                contestant: None,
            };
        }
    };
    let row = Row::run(suite, &contestant, extent, false).await;
    Judged {
        report: row.report(suite.problem, program, Kind::Other, &contestant),
        errors: verify::first_few(row.errors),
        contestant: Some(contestant),
    }
}

async fn show(
    args: &Args,
    suite: &Suite<'_>,
    selection: &Selection,
    program: &Program,
    rules: &Rules,
) -> Result<Shown, Failure> {
    let problem: &Arc<Problem> = suite.jury.problem();
    let judged = judge(suite, program, rules, Extent::Only(&selection.tests)).await;
    let mut shown = Shown {
        report: judged.report,
        findings: judged.errors,
        detail: None,
        kept: None,
    };
    selection.hide_unknown_scores(&mut shown.report);
    let Some(contestant) = judged.contestant else {
        return Ok(shown);
    };
    let is_single = selection.is_named && selection.tests.len() == 1;
    let mut test = selection.tests[0];
    if let Some(run) = shown.report.first_failure() {
        test = problem.test_named(&run.name).unwrap_or(test);
        if !is_single && args.keep.is_none() {
            let mut words = vec![program.path.to_string_lossy().into_owned()];
            words.extend(["--test".into(), run.name.clone()]);
            words.extend(args.repeated_options());
            let command = command_line("run", problem, words.iter().map(String::as_str));
            shown
                .findings
                .push(failure(run).help(format!("see it with: {command}")));
        } else if args.json {
            shown.findings.push(failure(run));
        }
    }
    // Without an input there is nothing to show, and the findings say why.
    if (is_single || args.keep.is_some()) && suite.input(test).await.is_ok() {
        let detail = Detail::of(suite, &contestant, test)
            .await
            .map_err(Failure::check)?;
        if let Some(folder) = &args.keep {
            let kept = keep::write(suite.jury, program, rules.mode, &detail, folder, args.force);
            shown.kept = Some(kept.await?);
        }
        shown.detail = Some(detail);
    }
    Ok(shown)
}

impl Args {
    /// The options that a verdict depends on.
    fn repeated_options(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(language) = &self.language {
            words.extend(["--language".into(), language.clone()]);
        }
        if let Some(limit) = self.time_limit {
            words.extend(["--time-limit".into(), format!("{}ms", limit.as_millis())]);
        }
        if self.sanitize {
            words.push("--sanitize".into());
        }
        words
    }
}

impl Shown {
    fn json(&self) -> FileJson<'_> {
        FileJson {
            file: &self.report.name,
            verdict: verdict(&self.report),
            score: self.report.score,
            subtasks: &self.report.subtasks,
            tests: &self.report.tests,
            findings: &self.findings,
            detail: self.detail.as_ref(),
            kept: self.kept.as_ref(),
        }
    }
}

/// What could not be judged is the jury's fault.
fn verdict(report: &SolutionReport) -> Verdict {
    report.verdict.unwrap_or(Verdict::JudgeError)
}

pub(super) fn failure(run: &RunReport) -> Diagnostic {
    Diagnostic::error(format!("{} on {}\n{}", run.verdict, run.name, run.message).trim_end())
}

fn print(args: &Args, problem: &Problem, all: &[Shown], validity: Option<Result<(), Diagnostic>>) {
    for shown in all {
        if all.len() > 1 {
            console::print(&format!(
                "{}\n",
                paint(BOLD, plain_line(&shown.report.name))
            ));
        }
        let table = terminal::runs(&shown.report);
        // The details explain the last line, so they stand next to it.
        console::print(&format!("{table}\n"));
        if let Some(detail) = &shown.detail {
            console::print(&detail.text());
        }
        console::print(&terminal::diagnostics(&shown.findings));
        if let Some(kept) = &shown.kept {
            console::print(&kept.text());
        }
    }
    match validity {
        Some(Ok(())) => console::print("the input is valid\n"),
        Some(Err(invalid)) => console::print(&terminal::diagnostics(&[invalid])),
        None if args.input.is_some() => console::print("nothing validates the input\n"),
        None => {}
    }
    for gap in session::unenforced() {
        console::note(&format!("not enforced: {gap}\n"));
    }
    for shown in all {
        console::print(&format!("{}\n", outcome(problem, &shown.report)));
    }
}

/// Such as `anna.cpp: WA, 30 of 100 points`.
pub(super) fn outcome(problem: &Problem, report: &SolutionReport) -> String {
    let (name, verdict) = (plain_line(&report.name), terminal::verdict(verdict(report)));
    let mut line = format!("{name}: {verdict}");
    if let Some(score) = report.score {
        line += &format!(", {}", show_number(score, 2));
        if let Some(points) = problem.points() {
            line += &format!(" of {}", show_number(points, 2));
        }
        line += " points";
    } else if let [subtask] = &report.subtasks[..] {
        let (score, name) = (show_number(subtask.score, 2), plain_line(&subtask.name));
        line += &format!(", {score} points in subtask {name}");
    }
    line
}
