//! A worker's part of a build: lays out the sources, runs the compiler and lists what it left.
//!
//! A failed build is never stored, as a compiler's own failure looks the same as a program's.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::command::{CommandWords, Setting};
use super::{Digest, Executable, Record, Toolchain, Worker};
use crate::program::config::Imports;
use crate::program::{Program, SourceFile, libraries};
use crate::sandbox::machine::{self, DiskWatch};
use crate::sandbox::{Limits, Outcome, Stdin};
use crate::units::MIB;

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(180),
    memory: 4096 * MIB,
    output: 1024 * MIB,
};

/// A compiler removes its files when it fails, so a disk with less room may have been full.
const ROOM: u64 = 32 * MIB;

#[derive(Serialize, Deserialize)]
pub struct Built {
    /// The folder's name and its files, or the compiler's message.
    pub result: Result<(String, Vec<BuiltFile>), String>,
    pub cpu: Duration,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BuiltFile {
    pub name: PathBuf,
    len: u64,
    pub digest: Digest,
}

/// All that a worker needs to build.
#[derive(Clone)]
pub struct Plan {
    pub program: Program,
    pub toolchain: Arc<Toolchain>,
    pub words: CommandWords,
    pub static_flags: Vec<String>,
    /// The names of the constants among the flags.
    pub macros: Vec<String>,
    pub has_runtime: bool,
    /// Other builds that it uses.
    pub uses: Vec<Arc<Executable>>,
}

impl Record for Built {
    fn attach(&mut self, cache: &Cache) -> bool {
        let Ok((folder, files)) = &self.result else {
            return true;
        };
        let folder = cache.build_folder(folder);
        files
            .iter()
            .all(|file| cache.holds(&folder.join(&file.name), file.len))
    }

    fn is_lasting(&self) -> bool {
        self.result.is_ok()
    }
}

impl Plan {
    pub fn carry_out(self, worker: &mut Worker) -> io::Result<Built> {
        let disk = DiskWatch::start();
        let folder = worker.cache.new_build_folder()?;
        self.lay_out(folder.path())?;
        let mut cpu = Duration::ZERO;
        if !self.program.language.build.is_empty() {
            let (mut outcome, mut message) =
                self.run_compiler(worker, folder.path(), &self.static_flags)?;

            if !outcome.exited_with(&[0])
                && !self.static_flags.is_empty()
                && !self.can_link_statically(worker)?
            {
                (outcome, message) = self.run_compiler(worker, folder.path(), &[])?;
            }
            cpu = outcome.cpu;
            if !outcome.exited_with(&[0]) {
                disk.require_room(folder.path(), ROOM)?;
                disk.require_writing(folder.path())?;
                machine::blame_shell_limits(&LIMITS, &outcome, false)?;
                let result = Err(explain(&outcome, message));
                return Ok(Built { result, cpu });
            }
        }
        let files = seal(folder.path())?;
        for file in &files {
            worker.cache.count(file.len);
            (worker.cache.integrity()).trust(&folder.path().join(&file.name));
        }
        let folder = folder.keep();
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        Ok(Built {
            result: Ok((name.into_owned(), files)),
            cpu,
        })
    }

    /// Whether the same command builds an empty program, so that a failure is not for lack of a
    /// static library. That costs less than a second build of the real program.
    fn can_link_statically(&self, worker: &mut Worker) -> io::Result<bool> {
        let language = &self.program.language;
        let empty_program = match language.imports {
            Imports::C => "int main(void) { return 0; }\n",
            // A source can name a library itself, which an empty program would not ask for.
            Imports::Rust if self.program.mentions("#[link") => return Ok(false),
            Imports::Rust => "fn main() {}\n",
            _ => return Ok(false),
        };
        let command = Digest::of(&(language, &self.words.flags));
        if !worker.static_commands.contains(&command) {
            let (mut trial, folder) = (self.clone(), worker.cache.new_build_folder()?);
            for file in &mut trial.program.files {
                file.bytes = Arc::default();
            }
            trial.program.files[0].bytes = empty_program.as_bytes().into();
            trial.lay_out(folder.path())?;
            let (outcome, _) = trial.run_compiler(worker, folder.path(), &self.static_flags)?;
            if outcome.exited_with(&[0]) {
                worker.static_commands.insert(command);
            }
        }
        Ok(worker.static_commands.contains(&command))
    }

    fn lay_out(&self, folder: &Path) -> io::Result<()> {
        for file in &self.program.files {
            let path = folder.join(&file.name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut bytes = source_bytes(file);
            let is_library = file.is_testlib() || libraries::is_library(file);
            if is_library && !self.macros.is_empty() {
                bytes = shielded(bytes, &self.macros);
            }
            fs::write(&path, bytes)?;
            if file.executable {
                fs::set_permissions(&path, Permissions::from_mode(0o755))?;
            }
        }
        Ok(())
    }

    fn run_compiler(
        &self,
        worker: &mut Worker,
        folder: &Path,
        static_flags: &[String],
    ) -> io::Result<(Outcome, String)> {
        let language = &self.program.language;
        let mut words = self.words.clone();
        words.flags.extend_from_slice(static_flags);
        let setting = Setting {
            language,
            toolchain: &self.toolchain,
            build: folder,
            dir: folder,
            limits: &LIMITS,
        };
        let mut job = words.job(&language.build, &setting);
        for used in &self.uses {
            used.check()?;
            job.read.push(used.folder.clone());
        }
        let mut printed = Head(Vec::new());
        let outcome = worker.launcher.run(job, Stdin::Empty, &mut printed)?;
        let message = format!("{}{}", String::from_utf8_lossy(&printed.0), outcome.stderr);
        let message = message.replace(&format!("{}/", folder.display()), "");
        Ok((outcome, message.trim().to_owned()))
    }
}

fn explain(failed: &Outcome, message: String) -> String {
    match failed.exceeded {
        Some(limit) => format!(
            "the compiler went past its limit on {}\n{message}",
            limit.name()
        ),
        None if message.is_empty() => format!("the compiler ended with {}", failed.exit),
        None => message,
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
fn seal(folder: &Path) -> io::Result<Vec<BuiltFile>> {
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
            if name.to_str().is_some() {
                files.push(BuiltFile {
                    name: name.to_owned(),
                    len: entry.metadata()?.len(),
                    digest: Digest::of_stream(File::open(entry.path())?)?,
                });
            }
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

/// Keeps the constants out of a library such as testlib.h, whose own names include such as `T`.
pub fn shielded(header: Vec<u8>, macros: &[String]) -> Vec<u8> {
    let (mut before, mut after) = (String::new(), String::new());
    for name in macros {
        before += &format!("#pragma push_macro(\"{name}\")\n#undef {name}\n");
        after += &format!("\n#pragma pop_macro(\"{name}\")\n");
    }
    // A compiler skips a byte order mark only at the very start.
    let header = header.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&header);
    [before.as_bytes(), b"#line 1\n", header, after.as_bytes()].concat()
}
