//! Strict reading, for input validators.

use std::cmp::Ordering;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::{env, process};

use super::bounds::Bounds;
use super::number::{self, abridge, Decimal, Integer, Interval, Span};
use super::pattern::Patterns;
use super::stream::{quote, Stream, Until};
use super::verdict::{ACCEPTED, REJECTED};

/// Validates standard input with `read`, requires the end of the file, and exits:
/// with 42 if the input is valid, and with 43 and a message on standard error if it is not.
pub fn validate(read: impl FnOnce(&mut Input)) -> ! {
    let mut input = Input::open();
    read(&mut input);
    input.finish()
}

/// An input that must be written in exactly one way.
///
/// Every value but the first of its line must follow exactly one space, which is read with it.
/// Every line, the last one too, must be closed with [`newline`](Input::newline).
/// The first fault ends the program with a message that gives its line and column.
pub struct Input {
    stream: Stream,
    line: u64,
    line_offset: u64,
    line_has_value: bool,
    /// Where the last value was: the place that a broken rule is reported at.
    value_line: u64,
    value_column: u64,
    token: Vec<u8>,
    patterns: Patterns,
    plain_integers: Bounds<i64>,
    integers: Bounds<i128>,
    lengths: Bounds<i128>,
    decimals: Bounds<f64>,
}

impl Input {
    /// An integer in `range`, without a plus sign, leading zeros or `-0`.
    #[inline]
    pub fn int<T: Integer>(&mut self, name: &'static str, range: impl Interval<T>) -> T {
        T::narrow(self.integer(name, Span::of(&range)))
    }

    /// `count` integers in `range`, on the current line.
    pub fn ints<T: Integer>(
        &mut self,
        name: &'static str,
        count: usize,
        range: impl Interval<T>,
    ) -> Vec<T> {
        let span = Span::of(&range);
        // The count comes from the input, so nothing is reserved for it.
        let mut values = Vec::new();
        for _ in 0..count {
            values.push(T::narrow(self.integer(name, span)));
        }
        values
    }

    /// A number in `range` such as `-12.50`, with a count of `digits` after the point.
    /// With none there is no point either. Exponents, `.5`, `01.5` and `-0.0` are refused.
    pub fn decimal(
        &mut self,
        name: &'static str,
        range: RangeInclusive<f64>,
        digits: RangeInclusive<usize>,
    ) -> f64 {
        self.read_token(name, Until::Whitespace, number::LONGEST, false);
        let decimal = self.spelled_properly(name);
        let value = match number::parse_float(&self.token) {
            Some(value) => value,
            None => self.reject_token(name, "is too long"),
        };
        let found = decimal.fraction.len();
        if !digits.contains(&found) {
            let (least, most) = digits.into_inner();
            let fault = format!("has {found} digits after the point, not {least} to {most}");
            self.reject_token(name, &fault);
        }
        let (low, high) = range.into_inner();
        let span = Span { low, high };
        if decimal.compare(value, low) == Ordering::Less
            || decimal.compare(value, high) == Ordering::Greater
        {
            self.reject(span.broken_by(name, &abridge(&self.token)));
        }
        self.decimals.record(name, value, span);
        value
    }

    /// Text up to the next whitespace, with a `length` in characters, that matches `pattern`.
    ///
    /// A pattern is a regular expression for the whole text, made of characters, `[a-z_]`,
    /// `[^ab]`, `.`, `\d`, `\w`, `(…)`, `|`, `*`, `+`, `?`, `{3}`, `{1,5}` and `{2,}`.
    /// `.` and `[^…]` match printable ASCII only, and `\` makes punctuation literal.
    /// Matching never backtracks.
    pub fn word(
        &mut self,
        name: &'static str,
        length: RangeInclusive<usize>,
        pattern: &str,
    ) -> String {
        self.matching(name, Until::Whitespace, Span::of(&length), pattern)
    }

