//! The syntax of numbers, and the ranges they are held to.

use std::cmp::Ordering;
use std::convert::TryFrom;
use std::fmt::Display;
use std::ops::{Bound, Range, RangeBounds, RangeFrom, RangeFull};
use std::ops::{RangeInclusive, RangeTo, RangeToInclusive};

use super::stream::Window;

/// No number is read further than this many bytes.
pub const LONGEST: usize = 4096;

/// The primitive integers of up to 64 bits.
pub trait Integer: Copy + Widen {}

/// Seals [`Integer`]. Values pass through `i128`, so that little code is generic.
pub trait Widen {
    const LOWEST: i128;
    const HIGHEST: i128;
    fn widen(&self) -> i128;
    fn narrow(value: i128) -> Self;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {}
        impl Widen for $type {
            const LOWEST: i128 = <$type>::MIN as i128;
            const HIGHEST: i128 = <$type>::MAX as i128;
            #[inline]
            fn widen(&self) -> i128 {
                *self as i128
            }
            #[inline]
            fn narrow(value: i128) -> $type {
                value as $type
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

/// A range of `T`, such as `1..=n`, `0..n` or `..`, or a reference to one.
// `RangeBounds` also covers ranges of references, which defeats the inference of `T`.
pub trait Interval<T> {
    #[doc(hidden)]
    fn ends(&self) -> (Bound<&T>, Bound<&T>);
}

macro_rules! intervals {
    ($($type:ty),*) => {$(
        impl<T> Interval<T> for $type {
            #[inline]
            fn ends(&self) -> (Bound<&T>, Bound<&T>) {
                (self.start_bound(), self.end_bound())
            }
        }
    )*};
}
intervals!(Range<T>, RangeInclusive<T>, RangeFrom<T>, RangeFull);
intervals!(RangeTo<T>, RangeToInclusive<T>);

impl<T, R: Interval<T>> Interval<T> for &R {
    #[inline]
    fn ends(&self) -> (Bound<&T>, Bound<&T>) {
        (**self).ends()
    }
}

/// A range that includes both its ends.
#[derive(Clone, Copy)]
pub struct Span<T> {
    pub low: T,
    pub high: T,
}

impl Span<i128> {
    #[inline]
    pub fn of<T: Integer>(range: &impl Interval<T>) -> Span<i128> {
        let low = match range.ends().0 {
            Bound::Included(low) => low.widen(),
            Bound::Excluded(low) => low.widen() + 1,
            Bound::Unbounded => T::LOWEST,
        };
        let high = match range.ends().1 {
            Bound::Included(high) => high.widen(),
            Bound::Excluded(high) => high.widen() - 1,
            Bound::Unbounded => T::HIGHEST,
        };
        Span { low, high }
    }

    #[inline]
    pub fn in_64_bits(&self) -> Option<Span<i64>> {
        let low = i64::try_from(self.low).ok()?;
        let high = i64::try_from(self.high).ok()?;
        Some(Span { low, high })
    }

    /// The most bytes that a text with this many characters can have.
    pub fn most_bytes(&self) -> usize {
        usize::try_from(self.high.max(0) * 4).unwrap_or(usize::MAX)
    }
}

impl Span<i64> {
    pub fn widen(&self) -> Span<i128> {
        let (low, high) = (self.low.into(), self.high.into());
        Span { low, high }
    }
}

impl<T: PartialOrd + Display> Span<T> {
    #[inline]
    pub fn holds(&self, value: T) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn broken_by(&self, name: &str, value: &dyn Display) -> String {
        let Span { low, high } = self;
        format!("{name} = {value} breaks {low} <= {name} <= {high}")
    }
}

/// The value and the end of the plainly written integer at `start` (0 or 1), read eight bytes
/// at a time. `None` leaves everything unusual, errors included, to [`parse_integer`].
#[inline(always)]
pub fn scan_integer(window: &Window, start: usize) -> Option<(i64, usize)> {
    const POWERS: [u64; 9] = [
        1,
        10,
        100,
        1_000,
        10_000,
        100_000,
        1_000_000,
        10_000_000,
        100_000_000,
    ];
    let negative = window[start] == b'-';
    let first = if negative { start + 1 } else { start };
    let (mut magnitude, mut length) = scan_digits(window, first);
    if length == 8 {
        let (middle, more) = scan_digits(window, first + 8);
        magnitude = magnitude * POWERS[more] + middle;
        length += more;
        if more == 8 {
            let (last, more) = scan_digits(window, first + 16);
            if more > 3 {
                return None;
            }
            magnitude = magnitude * POWERS[more] + last;
            length += more;
            i64::try_from(magnitude).ok()?;
        }
    }
    if length == 0 || (window[first] == b'0' && first + length > start + 1) {
        return None;
    }
    let magnitude = magnitude as i64;
    let value = if negative { -magnitude } else { magnitude };
    Some((value, first + length))
}

/// The value and the count of the digits that open the eight bytes at `start`.
#[inline(always)]
fn scan_digits(window: &Window, start: usize) -> (u64, usize) {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let mut bytes = [0; 8];
    bytes.copy_from_slice(&window[start..start + 8]);
    let digits = u64::from_le_bytes(bytes) ^ (EACH * 0x30);
    let above_nine = (digits.wrapping_add(EACH * 0x76) | digits) & (EACH * 0x80);
    let count = above_nine.trailing_zeros() / 8;
    let aligned = digits.checked_shl(64 - 8 * count).unwrap_or(0);
    let pairs = (aligned.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul((10_000 << 32) + 1) >> 32, count as usize)
}

/// Digits with an optional sign. A value far beyond 64 bits comes back as some other such value.
pub fn parse_integer(token: &[u8]) -> Option<i128> {
    let (negative, digits) = match token {
        [b'-', digits @ ..] => (true, digits),
        [b'+', digits @ ..] => (false, digits),
        _ => (false, token),
    };
    if !all_digits(digits) || token.len() > LONGEST {
        return None;
    }
    let push = |value: i128, digit: &u8| (value * 10 + i128::from(digit - b'0')).min(1 << 100);
    let magnitude = digits.iter().fold(0, push);
    Some(if negative { -magnitude } else { magnitude })
}

/// A finite number in decimal notation, with an optional exponent.
pub fn parse_float(token: &[u8]) -> Option<f64> {
    let value: f64 = std::str::from_utf8(token).ok()?.parse().ok()?;
    Some(value).filter(|value| value.is_finite() && token.len() <= LONGEST)
}

/// A number as written: its sign and its digits on both sides of the point.
pub struct Decimal<'a> {
    negative: bool,
    whole: &'a [u8],
    pub fraction: &'a [u8],
}

impl<'a> Decimal<'a> {
    /// Takes only the one proper spelling, or says what is wrong with this one.
    pub fn parse(token: &'a [u8]) -> Result<Decimal<'a>, &'static str> {
        let decimal = Decimal::split(token);
        let ends_well = match decimal.fraction {
            [] => token.last() != Some(&b'.'),
            fraction => all_digits(fraction),
        };
        if token.starts_with(b"+") {
            Err("has a plus sign")
        } else if !all_digits(decimal.whole) || !ends_well {
            Err("is not a plain decimal number")
        } else if decimal.whole.len() > 1 && decimal.whole[0] == b'0' {
            Err("has a leading zero")
        } else if decimal.negative && !token.iter().any(|byte| matches!(byte, b'1'..=b'9')) {
            Err("is a negative zero")
        } else {
            Ok(decimal)
        }
    }

