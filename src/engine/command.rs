//! Turns a command of the language table into words, for the sandbox and for exported scripts alike.
//!
//! `docs/languages.md` lists the placeholders. No other code fills them in.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Toolchain;
use crate::program::config::Language;
use crate::program::{Constant, Constants, INCLUDE_FOLDER, Program, main_class};
use crate::sandbox::{Job, Limits};

const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// What the placeholders stand for in one program, wherever it is built and run.
#[derive(Clone, Debug)]
pub struct CommandWords {
    pub flags: Vec<String>,
    /// The judge's macros, in a language whose `run` takes them.
    pub(super) macros: Vec<String>,
    pub(super) libraries: Vec<String>,
    sources: Vec<String>,
    entry: String,
    class: String,
}

/// What `{build}` and `{dir}` stand for.
#[derive(Clone, Copy)]
pub struct Folders<'a> {
    pub build: &'a str,
    pub dir: &'a str,
}

/// Where a command runs, and under which limits.
pub struct Setting<'a> {
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub build: &'a Path,
    pub dir: &'a Path,
    pub limits: &'a Limits,
}

/// The constants that become macros: those that the program names, in a language that has macros.
pub(super) fn macro_constants<'a>(
    program: &Program,
    constants: Option<&'a Constants>,
) -> Vec<(&'a String, &'a Constant)> {
    if program.language.define.is_none() {
        return Vec::new();
    }
    let all = constants.into_iter().flatten();
    all.filter(|(name, _)| program.mentions(name)).collect()
}

/// A leading dash or at sign would make a file name an option.
fn as_argument(name: &str) -> String {
    if name.starts_with(['-', '@']) {
        format!("./{name}")
    } else {
        name.to_owned()
    }
}

impl CommandWords {
    pub fn of(program: &Program, constants: Option<&Constants>) -> CommandWords {
        let language = &program.language;
        let mut macros = Vec::new();
        for name in &program.judge_macros {
            let flags = language.macro_flags.iter();
            macros.extend(flags.map(|flag| flag.replace("{name}", name)));
        }
        // They come first, so that a flag of the setter's can undo them.
        let mut flags = Vec::new();
        if !language.run.iter().any(|word| word == "{macros}") {
            flags.append(&mut macros);
        }
        flags.extend_from_slice(&language.flags);
        let define = language.define.as_deref().unwrap_or_default();
        for (name, value) in macro_constants(program, constants) {
            let named = define.replace("{name}", name);
            flags.push(named.replace("{value}", &value.c_literal()));
        }
        let compiled = program.files.iter().filter(|file| file.compiled);
        CommandWords {
            flags,
            macros,
            libraries: Vec::new(),
            sources: compiled.map(|file| as_argument(&file.name)).collect(),
            entry: as_argument(&program.entry().name),
            class: main_class(program),
        }
    }

    /// The words of a command, not quoted. `memory` is the memory limit in bytes.
    pub fn fill(&self, template: &[String], folders: Folders, memory: u64) -> Vec<String> {
        let fill = |word: &String| self.fill_word(word, folders, memory);
        let mut words = Vec::new();
        for word in template {
            match word.as_str() {
                "{flags}" => words.extend(self.flags.iter().map(fill)),
                "{macros}" => words.extend_from_slice(&self.macros),
                "{libraries}" => words.extend_from_slice(&self.libraries),
                "{sources}" => words.extend_from_slice(&self.sources),
                _ => words.push(fill(word)),
            }
        }
        words
    }

    /// One word, such as a value of the language's `env`.
    pub fn fill_word(&self, word: &str, folders: Folders, memory: u64) -> String {
        if !word.contains('{') {
            return word.to_owned();
        }
        Language::fill_memory(word, memory)
            .replace("{include}", INCLUDE_FOLDER)
            .replace("{class}", &self.class)
            .replace("{entry}", &self.entry)
            .replace("{dir}", folders.dir)
            .replace("{build}", folders.build)
    }

    /// Its environment holds nothing of the user's but the place of a conda installation.
    pub(super) fn job(&self, template: &[String], setting: &Setting) -> Job {
        let Setting {
            language,
            toolchain,
            build,
            dir,
            limits,
        } = *setting;
        let folders = Folders {
            build: &build.to_string_lossy(),
            dir: &dir.to_string_lossy(),
        };
        let fill = |word: &String| self.fill_word(word, folders, limits.memory);

        let words = self.fill(template, folders, limits.memory);
        let mut command: Vec<OsString> = words.into_iter().map(OsString::from).collect();
        if let Some(tool) = template.first().and_then(|name| toolchain.tool(name)) {
            command[0] = tool.path.clone().into();
        }

        let tools = &toolchain.tools;
        let mut search_path = OsString::new();
        for folder in tools.iter().filter_map(|tool| tool.path.parent()) {
            search_path.extend([folder.as_os_str(), ":".as_ref()]);
        }
        search_path.push(SYSTEM_PATH);
        let mut env = BTreeMap::from([
            ("PATH", search_path),
            ("HOME", dir.into()),
            ("TMPDIR", dir.into()),
        ]);
        // Conda's wrapper scripts find the real program by it.
        if let Some(prefix) = std::env::var_os("CONDA_PREFIX")
            && tools.iter().any(|tool| tool.path.starts_with(&prefix))
        {
            env.insert("CONDA_PREFIX", prefix);
        }
        for (name, value) in &language.env {
            env.insert(name, fill(value).into());
        }

        let mut read = vec![build.to_owned()];
        read.extend(tools.iter().flat_map(|tool| tool.folders.iter().cloned()));
        read.extend(language.read.iter().map(fill).map(PathBuf::from));
        Job {
            command,
            env: env
                .into_iter()
                .map(|(name, value)| (name.into(), value))
                .collect(),
            dir: dir.to_owned(),
            read,
            limits: Limits {
                memory: limits.memory + language.extra_memory,
                ..limits.clone()
            },
            is_counted: false,
        }
    }
}
