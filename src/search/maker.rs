//! Makes new inputs, and shares the time between the ways of making them.
//!
//! An input that was made before is passed over, and each new valid one is offered to the pool. The
//! other side of a threshold is the exception: it is always evaluated, and stays with its partner.

use std::collections::HashSet;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use generators::Rng;

use super::bisect::Number;
use super::candidate::{Candidate, Found, Threshold};
use super::command::{Bias, Command, seed};
use super::evaluator::{Evaluated, PARSED_BYTES};
use super::feature::Level;
use super::input::SHORT_INPUT_BYTES;
use super::pool::Pool;
use super::schedule::{Shares, Turn};
use super::{Evaluator, Input, hashes, text};
use crate::declaration::{CounterTest, RANDOM_VERSION, Reach, ShapedPart, Size, Step};
use crate::engine::{Data, Digest};
use crate::program::Program;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The problem's tests, shortest first.
    Tests,
    /// All inputs, smallest first.
    Enumerate,
    /// Inputs that are known to stop some kind of solution, each once.
    CounterTests,
    Draw(Size),
    Generate(Bias),
    Change(Level),
    /// Towards this level, from below.
    Grow(Level),
    Shuffle(Level),
    /// Shapes for one or two parts of a random input of this size.
    Shape(Size),
    /// A number pushed to a limit that only a validator program knows.
    ValidatorLimit,
    /// Both sides of a value at which the answer changes.
    Threshold,
}

/// The weights of an even-handed search. Work at full size is slow, and needs the most time.
pub const ALL_SOURCES: [(Source, f64); 26] = [
    (Source::Enumerate, 2.0),
    (Source::Tests, 2.0),
    (Source::CounterTests, 8.0),
    (Source::Draw(Size::Tiny), 0.7),
    (Source::Draw(Size::Small), 1.2),
    (Source::Draw(Size::Middle), 0.7),
    (Source::Draw(Size::Full), 1.2),
    (Source::Generate(Bias::Low), 1.0),
    (Source::Generate(Bias::Anywhere), 0.7),
    (Source::Generate(Bias::High), 0.7),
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
    (Source::Shape(Size::Small), 0.8),
    (Source::Shape(Size::Middle), 0.8),
    (Source::ValidatorLimit, 4.0),
    (Source::Threshold, 1.5),
];

/// Past this many, inputs are forgotten, and some may be tried again.
const MOST_REMEMBERED: usize = 2_000_000;
/// Small inputs go first for this long each: they find most failures, and larger ones grow from them.
const HEAD_START: Duration = Duration::from_millis(60);
/// The most of the reference's time that the search for one threshold takes.
const BISECTION_TIME: Duration = Duration::from_secs(1);

type Enumeration<'a> = Box<dyn Iterator<Item = Vec<u8>> + Send + 'a>;

pub struct Maker<'a> {
    evaluator: &'a Evaluator,
    pub pool: Mutex<Pool>,
    shares: Shares<Source>,
    seen: Mutex<HashSet<Digest>>,
    enumeration: Mutex<Enumeration<'a>>,
    /// What is left for [`Source::Tests`] and [`Source::CounterTests`], the next one last.
    tests: Mutex<Vec<usize>>,
    counter_tests: Mutex<Vec<Step>>,
    /// Those that fit the declaration and rewrite an input.
    shapes: Vec<CounterTest>,
    /// Whether to pass over inputs that could not be saved as tests.
    pub savable_only: bool,
}

impl Source {
    fn is_slow(self) -> bool {
        match self {
            Source::Draw(size) | Source::Shape(size) => matches!(size, Size::Middle | Size::Full),
            Source::Generate(bias) => bias != Bias::Low,
            Source::Change(level) | Source::Grow(level) | Source::Shuffle(level) => {
                level > Level::Middle
            }
            Source::CounterTests => true,
            Source::Tests | Source::Enumerate | Source::ValidatorLimit | Source::Threshold => false,
        }
    }

    fn is_available(self, evaluator: &Evaluator) -> bool {
        match self {
            Source::Tests => true,
            _ if !evaluator.can_answer => false,
            Source::Generate(_) => !evaluator.problem.search.recipes.is_empty(),
            Source::Change(_) | Source::ValidatorLimit => evaluator.can_validate(),
            Source::Threshold if evaluator.problem.judging.takes_turns() => false,
            _ => evaluator.declaration().is_some(),
        }
    }
}

