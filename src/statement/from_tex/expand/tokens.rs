//! Reads tokens and arguments from the files and macros that are open, the innermost first.

use super::{Expander, macros};
use crate::statement::math::token_at;

impl Expander<'_> {
    /// What is left of the innermost text that has anything left.
    pub(super) fn rest(&mut self) -> &str {
        while self
            .frames
            .pop_if(|frame| frame.at == frame.text.len())
            .is_some()
        {}
        match self.frames.last() {
            Some(frame) => &frame.text[frame.at..],
            None => "",
        }
    }

    /// The first `length` bytes of [`Self::rest`].
    pub(super) fn take(&mut self, length: usize) -> String {
        let Some(frame) = self.frames.last_mut() else {
            return String::new();
        };
        self.origin = frame.origin.after(frame.at);
        frame.at += length;
        frame.text[frame.at - length..frame.at].to_owned()
    }

    fn skip_comments(&mut self) {
        while self.rest().starts_with('%') {
            let rest = self.rest();
            let line_end = rest.find('\n').unwrap_or(rest.len());
            let next_line = rest[line_end..].strip_prefix('\n').unwrap_or_default();
            let next_line = next_line.trim_start_matches([' ', '\t']);
            let (length, is_blank) = (rest.len() - next_line.len(), next_line.starts_with('\n'));
            // A blank line after a comment still ends the paragraph.
            self.take(if is_blank { line_end } else { length });
        }
    }

    /// Skips white space, unless it ends the paragraph.
    pub(super) fn skip_spaces(&mut self) {
        loop {
            self.skip_comments();
            let rest = self.rest();
            let space = &rest[..rest.len() - rest.trim_start_matches([' ', '\t', '\n']).len()];
            let length = space.len();
            if length == 0 || space.matches('\n').count() > 1 {
                return;
            }
            self.take(length);
        }
    }

    /// The next command or character that is no comment.
    pub(super) fn token(&mut self) -> Option<String> {
        self.skip_comments();
        let at_is_letter = self.at_is_letter;
        let rest = self.rest();
        let mut length = token_at(rest).len();
        if at_is_letter && let Some(name) = rest.strip_prefix('\\') {
            let letters = name
                .bytes()
                .take_while(|&it| it.is_ascii_alphabetic() || it == b'@');
            length = length.max(1 + letters.count());
        }
        (length > 0).then(|| self.take(length))
    }

    pub(super) fn eat(&mut self, character: char) -> bool {
        let found = self.rest().starts_with(character);
        if found {
            self.take(character.len_utf8());
        }
        found
    }

    /// The tokens up to `closer` outside braces.
    pub(super) fn until(&mut self, closer: &str) -> String {
        let (mut text, mut depth) = (String::new(), 0_usize);
        while let Some(token) = self.token() {
            match token.as_str() {
                _ if depth == 0 && token == closer => return text,
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            macros::append(&mut text, &token);
        }
        self.fail(
            format!("an argument of this has no `{closer}` to end it"),
            "add one",
        );
        String::new()
    }

    /// A group's content, or one token, as it is typed.
    pub(super) fn argument(&mut self) -> String {
        self.skip_spaces();
        match self.token() {
            Some(token) if token == "{" => self.until("}"),
            token => token.unwrap_or_default(),
        }
    }

    /// The content of `[…]`, if that follows.
    pub(super) fn option(&mut self) -> Option<String> {
        self.skip_spaces();
        self.eat('[').then(|| self.until("]"))
    }

    /// An argument that is a name or a number, with macros that take no arguments replaced.
    pub(super) fn plain_argument(&mut self) -> String {
        let typed = self.argument();
        self.plain(&typed, 0).trim().to_owned()
    }
}
