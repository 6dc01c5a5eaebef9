//! Measures solutions one run at a time, and proposes a time limit that separates them.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::{Extent, Row, Suite};
use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::jury::{Attempt, Case, Contestant, Jury, Rules, build_error};
use crate::problem::{Derivation, Kind, Limits, Problem, Scope, Solution, Timing, Verdict};
use crate::report::{duration, milliseconds};

/// Accepted solutions may take this many times the present limit while they are measured.
const HEADROOM: u32 = 10;
/// How many of a solution's slowest tests are measured again.
const CANDIDATES: usize = 3;
/// A limit is a multiple of the first of these that allows one.
const STEPS_MS: [u64; 5] = [1000, 500, 100, 50, 10];

#[derive(Serialize)]
pub struct Proposal {
    pub current_ms: f64,
    /// The least that keeps the accepted margin.
    pub at_least_ms: f64,
    /// The most that keeps the too-slow margin; `None` without a too-slow solution.
    pub at_most_ms: Option<f64>,
    /// `None` where no limit keeps both margins.
    pub proposed_ms: Option<f64>,
    pub solutions: Vec<Measured>,
}

/// A solution on its slowest test. Times are divided by its language's time factor.
#[derive(Serialize)]
pub struct Measured {
    pub name: String,
    pub too_slow: bool,
    pub test: String,
    /// In rising order.
    pub times_ms: Vec<f64>,
    /// Whether every run was stopped, so that the times are lower bounds.
    pub stopped: bool,
}

struct Bench<'a> {
    suite: &'a Suite<'a>,
    /// Its runs never come from the cache.
    fresh: Jury,
    repeats: u32,
}

pub async fn propose(
    engine: &Arc<Engine>,
    problem: &Problem,
    repeats: u32,
) -> Result<Proposal, Vec<Diagnostic>> {
    let limits = &problem.limits;
    let generous = if limits.derive_time.is_some() {
        limits.time
    } else {
        (limits.time * HEADROOM).max(Duration::from_secs(10))
    };
    let roomy = Arc::new(Problem {
        limits: Limits {
            time: generous,
            ..limits.clone()
        },
        ..problem.clone()
    });
    let jury = Jury::new(engine.clone(), roomy.clone());
    let suite = Suite::new(&jury);
    suite.all_cases().await?;
    let bench = Bench {
        suite: &suite,
        fresh: Jury::forgetful(engine.clone(), roomy),
        repeats,
    };
    let with_timing = |timing| (problem.solutions.iter()).filter(move |it| it.timing == timing);

    let mut solutions = Vec::new();
    for solution in with_timing(Timing::Fits) {
        solutions.extend(bench.measure_fitting(solution, generous).await?);
    }
    let slowest = solutions
        .iter()
        .flat_map(|measured| &measured.times_ms)
        .copied()
        .fold(0.0, f64::max);
    let (current_ms, at_least_ms) = (milliseconds(limits.time), slowest * limits.accepted_margin);
    let (current_ms, resolution) = match limits.derive_time {
        Some(derivation) => {
            let limit = derivation.limit(duration(slowest), limits.accepted_margin);
            (milliseconds(limit), Some(derivation.resolution))
        }
        None => (current_ms, None),
    };
    // Beyond this, how slow a solution is no longer matters.
    let limit_ms = round_up(at_least_ms, Duration::from_secs(1)).max(current_ms);
    let enough = Duration::from_secs_f64(limit_ms * limits.too_slow_margin * 1.1 / 1e3);
    for solution in with_timing(Timing::TooSlow) {
        solutions.extend(bench.measure_slow(solution, enough).await?);
    }
    let too_slow = solutions.iter().filter(|measured| measured.too_slow);
    let at_most_ms = too_slow
        .map(|measured| measured.times_ms[0] / limits.too_slow_margin)
        .reduce(f64::min);
    Ok(Proposal {
        current_ms,
        at_least_ms,
        at_most_ms,
        proposed_ms: choose(current_ms, at_least_ms, at_most_ms, resolution),
        solutions,
    })
}

fn round_up(time_ms: f64, resolution: Duration) -> f64 {
    milliseconds(Derivation { resolution }.limit(duration(time_ms), 1.0))
}

/// The present limit if it will do, and otherwise the roundest. A package that derives its limit
/// allows only multiples of its `resolution`.
fn choose(
    current: f64,
    at_least: f64,
    at_most: Option<f64>,
    resolution: Option<Duration>,
) -> Option<f64> {
    let steps = match resolution {
        Some(resolution) => vec![resolution],
        None => STEPS_MS.map(Duration::from_millis).to_vec(),
    };
    let rounded = steps.into_iter().map(|step| round_up(at_least, step));
    let mut candidates = [current].into_iter().chain(rounded);
    candidates.find(|limit| (at_least..=at_most.unwrap_or(f64::MAX)).contains(limit))
}

