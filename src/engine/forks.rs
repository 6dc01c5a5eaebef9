//! The fork servers of one worker: which programs have one, and for how long.
//!
//! Having no server is never an error, as an ordinary run can always take its place. Each server
//! has a folder of its own, so an idle one sees nothing of other programs' runs.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::Digest;
use super::cache::Cache;
use crate::sandbox::{ForkServer, Job, Launcher, machine};

/// A program that runs once or twice, such as a generator with given arguments, gets no server.
const RUNS_BEFORE_SERVER: u32 = 2;
/// After this many forks in a row were of no use, a program is no longer forked.
const MOST_MISSES: u32 = 8;
const MOST_SERVERS: usize = 32;
/// More than a server keeps open in the harness, to leave room for other work.
const FILES_PER_SERVER: u64 = 16;
/// A server that was idle for less than this keeps its place, or servers would only take turns.
const IDLE: Duration = Duration::from_secs(2);
const MOST_REMEMBERED: usize = 4096;

pub struct Forks {
    servers: HashMap<Digest, Server>,
    histories: HashMap<Digest, History>,
    capacity: usize,
}

pub struct Server {
    pub process: ForkServer,
    pub folder: TempDir,
    used: Instant,
}

#[derive(Default)]
struct History {
    runs: u32,
    misses: u32,
}

impl Forks {
    /// For one of so many workers.
    pub fn new(workers: usize) -> Forks {
        let affordable = machine::open_files_allowed() / FILES_PER_SERVER / workers as u64;
        Forks {
            servers: HashMap::new(),
            histories: HashMap::new(),
            capacity: affordable.min(MOST_SERVERS as u64) as usize,
        }
    }

    /// Takes out the server under `key`, after starting it if it is worth that. `job` gets its folder.
    pub fn take(
        &mut self,
        key: Digest,
        launcher: &Launcher,
        cache: &Cache,
        job: impl FnOnce(&Path) -> io::Result<Job>,
    ) -> Option<Server> {
        if self.histories.len() > MOST_REMEMBERED {
            self.histories.clear();
        }
        let history = self.histories.entry(key).or_default();
        history.runs = history.runs.saturating_add(1);
        let server = self.servers.remove(&key);
        if history.misses >= MOST_MISSES {
            return None;
        }
        if server.is_some() || history.runs <= RUNS_BEFORE_SERVER {
            return server;
        }
        if self.servers.len() >= self.capacity {
            self.servers.retain(|_, other| other.used.elapsed() < IDLE);
            if self.servers.len() >= self.capacity {
                return None;
            }
        }
        let folder = tempfile::tempdir_in(cache.scratch().ok()?).ok()?;
        Some(Server {
            process: launcher.fork_server(job(folder.path()).ok()?).ok()?,
            folder,
            used: Instant::now(),
        })
    }

    /// Notes how a fork went, and takes back a server that still works.
    pub fn give_back(&mut self, key: Digest, server: Option<Server>, was_of_use: bool) {
        let history = self.histories.entry(key).or_default();
        history.misses = if was_of_use { 0 } else { history.misses + 1 };
        if let Some(mut server) = server {
            server.used = Instant::now();
            self.servers.insert(key, server);
        }
    }
}
