use validators::{check, Verdict};

fn main() {
    check(|input, jury, output| {
        let n: usize = input.int("n", 1..=1_000_000_000);
        let values: Vec<i64> = input.ints("a", n, i64::MIN..=i64::MAX);
        let best: usize = jury.int("position", 1..=n);
        let chosen: usize = output.int("position", 1..=n);
        Verdict::maximum("value", values[best - 1], values[chosen - 1])
    });
}
