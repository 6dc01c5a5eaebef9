//! The random stream, and single values drawn from it. No result here may ever change.

use std::ops::Range;

use super::integer::{Integer, Interval, Offsets};

/// A random stream (xoshiro256++, seeded by SplitMix64) that is the same everywhere, for good.
#[derive(Clone, Debug)]
pub struct Rng {
    state: [u64; 4],
}

impl Rng {
    /// The stream that `seed` names.
    pub fn new(mut seed: u64) -> Rng {
        let mut state = [0; 4];
        for word in &mut state {
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            *word = mixed ^ (mixed >> 31);
        }
        Rng { state }
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        let [a, b, c, d] = self.state;
        self.state = [
            a ^ b ^ d,
            a ^ b ^ c,
            a ^ c ^ (b << 17),
            (b ^ d).rotate_left(45),
        ];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// An integer in `range`, each as likely as any other.
    #[inline]
    #[track_caller]
    pub fn int<T: Integer>(&mut self, range: impl Interval<T>) -> T {
        let offsets = Offsets::of(&range);
        offsets.value(self.up_to(offsets.last))
    }

    /// An integer in `range` that leans high if `skew` is positive and low if it is negative:
    /// the highest or the lowest of `|skew| + 1` draws.
    #[track_caller]
    pub fn skewed<T: Integer>(&mut self, range: impl Interval<T>, skew: i32) -> T {
        let offsets = Offsets::of(&range);
        offsets.value(self.skewed_up_to(offsets.last, skew))
    }

    /// An integer in `range` whose distance from the lowest has each bit length equally often,
    /// so that tiny, middling and huge values all turn up.
    #[track_caller]
    pub fn log_uniform<T: Integer>(&mut self, range: impl Interval<T>) -> T {
        let offsets = Offsets::of(&range);
        offsets.value(self.log_uniform_up_to(offsets.last))
    }

    /// A number in `range`, spread evenly.
    #[track_caller]
    pub fn real(&mut self, range: Range<f64>) -> f64 {
        let width = range.end - range.start;
        assert!(
            width > 0.0 && width.is_finite(),
            "the range {:?} is empty or endless",
            range
        );
        loop {
            // Rounding can give the end itself.
            let value = range.start + self.fraction() * width;
            if value < range.end {
                return value;
            }
        }
    }

    /// `true` with the given `probability`.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// One of `items`, each as likely as any other.
    #[track_caller]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        assert!(!items.is_empty(), "there is nothing to pick from");
        &items[self.int(0..items.len())]
    }

    /// An index into `weights`, as likely as its weight is large.
    #[track_caller]
    pub fn weighted(&mut self, weights: &[u64]) -> usize {
        let total = weights.iter().try_fold(0_u64, |sum, &w| sum.checked_add(w));
        let total = total.filter(|&total| total > 0);
        let mut left = self.int(0..total.expect("the weights must add up to between 1 and 2^64"));
        let mut index = 0;
        while left >= weights[index] {
            left -= weights[index];
            index += 1;
        }
        index
    }

    /// From 0 to `last` without bias, by Lemire's multiplication.
    #[inline]
    pub(super) fn up_to(&mut self, last: u64) -> u64 {
        let count = last.wrapping_add(1);
        loop {
            let bits = self.bits();
            if count == 0 {
                return bits;
            }
            let product = u128::from(bits) * u128::from(count);
            if product as u64 >= count || product as u64 >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }

    fn skewed_up_to(&mut self, last: u64, skew: i32) -> u64 {
        let keep = if skew > 0 { u64::max } else { u64::min };
        let first = self.up_to(last);
        (0..skew.unsigned_abs()).fold(first, |kept, _| keep(kept, self.up_to(last)))
    }

    fn log_uniform_up_to(&mut self, last: u64) -> u64 {
        match self.int(0..=64 - last.leading_zeros()) {
            0 => 0,
            length => self.int(1 << (length - 1)..=last.min(u64::MAX >> (64 - length))),
        }
    }

    /// From 0 up to but not including 1.
    #[inline]
    fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }
}
