//! Counts what the answers are made of: each word, and numbers by their size.

use std::collections::BTreeMap;
use std::io;

use super::texts::readable;
use crate::engine::Data;

const READ_BYTES: usize = 1 << 14;
const MOST_WORDS: usize = 6;
const LONGEST_WORD: usize = 24;

/// Each kind of token with how often it stands in the starts of the answers.
pub fn tokens<'a>(answers: impl Iterator<Item = &'a Data>) -> io::Result<Vec<(String, usize)>> {
    let (mut numbers, mut words) = (
        BTreeMap::<i32, usize>::new(),
        BTreeMap::<Vec<u8>, usize>::new(),
    );
    let mut others = 0;
    for answer in answers {
        let head = answer.head(READ_BYTES)?;
        for token in head
            .split(u8::is_ascii_whitespace)
            .filter(|token| !token.is_empty())
        {
            match magnitude(token) {
                Some(magnitude) => *numbers.entry(magnitude).or_default() += 1,
                None if token.len() > LONGEST_WORD => others += 1,
                None => *words.entry(token.to_vec()).or_default() += 1,
            }
        }
    }
    let mut words: Vec<_> = words
        .into_iter()
        .map(|(word, times)| (readable(&word), times))
        .collect();
    words.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
    others += words
        .drain(words.len().min(MOST_WORDS)..)
        .map(|(_, times)| times)
        .sum::<usize>();
    words.extend((others > 0).then(|| ("other words".to_owned(), others)));
    words.extend(
        numbers
            .into_iter()
            .map(|(magnitude, times)| (label(magnitude), times)),
    );
    Ok(words)
}

/// Orders numbers: -2 for the negative but -1, -1, 0, 1 for fractions, then by count of digits.
fn magnitude(token: &[u8]) -> Option<i32> {
    let text = str::from_utf8(token).ok()?;
    let value = text.parse::<f64>().ok().filter(|value| value.is_finite())?;
    Some(match value {
        -1.0 => -1,
        0.0 => 0,
        ..0.0 => -2,
        ..1.0 => 1,
        _ => (2 + value.log10() as i32).min(21),
    })
}

fn label(magnitude: i32) -> String {
    let power = |exponent: i32| match exponent {
        ..4 => 10_u32.pow(exponent as u32).to_string(),
        _ => format!("1e{exponent}"),
    };
    match magnitude {
        -2 => "negative".into(),
        -1 | 0 => magnitude.to_string(),
        1 => "between 0 and 1".into(),
        21 => format!("{} or more", power(19)),
        _ => format!("{} to under {}", power(magnitude - 2), power(magnitude - 1)),
    }
}
