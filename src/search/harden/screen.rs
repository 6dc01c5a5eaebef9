//! Runs suspects on tests until each is stopped, trying first the tests that stopped others.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use generators::Rng;

use super::suspects::Suspect;
use crate::search::Lab;
use crate::search::schedule::{Deadline, Turn};
use crate::search::specimen::Specimen;

/// Most mutants fail on anything, so each starts on this many of the cheapest tests.
const OPENING: usize = 2;

#[derive(Clone)]
pub struct Screened {
    /// An index into the tests.
    pub stopped_by: Option<usize>,
    /// The tests that it has not been run on, the cheapest first.
    pub untried: Vec<usize>,
    spent: Duration,
    runs: usize,
}

pub fn screen(
    lab: &Lab,
    suspects: &[&Suspect],
    tests: &[Arc<Specimen>],
    deadline: Deadline,
) -> Vec<Screened> {
    let mut untried: Vec<usize> = (0..tests.len()).collect();
    untried.sort_by_key(|&test| {
        tests[test].time.as_micros() as usize / 500 + tests[test].input.len() / 10
    });
    let fresh = Screened {
        stopped_by: None,
        untried,
        spent: Duration::ZERO,
        runs: 0,
    };
    let state = Mutex::new((vec![fresh; suspects.len()], vec![0usize; tests.len()]));
    let claim = || {
        let (screened, stops) = &mut *state.lock().unwrap();
        let open = screened
            .iter_mut()
            .enumerate()
            .filter(|(_, own)| own.stopped_by.is_none() && !own.untried.is_empty());
        let (suspect, own) = open.min_by_key(|(_, own)| own.spent)?;
        let proven = (0..own.untried.len())
            .rev()
            .max_by_key(|&place| stops[own.untried[place]]);
        let place = match proven.filter(|&place| stops[own.untried[place]] > 0) {
            _ if own.runs < OPENING => 0,
            Some(place) => place,
            None if own.runs % 4 == 3 => own.untried.len() - 1,
            None => 0,
        };
        // A token charge in advance sends the other threads to other suspects.
        (own.runs, own.spent) = (own.runs + 1, own.spent + Duration::from_millis(1));
        Some((suspect, own.untried.remove(place)))
    };
    lab.crew.until(deadline, &mut Rng::new(0), |_| {
        let Some((suspect, test)) = claim().filter(|_| !lab.is_broken()) else {
            return Turn::Exhausted;
        };
        let start = Instant::now();
        let is_stopped = suspects[suspect].is_stopped_by(lab, &tests[test]);
        let (screened, stops) = &mut *state.lock().unwrap();
        screened[suspect].spent += start.elapsed();
        if is_stopped {
            screened[suspect].stopped_by.get_or_insert(test);
            stops[test] += 1;
        }
        Turn::Taken
    });
    state.into_inner().unwrap().0
}
