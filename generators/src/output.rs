//! Buffered output that gets spaces and line ends right.

use std::io::{self, Write};

use super::args::fail;

const CAPACITY: usize = 1 << 16;
/// A separator, a sign and three groups of eight digits.
const INTEGER_ROOM: usize = 26;

/// Standard output. Values on a line are separated by single spaces.
pub struct Output {
    buffer: Vec<u8>,
    used: usize,
    line_has_value: bool,
}

impl Output {
    /// Prints `value` and ends the line: `out.line((n, m))`, `out.line(&values)`.
    #[inline]
    pub fn line(&mut self, value: impl Print) {
        value.print(self);
        self.newline();
    }

    /// Prints each of `values` on a line of its own.
    pub fn lines<I: IntoIterator>(&mut self, values: I)
    where
        I::Item: Print,
    {
        for value in values {
            self.line(value);
        }
    }

    /// Prints `value` and stays on the line.
    #[inline]
    pub fn put(&mut self, value: impl Print) {
        value.print(self);
    }

    /// Ends the line.
    pub fn newline(&mut self) {
        self.make_room(1);
        self.buffer[self.used] = b'\n';
        self.used += 1;
        self.line_has_value = false;
    }

    pub(super) fn new() -> Output {
        Output {
            buffer: vec![0; CAPACITY],
            used: 0,
            line_has_value: false,
        }
    }

    pub(super) fn finish(mut self) {
        if self.line_has_value {
            self.newline();
        }
        self.flush();
    }

    fn text(&mut self, text: &str) {
        if self.line_has_value {
            self.bytes(b" ");
        }
        self.line_has_value = !text.ends_with('\n');
        self.bytes(text.as_bytes());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(CAPACITY) {
            self.make_room(chunk.len());
            self.buffer[self.used..][..chunk.len()].copy_from_slice(chunk);
            self.used += chunk.len();
        }
    }

    /// Writes more bytes than it keeps, so as not to branch on signs and lengths.
    #[inline(never)]
    fn integer(&mut self, negative: bool, magnitude: u64) {
        const GROUP: u64 = 100_000_000;
        self.make_room(INTEGER_ROOM);
        let room = &mut self.buffer[self.used..][..INTEGER_ROOM];
        room[0] = b' ';
        let mut at = usize::from(self.line_has_value);
        room[at] = b'-';
        at += usize::from(negative);
        if magnitude < GROUP {
            at = write_leading(room, at, magnitude);
        } else {
            let upper = magnitude / GROUP;
            if upper < GROUP {
                at = write_leading(room, at, upper);
            } else {
                at = write_leading(room, at, upper / GROUP);
                at = write_digits(room, at, eight_digits(upper % GROUP), 0);
            }
            at = write_digits(room, at, eight_digits(magnitude % GROUP), 0);
        }
        self.used += at;
        self.line_has_value = true;
    }

    #[inline]
    fn make_room(&mut self, count: usize) {
        if self.used + count > CAPACITY {
            self.flush();
        }
    }

    #[cold]
    fn flush(&mut self) {
        let mut stdout = io::stdout();
        let written = stdout.write_all(&self.buffer[..self.used]);
        if let Err(error) = written.and_then(|()| stdout.flush()) {
            fail(&format!("cannot write the output: {error}"));
        }
        self.used = 0;
    }
}

/// The digits of `value < 10^8`, one in each byte, with the first in the lowest.
#[inline(always)]
fn eight_digits(value: u64) -> u64 {
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((pairs - tens * 10) << 8)
}

#[inline(always)]
fn write_leading(room: &mut [u8], at: usize, value: u64) -> usize {
    let digits = eight_digits(value);
    let zeros = (digits | (1 << 56)).trailing_zeros() / 8;
    write_digits(room, at, digits, zeros as usize)
}

#[inline(always)]
fn write_digits(room: &mut [u8], at: usize, digits: u64, skipped: usize) -> usize {
    let text = (digits | 0x3030_3030_3030_3030) >> (8 * skipped);
    room[at..at + 8].copy_from_slice(&text.to_le_bytes());
    at + 8 - skipped
}

/// What [`Output`] prints: integers, characters, strings, [`Fixed`] numbers, and tuples, arrays,
/// slices and vectors of these, whose items are separated by spaces.
pub trait Print {
    /// Prints the value, by calling [`Output::put`] for each of its parts.
    fn print(&self, out: &mut Output);
}

/// A number and how many digits to print after its point: `Fixed(0.5, 3)` is `0.500`.
/// A zero never gets a minus sign.
#[derive(Clone, Copy, Debug)]
pub struct Fixed(pub f64, pub usize);

impl Print for Fixed {
    fn print(&self, out: &mut Output) {
        let text = format!("{:.*}", self.1, self.0);
        let zero = text.bytes().all(|byte| b"-0.".contains(&byte));
        out.text(&text[usize::from(zero && text.starts_with('-'))..]);
    }
}

macro_rules! print_integers {
    ($($signed:ty, $unsigned:ty;)*) => {$(
        impl Print for $signed {
            #[inline]
            fn print(&self, out: &mut Output) {
                out.integer(*self < 0, self.unsigned_abs() as u64);
            }
        }
        impl Print for $unsigned {
            #[inline]
            fn print(&self, out: &mut Output) {
                out.integer(false, *self as u64);
            }
        }
    )*};
}
print_integers!(i8, u8; i16, u16; i32, u32; i64, u64; isize, usize;);

macro_rules! print_as_text {
    ($($type:ty)*) => {$(
        impl Print for $type {
            fn print(&self, out: &mut Output) {
                out.text(&self.to_string());
            }
        }
    )*};
}
print_as_text!(i128 u128);

impl Print for char {
    fn print(&self, out: &mut Output) {
        out.text(self.encode_utf8(&mut [0; 4]));
    }
}

impl Print for str {
    fn print(&self, out: &mut Output) {
        out.text(self);
    }
}

impl Print for String {
    fn print(&self, out: &mut Output) {
        out.text(self);
    }
}

impl<T: Print + ?Sized> Print for &T {
    #[inline]
    fn print(&self, out: &mut Output) {
        (**self).print(out);
    }
}

impl<T: Print> Print for [T] {
    fn print(&self, out: &mut Output) {
        for item in self {
            item.print(out);
        }
    }
}

impl<T: Print, const N: usize> Print for [T; N] {
    fn print(&self, out: &mut Output) {
        self[..].print(out);
    }
}

impl<T: Print> Print for Vec<T> {
    fn print(&self, out: &mut Output) {
        self[..].print(out);
    }
}

macro_rules! print_tuple {
    ($($type:ident $index:tt)*) => {
        impl<$($type: Print),*> Print for ($($type,)*) {
            #[inline]
            fn print(&self, out: &mut Output) {
                $(self.$index.print(out);)*
            }
        }
    };
}
print_tuple!(A 0 B 1);
print_tuple!(A 0 B 1 C 2);
print_tuple!(A 0 B 1 C 2 D 3);
print_tuple!(A 0 B 1 C 2 D 3 E 4);
print_tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
