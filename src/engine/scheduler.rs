//! Runs work on a few threads, the longest first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use futures::channel::oneshot;

use super::cache::Cache;
use super::data::DataWriter;
use super::forks::Forks;
use super::slots::Slots;
use super::{Digest, Settings};
use crate::sandbox::{self, Cancel, Launcher};

/// What a piece of work asks of the machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    /// A guess, which only decides the order.
    pub duration: Duration,
    pub memory: u64,
    /// Nothing else may run beside it.
    pub alone: bool,
}

/// What a thread works with.
pub struct Worker {
    pub(super) launcher: Launcher,
    pub(super) forks: Forks,
    pub(super) cache: Arc<Cache>,
    /// Empty between runs. A dialogue needs both.
    pub(super) folders: [PathBuf; 2],
    /// Whether the current work's result is to be stored.
    pub(super) store: bool,
    /// The compile commands that it has seen link statically.
    pub(super) static_commands: HashSet<Digest>,
}

type Work = Box<dyn FnOnce(io::Result<&mut Worker>) + Send>;

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<(Reverse<Duration>, u64), (Demand, Work)>,
    submitted: u64,
    idle: usize,
    threads: Vec<JoinHandle<()>>,
    closed: bool,
}

struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
    cache: Arc<Cache>,
    cancel: Cancel,
    hidden: Vec<PathBuf>,
    jobs: usize,
}

pub struct Scheduler(Arc<Shared>);

pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

impl Demand {
    /// For work that needs little memory, and can run beside other work.
    pub fn taking(duration: Duration) -> Demand {
        Demand {
            duration,
            ..Demand::default()
        }
    }

    /// For work that takes about as long as reading this many bytes.
    pub fn reading(bytes: u64) -> Demand {
        Demand::taking(Duration::from_nanos(bytes.saturating_mul(20)))
    }
}

impl Worker {
    pub fn data_writer(&self) -> DataWriter<'_> {
        DataWriter::new(&self.cache, self.store)
    }
}

impl Scheduler {
    pub fn new(cache: Arc<Cache>, settings: &Settings) -> Scheduler {
        let mut hidden = settings.hidden.clone();
        hidden.extend([cache.root().to_owned(), settings.cache_folder.clone()]);
        Scheduler(Arc::new(Shared {
            queue: Mutex::default(),
            changed: Condvar::new(),
            hidden,
            cache,
            cancel: settings.cancel.clone(),
            jobs: settings.jobs,
        }))
    }

    /// Work whose future is dropped before it starts is never done.
    pub async fn run<T: Send + 'static>(
        &self,
        demand: Demand,
        work: impl FnOnce(&mut Worker) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (sender, receiver) = oneshot::channel();
        let work: Work = Box::new(move |worker| {
            if !sender.is_canceled() {
                let _ = sender.send(worker.and_then(work));
            }
        });
        self.submit(demand, work)?;
        receiver
            .await
            .unwrap_or_else(|_| Err(io::Error::other("a worker thread of setter failed")))
    }

    fn submit(&self, demand: Demand, work: Work) -> io::Result<()> {
        let mut queue = self.0.queue();
        queue.submitted += 1;
        let place = (Reverse(demand.duration), queue.submitted);
        queue.waiting.insert(place, (demand, work));
        if queue.waiting.len() > queue.idle && queue.threads.len() < self.0.jobs {
            let (shared, index) = (self.0.clone(), queue.threads.len());
            queue
                .threads
                .push(thread::Builder::new().spawn(move || shared.serve(index))?);
        }
        let any_idle = queue.idle > 0;
        drop(queue);
        if any_idle {
            self.0.changed.notify_one();
        }
        Ok(())
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("no panic holds the lock")
    }

    fn next(&self) -> Option<(Demand, Work)> {
        let mut queue = self.queue();
        queue.idle += 1;
        let waited = self
            .changed
            .wait_while(queue, |queue| queue.waiting.is_empty() && !queue.closed);
        let mut queue = waited.expect("no panic holds the lock");
        queue.idle -= 1;
        if queue.closed {
            return None;
        }
        queue.waiting.pop_first().map(|(_, work)| work)
    }

    fn serve(&self, index: usize) {
        let slot_count = cores().max(self.jobs);
        let memory_per_slot = (sandbox::available_memory() / slot_count as u64).max(1);
        let mut equipment = self.equip(index, slot_count);
        while let Some((demand, work)) = self.next() {
            match &mut equipment {
                _ if self.cancel.is_cancelled() => work(Err(io::ErrorKind::Interrupted.into())),
                Err(error) => work(Err(io::Error::new(
                    error.kind(),
                    format!("cannot work in the cache folder: {error}"),
                ))),
                Ok((worker, slots)) => {
                    let wanted = if demand.alone {
                        slot_count
                    } else {
                        demand.memory.div_ceil(memory_per_slot) as usize
                    };
                    let _taken = slots.take(wanted.clamp(1, slot_count));
                    // A fault in one action must not leave the others waiting for ever.
                    let _ =
                        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(Ok(worker))));
                }
            }
        }
    }

    fn equip(&self, index: usize, slot_count: usize) -> io::Result<(Worker, Slots)> {
        let scratch = self.cache.scratch()?;
        let folders = ["a", "b"].map(|side| scratch.join(format!("{index}{side}")));
        folders.iter().try_for_each(std::fs::create_dir)?;
        let launcher = Launcher::with_cancel(self.cancel.clone()).hiding(&self.hidden);
        let worker = Worker {
            launcher,
            forks: Forks::new(self.jobs),
            cache: self.cache.clone(),
            folders,
            store: false,
            static_commands: HashSet::new(),
        };
        Ok((worker, Slots::open(&self.cache.locks(), slot_count, index)?))
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        let mut queue = self.0.queue();
        queue.closed = true;
        let threads = std::mem::take(&mut queue.threads);
        drop(queue);
        self.0.changed.notify_all();
        for thread in threads {
            let _ = thread.join();
        }
    }
}
