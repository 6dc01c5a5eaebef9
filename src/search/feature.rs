//! What can be said of an input: its size, its answer, its shape, and how it was found.
//!
//! The search compares features as values. Their words are only for the user.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use super::answer::AnswerKind;

/// A name of the declared input.
pub type Name = Arc<str>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Feature {
    Level(Level),
    /// It has nearly as many values as any input that was seen.
    LargeInEveryWay,
    SeveralCases,
    Answer(AnswerKind),
    AnswerDigits(u32),
    Bound {
        name: Name,
        is_upper: bool,
        value: String,
    },
    /// The values that are read under a name follow a pattern.
    Values(Name, Pattern),
    /// The one value of a name, spelled out.
    Exactly(Name, String),
    /// How two single values with the same bounds compare.
    Order(Name, Ordering, Name),
    Graph(&'static str),
    HardlyAnyEdges,
    /// Rounding and cancellation show in such an input.
    SmallAnswerFromLargeValues,
    /// A mistake that few values show needs many such inputs.
    ManyDifferentValues,
    /// A shape that mostly comes with another answer.
    Despite(Box<Feature>),
    Record(Record),
    /// One small change gives another kind of answer.
    NearMiss,
    /// The answer changes when this number moves by one, and not when it moves the other way.
    Threshold(Name),
    ValidatorLimit,
    StopsHardMutant(Name),
    /// It puts much of the reference to work.
    Rich,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Level {
    Tiny,
    Small,
    Middle,
    Large,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Pattern {
    AtItsMost,
    High,
    UpToHigh,
    Moderate,
    Low,
    FarBelowZero,
    Negative,
    BothSigns,
    NotNegative,
    Odd,
    Even,
    Digits(u32),
    /// In decimal, a digit 0 stands between others.
    InnerZero,
    TrailingZero,
    AllEqual,
    Ascending,
    Descending,
    Unordered,
    MostlyDistinct,
    ManyRepeats,
    Mixed,
    OneLetter,
    TwoLetters,
    ManyLetters,
}

/// What an input can have the most of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Record {
    Slowest,
    Longest,
    HighestAnswer,
    LowestAnswer,
}

impl Level {
    pub const ALL: [Level; 5] = [
        Level::Tiny,
        Level::Small,
        Level::Middle,
        Level::Large,
        Level::Full,
    ];

    /// For a size that can be at most `most`.
    pub fn of(size: u64, most: u64) -> Level {
        match size {
            _ if size >= most - most / 10 => Level::Full,
            ..=4 => Level::Tiny,
            5..=11 => Level::Small,
            _ if size <= most.saturating_mul(11).isqrt() => Level::Middle,
            _ => Level::Large,
        }
    }
}

impl Record {
    pub const ALL: [Record; 4] = [
        Record::Slowest,
        Record::Longest,
        Record::HighestAnswer,
        Record::LowestAnswer,
    ];
}

/// Such as "answer `NO`, full size, n odd".
pub fn in_words(features: &[Feature]) -> String {
    let words: Vec<String> = features.iter().map(Feature::to_string).collect();
    words.join(", ")
}

impl fmt::Display for Feature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let words = match self {
            Feature::Level(Level::Tiny) => "tiny",
            Feature::Level(Level::Small) => "small",
            Feature::Level(Level::Middle) => "middle size",
            Feature::Level(Level::Large) => "large",
            Feature::Level(Level::Full) => "full size",
            Feature::LargeInEveryWay => "large in every way",
            Feature::SeveralCases => "several cases",
            Feature::Answer(kind) => &format!("answer {kind}"),
            Feature::AnswerDigits(digits) => &format!("an answer of {digits} digits"),
            Feature::Bound {
                name,
                is_upper,
                value,
            } => {
                let end = if *is_upper { "upper" } else { "lower" };
                &format!("{name} at its {end} bound {value}")
            }
            Feature::Values(name, pattern) => &format!("{name} {pattern}"),
            Feature::Exactly(name, value) => &format!("{name} = {value}"),
            Feature::Order(left, Ordering::Less, right) => &format!("{left} below {right}"),
            Feature::Order(left, Ordering::Equal, right) => &format!("{left} equal to {right}"),
            Feature::Order(left, Ordering::Greater, right) => &format!("{left} above {right}"),
            Feature::Graph(shape) => shape,
            Feature::HardlyAnyEdges => "hardly any edges",
            Feature::SmallAnswerFromLargeValues => "a small answer from large values",
            Feature::ManyDifferentValues => "many different values",
            Feature::Despite(shape) => &format!("despite {shape}"),
            Feature::Record(Record::Slowest) => "the slowest input found",
            Feature::Record(Record::Longest) => "the longest input found",
            Feature::Record(Record::HighestAnswer) => "the highest answer found",
            Feature::Record(Record::LowestAnswer) => "the lowest answer found at full size",
            Feature::NearMiss => "near miss",
            Feature::Threshold(name) => &format!("at a threshold of {name}"),
            Feature::ValidatorLimit => "at a limit of the validator",
            Feature::Rich => "rich",
            Feature::StopsHardMutant(name) => &format!("one of few inputs that stop {name}"),
        };
        out.write_str(words.trim_end())
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Pattern::AtItsMost => "at its most",
            Pattern::High => "high",
            Pattern::UpToHigh => "up to high",
            Pattern::Moderate => "moderate",
            Pattern::Low => "low",
            Pattern::FarBelowZero => "far below zero",
            Pattern::Negative => "negative",
            Pattern::BothSigns => "of both signs",
            Pattern::NotNegative => "not negative",
            Pattern::Odd => "odd",
            Pattern::Even => "even",
            Pattern::Digits(digits) => return write!(out, "of {digits} digits"),
            Pattern::InnerZero => "with a 0 inside",
            Pattern::TrailingZero => "ending in 0",
            Pattern::AllEqual => "all equal",
            Pattern::Ascending => "ascending",
            Pattern::Descending => "descending",
            Pattern::Unordered => "unordered",
            Pattern::MostlyDistinct => "mostly distinct",
            Pattern::ManyRepeats => "with many repeats",
            Pattern::Mixed => "mixed",
            Pattern::OneLetter => "of one letter",
            Pattern::TwoLetters => "of two letters",
            Pattern::ManyLetters => "of many letters",
        })
    }
}
