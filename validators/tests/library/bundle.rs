//! Builds a test program the way an export does, with the library pasted in, and runs it.
//! The tests of both libraries share this file.

use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{fs, process, thread};

const NO_CONSTANTS: &str = "const BUNDLED_CONSTANTS: &[(&str, &str)] = &[];";
const CONSTANTS: &str = r#"const BUNDLED_CONSTANTS: &[(&str, &str)] = &[("MAX_N", "100")];"#;

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn bundle(program: &str) -> String {
    let mut library = String::new();
    for line in read("src/lib.rs").lines() {
        let module = line.strip_prefix("mod ").and_then(|m| m.strip_suffix(';'));
        library += &match module {
            Some(name) => format!("mod {name} {{\n{}}}\n", read(&format!("src/{name}.rs"))),
            None => format!("{line}\n"),
        };
    }
    assert_eq!(library.matches(NO_CONSTANTS).count(), 1);
    format!(
        "{}\n#[allow(dead_code, unused_imports)]\nmod {} {{\n{}}}\n",
        read(&format!("tests/programs/{program}.rs")),
        env!("CARGO_PKG_NAME").trim_start_matches("setter-"),
        library.replace(NO_CONSTANTS, CONSTANTS)
    )
}

fn compile(compiler: &str, source: &str, arguments: &[&str], to: &Path) {
    let mut command = Command::new(compiler);
    command.args(["-", "-Dwarnings", "-o"]).arg(to);
    let outcome = run(command.args(arguments), source.as_bytes());
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
}

/// The program `tests/programs/NAME.rs`, built as edition 2015 with overflow checks.
pub fn program(name: &str) -> Command {
    static BUILDING: Mutex<()> = Mutex::new(());
    let source = bundle(name);
    let mut hasher = DefaultHasher::new();
    source.hash(&mut hasher);
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{:x}", hasher.finish()));
    let _guard = BUILDING.lock();
    if !binary.exists() {
        let scratch = Scratch::new();
        let built = scratch.0.join(name);
        compile("rustc", &source, &["--edition=2015"], &built);
        fs::rename(built, &binary).unwrap();
    }
    let mut command = Command::new(binary);
    command.env_clear();
    command
}

pub fn assert_compiles_in_every_edition(compiler: &str, name: &str) {
    let scratch = Scratch::new();
    for edition in ["2015", "2018", "2021"] {
        let arguments = ["--emit=metadata", "--edition", edition];
        compile(compiler, &bundle(name), &arguments, &scratch.0.join(name));
    }
}

pub fn assert_source_lists_every_file() {
    let root = read("src/lib.rs");
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let name = file.unwrap().file_name();
        let entry = format!("({name:?}, include_str!({name:?}))");
        assert!(root.contains(&entry), "SOURCE lacks {entry}");
    }
}

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command, input: &[u8]) -> Outcome {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Outcome {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap().trim_end().into(),
    }
}

/// A directory for the current thread, removed afterwards.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Scratch {
        let thread = format!("{:?}", thread::current().id()).replace(['(', ')'], "");
        let path =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}{thread}", process::id()));
        fs::create_dir_all(&path).unwrap();
        Scratch(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}
