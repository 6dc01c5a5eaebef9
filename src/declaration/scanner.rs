//! Reads the tokens of an input strictly and quickly, from a stream, through a buffer of fixed size.

use std::io::{self, Read};

use super::machine::Place;
use super::violation::quote;

/// Numbers have at most this many digits, which leaves room to add and subtract them in 128 bits.
pub const MAX_DIGITS: usize = 37;

/// A whole number fits in this many bytes, so that it can be read without looking for the end.
const LOOKAHEAD: usize = 64;

pub struct Scanner<'a> {
    input: &'a mut dyn Read,
    /// The bytes at `at..end` are unread. After the end of the input come `LOOKAHEAD` zeros.
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    is_drained: bool,
    /// How many bytes came before those in the buffer.
    dropped: u64,
    line: u64,
    line_start: u64,
    pub error: Option<io::Error>,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        Self {
            input,
            buffer: vec![0; 512],
            at: 0,
            end: 0,
            is_drained: false,
            dropped: 0,
            line: 1,
            line_start: 0,
            error: None,
        }
    }

    #[inline]
    pub fn offset(&self) -> u64 {
        self.dropped + self.at as u64
    }

    #[inline]
    pub fn place(&self) -> Place {
        (self.line, self.offset() - self.line_start + 1)
    }

    #[inline]
    pub fn is_at_line_start(&self) -> bool {
        self.offset() == self.line_start
    }

    #[inline]
    fn ensure(&mut self, length: usize) {
        if self.end - self.at < length && !self.is_drained {
            self.refill(length);
        }
    }

    #[cold]
    fn refill(&mut self, length: usize) {
        self.buffer.copy_within(self.at..self.end, 0);
        self.dropped += self.at as u64;
        (self.at, self.end) = (0, self.end - self.at);
        // Tiny inputs come by the thousand, so the buffer starts small.
        let size = (self.dropped as usize * 4).clamp(256, 1 << 16).max(length) + LOOKAHEAD;
        self.buffer.resize(size.max(self.buffer.len()), 0);
        while self.end < length && !self.is_drained {
            let room = self.end..self.buffer.len() - LOOKAHEAD;
            match self.input.read(&mut self.buffer[room]) {
                Ok(0) => self.is_drained = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.error, self.is_drained) = (Some(error), true),
            }
        }
        self.buffer[self.end..][..LOOKAHEAD].fill(0);
    }

    /// The next byte, or 0 at the end.
    #[inline]
    pub fn peek(&mut self) -> u8 {
        self.ensure(LOOKAHEAD);
        self.buffer[self.at]
    }

    pub fn is_at_end(&mut self) -> bool {
        self.ensure(1);
        self.at == self.end
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.at += 1;
        }
        found
    }

    #[inline]
    pub fn eat_newline(&mut self) -> bool {
        let found = self.eat(b'\n');
        if found {
            self.line += 1;
            self.line_start = self.offset();
        }
        found
    }

    /// Takes `text` if it comes next and is followed by a byte that `may_follow`.
    pub fn eat_text(&mut self, text: &str, may_follow: impl Fn(u8) -> bool) -> bool {
        self.ensure(text.len() + 1);
        let found = self.buffer[self.at..self.end].starts_with(text.as_bytes())
            && may_follow(self.buffer[self.at + text.len()]);
        if found {
            self.at += text.len();
        }
        found
    }

    /// Takes one visible character.
    #[inline]
    pub fn letter(&mut self) -> Option<u8> {
        let letter = Some(self.peek()).filter(u8::is_ascii_graphic)?;
        self.at += 1;
        Some(letter)
    }

    /// Takes printable characters from `lowest` up.
    pub fn text(&mut self, lowest: u8, text: &mut Vec<u8>) {
        text.clear();
        loop {
            self.ensure(LOOKAHEAD);
            let unread = &self.buffer[self.at..self.end];
            let length = unread
                .iter()
                .position(|byte| !(lowest..=b'~').contains(byte));
            let taken = &unread[..length.unwrap_or(unread.len())];
            text.extend_from_slice(taken);
            self.at += taken.len();
            if length.is_some() || self.is_drained {
                return;
            }
        }
    }

    /// Takes an integer in its only spelling, or says what is wrong with the token.
    #[inline(always)]
    pub fn integer(&mut self) -> Result<i128, &'static str> {
        self.ensure(LOOKAHEAD);
        let negative = self.buffer[self.at] == b'-';
        let start = self.at + usize::from(negative);
        let bytes = &self.buffer[start..start + 17];
        let (mut value, mut length) = leading_digits(bytes);
        if length == 8 {
            const POWERS: [u64; 9] = [
                1,
                10,
                100,
                1000,
                10_000,
                100_000,
                1_000_000,
                10_000_000,
                100_000_000,
            ];
            let (more, added) = leading_digits(&bytes[8..]);
            (value, length) = (value * POWERS[added] + more, 8 + added);
        }
        if length == 0 || bytes[length] > b' ' || bytes[0] == b'0' && (length > 1 || negative) {
            return self.decimal(0, 0);
        }
        self.at = start + length;
        Ok(if negative {
            -i128::from(value)
        } else {
            value.into()
        })
    }

    /// Takes a number with `fewest` to `most` digits after the point, times ten to the `most`.
    #[inline(never)]
    pub fn decimal(&mut self, fewest: u32, most: u32) -> Result<i128, &'static str> {
        self.ensure(LOOKAHEAD);
        let bytes = &self.buffer[self.at..self.at + LOOKAHEAD];
        let digits = |from: usize| {
            let length = bytes[from..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            &bytes[from..from + length]
        };
        let negative = bytes[0] == b'-';
        let whole = digits(negative.into());
        if whole.len() + most as usize > MAX_DIGITS {
            return Err("it has too many digits; read it as a `word`");
        }
        let mut end = usize::from(negative) + whole.len();
        let places = if bytes[end] == b'.' {
            digits(end + 1)
        } else {
            &[]
        };
        if places.len() > most as usize {
            return Err(if most == 0 {
                ""
            } else {
                "it has too many digits after the point"
            });
        }
        end += places.len() + usize::from(!places.is_empty());
        if whole.is_empty() || bytes[end] > b' ' {
            return Err("");
        } else if places.len() < fewest as usize {
            return Err("it has too few digits after the point");
        } else if whole.len() > 1 && whole[0] == b'0' {
            return Err("it has a leading zero");
        }
        let append = |value: i128, digit: &u8| value * 10 + i128::from(digit - b'0');
        let value = places.iter().fold(whole.iter().fold(0, append), append);
        if negative && value == 0 {
            return Err("zero has no sign");
        }
        let value = value * i128::from(10u64.pow(most - places.len() as u32));
        self.at += end;
        Ok(if negative { -value } else { value })
    }

    /// Names what comes next, for a message.
    pub fn upcoming(&mut self) -> String {
        self.ensure(LOOKAHEAD);
        let unread = &self.buffer[self.at..self.end];
        let name = match unread {
            [] => "the end of the file",
            [b'\n', ..] if self.is_at_line_start() => "an empty line",
            [b'\n', ..] => "the end of the line",
            [b'\r', ..] => "a carriage return (save the file with Unix line endings)",
            [b' ', b'\n', ..] => "a space at the end of the line",
            [b' ', b'!'..=b'~', ..]
                if self.buffer[..self.at]
                    .last()
                    .is_some_and(u8::is_ascii_graphic) =>
            {
                let length = unread[1..].iter().take_while(|byte| **byte > b' ').count();
                return format!("a space and {}", quote(&unread[1..=length]));
            }
            [b' ', ..] => "a space",
            [b'\t', ..] => "a tab",
            [0xef, 0xbb, 0xbf, ..] => "a byte order mark (save the file without one)",
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                "a UTF-16 byte order mark (save the file as ASCII)"
            }
            [byte @ (..b' ' | 0x7f..), ..] => {
                return format!("the byte {byte:#04x}, which is not printable ASCII");
            }
            _ => return quote(&unread[..unread.iter().take_while(|byte| **byte > b' ').count()]),
        };
        name.to_owned()
    }
}

/// The value and the number of the digits that start eight bytes, worked out for all at once.
#[inline(always)]
fn leading_digits(bytes: &[u8]) -> (u64, usize) {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let word = bytes
        .first_chunk()
        .map_or(0, |chunk| u64::from_le_bytes(*chunk))
        ^ (EACH * 0x30);
    let others = (word.wrapping_add(EACH * 0x76) | word) & (EACH * 0x80);
    let length = others.trailing_zeros() / 8;
    let digits = word.checked_shl(64 - 8 * length).unwrap_or(0);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, length as usize)
}
