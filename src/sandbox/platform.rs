//! Chooses between the sandbox for Linux and the portable one, which only limits and measures.
//!
//! Linux builds hold both, so that tests there can take the path that macOS takes. The harness and
//! its helpers always make the same choice.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::sync::LazyLock;

use rustix::net::{RecvFlags, SendFlags};

#[cfg(target_os = "linux")]
use super::linux;
use super::meter::Process;
use super::wire::Order;
use super::{Gaps, Job, portable};

/// Names mechanisms to do without, as another system would: `landlock`, `landlock-signals`,
/// `seccomp`, or `linux` for all that only Linux has.
pub const WITHOUT: &str = "SETTER_SANDBOX_WITHOUT";

/// A helper's means of starting programs, and of learning that they ended.
pub trait Spawner {
    /// Returns the id of the process, which leads a new process group.
    fn spawn(&mut self, order: &Order, descriptors: &[OwnedFd]) -> io::Result<i32>;

    /// When one of these is readable, [`Spawner::attend`] has work.
    fn wakers(&self) -> [BorrowedFd<'_>; 2];

    /// Takes which wakers are ready. Returns whether a child may have ended.
    fn attend(&mut self, ready: [bool; 2], job: &Job) -> bool;

    /// The peak memory of a child that has ended.
    fn peak_memory(&mut self, usage: &libc::rusage) -> u64;
}

pub fn is_turned_off(mechanism: &str) -> bool {
    static NAMES: LazyLock<String> = LazyLock::new(|| std::env::var(WITHOUT).unwrap_or_default());
    NAMES.split(',').any(|name| name.trim() == mechanism)
}

/// Declares functions that both sandboxes have.
macro_rules! in_both {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        $(#[$doc])*
        pub fn $name($($argument: $type),*) -> $result {
            #[cfg(target_os = "linux")]
            if !is_turned_off("linux") {
                return linux::$name($($argument),*);
            }
            portable::$name($($argument),*)
        }
    )*};
}

in_both! {
    /// Turns this process into a helper. It must have one thread, and own no descriptor yet.
    fn take_over_process() -> io::Result<Box<dyn Spawner>>;
    fn gaps() -> Gaps;
    fn own_executable() -> io::Result<PathBuf>;
    fn socket_flags() -> (SendFlags, RecvFlags);
    /// A nameless file that its reader cannot change.
    fn file_of(bytes: &[u8]) -> io::Result<File>;
    /// An empty, nameless file that the harness and a program both write.
    fn shared_file() -> io::Result<File>;
    /// The bytes that programs can take now without swapping.
    fn available_memory() -> u64;
    /// How many processes and threads this user has, if that may be more than `enough`.
    fn own_tasks(enough: u64) -> u64;
    /// How many processes the kernel has killed for lack of memory since it started.
    fn kills_for_memory() -> u64;
    /// All processes below this helper, whose job began as `first`.
    fn job_processes(first: i32) -> Vec<Process>;
    /// A process and its descendants.
    fn family(pid: i32) -> Vec<Process>;
    /// Whether a program is alive and does nothing until something wakes it.
    fn is_waiting(pid: i32) -> bool;
    /// Whether a process has mapped the file with this inode.
    fn maps(pid: i32, inode: u64) -> bool;
    /// As [`Process::memory`], with each shared page divided among its users.
    fn share_of_memory(pid: i32) -> Option<u64>;
}
