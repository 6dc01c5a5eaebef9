//! Checks an answer against the two sums that a snapshot in format 1 holds under a tolerance.
//!
//! ```text
//!   answer  about 1 numbers  af1349b9f5f9a1a6  1.544484952218 1.544484952218  "2.236067977\n"
//! ```
//!
//! The sums may move only by less than any one number would move them in three tolerances. Even so,
//! two changes can cancel in both, which is why no new line is written in this form.

use std::io::{self, BufRead};

use super::scale::Scale;
use crate::judge::{Pieces, number};

/// What such an answer's line starts with.
pub const START: &str = "about ";

/// Whether `line` fits the answer, which starts as `preview` shows.
pub fn hold(line: &str, answer: &mut dyn BufRead, preview: &str, scale: Scale) -> io::Result<bool> {
    let (figures, old_preview) = line.split_at(line.find('"').unwrap_or(line.len()));
    let figures: Vec<&str> = figures.split_whitespace().collect();
    let [_, count, _, hash, plain, signed] = figures[..] else {
        return Ok(false);
    };
    let now = Sums::of(answer, scale)?;
    let is_close = |old: &str, new: f64| {
        // They were written with 12 decimals.
        number(old.as_bytes()).is_some_and(|old| (old - new).abs() <= now.slack + 0.6e-12)
    };
    let starts_alike = numbers_in(old_preview)
        .zip(numbers_in(preview))
        .all(|(old, new)| (old - new).abs() <= 2.0 * scale.tolerance_at(old));
    Ok(count == now.count.to_string()
        && hash == &now.words.finalize().to_hex()[..16]
        && is_close(plain, now.plain)
        && is_close(signed, now.signed)
        && starts_alike)
}

struct Sums {
    /// The words, and where the numbers stand among them.
    words: blake3::Hasher,
    count: u64,
    plain: f64,
    /// With a pseudo-random sign for each number.
    signed: f64,
    /// The least that a step of one and a half tolerances in one number changes a sum.
    slack: f64,
}

impl Sums {
    fn of(answer: &mut dyn BufRead, scale: Scale) -> io::Result<Sums> {
        let mut pieces = Pieces::new(answer, false);
        let mut sums = Sums {
            words: blake3::Hasher::new(),
            count: 0,
            plain: 0.0,
            signed: 0.0,
            slack: f64::INFINITY,
        };
        loop {
            pieces.advance()?;
            if pieces.piece.is_empty() {
                return Ok(sums);
            }
            let Some(value) = number(&pieces.piece) else {
                sums.words.update(&sums.count.to_le_bytes());
                sums.words.update(&pieces.piece).update(b" ");
                continue;
            };
            let step = 1.5 * scale.tolerance_at(value);
            sums.slack = sums.slack.min(step / (value.abs() + step).hypot(1.0));
            let mixed = sums.count.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let term = value.asinh();
            sums.plain += term;
            sums.signed += if mixed >> 63 == 1 { -term } else { term };
            sums.count += 1;
        }
    }
}

/// The numbers that a preview shows whole.
fn numbers_in(preview: &str) -> impl Iterator<Item = f64> {
    let text = preview.replace("\\n", " ").replace("\\t", " ");
    let text = text.replace("\\r", " ");
    // A token that is cut off keeps the closing `"...`, and so is no number.
    let tokens = text.trim_matches('"').split(' ');
    let numbers: Vec<f64> = tokens
        .filter_map(|token| number(token.as_bytes()))
        .collect();
    numbers.into_iter()
}