    fn split(token: &'a [u8]) -> Decimal<'a> {
        let (negative, digits) = match token {
            [b'-', digits @ ..] => (true, digits),
            _ => (false, token),
        };
        let mut parts = digits.splitn(2, |&byte| byte == b'.');
        Decimal {
            negative,
            whole: parts.next().unwrap_or_default(),
            fraction: parts.next().unwrap_or_default(),
        }
    }

    /// Compares with `bound` as it is written in a program, where `value` is this number rounded.
    /// Rounding alone would let `1.00000000000000000001` pass for `1.0`.
    pub fn compare(&self, value: f64, bound: f64) -> Ordering {
        if value != bound {
            return value.total_cmp(&bound);
        }
        let text = bound.to_string();
        let by_size = self.size().cmp(&Decimal::split(text.as_bytes()).size());
        if self.negative {
            by_size.reverse()
        } else {
            by_size
        }
    }

    fn size(&self) -> (usize, &'a [u8], &'a [u8]) {
        let last = self.fraction.iter().rposition(|&digit| digit != b'0');
        let fraction = &self.fraction[..last.map_or(0, |last| last + 1)];
        (self.whole.len(), self.whole, fraction)
    }
}

fn all_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// A number's text, cut short enough for a message.
pub fn abridge(number: &[u8]) -> String {
    let shown = String::from_utf8_lossy(&number[..number.len().min(40)]);
    let rest = if number.len() > 40 { "..." } else { "" };
    format!("{shown}{rest}")
}
