//! Looks for the input that takes a solution longest.
//!
//! The search goes by counts where it can. The time that is reported is always that of the ordinary
//! build.

use std::time::Duration;

use generators::Rng;

use super::candidate::Candidate;
use super::candidate::LEAST_TIME;
use super::command::Bias;
use super::evaluator::Evaluated;
use super::feature::Level;
use super::maker::{Maker, Source};
use super::schedule::{Shares, Turn};
use super::work::{Measure, WorkSearch};
use super::{Evaluator, Input};
use crate::declaration::Size;
use crate::diagnostic::Diagnostic;
use crate::jury::Contestant;
use crate::problem::Verdict;
use crate::program::Program;

/// Small inputs are there as shapes to grow.
const SOURCES: [(Source, f64); 9] = [
    (Source::Tests, 2.0),
    (Source::CounterTests, 6.0),
    (Source::Draw(Size::Full), 3.0),
    (Source::Generate(Bias::High), 2.0),
    (Source::Draw(Size::Tiny), 0.1),
    (Source::Draw(Size::Small), 0.2),
    (Source::Draw(Size::Middle), 0.3),
    (Source::Grow(Level::Full), 2.0),
    (Source::Change(Level::Small), 0.1),
];

pub struct Slowest {
    pub input: Input,
    pub cpu: Duration,
    /// How many branches it took, where they were counted.
    pub steps: Option<u64>,
    pub verdict: Verdict,
    pub message: String,
    pub time_limit: Duration,
}

#[derive(Clone, Copy)]
enum Activity {
    MakeInputs,
    BeatRecords,
}

/// `None` if there was no valid input to try.
pub fn slowest(
    evaluator: &Evaluator,
    program: &Program,
    time: Duration,
    seed: u64,
) -> Result<Option<Slowest>, Diagnostic> {
    let contestant = evaluator.contestant(program)?;
    let search = WorkSearch::new(evaluator, program, &contestant);
    evaluator.progress.enter("searching");
    let maker = Maker::new(evaluator, &SOURCES).aimed_at(&[]);
    let consider = |evaluated| match evaluated {
        Evaluated::Valid(candidate) => drop(search.measure(&candidate)),
        Evaluated::ReferenceFails(failure) => {
            if failure.solution == contestant.name && failure.verdict == Verdict::TimeLimit {
                search.too_slow.get_or_init(|| *failure);
            }
        }
        Evaluated::Unusable => {}
    };
    let shares = Shares::new([(Activity::MakeInputs, 1.0), (Activity::BeatRecords, 1.0)]);
    evaluator.take_turns(evaluator.budget(time), &mut Rng::new(seed), |rng| {
        if search.too_slow.get().is_some() {
            return Turn::Exhausted;
        }
        shares.turn(|activity| match activity {
            Activity::MakeInputs => maker.turn(rng, consider),
            Activity::BeatRecords => search.turn(&maker, rng, consider),
        })
    });

    evaluator.progress.enter("measuring again");
    let slowest = match search.too_slow.get() {
        Some(failure) => Some(Slowest {
            input: failure.input.clone(),
            cpu: contestant.time_limit,
            steps: None,
            verdict: failure.verdict,
            message: failure.message.clone(),
            time_limit: contestant.time_limit,
        }),
        None => slowest_holder(&evaluator.without_forks(), &search),
    };
    evaluator.error()?;
    Ok(slowest)
}

/// The input with the most steps, unless another clearly takes longer.
fn slowest_holder(evaluator: &Evaluator, search: &WorkSearch) -> Option<Slowest> {
    let time_of = |measure| {
        let record = search.record(measure)?;
        let mut slowest = median_run(evaluator, search.contestant, &record.holder)?;
        if measure == Measure::Steps {
            slowest.steps = Some(record.amount);
        }
        Some(slowest)
    };
    match (time_of(Measure::Steps), time_of(Measure::Time)) {
        (Some(busiest), Some(longest)) if longest.cpu > busiest.cpu.mul_f64(1.2) + LEAST_TIME => {
            Some(longest)
        }
        (busiest, longest) => busiest.or(longest),
    }
}

/// The median of three, as one run can be slow by chance.
fn median_run(evaluator: &Evaluator, contestant: &Contestant, on: &Candidate) -> Option<Slowest> {
    let mut runs = Vec::new();
    for _ in 0..3 {
        runs.push(evaluator.judge(contestant, &on.case)?);
    }
    runs.sort_by_key(|run| run.cpu);
    let median = runs.swap_remove(1);
    Some(Slowest {
        input: on.input.clone(),
        cpu: median.cpu,
        steps: None,
        verdict: median.verdict,
        message: median.message,
        time_limit: contestant.time_limit,
    })
}
