//! Shows what surrounds the place where an output first departs from the answer.

use std::io::{self, Read};

use super::texts::readable;
use crate::engine::Data;
use crate::files;
use crate::judge::{self, Spot};
use crate::problem::Comparison;

const CONTEXT_BYTES: usize = 40;

/// The line, the text before the token at fault, the token, and the text after it.
pub type Excerpt = (usize, String, String, String);

/// The excerpts of the answer and of the output.
pub fn first(rules: &Comparison, answer: &Data, output: &Data) -> io::Result<Option<[Excerpt; 2]>> {
    let Some(found) = judge::compare(rules, &mut answer.open()?, &mut output.open()?)? else {
        return Ok(None);
    };
    Ok(Some([
        excerpt(answer, found.answer)?,
        excerpt(output, found.output)?,
    ]))
}

fn excerpt(data: &Data, spot: Spot) -> io::Result<Excerpt> {
    // One byte more on each side tells whether a line was cut there.
    let skipped = spot.bytes.start.saturating_sub(CONTEXT_BYTES as u64 + 1);
    let mut from = data.open()?;
    io::copy(&mut from.by_ref().take(skipped), &mut io::sink())?;
    let text = files::head(from, 3 * CONTEXT_BYTES + 2)?;
    let start = (spot.bytes.start - skipped) as usize;
    let span = start..start + CONTEXT_BYTES.min((spot.bytes.end - spot.bytes.start) as usize);
    let newlines = |part: std::ops::Range<usize>| memchr::memchr_iter(b'\n', &text[part]);
    let (mut start, mut end) = (
        span.start.saturating_sub(CONTEXT_BYTES),
        text.len().min(span.end + CONTEXT_BYTES),
    );
    start += newlines(start..span.start)
        .nth_back(2)
        .map_or(0, |newline| newline + 1);
    end = newlines(span.end..end)
        .nth(2)
        .map_or(end, |newline| span.end + newline);
    let before = if start > 0 && text[start - 1] != b'\n' {
        "…"
    } else {
        ""
    };
    let after = if text.get(end).is_some_and(|&next| next != b'\n') {
        "…"
    } else {
        ""
    };
    Ok((
        spot.line as usize,
        before.to_owned() + &readable(&text[start..span.start]),
        readable(&text[span.clone()]),
        readable(&text[span.end..end]) + after,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Spacing;

    fn marked(rules: Comparison, answer: &str, output: &str) -> Option<[(usize, String); 2]> {
        let found = first(&rules, &Data::from_bytes(answer), &Data::from_bytes(output)).unwrap();
        found.map(|sides| sides.map(|(line, _, token, _)| (line, token)))
    }

    #[test]
    fn the_first_token_that_the_rules_reject_is_marked() {
        let at = |line, token: &str| (line, token.to_owned());
        let plain = Comparison::default();
        assert_eq!(marked(plain, "1 2\n", "1\n2"), None);
        assert_eq!(
            marked(plain, "1\n2\n", "1\n"),
            Some([at(2, "2"), at(2, "")])
        );
        let tolerant = Comparison {
            absolute_tolerance: Some(0.1),
            ..plain
        };
        assert_eq!(
            marked(tolerant, "1 2\n", "1.01 3\n"),
            Some([at(1, "2"), at(1, "3")])
        );
        let lines = Comparison {
            spacing: Spacing::Lines,
            ..plain
        };
        assert_eq!(
            marked(lines, "1 2\n", "1\n2"),
            Some([at(1, "2"), at(2, "2")])
        );
        let long = "123456\n".repeat(50_000);
        let (answer, output) = (format!("{long}7\n"), format!("{long}8\n"));
        assert_eq!(
            marked(plain, &answer, &output),
            Some([at(50_001, "7"), at(50_001, "8")])
        );
    }
}
