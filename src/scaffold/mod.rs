//! The files that a new problem, a new contest, a new solution and an editor start from.
//!
//! No file of the user's is ever replaced.

pub mod editor;
mod kinds;
pub mod listing;

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

pub use kinds::{Language, ProblemKind};

use crate::diagnostic::Diagnostic;
use crate::{destination, files};

/// The file of a contest that makes each problem a test of `cargo test`.
pub const HOOK: &str = "tests/problems.rs";

/// `spring-cup` becomes `"Spring Cup"`, as a TOML string.
fn title_of(folder: &Path) -> String {
    let folder = files::normalize(&std::path::absolute(folder).unwrap_or_default());
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let capitalised = |word: &str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    let words: Vec<String> = name
        .split(['-', '_', ' '])
        .filter(|word| !word.is_empty())
        .map(capitalised)
        .collect();
    toml_edit::Value::from(if words.is_empty() {
        "Untitled".into()
    } else {
        words.join(" ")
    })
    .to_string()
}

/// Writes a problem, but for its snapshot, in a folder that is new or empty.
pub fn problem(folder: &Path, kind: ProblemKind, language: Language) -> Result<(), Diagnostic> {
    destination::check_folder(folder)?;
    let is_used = |entry: fs::DirEntry| !files::is_litter(&entry.file_name().to_string_lossy());
    if fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_used)) {
        return Err(
            Diagnostic::error(format!("{} already holds files", folder.display()))
                .help("name a new or an empty folder"),
        );
    }
    let (ending, title) = (format!(".{}", language.ending()), title_of(folder));
    let (input_header, output_header) = (secret(), secret());
    for (name, text) in kinds::files(kind, language) {
        let text = text
            .replace(".EXT", &ending)
            .replace("INPUT_HEADER", &input_header)
            .replace("OUTPUT_HEADER", &output_header)
            .replace("\"TITLE\"", &title);
        files::write(&folder.join(name.replace(".EXT", &ending)), text)?;
    }
    Ok(())
}

/// A word that contestants cannot guess. The system seeds the keys of a `RandomState`.
fn secret() -> String {
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// How a contest's `Cargo.toml` names setter. `None` where the user has named no source, and this
/// machine lacks Cargo or the sources that this setter was built from.
fn cargo_dependency(named_source: Option<&str>) -> Option<String> {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let has_cargo =
        std::env::split_paths(&search_path).any(|folder| folder.join("cargo").is_file());
    let source = match named_source {
        Some(source) => source,
        None if has_cargo => env!("CARGO_MANIFEST_DIR"),
        None => return None,
    };
    let (key, source) = match fs::canonicalize(source) {
        Ok(path) => ("path", path.to_string_lossy().into_owned()),
        Err(_) => ("git", named_source?.to_owned()),
    };
    Some(format!("{key} = {}", toml_edit::Value::from(source)))
}

/// Whether there is a manifest, and it does not depend on setter.
fn lacks_setter(manifest: &Path) -> bool {
    let Ok(text) = files::read_text(manifest) else {
        return manifest.exists();
    };
    let manifest: toml::Table = text.parse().unwrap_or_default();
    let has_it = |table: &&str| {
        manifest
            .get(*table)
            .is_some_and(|table| table.get("problem-setter").is_some())
    };
    !["dependencies", "dev-dependencies"].iter().any(has_it)
}

/// Writes those of a contest's files that are missing. Gives each name, and whether it is new.
pub fn contest(
    folder: &Path,
    setter_source: Option<&str>,
) -> Result<Vec<(&'static str, bool)>, Diagnostic> {
    destination::check_folder(folder)?;
    let mut contents = vec![
        (
            "setter.toml",
            include_str!("templates/contest/setter.toml.in")
                .replace("\"TITLE\"", &title_of(folder)),
        ),
        (
            ".github/workflows/verify.yml",
            include_str!("templates/contest/verify.yml").into(),
        ),
        (
            ".taplo.toml",
            include_str!("templates/contest/taplo.toml.in").into(),
        ),
        (".gitignore", "/target\n*.snap.new\n".into()),
        (
            ".gitattributes",
            "# Invalid inputs and snapshots are exact bytes.\n* -text\n".into(),
        ),
    ];
    // The hook would break the tests of a Cargo project that does not depend on setter.
    let is_foreign_project = lacks_setter(&folder.join("Cargo.toml"));
    if let Some(dependency) = cargo_dependency(setter_source).filter(|_| !is_foreign_project) {
        let manifest =
            include_str!("templates/contest/Cargo.toml.in").replace("SOURCE", &dependency);
        contents.push(("Cargo.toml", manifest));
        contents.push((HOOK, include_str!("templates/contest/problems.rs").into()));
    }
    let mut written = Vec::new();
    for (name, text) in contents {
        let is_new = folder.join(name).symlink_metadata().is_err();
        if is_new {
            files::write(&folder.join(name), text)?;
        }
        written.push((name, is_new));
    }
    if !folder.join(editor::FOLDER).exists() {
        editor::write(&folder.join(editor::FOLDER), &[])?;
    }
    Ok(written)
}
