//! Rust source as a flat list of tokens, in which code inside macros looks like any other.

use std::ops::Range;

use super::{parse, walk};

pub struct Tokens<'a> {
    source: &'a str,
    ranges: Vec<Range<usize>>,
    pub comments: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Result<Tokens<'a>, String> {
        let (mut ranges, mut comments) = (Vec::new(), Vec::new());
        walk(
            &parse(source.as_bytes(), tree_sitter_rust::LANGUAGE.into())?,
            |node| {
                let is_comment = node.kind().ends_with("_comment");
                let is_token = node.child_count() == 0 || node.kind().ends_with("string_literal");
                if is_comment {
                    comments.push(node.byte_range());
                } else if is_token && !node.byte_range().is_empty() {
                    ranges.push(node.byte_range());
                }
                !is_comment && !is_token
            },
        );
        Ok(Tokens {
            source,
            ranges,
            comments,
        })
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.ranges.len()
    }

    /// Empty past either end.
    pub fn text(&self, at: usize) -> &'a str {
        self.ranges
            .get(at)
            .map_or("", |range| &self.source[range.clone()])
    }

    pub fn before(&self, at: usize, distance: usize) -> &'a str {
        self.text(at.wrapping_sub(distance))
    }

    /// The bytes from the token `first` to the token `last`.
    pub fn span(&self, first: usize, last: usize) -> Range<usize> {
        self.ranges[first].start..self.ranges[last.min(self.ranges.len() - 1)].end
    }

    /// Whether the tokens from `at` on are these; `_` stands for any.
    pub fn are(&self, at: usize, pattern: &[&str]) -> bool {
        pattern
            .iter()
            .enumerate()
            .all(|(offset, &wanted)| wanted == "_" || self.text(at + offset) == wanted)
    }

    /// If the name at `at` starts a path, the token where that path starts: itself or a `::`.
    pub fn path_start(&self, at: usize) -> Option<usize> {
        let earlier = self.before(at, 2);
        let is_name = earlier.ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '>')
            && ![
                "use", "as", "in", "return", "impl", "for", "dyn", "mut", "->", "=>",
            ]
            .contains(&earlier);
        match self.before(at, 1) {
            "::" if is_name => None,
            "::" => Some(at - 1),
            "." => None,
            _ => Some(at),
        }
    }

    /// The bracket that closes the one at `open`, and the commas directly between them.
    pub fn group(&self, open: usize) -> (usize, Vec<usize>) {
        let (mut depth, mut commas) = (0usize, Vec::new());
        for at in open..self.ranges.len() {
            match self.text(at) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth <= 1 => return (at, commas),
                ")" | "]" | "}" => depth -= 1,
                "," if depth == 1 => commas.push(at),
                _ => {}
            }
        }
        (self.ranges.len(), commas)
    }

    /// What a plain string literal says.
    pub fn string(&self, at: usize) -> Option<&'a str> {
        self.text(at).strip_prefix('"')?.strip_suffix('"')
    }
}
