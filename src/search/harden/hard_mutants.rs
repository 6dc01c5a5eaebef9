//! Finds the mutants that few inputs stop, and the inputs that stop them.
//!
//! Such an input reaches a fine point of the problem, where people make mistakes too. So it is a
//! better test than another of its size and shape. All mutants meet one list of short inputs, in the
//! same order. A mutant leaves as soon as it turns out to be easy to stop.

use std::sync::{Arc, Mutex};

use generators::Rng;

use super::wrong::WrongSolution;
use crate::search::Evaluator;
use crate::search::candidate::Candidate;
use crate::search::feature::{Level, Name};
use crate::search::maker::Maker;
use crate::search::schedule::{Shares, Turn};

/// A mutant is easy if this share of the inputs stops it, and at least so many of them.
const EASY_SHARE: f64 = 0.35;
const LEAST_STOPS: usize = 4;
/// With fewer tries, nothing is known of a mutant.
const LEAST_TRIES: usize = 8;
/// A mutant that passes so many short inputs most likely fails only on large ones.
const MOST_VAIN_TRIES: usize = 200;
const LEVELS: [Level; 4] = [Level::Small, Level::Middle, Level::Middle, Level::Full];

pub struct HardMutants<'a> {
    evaluator: &'a Evaluator,
    mutants: Vec<&'a WrongSolution>,
    shares: Shares<usize>,
    table: Mutex<Table>,
}

struct Table {
    inputs: Vec<Arc<Candidate>>,
    /// For each mutant, how many of the inputs it has met, and how many of those stop it.
    counts: Vec<(usize, usize)>,
}

/// A mutant that few inputs stop.
pub struct HardMutant<'a> {
    pub name: Name,
    pub mutant: &'a WrongSolution,
    /// Above 0. It grows with the logarithm of the number of inputs that it takes to stop the mutant.
    pub hardness: f64,
}

impl<'a> HardMutants<'a> {
    pub fn new(evaluator: &'a Evaluator, wrong: &'a [WrongSolution]) -> HardMutants<'a> {
        let mutants = Vec::from_iter(wrong.iter().filter(|own| own.is_mutant()));
        HardMutants {
            evaluator,
            shares: Shares::new((0..mutants.len()).map(|index| (index, 1.0))),
            table: Mutex::new(Table {
                inputs: Vec::new(),
                counts: vec![(0, 0); mutants.len()],
            }),
            mutants,
        }
    }

    /// Runs one mutant on its next input.
    pub fn turn(&self, maker: &Maker, rng: &mut Rng) -> Turn {
        // A mutant that has to wait must not cost the others their share of the search.
        let mut turns = (0..=self.mutants.len()).map(|_| self.next_turn(maker, rng));
        turns.find(|turn| *turn != Turn::Idle).unwrap_or(Turn::Idle)
    }

    fn next_turn(&self, maker: &Maker, rng: &mut Rng) -> Turn {
        self.shares.turn(|index| {
            let mutant = self.mutants[index];
            // It failed its first test, so most likely it is easy.
            if !mutant.has_passed() {
                return Turn::Exhausted;
            }
            // Most likely it is right, and `StopperSearch` is at work on it.
            if !mutant.has_failed() {
                return Turn::Idle;
            }
            let mut table = self.table.lock().unwrap();
            let (tries, stops) = table.counts[index];
            let is_easy = stops >= LEAST_STOPS && stops as f64 >= EASY_SHARE * tries as f64;
            if is_easy || (stops == 0 && tries >= MOST_VAIN_TRIES) {
                return Turn::Exhausted;
            }
            if tries == table.inputs.len() && !table.add_input(maker, rng) {
                return Turn::Idle;
            }
            let input = table.inputs[tries].clone();
            table.counts[index].0 += 1;
            drop(table);
            if mutant.is_stopped_by(self.evaluator, &input) {
                self.table.lock().unwrap().counts[index].1 += 1;
            }
            Turn::Taken
        })
    }

    /// The hard mutants, and the inputs that were tried on them.
    pub fn finish(self) -> (Vec<HardMutant<'a>>, Vec<Arc<Candidate>>) {
        let (table, mut hard) = (self.table.into_inner().unwrap(), Vec::new());
        for (mutant, (tries, stops)) in self.mutants.into_iter().zip(table.counts) {
            let share = (stops + 1) as f64 / (tries + 1) as f64;
            if stops > 0 && tries >= LEAST_TRIES && share < EASY_SHARE {
                hard.push(HardMutant {
                    name: mutant.identity.name().into(),
                    mutant,
                    hardness: (EASY_SHARE / share).ln(),
                });
            }
        }
        (hard, table.inputs)
    }
}

impl Table {
    /// Whether the pool gave a new one that is quick to run.
    fn add_input(&mut self, maker: &Maker, rng: &mut Rng) -> bool {
        let picked = maker.pool.lock().unwrap().pick(*rng.pick(&LEVELS), rng);
        let Some(input) = picked else { return false };
        let is_new = self.inputs.iter().all(|own| !Arc::ptr_eq(own, &input));
        let fits = is_new && input.is_quick();
        if fits {
            self.inputs.push(input);
        }
        fits
    }
}
