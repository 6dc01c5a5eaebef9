//! What the commands that run programs share: their options, the engine and the progress line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use futures::executor::block_on;
use futures::{StreamExt, stream};
use indicatif::ProgressBar;

use super::{Failure, console};
use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::engine::{self, Engine, Event, Observer, Settings};
use crate::problem::Problem;
use crate::read::{self, Found};
use crate::report::{ProblemReport, Status};
use crate::sandbox::{self, Cancel};
use crate::verify::{self, Options, Verified};
use crate::write::terminal::{self, DIM, paint, plain_line};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Running")]
pub struct Common {
    /// Run at most N programs at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Recompute everything, and store nothing
    #[arg(long)]
    pub no_cache: bool,
    /// Say why each action runs
    #[arg(long)]
    pub explain: bool,
}

pub struct Session {
    pub engine: Arc<Engine>,
    /// Shows the engine's work. A command with progress of its own uses [`Session::quiet`].
    bar: ProgressBar,
}

/// Whether this is a CI run, where what cannot be checked fails.
pub fn in_ci() -> bool {
    std::env::var("CI")
        .is_ok_and(|value| !["", "0", "false"].contains(&value.to_lowercase().as_str()))
}

/// What the sandbox cannot do on this machine.
pub fn unenforced() -> Vec<String> {
    let protections = sandbox::protections().into_iter();
    protections
        .filter_map(|protection| Some(format!("{} ({})", protection.guards, protection.missing?)))
        .collect()
}

/// The one problem at `path`.
pub fn load_one(path: &Path) -> Result<Arc<Problem>, Failure> {
    match &mut read::discover(&[path.to_owned()])?[..] {
        [found] => {
            found.site.allows_unlisted = true;
            Ok(Arc::new(found.read()?))
        }
        several => {
            let (count, first) = (several.len(), several[0].site.path.display());
            let error = Diagnostic::error(format!("{} holds {count} problems", path.display()));
            Err(error.help(format!("name one, such as {first}")).into())
        }
    }
}

impl Session {
    /// `boundaries` are those of the problems, which programs must not read.
    pub fn start<'a>(
        common: &Common,
        boundaries: impl IntoIterator<Item = &'a Boundary>,
    ) -> Result<Session, Diagnostic> {
        let bar = console::progress_line();
        Session::with(common, boundaries, bar, Cancel::default())
    }

    /// A session that draws no progress line.
    pub fn quiet<'a>(
        common: &Common,
        boundaries: impl IntoIterator<Item = &'a Boundary>,
    ) -> Result<Session, Diagnostic> {
        Session::with(common, boundaries, ProgressBar::hidden(), Cancel::default())
    }

    pub fn with<'a>(
        common: &Common,
        boundaries: impl IntoIterator<Item = &'a Boundary>,
        bar: ProgressBar,
        cancel: Cancel,
    ) -> Result<Session, Diagnostic> {
        // A tree that holds the system's own folders cannot be hidden.
        let tops = boundaries
            .into_iter()
            .map(Boundary::top)
            .filter(|top| !Path::new("/usr/lib").starts_with(top));
        let mut hidden: Vec<PathBuf> = tops.map(Path::to_owned).collect();
        hidden.dedup();
        let settings = Settings {
            jobs: common.jobs.map_or_else(engine::cores, usize::from),
            use_cache: !common.no_cache,
            observer: (common.explain || !bar.is_hidden())
                .then(|| observer(bar.clone(), common.explain)),
            hidden,
            cancel,
            ..Settings::default()
        };
        Ok(Session {
            engine: Engine::start(settings)?,
            bar,
        })
    }

    /// Prints a result without garbling the progress line.
    pub fn print(&self, text: &str) {
        self.bar.suspend(|| console::print(text));
    }

    pub fn note(&self, text: &str) {
        self.bar.suspend(|| console::note(text));
    }

    /// Takes the progress line away for good.
    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }

    /// Verifies several problems at once. `keep` takes from each what the command needs, and `done`
    /// gets that in the order of `found`; for a problem that cannot be read it gets the report.
    pub fn verify_each<T>(
        &self,
        found: &[Found],
        options: Options,
        keep: impl Fn(Verified) -> T,
        mut done: impl FnMut(Result<T, Box<ProblemReport>>),
    ) {
        let verify_one = async |(index, found): (usize, &Found)| match found.read() {
            Ok(problem) => {
                let verified = verify::verify(&self.engine, Arc::new(problem), options).await;
                (index, Ok(keep(verified)))
            }
            Err(errors) => {
                let (name, path) = (found.site.name.clone(), found.site.path.clone());
                let report = ProblemReport::unreadable(name, path, errors);
                (index, Err(Box::new(report)))
            }
        };
        // Enough problems to keep every core busy, and few enough to keep memory flat.
        let in_flight = (self.engine.jobs() * 2).max(8);
        let mut finished = stream::iter(found.iter().enumerate())
            .map(verify_one)
            .buffer_unordered(in_flight);
        let (mut early, mut next) = (BTreeMap::new(), 0);
        while let Some((index, result)) = block_on(finished.next()) {
            early.insert(index, result);
            while let Some(result) = early.remove(&next) {
                done(result);
                next += 1;
            }
        }
    }

    /// Verifies problems for a command that needs all of them to hold, and shows those that do not.
    pub fn require_verified(
        &self,
        found: &[Found],
        options: Options,
    ) -> Result<Vec<Verified>, Failure> {
        let (mut all, mut worst) = (Vec::new(), Status::Passed);
        self.verify_each(
            found,
            options,
            |verified| verified,
            |result| {
                let report = result
                    .as_ref()
                    .map_or_else(|report| &**report, |verified| &verified.report);
                worst = worst.max(report.status);
                if report.status != Status::Passed {
                    self.note(&terminal::problem(report));
                }
                all.extend(result.ok());
            },
        );
        if worst.holds() {
            return Ok(all);
        }
        let error =
            Diagnostic::error("this needs every problem to verify").help("fix what is shown above");
        Err(Failure {
            diagnostics: vec![error],
            exit: worst.into(),
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.finish();
    }
}

fn observer(bar: ProgressBar, explain: bool) -> Observer {
    let ticking = Once::new();
    Arc::new(move |event| match event {
        Event::Queued(action, reason) => {
            ticking.call_once(|| console::keep_ticking(&bar));
            bar.inc_length(1);
            if explain {
                let reason = paint(DIM, format!("because {}", plain_line(reason)));
                bar.suspend(|| console::note(&format!("{} {reason}\n", plain_line(action))));
            }
        }
        Event::Started(action) => bar.set_message(plain_line(action)),
        Event::Finished => bar.inc(1),
    })
}
