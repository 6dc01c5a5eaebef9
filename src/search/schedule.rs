//! Spends a budget on all cores, and shares it out between kinds of work.
//!
//! Work is done in turns. A turn that has begun is always finished, so a budget may be overrun by one.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use generators::Rng;

/// An amount of time and a number of inputs. It is spent when either is.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    deadline: Instant,
    /// Counts the valid inputs of the whole search.
    inputs: &'a AtomicU64,
    last_input: u64,
}

impl<'a> Budget<'a> {
    pub fn new(time: Duration, inputs: &'a AtomicU64, last_input: u64) -> Budget<'a> {
        Budget {
            deadline: Instant::now() + time,
            inputs,
            last_input,
        }
    }

    pub fn is_spent(self) -> bool {
        self.time_left().is_zero() || self.inputs.load(Ordering::Relaxed) >= self.last_input
    }

    pub fn time_left(self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// The given part of what is left.
    pub fn part(self, fraction: f64) -> Budget<'a> {
        let used = self.inputs.load(Ordering::Relaxed);
        let inputs = self.last_input.saturating_sub(used) as f64 * fraction;
        let last_input = used.saturating_add(inputs.ceil() as u64);
        Budget::new(self.time_left().mul_f64(fraction), self.inputs, last_input)
    }

    /// The time that is left, or `least` if that is more, for any number of inputs.
    pub fn time_only(self, least: Duration) -> Budget<'a> {
        Budget::new(self.time_left().max(least), self.inputs, u64::MAX)
    }
}

/// Gives each kind of work its share of the time, however long one turn of it takes.
pub struct Shares<T> {
    kinds: Mutex<Vec<Share<T>>>,
}

struct Share<T> {
    kind: T,
    weight: f64,
    spent: Duration,
    /// What its last turn took, and so what a running turn is charged in advance.
    estimate: Duration,
    exhausted: bool,
}

/// What came of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Taken,
    /// There was nothing to do just now.
    Idle,
    /// There never will be.
    Exhausted,
}

/// The charge for an idle turn, which keeps such work from spinning.
const IDLE_CHARGE: Duration = Duration::from_millis(3);

impl<T: Copy> Shares<T> {
    pub fn new(weighted: impl IntoIterator<Item = (T, f64)>) -> Shares<T> {
        let share = |(kind, weight)| Share {
            kind,
            weight,
            spent: Duration::ZERO,
            estimate: IDLE_CHARGE,
            exhausted: false,
        };
        Shares {
            kinds: Mutex::new(weighted.into_iter().map(share).collect()),
        }
    }

    /// Makes some kinds of work wait, as if they had had this much more time for each unit of weight.
    pub fn hold_back(&self, time: Duration, is_held: impl Fn(T) -> bool) {
        for share in self.kinds.lock().unwrap().iter_mut() {
            if is_held(share.kind) {
                share.spent += time.mul_f64(share.weight);
            }
        }
    }

    /// Gives a turn to the work that is furthest behind its share.
    pub fn turn(&self, work: impl FnOnce(T) -> Turn) -> Turn {
        let (index, kind, advance) = {
            let mut kinds = self.kinds.lock().unwrap();
            let behind = |share: &Share<T>| share.spent.div_f64(share.weight);
            let open = kinds
                .iter_mut()
                .enumerate()
                .filter(|(_, share)| !share.exhausted);
            let Some((index, share)) = open.min_by_key(|(_, share)| behind(share)) else {
                return Turn::Exhausted;
            };
            share.spent += share.estimate;
            (index, share.kind, share.estimate)
        };
        let start = Instant::now();
        let turn = work(kind);
        let took = if turn == Turn::Idle {
            start.elapsed().max(IDLE_CHARGE)
        } else {
            start.elapsed()
        };
        let share = &mut self.kinds.lock().unwrap()[index];
        share.spent = share.spent - advance + took;
        share.estimate = took;
        if turn != Turn::Exhausted {
            return turn;
        }
        // Other kinds of work may be left.
        share.exhausted = true;
        Turn::Idle
    }
}

/// The threads of a search.
#[derive(Clone, Copy, Debug)]
pub struct Threads(pub usize);

/// So many idle turns in a row mean that every input has been tried.
const PATIENCE: usize = 20_000;

impl Threads {
    /// Takes turns on every thread, until the budget is spent or the work is exhausted.
    pub fn until(self, budget: Budget, rng: &mut Rng, turn: impl Fn(&mut Rng) -> Turn + Sync) {
        let work = |mut rng: Rng| {
            let mut idle = 0;
            while !budget.is_spent() && idle < PATIENCE {
                match turn(&mut rng) {
                    Turn::Taken => idle = 0,
                    Turn::Idle => idle += 1,
                    Turn::Exhausted => break,
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..self.0 {
                let rng = Rng::new(rng.bits());
                scope.spawn(|| work(rng));
            }
        });
    }

    /// Maps `items` on every thread, keeping their order.
    pub fn map<T: Sync, R: Send>(self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        std::thread::scope(|scope| {
            for _ in 0..self.0.min(items.len()) {
                scope.spawn(|| {
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        let Some(item) = items.get(index) else { break };
                        let result = work(item);
                        done.lock().unwrap().push((index, result));
                    }
                });
            }
        });
        let mut done = done.into_inner().unwrap();
        done.sort_by_key(|&(index, _)| index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}
