//! Where new inputs come from, and how the time is shared between those sources.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use generators::Rng;

use super::command::{Command, Lean, seed};
use super::examine::{Examined, PARSED_BYTES};
use super::pool::Pool;
use super::profile::Level;
use super::schedule::{Shares, Turn};
use super::specimen::{Lineage, Specimen};
use super::{Input, Lab, text};
use crate::declaration::{RANDOM_VERSION, Reach, Size, Step};
use crate::engine::Digest;

#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// The problem's tests, shortest first.
    Tests,
    /// All inputs, smallest first.
    Enumerate,
    Draw(Size),
    Generate(Lean),
    Change(Level),
    /// Towards this level, from below.
    Grow(Level),
    Shuffle(Level),
    /// To the limits that only a validator program knows.
    Edge,
}

/// The weights of an even-handed search. Work at full size is slow, and needs the most time.
pub const EVERYWHERE: [(Source, f64); 22] = [
    (Source::Enumerate, 2.0),
    (Source::Tests, 2.0),
    (Source::Draw(Size::Tiny), 0.7),
    (Source::Draw(Size::Small), 1.2),
    (Source::Draw(Size::Middle), 0.7),
    (Source::Draw(Size::Full), 1.2),
    (Source::Generate(Lean::Low), 1.0),
    (Source::Generate(Lean::Anywhere), 0.7),
    (Source::Generate(Lean::High), 0.7),
    (Source::Change(Level::Tiny), 0.3),
    (Source::Change(Level::Small), 1.5),
    (Source::Change(Level::Middle), 1.0),
    (Source::Change(Level::Large), 0.6),
    (Source::Change(Level::Full), 2.0),
    (Source::Grow(Level::Small), 0.4),
    (Source::Grow(Level::Middle), 0.6),
    (Source::Grow(Level::Large), 0.5),
    (Source::Grow(Level::Full), 2.5),
    (Source::Shuffle(Level::Small), 0.2),
    (Source::Shuffle(Level::Middle), 0.1),
    (Source::Shuffle(Level::Full), 0.5),
    (Source::Edge, 4.0),
];

/// Past this many, inputs are forgotten, and some may be tried again.
const MOST_REMEMBERED: usize = 2_000_000;

/// Small inputs go first for this long each: they find most failures, and larger ones grow from them.
const HEAD_START: Duration = Duration::from_millis(60);
const PUSHED_BYTES: usize = 1000;

type Enumeration<'a> = Box<dyn Iterator<Item = Vec<u8>> + Send + 'a>;

pub struct Explorer<'a> {
    lab: &'a Lab,
    pub pool: Mutex<Pool>,
    shares: Shares<Source>,
    seen: Mutex<HashSet<Digest>>,
    enumeration: Mutex<Enumeration<'a>>,
    tests: Vec<usize>,
    next_test: AtomicUsize,

    /// Whether to pass over inputs that could not become tests.
    pub savable_only: bool,
}

impl Source {
    fn is_slow(self) -> bool {
        match self {
            Source::Draw(size) => matches!(size, Size::Middle | Size::Full),
            Source::Generate(lean) => lean != Lean::Low,
            Source::Change(level) | Source::Grow(level) | Source::Shuffle(level) => {
                level > Level::Middle
            }
            Source::Tests | Source::Enumerate | Source::Edge => false,
        }
    }
}

