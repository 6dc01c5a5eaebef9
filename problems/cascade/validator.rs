//! Farms whose gates all lead to the sea in the end.

use validators::{constant, validate, Graph};

fn main() {
    let max_n: usize = constant("MAX_N");
    let max_fish: u64 = constant("MAX_FISH");
    validate(|input| {
        let farms: usize = input.int("t", 1..=constant("MAX_T"));
        input.newline();
        let mut total = 0;
        for _ in 0..farms {
            let n = input.int("n", 1..=max_n);
            total += n;
            input.within("sum(n)", total, 1..=max_n);
            input.int("k", 1..=max_fish);
            input.newline();
            let mut gates = Graph::zero_based(n + 1);
            for pool in 1..=n {
                gates.add(pool, input.int("p", 0..=n));
            }
            input.newline();
            gates.tree();
            input.ints("a", n, 0..=max_fish);
            input.newline();
        }
    });
}
