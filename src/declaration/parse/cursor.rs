//! A position in source text, and the smallest things that can be read there.

use super::Name;
use crate::declaration::mistake::{Mistake, Span};

/// Deeper formulas are refused, so that no later step can overflow its stack.
const MAX_DEPTH: usize = 40;

const KEYWORDS: [&str; 9] = [
    "and", "or", "not", "in", "matches", "if", "then", "per", "repeat",
];

#[derive(Clone)]
pub struct Cursor<'a> {
    /// The source up to the end of the part being read, so that spans count from its start.
    text: &'a str,
    pub at: usize,
    /// Where the last thing read ended.
    pub last_end: usize,
    pub depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str, span: &Span) -> Self {
        let mut cursor = Self {
            text: &source[..span.end],
            at: span.start,
            last_end: span.start,
            depth: 0,
        };
        cursor.advance(0);
        cursor
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether nothing separates the next thing from the last.
    pub fn is_adjacent(&self) -> bool {
        self.at == self.last_end
    }

    /// Takes `length` bytes, and the white space after them.
    pub fn advance(&mut self, length: usize) -> Span {
        let span = self.at..self.at + length;
        self.last_end = span.end;
        self.at = self.text.len() - self.text[span.end..].trim_start().len();
        span
    }

    pub fn since(&self, start: usize) -> Span {
        start..self.last_end.max(start)
    }

    pub fn slice(&self, span: &Span) -> &'a str {
        &self.text[span.clone()]
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        if found {
            self.advance(symbol.len());
        }
        found
    }

    pub fn expect(&mut self, symbol: &str) -> Result<(), Mistake> {
        match self.eat(symbol) {
            true => Ok(()),
            false => Err(self.unexpected(&format!("`{symbol}`"))),
        }
    }

    fn word(&self) -> &'a str {
        let rest = self.rest();
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        &rest[..end.unwrap_or(rest.len())]
    }

    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.word() == keyword && self.eat(keyword)
    }

    pub fn name(&mut self) -> Option<Name> {
        let word = self.word();
        let starts_well = word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        (starts_well && !KEYWORDS.contains(&word)).then(|| Name {
            text: word.to_owned(),
            span: self.advance(word.len()),
        })
    }

    /// Reads `12`, `1_000`, `0.5` or `1e-6`, and gives it without underscores.
    pub fn number(&mut self) -> Option<String> {
        let bytes = self.rest().as_bytes();
        let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        let skip_digits = |mut at: usize| {
            while is_digit(at) || bytes.get(at) == Some(&b'_') {
                at += 1;
            }
            at
        };
        if !is_digit(0) {
            return None;
        }
        let mut end = skip_digits(0);
        if bytes.get(end) == Some(&b'.') && is_digit(end + 1) {
            end = skip_digits(end + 1);
        }
        if matches!(bytes.get(end), Some(b'e' | b'E')) {
            let sign = usize::from(matches!(bytes.get(end + 1), Some(b'-' | b'+')));
            if is_digit(end + 1 + sign) {
                end = skip_digits(end + 1 + sign);
            }
        }
        let span = self.advance(end);
        Some(self.slice(&span).replace('_', ""))
    }

    /// Reads text between single or double quotes. There are no escapes.
    pub fn quoted(&mut self) -> Result<Option<String>, Mistake> {
        let Some(quote) = self.rest().chars().next().filter(|c| "\"'".contains(*c)) else {
            return Ok(None);
        };
        let Some((inside, _)) = self.rest()[1..].split_once(quote) else {
            let span = self.at..self.text.len();
            return Err(Mistake::new(&span, "this quote is never closed")
                .help(format!("end the text with {quote}")));
        };
        let span = self.advance(inside.len() + 2);
        printable(inside, &span)?;
        Ok(Some(inside.to_owned()))
    }

    pub fn descend(&mut self) -> Result<(), Mistake> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let message = format!("this is nested more than {MAX_DEPTH} deep");
            return Err(Mistake::new(&self.next_span(), message).help("split it into parts"));
        }
        Ok(())
    }

    pub fn next_span(&self) -> Span {
        let length = match self.word().len() {
            0 => self.rest().chars().next().map_or(0, char::len_utf8),
            length => length,
        };
        self.at..self.at + length
    }

    /// Says what was expected here, with advice on the habits that other languages teach.
    pub fn unexpected(&self, expected: &str) -> Mistake {
        const HABITS: [(&str, &str); 12] = [
            ("&", "write `and`, or `bit_and(a, b)` for bits"),
            ("||", "write `or`"),
            (
                "|",
                "write `abs(x)` for a number, `len(s)` for a word, `bit_or(a, b)` for bits",
            ),
            ("!", "write `not`"),
            ("*", "write a power as `10^9`"),
            ("/", "write `floor(a / b)` to round down"),
            ("<", "write `<=`, `>=` or `!=`, and a power as `2^k`"),
            (">", "write `>=`, or `if A then B` for an implication"),
            ("=", "write `<=`, `>=` or `==` without a space inside"),
            ("\\", "write plain text such as `1 <= n <= 10^5`, not TeX"),
            ("$", "write plain text such as `1 <= n <= 10^5`, not TeX"),
            ("{", "write constants and exponents without braces"),
        ];
        let span = self.next_span();
        let found = self.slice(&span);
        if found.is_empty() {
            return Mistake::new(&span, format!("expected {expected}, but nothing follows"))
                .help(format!("add {expected}"));
        }
        let shown = found.escape_debug().to_string().replace("\\\\", "\\");
        let mistake = Mistake::new(&span, format!("expected {expected}, found `{shown}`"));
        let rest = self.rest();
        let follows_digit = self.text[..self.at].ends_with(|c: char| c.is_ascii_digit());
        if let Some((_, help)) = HABITS.iter().find(|(start, _)| rest.starts_with(start)) {
            mistake.help(*help)
        } else if follows_digit && !self.word().is_empty() || found == "(" {
            mistake.help("write a product with `*`, as in `2 * n`")
        } else if found == "mod" {
            mistake.help("write `%`")
        } else if KEYWORDS.contains(&found) {
            mistake.help(format!("`{found}` is a keyword and cannot be a name"))
        } else {
            mistake.suggest(found, KEYWORDS, format!("put {expected} here"))
        }
    }
}

pub fn printable(text: &str, span: &Span) -> Result<(), Mistake> {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return Ok(());
    }
    Err(
        Mistake::new(span, "a declared input holds only printable ASCII")
            .help("check other text with a validator program"),
    )
}
