//! The harness's end of one helper process.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::event::{PollFd, PollFlags};

use super::counters::{self, Counters};
use super::excerpt::Excerpt;
use super::wire::{Order, Reply, Request, Socket};
use super::{Outcome, helper, platform};

/// All of the harness's environment that a helper gets. The rest may hold credentials.
const HELPER_VARIABLES: [&str; 3] = [
    platform::WITHOUT,
    "LD_LIBRARY_PATH",
    "DYLD_FALLBACK_LIBRARY_PATH",
];

/// Dropping it ends the helper, and returns once its job is dead.
pub struct Link {
    socket: Socket,
    process: Child,
    stderr: Outlet,
    excerpt: Excerpt,
    /// Those of the current job, if it is counted.
    counters: Option<Counters>,
}

pub enum Event {
    Started(i32),
    Ended(Outcome),
}

impl Link {
    pub fn start() -> io::Result<Link> {
        let (ours, theirs) = UnixStream::pair()?;
        let stderr = Outlet::new()?;
        let env = HELPER_VARIABLES.map(|name| Some((name, std::env::var_os(name)?)));
        let process = Command::new(platform::own_executable()?)
            .arg0("setter")
            .arg(helper::MARKER)
            .env_clear()
            .envs(env.into_iter().flatten())
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Whatever kills the harness's group must spare the helper, which cleans up after it.
            .process_group(0)
            .spawn()
            .map_err(|error| io::Error::other(format!("cannot start the sandbox: {error}")))?;
        Ok(Link {
            socket: Socket::new(ours),
            process,
            stderr,
            excerpt: Excerpt::default(),
            counters: None,
        })
    }

    /// Starts a job with this standard input and output, and `another` descriptor under its number.
    pub fn begin(
        &mut self,
        mut order: Order,
        [stdin, stdout]: [BorrowedFd; 2],
        another: Option<(i32, BorrowedFd)>,
    ) -> io::Result<()> {
        self.counters = order.job.is_counted.then(Counters::new).transpose()?;
        let mut given = vec![(0, stdin), (1, stdout), (2, self.stderr.inlet()?)];
        if let Some(counters) = &self.counters {
            given.push((counters::DESCRIPTOR, counters.descriptor()));
        }
        given.extend(another);
        let descriptors: Vec<BorrowedFd>;
        (order.descriptors, descriptors) = given.into_iter().unzip();
        self.socket
            .send(&Request::Run(Box::new(order)), &descriptors)
            .map_err(lost)
    }

    pub fn tell(&mut self, request: &Request) -> io::Result<()> {
        self.socket.send(request, &[]).map_err(lost)
    }

    /// Ready when [`Link::event`] will not block.
    pub fn events(&self) -> PollFd<'_> {
        PollFd::new(&self.socket, PollFlags::IN)
    }

    /// Ready when there is work for [`Link::read_stderr`].
    pub fn errors(&self) -> PollFd<'_> {
        self.stderr.readable()
    }

    /// Returns whether there was anything to read.
    pub fn read_stderr(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        let chunk = self.stderr.read(buffer)?;
        self.excerpt.push(chunk);
        Ok(!chunk.is_empty())
    }

    pub fn event(&mut self, buffer: &mut [u8]) -> io::Result<Event> {
        match self.socket.receive().map_err(lost)? {
            Reply::Started(pid) => Ok(Event::Started(pid)),
            Reply::Failed(message) => Err(io::Error::other(message)),
            Reply::Ended(mut outcome) => {
                self.complete(&mut outcome, buffer)?;
                Ok(Event::Ended(outcome))
            }
        }
    }

    /// Adds what the program left with the harness: its standard error and its counts.
    pub fn complete(&mut self, outcome: &mut Outcome, buffer: &mut [u8]) -> io::Result<()> {
        // A fork may leave a process that goes on writing, so this reads no more than a pipe holds.
        for _ in 0..(1 << 20) / buffer.len() {
            if !self.read_stderr(buffer)? {
                break;
            }
        }
        self.excerpt.push(outcome.stderr.as_bytes());
        outcome.stderr = std::mem::take(&mut self.excerpt).into_text();
        if let Some(counters) = &mut self.counters {
            outcome.counts = counters.take()?;
        }
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.socket.close();
        let _ = self.process.wait();
    }
}

fn lost(error: io::Error) -> io::Error {
    io::Error::other(format!("the sandbox's helper process has gone: {error}"))
}

/// A pipe that programs write to and the harness reads without blocking. It serves one run after another.
pub struct Outlet {
    reader: PipeReader,
    writer: PipeWriter,
}

impl Outlet {
    pub fn new() -> io::Result<Outlet> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Outlet { reader, writer })
    }

    /// The end for the next program, without the flags that the last one set.
    pub fn inlet(&self) -> io::Result<BorrowedFd<'_>> {
        rustix::fs::fcntl_setfl(&self.writer, rustix::fs::OFlags::empty())?;
        Ok(self.writer.as_fd())
    }

    pub fn readable(&self) -> PollFd<'_> {
        PollFd::new(&self.reader, PollFlags::IN)
    }

    /// Returns what is there now, which may be nothing.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        match self.reader.read(buffer) {
            Ok(length) => Ok(&buffer[..length]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(&[]),
            Err(error) => Err(error),
        }
    }
}
