//! What makes an input worth having as a test.
//!
//! A goal is a few features that some test should have together. Wrong solutions that nobody has
//! written yet are stopped by variety, so worth is spread over answers, sizes and shapes, and falls
//! with each test that already meets the goal.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::hard_mutants::HardMutant;
use super::richness::Richness;
use super::topic::Topic;
use crate::search::answer::AnswerKind;
use crate::search::candidate::{Candidate, Found, LEAST_TIME, Threshold};
use crate::search::feature::{Feature, Level, Pattern, Record, in_words};
use crate::search::pool::Pool;

/// Of the shapes of one input, so that their pairs stay few.
const MOST_PAIRED: usize = 24;
/// Where no input has more values than this, none is large.
const LEAST_LARGE_ITEMS: usize = 200;

#[derive(Clone, Debug)]
pub struct Goal {
    pub features: Vec<Feature>,
    /// [`Topic::Cases`] for a goal that only fills room, and is no reason for a test.
    pub topic: Topic,
    worth: f64,
    /// What is left of the worth each time the goal is met.
    decay: f64,
}

/// Gives inputs their goals, in the light of all that the search has seen.
pub struct Goals<'a> {
    pool: &'a Pool,
    hard_mutants: &'a [HardMutant<'a>],
    richness: &'a Richness,
    /// Whether answers are a few fixed words or numbers, as opposed to computed values.
    pub is_decision: bool,
    records: BTreeMap<Record, f64>,
    most_items: usize,
}

/// The goals of one input, as they are gathered.
struct List {
    /// What most of them start with, such as "answer `NO`, full size".
    class: Vec<Feature>,
    goals: Vec<Goal>,
}

impl Goal {
    pub fn worth(&self, times_met: u32) -> f64 {
        self.worth * self.decay.powi(times_met.min(10_000) as i32)
    }
}

impl List {
    fn add(&mut self, topic: Topic, features: Vec<Feature>, worth: f64, decay: f64) {
        self.goals.push(Goal {
            features,
            topic,
            worth,
            decay,
        });
    }

    fn add_in_class(&mut self, topic: Topic, more: &[Feature], worth: f64, decay: f64) {
        self.add(topic, [&self.class, more].concat(), worth, decay);
    }
}

