//! The starts of inputs, answers and outputs: each stored once, and shorter the more there are.

use std::collections::HashMap;
use std::io;

use crate::engine::{Data, Digest};

/// What all the texts together may take, and the least and the most of one text.
const BUDGET_BYTES: usize = 1 << 19;
const SHORTEST: usize = 100;
const LONGEST: usize = 8 << 10;

/// The start of a text, its whole size, and how many of its bytes the start is.
pub type Text = (String, u64, usize);

#[derive(Default)]
pub struct Texts {
    all: Vec<Data>,
    indices: HashMap<Digest, usize>,
}

impl Texts {
    /// Gives the index that the data will have.
    pub fn add(&mut self, data: &Data) -> usize {
        *self.indices.entry(data.digest()).or_insert_with(|| {
            self.all.push(data.clone());
            self.all.len() - 1
        })
    }

    pub fn read(self) -> io::Result<Vec<Text>> {
        let total = |limit| {
            self.all
                .iter()
                .map(|data| data.len().min(limit as u64))
                .sum::<u64>()
        };
        let mut limit = LONGEST;
        while limit > SHORTEST && total(limit) > BUDGET_BYTES as u64 {
            limit = SHORTEST.max(limit * 3 / 4);
        }
        let read = |data: &Data| {
            let head = data.head(limit)?;
            Ok((readable(&head), data.len(), head.len()))
        };
        self.all.iter().map(read).collect()
    }
}

/// Bytes as text, with control characters as their pictures.
pub fn readable(bytes: &[u8]) -> String {
    let picture = |character: char| match character {
        '\n' | '\t' => character,
        ..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        _ => character,
    };
    String::from_utf8_lossy(bytes)
        .chars()
        .map(picture)
        .collect()
}
