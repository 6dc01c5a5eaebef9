//! The main search of a round: fills the pool, looks for inputs that stop wrong solutions, and for
//! those that make right ones work hard. Every small input also goes to the brute forces.

use std::sync::{Arc, Mutex};

use generators::Rng;

use super::hard_mutants::HardMutants;
use super::round::Round;
use super::stoppers::StopperSearch;
use super::workload::Workload;
use crate::search::Failure;
use crate::search::candidate::Candidate;
use crate::search::evaluator::Evaluated;
use crate::search::feature::Level;
use crate::search::maker::Maker;
use crate::search::schedule::{Budget, Shares};

#[derive(Clone, Copy)]
enum Activity {
    MakeInputs,
    StopWrongSolutions,
    FindHardMutants,
    BeatRecords,
}

pub struct Exploration<'a, 'm> {
    round: &'a Round<'a>,
    pub maker: &'a Maker<'m>,
    stoppers: &'a StopperSearch<'a>,
    /// For each right solution that has failed, its shortest input.
    failures: Mutex<Vec<Failure>>,
}

impl<'a, 'm> Exploration<'a, 'm> {
    pub fn new(
        round: &'a Round<'a>,
        maker: &'a Maker<'m>,
        stoppers: &'a StopperSearch<'a>,
    ) -> Exploration<'a, 'm> {
        Exploration {
            round,
            maker,
            stoppers,
            failures: Mutex::default(),
        }
    }

    pub fn run(&self, workload: &Workload, hard: &HardMutants, budget: Budget, rng: &mut Rng) {
        let shares = Shares::new([
            (Activity::MakeInputs, 3.0),
            (Activity::StopWrongSolutions, 1.0),
            (Activity::FindHardMutants, 1.5),
            (Activity::BeatRecords, 0.7),
        ]);
        let consider = |evaluated| drop(self.consider(evaluated));
        self.round.evaluator.take_turns(budget, rng, |rng| {
            shares.turn(|activity| match activity {
                Activity::MakeInputs => self.maker.turn(rng, consider),
                Activity::StopWrongSolutions => self.stoppers.turn(self.maker, rng),
                Activity::FindHardMutants => hard.turn(self.maker, rng),
                Activity::BeatRecords => workload.turn(self.maker, rng, consider),
            })
        });
    }

    /// Notes the right solutions that fail on a new input, and gives it back if it is a candidate.
    pub fn consider(&self, evaluated: Evaluated) -> Option<Arc<Candidate>> {
        let candidate = match evaluated {
            Evaluated::Valid(candidate) => candidate,
            Evaluated::ReferenceFails(failure) => {
                self.note(*failure);
                return None;
            }
            Evaluated::Unusable => return None,
        };
        // An input that is aimed at somebody must meet them, and not wait to be picked from the pool.
        if candidate.input.is_aimed() {
            self.stoppers.try_listed_on(&candidate);
        }
        if candidate.profile.level <= Level::Small || candidate.profile.is_few_numbers {
            for brute_force in self.round.brute_forces {
                if let Some(failure) = brute_force.failure(self.round.evaluator, &candidate) {
                    self.note(failure);
                }
            }
        }
        Some(candidate)
    }

    fn note(&self, failure: Failure) {
        super::keep_shortest(&mut self.failures.lock().unwrap(), failure);
    }

    pub fn into_failures(self) -> Vec<Failure> {
        self.failures.into_inner().unwrap()
    }
}
