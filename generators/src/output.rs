//! Buffered output that gets spaces and line ends right.

use std::io::{self, Write};

use super::args::fail;

const CAPACITY: usize = 1 << 16;
/// A separator, a sign and three groups of eight digits.
const INTEGER_ROOM: usize = 26;

/// Standard output. Values on a line are separated by single spaces.
pub struct Output {
    buffer: Box<[u8; CAPACITY]>,
    used: usize,
    line_has_value: bool,
    digits: Digits,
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
    #[inline]
    pub fn newline(&mut self) {
        let used = self.make_room(1);
        self.buffer[used] = b'\n';
        self.used = used + 1;
        self.line_has_value = false;
    }

    pub(super) fn new() -> Output {
        Output {
            buffer: Box::new([0; CAPACITY]),
            used: 0,
            line_has_value: false,
            digits: Digits::new(),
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
            let used = self.make_room(chunk.len());
            self.used = used + chunk.len();
            self.buffer[used..self.used].copy_from_slice(chunk);
        }
    }

    /// Writes more bytes than it keeps, so as not to branch on signs and lengths.
    #[inline]
    fn integer(&mut self, negative: bool, magnitude: u64) {
        const GROUP: u64 = 100_000_000;
        let used = self.make_room(INTEGER_ROOM);
        let room = &mut self.buffer[used..used + INTEGER_ROOM];
        room[0] = b' ';
        let mut at = usize::from(self.line_has_value);
        room[at] = b'-';
        if negative {
            at += 1;
        }
        if magnitude < GROUP {
            at = self.digits.write(room, at, magnitude, false);
        } else {
            let upper = magnitude / GROUP;
            if upper < 10 {
                room[at] = b'0' + upper as u8;
                at += 1;
            } else if upper < GROUP {
                at = self.digits.write(room, at, upper, false);
            } else {
                at = self.digits.write(room, at, upper / GROUP, false);
                at = self.digits.write(room, at, upper % GROUP, true);
            }
            at = self.digits.write(room, at, magnitude % GROUP, true);
        }
        self.used = used + at;
        self.line_has_value = true;
    }

    /// Where there is room for `count` bytes.
    #[inline]
    fn make_room(&mut self, count: usize) -> usize {
        if self.used <= CAPACITY - count {
            return self.used;
        }
        self.flush();
        0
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

/// The four digits of each number below 10000, one in each byte, with the first in the lowest.
struct Digits(Box<[u32; 10_000]>);

impl Digits {
    fn new() -> Digits {
        let mut table = Box::new([0; 10_000]);
        for value in 1..10_000 {
            table[value] = (table[value / 10] >> 8) | ((value as u32 % 10) << 24);
        }
        Digits(table)
    }

    /// Writes `value < 10^8`, with leading zeros if `padded`, and returns where it ends.
    #[inline(always)]
    fn write(&self, room: &mut [u8], at: usize, value: u64, padded: bool) -> usize {
        let four = |value: u64| u64::from(self.0[value as usize]);
        let digits = four(value / 10_000) | (four(value % 10_000) << 32);
        let zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8;
        let skipped = if padded { 0 } else { zeros };
        let text = (digits | 0x3030_3030_3030_3030) >> (8 * skipped);
        room[at..at + 8].copy_from_slice(&text.to_le_bytes());
        at + 8 - skipped
    }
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