impl Bench<'_> {
    async fn enter(
        &self,
        solution: &Solution,
        time_limit: Duration,
    ) -> Result<Contestant, Diagnostic> {
        let rules = Rules {
            time_limit,
            patience: 1.0,
            ..Rules::of(self.suite.problem)
        };
        self.fresh
            .contestant(&solution.program, rules)
            .await
            .map_err(|failure| build_error(&solution.program, failure))
    }

    async fn measure_fitting(
        &self,
        solution: &Solution,
        time_limit: Duration,
    ) -> Result<Option<Measured>, Diagnostic> {
        let contestant = self.enter(solution, time_limit).await?;
        let extent = match &solution.timed {
            Scope::All => Extent::All,
            Scope::Tests { tests, .. } => Extent::Only(tests),
        };
        let row = Row::run(self.suite, &contestant, extent, true).await;
        let verdicts = row.verdicts();
        row.errors.into_iter().try_for_each(Err)?;
        let is_fault =
            |verdict: &Verdict| ![Verdict::Accepted, Verdict::TimeLimit].contains(verdict);
        let mut faults = (self.suite.problem.tests.iter().zip(verdicts))
            .filter_map(|(test, verdict)| Some((&test.name, verdict.filter(is_fault)?)));
        if let Some((test, verdict)) = faults.next().filter(|_| solution.kind == Kind::Accepted) {
            let name = &contestant.name;
            let message = format!("{name} gets {verdict} on {test}, so its times mean nothing");
            return Err(Diagnostic::error(message)
                .in_file(&solution.program.path)
                .help("mend that first; `setter verify` says more"));
        }
        let timed = row
            .judgements
            .iter()
            .enumerate()
            .filter_map(|(test, judgement)| Some((Reverse(judgement.as_ref()?.cpu), test)));
        self.slowest_of(solution, &contestant, timed.collect(), CANDIDATES)
            .await
    }

    async fn measure_slow(
        &self,
        solution: &Solution,
        time_limit: Duration,
    ) -> Result<Option<Measured>, Diagnostic> {
        let contestant = self.enter(solution, time_limit).await?;
        let cases = self.suite.all_cases().await.unwrap_or_default();
        let mut cases: Vec<(usize, &Case)> = cases.into_iter().enumerate().collect();
        cases.sort_by_key(|(_, case)| Reverse(case.input.len()));
        let mut timed = Vec::new();
        for (test, case) in cases {
            let run = self
                .fresh
                .judge(&contestant, case, Attempt::alone())
                .await?;
            if run.stopped {
                timed.push((Reverse(Duration::MAX), test));
                break;
            }
            timed.push((Reverse(run.cpu), test));
        }
        self.slowest_of(solution, &contestant, timed, 1).await
    }

    /// Measures the `count` slowest of the tests again and again, and gives the slowest of those.
    async fn slowest_of(
        &self,
        solution: &Solution,
        contestant: &Contestant,
        mut timed: Vec<(Reverse<Duration>, usize)>,
        count: usize,
    ) -> Result<Option<Measured>, Diagnostic> {
        timed.sort_unstable();
        let mut all = Vec::new();
        for &(_, test) in timed.iter().take(count) {
            let case = self.suite.case(test).await.map_err(Clone::clone)?;
            let too_slow = solution.timing == Timing::TooSlow;
            let mut measured = Measured {
                name: contestant.name.clone(),
                too_slow,
                test: case.name.clone(),
                times_ms: Vec::new(),
                stopped: true,
            };
            for number in 0..self.repeats {
                let attempt = Attempt {
                    number,
                    ..Attempt::alone()
                };
                let judgement = self.fresh.judge(contestant, case, attempt).await?;
                let time = if judgement.stopped {
                    contestant.time_limit
                } else {
                    judgement.cpu
                };
                measured.times_ms.push(milliseconds(
                    time.div_f64(solution.program.language.time_factor),
                ));
                measured.stopped &= judgement.stopped;
            }
            measured.times_ms.sort_by(f64::total_cmp);
            all.push(measured);
        }
        let slowest = |own: &Measured| own.times_ms.last().copied().unwrap_or(0.0);
        Ok(all
            .into_iter()
            .max_by(|a, b| slowest(a).total_cmp(&slowest(b))))
    }
}

#[cfg(test)]
mod tests {
    use super::choose;

    #[test]
    fn the_roundest_limit_between_the_margins_is_chosen() {
        assert_eq!(choose(2000.0, 300.0, Some(2200.0), None), Some(2000.0));
        assert_eq!(choose(1000.0, 1300.0, None, None), Some(2000.0));
        assert_eq!(choose(1000.0, 1300.0, Some(1600.0), None), Some(1500.0));
        assert_eq!(choose(1000.0, 120.0, Some(400.0), None), Some(200.0));
        assert_eq!(choose(1000.0, 900.0, Some(800.0), None), None);
    }
}
