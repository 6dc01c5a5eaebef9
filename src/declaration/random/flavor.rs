//! The ways in which the values of one variable are spread over their range.
//!
//! Like all of `random`, this decides the bytes of stored recipes: see `RANDOM_VERSION`.

use generators::Rng;

use super::Size;
use crate::declaration::solver::Interval;

/// A place in a range, whatever the range turns out to be.
#[derive(Clone, Copy)]
pub enum Spot {
    AboveLow(i128),
    BelowHigh(i128),
    NearZero(i128),
    /// This share of the way up, out of 2^64.
    Share(u64),
    /// As far up as a number with this share of the binary digits, which are taken from the second.
    Magnitude(u64, u64),
}

#[derive(Clone)]
pub enum Flavor {
    Uniform,
    /// Uniform, but for a value at either end now and then.
    Edged,
    /// Each value is drawn as a single one would be.
    Spotty,
    Pool(Vec<Spot>),
    /// One value, with others in between at this rate.
    Mostly(Spot, f64),
    Small(i128),
    Large(i128),
    Magnitudes,
    Rising,
    Falling,
    Alternating(Spot, Spot),
}

/// `share` out of 2^64 of `amount`, rounded down.
fn part(amount: i128, share: u64) -> i128 {
    let (amount, share) = (amount as u128, u128::from(share));
    ((amount >> 64) * share + ((u128::from(amount as u64) * share) >> 64)) as i128
}

pub fn uniform(rng: &mut Rng, range: Interval) -> i128 {
    match u64::try_from(range.high - range.low) {
        Ok(last) => range.low + i128::from(rng.int(0..=last)),
        Err(_) => {
            range.clamp(range.low + part(range.width(), rng.bits()) + i128::from(rng.bits() as u32))
        }
    }
}

impl Spot {
    /// A place for a value that stands alone, with the ends favoured.
    pub fn any(rng: &mut Rng) -> Self {
        match rng.weighted(&[24, 7, 14, 7, 5, 25, 18]) {
            0 => Self::BelowHigh(0),
            1 => Self::BelowHigh(rng.int(1..=3).into()),
            2 => Self::AboveLow(0),
            3 => Self::AboveLow(rng.int(1..=3).into()),
            4 => Self::NearZero(rng.int(-1..=1).into()),
            5 => Self::Share(rng.bits()),
            _ => Self::Magnitude(rng.bits(), rng.bits()),
        }
    }

    /// A place for a size.
    pub fn size(rng: &mut Rng, size: Option<Size>) -> Self {
        let weights = match size {
            None => [34, 10, 7, 7, 20, 22],
            Some(Size::Full) => [62, 22, 0, 0, 12, 4],
            Some(_) => [22, 12, 4, 2, 56, 4],
        };
        match rng.weighted(&weights) {
            0 => Self::BelowHigh(0),
            1 => Self::BelowHigh((*rng.pick(&[1, 1, 1, 2, 3])).into()),
            2 => Self::AboveLow(0),
            3 => Self::AboveLow(rng.int(1..=3).into()),
            4 => Self::Share(rng.bits()),
            _ => Self::Magnitude(rng.bits(), rng.bits()),
        }
    }

    pub fn place(self, range: Interval) -> i128 {
        range.clamp(match self {
            Self::AboveLow(steps) => range.low + steps,
            Self::BelowHigh(steps) => range.high - steps,
            Self::NearZero(value) => value,
            Self::Share(share) => range.low + part(range.width(), share),
            Self::Magnitude(digits, value) => {
                let origin = range.clamp(0);
                let is_down = origin > range.low && (origin == range.high || value % 2 == 1);
                let reach = if is_down {
                    origin - range.low
                } else {
                    range.high - origin
                };
                let top = 1i128 << part(i128::from(reach.max(1).ilog2()) + 1, digits);
                let distance = top - 1 + part(top + 1, value);
                if is_down {
                    origin - distance
                } else {
                    origin.saturating_add(distance)
                }
            }
        })
    }
}

