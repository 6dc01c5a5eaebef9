//! Looks for inputs that stop the suspects that the tests let through.
//!
//! A mutant that few inputs stop marks a fine point of the problem. Other wrong solutions may miss
//! that point only on large inputs, so each is hunted at full size too.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use generators::Rng;

use super::suspects::Suspect;
use crate::engine::Digest;
use crate::search::Lab;
use crate::search::explorer::Explorer;
use crate::search::profile::Level;
use crate::search::schedule::{Shares, Turn};
use crate::search::specimen::Specimen;

pub struct Hunt<'a> {
    lab: &'a Lab,
    suspects: &'a [&'a Suspect],
    shares: Shares<(usize, Level)>,
    trails: Mutex<Vec<Trail>>,
}

#[derive(Clone, Default)]
pub struct Trail {
    /// The shortest input that is known to stop it, and one of full size.
    pub shortest: Option<Arc<Specimen>>,
    pub full: Option<Arc<Specimen>>,
    tried: HashSet<Digest>,
}

impl<'a> Hunt<'a> {
    pub fn new(lab: &'a Lab, suspects: &'a [&'a Suspect]) -> Hunt<'a> {
        let weight = |level| match level {
            Level::Small | Level::Full => 3.0,
            _ => 1.0,
        };
        let quarries = Level::ALL.into_iter().flat_map(|level| {
            (0..suspects.len()).map(move |suspect| ((suspect, level), weight(level)))
        });
        Hunt {
            lab,
            suspects,
            shares: Shares::new(quarries),
            trails: Mutex::new(vec![Trail::default(); suspects.len()]),
        }
    }

    pub fn turn(&self, explorer: &Explorer, rng: &mut Rng) -> Turn {
        self.shares.turn(|(suspect, level)| {
            let (shortest, is_done) = {
                let trail = &self.trails.lock().unwrap()[suspect];
                let wants_full =
                    level == Level::Full && self.suspects[suspect].culprit.mutant.is_some();
                (
                    trail.shortest.clone(),
                    if wants_full {
                        trail.full.is_some()
                    } else {
                        trail.shortest.is_some()
                    },
                )
            };
            if is_done {
                return Turn::Exhausted;
            }
            let candidate = self.proven(suspect, level).or_else(|| match shortest {
                Some(known) if rng.chance(0.5) => explorer.grow(&known, level, rng)?.valid(),
                _ => explorer.pool.lock().unwrap().pick(level, rng),
            });
            let Some(candidate) = candidate.filter(|own| {
                self.trails.lock().unwrap()[suspect]
                    .tried
                    .insert(own.input.id())
            }) else {
                return Turn::Idle;
            };
            if candidate.input.is_savable()
                && self.suspects[suspect].is_stopped_by(self.lab, &candidate)
            {
                self.trails.lock().unwrap()[suspect].note(candidate);
            }
            Turn::Taken
        })
    }

    /// An input that has stopped another suspect, and that this one has yet to see.
    fn proven(&self, suspect: usize, level: Level) -> Option<Arc<Specimen>> {
        let trails = self.trails.lock().unwrap();
        let mut proven = trails
            .iter()
            .flat_map(|trail| trail.shortest.iter().chain(&trail.full));
        proven
            .find(|own| {
                own.profile.level == level && !trails[suspect].tried.contains(&own.input.id())
            })
            .cloned()
    }

    pub fn into_trails(self) -> Vec<Trail> {
        self.trails.into_inner().unwrap()
    }
}

impl Trail {
    fn note(&mut self, stopper: Arc<Specimen>) {
        if stopper.profile.level == Level::Full {
            self.full = Some(stopper.clone());
        }
        if self
            .shortest
            .as_ref()
            .is_none_or(|known| stopper.input.len() < known.input.len())
        {
            self.shortest = Some(stopper);
        }
    }
}
