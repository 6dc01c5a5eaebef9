//! The named pipes between a manager and the copies of a solution, laid out as CMS does.
//!
//! The harness holds no end of them, so opening blocks and closing gives end of file just as on
//! CMS. Each pipe has one name in the manager's folder and one in its copy's, and no other.

use std::ffi::{CString, OsString};
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::Job;

/// The names in a copy's folder.
const READ: &str = "from-manager";
const WRITE: &str = "to-manager";

/// The two pipes of each copy, by their names in the manager's folder.
pub struct Fifos(Vec<[PathBuf; 2]>);

impl Fifos {
    /// Makes the pipes, and adds to each command what tells the program of them. The manager's last
    /// `own_arguments` words stay last.
    pub fn connect(
        manager: &mut Job,
        own_arguments: usize,
        copies: &mut [Job],
        as_streams: bool,
        passes_index: bool,
    ) -> io::Result<Fifos> {
        let mut pairs = Vec::new();
        for (index, copy) in copies.iter_mut().enumerate() {
            let pair = ["from", "to"].map(|way| manager.dir.join(format!("{way}-{index}")));
            for (path, name) in pair.iter().zip([WRITE, READ]) {
                make_fifo(path)?;
                fs::hard_link(path, copy.dir.join(name))?;
            }
            pairs.push(pair);
            if as_streams {
                // Opening blocks until the manager opens too, so it must be the job that waits.
                let script = format!(r#"exec "$@" <{READ} >{WRITE}"#);
                let shell = ["/bin/sh", "-c", &script, "sh"].map(OsString::from);
                copy.command.splice(..0, shell);
            } else {
                copy.command.extend([READ.into(), WRITE.into()]);
            }
            if passes_index {
                copy.command.push(index.to_string().into());
            }
        }
        let at = manager.command.len() - own_arguments;
        let paths = pairs.iter().flatten().map(OsString::from);
        manager.command.splice(at..at, paths);
        Ok(Fifos(pairs))
    }

    /// Wakes whoever waits to open a pipe of this copy, after the other side has ended. It then
    /// finds the pipe closed.
    pub fn release(&self, index: usize) {
        for path in &self.0[index] {
            for access in [OFlags::RDONLY, OFlags::WRONLY] {
                let flags = access | OFlags::NONBLOCK | OFlags::NOFOLLOW | OFlags::CLOEXEC;
                // It fails where nobody waits.
                let _ = rustix::fs::open(path, flags, Mode::empty());
            }
        }
    }
}

fn make_fifo(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: the call only reads the path, which ends with a zero.
    match unsafe { libc::mkfifo(path.as_ptr(), 0o600) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
