//! BAPCtools' `generators/generators.yaml`, with its names and seeds.
//!
//! Files that are stored in `data/` are taken as they are, and the rules make the rest.

mod commands;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Package;
use super::data::{Case, Folder, PARTS, Rule};
use crate::diagnostic::Diagnostic;
use crate::program::Content;
use crate::read::yaml::Yaml;
use crate::read::{MAX_TESTS, start_of};
use commands::{count_values, counts_of};

/// The order in which BAPCtools numbers the folders at the top. Any others follow.
const TOP_ORDER: [&str; 6] = [
    "sample",
    "secret",
    "invalid_output",
    "invalid_answer",
    "invalid_input",
    "valid_output",
];

/// Those that are not read only add pictures and notes, or steer BAPCtools' own commands.
const FOLDER_KEYS: &str = "data include test_group.yaml testdata.yaml solution random_salt retries \
    generators version visualizer type gitignore_generated";
const TEST_KEYS: &str = "generate input copy count match yaml solution random_salt retries in ans \
    out interaction in.statement ans.statement in.download ans.download desc hint visualizer type";

/// The settings that an entry takes from the folders around it.
#[derive(Clone, Copy, Default)]
struct Inherited<'y> {
    solution: Option<&'y Yaml>,
    salt: Option<&'y Yaml>,
    retries: Option<&'y Yaml>,
}

type Cases = Vec<(String, Case)>;

struct Expansion<'p, 'a, 'y> {
    package: &'p mut Package<'a>,
    root: &'y Yaml,
    /// Tests in lists are numbered through the whole file.
    numbered: usize,
    width: usize,
    tests: usize,
    /// The tests under each key so far, for `include`; `None` where the key is not unique.
    known: BTreeMap<&'y str, Option<Cases>>,
    generators: BTreeMap<String, usize>,
    has_patterns: bool,
}

impl Package<'_> {
    pub(super) fn add_listed_tests(&mut self, data: &mut Folder) -> Result<(), Diagnostic> {
        let path = self.path("generators/generators.yaml");
        let Some(text) = self.site.read_text(&path)? else {
            return Ok(());
        };
        let root = Yaml::parse(&path, &text)?;
        root.entries()?;
        let mut expansion = Expansion {
            package: self,
            root: &root,
            numbered: 0,
            width: count_numbered(&root)?.to_string().len(),
            tests: 0,
            known: BTreeMap::new(),
            generators: BTreeMap::new(),
            has_patterns: false,
        };
        expansion.folder(&root, data, Path::new(""), Inherited::default())?;
        if expansion.has_patterns {
            self.skip(&path, "`match` patterns are not checked");
        }
        Ok(())
    }
}

