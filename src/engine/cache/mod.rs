//! The cache folder, which any number of processes and machines may share.
//!
//! ```text
//! results/   a journal for each series of actions
//! blobs/     data, named by its hash
//! builds/    a folder for each build
//! history/   what each series last depended on, for --explain
//! tmp/       a folder for each running process
//! locks/     who is using each machine's cores
//! ```
//!
//! Anything in it may vanish or be cut short between runs: a record counts only if its checksum
//! holds and every file that it names has its full size. Those files are checked against their
//! hashes when they are used.

mod integrity;
mod journal;
mod upkeep;

use std::collections::HashMap;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, SystemTime};

use tempfile::{NamedTempFile, TempDir};

pub use integrity::Integrity;
pub use journal::Journal;
pub use upkeep::{clear, size_cap, usage};

use super::Digest;

/// Changes with the layout or the encoding, so that releases can share a folder.
const LAYOUT: &str = "v1";
/// A file in use is marked as such at most this often.
const TOUCH_AFTER: Duration = Duration::from_secs(3600);

/// A journal that many problems share, such as a standard checker's, stays in memory.
const KEEP_AFTER_LOADS: u32 = 3;

pub struct Cache {
    root: PathBuf,
    /// Held shared while the cache is open, so that nothing in use is evicted.
    in_use: File,
    scratch: Mutex<Option<Scratch>>,
    written: AtomicU64,
    journals: Mutex<HashMap<Digest, OpenedJournal>>,
    opened: SystemTime,
    integrity: Arc<Integrity>,
    /// Where a cache lies that is thrown away.
    host: Option<Host>,
}

enum Host {
    /// Its processes still share the machine with those that use this lasting cache.
    Cache(Box<Cache>),
    Temporary {
        _folder: TempDir,
    },
}

#[derive(Default)]
struct OpenedJournal {
    loads: u32,
    live: Weak<Journal>,
    kept: Option<Arc<Journal>>,
}

/// This process's folder under `tmp/`, with the lock that shows it to be alive.
struct Scratch {
    folder: TempDir,
    _alive: File,
}

/// `SETTER_CACHE`, or else the user's cache folder.
pub fn default_folder() -> PathBuf {
    let named = |name| {
        std::env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let user = || named("XDG_CACHE_HOME").or_else(|| Some(named("HOME")?.join(".cache")));
    named("SETTER_CACHE")
        .or_else(|| Some(user()?.join("setter")))
        .unwrap_or_else(|| {
            std::env::temp_dir().join(format!("setter-{}", rustix::process::getuid().as_raw()))
        })
}

/// Tries again after making the folder that `path` lies in, which is rarely missing.
fn in_folder<T>(path: &Path, mut act: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    match (act(), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).and_then(|()| act())
        }
        (result, _) => result,
    }
}

pub(super) fn open_lock(path: &Path) -> io::Result<File> {
    in_folder(path, || {
        File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
    })
}

/// Where the file that is named by a hash lies in one of the cache's folders.
fn place(root: &Path, area: &str, digest: Digest) -> PathBuf {
    let name = digest.hex(40);
    root.join(format!("{area}/{}/{}", &name[..1], &name[1..]))
}

fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    in_folder(path, || {
        File::options().append(true).create(true).open(path)
    })?
    .write_all(bytes)
}

impl Cache {
    pub fn open(folder: &Path) -> io::Result<Cache> {
        let root = folder.join(LAYOUT);
        let in_use = open_lock(&root.join("lock"))?;
        // Some network file systems have no locks; there eviction may cost a run, never a verdict.
        let _ = in_use.lock_shared();
        let tag = root.join("CACHEDIR.TAG");
        if !tag.exists() {
            fs::write(tag, "Signature: 8a477f597d28d172789f06886806bc55\n")?;
            fs::write(root.join(".gitignore"), "*\n")?;
        }
        let (scratch, written, opened) = (Mutex::default(), AtomicU64::new(0), SystemTime::now());
        let root = root.canonicalize()?;
        Ok(Cache {
            integrity: Arc::new(Integrity::new(root.clone())),
            root,
            in_use,
            scratch,
            written,
            journals: Mutex::default(),
            opened,
            host: None,
        })
    }

    /// An empty cache that is removed at the end. It lies in the one in `folder`, as the system's
    /// temporary folder is often small, unless that one cannot be written.
    pub fn throwaway(folder: &Path) -> io::Result<Cache> {
        let within = Cache::open(folder).and_then(|host| {
            let mut cache = Cache::open(&host.scratch()?)?;
            cache.host = Some(Host::Cache(Box::new(host)));
            Ok(cache)
        });
        within.or_else(|_| {
            let folder = tempfile::Builder::new().prefix("setter-").tempdir()?;
            let mut cache = Cache::open(folder.path())?;
            cache.host = Some(Host::Temporary { _folder: folder });
            Ok(cache)
        })
    }

