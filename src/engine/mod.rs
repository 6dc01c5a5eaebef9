//! Performs every action: from the cache if all that it reads is the same, else in the sandbox.
//!
//! Callers are plain `async` code. A cached action completes at once, on the caller's thread; any
//! other waits for a worker. So work starts as soon as its inputs exist, with no graph to maintain.

mod build;
pub mod cache;
mod call;
mod command;
mod compile;
mod content;
mod data;
mod digest;
mod executable;
mod forks;
mod installed;
mod join;
mod once;
mod outside;
mod prerequisites;
mod run;
mod scheduler;
mod series;
mod slots;
mod toolchain;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use build::{BuildFailure, Mode};
pub use command::{CommandWords, Folders};
pub use compile::shielded;
pub use data::Data;
pub use digest::Digest;
pub use executable::Executable;
pub use join::join_all;
pub use once::OnceMap;
pub use prerequisites::{LIBRARIES, libraries_of};
pub use run::{Arg, Call, Launch, Run, Runner};
pub use scheduler::{Demand, Worker, cores};
pub use series::{Parts, Series};
pub use toolchain::Toolchain;

pub use crate::sandbox::Wiring;

use crate::diagnostic::Diagnostic;
use crate::sandbox::{Cancel, machine};
use cache::Cache;
use scheduler::Scheduler;

/// The result of longer work is written at once, so that it is not lost if setter is killed.
const QUICK: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub struct Settings {
    pub jobs: usize,
    pub cache_folder: PathBuf,
    /// Whether to read and write earlier and later runs' results.
    pub use_cache: bool,
    /// Folders that programs must not read, wherever they lie.
    pub hidden: Vec<PathBuf>,
    pub cancel: Cancel,
    pub observer: Option<Observer>,
}

/// Is told of progress, on any thread. Results never travel this way.
pub type Observer = Arc<dyn Fn(Event) + Send + Sync>;

pub enum Event<'a> {
    /// An action that is not in the cache, and why it is not.
    Queued(&'a str, &'a str),
    Started(&'a str),
    Finished,
}

/// Clones share everything but `forks`.
#[derive(Clone)]
pub struct Engine {
    scheduler: Arc<Scheduler>,
    cache: Arc<Cache>,
    settings: Settings,
    toolchains: Found<Digest, Arc<Toolchain>>,
    outside: Found<PathBuf, Option<Digest>>,
    builds: Found<Digest, Arc<Executable>>,
    /// How many builds have wanted a precompiled header.
    header_users: Arc<AtomicUsize>,
    forks: bool,
}

/// What builds need, found once in each process.
type Found<K, V> = Arc<OnceMap<K, Result<V, BuildFailure>>>;

/// The result of an action, as the cache keeps it.
pub trait Record: Serialize + DeserializeOwned + Send + 'static {
    /// Finds the files that it names, and tells whether all are whole.
    fn attach(&mut self, _cache: &Cache) -> bool {
        true
    }

    /// False for a result that may be an accident of this run, such as a compiler that was killed.
    fn is_lasting(&self) -> bool {
        true
    }
}

/// One action of a series.
pub struct Operation<'a> {
    /// What sets it apart within its series.
    key: Digest,
    /// What it works on, such as a test's name; may be empty.
    subject: &'a str,
    demand: Demand,
}

impl Operation<'_> {
    pub fn new(key: Digest, subject: &str, demand: Demand) -> Operation<'_> {
        Operation {
            key,
            subject,
            demand,
        }
    }
}

pub struct Done<T> {
    pub value: T,
    /// Whether an earlier process did the work.
    pub cached: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            jobs: cores(),
            cache_folder: cache::default_folder(),
            use_cache: true,
            hidden: Vec::new(),
            cancel: Cancel::default(),
            observer: None,
        }
    }
}

impl Engine {
    pub fn start(settings: Settings) -> Result<Arc<Engine>, Diagnostic> {
        cache::size_cap().map_err(Diagnostic::error)?;
        machine::lift_shell_limits().map_err(|error| Diagnostic::error(error.to_string()))?;
        let opened = if settings.use_cache {
            Cache::open(&settings.cache_folder)
        } else {
            Cache::throwaway(&settings.cache_folder)
        };
        let cache = Arc::new(opened.map_err(|error| {
            Diagnostic::io("use the cache folder", &settings.cache_folder, error)
                .help("set SETTER_CACHE to a folder that you may write in, or use --no-cache")
        })?);
        Ok(Arc::new(Engine {
            scheduler: Arc::new(Scheduler::new(cache.clone(), &settings)),
            cache,
            settings,
            toolchains: Arc::default(),
            outside: Arc::default(),
            builds: Arc::default(),
            header_users: Arc::default(),
            forks: false,
        }))
    }

    /// The same engine for a search: where a run is small and is not kept, it forks a program that
    /// it has started once. That shows neither true times nor true memory, and a program could
    /// carry state from one fork to the next, so an ordinary run must confirm what it finds.
    pub fn forking(&self) -> Arc<Engine> {
        Arc::new(Engine {
            forks: true,
            ..self.clone()
        })
    }

    pub fn jobs(&self) -> usize {
        self.settings.jobs
    }

    /// Opens a series. Unless it is to `remember`, its actions always run and leave nothing behind.
    pub fn series(&self, label: String, parts: Parts, remember: bool) -> Series {
        Series::new(label, parts, remember.then_some(&self.cache))
    }

    fn recall<T: Record>(&self, series: &Series, key: Digest) -> Option<Done<T>> {
        let decode = |bytes: &[u8]| postcard::from_bytes::<T>(bytes).ok();
        let (mut value, cached) = series.journal.as_ref()?.get(key, decode)?;
        value.attach(&self.cache).then_some(Done { value, cached })
    }

    /// The cached result of an operation, or else that of the work that `prepare` gives.
    pub async fn perform<T: Record, W>(
        &self,
        series: &Series,
        operation: Operation<'_>,
        prepare: impl FnOnce() -> W,
    ) -> io::Result<T>
    where
        W: FnOnce(&mut Worker) -> io::Result<T> + Send + 'static,
    {
        if let Some(done) = self.recall(series, operation.key) {
            return Ok(done.value);
        }
        Box::pin(self.execute(series, operation, prepare())).await
    }

    /// Has a worker do the work, and keeps its result.
    async fn execute<T: Record>(
        &self,
        series: &Series,
        operation: Operation<'_>,
        work: impl FnOnce(&mut Worker) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let mut reason = series.reason(&self.cache, operation.key);
        if !self.settings.use_cache {
            reason = "the cache is off";
        }
        let observed = self.settings.observer.clone().map(|observer| {
            let action = match operation.subject {
                "" => series.label.clone(),
                subject => format!("{} on {subject}", series.label),
            };
            observer(Event::Queued(&action, reason));
            (observer, action)
        });
        let (journal, key) = (series.journal.clone(), operation.key);
        let work = move |worker: &mut Worker| {
            if let Some((observer, action)) = &observed {
                observer(Event::Started(action));
            }
            worker.store = journal.is_some();
            let start = Instant::now();
            let value = work(worker);
            if let Some((observer, _)) = &observed {
                observer(Event::Finished);
            }
            let value = value?;
            if let Some(journal) = journal {
                let payload = postcard::to_allocvec(&value).map_err(io::Error::other)?;
                journal.put(&worker.cache, key, payload, value.is_lasting())?;
                if start.elapsed() > QUICK {
                    journal.flush()?;
                }
            }
            Ok(value)
        };
        self.scheduler.run(operation.demand, work).await
    }
}
