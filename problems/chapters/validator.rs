//! Diaries. Each subtask narrows some of the constants.

use validators::{constant, validate};

fn main() {
    let (max_n, max_total): (usize, usize) = (constant("MAX_N"), constant("MAX_TOTAL"));
    let (min_joy, max_joy): (i64, i64) = (constant("MIN_JOY"), constant("MAX_JOY"));
    let max_k: i64 = constant("MAX_K");
    validate(|input| {
        let diaries: usize = input.int("t", 1..=constant("MAX_T"));
        input.newline();
        let mut total = 0;
        for _ in 0..diaries {
            let n = input.int("n", 1..=max_n);
            total += n;
            input.within("sum(n)", total, 1..=max_total);
            input.int("k", 0..=max_k);
            input.newline();
            input.ints("a", n, min_joy..=max_joy);
            input.newline();
        }
    });
}
