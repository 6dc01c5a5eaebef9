//! What a checker or an interactor has ruled, in the Kattis, testlib and CMS protocols.

use super::compare::number;
use super::jury_failure;
use crate::problem::{PointsScale, Protocol};
use crate::sandbox::{Exit, Outcome};

/// The folder in which a Kattis program leaves its files.
pub const FEEDBACK: &str = "feedback/";

#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub decision: Decision,
    pub message: String,
    /// Whether the program died, as opposed to ending with a status of its own choice.
    pub crashed: bool,
}

impl Ruling {
    pub fn new(decision: Decision, message: String) -> Ruling {
        Ruling {
            decision,
            message,
            crashed: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Accepted(Option<Score>),
    Rejected,
    /// The program itself failed, or says that the jury's data is wrong.
    Failed,
}

/// What a checker gives an accepted output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// Of the test's points.
    Fraction(f64),
    Points(f64),
}

/// `feedback` gives the text of a file that the program left in its feedback folder.
pub fn ruling(
    protocol: Protocol,
    scale: PointsScale,
    outcome: &Outcome,
    printed: &str,
    feedback: impl Fn(&str) -> Option<String>,
) -> Ruling {
    let said = feedback("judgemessage.txt")
        .filter(|said| !said.trim().is_empty())
        .unwrap_or_else(|| outcome.stderr.clone());
    let mut said = said.trim();
    // That line is for contestants. Where more follows, that is for the jury.
    if let (Protocol::Cms, Some((first, rest))) = (protocol, said.split_once('\n'))
        && first.starts_with("translate:")
    {
        said = rest;
    }
    let crashed = has_crashed(outcome);
    let decision = match (protocol, outcome.exit) {
        _ if crashed => None,
        (Protocol::Kattis, Exit::Code(42)) => Some(kattis_score(&feedback).map(Decision::Accepted)),
        (Protocol::Kattis, Exit::Code(43)) => Some(Ok(Decision::Rejected)),
        (Protocol::Testlib, Exit::Code(0)) if !said.starts_with("partially correct (") => {
            Some(Ok(Decision::Accepted(None)))
        }
        (Protocol::Testlib, Exit::Code(3)) if !said.starts_with("partially") => {
            Some(Ok(Decision::Failed))
        }
        (Protocol::Testlib, Exit::Code(code)) => testlib_decision(code, said, scale),
        (Protocol::Cms, Exit::Code(0)) => Some(cms_decision(printed, said)),
        _ => None,
    };
    match decision {
        Some(Ok(decision)) => Ruling::new(decision, said.to_owned()),
        Some(Err(message)) => Ruling::new(Decision::Failed, message),
        None => {
            let mut message = jury_failure(&Outcome {
                stderr: said.to_owned(),
                ..outcome.clone()
            });
            if (protocol, outcome.exit) == (Protocol::Kattis, Exit::Code(0)) {
                message += "\nthe Kattis protocol wants 42 or 43; for a testlib program set `protocol = \"testlib\"`";
            }
            Ruling {
                decision: Decision::Failed,
                message,
                crashed,
            }
        }
    }
}

/// Runtimes exit with 1 or 2 after an uncaught error, which to testlib would mean a wrong answer.
fn has_crashed(outcome: &Outcome) -> bool {
    const TRACES: [&str; 6] = [
        "Traceback (most recent call last)",
        "Exception in thread",
        "\ngoroutine ",
        "\n    at ",
        "Unhandled Exception",
        "panicked at",
    ];
    match outcome.exit {
        _ if outcome.exceeded.is_some() => true,
        Exit::Signal(_) => true,
        Exit::Code(code) => {
            [1, 2, 101].contains(&code) && TRACES.iter().any(|trace| outcome.stderr.contains(trace))
        }
    }
}

fn cms_decision(printed: &str, said: &str) -> Result<Decision, String> {
    let line = printed.lines().next().unwrap_or_default().trim();
    // The protocol has no status for the jury's own fault, so the IOI's programs agree on these words.
    if said.starts_with("Judge Failure; Contact staff!") {
        return Ok(Decision::Failed);
    }
    match number(line.as_bytes()) {
        Some(0.0) => Ok(Decision::Rejected),
        Some(1.0) => Ok(Decision::Accepted(None)),
        // CMS takes more than 1, for an output that beats the jury's.
        Some(share) if share > 0.0 => Ok(Decision::Accepted(Some(Score::Fraction(share)))),
        _ => Err(format!(
            "printed {line:?}, and the CMS protocol wants a number from 0 to 1"
        )),
    }
}

fn kattis_score(feedback: &impl Fn(&str) -> Option<String>) -> Result<Option<Score>, String> {
    let read = |file| {
        let parse = |text: String| {
            number(text.trim().as_bytes()).ok_or_else(|| format!("wrote no number in {file}"))
        };
        feedback(file).map(parse).transpose()
    };
    match (read("score.txt")?, read("score_multiplier.txt")?) {
        (Some(_), Some(_)) => Err("wrote both score.txt and score_multiplier.txt".into()),
        (_, Some(fraction)) if !(0.0..=1.0).contains(&fraction) => Err(format!(
            "gave the score multiplier {fraction}, which is not from 0 to 1"
        )),
        (points, fraction) => Ok(points.map(Score::Points).or(fraction.map(Score::Fraction))),
    }
}

fn testlib_decision(code: i32, said: &str, scale: PointsScale) -> Option<Result<Decision, String>> {
    let first_number = |text: &str| {
        number(
            text.split([' ', ')', '\n'])
                .find(|word| !word.is_empty())?
                .as_bytes(),
        )
    };
    // `_pc(n)` exits with n, which may be any of the other statuses.
    if let Some(percent) = said
        .strip_prefix("partially correct (")
        .and_then(first_number)
    {
        return Some(Ok(Decision::Accepted(Some(Score::Fraction(
            (percent / 100.0).min(1.0),
        )))));
    }
    match code {
        1 | 2 | 4 | 8 => Some(Ok(Decision::Rejected)),
        7 => Some(
            match first_number(said.strip_prefix("points").unwrap_or(said)) {
                Some(0.0) => Ok(Decision::Rejected),
                Some(share)
                    if scale == PointsScale::FractionOrAbsolute && (0.0..=1.0).contains(&share) =>
                {
                    Ok(Decision::Accepted(Some(Score::Fraction(share))))
                }
                Some(percent) if scale == PointsScale::Percent => Ok(Decision::Accepted(Some(
                    Score::Fraction((percent / 100.0).min(1.0)),
                ))),
                Some(points) => Ok(Decision::Accepted(Some(Score::Points(points)))),
                None => Err(format!("exited with 7 but gave no points: {said}")),
            },
        ),
        _ => None,
    }
}
