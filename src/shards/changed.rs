//! Which problems a change in git may have touched.

use std::collections::hash_map::{Entry, HashMap};
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::diagnostic::Diagnostic;
use crate::engine::Digest;
use crate::files;
use crate::program::config;
use crate::read::Found;

/// What differs between a revision and the working tree of one repository.
struct Changes {
    paths: BTreeSet<PathBuf>,
    /// Of the files that exist. A program is known to use one by holding the same bytes.
    contents: HashSet<Digest>,
    /// The stems of the files that no longer exist.
    removed: BTreeSet<String>,
}

/// The problems whose own files, linked files, included files or configuration differ from `revision`.
pub fn changed_since(all: Vec<Found>, revision: &str) -> Result<Vec<Found>, Diagnostic> {
    let (mut by_repository, mut changed) = (HashMap::new(), Vec::new());
    for found in all {
        let place = found
            .site
            .path
            .ancestors()
            .find_map(|path| path.canonicalize().ok())
            .unwrap_or_default();
        let top = place
            .ancestors()
            .find(|folder| folder.join(".git").exists())
            .ok_or_else(|| {
                Diagnostic::error(format!(
                    "{} is in no git repository",
                    found.site.path.display()
                ))
                .help("leave out --changed-since")
            })?;
        let changes = match by_repository.entry(top.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(Changes::of(top, revision)?),
        };
        if changes.touch(&found, &place) {
            changed.push(found);
        }
    }
    Ok(changed)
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
                "-z",
                "--end-of-options",
                revision,
                "--",
            ],
        )?;
        let untracked = git(top, &["ls-files", "--others", "--exclude-standard", "-z"])?;
        let names = [&tracked, &untracked]
            .into_iter()
            .flat_map(|list| list.split(|&byte| byte == 0))
            .filter(|name| !name.is_empty());
        let paths: BTreeSet<PathBuf> = names
            .map(|name| top.join(OsStr::from_bytes(name)))
            .collect();
        let contents = paths
            .iter()
            .filter_map(|path| files::read_limited(path, files::MAX_TEXT_BYTES).ok());
        let removed = paths
            .iter()
            .filter(|path| !path.exists())
            .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        Ok(Changes {
            contents: contents.map(|bytes| Digest::of_bytes(&bytes)).collect(),
            removed: removed.collect(),
            paths,
        })
    }

    fn under(&self, path: &Path) -> bool {
        self.paths
            .range(path.to_owned()..)
            .next()
            .is_some_and(|changed| changed.starts_with(path))
    }

    fn touch(&self, found: &Found, place: &Path) -> bool {
        let site = &found.site;
        if self.paths.is_empty() {
            return false;
        }
        if self.under(place)
            || place
                .ancestors()
                .any(|folder| self.paths.contains(&folder.join(config::FILE_NAME)))
        {
            return true;
        }
        let (Ok(own), Ok(problem)) = (site.boundary.files_under(&site.folder), found.read()) else {
            return true;
        };
        let is_linked = own.iter().any(|file| {
            file.path
                .canonicalize()
                .is_ok_and(|real| self.paths.contains(&real))
        });
        let lost_import = |program: &crate::problem::Program| {
            let imports = program
                .files
                .iter()
                .flat_map(|file| file.bytes.split(|&byte| byte == b'\n'));
            let mut imports = imports.map(String::from_utf8_lossy).filter(|line| {
                ["include", "import", "mod ", "require"]
                    .iter()
                    .any(|word| line.contains(word))
            });
            !self.removed.is_empty()
                && imports.any(|line| self.removed.iter().any(|stem| line.contains(stem.as_str())))
        };
        is_linked
            || problem.programs().any(|program| {
                lost_import(program)
                    || (program.path.canonicalize()).is_ok_and(|real| self.under(&real))
                    || program.files[1..]
                        .iter()
                        .any(|file| self.contents.contains(&Digest::of_bytes(&file.bytes)))
            })
    }
}