impl<'y> Inherited<'y> {
    fn within(self, entry: &'y Yaml) -> Inherited<'y> {
        Inherited {
            solution: entry.entry("solution").or(self.solution),
            salt: entry.get("random_salt").or(self.salt),
            retries: entry.get("retries").or(self.retries),
        }
    }
}

impl<'y> Expansion<'_, '_, 'y> {
    /// Adds the tests of `yaml` to `folder`, and returns them with those of the folders inside.
    fn folder(
        &mut self,
        yaml: &'y Yaml,
        folder: &mut Folder,
        path: &Path,
        outer: Inherited<'y>,
    ) -> Result<Cases, Diagnostic> {
        let inherited = outer.within(yaml);
        self.package.warn_of_unknown_keys(Some(yaml), FOLDER_KEYS)?;
        if let Some(settings) = yaml.get("test_group.yaml").or(yaml.get("testdata.yaml")) {
            folder.settings = Some(settings.map_text(&|text| self.package.with_constants(text)));
        }
        let included = self.included(yaml)?;
        let (mut children, in_list) = children_of(yaml)?;
        if path.as_os_str().is_empty() {
            let position = |key| TOP_ORDER.iter().position(|top| *top == key);
            children.sort_by_key(|&(key, _)| position(key).unwrap_or(TOP_ORDER.len()));
        }
        let subfolders = children.iter().filter(|(_, child)| !is_test(child));
        let folder_width = subfolders.count().to_string().len();
        let (mut folders, mut own, mut all) = (0, Vec::new(), Vec::new());
        for (key, child) in children {
            let name_for = |number: usize, width: usize| {
                let name = match (in_list, key) {
                    (false, _) => key.to_owned(),
                    (true, "") => format!("{number:0width$}"),
                    (true, _) => format!("{number:0width$}-{key}"),
                };
                let plain =
                    !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\0']);
                if plain {
                    Ok(name)
                } else {
                    Err(child.error(format!("`{name}` cannot be the name of a file")))
                }
            };
            let mut cases = Vec::new();
            if is_test(child) {
                if child.is_map() {
                    self.package.warn_of_unknown_keys(Some(child), TEST_KEYS)?;
                }
                for (count, suffix) in counts_of(child)? {
                    if in_list {
                        self.numbered += 1;
                    }
                    let name = name_for(self.numbered, self.width)? + &suffix;
                    let stored = folder.cases.get(&name).cloned().unwrap_or_default();
                    let inherited = inherited.within(child);
                    let case = self.case(child, count, stored, &path.join(&name), inherited)?;
                    own.push((name.clone(), case.clone()));
                    cases.push((name, case));
                }
            } else {
                folders += 1;
                let name = name_for(folders, folder_width)?;
                let inner = folder.folders.entry(name.clone()).or_default();
                cases = self.folder(child, inner, &path.join(name), inherited)?;
            }
            self.count_tests(child, if is_test(child) { cases.len() } else { 0 })?;
            all.extend(cases.iter().cloned());
            self.known
                .entry(key)
                .and_modify(|known| *known = None)
                .or_insert(Some(cases));
        }
        self.merge(folder, own, path);
        for (name, case) in included {
            folder
                .cases
                .entry(name.clone())
                .or_insert_with(|| case.clone());
            all.push((name, case));
        }
        Ok(all)
    }

    fn count_tests(&mut self, entry: &Yaml, more: usize) -> Result<(), Diagnostic> {
        self.tests += more;
        if self.tests > MAX_TESTS {
            return Err(entry.error(format!(
                "this makes more than the limit of {MAX_TESTS} tests"
            )));
        }
        Ok(())
    }

    fn included(&mut self, yaml: &Yaml) -> Result<BTreeMap<String, Case>, Diagnostic> {
        let mut included = BTreeMap::new();
        for include in yaml.list("include") {
            let key = include.text()?;
            let cases = match self.known.get(key) {
                Some(Some(cases)) => cases,
                Some(None) => {
                    return Err(include.error(format!("several entries have the key `{key}`")));
                }
                None => {
                    let error =
                        include.error(format!("no earlier test or group has the key `{key}`"));
                    return Err(error.suggest(key, self.known.keys().copied()));
                }
            };
            included.extend(cases.iter().cloned());
            self.count_tests(include, cases.len())?;
        }
        Ok(included)
    }

    /// Puts the listed tests among the stored ones. Older versions of BAPCtools numbered them
    /// otherwise, so a stored test that differs only in its number stands for a listed one.
    fn merge(&mut self, folder: &mut Folder, listed: Cases, path: &Path) {
        let unnumbered = |name: &str| {
            name.trim_start_matches(|c: char| c.is_ascii_digit())
                .to_owned()
        };
        let names: BTreeSet<&String> = listed.iter().map(|(name, _)| name).collect();
        let mut unlisted = BTreeMap::<String, usize>::new();
        for name in folder.cases.keys().filter(|name| !names.contains(name)) {
            *unlisted.entry(unnumbered(name)).or_default() += 1;
        }
        let mut renumbered = false;
        for (name, case) in listed {
            match unlisted
                .get_mut(&unnumbered(&name))
                .filter(|left| **left > 0 && !folder.cases.contains_key(&name))
            {
                Some(left) => (*left, renumbered) = (*left - 1, true),
                None => drop(folder.cases.insert(name, case)),
            }
        }
        if renumbered {
            let path = self.package.path("data").join(path);
            self.package.warn(
                &path,
                "these stored tests are used, though generators.yaml numbers them otherwise",
            );
        }
    }

