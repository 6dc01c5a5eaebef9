//! Checks of the checker: the outputs that the problem lists, and ones that no solution should print.

use super::Suite;
use super::findings::first_few;
use crate::diagnostic::{Diagnostic, Severity, Subject};
use crate::engine::{Data, join_all};
use crate::judge::{Decision, Score};
use crate::jury::{Attempt, Case};
use crate::problem::OutputCase;

/// Tests with larger answers are not used to probe the checker.
const PROBED_ANSWER_BYTES: u64 = 1 << 20;

/// What to call it, its form and its bytes.
type BadOutput = (&'static str, Form, Vec<u8>);

/// What a checker may make of a bad output.
#[derive(PartialEq)]
enum Form {
    /// Never right.
    Garbage,
    Malformed,
    /// It may be well formed, and even look better than the jury's.
    Plausible,
}

pub async fn check(suite: &Suite<'_>) -> Vec<Diagnostic> {
    let outputs = suite.problem.output_cases.iter();
    let listed = join_all(outputs.map(|listed| listed_output(suite, listed)));
    let (listed, probed, respaced) = futures::join!(listed, probe(suite), other_spacing(suite));
    let mut findings = first_few(listed.into_iter().filter_map(Result::err).collect());
    findings.extend(probed.err().map(|mut finding| {
        // The tools that packages were made with accept a checker that bad output can crash.
        if suite.problem.is_lenient {
            finding.severity = Severity::Warning;
        }
        finding
    }));
    findings.extend(respaced);
    findings
}

async fn listed_output(suite: &Suite<'_>, listed: &OutputCase) -> Result<(), Diagnostic> {
    let (jury, name) = (suite.jury, &listed.test.name);
    let file = listed.output.path().unwrap_or(&suite.problem.spec);
    if suite.problem.judging.partner().is_some() && suite.problem.judging.checker.is_none() {
        return Err(Diagnostic::not_checked(format!(
            "{name} cannot be judged, as an interactor takes no finished output"
        ))
        .in_file(file));
    }
    let case = jury.case(&listed.test).await?;
    let output = jury.load(&listed.output).await?;
    let ruling = jury.check_output(&case, &output).await?;
    let fault = match ruling.decision {
        Decision::Failed => "makes the checker fail",
        Decision::Rejected if listed.accepted => "must be accepted, but is rejected",
        Decision::Accepted(Some(Score::Fraction(0.0) | Score::Points(0.0))) if !listed.accepted => {
            return Ok(());
        }
        Decision::Accepted(_) if !listed.accepted => "must be rejected, but is accepted",
        _ => return Ok(()),
    };
    Err(
        Diagnostic::error(format!("the output {name} {fault}\n{}", ruling.message).trim_end())
            .in_file(file),
    )
}

/// Contestants' programs end their lines in many ways, and no statement forbids that.
async fn other_spacing(suite: &Suite<'_>) -> Option<Diagnostic> {
    let (problem, jury) = (suite.problem, suite.jury);
    let checker = problem.judging.checker.as_ref()?;
    if !problem.judging.probe || problem.judging.takes_turns() || problem.tests.is_empty() {
        return None;
    }
    let case = suite.case(0).await.ok()?;
    let reference = jury.answerer(problem.reference?).await.ok()?;
    let solved = jury
        .solve(&reference, &case.name, &case.input, Attempt::default())
        .await
        .ok()?;
    let plain = jury.check_output(case, &solved.output).await.ok()?;
    if solved.output.len() > PROBED_ANSWER_BYTES || !matches!(plain.decision, Decision::Accepted(_))
    {
        return None;
    }
    let output = solved.output.head(PROBED_ANSWER_BYTES as usize).ok()?;
    let lines: Vec<&[u8]> = output
        .trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .collect();
    let ended =
        |between: &str, last: &str| [&lines.join(between.as_bytes())[..], last.as_bytes()].concat();
    let forms = [
        ("with no line end after the last line", ended("\n", "")),
        ("with a space at the end of each line", ended(" \n", " \n")),
        ("with Windows line ends", ended("\r\n", "\r\n")),
        ("with an empty line at the end", ended("\n", "\n\n")),
    ];
    for (form, output) in forms {
        let ruling = jury
            .check_output(case, &Data::from_bytes(output))
            .await
            .ok()?;
        if ruling.decision != plain.decision {
            let message = format!(
                "{} rejects the reference's output for {} {form}\n{}",
                checker.program.name, case.name, ruling.message
            );
            let warning = Diagnostic::warning(message.trim_end()).in_file(&checker.program.path);
            return Some(
                warning
                    .help("read the output token by token, as `setter.h` and `import setter` do"),
            );
        }
    }
    None
}

/// Feeds the checker bad output on the first and the last test.
async fn probe(suite: &Suite<'_>) -> Result<(), Diagnostic> {
    if !suite.problem.judging.probe {
        return Ok(());
    }
    let (Some(checker), None, Some(last)) = (
        &suite.problem.judging.checker,
        suite.problem.judging.partner(),
        suite.problem.tests.len().checked_sub(1),
    ) else {
        return Ok(());
    };
    let mut outputs = Vec::new();
    for test in if last == 0 { vec![0] } else { vec![0, last] } {
        if let Ok(case) = suite.case(test).await {
            for (what, form, output) in bad_outputs(case)? {
                outputs.push((case, (what, form), Data::from_bytes(output)));
            }
        }
    }
    let each = outputs.iter();
    let rulings =
        join_all(each.map(|(case, _, output)| suite.jury.check_output(case, output))).await;
    let mut doubt = None;
    for ((case, (what, form), _), ruling) in outputs.iter().zip(rulings) {
        let ruling = ruling?;
        let finding = |severity, verb| {
            let message = format!(
                "{} {verb} {what} for {}\n{}",
                checker.program.name, case.name, ruling.message
            );
            Diagnostic::new(severity, message.trim_end()).in_file(&checker.program.path)
        };
        let help = "contestants print anything: read their output with checks, and reject what is malformed";

        match ruling.decision {
            Decision::Failed if ruling.crashed || *form != Form::Plausible => {
                let crash = finding(Severity::Error, "fails on").help(help);
                return Err(crash.about(Subject::CheckerProbe));
            }
            Decision::Failed => {
                doubt = doubt.or(Some(finding(Severity::Warning, "gives JE for").help(help)))
            }
            Decision::Accepted(None) if *form == Form::Garbage => {
                doubt = doubt.or(Some(finding(Severity::Warning, "accepts")))
            }
            _ => {}
        }
    }
    doubt.map_or(Ok(()), Err)
}

fn bad_outputs(case: &Case) -> Result<Vec<BadOutput>, Diagnostic> {
    let mut outputs = vec![
        ("an empty output", Form::Malformed, Vec::new()),
        (
            "garbage words",
            Form::Garbage,
            b"lorem ipsum ?! (dolor) -- sit\n".repeat(3),
        ),
        ("garbage bytes", Form::Garbage, (0..=255u8).rev().collect()),
    ];
    if case.answer.len() <= PROBED_ANSWER_BYTES {
        let answer = case.answer.head(PROBED_ANSWER_BYTES as usize)?;
        let with_numbers = |replacement: &str| {
            let mut output = Vec::new();
            let runs = answer.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            for run in runs.take(20_000) {
                match run[0] {
                    b'0'..=b'9' => output.extend(replacement.bytes()),
                    _ => output.extend(run),
                }
            }
            output
        };
        let half = answer[..answer.len() / 2].to_vec();
        outputs.push(("a truncated output", Form::Plausible, half));
        outputs.push(("a doubled output", Form::Malformed, answer.repeat(2)));
        for (what, number) in [
            ("an output of huge numbers", "99999999999999999999"),
            ("an output of large numbers", "2147483647"),
            ("an output of negative numbers", "-1000000007"),
        ] {
            outputs.push((what, Form::Plausible, with_numbers(number)));
        }
    }
    Ok(outputs)
}
