//! A tree, as its size and its edges.

use validators::{constant, validate};

fn main() {
    validate(|input| {
        let n: usize = input.int("N", 2..=constant("MAX_N"));
        input.newline();
        input.graph(n, n - 1).tree();
    });
}
