//! Tests that come from what the solutions do: their worst cases, and branches that no test takes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use generators::Rng;

use super::drafts::{self, Draft};
use super::round::Round;
use super::stoppers::StopperSearch;
use super::topic::Topic;
use super::wrong::WrongSolution;
use super::{Hardened, keep_shortest};
use crate::jury::Contestant;
use crate::problem::{Kind, Timing};
use crate::search::Evaluator;
use crate::search::candidate::{Candidate, Found, LEAST_TIME};
use crate::search::evaluator::Evaluated;
use crate::search::input::SHORT_INPUT_BYTES;
use crate::search::maker::Maker;
use crate::search::schedule::{Budget, Shares, Turn};
use crate::search::work::{Measure, WorkSearch};
use crate::units::{show_duration, show_number};

const MOST_ACCEPTED: usize = 3;
/// For one solution.
const MOST_BRANCH_TESTS: usize = 6;
/// An input is worth a test if it takes this many times the work of the hardest test.
const LEAST_GAIN: f64 = 1.25;

pub struct Workload<'a> {
    evaluator: &'a Evaluator,
    watched: Vec<Watched<'a>>,
    shares: Shares<usize>,
}

struct Watched<'a> {
    /// Its place among the problem's solutions.
    solution: usize,
    search: WorkSearch<'a>,
    /// The most that any test takes. `None` unless there was time to run it on every test.
    on_tests: Option<BTreeMap<Measure, u64>>,
}

impl<'a> Workload<'a> {
    /// In the last round: a few accepted solutions, and those that should be too slow and pass.
    pub fn solutions(round: &Round, passing: &[&WrongSolution]) -> Vec<(usize, Contestant)> {
        let problem = &round.evaluator.problem;
        if !round.is_last {
            return Vec::new();
        }
        let mut indices = Vec::from_iter(problem.reference);
        for (index, solution) in problem.solutions.iter().enumerate() {
            let is_accepted = solution.kind == Kind::Accepted && !solution.program.is_outputs();
            if is_accepted && indices.len() < MOST_ACCEPTED && !indices.contains(&index) {
                indices.push(index);
            }
        }
        let listed = passing.iter().filter_map(|solution| solution.listed);
        indices.extend(listed.filter(|&index| problem.solutions[index].timing == Timing::TooSlow));
        round.evaluator.listed(&indices)
    }

