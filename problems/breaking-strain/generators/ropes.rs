//! `t` ropes, with prices drawn from the ranges `a` and `b` and sizes of all magnitudes from `n`.
//!
//! - `fit`: `any` keeps the size, `full` raises it to the most that its coins can settle (so that
//!   every trial has one right load), and `barely` lowers it to the least that needs them.
//! - `spare`: a range of coins to add to the fewest that suffice.
//!
//! The strengths take turns: random, the weakest, the strongest, and near either end.

use generators::{constant, generate};

fn main() {
    let max_n: u64 = constant("MAX_N");
    let max_coins: usize = constant("MAX_COINS");
    generate(|args, rng, out| {
        let t: usize = args.get("t");
        let fit = args.one_of("fit", &["any", "full", "barely"]);
        out.line(t);
        for rope in 0..t {
            let a: usize = rng.int(args.range("a"));
            let b: usize = rng.int(args.range("b"));
            let wanted: u64 = rng.log_uniform(args.range("n"));
            let mut settled = vec![1_u64];
            while settled[settled.len() - 1] < wanted {
                let c = settled.len();
                let with = |price| c.checked_sub(price).map_or(0, |left| settled[left]);
                settled.push((with(a) + with(b)).max(1));
            }
            let mut coins = settled.len() - 1;
            let n = match fit {
                "full" => {
                    coins -= usize::from(settled[coins] > max_n);
                    settled[coins]
                }
                "barely" if coins > 0 => settled[coins - 1] + 1,
                _ => wanted,
            };
            coins += rng.int::<usize>(args.range("spare"));
            let strength = match rope % 5 {
                0 => rng.int(1..=n),
                1 => 1,
                2 => n,
                3 => rng.log_uniform(1..=n),
                _ => n - rng.log_uniform(0..n),
            };
            out.line((n, a, b, coins.min(max_coins), strength));
        }
    });
}
