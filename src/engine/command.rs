//! Fills in the placeholders of the language table's commands.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::Toolchain;
use crate::config::Language;
use crate::problem::{INCLUDE_FOLDER, Program};
use crate::sandbox::{Job, Limits};

const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";
/// The JVM refuses to start with more.
const LARGEST_STACK: u64 = 1 << 30;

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
        let class = if runs_a_class(program) {
            main_class(program)
        } else {
            String::new()
        };
        Placeholders {
            lists,
            entry: as_argument(&program.entry().name),
            class,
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
        let stack = limits.memory.min(LARGEST_STACK);
        let fill = |word: &String| -> String {
            if !word.contains('{') {
                return word.clone();
            }
            word.replace("{include}", INCLUDE_FOLDER)
                .replace("{memory_mib}", &(limits.memory >> 20).to_string())
                .replace("{memory_kib}", &(limits.memory >> 10).to_string())
                .replace("{stack_mib}", &(stack >> 20).to_string())
                .replace("{stack_kib}", &(stack >> 10).to_string())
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

fn runs_a_class(program: &Program) -> bool {
    (program.language.run.iter()).any(|word| word.contains("{class}"))
}

/// Java wants a file named after its public class, and testers name theirs as they like.
pub fn name_entry_after_its_class(program: &mut Program) {
    static PUBLIC: LazyLock<regex::Regex> = LazyLock::new(|| {
        regex::Regex::new(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)|[{}]")
            .expect("a valid pattern")
    });
    if !runs_a_class(program) {
        return;
    }
    let code = bare_code(program);
    let mut depth = 0;
    let public = PUBLIC.captures_iter(&code).find_map(|mark| {
        depth += i32::from(&mark[0] == "{") - i32::from(&mark[0] == "}");
        mark.get(1).filter(|_| depth == 0)
    });
    let Some(public) = public else { return };
    let entry = Path::new(&program.entry().name);
    let name = entry.with_file_name(public.as_str());
    let name = name.with_extension(entry.extension().unwrap_or_default());
    let name = name.to_string_lossy();
    if program.files.iter().all(|file| file.name != name) {
        program.files[0].name = name.into_owned();
    }
}

/// The entry's text without comments and literals.
fn bare_code(program: &Program) -> String {
    static NOISE: LazyLock<regex::Regex> = LazyLock::new(|| {
        regex::Regex::new(r#"(?s)//[^\n]*|/\*.*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'"#)
            .expect("a valid pattern")
    });
    let text = String::from_utf8_lossy(&program.entry().bytes);
    NOISE.replace_all(&text, " ").into_owned()
}

/// The class that holds `main`, with its package.
fn main_class(program: &Program) -> String {
    static MARKS: LazyLock<regex::Regex> = LazyLock::new(|| {
        regex::Regex::new(
            r"package\s+([\w.]+)|(?:class|interface|enum|record)\s+([\w$]+)|void\s+main\s*\(|[{}]",
        )
        .expect("a valid pattern")
    });
    let entry = program.entry();
    let code = bare_code(program);
    let (mut package, mut depth) = (String::new(), 0);
    let mut class = Path::new(&entry.name)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    for mark in MARKS.captures_iter(&code) {
        match (&mark[0], mark.get(1), mark.get(2)) {
            ("{", ..) => depth += 1,
            ("}", ..) => depth -= 1,
            (_, Some(name), _) => package = format!("{}.", name.as_str()),
            (_, _, Some(name)) if depth == 0 => class = name.as_str().to_owned(),
            (_, None, None) if depth == 1 => break,
            _ => {}
        }
    }
    package + &class
}
