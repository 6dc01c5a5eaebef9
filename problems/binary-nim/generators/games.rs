//! Random games: `games t=500 n=2..10 height=50 pattern=runs lead=0..1`.
//!
//! - `n`, `height`: a number or an inclusive range, drawn for each game and each stack.
//! - `pattern`: what lies under a top stone; `mixed` picks one for each stack.
//! - `lead`: turns buried stones over until the starter has that many more moves than the other,
//!   or as near as they allow. The starter wins from 1 up, so `0..1` gives the closest games.
//! - `tops`: `even` splits the stacks between the players, `any` draws how many Dee gets,
//!   and `same` gives them all to one player.

use generators::{generate, Rng};

const PATTERNS: [&str; 7] = [
    "mixed",
    "random",
    "solid",
    "alternating",
    "runs",
    "capped",
    "ends",
];

/// A stack's owner (0 for Dee, 1 for Dum) and which of its stones are the owner's.
struct Stack {
    owner: usize,
    own: Vec<bool>,
}

impl Stack {
    fn digits(&self) -> String {
        let digit = |&own: &bool| if own == (self.owner == 0) { '0' } else { '1' };
        self.own.iter().map(digit).collect()
    }
}

fn stones(rng: &mut Rng, height: usize, pattern: &str) -> Vec<bool> {
    let pattern = match pattern {
        "mixed" => *rng.pick(&PATTERNS[1..]),
        chosen => chosen,
    };
    let mut own = vec![true; height];
    for i in 1..height {
        own[i] = match pattern {
            "solid" => true,
            "alternating" => !own[i - 1],
            "runs" => own[i - 1] != rng.chance(0.15),
            "capped" => false,
            "ends" => i == height - 1,
            _ => rng.chance(0.5),
        };
    }
    own
}

fn steer(rng: &mut Rng, stacks: &mut [Stack], starter: usize, lead: i32) {
    let sign = |stack: &Stack| if stack.owner == starter { 1 } else { -1 };
    let mut missing = lead;
    let mut buried = Vec::new();
    for (index, stack) in stacks.iter().enumerate() {
        missing -= sign(stack) * stack.own.iter().filter(|&&own| own).count() as i32;
        buried.extend((1..stack.own.len()).map(|depth| (index, depth)));
    }
    rng.shuffle(&mut buried);
    for (index, depth) in buried {
        let stack = &mut stacks[index];
        let change = sign(stack) * if stack.own[depth] { -1 } else { 1 };
        if change == missing.signum() {
            stack.own[depth] = !stack.own[depth];
            missing -= change;
        }
    }
}

fn main() {
    generate(|args, rng, out| {
        let games: usize = args.get("t");
        let (sizes, heights) = (args.range("n"), args.range("height"));
        let leads = args.has("lead").then(|| args.range("lead"));
        let pattern = args.one_of("pattern", &PATTERNS);
        let tops = args.one_of("tops", &["even", "any", "same"]);

        out.line(games);
        for _ in 0..games {
            let n: usize = rng.int(sizes.clone());
            let starter = rng.int(0..=1);
            let for_dee = match tops {
                "even" => rng.int(n / 2..=n - n / 2),
                "any" => rng.int(0..=n),
                _ => *rng.pick(&[0, n]),
            };
            let mut stacks = Vec::new();
            for index in 0..n {
                let height = rng.int(heights.clone());
                stacks.push(Stack {
                    owner: usize::from(index >= for_dee),
                    own: stones(rng, height, pattern),
                });
            }
            if let Some(leads) = &leads {
                let lead = rng.int(leads.clone());
                steer(rng, &mut stacks, starter, lead);
            }
            // A quarter of the games keep all of Dee's stacks first.
            if rng.chance(0.75) {
                rng.shuffle(&mut stacks);
            }
            out.line((n, ["Dee", "Dum"][starter]));
            out.lines(stacks.iter().map(Stack::digits));
        }
    });
}
