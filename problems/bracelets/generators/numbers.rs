//! Prints t numbers whose 60 bits are likely to look like a marker, or like themselves when turned.

use generators::{constant, generate};

fn main() {
    generate(|args, rng, out| {
        let t: usize = args.get("t");
        let styles = [
            "random",
            "sparse",
            "dense",
            "runs",
            "periodic",
            "palindrome",
        ];
        let style = args.one_of("bits", &styles);
        let largest: u64 = constant("MAX_X");
        let mut numbers = Vec::new();
        while numbers.len() < t {
            let period: usize = rng.int(2..=15);
            let mut bits: Vec<bool> = Vec::new();
            for i in 0..60 {
                bits.push(match style {
                    "sparse" => rng.chance(0.1),
                    "dense" => rng.chance(0.9),
                    "runs" if i > 0 => bits[i - 1] != rng.chance(0.15),
                    "periodic" if i >= period => bits[i - period],
                    "palindrome" if i >= 30 => bits[59 - i],
                    _ => rng.chance(0.5),
                });
            }
            let x = bits.iter().fold(0, |x, &bit| 2 * x + u64::from(bit));
            if x <= largest {
                numbers.push(x);
            }
        }
        out.line("encode");
        out.line(t);
        out.lines(&numbers);
    });
}
