//! Builds programs, and the libraries and precompiled headers that they use.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::command::{Placeholders, Setting, name_entry_after_its_class};
use super::{Demand, Digest, Engine, Parts, Record, Series, Task, Toolchain, Worker};
use crate::config::Language;
use crate::problem::{Constants, Program, SourceFile};
use crate::sandbox::{Exit, Limits, Outcome, Stdin};
use crate::units::MIB;

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(180),
    memory: 4096 * MIB,
    output: 1024 * MIB,
};

/// A precompiled header costs about as much as it saves in this many builds.
const BUILDS_WITHOUT_HEADER: usize = 2;

/// The crates that Rust programs may use, each with the names and texts of its files.
pub const LIBRARIES: [(&str, &[(&str, &str)]); 2] = [
    ("validators", validators::SOURCE),
    ("generators", generators::SOURCE),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// As a judge would build a solution.
    #[default]
    Normal,
    /// For a validator, generator, checker or interactor.
    Jury,
    Sanitize,
}

#[derive(Clone, Copy, Default)]
pub struct BuildOptions<'a> {
    pub mode: Mode,
    /// Become macros, in a language that has them, where the program names them.
    pub constants: Option<&'a Constants>,
}

/// A program that is ready to run.
#[derive(Debug)]
pub struct Executable {
    pub language: Arc<Language>,
    /// Holds its sources and, for a compiled language, `program`.
    pub folder: PathBuf,
    /// The CPU time that building it took, whenever that was.
    pub build_time: Duration,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) placeholders: Placeholders,
    pub(super) parts: Parts,
}

#[derive(Clone, Debug)]
pub enum BuildFailure {
    /// The compiler's message.
    Rejected(String),
    Missing {
        tool: String,
        install: String,
    },
    /// A failure of ours, which says nothing of the program.
    Internal(String),
}

#[derive(Serialize, Deserialize)]
struct Built {
    /// The folder's name, and the size of each file in it; or the compiler's message.
    result: Result<(String, Vec<(PathBuf, u64)>), String>,
    cpu: Duration,
    lasting: bool,
}

/// All that a worker needs to build.
#[derive(Clone)]
struct Plan {
    program: Program,
    toolchain: Arc<Toolchain>,
    flags: Vec<String>,
    static_flags: Vec<String>,
    libraries: Vec<String>,
    /// The names of the constants among the flags.
    macros: Vec<String>,
    /// The folders of other builds that it uses.
    read: Vec<PathBuf>,
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> BuildFailure {
        BuildFailure::Internal(error.to_string())
    }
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

impl Engine {
    pub async fn build(
        &self,
        program: &Program,
        options: BuildOptions<'_>,
    ) -> Result<Arc<Executable>, BuildFailure> {
        let language = &program.language;
        let toolchain = self.toolchain(language).await?;
        let flags = flags(program, options);
        let links_statically = options.mode != Mode::Sanitize && cfg!(target_os = "linux");
        let static_flags = if links_statically {
            language.static_flags.clone()
        } else {
            Vec::new()
        };
        let mut parts = Parts::new("build")
            .with("the language's commands", language)
            .with("the flags or macros", &(&flags, &static_flags));
        for tool in &toolchain.tools {
            parts = parts.with_digest(format!("the version of {}", tool.name), tool.fingerprint);
        }
        for file in &program.files {
            parts = parts.with(
                &file.name,
                &(
                    Digest::of_bytes(&file.bytes),
                    file.compiled,
                    file.executable,
                ),
            );
        }
        for (name, source) in libraries_of(program) {
            parts = parts.with_digest(format!("the {name} library"), library_digest(name, source));
        }
        let plan = || Plan {
            program: program.clone(),
            toolchain,
            flags,
            static_flags,
            libraries: Vec::new(),
            macros: macros(program, options)
                .map(|(name, _)| name.clone())
                .collect(),
            read: Vec::new(),
        };
        self.builds
            .get(parts.digest(), || {
                self.build_once(plan(), parts, options.mode)
            })
            .await
    }

    async fn build_once(
        &self,
        mut plan: Plan,
        parts: Parts,
        mode: Mode,
    ) -> Result<Arc<Executable>, BuildFailure> {
        let series = self.series(
            format!("build {}", plan.program.path.display()),
            parts.clone(),
            true,
        );
        name_entry_after_its_class(&mut plan.program);
        let placeholders = Placeholders::new(&plan.program, plan.flags.clone());
        let (language, toolchain) = (plan.program.language.clone(), plan.toolchain.clone());
        let built: Built = match self.recall(&series, Digest::of(&())) {
            Some(done) => done.value,
            None => {
                Box::pin(self.add_prerequisites(&mut plan, mode)).await?;
                self.compile(&series, plan, mode).await?
            }
        };
        let (folder, _) = built.result.map_err(BuildFailure::Rejected)?;
        let folder = self.cache.build_folder(&folder);
        Ok(Arc::new(Executable {
            language,
            folder,
            build_time: built.cpu,
            toolchain,
            placeholders,
            parts,
        }))
    }

    async fn compile(&self, series: &Series, plan: Plan, mode: Mode) -> io::Result<Built> {
        // Other work waits for builds, and most of all for the jury's.
        let size: usize = plan.program.files.iter().map(|file| file.bytes.len()).sum();
        let duration = Duration::from_secs(if mode == Mode::Jury { 2000 } else { 1000 })
            + Duration::from_micros(size as u64);
        let task = Task {
            key: Digest::of(&()),
            subject: "",
            demand: Demand {
                duration,
                memory: 512 * MIB,
                alone: false,
            },
        };
        Ok(self
            .perform(series, task, || {
                move |worker: &mut Worker| plan.carry_out(worker)
            })
            .await?
            .value)
    }