    pub fn integrity(&self) -> &Arc<Integrity> {
        &self.integrity
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where this machine's processes agree on who runs.
    pub fn locks(&self) -> PathBuf {
        let machine = Digest::of_bytes(rustix::system::uname().nodename().to_bytes());
        let root = match &self.host {
            Some(Host::Cache(host)) => &host.root,
            _ => &self.root,
        };
        root.join("locks").join(machine.hex(12))
    }

    /// A folder of this process's own, made on first use.
    pub fn scratch(&self) -> io::Result<PathBuf> {
        let mut scratch = self.scratch.lock().expect("no panic holds the lock");
        if let Some(scratch) = &*scratch {
            return Ok(scratch.folder.path().to_owned());
        }
        let parent = self.root.join("tmp");
        fs::create_dir_all(&parent)?;
        upkeep::remove_abandoned(&parent);
        let folder = tempfile::Builder::new()
            .prefix("run-")
            .tempdir_in(&parent)?;
        let alive = open_lock(&folder.path().join("alive"))?;
        let _ = alive.lock();
        let path = folder.path().to_owned();
        *scratch = Some(Scratch {
            folder,
            _alive: alive,
        });
        Ok(path)
    }

    pub fn temporary_file(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(self.scratch()?)
    }

    pub fn blob_path(&self, digest: Digest) -> PathBuf {
        place(&self.root, "blobs", digest)
    }

    pub fn add_blob(&self, file: NamedTempFile, digest: Digest, len: u64) -> io::Result<()> {
        let path = self.blob_path(digest);
        let mut staged = file.into_temp_path();
        in_folder(&path, || fs::rename(&staged, &path))?;
        staged.disable_cleanup(true);
        self.integrity.trust(&path);
        self.count(len);
        Ok(())
    }

    /// Whether a file is there at its full size. Marks it as recently used.
    pub fn holds(&self, path: &Path, len: u64) -> bool {
        let Ok(file) = fs::symlink_metadata(path) else {
            return false;
        };
        self.mark_used(path, &file);
        file.len() == len
    }

    fn mark_used(&self, path: &Path, file: &fs::Metadata) {
        let is_old = |modified| modified + TOUCH_AFTER < self.opened;
        if file.is_file() && file.modified().is_ok_and(is_old) {
            let _ = File::open(path).and_then(|file| file.set_modified(self.opened));
        }
    }

    /// A fresh folder for a build, which is removed unless it is kept.
    pub fn new_build_folder(&self) -> io::Result<TempDir> {
        let builds = self.root.join("builds");
        fs::create_dir_all(&builds)?;
        let permissions = Permissions::from_mode(0o777);
        tempfile::Builder::new()
            .prefix("b")
            .rand_bytes(12)
            .permissions(permissions)
            .tempdir_in(builds)
    }

    pub fn build_folder(&self, name: &str) -> PathBuf {
        self.root.join("builds").join(name)
    }

    pub fn journal(&self, series: Digest) -> Arc<Journal> {
        let mut journals = self.journals.lock().expect("no panic holds the lock");
        let opened = journals.entry(series).or_default();
        opened.live.upgrade().unwrap_or_else(|| {
            let journal = Arc::new(Journal::load(self, place(&self.root, "results", series)));
            opened.loads += 1;
            opened.live = Arc::downgrade(&journal);
            opened.kept = (opened.loads >= KEEP_AFTER_LOADS).then(|| journal.clone());
            journal
        })
    }

    /// Stores a note under a name, and gives the one that was there.
    pub fn swap_history(&self, name: Digest, note: &[u8]) -> Option<Vec<u8>> {
        let path = self.root.join("history").join(name.hex(32));
        let earlier = fs::read(&path).ok();
        if earlier.as_deref() != Some(note) {
            // History only words explanations, so losing it is harmless.
            let _ = in_folder(&path, || fs::write(&path, note));
            self.count(note.len() as u64);
        }
        earlier
    }

    /// Notes that the cache has grown.
    pub fn count(&self, bytes: u64) {
        self.written.fetch_add(bytes, Ordering::Relaxed);
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        // A journal may outlive the cache, and must not write then.
        let journals = self.journals.get_mut().expect("no panic holds the lock");
        for journal in journals.values().filter_map(|opened| opened.live.upgrade()) {
            let _ = journal.flush();
        }
        let written = *self.written.get_mut();
        if written > 0 && self.host.is_none() {
            // A cache that stays too large is no reason to fail a run that has succeeded.
            let _ = upkeep::keep_under_cap(&self.root, &self.in_use, written);
        }
    }
}
