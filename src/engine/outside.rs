//! Hashes what a build can read besides the program's own files and its compiler.
//!
//! That is every path that the language's row names, the libraries that it links, and the installed
//! headers and Python packages that the program names. Hashes are of content, so machines with the
//! same files share builds.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::data::Stamp;

use super::{BuildFailure, Demand, Digest, Engine, Operation, Parts, Record, Toolchain, Worker};
use crate::program::Program;
use crate::program::config::Language;

/// Their files are not data, and change all the time.
const KERNEL_FOLDERS: [&str; 3] = ["/dev", "/proc", "/sys"];
/// A folder with more files is too slow to look through. It counts as changed in every run.
const MOST_FILES: usize = 100_000;
/// Up to this size, hashing a file is as quick as remembering its hash.
const SMALL_BYTES: u64 = 64 << 10;

#[derive(Serialize, Deserialize)]
struct Hashed {
    digest: Digest,
    settled: bool,
}

impl Record for Hashed {
    fn is_lasting(&self) -> bool {
        self.settled
    }
}

impl Engine {
    /// Adds a part for each file or folder outside the program that its build can read.
    pub(super) async fn with_outside_files(
        &self,
        mut parts: Parts,
        program: &Program,
        toolchain: &Toolchain,
    ) -> Result<Parts, BuildFailure> {
        let mut paths = named_paths(&program.language);
        paths.extend(toolchain.installed.imported_by(program));
        paths.extend(toolchain.installed.linked_by(&program.language));
        for path in paths {
            let hash = async || Ok(self.hash_outside(&path).await?);
            if let Some(digest) = self.outside.get(path.clone(), hash).await? {
                parts = parts.with_digest(path.to_string_lossy(), digest);
            }
        }
        Ok(parts)
    }

    /// `None` where nothing lies.
    async fn hash_outside(&self, top: &Path) -> io::Result<Option<Digest>> {
        let Ok(real) = top.canonicalize() else {
            return Ok(None);
        };
        let files = self.list(&real);
        let bytes: u64 = files.iter().map(|(_, stamp)| stamp.len).sum();
        if files.len() > MOST_FILES {
            return Ok(Some(Digest::of(&SystemTime::now())));
        }
        if files.len() <= 1 && bytes <= SMALL_BYTES {
            return Ok(Some(hash(&real, &files)?.digest));
        }
        let stamps: Vec<_> = (files.iter())
            .map(|(path, stamp)| (path.as_os_str(), stamp))
            .collect();
        let operation = Operation::new(Digest::of(&stamps), "", Demand::reading(bytes));
        let parts = Parts::new("outside").with("its place", real.as_os_str());
        let series = self.series(format!("hash {}", top.display()), parts, true);
        let work = move |_: &mut Worker| hash(&real, &files);
        let hashed = self.perform(&series, operation, || work).await?;
        Ok(Some(hashed.digest))
    }

    /// The files at or below `top` that programs can read, in a fixed order.
    fn list(&self, top: &Path) -> Vec<(PathBuf, Stamp)> {
        let hidden = self.settings.hidden.iter().map(PathBuf::as_path);
        let hidden: Vec<&Path> = hidden.chain([self.cache.root()]).collect();
        let is_skipped = |path: &Path| {
            (path != top && hidden.contains(&path))
                || path.ends_with("__pycache__")
                || KERNEL_FOLDERS.iter().any(|folder| path.starts_with(folder))
        };
        let walk = WalkDir::new(top).follow_links(true).sort_by_file_name();
        let walk = walk.into_iter().filter_entry(|it| !is_skipped(it.path()));
        let mut files = Vec::new();
        for entry in walk.flatten().filter(|entry| entry.file_type().is_file()) {
            if let Some(stamp) = Stamp::of_path(entry.path()) {
                files.push((entry.into_path(), stamp));
            }
            if files.len() > MOST_FILES {
                break;
            }
        }
        files
    }
}

fn hash(top: &Path, files: &[(PathBuf, Stamp)]) -> io::Result<Hashed> {
    let settled = files.iter().all(|(_, stamp)| stamp.is_settled());
    let mut digests = Vec::new();
    for (path, _) in files {
        let name = path.strip_prefix(top).unwrap_or(path).as_os_str();
        match File::open(path) {
            Ok(file) => digests.push((name, Digest::of_stream(file)?)),
            // Nor can the compiler read it.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Hashed {
        digest: Digest::of(&digests),
        settled,
    })
}

/// Its `read`, and the absolute paths in its commands, flags and environment, as in `-I/opt/acl`.
fn named_paths(language: &Language) -> BTreeSet<PathBuf> {
    let mut paths: BTreeSet<PathBuf> = language.read.iter().map(PathBuf::from).collect();
    let words = language.arguments();
    for piece in words.flat_map(|word| word.split(['=', ',', ':'])) {
        let path = match piece.strip_prefix(['-', '@']) {
            Some(option) => option.trim_start_matches(|c: char| c.is_ascii_alphabetic()),
            None => piece,
        };
        if path.len() > 1 {
            paths.insert(path.into());
        }
    }
    paths.retain(|path| path.is_absolute());
    paths
}
