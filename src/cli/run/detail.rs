//! One run of a solution in detail: its data, its first difference, and what was said of it.
//!
//! Long data is cut to the part around the difference. The text and the JSON show the same parts.

use std::io::{self, Read};

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::judge::{Difference, Score, Spot};
use crate::jury::{Attempt, Case, Contestant, TRANSCRIPT_BYTES};
use crate::problem::{Judging, Verdict};
use crate::units::{show_number, show_size};
use crate::verify::Suite;
use crate::write::terminal::{BOLD, DIM, paint, plain, plain_line};

const SHOWN_BYTES: u64 = 1000;
const SHOWN_LINES: usize = 20;
/// How much is shown before a difference in long data.
const BYTES_BEFORE: u64 = 200;
const LINES_BEFORE: usize = 3;
/// Of a transcript, the terminal gets this many lines from each end.
const TRANSCRIPT_LINES: usize = 100;

#[derive(Serialize)]
pub struct Detail {
    test: String,
    input: Excerpt,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Excerpt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<Excerpt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
    /// What the built-in comparison finds, also where a checker decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<Difference>,
    /// What the checker, the interactor or the manager said, or how the solution ended.
    message: String,
    stderr: String,
    #[serde(skip)]
    speaker: &'static str,
    #[serde(skip)]
    has_checker: bool,
    #[serde(skip)]
    pub case: Case,
    /// All of the output, or of the transcript.
    #[serde(skip)]
    pub printed: Data,
}

/// A part of some data.
#[derive(Serialize)]
struct Excerpt {
    text: String,
    /// The line that the text starts on.
    line: u64,
    /// Where the text starts and ends in the data, and the size of the data.
    start: u64,
    end: u64,
    bytes: u64,
}

impl Detail {
    pub async fn of(
        suite: &Suite<'_>,
        contestant: &Contestant,
        test: usize,
    ) -> Result<Detail, Diagnostic> {
        let (jury, judging) = (suite.jury, &suite.problem.judging);
        // The solution's own run is worth seeing even where the reference has failed.
        let (case, has_answer) = match suite.case(test).await {
            Ok(case) => (case.clone(), true),
            Err(_) => {
                let input = suite.input(test).await.map_err(Clone::clone)?.clone();
                let test = &suite.problem.tests[test];
                (jury.unanswered(&test.name, input, Some(test)), false)
            }
        };
        let has_transcript = judging.interactor().is_some() || judging.passes > 1;
        let attempt = Attempt::recorded(has_transcript);
        let judgement = jury.judge(contestant, &case, attempt).await?;
        let ended_well = matches!(
            judgement.verdict,
            Verdict::Accepted | Verdict::WrongAnswer | Verdict::JudgeError
        );
        let stderr = judgement.stderr.trim_end();
        // The words for a crash end with its standard error, which has a place of its own here.
        let message = judgement.message.trim_end();
        let mut message = match message.strip_suffix(stderr.trim_start()) {
            Some(rest) if !ended_well => rest.trim_end().to_owned(),
            _ => message.to_owned(),
        };
        match judgement.score {
            _ if !has_answer && ended_well => message.clear(),
            Some(Score::Fraction(share)) => {
                message += &format!("\nearns {}% of the test", show_number(share * 100.0, 4))
            }
            Some(Score::Points(points)) => {
                message += &format!("\nearns {} points", show_number(points, 4))
            }
            None => {}
        }
        let mut detail = Detail {
            test: case.name.clone(),
            input: Excerpt::of(&case.input, None)?,
            answer: None,
            output: None,
            transcript: None,
            difference: None,
            message: message.trim_start().to_owned(),
            stderr: judgement.stderr.clone(),
            speaker: if ended_well {
                speaker(judging)
            } else {
                "failure"
            },
            has_checker: judging.checker.is_some(),
            printed: judgement.output,
            case,
        };
        if has_transcript {
            detail.transcript = Some(detail.printed.text(TRANSCRIPT_BYTES)?);
        } else if jury.needs_answers() {
            if has_answer {
                detail.difference = jury.compare(&detail.case, &detail.printed).await?;
                let spot = detail.difference.as_ref().map(|it| &it.answer);
                detail.answer = Some(Excerpt::of(&detail.case.answer, spot)?);
            }
            let spot = detail.difference.as_ref().map(|it| &it.output);
            detail.output = Some(Excerpt::of(&detail.printed, spot)?);
        }
        Ok(detail)
    }

