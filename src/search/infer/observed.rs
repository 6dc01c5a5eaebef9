//! What the tests show of each variable of a layout, and that layout in the declaration's words.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Count, Item, Lines, Reader, Variable, integer};

/// A variable with no more different words than this takes one of a fixed set.
const MOST_CHOICES: usize = 6;
const SIZE_NAMES: [&str; 5] = ["n", "m", "q", "k", "r"];
const OTHER_NAMES: [&str; 14] = [
    "a", "b", "c", "d", "f", "g", "h", "p", "s", "u", "v", "w", "x", "y",
];

/// The least and the most of some numbers.
#[derive(Clone, Copy)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

/// A word of a test: the test, the line and the place in it.
pub type Place = (usize, usize, usize);

#[derive(Clone, Default)]
pub struct Observed {
    pub name: String,
    pub is_size: bool,
    /// The single values that are known whenever it is read, and whether each is on its line.
    pub earlier: Vec<(Variable, bool)>,
    pub times_read: usize,
    is_integer: bool,
    /// The most digits after the point, while every word is a number.
    decimals: Option<usize>,
    pub values: Option<Span>,
    pub lengths: Option<Span>,
    /// Where the shortest test that has it has its least and its greatest value.
    pub extremes: Option<[(i64, Place); 2]>,
    /// Its value less that of each earlier variable, and whether that was ever 0.
    pub differences: BTreeMap<Variable, (Span, bool)>,
    /// The earlier variables that have always been its length.
    lengths_by: Vec<Variable>,
    /// The most that its values add up to in one test.
    pub most_sum: i64,
    letters: BTreeSet<u8>,
    words: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Integer,
    Decimal(usize),
    /// As many letters as this variable says.
    Letters(Variable),
    Word,
}

fn widen(span: Option<Span>, least: i64, most: i64) -> Span {
    let old = span.unwrap_or(Span { least, most });
    Span {
        least: old.least.min(least),
        most: old.most.max(most),
    }
}

/// `None` if some test does not fit the layout. The tests come shortest first.
pub fn observe<'a>(
    layout: &[Item],
    tests: impl Iterator<Item = Lines<'a>>,
) -> Option<Vec<Observed>> {
    let count = layout.iter().map(|item| item.variables().len()).sum();
    let mut all = vec![Observed::default(); count];
    note_earlier(layout, &mut Vec::new(), &mut all);
    for size in layout.iter().flat_map(Item::sizes) {
        all[size].is_size = true;
    }
    for own in &mut all {
        (own.is_integer, own.decimals) = (true, Some(0));
        own.lengths_by = own.earlier.iter().map(|&(other, _)| other).collect();
    }
    for (test, lines) in tests.enumerate() {
        let mut sums = vec![0i64; count];
        let mut visit = |reader: &Reader, variable: Variable, place: usize, word: &str| {
            all[variable].note(word, reader, (test, reader.line, place));
            sums[variable] = sums[variable].saturating_add(integer(word).unwrap_or(0));
        };
        if !Reader::new(&lines).reads_all(layout, &mut visit) {
            return None;
        }
        for (own, sum) in all.iter_mut().zip(sums) {
            own.most_sum = own.most_sum.max(sum);
        }
    }
    share_bounds(&mut all);
    give_names(&mut all);
    Some(all)
}

fn note_earlier(items: &[Item], known: &mut Vec<Variable>, all: &mut [Observed]) {
    let outside = known.len();
    let note_line = |variables: &[Variable], known: &[Variable], all: &mut [Observed]| {
        for (place, &variable) in variables.iter().enumerate() {
            let before = known.iter().map(|&other| (other, false));
            let beside = variables[..place].iter().map(|&other| (other, true));
            all[variable].earlier = before.chain(beside).collect();
        }
    };
    for item in items {
        match item {
            Item::Line(singles, _) => {
                note_line(&item.variables(), known, all);
                known.extend(singles);
            }
            Item::OneOf(kinds) => kinds.iter().for_each(|(_, own)| note_line(own, known, all)),
            Item::Repeat(_, body) => note_earlier(body, known, all),
        }
    }
    known.truncate(outside);
}

/// Where one value on a line is never above another, as in `l <= r`, the two get the same bounds.
/// That allows nothing more, and the order can then be questioned by itself.
fn share_bounds(all: &mut [Observed]) {
    for higher in 0..all.len() {
        for (lower, is_beside) in all[higher].earlier.clone() {
            let Ok([low, high]) = all.get_disjoint_mut([lower, higher]) else {
                continue;
            };
            let is_ordered = high
                .differences
                .get(&lower)
                .is_some_and(|(own, _)| (0..=1).contains(&own.least));
            if !is_beside || !is_ordered || low.is_size || high.is_size {
                continue;
            }
            if let Some(Span { least, most }) = low.values {
                high.values = Some(widen(high.values, least, most));
                low.values = high.values;
            }
            for (size, (span, _)) in &mut low.differences {
                if let Some((other, _)) = high.differences.get(size) {
                    span.most = span.most.max(other.most);
                }
            }
        }
    }
}

fn give_names(all: &mut [Observed]) {
    for variable in 0..all.len() {
        if let Type::Letters(length) = all[variable].kind() {
            all[length].is_size = true;
        }
    }
    let (mut sizes, mut others) = (SIZE_NAMES.into_iter(), OTHER_NAMES.into_iter());
    for (variable, own) in all.iter_mut().enumerate() {
        own.name = match if own.is_size {
            sizes.next()
        } else {
            others.next()
        } {
            Some(name) => name.to_owned(),
            None => format!("z{variable}"),
        };
    }
}

