//! Drives the real binary in a temporary folder.

// Each test program uses its own part of this.
#![allow(dead_code)]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A problem that verifies: the sum of two numbers, in C so that it builds and runs at once.
pub const SUM_SPEC: &str =
    "format = 1\ntitle = \"Sum\"\n\n[solutions]\nreference = \"solutions/sum.c\"\n";
pub const SUM: &str = "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n";

/// A folder to work in, with a cache.
pub struct Tree {
    folder: TempDir,
    cache: PathBuf,
    env: Vec<(String, String)>,
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The checkout, which holds `problems/`.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The binary under test: the one that `SETTER_BINARY` names, or else the one that cargo built.
pub fn binary() -> PathBuf {
    let named = std::env::var_os("SETTER_BINARY");
    named.unwrap_or(env!("CARGO_BIN_EXE_setter").into()).into()
}

/// The folders in `problems/`, or the one that `SETTER_TEST_PROBLEM` names.
pub fn problems() -> Vec<String> {
    let folders = fs::read_dir(checkout().join("problems"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let folders = folders.filter(|folder| folder.join("problem.toml").exists());
    let mut names: Vec<String> = folders
        .map(|folder| folder.file_name().unwrap().to_str().unwrap().to_owned())
        .collect();
    names.retain(|name| std::env::var("SETTER_TEST_PROBLEM").map_or(true, |only| *name == only));
    names.sort();
    assert!(!names.is_empty());
    names
}

/// The cache that tests share, so that each program is compiled once.
fn shared_cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

impl Tree {
    pub fn new() -> Tree {
        Tree {
            folder: TempDir::new().unwrap(),
            cache: shared_cache(),
            env: Vec::new(),
        }
    }

    /// The sum problem in `p/`, with one sample and `more` added to the end of its spec, which is
    /// within `[solutions]`.
    pub fn with_sum(more: &str) -> Tree {
        let tree = Tree::new();
        tree.add_sum("p", more);
        tree
    }

    pub fn add_sum(&self, folder: &str, more: &str) {
        self.write(
            &format!("{folder}/problem.toml"),
            format!("{SUM_SPEC}{more}\n"),
        );
        self.write(&format!("{folder}/solutions/sum.c"), SUM);
        self.write(&format!("{folder}/tests/sample/1.in"), "1 2\n");
        self.write(&format!("{folder}/tests/sample/1.ans"), "3\n");
    }

    /// Uses an empty cache of its own, in `.cache/`.
    pub fn with_own_cache(mut self) -> Tree {
        self.cache = self.path(".cache");
        self
    }

    pub fn with_env(mut self, name: &str, value: &str) -> Tree {
        self.env.push((name.into(), value.into()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Tree {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Replaces text that the file must hold.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Tree {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old:?}");
        self.write(name, text.replace(old, new))
    }

    /// Copies a folder, such as one of `checkout().join("problems")`, to `name`.
    pub fn copy(&self, from: &Path, name: &str) -> &Tree {
        for entry in walkdir::WalkDir::new(from)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            let below = entry.path().strip_prefix(from).unwrap();
            self.write(
                &format!("{name}/{}", below.display()),
                fs::read(entry.path()).unwrap(),
            );
        }
        self
    }

    /// `program` in this folder, with the environment that `setter` gets.
    pub fn command_for(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.path())
            .env("SETTER_CACHE", &self.cache)
            .stdin(Stdio::null());
        for inherited in [
            "CI",
            "GITHUB_ACTIONS",
            "CLICOLOR_FORCE",
            "INSTA_UPDATE",
            "SETTER_CACHE_SIZE",
        ] {
            command.env_remove(inherited);
        }
        command.envs(self.env.iter().cloned());
        command
    }

    /// `setter` with these arguments, split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.command_for(binary());
        command.args(shlex::split(args).unwrap());
        command
    }

    pub fn setter(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }

    pub fn setter_with_stdin(&self, args: &str, stdin: &[u8]) -> Ran {
        let mut command = self.command(args);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(stdin).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Ran {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            status: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        command
            .output()
            .unwrap_or_else(|error| panic!("{command:?}: {error}"))
            .into()
    }

    /// Both streams.
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert!(
            self.status == status,
            "expected exit status {status}, got {}:\n{}",
            self.status,
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(
            self.text().contains(words),
            "expected {words:?} in:\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Ran {
        assert!(
            !self.text().contains(words),
            "did not expect {words:?} in:\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("stdout is not JSON ({error}):\n{}", self.text()))
    }
}
