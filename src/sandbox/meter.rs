//! Adds up what a job's processes use, and says when a limit is passed.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::{Exit, Job, Limit, Outcome, folder, platform};

pub const MOST_PROCESSES: usize = 128;
pub const MOST_THREADS: usize = 2048;

/// What all files together may take, beyond twice the output limit.
const FOLDER_ALLOWANCE: u64 = 64 << 20;

/// One process at one moment.
#[derive(Default)]
pub struct Process {
    pub pid: i32,
    pub cpu: Duration,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
    /// Resident bytes that no file backs.
    pub memory: u64,
    /// Resident bytes of mapped files.
    pub mapped: u64,
    /// The most that was ever resident, of both kinds.
    pub peak: u64,
    pub threads: Vec<Thread>,
}

pub struct Thread {
    pub id: i32,
    /// On a core or waiting for one.
    pub is_runnable: bool,
    pub ran: Duration,
    pub queued: Duration,
}

/// Why a job has to be killed.
#[derive(Clone, Copy, PartialEq)]
pub enum Breach {
    Limit(Limit),
    Crowd,
}

/// The input, when it is a file large enough to matter once mapped.
#[derive(Clone, Copy)]
pub struct LargeInput {
    pub inode: u64,
    pub size: u64,
}

pub struct Meter<'a> {
    job: &'a Job,
    start: Instant,
    last_look: Instant,
    /// Of the processes that the helper has waited for.
    reaped_cpu: Duration,
    /// The largest peak of any one process, with its mapped files.
    single_peak: u64,
    /// By process. The kernel forgets the time of a child whose parent ignores `SIGCHLD`.
    seen_cpu: HashMap<i32, Duration>,
    seen_peak: u64,
    was_over_memory: bool,
    input: Option<LargeInput>,
    maps_input: bool,
    most_mapped: u64,
    /// By thread: time that is not the program's fault.
    excused: HashMap<i32, Duration>,
    held_up: Duration,
    first_folder_size: Option<u64>,
}

