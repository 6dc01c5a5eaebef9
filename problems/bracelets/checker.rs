//! Turns and shuffles the bracelets of the first pass, and compares the numbers of the second.

use validators::{check, constant, Reader, Verdict};

/// Draws from a linear congruential stream, so that the same output always gets the same verdict.
fn draw(state: &mut u64, below: usize) -> usize {
    *state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
    (*state >> 33) as usize % below
}

fn jumble(numbers: &[u64], output: &mut Reader) -> Verdict {
    let length: usize = constant("BEADS");
    let mut state = numbers.iter().fold(1, |sum: u64, x| sum.rotate_left(7) ^ x);
    let mut bag = Vec::new();
    for &x in numbers {
        let word = output.word("bracelet", length..=length);
        let mut beads: Vec<char> = word.chars().collect();
        let binary = beads.iter().all(|bead| matches!(bead, '0' | '1'));
        output.require(binary, "a bead is neither 0 nor 1");
        beads.rotate_left(draw(&mut state, length));
        if draw(&mut state, 2) == 1 {
            beads.reverse();
        }
        let place = draw(&mut state, bag.len() + 1);
        bag.insert(place, (x, String::from_iter(beads)));
    }
    let mut next = format!("decode\n{}\n", bag.len());
    let mut notes = String::new();
    for (x, beads) in bag {
        next += &format!("{beads}\n");
        notes += &format!("{x}\n");
    }
    Verdict::next_pass(next, notes)
}

fn main() {
    check(|input, _jury, output| {
        input.one_of("pass", &["encode", "decode"]);
        let t: usize = input.int("t", ..);
        let mut notes = match validators::previous_pass() {
            Some(notes) => notes,
            None => return jumble(&input.ints("x", t, ..), output),
        };
        for i in 1..=t {
            let (sent, read): (u64, u64) = (notes.int("x", ..), output.int("x", ..));
            output.require(sent == read, format!("bracelet {i} is {sent}, not {read}"));
        }
        Verdict::accept()
    });
}