impl<'a> Maker<'a> {
    /// Takes those of `sources` that the problem allows.
    pub fn new(evaluator: &'a Evaluator, sources: &[(Source, f64)]) -> Maker<'a> {
        let mut sources = sources.to_vec();
        sources.retain(|(source, _)| source.is_available(evaluator));
        let mut tests: Vec<(usize, &Input)> = evaluator.tests().collect();
        tests.sort_by_key(|(_, input)| input.len());
        let declaration = evaluator.declaration().into_iter();
        let mut shapes = Vec::from_iter(declaration.clone().flat_map(|own| own.counter_tests()));
        shapes.retain(|shape| shape.part != ShapedPart::Sizes);
        let maker = Maker {
            evaluator,
            shapes,
            pool: Mutex::default(),
            shares: Shares::new(sources),
            seen: Mutex::default(),
            enumeration: Mutex::new(Box::new(declaration.flat_map(|own| own.enumerate()))),
            tests: Mutex::new(tests.into_iter().rev().map(|(test, _)| test).collect()),
            counter_tests: Mutex::default(),
            savable_only: false,
        };
        maker.hold_back_large(HEAD_START);
        maker
    }

    /// Lets each source of small inputs have this much time before large ones are made.
    pub fn hold_back_large(&self, time: Duration) {
        self.shares.hold_back(time, Source::is_slow);
    }

    /// Gives [`Source::CounterTests`] its steps: collisions for the hashes of these programs, and
    /// by turns with those the classic counter-tests.
    pub fn aimed_at(self, programs: &[&Program]) -> Maker<'a> {
        if let Some(declaration) = self.evaluator.declaration() {
            let collisions = hashes::collisions(declaration, programs)
                .into_iter()
                .enumerate();
            let classics = declaration.counter_tests().into_iter().enumerate();
            let mut steps: Vec<(usize, Step)> = collisions.collect();
            steps.extend(classics.map(|(rank, counter)| (2 * rank, counter.step)));
            steps.sort_by_key(|&(rank, _)| rank);
            *self.counter_tests.lock().unwrap() =
                steps.into_iter().rev().map(|own| own.1).collect();
        }
        self
    }

