//! Makes the large inputs of a round, before anything else can use up its time.
//!
//! These are the classic counter-tests that fit the declaration, mixtures of their shapes, and random
//! inputs of full size. Mutants have no say in them, as a small input stops most mutants.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use generators::Rng;

use super::drafts::{self, Draft};
use super::explore::Exploration;
use super::round::Round;
use super::topic::Topic;
use crate::declaration::{CounterTest, ShapedPart, Size, Step};
use crate::problem::InputSource;
use crate::search::Input;
use crate::search::candidate::{Candidate, Found};
use crate::search::command::seed;
use crate::search::schedule::{Budget, Shares, Turn};

/// How many counter-tests a subtask before the last gets. They come with the commonest victims first.
const IN_SUBTASK: usize = 4;
/// Of mixtures, and of random inputs.
const MOST_TRIES: usize = 24;

#[derive(Default)]
pub struct Large {
    pub counter_tests: Vec<Draft>,
    /// The counter-tests that there was no time for.
    pub unmade: usize,
    pub others: Vec<Arc<Candidate>>,
    /// What it took on average to make one and to answer it.
    pub time_of_one: Duration,
}

#[derive(Clone, Copy)]
enum Activity {
    CounterTest,
    Mixture,
    Draw,
}

struct Making<'a, 'm> {
    exploration: &'a Exploration<'a, 'm>,
    fitting: Vec<CounterTest>,
    /// The input with every size at its most, which the other shapes rewrite.
    largest: OnceLock<Option<Input>>,
}

pub fn make(round: &Round, exploration: &Exploration, budget: Budget, rng: &mut Rng) -> Large {
    let evaluator = round.evaluator;
    let Some(declaration) = evaluator.declaration().filter(|_| evaluator.can_answer) else {
        return Large::default();
    };
    let making = Making {
        exploration,
        fitting: declaration.counter_tests(),
        largest: OnceLock::new(),
    };
    let mut wanted = by_turns(&making.fitting);
    if !round.is_last {
        wanted.truncate(IN_SUBTASK);
    }
    wanted.retain(|counter| !is_a_test(round, counter.step));

    let (start, tries) = (Instant::now(), <[AtomicUsize; 3]>::default());
    let (made, others) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
    let shares = Shares::new([
        (Activity::CounterTest, 5.0),
        (Activity::Mixture, 1.0),
        (Activity::Draw, 1.0),
    ]);
    evaluator.take_turns(budget, rng, |rng| {
        shares.turn(|activity| {
            let number = tries[activity as usize].fetch_add(1, Ordering::Relaxed);
            let other = match activity {
                Activity::CounterTest if number < wanted.len() => {
                    let candidate = making.shaped(&[wanted[number]], rng);
                    made.lock()
                        .unwrap()
                        .extend(candidate.map(|own| (number, own)));
                    return Turn::Taken;
                }
                Activity::Mixture if number < MOST_TRIES => making.mixture(rng),
                Activity::Draw if number < MOST_TRIES => making.draw(rng),
                _ => return Turn::Exhausted,
            };
            others.lock().unwrap().extend(other);
            Turn::Taken
        })
    });

    let begun = tries[Activity::CounterTest as usize].load(Ordering::Relaxed);
    let all_tries: usize = tries.iter().map(|own| own.load(Ordering::Relaxed)).sum();
    let mut large = Large {
        time_of_one: start
            .elapsed()
            .mul_f64(evaluator.threads.0 as f64 / all_tries.max(1) as f64),
        counter_tests: Vec::new(),
        unmade: wanted.len().saturating_sub(begun),
        others: others.into_inner().unwrap(),
    };
    let mut made = made.into_inner().unwrap();
    made.sort_by_key(|&(number, _)| number);
    for (number, candidate) in made {
        if drafts::can_be_test(evaluator, &candidate) {
            let reason = format!("`{}` stops {}", wanted[number].step, wanted[number].stops);
            large
                .counter_tests
                .push(Draft::new(candidate, Topic::Counter, reason));
        }
    }
    large
}

