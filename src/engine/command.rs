//! Fills in the placeholders of the language table's commands.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Toolchain;
use crate::program::config::Language;
use crate::program::{INCLUDE_FOLDER, Program, main_class};
use crate::sandbox::{Job, Limits};

const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// What the placeholders stand for, apart from those that differ between runs.
#[derive(Clone, Debug)]
pub struct Placeholders {
    /// Placeholders that are a whole word, and become any number of words.
    pub lists: BTreeMap<&'static str, Vec<String>>,
    entry: String,
    class: String,
}

/// Where a command runs, and under which limits.
pub struct Setting<'a> {
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub build: &'a Path,
    pub dir: &'a Path,
    pub limits: &'a Limits,
}

impl Placeholders {
    pub fn new(program: &Program, flags: Vec<String>) -> Placeholders {
        // A leading dash or at sign would make a file name an option.
        let as_argument = |name: &String| {
            if name.starts_with(['-', '@']) {
                format!("./{name}")
            } else {
                name.clone()
            }
        };
        let sources = program
            .files
            .iter()
            .filter(|file| file.compiled)
            .map(|file| as_argument(&file.name));
        let lists = BTreeMap::from([
            ("{flags}", flags),
            ("{sources}", sources.collect()),
            ("{libraries}", Vec::new()),
        ]);

        Placeholders {
            lists,
            entry: as_argument(&program.entry().name),
            class: main_class(program),
        }
    }

    pub fn job(&self, command: &[String], setting: &Setting) -> Job {
        let Setting {
            language,
            toolchain,
            build,
            dir,
            limits,
        } = *setting;

        let fill = |word: &String| -> String {
            if !word.contains('{') {
                return word.clone();
            }
            Language::fill_memory(word, limits.memory)
                .replace("{include}", INCLUDE_FOLDER)
                .replace("{class}", &self.class)
                .replace("{entry}", &self.entry)
                .replace("{dir}", &dir.to_string_lossy())
                .replace("{build}", &build.to_string_lossy())
        };
        let mut words: Vec<OsString> = Vec::new();
        for word in command {
            match (self.lists.get(word.as_str()), toolchain.tool(word)) {
                (Some(list), _) if word == "{flags}" => {
                    words.extend(list.iter().map(|flag| fill(flag).into()))
                }
                (Some(list), _) => words.extend(list.iter().map(OsString::from)),
                (None, Some(tool)) if words.is_empty() => words.push(tool.path.clone().into()),
                _ => words.push(fill(word).into()),
            }
        }
        let mut search_path = OsString::new();
        for folder in toolchain.tools.iter().filter_map(|tool| tool.path.parent()) {
            search_path.extend([folder.as_os_str(), ":".as_ref()]);
        }
        search_path.push(SYSTEM_PATH);
        let mut env = BTreeMap::from([
            ("PATH", search_path),
            ("HOME", dir.into()),
            ("TMPDIR", dir.into()),
        ]);
        // Conda's wrapper scripts find the real program by it.
        let holds_a_tool = |prefix: &OsString| {
            toolchain
                .tools
                .iter()
                .any(|tool| tool.path.starts_with(prefix))
        };
        let conda = std::env::var_os("CONDA_PREFIX").filter(holds_a_tool);
        env.extend(conda.map(|prefix| ("CONDA_PREFIX", prefix)));
        env.extend(
            language
                .env
                .iter()
                .map(|(name, value)| (name.as_str(), fill(value).into())),
        );
        let installed = toolchain
            .tools
            .iter()
            .flat_map(|tool| tool.folders.iter().cloned());
        Job {
            command: words,
            env: env
                .into_iter()
                .map(|(name, value)| (name.into(), value))
                .collect(),
            dir: dir.to_owned(),
            read: [build.to_owned()]
                .into_iter()
                .chain(installed)
                .chain(language.read.iter().map(fill).map(PathBuf::from))
                .collect(),
            limits: Limits {
                memory: limits.memory + language.extra_memory,
                ..limits.clone()
            },
        }
    }
}
