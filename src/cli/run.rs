//! `setter run`

use std::path::PathBuf;

use futures::executor::block_on;
use serde::Serialize;

use super::session::{self, Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::engine::{BuildFailure, Mode};
use crate::jury::{Attempt, Case, Contestant, Jury, Rules, build_error};
use crate::problem::{Kind, Problem, Verdict};
use crate::read;
use crate::report::{GroupReport, RunReport, SolutionReport};
use crate::units::show_number;
use crate::verify::{self, Extent, Row, Suite};
use crate::write::terminal::{self, BOLD, paint, plain, plain_line};

/// How much of an input, answer or output `--test` shows.
const SHOWN_BYTES: usize = 1000;
const TRANSCRIPT_BYTES: usize = 1 << 20;

/// Judge any source file on every test
#[derive(clap::Args)]
#[command(after_help = "Examples:
  setter run problems/a tester.cpp
  setter run problems/a tester.py --language pypy --json
  setter run problems/a tester.cpp --test sample/1    with its data, or its transcript")]
pub struct Args {
    problem: PathBuf,
    /// A source file, or a folder of them
    file: PathBuf,
    /// Judge only this test, and show its input, answer and output, or the transcript
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
    /// The file's language, where its name does not tell
    #[arg(long, value_name = "ID")]
    language: Option<String>,
    /// Build it with sanitizers or overflow checks
    #[arg(long)]
    sanitize: bool,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: Verdict,
    score: Option<f64>,
    subtasks: &'a [GroupReport],
    tests: &'a [RunReport],
    findings: &'a [Diagnostic],
    unenforced: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<&'a str>,
}

/// A report, what went wrong besides, and the one test in detail.
struct Judged {
    report: SolutionReport,
    findings: Vec<Diagnostic>,
    details: Vec<(&'static str, String)>,
}

pub fn run(args: Args) -> Outcome {
    let problem = session::load_one(&args.problem)?;
    let only = args
        .test
        .as_deref()
        .map(|name| problem.test_named(name))
        .transpose()?;
    if problem.tests.is_empty() {
        return Err(Failure::check(
            Diagnostic::error("this problem has no tests to run on").in_file(&problem.spec),
        ));
    }
    let session = Session::start(&args.common, [&problem.boundary])?;
    let jury = Jury::new(session.engine.clone(), problem.clone());
    let Judged {
        report,
        findings,
        details,
    } = block_on(judge(&args, &Suite::new(&jury), only))?;
    session.finish();
    let verdict = report.verdict.unwrap_or(Verdict::JudgeError);
    if args.json {
        let transcript = details
            .iter()
            .find(|(what, _)| *what == "transcript")
            .map(|(_, text)| text.as_str());
        let (subtasks, tests, unenforced) =
            (&report.subtasks, &report.tests, session::unenforced());
        console::print_json(&Json {
            verdict,
            score: report.score,
            subtasks,
            tests,
            findings: &findings,
            unenforced,
            transcript,
        })?;
    } else {
        details.iter().for_each(|(what, text)| {
            console::print(&format!(
                "{}\n{}\n\n",
                paint(BOLD, what),
                plain(text.trim_end())
            ))
        });
        console::print(&format!(
            "{}\n{}",
            terminal::runs(&report),
            terminal::diagnostics(&findings)
        ));
        session::unenforced()
            .iter()
            .for_each(|gap| console::note(&format!("not enforced: {gap}\n")));
        console::print(&last_line(&problem, &report, verdict));
    }
    Ok(Exit::holds_if(verdict == Verdict::Accepted))
}

async fn judge(args: &Args, suite: &Suite<'_>, only: Option<usize>) -> Result<Judged, Failure> {
    let problem = suite.problem;
    let program = read::load_program(problem, &args.file, args.language.as_deref())?;
    let mode = if args.sanitize {
        Mode::Sanitize
    } else {
        Mode::Normal
    };
    let rules = Rules {
        mode,
        time_limit: verify::time_limit_of(suite).await,
        patience: Rules::patience(problem),
        ..Rules::of(problem)
    };
    let contestant = match suite.jury.contestant(&program, rules).await {
        Ok(contestant) => contestant,
        Err(failure) => {
            let verdict =
                matches!(failure, BuildFailure::Rejected(_)).then_some(Verdict::CompileError);
            let report = Row::unjudged(&program, Kind::Other, verdict);
            return Ok(Judged {
                report,
                findings: vec![build_error(&program, failure)],
                details: Vec::new(),
            });
        }
    };
    let row = Row::run(
        suite,
        &contestant,
        if only.is_some() {
            Extent::Only(only.as_slice())
        } else {
            Extent::All
        },
        false,
    )
    .await;
    let mut report = row.report(problem, &program, Kind::Other, &contestant);
    let mut findings = verify::first_few(row.errors);
    if let Some(failure) = report.first_failure() {
        let words = [&*program.path.to_string_lossy(), "--test", &failure.name].map(String::from);
        let help = only.is_none().then(|| {
            format!(
                "see it with: {}",
                verify::command_line("run", problem, words.iter().map(String::as_str))
            )
        });
        findings.push(Diagnostic {
            help,
            ..Diagnostic::error(
                format!(
                    "{} on {}\n{}",
                    failure.verdict, failure.name, failure.message
                )
                .trim_end(),
            )
        });
    }
    let mut details = Vec::new();
    if let Some(test) = only
        && let Ok(case) = suite.case(test).await
    {
        (report.score, report.subtasks) = (None, Vec::new());
        details = detail(suite.jury, &contestant, case)
            .await
            .map_err(Failure::check)?;
    }
    Ok(Judged {
        report,
        findings,
        details,
    })
}

async fn detail(
    jury: &Jury,
    contestant: &Contestant,
    case: &Case,
) -> Result<Vec<(&'static str, String)>, Diagnostic> {
    let transcript = jury.problem().judging.takes_turns();
    let output = jury
        .judge(
            contestant,
            case,
            Attempt {
                transcript,
                ..Attempt::default()
            },
        )
        .await?
        .output;
    let shown = match transcript {
        true => vec![
            ("input", &case.input, SHOWN_BYTES),
            ("transcript", &output, TRANSCRIPT_BYTES),
        ],
        false => vec![
            ("input", &case.input, SHOWN_BYTES),
            ("answer", &case.answer, SHOWN_BYTES),
            ("output", &output, SHOWN_BYTES),
        ],
    };
    let text = |(what, data, limit): (_, &crate::engine::Data, usize)| {
        Ok((
            what,
            data.text(limit)? + if data.len() > limit as u64 { "…" } else { "" },
        ))
    };
    shown.into_iter().map(text).collect()
}

fn last_line(problem: &Problem, report: &SolutionReport, verdict: Verdict) -> String {
    let points = problem
        .scoring
        .as_ref()
        .and_then(|scoring| scoring.groups[0].points);
    let out_of = points.map_or(String::new(), |points| {
        format!(" of {}", show_number(points, 2))
    });
    let score = report.score.map_or(String::new(), |score| {
        format!(", {}{out_of} points", show_number(score, 2))
    });
    format!(
        "{}: {}{score}\n",
        plain_line(&report.name),
        terminal::verdict(verdict)
    )
}
