//! Numbers and points on which number theory and floating point go wrong.
//!
//! Each list has its hardest numbers first, and none above `most`. No result here may ever change.

/// The least composites that pass Miller and Rabin's test for the first 11, 8, 6, 5, 4, 3, 2 and 1
/// primes, and among them the least that passes it for 2, 7 and 61.
const STRONG_PSEUDOPRIMES: [u64; 9] = [
    3_825_123_056_546_413_051,
    341_550_071_728_321,
    3_474_749_660_383,
    2_152_302_898_747,
    4_759_123_141,
    3_215_031_751,
    25_326_001,
    1_373_653,
    2047,
];

const PRIMES: [u64; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];

/// Whether `n` is prime, by Miller and Rabin's test with bases that decide it for all of `u64`.
pub fn is_prime(n: u64) -> bool {
    let bases = &PRIMES[..12];
    if n < 2 {
        return false;
    }
    if let Some(&factor) = bases.iter().find(|&&base| n % base == 0) {
        return n == factor;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let needed = if n < 3_215_031_751 { 4 } else { bases.len() };
    bases[..needed].iter().all(|&base| {
        let (mut x, mut square, mut exponent) = (1, base, (n - 1) >> twos);
        while exponent > 0 {
            if exponent % 2 == 1 {
                x = times(x, square);
            }
            square = times(square, square);
            exponent /= 2;
        }
        let squares = std::iter::successors(Some(x), |&x| Some(times(x, x)));
        x == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

/// The greatest number whose `power` is at most `most`.
pub(super) fn root(most: u64, power: u32) -> u64 {
    let mut root = 0_u64;
    for bit in (0..32).rev() {
        if matches!((root | 1 << bit).checked_pow(power), Some(result) if result <= most) {
            root |= 1 << bit;
        }
    }
    root
}

/// Composites that pass for primes: Carmichael numbers, which fool Fermat's test, in turn with
/// those that fool Miller and Rabin's test with few bases.
pub fn pseudoprimes(most: u64) -> Vec<u64> {
    let mut carmichael = Vec::new();
    for k in (1..=root(most / 1296, 3)).rev() {
        let factors = [6 * k + 1, 12 * k + 1, 18 * k + 1];
        let product: u128 = factors.iter().map(|&factor| u128::from(factor)).product();
        if product <= u128::from(most) && factors.iter().all(|&factor| is_prime(factor)) {
            carmichael.push(product as u64);
            if carmichael.len() == 16 {
                break;
            }
        }
    }
    carmichael.extend([1105, 561].iter().filter(|&&number| number <= most));
    let mut strong = STRONG_PSEUDOPRIMES.iter().filter(|&&number| number <= most);
    let mut numbers = Vec::new();
    for number in carmichael {
        numbers.extend(strong.next());
        numbers.push(number);
    }
    numbers.extend(strong);
    numbers
}

/// Up to 32 numbers with very many divisors. No number up to `most` has more than the first.
pub fn many_divisors(most: u64) -> Vec<u64> {
    // A number, its divisors, how many primes it has, and the exponent of the last one.
    let mut found: Vec<(u64, u64, usize, u64)> = vec![(1, 1, 0, 64)];
    let mut at = 0;
    while let Some(&(mut number, divisors, primes, last)) = found.get(at) {
        for exponent in 1..=last {
            match PRIMES
                .get(primes)
                .and_then(|&prime| number.checked_mul(prime))
            {
                Some(next) if next <= most => number = next,
                _ => break,
            }
            found.push((number, divisors * (exponent + 1), primes + 1, exponent));
        }
        at += 1;
    }
    found.retain(|entry| entry.0 <= most);
    found.sort_by_key(|entry| (u64::MAX - entry.1, entry.0));
    found.iter().take(32).map(|entry| entry.0).collect()
}

/// What trial division is slowest on: the largest primes, in turn with the largest squares of
/// primes and products of two close primes.
pub fn large_factors(most: u64) -> Vec<u64> {
    let primes_up_to =
        |top: u64| -> Vec<u64> { (2..=top).rev().filter(|&n| is_prime(n)).take(9).collect() };
    let roots = primes_up_to(root(most, 2));
    let mut numbers = Vec::new();
    for (at, prime) in primes_up_to(most).into_iter().enumerate() {
        numbers.push(prime);
        if let Some(pair) = roots.get(at..at + 2) {
            numbers.extend_from_slice(&[pair[0] * pair[0], pair[0] * pair[1]]);
        }
    }
    numbers
}

/// The largest squares, each after the number below it and before the number above it. The floor of
/// a square root in `f64` is wrong for some of them from 4.6e15 on, and in `f32` from 1.7e7 on.
pub fn near_squares(most: u64) -> Vec<u64> {
    let squares = (1..=root(most, 2)).rev().take(16).map(|k| k * k);
    with_neighbours(squares, most)
}

/// Every power of two, each after the number below it and before the number above it.
pub fn near_powers_of_two(most: u64) -> Vec<u64> {
    with_neighbours((1..64).rev().map(|bit| 1 << bit), most)
}

fn with_neighbours(numbers: impl Iterator<Item = u64>, most: u64) -> Vec<u64> {
    let all = numbers.flat_map(|number| number - 1..=number + 1);
    all.filter(|&number| number <= most).collect()
}

/// The Fibonacci numbers, from the largest down to 1. Two neighbours take Euclid's algorithm the
/// most steps.
pub fn fibonacci_numbers(most: u64) -> Vec<u64> {
    let (mut numbers, mut pair) = (Vec::new(), (1_u128, 2));
    while pair.0 <= u128::from(most) {
        numbers.push(pair.0 as u64);
        pair = (pair.1, pair.0 + pair.1);
    }
    numbers.reverse();
    numbers
}

/// `count` different points with coordinates from `low` to `high`. The first is in a corner, and the
/// others are near the opposite corner. Two that follow each other make a triangle of area 1/2 with
/// the first, which `f64` takes for a line once the range is about 10^8 wide.
#[track_caller]
pub fn nearly_collinear_points(count: usize, low: i64, high: i64) -> Vec<(i64, i64)> {
    assert!(
        count as i128 <= i128::from(high) - i128::from(low) + 1,
        "{} to {} has no room for {} points",
        low,
        high,
        count
    );
    let point = |at: i64| {
        if at == 0 {
            (low, low)
        } else {
            (high - at + 1, high - at)
        }
    };
    (0..count as i64).map(point).collect()
}
