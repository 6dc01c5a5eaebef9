//! Every game of up to `stones` stones, with either starter: `every_game stones=4`.

use generators::generate;

/// The stacks that result from cutting a row of stones after each place marked in `cuts`.
fn stacks(stones: u32, marks: u32, cuts: u32) -> Vec<String> {
    let mut stacks = vec![String::new()];
    for place in 0..stones {
        let digit = if (marks >> place) & 1 == 0 { '0' } else { '1' };
        stacks.last_mut().unwrap().push(digit);
        if (cuts >> place) & 1 == 1 {
            stacks.push(String::new());
        }
    }
    stacks
}

fn main() {
    generate(|args, _, out| {
        let mut positions = Vec::new();
        for stones in 1..=args.get::<u32>("stones") {
            for marks in 0..1 << stones {
                positions.extend((0..1 << (stones - 1)).map(|cuts| stacks(stones, marks, cuts)));
            }
        }
        out.line(2 * positions.len());
        for position in &positions {
            for starter in &["Dee", "Dum"] {
                out.line((position.len(), starter));
                out.lines(position);
            }
        }
    });
}
