//! The candidates worth keeping, and making new inputs from: a few for each answer, size and shape.
//!
//! Parents are drawn by class and not by count, so an answer that random inputs almost never give
//! gets more of the search than the common one. That is how rare answers reach full size.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use generators::Rng;

use super::answer::AnswerKind;
use super::candidate::{Candidate, Found};
use super::feature::{Feature, Level, Name, Record};

/// Of larger inputs, one is kept for each reason.
const BULKY_BYTES: usize = 4 << 20;
const SHORT_BYTES: usize = 400;
/// Fewer inputs than this do not tell what is common.
const LEAST_SAMPLE: u32 = 20;

#[derive(Default)]
pub struct Pool {
    classes: BTreeMap<Class, Members>,
    /// How often inputs that were drawn at random had each kind of answer, and an odd size.
    drawn: BTreeMap<(Option<AnswerKind>, bool), u32>,
    shapes: BTreeMap<Option<AnswerKind>, ShapeCounts>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    level: Level,
    kind: Option<AnswerKind>,
    is_odd: bool,
    is_at_validator_limit: bool,
    is_bare: bool,
}

#[derive(Default)]
struct Members {
    /// How many were ever added.
    added: u64,
    kept: BTreeMap<KeptFor, Vec<Arc<Candidate>>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum KeptFor {
    /// Exact for small sizes, and then by powers of two.
    Size(u64),
    Feature(Feature),
    /// Any short input, to fill tests of many cases with.
    Short,
    NearMiss {
        grown: bool,
    },
    /// With the number of bits of the value.
    Threshold(Name, u32),
}

/// How many inputs had one kind of answer, and how many of those had each shape.
#[derive(Default)]
struct ShapeCounts {
    inputs: u32,
    with: BTreeMap<Feature, u32>,
}

impl Pool {
    pub fn add(&mut self, candidate: &Arc<Candidate>, rng: &mut Rng) {
        self.count(candidate);
        let class = Class {
            level: candidate.profile.level,
            kind: candidate.kind().cloned(),
            is_odd: candidate.profile.is_odd(),
            is_at_validator_limit: candidate.found == Found::ValidatorLimit,
            is_bare: candidate.profile.is_bare,
        };
        let members = self.classes.entry(class).or_default();
        members.added += 1;
        for (reason, room) in reasons_to_keep(candidate) {
            let kept = members.kept.entry(reason).or_default();
            if kept.is_empty() || (kept.len() < room && candidate.input.len() < BULKY_BYTES) {
                kept.push(candidate.clone());
            } else if rng.chance(0.4) {
                // New inputs replace old ones, so that a class moves away from its first find.
                let old = rng.int(0..kept.len());
                kept[old] = candidate.clone();
            }
        }
        for record in Record::ALL {
            if candidate.score(record).is_none() {
                continue;
            }
            let reason = KeptFor::Feature(Feature::Record(record));
            let holder = members.kept.entry(reason).or_default();
            if holder.is_empty() || holder[0].score(record) < candidate.score(record) {
                *holder = vec![candidate.clone()];
            }
        }
    }

    fn count(&mut self, candidate: &Candidate) {
        let (profile, kind) = (&candidate.profile, candidate.kind().cloned());
        if profile.level == Level::Tiny || profile.cases != 1 {
            return;
        }
        if candidate.found == Found::Drawn {
            let key = (kind.clone(), profile.is_odd());
            *self.drawn.entry(key).or_default() += 1;
        }
        if !profile.is_bare {
            let counts = self.shapes.entry(kind).or_default();
            counts.inputs += 1;
            for shape in &profile.shapes {
                *counts.with.entry(shape.clone()).or_default() += 1;
            }
        }
    }

    /// An input of this level, more likely one with a rare answer.
    pub fn pick(&self, level: Level, rng: &mut Rng) -> Option<Arc<Candidate>> {
        let alike = self
            .classes
            .iter()
            .filter(|(class, _)| class.level == level);
        self.pick_among(alike.map(|(class, own)| (class, own.added)).collect(), rng)
    }

