//! Finds a language's compiler and runtime, and knows them by their version.
//!
//! A tool's answer is kept between runs only where its file is sure to change with its version.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::data::Stamp;
use super::installed::Installed;
use super::{BuildFailure, Demand, Digest, Engine, Operation, Parts, Record, Worker};
use crate::files;
use crate::program::config::{Config, Language};
use crate::sandbox::{self, Exit, Job, Limits, Stdin};
use crate::units::MIB;

/// What tells a version manager which version to run.
const SELECTING_VARIABLES: [&str; 6] = [
    "PATH",
    "RUSTUP_TOOLCHAIN",
    "RUSTUP_HOME",
    "PYENV_VERSION",
    "DEVELOPER_DIR",
    "JAVA_HOME",
];
/// Each file under the folder that a variable names, or else under its default in the home folder.
const SELECTING_FILES: [(&str, &str, &str); 4] = [
    ("RUSTUP_HOME", ".rustup", "settings.toml"),
    ("PYENV_ROOT", ".pyenv", "version"),
    ("HOME", "", ".tool-versions"),
    ("XDG_CONFIG_HOME", ".config", "mise/config.toml"),
];

/// What else of the user's environment a confined tool gets. The rest may hold credentials.
const LOCATING_VARIABLES: [&str; 12] = [
    "HOME",
    "LD_LIBRARY_PATH",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "ASDF_DIR",
    "ASDF_DATA_DIR",
    "MISE_DATA_DIR",
    "CARGO_HOME",
    "CONDA_PREFIX",
    "GOROOT",
    "PYENV_ROOT",
    "SDKROOT",
];
/// Behind a link to one of these, a new compiler would go unnoticed.
const COMPILER_CACHES: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];

const QUESTION_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(30),
    memory: 2048 * MIB,
    output: MIB,
};

/// The programs that a language's commands start with.
#[derive(Debug)]
pub struct Toolchain {
    pub tools: Vec<Tool>,
    pub(super) installed: Installed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tool {
    /// As the language table calls it.
    pub name: String,
    /// Where it is, behind any version manager.
    pub path: PathBuf,
    pub version: String,
    /// The installation that it needs to read.
    pub(super) folders: Vec<PathBuf>,
    /// The same on every machine that has this version.
    pub(super) fingerprint: Digest,
    stamp: Option<Stamp>,
    /// False for a wrapper, which may stand for anything next time.
    predictable: bool,
}

impl Tool {
    /// The line of its answer that tells the version.
    pub fn short_version(&self) -> &str {
        // A JVM may warn about its options before the tool speaks.
        let is_noise = |line: &str| line.contains("warning") || line.starts_with("Picked up");
        let mut lines = self.version.lines();
        let line = lines.find(|line| !is_noise(line)).unwrap_or_default();
        line.trim_start_matches("info: ")
    }
}

impl Toolchain {
    pub fn tool(&self, name: &str) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.name == name)
    }
}

impl Engine {
    pub async fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, BuildFailure> {
        let mut names: Vec<_> = language.tools().filter(|it| !it.contains('{')).collect();
        names.dedup();
        let questions = (&language.version, &language.locate);
        let key = Digest::of(&(&names, questions, &language.uses, language.imports));
        let find_all = async || {
            let mut tools = Vec::new();
            for name in names {
                let missing = || BuildFailure::Missing {
                    tool: name.clone(),
                    install: language.install.clone(),
                };
                tools.push(self.find_tool(name, language).await?.ok_or_else(missing)?);
            }
            for used in &language.uses {
                if let Some(name) = used.build.first() {
                    tools.extend(self.find_tool(name, used).await?);
                }
            }
            let prefixes = tools.iter().flat_map(|tool| tool.folders.clone());
            let installed = Installed::new(language.imports, prefixes);
            Ok(Arc::new(Toolchain { tools, installed }))
        };
        self.toolchains.get(key, find_all).await
    }

