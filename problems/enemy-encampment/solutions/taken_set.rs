//! A claim is worth +1/2 for each taken neighbour and -1/2 for each free one, so
//! the state of the game is the set of taken positions. O(2^n * n).

use std::cmp::Ordering;
use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut numbers = input.split_ascii_whitespace();
    let mut next = || numbers.next().unwrap().parse::<usize>().unwrap();

    let n = next();
    let m = next();
    let mut neighbours = vec![0usize; n];
    for _ in 0..m {
        let a = next() - 1;
        let b = next() - 1;
        neighbours[a] |= 1 << b;
        neighbours[b] |= 1 << a;
    }

    // lead[taken]: what the player to move gains on the other from here on, in half raids.
    let everything = (1usize << n) - 1;
    let mut lead = vec![0i32; everything + 1];
    for taken in (0..everything).rev() {
        let mut best = i32::MIN;
        let mut untried = everything ^ taken;
        while untried != 0 {
            let v = untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let gain = (neighbours[v] & taken).count_ones() as i32;
            let loss = (neighbours[v] & !taken).count_ones() as i32;
            best = best.max(gain - loss - lead[taken | (1 << v)]);
        }
        lead[taken] = best;
    }

    let outcome = match lead[0].cmp(&0) {
        Ordering::Greater => "player 1",
        Ordering::Less => "player 2",
        Ordering::Equal => "tie",
    };
    println!("{}", outcome);
}
