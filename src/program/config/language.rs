//! One row of the language table.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::language_keys::IMPORTS;
use crate::diagnostic::Diagnostic;
use crate::typed_toml::Value;

/// How to build and run programs in a language. `docs/languages.md` describes the placeholders.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Language {
    /// Its key in the table, such as `cpp`.
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    /// Empty where there is nothing to compile.
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub flags: Vec<String>,
    /// Link statically, which starts faster; left out where the system cannot.
    pub static_flags: Vec<String>,
    /// Follow the flags for a jury program of one compiled file, whose speed is not judged.
    pub jury_flags: Vec<String>,
    /// Follow the flags under `--sanitize`.
    pub sanitize_flags: Vec<String>,
    /// Follow the flags in a build for a debugger.
    pub debug_flags: Vec<String>,
    /// Make the compiler call `__sanitizer_cov_trace_pc` in each basic block.
    pub count_flags: Vec<String>,
    /// Link `runtime.o`, from the folder `{runtime}`, into the program.
    pub link_flags: Vec<String>,
    /// Follow the flags in `run`, to start the interpreter as a fork server.
    pub fork_flags: Vec<String>,
    /// Define `{name}` as a judge does, such as `ONLINE_JUDGE`.
    pub macro_flags: Vec<String>,
    /// The command that runs it under a debugger, on the file `{input}`.
    pub debugger: Vec<String>,
    /// The flag that hands a constant to the compiler, with `{name}` and `{value}`.
    pub define: Option<String>,
    /// System headers that are worth precompiling.
    pub precompile: Vec<String>,
    pub imports: Imports,
    /// Arguments that make the compiler or interpreter print its version.
    pub version: Vec<String>,
    /// Arguments that make it print its real path or folder, behind a version manager.
    pub locate: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// Further files and folders that its builds and runs may read.
    pub read: Vec<String>,
    /// Other languages whose compilers its commands may call, where they are installed.
    pub uses: Vec<Arc<Language>>,
    /// What to tell a setter who lacks it.
    pub install: String,
    /// A failed run whose stderr holds one of these ran out of memory.
    #[serde(skip)]
    pub out_of_memory: Vec<String>,
    /// What its runtime may take beyond the memory limit.
    #[serde(skip)]
    pub extra_memory: u64,
    /// Its solutions get this many times the time limit.
    #[serde(skip)]
    pub time_factor: f64,
}

/// The syntax by which a file names others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Imports {
    #[default]
    None,
    C,
    Rust,
    Python,
    Javascript,
}

