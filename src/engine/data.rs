//! Bytes known by their hash: inputs, answers and outputs of any size.
//!
//! Whoever reads data gets the bytes that its hash names, or an error.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempPath};

use super::Digest;
use super::cache::{Cache, Integrity};
use crate::files;
use crate::sandbox::Stdin;

/// Up to this size, stored data lies in its record and needs no file.
const INLINE_BYTES: usize = 512;
/// Of larger data, this much lies in its record too, so that a preview reads no file.
const START_BYTES: usize = 32;
/// Up to this size, data being written is held in memory.
const BUFFERED_BYTES: usize = 1 << 20;

/// Cheap to clone, and equal when the bytes are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Data {
    digest: Digest,
    len: u64,
    /// All of them, or else only the first few.
    bytes: Arc<serde_bytes::ByteBuf>,
    /// Set whenever `bytes` are not all, once a record has been attached to the cache.
    #[serde(skip)]
    file: Option<Arc<Backing>>,
}

#[derive(Debug)]
enum Backing {
    Cached(PathBuf, Arc<Integrity>),
    Temporary(TempPath),
    /// The user's own file, which may change under us.
    Borrowed(PathBuf, Stamp),
}

/// What the file system says of a file. Unlike the modification time, no edit can preserve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    inode: u64,
    pub len: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

/// Hashes what is written, and keeps it.
pub struct DataWriter<'a> {
    cache: &'a Cache,
    /// Whether the data is to outlive this process.
    store: bool,
    hasher: blake3::Hasher,
    start: Vec<u8>,
    buffer: Vec<u8>,
    spill: Option<NamedTempFile>,
}

impl Stamp {
    pub fn of(file: &Metadata) -> Stamp {
        Stamp {
            inode: file.ino(),
            len: file.len(),
            modified: (file.mtime(), file.mtime_nsec()),
            changed: (file.ctime(), file.ctime_nsec()),
        }
    }

    pub fn of_path(path: &Path) -> Option<Stamp> {
        fs::metadata(path).ok().as_ref().map(Stamp::of)
    }

    /// Whether the next edit is sure to change the stamp, given clocks that tick as coarsely as FAT's.
    pub fn is_settled(&self) -> bool {
        let tick = Duration::from_millis(if self.changed.1 == 0 { 2500 } else { 50 });
        let changed = Duration::new(self.changed.0.max(0) as u64, self.changed.1 as u32);
        SystemTime::UNIX_EPOCH + changed + tick < SystemTime::now()
    }
}

impl Data {
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Data {
        let bytes = bytes.into();
        Data {
            digest: Digest::of_bytes(&bytes),
            len: bytes.len() as u64,
            bytes: Arc::new(bytes.into()),
            file: None,
        }
    }

    pub fn empty() -> Data {
        static EMPTY: LazyLock<Data> = LazyLock::new(|| Data::from_bytes([]));
        EMPTY.clone()
    }

    pub(super) fn borrowed(digest: Digest, path: PathBuf, stamp: Stamp) -> Data {
        Data {
            digest,
            len: stamp.len,
            bytes: Arc::default(),
            file: Some(Arc::new(Backing::Borrowed(path, stamp))),
        }
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bytes, if they are held in memory.
    pub fn in_memory(&self) -> Option<&[u8]> {
        (self.bytes.len() as u64 == self.len).then_some(&self.bytes[..])
    }

    /// The file that holds the bytes, if they are not in memory.
    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_deref().map(|backing| match backing {
            Backing::Cached(path, _) | Backing::Borrowed(path, _) => path.as_path(),
            Backing::Temporary(path) => path,
        })
    }

