//! Random sequences and strings. No result here may ever change.

use std::collections::HashSet;

use super::integer::{Integer, Interval, Offsets};
use super::rng::Rng;

impl Rng {
    /// `count` independent integers in `range`.
    #[track_caller]
    pub fn ints<T: Integer>(&mut self, count: usize, range: impl Interval<T>) -> Vec<T> {
        let mut values = Vec::with_capacity(count);
        if count > 0 {
            let offsets = Offsets::of(&range);
            for _ in 0..count {
                values.push(offsets.value(self.up_to(offsets.last)));
            }
        }
        values
    }

    /// `count` different integers in `range`, in random order. The range may be huge.
    #[track_caller]
    pub fn distinct<T: Integer>(&mut self, count: usize, range: impl Interval<T>) -> Vec<T> {
        let mut values = Vec::with_capacity(count);
        if count > 0 {
            let offsets = Offsets::of(&range);
            for offset in self.distinct_up_to(count, offsets.last) {
                values.push(offsets.value(offset));
            }
        }
        values
    }

    /// Puts `items` in an order that is as likely as any other.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.up_to(last as u64) as usize);
        }
    }

    /// The numbers 1 to `n` in random order.
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut values: Vec<usize> = (1..=n).collect();
        self.shuffle(&mut values);
        values
    }

    /// `parts` integers, each at least `least`, that add up to `total`.
    /// Every such sequence is as likely as any other.
    #[track_caller]
    pub fn partition<T: Integer>(&mut self, total: T, parts: usize, least: T) -> Vec<T> {
        let (total, least) = (total.to_wide(), least.to_wide());
        let mut values = Vec::with_capacity(parts);
        for extra in self.shares(total, parts, least, T::LIMITS.1) {
            values.push(T::from_bits((least as u64).wrapping_add(extra)));
        }
        values
    }

    /// `length` independent characters of `alphabet`, in which `a-z` stands for a range.
    /// A `-` at either end stands for itself, and a character listed twice is twice as likely.
    #[track_caller]
    pub fn string(&mut self, length: usize, alphabet: &str) -> String {
        let letters = spell_out(alphabet);
        assert!(!letters.is_empty(), "the alphabet is empty");
        (0..length).map(|_| *self.pick(&letters)).collect()
    }

    #[track_caller]
    fn distinct_up_to(&mut self, count: usize, last: u64) -> Vec<u64> {
        assert!(
            count as u64 - 1 <= last,
            "a range of {} values has no {} distinct ones",
            u128::from(last) + 1,
            count
        );
        if last / 4 < count as u64 {
            let mut all: Vec<u64> = (0..=last).collect();
            for at in 0..count {
                all.swap(at, self.int(at..=last as usize));
            }
            all.truncate(count);
            return all;
        }
        let mut seen = HashSet::with_capacity(count);
        let mut values = Vec::with_capacity(count);
        while values.len() < count {
            let value = self.up_to(last);
            if seen.insert(value) {
                values.push(value);
            }
        }
        values
    }

    /// What each part gets beyond `least`: the gaps between bars put among the spare units.
    #[track_caller]
    fn shares(&mut self, total: i128, parts: usize, least: i128, most: i128) -> Vec<u64> {
        let spare = total.saturating_sub(least.saturating_mul(parts as i128));
        assert!(
            spare >= 0 && (parts > 0 || total == 0),
            "{} cannot be split into {} parts of at least {}",
            total,
            parts,
            least
        );
        if parts == 0 {
            return Vec::new();
        }
        let places = spare.saturating_add(parts as i128 - 1);
        assert!(
            places <= i128::from(u64::MAX) && least + spare <= most,
            "the parts of {} may not fit their type",
            total
        );
        let mut bars = self.distinct(parts - 1, 0..places as u64);
        bars.sort_unstable();
        bars.push(places as u64);
        for at in (1..parts).rev() {
            bars[at] -= bars[at - 1] + 1;
        }
        bars
    }
}

#[track_caller]
fn spell_out(alphabet: &str) -> Vec<char> {
    let written: Vec<char> = alphabet.chars().collect();
    let mut letters = Vec::new();
    let mut rest = &written[..];
    loop {
        rest = match rest {
            [] => return letters,
            [low, '-', high, rest @ ..] => {
                assert!(low <= high, "the range {}-{} runs backwards", low, high);
                letters.extend(*low..=*high);
                rest
            }
            [letter, rest @ ..] => {
                letters.push(*letter);
                rest
            }
        };
    }
}
