//! The results of one series of actions, in one file that is only ever appended to.
//!
//! A record is `MAGIC, length, key, payload, checksum`. Reading skips whatever is not a whole
//! record, so a writer that was killed, or two that collided, cost only their own results.
//! Quick results are written several at a time, as a write can cost more than they do.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use super::Cache;
use crate::engine::Digest;

const MAGIC: &[u8] = b"\xf5rec";
const KEY_BYTES: usize = 16;
const CHECKSUM_BYTES: usize = 8;
/// Records wait until there are this many bytes of them, or until [`Journal::flush`].
const BATCH_BYTES: usize = 4096;

type Key = [u8; KEY_BYTES];

pub struct Journal {
    path: PathBuf,
    loaded: Vec<u8>,
    index: HashMap<Key, Range<usize>>,
    added: Mutex<Added>,
}

/// The records of this process.
#[derive(Default)]
struct Added {
    payloads: HashMap<Key, Vec<u8>>,
    unwritten: Vec<u8>,
}

fn key_of(digest: Digest) -> Key {
    std::array::from_fn(|index| digest.0[index])
}

fn checksum(body: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let digest = Digest::of_bytes(body);
    std::array::from_fn(|index| digest.0[index])
}

/// The key and payload of the record whose length field is at `at`.
fn record_at(bytes: &[u8], at: usize) -> Option<(Key, Range<usize>)> {
    let (length, rest) = bytes.get(at..)?.split_first_chunk()?;
    let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let (key, payload) = body.split_first_chunk()?;
    let start = at + length.len() + KEY_BYTES;
    rest.starts_with(&checksum(body))
        .then(|| (*key, start..start + payload.len()))
}

impl Journal {
    pub(super) fn load(cache: &Cache, path: PathBuf) -> Journal {
        let mut loaded = Vec::new();
        if let Ok(mut file) = File::open(&path) {
            if let Ok(metadata) = file.metadata() {
                cache.mark_used(&path, &metadata);
            }
            let _ = file.read_to_end(&mut loaded);
        }
        let (mut index, mut at) = (HashMap::with_capacity(loaded.len() / 100), 0);
        let magic = memchr::memmem::Finder::new(MAGIC);
        while let Some(skipped) = magic.find(&loaded[at..]) {
            at += skipped + MAGIC.len();
            if let Some((key, payload)) = record_at(&loaded, at) {
                at = payload.end + CHECKSUM_BYTES;
                index.insert(key, payload);
            }
        }
        Journal {
            path,
            loaded,
            index,
            added: Mutex::default(),
        }
    }

    fn added(&self) -> MutexGuard<'_, Added> {
        self.added.lock().expect("no panic holds the lock")
    }

    /// Decodes the newest record under `key`, and tells whether an earlier process wrote it.
    pub fn get<T>(
        &self,
        key: Digest,
        decode: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<(T, bool)> {
        let key = key_of(key);
        if let Some(payload) = self.added().payloads.get(&key) {
            return Some((decode(payload)?, false));
        }
        Some((decode(&self.loaded[self.index.get(&key)?.clone()])?, true))
    }

    pub fn has(&self, key: Digest) -> bool {
        self.get(key, |_| Some(())).is_some()
    }

    /// Keeps a record for this process and, if it is `lasting`, for later ones.
    pub fn put(
        &self,
        cache: &Cache,
        key: Digest,
        payload: Vec<u8>,
        lasting: bool,
    ) -> io::Result<()> {
        let (key, mut added) = (key_of(key), self.added());
        if lasting {
            let body = [&key[..], &payload].concat();
            let length = (body.len() as u32).to_le_bytes();
            for part in [MAGIC, &length, &body, &checksum(&body)] {
                added.unwritten.extend_from_slice(part);
                cache.count(part.len() as u64);
            }
        }
        added.payloads.insert(key, payload);
        let is_full = added.unwritten.len() >= BATCH_BYTES;
        drop(added);
        if is_full { self.flush() } else { Ok(()) }
    }

    /// Writes the records that wait.
    pub fn flush(&self) -> io::Result<()> {
        let records = std::mem::take(&mut self.added().unwritten);
        if records.is_empty() {
            return Ok(());
        }
        super::append(&self.path, &records)
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // Results that are lost cost only the time to get them again.
        let _ = self.flush();
    }
}
