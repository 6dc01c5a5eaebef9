//! The greedy choice of a few inputs that add the most to the tests.
//!
//! An input that takes a whole test is chosen only if it is the first to meet some goal. That goal is
//! its reason, so no two tests have the same one.

use std::collections::{BinaryHeap, HashMap, HashSet};
use std::sync::Arc;

use super::goals::{Goal, Goals};
use super::topic::Topic;
use crate::engine::Digest;
use crate::search::candidate::Candidate;
use crate::search::feature::{Feature, in_words};

/// An input that adds less than this is not worth a test.
const LEAST_GAIN: f64 = 1.2;

pub struct Choice {
    pub candidate: Arc<Candidate>,
    /// The goals that it is the first to meet, the weightiest first.
    pub new_goals: Vec<Goal>,
}

impl Choice {
    /// The bounds and answers that it is the first to have.
    pub fn gaps(&self) -> Vec<(Topic, String)> {
        let mut gaps = Vec::new();
        for goal in &self.new_goals {
            if matches!(goal.topic, Topic::Bound | Topic::Answer) {
                gaps.push((goal.topic, in_words(&goal.features)));
            }
        }
        gaps
    }
}

pub struct Chooser<'a> {
    goals: &'a Goals<'a>,
    /// A number for each goal that has come up, and how many tests meet the goal of each number.
    numbers: HashMap<(Vec<Feature>, bool), usize>,
    times_met: Vec<u32>,
    chosen: HashSet<Digest>,
}

impl<'a> Chooser<'a> {
    /// `covered` are the inputs that the tests have, or are going to.
    pub fn new(goals: &'a Goals<'a>, covered: &[Arc<Candidate>]) -> Chooser<'a> {
        let mut chooser = Chooser {
            goals,
            numbers: HashMap::new(),
            times_met: Vec::new(),
            chosen: HashSet::new(),
        };
        for candidate in covered {
            chooser.insist_on(candidate);
        }
        chooser
    }

    /// Takes an input whatever it adds.
    pub fn insist_on(&mut self, candidate: &Arc<Candidate>) -> Choice {
        let goals = self.numbered_goals(candidate);
        self.take(candidate, &goals)
    }

    /// Up to `room` of the candidates that are large in every way.
    pub fn choose_large(&mut self, candidates: &[Arc<Candidate>], room: usize) -> Vec<Choice> {
        let mut large = candidates.to_vec();
        large.retain(|candidate| self.goals.is_large(candidate));
        self.choose(&large, |_| 1.0, room, 0.0)
    }

    /// `cost` is the part of a test that an input takes up, and `room` the number of tests to fill.
    pub fn choose_varied(
        &mut self,
        candidates: &[Arc<Candidate>],
        cost: impl Fn(&Candidate) -> f64,
        room: usize,
    ) -> Vec<Choice> {
        self.choose(candidates, cost, room, LEAST_GAIN)
    }

    fn choose(
        &mut self,
        candidates: &[Arc<Candidate>],
        cost: impl Fn(&Candidate) -> f64,
        room: usize,
        least_gain: f64,
    ) -> Vec<Choice> {
        let all: Vec<_> = candidates
            .iter()
            .map(|own| self.numbered_goals(own))
            .collect();
        // Gains only fall, so one that is still the highest when worked out anew is the best. The
        // bits of positive floats sort as their values do.
        let mut open = BinaryHeap::from_iter((0..candidates.len()).map(|index| (u64::MAX, index)));
        let (mut choices, mut room) = (Vec::new(), room as f64);
        while let Some((known_gain, index)) = open.pop() {
            let (candidate, goals) = (&candidates[index], &all[index]);
            let own_cost = cost(candidate);
            let has_reason = goals
                .iter()
                .any(|(number, goal)| self.is_new(*number, goal));
            if self.chosen.contains(&candidate.input.id()) || (own_cost >= 1.0 && !has_reason) {
                continue;
            }
            // A threshold comes with its other side.
            let sides = if candidate.threshold.is_some() {
                2.0
            } else {
                1.0
            };
            let worths = goals
                .iter()
                .map(|(number, goal)| goal.worth(self.times_met[*number]));
            let gain = worths.sum::<f64>() / own_cost;
            if own_cost * sides > room || gain < least_gain {
                continue;
            }
            if gain.to_bits() < known_gain {
                open.push((gain.to_bits(), index));
                continue;
            }
            room -= own_cost * sides;
            choices.push(self.take(candidate, goals));
        }
        choices
    }

    fn is_new(&self, number: usize, goal: &Goal) -> bool {
        self.times_met[number] == 0 && goal.topic != Topic::Cases
    }

    fn numbered_goals(&mut self, candidate: &Candidate) -> Vec<(usize, Goal)> {
        let mut numbered = Vec::new();
        for goal in self.goals.of(candidate) {
            let (key, next) = (
                (goal.features.clone(), goal.topic == Topic::Cases),
                self.numbers.len(),
            );
            numbered.push((*self.numbers.entry(key).or_insert(next), goal));
        }
        self.times_met.resize(self.numbers.len(), 0);
        numbered
    }

    fn take(&mut self, candidate: &Arc<Candidate>, goals: &[(usize, Goal)]) -> Choice {
        let mut new_goals = Vec::new();
        for (number, goal) in goals {
            if self.is_new(*number, goal) {
                new_goals.push(goal.clone());
            }
            self.times_met[*number] += 1;
        }
        new_goals.sort_by(|a, b| b.worth(0).total_cmp(&a.worth(0)));
        self.chosen.insert(candidate.input.id());
        Choice {
            candidate: candidate.clone(),
            new_goals,
        }
    }
}
