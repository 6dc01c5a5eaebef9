//! A built program: how it is started, and how its files leave the cache.
//!
//! Its files are checked against their hashes before the first use of any.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::cache::Integrity;
use super::command::{CommandWords, Folders, Setting};
use super::compile::BuiltFile;
use super::{Parts, Toolchain};
use crate::program::config::Language;
use crate::sandbox::{Job, Limits};
use crate::units::shell_word;

/// A program that is ready to run.
#[derive(Debug)]
pub struct Executable {
    pub language: Arc<Language>,
    /// Holds its sources and, for a compiled language, `program`.
    pub(super) folder: PathBuf,
    /// The CPU time that building it took, whenever that was.
    pub build_time: Duration,
    pub(super) files: Vec<BuiltFile>,
    pub(super) integrity: Arc<Integrity>,
    /// Whether all of its files have been found sound.
    pub(super) is_checked: AtomicBool,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) words: CommandWords,
    pub(super) parts: Parts,
    /// Whether `runtime.c` is linked in.
    pub(super) has_runtime: bool,
    pub(super) is_counted: bool,
}

/// Lines for a POSIX shell, in a folder that holds a copy of the program's files.
pub struct ShellCommands {
    pub run: String,
    /// The same under a debugger, where the language has one.
    pub debug: Option<String>,
}

impl Executable {
    pub(super) fn check(&self) -> io::Result<()> {
        if !self.is_checked.load(Ordering::Relaxed) {
            for file in &self.files {
                let path = self.folder.join(&file.name);
                self.integrity.require(&path, file.digest)?;
            }
            self.is_checked.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Its sources and what was built from them: each one's relative name, and where it lies.
    pub fn files(&self) -> io::Result<Vec<(PathBuf, PathBuf)>> {
        self.check()?;
        let place = |file: &BuiltFile| (file.name.clone(), self.folder.join(&file.name));
        Ok(self.files.iter().map(place).collect())
    }

    /// The bytes of one of its files, such as `program`.
    pub fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.check()?;
        std::fs::read(self.folder.join(name))
    }

    /// How to repeat a run by hand, with the file `input` as standard input.
    pub fn shell_commands(&self, memory: u64, input: &str) -> ShellCommands {
        let here = Folders {
            build: ".",
            dir: ".",
        };
        let mut start = format!("ulimit -s {} 2>/dev/null; ", memory >> 10);
        for (name, value) in &self.language.env {
            let value = self.words.fill_word(value, here, memory);
            start += &format!("{name}={} ", shell_word(&value));
        }
        let input = shell_word(input);
        let line = |template: &[String]| {
            let words = self.words.fill(template, here, memory);
            let words = words.iter().map(|word| match word.as_str() {
                "{input}" => input.clone(),
                // Within a longer word, it is for the debugger's own shell.
                _ => shell_word(&word.replace("{input}", &input)),
            });
            start.clone() + &words.collect::<Vec<_>>().join(" ")
        };
        let debugger = &self.language.debugger;
        ShellCommands {
            run: format!("{} < {input}", line(&self.language.run)),
            debug: (!debugger.is_empty()).then(|| line(debugger)),
        }
    }

    pub(super) fn can_fork(&self) -> bool {
        self.has_runtime || !self.language.fork_flags.is_empty()
    }

    pub(super) fn job(&self, dir: &Path, limits: &Limits) -> io::Result<Job> {
        self.job_with(&self.words, dir, limits)
    }

    /// The job that starts it as a fork server.
    pub(super) fn server_job(&self, dir: &Path, limits: &Limits) -> io::Result<Job> {
        let mut words = self.words.clone();
        words.flags.extend_from_slice(&self.language.fork_flags);
        let mut job = self.job_with(&words, dir, limits)?;
        for word in &mut job.command {
            if word == "{fork_server}" {
                *word = include_str!("fork_server.py").into();
            }
        }
        Ok(job)
    }

    fn job_with(&self, words: &CommandWords, dir: &Path, limits: &Limits) -> io::Result<Job> {
        self.check()?;
        let setting = Setting {
            language: &self.language,
            toolchain: &self.toolchain,
            build: &self.folder,
            dir,
            limits,
        };
        Ok(Job {
            is_counted: self.is_counted,
            ..words.job(&self.language.run, &setting)
        })
    }
}
