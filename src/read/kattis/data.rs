//! The tree of files under `data/`.
//!
//! Only the files of tests and their settings are looked at, so scripts, pictures and links to
//! tools that were never checked out do no harm.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::problem::Generation;
use crate::program::Content;
use crate::read::yaml::Yaml;

const MAX_DEPTH: usize = 32;
const MAX_ENTRIES: usize = 1_000_000;

/// The endings of a test's files. The longer come first.
pub const PARTS: [&str; 8] = [
    "in.statement",
    "ans.statement",
    "in.download",
    "ans.download",
    "interaction",
    "in",
    "ans",
    "out",
];

/// What the tests in a folder at the top of `data/` are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Judged,
    InvalidInput,
    Output {
        accepted: bool,
    },
    Unchecked,
    /// Inputs for a testing tool, or finds of a fuzzer, which no judge sees.
    Unused,
}

pub fn role_of(folder: &str) -> Option<Role> {
    Some(match folder.strip_suffix('s').unwrap_or(folder) {
        _ if folder == "sample" || folder == "secret" => Role::Judged,
        "invalid_input" | "bad" => Role::InvalidInput,
        "invalid_output" => Role::Output { accepted: false },
        "valid_output" => Role::Output { accepted: true },
        "invalid_answer" => Role::Unchecked,
        "testing_tool_test" | "fuzz" => Role::Unused,
        _ => return None,
    })
}

#[derive(Default)]
pub struct Folder {
    /// Its `test_group.yaml` or `testdata.yaml`.
    pub settings: Option<Yaml>,
    pub cases: BTreeMap<String, Case>,
    pub folders: BTreeMap<String, Folder>,
}

/// The files that share a stem.
#[derive(Clone, Default)]
pub struct Case {
    pub parts: BTreeMap<&'static str, Content>,
    pub settings: Option<Yaml>,
    /// The same for all links to one input and answer.
    pub identity: Vec<PathBuf>,
    /// The entry of `generators.yaml` that describes it.
    pub rule: Option<Rule>,
}

#[derive(Clone)]
pub struct Rule {
    pub entry: Yaml,
    pub generation: Option<Generation>,
    /// The path of the solution that writes the answer; null where there is to be none.
    pub solution: Option<Yaml>,
}

/// What keeps links to folders from multiplying without end.
#[derive(Default)]
struct Walk {
    ancestors: Vec<PathBuf>,
    entries: usize,
}

impl Package<'_> {
    pub(super) fn read_data(&mut self) -> Result<Folder, Diagnostic> {
        let top = self.path("data");
        if !top.is_dir() {
            return Ok(Folder::default());
        }
        self.read_folder(&top, &mut Walk::default())
    }

    fn read_folder(&mut self, path: &Path, walk: &mut Walk) -> Result<Folder, Diagnostic> {
        let real = self.site.boundary.resolve(path)?;
        if walk.ancestors.contains(&real) {
            let looping = Diagnostic::error(format!("the link {} loops", path.display()));
            return Err(looping.in_file(path).help("remove it"));
        }
        let listed = self.site.list(path)?;
        walk.entries += listed.len();
        if walk.ancestors.len() > MAX_DEPTH || walk.entries > MAX_ENTRIES {
            let message =
                format!("data/ is over the limit of {MAX_ENTRIES} entries or {MAX_DEPTH} levels");
            return Err(Diagnostic::error(message).in_file(path));
        }
        walk.ancestors.push(real.clone());
        let mut folder = Folder::default();
        for (name, path) in &listed {
            if path.is_dir() {
                if name.ends_with(".files") {
                    self.problem.unsupported = Some("tests with `.files`");
                } else if walk.ancestors.len() > 1 || role_of(name).is_some() {
                    let inner = self.read_folder(path, walk)?;
                    folder.folders.insert(name.clone(), inner);
                } else if self.site.list(path)?.iter().any(|it| it.0.ends_with(".in")) {
                    let message = format!(
                        "data/{name} is neither sample nor secret, so its tests are not used"
                    );
                    self.skip(path, message);
                }
            } else if let Some((stem, part)) = split_part(name) {
                let target = if path.is_symlink() {
                    self.site.boundary.resolve(path)?
                } else {
                    real.join(name)
                };
                if !target.is_file() {
                    return Err(Diagnostic::error("this is not a regular file").in_file(path));
                }
                let case = folder.cases.entry(stem.to_owned()).or_default();
                case.parts.insert(part, Content::Exact(path.clone()));
                if part == "in" || part == "ans" {
                    case.identity.push(target);
                }
            }
        }
        for (name, path) in &listed {
            match name.strip_suffix(".yaml") {
                // In sorted order, the newer name comes first.
                Some("test_group" | "testdata") if folder.settings.is_none() => {
                    folder.settings = Some(self.settings(path)?);
                }
                Some("testdata") => {
                    self.warn(path, "this file is ignored beside a test_group.yaml")
                }
                Some(stem) if self.is_legacy() && folder.cases.contains_key(stem) => self.warn(
                    path,
                    "this file is ignored, as the legacy format has no settings for one test",
                ),
                Some(stem) if !self.is_legacy() => {
                    if let Some(case) = folder.cases.get_mut(stem) {
                        case.settings = Some(self.settings(path)?);
                    }
                }
                _ => {}
            }
        }
        walk.ancestors.pop();
        Ok(folder)
    }
}

fn split_part(name: &str) -> Option<(&str, &'static str)> {
    PARTS
        .iter()
        .find_map(|&part| Some((name.strip_suffix(part)?.strip_suffix('.')?, part)))
}
