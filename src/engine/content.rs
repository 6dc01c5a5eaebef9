//! Turns a package's files into data, without hashing a large one twice or copying a clean one.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::data::Stamp;
use super::{Data, Demand, Digest, Engine, Operation, Record, Series, Worker};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::program::Content;

/// Up to this size, reading a file is as quick as remembering it.
const SMALL_BYTES: u64 = 8 << 10;

#[derive(Serialize, Deserialize)]
struct Hashed {
    digest: Digest,
    /// A copy, where cleaning changed the bytes.
    cleaned: Option<Data>,
    settled: bool,
}

impl Record for Hashed {
    fn attach(&mut self, cache: &Cache) -> bool {
        self.cleaned.as_mut().is_none_or(|data| data.attach(cache))
    }

    fn is_lasting(&self) -> bool {
        self.settled
    }
}

impl Engine {
    /// `hashes` is the series that remembers large files.
    pub async fn load(&self, hashes: &Series, content: &Content) -> Result<Data, Diagnostic> {
        match content {
            Content::Literal(bytes) => Ok(Data::from_bytes(&bytes[..])),
            Content::Exact(path) | Content::Typed(path) => {
                let loaded = self.load_file(hashes, content, path).await;
                loaded.map_err(|error| Diagnostic::io("read", path, error).in_file(path))
            }
        }
    }

    async fn load_file(&self, hashes: &Series, content: &Content, path: &Path) -> io::Result<Data> {
        let typed = matches!(content, Content::Typed(_));
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() && metadata.len() <= SMALL_BYTES {
            let mut raw = vec![0; metadata.len() as usize];
            file.read_exact_at(&mut raw, 0)?;
            if !typed || files::is_clean(&raw) {
                return Ok(Data::from_bytes(raw));
            }
            let mut clean = Vec::with_capacity(raw.len() + 1);
            files::copy_clean(&mut &raw[..], &mut clean)?;
            return Ok(Data::from_bytes(clean));
        }
        drop(file);
        let (path, stamp) = (std::path::absolute(path)?, Stamp::of(&metadata));
        let subject = path.file_name().unwrap_or_default().to_string_lossy();
        let key = Digest::of(&(path.as_os_str(), typed, stamp));
        let operation = Operation::new(key, &subject, Demand::reading(stamp.len));
        let prepare = || {
            let (content, path) = (content.clone(), path.clone());
            move |worker: &mut Worker| hash(worker, &content, &path, stamp)
        };
        let hashed: Hashed = self.perform(hashes, operation, prepare).await?;
        let as_it_is = || Data::borrowed(hashed.digest, path, stamp);
        Ok(hashed.cleaned.unwrap_or_else(as_it_is))
    }
}

fn hash(worker: &Worker, content: &Content, path: &Path, stamp: Stamp) -> io::Result<Hashed> {
    let settled = stamp.is_settled();
    let mut hasher = io::BufWriter::with_capacity(1 << 16, blake3::Hasher::new());
    content.copy_to(&mut hasher)?;
    hasher.flush()?;
    let (digest, len) = (hasher.get_ref().finalize().into(), hasher.get_ref().count());
    let mut last = [0];
    File::open(path)?.read_exact_at(&mut last, stamp.len.saturating_sub(1))?;
    // Cleaning adds only a final newline, so with one there the same size means the same bytes.
    let is_clean = matches!(content, Content::Exact(_)) || (len == stamp.len && last == *b"\n");
    let mut cleaned = None;
    if !is_clean {
        let mut writer = worker.data_writer();
        content.copy_to(&mut writer)?;
        cleaned = Some(writer.finish()?);
    }
    Data::borrowed(digest, path.to_owned(), stamp).check_unchanged()?;
    Ok(Hashed {
        digest,
        cleaned,
        settled,
    })
}