impl<'a> Goals<'a> {
    pub fn new(
        pool: &'a Pool,
        hard_mutants: &'a [HardMutant<'a>],
        richness: &'a Richness,
        seen: &[Arc<Candidate>],
    ) -> Goals<'a> {
        let mut kinds = seen.iter().filter_map(|own| own.kind()).peekable();
        let mut goals = Goals {
            pool,
            hard_mutants,
            richness,
            is_decision: kinds.peek().is_some() && kinds.all(AnswerKind::is_fixed),
            records: BTreeMap::new(),
            most_items: seen.iter().map(|own| own.profile.items).max().unwrap_or(0),
        };
        for record in Record::ALL {
            let full = seen.iter().filter(|own| own.profile.level == Level::Full);
            if let Some(best) = full.filter_map(|own| own.score(record)).reduce(f64::max) {
                goals.records.insert(record, best);
            }
        }
        goals
    }

    /// Whether an input has nearly as many values as any, which takes all of its sizes at once.
    pub fn is_large(&self, candidate: &Candidate) -> bool {
        self.most_items > LEAST_LARGE_ITEMS && candidate.profile.items * 10 >= self.most_items * 6
    }

    pub fn of(&self, candidate: &Candidate) -> Vec<Goal> {
        let mut goals = self.unweighted(candidate);
        let mut weight = self.richness.of(candidate);
        // Among computed values, a wrong solution often gets an answer such as -1 right by luck.
        if !self.is_decision && candidate.kind().is_some_and(AnswerKind::is_fixed) {
            weight *= 0.35;
        }
        for goal in &mut goals {
            if matches!(
                goal.topic,
                Topic::Shape | Topic::NearMiss | Topic::Threshold
            ) {
                goal.worth *= weight;
            }
        }
        // Each rich input is one more chance, so it needs only a slight reason.
        if candidate.profile.cases == 1 && candidate.profile.level > Level::Tiny {
            goals.push(Goal {
                features: vec![Feature::Level(candidate.profile.level), Feature::Rich],
                topic: Topic::Cases,
                worth: 4.0 * weight,
                decay: 0.93,
            });
        }
        goals
    }

    fn unweighted(&self, candidate: &Candidate) -> Vec<Goal> {
        let profile = &candidate.profile;
        let mut list = List {
            class: class_of(candidate),
            goals: Vec::new(),
        };
        for bound in &profile.bounds {
            list.add(Topic::Bound, vec![bound.clone()], 10.0, 0.0);
        }
        for (&record, &best) in &self.records {
            if self.comes_close(candidate, record, best) {
                list.add(Topic::Extreme, vec![Feature::Record(record)], 6.0, 0.0);
            }
        }
        for hard in self.hard_mutants {
            if hard.mutant.was_stopped_by(candidate) {
                let feature = Feature::StopsHardMutant(hard.name.clone());
                list.add(Topic::Mutant, vec![feature], 2.0 * hard.hardness, 0.75);
            }
        }
        if self.is_large(candidate) {
            add_large(&mut list, candidate);
        }
        if profile.cases > 1 {
            list.add_in_class(Topic::Shape, &[], 3.0 * scale(profile.level), 0.3);
            for shape in &profile.shapes {
                let worth = 0.3 * shape_worth(profile.level);
                list.add_in_class(Topic::Shape, std::slice::from_ref(shape), worth, 0.0);
            }
            return list.goals;
        }
        add_filler(&mut list, candidate);
        self.add_answer(&mut list, candidate);
        if let Some(threshold) = &candidate.threshold {
            add_threshold(&mut list, threshold, profile.level);
        }
        // A tiny input has every shape at once.
        if profile.level > Level::Tiny {
            self.add_shapes(&mut list, candidate);
        }
        if profile.is_few_numbers {
            add_pairs(&mut list, &[], &profile.shapes, Topic::Shape);
        } else if profile.level == Level::Full && !self.is_decision && !profile.is_bare {
            add_pairs(
                &mut list,
                &[Feature::Level(Level::Full)],
                &profile.shapes,
                Topic::Shape,
            );
        }
        list.goals
    }

    /// How much the tests need inputs with this kind of answer.
    fn weight(&self, candidate: &Candidate) -> f64 {
        let is_rare = self.pool.is_rare(candidate);
        match candidate.kind() {
            _ if candidate.profile.is_bare => 0.15,
            _ if self.is_decision && is_rare => 1.8,
            _ if self.is_decision => 1.0,
            // Among computed values, 1 and 2 are nothing special.
            Some(AnswerKind::Small(1 | 2)) => 0.1,
            _ if is_rare => 0.6,
            _ => 1.0,
        }
    }

    fn add_answer(&self, list: &mut List, candidate: &Candidate) {
        let profile = &candidate.profile;
        let (level, scale) = (Feature::Level(profile.level), scale(profile.level));
        let (weight, is_rare) = (self.weight(candidate), self.pool.is_rare(candidate));
        let (mut detail, mut decay, mut near_decay) = (Vec::new(), 0.75, 0.3);
        if self.is_decision {
            detail.push(profile.parity());
            (decay, near_decay) = (if is_rare { 0.6 } else { 0.35 }, 0.7);
        } else if is_rare {
            decay = 0.3;
        }
        list.add_in_class(Topic::Answer, &detail, 6.0 * scale * weight, decay);
        if let Found::NearMiss { grown } = candidate.found {
            let mut worth = if grown { 4.0 } else { 6.0 } * scale * weight.min(1.0);
            // That a computed value passes 2^31 is no fine point of the problem.
            if !candidate.kind().is_some_and(AnswerKind::is_fixed) {
                worth *= 0.4;
            }
            detail.insert(0, Feature::NearMiss);
            list.add_in_class(Topic::NearMiss, &detail, worth, near_decay);
            // These give each further near miss a reason of its own.
            for shape in &profile.shapes {
                list.add_in_class(
                    Topic::NearMiss,
                    &[Feature::NearMiss, shape.clone()],
                    0.02,
                    0.0,
                );
            }
        }
        if profile.size <= 32 {
            let size = Feature::Exactly(profile.size_name.clone(), profile.size.to_string());
            list.add_in_class(Topic::Shape, &[size], 0.1, 0.0);
        }
        if self.is_decision {
            return;
        }
        list.add(
            Topic::Shape,
            vec![level.clone(), profile.parity()],
            2.0 * scale,
            0.0,
        );
        if let Some(magnitude) = candidate.magnitude()
            && magnitude.abs() >= 10.0
        {
            let digits = Feature::AnswerDigits(magnitude.abs().log10() as u32 + 1);
            list.add(Topic::Shape, vec![level, digits], 0.7 * scale, 0.0);
        }
    }

    fn add_shapes(&self, list: &mut List, candidate: &Candidate) {
        let (level, weight) = (candidate.profile.level, self.weight(candidate));
        for shape in &candidate.profile.shapes {
            let (feature, worth, decay) = match shape {
                _ if self.pool.is_misleading(shape, candidate) => (
                    Feature::Despite(Box::new(shape.clone())),
                    3.0 * scale(level),
                    0.5,
                ),
                Feature::SmallAnswerFromLargeValues if !self.is_decision => {
                    (shape.clone(), 3.0 * scale(level), 0.5)
                }
                Feature::ManyDifferentValues if level == Level::Full && !self.is_decision => {
                    (shape.clone(), 3.0, 0.9)
                }
                _ => (shape.clone(), shape_worth(level), 0.15),
            };
            list.add_in_class(Topic::Shape, &[feature], worth * weight, decay);
        }
    }

    fn comes_close(&self, candidate: &Candidate, record: Record, best: f64) -> bool {
        let slack = match record {
            Record::Slowest if best > LEAST_TIME.as_secs_f64() => 0.4,
            Record::Longest => 0.1,
            Record::HighestAnswer | Record::LowestAnswer if !self.is_decision => 0.02,
            _ => return false,
        };
        match candidate.score(record) {
            Some(own) => candidate.profile.level == Level::Full && own >= best - slack * best.abs(),
            None => false,
        }
    }

    /// The fixed answers that were seen, but never with some parity or never at full size.
    pub fn unseen_answers(&self, seen: &[Arc<Candidate>]) -> Vec<String> {
        if !self.is_decision {
            return Vec::new();
        }
        // For each parity, the highest level at which each kind of answer was seen.
        let mut highest: BTreeMap<Feature, BTreeMap<&AnswerKind, Level>> = BTreeMap::new();
        for candidate in seen {
            if let Some(kind) = candidate.kind() {
                let levels = highest.entry(candidate.profile.parity()).or_default();
                let level = levels.entry(kind).or_insert(Level::Tiny);
                *level = candidate.profile.level.max(*level);
            }
        }
        let kinds: BTreeSet<&AnswerKind> = seen.iter().filter_map(|own| own.kind()).collect();
        let mut unseen = Vec::new();
        for kind in kinds {
            for (parity, levels) in &highest {
                let mut features = vec![Feature::Answer(kind.clone()), parity.clone()];
                match levels.get(kind) {
                    None => {}
                    Some(&level)
                        if level < Level::Full
                            && levels.values().any(|&own| own == Level::Full) =>
                    {
                        features.insert(1, Feature::Level(Level::Full));
                    }
                    Some(_) => continue,
                }
                unseen.push(in_words(&features));
            }
        }
        unseen
    }
}

