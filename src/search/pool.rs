//! The inputs worth keeping and breeding from: a few for each answer, size, parity and shape.
//!
//! Parents are drawn by shelf and not by count, so an answer that random inputs almost never give
//! gets more of the search than the common one. That is how rare answers reach full size.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use generators::Rng;

use super::profile::{Level, VARIED};
use super::specimen::{Lineage, Specimen};

/// Of larger inputs a niche keeps just one.
const BULKY_BYTES: usize = 4 << 20;

const SHORT_BYTES: usize = 400;

#[derive(Default)]
pub struct Pool {
    shelves: BTreeMap<Class, Shelf>,
    /// How often inputs drawn without regard to their answers had each kind and parity.
    drawn: BTreeMap<(String, bool), u32>,
    /// How often each kind of answer came with each shape, and under `""` how often in all.
    shaped: BTreeMap<String, BTreeMap<String, u32>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    level: Level,
    kind: String,
    odd: bool,
    at_edge: bool,
    is_bare: bool,
}

#[derive(Default)]
struct Shelf {
    arrivals: u64,
    niches: BTreeMap<Niche, Vec<Arc<Specimen>>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Niche {
    /// Exact for small sizes, and then by powers of two.
    Size(u64),
    Trait(String),
    /// Any short input, to fill tests of many cases with.
    Short,
    NearMiss {
        grown: bool,
    },
    Record(Record),
}

/// What an input can be the most of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Record {
    Slowest,
    Longest,
    HighestAnswer,
    LowestAnswer,
}

impl Record {
    pub const ALL: [Record; 4] = [
        Record::Slowest,
        Record::Longest,
        Record::HighestAnswer,
        Record::LowestAnswer,
    ];

    pub fn score(self, specimen: &Specimen) -> Option<f64> {
        match self {
            Record::Slowest => Some(specimen.time.as_secs_f64()),
            Record::Longest => Some(specimen.input.len() as f64),
            Record::HighestAnswer => specimen.magnitude,
            Record::LowestAnswer => specimen.magnitude.map(|magnitude| -magnitude),
        }
    }
}

impl Pool {
    pub fn add(&mut self, specimen: &Arc<Specimen>, rng: &mut Rng) {
        let profile = &specimen.profile;
        let class = Class {
            level: profile.level,
            kind: specimen.kind.clone(),
            odd: profile.is_odd(),
            at_edge: specimen.lineage == Lineage::Edge,
            is_bare: profile.is_bare,
        };
        if specimen.lineage == Lineage::Drawn && profile.level > Level::Tiny && profile.cases == 1 {
            *self
                .drawn
                .entry((class.kind.clone(), class.odd))
                .or_default() += 1;
        }
        if profile.level > Level::Tiny && profile.cases == 1 && !profile.is_bare {
            let shapes = self.shaped.entry(class.kind.clone()).or_default();
            for shape in profile.shapes.iter().chain([&String::new()]) {
                *shapes.entry(shape.clone()).or_default() += 1;
            }
        }
        let shelf = self.shelves.entry(class).or_default();
        shelf.arrivals += 1;
        let rung = if profile.size <= 32 {
            profile.size
        } else {
            profile.size.next_power_of_two()
        };
        let mut niches = vec![(Niche::Size(rung), 3)];
        niches.extend(profile.shapes.iter().chain(&profile.bounds).map(|name| {
            (
                Niche::Trait(name.clone()),
                if name == VARIED { 8 } else { 2 },
            )
        }));
        if let Lineage::NearMiss { grown } = specimen.lineage
            && !profile.is_bare
        {
            niches.push((Niche::NearMiss { grown }, 16));
        }
        if specimen.input.len() <= SHORT_BYTES {
            niches.push((Niche::Short, 100));
        }
        for (niche, room) in niches {
            let members = shelf.niches.entry(niche).or_default();
            if members.is_empty() || (members.len() < room && specimen.input.len() < BULKY_BYTES) {
                members.push(specimen.clone());
            } else if rng.chance(0.4) {
                // Newcomers push out old members, so that a shelf drifts away from its first find.
                let old = rng.int(0..members.len());
                members[old] = specimen.clone();
            }
        }
        for record in Record::ALL
            .into_iter()
            .filter(|record| record.score(specimen).is_some())
        {
            let holder = shelf.niches.entry(Niche::Record(record)).or_default();
            if holder
                .first()
                .is_none_or(|holder| record.score(holder) < record.score(specimen))
            {
                *holder = vec![specimen.clone()];
            }
        }
    }