    /// Gives [`Source::CounterTests`] only the collisions for the hashes of these programs.
    pub fn with_hash_collisions(self, programs: &[&Program]) -> Maker<'a> {
        if let Some(declaration) = self.evaluator.declaration() {
            let steps = hashes::collisions(declaration, programs);
            *self.counter_tests.lock().unwrap() = steps.into_iter().rev().collect();
        }
        self
    }

    /// Hands what one source makes to `consider`, whose time counts for that source.
    pub fn turn(&self, rng: &mut Rng, consider: impl Fn(Evaluated)) -> Turn {
        self.shares.turn(|source| match self.make(source, rng) {
            Ok(evaluated) => {
                if let Evaluated::Valid(candidate) = &evaluated
                    && let Some(threshold) = &candidate.threshold
                {
                    consider(Evaluated::Valid(threshold.other_side.clone()));
                }
                consider(evaluated);
                Turn::Taken
            }
            Err(turn) => turn,
        })
    }

    /// An `Err` says why there is no input.
    fn make(&self, source: Source, rng: &mut Rng) -> Result<Evaluated, Turn> {
        let parent = |level, rng: &mut Rng| {
            let picked = self.pool.lock().unwrap().pick(level, rng);
            picked.ok_or(Turn::Idle)
        };
        let made = match source {
            Source::Tests => {
                let test = self.tests.lock().unwrap().pop().ok_or(Turn::Exhausted)?;
                let evaluated = self.evaluator.evaluate_test(test);
                let progress = &self.evaluator.progress;
                progress.inputs.fetch_add(1, Ordering::Relaxed);
                Some(self.offer_to_pool(evaluated, rng))
            }
            Source::Enumerate => {
                // Finding the next one can take a while, and is no reason for other threads to wait.
                let next = self.enumeration.try_lock().or(Err(Turn::Idle))?.next();
                let input = Input::plain(next.ok_or(Turn::Exhausted)?);
                self.evaluate_if_new(input, Found::Otherwise, rng)
            }
            Source::CounterTests => {
                let step = self
                    .counter_tests
                    .lock()
                    .unwrap()
                    .pop()
                    .ok_or(Turn::Exhausted)?;
                let input = self.apply(None, step).ok_or(Turn::Idle)?;
                self.evaluate_if_new(input, Found::Otherwise, rng)
            }
            Source::Draw(size) => {
                let drawn = self.apply(None, Step::Draw(size, seed(rng)));
                let input = self.often_one_case(drawn.ok_or(Turn::Idle)?, rng);
                self.evaluate_if_new(input, Found::Drawn, rng)
            }
            Source::Shape(size) => {
                let input = self.shaped(size, rng)?;
                self.evaluate_if_new(self.often_one_case(input, rng), Found::Otherwise, rng)
            }
            Source::Generate(bias) => {
                let template = rng.pick(&self.evaluator.problem.search.recipes);
                let generated = self.evaluator.generate(Command::draw(template, bias, rng));
                let input = self.often_one_case(generated.ok_or(Turn::Idle)?, rng);
                self.evaluate_if_new(input, Found::Otherwise, rng)
            }
            Source::Change(level) => self.change(&*parent(level, rng)?, rng),
            Source::Grow(level) => {
                let parent = self.pool.lock().unwrap().pick_below(level, rng);
                self.grow(&*parent.ok_or(Turn::Idle)?, level, rng)
            }
            Source::Shuffle(level) => {
                self.derive(&*parent(level, rng)?, &[Step::Shuffle(seed(rng))], rng)
            }
            Source::ValidatorLimit => {
                self.push_to_limit(&*parent(*rng.pick(&Level::ALL), rng)?, rng)
            }
            Source::Threshold => self.find_threshold(&*parent(*rng.pick(&Level::ALL), rng)?, rng),
        };
        made.ok_or(Turn::Idle)
    }

    /// What a step of a recipe makes of `parent`, or of nothing.
    pub fn apply(&self, parent: Option<&Input>, step: Step) -> Option<Input> {
        let domain = &self.evaluator.domain;
        let before = match parent {
            Some(parent) if parent.len() > PARSED_BYTES => return None,
            Some(parent) => parent.bytes(),
            None => Vec::new().into(),
        };
        let declaration = self.evaluator.declaration()?;
        let data = Data::from_bytes(declaration.apply(RANDOM_VERSION, &step, &before)?);
        let mut origin = None;
        if domain.guess.is_none() {
            origin = Input::origin_after(parent, step, domain.subtask.as_deref());
        }
        Some(Input { data, origin })
    }

    fn shaped(&self, size: Size, rng: &mut Rng) -> Result<Input, Turn> {
        if self.shapes.is_empty() {
            return Err(Turn::Exhausted);
        }
        let mut input = self.apply(None, Step::Draw(size, seed(rng)));
        let [first, second] = [(); 2].map(|()| *rng.pick(&self.shapes));
        let count = if first.part == second.part { 1 } else { 2 };
        for shape in &[first, second][..count] {
            let step = shape.with_other_values(seed(rng));
            input = input.and_then(|input| self.apply(Some(&input), step));
        }
        input.ok_or(Turn::Idle)
    }

    /// Only an input of one case has an answer to steer by.
    fn often_one_case(&self, input: Input, rng: &mut Rng) -> Input {
        if let Some(declaration) = self.evaluator.declaration()
            && declaration.most_cases().is_some()
            && input.len() <= PARSED_BYTES
            && rng.chance(0.6)
            && let Some(cases @ [_, _, ..]) = declaration.split(&input.bytes()).as_deref()
        {
            let case = Input::plain(rng.pick(cases).clone());
            if case.is_savable() {
                return case;
            }
        }
        input
    }

    fn push_to_limit(&self, parent: &Candidate, rng: &mut Rng) -> Option<Evaluated> {
        let evaluator = self.evaluator;
        if !evaluator.domain.has_rejected.load(Ordering::Relaxed) || !is_one_short_case(parent) {
            return None;
        }
        let bytes = parent.input.bytes();
        let pushed = Number::pick(&bytes, rng)?.at_validator_limit(
            rng,
            |input| {
                evaluator
                    .declaration()
                    .is_none_or(|own| own.is_valid(input))
            },
            |input| evaluator.is_valid(&Input::plain(input.to_vec())),
        )?;
        self.evaluate_if_new(Input::plain(pushed), Found::ValidatorLimit, rng)
    }

    fn find_threshold(&self, parent: &Candidate, rng: &mut Rng) -> Option<Evaluated> {
        let (evaluator, declaration) = (self.evaluator, self.evaluator.declaration()?);
        if !is_one_short_case(parent) {
            return None;
        }
        // The last digits of an inexact answer change everywhere, and mean nothing.
        let is_exact = !parent.case.comparison.has_tolerance();
        let mut spent = Duration::ZERO;
        let answer = |input: &[u8]| {
            if spent > BISECTION_TIME || !declaration.is_valid(input) {
                return None;
            }
            let (answer, time) = evaluator.probe(input)?;
            spent += time;
            Some((answer.kind, if is_exact { answer.id } else { 0 }))
        };
        let bytes = parent.input.bytes();
        let number = Number::pick(&bytes, rng)?;
        let values = number.threshold(rng, |input| declaration.is_valid(input), answer)?;

        let [input, other] = values.map(|value| Input::plain(number.with(value)));
        if !self.is_new(&input) {
            return None;
        }
        let other_side = match evaluator.evaluate(other, Found::Otherwise) {
            Evaluated::Valid(candidate) => candidate,
            failed => return Some(failed),
        };
        let mut evaluated = evaluator.evaluate(input, Found::Otherwise);
        if let Evaluated::Valid(candidate) = &mut evaluated
            && candidate.answer.as_ref()?.id != other_side.answer.as_ref()?.id
        {
            let mut single = candidate.profile.values.iter();
            let moved =
                single.find(|(name, value)| other_side.profile.values.get(*name) != Some(value));
            let name = moved.map_or("an element".into(), |(name, _)| name.clone());
            Arc::make_mut(candidate).threshold = Some(Threshold {
                name,
                values,
                other_side,
            });
        }
        Some(self.offer_to_pool(evaluated, rng))
    }

    pub fn change(&self, parent: &Candidate, rng: &mut Rng) -> Option<Evaluated> {
        let (domain, step) = (&self.evaluator.domain, Step::Change(seed(rng)));
        // A guess may be narrower than the validator, so the text is changed now and then too.
        if domain.declaration.is_some() && !(domain.guess.is_some() && rng.chance(0.3)) {
            return self.derive(parent, &[step], rng);
        }
        if parent.input.len() > PARSED_BYTES {
            return None;
        }
        let changed = text::change(&parent.input.bytes(), rng)?;
        self.evaluate_child(parent, Input::plain(changed), step, rng)
    }

    pub fn grow(&self, parent: &Candidate, target: Level, rng: &mut Rng) -> Option<Evaluated> {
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
        self.derive(parent, &steps[..rng.int(1..=2)], rng)
    }

    fn derive(&self, parent: &Candidate, steps: &[Step], rng: &mut Rng) -> Option<Evaluated> {
        let mut input = parent.input.clone();
        for &step in steps {
            input = self.apply(Some(&input), step)?;
        }
        self.evaluate_child(parent, input, steps[0], rng)
    }

    /// `step` is the first of those that made `input` from `parent`.
    fn evaluate_child(
        &self,
        parent: &Candidate,
        input: Input,
        step: Step,
        rng: &mut Rng,
    ) -> Option<Evaluated> {
        if !self.is_new(&input) {
            return None;
        }
        let mut evaluated = self.evaluator.evaluate(input, Found::Otherwise);
        if let Evaluated::Valid(child) = &mut evaluated {
            let is_alike = child.kind() == parent.kind();
            let found = match (step, parent.found) {
                (Step::Change(_), _) if !is_alike && self.are_close(parent, child) => {
                    Found::NearMiss { grown: false }
                }
                (Step::Grow(..), Found::NearMiss { .. }) if is_alike => {
                    Found::NearMiss { grown: true }
                }
                (Step::Shuffle(_), Found::NearMiss { .. }) if is_alike => parent.found,
                _ => Found::Otherwise,
            };
            Arc::make_mut(child).found = found;
        }
        Some(self.offer_to_pool(evaluated, rng))
    }

    /// Another size often gives another answer, which is only notable if the first was rare.
    fn are_close(&self, parent: &Candidate, child: &Candidate) -> bool {
        let is_same_size = child.profile.size == parent.profile.size;
        child.profile.cases == 1 && (is_same_size || self.pool.lock().unwrap().is_rare(parent))
    }

    /// Evaluates an input, unless that has been done.
    pub fn evaluate_if_new(&self, input: Input, found: Found, rng: &mut Rng) -> Option<Evaluated> {
        if !self.is_new(&input) {
            return None;
        }
        Some(self.offer_to_pool(self.evaluator.evaluate(input, found), rng))
    }

    pub fn is_usable(&self, input: &Input) -> bool {
        input.is_savable() || !self.savable_only
    }

    fn is_new(&self, input: &Input) -> bool {
        let mut seen = self.seen.lock().unwrap();
        if seen.len() > MOST_REMEMBERED {
            seen.clear();
        }
        self.is_usable(input) && seen.insert(input.id())
    }

    /// Offers a valid input to the pool.
    pub fn offer_to_pool(&self, evaluated: Evaluated, rng: &mut Rng) -> Evaluated {
        if let Evaluated::Valid(candidate) = &evaluated {
            self.seen.lock().unwrap().insert(candidate.input.id());
            self.pool.lock().unwrap().add(candidate, rng);
        }
        evaluated
    }
}

/// Whether the many runs of a bisection are affordable, and its result is short enough to save.
fn is_one_short_case(candidate: &Candidate) -> bool {
    candidate.input.len() <= SHORT_INPUT_BYTES && candidate.profile.cases == 1
}
