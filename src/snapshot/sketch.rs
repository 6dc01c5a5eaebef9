//! A summary of an answer that ignores what the comparison ignores: the last digits of numbers, or
//! the order. Stored snapshots must keep matching it, so nothing here may change its results.
//!
//! Rounding each number and hashing would not do, as some number always lies on a rounding edge.
//! So each number is measured in tolerances, and added with a pseudo-random sign to one cell in
//! each of three rows. Tiny errors mostly cancel within a cell, and one large error stands out.
//!
//! The sketch holds a hash of the cells' sums, rounded to whole tolerances, and each rounded sum
//! modulo 4. A later sum is rounded to the nearest integer with that remainder. It therefore comes
//! to the same integer if it moved by less than 1.5, and never if it moved by more than 2.5.

use std::io::{self, BufRead};

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::scale::{FRACTION_BITS, Scale};
use crate::judge::{Pieces, number, unordered_items};
use crate::problem::{Comparison, Spacing};

const ROWS: usize = 3;
const CELLS_IN_ROW: usize = 256;

/// What of an answer does not count.
#[derive(Clone, Copy, Debug, Serialize)]
pub enum Rule {
    Order(Comparison),
    LastDigits(Scale, Spacing),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    pub hash: String,
    /// Two bits for each cell that holds a number, in Base64.
    pub remainders: String,
}

impl Rule {
    /// `None` where every byte of an answer counts.
    pub fn of(comparison: &Comparison) -> Option<Rule> {
        if comparison.any_order {
            return Some(Rule::Order(*comparison));
        }
        Some(Rule::LastDigits(Scale::of(comparison)?, comparison.spacing))
    }

    /// Its name in a snapshot. Rules with different results have different names.
    pub fn name(&self) -> String {
        let items = |spacing| match spacing {
            Spacing::Tokens => "tokens",
            Spacing::Lines => "lines",
            Spacing::Exact => "text",
        };
        match self {
            Rule::Order(own) if own.ignore_case => {
                format!("{} in any order and case", items(own.spacing))
            }
            Rule::Order(own) => format!("{} in any order", items(own.spacing)),
            Rule::LastDigits(scale, spacing) => format!("{} within {scale}", items(*spacing)),
        }
    }
}

impl Sketch {
    /// With `earlier`, the result equals it exactly if the answer has not changed under the rule.
    pub fn of(
        answer: &mut dyn BufRead,
        rule: Rule,
        earlier: Option<&Sketch>,
    ) -> io::Result<Sketch> {
        match rule {
            Rule::Order(comparison) => Sketch::in_any_order(answer, &comparison),
            Rule::LastDigits(scale, spacing) => {
                Ok(Cells::of(answer, scale, spacing)?.sketch(earlier))
            }
        }
    }

    /// A sum of hashes is the same in every order.
    fn in_any_order(answer: &mut dyn BufRead, comparison: &Comparison) -> io::Result<Sketch> {
        let mut sum = 0u128;
        unordered_items(comparison, answer, |item, _| {
            let mut hash = [0; 16];
            hash.copy_from_slice(&blake3::hash(&item).as_bytes()[..16]);
            sum = sum.wrapping_add(u128::from_le_bytes(hash));
        })?;
        Ok(Sketch {
            hash: format!("{sum:032x}"),
            remainders: String::new(),
        })
    }
}

/// The sums of an answer's numbers, and a hash of all that must stay exactly the same.
struct Cells {
    exact: blake3::Hasher,
    /// `None` for a cell that holds no number.
    sums: Vec<Option<BigInt>>,
    numbers: u64,
}