impl<'a> Explorer<'a> {
    /// Takes those of `sources` that the problem allows.
    pub fn new(lab: &'a Lab, sources: impl IntoIterator<Item = (Source, f64)>) -> Explorer<'a> {
        let is_open = |(source, _): &(Source, f64)| match source {
            Source::Tests => true,
            Source::Generate(_) => !lab.problem.search.recipes.is_empty(),
            Source::Change(_) | Source::Edge => lab.can_validate(),
            _ => lab.declaration.is_some(),
        };
        let mut tests: Vec<usize> = (0..lab.tests.len()).collect();
        tests.sort_by_key(|&test| lab.tests[test].len());
        Explorer {
            lab,
            pool: Mutex::default(),
            shares: Shares::new(sources.into_iter().filter(is_open))
                .holding_back(HEAD_START, Source::is_slow),
            seen: Mutex::default(),
            enumeration: Mutex::new(Box::new(
                lab.declaration
                    .iter()
                    .flat_map(|declaration| declaration.enumerate()),
            )),
            tests,
            next_test: AtomicUsize::new(0),

            savable_only: false,
        }
    }

    /// Examines one new input and hands it to `consider`, whose time counts for the input's source.
    pub fn turn(&self, rng: &mut Rng, consider: impl FnOnce(Examined)) -> Turn {
        if self.lab.is_spent() {
            return Turn::Exhausted;
        }
        self.shares.turn(|source| match self.explore(source, rng) {
            Ok(examined) => {
                consider(examined);
                Turn::Taken
            }
            Err(turn) => turn,
        })
    }

    fn explore(&self, source: Source, rng: &mut Rng) -> Result<Examined, Turn> {
        let parent = |level, rng: &mut Rng| self.pool.lock().unwrap().pick(level, rng);
        let examined = match source {
            Source::Tests => {
                let test = self
                    .tests
                    .get(self.next_test.fetch_add(1, Ordering::Relaxed))
                    .ok_or(Turn::Exhausted)?;
                Some(self.keep(self.lab.examine_test(*test), rng))
            }
            Source::Enumerate => {
                // Finding the next one can take a while, and is no reason for other threads to wait.
                let next = self.enumeration.try_lock().or(Err(Turn::Idle))?.next();
                let next = next.ok_or(Turn::Exhausted)?;
                self.admit(Input::plain(next), Lineage::Other, rng)
            }
            Source::Draw(size) => self
                .draw(size, rng)
                .and_then(|input| self.admit(input, Lineage::Drawn, rng)),
            Source::Generate(lean) => {
                let command = Command::draw(rng.pick(&self.lab.problem.search.recipes), lean, rng);
                let input = self
                    .lab
                    .generate(command)
                    .map(|input| self.often_one_case(input, rng));
                input.and_then(|input| self.admit(input, Lineage::Other, rng))
            }
            Source::Change(level) => {
                parent(level, rng).and_then(|parent| self.change(&parent, rng))
            }
            Source::Grow(level) => {
                let parent = self.pool.lock().unwrap().pick_below(level, rng);
                parent.and_then(|parent| self.grow(&parent, level, rng))
            }
            Source::Edge => {
                let parent = parent(*rng.pick(&Level::ALL), rng)
                    .filter(|_| self.lab.has_rejected.load(Ordering::Relaxed));
                parent.and_then(|parent| self.push_to_edge(&parent, rng))
            }
            Source::Shuffle(level) => parent(level, rng)
                .and_then(|parent| self.breed(&parent, &[Step::Shuffle(seed(rng))], rng)),
        };

        examined.ok_or(Turn::Idle)
    }

    fn push_to_edge(&self, parent: &Specimen, rng: &mut Rng) -> Option<Examined> {
        let is_short = parent.input.len() <= PUSHED_BYTES && parent.profile.cases == 1;
        let input = is_short.then(|| parent.input.bytes())?;
        let declaration = self.lab.declaration.as_ref();
        let is_declared = |input: &[u8]| declaration.is_none_or(|own| own.is_valid(input));
        let edge = text::push_to_edge(&input, rng, is_declared, |input| self.lab.is_valid(input))?;
        self.admit(Input::plain(edge), Lineage::Edge, rng)
    }

    fn draw(&self, size: Size, rng: &mut Rng) -> Option<Input> {
        let step = Step::Draw(size, seed(rng));
        let input = Input::derived(
            None,
            step,
            self.lab
                .declaration
                .as_ref()?
                .apply(RANDOM_VERSION, &step, &[])?,
        );
        Some(self.often_one_case(input, rng))
    }

    /// Only an input of one case has an answer to steer by.
    fn often_one_case(&self, input: Input, rng: &mut Rng) -> Input {
        let declaration = self
            .lab
            .declaration
            .as_ref()
            .filter(|_| input.len() <= PARSED_BYTES && rng.chance(0.6));
        let cases = declaration
            .and_then(|declaration| declaration.split(&input.bytes()))
            .filter(|cases| cases.len() > 1);
        cases
            .map(|cases| Input::plain(rng.pick(&cases).clone()))
            .filter(Input::is_savable)
            .unwrap_or(input)
    }

    pub fn change(&self, parent: &Specimen, rng: &mut Rng) -> Option<Examined> {
        if self.lab.declaration.is_some() {
            return self.breed(parent, &[Step::Change(seed(rng))], rng);
        }
        let changed = (parent.input.len() <= PARSED_BYTES)
            .then(|| text::change(&parent.input.bytes(), rng))??;
        self.admit_child(parent, Input::plain(changed), Step::Change(0), rng)
    }

    pub fn grow(&self, parent: &Specimen, target: Level, rng: &mut Rng) -> Option<Examined> {
        let reaches: &[Reach] = match target {
            Level::Full if parent.profile.level == Level::Large => &[Reach::Full, Reach::Little],
            Level::Full => &[Reach::Full],
            Level::Large => &[Reach::Middle, Reach::Middle, Reach::Double, Reach::Little],
            _ => &[Reach::Little, Reach::Little, Reach::Double],
        };
        let steps = [
            Step::Grow(*rng.pick(reaches), seed(rng)),
            Step::Shuffle(seed(rng)),
        ];
        self.breed(parent, &steps[..rng.int(1..=2)], rng)
    }

    fn breed(&self, parent: &Specimen, steps: &[Step], rng: &mut Rng) -> Option<Examined> {
        let declaration = self
            .lab
            .declaration
            .as_ref()
            .filter(|_| parent.input.len() <= PARSED_BYTES)?;
        let take = |input: Input, step: &Step| {
            Some(Input::derived(
                Some(&input),
                *step,
                declaration.apply(RANDOM_VERSION, step, &input.bytes())?,
            ))
        };
        self.admit_child(
            parent,
            steps.iter().try_fold(parent.input.clone(), take)?,
            steps[0],
            rng,
        )
    }

    fn admit_child(
        &self,
        parent: &Specimen,
        input: Input,
        step: Step,
        rng: &mut Rng,
    ) -> Option<Examined> {
        let mut examined = self
            .is_new(&input)
            .then(|| self.lab.examine(input, Lineage::Other))?;
        if let Examined::Valid(child) = &mut examined {
            let is_alike = child.kind == parent.kind;
            // Another size often gives another answer, which is only notable if the first was rare.
            let is_neighbour = |child: &Specimen| {
                child.profile.cases == 1
                    && (child.profile.size == parent.profile.size
                        || (self.pool.lock().unwrap())
                            .is_rare(&parent.kind, parent.profile.is_odd()))
            };
            let lineage = match (step, parent.lineage) {
                (Step::Change(_), _) if !is_alike && is_neighbour(child) => {
                    Lineage::NearMiss { grown: false }
                }
                (Step::Grow(..), Lineage::NearMiss { .. }) if is_alike => {
                    Lineage::NearMiss { grown: true }
                }
                (Step::Shuffle(_), Lineage::NearMiss { .. }) if is_alike => parent.lineage,
                _ => Lineage::Other,
            };
            Arc::make_mut(child).lineage = lineage;
        }
        Some(self.keep(examined, rng))
    }

    /// Examines an input, unless that has been done.
    pub fn admit(&self, input: Input, lineage: Lineage, rng: &mut Rng) -> Option<Examined> {
        self.is_new(&input)
            .then(|| self.keep(self.lab.examine(input, lineage), rng))
    }

    fn is_new(&self, input: &Input) -> bool {
        let mut seen = self.seen.lock().unwrap();
        if seen.len() > MOST_REMEMBERED {
            seen.clear();
        }
        (input.is_savable() || !self.savable_only) && seen.insert(input.id())
    }

    pub fn keep(&self, examined: Examined, rng: &mut Rng) -> Examined {
        if let Examined::Valid(specimen) = &examined {
            self.seen.lock().unwrap().insert(specimen.input.id());
            self.pool.lock().unwrap().add(specimen, rng);
        }
        examined
    }
}
