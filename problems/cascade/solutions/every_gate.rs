//! Tries the one amount at each gate that makes the odd pools' residues cancel.

use std::io::{self, BufWriter, Write};

/// Whether each pool is an odd number of gates from the sea, which is index 0.
fn odd_pools(below: &[usize]) -> Vec<bool> {
    let mut above = vec![Vec::new(); below.len()];
    for pool in 1..below.len() {
        above[below[pool]].push(pool);
    }
    let mut odd = vec![false; below.len()];
    let mut stack = vec![0];
    while let Some(lower) = stack.pop() {
        for &pool in &above[lower] {
            odd[pool] = !odd[lower];
            stack.push(pool);
        }
    }
    odd
}

/// The amount and the pool of a least winning move.
fn least_move(k: i64, below: &[usize], fish: &[i64]) -> Option<(i64, usize)> {
    let odd = odd_pools(below);
    let pools = 1..below.len();
    let counted = pools.clone().filter(|&pool| odd[pool]);
    let xor = counted.fold(0, |xor, pool| xor ^ (fish[pool] % (k + 1)));
    let winning = pools.filter_map(|pool| {
        let residue = fish[if odd[pool] { pool } else { below[pool] }] % (k + 1);
        let target = residue ^ xor;
        let sign = if odd[pool] { 1 } else { -1 };
        let amount = (sign * (residue - target)).rem_euclid(k + 1);
        (target <= k && 0 < amount && amount <= fish[pool]).then_some((amount, pool))
    });
    winning.min()
}

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut next = || tokens.next().unwrap().parse::<i64>().unwrap();
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..next() {
        let (n, k) = (next(), next());
        let (mut below, mut fish) = (vec![0], vec![0]);
        below.extend((0..n).map(|_| next() as usize));
        fish.extend((0..n).map(|_| next()));
        match least_move(k, &below, &fish) {
            Some((amount, pool)) => writeln!(out, "{pool} {amount}").unwrap(),
            None => writeln!(out, "lose").unwrap(),
        }
    }
}
