//! Lenient reading, for checkers and interactors.

use std::fmt::Display;
use std::io::Read;
use std::mem;
use std::ops::{Bound, RangeBounds};

use super::number::{self, abridge, Integer, Interval, Span};
use super::stream::{is_whitespace, quote, Stream, Until};
use super::verdict::Verdict;

/// Whose text is being read, and so who is at fault if it is wrong.
#[derive(Clone, Copy)]
pub enum Author {
    Contestant,
    /// With the name of the file, for messages.
    Jury(&'static str),
}

/// Tokens separated by any whitespace.
///
/// A fault ends the program: in the contestant's output as a wrong answer, in any of the jury's
/// files as a judge error. So one function can read both the jury's and the contestant's answer.
/// Pass `..` for a range that does not matter.
pub struct Reader {
    stream: Stream,
    author: Author,
    line: u64,
    token_line: u64,
    token: Vec<u8>,
    /// Whether `token` has been looked at but not taken.
    held: bool,
}

impl Reader {
    /// An integer in `range`. It may have a plus sign and leading zeros.
    #[inline]
    pub fn int<T: Integer>(&mut self, name: &str, range: impl Interval<T>) -> T {
        T::narrow(self.integer(name, &Span::of(&range)))
    }

    /// `count` integers in `range`.
    pub fn ints<T: Integer>(
        &mut self,
        name: &str,
        count: usize,
        range: impl Interval<T>,
    ) -> Vec<T> {
        let span = Span::of(&range);
        // The count may be the contestant's claim, so nothing is reserved for it.
        let mut values = Vec::new();
        for _ in 0..count {
            values.push(T::narrow(self.integer(name, &span)));
        }
        values
    }

    /// A finite number in `range`, such as `3`, `+.5` or `1e-9`; never `nan` or `inf`.
    pub fn decimal(&mut self, name: &str, range: impl Interval<f64>) -> f64 {
        self.float(name, range.ends())
    }

    /// A token with a `length` in characters.
    pub fn word(&mut self, name: &str, length: impl Interval<usize>) -> String {
        self.string(name, Until::Whitespace, &Span::of(&length))
    }

    /// From the next token to the end of its line, less any whitespace at the end.
    pub fn text(&mut self, name: &str, length: impl Interval<usize>) -> String {
        self.string(name, Until::LineEnd, &Span::of(&length))
    }

    /// The one of `options` that the next token spells, in any ASCII letter case.
    pub fn one_of<'a>(&mut self, name: &str, options: &[&'a str]) -> &'a str {
        if let Some(option) = options.iter().find(|option| self.keyword(option)) {
            return option;
        }
        self.read_token(name, Until::Whitespace, 0);
        self.reject_token(name, &format!("is not one of {}", options.join(", ")))
    }

    /// Takes the next token only if it spells `word`, such as `IMPOSSIBLE`, in any ASCII letter case.
    pub fn keyword(&mut self, word: &str) -> bool {
        if self.at_end() {
            return false;
        }
        self.read_token(word, Until::Whitespace, word.len());
        self.held = !self.token.eq_ignore_ascii_case(word.as_bytes());
        !self.held
    }

    /// Whether only whitespace is left.
    pub fn at_end(&mut self) -> bool {
        if self.held {
            return false;
        }
        while let Some(byte) = self.stream.peek() {
            if !is_whitespace(byte) {
                self.token_line = self.line;
                return false;
            }
            if byte == b'\n' {
                self.line += 1;
            }
            self.stream.advance(1);
        }
        true
    }

    /// Blames this text's author with `message` unless `condition` holds.
    #[inline]
    pub fn require(&self, condition: bool, message: impl Display) {
        if !condition {
            self.reject(message);
        }
    }

    /// Blames this text's author with `message`: a wrong answer, or a judge error.
    pub fn reject(&self, message: impl Display) -> ! {
        self.blame(&message)
    }
}

