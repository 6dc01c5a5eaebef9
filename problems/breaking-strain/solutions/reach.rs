//! Tabulates how many candidates each number of coins can settle, and never leaves more.

use std::io;

fn line() -> String {
    io::stdin().lines().next().unwrap().unwrap()
}

fn numbers() -> Vec<u64> {
    let parse = |token: &str| token.parse().unwrap();
    line().split_whitespace().map(parse).collect()
}

fn main() {
    for _ in 0..numbers()[0] {
        let rope = numbers();
        let (n, a, b) = (rope[0], rope[1] as usize, rope[2] as usize);
        let mut reach = vec![1; rope[3] as usize + 1];
        for c in a.max(b)..reach.len() {
            reach[c] = n.min(reach[c - a] + reach[c - b]);
        }
        // Spare coins are left unspent, which saves trials.
        let mut coins = reach.iter().position(|&count| count == n).unwrap();
        let (mut low, mut high) = (1, n);
        while low < high {
            let load = high.min(low + reach[coins - b]);
            println!("? {load}");
            if line() == "holds" {
                low = load;
                coins -= a;
            } else {
                high = load - 1;
                coins -= b;
            }
        }
        println!("! {low}");
    }
}
