//! Replies as if the strength were `s`, until the other reply would ruin the contestant.

use validators::{interact, Contestant, Reader, Verdict};

fn test_rope(rope: usize, input: &mut Reader, contestant: &mut Contestant) {
    let n: u64 = input.int("n", 1..);
    let (a, b): (usize, usize) = (input.int("a", 1..), input.int("b", 1..));
    let mut coins: usize = input.int("c", ..);
    let strength = input.int("s", 1..=n);
    contestant.send(format_args!("{n} {a} {b} {coins}"));

    // How many candidates each number of coins can always tell apart.
    let mut reach = vec![1; coins + 1];
    for c in a.max(b)..=coins {
        reach[c] = n.min(reach[c - a] + reach[c - b]);
    }

    // The candidates are low..end.
    let (mut low, mut end) = (1, n + 1);
    while contestant.one_of("the first token", &["?", "!"]) == "?" {
        let split = contestant.int("x", 1..=n).clamp(low, end);
        let ruins = |candidates: u64, price: usize| {
            candidates > coins.checked_sub(price).map_or(0, |left| reach[left])
        };
        let holds = match (ruins(end - split, a), ruins(split - low, b)) {
            (true, false) => true,
            (false, true) => false,
            _ => split <= strength,
        };
        let price = if holds { a } else { b };
        contestant.require(price <= coins, format_args!("rope {rope}: out of coins"));
        coins -= price;
        (low, end) = if holds { (split, end) } else { (low, split) };
        contestant.send(if holds { "holds" } else { "snaps" });
    }
    let named = contestant.int("s", 1..=n);
    let other = if named == low { end - 1 } else { low };
    contestant.require(
        named == other,
        format_args!("rope {rope}: the strength is {other}, not {named}"),
    );
}

fn main() {
    interact(|input, _jury, contestant| {
        let ropes = input.int("t", ..);
        contestant.send(ropes);
        for rope in 1..=ropes {
            test_rope(rope, input, contestant);
        }
        Verdict::accept()
    });
}