impl Reader {
    pub(super) fn new(source: Box<dyn Read>, author: Author) -> Reader {
        Reader {
            stream: Stream::new(source),
            author,
            line: 1,
            token_line: 1,
            token: Vec::new(),
            held: false,
        }
    }

    pub(super) fn require_end(&mut self) {
        if !self.at_end() {
            self.read_token("", Until::Whitespace, 0);
            self.reject(format!("expected the end, found {}", quote(&self.token)));
        }
    }

    fn integer(&mut self, name: &str, span: &Span<i128>) -> i128 {
        if let Some(value) = self.plain_integer(span) {
            return value;
        }
        self.read_token(name, Until::Whitespace, number::LONGEST);
        match number::parse_integer(&self.token) {
            Some(value) if span.holds(value) => value,
            Some(_) => self.reject(span.broken_by(name, &abridge(&self.token))),
            None => self.reject_token(name, "is not an integer"),
        }
    }

    fn plain_integer(&mut self, span: &Span<i128>) -> Option<i128> {
        if self.held || self.at_end() {
            return None;
        }
        let window = self.stream.window()?;
        let (value, end) = number::scan_integer(window, 0)?;
        if !is_whitespace(window[end]) || !span.holds(value.into()) {
            return None;
        }
        self.stream.advance(end);
        Some(value.into())
    }

    fn float(&mut self, name: &str, range: (Bound<&f64>, Bound<&f64>)) -> f64 {
        self.read_token(name, Until::Whitespace, number::LONGEST);
        let value = match number::parse_float(&self.token) {
            Some(value) => value,
            None => self.reject_token(name, "is not a finite number"),
        };
        if !RangeBounds::<f64>::contains(&range, &value) {
            let low = match range.0 {
                Bound::Included(low) => format!("{low} <= "),
                Bound::Excluded(low) => format!("{low} < "),
                Bound::Unbounded => String::new(),
            };
            let high = match range.1 {
                Bound::Included(high) => format!(" <= {high}"),
                Bound::Excluded(high) => format!(" < {high}"),
                Bound::Unbounded => String::new(),
            };
            let found = abridge(&self.token);
            self.reject(format!("{name} = {found} breaks {low}{name}{high}"));
        }
        value
    }

    fn string(&mut self, name: &str, until: Until, span: &Span<i128>) -> String {
        // The slack is for whitespace at the end of a line.
        let limit = span.most_bytes().saturating_add(number::LONGEST);
        self.read_token(name, until, limit);
        if self.token.len() > limit {
            self.reject_token(name, &format!("breaks len({name}) <= {}", span.high));
        }
        let last = self.token.iter().rposition(|&byte| !is_whitespace(byte));
        let text = match std::str::from_utf8(&self.token[..last.map_or(0, |last| last + 1)]) {
            Ok(text) => text,
            Err(_) => self.reject_token(name, "is not UTF-8"),
        };
        let length = text.chars().count() as i128;
        if !span.holds(length) {
            self.reject(span.broken_by(&format!("len({name})"), &length));
        }
        text.to_string()
    }

    /// Reads into `token`, which is cut short only once it is longer than `limit`.
    fn read_token(&mut self, name: &str, until: Until, limit: usize) {
        if self.at_end() {
            self.token_line = self.line;
            self.reject(format!("expected {name}, found the end"));
        }
        if mem::take(&mut self.held) {
            let mut rest = Vec::new();
            self.stream.take(until, limit, &mut rest);
            self.token.append(&mut rest);
        } else {
            self.stream.take(until, limit, &mut self.token);
        }
    }

    fn reject_token(&self, name: &str, fault: &str) -> ! {
        self.reject(format!("{name} = {} {fault}", quote(&self.token)))
    }

    #[cold]
    fn blame(&self, message: &dyn Display) -> ! {
        let line = self.token_line;
        match self.author {
            Author::Contestant => Verdict::reject(format!("line {line} of the output: {message}")),
            Author::Jury(file) => Verdict::judge_error(format!("line {line} of {file}: {message}")),
        }
        .announce()
    }
}
