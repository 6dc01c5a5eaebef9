//! Shares a machine's cores and memory among all threads and processes that use one cache.
//!
//! A slot is a locked file, and stands for one core and an equal share of the memory. Whoever needs
//! several holds the gate while gathering them, so two never wait for each other.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use super::cache::open_lock;

pub struct Slots {
    gate: File,
    slots: Vec<File>,
    /// The slot to try first, and to wait for.
    home: usize,
}

pub struct Taken<'a>(Vec<&'a File>);

/// Where the numbers of slots start that stand for no particular core.
const MORE_THAN_CORES: usize = 1 << 16;

/// Jobs that a scheduler has pinned to different cores must not wait for each other.
#[cfg(target_os = "linux")]
fn usable_cores() -> Vec<usize> {
    use rustix::thread::{CpuSet, sched_getaffinity};
    let of = |set: CpuSet| {
        (0..CpuSet::MAX_CPU)
            .filter(|&core| set.is_set(core))
            .collect()
    };
    sched_getaffinity(None).map(of).unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
fn usable_cores() -> Vec<usize> {
    Vec::new()
}

impl Slots {
    pub fn open(folder: &Path, count: usize, home: usize) -> io::Result<Slots> {
        let names = usable_cores().into_iter().chain(MORE_THAN_CORES..);
        let slots = (names.take(count)).map(|slot| open_lock(&folder.join(slot.to_string())));
        Ok(Slots {
            gate: open_lock(&folder.join("gate"))?,
            slots: slots.collect::<io::Result<_>>()?,
            home,
        })
    }

    /// Waits for `wanted` slots, or for all there are. Where locks do not work it never waits.
    pub fn take(&self, wanted: usize) -> Taken<'_> {
        let _ = if wanted > 1 {
            self.gate.lock()
        } else {
            self.gate.lock_shared()
        };
        let (before, from_home) = self.slots.split_at(self.home);
        let (mut taken, mut busy) = (Vec::new(), Vec::new());
        for slot in from_home.iter().chain(before) {
            if taken.len() == wanted {
                break;
            }
            match slot.try_lock() {
                Err(TryLockError::WouldBlock) => busy.push(slot),
                _ => taken.push(slot),
            }
        }
        for slot in busy.into_iter().take(wanted - taken.len()) {
            let _ = slot.lock();
            taken.push(slot);
        }
        let _ = self.gate.unlock();
        Taken(taken)
    }
}

impl Drop for Taken<'_> {
    fn drop(&mut self) {
        for slot in &self.0 {
            let _ = slot.unlock();
        }
    }
}
