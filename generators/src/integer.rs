//! Ranges of integers of any type, as offsets from their lowest value.

use std::ops::{Bound, Range, RangeBounds, RangeFrom, RangeFull};
use std::ops::{RangeInclusive, RangeTo, RangeToInclusive};

/// The primitive integers of up to 64 bits. The type never changes which values are drawn.
pub trait Integer: Copy + Convert {}

/// Seals [`Integer`].
pub trait Convert {
    const LIMITS: (i128, i128);
    fn to_wide(&self) -> i128;
    fn from_bits(bits: u64) -> Self;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {}
        impl Convert for $type {
            const LIMITS: (i128, i128) = (<$type>::MIN as i128, <$type>::MAX as i128);
            #[inline]
            fn to_wide(&self) -> i128 {
                *self as i128
            }
            #[inline]
            fn from_bits(bits: u64) -> $type {
                bits as $type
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

/// A range that is not empty: its lowest value's bits, and the offset of its highest.
#[derive(Clone, Copy)]
pub struct Offsets {
    base: u64,
    pub last: u64,
}

impl Offsets {
    #[inline]
    #[track_caller]
    pub fn of<T: Integer>(range: &impl Interval<T>) -> Offsets {
        let end = |bound: Bound<&T>, inward: i128, limit: i128| match bound {
            Bound::Included(value) => value.to_wide(),
            Bound::Excluded(value) => value.to_wide() + inward,
            Bound::Unbounded => limit,
        };
        let low = end(range.ends().0, 1, T::LIMITS.0);
        let high = end(range.ends().1, -1, T::LIMITS.1);
        if low > high {
            empty_range(low, high);
        }
        Offsets {
            base: low as u64,
            last: (high - low) as u64,
        }
    }

    #[inline]
    pub fn value<T: Integer>(self, offset: u64) -> T {
        T::from_bits(self.base.wrapping_add(offset))
    }
}

#[cold]
#[track_caller]
fn empty_range(low: i128, high: i128) -> ! {
    panic!("there is no value from {} to {}", low, high)
}
