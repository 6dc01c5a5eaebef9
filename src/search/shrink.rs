//! Makes a failing input as small as it can, while it stays valid and still fails.

use std::collections::HashSet;

use generators::Rng;

use super::candidate::Found;
use super::command::seed;
use super::evaluator::{Evaluated, PARSED_BYTES};
use super::schedule::Budget;
use super::{Evaluator, Failure, Input, text};
use crate::declaration::{RANDOM_VERSION, Step};
use crate::engine::Digest;

/// How many attempts in a row may come to nothing before a way of shrinking is given up.
const PATIENCE: usize = 60;
/// Only inputs up to this length are worth the ways that do not start from them.
const POLISHED_BYTES: usize = 300;
const MOST_ENUMERATED: usize = 3000;
const MOST_SIDESTEPS: usize = 12;

pub struct Shrinker<'a> {
    evaluator: &'a Evaluator,
    best: Failure,
    fails: &'a dyn Fn(Evaluated) -> Option<Failure>,
    budget: Budget<'a>,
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
        evaluator: &'a Evaluator,
        first: Failure,
        fails: &'a dyn Fn(Evaluated) -> Option<Failure>,
        budget: Budget<'a>,
    ) -> Shrinker<'a> {
        Shrinker {
            evaluator,
            best: first,
            fails,
            budget,
            passed: HashSet::new(),
        }
    }

    pub fn run(mut self, rng: &mut Rng) -> Failure {
        self.lower_arguments(rng);
        if self.evaluator.can_validate() && self.best.input.len() <= PARSED_BYTES {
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
        if self.budget.is_spent() || self.evaluator.error().is_err() {
            return None;
        }
        let id = input.id();
        if self.passed.contains(&id) {
            return Some(false);
        }
        let Some(failure) = (self.fails)(self.evaluator.evaluate(input, Found::Otherwise)) else {
            self.passed.insert(id);
            return Some(false);
        };
        if bulk(&failure.input.bytes()) < bulk(&self.best.input.bytes()) {
            self.best = failure;
        }
        Some(true)
    }

    fn lower_arguments(&mut self, rng: &mut Rng) -> Option<()> {
        // Without a validator, nothing else can be done.
        let share = if self.evaluator.can_validate() {
            0.3
        } else {
            1.0
        };
        let (mut fruitless, budget) = (0, self.budget.part(share));
        while fruitless < PATIENCE && !budget.is_spent() {
            let before = self.best.input.len();
            let lowered = self.best.input.command()?.lowered(rng)?;
            if let Some(input) = self.evaluator.generate(lowered)
                && input.len() < before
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
        // A valid input need not fit a guessed declaration.
        let declaration = self
            .evaluator
            .declaration()
            .filter(|own| own.is_valid(input));
        let mut fails = |input: &[u8]| self.attempt(Input::plain(input.to_vec()));
        match declaration {
            Some(declaration) => declaration.shrink(input, &mut fails),
            None => text::shrink(input, &mut fails),
        };
    }

    /// Tries the inputs below the best in order.
    fn enumerate(&mut self) {
        let Some(declaration) = self.evaluator.declaration() else {
            return;
        };
        let words = bulk(&self.best.input.bytes()).0;
        let mut larger_in_a_row = 0;
        for input in declaration.enumerate().take(MOST_ENUMERATED) {
            if larger_in_a_row > PATIENCE || self.budget.is_spent() {
                return;
            }
            if bulk(&input).0 >= words {
                larger_in_a_row += 1;
                continue;
            }
            larger_in_a_row = 0;
            if self.attempt(Input::plain(input.clone())) == Some(true) {
                return self.take_apart(&input);
            }
        }
    }

    /// Leaves a dead end by way of failing inputs near it.
    fn sidestep(&mut self, rng: &mut Rng) -> Option<()> {
        let (mut current, mut sidesteps) = (self.best.input.bytes().into_owned(), 0);
        for _ in 0..10 * PATIENCE {
            let changed = match self.evaluator.declaration() {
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
