//! The sandbox on other systems than Linux: it limits and measures, but does not confine.
//!
//! `platform` says what each function is for.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use rustix::io::FdFlags;
use rustix::net::{RecvFlags, SendFlags};
use rustix::process::{Pid, Resource, WaitId, WaitIdOptions, setrlimit};

use super::helper::{hand_over, resource_limits, within_ours};
use super::meter::Process;
use super::wire::Order;
use super::{Gaps, Job, platform};

/// The bytes in one unit of `ru_maxrss`.
pub const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub fn socket_flags() -> (SendFlags, RecvFlags) {
    (SendFlags::empty(), RecvFlags::empty())
}

pub fn gaps() -> Gaps {
    let reason = || {
        if platform::is_turned_off("linux") {
            return Some(format!("{} turns linux off", platform::WITHOUT));
        }
        Some("it takes Linux".to_owned())
    };
    Gaps {
        files: reason(),
        system_calls: reason(),
        signals: reason(),
        watching: reason(),
    }
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn file_of(bytes: &[u8]) -> io::Result<File> {
    let file = tempfile::NamedTempFile::new()?;
    file.as_file().write_all_at(bytes, 0)?;
    File::open(file.path())
}

pub fn shared_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn kills_for_memory() -> u64 {
    0
}

pub fn own_tasks(_enough: u64) -> u64 {
    0
}

/// Half of the machine's memory, as there is no portable way to ask how much is free.
pub fn available_memory() -> u64 {
    // SAFETY: the call takes only an integer.
    let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
    u64::try_from(pages).map_or(2 << 30, |pages| {
        pages * rustix::param::page_size() as u64 / 2
    })
}

struct Spawner {
    exits: PipeReader,
    exited: PipeWriter,
}

pub fn take_over_process() -> io::Result<Box<dyn platform::Spawner>> {
    setrlimit(Resource::Core, within_ours(Resource::Core, 0))?;
    let (exits, exited) = io::pipe()?;
    Ok(Box::new(Spawner { exits, exited }))
}

impl platform::Spawner for Spawner {
    fn wakers(&self) -> [BorrowedFd<'_>; 2] {
        [self.exits.as_fd(); 2]
    }

    fn attend(&mut self, [exited, _]: [bool; 2], _job: &Job) -> bool {
        exited && rustix::io::read(&self.exits, &mut [0; 64]).is_ok()
    }

    fn peak_memory(&mut self, usage: &libc::rusage) -> u64 {
        usage.ru_maxrss as u64 * MAXRSS_UNIT
    }

    fn spawn(&mut self, order: &Order, streams: &[OwnedFd]) -> io::Result<i32> {
        let job = &order.job;
        for stream in streams {
            rustix::io::fcntl_setfd(stream, FdFlags::CLOEXEC)?;
        }
        let limits = resource_limits(&job.limits, 2 * available_memory());
        let raw = streams.iter().map(AsRawFd::as_raw_fd);
        let further: Vec<_> = raw.zip(order.descriptors.clone()).skip(3).collect();
        let mut exited = self.exited.try_clone()?;
        let mut command = Command::new(&job.command[0]);
        (command.args(&job.command[1..]).current_dir(&job.dir))
            .env_clear()
            .envs(job.env.iter().cloned())
            .stdin(streams[0].try_clone()?)
            .stdout(streams[1].try_clone()?)
            .stderr(streams[2].try_clone()?)
            .process_group(0);
        // SAFETY: the closure only makes system calls.
        unsafe {
            command.pre_exec(move || {
                // macOS refuses some values, such as a large stack; the run is still worth having.
                for (resource, limit) in limits {
                    let _ = setrlimit(resource, limit);
                }
                (further.iter()).try_for_each(|&(from, number)| hand_over(from, number))
            });
        }
        let pid = Pid::from_child(&command.spawn()?);
        std::thread::Builder::new().spawn(move || {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = rustix::process::waitid(WaitId::Pid(pid), options);
            // Children that it left are not ours to wait for, but they are in its group.
            let _ = rustix::process::kill_process_group(pid, rustix::process::Signal::KILL);
            let _ = exited.write(&[0]);
        })?;
        Ok(pid.as_raw_pid())
    }
}

pub fn job_processes(first: i32) -> Vec<Process> {
    family(first)
}

/// Only the process itself, and only its memory: the kernel's limit stops it when it computes for too long.
#[cfg(target_os = "macos")]
pub fn family(pid: i32) -> Vec<Process> {
    // SAFETY: the structure is made of integers, and is the one that this flavour fills in.
    let usage = unsafe {
        let mut usage: libc::rusage_info_v0 = std::mem::zeroed();
        let result = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V0, (&raw mut usage).cast());
        (result == 0).then_some(usage)
    };
    Vec::from_iter(usage.map(|usage| Process {
        pid,
        memory: usage.ri_phys_footprint,
        ..Process::default()
    }))
}

#[cfg(not(target_os = "macos"))]
pub fn family(_pid: i32) -> Vec<Process> {
    Vec::new()
}

pub fn is_waiting(_pid: i32) -> bool {
    true
}

pub fn maps(_pid: i32, _inode: u64) -> bool {
    false
}

pub fn share_of_memory(_pid: i32) -> Option<u64> {
    None
}