/// How much the tests need inputs of this size.
fn scale(level: Level) -> f64 {
    match level {
        Level::Tiny => 0.45,
        Level::Small => 1.0,
        Level::Middle => 0.8,
        Level::Large => 0.5,
        Level::Full => 1.5,
    }
}

fn shape_worth(level: Level) -> f64 {
    match level {
        Level::Full => 1.5,
        _ => 0.4 * scale(level),
    }
}

fn class_of(candidate: &Candidate) -> Vec<Feature> {
    let (profile, mut class) = (&candidate.profile, Vec::new());
    if profile.cases > 1 {
        return vec![Feature::SeveralCases, Feature::Level(profile.level)];
    }
    if candidate.found == Found::ValidatorLimit {
        class.push(Feature::ValidatorLimit);
    }
    class.extend(candidate.kind().cloned().map(Feature::Answer));
    class.push(Feature::Level(profile.level));
    if profile.is_bare {
        class.push(Feature::HardlyAnyEdges);
    }
    class
}

/// Cases to fill shared tests with; first of all those that a small change upsets.
fn add_filler(list: &mut List, candidate: &Candidate) {
    let mut features = vec![Feature::Level(candidate.profile.level)];
    let worth = match (&candidate.threshold, candidate.found) {
        (Some(threshold), _) => {
            features.push(Feature::Threshold(threshold.name.clone()));
            0.3
        }
        (None, Found::NearMiss { .. }) => {
            features.push(Feature::NearMiss);
            0.15
        }
        (None, Found::ValidatorLimit) => {
            features.push(Feature::ValidatorLimit);
            0.15
        }
        _ => 0.07,
    };
    list.add(Topic::Cases, features, worth, 0.99);
}

