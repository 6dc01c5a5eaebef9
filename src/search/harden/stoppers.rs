//! Looks for stoppers: inputs that stop a wrong solution which the tests let through.
//!
//! A mutant that few inputs stop marks a fine point of the problem. Other wrong solutions may miss
//! that point only on large inputs, so each mutant is sought at full size too.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use generators::Rng;

use super::drafts::{self, Draft};
use super::screen::screen;
use super::topic::Topic;
use super::wrong::WrongSolution;
use crate::search::Evaluator;
use crate::search::candidate::Candidate;
use crate::search::feature::Level;
use crate::search::maker::Maker;
use crate::search::schedule::{Budget, Shares, Turn};
use crate::units::count;

/// The most full-size tests that are added for mutants which a smaller test would stop.
const MOST_AT_FULL_SIZE: usize = 6;
/// The listed solutions get their first inputs before the mutants do.
const HEAD_START: Duration = Duration::from_millis(2);

pub struct StopperSearch<'a> {
    evaluator: &'a Evaluator,
    pub solutions: &'a [&'a WrongSolution],
    /// The time goes to the levels first, or one large run for each mutant would take it all.
    levels: Shares<Level>,
    /// For each level, between the solutions.
    shares: [Shares<usize>; Level::ALL.len()],
    found: Mutex<Vec<Stoppers>>,
}

/// Those that are known for one solution.
#[derive(Clone, Default)]
struct Stoppers {
    shortest: Option<Arc<Candidate>>,
    full: Option<Arc<Candidate>>,
}

