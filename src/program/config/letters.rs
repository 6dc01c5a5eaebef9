//! The letters and the order of a contest's problems.

use std::path::Path;

use crate::program::config::Contest;

impl Contest {
    /// The letter that `setter.toml` gives the problem in `folder`.
    pub fn letter_of(&self, folder: &Path) -> Option<&str> {
        // A problem inside a zip has a path that does not exist.
        let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        self.problems
            .iter()
            .find(|(_, listed)| *listed == real)
            .map(|(letter, _)| &**letter)
    }

    /// Problems in the contest's order. Those that have no letter follow, with the first free ones.
    pub fn lettered<T>(&self, problems: Vec<T>, folder: impl Fn(&T) -> &Path) -> Vec<(String, T)> {
        let position = |letter: &str| {
            self.problems
                .iter()
                .position(|(listed, _)| listed == letter)
        };
        let mut placed: Vec<_> = problems
            .into_iter()
            .map(|it| (self.letter_of(folder(&it)), it))
            .collect();
        placed.sort_by_key(|(letter, _)| letter.and_then(position).unwrap_or(usize::MAX));
        let mut free = (0..)
            .map(nth_letter)
            .filter(|letter| position(letter).is_none());
        let mut letter = |listed: Option<&str>| listed.map(String::from).or_else(|| free.next());
        placed
            .into_iter()
            .map(|(listed, it)| (letter(listed).unwrap_or_default(), it))
            .collect()
    }
}

/// A to Z, then AA.
fn nth_letter(index: usize) -> String {
    let lead = (index / 26)
        .checked_sub(1)
        .map(nth_letter)
        .unwrap_or_default();
    format!("{lead}{}", char::from(b'A' + (index % 26) as u8))
}
