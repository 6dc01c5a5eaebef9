//! The sandbox on Linux: Landlock for files, seccomp for the rest, and `/proc` to watch.
//!
//! `platform` says what each function is for.

mod files;
mod metadata;
mod processes;
mod spawn;
mod system_calls;

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{MemfdFlags, SealFlags};
use rustix::net::{RecvFlags, SendFlags};

use super::Gaps;
use super::platform::{WITHOUT, is_turned_off};

pub use processes::{
    family, is_waiting, job_processes, kills_for_memory, maps, own_tasks, share_of_memory,
};
pub use spawn::take_over_process;

pub fn socket_flags() -> (SendFlags, RecvFlags) {
    (SendFlags::NOSIGNAL, RecvFlags::CMSG_CLOEXEC)
}

/// What the kernel offers.
struct Kernel {
    /// The version of Landlock's interface, or why there is none.
    landlock: Result<i32, String>,
    seccomp: Result<(), String>,
}

impl Kernel {
    fn probe() -> Kernel {
        let allowed = |name| {
            if is_turned_off(name) {
                return Err(format!("{WITHOUT} turns {name} off"));
            }
            Ok(())
        };
        let newest = if is_turned_off("landlock-signals") {
            files::SCOPES_SIGNALS - 1
        } else {
            i32::MAX
        };
        Kernel {
            landlock: allowed("landlock").and_then(|()| Ok(files::probe()?.min(newest))),
            seccomp: allowed("seccomp").and_then(|()| system_calls::probe()),
        }
    }

    fn has_landlock(&self, version: i32) -> bool {
        self.landlock.as_ref().is_ok_and(|&ours| ours >= version)
    }
}

pub fn gaps() -> Gaps {
    let kernel = Kernel::probe();
    let scopes_signals = kernel.has_landlock(files::SCOPES_SIGNALS);
    let lists_children = Path::new("/proc/thread-self/children").exists();
    Gaps {
        files: kernel.landlock.err(),
        signals: kernel.seccomp.clone().err().filter(|_| !scopes_signals),
        system_calls: kernel.seccomp.err(),
        watching: (!lists_children).then(|| "/proc does not list child processes".to_owned()),
    }
}

/// It names this very program, even after the file was replaced.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn shared_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create(c"shared", MemfdFlags::CLOEXEC)?.into())
}

pub fn file_of(bytes: &[u8]) -> io::Result<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let file = File::from(rustix::fs::memfd_create(c"input", flags)?);
    file.write_all_at(bytes, 0)?;
    rustix::fs::fcntl_add_seals(
        &file,
        SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK,
    )?;
    Ok(file)
}

/// It keeps within the limit of a container.
pub fn available_memory() -> u64 {
    let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
    let machine = processes::kibibytes(&read(Path::new("/proc/meminfo")), "MemAvailable:");
    let groups = read(Path::new("/proc/self/cgroup"));
    let limits = groups.lines().filter_map(|line| {
        let (controller, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controller {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        (Path::new(group).ancestors())
            .filter_map(|group| {
                let limit = read(&Path::new(root).join(group).join(file));
                limit.trim().parse().ok()
            })
            .min()
    });
    limits.fold(machine.unwrap_or_else(machine_memory), u64::min)
}

fn machine_memory() -> u64 {
    let machine = rustix::system::sysinfo();
    machine.totalram as u64 * u64::from(machine.mem_unit)
}
