//! The fixed words of a page, in its language, and the headings that mean something.
//!
//! The jury's words come before the table's, and the English ones serve where it has none.

use super::tree::{self, Block};
use crate::problem::is_same_language;
use crate::program::config::Look;

const TABLE: &str = include_str!("words.txt");
/// The other headings that each of [`SECTIONS`] goes by, in lower case.
const HEADINGS: &str = include_str!("headings.txt");
const RIGHT_TO_LEFT: [&str; 7] = ["ar", "fa", "he", "ur", "ps", "yi", "ckb"];

/// In the order of the table's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Problem = 1,
    Input,
    Output,
    Interaction,
    Constraints,
    Scoring,
    Subtask,
    Points,
    Requires,
    Unconstrained,
    Sample,
    Notes,
    TimeLimit,
    MemoryLimit,
    Seconds,
    Read,
    Write,
    Pass,
    Attachments,
    Editorial,
    Mebibytes,
    Figure,
    Table,
    SampleInput,
    SampleOutput,
}

/// The sections that mean something, in the order of the columns of the headings.
const SECTIONS: [Word; 6] = [
    Word::Input,
    Word::Output,
    Word::Interaction,
    Word::Constraints,
    Word::Scoring,
    Word::Notes,
];

#[derive(Clone, Debug)]
pub struct Language {
    /// Such as `pt-BR`.
    pub code: String,
    /// The code under which the tables have it, such as `pt`; empty if they have not.
    pub known_as: &'static str,
    words: Vec<String>,
    /// The table's own words, then its English ones.
    built_in: [Vec<&'static str>; 2],
}

/// Whether a letter is Hebrew or Arabic, or of a script near them.
pub fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

fn row(table: &'static str, code: &str) -> Option<Vec<&'static str>> {
    let is_it = |line: &&str| {
        let codes = line.split('|').next().unwrap_or_default();
        codes
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(code))
    };
    Some(table.lines().find(is_it)?.split('|').collect())
}

impl Language {
    pub fn new(code: &str, look: &Look) -> Language {
        let code = code.replace('_', "-");
        // From the most general to the most exact: `zh`, `zh-Hant`, `zh-Hant-TW`.
        let ends = code
            .match_indices('-')
            .map(|(at, _)| at)
            .chain([code.len()]);
        let codes: Vec<&str> = ends.map(|end| &code[..end]).collect();
        let english = row(TABLE, "en").unwrap_or_default();
        let own = codes.iter().rev().find_map(|code| row(TABLE, code));
        let known_as = own
            .as_ref()
            .and_then(|row| row[0].split(' ').next())
            .unwrap_or_default();
        let own = own.unwrap_or(english.clone());
        let mut words: Vec<String> = own.iter().map(|&word| word.to_owned()).collect();
        let keys = row(TABLE, "language").unwrap_or_default();
        for code in codes {
            for (_, replaced) in look.words.iter().filter(|it| is_same_language(&it.0, code)) {
                for (word, key) in words.iter_mut().zip(&keys) {
                    if let Some(jurys) = replaced.get(*key) {
                        word.clone_from(jurys);
                    }
                }
            }
        }
        // A language that the table lacks should not need the same word twice.
        for (sample, section) in [
            (Word::SampleInput, Word::Input),
            (Word::SampleOutput, Word::Output),
        ] {
            if known_as.is_empty() && words[sample as usize] == english[sample as usize] {
                words[sample as usize] = words[section as usize].clone();
            }
        }
        Language {
            code,
            known_as,
            words,
            built_in: [own, english],
        }
    }

    /// The code without a region.
    pub fn base(&self) -> String {
        self.code
            .split('-')
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase()
    }

    pub fn is_right_to_left(&self) -> bool {
        RIGHT_TO_LEFT.contains(&self.base().as_str())
    }

    pub fn word(&self, word: Word) -> &str {
        &self.words[word as usize]
    }

    /// The number follows the word, unless that has a `{}` for it.
    pub fn numbered(&self, word: Word, number: impl std::fmt::Display) -> String {
        match self.word(word).split_once("{}") {
            Some((before, after)) => format!("{before}{number}{after}"),
            None => format!("{} {number}", self.word(word)),
        }
    }

    /// The section that a block starts, if it is one that means something.
    pub fn section(&self, block: &Block) -> Option<Word> {
        let Block::Heading(1, title) = block else {
            return None;
        };
        let fold = |title: &str| {
            let title = title
                .trim_matches(|it: char| !it.is_alphabetic())
                .to_lowercase();
            title
                .replace('’', "'")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        let title = fold(&tree::plain(title));
        let variants = [self.known_as, "en"].map(|code| row(HEADINGS, code).unwrap_or_default());
        let mut sections = (1..).zip(SECTIONS);
        let found = sections.find(|&(column, word)| {
            let others = variants
                .iter()
                .filter_map(|row| row.get(column))
                .flat_map(|it| it.split(','));
            let fixed = self.built_in.iter().map(|row| row[word as usize]);
            fixed.chain(others).any(|name| fold(name) == title) || fold(self.word(word)) == title
        });
        found.map(|(_, word)| word)
    }

    /// Gives a section its word, if its heading is the table's own for this language or English.
    pub fn translate(&self, block: &mut Block) {
        if let (Some(word), Block::Heading(_, title)) = (self.section(block), &*block)
            && self
                .built_in
                .iter()
                .any(|row| row[word as usize] == tree::plain(title))
        {
            *block = Block::section(self.word(word));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_word() {
        for line in TABLE.lines() {
            let words = line.split('|').filter(|word| !word.is_empty()).count();
            assert_eq!(words, Word::SampleOutput as usize + 1, "{line}");
        }
        for line in HEADINGS.lines() {
            assert_eq!(line.split('|').count(), SECTIONS.len() + 1, "{line}");
        }
        assert_eq!(
            Language::new("pt_BR", &Look::default()).word(Word::Output),
            "Saída"
        );
        assert_eq!(
            Language::new("zh-tw", &Look::default()).word(Word::Input),
            "輸入"
        );
        assert_eq!(
            Language::new("eo", &Look::default()).word(Word::Input),
            "Input"
        );
    }
}
