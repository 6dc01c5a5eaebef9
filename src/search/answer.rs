//! Sorting answers into a few kinds, of which the tests should have each.

use std::collections::BTreeSet;

use regex::Regex;

use crate::problem::Program;

/// An answer is told by this much of its first line.
const HEAD_BYTES: usize = 200;

/// The words that a solution prints by name. Any other word in an answer comes from the input.
pub struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    pub fn of(reference: &Program) -> Vocabulary {
        let literal =
            Regex::new(r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#).expect("a valid pattern");
        let mut words = BTreeSet::new();
        for file in &reference.files {
            for found in literal.find_iter(&String::from_utf8_lossy(&file.bytes)) {
                let quoted = found.as_str();
                let text = quoted[1..quoted.len() - 1].replace("\\n", " ");
                words.extend(text.split_whitespace().map(str::to_owned));
            }
        }
        Vocabulary(words)
    }

    /// Such as "`NO`", "`player 2`", "`-1`" or "above 2^31".
    pub fn kind(&self, answer: &[u8]) -> String {
        let head = head(answer);
        let words: Vec<&str> = head.split_whitespace().collect();
        let named: Vec<&str> = words
            .iter()
            .copied()
            .take_while(|&word| self.0.contains(word))
            .take(3)
            .collect();
        if named.first().is_some_and(|&first| number(first).is_none()) {
            return format!("`{}`", named.join(" "));
        }
        match (words.first(), magnitude(answer)) {
            (None, _) => "empty".into(),
            (_, None) => "a text".into(),
            (Some(&word @ ("-1" | "0")), _) => format!("`{word}`"),
            (Some(&word @ ("1" | "2")), _) if words.len() == 1 => format!("`{word}`"),
            (_, Some(..-2147483648.0)) => "below -2^31".into(),
            (_, Some(..0.0)) => "negative".into(),
            (_, Some(0.0)) => "`0`".into(),
            (_, Some(..2147483648.0)) => "positive".into(),
            (_, Some(..9007199254740992.0)) => "above 2^31".into(),
            (_, Some(_)) => "above 2^53".into(),
        }
    }
}

/// The number with which an answer begins.
pub fn magnitude(answer: &[u8]) -> Option<f64> {
    number(head(answer).split_whitespace().next()?)
}

/// Its words, however they are spaced and labelled.
pub fn words(answer: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(answer);
    unlabelled(text.trim_start())
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}

fn unlabelled(text: &str) -> &str {
    text.split_once(':')
        .filter(|(label, _)| label.starts_with("Case"))
        .map_or(text, |(_, rest)| rest)
}

/// The first line, less a label such as `Case #1:`.
fn head(answer: &[u8]) -> String {
    let start = String::from_utf8_lossy(&answer[..answer.len().min(HEAD_BYTES)]);
    unlabelled(start.trim_start())
        .trim_start()
        .lines()
        .next()
        .unwrap_or("")
        .to_owned()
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
            assert_eq!(vocabulary.kind(answer.as_bytes()), kind);
        }
    }
}