    pub fn text(&self) -> String {
        let mut text = self.input.section(&format!("input of {}", self.test));
        for (heading, excerpt) in [("answer", &self.answer), ("output", &self.output)] {
            if let Some(excerpt) = excerpt {
                text += &excerpt.section(heading);
            }
        }
        if let Some(transcript) = &self.transcript {
            text += &section(
                "transcript",
                "< is to the solution, > is from it",
                &both_ends(transcript),
            );
        }
        if !self.stderr.is_empty() {
            text += &section("standard error", "", &self.stderr);
        }
        let mut is_repeated = false;
        if let Some(difference) = &self.difference {
            let note = if self.has_checker {
                "other answers may be right too"
            } else {
                ""
            };
            text += &section("first difference", note, &difference.message);
            is_repeated = difference.message == self.message;
        }
        if !self.message.is_empty() && !is_repeated {
            text += &section(self.speaker, "", &self.message);
        }
        text
    }
}

fn speaker(judging: &Judging) -> &'static str {
    match (&judging.checker, judging.interactor(), judging.partner()) {
        (Some(_), None, None) => "checker",
        (None, Some(_), _) => "interactor",
        (None, None, Some(_)) => "manager",
        _ => "message",
    }
}

fn section(heading: &str, note: &str, body: &str) -> String {
    let mut heading = paint(BOLD, plain_line(heading));
    if !note.is_empty() {
        heading += &format!(" {}", paint(DIM, format!("({note})")));
    }
    match body.trim_end() {
        "" => format!("{heading}\n\n"),
        body => format!("{heading}\n{}\n\n", plain(body)),
    }
}

/// A dialogue mostly goes wrong at its end.
fn both_ends(transcript: &str) -> String {
    let cut = |line: &str| match line.get(..line.floor_char_boundary(SHOWN_BYTES as usize)) {
        Some(start) if start.len() < line.len() => format!("{start}…"),
        _ => line.to_owned(),
    };
    let mut lines: Vec<String> = transcript.lines().map(cut).collect();
    if lines.len() > 2 * TRANSCRIPT_LINES + 1 {
        let middle = TRANSCRIPT_LINES..lines.len() - TRANSCRIPT_LINES;
        let gap = format!("… {} lines left out", middle.len());
        lines.splice(middle, [gap]);
    }
    lines.join("\n")
}

impl Excerpt {
    /// The start of the data or, if that does not reach `spot`, the part around it.
    fn of(data: &Data, spot: Option<&Spot>) -> io::Result<Excerpt> {
        let read = |start: u64, length: u64| -> io::Result<Vec<u8>> {
            let mut from = data.open()?;
            io::copy(&mut from.by_ref().take(start), &mut io::sink())?;
            crate::files::head(from, length as usize)
        };
        let (mut start, mut line) = (0, 1);
        if let Some(spot) = spot
            && (spot.bytes.start + BYTES_BEFORE > SHOWN_BYTES
                || spot.line > (SHOWN_LINES - LINES_BEFORE) as u64)
        {
            start = spot.bytes.start.saturating_sub(BYTES_BEFORE);
            let before = read(start, spot.bytes.start - start)?;
            let line_ends: Vec<usize> = memchr::memrchr_iter(b'\n', &before)
                .take(LINES_BEFORE + 1)
                .collect();
            line = spot.line;
            // It starts with a whole line if one is near, or else with a whole token.
            if let Some(earliest) = line_ends.last() {
                line = line.saturating_sub(line_ends.len() as u64 - 1);
                start += *earliest as u64 + 1;
            } else if let Some(space) = memchr::memchr(b' ', &before) {
                start += space as u64 + 1;
            }
        }
        let mut bytes = read(start, SHOWN_BYTES)?;
        let last_line_end = memchr::memchr_iter(b'\n', &bytes).nth(SHOWN_LINES - 1);
        if let Some(end) = last_line_end {
            bytes.truncate(end + 1);
        }
        Ok(Excerpt {
            text: String::from_utf8_lossy(&bytes).into_owned(),
            line,
            start,
            end: start + bytes.len() as u64,
            bytes: data.len(),
        })
    }

    fn section(&self, heading: &str) -> String {
        let size = show_size(self.bytes);
        let (is_late, is_cut) = (self.start > 0, self.end < self.bytes);
        let note = match (is_late, is_cut) {
            (true, _) => format!("from line {}; {size} in all", self.line),
            (false, true) => format!("{size} in all"),
            (false, false) if self.bytes == 0 => "empty".into(),
            (false, false) => String::new(),
        };
        let (before, after) = (
            if is_late { "…\n" } else { "" },
            if is_cut { "…" } else { "" },
        );
        section(heading, &note, &format!("{before}{}{after}", self.text))
    }
}
