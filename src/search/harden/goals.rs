//! What makes an input worth having as a test.
//!
//! Wrong solutions that nobody has written yet are stopped by variety, so worth is spread over
//! answers, sizes and shapes, and falls with each test that already has it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::search::pool::{Pool, Record};
use crate::search::profile::Level;
use crate::search::specimen::{Lineage, Specimen};

#[derive(Clone, Debug)]
pub struct Goal {
    /// Identifies the goal, and serves as a test's reason.
    pub text: String,
    pub topic: Topic,
    worth: f64,
    /// What is left of the worth each time the goal is met.
    decay: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Bound,
    Answer,
    NearMiss,
    Shape,
    Extreme,
    /// Worth little, and so met only where many cases can share a test.
    Plenty,
}

/// Gives inputs their goals, in the light of all that the search has seen.
pub struct Goals<'a> {
    pool: &'a Pool,
    /// Whether answers are a few fixed words or numbers, as opposed to computed values.
    pub is_decision: bool,
    records: BTreeMap<Record, f64>,
}

impl Goal {
    pub fn worth(&self, times_met: u32) -> f64 {
        self.worth * self.decay.powi(times_met.min(10_000) as i32)
    }
}

impl Topic {
    /// Part of the names of tests.
    pub fn word(self) -> &'static str {
        match self {
            Topic::Bound => "bound",
            Topic::Answer => "answer",
            Topic::NearMiss => "near-miss",
            Topic::Shape | Topic::Plenty => "shape",
            Topic::Extreme => "extreme",
        }
    }
}