    async fn find_tool(
        &self,
        name: &str,
        language: &Language,
    ) -> Result<Option<Tool>, BuildFailure> {
        let Some(found) = on_path(name) else {
            return Ok(None);
        };
        let selecting_file = |(variable, default, file): (&str, &str, &str)| {
            let folder = env::var_os(variable)
                .map(PathBuf::from)
                .or_else(|| Some(env::home_dir()?.join(default)))?;
            Stamp::of_path(&folder.join(file))
        };
        let selectors = (
            SELECTING_VARIABLES.map(env::var_os),
            SELECTING_FILES.map(selecting_file),
        );
        let file = (found.as_os_str(), Stamp::of_path(&found));
        let key = Digest::of(&(file, selectors, &language.version, &language.locate));
        let parts = Parts::new("tool").with("its name", name);
        let series = self.series(format!("find {name}"), parts, true);
        let prepare = || {
            let (name, language) = (name.to_owned(), language.clone());
            move |worker: &mut Worker| probe(worker, name, &found, &language)
        };
        let operation = Operation::new(key, "", Demand::taking(Duration::MAX));
        Ok(self.perform(&series, operation, prepare).await?)
    }
}

impl Record for Option<Tool> {
    fn attach(&mut self, _: &Cache) -> bool {
        self.as_ref()
            .is_none_or(|tool| Stamp::of_path(&tool.path) == tool.stamp)
    }

    fn is_lasting(&self) -> bool {
        self.as_ref().is_some_and(|tool| tool.predictable)
    }
}

fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

fn on_path(name: &str) -> Option<PathBuf> {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let candidates = env::split_paths(&search_path).map(|folder| folder.join(name));
    let mut candidates = candidates.chain([PathBuf::from(name)]);
    let is_cache = |path: &Path| {
        let target = path.read_link().unwrap_or_default();
        COMPILER_CACHES.iter().any(|name| target.ends_with(name))
    };
    candidates.find(|path| path.is_absolute() && is_executable(path) && !is_cache(path))
}

/// The status of a wrapper script that found nothing to run.
const NOT_FOUND: i32 = 127;
/// The errors of a script whose interpreter is gone, or of a binary for another system.
const CANNOT_RUN: [i32; 3] = [libc::ENOENT, libc::ENOEXEC, libc::EACCES];