impl Cells {
    fn of(answer: &mut dyn BufRead, scale: Scale, spacing: Spacing) -> io::Result<Cells> {
        let mut cells = Cells {
            exact: blake3::Hasher::new(),
            sums: vec![None; ROWS * CELLS_IN_ROW],
            numbers: 0,
        };
        let mut pieces = Pieces::new(answer, true);
        // A long token or a long run of white space comes in several pieces.
        let (mut token, mut space) = (Vec::new(), Vec::new());
        loop {
            pieces.advance()?;
            match pieces.piece.first() {
                None => break,
                Some(b' ' | b'\t'..=b'\r') => {
                    cells.add_token(&token, scale);
                    token.clear();
                    space.extend_from_slice(&pieces.piece);
                }
                Some(_) => {
                    cells.add_space(&space, spacing);
                    space.clear();
                    token.extend_from_slice(&pieces.piece);
                }
            }
        }
        cells.add_token(&token, scale);
        if spacing == Spacing::Exact {
            cells.add_space(&space, spacing);
        }
        Ok(cells)
    }

    fn add_token(&mut self, token: &[u8], scale: Scale) {
        let Some(value) = number(token) else {
            return self.add_text(b"w", token);
        };
        let (class, position) = scale.locate(token, value);
        self.exact.update(b"n").update(&class.to_le_bytes());
        self.numbers += 1;
        let signs = mix(self.numbers);
        for (row, column) in columns(self.numbers).into_iter().enumerate() {
            let sum = self.sums[row * CELLS_IN_ROW + usize::from(column)].get_or_insert_default();
            if (signs >> row) & 1 == 0 {
                *sum += &position;
            } else {
                *sum -= &position;
            }
        }
    }

    fn add_space(&mut self, space: &[u8], spacing: Spacing) {
        match spacing {
            Spacing::Tokens => {}
            Spacing::Lines => {
                for _ in memchr::memchr_iter(b'\n', space) {
                    self.exact.update(b"l");
                }
            }
            Spacing::Exact => self.add_text(b"s", space),
        }
    }

    fn add_text(&mut self, tag: &[u8], text: &[u8]) {
        if !text.is_empty() {
            let length = (text.len() as u64).to_le_bytes();
            self.exact.update(tag).update(&length).update(text);
        }
    }

    fn sketch(self, earlier: Option<&Sketch>) -> Sketch {
        let mut hash = self.exact;
        let wanted = earlier.and_then(|earlier| BASE64.decode(&earlier.remainders).ok());
        let sums: Vec<BigInt> = self.sums.into_iter().flatten().collect();
        let mut remainders = vec![0; sums.len().div_ceil(4)];
        for (index, sum) in sums.into_iter().enumerate() {
            let (byte, shift) = (index / 4, index % 4 * 2);
            let rounded = match wanted.as_ref().and_then(|wanted| wanted.get(byte)) {
                Some(wanted) => round_to_remainder(sum, (wanted >> shift) & 3),
                None => (sum + (1u64 << (FRACTION_BITS - 1))) >> FRACTION_BITS,
            };
            remainders[byte] |= remainder(&rounded) << shift;
            hash.update(format!(" {rounded}").as_bytes());
        }
        Sketch {
            hash: hash.finalize().to_hex()[..16].to_owned(),
            remainders: BASE64.encode(remainders),
        }
    }
}

/// The integer nearest to `sum` that is `wanted` modulo 4.
fn round_to_remainder(sum: BigInt, wanted: u8) -> BigInt {
    let lowest: BigInt = (sum >> FRACTION_BITS) - 1;
    let above = (4 + wanted - remainder(&lowest)) % 4;
    lowest + above
}

fn remainder(integer: &BigInt) -> u8 {
    integer.to_signed_bytes_le()[0] & 3
}

/// The cell of a number in each row. The steps permute the 24-bit integers, so no two of 16 million
/// numbers share all three cells: two changes never cancel.
fn columns(place: u64) -> [u8; ROWS] {
    const MASK: u64 = (1 << 24) - 1;
    let mut bits = (place ^ mix(place >> 24)) & MASK;
    for odd in [0x9e_3779, 0x85_ebcb, 0xc2_b2af] {
        bits = (bits * odd) & MASK;
        bits ^= bits >> 12;
    }
    let [a, b, c, ..] = bits.to_le_bytes();
    [a, b, c]
}

/// The output function of SplitMix64.
fn mix(seed: u64) -> u64 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