    /// Like [`word`](Input::word), but up to the end of the line, which is left to be read.
    pub fn text(
        &mut self,
        name: &'static str,
        length: RangeInclusive<usize>,
        pattern: &str,
    ) -> String {
        self.matching(name, Until::LineEnd, Span::of(&length), pattern)
    }

    /// A word that is exactly one of `options`.
    pub fn one_of<'a>(&mut self, name: &'static str, options: &[&'a str]) -> &'a str {
        let longest = options.iter().map(|option| option.len()).max();
        self.read_token(name, Until::Whitespace, longest.unwrap_or(0), false);
        match options.iter().find(|word| word.as_bytes() == self.token) {
            Some(option) => option,
            None => self.reject_token(name, &format!("is not one of {}", options.join(", "))),
        }
    }

    /// The end of a line: one line feed, with no space or carriage return before it.
    pub fn newline(&mut self) {
        if !self.at_newline() {
            self.expected("the end of the line");
        }
        self.stream.advance(1);
        self.line += 1;
        self.line_offset = self.stream.offset();
        self.line_has_value = false;
    }

    /// Whether the line ends here, for lines of any length.
    pub fn at_newline(&mut self) -> bool {
        self.stream.peek() == Some(b'\n')
    }

    /// Whether the file ends here, for inputs with any number of lines.
    pub fn at_end(&mut self) -> bool {
        self.stream.peek().is_none()
    }

    /// Holds a computed `value`, such as a sum, to `range`, and tracks whether it reaches the ends.
    pub fn within<T: Integer>(&mut self, name: &'static str, value: T, range: impl Interval<T>) {
        self.bounded(name, value.widen(), &Span::of(&range));
    }

    /// Rejects the input with `message` unless `condition` holds.
    #[inline]
    pub fn require(&self, condition: bool, message: impl Display) {
        if !condition {
            self.reject(message);
        }
    }

    /// Rejects the input with `message`, at the last value read.
    pub fn reject(&self, message: impl Display) -> ! {
        invalid_at(self.value_line, self.value_column, &message)
    }
}

impl Input {
    fn open() -> Input {
        Input {
            stream: Stream::new(Box::new(io::stdin().lock())),
            line: 1,
            line_offset: 0,
            line_has_value: false,
            value_line: 1,
            value_column: 1,
            token: Vec::new(),
            patterns: Patterns::default(),
            plain_integers: Bounds::new(),
            integers: Bounds::new(),
            lengths: Bounds::new(),
            decimals: Bounds::new(),
        }
    }

    fn finish(mut self) -> ! {
        if self.line_has_value {
            if self.at_newline() {
                self.reject("the validator stops in this line: end it with newline()");
            }
            self.expected("the end of the line");
        }
        if !self.at_end() {
            self.expected("the end of the file");
        }
        if env::var_os("SETTER_BOUNDS").is_some() {
            let mut report = String::new();
            self.integers.absorb(&self.plain_integers);
            self.integers.report("", "", &mut report);
            self.decimals.report("", "", &mut report);
            self.lengths.report("len(", ")", &mut report);
            let _ = io::stdout().write_all(report.as_bytes());
        }
        process::exit(ACCEPTED)
    }

    pub(super) fn value_line(&self) -> u64 {
        self.value_line
    }

    #[inline(always)]
    fn integer(&mut self, name: &'static str, span: Span<i128>) -> i128 {
        match span.in_64_bits() {
            Some(span) => self.plain_integer(name, span).into(),
            None => self.any_integer(name, span),
        }
    }

    /// The fast path: a valid integer that is not near the end of the buffer.
    #[inline(never)]
    fn plain_integer(&mut self, name: &'static str, span: Span<i64>) -> i64 {
        match self.look_for_integer() {
            Some((value, end)) if span.holds(value) => {
                self.mark_value(self.line_has_value.into());
                self.stream.advance(end);
                self.plain_integers.record(name, value, span);
                value
            }
            _ => self.any_integer(name, span.widen()) as i64,
        }
    }

