//! What a document mentions that must be the same in every language, and how two are compared.
//!
//! Only a bound that two documents both state, with other values, is certain to be a mistake.
//! Everything else may be a translator's choice, and is a warning.

use std::ops::Range;

use super::math::Bound;
use super::source::Source;
use super::words::Word;
use crate::diagnostic::Diagnostic;

/// Up to this, one language may spell out a number that another writes in digits.
const SPELLED_OUT: f64 = 12.0;
/// For one pair of documents. Finding the line of each costs a pass over a file.
const MAX_FINDINGS: usize = 10;
/// Mentions are compared each with each.
const MAX_MENTIONS: usize = 5000;
const SAME_BOUND: &str = "write the same bound in both, best as a constant such as `{{MAX_N}}`";

#[derive(Clone, Debug, PartialEq)]
pub enum Mentioned {
    Number(f64),
    Constant(String),
    Bound(Bound),
    Image(String),
    Section,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub what: Mentioned,
    /// The section that it stands in or starts, if that is one with a meaning.
    pub section: Option<Word>,
    pub span: Range<usize>,
}

/// A document with what it mentions.
pub struct Version {
    pub source: Source,
    pub mentions: Vec<Mention>,
}

/// The numbers of a text, in Latin, Arabic, Persian or full-width digits.
/// Each comes with its first digits as they are typed.
pub fn numbers_in(text: &str) -> Vec<(f64, String)> {
    let latin = |character: char| {
        let zeros = ['٠', '۰', '０'];
        let digit = zeros
            .iter()
            .find_map(|&zero| char::from_digit((character as u32).checked_sub(zero as u32)?, 10));
        digit.unwrap_or(character)
    };
    let typed: Vec<char> = text.chars().collect();
    let text: Vec<char> = text.chars().map(latin).collect();
    let digits_at = |at: usize| {
        text[at.min(text.len())..]
            .iter()
            .take_while(|it| it.is_ascii_digit())
            .count()
    };
    let (mut numbers, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let (mut number, first) = (String::new(), &typed[at..at + digits_at(at)]);
        while digits_at(at) > 0 {
            number.extend(&text[at..at + digits_at(at)]);
            at += digits_at(at);
            match (text.get(at), digits_at(at + 1)) {
                (Some(' ' | '\u{a0}' | '\u{202f}' | ',' | '.' | '\'' | '٬'), 3)
                    if number != "0" => {}
                (Some('.' | ',' | '٫'), 1..) if !number.contains('.') => number.push('.'),
                _ => break,
            }
            at += 1;
        }
        numbers.extend(number.parse().map(|value| (value, first.iter().collect())));
        at += 1;
    }
    numbers
}

impl Version {
    fn all(&self) -> &[Mention] {
        &self.mentions[..self.mentions.len().min(MAX_MENTIONS)]
    }

    fn has(&self, what: &Mentioned) -> bool {
        self.all().iter().any(|own| own.what == *what)
    }

    pub fn bounds(&self) -> impl Iterator<Item = (&Bound, &Mention)> {
        self.all().iter().filter_map(|mention| match &mention.what {
            Mentioned::Bound(bound) => Some((bound, mention)),
            _ => None,
        })
    }

    fn states(&self, bound: &Bound) -> bool {
        self.bounds().any(|(own, _)| own.says_the_same(bound))
    }

    fn those(&self, is_it: fn(&Mentioned) -> bool) -> Vec<&Mention> {
        self.all().iter().filter(|it| is_it(&it.what)).collect()
    }

    fn at(&self, finding: Diagnostic, mention: &Mention) -> Diagnostic {
        finding.at(self.source.place(mention.span.clone()))
    }

