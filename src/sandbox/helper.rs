//! The helper process: starts each job, watches it, kills what is left of it and reports.

use std::io;
use std::os::fd::{AsFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::{Pid, Resource, Rlimit, Signal};

use super::machine::{MemoryWatch, hard_limit};
use super::meter::{self, Breach, LargeInput, Meter};
use super::platform::{self, Spawner};
use super::wire::{self, Kind, Order, Reply, Request, Socket};
use super::{Exit, Limits, Outcome};

/// The only argument of a helper.
pub const MARKER: &str = "--sandbox-helper";

/// The time between two looks at a running job.
const INTERVAL: Duration = Duration::from_millis(10);
/// A fork server is mostly idle, and each of its forks has a short timer.
const SERVER_INTERVAL: Duration = Duration::from_millis(500);

/// If this process was started as a helper, serves its harness and exits. Call it first in `main`.
pub fn serve_if_helper() {
    if std::env::args_os().nth(1).is_some_and(|arg| arg == MARKER) {
        // It ends with an error when the harness goes, and then nobody is left to tell.
        let _ = serve();
        std::process::exit(0);
    }
}

fn serve() -> io::Result<()> {
    let mut spawner = platform::take_over_process();
    let stream = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut socket = Socket::new(stream);
    let mut memory = MemoryWatch::start();
    loop {
        let Request::Run(order) = socket.receive()? else {
            continue;
        };
        let result = match &mut spawner {
            Ok(spawner) => run(&mut **spawner, &mut socket, &order, &mut memory),
            Err(error) => Err(io::Error::other(format!(
                "cannot set up the sandbox: {error}"
            ))),
        };
        let reply = result.map_or_else(|error| Reply::Failed(error.to_string()), Reply::Ended);
        socket.send(&reply, &[])?;
    }
}

fn run(
    spawner: &mut dyn Spawner,
    socket: &mut Socket,
    order: &Order,
    memory: &mut MemoryWatch,
) -> io::Result<Outcome> {
    let streams = socket.descriptors();
    if streams.len() != order.descriptors.len() {
        return Err(io::Error::other("too many open files"));
    }
    let input = rustix::fs::fstat(&streams[0])?;
    let input = (input.st_size > 1 << 20).then_some(LargeInput {
        inode: input.st_ino,
        size: input.st_size as u64,
    });
    let pid = spawn(spawner, order, &streams)?;
    let mut running = Running {
        spawner,
        pid,
        exit: None,
        has_children: true,
        meter: Meter::start(&order.job, input),
    };
    let watched = running.watch(socket, order, &streams[1]);
    let ended_unasked = running.exit.is_some();
    let exit = running.kill_all();
    let outcome = running.meter.finish(exit, watched?);
    if ended_unasked {
        memory.blame(&outcome)?;
    }
    Ok(outcome)
}

fn spawn(spawner: &mut dyn Spawner, order: &Order, streams: &[OwnedFd]) -> io::Result<i32> {
    let Some(program) = order.job.command.first() else {
        return Err(io::Error::other("the command is empty"));
    };
    let start = Instant::now();
    loop {
        match spawner.spawn(order, streams) {
            // A process forked while the file was being written holds it open until it execs.
            Err(error)
                if error.kind() == io::ErrorKind::ExecutableFileBusy
                    && start.elapsed() < Duration::from_secs(10) =>
            {
                std::thread::sleep(Duration::from_millis(1));
            }
            Err(error) => {
                let message = format!("cannot run {}: {error}", program.display());
                return Err(io::Error::other(message));
            }
            Ok(pid) => return Ok(pid),
        }
    }
}

/// The kernel's own limits for a job. Those on time only matter if the helper is killed.
pub fn resource_limits(limits: &Limits, machine_memory: u64) -> [(Resource, Rlimit); 3] {
    // Endless recursion should meet the memory limit first. Threads get stacks of this size too, and the kernel
    // refuses a mapping larger than the machine.
    let stack = (limits.memory.saturating_add(16 << 20)).min(machine_memory / 2) & !0xffff;
    [
        (Resource::Stack, stack),
        (Resource::Fsize, meter::file_size_cap(limits.output)),
        (Resource::Cpu, limits.cpu.as_secs().min(1 << 30) + 3),
    ]
    .map(|(resource, wanted)| (resource, within_ours(resource, wanted)))
}

/// Makes `from` the descriptor `number` of a child that is about to call exec. Allocates nothing.
pub fn hand_over(from: RawFd, number: RawFd) -> io::Result<()> {
    // SAFETY: the calls take only integers, and the child does not use what `number` was before.
    let result = unsafe {
        if from == number {
            libc::fcntl(number, libc::F_SETFD, 0)
        } else {
            libc::dup2(from, number)
        }
    };
    match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

pub fn within_ours(resource: Resource, wanted: u64) -> Rlimit {
    let value = Some(wanted.min(hard_limit(resource)));
    Rlimit {
        current: value,
        maximum: value,
    }
}

struct Running<'a> {
    spawner: &'a mut dyn Spawner,
    /// Of the first process, and of the process group.
    pid: i32,
    exit: Option<Exit>,
    /// Once no child is left, none can come.
    has_children: bool,
    meter: Meter<'a>,
}

impl Running<'_> {
    /// Returns when the first process has ended or the job must be killed.
    fn watch(
        &mut self,
        socket: &mut Socket,
        order: &Order,
        stdout: &OwnedFd,
    ) -> io::Result<Option<Breach>> {
        if matches!(order.kind, Kind::Party | Kind::Copy) {
            socket.send(&Reply::Started(self.pid), &[])?;
        }
        let interval = match order.kind {
            Kind::ForkServer => SERVER_INTERVAL,
            _ => INTERVAL,
        };
        let mut parties = Vec::new();
        let mut next_look = Instant::now() + interval;
        loop {
            let [exits, calls] = self.spawner.wakers();
            let mut ready = [exits, calls, socket.as_fd()]
                .map(|each| PollFd::from_borrowed_fd(each, PollFlags::IN));
            wire::wait(
                &mut ready,
                next_look.saturating_duration_since(Instant::now()),
            )?;
            let [exited, called, asked] = ready.map(|each| wire::is_ready(&each));
            if self.spawner.attend([exited, called], &order.job) {
                self.reap();
                if self.exit.is_some() {
                    return Ok(None);
                }
            }
            if asked {
                match socket.receive()? {
                    Request::Peer(pid) => parties.push(pid),
                    Request::Stop | Request::Run(_) => return Ok(None),
                }
            }
            if Instant::now() >= next_look {
                let own = platform::job_processes(self.pid);
                let peers: Vec<_> = parties.iter().copied().flat_map(platform::family).collect();
                let is_held_up = order.kind == Kind::Single && is_full(stdout)?;
                if let Some(breach) = self.meter.look(&own, &peers, is_held_up) {
                    return Ok(Some(breach));
                }
                // Every thread makes a look dearer.
                let threads: usize = own.iter().chain(&peers).map(|p| p.threads.len()).sum();
                next_look = Instant::now() + interval * (1 + threads as u32 / 8).min(3);
            }
        }
    }

    /// Kills and waits for every process of the job. Returns how the first one ended.
    fn kill_all(&mut self) -> Exit {
        while self.has_children && self.reap() {
            // The group goes at one stroke, however fast it forks. Only without seccomp can a process leave it.
            if let Some(group) = Pid::from_raw(self.pid) {
                let _ = rustix::process::kill_process_group(group, Signal::KILL);
            }
            let strays = platform::job_processes(self.pid);
            let first = self.exit.is_none().then_some(self.pid);
            let pids = strays.iter().map(|process| process.pid).chain(first);
            for pid in pids.filter_map(Pid::from_raw) {
                let _ = rustix::process::kill_process(pid, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        self.exit.unwrap_or(Exit::Signal(libc::SIGKILL))
    }

    /// Books the children that have ended. Returns whether any is left.
    fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: `rusage` is made of integers, for which zero is valid.
            let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: both pointers are to locals of the right type.
            let pid = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage) };
            if pid <= 0 {
                self.has_children = pid == 0;
                return self.has_children;
            }
            let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
            self.meter.add_reaped(cpu, self.spawner.peak_memory(&usage));
            if pid == self.pid {
                self.exit = Some(Exit::of_status(status));
            }
        }
    }
}

fn is_full(pipe: &OwnedFd) -> io::Result<bool> {
    let mut ready = [PollFd::new(pipe, PollFlags::OUT)];
    wire::wait(&mut ready, Duration::ZERO)?;
    Ok(!wire::is_ready(&ready[0]))
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
