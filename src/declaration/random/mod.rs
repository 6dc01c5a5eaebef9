//! Random inputs that are valid by construction.
//!
//! The bytes for a version and a seed never change, as stored recipes rely on them. Tests pin them,
//! and the code may change freely while those hold. A faster solver has to count the same `work`,
//! as that decides the retries.

mod degrees;
mod dice;
mod flavor;
mod graphs;
mod lists;
pub mod points;
mod shares;

use std::fmt;
use std::io::{self, Write};

use generators::Rng;

use super::Declaration;
use super::model::{FILE, Model};
use super::solver::Solver;
use super::validate::out_of_time;
use super::write::{Guide, MAX_BYTES, Stuck, Writer};
use dice::Dice;

pub use dice::{Largest, usable};
pub use flavor::{Spot, uniform};

/// The version that new recipes get. A correction that changes bytes is one `if version >= N` at
/// its spot, and docs/recipes.md lists them.
pub const RANDOM_VERSION: u32 = 2;

const MAX_ATTEMPTS: usize = 2000;

/// No new attempt starts once the solver has done this much, which takes about a second.
const MAX_WORK: u64 = 12_000_000;

/// How large the counts and lengths of an input are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Up to 8 above the least that is allowed.
    Tiny,
    /// Up to 40 above it.
    Small,
    /// Up to about 1000 above it.
    Middle,
    /// At or next to the bounds.
    Full,
}

#[derive(Debug)]
pub enum RandomError {
    UnknownVersion(u32),
    /// No input meets all of these constraints.
    Impossible(Vec<String>),
    /// There may be a valid input, but none was found; mostly this constraint stood in the way.
    NotFound(Option<String>),
    TooLong,
    Io(io::Error),
}

impl fmt::Display for RandomError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "there is no version {version} of the random generator; this setter has 1 to {RANDOM_VERSION}"
                )
            }
            Self::Impossible(constraints) => match constraints.split_last() {
                None => f.write_str("no input fits the layout"),
                Some((last, [])) => write!(f, "no input can satisfy `{last}`"),
                Some((last, others)) => write!(
                    f,
                    "no input can satisfy `{last}` together with `{}`",
                    others.join("` and `")
                ),
            },
            Self::NotFound(constraint) => {
                let what = constraint
                    .as_ref()
                    .map_or("the constraints".to_owned(), |text| format!("`{text}`"));
                write!(
                    f,
                    "found no input that satisfies {what}; if there is one, it needs a generator program"
                )
            }
            Self::TooLong => write!(
                f,
                "the input would be longer than {} MiB; bound its counts",
                MAX_BYTES >> 20
            ),
            Self::Io(error) if error.kind() == io::ErrorKind::TimedOut => error.fmt(f),
            Self::Io(error) => write!(f, "cannot write the input: {error}"),
        }
    }
}

impl std::error::Error for RandomError {}

/// How hard to try for an input.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub attempts: usize,
    pub work: u64,
    pub max_bytes: usize,
}

const FULL_EFFORT: Effort = Effort {
    attempts: MAX_ATTEMPTS,
    work: MAX_WORK,
    max_bytes: MAX_BYTES,
};

