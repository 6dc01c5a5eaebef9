//! `t` farms with `n`, `k` and `fish` drawn from ranges.
//!
//! - `shape`: the tree of gates, whose vertex 1 is the sea.
//! - `order`: pools are numbered `upward` from the sea, `downward` or `shuffled`.
//! - `spread`: `even` draws k and the fish uniformly, `log` makes small values common.
//! - `plan`: `random`, `lost`, `close` (one planted move from lost), `late` (planted at the
//!   pool farthest along), `dry` (random, with the even pools empty), or `mixed` for any of these.

use generators::{constant, generate, Rng, Shape};

const PLANS: [&str; 6] = ["random", "lost", "close", "late", "dry", "mixed"];

/// Index 0 is the sea, and every gate leads to a lower index.
struct Farm {
    k: u64,
    below: Vec<usize>,
    fish: Vec<u64>,
    odd: Vec<bool>,
}

impl Farm {
    fn new(rng: &mut Rng, n: usize, shape: Shape, k: u64) -> Farm {
        let (mut below, mut odd) = (vec![0], vec![false]);
        for (parent, _) in rng.tree(n + 1, shape).edges {
            below.push(parent - 1);
            odd.push(!odd[parent - 1]);
        }
        Farm {
            k,
            below,
            fish: vec![0; n + 1],
            odd,
        }
    }

    fn make_lost(&mut self, rng: &mut Rng) {
        let mut pools = rng.permutation(self.fish.len() - 1);
        pools.retain(|&pool| self.odd[pool]);
        let residue = |pool: usize| self.fish[pool] % (self.k + 1);
        let xor = pools.iter().fold(0, |xor, &pool| xor ^ residue(pool));
        if let Some(&pool) = pools.iter().find(|&&p| residue(p) ^ xor < residue(p)) {
            self.fish[pool] -= residue(pool) - (residue(pool) ^ xor);
        }
    }

    /// Takes back a move out of `pool`. An even pool is often left with just enough fish
    /// for that move, or with one too few.
    fn take_back(&mut self, rng: &mut Rng, pool: usize, max_fish: u64) {
        let scarce = !self.odd[pool] && rng.chance(0.7);
        if scarce {
            self.fish[pool] = 0;
        }
        self.fish[0] = max_fish;
        let lower = self.below[pool];
        let most = self.k.min(self.fish[lower]).min(max_fish - self.fish[pool]);
        if most > 0 {
            let amount = rng.log_uniform(1..=most);
            self.fish[lower] -= amount;
            self.fish[pool] += amount - u64::from(scarce && rng.chance(0.4));
        }
    }

    fn follow(&mut self, rng: &mut Rng, plan: &str, max_fish: u64) {
        let n = self.fish.len() - 1;
        match plan {
            "lost" => self.make_lost(rng),
            "close" | "late" => {
                self.make_lost(rng);
                let pool = if plan == "late" { n } else { rng.int(1..=n) };
                self.take_back(rng, pool, max_fish);
            }
            "dry" => (1..=n).for_each(|pool| self.fish[pool] *= u64::from(self.odd[pool])),
            "mixed" => {
                let plan = *rng.pick(&PLANS);
                self.follow(rng, plan, max_fish);
            }
            _ => {}
        }
    }
}

fn main() {
    let max_fish = constant("MAX_FISH");
    generate(|args, rng, out| {
        let t: usize = args.get("t");
        let (n, k, fish) = (args.range("n"), args.range("k"), args.range("fish"));
        let shape = args.get("shape");
        let order = args.one_of("order", &["upward", "downward", "shuffled"]);
        let plan = args.one_of("plan", &PLANS);
        let draw = match args.one_of("spread", &["even", "log"]) {
            "even" => Rng::int,
            _ => Rng::log_uniform,
        };
        out.line(t);
        for _ in 0..t {
            let (n, k) = (rng.int(&n), draw(rng, &k));
            let mut farm = Farm::new(rng, n, shape, k);
            farm.fish.fill_with(|| draw(rng, &fish));
            farm.follow(rng, plan, max_fish);

            let mut labels: Vec<usize> = (0..=n).collect();
            match order {
                "downward" => labels[1..].reverse(),
                "shuffled" => rng.shuffle(&mut labels[1..]),
                _ => {}
            }
            let (mut p, mut a) = (vec![0; n], vec![0; n]);
            for pool in 1..=n {
                p[labels[pool] - 1] = labels[farm.below[pool]];
                a[labels[pool] - 1] = farm.fish[pool];
            }
            out.line((n, k));
            out.line(p);
            out.line(a);
        }
    });
}
