//! Adds tests to a problem: short ones as files, long ones as recipes in its spec.
//!
//! A save is whole or leaves the problem as it was. It writes over no file, and keeps the spec's
//! comments, layout and line ends.

mod spec;

use std::collections::HashSet;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, Table, value};

use super::Input;
use super::input::{Base, Origin};
use crate::declaration::{RANDOM_VERSION, Step};
use crate::destination::{self, FileKind};
use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::files;
use crate::problem::{InputSource, Problem};
use crate::program::Program;
use crate::read::native::SPEC_NAME;

/// A longer input is saved as a recipe, if it has one.
const RECIPE_ABOVE_BYTES: usize = 8 << 10;

pub struct NewTest {
    /// Its name, less `secret/`.
    pub stem: String,
    pub input: Input,
    /// What the reference printed, where that is known. It is not saved with the test.
    pub answer: Option<Data>,
    /// Becomes a comment above a recipe.
    pub reason: String,
    /// Those that it joins.
    pub subtasks: Vec<String>,
}

/// Fails for a problem that has no spec to add to.
pub fn check_problem(problem: &Problem) -> Result<(), Diagnostic> {
    if problem
        .spec
        .file_name()
        .is_some_and(|name| name == SPEC_NAME)
        && problem.unpacked.is_none()
    {
        return Ok(());
    }
    let error = Diagnostic::error(format!(
        "tests can be saved only in a folder with a {SPEC_NAME}"
    ));
    Err(error
        .in_file(&problem.path)
        .help("turn the package into one with `setter import`"))
}

/// The stem for a test that the user wants to call `name`, which must be free.
pub fn check_name(problem: &Problem, name: &str) -> Result<String, Diagnostic> {
    let stem = name.strip_prefix("secret/").unwrap_or(name);
    let stem = stem.strip_suffix(".in").unwrap_or(stem);
    let is_plain = stem
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    if !is_plain || stem.len() > 100 || !stem.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return Err(
            Diagnostic::error(format!("`{name}` cannot be the name of a test"))
                .help("use letters, digits, `-` and `_`"),
        );
    }
    if Names::of(problem, &[]).is_taken(stem) {
        return Err(
            Diagnostic::error(format!("there is already a test called secret/{stem}"))
                .help("choose another name"),
        );
    }
    destination::check_file(&file_of(problem, stem), FileKind::INPUT)?;
    Ok(stem.to_owned())
}

/// The names that a problem's tests have.
pub(super) struct Names<'a> {
    problem: &'a Problem,
    taken: HashSet<String>,
    /// Those of the tests that are about to be removed.
    freed: HashSet<String>,
}

