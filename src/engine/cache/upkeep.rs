//! Measuring the cache, keeping it under its cap, and clearing it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use walkdir::WalkDir;

use super::{LAYOUT, append, open_lock};
use crate::sandbox;
use crate::units::{self, MIB};

const DEFAULT_CAP: u64 = 10 * 1024 * MIB;

/// Each folder that holds entries, with the depth at which they lie.
const AREAS: [(&str, usize); 4] = [("builds", 1), ("blobs", 2), ("results", 2), ("history", 1)];

/// Bytes, by what they are.
#[derive(Debug, Serialize)]
pub struct Usage {
    pub programs: u64,
    pub test_data: u64,
    pub results: u64,
}

/// What is evicted as one.
struct Entry {
    used: SystemTime,
    path: PathBuf,
    size: u64,
}

/// `SETTER_CACHE_SIZE`, or 10 GiB.
pub fn size_cap() -> Result<u64, String> {
    match std::env::var("SETTER_CACHE_SIZE") {
        Ok(size) if !size.is_empty() => {
            units::parse_size(&size).map_err(|why| format!("SETTER_CACHE_SIZE: {why}"))
        }
        _ => Ok(DEFAULT_CAP),
    }
}

fn entries(root: &Path, (area, depth): (&str, usize)) -> impl Iterator<Item = Entry> + use<> {
    let tops = WalkDir::new(root.join(area))
        .min_depth(depth)
        .max_depth(depth)
        .into_iter()
        .flatten();
    tops.map(|top| {
        let mut entry = Entry {
            used: SystemTime::UNIX_EPOCH,
            path: top.into_path(),
            size: 0,
        };
        for file in WalkDir::new(&entry.path)
            .into_iter()
            .flatten()
            .filter_map(|file| file.metadata().ok())
        {
            entry.size += if file.is_file() { file.len() } else { 0 };
            entry.used = entry.used.max(file.modified().unwrap_or(entry.used));
        }
        entry
    })
}

pub fn usage(folder: &Path) -> Usage {
    let [programs, test_data, results, history] = AREAS.map(|area| {
        entries(&folder.join(LAYOUT), area)
            .map(|entry| entry.size)
            .sum::<u64>()
    });
    Usage {
        programs,
        test_data,
        results: results + history,
    }
}

fn remove(path: &Path) -> io::Result<()> {
    if path.is_dir() && !path.is_symlink() {
        sandbox::empty_folder(path).and_then(|()| fs::remove_dir(path))
    } else {
        fs::remove_file(path)
    }
}

/// Removes all that setter keeps in `folder`, and nothing else, once no process is using it.
pub fn clear(folder: &Path) -> io::Result<()> {
    let root = folder.join(LAYOUT);
    if !root.join("lock").exists() {
        return Ok(());
    }
    let lock = open_lock(&root.join("lock"))?;
    if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Err(io::Error::other(
            "another setter is using it; try again when that has ended",
        ));
    }
    for name in AREAS.iter().map(|area| area.0).chain(["tmp", "usage"]) {
        if root.join(name).exists() {
            remove(&root.join(name))?;
        }
    }
    Ok(())
}

/// Adds `written` to the running total and, past the cap, evicts what was used longest ago.
pub(super) fn keep_under_cap(root: &Path, in_use: &File, written: u64) -> io::Result<()> {
    let tally = root.join("usage");
    append(&tally, format!("{written}\n").as_bytes())?;
    let lines = fs::read_to_string(&tally)?;
    let mut total = lines
        .lines()
        .filter_map(|line| line.parse::<u64>().ok())
        .fold(0, u64::saturating_add);
    let cap = size_cap().map_err(io::Error::other)?;
    if total <= cap && lines.len() < 4096 {
        return Ok(());
    }
    in_use.unlock()?;
    if matches!(in_use.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        // The last process to leave will see to it.
        return Ok(());
    }
    if total > cap {
        let mut all: Vec<Entry> = AREAS
            .into_iter()
            .flat_map(|area| entries(root, area))
            .collect();
        all.sort_by_key(|entry| entry.used);
        total = all.iter().map(|entry| entry.size).sum();
        // Room to spare, so that the next run does not evict again.
        let goal = if total > cap { cap / 4 * 3 } else { cap };
        for entry in all {
            if total > goal && remove(&entry.path).is_ok() {
                total -= entry.size;
            }
        }
    }
    fs::write(tally, format!("{total}\n"))
}

/// Removes the scratch folders of processes that were killed.
pub(super) fn remove_abandoned(parent: &Path) {
    for folder in fs::read_dir(parent).into_iter().flatten().flatten() {
        // A folder is made a moment before it is locked.
        let made = folder.metadata().and_then(|folder| folder.modified());
        let age = made.ok().and_then(|made| made.elapsed().ok());
        let is_free =
            || open_lock(&folder.path().join("alive")).is_ok_and(|alive| alive.try_lock().is_ok());
        if age.is_some_and(|age| age > Duration::from_secs(60)) && is_free() {
            let _ = remove(&folder.path());
        }
    }
}
