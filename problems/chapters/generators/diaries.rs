//! `t` diaries, with `n`, each day's `joy` and `k` (of any magnitude) drawn from ranges.
//!
//! - `slumps=C` turns C stretches, which cover `share` percent of the days, into their negatives.
//! - `swing=S` makes every day of the second half S worse or S better, in turn.
//! - `planted=C` instead of `k` makes it the joy of a C-th of the diary, give or take one.
//! - `scale=S` multiplies the joys and k, which keeps ties between large sums.
//!   `excess=1` then adds one to k, which makes all of those ties near misses.

use generators::{constant, generate};

fn main() {
    let max_k: i64 = constant("MAX_K");
    generate(|args, rng, out| {
        let t: usize = args.get("t");
        let slumps: usize = args.get_or("slumps", 0);
        let scale: i64 = args.get_or("scale", 1);
        out.line(t);
        for _ in 0..t {
            let n: usize = rng.int(args.range("n"));
            let mut joys: Vec<i64> = rng.ints(n, args.range("joy"));
            if slumps > 0 {
                let bad = n * args.get::<usize>("share") / 100;
                let lengths = rng.partition(bad, slumps, 0);
                let gaps = rng.partition(n - bad, slumps + 1, 0);
                let mut day = 0;
                for (gap, length) in gaps.into_iter().zip(lengths) {
                    day += gap + length;
                    joys[day - length..day].iter_mut().for_each(|a| *a = -*a);
                }
            }
            if args.has("swing") {
                let swing: i64 = args.get("swing");
                for (joy, sign) in joys[n / 2..].iter_mut().zip([-1, 1].iter().cycle()) {
                    *joy += sign * swing;
                }
            }
            let k: i64 = if args.has("planted") {
                let chapters: i64 = rng.int(args.range("planted"));
                joys.iter().sum::<i64>() / chapters + rng.int(-1..=1)
            } else {
                rng.log_uniform(args.range("k"))
            };
            out.line((n, (k * scale + args.get_or("excess", 0)).clamp(0, max_k)));
            joys.iter().for_each(|joy| out.put(joy * scale));
            out.newline();
        }
    });
}
