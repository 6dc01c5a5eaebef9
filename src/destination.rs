//! The one guard for every path that a user names for output.
//!
//! No output lands in a folder from which a problem is read. A file replaces only an earlier one of
//! its kind. A folder is replaced only when asked, and never if it holds a problem's sources, a
//! repository, the command's input or the working directory.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::diagnostic::Diagnostic;
use crate::files;
use crate::program::config;
use crate::read::{self, EXPORT_MARK, FORMATS};

/// A folder of test data holds this list of the files that a later run may replace.
pub const GENERATED_LIST: &str = ".setter-generated";

const STAGE_PREFIX: &str = ".setter-export-";

/// Whatever lies in these is read as part of a problem.
const NATIVE_FOLDERS: [&str; 3] = ["tests", "snapshots", "solutions"];

/// A folder with such a file may hold what a problem includes.
const SOURCE_ENDINGS: [&str; 9] = ["c", "cc", "cpp", "h", "hpp", "java", "kt", "py", "rs"];

/// A new file of a kind with this ending may be put among a problem's tests.
const INPUT_ENDING: &str = "in";

/// How a command knows a file that it wrote before.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// Such as `a JUnit report`.
    pub name: &'static str,
    /// Its name has one of these endings; none allows any.
    pub endings: &'static [&'static str],
    /// Its bytes start like this.
    pub start: &'static str,
}

impl FileKind {
    pub const INPUT: FileKind = FileKind {
        name: "an input",
        endings: &[INPUT_ENDING],
        start: "",
    };

    fn describes(&self, path: &Path) -> io::Result<bool> {
        let ending = path.extension().unwrap_or_default();
        let is_named = self
            .endings
            .iter()
            .any(|own| ending.eq_ignore_ascii_case(own));
        let start = files::head(File::open(path)?, self.start.len().max(1))?;
        Ok(start.is_empty()
            || ((is_named || self.endings.is_empty()) && start.starts_with(self.start.as_bytes())))
    }
}

/// Allows a file of this kind to be written at `path`, with [`files::write`].
pub fn check_file(path: &Path, kind: FileKind) -> Result<(), Diagnostic> {
    if path.is_dir() {
        return Err(refusal(path, "is a folder", "name a file"));
    }
    // Devices and pipes are written through, and lose nothing.
    if files::is_stream(path) {
        return Ok(());
    }
    let is_new_test = kind.endings.contains(&INPUT_ENDING) && !path.exists();
    check_place(path, is_new_test)?;
    if !path.exists() {
        return Ok(());
    }
    match kind.describes(path) {
        Ok(true) => Ok(()),
        Ok(false) => Err(refusal(
            path,
            &format!("holds something else than {}", kind.name),
            "name another file, or delete this one first",
        )),
        Err(error) => Err(Diagnostic::io("read", path, error)),
    }
}

/// Allows files to be added to the folder at `path`. The caller checks each that exists.
pub fn check_folder(path: &Path) -> Result<(), Diagnostic> {
    if path.exists() && !path.is_dir() {
        let help = "name another folder";
        return Err(refusal(path, "exists and is not a folder", help));
    }
    check_place(path, false)
}

/// Allows a folder that is new or empty.
pub fn check_new_folder(path: &Path) -> Result<(), Diagnostic> {
    check_folder(path)?;
    if !is_free(path) {
        let help = "name a new or an empty folder";
        return Err(refusal(path, "exists already", help));
    }
    Ok(())
}

/// Allows a file or a folder to be put at `path` whole. With `force` it may replace what is there.
/// `inputs` are the problems that the command reads.
pub fn check_replacement(path: &Path, force: bool, inputs: &[&Path]) -> Result<(), Diagnostic> {
    let help = "give --out a new folder or a new .zip";
    check_place(path, false)?;
    let real = real_path(path);
    let holds = |inner: &Path| real_path(inner).starts_with(&real);
    if inputs.iter().any(|input| holds(input)) || holds(Path::new(".")) {
        let why = "holds the problem or the working directory";
        return Err(refusal(path, why, help));
    }
    if is_free(path) {
        return Ok(());
    }
    if let Some(what) = sources_in(&real) {
        return Err(refusal(
            path,
            &format!("holds {what}, which no export replaces"),
            &format!("{help}; or delete it yourself, if it is an export that lacks {EXPORT_MARK}"),
        ));
    }
    let is_archive = real.is_file() && read::is_archive(&real);
    if !is_archive && !is_export(&real) && real.ancestors().skip(1).any(is_problem) {
        return Err(refusal(path, "is part of the problem", help));
    }
    if !force {
        let help = "pass --force to replace it, with all that it holds";
        return Err(refusal(path, "already exists", help));
    }
    Ok(())
}