    /// An input of this level, more likely one with a rare answer.
    pub fn pick(&self, level: Level, rng: &mut Rng) -> Option<Arc<Specimen>> {
        self.pick_by(rng, |class, shelf| {
            (class.level == level).then_some(shelf.arrivals)
        })
    }

    /// A smaller input, more likely one whose answer is rare at the level `target`.
    pub fn pick_below(&self, target: Level, rng: &mut Rng) -> Option<Arc<Specimen>> {
        self.pick_by(rng, |class, _| {
            let there = self.shelves.get(&Class {
                level: target,
                ..class.clone()
            });
            (class.level < target).then(|| there.map_or(0, |shelf| shelf.arrivals))
        })
    }

    fn pick_by(
        &self,
        rng: &mut Rng,
        commonness: impl Fn(&Class, &Shelf) -> Option<u64>,
    ) -> Option<Arc<Specimen>> {
        let weight = |commonness: u64| (1e6 / (commonness as f64 + 4.0).sqrt()) as u64 + 1;
        let weighted = self.shelves.iter().filter_map(|(class, shelf)| {
            let weight = weight(commonness(class, shelf)?);
            Some((
                shelf,
                if class.is_bare {
                    weight / 8 + 1
                } else {
                    weight
                },
            ))
        });
        let (shelves, weights): (Vec<&Shelf>, Vec<u64>) = weighted.unzip();
        let shelf = shelves.get(if shelves.is_empty() {
            0
        } else {
            rng.weighted(&weights)
        })?;
        // Near misses of near misses home in on the inputs that the least change upsets.
        let near = shelf
            .niches
            .get(&Niche::NearMiss { grown: false })
            .filter(|_| rng.chance(0.25));
        let members = near.or_else(|| shelf.niches.values().nth(rng.int(0..shelf.niches.len())))?;
        Some(rng.pick(members).clone())
    }

    /// Every input that it keeps, once.
    pub fn members(&self) -> Vec<Arc<Specimen>> {
        let mut seen = HashSet::new();
        let all = self
            .shelves
            .values()
            .flat_map(|shelf| shelf.niches.values().flatten());
        all.filter(|specimen| seen.insert(specimen.input.id()))
            .cloned()
            .collect()
    }

    /// Whether a shape is a sign of another kind of answer: nearly all inputs of that kind have it,
    /// and most of this kind do not. A wrong rule of thumb is likely to go by such a sign.
    pub fn is_misleading(&self, shape: &str, kind: &str) -> bool {
        let share = |shapes: &BTreeMap<String, u32>| {
            let all = shapes.get("").filter(|&&all| all >= 20)?;
            Some(f64::from(shapes.get(shape).copied().unwrap_or(0)) / f64::from(*all))
        };
        let own = self.shaped.get(kind).and_then(share);
        own.is_some_and(|own| own < 0.6)
            && self.shaped.values().filter_map(share).any(|any| any > 0.9)
    }

    /// Whether random inputs of this parity seldom give this kind of answer.
    pub fn is_rare(&self, kind: &str, odd: bool) -> bool {
        let alike = self.drawn.iter().filter(|((_, parity), _)| *parity == odd);
        let total: u32 = alike.map(|(_, count)| count).sum();
        let own = self
            .drawn
            .get(&(kind.to_owned(), odd))
            .copied()
            .unwrap_or(0);
        total >= 20 && own * 5 < total
    }
}
