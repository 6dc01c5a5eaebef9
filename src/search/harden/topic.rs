//! The names of the tests that `harden` saves: `secret/harden-TOPIC-NUMBER`.
//!
//! Such a name is also the mark by which a later run knows its own tests, so a topic is never dropped.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Answer,
    Bound,
    Branch,
    Cases,
    Counter,
    Extreme,
    Large,
    Limit,
    /// It stops a mutant or a listed solution.
    Mutant,
    NearMiss,
    Shape,
    Smallest,
    Threshold,
    Work,
}

const WORDS: [(Topic, &str); 14] = [
    (Topic::Answer, "answer"),
    (Topic::Bound, "bound"),
    (Topic::Branch, "branch"),
    (Topic::Cases, "cases"),
    (Topic::Counter, "counter"),
    (Topic::Extreme, "extreme"),
    (Topic::Large, "large"),
    (Topic::Limit, "limit"),
    (Topic::Mutant, "mutant"),
    (Topic::NearMiss, "near-miss"),
    (Topic::Shape, "shape"),
    (Topic::Smallest, "smallest"),
    (Topic::Threshold, "threshold"),
    (Topic::Work, "work"),
];

impl Topic {
    /// The name of a test, less its folder and its number.
    pub fn stem(self) -> String {
        let (_, word) = WORDS[self as usize];
        format!("harden-{word}")
    }

    /// `None` for a name that `harden` would not give.
    pub fn of_test(name: &str) -> Option<Topic> {
        let (word, number) = name.strip_prefix("secret/harden-")?.rsplit_once('-')?;
        if number.parse::<u32>().ok()?.to_string() != number {
            return None;
        }
        let (topic, _) = WORDS.into_iter().find(|&(_, own)| own == word)?;
        Some(topic)
    }
}
