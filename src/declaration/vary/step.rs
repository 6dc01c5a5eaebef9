//! The steps of a recipe, and their spelling in a spec.

use std::fmt;
use std::str::FromStr;

use super::shapes::{Hashes, NamedShape};
use crate::declaration::Size;

/// Each has a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A new input, whatever came before.
    Draw(Size, u64),
    /// One small edit.
    Change(u64),
    /// A larger input with the same structure.
    Grow(Reach, u64),
    /// Other labels or another order.
    Shuffle(u64),
    /// One part rewritten. With no input before it, it starts from the shape `largest`.
    Shape(NamedShape, u64),
    /// Like a shape: two words with the same hashes.
    Collide(Hashes, u64),
}

/// How far an input grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Little,
    Double,
    Middle,
    Full,
}

const SIZES: [(&str, Size); 4] = [
    ("tiny", Size::Tiny),
    ("small", Size::Small),
    ("middle", Size::Middle),
    ("full", Size::Full),
];
const REACHES: [(&str, Reach); 4] = [
    ("little", Reach::Little),
    ("double", Reach::Double),
    ("middle", Reach::Middle),
    ("full", Reach::Full),
];

fn word_for<T: PartialEq>(words: [(&'static str, T); 4], meant: T) -> &'static str {
    words
        .into_iter()
        .find(|(_, own)| *own == meant)
        .map_or("", |(word, _)| word)
}

fn meaning<T>(words: [(&str, T); 4], typed: &str) -> Option<T> {
    words
        .into_iter()
        .find(|(word, _)| *word == typed)
        .map(|(_, meant)| meant)
}

impl Step {
    /// Whether it is one of the named shapes, which no recipe of version 1 had.
    pub fn is_shape(&self) -> bool {
        matches!(self, Step::Shape(..) | Step::Collide(..))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Step::Draw(size, seed) => write!(out, "draw {} {seed}", word_for(SIZES, size)),
            Step::Change(seed) => write!(out, "change {seed}"),
            Step::Grow(reach, seed) => write!(out, "grow {} {seed}", word_for(REACHES, reach)),
            Step::Shuffle(seed) => write!(out, "shuffle {seed}"),
            Step::Shape(shape, seed) => write!(out, "shape {} {seed}", shape.name()),
            Step::Collide(hashes, seed) => write!(out, "collide {hashes} {seed}"),
        }
    }
}

impl FromStr for Step {
    type Err = String;

    fn from_str(text: &str) -> Result<Step, String> {
        let lower = text.to_lowercase();
        let words: Vec<&str> = lower.split_whitespace().collect();
        if let ["shape", name, seed] = words[..]
            && let Ok(seed) = seed.parse()
        {
            return Ok(Step::Shape(NamedShape::named(name)?, seed));
        }
        let step = words
            .split_last()
            .and_then(|(seed, words)| match (words, seed.parse().ok()?) {
                (["draw", size], seed) => Some(Step::Draw(meaning(SIZES, size)?, seed)),
                (["change"], seed) => Some(Step::Change(seed)),
                (["grow", reach], seed) => Some(Step::Grow(meaning(REACHES, reach)?, seed)),
                (["shuffle"], seed) => Some(Step::Shuffle(seed)),
                (["collide", hashes @ ..], seed) => {
                    Some(Step::Collide(Hashes::from_words(hashes)?, seed))
                }
                _ => None,
            });
        step.ok_or_else(|| {
            format!(
                "`{text}` is not a step such as `draw full 1`, `grow full 1`, `change 1`, \
                 `shuffle 1`, `shape path 1` or `collide 131 1000000007 1`; each ends with a seed"
            )
        })
    }
}