    async fn add_prerequisites(&self, plan: &mut Plan, mode: Mode) -> Result<(), BuildFailure> {
        let language = plan.program.language.clone();
        for (name, source) in libraries_of(&plan.program).collect::<Vec<_>>() {
            let library = self
                .build(
                    &library(name, source, &language),
                    BuildOptions {
                        mode: Mode::Jury,
                        constants: None,
                    },
                )
                .await?;
            plan.libraries.push(format!(
                "--extern={name}={}/lib{name}.rlib",
                library.folder.display()
            ));
            plan.read.push(library.folder.clone());
        }
        let included = |header: &&String| {
            memchr::memmem::find(&plan.program.entry().bytes, header.as_bytes()).is_some()
        };
        if let Some(header) = language.precompile.iter().find(included)
            && self.header_users.fetch_add(1, Ordering::Relaxed) >= BUILDS_WITHOUT_HEADER
            // Without it the build is slower, and otherwise the same.
            && let Ok(header) = self.build(&precompiled(header, &language, mode), BuildOptions { mode: Mode::Jury, constants: None }).await
        {
            plan.flags.push(format!("-I{}", header.folder.display()));
            plan.read.push(header.folder.clone());
        }
        Ok(())
    }
}

fn flags(program: &Program, options: BuildOptions) -> Vec<String> {
    let language = &program.language;
    let is_one_unit = program.files.iter().filter(|file| file.compiled).count() == 1;
    let mut flags = language.flags.clone();
    if options.mode != Mode::Jury || is_one_unit {
        flags.extend_from_slice(flags_for(language, options.mode));
    }
    let define = language.define.as_deref().unwrap_or_default();
    flags.extend(macros(program, options).map(|(name, value)| {
        define
            .replace("{name}", name)
            .replace("{value}", &crate::problem::c_literal(value))
    }));
    flags
}

fn macros<'a>(
    program: &'a Program,
    options: BuildOptions<'a>,
) -> impl Iterator<Item = (&'a String, &'a String)> {
    let constants = options
        .constants
        .filter(|_| program.language.define.is_some());
    constants
        .into_iter()
        .flatten()
        .filter(|(name, _)| program.mentions(name))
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

fn flags_for(language: &Language, mode: Mode) -> &[String] {
    match mode {
        Mode::Normal => &[],
        Mode::Jury => &language.jury_flags,
        Mode::Sanitize => &language.sanitize_flags,
    }
}

fn libraries_of(
    program: &Program,
) -> impl Iterator<Item = (&'static str, &'static [(&'static str, &'static str)])> {
    let takes_libraries = program
        .language
        .build
        .iter()
        .any(|word| word == "{libraries}");
    LIBRARIES
        .into_iter()
        .filter(move |(name, _)| takes_libraries && program.mentions(name))
}

fn library_digest(name: &str, source: &[(&str, &str)]) -> Digest {
    static DIGESTS: [std::sync::OnceLock<Digest>; 2] = [const { std::sync::OnceLock::new() }; 2];
    *DIGESTS[usize::from(name == LIBRARIES[1].0)].get_or_init(|| Digest::of(source))
}

/// A language that has the tools of `language`, and builds something else with them.
fn derived(language: &Language, arguments: impl IntoIterator<Item = String>) -> Arc<Language> {
    let build = language
        .build
        .iter()
        .take(1)
        .cloned()
        .chain(arguments)
        .collect();
    Arc::new(Language {
        build,
        static_flags: Vec::new(),
        precompile: Vec::new(),
        ..language.clone()
    })
}

fn library(name: &str, source: &[(&str, &str)], rust: &Language) -> Program {
    let arguments = [
        "--edition=2021",
        "-Copt-level=3",
        "-Ccodegen-units=1",
        "-Cembed-bitcode=no",
        "--crate-type=rlib",
        "--crate-name",
        name,
        "lib.rs",
    ];
    let file = |&(name, text): &(&str, &str)| SourceFile {
        name: name.into(),
        bytes: text.as_bytes().into(),
        compiled: false,
        executable: false,
    };
    let name = format!("the {name} library");
    Program {
        path: name.clone().into(),
        name,
        language: derived(rust, arguments.map(String::from)),
        files: source.iter().map(file).collect(),
    }
}

/// The compiler takes `HEADER.gch` in an include folder for `HEADER` wherever that changes nothing.
fn precompiled(header: &str, language: &Language, mode: Mode) -> Program {
    let extra = if mode == Mode::Jury {
        &[]
    } else {
        flags_for(language, mode)
    };
    let flags = language.flags.iter().chain(extra).cloned();
    let arguments = flags
        .chain(["-x", "c++-header", "{entry}", "-o"].map(String::from))
        .chain([format!("{header}.gch")]);
    let mut program = Program::from_text(
        &format!("<{header}>"),
        derived(language, arguments),
        format!("#include <{header}>\n").as_bytes(),
    );
    program.files[0].name = format!("{header}.source");
    program
}

impl Plan {
    fn carry_out(self, worker: &mut Worker) -> io::Result<Built> {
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
