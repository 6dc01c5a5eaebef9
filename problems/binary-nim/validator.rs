//! Games, each a starter and stacks of binary digits.

use validators::{constant, validate};

fn main() {
    let max_n: usize = constant("MAX_N");
    let max_height: usize = constant("MAX_HEIGHT");
    validate(|input| {
        let games: usize = input.int("T", 1..=constant("MAX_T"));
        input.newline();
        for _ in 0..games {
            let n = input.int("N", 1..=max_n);
            input.one_of("starter", &["Dee", "Dum"]);
            input.newline();
            for _ in 0..n {
                input.word("stack", 1..=max_height, "[01]+");
                input.newline();
            }
        }
    });
}
