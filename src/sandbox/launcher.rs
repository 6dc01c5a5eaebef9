//! Runs jobs through helpers, and carries their standard streams.
//!
//! No job starts unless the shell's limits leave it its own.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::dialogue::{self, Dialogue, Wires};
use super::fifos::Fifos;
use super::link::{Event, Link, Outlet};
use super::wire::{self, Kind, Order, Request};
use super::{ForkServer, Job, Limit, Outcome, Stdin, Wiring, machine, platform};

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

/// How a dialogue is held.
pub struct Talk<'a> {
    pub wiring: Wiring,
    /// On pipes: whether to record what is said.
    pub transcript: bool,
    /// On named pipes: the standard input of the jury's program.
    pub stdin: Stdin<'a>,
    /// On named pipes: how many of the last words of its command follow the pipes' paths.
    pub own_arguments: usize,
    /// When the jury's program ends with any other status, the solutions are killed.
    pub accepting: &'a [i32],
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
    pub fn run(&mut self, job: Job, stdin: Stdin, stdout: &mut dyn Write) -> io::Result<Outcome> {
        let room = job.limits.output;
        let mut order = self.order(job, Kind::Single)?;
        let input = open_stdin(stdin, &mut order.job)?;
        let mut outlet = self.stdout.take().map_or_else(Outlet::new, Ok)?;
        let mut link = self.link()?;
        link.begin(order, [input.as_fd(), outlet.inlet()?], None)?;

        let mut output = Capped {
            to: stdout,
            room,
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

    /// Runs a jury's program together with as many `solutions` as the wiring has copies.
    pub fn converse(
        &mut self,
        mut jury: Job,
        mut solutions: Vec<Job>,
        talk: &Talk,
    ) -> io::Result<Dialogue> {
        let wires = match talk.wiring {
            Wiring::Pipes => Wires::pipes(talk.transcript)?,
            Wiring::Fifos {
                as_streams,
                passes_index,
                ..
            } => Wires::fifos(
                Fifos::connect(
                    &mut jury,
                    talk.own_arguments,
                    &mut solutions,
                    as_streams,
                    passes_index,
                )?,
                open_stdin(talk.stdin, &mut jury)?,
            )?,
        };
        let kind = match solutions.len() {
            1 => Kind::Party,
            _ => Kind::Copy,
        };
        let mut orders = vec![self.order(jury, Kind::Party)?];
        for solution in solutions {
            orders.push(self.order(solution, kind)?);
        }
        let mut links = Vec::new();
        for _ in &orders {
            links.push(self.link()?);
        }
        let (cancel, buffer) = (&self.cancel, &mut self.buffer);
        let dialogue = dialogue::hold(&mut links, orders, wires, talk.accepting, cancel, buffer)?;
        self.idle.extend(links.into_iter().rev());
        Ok(dialogue)
    }

    /// Starts a program that can serve, under a helper of its own.
    pub fn fork_server(&self, job: Job) -> io::Result<ForkServer> {
        ForkServer::start(self.order(job, Kind::ForkServer)?)
    }

    fn order(&self, job: Job, kind: Kind) -> io::Result<Order> {
        self.cancel.check()?;
        machine::require_limits(&job.limits)?;
        Ok(Order {
            job,
            hidden: self.hidden.clone(),
            kind,
            descriptors: Vec::new(),
        })
    }

    fn link(&mut self) -> io::Result<Link> {
        self.buffer.resize(64 << 10, 0);
        self.idle.pop().map_or_else(Link::start, Ok)
    }
}

fn open_stdin(stdin: Stdin, job: &mut Job) -> io::Result<File> {
    match stdin {
        Stdin::Empty => platform::file_of(&[]),
        Stdin::Bytes(bytes) => platform::file_of(bytes),
        Stdin::File(path) => open_input(path, job)
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))),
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