impl<'a> Meter<'a> {
    pub fn start(job: &'a Job, input: Option<LargeInput>) -> Meter<'a> {
        let now = Instant::now();
        Meter {
            job,
            start: now,
            last_look: now,
            reaped_cpu: Duration::ZERO,
            single_peak: 0,
            seen_cpu: HashMap::new(),
            seen_peak: 0,
            was_over_memory: false,
            input,
            maps_input: false,
            most_mapped: 0,
            excused: HashMap::new(),
            held_up: Duration::ZERO,
            first_folder_size: None,
        }
    }

    pub fn add_reaped(&mut self, cpu: Duration, peak_memory: u64) {
        self.reaped_cpu += cpu;
        self.single_peak = self.single_peak.max(peak_memory);
    }

    /// Takes in the job's processes and those of each `peer` in a dialogue. `is_held_up` says that the harness is
    /// behind with reading the output.
    pub fn look(&mut self, own: &[Process], peer: &[Process], is_held_up: bool) -> Option<Breach> {
        let limits = &self.job.limits;
        let now = Instant::now();
        if is_held_up {
            self.held_up += now - self.last_look;
        }
        self.last_look = now;
        self.single_peak =
            (own.iter().map(|process| process.peak)).fold(self.single_peak, u64::max);
        (self.excused).extend(threads(own).map(|thread| (thread.id, thread.queued)));
        (self.excused).extend(threads(peer).map(|thread| (thread.id, thread.queued + thread.ran)));
        (self.seen_cpu).extend(own.iter().map(|process| (process.pid, process.cpu)));

        let living: Duration = own.iter().map(|each| each.cpu + each.children_cpu).sum();
        let cpu = self.cpu().max(self.reaped_cpu + living);
        // A thread's time in the queue is only booked when it leaves it.
        let may_be_queued =
            cpu <= limits.wall && (threads(own).chain(threads(peer))).any(|t| t.is_runnable);
        let backstop = limits.wall * 20 + Duration::from_secs(10);

        if own.len() > MOST_PROCESSES || threads(own).count() > MOST_THREADS {
            return Some(Breach::Crowd);
        }
        let limit = if self.is_over_memory(own) {
            Limit::Memory
        } else if cpu > limits.cpu {
            Limit::Cpu
        } else if self.is_over_disk() {
            Limit::Output
        } else if (self.wall() > limits.wall && !may_be_queued)
            || self.start.elapsed().saturating_sub(self.held_up) > backstop
        {
            Limit::Wall
        } else {
            return None;
        };
        Some(Breach::Limit(limit))
    }

    /// Checks the limits once more, with the kernel's exact figures.
    pub fn finish(mut self, exit: Exit, breach: Option<Breach>) -> Outcome {
        let limits = &self.job.limits;
        let page_cache = (self.input.filter(|_| self.maps_input)).map_or(0, |input| input.size);
        let peak_memory = (self.seen_peak).max(self.single_peak.saturating_sub(page_cache));
        let (cpu, wall) = (self.cpu(), self.wall());
        let mut stderr = String::new();
        let exceeded = match breach {
            Some(Breach::Crowd) => {
                stderr = format!(
                    "\nstopped: more than {MOST_PROCESSES} processes or {MOST_THREADS} threads\n"
                );
                None
            }
            _ if peak_memory > limits.memory => Some(Limit::Memory),
            // Without `/proc`, CPU time is only known now.
            Some(Breach::Limit(Limit::Wall)) if cpu > limits.cpu => Some(Limit::Cpu),
            Some(Breach::Limit(limit)) => Some(limit),
            None if cpu > limits.cpu => Some(Limit::Cpu),
            None if exit == Exit::Signal(libc::SIGXFSZ) => Some(Limit::Output),
            // Python and the JVM ignore that signal, and fail in their own way.
            None if exit != Exit::Code(0) && self.is_over_disk() => Some(Limit::Output),
            None => None,
        };
        Outcome {
            exit,
            exceeded,
            cpu,
            wall,
            peak_memory,
            stderr,
            counts: Vec::new(),
        }
    }

    fn cpu(&self) -> Duration {
        self.reaped_cpu.max(self.seen_cpu.values().sum())
    }

    fn wall(&self) -> Duration {
        let elapsed = self.start.elapsed();
        let excused = self.held_up + self.excused.values().sum();
        // Threads can queue at the same time, so their waits may add up to more than has passed.
        elapsed.saturating_sub(excused).max(self.cpu().min(elapsed))
    }

    fn is_over_memory(&mut self, processes: &[Process]) -> bool {
        let mapped = processes.iter().map(|process| process.mapped).sum();
        if let Some(input) = self.input
            && !self.maps_input
            && mapped > self.most_mapped
        {
            self.most_mapped = mapped;
            self.maps_input = (processes.iter()).any(|each| platform::maps(each.pid, input.inode));
        }

        let limit = self.job.limits.memory;
        let mut memory: u64 = processes.iter().map(|process| process.memory).sum();
        if memory > limit && processes.len() > 1 {
            // Forked processes share pages. Dividing them up is slow, so it waits until it matters.
            memory = (processes.iter())
                .map(|each| platform::share_of_memory(each.pid).unwrap_or(each.memory))
                .sum();
            // Between vfork and exec, a child shows all of its parent's memory.
            if memory > limit && !std::mem::replace(&mut self.was_over_memory, true) {
                return false;
            }
        }
        self.was_over_memory = memory > limit;
        self.seen_peak = self.seen_peak.max(memory);
        memory > limit
    }

    fn is_over_disk(&mut self) -> bool {
        let output = self.job.limits.output;
        let Some(contents) = folder::survey(&self.job.dir, file_size_cap(output)) else {
            return true;
        };
        // The caller may have put files there.
        let grown =
            (contents.bytes).saturating_sub(*self.first_folder_size.get_or_insert(contents.bytes));
        contents.has_size || grown > output.saturating_mul(2).saturating_add(FOLDER_ALLOWANCE)
    }
}

/// One byte more than allowed, so that a file that was cut short can be told from one that just fits.
pub fn file_size_cap(output_limit: u64) -> u64 {
    output_limit.saturating_add(1).min(i64::MAX as u64)
}

fn threads(processes: &[Process]) -> impl Iterator<Item = &Thread> {
    processes.iter().flat_map(|process| &process.threads)
}
