//! A Cargo project and schemas, through which ordinary tools understand a problem's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml_edit::Value;

use crate::diagnostic::Diagnostic;
use crate::engine::LIBRARIES;
use crate::files;
use crate::problem::Problem;
use crate::program::config;
use crate::read::native;

pub const FOLDER: &str = ".setter";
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

/// A name and the starting file of each Rust program.
pub fn rust_programs(problem: &Problem) -> BTreeSet<(String, PathBuf)> {
    let rust = problem
        .programs()
        .filter(|program| program.language.id == "rust");
    rust.filter_map(|program| {
        let entry = if program.path.is_dir() {
            program.path.join(&program.entry().name)
        } else {
            program.path.clone()
        };
        let name = format!("{}-{}", problem.name, program.name.trim_end_matches(".rs"));
        Some((
            name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"),
            entry.canonicalize().ok()?,
        ))
    })
    .collect()
}

pub fn write(folder: &Path, programs: &[(String, PathBuf)]) -> Result<(), Diagnostic> {
    let manifest = folder.join("Cargo.toml");
    if manifest.exists() && !files::read_text(&manifest)?.starts_with(MARK) {
        return Err(Diagnostic::error("setter did not write this file")
            .in_file(manifest)
            .help("move it away"));
    }
    let package = |name: &str| {
        format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n\n[lib]\npath = \"lib.rs\"\n")
    };
    let mut text = format!(
        "{MARK}[workspace]\n\n{}\n[dependencies]\n",
        package("problems")
    );
    for (name, source) in LIBRARIES {
        text += &format!("{name} = {{ path = \"{name}\" }}\n");
        files::write(
            &folder.join(name).join("Cargo.toml"),
            package(name) + "\n[features]\nsource = []\n",
        )?;
        source
            .iter()
            .try_for_each(|(file, text)| files::write(&folder.join(name).join(file), text))?;
    }
    for (index, (name, path)) in programs.iter().enumerate() {
        text += &format!(
            "\n[[bin]]\nname = \"p{index}-{name}\"\npath = {}\n",
            Value::from(&*path.to_string_lossy())
        );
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
