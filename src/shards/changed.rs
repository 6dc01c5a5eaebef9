//! Which problems a change in git may have touched.
//!
//! The answer may hold a problem too many, and never one too few: where it is unclear whether a
//! problem reads a file, it is taken to.

use std::collections::hash_map::{Entry, HashMap};
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::reach::Reach;
use crate::diagnostic::Diagnostic;
use crate::engine::Digest;
use crate::files;
use crate::program::{Program, config};
use crate::read::Found;

/// What differs between a revision and the working tree of one repository.
struct Changes {
    paths: BTreeSet<PathBuf>,
    /// Of the files that exist. A program is known to use one by holding the same bytes.
    contents: HashSet<Digest>,
    removed: Vec<PathBuf>,
}

/// The problems for which some file that they read differs from `revision`.
pub fn changed_since(all: Vec<Found>, revision: &str) -> Result<Vec<Found>, Diagnostic> {
    let (mut by_repository, mut changed) = (HashMap::new(), Vec::new());
    for found in all {
        let path = std::path::absolute(&found.site.path)?;
        // The path of a problem in a zip goes on past the file.
        let place = path.ancestors().find_map(|path| path.canonicalize().ok());
        let place = place.unwrap_or_default();
        let Some(top) = place.ancestors().find(|up| up.join(".git").exists()) else {
            let message = format!("{} is in no git repository", found.site.path.display());
            return Err(Diagnostic::error(message).help("leave out --changed-since"));
        };
        let changes = match by_repository.entry(top.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(Changes::of(&owner(top)?, revision)?),
        };
        if changes.touch(&found, &path, &place) {
            changed.push(found);
        }
    }
    Ok(changed)
}

/// The repository whose revision the user means: from outside a submodule, the one that holds it.
fn owner(top: &Path) -> Result<PathBuf, Diagnostic> {
    if std::env::current_dir()?.starts_with(top) {
        return Ok(top.to_owned());
    }
    let outer = git(top, &["rev-parse", "--show-superproject-working-tree"])?;
    match outer.strip_suffix(b"\n") {
        Some(outer) => owner(Path::new(OsStr::from_bytes(outer))),
        None => Ok(top.to_owned()),
    }
}

fn git(top: &Path, args: &[&str]) -> Result<Vec<u8>, Diagnostic> {
    let output = Command::new("git").current_dir(top).args(args).output();
    let output = output.map_err(|error| {
        Diagnostic::error(format!("cannot run git: {error}")).help("install git")
    })?;
    if !output.status.success() {
        let error = Diagnostic::error(format!(
            "git cannot tell what has changed\n{}",
            String::from_utf8_lossy(&output.stderr).trim()
        ));
        return Err(
            error.help("name a revision that this clone has; in CI, fetch the whole history")
        );
    }
    Ok(output.stdout)
}

impl Changes {
    fn of(top: &Path, revision: &str) -> Result<Changes, Diagnostic> {
        let tracked = git(
            top,
            &[
                "diff",
                "--name-only",
                "--no-renames",
                "--ignore-submodules=none",
                "-z",
                "--end-of-options",
                revision,
                "--",
            ],
        )?;
        let untracked = git(top, &["ls-files", "--others", "--exclude-standard", "-z"])?;
        let mut changes = Changes {
            paths: BTreeSet::new(),
            contents: HashSet::new(),
            removed: Vec::new(),
        };
        for name in [tracked, untracked].concat().split(|&byte| byte == 0) {
            if name.is_empty() {
                continue;
            }
            let path = top.join(OsStr::from_bytes(name));
            if !path.exists() {
                changes.removed.push(path.clone());
            } else if let Ok(bytes) = files::read_limited(&path, files::MAX_TEXT_BYTES) {
                changes.contents.insert(Digest::of_bytes(&bytes));
            }
            changes.paths.insert(path);
        }
        Ok(changes)
    }

    /// `path` is the problem as it was named, and `place` is where that leads.
    fn touch(&self, found: &Found, path: &Path, place: &Path) -> bool {
        if self.paths.is_empty() {
            return false;
        }
        let Ok(problem) = found.read() else {
            return true;
        };
        let mut reach = Reach::default();
        reach.add(path, place);
        for folder in place.ancestors() {
            reach.add_links(&folder.join(config::FILE_NAME));
        }
        for program in problem.programs() {
            reach.add_links(&program.path);
        }
        self.paths.iter().any(|changed| reach.covers(changed))
            || problem.programs().any(|program| self.alter(program))
    }

    /// Whether a file that the program includes or imports has changed or is gone.
    fn alter(&self, program: &Program) -> bool {
        let is_changed = |bytes: &[u8]| self.contents.contains(&Digest::of_bytes(bytes));
        program.files[1..]
            .iter()
            .any(|file| is_changed(&file.bytes))
            || self.removed.iter().any(|path| may_import(program, path))
    }
}

fn may_import(program: &Program, file: &Path) -> bool {
    let mut names = vec![file.file_name()];
    // A module is imported by its stem, and a package by its folder.
    if program.language.owns(file) {
        names.push(file.file_stem());
        if file.ends_with("__init__.py") || file.ends_with("mod.rs") {
            names.push(file.parent().and_then(Path::file_name));
        }
    }
    names.into_iter().flatten().any(|name| {
        let mentions = |bytes: &[u8]| memchr::memmem::find(bytes, name.as_bytes()).is_some();
        program.files.iter().any(|own| mentions(&own.bytes))
    })
}
