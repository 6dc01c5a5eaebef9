//! Ranges of integers, and arithmetic that never leaves out a possible result.

use generators::is_prime;

use crate::declaration::expr::{Binary, Unary};

/// An end at or beyond this stands for no end at all. Twice as much still fits.
pub const FAR: i128 = i128::MAX / 2;

/// The integers from `low` to `high`; empty if they are the wrong way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

pub const ANY: Interval = Interval {
    low: -FAR,
    high: FAR,
};
pub const NATURAL: Interval = Interval { low: 0, high: FAR };
pub const MAYBE: Interval = Interval { low: 0, high: 1 };
pub const TRUE: Interval = Interval { low: 1, high: 1 };
pub const FALSE: Interval = Interval { low: 0, high: 0 };

fn multiply(a: i128, b: i128) -> i128 {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => i128::from(a) * i128::from(b),
        _ => a.saturating_mul(b),
    }
}

/// The greatest number whose `power` does not exceed `value`.
fn root(value: i128, power: u32) -> i128 {
    let fits = |base: i128| {
        base.checked_pow(power)
            .is_some_and(|result| result <= value)
    };
    (0..=127 / power).rev().fold(0, |root, bit| {
        if fits(root | 1 << bit) {
            root | 1 << bit
        } else {
            root
        }
    })
}

impl Interval {
    #[inline]
    pub fn new(low: i128, high: i128) -> Self {
        // A far low end stays just short of far, so that it is never mistaken for a single value.
        Self {
            low: low.clamp(-FAR, FAR - 1),
            high: high.clamp(1 - FAR, FAR),
        }
    }

    #[inline]
    pub fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn up_to(high: i128) -> Self {
        Self::new(-FAR, high)
    }

    pub fn from(low: i128) -> Self {
        Self::new(low, FAR)
    }

    pub fn truth(may_fail: bool, may_hold: bool) -> Self {
        Self {
            low: (!may_fail).into(),
            high: may_hold.into(),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    #[inline]
    pub fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn width(self) -> i128 {
        self.high - self.low + 1
    }

    pub fn clamp(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    /// The last value for which a test holds that holds up to some point; the first if there is none.
    pub fn last_where(mut self, mut holds: impl FnMut(i128) -> bool) -> i128 {
        while self.low < self.high {
            let middle = self.high - (self.high - self.low) / 2;
            if holds(middle) {
                self.low = middle
            } else {
                self.high = middle - 1
            }
        }
        self.low
    }

    #[inline]
    pub fn meet(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
        }
    }

    pub fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
        }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        let low = if self.low == -FAR || other.low == -FAR {
            -FAR
        } else {
            self.low + other.low
        };
        let high = if self.high == FAR || other.high == FAR {
            FAR
        } else {
            self.high + other.high
        };
        Self::new(low, high)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    fn corners(self, other: Self, op: impl Fn(i128, i128) -> i128) -> Self {
        let [a, b, c, d] = [
            op(self.low, other.low),
            op(self.low, other.high),
            op(self.high, other.low),
            op(self.high, other.high),
        ];
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, multiply)
    }

    /// The numbers that give a product in this range when multiplied by one in `factor`.
    pub fn factors(self, factor: Self) -> Self {
        if factor.contains(0) && self.contains(0)
            || factor.low < 0 && factor.high > 0
            || factor == FALSE
        {
            return ANY;
        } else if factor.low < 0 {
            return self.negated().factors(factor.negated());
        }
        let factor = factor.meet(Self::from(1));
        let highest = |product: i128| match product {
            FAR => FAR,
            0.. => product.div_euclid(factor.low),
            _ => product.div_euclid(factor.high),
        };
        Self::new(-highest(-self.low), highest(self.high))
    }

    pub fn abs(self) -> Self {
        Self::new(self.low.max(-self.high).max(0), self.high.max(-self.low))
    }

    /// The part of this range whose absolute values lie in `magnitudes`.
    pub fn with_abs(self, magnitudes: Self) -> Self {
        let magnitudes = magnitudes.meet(NATURAL);
        match (self.meet(magnitudes), self.meet(magnitudes.negated())) {
            (empty, rest) | (rest, empty) if empty.is_empty() => rest,
            (a, b) => a.hull(b),
        }
    }

    /// The part of this range whose powers lie in `results`.
    pub fn with_power(self, power: u32, results: Self) -> Self {
        if power % 2 == 1 && self.low < 0 || results.high < 0 {
            return self;
        }
        let low = if results.low > 0 {
            root(results.low - 1, power) + 1
        } else {
            0
        };
        let high = if results.high == FAR {
            FAR
        } else {
            root(results.high, power)
        };
        self.with_abs(Self::new(low, high))
    }

    /// The numbers whose square roots, rounded down, lie in this range.
    pub fn squares(self) -> Self {
        let (low, above) = (self.low.max(0), self.high.max(-1) + 1);
        Self::new(low.saturating_mul(low), above.saturating_mul(above) - 1)
    }

    /// Moves both ends inwards to numbers whose remainder lies in `remainders`.
    pub fn with_remainder(self, modulus: i128, remainders: Self) -> Self {
        let Self {
            low: least,
            high: most,
        } = remainders.meet(Self::new(0, modulus - 1));
        let (below, above) = (self.low.rem_euclid(modulus), self.high.rem_euclid(modulus));
        let up = if (least..=most).contains(&below) {
            0
        } else {
            (least - below).rem_euclid(modulus)
        };
        let down = if (least..=most).contains(&above) {
            0
        } else {
            (above - most).rem_euclid(modulus)
        };
        self.plus(Self {
            low: up,
            high: -down,
        })
    }

