//! Keys and orders that make hash tables and quicksorts quadratic. No result here may ever change.

use std::collections::HashSet;

/// The numbers of buckets that a hash table of libstdc++ has in turn as it grows.
const BUCKETS: [u64; 18] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153, 2_938_679,
];

/// `count` keys from 1 to `most` that end up in one bucket of a growing `std::unordered_map` or
/// `std::unordered_set` of libstdc++. Keys repeat once the table would grow any further.
#[track_caller]
pub fn unordered_map_keys(count: usize, most: u64) -> Vec<u64> {
    let (mut best, mut most_steps) = (1, 0);
    for sizes in BUCKETS.windows(2) {
        // The keys collide only after there are enough of them to leave the smaller table.
        let keys = (most / sizes[1]).min(sizes[1]).min(count as u64);
        if keys > sizes[0] && keys * (count as u64 - sizes[0]) > most_steps {
            most_steps = keys * (count as u64 - sizes[0]);
            best = sizes[1];
        }
    }
    one_bucket_keys(count, most, best)
}

/// `count` multiples of `buckets` from 1 to `most`, of which at most `buckets` differ. That is for
/// a table of known size: in libstdc++, `reserve(100000)` gives 107897 and `reserve(200000)` 202409.
#[track_caller]
pub fn one_bucket_keys(count: usize, most: u64, buckets: u64) -> Vec<u64> {
    assert!(
        buckets > 0 && buckets <= most,
        "no multiple of {} lies in 1 to {}",
        buckets,
        most
    );
    let keys = (most / buckets).min(buckets);
    (0..count as u64)
        .map(|at| (at % keys + 1) * buckets)
        .collect()
}

/// `count` keys from 0 to `most` for a `dict` or a `Counter` of CPython. The first half fills the
/// slots at which the table looks for the key 1, and the second half is that key.
#[track_caller]
pub fn python_dict_keys(count: usize, most: u64) -> Vec<u64> {
    assert!(most >= 9, "the keys need a range of at least 0 to 9");
    let mut slots = 8;
    while slots <= count as u64 && 2 * slots < most {
        slots *= 2;
    }
    let filled = (count / 2).min(slots as usize / 2);
    let (mut keys, mut slot) = (vec![slots + 1], 1);
    while keys.len() < filled {
        slot = (5 * slot + 1) % slots;
        keys.push(slot);
    }
    keys.resize(count, 1);
    keys
}

/// The same for a `set` of CPython, which looks at ten slots in a row before it jumps.
#[track_caller]
pub fn python_set_keys(count: usize, most: u64) -> Vec<u64> {
    assert!(most >= 9, "the keys need a range of at least 0 to 9");
    // A set has up to seven slots for each key.
    let mut slots = 8;
    while slots <= 4 * count as u64 && 2 * slots < most {
        slots *= 2;
    }
    let filled = (count / 2).min(slots as usize / 8);
    let (mut keys, mut seen, mut slot) = (Vec::new(), HashSet::new(), 1);
    while keys.len() < filled {
        for key in slot..slots.min(slot + 10) {
            if seen.insert(key) {
                keys.push(if key == 1 { slots + 1 } else { key });
            }
        }
        slot = (5 * slot + 1) % slots;
    }
    keys.truncate(filled);
    keys.resize(count, 1);
    keys
}

/// The element that a quicksort divides by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pivot {
    /// The one at `(left + right) / 2`.
    Middle,
    /// The median of the first, that middle one and the last.
    MedianOfThree,
}

/// An order of 1 to `n` on which a quicksort with Hoare's partition takes quadratic time.
/// For the first or the last element as the pivot, sorted order does that.
pub fn quicksort_order(n: usize, pivot: Pivot) -> Vec<usize> {
    // It follows the sort, and gives each pivot the least value that is left.
    let (mut origins, mut values): (Vec<usize>, _) = ((0..n).collect(), vec![0; n]);
    let mut left = 0;
    while left < n {
        let middle = (left + n - 1) / 2;
        if pivot == Pivot::MedianOfThree && middle > left {
            values[origins[left]] = left + 1;
            left += 1;
        }
        origins.swap(left, middle);
        values[origins[left]] = left + 1;
        left += 1;
    }
    values
}
