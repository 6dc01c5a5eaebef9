//! Moves one number of an input until something changes: the validator's verdict, or the answer.
//!
//! Everything else in the input stays as it is, so this suits numbers that count nothing.

use std::ops::Range;

use generators::Rng;

/// A number with fewer values than this has no thresholds that chance would miss.
const LEAST_RANGE: u64 = 50;

/// One integer in an input.
pub struct Number<'a> {
    input: &'a [u8],
    place: Range<usize>,
    value: i64,
}

impl<'a> Number<'a> {
    /// A random word of `input`, if it is an integer. Early words are likelier in a long input, as
    /// those are the ones that stand alone.
    pub fn pick(input: &'a [u8], rng: &mut Rng) -> Option<Number<'a>> {
        let (mut places, mut start) = (Vec::new(), 0);
        for word in input.split(u8::is_ascii_whitespace) {
            places.push(start..start + word.len());
            start += word.len() + 1;
        }
        places.retain(|place| !place.is_empty());
        let skew = if places.len() > 8 { -1 } else { 0 };
        let place = places
            .get(rng.skewed(0..places.len().max(1), skew))?
            .clone();
        let word = std::str::from_utf8(&input[place.clone()]).ok()?;
        let value: i64 = word.parse().ok()?;
        if value.to_string() != word {
            return None;
        }
        Some(Number {
            input,
            place,
            value,
        })
    }

    /// The input with `value` in place of this number.
    pub fn with(&self, value: i64) -> Vec<u8> {
        let (before, after) = (
            &self.input[..self.place.start],
            &self.input[self.place.end..],
        );
        [before, value.to_string().as_bytes(), after].concat()
    }

    /// The furthest that it can go towards `far` while the input stays valid.
    fn limit(&self, far: i64, is_valid: impl Fn(&[u8]) -> bool) -> i64 {
        last_good(self.value, far, |value| is_valid(&self.with(value)))
    }

    /// The input with the number as high, or as low, as `is_valid` allows. `None` if what stops it
    /// is `is_declared`, which is much cheaper to ask.
    pub fn at_validator_limit(
        &self,
        rng: &mut Rng,
        is_declared: impl Fn(&[u8]) -> bool,
        is_valid: impl Fn(&[u8]) -> bool,
    ) -> Option<Vec<u8>> {
        let declared = self.limit(*rng.pick(&[i64::MIN, i64::MAX]), is_declared);
        if declared == self.value || is_valid(&self.with(declared)) {
            return None;
        }
        Some(self.with(self.limit(declared, is_valid)))
    }

    /// Two neighbouring values with different answers, where the answer is a step function.
    /// Half of the searches start at the top of the range, where floating point is least exact.
    pub fn threshold<A: PartialEq>(
        &self,
        rng: &mut Rng,
        is_valid: impl Fn(&[u8]) -> bool,
        mut answer: impl FnMut(&[u8]) -> Option<A>,
    ) -> Option<[i64; 2]> {
        let [low, high] = [i64::MIN, i64::MAX].map(|far| self.limit(far, &is_valid));
        if high.abs_diff(low) < LEAST_RANGE {
            return None;
        }
        let (start, far) = match rng.int(0..6) {
            0 => (high, low),
            1 | 2 => (rng.int(low.midpoint(high)..=high), low),
            3 => (rng.log_uniform(low..=high), high),
            _ => (self.value, *rng.pick(&[low, high])),
        };
        let mut answer_at = |value: i64| answer(&self.with(value));
        let first = answer_at(start)?;
        if answer_at(far)? == first {
            return None;
        }
        let last = last_good(start, far, |value| {
            answer_at(value).is_some_and(|own| own == first)
        });
        let direction = if far > start { 1 } else { -1 };
        let next = last + direction;
        // An answer that changes at every value has no steps.
        for (edge, inwards) in [(last, -direction), (next, direction)] {
            let own = answer_at(edge)?;
            let mut is_alike = |steps| {
                answer_at(edge.saturating_add(steps * inwards)).is_some_and(|other| other == own)
            };
            if is_alike(1) && is_alike(2) {
                return Some([last, next]);
            }
        }
        None
    }
}

/// By strides that grow and then halve, which takes few tries where the result is near `good`.
pub fn last_good(mut good: i64, mut bad: i64, mut is_good: impl FnMut(i64) -> bool) -> i64 {
    let mut stride: u64 = 1;
    while good.abs_diff(bad) > 1 {
        let step = (good.abs_diff(bad) / 2).min(stride) as i64;
        let next = if bad > good { good + step } else { good - step };
        if is_good(next) {
            (good, stride) = (next, stride.saturating_mul(8));
        } else {
            bad = next;
        }
    }
    good
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(input: &[u8]) -> i64 {
        std::str::from_utf8(input).unwrap().trim().parse().unwrap()
    }

    fn within(low: i64, high: i64) -> impl Fn(&[u8]) -> bool {
        move |input| (low..=high).contains(&read(input))
    }

    #[test]
    fn only_a_limit_within_the_declaration_counts() {
        let mut rng = Rng::new(1);
        let number = Number::pick(b"500\n", &mut rng).unwrap();
        let push = |_| number.at_validator_limit(&mut rng, within(0, 1000), within(37, 1000));
        let mut limits: Vec<Vec<u8>> = (0..20).filter_map(push).collect();
        limits.dedup();
        assert_eq!(limits, [b"37\n"]);
    }

    #[test]
    fn steps_are_thresholds_and_slopes_are_not() {
        let mut rng = Rng::new(1);
        let number = Number::pick(b"500\n", &mut rng).unwrap();
        let mut highest = 0;
        for _ in 0..30 {
            let valid = within(0, 10i64.pow(18) - 1);
            let slope = number.threshold(&mut rng, &valid, |input| Some(read(input)));
            assert_eq!(slope, None);
            let root = |input: &[u8]| Some(read(input).isqrt());
            if let Some([a, b]) = number.threshold(&mut rng, &valid, root) {
                assert!(a.abs_diff(b) == 1 && a.isqrt() != b.isqrt());
                highest = highest.max(a);
            }
        }
        assert_eq!(highest, 999_999_999i64.pow(2));
    }
}
