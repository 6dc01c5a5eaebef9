//! Plays each move to see that it wins, and takes the least number of fish from the jury.

use validators::{check, Reader, Verdict};

/// Index 0 is the sea.
struct Farm {
    k: u64,
    below: Vec<usize>,
    fish: Vec<u64>,
    odd: Vec<bool>,
}

impl Farm {
    fn read(input: &mut Reader) -> Farm {
        let n = input.int("n", ..);
        let k = input.int("k", ..);
        let below = [vec![0], input.ints("p", n, 0..=n)].concat();
        let fish = [vec![0], input.ints("a", n, ..)].concat();
        let (mut odd, mut known) = (vec![false; n + 1], vec![false; n + 1]);
        known[0] = true;
        let mut chain = Vec::new();
        for mut pool in 1..=n {
            while !known[pool] {
                known[pool] = true;
                chain.push(pool);
                pool = below[pool];
            }
            while let Some(pool) = chain.pop() {
                odd[pool] = !odd[below[pool]];
            }
        }
        Farm {
            k,
            below,
            fish,
            odd,
        }
    }

    fn mover_loses(&self, fish: &[u64]) -> bool {
        let odd_pools = fish.iter().zip(&self.odd).filter(|pool| *pool.1);
        odd_pools.fold(0, |xor, (count, _)| xor ^ (count % (self.k + 1))) == 0
    }

    /// The number of fish in a winning move, or 0 for a farm that is rightly given up.
    fn judge(&self, case: usize, answer: &mut Reader) -> u64 {
        if answer.keyword("lose") {
            let lost = self.mover_loses(&self.fish);
            answer.require(lost, format_args!("farm {case} can be won"));
            return 0;
        }
        let pool = answer.int("pool", 1..self.fish.len());
        let amount = answer.int("fish", 1..=self.k.min(self.fish[pool]));
        let mut after = self.fish.clone();
        after[pool] -= amount;
        after[self.below[pool]] += amount;
        let wins = self.mover_loses(&after);
        answer.require(wins, format_args!("the move in farm {case} does not win"));
        amount
    }
}

fn main() {
    check(|input, jury, output| {
        for case in 1..=input.int("t", ..) {
            let farm = Farm::read(input);
            let (least, moved) = (farm.judge(case, jury), farm.judge(case, output));
            if moved != least {
                return Verdict::minimum("fish", least, moved).noting(format!("in farm {case}"));
            }
        }
        Verdict::accept()
    });
}