impl Language {
    /// The one of `languages` that a user names.
    pub fn among<'a>(
        languages: &'a [Arc<Language>],
        id: &str,
    ) -> Result<&'a Arc<Language>, Diagnostic> {
        let ids = || languages.iter().map(|language| language.id.as_str());
        let found = ids().position(|own| own.eq_ignore_ascii_case(id));
        let unknown = || Diagnostic::error(format!("unknown language `{id}`")).suggest(id, ids());
        Ok(&languages[found.ok_or_else(unknown)?])
    }

    /// Fills in the placeholders of a word that follow from the memory limit.
    pub fn fill_memory(word: &str, memory: u64) -> String {
        /// The JVM refuses to start with more.
        const LARGEST_STACK: u64 = 1 << 30;
        let stack = memory.min(LARGEST_STACK);
        word.replace("{memory_mib}", &(memory >> 20).to_string())
            .replace("{memory_kib}", &(memory >> 10).to_string())
            .replace("{stack_mib}", &(stack >> 20).to_string())
            .replace("{stack_kib}", &(stack >> 10).to_string())
    }

    /// The programs that its commands start with.
    pub fn tools(&self) -> impl Iterator<Item = &String> {
        self.build.first().into_iter().chain(self.run.first())
    }

    /// The words of its commands, flags and environment, but for the tools themselves.
    pub fn arguments(&self) -> impl Iterator<Item = &String> {
        let commands = [&self.build, &self.run].map(|command| command.iter().skip(1));
        let flags = [
            &self.flags,
            &self.static_flags,
            &self.jury_flags,
            &self.sanitize_flags,
        ];
        let words = commands.into_iter().flatten();
        words
            .chain(flags.into_iter().flatten())
            .chain(self.env.values())
    }

    /// Whether a build of it can count the edges that a run takes.
    pub fn can_count(&self) -> bool {
        !self.count_flags.is_empty() && !self.link_flags.is_empty()
    }

    /// The standard of C or C++ that its flags ask for, such as `gnu++20`.
    pub fn standard(&self) -> Option<&str> {
        self.flags
            .iter()
            .rev()
            .find_map(|flag| flag.strip_prefix("-std="))
    }

    pub fn with_standard(&self, standard: &str) -> Arc<Language> {
        let mut language = self.clone();
        for flag in &mut language.flags {
            if flag.starts_with("-std=") {
                *flag = format!("-std={standard}");
            }
        }
        Arc::new(language)
    }

    /// Reads a row of `[languages]`, which changes an earlier language or else adds one.
    pub(super) fn read(row: Value, earlier: &[Arc<Language>]) -> Language {
        let id = row.key().to_owned();
        let known = earlier.iter().find(|language| language.id == id);
        let known = known.map(|language| Language::clone(language));
        let mut language = known.unwrap_or_else(|| Language {
            name: id.clone(),
            install: format!("install what [languages.{id}] in setter.toml calls"),
            id,
            version: vec!["--version".into()],
            time_factor: 1.0,
            ..Language::default()
        });
        for (key, words) in [
            ("extensions", &mut language.extensions),
            ("build", &mut language.build),
            ("run", &mut language.run),
            ("flags", &mut language.flags),
            ("static-flags", &mut language.static_flags),
            ("jury-flags", &mut language.jury_flags),
            ("sanitize-flags", &mut language.sanitize_flags),
            ("debug-flags", &mut language.debug_flags),
            ("count-flags", &mut language.count_flags),
            ("link-flags", &mut language.link_flags),
            ("fork-flags", &mut language.fork_flags),
            ("macro-flags", &mut language.macro_flags),
            ("debugger", &mut language.debugger),
            ("precompile", &mut language.precompile),
            ("version", &mut language.version),
            ("locate", &mut language.locate),
            ("read", &mut language.read),
        ] {
            if let Some(value) = row.get(key) {
                *words = value
                    .text()
                    .and_then(shlex::split)
                    .unwrap_or_else(|| row.strings(key));
            }
        }
        for extension in &mut language.extensions {
            *extension = extension.trim_start_matches('.').to_owned();
        }
        if row.get("out-of-memory").is_some() {
            language.out_of_memory = row.strings("out-of-memory");
        }
        if let Some(value) = row.get("extra-memory")
            && let Some(size) = value.text()
        {
            match crate::units::parse_size(size) {
                Ok(bytes) => language.extra_memory = bytes.min(1 << 40),
                Err(message) => value.fail(message, "write it like \"64MiB\""),
            }
        }
        if row.get("uses").is_some() {
            let used = row.list("uses").filter_map(|value| {
                let found = Language::among(earlier, value.text()?);
                found.map_err(|error| value.report(error)).ok()
            });
            language.uses = used.cloned().collect();
        }
        language.name = row.string("name").unwrap_or(language.name);
        language.install = row.string("install").unwrap_or(language.install);
        language.define = row.string("define").or(language.define);
        if let Some(style) = row.get("imports").and_then(|style| style.choice(IMPORTS)) {
            language.imports = [
                Imports::None,
                Imports::C,
                Imports::Rust,
                Imports::Python,
                Imports::Javascript,
            ][style];
        }
        let env = row.get("env").into_iter().flat_map(Value::entries);
        language.env.extend(
            env.filter_map(|entry| Some((entry.key().to_owned(), entry.text()?.to_owned()))),
        );
        let factor = row
            .get("time-factor")
            .and_then(|factor| factor.number_in(0.01..=100.0));
        language.time_factor = factor.unwrap_or(language.time_factor);
        if language.run.is_empty() {
            let message = format!("the language `{}` has no `run` command", language.id);
            let help = "add one, or use the identifier of a built-in language, such as `cpp`";
            row.report_key(Diagnostic::error(message).help(help));
        }
        language
    }

    /// Whether the name of `file` marks it as written in this language.
    pub fn owns(&self, file: &Path) -> bool {
        file.extension().is_some_and(|own| {
            self.extensions
                .iter()
                .any(|known| own.eq_ignore_ascii_case(known))
        })
    }
}