    #[inline(always)]
    fn look_for_integer(&self) -> Option<(i64, usize)> {
        let window = self.stream.window()?;
        if self.line_has_value && window[0] != b' ' {
            return None;
        }
        let (value, end) = number::scan_integer(window, self.line_has_value.into())?;
        matches!(window[end], b' ' | b'\n').then_some((value, end))
    }

    #[cold]
    fn any_integer(&mut self, name: &'static str, span: Span<i128>) -> i128 {
        self.read_token(name, Until::Whitespace, number::LONGEST, false);
        let value = match number::parse_integer(&self.token) {
            Some(value) => value,
            None if self.token.len() > number::LONGEST => self.reject_token(name, "is too long"),
            None => self.reject_token(name, "is not an integer"),
        };
        self.spelled_properly(name);
        if !span.holds(value) {
            self.reject(span.broken_by(name, &abridge(&self.token)));
        }
        self.integers.record(name, value, span);
        value
    }

    fn bounded(&mut self, name: &'static str, value: i128, span: &Span<i128>) {
        if !span.holds(value) {
            self.out_of_bounds(name, value, span);
        }
        self.integers.record(name, value, *span);
    }

    #[cold]
    fn out_of_bounds(&self, name: &str, value: i128, span: &Span<i128>) -> ! {
        self.reject(span.broken_by(name, &value))
    }

    fn spelled_properly(&self, name: &str) -> Decimal<'_> {
        Decimal::parse(&self.token).unwrap_or_else(|fault| self.reject_token(name, fault))
    }

    fn matching(
        &mut self,
        name: &'static str,
        until: Until,
        span: Span<i128>,
        pattern: &str,
    ) -> String {
        self.read_token(name, until, span.most_bytes(), span.low == 0);
        if self.token.len() > span.most_bytes() {
            self.reject_token(name, &format!("breaks len({name}) <= {}", span.high));
        }
        let text = match std::str::from_utf8(&self.token) {
            Ok(text) => text,
            Err(_) => self.reject_token(name, "is not UTF-8"),
        };
        let length = text.chars().count() as i128;
        if !span.holds(length) {
            self.out_of_bounds(&format!("len({name})"), length, &span);
        }
        if let Err(matched) = self.patterns.get(pattern).run(text) {
            self.value_column += matched as u64;
            self.reject_token(name, &format!("does not match {pattern}"));
        }
        self.lengths.record(name, length, span);
        text.to_string()
    }

    fn read_token(&mut self, name: &str, until: Until, limit: usize, may_be_empty: bool) {
        if self.line_has_value {
            if self.stream.peek() != Some(b' ') {
                self.expected(&format!("a space and {name}"));
            }
            self.stream.advance(1);
        }
        self.mark_value(0);
        self.stream.take(until, limit, &mut self.token);
        if self.token.is_empty() && !may_be_empty {
            self.expected(name);
        }
    }

    /// Notes that a value starts `ahead` bytes from here.
    #[inline(always)]
    fn mark_value(&mut self, ahead: u64) {
        self.line_has_value = true;
        self.value_line = self.line;
        self.value_column = self.column() + ahead;
    }

    #[inline(always)]
    fn column(&self) -> u64 {
        self.stream.offset() - self.line_offset + 1
    }

    #[cold]
    fn expected(&mut self, what: &str) -> ! {
        let column = self.column();
        let message = format!("expected {what}, found {}", self.stream.describe_next());
        invalid_at(self.line, column, &message)
    }

    #[cold]
    fn reject_token(&self, name: &str, fault: &str) -> ! {
        self.reject(format!("{name} = {} {fault}", quote(&self.token)))
    }
}

fn invalid_at(line: u64, column: u64, message: &dyn Display) -> ! {
    invalid(&format!("line {line}, column {column}: {message}"))
}

pub fn invalid(message: &str) -> ! {
    let _ = writeln!(io::stderr(), "{message}");
    process::exit(REJECTED)
}