impl Observed {
    fn note(&mut self, word: &str, reader: &Reader, place: Place) {
        let (length, value_of) = (word.len() as i64, |other: Variable| reader.values[other]);
        self.times_read += 1;
        self.lengths = Some(widen(self.lengths, length, length));
        self.lengths_by
            .retain(|&other| value_of(other) == Some(length));
        if !self.is_varied() && !self.words.contains(word) {
            self.words.insert(word.to_owned());
        }
        let Some(value) = integer(word) else {
            self.is_integer = false;
            self.letters.extend(word.bytes());
            return self.note_decimal(word);
        };
        self.values = Some(widen(self.values, value, value));
        let extremes = self.extremes.get_or_insert([(value, place); 2]);
        if extremes[0].1.0 == place.0 {
            extremes[0] = extremes[0].min((value, place));
            extremes[1] = extremes[1].max((value, place));
        }
        for &(other, _) in &self.earlier {
            let Some(other_value) = value_of(other) else {
                continue;
            };
            let (difference, old) = (
                value.saturating_sub(other_value),
                self.differences.get(&other),
            );
            let span = widen(old.map(|own| own.0), difference, difference);
            let has_been_equal = difference == 0 || old.is_some_and(|own| own.1);
            self.differences.insert(other, (span, has_been_equal));
        }
        if self.times_read < 1000 {
            self.letters.extend(word.bytes());
        }
    }

    fn note_decimal(&mut self, word: &str) {
        let number = word
            .parse::<f64>()
            .ok()
            .filter(|number| number.abs() < 1e18);
        self.decimals = match (self.decimals, word.split_once('.'), number) {
            (Some(most), Some((_, fraction)), Some(number)) if fraction.len() <= 18 => {
                self.values = Some(widen(
                    self.values,
                    number.floor() as i64,
                    number.ceil() as i64,
                ));
                Some(most.max(fraction.len()))
            }
            _ => None,
        };
    }

    pub fn kind(&self) -> Type {
        match (self.decimals, self.lengths_by.first()) {
            _ if self.is_integer => Type::Integer,
            (Some(digits), _) => Type::Decimal(digits),
            (None, Some(&length)) if self.times_read > 1 => Type::Letters(length),
            _ => Type::Word,
        }
    }

    /// Whether it has had more than a few different values.
    pub fn is_varied(&self) -> bool {
        self.words.len() > MOST_CHOICES
    }

    /// Its few words, if each of them comes often.
    pub fn choices(&self) -> Option<Vec<String>> {
        let is_plain = |word: &String| !word.contains(['"', '\\']);
        let is_fixed = !self.is_varied() && self.times_read >= 4 * self.words.len();
        if self.kind() != Type::Word || !is_fixed || !self.words.iter().all(is_plain) {
            return None;
        }
        Some(
            self.words
                .iter()
                .map(|word| format!("\"{word}\""))
                .collect(),
        )
    }

    /// Its letters as a class of a regular expression. Most of a range stands for all of it.
    pub fn letter_class(&self) -> String {
        let (mut class, mut letters) = (String::new(), self.letters.clone());
        for range in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
            if 2 * letters.range(range.clone()).count() > range.len() {
                class += &format!(
                    "{}-{}",
                    char::from(*range.start()),
                    char::from(*range.end())
                );
                letters.retain(|letter| !range.contains(letter));
            }
        }
        for letter in letters {
            if letter.is_ascii_alphanumeric() || b".#*+?!".contains(&letter) {
                class.push(letter.into());
            } else {
                class += &format!("\\x{letter:02x}");
            }
        }
        format!("[{class}]")
    }
}

pub fn spell_layout(items: &[Item], all: &[Observed], indent: &str) -> String {
    let count = |count: Count| match (&all[count.of].name, count.factor, count.offset) {
        (name, 1, 0) => name.clone(),
        (name, 1, ..0) => format!("{name} - {}", -count.offset),
        (name, 1, offset) => format!("{name} + {offset}"),
        (name, factor, _) => format!("{factor} * {name}"),
    };
    let value = |variable: Variable, subscript: &str| {
        let name = &all[variable].name;
        match all[variable].kind() {
            Type::Integer => format!("{name}{subscript}"),
            Type::Decimal(digits) => format!("{name}{subscript}:decimal(0..{digits})"),
            Type::Letters(length) => format!("{name}[{}]:char", all[length].name),
            Type::Word => format!("{name}{subscript}:word"),
        }
    };
    let singles =
        |own: &[Variable]| Vec::from_iter(own.iter().map(|&variable| value(variable, "")));
    let mut text = String::new();
    for item in items {
        match item {
            Item::Line(variables, array) => {
                let mut words = singles(variables);
                if let Some((variable, length)) = *array {
                    words.push(value(variable, &format!("[{}]", count(length))));
                }
                text += &format!("{indent}{}\n", words.join(" "));
            }
            Item::OneOf(kinds) => {
                text += &format!("{indent}one of\n");
                for (kind, variables) in kinds {
                    let words = [vec![format!("\"{kind}\"")], singles(variables)].concat();
                    text += &format!("{indent}  {}\n", words.join(" "));
                }
            }
            Item::Repeat(times, body) => {
                let times = times.map_or("until end".into(), count);
                text += &format!("{indent}repeat {times}\n");
                text += &spell_layout(body, all, &format!("{indent}  "));
            }
        }
    }
    text
}