impl Flavor {
    /// For the values of a list.
    pub fn any(rng: &mut Rng, size: Option<Size>) -> Self {
        let small = if matches!(size, Some(Size::Tiny | Size::Small)) {
            45
        } else {
            10
        };
        match rng.weighted(&[20, 18, 5, 8, 9, 5, 7, small, 6, 7, 4, 4, 2]) {
            0 => Self::Uniform,
            1 => Self::Edged,
            2 => Self::Spotty,
            3 => Self::Pool(vec![Spot::any(rng)]),
            4 => Self::Pool((0..rng.int(2..=6)).map(|_| Spot::any(rng)).collect()),
            5 => Self::Pool(vec![Spot::AboveLow(0), Spot::BelowHigh(0)]),
            6 => Self::Mostly(Spot::any(rng), *rng.pick(&[0.3, 0.1, 0.01])),
            7 => Self::Small((*rng.pick(&[1, 2, 3, 5, 10, 30])).into()),
            8 => Self::Large((*rng.pick(&[0, 1, 3, 100])).into()),
            9 => Self::Magnitudes,
            10 => Self::Rising,
            11 => Self::Falling,
            _ => Self::Alternating(Spot::any(rng), Spot::any(rng)),
        }
    }

    /// The value for row `row` out of `rows`.
    pub fn draw(&self, rng: &mut Rng, range: Interval, (row, rows): (usize, usize)) -> i128 {
        match self {
            Self::Edged if rng.chance((2.0 / rows as f64).clamp(0.01, 0.3)) => {
                *rng.pick(&[range.low, range.high])
            }
            Self::Uniform | Self::Edged => uniform(rng, range),
            Self::Spotty => Spot::any(rng).place(range),
            Self::Pool(spots) => rng.pick(spots).place(range),
            Self::Mostly(_, rate) if rng.chance(*rate) => uniform(rng, range),
            Self::Mostly(spot, _) => spot.place(range),
            Self::Small(reach) => {
                let origin = range.clamp(0);
                uniform(
                    rng,
                    range.meet(Interval::new(origin - reach, origin + reach)),
                )
            }
            Self::Large(reach) => uniform(rng, range.meet(Interval::from(range.high - reach))),
            Self::Magnitudes => Spot::Magnitude(rng.bits(), rng.bits()).place(range),
            Self::Rising | Self::Falling => {
                let step = u64::MAX / rows.max(1) as u64;
                let share = step * row.min(rows.max(1) - 1) as u64 + rng.int(0..=step);
                Spot::Share(if matches!(self, Self::Rising) {
                    share
                } else {
                    !share
                })
                .place(range)
            }
            Self::Alternating(even, odd) => if row % 2 == 0 { even } else { odd }.place(range),
        }
    }
}

/// The ways in which the letters of a word follow each other.
#[derive(Clone, Copy)]
pub enum Lettering {
    /// Each letter on its own, by the variable's flavor.
    Flavored,
    Uniform,
    /// From the first so many letters.
    Few(usize),
    /// The last letter again, at this rate.
    Runs(f64),
    Periodic(usize),
    Mirrored,
}

impl Lettering {
    pub fn any(rng: &mut Rng) -> Self {
        match rng.weighted(&[36, 24, 14, 12, 9, 5]) {
            0 => Self::Uniform,
            1 => Self::Flavored,
            2 => Self::Few(rng.int(2..=3)),
            3 => Self::Runs(*rng.pick(&[0.6, 0.9, 0.99])),
            4 => Self::Periodic(rng.int(1..=6)),
            _ => Self::Mirrored,
        }
    }

    /// The letter to follow `prefix` in a word of the given length.
    pub fn pick(
        self,
        rng: &mut Rng,
        flavor: &Flavor,
        letters: &[u8],
        prefix: &[u8],
        length: usize,
    ) -> u8 {
        let earlier = match self {
            Self::Flavored => {
                let range = Interval::new(0, letters.len() as i128 - 1);
                return letters[flavor.draw(rng, range, (prefix.len(), length)) as usize];
            }
            Self::Few(count) => return *rng.pick(&letters[..count.min(letters.len())]),
            Self::Runs(rate) if rng.chance(rate) => prefix.last(),
            Self::Periodic(period) => prefix.len().checked_sub(period).map(|at| &prefix[at]),
            Self::Mirrored => prefix.get(length - 1 - prefix.len()),
            Self::Uniform | Self::Runs(_) => None,
        };
        *earlier
            .filter(|letter| letters.contains(letter))
            .unwrap_or_else(|| rng.pick(letters))
    }
}
