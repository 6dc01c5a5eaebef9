//! Rules on whole sequences: distinct, sorted, permutation.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use super::input::{invalid, Input};
use super::number::{Integer, Span};
use super::reader::Reader;

/// Messages count positions from 1, as statements do.
impl Input {
    /// Requires that no two `values` are equal.
    pub fn distinct<T: Hash + Eq + Debug>(&self, name: &str, values: &[T]) {
        if let Some((first, second)) = first_repeat(values) {
            self.reject_sequence(&repeated(name, first, second, &values[first]));
        }
    }

    /// Requires that no value is less than the one before it.
    pub fn sorted<T: PartialOrd + Debug>(&self, name: &str, values: &[T]) {
        if let Some(at) = values.windows(2).position(|pair| pair[0] > pair[1]) {
            self.reject_order(name, at, &values[at], "<=", &values[at + 1]);
        }
    }

    /// Requires that every value is greater than the one before it.
    pub fn increasing<T: PartialOrd + Debug>(&self, name: &str, values: &[T]) {
        if let Some(at) = values.windows(2).position(|pair| pair[0] >= pair[1]) {
            self.reject_order(name, at, &values[at], "<", &values[at + 1]);
        }
    }

    /// Requires that the n `values` are 1 to n in some order.
    pub fn permutation<T: Integer>(&self, name: &str, values: &[T]) {
        if let Some(fault) = permutation_fault(name, values.len(), &|at| values[at].widen()) {
            self.reject_sequence(&fault);
        }
    }

    fn reject_order(&self, name: &str, at: usize, left: &dyn Debug, rule: &str, right: &dyn Debug) {
        let (this, next) = (format!("{name}[{}]", at + 1), format!("{name}[{}]", at + 2));
        self.reject_sequence(&format!(
            "{this} = {left:?} and {next} = {right:?} break {this} {rule} {next}"
        ))
    }

    fn reject_sequence(&self, fault: &str) -> ! {
        invalid(&format!("line {}: {fault}", self.value_line()))
    }
}

/// Messages count positions from 1, as statements do.
impl Reader {
    /// Requires that no two `values` are equal.
    pub fn distinct<T: Hash + Eq + Debug>(&self, name: &str, values: &[T]) {
        if let Some((first, second)) = first_repeat(values) {
            self.reject(repeated(name, first, second, &values[first]));
        }
    }

    /// Requires that the n `values` are 1 to n in some order.
    pub fn permutation<T: Integer>(&self, name: &str, values: &[T]) {
        if let Some(fault) = permutation_fault(name, values.len(), &|at| values[at].widen()) {
            self.reject(fault);
        }
    }
}

fn repeated(name: &str, first: usize, second: usize, value: &dyn Debug) -> String {
    let (first, second) = (first + 1, second + 1);
    format!("{name}[{first}] and {name}[{second}] are both {value:?}, but must be distinct")
}

fn permutation_fault(name: &str, count: usize, value_at: &dyn Fn(usize) -> i128) -> Option<String> {
    let span = Span::of(&(1..=count));
    let mut places = vec![None; count];
    for at in 0..count {
        let value = value_at(at);
        if !span.holds(value) {
            return Some(span.broken_by(&format!("{name}[{}]", at + 1), &value));
        }
        if let Some(first) = places[value as usize - 1].replace(at) {
            return Some(repeated(name, first, at, &value));
        }
    }
    None
}

/// The positions of the first value that equals an earlier one: the earlier, then its own.
pub fn first_repeat<T: Hash + Eq>(values: &[T]) -> Option<(usize, usize)> {
    let hash = |at: usize| {
        let mut hasher = Mixer(0);
        values[at].hash(&mut hasher);
        hasher.finish()
    };
    probe(values.len(), &hash, &|a, b| values[a] == values[b])
}

/// A hash table of positions. `HashSet` would be compiled anew into every program.
fn probe(
    count: usize,
    hash: &dyn Fn(usize) -> u64,
    equal: &dyn Fn(usize, usize) -> bool,
) -> Option<(usize, usize)> {
    const FREE: usize = usize::MAX;
    let mut table = vec![FREE; (2 * count).next_power_of_two()];
    let mask = table.len() - 1;
    for at in 0..count {
        let mut slot = hash(at) as usize & mask;
        while table[slot] != FREE {
            if equal(table[slot], at) {
                return Some((table[slot], at));
            }
            slot = (slot + 1) & mask;
        }
        table[slot] = at;
    }
    None
}

struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().fold(1, |word, &b| word << 8 | u64::from(b));
            for factor in &[0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb] {
                self.0 = self.0.wrapping_add(word).wrapping_mul(*factor);
                self.0 ^= self.0 >> 32;
            }
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
