use validators::{check, Reader, Verdict};

fn heavier_pile(weights: &[i64], answer: &mut Reader) -> i64 {
    let mut piles = [0, 0];
    for weight in weights {
        piles[answer.int::<usize>("pile", 1..=2) - 1] += weight;
    }
    piles[0].max(piles[1])
}

fn main() {
    check(|input, jury, output| {
        let n = input.int("n", ..);
        let weights = input.ints("a", n, ..);
        let best = heavier_pile(&weights, jury);
        let own = heavier_pile(&weights, output);
        let share = f64::min(1.0, best as f64 / own as f64);
        Verdict::partial(share, format!("{own} against the jury's {best}"))
    });
}
