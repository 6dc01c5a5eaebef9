//! Finds where an output first departs from the answer, and what surrounds that place.

use std::io;
use std::ops::Range;

use super::texts::readable;
use crate::engine::Data;
use crate::judge;
use crate::problem::{Comparison, Spacing};

/// Most outputs go wrong early, so longer starts are read only while no difference shows.
const READS: [usize; 3] = [1 << 12, 1 << 18, 1 << 24];
const CONTEXT_BYTES: usize = 40;

/// The line, the text before the token at fault, the token, and the text after it.
pub type Excerpt = (usize, String, String, String);

/// The excerpts of the answer and of the output.
pub fn first(rules: &Comparison, answer: &Data, output: &Data) -> io::Result<Option<[Excerpt; 2]>> {
    for limit in READS {
        let texts = [answer.head(limit)?, output.head(limit)?];
        let [whole_answer, whole_output] = [0, 1].map(|side| texts[side].len() < limit);
        let clear_of_cut = |span: &Range<usize>, whole| whole || span.end + CONTEXT_BYTES < limit;
        match places(rules, &texts[0], &texts[1]) {
            Some([left, right])
                if clear_of_cut(&left, whole_answer) && clear_of_cut(&right, whole_output) =>
            {
                return Ok(Some([excerpt(&texts[0], left), excerpt(&texts[1], right)]));
            }
            _ if whole_answer && whole_output => break,
            _ => {}
        }
    }
    Ok(None)
}

/// The next token from `at`, or an empty one at the end. White space counts as the rules say.
fn token(text: &[u8], at: usize, spacing: Spacing) -> Range<usize> {
    let skipped = |byte: &&u8| match spacing {
        Spacing::Tokens => byte.is_ascii_whitespace(),
        Spacing::Lines => byte.is_ascii_whitespace() && **byte != b'\n',
        Spacing::Exact => false,
    };
    let start = at + text[at..].iter().take_while(skipped).count();
    let word = text[start..]
        .iter()
        .take_while(|byte| !byte.is_ascii_whitespace())
        .count();
    start..text.len().min(start + word.max(1))
}

fn places(rules: &Comparison, answer: &[u8], output: &[u8]) -> Option<[Range<usize>; 2]> {
    let (mut left, mut right) = (0..0, 0..0);
    loop {
        left = token(answer, left.end, rules.spacing);
        right = token(output, right.end, rules.spacing);
        let (mut expected, mut found) = (&answer[left.clone()], &output[right.clone()]);
        if expected.is_empty() && found.is_empty() {
            return None;
        }
        if expected != found
            && !matches!(judge::compare(rules, &mut expected, &mut found), Ok(None))
        {
            return Some(narrowed(answer, left, output, right));
        }
    }
}

/// Long tokens are shown from just before where they differ.
fn narrowed(
    answer: &[u8],
    left: Range<usize>,
    output: &[u8],
    right: Range<usize>,
) -> [Range<usize>; 2] {
    let same = answer[left.clone()]
        .iter()
        .zip(&output[right.clone()])
        .take_while(|(a, b)| a == b);
    let skipped = Some(same.count())
        .filter(|&same| same >= CONTEXT_BYTES)
        .unwrap_or(0);
    [left, right]
        .map(|span| span.start + skipped..span.end.min(span.start + skipped + CONTEXT_BYTES))
}

fn excerpt(text: &[u8], span: Range<usize>) -> Excerpt {
    let newlines = |part: Range<usize>| memchr::memchr_iter(b'\n', &text[part]);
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
    (
        newlines(0..span.start).count() + 1,
        before.to_owned() + &readable(&text[start..span.start]),
        readable(&text[span.clone()]),
        readable(&text[span.end..end]) + after,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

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
            Some([at(1, "2"), at(1, "\n")])
        );
        let long = "123456\n".repeat(50_000);
        let (answer, output) = (format!("{long}7\n"), format!("{long}8\n"));
        assert_eq!(
            marked(plain, &answer, &output),
            Some([at(50_001, "7"), at(50_001, "8")])
        );
    }
}
