//! Words that are hard for hashes and for naive matching. No result here may ever change.

/// The Thue-Morse word: letter `i` tells whether `i` has an odd number of one bits.
///
/// At a length of 1024 or a multiple of that, swapping the two letters keeps every polynomial hash
/// modulo 2^64 with an odd base.
pub fn thue_morse(length: usize, letters: [char; 2]) -> String {
    (0..length)
        .map(|at| letters[at.count_ones() as usize % 2])
        .collect()
}

/// Two words of 129 letters with the same polynomial hash modulo 2^64 for every even base.
///
/// They differ only in the middle, so it does not matter which end has the highest power.
pub fn even_base_collision(letters: [char; 2]) -> (String, String) {
    let side = letters[0].to_string().repeat(64);
    let around = |middle: char| format!("{}{}{}", side, middle, side);
    (around(letters[0]), around(letters[1]))
}

/// `period` again and again, cut to `length` characters.
pub fn periodic_word(length: usize, period: &str) -> String {
    period.chars().cycle().take(length).collect()
}

/// The start of the Fibonacci word `abaababa…`, which repeats itself at every scale.
pub fn fibonacci_word(length: usize, letters: [char; 2]) -> String {
    let (mut word, mut earlier) = (letters.to_vec(), 1);
    while word.len() < length {
        let now = word.len();
        word.extend_from_within(..earlier);
        earlier = now;
    }
    word[..length].iter().collect()
}

/// The start of `abacabadabacaba…`. The last of the `letters` stands in for any further ones.
#[track_caller]
pub fn ruler_word(length: usize, letters: &[char]) -> String {
    assert!(!letters.is_empty(), "there are no letters");
    let letter = |at: usize| letters[(at.trailing_zeros() as usize).min(letters.len() - 1)];
    (1..=length).map(letter).collect()
}
