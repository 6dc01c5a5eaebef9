//! A series is all actions that differ only in their data, such as one solution's runs.
//!
//! One list of named parts gives both the cache key and the reason for running again, so the two
//! cannot disagree.

use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::Digest;
use super::cache::{Cache, Journal};
use super::prerequisites::library_digest;

/// Everything that a series depends on.
#[derive(Clone, Debug, Default)]
pub struct Parts(Vec<(String, Digest)>);

pub struct Series {
    /// What it does, such as `solve problems/a/solutions/fast.cpp`. No key depends on it.
    pub(super) label: String,
    parts: Parts,
    /// `None` where results are not kept.
    pub(super) journal: Option<Arc<Journal>>,
    changes: OnceLock<Option<String>>,
}

impl Parts {
    /// `kind` tells series of different result types apart.
    pub fn new(kind: &str) -> Parts {
        // It draws inputs too, and is a crate of its own that `build.rs` cannot see once published.
        let generators = library_digest("generators", generators::SOURCE);
        let version = (env!("CARGO_PKG_VERSION"), env!("SETTER_CODE_HASH"));
        Parts::default().with("setter's version", &(kind, version, generators))
    }

    pub fn with(self, name: impl Into<String>, value: &(impl Serialize + ?Sized)) -> Parts {
        self.with_digest(name, Digest::of(value))
    }

    pub fn with_digest(mut self, name: impl Into<String>, digest: Digest) -> Parts {
        self.0.push((name.into(), digest));
        self
    }

    pub fn with_all(mut self, other: &Parts) -> Parts {
        self.0.extend_from_slice(&other.0);
        self
    }

    pub fn digest(&self) -> Digest {
        Digest::of(&self.0)
    }
}

impl Series {
    pub(super) fn new(label: String, parts: Parts, cache: Option<&Cache>) -> Series {
        let journal = cache.map(|cache| cache.journal(parts.digest()));
        Series {
            label,
            parts,
            journal,
            changes: OnceLock::new(),
        }
    }

    /// Why the action under `key` has to run.
    pub(super) fn reason(&self, cache: &Cache, key: Digest) -> &str {
        let Some(journal) = &self.journal else {
            return "its results are not kept";
        };
        let changes = self
            .changes
            .get_or_init(|| self.changes_since_last_time(cache));
        match changes {
            _ if journal.has(key) => "its cached files are gone, or a library was installed",
            Some(changes) => changes,
            None => "its data or arguments are new",
        }
    }

    fn changes_since_last_time(&self, cache: &Cache) -> Option<String> {
        let now = &self.parts.0;
        let folder = std::env::current_dir().unwrap_or_default();
        let name = Digest::of(&(folder.as_os_str(), &self.label));
        let note = postcard::to_allocvec(now).expect("parts are plain data");
        let earlier = cache.swap_history(name, &note);
        let Some(earlier) =
            earlier.and_then(|note| postcard::from_bytes::<Vec<(String, Digest)>>(&note).ok())
        else {
            return Some("it has not run before".into());
        };
        let new = now.iter().filter(|part| !earlier.contains(part));
        let gone = earlier.iter().filter(|part| !now.contains(part));
        let mut names: Vec<&str> = new.chain(gone).map(|(name, _)| name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        (!names.is_empty()).then(|| format!("{} changed", names.join(" and ")))
    }
}