impl<'a> StopperSearch<'a> {
    pub fn new(evaluator: &'a Evaluator, solutions: &'a [&'a WrongSolution]) -> StopperSearch<'a> {
        let levels = Shares::new(Level::ALL.map(|level| match level {
            Level::Small | Level::Middle | Level::Full => (level, 3.0),
            Level::Tiny | Level::Large => (level, 1.0),
        }));
        let shares = Level::ALL.map(|_| {
            // A person's mistake matters more than a mutant, most of which are harmless.
            let weight = |own: &WrongSolution| if own.is_mutant() { 1.0 } else { 8.0 };
            let shares = Shares::new(solutions.iter().map(|own| weight(own)).enumerate());
            shares.hold_back(HEAD_START, |index| solutions[index].is_mutant());
            shares
        });
        StopperSearch {
            evaluator,
            solutions,
            levels,
            shares,
            found: Mutex::new(vec![Stoppers::default(); solutions.len()]),
        }
    }

    /// Tries one solution on one more input.
    pub fn turn(&self, maker: &Maker, rng: &mut Rng) -> Turn {
        self.levels.turn(|level| self.turn_at(level, maker, rng))
    }

    fn turn_at(&self, level: Level, maker: &Maker, rng: &mut Rng) -> Turn {
        self.shares[level as usize].turn(|index| {
            let (solution, known) = (
                self.solutions[index],
                self.found.lock().unwrap()[index].clone(),
            );
            let wanted = match level {
                Level::Full if solution.is_mutant() => &known.full,
                _ => &known.shortest,
            };
            if wanted.is_some() {
                return Turn::Exhausted;
            }
            let input = match (self.stopper_of_another(solution, level), known.shortest) {
                (Some(proven), _) => Some(proven),
                (None, Some(small)) if rng.chance(0.5) => maker
                    .grow(&small, level, rng)
                    .and_then(|grown| grown.valid()),
                _ => maker.pool.lock().unwrap().pick(level, rng),
            };
            match input {
                Some(input) if !solution.has_met(&input) && maker.is_usable(&input.input) => {
                    self.try_on(index, input);
                    Turn::Taken
                }
                _ => Turn::Idle,
            }
        })
    }

    /// Tries each listed solution that has no stopper yet.
    pub fn try_listed_on(&self, input: &Arc<Candidate>) {
        for (index, solution) in self.solutions.iter().enumerate() {
            let is_open = self.found.lock().unwrap()[index].shortest.is_none();
            if is_open && !solution.is_mutant() {
                self.try_on(index, input.clone());
            }
        }
    }

    /// Runs a solution on an input, and keeps the input if it is a stopper.
    pub fn try_on(&self, index: usize, input: Arc<Candidate>) {
        if !self.solutions[index].is_stopped_by(self.evaluator, &input)
            || !drafts::can_be_test(self.evaluator, &input)
        {
            return;
        }
        let known = &mut self.found.lock().unwrap()[index];
        if input.profile.level == Level::Full {
            known.full = Some(input.clone());
        }
        match &known.shortest {
            Some(shortest) if shortest.input.len() <= input.input.len() => {}
            _ => known.shortest = Some(input),
        }
    }

    /// One of this level that `solution` has yet to meet.
    fn stopper_of_another(&self, solution: &WrongSolution, level: Level) -> Option<Arc<Candidate>> {
        let found = self.found.lock().unwrap();
        let mut all = found
            .iter()
            .flat_map(|own| own.shortest.iter().chain(&own.full));
        all.find(|own| own.profile.level == level && !solution.has_met(own))
            .cloned()
    }

    /// For each solution, the draft that stops it. Drafts are added where none does.
    pub fn assign(self, drafts: &mut Vec<Draft>, budget: Budget) -> Vec<Option<Arc<Candidate>>> {
        let (evaluator, found) = (self.evaluator, self.found.lock().unwrap().clone());
        let mut chosen: Vec<Arc<Candidate>> =
            drafts.iter().map(|own| own.candidate.clone()).collect();
        if evaluator.domain.subtask.is_some() {
            chosen.retain(|own| evaluator.is_valid(&own.input));
        }
        let mut assigned = vec![None; found.len()];

        let mut full = chosen.clone();
        full.retain(|own| own.profile.level == Level::Full);
        let own = found.iter().map(|own| own.full.clone()).collect();
        let is_sought = |index: usize| found[index].full.is_some();
        let added = self.assign_among(
            &full,
            is_sought,
            own,
            MOST_AT_FULL_SIZE,
            &mut assigned,
            budget.part(0.5),
        );

        chosen.extend(added);
        let own = found.iter().map(|own| own.shortest.clone()).collect();
        self.assign_among(&chosen, |_| true, own, usize::MAX, &mut assigned, budget);
        let confirm = |&index: &usize| {
            let stopper = assigned[index].clone()?;
            self.solutions[index]
                .is_surely_stopped_by(evaluator, &stopper)
                .then_some(stopper)
        };
        let assigned = evaluator
            .threads
            .map(&Vec::from_iter(0..found.len()), confirm);
        self.give_reasons(&assigned, drafts);
        assigned
    }

    /// Assigns one of `chosen` to each solution that is sought and has none yet. Where none stops
    /// it, it gets its `own` stopper, of which at most `room` are added. Gives those.
    fn assign_among(
        &self,
        chosen: &[Arc<Candidate>],
        is_sought: impl Fn(usize) -> bool,
        own: Vec<Option<Arc<Candidate>>>,
        room: usize,
        assigned: &mut [Option<Arc<Candidate>>],
        budget: Budget,
    ) -> Vec<Arc<Candidate>> {
        let mut open: Vec<usize> = (0..assigned.len()).collect();
        open.retain(|&index| assigned[index].is_none() && is_sought(index));
        let solutions: Vec<&WrongSolution> =
            open.iter().map(|&index| self.solutions[index]).collect();
        let screened = screen(self.evaluator, &solutions, chosen, budget);
        let mut added: Vec<Arc<Candidate>> = Vec::new();
        for (index, screened) in open.into_iter().zip(screened) {
            if let Some(test) = screened.stopped_by {
                assigned[index] = Some(chosen[test].clone());
                continue;
            }
            let Some(own) = &own[index] else { continue };
            let stops = |other: &&Arc<Candidate>| {
                self.solutions[index].is_stopped_by(self.evaluator, other)
            };
            assigned[index] = added.iter().find(stops).cloned();
            if assigned[index].is_none() && added.len() < room {
                assigned[index] = Some(own.clone());
                added.push(own.clone());
            }
        }
        added
    }

    /// Makes each assigned input a draft that says whom it stops.
    fn give_reasons(&self, assigned: &[Option<Arc<Candidate>>], drafts: &mut Vec<Draft>) {
        let id_at = |index: usize| Some(assigned[index].as_ref()?.input.id());
        for (index, input) in assigned.iter().enumerate() {
            let Some(input) = input else { continue };
            let stopped: Vec<usize> = (0..assigned.len())
                .filter(|&other| id_at(other) == id_at(index))
                .collect();
            if stopped[0] != index {
                continue;
            }
            let mut reason = format!("stops {}", self.solutions[index].identity.name());
            if stopped.len() > 1 {
                reason += &format!(" and {}", count(stopped.len() - 1, "other"));
            }
            if let Some(subtask) = &self.evaluator.domain.subtask {
                reason += &format!(" in subtask {subtask}");
            }
            let mut draft = Draft::new(input.clone(), Topic::Mutant, reason);
            draft.is_needed = true;
            drafts::add(drafts, draft, &[]);
        }
    }
}
