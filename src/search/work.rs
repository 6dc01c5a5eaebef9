//! Looks for the inputs on which one solution does the most work.
//!
//! Work is measured in several ways: by CPU time and, where the language can be built to count, by
//! how often each branch is taken and by the sum of those counts. An input that sets a record in any
//! one measure is kept. Short inputs have records of their own, as a pattern is quick to find there.
//! They are then grown to full size, with the steps of a recipe.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock};

use futures::executor::block_on;
use generators::Rng;

use super::candidate::{Candidate, LEAST_TIME};
use super::evaluator::Evaluated;
use super::feature::Level;
use super::input::SHORT_INPUT_BYTES;
use super::maker::Maker;
use super::schedule::{Shares, Turn};
use super::{Evaluator, Failure};
use crate::engine::{Digest, Mode};
use crate::jury::{Contestant, Rules};
use crate::problem::Verdict;
use crate::program::Program;

/// Counting slows a program, so it gets this many times the limit.
const COUNTING_LIMITS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    /// The sum of the counts of all branches.
    Steps,
    /// In microseconds. It also shows the work of library code, which has no counters.
    Time,
    Branch(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Length {
    Short,
    /// It can still be written out in a recipe.
    Medium,
    Long,
}

/// A way to get the next input to measure.
#[derive(Clone, Copy)]
enum Move {
    /// Any input of this level from the pool.
    Sample(Level),
    /// A small change to one that holds a record.
    Change(Length),
    /// One that holds a record, made a little larger.
    Grow(Length),
    GrowToFull(Length),
}

const MOVES: [(Move, f64); 11] = [
    (Move::Sample(Level::Tiny), 0.2),
    (Move::Sample(Level::Small), 0.4),
    (Move::Sample(Level::Middle), 0.3),
    (Move::Sample(Level::Full), 2.0),
    (Move::Change(Length::Short), 0.5),
    (Move::Change(Length::Medium), 1.0),
    (Move::Change(Length::Long), 1.0),
    (Move::Grow(Length::Short), 0.2),
    (Move::GrowToFull(Length::Short), 1.0),
    (Move::GrowToFull(Length::Medium), 1.5),
    (Move::GrowToFull(Length::Long), 0.5),
];

#[derive(Clone)]
pub struct Record {
    pub amount: u64,
    pub holder: Arc<Candidate>,
}

pub struct WorkSearch<'a> {
    evaluator: &'a Evaluator,
    pub contestant: &'a Contestant,
    counting: Option<Contestant>,
    shares: Shares<Move>,
    records: Mutex<BTreeMap<Length, BTreeMap<Measure, Record>>>,
    measured: Mutex<HashSet<Digest>>,
    /// An input past the time limit. It ends the search, as runs are stopped there.
    pub too_slow: OnceLock<Failure>,
}

impl Length {
    fn of(candidate: &Candidate) -> Length {
        match candidate.input.len() {
            ..=100 => Length::Short,
            length if length <= SHORT_INPUT_BYTES => Length::Medium,
            _ => Length::Long,
        }
    }
}