/// Slow solutions and heuristics fail where everything is large, and mostly with some shape only.
fn add_large(list: &mut List, candidate: &Candidate) {
    let mut shapes = candidate.profile.shapes.clone();
    shapes.extend(candidate.kind().cloned().map(Feature::Answer));
    if candidate.profile.cases > 1 {
        shapes.push(Feature::SeveralCases);
    }
    for shape in &shapes {
        list.add(
            Topic::Large,
            vec![Feature::LargeInEveryWay, shape.clone()],
            1.0,
            0.0,
        );
    }
    add_pairs(list, &[Feature::LargeInEveryWay], &shapes, Topic::Large);
}

/// Rounding goes wrong at some thresholds and not at others, and more often at high ones.
fn add_threshold(list: &mut List, threshold: &Threshold, level: Level) {
    let (name, value) = (&threshold.name, threshold.values[0]);
    let feature = Feature::Threshold(name.clone());
    let digits = value.unsigned_abs().max(1).ilog10() + 1;
    let worth = (2.0 + f64::from(digits) / 2.0) * scale(level).max(0.8);
    list.add(Topic::Threshold, vec![feature.clone()], worth, 0.7);
    list.add_in_class(Topic::Threshold, std::slice::from_ref(&feature), 2.0, 0.3);
    let exact = Feature::Exactly(name.clone(), value.to_string());
    list.add(Topic::Threshold, vec![feature, exact], 0.1, 0.0);
}

/// Slowness and overflow mostly take two shapes at once, such as large values and a low threshold.
fn add_pairs(list: &mut List, start: &[Feature], shapes: &[Feature], topic: Topic) {
    let mut shapes: Vec<&Feature> = shapes.iter().collect();
    shapes.retain(|shape| !matches!(shape, Feature::Values(_, Pattern::Odd | Pattern::Even)));
    shapes.truncate(MOST_PAIRED);
    let worth = 4.0 / (shapes.len() as f64).max(4.0);
    for (place, &second) in shapes.iter().enumerate() {
        for &first in &shapes[..place] {
            list.add(
                topic,
                [start, &[first.clone(), second.clone()]].concat(),
                worth,
                0.0,
            );
        }
    }
}