impl<'a> Goals<'a> {
    pub fn new(pool: &'a Pool, seen: &[Arc<Specimen>]) -> Goals<'a> {
        let is_decision = seen
            .iter()
            .all(|specimen| specimen.profile.cases > 1 || specimen.kind.starts_with('`'));
        let best = |record: Record| {
            let full = seen
                .iter()
                .filter(|specimen| specimen.profile.level == Level::Full);
            Some((
                record,
                full.filter_map(|specimen| record.score(specimen))
                    .reduce(f64::max)?,
            ))
        };
        Goals {
            pool,
            is_decision,
            records: Record::ALL.into_iter().filter_map(best).collect(),
        }
    }

    pub fn of(&self, specimen: &Specimen) -> Vec<Goal> {
        let profile = &specimen.profile;
        let goal = |topic, text, worth, decay| Goal {
            text,
            topic,
            worth,
            decay,
        };
        let bound = |bound: &String| goal(Topic::Bound, bound.clone(), 10.0, 0.0);
        let mut goals: Vec<Goal> = profile.bounds.iter().map(bound).collect();
        goals.extend(
            self.records_held(specimen)
                .map(|text| goal(Topic::Extreme, text.to_owned(), 6.0, 0.0)),
        );
        let size = profile.level.name();
        let scale = match profile.level {
            Level::Tiny => 0.45,
            Level::Small => 1.0,
            Level::Middle => 0.8,
            Level::Large => 0.5,
            Level::Full => 1.5,
        };
        let shape_worth = if profile.level == Level::Full {
            1.5
        } else {
            0.4 * scale
        };
        if profile.cases > 1 {
            let shaped = |shape| {
                goal(
                    Topic::Shape,
                    format!("several cases, {size}, {shape}"),
                    0.3 * shape_worth,
                    0.0,
                )
            };
            goals.push(goal(
                Topic::Shape,
                format!("several cases, {size}"),
                3.0 * scale,
                0.3,
            ));
            goals.extend(profile.shapes.iter().map(shaped));
            return goals;
        }

        goals.push(goal(
            Topic::Plenty,
            format!("many cases, {size}"),
            0.1,
            0.995,
        ));
        let kind = &specimen.kind;
        let answer = if kind.is_empty() {
            size.to_owned()
        } else {
            format!("answer {kind}, {size}")
        };
        let answer = if specimen.lineage == Lineage::Edge {
            format!("at a limit of the validator, {answer}")
        } else {
            answer
        };
        let answer = if profile.is_bare {
            format!("{answer}, hardly any edges")
        } else {
            answer
        };
        let parity = parity(specimen);
        let is_rare = self.pool.is_rare(kind, profile.is_odd());
        // Among computed values, 1 and 2 are nothing special.
        let weight = match (self.is_decision, kind.as_str()) {
            _ if profile.is_bare => 0.15,
            (true, _) if is_rare => 1.8,
            (false, "`1`" | "`2`") => 0.2,
            (false, _) if is_rare => 0.6,
            _ => 1.0,
        };
        if self.is_decision {
            let decay = if is_rare { 0.6 } else { 0.35 };
            goals.push(goal(
                Topic::Answer,
                format!("{answer}, {parity}"),
                6.0 * scale * weight,
                decay,
            ));
        } else {
            goals.push(goal(
                Topic::Answer,
                answer.clone(),
                6.0 * scale * weight,
                if is_rare { 0.3 } else { 0.7 },
            ));
            goals.push(goal(
                Topic::Shape,
                format!("{size}, {parity}"),
                2.0 * scale,
                0.0,
            ));
        }
        if let Lineage::NearMiss { grown } = specimen.lineage {
            let worth = if grown { 4.0 } else { 6.0 } * scale * weight.min(1.0);
            goals.push(goal(
                Topic::NearMiss,
                format!("near miss: {answer}, {parity}"),
                worth,
                if self.is_decision { 0.7 } else { 0.3 },
            ));
        }
        let shaped = |shape: &String| {
            let (word, worth, decay) = match self.pool.is_misleading(shape, kind) {
                true => ("despite ", 3.0 * scale, 0.5),
                false => ("", shape_worth, 0.15),
            };
            let text = format!("{answer}, {word}{shape}");
            goal(Topic::Shape, text, worth * weight, decay)
        };
        // A tiny input has every shape at once.
        goals.extend(
            profile
                .shapes
                .iter()
                .filter(|_| profile.level > Level::Tiny)
                .map(shaped),
        );
        goals
    }

    /// The fixed answers that were seen, but never with some parity or never at full size.
    pub fn unseen_answers(&self, seen: &[Arc<Specimen>]) -> Vec<String> {
        let answered = || {
            seen.iter()
                .filter(|specimen| self.is_decision && !specimen.kind.is_empty())
        };
        let kinds: BTreeSet<&String> = answered().map(|specimen| &specimen.kind).collect();
        let mut unseen = Vec::new();
        for (kind, odd) in kinds
            .into_iter()
            .flat_map(|kind| [(kind, false), (kind, true)])
        {
            let alike = || answered().filter(|specimen| specimen.profile.is_odd() == odd);
            let Some(example) = alike().max_by_key(|specimen| specimen.profile.level) else {
                continue;
            };
            match alike()
                .filter(|specimen| specimen.kind == *kind)
                .map(|specimen| specimen.profile.level)
                .max()
            {
                None => unseen.push(format!("answer {kind}, {}", parity(example))),
                Some(level) if level < Level::Full && example.profile.level == Level::Full => {
                    unseen.push(format!(
                        "answer {kind}, {}, {}",
                        Level::Full.name(),
                        parity(example)
                    ));
                }
                Some(_) => {}
            }
        }
        unseen
    }

    /// The records that an input comes close to.
    fn records_held(&self, specimen: &Specimen) -> impl Iterator<Item = &'static str> {
        self.records.iter().filter_map(move |(&record, &best)| {
            let (text, slack) = match record {
                // Times this short say nothing.
                Record::Slowest if best > 0.02 => ("the slowest input found", 0.4),
                Record::Longest => ("the longest input found", 0.1),
                Record::HighestAnswer if !self.is_decision => ("the highest answer found", 0.02),
                Record::LowestAnswer if !self.is_decision => {
                    ("the lowest answer found at full size", 0.02)
                }
                _ => return None,
            };
            let is_close = record.score(specimen)? >= best - slack * best.abs();
            (is_close && specimen.profile.level == Level::Full).then_some(text)
        })
    }
}

fn parity(specimen: &Specimen) -> String {
    format!(
        "{} {}",
        specimen.profile.size_name,
        if specimen.profile.is_odd() {
            "odd"
        } else {
            "even"
        }
    )
}