impl<'a> WorkSearch<'a> {
    /// `contestant` is the ordinary build of `program`.
    pub fn new(
        evaluator: &'a Evaluator,
        program: &Program,
        contestant: &'a Contestant,
    ) -> WorkSearch<'a> {
        let mut counting = None;
        if program.language.can_count() {
            let rules = Rules {
                mode: Mode::Count,
                time_limit: evaluator.problem.limits.time * COUNTING_LIMITS,
                patience: 1.0,
                ..Rules::of(&evaluator.problem)
            };
            counting = block_on(evaluator.jury.contestant(program, rules)).ok();
        }
        // The time of a short input says nothing.
        let is_open = |&(kind, _): &(Move, f64)| match kind {
            Move::Sample(Level::Full) => true,
            Move::Change(Length::Long) | Move::GrowToFull(_) => evaluator.can_validate(),
            _ => counting.is_some() && evaluator.can_validate(),
        };
        WorkSearch {
            shares: Shares::new(MOVES.into_iter().filter(is_open)),
            evaluator,
            contestant,
            counting,
            records: Mutex::default(),
            measured: Mutex::default(),
            too_slow: OnceLock::new(),
        }
    }

    pub fn can_count(&self) -> bool {
        self.counting.is_some()
    }

    /// Measures one more input. `consider` gets those that are made on the way.
    pub fn turn(&self, maker: &Maker, rng: &mut Rng, consider: impl Fn(Evaluated)) -> Turn {
        if self.too_slow.get().is_some() {
            return Turn::Exhausted;
        }
        self.shares.turn(|kind| {
            let made = match kind {
                Move::Sample(level) => {
                    let sampled = maker.pool.lock().unwrap().pick(level, rng);
                    return sampled.map_or(Turn::Idle, |sampled| self.measure(&sampled));
                }
                Move::Change(length) => {
                    let parent = self.holder(length, rng);
                    parent.and_then(|parent| maker.change(&parent, rng))
                }
                Move::Grow(length) => {
                    let parent = self.holder(length, rng);
                    parent.and_then(|parent| maker.grow(&parent, Level::Middle, rng))
                }
                Move::GrowToFull(length) => {
                    let parent = self.holder(length, rng);
                    parent.and_then(|parent| maker.grow(&parent, Level::Full, rng))
                }
            };
            let Some(evaluated) = made else {
                return Turn::Idle;
            };
            if let Evaluated::Valid(candidate) = &evaluated {
                self.measure(candidate);
            }
            consider(evaluated);
            Turn::Taken
        })
    }

    /// An input that holds a record: mostly that of all the work, or of a busy branch.
    fn holder(&self, length: Length, rng: &mut Rng) -> Option<Arc<Candidate>> {
        let all = self.records.lock().unwrap();
        let records = all.get(&length)?;
        let overall = *rng.pick(&[Measure::Steps, Measure::Steps, Measure::Time]);
        if let Some(record) = records.get(&overall)
            && rng.chance(0.5)
        {
            return Some(record.holder.clone());
        }
        let weights: Vec<u64> = records.values().map(|own| own.amount.isqrt() + 1).collect();
        Some(records.values().nth(rng.weighted(&weights))?.holder.clone())
    }

    /// Runs the solution on an input, unless it has been, and notes the records that this sets.
    pub fn measure(&self, candidate: &Arc<Candidate>) -> Turn {
        if !self.measured.lock().unwrap().insert(candidate.input.id()) {
            return Turn::Idle;
        }
        let amounts = self.amounts(candidate);
        let mut all = self.records.lock().unwrap();
        for (measure, amount) in amounts {
            let records = all.entry(Length::of(candidate)).or_default();
            let is_better = |old: &Record| {
                let is_shorter = candidate.input.len() < old.holder.input.len();
                amount > old.amount || (amount == old.amount && is_shorter)
            };
            if records.get(&measure).is_none_or(is_better) {
                let holder = candidate.clone();
                records.insert(measure, Record { amount, holder });
            }
        }
        Turn::Taken
    }

    /// The work on one input, in each measure that it has.
    pub fn amounts(&self, candidate: &Candidate) -> Vec<(Measure, u64)> {
        let measured = self.counting.as_ref().unwrap_or(self.contestant);
        let Some(judgement) = self.evaluator.judge(measured, &candidate.case) else {
            return Vec::new();
        };
        // Only the ordinary build tells whether the solution is too slow.
        if (judgement.verdict == Verdict::TimeLimit || judgement.cpu > self.contestant.time_limit)
            && let Some(failure) = self.evaluator.failure(self.contestant, candidate)
            && failure.verdict == Verdict::TimeLimit
        {
            self.too_slow.get_or_init(|| failure);
        }
        let (mut amounts, mut steps) = (Vec::new(), 0u64);
        for &(branch, times) in judgement.counts.iter() {
            amounts.push((Measure::Branch(branch), times));
            steps = steps.saturating_add(times);
        }
        if steps > 0 {
            amounts.push((Measure::Steps, steps));
        }
        if steps == 0 || judgement.cpu >= LEAST_TIME {
            amounts.push((Measure::Time, judgement.cpu.as_micros() as u64));
        }
        amounts
    }

    /// The highest amount of any length.
    pub fn record(&self, measure: Measure) -> Option<Record> {
        let all = self.records.lock().unwrap();
        let records = all.values().filter_map(|records| records.get(&measure));
        records.max_by_key(|record| record.amount).cloned()
    }

    /// The highest amount so far in each measure.
    pub fn highest_amounts(&self) -> BTreeMap<Measure, u64> {
        let mut amounts = BTreeMap::new();
        for (&measure, record) in self.records.lock().unwrap().values().flatten() {
            let highest = amounts.entry(measure).or_insert(0);
            *highest = record.amount.max(*highest);
        }
        amounts
    }

    /// Each branch that has been taken, with an input that takes it: a short one, if there is one.
    pub fn branches(&self) -> BTreeMap<u16, Arc<Candidate>> {
        let mut branches = BTreeMap::new();
        for records in self.records.lock().unwrap().values() {
            for (measure, record) in records {
                if let &Measure::Branch(branch) = measure {
                    branches.entry(branch).or_insert(record.holder.clone());
                }
            }
        }
        branches
    }
}