fn refusal(path: &Path, why: &str, help: &str) -> Diagnostic {
    Diagnostic::error(format!("{} {why}", path.display())).help(help)
}

fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
        || fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none())
}

fn is_export(folder: &Path) -> bool {
    folder.join(EXPORT_MARK).is_file()
}

fn is_problem(folder: &Path) -> bool {
    read::is_problem(folder) && !is_export(folder)
}

/// Refuses a path from which a problem would read the output, or read what it replaces.
fn check_place(path: &Path, is_new_test: bool) -> Result<(), Diagnostic> {
    // A link may lead out of a problem, or into one.
    let typed = std::path::absolute(path).map(|path| files::normalize(&path))?;
    for path_there in [real_path(path), typed] {
        for inner in path_there.ancestors() {
            let (Some(problem), Some(name)) = (inner.parent(), inner.file_name()) else {
                break;
            };
            let name = name.to_string_lossy().to_lowercase();
            if let Some(why) = why_taken(inner, &name, is_new_test)
                && is_problem(problem)
            {
                let why = format!("{why} {}", problem.display());
                let help = "write it outside the problem's folders";
                return Err(refusal(path, &why, help));
            }
        }
    }
    Ok(())
}

/// Why no output may go in `folder`, which is called `name`, if it lies in a problem. The folders
/// of all formats count, as a spec may name a program anywhere.
fn why_taken(folder: &Path, name: &str, is_new_test: bool) -> Option<&'static str> {
    if FORMATS.iter().any(|format| format.public == Some(name)) {
        return Some("is among the files that contestants get with the problem");
    }
    let has_tests = FORMATS.iter().any(|format| format.tests == Some(name));
    if has_tests && is_new_test {
        return None;
    }
    let mut sources = FORMATS.iter().flat_map(|format| format.sources.split(' '));
    let has_sources = has_tests || sources.any(|own| own == name);
    // A name such as `data` is free in a problem that has no such folder of its own.
    let is_own = || folder.exists() && !is_export(folder) && !folder.join(GENERATED_LIST).exists();
    let is_read = NATIVE_FOLDERS.contains(&name) || (has_sources && is_own());
    is_read.then_some("is part of the problem")
}

/// Words for the first repository, problem or source file in a folder, unless an export wrote it.
fn sources_in(folder: &Path) -> Option<String> {
    let mut exported: Option<PathBuf> = None;
    for entry in WalkDir::new(folder).into_iter().flatten() {
        let path = entry.path();
        if entry.file_name() == ".git" || entry.file_name() == config::FILE_NAME {
            return Some("a repository".into());
        }
        let is_in_export = exported.as_ref().is_some_and(|top| path.starts_with(top));
        if !entry.file_type().is_dir() {
            let ending = path.extension().unwrap_or_default();
            if !is_in_export && SOURCE_ENDINGS.iter().any(|own| ending == *own) {
                return Some(format!("the source file {}", path.display()));
            }
            continue;
        }
        if !is_in_export && is_export(path) {
            exported = Some(path.to_owned());
        } else if !is_in_export && read::is_problem(path) {
            return Some(format!("the problem {}", path.display()));
        }
        if path.join(read::native::SPEC_NAME).exists() {
            return Some(format!("the problem {}", path.display()));
        }
    }
    None
}

/// Where a path leads, though its last parts may not exist yet.
fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for known in path.ancestors() {
        if let (Ok(real), Ok(rest)) = (known.canonicalize(), path.strip_prefix(known)) {
            return files::normalize(&real.join(rest));
        }
    }
    path
}

/// A folder beside the destination in which an output is built, and from which it is renamed.
pub struct Stage {
    folder: TempDir,
    /// While it is held, no other run takes the folder for a leftover.
    _lock: File,
}

impl Stage {
    /// Also removes the stages that killed runs have left there.
    pub fn beside(destination: &Path) -> io::Result<Stage> {
        let real = real_path(destination);
        let parent = real.parent().unwrap_or(&real);
        fs::create_dir_all(parent)?;
        // Keeps another run from seeing a stage before its lock. Some file systems have no locks.
        let turn = File::open(parent)?;
        let _ = turn.lock();
        for entry in fs::read_dir(parent)?.flatten() {
            let is_stage = entry
                .file_name()
                .to_string_lossy()
                .starts_with(STAGE_PREFIX);
            if is_stage && File::open(entry.path()).is_ok_and(|stage| stage.try_lock().is_ok()) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let folder = tempfile::Builder::new()
            .prefix(STAGE_PREFIX)
            .tempdir_in(parent)?;
        let lock = File::open(folder.path())?;
        let _ = lock.try_lock();
        Ok(Stage {
            folder,
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
