//! Tells the machine's trouble from a program's fault: the shell's limits, a lack of memory and a
//! full disk.
//!
//! Whatever is found here is an `Err`, so it is never a verdict and is never cached.

use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::meter::MOST_PROCESSES;
use super::{Exit, Limits, Outcome, platform};

const OPEN_FILES_NEEDED: u64 = 512;
/// The first that the system allows is taken. macOS refuses more than the second.
const OPEN_FILES_WANTED: [u64; 2] = [65_536, 10_240];

/// A limit that a shell can set, and that only root can raise again.
#[derive(Clone, Copy)]
struct ShellLimit {
    resource: Resource,
    name: &'static str,
    /// Its option of `ulimit`.
    option: char,
    /// The unit in which `ulimit` shows it: its size and its name.
    unit: (u64, &'static str),
}

const fn limit(
    resource: Resource,
    name: &'static str,
    option: char,
    unit: (u64, &'static str),
) -> ShellLimit {
    ShellLimit {
        resource,
        name,
        option,
        unit,
    }
}

const KIB: (u64, &str) = (1024, " KiB");
const STACK: ShellLimit = limit(Resource::Stack, "the stack", 's', KIB);
const ADDRESSES: ShellLimit = limit(Resource::As, "virtual memory", 'v', KIB);
const DATA: ShellLimit = limit(Resource::Data, "data memory", 'd', KIB);
const FILE_SIZE: ShellLimit = limit(Resource::Fsize, "the size of files", 'f', KIB);
const CPU: ShellLimit = limit(Resource::Cpu, "CPU time", 't', (1, " s"));
const OPEN_FILES: ShellLimit = limit(Resource::Nofile, "open files", 'n', (1, ""));
const PROCESSES: ShellLimit = limit(Resource::Nproc, "processes", 'u', (1, ""));

/// Every run needs several hard limits, and setter changes none of these. So it asks for them once.
pub(super) fn hard_limit(resource: Resource) -> u64 {
    use Resource::{As, Cpu, Data, Fsize, Nproc, Stack};
    fn ask(resource: Resource) -> u64 {
        getrlimit(resource).maximum.unwrap_or(u64::MAX)
    }
    static KNOWN: LazyLock<[(Resource, u64); 6]> =
        LazyLock::new(|| [As, Cpu, Data, Fsize, Nproc, Stack].map(|own| (own, ask(own))));
    match KNOWN.iter().find(|(own, _)| *own == resource) {
        Some(&(_, limit)) => limit,
        None => ask(resource),
    }
}

impl ShellLimit {
    fn hard(self) -> u64 {
        hard_limit(self.resource)
    }

    fn raise_to(self, value: u64) -> bool {
        let Rlimit { current, maximum } = getrlimit(self.resource);
        let value = value.min(maximum.unwrap_or(u64::MAX));
        if current.is_none_or(|current| current >= value) {
            return true;
        }
        let current = Some(value).filter(|&value| value < u64::MAX);
        setrlimit(self.resource, Rlimit { current, maximum }).is_ok()
    }

    fn require(self, needed: u64) -> io::Result<()> {
        if self.hard() >= needed {
            return Ok(());
        }
        let (size, unit) = self.unit;
        Err(self.error(&format!("{}{unit} are needed", needed.div_ceil(size))))
    }

    fn error(self, consequence: &str) -> io::Error {
        let ShellLimit { name, option, .. } = self;
        let (size, unit) = self.unit;
        io::Error::other(format!(
            "this shell limits {name} to {}{unit} (ulimit -{option}), and {consequence}; \
             use a shell without that limit",
            self.hard() / size
        ))
    }
}

/// Raises this process's soft limits, which programs inherit. Fails if no program could run.
pub fn lift_shell_limits() -> io::Result<()> {
    for limit in [ADDRESSES, DATA, FILE_SIZE, CPU, PROCESSES] {
        limit.raise_to(u64::MAX);
    }
    for wanted in OPEN_FILES_WANTED {
        if OPEN_FILES.raise_to(wanted) {
            break;
        }
    }
    OPEN_FILES.require(OPEN_FILES_NEEDED)?;
    // The kernel does not hold root to this one.
    if !rustix::process::getuid().is_root() {
        let room = 2 * MOST_PROCESSES as u64;
        PROCESSES.require(platform::own_tasks(PROCESSES.hard().saturating_sub(room)) + room)?;
    }
    Ok(())
}

/// How many files this process may have open.
pub fn open_files_allowed() -> u64 {
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// Fails if the shell's limits would stop a program before its own do. The stack is left to
/// [`blame_shell_limits`], as many shells limit it and few programs need much of it.
pub fn require_limits(limits: &Limits) -> io::Result<()> {
    ADDRESSES.require(limits.memory)?;
    DATA.require(limits.memory)?;
    FILE_SIZE.require(limits.output.saturating_add(1))?;
    CPU.require(limits.cpu.as_secs().saturating_add(1))
}

/// The limits that a program may meet although it keeps to its own. Runtimes reserve far more
/// addresses than they use.
fn tight_limits(limits: &Limits) -> impl Iterator<Item = ShellLimit> {
    // macOS shows "no limit" as the largest signed number.
    let unlimited = i64::MAX as u64;
    [
        (STACK, limits.memory),
        (ADDRESSES, unlimited),
        (DATA, unlimited),
    ]
    .into_iter()
    .filter(|(limit, enough)| limit.hard() < *enough)
    .map(|(limit, _)| limit)
}

/// What a result under these limits depends on in this shell. Usually nothing.
pub fn shell_limits_in_reach(limits: &Limits) -> Vec<(char, u64)> {
    let tight = tight_limits(limits);
    tight.map(|limit| (limit.option, limit.hard())).collect()
}

/// Fails if a program ended badly, and a limit of the shell may be why. Jury programs use exit
/// statuses and `abort` to reject, so from them it takes more than from a solution.
pub fn blame_shell_limits(limits: &Limits, outcome: &Outcome, is_solution: bool) -> io::Result<()> {
    if outcome.exceeded.is_some() || outcome.exit == Exit::Code(0) {
        return Ok(());
    }
    // A script passes on its program's signal in this way.
    let signal = match outcome.exit {
        Exit::Signal(signal) => signal,
        Exit::Code(code) => code - 128,
    };
    let is_bad_access = [libc::SIGSEGV, libc::SIGBUS].contains(&signal);
    for limit in tight_limits(limits) {
        let is_near = outcome.peak_memory >= limit.hard() / 2;
        let may_be_why = if limit.resource != Resource::Stack {
            is_solution || is_bad_access || is_near
        } else if is_near {
            // Rust aborts on a full stack.
            is_bad_access || signal == libc::SIGABRT
        } else {
            // One large array can leap past the end. But macOS has a small stack in every shell.
            is_bad_access && !cfg!(target_os = "macos")
        };
        if may_be_why {
            let consequence = format!("that may be why a program ended with {}", outcome.exit);
            return Err(limit.error(&consequence));
        }
    }
    Ok(())
}

/// Tells the kernel's kills for lack of memory from a program's own `SIGKILL`.
pub(super) struct MemoryWatch {
    kills: u64,
}

impl MemoryWatch {
    pub fn start() -> MemoryWatch {
        MemoryWatch {
            kills: platform::kills_for_memory(),
        }
    }

    /// Takes a run that the helper did not stop.
    pub fn blame(&mut self, outcome: &Outcome) -> io::Result<()> {
        if outcome.exit == Exit::Signal(libc::SIGKILL) && outcome.exceeded.is_none() {
            let before = std::mem::replace(&mut self.kills, platform::kills_for_memory());
            if self.kills != before {
                return Err(io::Error::other(
                    "the machine ran out of memory, and killed a program; close other programs, \
                     or run fewer at once with -j",
                ));
            }
        }
        Ok(())
    }
}

/// How often this process has found a disk full.
static TIMES_FULL: AtomicU64 = AtomicU64::new(0);

/// Watches the disk over one run. Programs rarely check their writes, so the exit status tells
/// nothing.
pub struct DiskWatch {
    times_full: u64,
}

impl DiskWatch {
    pub fn start() -> DiskWatch {
        DiskWatch {
            times_full: TIMES_FULL.load(Ordering::Relaxed),
        }
    }

    /// Fails if fewer than `bytes` are free. Call it before the run's folder is emptied.
    pub fn require_room(&self, folder: &Path, bytes: u64) -> io::Result<()> {
        let disk = rustix::fs::statvfs(folder)?;
        // Some file systems show a total of 0 for what they do not count.
        let lacks_bytes = disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < bytes;
        let lacks_files = disk.f_files > 0 && disk.f_favail == 0;
        if lacks_bytes || lacks_files {
            TIMES_FULL.fetch_add(1, Ordering::Relaxed);
        }
        // A run beside this one may have filled the disk, and been cleared away since.
        if TIMES_FULL.load(Ordering::Relaxed) != self.times_full {
            return Err(full_disk(io::ErrorKind::StorageFull.into()));
        }
        Ok(())
    }

    /// Fails if a file cannot be written. That is dearer, but also finds a quota that is used up.
    pub fn require_writing(&self, folder: &Path) -> io::Result<()> {
        let written = tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&[1; 8192]));
        match written {
            Err(error) if is_full_disk(&error) => {
                TIMES_FULL.fetch_add(1, Ordering::Relaxed);
                Err(full_disk(error))
            }
            _ => Ok(()),
        }
    }
}

fn is_full_disk(error: &io::Error) -> bool {
    use io::ErrorKind::{QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded)
}

fn full_disk(cause: io::Error) -> io::Error {
    let message = format!(
        "the disk that holds setter's cache is full ({cause}); free some space, run \
         `setter cache clear`, or set SETTER_CACHE to a folder on another disk"
    );
    io::Error::new(cause.kind(), message)
}
