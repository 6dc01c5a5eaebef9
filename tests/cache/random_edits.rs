//! After any sequence of edits, the cached report equals the uncached one.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{problem, results};

/// Each edit swaps two texts in a file, so that doing it twice undoes it.
const EDITS: [(&str, &str, &str); 12] = [
    ("p/solutions/add.h", "a + b", "a | b"),
    ("p/solutions/sum.c", "a + b", "a + b + (a == 2)"),
    ("p/solutions/wrong.c", "a * b", "b + a"),
    ("p/validator.c", "a > MAX", "a > 3"),
    ("p/generators/padded.c", "%s 7", "%s 8"),
    ("p/tests/secret/typed.in", "4 5", "4 6"),
    ("p/tests/sample/1.ans", "3", "4"),
    ("p/problem.toml", "MAX = 100", "MAX = 6"),
    ("p/problem.toml", "count = 2", "count = 3"),
    ("p/problem.toml", "padded {index}", "padded 1{index}"),
    ("p/problem.toml", "time = \"2s\"", "output = \"2B\""),
    ("setter.toml", "\"-O0\"", "\"-O0\", \"-Dprintf=!\""),
];

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..Config::default() })]

    #[test]
    fn cached_and_uncached_reports_are_equal(edits in prop::collection::vec((0..EDITS.len(), any::<bool>()), 6)) {
        let tree = problem();
        tree.write("setter.toml", "[languages.c]\nflags = [\"-O0\"]\n");
        let mut is_applied = [false; EDITS.len()];
        tree.setter("verify p --accept").exits(0);
        for (edit, all) in edits {
            let (file, before, after) = EDITS[edit];
            let (old, new) = if is_applied[edit] { (after, before) } else { (before, after) };
            is_applied[edit] ^= true;
            tree.edit(file, old, new);
            let command = format!("verify p --json {}", if all { "--all" } else { "" });
            prop_assert_eq!(results(&tree.setter(&command)), results(&tree.setter(&format!("{command} --no-cache"))));
        }
    }
}
