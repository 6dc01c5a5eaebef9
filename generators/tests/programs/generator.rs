//! A generator with one output for each value of `print`.

use generators::{constant, generate, Fixed, Shape};

fn main() {
    generate(|args, rng, out| {
        match args.one_of("print", &["tree", "kinds", "integers", "range", "long"]) {
            "tree" => {
                let n = args.get_or("n", constant("MAX_N"));
                out.line(n);
                out.lines(rng.tree(n, args.get("shape")).edges);
            }
            "kinds" => {
                out.line((1_u8, "two", '3', String::from("é"), -5_i128));
                out.line([Fixed(0.5, 3), Fixed(-0.0001, 2), Fixed(-2.26, 1)]);
                out.line(rng.tree(3, Shape::Star).edges);
                out.lines([vec![], vec![i64::MIN, i64::MAX, 0]]);
                out.put(u64::MAX);
                out.put(args.has("flag") as u8);
            }
            "integers" => {
                for _ in 0..30_000 {
                    out.line((rng.log_uniform(0..=u64::MAX), -rng.log_uniform(0_i64..)));
                }
                out.lines((0..10_000).map(|i| i * 10_001));
            }
            "range" => out.line(args.range::<i32>("r").collect::<Vec<_>>()),
            _ => out.line((1, "x".repeat(constant("LENGTH")), 2)),
        }
    });
}
