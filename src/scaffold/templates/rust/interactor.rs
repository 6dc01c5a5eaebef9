use std::cmp::Ordering;

use validators::{constant, interact, Verdict};

fn main() {
    interact(|input, _, contestant| {
        let n: u32 = input.int("n", 1..=constant("MAX_N"));
        let x: u32 = input.int("x", 1..=n);
        let allowed: u32 = constant("MAX_GUESSES");
        contestant.send(n);
        for _ in 0..allowed {
            match x.cmp(&contestant.int("guess", 1..=n)) {
                Ordering::Greater => contestant.send("higher"),
                Ordering::Less => contestant.send("lower"),
                Ordering::Equal => {
                    contestant.send("correct");
                    return Verdict::accept();
                }
            }
        }
        Verdict::reject("too many guesses")
    });
}
