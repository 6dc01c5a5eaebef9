//! Makes a failing input as small as it can, while it stays valid and still fails.

use std::collections::HashSet;

use generators::Rng;

use super::command::seed;
use super::examine::{Examined, PARSED_BYTES};
use super::schedule::Deadline;
use super::specimen::Lineage;
use super::{Failure, Input, Lab, text};
use crate::declaration::{RANDOM_VERSION, Step};
use crate::engine::Digest;

/// How many attempts in a row may come to nothing before a way of shrinking is given up.
const PATIENCE: usize = 60;
/// Only inputs up to this length are worth the ways that do not start from them.
const POLISHED_BYTES: usize = 300;
const MOST_ENUMERATED: usize = 3000;
const MOST_SIDESTEPS: usize = 12;

pub struct Shrinker<'a> {
    lab: &'a Lab,
    best: Failure,
    fails: &'a dyn Fn(Examined) -> Option<Failure>,
    deadline: Deadline,
    passed: HashSet<Digest>,
}

/// Smaller is better: fewer words, then fewer bytes, and then smaller numbers first.
fn bulk(input: &[u8]) -> (usize, usize, &[u8]) {
    (
        input.split(u8::is_ascii_whitespace).count(),
        input.len(),
        input,
    )
}

impl<'a> Shrinker<'a> {
    pub fn new(
        lab: &'a Lab,
        first: Failure,
        fails: &'a dyn Fn(Examined) -> Option<Failure>,
        deadline: Deadline,
    ) -> Shrinker<'a> {
        Shrinker {
            lab,
            best: first,
            fails,
            deadline,
            passed: HashSet::new(),
        }
    }

    pub fn run(mut self, rng: &mut Rng) -> Failure {
        self.lower_arguments(rng);
        if self.lab.can_validate() && self.best.input.len() <= PARSED_BYTES {
            let start = self.best.input.clone();
            self.take_apart(&start.bytes());
            if self.best.input.len() <= POLISHED_BYTES {
                self.enumerate();
                self.sidestep(rng);
            }
        }
        self.best
    }

    /// Whether an input fails; `None` once time is up.
    fn attempt(&mut self, input: Input) -> Option<bool> {
        if self.deadline.has_passed() || self.lab.is_broken() {
            return None;
        }
        let id = input.id();
        let failure = (!self.passed.contains(&id))
            .then(|| (self.fails)(self.lab.examine(input, Lineage::Other)))
            .flatten();
        let Some(failure) = failure else {
            self.passed.insert(id);
            return Some(false);
        };
        if bulk(&failure.input.bytes()) < bulk(&self.best.input.bytes()) {
            self.best = failure;
        }
        Some(true)
    }

    fn lower_arguments(&mut self, rng: &mut Rng) -> Option<()> {
        let (mut fruitless, own_time) = (
            0,
            self.deadline
                .part(if self.lab.can_validate() { 0.3 } else { 1.0 }),
        );
        while fruitless < PATIENCE && !own_time.has_passed() {
            let before = self.best.input.len();
            if let Some(input) = self
                .lab
                .generate(self.best.input.command()?.lowered(rng)?)
                .filter(|input| input.len() < before)
            {
                self.attempt(input)?;
            }
            fruitless = if self.best.input.len() < before {
                0
            } else {
                fruitless + 1
            };
        }
        Some(())
    }

    fn take_apart(&mut self, input: &[u8]) {
        let declaration = self.lab.declaration.as_ref();
        let mut fails = |input: &[u8]| self.attempt(Input::plain(input.to_vec()));
        match declaration {
            Some(declaration) => declaration.shrink(input, &mut fails),
            None => text::shrink(input, &mut fails),
        };
    }

    /// Tries the inputs below the best in order.
    fn enumerate(&mut self) {
        let Some(declaration) = &self.lab.declaration else {
            return;
        };
        let words = bulk(&self.best.input.bytes()).0;
        let mut larger_in_a_row = 0;
        for input in declaration.enumerate().take(MOST_ENUMERATED) {
            larger_in_a_row = if bulk(&input).0 < words {
                0
            } else {
                larger_in_a_row + 1
            };
            let failed = if larger_in_a_row == 0 {
                self.attempt(Input::plain(input.clone()))
            } else {
                Some(false)
            };
            if failed == Some(true) {
                self.take_apart(&input);
            }
            if failed != Some(false) || larger_in_a_row > PATIENCE || self.deadline.has_passed() {
                return;
            }
        }
    }

    /// Leaves a dead end by way of failing inputs near it.
    fn sidestep(&mut self, rng: &mut Rng) -> Option<()> {
        let (mut current, mut sidesteps) = (self.best.input.bytes().into_owned(), 0);
        for _ in 0..10 * PATIENCE {
            let changed = match &self.lab.declaration {
                Some(declaration) => {
                    declaration.apply(RANDOM_VERSION, &Step::Change(seed(rng)), &current)
                }
                None => text::change(&current, rng),
            };
            if let Some(changed) = changed.filter(|changed| *changed != current)
                && self.attempt(Input::plain(changed.clone()))?
            {
                self.take_apart(&changed);
                (current, sidesteps) = (changed, sidesteps + 1);
            }
            if sidesteps == MOST_SIDESTEPS {
                break;
            }
        }
        Some(())
    }
}
