//! A player has one move for each own stone in the stacks with an own stone on
//! top. The starter wins exactly when that is more than the other has.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_ascii_whitespace();
    let mut next = || words.next().unwrap();

    let games: usize = next().parse().unwrap();
    for _ in 0..games {
        let stacks: usize = next().parse().unwrap();
        let starter = if next() == "Dee" { 0 } else { 1 };
        let mut moves = [0, 0];
        for _ in 0..stacks {
            let stack = next().as_bytes();
            let top = stack[0];
            moves[usize::from(top - b'0')] += stack.iter().filter(|&&stone| stone == top).count();
        }
        let other = 1 - starter;
        let winner = if moves[starter] > moves[other] {
            starter
        } else {
            other
        };
        println!("{}", ["Dee", "Dum"][winner]);
    }
}
