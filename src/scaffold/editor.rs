//! A Cargo project, libraries and schemas, through which ordinary tools understand a problem's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml_edit::Value;

use crate::diagnostic::Diagnostic;
use crate::engine::LIBRARIES;
use crate::problem::Problem;
use crate::program::{config, libraries};
use crate::read::native;
use crate::{destination, files};

pub const FOLDER: &str = ".setter";
/// The libraries keep to an old Rust, so that clippy must not ask them for newer functions.
const LIBRARY_RUST: &str = "rust-version = \"1.63\"\n";

const MARK: &str = "# Written by `setter editor`, which replaces it.\n";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Schema {
    #[value(alias = "problem.toml")]
    Problem,
    #[value(alias = "setter.toml")]
    Setter,
}

impl Schema {
    pub fn json(self) -> String {
        match self {
            Schema::Problem => native::FORMAT.json_schema(native::SPEC_NAME),
            Schema::Setter => config::FORMAT.json_schema(config::FILE_NAME),
        }
    }
}

/// A Rust program of a problem, as a Cargo target.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    name: String,
    entry: PathBuf,
    /// A solution that a grader calls has no `main`.
    is_library: bool,
}

pub fn rust_programs(problem: &Problem) -> BTreeSet<Target> {
    let mut targets = BTreeSet::new();
    for program in problem
        .programs()
        .filter(|program| program.language.id == "rust")
    {
        let mut entry = program.path.clone();
        if entry.is_dir() {
            entry.push(&program.own().entry().name);
        }
        let name = format!("{}-{}", problem.name, program.name.trim_end_matches(".rs"));
        if let Ok(entry) = entry.canonicalize() {
            targets.insert(Target {
                name: name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"),
                entry,
                is_library: program.grader().is_some(),
            });
        }
    }
    targets
}

pub fn write(folder: &Path, programs: &[Target]) -> Result<(), Diagnostic> {
    destination::check_folder(folder)?;
    let manifest = folder.join("Cargo.toml");
    if manifest.exists() && !files::read_text(&manifest)?.starts_with(MARK) {
        return Err(Diagnostic::error("setter did not write this file")
            .in_file(manifest)
            .help("move it away"));
    }
    let package = |name: &str, more: &str| {
        format!(
            "[package]\nname = \"{name}\"\nedition = \"2021\"\n{more}\n[lib]\npath = \"lib.rs\"\n"
        )
    };
    let mut text = format!(
        "{MARK}[workspace]\n\n{}\n[dependencies]\n",
        package("problems", "")
    );
    for (name, source) in LIBRARIES {
        text += &format!("{name} = {{ path = \"{name}\" }}\n");
        files::write(
            &folder.join(name).join("Cargo.toml"),
            package(name, LIBRARY_RUST) + "\n[features]\nsource = []\n",
        )?;
        source
            .iter()
            .try_for_each(|(file, text)| files::write(&folder.join(name).join(file), text))?;
    }
    for (index, target) in programs.iter().enumerate() {
        let heading = if target.is_library {
            "[[example]]\ncrate-type = [\"lib\"]"
        } else {
            "[[bin]]"
        };
        let (name, path) = (&target.name, Value::from(&*target.entry.to_string_lossy()));
        text += &format!("\n{heading}\nname = \"p{index}-{name}\"\npath = {path}\n");
    }
    for (name, source) in libraries::FILES {
        files::write(&folder.join("include").join(name), source)?;
    }
    let (problem, setter) = (Schema::Problem.json(), Schema::Setter.json());
    let contents = [
        (".gitignore", "*\n"),
        ("lib.rs", "\n"),
        ("problem.schema.json", &problem),
        ("setter.schema.json", &setter),
        ("Cargo.toml", &text),
    ];
    contents
        .into_iter()
        .try_for_each(|(name, text)| files::write(&folder.join(name), text))
}
