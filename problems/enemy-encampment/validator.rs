//! A simple graph.

use validators::{constant, validate};

fn main() {
    validate(|input| {
        let n: usize = input.int("n", 1..=constant("MAX_N"));
        let m = input.int("m", 0..=n * (n - 1) / 2);
        input.newline();
        input.graph(n, m).simple();
    });
}
