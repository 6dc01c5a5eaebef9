//! Sorts answers into a few kinds, of which the tests should have each.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use regex::Regex;

use crate::files;
use crate::program::Program;

/// What the search keeps of the answer to one case.
#[derive(Clone, Debug)]
pub struct Answer {
    pub kind: AnswerKind,
    /// The number that it begins with.
    pub magnitude: Option<f64>,
    /// The same for answers with the same words.
    pub id: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AnswerKind {
    Empty,
    /// Words that the reference prints by name, such as `NO` or `player 2`.
    Named(String),
    /// -1, 0, 1 or 2.
    Small(i8),
    BelowInt,
    Negative,
    Positive,
    AboveInt,
    AboveDouble,
    Text,
}

impl AnswerKind {
    /// Whether it is one of a few fixed answers, as opposed to a computed value.
    pub fn is_fixed(&self) -> bool {
        matches!(self, AnswerKind::Named(_) | AnswerKind::Small(_))
    }
}

impl fmt::Display for AnswerKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            AnswerKind::Empty => write!(out, "empty"),
            AnswerKind::Named(words) => write!(out, "`{words}`"),
            AnswerKind::Small(number) => write!(out, "`{number}`"),
            AnswerKind::BelowInt => write!(out, "below -2^31"),
            AnswerKind::Negative => write!(out, "negative"),
            AnswerKind::Positive => write!(out, "positive"),
            AnswerKind::AboveInt => write!(out, "above 2^31"),
            AnswerKind::AboveDouble => write!(out, "above 2^53"),
            AnswerKind::Text => write!(out, "a text"),
        }
    }
}

/// The words that a solution prints by name. Any other word in an answer comes from the input.
pub struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    pub fn of(reference: &Program) -> Vocabulary {
        let literal =
            Regex::new(r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#).expect("a valid pattern");
        let mut words = BTreeSet::new();
        for file in &reference.files {
            for found in literal.find_iter(&files::decode(&file.bytes, files::UTF_8).text) {
                let quoted = found.as_str();
                let text = quoted[1..quoted.len() - 1].replace("\\n", " ");
                words.extend(text.split_whitespace().map(str::to_owned));
            }
        }
        Vocabulary(words)
    }

    /// `text` is the start of an answer.
    pub fn read(&self, text: &str) -> Answer {
        let text = unlabelled(text.trim_start()).trim_start();
        let first_line = text.lines().next().unwrap_or_default();
        let words: Vec<&str> = first_line.split_whitespace().take(3).collect();
        let magnitude = words.first().and_then(|word| number(word));
        let mut hasher = DefaultHasher::new();
        for word in text.split_whitespace() {
            word.hash(&mut hasher);
        }
        Answer {
            kind: self.kind(&words, magnitude),
            magnitude,
            id: hasher.finish(),
        }
    }

    fn kind(&self, words: &[&str], magnitude: Option<f64>) -> AnswerKind {
        let Some(magnitude) = magnitude else {
            let named = words.iter().take_while(|&&word| self.0.contains(word));
            return match named.count() {
                _ if words.is_empty() => AnswerKind::Empty,
                0 => AnswerKind::Text,
                named => AnswerKind::Named(words[..named].join(" ")),
            };
        };
        match (words, magnitude) {
            (["-1", ..] | ["1" | "2"], _) | (_, 0.0) => AnswerKind::Small(magnitude as i8),
            (_, ..-2147483648.0) => AnswerKind::BelowInt,
            (_, ..0.0) => AnswerKind::Negative,
            (_, ..2147483648.0) => AnswerKind::Positive,
            (_, ..9007199254740992.0) => AnswerKind::AboveInt,
            _ => AnswerKind::AboveDouble,
        }
    }
}

/// Without a label such as `Case #1:`.
fn unlabelled(text: &str) -> &str {
    match text.split_once(':') {
        Some((label, rest)) if label.starts_with("Case") => rest,
        _ => text,
    }
}

fn number(word: &str) -> Option<f64> {
    let is_padded = word.len() > 1 && word.starts_with('0') && !word.starts_with("0.");
    word.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && !is_padded && word.len() < 40)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_words_are_kinds_and_copied_words_are_not() {
        let vocabulary = Vocabulary(["NO", "player", "2"].map(str::to_owned).into());
        let kinds = [
            ("NO\n", "`NO`"),
            ("player 2\n", "`player 2`"),
            ("Case #7: NO\n", "`NO`"),
            ("abba\n", "a text"),
            ("0110\n", "a text"),
            ("-1\n", "`-1`"),
            ("2 5 1\n", "positive"),
            ("0.000\n", "`0`"),
            ("3000000000\n", "above 2^31"),
            ("", "empty"),
        ];
        for (answer, kind) in kinds {
            assert_eq!(vocabulary.read(answer).kind.to_string(), kind);
        }
    }
}