    pub(super) fn as_stdin(&self) -> Stdin<'_> {
        match self.path() {
            Some(path) => Stdin::File(path),
            None => Stdin::Bytes(&self.bytes),
        }
    }

    fn open_file(&self) -> io::Result<File> {
        self.check()?;
        let path = self.path().ok_or(io::ErrorKind::NotFound)?;
        File::open(path)
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    }

    pub fn open(&self) -> io::Result<Box<dyn BufRead + Send + '_>> {
        Ok(match self.in_memory() {
            Some(bytes) => Box::new(bytes),
            None => Box::new(BufReader::with_capacity(1 << 16, self.open_file()?)),
        })
    }

    /// At most `limit` bytes from the start.
    pub fn head(&self, limit: usize) -> io::Result<Vec<u8>> {
        match self.bytes.get(..self.len.min(limit as u64) as usize) {
            Some(bytes) => Ok(bytes.to_vec()),
            None => files::head(self.open_file()?, limit),
        }
    }

    /// At most `limit` bytes from the start, as text.
    pub fn text(&self, limit: usize) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.head(limit)?).into_owned())
    }

    pub fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        io::copy(&mut self.open()?, out)?;
        self.check_unchanged()
    }

    /// Fails unless its file holds the bytes that were hashed.
    pub(super) fn check(&self) -> io::Result<()> {
        match self.file.as_deref() {
            Some(Backing::Cached(path, integrity)) => integrity.require(path, self.digest),
            _ => self.check_unchanged(),
        }
    }

    /// Fails if the user has edited the file since it was hashed.
    pub fn check_unchanged(&self) -> io::Result<()> {
        match self.file.as_deref() {
            Some(Backing::Borrowed(path, stamp)) if Stamp::of_path(path) != Some(*stamp) => {
                Err(io::Error::other(format!(
                    "{} changed while it was in use; run again",
                    path.display()
                )))
            }
            _ => Ok(()),
        }
    }

    /// Finds the file of data that was read from a record. False if it is gone or cut short.
    pub fn attach(&mut self, cache: &Cache) -> bool {
        if self.in_memory().is_none() {
            let path = cache.blob_path(self.digest);
            if !cache.holds(&path, self.len) {
                return false;
            }
            self.file = Some(Arc::new(Backing::Cached(path, cache.integrity().clone())));
        }
        true
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Data) -> bool {
        self.digest == other.digest
    }
}

impl<'a> DataWriter<'a> {
    pub(super) fn new(cache: &'a Cache, store: bool) -> DataWriter<'a> {
        DataWriter {
            cache,
            store,
            hasher: blake3::Hasher::new(),
            start: Vec::new(),
            buffer: Vec::new(),
            spill: None,
        }
    }

    fn drain(&mut self) -> io::Result<NamedTempFile> {
        let mut spill = self
            .spill
            .take()
            .map_or_else(|| self.cache.temporary_file(), Ok)?;
        self.hasher.update(&self.buffer);
        spill.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(spill)
    }

    pub fn finish(mut self) -> io::Result<Data> {
        if self.spill.is_none() && (!self.store || self.buffer.len() <= INLINE_BYTES) {
            return Ok(Data::from_bytes(self.buffer));
        }
        let len = self.hasher.count() + self.buffer.len() as u64;
        let digest = self.hasher.clone().update(&self.buffer).finalize().into();
        let bytes = Arc::new(std::mem::take(&mut self.start).into());
        let backing = if self.store {
            let (cache, path) = (self.cache, self.cache.blob_path(digest));
            if !(cache.holds(&path, len) && cache.integrity().is_sound(&path, digest)?) {
                cache.add_blob(self.drain()?, digest, len)?;
            }
            Backing::Cached(path, cache.integrity().clone())
        } else {
            Backing::Temporary(self.drain()?.into_temp_path())
        };
        Ok(Data {
            digest,
            len,
            bytes,
            file: Some(Arc::new(backing)),
        })
    }
}

impl Write for DataWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() >= BUFFERED_BYTES {
            self.spill = Some(self.drain()?);
        }
        let missing = START_BYTES - self.start.len();
        self.start.extend(bytes.iter().take(missing));
        self.buffer.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
