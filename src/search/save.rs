//! Adds tests to a problem: short ones as files, long ones as recipes in its spec.

use std::collections::HashSet;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value, value};

use super::input::{Base, Origin};
use super::{Input, Lab};
use crate::declaration::RANDOM_VERSION;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{Problem, Program};
use crate::read::native::SPEC_NAME;

/// A longer input is saved as a recipe, if it has one.
const TYPED_BYTES: usize = 8 << 10;

pub struct NewTest {
    /// Its name, less `secret/`.
    pub stem: String,
    pub input: Input,
    /// Becomes a comment above a recipe.
    pub reason: String,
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
    if Names::of(problem).is_taken(stem) {
        return Err(
            Diagnostic::error(format!("there is already a test called secret/{stem}"))
                .help("choose another name"),
        );
    }
    Ok(stem.to_owned())
}

/// The names that a problem's tests have.
pub(super) struct Names<'a> {
    problem: &'a Problem,
    taken: HashSet<String>,
}

impl Names<'_> {
    pub fn of(problem: &Problem) -> Names<'_> {
        Names {
            problem,
            taken: problem
                .tests
                .iter()
                .map(|test| test.name.to_lowercase())
                .collect(),
        }
    }

    fn is_taken(&self, stem: &str) -> bool {
        let file = file_of(self.problem, stem);
        self.taken
            .contains(&format!("secret/{stem}").to_lowercase())
            || file.exists()
            || file.with_extension("ans").exists()
    }

    /// `start` and the first number that makes it a new name.
    pub fn next(&mut self, start: &str) -> String {
        let stem = (1..)
            .map(|number| format!("{start}-{number}"))
            .find(|stem| !self.is_taken(stem))
            .unwrap_or_default();
        self.taken.insert(format!("secret/{stem}"));
        stem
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
            .filter(|_| self.input.len() > TYPED_BYTES)
    }
}

/// The groups whose validators accept an input, by name.
pub(super) fn subtasks_of(lab: &Lab, input: &Input) -> Vec<String> {
    let validators = &lab.problem.validators;
    let fits = |name: &String| {
        let own: Vec<usize> = (0..validators.len())
            .filter(|&index| validators[index].group.as_ref() == Some(name))
            .collect();
        own.is_empty() || lab.validate(&own, input).is_some()
    };
    let names: Vec<String> = lab
        .problem
        .scoring
        .iter()
        .flat_map(|scoring| &scoring.groups[1..])
        .map(|group| group.name.clone())
        .collect();
    // A subtask that no validator narrows may still be narrower, unless it is the last.
    let is_known = |name: &String| {
        Some(name) == names.last()
            || validators
                .iter()
                .any(|own| own.group.as_ref() == Some(name))
    };
    names
        .iter()
        .filter(|name| is_known(name) && fits(name))
        .cloned()
        .collect()
}

/// Adds all of the tests, or none.
pub fn save(lab: &Lab, tests: &[&NewTest]) -> Result<(), Diagnostic> {
    let problem = &lab.problem;
    let spec = std::fs::canonicalize(&problem.spec)
        .map_err(|error| Diagnostic::io("read", &problem.spec, error))?;
    let (raw, before) = (
        files::read_limited(&spec, files::MAX_TEXT_BYTES)?,
        files::read_text(&spec)?,
    );
    let mut document: DocumentMut = before
        .parse()
        .map_err(|error| Diagnostic::error(format!("{error}")).in_file(&problem.spec))?;
    for test in tests {
        if let Some(origin) = test.recipe() {
            add_recipe(&mut document, entry(problem, test, origin));
        }
        let subtasks = subtasks_of(lab, &test.input);
        if problem.scoring.is_some() && subtasks.is_empty() {
            return Err(Diagnostic::error(format!(
                "secret/{} fits no subtask, so nothing was saved",
                test.stem
            ))
            .in_file(&problem.spec));
        }
        join_subtasks(&mut document, &format!("secret/{}", test.stem), &subtasks);
    }
    lab.fault()?;

    let mut created = Vec::new();
    let mut write_all = || {
        for test in tests.iter().filter(|test| test.recipe().is_none()) {
            let file = file_of(problem, &test.stem);
            create(&file, &test.input).map_err(|error| Diagnostic::io("create", &file, error))?;
            created.push(file);
        }
        let after = document.to_string();
        if after == before {
            Ok(())
        } else {
            files::write(&spec, spelled_like(&raw, after))
        }
    };
    write_all().inspect_err(|_| {
        created
            .iter()
            .for_each(|file| drop(std::fs::remove_file(file)))
    })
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
fn spelled_like(original: &[u8], text: String) -> String {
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
        Base::Text(text) => {
            // On one line: a JSON string is a TOML string too.
            let line = serde_json::Value::from(text.as_str())
                .to_string()
                .parse::<Value>();
            entry["from"] = value(line.unwrap_or_else(|_| text.into()));
        }
        Base::Generator(command) => {
            entry["run"] =
                value(command.spelled(short_name(&problem.generators[command.generator])))
        }
    }
    if !origin.steps.is_empty() {
        entry["steps"] = value(
            origin
                .steps
                .iter()
                .map(ToString::to_string)
                .collect::<Array>(),
        );
        entry["version"] = value(i64::from(RANDOM_VERSION));
    }
    entry
}