    /// Moves both ends inwards to primes, as far as those can be told.
    pub fn with_primes(self) -> Self {
        let may_be_prime = |value: &i128| u64::try_from(*value).map_or(true, is_prime);
        let low = (self.low.max(2)..=self.high)
            .find(may_be_prime)
            .unwrap_or(FAR);
        Self::new(low, (low..=self.high).rfind(may_be_prime).unwrap_or(0))
    }

    /// The members of a sorted list that lie in this range.
    pub fn members(self, set: &[i128]) -> &[i128] {
        let set = &set[set.partition_point(|member| *member < self.low)..];
        &set[..set.partition_point(|member| *member <= self.high)]
    }

    pub fn unary(self, op: Unary) -> Self {
        match (op, self.single().map(|value| op.apply(value))) {
            (_, Some(Ok(value))) => Self::point(value),
            (Unary::Abs, _) => self.abs(),
            (Unary::Sign, _) => Self::new(
                if self.low < 0 { -1 } else { 1 },
                if self.high < 0 { -1 } else { 1 },
            ),
            (Unary::Not | Unary::Prime, _) => MAYBE,
            (Unary::Extreme, _) => self,
            (Unary::Root, _) if self.high == FAR => Self::from(self.low.max(0).isqrt()),
            (Unary::Root, _) => Self::new(self.low.max(0).isqrt(), self.high.max(0).isqrt()),
            (Unary::Ones, _) => self.ones(),
            (Unary::Given, _) => ANY,
        }
    }

    pub fn binary(self, op: Binary, other: Self) -> Self {
        let (a, b) = (self, other);
        match op {
            Binary::Add => return a.plus(b),
            Binary::Subtract => return a.minus(b),
            Binary::Multiply => return a.times(b),
            _ => {}
        }
        if let (Some(a), Some(b)) = (a.single(), b.single())
            && let Ok(value) = op.apply(a, b)
        {
            return Self::point(value);
        }
        let is_far = a.high == FAR && b.high == FAR || a.low == -FAR && b.low == -FAR;
        match op {
            Binary::Divide if b.high > 0 => {
                a.corners(b.meet(Self::from(1)), |a, b| match a.abs() {
                    FAR => a,
                    _ => a.div_euclid(b),
                })
            }
            Binary::Remainder => match b.single().filter(|modulus| *modulus > 0) {
                Some(m) if a.low.div_euclid(m) == a.high.div_euclid(m) => {
                    Self::new(a.low.rem_euclid(m), a.high.rem_euclid(m))
                }
                _ => Self::new(0, b.abs().plus(Self::point(-1)).high.max(0)),
            },
            Binary::Power => a.power(b),
            Binary::Min => Self::new(a.low.min(b.low), a.high.min(b.high)),
            Binary::Max => Self::new(a.low.max(b.low), a.high.max(b.high)),
            Binary::Gcd => Self::new(0, a.abs().high.max(b.abs().high)),
            Binary::BitAnd | Binary::BitOr | Binary::BitXor => a.bitwise(op, b),
            Binary::Less => Self::truth(a.high >= b.low, a.low < b.high),
            Binary::AtMost => Self::truth(a.high > b.low || is_far, a.low <= b.high),
            Binary::Equal => Self::truth(true, !a.meet(b).is_empty()),
            Binary::Unequal => Self::truth(!a.meet(b).is_empty(), true),
            _ => ANY,
        }
    }

    fn power(self, exponent: Self) -> Self {
        let exponent = exponent.meet(NATURAL);
        let raise = |base: i128, exponent: i128| base.saturating_pow(exponent.clamp(0, 200) as u32);
        match exponent.single() {
            _ if exponent.is_empty() => ANY,
            _ if self.low >= 0 => self.corners(exponent, raise),
            Some(even) if even % 2 == 0 => self.abs().corners(exponent, raise),
            Some(..200) => self.corners(exponent, raise),
            _ => ANY,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_intervals() -> impl Iterator<Item = Interval> {
        (-3..=4).flat_map(|low| (low..=4).map(move |high| Interval::new(low, high)))
    }

    #[test]
    fn no_possible_result_or_factor_is_left_out() {
        use Binary::*;
        let ops = [
            Add, Subtract, Multiply, Remainder, Power, Min, Max, Gcd, Less, AtMost, Equal, Unequal,
            Divide, BitAnd, BitOr, BitXor,
        ];
        for (a, b) in small_intervals().flat_map(|a| small_intervals().map(move |b| (a, b))) {
            for (x, y) in (a.low..=a.high).flat_map(|x| (b.low..=b.high).map(move |y| (x, y))) {
                for op in ops.into_iter().filter(|op| *op != Divide || b.low >= 0) {
                    let is_covered = op
                        .apply(x, y)
                        .map_or(true, |value| a.binary(op, b).contains(value));
                    assert!(is_covered, "{x} {op:?} {y} in {a:?}, {b:?}");
                }
                if y != 0 && x % y == 0 {
                    assert!(a.factors(b).contains(x / y), "{x} / {y} in {a:?}, {b:?}");
                }
            }
        }
    }
}
