//! What `stress` and `harden` share: opening a lab, showing progress and failures, and saving tests.

use std::io::IsTerminal;
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};

use futures::executor::block_on;
use futures::future::try_join_all;

use super::session::{self, Common, Session};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::jury::Jury;
use crate::problem::Problem;
use crate::search::save::{self, NewTest};
use crate::search::{self, Lab, Progress};
use crate::snapshot::{self, Policy};
use crate::units::{count, show_size};
use crate::verify::{self, Options, Suite};
use crate::write::terminal::{self, BOLD, paint, plain, plain_line};

const SHOWN_BYTES: usize = 1000;
const TICK: Duration = Duration::from_millis(100);
/// How often progress goes to a log, where it cannot be redrawn.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Course {
    /// End the search after about N valid inputs, even if there is time left
    #[arg(long, value_name = "N")]
    inputs: Option<u64>,
    /// Where the random choices start [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    common: Common,
}

pub struct Search {
    session: Session,
    pub lab: Lab,
    progress: Arc<Progress>,
    pub seed: u64,
}

impl Search {
    pub fn open(mut problem: Arc<Problem>, course: &Course) -> Result<Search, Failure> {
        let (session, progress) = (
            Session::quiet(&course.common, [&problem.boundary])?,
            Arc::new(Progress::default()),
        );
        let lab = showing(&progress, || {
            progress.enter("building");
            if problem.limits.derive_time.is_some() {
                let jury = Jury::new(session.engine.clone(), problem.clone());
                let derived = block_on(verify::time_limit_of(&Suite::new(&jury)));
                let limits = &mut Arc::make_mut(&mut problem).limits;
                (limits.time, limits.derive_time) = (derived, None);
            }
            Lab::open(session.engine.clone(), problem, progress.clone())
        });
        let mut lab = lab.map_err(Failure::check)?;
        lab.most_inputs = course.inputs.unwrap_or(u64::MAX);
        if lab.problem.declaration(None).is_none() && lab.problem.search.recipes.is_empty() {
            let sources = if lab.can_validate() {
                "only changes to the tests"
            } else {
                "only the tests"
            };
            let warning = Diagnostic::warning(format!(
                "with no declared input and no generator, {sources} can be tried"
            ));
            console::report(&[warning
                .in_file(&lab.problem.spec)
                .help("add `layout` to [input], or commands to `[stress] run`")]);
        }
        if !lab.can_validate() && !lab.problem.search.recipes.is_empty() {
            let warning = Diagnostic::warning(
                "nothing validates the inputs, so what generators make of lower numbers may be illegal",
            );
            console::report(&[warning
                .in_file(&lab.problem.spec)
                .help("add a validator, or declare the input")]);
        }
        let clock = || {
            SystemTime::UNIX_EPOCH
                .elapsed()
                .map_or(0, |time| time.as_nanos() as u64)
        };
        Ok(Search {
            session,
            lab,
            progress,
            seed: course.seed.unwrap_or_else(clock),
        })
    }

    pub fn run<T>(&self, work: impl FnOnce(&Lab) -> Result<T, Diagnostic>) -> Result<T, Failure> {
        showing(&self.progress, || work(&self.lab)).map_err(Failure::check)
    }

    /// Such as `812 inputs (700 small, 9 of full size)`.
    pub fn tally(&self) -> String {
        tally(&self.progress)
    }

    /// Saves tests and verifies the problem. The snapshot follows, unless it was out of date already.
    pub fn save(&self, tests: &[&NewTest]) -> Outcome {
        let (engine, problem) = (&self.session.engine, &self.lab.problem);
        let jury = Jury::new(engine.clone(), problem.clone());
        let is_current = problem.snapshot.as_ref().is_some_and(|path| !path.exists())
            || block_on(async {
                let cases = try_join_all(problem.tests.iter().map(|test| jury.case(test))).await?;
                snapshot::check(&jury, &cases, Policy::Compare, false).await
            })
            .is_ok();
        save::save(&self.lab, tests).map_err(Failure::check)?;
        console::print(&match tests {
            [test] => format!("Saved secret/{}.\n", test.stem),
            _ => format!("Saved {}.\n", count(tests.len(), "test")),
        });
        let options = Options {
            snapshot: if is_current {
                Policy::Accept
            } else {
                Policy::Propose
            },
            ..Options::default()
        };
        let saved = session::load_one(&problem.path)?;
        self.progress.enter("verifying");
        let report = showing(&self.progress, || {
            block_on(verify::verify(engine, saved, options)).report
        });
        console::print(&terminal::problem(&report));
        Ok(Exit::holds_if(report.status.holds()))
    }
}

fn tally(progress: &Progress) -> String {
    let [inputs, small, full] = [&progress.inputs, &progress.small, &progress.full]
        .map(|counter| counter.load(Ordering::Relaxed));
    format!(
        "{} ({small} small, {full} of full size)",
        count(inputs as usize, "input")
    )
}

/// Shows progress on standard error while `work` runs.
fn showing<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    let show = move || {
        let (bar, start, mut logged) = (
            indicatif::ProgressBar::new_spinner(),
            Instant::now(),
            Instant::now(),
        );
        while finished.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
            let line = format!(
                "{} s: {}, {}",
                start.elapsed().as_secs(),
                progress.stage.lock().unwrap(),
                tally(progress)
            );
            if std::io::stderr().is_terminal() {
                bar.set_message(line);
            } else if logged.elapsed() >= LOG_INTERVAL {
                console::note(&format!("{line}\n"));
                logged = Instant::now();
            }
        }
        bar.finish_and_clear();
    };
    std::thread::scope(|scope| {
        scope.spawn(show);
        let _running = running;
        work()
    })
}

/// A heading, and the start of the data under it.
pub fn excerpt(heading: &str, data: &Data) -> String {
    let text = data.text(SHOWN_BYTES).unwrap_or_default();
    let more = if data.len() > SHOWN_BYTES as u64 {
        format!("\n… {} in all", show_size(data.len()))
    } else {
        String::new()
    };
    format!(
        "{}\n{}{more}\n",
        paint(BOLD, heading),
        plain(text.trim_end())
    )
}

pub fn failure(lab: &Lab, failure: &search::Failure) -> String {
    let mut text = excerpt("input", &failure.input.data);
    text.extend(
        failure
            .answer
            .iter()
            .filter(|answer| !answer.is_empty())
            .map(|answer| excerpt("answer", answer)),
    );
    if !failure.output.is_empty() {
        text += &excerpt(
            if lab.is_dialogue() {
                "transcript"
            } else {
                "output"
            },
            &failure.output,
        );
    }
    let (solution, verdict) = (
        plain_line(&failure.solution),
        terminal::verdict(failure.verdict),
    );
    format!(
        "{text}\n{solution}: {verdict}\n{}\n",
        plain(failure.message.trim_end())
    )
}
