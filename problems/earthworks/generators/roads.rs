//! Prints t roads of n plots and q events each.

use generators::{constant, generate};

fn main() {
    generate(|args, rng, out| {
        let (t, n, q): (i64, i64, i64) = (args.get("t"), args.get("n"), args.get("q"));
        let heights = args.one_of("heights", &["random", "flat", "slope", "zigzag"]);
        let ranges = args.one_of("ranges", &["random", "short", "wide"]);
        let events = args.one_of("events", &["mixed", "mirrors", "climb", "comb"]);
        let top: i64 = constant("MAX_H");
        out.line(t);
        for _ in 0..t {
            out.line((n, q));
            let road = (0..n).map(|i| match heights {
                "random" => rng.int(-top..=top),
                "flat" => 0,
                "slope" => 2 * top * i / n - top,
                _ => top - 2 * top * (i % 2),
            });
            out.line(road.collect::<Vec<_>>());
            for event in 0..q {
                // The whole road rises, and every other plot is mirrored: the largest answers.
                if events == "comb" {
                    match q - event {
                        left @ 1..=10 => out.line(("survey", left, n)),
                        left if 2 * (left - 10) <= n => {
                            out.line(("mirror", 2 * (left - 10), 2 * (left - 10)))
                        }
                        _ => out.line(("raise", 1, n, top)),
                    };
                    continue;
                }
                let a = rng.int(1..=n);
                let (a, b) = match ranges {
                    "random" => (a, rng.int(1..=n)),
                    "short" => (a, n.min(a + rng.int(0..=8))),
                    _ => (1 + rng.int(0..=n / 50), n - rng.int(0..=n / 50)),
                };
                let (l, r) = (a.min(b), a.max(b));
                // A climb piles up height first, then mirrors it into deep cliffs.
                let weights = match events {
                    "mixed" => [1, 1, 1],
                    "mirrors" => [1, 6, 2],
                    _ if event < q / 2 => [20, 0, 1],
                    _ => [0, 2, 1],
                };
                match rng.weighted(&weights) {
                    0 if events == "climb" => out.line(("raise", l, r, top)),
                    0 => out.line(("raise", l, r, rng.int(-top..=top))),
                    1 => out.line(("mirror", l, r)),
                    _ => out.line(("survey", l, r)),
                };
            }
        }
    });
}
