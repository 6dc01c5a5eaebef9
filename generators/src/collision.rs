//! Two words with the same polynomial hash, for known bases and moduli.
//! No result here may ever change.

use std::collections::HashMap;

use super::rng::Rng;

/// Up to this modulus, random words collide within a million tries, and are far shorter.
const MOST_FOR_BIRTHDAY: u128 = 1 << 40;

/// Two different series of one length, as indexes into the symbols.
type Series = [Vec<usize>; 2];

impl Rng {
    /// Two different words of one length that agree in each of the `hashes`.
    ///
    /// A hash is a base and a modulus, with 0 for 2^64. It is worked out as
    /// `h = (h * base + letter) % modulus`; reverse both words if the first letter has the lowest
    /// power. A letter may count as its code, or as that minus any one number.
    ///
    /// One modulus near 10^9 takes 9 of 26 letters, two take about 350, and 2^61 - 1 takes some
    /// thousands. There is no result if the words would be longer than `longest`.
    #[track_caller]
    pub fn hash_collision(
        &mut self,
        hashes: &[(u64, u64)],
        letters: &[char],
        longest: usize,
    ) -> Option<(String, String)> {
        let mut letters = letters.to_vec();
        letters.sort_unstable();
        letters.dedup();
        assert!(letters.len() >= 2, "a collision needs two letters");
        letters.truncate(128);
        let mut hashes = hashes.to_vec();
        hashes.sort_by_key(|hash| hash.1.wrapping_sub(1));
        // The words that collide in one hash are the letters for the next.
        let mut symbols: Vec<Vec<char>> = letters.iter().map(|&letter| vec![letter]).collect();
        for (base, modulus) in hashes {
            let modulus = u128::from(modulus.wrapping_sub(1)) + 1;
            let base = u128::from(base) % modulus;
            let values: Vec<u128> = symbols
                .iter()
                .map(|symbol| hash(symbol.iter().map(|&letter| letter as u128), base, modulus))
                .collect();
            let step = symbols[0].iter().fold(1, |power, _| power * base % modulus);
            let room = longest / symbols[0].len();
            let series = if modulus <= MOST_FOR_BIRTHDAY {
                self.by_birthday(&values, step, modulus)
            } else if modulus == 1 << 64 {
                by_overflow(step)
            } else {
                by_differences(step, modulus, room)?
            };
            if series[0].len() > room {
                return None;
            }
            let spell =
                |series: &Vec<usize>| series.iter().flat_map(|&at| symbols[at].clone()).collect();
            symbols = series.iter().map(spell).collect();
        }
        Some((symbols[0].iter().collect(), symbols[1].iter().collect()))
    }

    /// Draws series until two agree. There are far more series than hashes, so that ends.
    fn by_birthday(&mut self, values: &[u128], base: u128, modulus: u128) -> Series {
        let symbols = values.len() as u64;
        let (mut length, mut count) = (0, 1);
        while u128::from(count) < modulus * 256 {
            length += 1;
            count *= symbols;
        }
        let digits = |mut code: u64| {
            (0..length).map(move |_| {
                let digit = code % symbols;
                code /= symbols;
                digit as usize
            })
        };
        let mut seen = HashMap::new();
        loop {
            let code = self.int(0..count);
            let value = hash(digits(code).map(|digit| values[digit]), base, modulus);
            match seen.insert(value as u64, code) {
                Some(other) if other != code => {
                    return [digits(other).collect(), digits(code).collect()]
                }
                _ => {}
            }
        }
    }
}

fn hash(values: impl Iterator<Item = u128>, base: u128, modulus: u128) -> u128 {
    values.fold(0, |hash, value| (hash * base + value) % modulus)
}

/// Modulo 2^64, an even base forgets all but the last 64 symbols, and an odd one falls to Thue-Morse.
fn by_overflow(base: u128) -> Series {
    if base % 2 == 0 {
        let mut other = vec![0; 65];
        other[0] = 1;
        return [vec![0; 65], other];
    }
    [0, 1].map(|flip| {
        (0..1024_u32)
            .map(|at| (at.count_ones() as usize + flip) % 2)
            .collect()
    })
}

/// Sorts the powers of the base and subtracts neighbours, again and again, until a difference is 0.
/// The powers that it adds and those that it subtracts say where each series has the second symbol.
fn by_differences(base: u128, modulus: u128, room: usize) -> Option<Series> {
    for length in (1..=16)
        .map(|bits| 1 << bits)
        .take_while(|&length| length <= room)
    {
        // A value, the places that it adds, and those that it subtracts.
        let mut sums: Vec<(u128, Vec<usize>, Vec<usize>)> = Vec::new();
        let mut power = 1;
        for place in (0..length).rev() {
            sums.push((power, vec![place], Vec::new()));
            power = power * base % modulus;
        }
        while !sums.is_empty() {
            sums.sort_by_key(|sum| sum.0);
            if sums[0].0 == 0 {
                return Some([&sums[0].1, &sums[0].2].map(|places| {
                    let mut series = vec![0; length];
                    for &place in places {
                        series[place] = 1;
                    }
                    series
                }));
            }
            let mut differences = Vec::new();
            for pair in sums.chunks_exact(2) {
                let (low, high) = (&pair[0], &pair[1]);
                let added = [&high.1[..], &low.2[..]].concat();
                let subtracted = [&high.2[..], &low.1[..]].concat();
                differences.push((high.0 - low.0, added, subtracted));
            }
            sums = differences;
        }
    }
    None
}