/// A generator's name without its ending, unless another file shares that.
fn short_name(generator: &Program) -> &str {
    let siblings = generator
        .path
        .parent()
        .and_then(|folder| folder.read_dir().ok())
        .into_iter()
        .flatten()
        .flatten();
    let alike = siblings.filter(|file| file.path().file_stem() == generator.path.file_stem());
    let stem = generator
        .name
        .rsplit_once('.')
        .filter(|_| alike.count() == 1);
    stem.map_or(&generator.name, |(stem, _)| stem)
}

fn add_recipe(document: &mut DocumentMut, entry: Table) {
    match document
        .entry("generate")
        .or_insert(Item::ArrayOfTables(ArrayOfTables::new()))
    {
        Item::ArrayOfTables(entries) => entries.push(entry),
        Item::Value(Value::Array(entries)) => entries.push(entry.into_inline_table()),
        single => {
            let first = std::mem::take(single).into_table();
            *single = Item::ArrayOfTables(first.into_iter().chain([entry]).collect());
        }
    }
}

/// Names a test in each of `subtasks` whose patterns do not take it in already.
fn join_subtasks(document: &mut DocumentMut, test: &str, subtasks: &[String]) {
    let entries: Vec<&mut dyn TableLike> = match document.as_table_mut().get_mut("subtask") {
        Some(Item::ArrayOfTables(entries)) => entries.iter_mut().map(|entry| entry as _).collect(),
        Some(Item::Value(Value::Array(entries))) => entries
            .iter_mut()
            .filter_map(Value::as_inline_table_mut)
            .map(|entry| entry as _)
            .collect(),
        single => single
            .and_then(Item::as_table_like_mut)
            .into_iter()
            .collect(),
    };
    for entry in entries {
        if !subtasks
            .iter()
            .any(|name| entry.get("name").and_then(Item::as_str) == Some(name))
        {
            continue;
        }
        let patterns = entry.entry("tests").or_insert(value(Array::new()));
        let takes = |pattern: &str| {
            globset::Glob::new(pattern).is_ok_and(|glob| glob.compile_matcher().is_match(test))
        };
        if let Some(old) = patterns.as_value()
            && let Some(single) = old.as_str().filter(|single| !takes(single))
        {
            let mut array = Array::from_iter([single]);
            *array.decor_mut() = old.decor().clone();
            *patterns = Item::Value(array.into());
        }
        if let Some(patterns) = patterns
            .as_array_mut()
            .filter(|patterns| !patterns.iter().filter_map(Value::as_str).any(takes))
        {
            patterns.push(test);
            break_lines(patterns);
        }
    }
}

/// Gives each item of a long list a line, and leaves those that have one as they are.
fn break_lines(list: &mut Array) {
    const MOST_ON_A_LINE: usize = 4;
    let starts_line = |item: &Value| {
        let before = item.decor().prefix().and_then(|text| text.as_str());
        before.is_some_and(|text| text.contains('\n'))
    };
    if list.len() <= MOST_ON_A_LINE && !list.iter().any(starts_line) {
        return;
    }
    for item in list.iter_mut().filter(|item| !starts_line(item)) {
        item.decor_mut().set_prefix("\n  ");
    }
    list.set_trailing_comma(true);
    if list
        .trailing()
        .as_str()
        .is_none_or(|text| !text.contains('\n'))
    {
        list.set_trailing("\n");
    }
}
