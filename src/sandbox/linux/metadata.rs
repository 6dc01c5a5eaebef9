//! Changes the mode and times of files on a program's behalf, in its own folder only.
//!
//! Landlock does not guard these calls and seccomp cannot see paths, but linkers and build scripts need them.
//! So the filter hands each one to the helper, which opens the file, looks where it really is, and then changes
//! that very file.

use std::ffi::{CString, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use libc::{AT_FDCWD, c_long, seccomp_notif};
use rustix::fs::{FileType, Mode, OFlags};

use super::system_calls::Password;

pub struct Proxy {
    pub listener: OwnedFd,
    pub password: Password,
}

impl Proxy {
    /// Readable when there is a call to answer.
    pub fn calls(&self) -> BorrowedFd<'_> {
        self.listener.as_fd()
    }

    pub fn answer(&self, folder: &Path) {
        let listener = self.listener.as_raw_fd();
        // SAFETY: the structure is made of integers, and the kernel wants it zeroed.
        let mut call: seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: this request fills in that structure. It fails if the caller was killed meanwhile.
        if unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) } != 0 {
            return;
        }
        let failure = self.perform(&call, folder).err();
        let mut answer = libc::seccomp_notif_resp {
            id: call.id,
            val: 0,
            error: failure.map_or(0, |error| -error.raw_os_error().unwrap_or(libc::EPERM)),
            flags: 0,
        };
        // SAFETY: this request reads that structure.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) };
    }

    fn perform(&self, call: &seccomp_notif, folder: &Path) -> io::Result<()> {
        let caller = Caller(Path::new("/proc").join(call.pid.to_string()));
        let [first, second, third, fourth, ..] = call.data.args;
        let number = c_long::from(call.data.nr);
        let (file, change) = match number {
            libc::SYS_fchmod => (caller.open(first as i32, 0, true)?, second),
            libc::SYS_fchmodat => (caller.open(first as i32, second, true)?, third),
            libc::SYS_utimensat => {
                let follow = fourth as i32 & libc::AT_SYMLINK_NOFOLLOW == 0;
                (caller.open(first as i32, second, follow)?, third)
            }
            // Plain `chmod`, where the processor has it.
            _ => (caller.open(AT_FDCWD, first, true)?, second),
        };
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        let kind = FileType::from_raw_mode(rustix::fs::fstat(&file)?.st_mode);
        if kind == FileType::Symlink || !fs::read_link(&handle)?.starts_with(folder.canonicalize()?)
        {
            return Err(io::Error::from_raw_os_error(libc::EPERM));
        }

        let handle = CString::new(handle)?;
        let mut times = [0u8; size_of::<[libc::timespec; 2]>()];
        let (number, change) = match number {
            libc::SYS_utimensat if change == 0 => (number, 0),
            libc::SYS_utimensat => {
                caller.memory()?.read_exact_at(&mut times, change)?;
                (number, times.as_ptr() as u64)
            }
            // Folders must stay open to be measured and emptied.
            _ if kind == FileType::Directory => (libc::SYS_fchmodat, change & 0o777 | 0o700),
            _ => (libc::SYS_fchmodat, change & 0o777),
        };
        let [low, high] = self.password;
        // SAFETY: both calls only read: the path, and `utimensat` the times too.
        match unsafe { libc::syscall(number, AT_FDCWD, handle.as_ptr(), change, 0, low, high) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

/// The calling thread's folder in `/proc`.
struct Caller(PathBuf);

impl Caller {
    /// Opens the path at `address`, relative to the caller's descriptor `base`; without a path, `base` itself.
    fn open(&self, base: i32, address: u64, follow: bool) -> io::Result<OwnedFd> {
        let mut path = match base {
            AT_FDCWD => self.0.join("cwd"),
            _ => self.0.join(format!("fd/{base}")),
        };
        let mut flags = OFlags::PATH | OFlags::CLOEXEC;
        if address != 0 {
            let mut bytes = [0; libc::PATH_MAX as usize];
            let length = self.memory()?.read_at(&mut bytes, address)?;
            let end = memchr::memchr(0, &bytes[..length]).ok_or(io::ErrorKind::InvalidFilename)?;
            path.push(OsStr::from_bytes(&bytes[..end]));
            flags.set(OFlags::NOFOLLOW, !follow);
        }
        Ok(rustix::fs::open(path, flags, Mode::empty())?)
    }

    fn memory(&self) -> io::Result<File> {
        File::open(self.0.join("mem"))
    }
}
