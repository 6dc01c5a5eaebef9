//! The part of the file system that a problem may read: its repository, or the tree that was named.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::diagnostic::Diagnostic;
use crate::files;

/// Limits on one listed folder; links to folders could otherwise multiply without end.
const MAX_DEPTH: usize = 32;
const MAX_ENTRIES: usize = 1_000_000;

#[derive(Clone, Debug)]
pub struct Boundary {
    top: PathBuf,
}

/// A file found by [`Boundary::files_under`].
#[derive(Clone, Debug)]
pub struct Listed {
    /// The path below the listed folder, with `/` between its parts.
    pub name: String,
    pub path: PathBuf,
}

impl Boundary {
    /// Exactly this folder.
    pub fn new(folder: &Path) -> Result<Boundary, Diagnostic> {
        let top =
            fs::canonicalize(folder).map_err(|error| Diagnostic::io("open", folder, error))?;
        Ok(Boundary { top })
    }

    /// The repository that holds `folder`, or else the folder itself.
    pub fn around(folder: &Path) -> Result<Boundary, Diagnostic> {
        let named = Boundary::new(folder)?;
        let repository = named
            .top
            .ancestors()
            .find(|folder| folder.join(".git").exists());
        Ok(repository.map_or(named.clone(), |top| Boundary {
            top: top.to_owned(),
        }))
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    /// Where `path` really leads, provided that it exists and stays inside.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let refuse = |message: String, help| Diagnostic::error(message).in_file(path).help(help);
        let shown = path.display();
        match fs::canonicalize(path) {
            Ok(real) if real.starts_with(&self.top) => Ok(real),
            Ok(_) => Err(refuse(
                format!("{shown} leads outside {}", self.top.display()),
                "copy the file into the problem, or name a folder that holds both",
            )),
            Err(error) if path.is_symlink() => {
                let fault = if error.kind() == ErrorKind::NotFound {
                    "dangles"
                } else {
                    "loops"
                };
                Err(refuse(
                    format!("the link {shown} {fault}"),
                    "point it at a file, or remove it",
                ))
            }
            Err(error) => Err(Diagnostic::io("open", path, error)),
        }
    }

    /// Every file below `folder` but litter, following links that stay inside, sorted by name.
    /// A folder that does not exist is empty.
    pub fn files_under(&self, folder: &Path) -> Result<Vec<Listed>, Vec<Diagnostic>> {
        if fs::symlink_metadata(folder).is_err() {
            return Ok(Vec::new());
        }
        self.resolve(folder)?;
        let (mut found, mut errors) = (Vec::new(), Vec::new());
        let mut walk = WalkDir::new(folder)
            .min_depth(1)
            .follow_links(true)
            .into_iter();
        for seen in 0.. {
            let Some(entry) = walk.next() else { break };
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    errors.extend(self.explain(folder, error));
                    continue;
                }
            };
            if seen >= MAX_ENTRIES || entry.depth() > MAX_DEPTH {
                let limits = format!("{MAX_ENTRIES} entries or {MAX_DEPTH} levels");
                let message = format!("this folder has more than {limits}");
                return Err(Diagnostic::error(message).in_file(folder).into());
            }
            let mut wanted = !files::is_litter(&entry.file_name().to_string_lossy());
            if wanted
                && entry.path_is_symlink()
                && let Err(error) = self.resolve(entry.path())
            {
                errors.push(error);
                wanted = false;
            }
            if entry.file_type().is_dir() {
                if !wanted {
                    walk.skip_current_dir();
                }
            } else if wanted && !entry.file_type().is_file() {
                errors.push(Diagnostic::error("this is not a regular file").in_file(entry.path()));
            } else if wanted {
                let below = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                let name = below.to_string_lossy().into_owned();
                found.push(Listed {
                    name,
                    path: entry.into_path(),
                });
            }
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        if errors.is_empty() {
            Ok(found)
        } else {
            Err(errors)
        }
    }

    fn explain(&self, folder: &Path, error: walkdir::Error) -> Option<Diagnostic> {
        let path = error.path().unwrap_or(folder).to_owned();
        if path
            .file_name()
            .is_some_and(|name| files::is_litter(&name.to_string_lossy()))
        {
            // Emacs marks an open file with a dangling link.
            return None;
        }
        if error.loop_ancestor().is_some() {
            let looping = Diagnostic::error(format!("the link {} loops", path.display()));
            return Some(looping.in_file(&path).help("remove it"));
        }
        Some(
            self.resolve(&path)
                .err()
                .unwrap_or_else(|| Diagnostic::io("read", &path, error.into())),
        )
    }
}
