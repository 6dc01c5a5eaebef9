//! A problem with one test, `1 2` with the answer `3`, on which to judge C programs.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const NOBODY: u32 = 65534;

const PRELUDE: &str = r#"#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void spin(int milliseconds) {
    struct timespec now;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while (now.tv_sec * 1000 + now.tv_nsec / 1000000 < milliseconds);
}

static void touch(size_t mebibytes) {
    volatile char *memory = malloc(mebibytes << 20);
    for (size_t i = 0; i < mebibytes << 20; i += 4096) memory[i] = 1;
}
"#;

/// A whole program that runs `body` and then prints the right answer.
pub fn program(body: &str) -> String {
    format!("{PRELUDE}\nint main(int argc, char **argv) {{\n{body}\nputs(\"3\");\nreturn 0;\n}}\n")
}

pub struct Judge {
    root: TempDir,
    /// Whom to run as, if not the user of the tests.
    user: Option<u32>,
    /// Open, because another user may not be able to reach it by its path.
    binary: File,
}

/// Runs a test as the current user and, when that is root, again as an ordinary one.
pub fn as_each_user(test: impl Fn(&Judge)) {
    test(&Judge::new(None));
    if rustix::process::geteuid().is_root() {
        eprintln!("again, as an ordinary user");
        test(&Judge::new(Some(NOBODY)));
    }
}

impl Judge {
    pub fn new(user: Option<u32>) -> Judge {
        let judge = Judge {
            root: TempDir::new().unwrap(),
            user,
            binary: File::open(env!("CARGO_BIN_EXE_setter")).unwrap(),
        };
        judge.write("problem/tests/sample/1.in", "1 2\n");
        judge.write("problem/tests/sample/1.ans", "3\n");
        judge.write("problem/solutions/right.sh", "echo 3\n");
        // Linking dynamically takes half the time.
        judge.write("setter.toml", "[languages.c]\nstatic-flags = []\n");
        judge.configure("");
        judge
    }

    /// Adds tables to the spec.
    pub fn configure(&self, tables: &str) {
        let solutions = "[solutions]\nreference = \"solutions/right.sh\"";
        let spec = format!("format = 1\ntitle = \"Sum\"\n{tables}\n{solutions}\n");
        self.write("problem/problem.toml", &spec);
    }

    pub fn limit(&self, limits: &str) {
        self.configure(&format!("[limits]\n{limits}"));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// The file is the user's own, so only the sandbox can keep a program from it.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        for own in path
            .ancestors()
            .take_while(|each| each.starts_with(&self.root))
        {
            std::os::unix::fs::chown(own, self.user, self.user).unwrap();
        }
        path
    }

    /// Any program, as this judge's user.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root);
        if let Some(user) = self.user {
            command.uid(user).gid(user);
            command.env("PATH", "/usr/bin:/bin");
            command.env("HOME", self.root.path());
        }
        command
    }

    pub fn setter(&self) -> Command {
        let mut command = self.command(&format!("/proc/self/fd/{}", self.binary.as_raw_fd()));
        command.env("SETTER_CACHE", self.path("cache"));
        command
    }

    /// The command that judges a whole C program.
    pub fn submit(&self, source: &str) -> Command {
        self.write("attempt/attempt.c", source);
        let mut command = self.setter();
        command.args(["run", "problem", "attempt/attempt.c", "--json"]);
        command
    }

    /// Judges [`program`] of `body`.
    #[track_caller]
    pub fn expect(&self, verdict: &str, body: &str) -> Run {
        Run::of(&mut self.submit(&program(body))).is(verdict)
    }
}

pub struct Run(Value);

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let Ok(report) = serde_json::from_slice(&output.stdout) else {
            panic!("no report: {}", String::from_utf8_lossy(&output.stderr));
        };
        Run(report)
    }

    #[track_caller]
    pub fn is(self, verdict: &str) -> Run {
        assert_eq!(self.0["verdict"], verdict, "{:#}", self.0);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Run {
        assert!(self.0.to_string().contains(words), "{words}: {:#}", self.0);
        self
    }

    pub fn verdicts(&self) -> Vec<&str> {
        let tests = self.0["tests"].as_array().unwrap().iter();
        tests
            .map(|test| test["verdict"].as_str().unwrap())
            .collect()
    }

    pub fn cpu_ms(&self) -> f64 {
        self.0["tests"][0]["cpu_ms"].as_f64().unwrap()
    }

    pub fn memory_mib(&self) -> u64 {
        self.0["tests"][0]["memory_kib"].as_u64().unwrap() / 1024
    }
}
