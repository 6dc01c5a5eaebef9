//! Prints `rows` lines of `columns` random integers from LOW to HIGH.

use generators::{constant, generate};

fn main() {
    generate(|_, rng, out| {
        let (low, high): (i64, i64) = (constant("LOW"), constant("HIGH"));
        let (rows, columns): (u32, u32) = (constant("ROWS"), constant("COLUMNS"));
        out.line((rows, columns));
        for _ in 0..rows {
            for _ in 0..columns {
                out.put(rng.int(low..=high));
            }
            out.newline();
        }
    });
}