impl<'a> Names<'a> {
    pub fn of(problem: &'a Problem, replaced: &[usize]) -> Names<'a> {
        let (mut taken, mut freed) = (HashSet::new(), HashSet::new());
        for (index, test) in problem.tests.iter().enumerate() {
            let names = if replaced.contains(&index) {
                &mut freed
            } else {
                &mut taken
            };
            names.insert(test.name.to_lowercase());
        }
        Names {
            problem,
            taken,
            freed,
        }
    }

    fn is_taken(&self, stem: &str) -> bool {
        let (name, file) = (
            format!("secret/{stem}").to_lowercase(),
            file_of(self.problem, stem),
        );
        self.taken.contains(&name)
            || (file.exists() && !self.freed.contains(&name))
            || file.with_extension("ans").exists()
    }

    /// `start` and the first number that makes it a new name.
    pub fn next(&mut self, start: &str) -> String {
        let mut number = 1;
        while self.is_taken(&format!("{start}-{number}")) {
            number += 1;
        }
        self.taken.insert(format!("secret/{start}-{number}"));
        format!("{start}-{number}")
    }
}

fn file_of(problem: &Problem, stem: &str) -> PathBuf {
    problem
        .spec
        .with_file_name(format!("tests/secret/{stem}.in"))
}

impl NewTest {
    pub fn recipe(&self) -> Option<&Origin> {
        self.input
            .origin
            .as_ref()
            .filter(|_| self.input.len() > RECIPE_ABOVE_BYTES)
    }
}

/// Removes the tests in `replaced`, and adds `tests`.
pub fn save(problem: &Problem, tests: &[&NewTest], replaced: &[usize]) -> Result<(), Diagnostic> {
    let spec = std::fs::canonicalize(&problem.spec)
        .map_err(|error| Diagnostic::io("read", &problem.spec, error))?;
    let raw = files::read_limited(&spec, files::MAX_TEXT_BYTES)?;
    let before = files::read_text(&spec)?;
    let mut document: DocumentMut = before
        .parse()
        .map_err(|error| Diagnostic::error(format!("{error}")).in_file(&problem.spec))?;
    let mut old_files = Vec::new();
    for test in replaced.iter().map(|&index| &problem.tests[index]) {
        spec::remove_test(&mut document, &test.name);
        if let InputSource::Stored(content) = &test.input {
            old_files.extend(content.path());
        }
    }
    for test in tests {
        let name = format!("secret/{}", test.stem);
        if problem.scoring.is_some() && test.subtasks.is_empty() {
            let error = Diagnostic::error(format!("{name} fits no subtask, so nothing was saved"));
            return Err(error.in_file(&problem.spec));
        }
        let mut subtasks = test.subtasks.clone();
        if let Some(origin) = test.recipe() {
            spec::add_recipe(&mut document, entry(problem, test, origin));
            subtasks.retain(|own| origin.subtask.as_ref() != Some(own));
        }
        spec::join_subtasks(&mut document, &name, &subtasks);
    }

    let after = document.to_string();
    let mut changes = Changes::default();
    let mut write_all = || {
        for file in &old_files {
            changes
                .remove(file)
                .map_err(|error| Diagnostic::io("remove", file, error))?;
        }
        for test in tests.iter().filter(|test| test.recipe().is_none()) {
            let file = file_of(problem, &test.stem);
            create(&file, &test.input).map_err(|error| Diagnostic::io("create", &file, error))?;
            changes.created.push(file);
        }
        if after == before {
            return Ok(());
        }
        files::write(&spec, spelled_like(&raw, after.clone()))
    };
    write_all().inspect_err(|_| changes.undo())
}

/// What a save has done to the files of tests so far.
#[derive(Default)]
struct Changes {
    created: Vec<PathBuf>,
    /// With their bytes.
    removed: Vec<(PathBuf, Vec<u8>)>,
}

impl Changes {
    fn remove(&mut self, file: &Path) -> std::io::Result<()> {
        let bytes = std::fs::read(file)?;
        std::fs::remove_file(file)?;
        self.removed.push((file.to_owned(), bytes));
        Ok(())
    }

    /// As far as it can: the error to report is the one that made this necessary.
    fn undo(&self) {
        for file in &self.created {
            drop(std::fs::remove_file(file));
        }
        for (file, bytes) in &self.removed {
            drop(files::write(file, bytes));
        }
    }
}

fn create(file: &Path, input: &Input) -> std::io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut staged = tempfile::Builder::new()
        .permissions(PermissionsExt::from_mode(0o666))
        .tempfile_in(folder)?;
    input.data.copy_to(&mut staged)?;
    staged.flush()?;
    staged
        .persist_noclobber(file)
        .map(drop)
        .map_err(|error| error.error)
}

/// `text` with the byte order mark and the line ends of `original`.
pub fn spelled_like(original: &[u8], text: String) -> String {
    let mark = if original.starts_with("\u{feff}".as_bytes()) {
        "\u{feff}"
    } else {
        ""
    };
    let has_crlf = memchr::memmem::find(original, b"\r\n").is_some();
    format!(
        "{mark}{}",
        if has_crlf {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    )
}

fn entry(problem: &Problem, test: &NewTest, origin: &Origin) -> Table {
    let mut entry = Table::new();
    let comment: String = test.reason.chars().filter(|c| !c.is_control()).collect();
    entry.decor_mut().set_prefix(format!("\n# {comment}\n"));
    entry["name"] = value(&test.stem);
    match &origin.base {
        Base::Nothing => {}
        Base::Text(text) => entry["from"] = value(text),
        Base::Generator(command) => {
            entry["run"] =
                value(command.spelled(short_name(&problem.generators[command.generator])))
        }
    }
    if let Some(subtask) = &origin.subtask {
        entry["subtask"] = value(subtask);
    }
    if !origin.steps.is_empty() {
        entry["steps"] = value(Array::from_iter(origin.steps.iter().map(Step::to_string)));
        entry["version"] = value(i64::from(RANDOM_VERSION));
    }
    entry
}

/// A generator's name without its ending, unless another file shares that.
fn short_name(generator: &Program) -> &str {
    let folder = generator.path.parent().and_then(|own| own.read_dir().ok());
    let siblings = folder.into_iter().flatten().flatten();
    let alike = siblings.filter(|file| file.path().file_stem() == generator.path.file_stem());
    match generator.name.rsplit_once('.') {
        Some((stem, _)) if alike.count() == 1 => stem,
        _ => &generator.name,
    }
}
