//! What makes an input worth having as a test.
//!
//! Wrong solutions that nobody has written yet are stopped by variety, so worth is spread over
//! answers, sizes and shapes, and falls with each test that already has it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::search::pool::{Pool, Record};
use crate::search::profile::{Level, Profile, SMALL_FROM_LARGE, VARIED};
use crate::search::specimen::{Lineage, Specimen};

/// Of the shapes of one input, so that their pairs stay few.
const MOST_COMBINED: usize = 30;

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
    /// Worth little, and no reason to give for a test.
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
    fn new(topic: Topic, text: String, worth: f64, decay: f64) -> Goal {
        Goal {
            text,
            topic,
            worth,
            decay,
        }
    }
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
        let bound = |bound: &String| Goal::new(Topic::Bound, bound.clone(), 10.0, 0.0);
        let record = |text: &str| Goal::new(Topic::Extreme, text.to_owned(), 6.0, 0.0);
        let mut goals: Vec<Goal> = profile.bounds.iter().map(bound).collect();
        goals.extend(self.records_held(specimen).map(record));
        if profile.cases > 1 {
            goals.extend(of_several_cases(profile));
            return goals;
        }
        let (class, weight) = (class_of(specimen), self.weight(specimen));
        goals.push(plenty(specimen));
        goals.extend(self.of_answer(specimen, &class, weight));
        // A tiny input has every shape at once.
        if profile.level > Level::Tiny {
            let shaped = |shape: &String| self.of_shape(specimen, shape, &class, weight);
            goals.extend(profile.shapes.iter().map(shaped));
        }
        if profile.level == Level::Full && !self.is_decision && !profile.is_bare {
            goals.extend(combinations(&profile.shapes));
        }
        goals
    }

    /// How much the tests need inputs with this kind of answer.
    fn weight(&self, specimen: &Specimen) -> f64 {
        match (self.is_decision, specimen.kind.as_str()) {
            _ if specimen.profile.is_bare => 0.15,
            (true, _) if self.is_rare(specimen) => 1.8,
            // Among computed values, 1 and 2 are nothing special.
            (false, "`1`" | "`2`") => 0.1,
            (false, _) if self.is_rare(specimen) => 0.6,
            _ => 1.0,
        }
    }

    fn is_rare(&self, specimen: &Specimen) -> bool {
        self.pool.is_rare(&specimen.kind, specimen.profile.is_odd())
    }

    fn of_answer(&self, specimen: &Specimen, class: &str, weight: f64) -> Vec<Goal> {
        let (level, parity) = (specimen.profile.level, parity(specimen));
        let (size, scale, is_rare) = (level.name(), scale(level), self.is_rare(specimen));
        let (text, decay, near_decay) = match self.is_decision {
            true => (
                format!("{class}, {parity}"),
                if is_rare { 0.6 } else { 0.35 },
                0.7,
            ),
            false => (class.to_owned(), if is_rare { 0.3 } else { 0.75 }, 0.3),
        };
        let mut goals = Vec::new();
        if let Lineage::NearMiss { grown } = specimen.lineage {
            let worth = if grown { 4.0 } else { 6.0 } * scale * weight.min(1.0);
            goals.push(Goal::new(
                Topic::NearMiss,
                format!("near miss: {text}"),
                worth,
                near_decay,
            ));
        }
        goals.push(Goal::new(Topic::Answer, text, 6.0 * scale * weight, decay));
        if !self.is_decision {
            goals.push(Goal::new(
                Topic::Shape,
                format!("{size}, {parity}"),
                2.0 * scale,
                0.0,
            ));
        }
        if let Some(magnitude) = specimen
            .magnitude
            .filter(|own| !self.is_decision && own.abs() >= 10.0)
        {
            let text = format!(
                "{size}, an answer of {} digits",
                magnitude.abs().log10() as u32 + 1
            );
            goals.push(Goal::new(Topic::Shape, text, 0.7 * scale, 0.0));
        }
        goals
    }

    fn of_shape(&self, specimen: &Specimen, shape: &str, class: &str, weight: f64) -> Goal {
        let level = specimen.profile.level;
        let (word, worth, decay) = match shape {
            _ if self.pool.is_misleading(shape, &specimen.kind) => {
                ("despite ", 3.0 * scale(level), 0.5)
            }
            SMALL_FROM_LARGE if !self.is_decision => ("", 3.0 * scale(level), 0.5),
            VARIED if level == Level::Full && !self.is_decision => ("", 3.0, 0.9),
            _ => ("", shape_worth(level), 0.15),
        };
        Goal::new(
            Topic::Shape,
            format!("{class}, {word}{shape}"),
            worth * weight,
            decay,
        )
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

/// Such as "answer `NO`, full size".
fn class_of(specimen: &Specimen) -> String {
    let answer = format!("answer {}", specimen.kind);
    let parts = [
        (
            specimen.lineage == Lineage::Edge,
            "at a limit of the validator",
        ),
        (!specimen.kind.is_empty(), &answer),
        (true, specimen.profile.level.name()),
        (specimen.profile.is_bare, "hardly any edges"),
    ];
    let parts = parts
        .into_iter()
        .filter_map(|(holds, part)| holds.then_some(part));
    parts.collect::<Vec<_>>().join(", ")
}

fn of_several_cases(profile: &Profile) -> Vec<Goal> {
    let (level, class) = (
        profile.level,
        format!("several cases, {}", profile.level.name()),
    );
    let shaped = |shape| {
        Goal::new(
            Topic::Shape,
            format!("{class}, {shape}"),
            0.3 * shape_worth(level),
            0.0,
        )
    };
    let mut goals: Vec<Goal> = profile.shapes.iter().map(shaped).collect();
    goals.push(Goal::new(Topic::Shape, class, 3.0 * scale(level), 0.3));
    goals
}

/// Cases to fill shared tests with; first of all those that a small change upsets.
fn plenty(specimen: &Specimen) -> Goal {
    let (word, worth) = specimen
        .lineage
        .word()
        .map_or(("any", 0.07), |word| (word, 0.15));
    let text = format!("many cases, {}, {word}", specimen.profile.level.name());
    Goal::new(Topic::Plenty, text, worth, 0.99)
}

/// Slowness and overflow mostly take two traits at once, such as large values and a low threshold.
fn combinations(shapes: &[String]) -> Vec<Goal> {
    let mut shapes: Vec<&String> = shapes.iter().collect();
    shapes.retain(|shape| !shape.ends_with(" odd") && !shape.ends_with(" even"));
    let worth = 4.0 / (shapes.len() as f64).max(4.0);
    let mut goals = Vec::new();
    for (place, first) in shapes.iter().enumerate().take(MOST_COMBINED) {
        let paired = |second| Goal::new(Topic::Plenty, format!("{first} and {second}"), worth, 0.0);
        goals.extend(shapes[..place].iter().map(paired));
    }
    goals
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
