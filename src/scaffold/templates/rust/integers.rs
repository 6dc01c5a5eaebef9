//! Prints n integers from low to high.

use generators::generate;

fn main() {
    generate(|args, rng, out| {
        let n: usize = args.get("n");
        let (low, high): (i64, i64) = (args.get("low"), args.get("high"));
        out.line(n);
        out.line(rng.ints(n, low..=high));
    });
}
