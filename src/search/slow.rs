//! Looks for the input that takes a solution longest.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use generators::Rng;

use super::command::Lean;
use super::examine::Examined;
use super::explorer::{Explorer, Source};
use super::profile::Level;
use super::schedule::{Deadline, Shares, Turn};
use super::specimen::Specimen;
use super::{Input, Lab};
use crate::declaration::Size;
use crate::diagnostic::Diagnostic;
use crate::jury::Contestant;
use crate::problem::{Program, Verdict};

/// Small inputs are there as shapes to grow.
const SOURCES: [(Source, f64); 8] = [
    (Source::Tests, 2.0),
    (Source::Draw(Size::Full), 3.0),
    (Source::Generate(Lean::High), 2.0),
    (Source::Draw(Size::Tiny), 0.1),
    (Source::Draw(Size::Small), 0.2),
    (Source::Draw(Size::Middle), 0.3),
    (Source::Grow(Level::Full), 3.0),
    (Source::Change(Level::Small), 0.1),
];

/// So many of the slowest inputs are climbed from, and measured again at the end.
const LEADERS: usize = 4;

pub struct Slowest {
    pub input: Input,
    pub cpu: Duration,
    pub verdict: Verdict,
    pub message: String,
    pub time_limit: Duration,
}

struct Climb<'a> {
    lab: &'a Lab,
    contestant: Contestant,
    /// The slowest first.
    leaders: Mutex<Vec<(Duration, Arc<Specimen>)>>,
    /// An input past the limit, which ends the search: runs are stopped there.
    too_slow: OnceLock<Slowest>,
}

/// `None` if there was no valid input to try.
pub fn slowest(
    lab: &Lab,
    program: &Program,
    budget: Duration,
    seed: u64,
) -> Result<Option<Slowest>, Diagnostic> {
    let contestant = lab.contestants(&[program])?.remove(0);
    let climb = Climb {
        lab,
        contestant,
        leaders: Mutex::default(),
        too_slow: OnceLock::new(),
    };
    lab.progress.enter("searching");
    let explorer = Explorer::new(lab, SOURCES);
    let shares = Shares::new([
        (false, 2.0),
        (true, if lab.can_validate() { 1.0 } else { 0.001 }),
    ]);
    lab.crew
        .until(Deadline::after(budget), &mut Rng::new(seed), |rng| {
            if climb.too_slow.get().is_some() || lab.is_spent() {
                return Turn::Exhausted;
            }
            shares.turn(|climbs| {
                if climbs {
                    climb.step(&explorer, rng)
                } else {
                    explorer.turn(rng, |examined| climb.consider(examined))
                }
            })
        });
    lab.progress.enter("measuring again");
    let slowest = climb
        .too_slow
        .get()
        .map_or_else(|| climb.confirmed(), |_| None);
    lab.fault()?;
    Ok(climb.too_slow.into_inner().or(slowest))
}

impl Climb<'_> {
    fn measure(&self, specimen: &Specimen) -> Option<Slowest> {
        let judged = self.lab.judge(&self.contestant, &specimen.case)?;
        let (input, time_limit) = (specimen.input.clone(), self.contestant.time_limit);
        Some(Slowest {
            input,
            cpu: judged.cpu,
            verdict: judged.verdict,
            message: judged.message,
            time_limit,
        })
    }

    fn consider(&self, examined: Examined) {
        let specimen = match examined {
            Examined::Valid(specimen) => specimen,
            Examined::ReferenceFails(failure)
                if failure.solution == self.contestant.name
                    && failure.verdict == Verdict::TimeLimit =>
            {
                let (time_limit, verdict) = (self.contestant.time_limit, failure.verdict);
                self.too_slow.get_or_init(|| Slowest {
                    input: failure.input,
                    cpu: time_limit,
                    verdict,
                    message: failure.message,
                    time_limit,
                });
                return;
            }
            _ => return,
        };
        let Some(measured) = self.measure(&specimen) else {
            return;
        };
        let mut leaders = self.leaders.lock().unwrap();
        let place = leaders.partition_point(|&(cpu, _)| cpu > measured.cpu);
        leaders.insert(place, (measured.cpu, specimen));
        leaders.truncate(LEADERS);
        if measured.verdict == Verdict::TimeLimit {
            self.too_slow.get_or_init(|| measured);
        }
    }

    fn step(&self, explorer: &Explorer, rng: &mut Rng) -> Turn {
        let leader = self
            .leaders
            .lock()
            .unwrap()
            .get(rng.skewed(0..LEADERS, -1))
            .map(|(_, leader)| leader.clone());
        let child = leader
            .filter(|_| self.lab.can_validate())
            .and_then(
                |leader| match self.lab.declaration.is_some() && rng.chance(0.5) {
                    true => explorer.grow(&leader, Level::Full, rng),
                    false => explorer.change(&leader, rng),
                },
            );
        child
            .map(|child| self.consider(child))
            .map_or(Turn::Idle, |()| Turn::Taken)
    }

    /// The leader with the highest median of three new runs, as one run can be slow by chance.
    fn confirmed(&self) -> Option<Slowest> {
        let median = |(_, leader): &(Duration, Arc<Specimen>)| {
            let mut runs: Vec<Slowest> = (0..3).filter_map(|_| self.measure(leader)).collect();
            runs.sort_by_key(|run| run.cpu);
            runs.into_iter().nth(1)
        };
        self.lab
            .crew
            .map(&self.leaders.lock().unwrap(), median)
            .into_iter()
            .flatten()
            .max_by_key(|run| run.cpu)
    }
}
