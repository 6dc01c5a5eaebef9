//! Finds the extent of TeX's groups, arguments and environments, without reading them.

use std::ops::Range;

use crate::statement::math::token_at;

/// A position in a part of expanded TeX, which has no comments.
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

    /// The next token; empty at the end.
    pub fn token(&mut self) -> &'a str {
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

    pub fn skip_options(&mut self) {
        while self.option().is_some() {}
    }

    /// Skips the `<2->` that says on which steps of a slide something is shown.
    pub fn skip_overlay(&mut self) {
        let inside = self
            .rest()
            .strip_prefix('<')
            .and_then(|rest| rest.split_once('>'));
        if let Some((steps, _)) = inside
            && steps
                .chars()
                .all(|it| it.is_ascii_digit() || "+-,.() ".contains(it))
        {
            self.at += steps.len() + 2;
        }
    }

    /// The rest, cut at each `separator` outside groups and environments.
    pub fn split(mut self, separator: &str) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        loop {
            let part = self.until(separator);
            let is_last = part.end == self.at;
            parts.push(part);
            if is_last {
                return parts;
            }
        }
    }
}
