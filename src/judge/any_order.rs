//! Compares an output with an answer whose tokens or lines may come in any order.
//!
//! Each must stand in the output as often as in the answer. Memory grows with the answer alone.

use std::collections::HashMap;
use std::io::{self, BufRead};

use super::compare::{Difference, Pieces, Spot, quote};
use crate::problem::{Comparison, Spacing};

/// Reads tokens, or lines that hold any, with one space between their tokens.
struct Items<'a> {
    pieces: Pieces<'a>,
    rules: &'a Comparison,
}

impl<'a> Items<'a> {
    fn new(rules: &'a Comparison, from: &'a mut dyn BufRead) -> io::Result<Items<'a>> {
        let mut pieces = Pieces::new(from, false);
        pieces.advance()?;
        Ok(Items { pieces, rules })
    }

    fn next(&mut self) -> io::Result<Option<(Vec<u8>, Spot)>> {
        if self.pieces.piece.is_empty() {
            return Ok(None);
        }
        let (mut item, mut spot) = (Vec::new(), self.pieces.spot(0));
        loop {
            item.extend_from_slice(&self.pieces.piece);
            spot.bytes.end = self.pieces.spot(0).bytes.end;
            self.pieces.advance()?;
            let shares_line =
                self.rules.spacing == Spacing::Lines && self.pieces.spot(0).line == spot.line;
            if self.pieces.piece.is_empty() || !(self.pieces.continues || shares_line) {
                break;
            }
            if !self.pieces.continues {
                item.push(b' ');
            }
        }
        if self.rules.ignore_case {
            item.make_ascii_lowercase();
        }
        Ok(Some((item, spot)))
    }
}

/// Shows the answer's items to `each`, in the form in which they are compared.
pub fn unordered_items(
    rules: &Comparison,
    answer: &mut dyn BufRead,
    mut each: impl FnMut(Vec<u8>, Spot),
) -> io::Result<Spot> {
    let mut items = Items::new(rules, answer)?;
    while let Some((item, spot)) = items.next()? {
        each(item, spot);
    }
    Ok(items.pieces.spot(0))
}

pub fn compare(
    rules: &Comparison,
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
) -> io::Result<Option<Difference>> {
    // How often each item is still to come, and where it first stands.
    let mut awaited: HashMap<Vec<u8>, (u64, Spot)> = HashMap::new();
    let answer_end = unordered_items(rules, answer, |item, spot| {
        awaited.entry(item).or_insert((0, spot)).0 += 1;
    })?;
    let mut output = Items::new(rules, output)?;
    while let Some((item, spot)) = output.next()? {
        let (fault, answer) = match awaited.get_mut(&item) {
            Some((0, first)) => ("comes more often than in the answer", first.clone()),
            Some((count, _)) => {
                *count -= 1;
                continue;
            }
            None => ("is not in the answer", answer_end),
        };
        return Ok(Some(Difference {
            blames_answer: false,
            message: format!("line {}: {} {fault}", spot.line, quote(&item)),
            answer,
            output: spot,
        }));
    }
    let missing = awaited.into_iter().filter(|(_, (count, _))| *count > 0);
    let first = missing.min_by_key(|(_, (_, spot))| spot.bytes.start);
    Ok(first.map(|(item, (_, answer))| Difference {
        blames_answer: false,
        message: format!(
            "the output lacks {}, from line {} of the answer",
            quote(&item),
            answer.line
        ),
        answer,
        output: output.pieces.spot(0),
    }))
}
