//! Looks for a valid input on which a solution fails, and shrinks it.
//!
//! A failure is reported only after its input has passed every validator.

use std::sync::OnceLock;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use generators::Rng;

use super::command::Bias;
use super::evaluator::Evaluated;
use super::feature::Level;
use super::maker::{ALL_SOURCES, Maker, Source};
use super::right::RightSolution;
use super::schedule::{Budget, Turn};
use super::shrink::Shrinker;
use super::{Evaluator, Failure};
use crate::declaration::Size;
use crate::diagnostic::Diagnostic;
use crate::problem::{Kind, Verdict};
use crate::program::Program;

/// Shrinking gets what is left of the budget, and at least this.
const LEAST_SHRINKING: Duration = Duration::from_secs(5);

/// After a failure on a longer input, a short one is sought for a moment, from these sources.
const LARGE_BYTES: usize = 2000;
const SECOND_LOOK: Duration = Duration::from_secs(1);
const NEAR_TINY: [(Source, f64); 5] = [
    (Source::Enumerate, 1.0),
    (Source::Draw(Size::Tiny), 1.0),
    (Source::Draw(Size::Small), 1.0),
    (Source::Generate(Bias::Low), 1.0),
    (Source::Change(Level::Small), 1.0),
];

pub struct Stressed {
    /// The solutions that were tried; a brute force with the number of inputs that it answered.
    pub solutions: Vec<(String, Option<u64>)>,
    /// How long the search went on before it found something or ended.
    pub searched: Duration,
    /// How many valid inputs it tried in that time.
    pub inputs: u64,
    /// The failure, shrunk, and the length of the input on which it was first seen.
    pub found: Option<(Failure, usize)>,
}

/// Tries `file`, or else every solution that must never be wrong.
pub fn stress(
    evaluator: &Evaluator,
    file: Option<&Program>,
    time: Duration,
    seed: u64,
) -> Result<Stressed, Diagnostic> {
    let problem = &evaluator.problem;
    let solutions = match file {
        Some(file) => vec![RightSolution::new(
            evaluator,
            file,
            evaluator.contestant(file)?,
        )],
        None => RightSolution::listed(evaluator, &[Kind::Accepted, Kind::BruteForce]),
    };
    evaluator.progress.enter("searching");
    let (start, budget, mut rng) = (Instant::now(), evaluator.budget(time), Rng::new(seed));
    let mut programs = Vec::from_iter(file);
    for listed in problem.solutions.iter().filter(|_| file.is_none()) {
        if listed.kind == Kind::Accepted {
            programs.push(&listed.program);
        }
    }
    let maker = Maker::new(evaluator, &ALL_SOURCES).aimed_at(&programs);
    let fails = |evaluated| first_failure(evaluator, &solutions, evaluated);
    let first = find(evaluator, &maker, &fails, budget, &mut rng);
    let mut stressed = Stressed {
        solutions: Vec::new(),
        searched: start.elapsed(),
        inputs: evaluator.progress.inputs.load(Ordering::Relaxed),
        found: None,
    };
    if let Some(first) = first {
        evaluator.progress.enter("shrinking");
        let (length, budget) = (first.input.len(), budget.time_only(LEAST_SHRINKING));
        let shrunk = shrink(evaluator, &solutions, first, budget, &mut rng);
        stressed.found = Some((shrunk, length));
    }
    evaluator.error()?;
    for solution in solutions {
        let answered = solution.is_brute_force.then(|| solution.passed());
        stressed
            .solutions
            .push((solution.contestant.name, answered));
    }
    Ok(stressed)
}

/// For each program, a failure if one is found. All are tried on the same inputs.
pub fn break_each(
    evaluator: &Evaluator,
    programs: &[&Program],
    time: Duration,
    seed: u64,
) -> Result<Vec<Option<Failure>>, Diagnostic> {
    let mut tried = Vec::new();
    for built in evaluator
        .threads
        .map(programs, |own| evaluator.contestant(own))
    {
        tried.push((built?, OnceLock::new()));
    }
    evaluator.progress.enter("searching");
    let maker = Maker::new(evaluator, &ALL_SOURCES).aimed_at(programs);
    let consider = |evaluated: Evaluated| {
        let Some(candidate) = evaluated.valid() else {
            return;
        };
        for (contestant, found) in &tried {
            if found.get().is_none()
                && let Some(failure) = evaluator.failure(contestant, &candidate)
            {
                found.get_or_init(|| failure);
            }
        }
    };
    evaluator.take_turns(evaluator.budget(time), &mut Rng::new(seed), |rng| {
        if tried.iter().all(|(_, found)| found.get().is_some()) {
            return Turn::Exhausted;
        }
        maker.turn(rng, consider)
    });
    evaluator.error()?;
    Ok(tried
        .into_iter()
        .map(|(_, found)| found.into_inner())
        .collect())
}

fn first_failure<'a>(
    evaluator: &Evaluator,
    solutions: impl IntoIterator<Item = &'a RightSolution>,
    evaluated: Evaluated,
) -> Option<Failure> {
    match evaluated {
        Evaluated::Valid(candidate) => {
            let mut solutions = solutions.into_iter();
            solutions.find_map(|solution| solution.failure(evaluator, &candidate))
        }
        Evaluated::ReferenceFails(failure) => Some(*failure),
        Evaluated::Unusable => None,
    }
}

fn find(
    evaluator: &Evaluator,
    maker: &Maker,
    fails: &(dyn Fn(Evaluated) -> Option<Failure> + Sync),
    budget: Budget,
    rng: &mut Rng,
) -> Option<Failure> {
    let first = OnceLock::new();
    let consider = |evaluated| {
        if let Some(failure) = fails(evaluated)
            && evaluator.is_valid(&failure.input)
        {
            first.get_or_init(|| failure);
        }
    };
    evaluator.may_skip_validators.store(true, Ordering::Relaxed);
    evaluator.take_turns(budget, rng, |rng| match first.get() {
        Some(_) => Turn::Exhausted,
        None => maker.turn(rng, consider),
    });
    evaluator
        .may_skip_validators
        .store(false, Ordering::Relaxed);
    first.into_inner()
}

/// A small input on which the same solution fails: too slow again, or wrong again.
fn shrink(
    evaluator: &Evaluator,
    solutions: &[RightSolution],
    first: Failure,
    budget: Budget,
    rng: &mut Rng,
) -> Failure {
    let (name, is_slow) = (first.solution.clone(), first.verdict == Verdict::TimeLimit);
    let failing = solutions.iter().find(|own| own.contestant.name == name);
    let fails_alike = |evaluated| {
        let failure = first_failure(evaluator, failing, evaluated)?;
        let is_alike =
            failure.solution == name && (failure.verdict == Verdict::TimeLimit) == is_slow;
        is_alike.then_some(failure)
    };
    let mut start = first;
    // Finding a small input anew is often quicker than taking a large one apart.
    if start.input.len() > LARGE_BYTES && !is_slow {
        let (maker, moment) = (
            Maker::new(evaluator, &NEAR_TINY),
            evaluator.budget(SECOND_LOOK),
        );
        if let Some(small) = find(evaluator, &maker, &fails_alike, moment, rng)
            && small.input.len() < start.input.len()
        {
            start = small;
        }
    }
    Shrinker::new(evaluator, start, &fails_alike, budget).run(rng)
}
