//! Spells values into the bytes of an input.

use crate::declaration::model::{Form, Kind};

#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
}

impl Output {
    pub fn is_at_line_start(&self) -> bool {
        self.bytes.last().is_none_or(|last| *last == b'\n')
    }

    fn separate(&mut self) {
        if !self.is_at_line_start() {
            self.bytes.push(b' ');
        }
    }

    pub fn text(&mut self, text: &[u8]) {
        self.separate();
        self.bytes.extend_from_slice(text);
    }

    pub fn number(&mut self, kind: &Kind, value: i128, is_glued: bool) {
        if !is_glued {
            self.separate();
        }
        match (kind, u64::try_from(value.unsigned_abs())) {
            (Kind::Char, _) => self.bytes.push(value as u8),
            (Kind::Integer, Ok(mut rest)) => {
                self.bytes.extend((value < 0).then_some(b'-'));
                let start = self.bytes.len();
                while rest > 0 || self.bytes.len() == start {
                    self.bytes.push(b'0' + (rest % 10) as u8);
                    rest /= 10;
                }
                self.bytes[start..].reverse();
            }
            _ => self.bytes.extend_from_slice(kind.spell(value).as_bytes()),
        }
    }

    pub fn end_line(&mut self) {
        self.bytes.push(b'\n');
    }

    /// Writes what follows the last row of a scope.
    pub fn close(&mut self, form: &Form) {
        if let Form::UntilLine(line) = form {
            self.text(line.as_bytes());
            self.end_line();
        }
    }
}
