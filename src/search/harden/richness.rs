//! How much of the reference an input puts to work, from 0 to 1.
//!
//! A wrong solution mostly passes an input that the reference settles at once, whatever its shape.
//! So such an input is worth less as a test.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use generators::Rng;

use crate::engine::Digest;
use crate::search::Evaluator;
use crate::search::candidate::Candidate;
use crate::search::schedule::{Budget, Turn};
use crate::search::work::{Measure, WorkSearch};

/// A branch that is taken this often counts a little more.
const OFTEN: u64 = 4;
/// Without counts of branches, an input of this many values is as rich as any.
const ENOUGH_ITEMS: f64 = 100.0;

#[derive(Default)]
pub struct Richness {
    /// For each measured input, its share of the most branches that any takes.
    shares: HashMap<Digest, f64>,
    /// Of those shares. It stands for a short input that there was no time for.
    median: Option<f64>,
}

fn is_measurable(candidate: &Candidate) -> bool {
    candidate.profile.cases == 1 && candidate.is_quick()
}

impl Richness {
    /// Measures the short candidates, as far as the budget goes.
    pub fn measure(
        evaluator: &Evaluator,
        reference: Option<&WorkSearch>,
        candidates: &[Arc<Candidate>],
        budget: Budget,
        rng: &mut Rng,
    ) -> Richness {
        let Some(reference) = reference.filter(|own| own.can_count()) else {
            return Richness::default();
        };
        let mut open = Vec::from_iter(candidates);
        open.retain(|own| is_measurable(own));
        rng.shuffle(&mut open);
        let (open, measured) = (Mutex::new(open), Mutex::new(HashMap::new()));
        evaluator.take_turns(budget, rng, |_| {
            let Some(candidate) = open.lock().unwrap().pop() else {
                return Turn::Exhausted;
            };
            let mut branches = 0.0;
            for (measure, times) in reference.amounts(candidate) {
                if let Measure::Branch(_) = measure {
                    branches += if times >= OFTEN { 1.3 } else { 1.0 };
                }
            }
            let id = candidate.input.id();
            measured.lock().unwrap().insert(id, branches);
            Turn::Taken
        });
        let mut measured = measured.into_inner().unwrap();
        let most = measured.values().copied().fold(1.0, f64::max);
        for branches in measured.values_mut() {
            *branches /= most;
        }
        let mut sorted = Vec::from_iter(measured.values().copied());
        sorted.sort_by(f64::total_cmp);
        Richness {
            median: sorted.get(sorted.len() / 2).copied(),
            shares: measured,
        }
    }

    pub fn of(&self, candidate: &Candidate) -> f64 {
        let measured = self.shares.get(&candidate.input.id()).copied();
        match measured.or(self.median.filter(|_| is_measurable(candidate))) {
            // Reading and printing take many of the branches, so a small lack says much.
            Some(share) => share.powi(4),
            None if candidate.profile.is_few_numbers => 1.0,
            None => {
                let share = (candidate.profile.items as f64).log(ENOUGH_ITEMS);
                share.clamp(0.3, 1.0).powi(2)
            }
        }
    }
}