    fn name(&self) -> String {
        let name = self.source.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// Where `self`, a translation, differs from `main`.
    pub fn differences(&self, main: &Version) -> Vec<Diagnostic> {
        let (mut findings, mut reported) = (Vec::new(), Vec::new());
        for (bound, mention) in self.bounds() {
            if findings.len() == MAX_FINDINGS || main.states(bound) {
                continue;
            }
            let mut others = main.bounds();
            let Some((other, there)) =
                others.find(|(other, _)| other.is_about_the_same(bound) && !self.states(other))
            else {
                continue;
            };
            let line = main.source.place(there.span.clone()).line;
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            let message = format!("this says {bound}, but {}{line} says {other}", main.name());
            findings.push(self.at(Diagnostic::error(message).help(SAME_BOUND), mention));
            let here = self.all().iter().filter(|it| it.span == mention.span);
            let there = main.all().iter().filter(|it| it.span == there.span);
            reported.extend(here.chain(there).map(|it| it.what.clone()));
        }
        findings.extend(self.lacked_by(main, &reported));
        findings.extend(main.lacked_by(self, &reported));
        findings
    }

    /// Warns of what `self` has and `other` has not.
    fn lacked_by(&self, other: &Version, reported: &[Mentioned]) -> Vec<Diagnostic> {
        let (mut lacking, mut seen) = (Vec::new(), reported.to_vec());
        for mention in self.all() {
            let words = match &mention.what {
                what if other.has(what) || seen.contains(what) => continue,
                Mentioned::Number(number) if *number > SPELLED_OUT || number.fract() != 0.0 => {
                    format!("the number {number}")
                }
                Mentioned::Constant(name) => format!("the constant `{name}`"),
                // One with a large number is reported by that number.
                Mentioned::Bound(bound)
                    if bound.is_range
                        && bound.is_upper
                        && bound.value.abs() <= SPELLED_OUT
                        && !other.has(&Mentioned::Number(bound.value.abs())) =>
                {
                    format!("the bound {bound}")
                }
                _ => continue,
            };
            seen.push(mention.what.clone());
            lacking.push((words, mention));
        }
        // A translation may have images of its own, and calls its sections otherwise.
        let is_image: fn(&Mentioned) -> bool = |it| matches!(it, Mentioned::Image(_));
        let (own, others) = (self.those(is_image), other.those(is_image));
        if own.len() > others.len() {
            let unmatched = own.iter().find(|it| !other.has(&it.what));
            lacking.push((
                "this image".into(),
                *unmatched.unwrap_or(&own[others.len()]),
            ));
        }
        let is_section: fn(&Mentioned) -> bool = |it| *it == Mentioned::Section;
        let (own, others) = (self.those(is_section), other.those(is_section));
        if own.len() > others.len() {
            let mut named = own.iter().filter(|it| it.section.is_some());
            let unmatched = named.find(|it| others.iter().all(|other| other.section != it.section));
            lacking.push((
                "this section".into(),
                *unmatched.unwrap_or(&own[others.len()]),
            ));
        }
        let warn = |(words, mention): (String, &Mention)| {
            let warning = Diagnostic::warning(format!("{words} is not in {}", other.name()));
            self.at(warning.help("every language must say the same"), mention)
        };
        lacking.into_iter().take(MAX_FINDINGS).map(warn).collect()
    }

    pub fn number_not_in(&self, other: &Version) -> Option<f64> {
        self.all().iter().find_map(|mention| match mention.what {
            Mentioned::Number(number) if number > SPELLED_OUT && !other.has(&mention.what) => {
                Some(number)
            }
            _ => None,
        })
    }

    /// Where a typed bound contradicts those that are `declared` for the problem and its subtasks.
    pub fn contradictions(&self, declared: &[Bound]) -> Vec<Diagnostic> {
        let is_declared = |bound: &Bound| declared.iter().any(|it| it.says_the_same(bound));
        let mut findings = Vec::new();
        for (bound, mention) in self.bounds() {
            // Elsewhere, a comparison is often a case of the task: "if n ≤ 3, print NO".
            let is_constraint = match mention.section {
                Some(Word::Input | Word::Constraints) => true,
                None | Some(Word::Interaction) => {
                    bound.is_range || (bound.is_upper && bound.value > SPELLED_OUT)
                }
                Some(_) => false,
            };
            let Some(other) = declared.iter().find(|it| it.is_about_the_same(bound)) else {
                continue;
            };
            let is_stated_elsewhere = !bound.is_range && self.states(other);
            if is_constraint
                && !is_declared(bound)
                && !is_stated_elsewhere
                && findings.len() < MAX_FINDINGS
            {
                let message = format!("this says {bound}, but the declared input has {other}");
                findings.push(self.at(Diagnostic::warning(message).help(SAME_BOUND), mention));
            }
        }
        findings
    }
}