    /// A smaller input, more likely one whose answer is rare at the level `target`.
    pub fn pick_below(&self, target: Level, rng: &mut Rng) -> Option<Arc<Candidate>> {
        let mut classes = Vec::new();
        for class in self.classes.keys().filter(|class| class.level < target) {
            let grown = Class {
                level: target,
                ..class.clone()
            };
            classes.push((class, self.classes.get(&grown).map_or(0, |own| own.added)));
        }
        self.pick_among(classes, rng)
    }

    /// Each class comes with how common it is.
    fn pick_among(&self, classes: Vec<(&Class, u64)>, rng: &mut Rng) -> Option<Arc<Candidate>> {
        if classes.is_empty() {
            return None;
        }
        let mut weights = Vec::new();
        for &(class, commonness) in &classes {
            let scale = if class.is_bare { 1e6 / 8.0 } else { 1e6 };
            weights.push((scale / (commonness as f64 + 4.0).sqrt()) as u64 + 1);
        }
        let kept = &self.classes[classes[rng.weighted(&weights)].0].kept;
        let members = match kept.get(&KeptFor::NearMiss { grown: false }) {
            // Near misses of near misses lead to the inputs that the least change upsets.
            Some(near_misses) if rng.chance(0.25) => near_misses,
            _ => kept.values().nth(rng.int(0..kept.len()))?,
        };
        Some(rng.pick(members).clone())
    }

    /// Every input that it keeps, once.
    pub fn members(&self) -> Vec<Arc<Candidate>> {
        let (mut seen, mut all) = (HashSet::new(), Vec::new());
        for members in self.classes.values() {
            for candidate in members.kept.values().flatten() {
                if seen.insert(candidate.input.id()) {
                    all.push(candidate.clone());
                }
            }
        }
        all
    }

    /// Whether a shape is a sign of another kind of answer: nearly all inputs of that kind have it,
    /// and most of the candidate's kind do not. A wrong rule of thumb is likely to go by such a sign.
    pub fn is_misleading(&self, shape: &Feature, candidate: &Candidate) -> bool {
        let share = |counts: &ShapeCounts| {
            if counts.inputs < LEAST_SAMPLE {
                return None;
            }
            let with = counts.with.get(shape).copied().unwrap_or(0);
            Some(f64::from(with) / f64::from(counts.inputs))
        };
        match self.shapes.get(&candidate.kind().cloned()).and_then(share) {
            Some(own) if own < 0.6 => self.shapes.values().filter_map(share).any(|any| any > 0.9),
            _ => false,
        }
    }

    /// Whether random inputs of the candidate's parity seldom give its kind of answer.
    pub fn is_rare(&self, candidate: &Candidate) -> bool {
        let (mut total, mut alike) = (0, 0);
        for ((kind, is_odd), count) in &self.drawn {
            if *is_odd == candidate.profile.is_odd() {
                total += count;
                if kind.as_ref() == candidate.kind() {
                    alike += count;
                }
            }
        }
        total >= LEAST_SAMPLE && alike * 5 < total
    }
}

/// Each with the number of inputs that a class keeps for it.
fn reasons_to_keep(candidate: &Candidate) -> Vec<(KeptFor, usize)> {
    let profile = &candidate.profile;
    let size = match profile.size {
        ..=32 => profile.size,
        size => size.checked_next_power_of_two().unwrap_or(u64::MAX),
    };
    let mut reasons = vec![(KeptFor::Size(size), 3)];
    for feature in profile.shapes.iter().chain(&profile.bounds) {
        let room = match feature {
            Feature::ManyDifferentValues => 8,
            _ => 2,
        };
        reasons.push((KeptFor::Feature(feature.clone()), room));
    }
    if let Found::NearMiss { grown } = candidate.found
        && !profile.is_bare
    {
        reasons.push((KeptFor::NearMiss { grown }, 16));
    }
    if let Some(threshold) = &candidate.threshold {
        let bits = u64::BITS - threshold.values[0].unsigned_abs().leading_zeros();
        reasons.push((KeptFor::Threshold(threshold.name.clone(), bits), 4));
    }
    if candidate.input.len() <= SHORT_BYTES {
        reasons.push((KeptFor::Short, 100));
    }
    reasons
}
