//! The interactor's ropes: each has enough coins, and a strength `s` to steer towards.

use validators::{constant, validate};

/// Whether `coins` always suffice to tell `n` strengths apart.
fn enough(n: u64, a: usize, b: usize, coins: usize) -> bool {
    let mut settled = vec![1; coins + 1];
    for c in a.max(b)..=coins {
        settled[c] = n.min(settled[c - a] + settled[c - b]);
    }
    settled[coins] == n
}

fn main() {
    let max_price: usize = constant("MAX_PRICE");
    validate(|input| {
        let ropes: usize = input.int("t", 1..=constant("MAX_T"));
        input.newline();
        for _ in 0..ropes {
            let n = input.int("n", 1..=constant("MAX_N"));
            let a = input.int("a", 1..=max_price);
            let b = input.int("b", 1..=max_price);
            let c = input.int("c", 0..=constant("MAX_COINS"));
            input.require(enough(n, a, b, c), "the coins do not always suffice");
            input.int("s", 1..=n);
            input.newline();
        }
    });
}