/// The parts of the input take turns, so that when time runs out, the many shapes of values have not
/// kept out those of the graph. A shape's further variants come after the other shapes of its part.
fn by_turns(fitting: &[CounterTest]) -> Vec<&CounterTest> {
    let mut ordered: Vec<&CounterTest> = fitting.iter().collect();
    let same_shape = |a: &CounterTest, b: &CounterTest| a.stops == b.stops;
    let same_part = |a: &CounterTest, b: &CounterTest| a.part == b.part;
    let keys: [fn(&CounterTest, &CounterTest) -> bool; 2] = [same_shape, same_part];
    for is_alike in keys {
        let mut ranked = Vec::new();
        for (index, &counter) in ordered.iter().enumerate() {
            let earlier = ordered[..index].iter().filter(|own| is_alike(own, counter));
            ranked.push((earlier.count(), counter));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ordered = ranked.into_iter().map(|(_, counter)| counter).collect();
    }
    ordered
}

/// Whether the recipe of one of the domain's tests ends in this step.
fn is_a_test(round: &Round, step: Step) -> bool {
    let evaluator = round.evaluator;
    evaluator
        .tests()
        .any(|(test, _)| match &evaluator.problem.tests[test].input {
            InputSource::Derived(recipe) => {
                let is_in_domain = evaluator.declaration().map(|own| own.fingerprint());
                recipe.steps.last() == Some(&step)
                    && is_in_domain == Some(recipe.declaration.fingerprint())
            }
            _ => false,
        })
}

impl Making<'_, '_> {
    fn evaluate_if_new(&self, input: Input, found: Found, rng: &mut Rng) -> Option<Arc<Candidate>> {
        let evaluated = self.exploration.maker.evaluate_if_new(input, found, rng)?;
        self.exploration.consider(evaluated)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Arc<Candidate>> {
        let step = Step::Draw(Size::Full, seed(rng));
        self.evaluate_if_new(self.exploration.maker.apply(None, step)?, Found::Drawn, rng)
    }

    /// `None` where the input has no sizes.
    fn largest(&self) -> Option<&Input> {
        let first = self.fitting.first();
        let step = first.filter(|own| own.part == ShapedPart::Sizes)?.step;
        let draw = || self.exploration.maker.apply(None, step);
        self.largest.get_or_init(draw).as_ref()
    }

    /// The largest input, with each of `shapes` in turn.
    fn shaped(&self, shapes: &[&CounterTest], rng: &mut Rng) -> Option<Arc<Candidate>> {
        let maker = self.exploration.maker;
        let mut input = match shapes[0].part {
            // Such a shape draws a new input.
            ShapedPart::Sizes if shapes[0].step != self.fitting[0].step => None,
            _ => self.largest().cloned(),
        };
        for shape in shapes {
            if input.is_none() || shape.part != ShapedPart::Sizes {
                input = Some(maker.apply(input.as_ref(), shape.step)?);
            }
        }
        self.evaluate_if_new(input?, Found::Otherwise, rng)
    }

    /// Shapes for several parts at once, such as a deep tree with long queries of one kind.
    fn mixture(&self, rng: &mut Rng) -> Option<Arc<Candidate>> {
        let mut shuffled: Vec<&CounterTest> = self.fitting.iter().collect();
        rng.shuffle(&mut shuffled);
        let mut shapes: Vec<&CounterTest> = Vec::new();
        for shape in shuffled {
            if shape.part != ShapedPart::Sizes && shapes.iter().all(|own| own.part != shape.part) {
                shapes.push(shape);
            }
        }
        if shapes.len() < 2 {
            return None;
        }
        shapes.truncate(rng.int(2..=shapes.len()));
        self.shaped(&shapes, rng)
    }
}
