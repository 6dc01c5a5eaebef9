//! Spending a budget of time on all cores, shared out between kinds of work.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use generators::Rng;

/// A moment after which no new work starts.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Instant);

impl Deadline {
    pub fn after(time: Duration) -> Deadline {
        Deadline(Instant::now() + time)
    }

    pub fn has_passed(self) -> bool {
        Instant::now() >= self.0
    }

    pub fn left(self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }

    /// The end of the given part of the time that is left.
    pub fn part(self, fraction: f64) -> Deadline {
        Deadline::after(self.left().mul_f64(fraction))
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

    /// Makes some kinds of work wait, as if they had had this much time already.
    pub fn holding_back(self, time: Duration, is_held: impl Fn(T) -> bool) -> Shares<T> {
        for share in self
            .kinds
            .lock()
            .unwrap()
            .iter_mut()
            .filter(|share| is_held(share.kind))
        {
            share.spent = time.mul_f64(share.weight);
        }
        self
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
        share.exhausted |= turn == Turn::Exhausted;
        if turn == Turn::Taken {
            Turn::Taken
        } else {
            Turn::Idle
        }
    }
}

/// The threads of a search.
#[derive(Clone, Copy, Debug)]
pub struct Crew {
    pub threads: usize,
}

/// So many idle turns in a row mean that every input has been tried.
const PATIENCE: usize = 20_000;

impl Crew {
    /// Takes turns on every thread, until the deadline or until the work is exhausted.
    pub fn until(self, deadline: Deadline, rng: &mut Rng, turn: impl Fn(&mut Rng) -> Turn + Sync) {
        let work = |mut rng: Rng| {
            let mut idle = 0;
            while !deadline.has_passed() && idle < PATIENCE {
                match turn(&mut rng) {
                    Turn::Taken => idle = 0,
                    Turn::Idle => idle += 1,
                    Turn::Exhausted => break,
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..self.threads {
                let rng = Rng::new(rng.bits());
                scope.spawn(|| work(rng));
            }
        });
    }

    /// Maps `items` on every thread, keeping their order.
    pub fn map<T: Sync, R: Send>(self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        std::thread::scope(|scope| {
            for _ in 0..self.threads.min(items.len()) {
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
