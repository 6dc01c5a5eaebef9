//! Validates `rows` lines of `columns` integers from LOW to HIGH, one named value at a time.

use validators::{constant, validate};

fn main() {
    validate(|input| {
        let (low, high): (i64, i64) = (constant("LOW"), constant("HIGH"));
        let rows = input.int("rows", 1..=100_000_000);
        let columns = input.int("columns", 1..=100_000_000);
        input.newline();
        for _ in 0..rows {
            for _ in 0..columns {
                input.int("value", low..=high);
            }
            input.newline();
        }
    });
}
