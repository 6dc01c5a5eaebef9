//! A worker's part of a build: lays out the sources, runs the compiler and lists what it left.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::command::{Placeholders, Setting};
use super::{Record, Toolchain, Worker};
use crate::program::{Program, SourceFile};
use crate::sandbox::{Exit, Limits, Outcome, Stdin};
use crate::units::MIB;

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(180),
    memory: 4096 * MIB,
    output: 1024 * MIB,
};

#[derive(Serialize, Deserialize)]
pub struct Built {
    /// The folder's name, and the size of each file in it; or the compiler's message.
    pub result: Result<(String, Vec<(PathBuf, u64)>), String>,
    pub cpu: Duration,
    pub lasting: bool,
}

/// All that a worker needs to build.
#[derive(Clone)]
pub struct Plan {
    pub program: Program,
    pub toolchain: Arc<Toolchain>,
    pub flags: Vec<String>,
    pub static_flags: Vec<String>,
    pub libraries: Vec<String>,
    /// The names of the constants among the flags.
    pub macros: Vec<String>,
    /// The folders of other builds that it uses.
    pub read: Vec<PathBuf>,
}

impl Record for Built {
    fn attach(&mut self, cache: &Cache) -> bool {
        let Ok((folder, files)) = &self.result else {
            return true;
        };
        let folder = cache.build_folder(folder);
        files
            .iter()
            .all(|(name, len)| cache.holds(&folder.join(name), *len))
    }

    fn is_lasting(&self) -> bool {
        self.lasting
    }
}

impl Plan {
    pub fn carry_out(self, worker: &mut Worker) -> io::Result<Built> {
        let folder = worker.cache.new_build_folder()?;
        for file in &self.program.files {
            let path = folder.path().join(&file.name);
            fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
            let is_exposed = file.is_testlib() && !self.macros.is_empty();
            fs::write(
                &path,
                if is_exposed {
                    shielded(source_bytes(file), &self.macros)
                } else {
                    source_bytes(file)
                },
            )?;
            if file.executable {
                fs::set_permissions(&path, Permissions::from_mode(0o755))?;
            }
        }
        let mut cpu = Duration::ZERO;
        if !self.program.language.build.is_empty() {
            let (mut outcome, mut message) =
                self.run_compiler(worker, folder.path(), &self.static_flags)?;
            if outcome.exit != Exit::Code(0)
                && !self.static_flags.is_empty()
                && message.contains("cannot find -l")
            {
                (outcome, message) = self.run_compiler(worker, folder.path(), &[])?;
            }
            cpu = outcome.cpu;
            if let Some(limit) = outcome.exceeded {
                message = format!(
                    "the compiler went past its limit on {}\n{message}",
                    limit.name()
                );
            }
            if outcome.exit != Exit::Code(0) || outcome.exceeded.is_some() {
                let accidents = [
                    "No space left",
                    "No such file",
                    "file not found",
                    "Cannot allocate",
                    "Killed",
                    "Permission denied",
                    "cannot find -l",
                    "linker",
                ];
                let lasting = outcome.exceeded.is_none()
                    && outcome.exit == Exit::Code(1)
                    && !accidents.iter().any(|sign| message.contains(sign));
                let message = if message.is_empty() {
                    format!("the compiler ended with {}", outcome.exit)
                } else {
                    message
                };
                return Ok(Built {
                    result: Err(message),
                    cpu,
                    lasting,
                });
            }
        }
        let files = seal(folder.path())?;
        worker.cache.count(files.iter().map(|(_, len)| len).sum());
        let name = folder
            .keep()
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Ok(Built {
            result: Ok((name, files)),
            cpu,
            lasting: true,
        })
    }

    fn run_compiler(
        &self,
        worker: &mut Worker,
        folder: &Path,
        static_flags: &[String],
    ) -> io::Result<(Outcome, String)> {
        let language = &self.program.language;
        let mut placeholders =
            Placeholders::new(&self.program, [&self.flags[..], static_flags].concat());
        placeholders
            .lists
            .insert("{libraries}", self.libraries.clone());
        let setting = Setting {
            language,
            toolchain: &self.toolchain,
            build: folder,
            dir: folder,
            limits: &LIMITS,
        };
        let mut job = placeholders.job(&language.build, &setting);
        job.read.extend_from_slice(&self.read);
        let mut printed = Head(Vec::new());
        let outcome = worker.launcher.run(&job, Stdin::Empty, &mut printed)?;
        let message = format!("{}{}", String::from_utf8_lossy(&printed.0), outcome.stderr);
        Ok((
            outcome,
            message
                .replace(&format!("{}/", folder.display()), "")
                .trim()
                .to_owned(),
        ))
    }
}

/// A script saved on Windows would name an interpreter that ends in a carriage return, and some
/// compilers stop at a byte order mark.
fn source_bytes(file: &SourceFile) -> Vec<u8> {
    let mut clean = Vec::new();
    let is_script = file.bytes.starts_with(b"#!") || file.name.ends_with(".sh");
    let wants_cleaning = is_script || (file.compiled && file.bytes.starts_with(b"\xef\xbb\xbf"));
    if wants_cleaning && crate::files::copy_clean(&mut &file.bytes[..], &mut clean).is_ok() {
        clean
    } else {
        file.bytes.to_vec()
    }
}

/// Lists a finished build, and marks as executable what a confined linker could not.
fn seal(folder: &Path) -> io::Result<Vec<(PathBuf, u64)>> {
    // Compilers that cache, such as Go's, do so in their home, which is this folder.
    let _ = fs::remove_dir_all(folder.join(".cache"));
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            if name == "program" || name == "run" {
                fs::set_permissions(entry.path(), Permissions::from_mode(0o755))?;
            }
            files.extend(
                name.to_str()
                    .map(PathBuf::from)
                    .zip(Some(entry.metadata()?.len())),
            );
        }
    }
    Ok(files)
}

/// Keeps the start of what a compiler prints.
struct Head(Vec<u8>);

impl io::Write for Head {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = (8usize << 10).saturating_sub(self.0.len());
        self.0.extend_from_slice(&bytes[..room.min(bytes.len())]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps the constants out of testlib.h, whose own names include such as `T`.
fn shielded(header: Vec<u8>, macros: &[String]) -> Vec<u8> {
    let before: String = macros
        .iter()
        .map(|name| format!("#pragma push_macro(\"{name}\")\n#undef {name}\n"))
        .collect();
    let after: String = macros
        .iter()
        .map(|name| format!("\n#pragma pop_macro(\"{name}\")\n"))
        .collect();
    [before.as_bytes(), b"#line 1\n", &header, after.as_bytes()].concat()
}
