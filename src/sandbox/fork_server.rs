//! A program that is started once, and forks for each input.
//!
//! It is an ordinary confined job, and its forks share its confinement. Only a fork that exits by
//! itself, soon and within its limits gives an outcome: any other case needs an ordinary run.
//!
//! `engine/runtime.c` and `engine/fork_server.py` are the other side. On the control socket, a
//! request is two 32-bit numbers (microseconds of CPU time, and a length) and that many bytes of
//! `NAME=VALUE\0`. The reply is three 64-bit numbers: the wait status, microseconds of CPU time and
//! `ru_maxrss`.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use super::link::Link;
use super::wire::{self, Order};
use super::{Exit, Outcome, platform, portable};

/// Where the program finds its control socket.
const DESCRIPTOR: i32 = 63;
/// Tells the program to serve.
const VARIABLE: &str = "SETTER_FORK_SERVER";
/// Past this, starting the program anew is a small part of the cost.
const MOST_CPU: Duration = Duration::from_millis(100);
const MOST_WALL: Duration = Duration::from_secs(2);
const MOST_OUTPUT: u64 = 1 << 20;
const MOST_SETTINGS: usize = 4096;
/// Each fork has its own limits on time, so the server needs none.
const FOR_EVER: Duration = Duration::from_secs(1 << 28);

/// Dropping it kills the program.
pub struct ForkServer {
    link: Link,
    control: UnixStream,
    stdin: File,
    stdout: File,
    memory_limit: u64,
    output_limit: u64,
    buffer: Vec<u8>,
}

impl ForkServer {
    pub(super) fn start(mut order: Order) -> io::Result<ForkServer> {
        let (control, theirs) = UnixStream::pair()?;
        let job = &mut order.job;
        job.env.push((VARIABLE.into(), "1".into()));
        (job.limits.cpu, job.limits.wall) = (FOR_EVER, FOR_EVER);
        job.limits.output = job.limits.output.min(MOST_OUTPUT);
        let mut server = ForkServer {
            link: Link::start()?,
            control,
            stdin: platform::shared_file()?,
            stdout: platform::shared_file()?,
            memory_limit: job.limits.memory,
            output_limit: job.limits.output,
            buffer: vec![0; 8 << 10],
        };
        let streams = [server.stdin.as_fd(), server.stdout.as_fd()];
        let control = Some((DESCRIPTOR, theirs.as_fd()));
        server.link.begin(order, streams, control)?;
        Ok(server)
    }

    /// Runs one fork, with `env` added to its environment. Gives its outcome and its output, or
    /// `None` if it needs an ordinary run. After an `Err`, the server is of no more use.
    pub fn run<'a>(
        &mut self,
        env: impl IntoIterator<Item = (&'a str, &'a str)>,
        input: &[u8],
        cpu_limit: Duration,
    ) -> io::Result<Option<(Outcome, Vec<u8>)>> {
        let settings: String = (env.into_iter())
            .map(|(name, value)| format!("{name}={value}\0"))
            .collect();
        if settings.len() > MOST_SETTINGS {
            return Ok(None);
        }
        self.stdin.write_all_at(input, 0)?;
        self.stdin.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        self.stdout.set_len(0)?;
        self.stdout.rewind()?;

        let start = Instant::now();
        let head = [MOST_CPU.as_micros() as u32, settings.len() as u32].map(u32::to_ne_bytes);
        (self.control).write_all(&[head.as_flattened(), settings.as_bytes()].concat())?;
        let [status, cpu, peak] = self.reply(start + MOST_WALL)?;
        let mut outcome = Outcome {
            exit: Exit::of_status(status as i32),
            exceeded: None,
            cpu: Duration::from_micros(cpu),
            wall: start.elapsed(),
            peak_memory: peak.saturating_mul(portable::MAXRSS_UNIT),
            stderr: String::new(),
            counts: Vec::new(),
        };
        self.link.complete(&mut outcome, &mut self.buffer)?;

        let length = self.stdout.metadata()?.len();
        let is_plain = matches!(outcome.exit, Exit::Code(_))
            && outcome.cpu <= cpu_limit
            && outcome.peak_memory <= self.memory_limit
            && length <= self.output_limit;
        if !is_plain {
            return Ok(None);
        }
        let mut output = vec![0; length as usize];
        self.stdout.read_exact_at(&mut output, 0)?;
        Ok(Some((outcome, output)))
    }

    fn reply(&mut self, deadline: Instant) -> io::Result<[u64; 3]> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let control = PollFd::new(&self.control, PollFlags::IN);
            let mut ready = [control, self.link.errors(), self.link.events()];
            wire::wait(&mut ready, left)?;
            let [replied, errors, ended] = ready.map(|each| wire::is_ready(&each));
            if replied {
                let mut numbers = [[0; 8]; 3];
                let bytes = numbers.as_flattened_mut();
                if self.control.read(bytes)? != bytes.len() {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
                return Ok(numbers.map(u64::from_ne_bytes));
            }
            if ended || left.is_zero() {
                return Err(io::ErrorKind::TimedOut.into());
            }
            if errors {
                self.link.read_stderr(&mut self.buffer)?;
            }
        }
    }
}