    fn case(
        &mut self,
        entry: &Yaml,
        count: i64,
        stored: Case,
        name: &Path,
        inherited: Inherited,
    ) -> Result<Case, Diagnostic> {
        let (command, copy) = if entry.is_map() || entry.is_null() {
            let command = entry.get("generate").or(entry.get("input"));
            (command, entry.get("copy"))
        } else if entry.text()?.ends_with(".in") {
            (None, Some(entry))
        } else {
            (Some(entry), None)
        };
        self.has_patterns |= entry.get("match").is_some();
        let is_stored = stored.parts.contains_key("in");
        let mut case = Case::default();
        if let Some(copy) = copy {
            self.copy(copy, &mut case, is_stored)?;
        }
        for part in PARTS {
            // A map is a link to another part, which only changes what a statement shows.
            if let Some(text) = entry.get(part).filter(|value| !value.is_map()) {
                let mut text = text.text()?.to_owned();
                if !text.is_empty() && !text.ends_with('\n') {
                    text.push('\n');
                }
                case.parts
                    .insert(part, Content::Literal(text.as_bytes().into()));
            }
        }
        if let Some(settings) = entry.get("yaml") {
            let settings = settings
                .text()
                .map_or(Ok(settings.clone()), |text| Yaml::parse(name, text))?;
            case.settings = Some(settings.map_text(&|text| self.package.with_constants(text)));
        }
        let generation =
            match command.map(|command| self.generation(command, count, entry, inherited)) {
                Some(Err(_)) if is_stored => None,
                generation => generation.transpose()?,
            };
        let differs = |part: &str| differ(case.parts.get(part), stored.parts.get(part));
        if differs("in") || differs("ans") {
            let message = format!(
                "data/{} is used as stored, though this entry differs from it",
                name.display()
            );
            let warning = Diagnostic::warning(message).help("run `bt generate`");
            self.package.problem.notes.push(entry.place(warning));
        }
        case.parts.extend(stored.parts);
        case.settings = case.settings.or(stored.settings);
        case.identity = if is_stored {
            stored.identity
        } else {
            vec![name.to_owned()]
        };
        case.rule = Some(Rule {
            entry: entry.clone(),
            generation,
            solution: inherited.solution.cloned(),
        });
        Ok(case)
    }

    fn copy(&self, copy: &Yaml, case: &mut Case, is_stored: bool) -> Result<(), Diagnostic> {
        let stem = copy.text()?.trim_end_matches(".in");
        let folder = self.package.path("generators");
        let file = |part: &str| folder.join(format!("{stem}.{part}"));
        for part in PARTS.into_iter().filter(|part| file(part).is_file()) {
            self.package.site.boundary.resolve(&file(part))?;
            case.parts.insert(part, Content::Exact(file(part)));
        }
        if file("yaml").is_file() {
            case.settings = Some(self.package.settings(&file("yaml"))?);
        }
        if case.parts.is_empty() && !is_stored {
            return Err(copy.error(format!("there is no generators/{stem}.in to copy")));
        }
        Ok(())
    }
}

fn differ(listed: Option<&Content>, stored: Option<&Content>) -> bool {
    let (Some(Content::Literal(listed)), Some(Content::Exact(stored))) = (listed, stored) else {
        return false;
    };
    start_of(stored, listed.len() + 1).is_some_and(|start| start != **listed)
}

fn is_test(entry: &Yaml) -> bool {
    let keys = ["generate", "input", "copy", "count", "match", "yaml"];
    let has = |key: &&str| entry.entry(key).is_some();
    !entry.is_map() || keys.iter().chain(&PARTS).any(has)
}

type Children<'a> = Vec<(&'a str, &'a Yaml)>;

/// The entries under `data`, and whether they are in a list, which numbers them.
fn children_of(folder: &Yaml) -> Result<(Children<'_>, bool), Diagnostic> {
    let Some(data) = folder.get("data").filter(|data| data.text() != Ok("")) else {
        return Ok((Vec::new(), false));
    };
    let mut children = Vec::new();
    for item in data.items() {
        children.extend(item.entries()?);
    }
    Ok((children, data.is_list()))
}

fn count_numbered(folder: &Yaml) -> Result<usize, Diagnostic> {
    let (children, in_list) = children_of(folder)?;
    let count = |(_, child): (&str, &Yaml)| match (is_test(child), in_list) {
        (true, true) => Ok(count_values(child)?.len()),
        (true, false) => Ok(0),
        (false, _) => count_numbered(child),
    };
    children.into_iter().map(count).sum()
}
