//! A summary of an answer that holds real numbers, whose last digits may differ between machines.
//!
//! Rounding and hashing would not do, as some number always lies on a rounding boundary. So the
//! words are hashed, and the numbers are added up with pseudo-random signs and compared within a
//! tolerance.

use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};

use super::compare::{Pieces, number};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    /// A hash of the words, and of where the numbers stand among them.
    pub words: String,
    pub numbers: u64,
    /// The plain sum, which shows a common drift, and one with signs, which shows a new order.
    pub sums: [f64; 2],
}

impl Sketch {
    pub fn of(answer: &mut dyn BufRead) -> io::Result<Sketch> {
        let (mut pieces, mut words) = (Pieces::new(answer, false), blake3::Hasher::new());
        let (mut numbers, mut sums) = (0u64, [0.0; 2]);
        loop {
            pieces.advance()?;
            if pieces.piece.is_empty() {
                return Ok(Sketch {
                    words: words.finalize().to_hex()[..16].to_owned(),
                    numbers,
                    sums,
                });
            }
            let Some(value) = number(&pieces.piece) else {
                words
                    .update(&numbers.to_le_bytes())
                    .update(&pieces.piece)
                    .update(b" ");
                continue;
            };
            // On this scale an absolute error near zero and a relative one far from it look alike.
            let value = value.asinh();
            let mixed = numbers.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let is_negated = (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 63 == 1;
            sums = [
                sums[0] + value,
                sums[1] + if is_negated { -value } else { value },
            ];
            numbers += 1;
        }
    }

    /// Whether the two may be of answers whose numbers all agree within `tolerance`.
    pub fn is_close_to(&self, other: &Sketch, tolerance: f64) -> bool {
        let count = self.numbers as f64;
        let within = |sum: usize, errors: f64| {
            (self.sums[sum] - other.sums[sum]).abs() <= (tolerance * 1.01 + 1e-11) * errors
        };
        self.words == other.words
            && self.numbers == other.numbers
            && within(0, count)
            && within(1, count.min(6.0 * count.sqrt()))
    }
}
