//! Checks the cache's files against their hashes, as a power cut can spoil one and keep its size.
//!
//! A file is checked when a process first uses its bytes, so an unchanged problem reads none.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once};

use walkdir::WalkDir;

use crate::engine::Digest;

#[derive(Debug)]
pub struct Integrity {
    root: PathBuf,
    sound: Mutex<HashSet<PathBuf>>,
    swept: Once,
}

impl Integrity {
    pub(super) fn new(root: PathBuf) -> Integrity {
        Integrity {
            root,
            sound: Mutex::default(),
            swept: Once::new(),
        }
    }

    fn sound(&self) -> MutexGuard<'_, HashSet<PathBuf>> {
        self.sound.lock().expect("no panic holds the lock")
    }

    /// For a file that this process has just written and hashed.
    pub fn trust(&self, path: &Path) {
        self.sound().insert(path.to_owned());
    }

    /// False for a file that is missing too.
    pub fn is_sound(&self, path: &Path, digest: Digest) -> io::Result<bool> {
        if self.sound().contains(path) {
            return Ok(true);
        }
        let is_sound = match File::open(path) {
            Ok(file) => Digest::of_stream(file)? == digest,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(error),
        };
        if is_sound {
            self.trust(path);
        }
        Ok(is_sound)
    }

    /// Fails on a damaged file, and removes it so that the next run makes it again.
    pub fn require(&self, path: &Path, digest: Digest) -> io::Result<()> {
        if self.is_sound(path, digest)? {
            return Ok(());
        }
        let _ = fs::remove_file(path);
        self.swept.call_once(|| self.remove_damaged_data());
        Err(io::Error::other(format!(
            "the cache in {} was damaged; the damaged files are now removed, so run this again",
            self.root.display()
        )))
    }

    /// Damage seldom stops at one file.
    fn remove_damaged_data(&self) {
        let files = WalkDir::new(self.root.join("blobs")).min_depth(2);
        for file in files.into_iter().flatten() {
            if let Ok(digest) = File::open(file.path()).and_then(Digest::of_stream)
                && super::place(&self.root, "blobs", digest) != file.path()
            {
                let _ = fs::remove_file(file.path());
            }
        }
    }
}
