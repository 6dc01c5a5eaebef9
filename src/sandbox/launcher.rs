//! Runs one job at a time through a helper, and carries its standard streams.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::dialogue::{self, Dialogue};
use super::link::{Event, Link, Outlet};
use super::wire::{self, Order, Request};
use super::{Job, Limit, Outcome, Stdin, platform};

/// An input file up to this size is copied, which is cheaper than file rules of its own.
const SMALL_INPUT: u64 = 32 << 10;

/// Stops runs in flight. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// The longest that a run goes on after it was cancelled.
    pub(super) const DELAY: Duration = Duration::from_millis(25);

    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(super) fn check(&self) -> io::Result<()> {
        if self.is_cancelled() {
            return Err(io::Error::new(io::ErrorKind::Interrupted, "cancelled"));
        }
        Ok(())
    }
}

/// One for each worker thread. An `Err` is the sandbox's own failure, never the program's.
#[derive(Default)]
pub struct Launcher {
    /// Helpers and the pipe are taken out for a run and put back only if it goes well, so nothing stale is left.
    idle: Vec<Link>,
    stdout: Option<Outlet>,
    buffer: Vec<u8>,
    cancel: Cancel,
    hidden: Vec<PathBuf>,
}

impl Launcher {
    pub fn new() -> Launcher {
        Launcher::default()
    }

    /// After `cancel` fires, runs are killed and return [`io::ErrorKind::Interrupted`].
    pub fn with_cancel(cancel: Cancel) -> Launcher {
        Launcher {
            cancel,
            ..Launcher::new()
        }
    }

    /// Keeps folders unreadable even where they lie inside a readable one, such as `/usr/share`.
    /// What a job names at or below them stays readable.
    pub fn hiding(mut self, folders: &[PathBuf]) -> Launcher {
        self.hidden = (folders.iter())
            .filter_map(|folder| folder.canonicalize().ok())
            .collect();
        self
    }

    /// Runs a job to its end. `stdout` gets at most as many bytes as the output limit.
    pub fn run(&mut self, job: &Job, stdin: Stdin, stdout: &mut dyn Write) -> io::Result<Outcome> {
        self.cancel.check()?;
        let mut order = self.order(job, false);
        let input = match stdin {
            Stdin::Empty => platform::file_of(&[])?,
            Stdin::Bytes(bytes) => platform::file_of(bytes)?,
            Stdin::File(path) => open_input(path, &mut order.job).map_err(|error| {
                io::Error::new(error.kind(), format!("{}: {error}", path.display()))
            })?,
        };
        let mut outlet = self.stdout.take().map_or_else(Outlet::new, Ok)?;
        let mut link = self.link()?;
        link.begin(order, input.as_fd(), outlet.inlet()?)?;

        let mut output = Capped {
            to: stdout,
            room: job.limits.output,
            overflowed: false,
        };
        let mut outcome = loop {
            self.cancel.check()?;
            let mut ready = [link.events(), link.errors(), outlet.readable()];
            wire::wait(&mut ready, Cancel::DELAY)?;
            let [event, errors, printed] = ready.map(|each| wire::is_ready(&each));
            if event && let Event::Ended(outcome) = link.event(&mut self.buffer)? {
                break outcome;
            }
            if errors {
                link.read_stderr(&mut self.buffer)?;
            }
            if printed {
                let was_within = !output.overflowed;
                output.write(outlet.read(&mut self.buffer)?)?;
                if was_within && output.overflowed {
                    link.tell(&Request::Stop)?;
                }
            }
        };
        while let rest @ [_, ..] = outlet.read(&mut self.buffer)? {
            output.write(rest)?;
        }
        if output.overflowed {
            outcome.exceeded = Some(Limit::Output);
        }
        self.idle.push(link);
        self.stdout = Some(outlet);
        Ok(outcome)
    }

    /// Runs two jobs, each reading what the other prints. When the interactor ends with a status that is not
    /// in `accepting`, the solution is killed.
    pub fn interact_accepting(
        &mut self,
        solution: &Job,
        interactor: &Job,
        transcript: bool,
        accepting: &[i32],
    ) -> io::Result<Dialogue> {
        self.cancel.check()?;
        let orders = [self.order(solution, true), self.order(interactor, true)];
        let mut links = [self.link()?, self.link()?];
        let rules = dialogue::Rules {
            transcript,
            accepting,
            cancel: &self.cancel,
        };
        let dialogue = dialogue::hold(&mut links, orders, &rules, &mut self.buffer)?;
        self.idle.extend(links.into_iter().rev());
        Ok(dialogue)
    }

    fn order(&self, job: &Job, in_dialogue: bool) -> Order {
        Order {
            job: job.clone(),
            hidden: self.hidden.clone(),
            in_dialogue,
        }
    }

    fn link(&mut self) -> io::Result<Link> {
        self.buffer.resize(64 << 10, 0);
        self.idle.pop().map_or_else(Link::start, Ok)
    }
}

fn open_input(path: &Path, job: &mut Job) -> io::Result<File> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > SMALL_INPUT {
        // Opening /dev/stdin counts as opening the file itself.
        job.read.push(path.to_owned());
        return Ok(file);
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut bytes)?;
    platform::file_of(&bytes)
}

struct Capped<'a> {
    to: &'a mut dyn Write,
    room: u64,
    overflowed: bool,
}

impl Capped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let fitting = self.room.min(bytes.len() as u64);
        self.room -= fitting;
        self.overflowed |= fitting < bytes.len() as u64;
        self.to.write_all(&bytes[..fitting as usize])
    }
}
