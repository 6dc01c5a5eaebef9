//! Runs wrong solutions on tests until each is stopped, trying first the tests that stopped others.
//!
//! The solution that has had the least time goes next, so a slow one cannot use up the budget.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use generators::Rng;

use super::wrong::WrongSolution;
use crate::search::Evaluator;
use crate::search::candidate::Candidate;
use crate::search::schedule::{Budget, Turn};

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

struct Table {
    solutions: Vec<Screened>,
    /// For each test, how many solutions it has stopped.
    stops: Vec<usize>,
}

pub fn screen(
    evaluator: &Evaluator,
    solutions: &[&WrongSolution],
    tests: &[Arc<Candidate>],
    budget: Budget,
) -> Vec<Screened> {
    let cost = |test: &Candidate| test.time.as_micros() as usize / 500 + test.input.len() / 10;
    let mut untried: Vec<usize> = (0..tests.len()).collect();
    untried.sort_by_key(|&test| cost(&tests[test]));
    let fresh = Screened {
        stopped_by: None,
        untried,
        spent: Duration::ZERO,
        runs: 0,
    };
    let table = Mutex::new(Table {
        solutions: vec![fresh; solutions.len()],
        stops: vec![0; tests.len()],
    });
    evaluator.take_turns(budget, &mut Rng::new(0), |_| {
        let Some((solution, test)) = table.lock().unwrap().next_run() else {
            return Turn::Exhausted;
        };
        let start = Instant::now();
        let is_stopped = solutions[solution].is_stopped_by(evaluator, &tests[test]);
        let mut table = table.lock().unwrap();
        table.solutions[solution].spent += start.elapsed();
        if is_stopped {
            table.solutions[solution].stopped_by.get_or_insert(test);
            table.stops[test] += 1;
        }
        Turn::Taken
    });
    table.into_inner().unwrap().solutions
}

impl Table {
    /// A solution and the test to run it on.
    fn next_run(&mut self) -> Option<(usize, usize)> {
        let all = self.solutions.iter_mut().enumerate();
        let open = all.filter(|(_, own)| own.stopped_by.is_none() && !own.untried.is_empty());
        let (solution, own) = open.min_by_key(|(_, own)| own.spent)?;
        let stops_at = |place: usize| self.stops[own.untried[place]];
        let strongest = (0..own.untried.len())
            .rev()
            .max_by_key(|&place| stops_at(place))?;
        let place = if own.runs < OPENING {
            0
        } else if stops_at(strongest) > 0 {
            strongest
        } else if own.runs % 4 == 3 {
            // Some mistakes show only on the largest test.
            own.untried.len() - 1
        } else {
            0
        };
        own.runs += 1;
        // A small charge in advance sends the other threads to other solutions.
        own.spent += Duration::from_millis(1);
        Some((solution, own.untried.remove(place)))
    }
}