    pub fn new(evaluator: &'a Evaluator, solutions: &'a [(usize, Contestant)]) -> Workload<'a> {
        let indices: Vec<usize> = (0..solutions.len()).collect();
        let watch = |&index: &usize| {
            let (solution, contestant) = &solutions[index];
            let program = &evaluator.problem.solutions[*solution].program;
            Watched {
                solution: *solution,
                search: WorkSearch::new(evaluator, program, contestant),
                on_tests: None,
            }
        };
        Workload {
            evaluator,
            watched: evaluator.threads.map(&indices, watch),
            shares: Shares::new(indices.iter().map(|&index| (index, 1.0))),
        }
    }

    /// Runs the solutions on the tests, for the records that new inputs have to beat.
    pub fn measure_tests(&mut self, tests: &[Arc<Candidate>], budget: Budget) {
        for watched in &mut self.watched {
            let next = AtomicUsize::new(0);
            let budget = budget.time_only(Duration::ZERO);
            self.evaluator.take_turns(budget, &mut Rng::new(0), |_| {
                match tests.get(next.fetch_add(1, Ordering::Relaxed)) {
                    Some(test) => watched.search.measure(test),
                    None => Turn::Exhausted,
                }
            });
            if next.into_inner() >= tests.len() {
                watched.on_tests = Some(watched.search.highest_amounts());
            }
        }
    }

    pub fn turn(&self, maker: &Maker, rng: &mut Rng, consider: impl Fn(Evaluated)) -> Turn {
        self.shares
            .turn(|index| self.watched[index].search.turn(maker, rng, consider))
    }

    /// Only the last round watches it.
    pub fn reference(&self) -> Option<&WorkSearch<'a>> {
        let reference = self.evaluator.problem.reference?;
        let watched = self.watched.iter().find(|own| own.solution == reference)?;
        Some(&watched.search)
    }

    /// An input past the time limit stops a wrong solution, and is a failure of a right one.
    pub fn hand_over_slow_inputs(&self, stoppers: &StopperSearch, hardened: &mut Hardened) {
        for watched in &self.watched {
            let Some(failure) = watched.search.too_slow.get() else {
                continue;
            };
            let mut wrong = stoppers.solutions.iter();
            let Some(index) = wrong.position(|own| own.listed == Some(watched.solution)) else {
                keep_shortest(&mut hardened.failures, failure.clone());
                continue;
            };
            if let Some(input) = self
                .evaluator
                .evaluate(failure.input.clone(), Found::Otherwise)
                .valid()
            {
                stoppers.solutions[index].note_stopped_by(&input);
                stoppers.try_on(index, input);
            }
        }
    }

    /// `chosen` are the drafts so far, whose branches need no other test.
    pub fn drafts(&self, chosen: &[Draft]) -> Vec<Draft> {
        let mut drafts = Vec::new();
        for watched in &self.watched {
            if let Some(on_tests) = &watched.on_tests
                && watched.search.too_slow.get().is_none()
            {
                drafts.extend(watched.worst_case(on_tests));
                drafts.extend(watched.new_branches(on_tests, chosen));
            }
        }
        drafts.retain(|draft| drafts::can_be_test(self.evaluator, &draft.candidate));
        drafts
    }
}

impl Watched<'_> {
    fn worst_case(&self, on_tests: &BTreeMap<Measure, u64>) -> Option<Draft> {
        let (measure, record) = match self.search.record(Measure::Steps) {
            Some(record) => (Measure::Steps, record),
            None => (Measure::Time, self.search.record(Measure::Time)?),
        };
        let before = on_tests.get(&measure).copied().unwrap_or(0);
        if (record.amount as f64) < LEAST_GAIN * before as f64 {
            return None;
        }
        let amount = match measure {
            Measure::Steps => format!("{} steps", show_number(record.amount as f64, 0)),
            _ if record.amount < LEAST_TIME.as_micros() as u64 => return None,
            _ => show_duration(Duration::from_micros(record.amount)),
        };
        let reason = format!(
            "the most work found for {}: {amount}",
            self.search.contestant.name
        );
        Some(Draft::new(record.holder, Topic::Work, reason))
    }

    /// Short inputs that take the branches which no test and no short draft takes.
    fn new_branches(&self, on_tests: &BTreeMap<Measure, u64>, chosen: &[Draft]) -> Vec<Draft> {
        let strike_off = |branches: &mut BTreeMap<u16, _>, input: &Candidate| {
            for (measure, _) in self.search.amounts(input) {
                if let Measure::Branch(branch) = measure {
                    branches.remove(&branch);
                }
            }
        };
        let mut branches = self.search.branches();
        branches.retain(|&branch, holder| {
            holder.input.len() <= SHORT_INPUT_BYTES
                && !on_tests.contains_key(&Measure::Branch(branch))
        });
        for draft in chosen {
            if !branches.is_empty() && draft.candidate.time < LEAST_TIME {
                strike_off(&mut branches, &draft.candidate);
            }
        }
        let mut drafts = Vec::new();
        while drafts.len() < MOST_BRANCH_TESTS
            && let Some((branch, holder)) = branches.pop_last()
        {
            strike_off(&mut branches, &holder);
            let name = &self.search.contestant.name;
            let reason = format!("takes a branch of {name} that no test took (number {branch})");
            drafts.push(Draft::new(holder, Topic::Branch, reason));
        }
        drafts
    }
}