struct Answer {
    /// `None` if it was killed.
    status: Option<i32>,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

/// Whether the built-in table asks this tool the same, so that no `setter.toml` chose the command.
fn is_our_question(name: &str, language: &Language) -> bool {
    Config::built_in().languages.iter().any(|ours| {
        ours.tools().any(|tool| tool == name)
            && ours.version == language.version
            && ours.locate == language.locate
    })
}

/// Version managers write where they like. It asks from the root, so that no file of a problem selects a toolchain.
fn ask_freely(tool: &Path, args: &[String]) -> io::Result<Answer> {
    let mut command = Command::new(tool);
    command.args(args).current_dir("/").stdin(Stdio::null());
    match command.output() {
        Ok(output) => Ok(Answer {
            status: output.status.code(),
            stdout: output.stdout,
            stderr: output.stderr,
        }),
        Err(error) if CANNOT_RUN.contains(&error.raw_os_error().unwrap_or(0)) => Ok(Answer {
            status: Some(NOT_FOUND),
            stdout: Vec::new(),
            stderr: Vec::new(),
        }),
        Err(error) => {
            let message = format!("cannot start {}: {error}", tool.display());
            Err(io::Error::new(error.kind(), message))
        }
    }
}

/// A `setter.toml` may be a stranger's. The tool may read anything, as where it lives is not known yet.
fn ask_confined(worker: &mut Worker, tool: &Path, args: &[String]) -> io::Result<Answer> {
    let dir = worker.folders[0].clone();
    let from_the_root = ["/bin/sh", "-c", r#"cd / && exec "$0" "$@""#].map(OsString::from);
    let asked = [tool.into()]
        .into_iter()
        .chain(args.iter().map(OsString::from));
    let names = SELECTING_VARIABLES.into_iter().chain(LOCATING_VARIABLES);
    let inherited = names.filter_map(|name| Some((name.into(), env::var_os(name)?)));
    let job = Job {
        command: from_the_root.into_iter().chain(asked).collect(),
        env: inherited
            .chain([("TMPDIR".into(), dir.clone().into())])
            .collect(),
        dir,
        read: vec!["/".into(), tool.to_owned()],
        limits: QUESTION_LIMITS,
        is_counted: false,
    };
    let mut stdout = Vec::new();
    let outcome = worker.launcher.run(job, Stdin::Empty, &mut stdout);
    sandbox::empty_folder(&worker.folders[0])?;
    let outcome = outcome?;
    Ok(Answer {
        status: match outcome.exit {
            Exit::Code(code) => Some(code),
            Exit::Signal(_) => None,
        },
        stdout,
        stderr: outcome.stderr.into_bytes(),
    })
}

/// Asks a tool where and what it is. `None` for a version manager's stand-in with nothing behind it.
fn probe(
    worker: &mut Worker,
    name: String,
    found: &Path,
    language: &Language,
) -> io::Result<Option<Tool>> {
    sandbox::machine::require_limits(&QUESTION_LIMITS)?;
    let is_trusted = is_our_question(&name, language);
    let mut ask = |args: &[String]| {
        if is_trusted {
            ask_freely(found, args)
        } else {
            ask_confined(worker, found, args)
        }
    };
    let mut path = found.to_owned();
    if !language.locate.is_empty() {
        let answer = ask(&language.locate)?;
        if answer.status != Some(0) {
            return Ok(None);
        }
        let located = PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim());
        let inside = located
            .join("bin")
            .join(found.file_name().unwrap_or_default());
        path = [located, inside]
            .into_iter()
            .find(|path| path.is_absolute() && is_executable(path))
            .unwrap_or(path);
    }
    // Any other failure may only mean that the tool does not know the question.
    let answer = ask(&language.version)?;
    if answer.status == Some(NOT_FOUND) {
        return Ok(None);
    }
    let version = String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat())
        .trim()
        .to_owned();

    let start = File::open(found).and_then(|file| files::head(file, 1 << 16));
    let start = start.unwrap_or_default();
    // A version manager's script that has said where the real tool is.
    let is_shim = path != found && found.parent().is_some_and(|it| it.ends_with("shims"));
    let script = (start.starts_with(b"#!") && !is_shim).then_some(start);
    // On macOS these hand over to whichever Xcode is installed.
    let is_stub = cfg!(target_os = "macos") && path.starts_with("/usr/bin");
    let real = path.canonicalize()?;
    // What pip installs in a virtual environment runs on a Python that may lie anywhere.
    let interpreter = script.as_ref().and_then(|script| {
        let line = String::from_utf8_lossy(&script[2..]);
        Path::new(line.split_whitespace().next()?)
            .canonicalize()
            .ok()
    });
    let mut folders: Vec<PathBuf> = [&path, &real]
        .into_iter()
        .chain(&interpreter)
        .filter_map(|path| installation_of(path))
        .collect();
    folders.dedup();
    let stamp = Stamp::of_path(&path);
    let (size, system) = (stamp.map(|it| it.len), (env::consts::ARCH, env::consts::OS));
    Ok(Some(Tool {
        fingerprint: Digest::of(&(&version, &script, size, system)),
        predictable: script.is_none() && !is_stub && answer.status == Some(0),
        name,
        path,
        version,
        folders,
        stamp,
    }))
}

/// What a tool outside the system's own folders needs to read.
fn installation_of(tool: &Path) -> Option<PathBuf> {
    if tool.starts_with("/usr") || tool.starts_with("/bin") {
        return None;
    }
    let prefix = tool.parent()?.parent().unwrap_or(Path::new("/"));
    let is_shared = prefix.parent().is_none() || Some(prefix) == env::home_dir().as_deref();
    if is_shared || !prefix.join("lib").is_dir() {
        return Some(tool.to_owned());
    }
    Some(prefix.to_owned())
}