pub(super) fn generate(
    model: &Model,
    guide: &Guide,
    seed: u64,
    size: Option<Size>,
    effort: Effort,
) -> Result<Vec<u8>, RandomError> {
    let mut seeds = Rng::new(seed);
    let mut writer = Writer::new(model, guide);
    writer.max_bytes = effort.max_bytes;
    let mut blames = vec![0; model.sources.len()];
    let mut too_long = 0;
    for attempt in 0..effort.attempts {
        // What is hard to meet by luck is easier in a small input, and in a plain one.
        let size = match attempt {
            ..6 if writer.solver.work < effort.work / 2 => size,
            _ => *seeds.pick(&[
                size,
                Some(Size::Tiny),
                Some(Size::Tiny),
                size.filter(|size| *size == Size::Tiny)
                    .or(Some(Size::Small)),
            ]),
        };
        let naturalness = if attempt == 0 { 0.25 } else { 0.6 };
        writer.solver.blamed = None;
        match writer.write(&mut Dice::new(
            model,
            guide,
            seeds.bits(),
            size,
            naturalness,
        )) {
            Ok(input) => return Ok(input),
            Err(Stuck::TooLong) => too_long += 1,
            // A smaller attempt would make the bytes depend on the speed of the machine.
            Err(Stuck::OutOfTime) => {
                let what = "checking a drawn input takes longer than `generator-time`";
                return Err(RandomError::Io(out_of_time(what)));
            }
            Err(Stuck::Blocked) => writer
                .solver
                .blamed
                .iter()
                .for_each(|source| blames[*source] += 1),
        }
        if attempt == 0 && Solver::survey(model, FILE).is_none() {
            return Err(RandomError::Impossible(
                conflict(model)
                    .into_iter()
                    .map(|id| model.sources[id].clone())
                    .collect(),
            ));
        }
        if writer.solver.work > effort.work || too_long > 8 {
            break;
        }
    }
    let worst = (0..blames.len())
        .max_by_key(|source| blames[*source])
        .filter(|source| blames[*source] > too_long);
    Err(match worst {
        None if too_long > 0 => RandomError::TooLong,
        _ => RandomError::NotFound(worst.map(|source| model.sources[source].clone())),
    })
}

/// Constraints that contradict each other, and no longer do if any one is left out.
fn conflict(model: &Model) -> Vec<usize> {
    let (mut rest, mut needed) = (model.clone(), Vec::new());
    for source in 0..model.sources.len() {
        let fewer = rest.without(|rule| rule.source == source);
        if Solver::survey(&fewer, FILE).is_none() {
            rest = fewer;
        } else {
            needed.push(source);
        }
    }
    needed
}

impl Declaration {
    /// Writes a valid input, always the same for a version and a seed, or else nothing.
    pub fn random(&self, version: u32, seed: u64, out: &mut dyn Write) -> Result<(), RandomError> {
        out.write_all(&self.generate(version, seed, None)?)
            .map_err(RandomError::Io)
    }

    /// Like [`Declaration::random`], but of a given size as far as the constraints allow.
    pub fn sample(&self, version: u32, seed: u64, size: Size) -> Result<Vec<u8>, RandomError> {
        self.generate(version, seed, Some(size))
    }

    fn generate(
        &self,
        version: u32,
        seed: u64,
        size: Option<Size>,
    ) -> Result<Vec<u8>, RandomError> {
        match version {
            1..=RANDOM_VERSION => generate(&self.model, self.guide(), seed, size, FULL_EFFORT),
            _ => Err(RandomError::UnknownVersion(version)),
        }
    }

    /// An input with every size at its most and with evenly spread values, or else any large one.
    pub(super) fn largest(&self, seed: u64, largest: &Largest) -> Option<Vec<u8>> {
        let (model, guide) = (&*self.model, self.guide());
        let mut seeds = Rng::new(seed);
        let mut writer = Writer::new(model, guide);
        for _ in 0..4 {
            let dice = Dice::new(model, guide, seeds.bits(), Some(Size::Full), 0.25);
            match writer.write(&mut dice.aiming_at(largest)) {
                Ok(input) => return Some(input),
                Err(Stuck::OutOfTime) => return None,
                Err(Stuck::Blocked | Stuck::TooLong) => {}
            }
        }
        generate(model, guide, seed, Some(Size::Full), FULL_EFFORT).ok()
    }

    /// Up to `count` different valid inputs that are quick to make and to read. They favour the ends
    /// of ranges, and include some at the bounds if those are short.
    pub fn small_inputs(&self, seed: u64, count: usize) -> Vec<Vec<u8>> {
        let effort = Effort {
            attempts: 40,
            work: 100_000,
            max_bytes: 1 << 16,
        };
        let (mut seeds, mut inputs) = (Rng::new(seed), Vec::new());
        for size in [Size::Tiny, Size::Full, Size::Tiny, Size::Small]
            .into_iter()
            .cycle()
            .take(3 * count)
        {
            let input = generate(&self.model, self.guide(), seeds.bits(), Some(size), effort);
            match input {
                Ok(input) if !inputs.contains(&input) => inputs.push(input),
                Err(RandomError::Impossible(_)) => break,
                _ => {}
            }
            if inputs.len() == count {
                break;
            }
        }
        inputs
    }
}
