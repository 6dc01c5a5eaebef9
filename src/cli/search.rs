//! What `stress` and `harden` share: opening a search, showing progress and failures, and saving tests.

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
use crate::judge::Score;
use crate::jury::Jury;
use crate::problem::Problem;
use crate::program::Program;
use crate::search::save::{self, NewTest};
use crate::search::{self, Evaluator, Progress, stress};
use crate::snapshot::{self, Policy};
use crate::units::{count, show_number, show_size};
use crate::verify::{self, Suite};
use crate::write::terminal::{self, BOLD, paint, plain, plain_line};

const SHOWN_BYTES: usize = 1000;
const TICK: Duration = Duration::from_millis(100);
/// How often progress goes to a log, where it cannot be redrawn.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Options {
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
    pub evaluator: Evaluator,
    progress: Arc<Progress>,
    pub seed: u64,
}

/// For `setter add`: for each program, a failure if a search of `time` in all finds one.
pub fn breakable(
    problem: Arc<Problem>,
    programs: &[&Program],
    time: Duration,
    common: &Common,
) -> Result<Vec<Option<search::Failure>>, Failure> {
    let search = Search::start(problem, &[], common)?;
    search.run(|evaluator| stress::break_each(evaluator, programs, time, search.seed))
}

impl Search {
    /// As if the problem did not have the tests in `replaced`.
    pub fn open(
        problem: Arc<Problem>,
        replaced: &[usize],
        options: &Options,
    ) -> Result<Search, Failure> {
        let mut search = Search::start(problem, replaced, &options.common)?;
        search.evaluator.most_inputs = options.inputs.unwrap_or(u64::MAX);
        search.seed = options.seed.unwrap_or(search.seed);
        console::report(&Vec::from_iter(weakness(&search.evaluator)));
        Ok(search)
    }

    fn start(
        mut problem: Arc<Problem>,
        replaced: &[usize],
        common: &Common,
    ) -> Result<Search, Failure> {
        let session = Session::quiet(common, [&problem.boundary])?;
        let progress = Arc::new(Progress::default());
        let evaluator = showing(&progress, || {
            progress.enter("building");
            if problem.limits.derive_time.is_some() {
                let jury = Jury::new(session.engine.clone(), problem.clone());
                let derived = block_on(verify::time_limit_of(&Suite::new(&jury)));
                let limits = &mut Arc::make_mut(&mut problem).limits;
                (limits.time, limits.derive_time) = (derived, None);
            }
            Evaluator::open(session.engine.clone(), problem, replaced, progress.clone())
        });
        let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Ok(Search {
            evaluator: evaluator.map_err(Failure::check)?,
            seed: clock.as_nanos() as u64,
            session,
            progress,
        })
    }

    /// Shows progress during `work`, and afterwards the solutions that it had to leave out.
    pub fn run<T>(
        &self,
        work: impl FnOnce(&Evaluator) -> Result<T, Diagnostic>,
    ) -> Result<T, Failure> {
        let result = showing(&self.progress, || work(&self.evaluator));
        console::report(&self.evaluator.take_left_out());
        result.map_err(Failure::check)
    }

    /// Such as `812 inputs (700 small, 9 of full size)`.
    pub fn tally(&self) -> String {
        tally(&self.progress)
    }

    /// Saves tests in place of those in `replaced`, and verifies the problem. The snapshot follows,
    /// unless it was out of date already.
    pub fn save(&self, tests: &[&NewTest], replaced: &[usize]) -> Outcome {
        let (engine, problem) = (&self.session.engine, &self.evaluator.problem);
        let jury = Jury::new(engine.clone(), problem.clone());
        let is_current = problem.snapshot.as_ref().is_some_and(|path| !path.exists())
            || block_on(async {
                let cases = try_join_all(problem.tests.iter().map(|test| jury.case(test))).await?;
                snapshot::check(&jury, &cases, Policy::Compare, false).await
            })
            .is_ok();
        save::save(problem, tests, replaced).map_err(Failure::check)?;
        let saved = match tests {
            [test] => format!("secret/{}", test.stem),
            _ => count(tests.len(), "test"),
        };
        console::print(&match replaced.len() {
            0 => format!("Saved {saved}.\n"),
            old => format!(
                "Saved {saved}, in place of {}.\n",
                count(old, "earlier test")
            ),
        });
        let options = verify::Options {
            snapshot: if is_current {
                Policy::Accept
            } else {
                Policy::Propose
            },
            ..verify::Options::default()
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

/// A warning if the problem gives the search little to go by.
fn weakness(evaluator: &Evaluator) -> Option<Diagnostic> {
    let problem = &evaluator.problem;
    let has_generator = !problem.search.recipes.is_empty();
    let declare = "add `layout` to [input], or commands to `[stress] run`";
    let (message, help): (String, &str) = if !evaluator.can_answer {
        (
            "the interactor needs stored answers, so only the tests can be tried".into(),
            "have the interactor work out the answer from the input",
        )
    } else if problem.declaration(None).is_some() {
        return None;
    } else if let Some(guess) = evaluator.guess() {
        let (layout, constraints) = (&guess.layout, guess.constraints.join(", "));
        (
            format!(
                "the input is not declared, so the search goes by this guess\n{layout}{constraints}"
            ),
            "the validator still decides which inputs are valid",
        )
    } else if !has_generator && evaluator.can_validate() {
        (
            "with no declared input and no generator, only changes to the tests can be tried"
                .into(),
            declare,
        )
    } else if !has_generator {
        (
            "with no declared input and no generator, only the tests can be tried".into(),
            declare,
        )
    } else if !evaluator.can_validate() {
        (
            "nothing validates the inputs, so what generators make of lower numbers may be illegal"
                .into(),
            "add a validator, or declare the input",
        )
    } else {
        return None;
    };
    Some(
        Diagnostic::warning(message)
            .in_file(&problem.spec)
            .help(help),
    )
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

pub fn failure(problem: &Problem, failure: &search::Failure) -> String {
    let mut text = excerpt("input", &failure.input.data);
    if let Some(answer) = &failure.answer
        && !answer.is_empty()
    {
        text += &excerpt("answer", answer);
    }
    if !failure.output.is_empty() {
        let heading = if problem.judging.takes_turns() {
            "transcript"
        } else {
            "output"
        };
        text += &excerpt(heading, &failure.output);
    }
    let earned = match failure.score {
        Some(Score::Fraction(share)) => {
            format!(", but earns {} of the points", show_number(share, 4))
        }
        Some(Score::Points(points)) => {
            format!(", but earns only {} points", show_number(points, 4))
        }
        None => String::new(),
    };
    let (solution, verdict) = (
        plain_line(&failure.solution),
        terminal::verdict(failure.verdict),
    );
    let message = plain(failure.message.trim_end());
    format!("{text}\n{solution}: {verdict}{earned}\n{message}\n")
}
