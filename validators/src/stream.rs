//! Bytes read through a buffer of fixed size, and their spelling in messages.

use std::convert::TryFrom;
use std::io::{ErrorKind, Read};

use super::verdict::jury_fault;

const CAPACITY: usize = 1 << 16;

/// Enough bytes to hold a separator, any 64-bit integer and the byte after it.
pub type Window = [u8; 32];

/// Where a piece of text ends.
#[derive(Clone, Copy)]
pub enum Until {
    Whitespace,
    LineEnd,
}

pub struct Stream {
    source: Box<dyn Read>,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[at..end]`.
    at: usize,
    end: usize,
    /// How many bytes came before those in the buffer.
    passed: u64,
}

impl Stream {
    pub fn new(source: Box<dyn Read>) -> Stream {
        Stream {
            source,
            buffer: vec![0; CAPACITY],
            at: 0,
            end: 0,
            passed: 0,
        }
    }

    #[inline]
    pub fn offset(&self) -> u64 {
        self.passed + self.at as u64
    }

    /// The next bytes, if that many have arrived already.
    #[inline]
    pub fn window(&self) -> Option<&Window> {
        let end = self.at + 32;
        if end > self.end {
            return None;
        }
        <&Window>::try_from(self.buffer.get(self.at..end)?).ok()
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        if self.at == self.end && !self.refill() {
            return None;
        }
        Some(self.buffer[self.at])
    }

    /// Skips bytes that `peek` or `window` has shown.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.at += count;
    }

    /// Replaces `text` with the next piece. Stops early once it is longer than `limit`.
    pub fn take(&mut self, until: Until, limit: usize, text: &mut Vec<u8>) {
        text.clear();
        while text.len() <= limit && self.peek().is_some() {
            let unread = &self.buffer[self.at..self.end];
            let stop = match until {
                Until::Whitespace => unread.iter().position(|&byte| is_whitespace(byte)),
                Until::LineEnd => unread
                    .iter()
                    .position(|&byte| matches!(byte, b'\n' | b'\r')),
            };
            let length = stop.unwrap_or(unread.len());
            text.extend_from_slice(&unread[..length]);
            self.at += length;
            if stop.is_some() {
                break;
            }
        }
    }

    /// Names what comes next, for a message.
    pub fn describe_next(&mut self) -> String {
        let name = match self.peek() {
            None => "the end of the file",
            Some(b'\n') => "the end of the line",
            Some(b' ') => "a space",
            Some(b'\t') => "a tab",
            Some(b'\r') => "a carriage return (save the file with LF line endings)",
            Some(byte) if is_whitespace(byte) => return quote(&[byte]),
            Some(_) => {
                let mut token = Vec::new();
                self.take(Until::Whitespace, SHOWN, &mut token);
                return quote(&token);
            }
        };
        name.to_string()
    }

    #[cold]
    fn refill(&mut self) -> bool {
        self.passed += self.end as u64;
        self.at = 0;
        self.end = loop {
            match self.source.read(&mut self.buffer) {
                Ok(count) => break count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::ConnectionReset => break 0,
                Err(error) => jury_fault(&format!("cannot read: {error}")),
            }
        };
        self.end > 0
    }
}

#[inline]
pub fn is_whitespace(byte: u8) -> bool {
    byte <= b' ' && matches!(byte, b' ' | b'\t'..=b'\r')
}

const SHOWN: usize = 40;

/// The start of `text` in quotes, as printable ASCII.
pub fn quote(text: &[u8]) -> String {
    let shown = text[..text.len().min(SHOWN)].escape_ascii();
    let rest = if text.len() > SHOWN { "..." } else { "" };
    let marked = text.starts_with(b"\xef\xbb\xbf");
    let note = if marked { " (a byte order mark)" } else { "" };
    format!("\"{shown}{rest}\"{note}")
}
