//! Turns a sample into what a page shows of it.

use super::Shown;
use super::tree::{Example, Turn};

const MAX_LINES: usize = 200;
const MAX_BYTES: usize = 16 << 10;

/// The example, and whether it had to be cut.
pub fn from_sample(shown: &Shown) -> (Example, bool) {
    match shown {
        Shown::Data { input, answer } => {
            let [(input, long_input), (answer, long_answer)] = [input, answer].map(|it| cut(it));
            (Example::Data { input, answer }, long_input || long_answer)
        }
        Shown::Transcript(transcript) => {
            let (transcript, long) = cut(transcript);
            (Example::Dialogue(turns(&transcript)), long)
        }
    }
}

fn cut(text: &str) -> (String, bool) {
    let text = text.strip_suffix('\n').unwrap_or(text);
    let lines = text
        .match_indices('\n')
        .nth(MAX_LINES - 1)
        .map_or(text.len(), |(end, _)| end);
    let end = text.floor_char_boundary(lines.min(MAX_BYTES));
    let long = end < text.len();
    (
        text[..end].replace("\r\n", "\n") + if long { "\n…" } else { "" },
        long,
    )
}

fn turns(transcript: &str) -> Vec<Turn> {
    let (mut turns, mut pass) = (Vec::new(), 1);
    for line in transcript.lines() {
        match (turns.last_mut(), line.split_at_checked(1)) {
            _ if line.trim() == "---" => {
                pass += 1;
                turns.push(Turn::Pass(pass));
            }
            (Some(Turn::Read(text)), Some(("<", more)))
            | (Some(Turn::Write(text)), Some((">", more))) => text.extend(["\n", more]),
            (_, Some(("<", text))) => turns.push(Turn::Read(text.to_owned())),
            (_, Some((">", text))) => turns.push(Turn::Write(text.to_owned())),
            (Some(Turn::Read(text) | Turn::Write(text)), _) if !line.is_empty() => {
                text.extend(["\n", line]);
            }
            _ => {}
        }
    }
    if pass > 1 {
        turns.insert(0, Turn::Pass(1));
    }
    turns
}

/// The first line of a typed transcript that says neither who speaks nor that a pass ends.
pub fn stray_line(transcript: &str) -> Option<usize> {
    let mut lines = transcript.trim_end().lines();
    lines
        .position(|line| !line.starts_with(['<', '>']) && line.trim() != "---")
        .map(|at| at + 1)
}
