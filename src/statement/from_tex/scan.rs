//! Finds the extent of TeX's groups, arguments and environments, without reading them.

use std::ops::Range;

use crate::statement::math::token_at;

/// A position in a part of a TeX file.
pub struct Cursor<'a> {
    /// The file up to the end of the part.
    source: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str, part: Range<usize>) -> Cursor<'a> {
        Cursor {
            source: &source[..part.end],
            at: part.start,
        }
    }

    pub fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    /// Moves to the end, and gives what was left.
    pub fn take_rest(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.at, self.source.len())..self.source.len()
    }

    fn skip_comments(&mut self) {
        while self.rest().starts_with('%') {
            let line_end = self.rest().find('\n').unwrap_or(self.rest().len());
            let next_line = self.rest()[line_end..]
                .strip_prefix('\n')
                .unwrap_or_default();
            let next_line = next_line.trim_start_matches([' ', '\t']);
            // A blank line after a comment still ends the paragraph.
            self.at = match next_line.starts_with('\n') {
                true => self.at + line_end,
                false => self.source.len() - next_line.len(),
            };
        }
    }

    /// The next token that is no comment; empty at the end.
    pub fn token(&mut self) -> &'a str {
        self.skip_comments();
        let token = token_at(self.rest());
        self.at += token.len();
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    pub fn skip_spaces(&mut self) {
        self.at = self.source.len() - self.rest().trim_start_matches([' ', '\t']).len();
    }

    /// Moves past the next `closer` outside groups and environments, or to the end, and gives what
    /// lay before it.
    pub fn until(&mut self, closer: &str) -> Range<usize> {
        let (start, mut depth) = (self.at, 0_usize);
        loop {
            self.skip_comments();
            let end = self.at;
            let whole_command =
                !closer.starts_with('\\') || token_at(self.rest()) == token_at(closer);
            if depth == 0 && whole_command && self.eat(closer) {
                return start..end;
            }
            match self.token() {
                "" => return start..end,
                "{" | r"\begin" => depth += 1,
                "}" | r"\end" => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
    }

    /// As [`Cursor::until`], where nothing is special.
    pub fn until_verbatim(&mut self, closer: &str) -> Range<usize> {
        let start = self.at;
        let length = self.rest().find(closer).unwrap_or(self.rest().len());
        self.at += length;
        self.eat(closer);
        start..start + length
    }

    /// A group's content, or one token.
    pub fn argument(&mut self) -> Range<usize> {
        self.at = self.source.len() - self.rest().trim_start().len();
        match self.token() {
            "{" => self.until("}"),
            token => self.at - token.len()..self.at,
        }
    }

    pub fn skip_arguments(&mut self, count: usize) {
        for _ in 0..count {
            self.argument();
        }
    }

    /// An argument as it is typed.
    pub fn name(&mut self) -> &'a str {
        self.source[self.argument()].trim()
    }

    /// The content of `[…]`, if that follows.
    pub fn option(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        self.skip_spaces();
        if self.eat("[") {
            return Some(self.until("]"));
        }
        self.at = start;
        None
    }

    /// The rest, cut at each `separator` outside groups and environments.
    pub fn split(mut self, separator: &str) -> Vec<Range<usize>> {
        let mut parts = vec![self.until(separator)];
        while !self.rest().is_empty() {
            parts.push(self.until(separator));
        }
        parts
    }
}
