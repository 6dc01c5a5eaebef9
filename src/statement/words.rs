//! The fixed words of a page, in its language.

use super::tree::{self, Block};

const TABLE: &str = include_str!("words.txt");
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
}

/// The sections that mean something, with the other English headings that they go by.
const SECTIONS: [(Word, &[&str]); 6] = [
    (Word::Input, &["input format", "input specification"]),
    (Word::Output, &["output format", "output specification"]),
    (Word::Interaction, &["interaction protocol", "protocol"]),
    (Word::Constraints, &["limits"]),
    (Word::Scoring, &["subtasks", "grading"]),
    (Word::Notes, &["note"]),
];

#[derive(Clone, Debug)]
pub struct Language {
    /// Such as `pt-BR`.
    pub code: String,
    words: Vec<&'static str>,
    english: Vec<&'static str>,
}

fn row(code: &str) -> Option<Vec<&'static str>> {
    let mut rows = TABLE
        .lines()
        .map(|line| line.split('|').collect::<Vec<_>>());
    rows.find(|row| {
        row[0]
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(code))
    })
}

impl Language {
    /// A language that is not in the table has the English words.
    pub fn new(code: &str) -> Language {
        let code = code.replace('_', "-");
        let english = row("en").unwrap_or_default();
        let words = row(&code).or_else(|| row(code.split('-').next()?));
        Language {
            code,
            words: words.unwrap_or(english.clone()),
            english,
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

    pub fn word(&self, word: Word) -> &'static str {
        self.words[word as usize]
    }

    pub fn numbered(&self, word: Word, number: impl std::fmt::Display) -> String {
        format!("{} {number}", self.word(word))
    }

    /// The section that a block starts, if it is one that means something.
    pub fn section(&self, block: &Block) -> Option<Word> {
        let Block::Heading(1, title) = block else {
            return None;
        };
        let title = tree::plain(title)
            .trim()
            .trim_end_matches(':')
            .to_lowercase();
        let names = |&&(word, others): &&(Word, &[&str])| {
            let own = [self.word(word), self.english[word as usize]];
            own.iter()
                .chain(others)
                .any(|name| name.to_lowercase() == title)
        };
        SECTIONS.iter().find(names).map(|section| section.0)
    }

    /// Puts a section's English heading into this language.
    pub fn translate(&self, block: &mut Block) {
        if let (Some(word), Block::Heading(_, title)) = (self.section(block), &*block)
            && tree::plain(title) == self.english[word as usize]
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
            assert_eq!(words, Word::Editorial as usize + 1, "{line}");
        }
        assert_eq!(Language::new("pt_BR").word(Word::Output), "Saída");
        assert_eq!(Language::new("zh-tw").word(Word::Input), "輸入");
        assert_eq!(Language::new("eo").word(Word::Input), "Input");
    }
}
