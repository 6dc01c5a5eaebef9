//! Finds the bases and moduli of the polynomial hashes that a solution may use.
//!
//! These are only guesses from the numbers in its source. Each gives inputs with a collision, and
//! the solution's verdict on those is what counts.

use std::collections::HashSet;

use regex::{Captures, Regex};

use crate::declaration::{Declaration, Step};
use crate::files;
use crate::program::Program;

/// A smaller modulus falls to random inputs.
const LEAST_MODULUS: u64 = 100_000;
const MOST_BASES: usize = 5;
const MOST_MODULI: usize = 3;

/// A number in the source, and the signs that stand next to it or to its name.
struct Constant {
    value: u64,
    divides: bool,
    multiplies: bool,
}

/// The steps that make collisions for the programs' likely hashes, the likeliest first.
pub fn collisions(declaration: &Declaration, programs: &[&Program]) -> Vec<Step> {
    let mut guesses = Vec::new();
    for program in programs {
        let source = files::decode(&program.own().entry().bytes, files::UTF_8).text;
        guesses.extend(likely_hashes(&source).into_iter().enumerate());
    }
    guesses.sort_by_key(|&(rank, _)| rank);
    let mut seen = HashSet::new();
    guesses.retain(|(_, hashes)| seen.insert(hashes.clone()));
    let steps = guesses
        .iter()
        .map(|(_, hashes)| declaration.collisions(hashes));
    steps.flatten().collect()
}

/// Each guess is one or two pairs of a base and a modulus.
fn likely_hashes(source: &str) -> Vec<Vec<(u64, u64)>> {
    let constants = constants(source);
    // Round numbers, and those just above, are the sizes of arrays.
    let is_modulus = |own: &Constant| {
        own.value >= LEAST_MODULUS && (own.divides || !own.value.is_multiple_of(5))
    };
    let mut moduli: Vec<&Constant> = constants.iter().filter(|own| is_modulus(own)).collect();
    moduli.sort_by_key(|own| !own.divides);
    moduli.truncate(MOST_MODULI);
    let mut bases: Vec<&Constant> = constants.iter().collect();
    bases.retain(|own| own.value >= 2 && !own.divides && (own.multiplies || own.value % 5 != 0));
    bases.sort_by_key(|own| (!own.multiplies, own.value < 26));
    bases.truncate(MOST_BASES);

    // The fewer doubts, the earlier. A collision of two hashes is one of each of them too.
    let doubts = |base: &Constant, modulus: &Constant| {
        let signs = [base.multiplies, base.value >= 26, modulus.divides];
        signs.into_iter().filter(|&is_there| !is_there).count()
    };
    let mut singles = Vec::new();
    for base in &bases {
        for modulus in moduli.iter().filter(|own| own.value > base.value) {
            singles.push((doubts(base, modulus), (base.value, modulus.value)));
        }
    }
    let mut guesses = Vec::new();
    for (index, &(own_doubts, hash)) in singles.iter().enumerate() {
        guesses.push((2 * own_doubts + 2, vec![hash]));
        for &(other_doubts, other) in &singles[..index] {
            let shared = if other.0 == hash.0 || other.1 == hash.1 {
                1
            } else {
                0
            };
            guesses.push((2 * (own_doubts + other_doubts) + shared, vec![other, hash]));
        }
    }
    // An unsigned integer of 32 bits is a modulus that the source does not name.
    for base in bases.iter().filter(|own| own.multiplies && own.value >= 26) {
        guesses.push((3, vec![(base.value, 1 << 32)]));
    }
    guesses.sort_by_key(|&(doubts, _)| doubts);
    guesses
        .into_iter()
        .take(20)
        .map(|(_, hashes)| hashes)
        .collect()
}

/// Such as `131`, `1e9 + 7`, `10**9 + 7` and `(1ULL << 61) - 1`, each once.
fn constants(source: &str) -> Vec<Constant> {
    let pattern = r"(?x)
        (?: \b(?<name>[A-Za-z_]\w*) (?:\s*:\s*\w+)? (?:\s*=\s*|[\ \t]+) )?
        (?<whole>
            \(? \b(?<number>\d[\d_']*) (?:[eE](?<tens>\d+))? [uUlLi_]*\d*
            (?: \s*(?<operator>\*\*|<<)\s* (?<power>\d+) )?
            (?: \)? \s*(?<sign>[+-])\s* (?<offset>\d+)\b )?
        )";
    let pattern = Regex::new(pattern).expect("a valid pattern");
    let tight: String = source
        .chars()
        .filter(|letter| !" \t()".contains(*letter))
        .collect();
    let mut constants: Vec<Constant> = Vec::new();
    for found in pattern.captures_iter(source) {
        let Some(value) = value_of(&found) else {
            continue;
        };
        let whole: String = found["whole"]
            .chars()
            .filter(|letter| !" \t()".contains(*letter))
            .collect();
        let spellings = [
            Some(&whole[..]),
            found.name("name").map(|name| name.as_str()),
        ];
        let stands = |before: &str, after: &str| {
            let mut spellings = spellings.iter().flatten();
            spellings.any(|own| tight.contains(&format!("{before}{own}{after}")))
        };
        if constants.iter().all(|known| known.value != value) {
            constants.push(Constant {
                value,
                divides: stands("%", "") || stands("%=", ""),
                multiplies: stands("*", "") || stands("*=", "") || stands("", "*"),
            });
        }
    }
    constants
}

fn value_of(found: &Captures) -> Option<u64> {
    let part = |name: &str| {
        found
            .name(name)?
            .as_str()
            .replace(['_', '\''], "")
            .parse::<u128>()
            .ok()
    };
    let exponent = |name: &str| u32::try_from(part(name).unwrap_or(0)).ok();
    let mut value = part("number")?.checked_mul(10u128.checked_pow(exponent("tens")?)?)?;
    value = match found.name("operator").map(|own| own.as_str()) {
        Some("**") => value.checked_pow(exponent("power")?)?,
        Some(_) => value.checked_mul(2u128.checked_pow(exponent("power")?)?)?,
        None => value,
    };
    value = match found.name("sign").map(|own| own.as_str()) {
        Some("+") => value.checked_add(part("offset")?)?,
        Some(_) => value.checked_sub(part("offset")?)?,
        None => value,
    };
    u64::try_from(value).ok()
}

#[cfg(test)]
mod tests {
    use super::likely_hashes;

    #[test]
    fn the_hash_of_a_source_is_among_the_first_two_guesses() {
        let mersenne = (1 << 61) - 1;
        for (source, hashes) in [
            (
                "const int N = 200005, M = 1e9 + 7, B = 131;\nh = (h * B + c) % M;",
                vec![(131, 1_000_000_007)],
            ),
            (
                "h = (h * 911 + ord(c)) % (10**9 + 9)",
                vec![(911, 1_000_000_009)],
            ),
            (
                "const P: u64 = (1 << 61) - 1;\nh = (h * 1_000_003 + c) % P;",
                vec![(1_000_003, mersenne)],
            ),
            (
                "#define M1 1000000007LL\n#define M2 998244353\na = (a * 31 + c) % M1; b = (b * 37 + c) % M2;",
                vec![(31, 1_000_000_007), (37, 998_244_353)],
            ),
        ] {
            let guesses = likely_hashes(source);
            assert!(
                guesses[..guesses.len().min(2)].contains(&hashes),
                "{source}: {guesses:?}"
            );
        }
    }
}
