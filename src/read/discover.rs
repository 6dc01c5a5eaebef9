//! Finds the problems under the paths that a user names.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{FORMATS, Reader, Site, archive, contest};
use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::Problem;
use crate::program::config::{self, Config};

/// An exported folder holds this file, which tells it from a package that someone wrote.
/// It is not hidden, as problemtools refuses a name that starts with a dot.
pub const EXPORT_MARK: &str = "exported-by-setter.txt";

/// No tree of problems is deeper than this.
const MAX_DEPTH: usize = 32;

/// A problem that has not been read yet.
#[derive(Clone, Debug)]
pub struct Found {
    pub site: Site,
    /// Or why it cannot be read, such as errors in the `setter.toml` above it.
    reader: Result<Reader, Vec<Diagnostic>>,
    unpacked: Option<Arc<TempDir>>,
}

type ConfigResult = Result<Arc<Config>, Vec<Diagnostic>>;

/// A folder that is a problem, or that was meant to be one.
type Candidate = (PathBuf, Result<Reader, Diagnostic>);

/// What a walk through a tree met.
#[derive(Default)]
struct Walked {
    problems: Vec<Candidate>,
    /// The folders that hold a `setter.toml`.
    configured: Vec<PathBuf>,
}

struct Search {
    built_in: Arc<Config>,
    configs: HashMap<PathBuf, ConfigResult>,
    seen: BTreeSet<PathBuf>,
    found: Vec<Found>,
}

impl Found {
    pub fn read(&self) -> Result<Problem, Vec<Diagnostic>> {
        let mut read = self.reader.clone()?(&self.site);
        if let (Err(errors), Some(_)) = (&mut read, &self.unpacked) {
            let Site { folder, path, .. } = &self.site;
            for error in errors {
                error.relocate(folder, path);
            }
        }
        Ok(Problem {
            unpacked: self.unpacked.clone(),
            ..read?
        })
    }
}

/// Every problem under `paths`, or the one that a path lies in. No paths mean the working directory.
pub fn discover(paths: &[PathBuf]) -> Result<Vec<Found>, Vec<Diagnostic>> {
    let mut search = Search::new();
    let here = [PathBuf::from(".")];
    for path in if paths.is_empty() { &here[..] } else { paths } {
        if !path.exists() {
            let help = "name a problem's folder, a folder of problems or a zipped package";
            let error = Diagnostic::error(format!("{} does not exist", path.display()));
            return Err(error.help(help).into());
        }
        if search.add_named(path)? == 0 {
            let help = "a problem is a folder with a problem.toml, or a package of another tool; \
                        `setter new DIR` starts one";
            let error = Diagnostic::error(format!("there is no problem in {}", path.display()));
            return Err(error.help(help).into());
        }
    }
    Ok(search.found)
}

/// The problems at `path` in the contest's order. One alone has a letter only if it is given one.
pub fn lettered(path: &Path) -> Result<Vec<(Option<String>, Found)>, Vec<Diagnostic>> {
    let found = discover(&[path.to_owned()])?;
    Ok(contest::in_order(found, |found| &found.site))
}

/// The configuration that applies in `folder`.
pub fn config_for(folder: &Path) -> ConfigResult {
    Search::new().config(Boundary::new(folder)?.top())
}

fn format_of(folder: &Path) -> Option<(&'static str, Reader)> {
    for format in &FORMATS {
        for &marker in format.markers {
            if folder.join(marker).symlink_metadata().is_ok() && format.suits(folder) {
                return Some((marker, format.reader));
            }
        }
    }
    None
}

pub fn is_problem(folder: &Path) -> bool {
    format_of(folder).is_some()
}

/// The name that a file was surely meant to have, where another letter case or `.txt` hides it.
fn meant_name(file: &Path) -> Option<&'static str> {
    let name = file.file_name()?.to_string_lossy();
    let folded = name.to_lowercase();
    let folded = folded.strip_suffix(".txt").unwrap_or(&folded);
    if folded == name {
        return None;
    }
    for format in &FORMATS {
        if let Some(&marker) = format.markers.iter().find(|marker| **marker == folded) {
            return format.suits(folder_of(file)).then_some(marker);
        }
    }
    (folded == config::FILE_NAME).then_some(config::FILE_NAME)
}

pub fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file()
        && (extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("kpp"))
}

fn folder_of(file: &Path) -> &Path {
    let parent = file
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

fn name_of(name: Option<&std::ffi::OsStr>) -> String {
    name.map_or("problem".into(), |name| name.to_string_lossy().into_owned())
}

impl Search {
    fn new() -> Search {
        Search {
            built_in: Arc::new(Config::built_in()),
            configs: HashMap::new(),
            seen: BTreeSet::new(),
            found: Vec::new(),
        }
    }

    /// Gives the number of problems that the path stands for.
    fn add_named(&mut self, path: &Path) -> Result<usize, Vec<Diagnostic>> {
        if is_archive(path) {
            let config = self.config(Boundary::new(folder_of(path))?.top())?;
            return self.add_archive(path, path, &config, true);
        }
        let named = if path.is_dir() { path } else { folder_of(path) };
        let real = Boundary::new(named)?.top().to_owned();
        let mut folders = Vec::new();
        if path.is_dir() {
            folders = self.problem_folders(named, &real)?;
        }
        let mut top = real.clone();
        if folders.is_empty() {
            for (levels, folder) in real.ancestors().enumerate() {
                if let Some((_, reader)) = format_of(folder) {
                    folders.push((named.join("../".repeat(levels)), Ok(reader)));
                    top = folder.to_owned();
                    break;
                }
            }
        }
        // A setter.toml marks the top of a tree, which problems in it may link into.
        let configured = self.config(&top).ok().and_then(|own| own.folder.clone());
        let boundary = Boundary::around(&configured.unwrap_or(top))?;
        let mut contests = BTreeMap::<PathBuf, Vec<usize>>::new();
        for (folder, reader) in &folders {
            // The folder of a letter may be gone.
            let known = folder.canonicalize().ok();
            let real = known.clone().unwrap_or_else(|| {
                files::normalize(&real.join(folder.strip_prefix(named).unwrap_or(folder)))
            });
            let mut folder = files::normalize(folder);
            if folder.as_os_str().is_empty() {
                folder.push(".");
            }
            if folder.canonicalize().ok() != known {
                folder = real.clone();
            }
            if self.seen.insert(real.clone()) {
                let (config, reader) = match self.config(&real) {
                    Ok(config) => (config, reader.clone().map_err(Vec::from)),
                    Err(errors) => (self.built_in.clone(), Err(errors)),
                };
                let site = Site {
                    name: name_of(real.file_name()),
                    path: folder.clone(),
                    folder,
                    boundary: boundary.clone(),
                    config,
                    allows_unlisted: false,
                };
                let contest = contest::folder_of(&real);
                if contest.starts_with(boundary.top()) {
                    let members = contests.entry(contest.to_owned()).or_default();
                    members.push(self.found.len());
                }
                self.found.push(Found {
                    site,
                    reader,
                    unpacked: None,
                });
            }
        }
        for (contest, members) in contests {
            let (shown, is_whole) = match contest.strip_prefix(&real) {
                Ok(below) => (files::normalize(&named.join(below)), true),
                Err(_) => (contest, false),
            };
            self.add_letters(&shown, &members, is_whole)?;
        }
        Ok(folders.len())
    }

    /// An archive holds one problem, folders of problems or, as a contest, an archive of each.
    fn add_archive(
        &mut self,
        file: &Path,
        shown: &Path,
        config: &Arc<Config>,
        may_nest: bool,
    ) -> Result<usize, Vec<Diagnostic>> {
        let unpacked = Arc::new(archive::unpack(file)?);
        let boundary = Boundary::new(unpacked.path())?;
        let top = boundary.top();
        let folders = walk(top, &mut Vec::new())?.problems;
        let (first, mut count) = (self.found.len(), folders.len());
        let mut contest = top.to_owned();
        if let Some((folder, _)) = folders.first().filter(|(folder, _)| folder != top) {
            contest = contest::folder_of(folder).to_owned();
        }
        for (folder, reader) in folders {
            let below = folder.strip_prefix(top).unwrap_or(&folder);
            let site = Site {
                name: name_of(below.file_name().or(shown.file_stem())),
                path: if count == 1 {
                    shown.to_owned()
                } else {
                    shown.join(below)
                },
                folder,
                boundary: boundary.clone(),
                config: config.clone(),
                allows_unlisted: false,
            };
            self.found.push(Found {
                site,
                reader: reader.map_err(Vec::from),
                unpacked: Some(unpacked.clone()),
            });
        }
        if count == 0 && may_nest {
            let all = boundary.files_under(top)?;
            for inner in all.iter().filter(|inner| is_archive(&inner.path)) {
                count += self.add_archive(&inner.path, &shown.join(&inner.name), config, false)?;
                contest = contest::folder_of(&inner.path).to_owned();
            }
        }
        let members = Vec::from_iter(first..self.found.len());
        if let Err(mut error) = self.add_letters(&contest, &members, true) {
            error.relocate(top, shown);
            return Err(error.into());
        }
        Ok(count)
    }

    /// Gives these of the found problems the letters of their contest in `folder`.
    fn add_letters(
        &mut self,
        folder: &Path,
        members: &[usize],
        is_whole: bool,
    ) -> Result<(), Diagnostic> {
        let site = |&index: &usize| &self.found[index].site;
        let sites: Vec<&Site> = members.iter().map(site).collect();
        if let Some(config) = contest::with_letters(folder, &sites, is_whole)? {
            for &index in members {
                self.found[index].site.config = config.clone();
            }
        }
        Ok(())
    }

    fn problem_folders(
        &mut self,
        named: &Path,
        real: &Path,
    ) -> Result<Vec<Candidate>, Vec<Diagnostic>> {
        let mut rules = Vec::new();
        if format_of(real).is_none() {
            let top = Boundary::around(real)?.top().to_owned();
            let configured = self.config(real)?.folder.clone();
            let above = real
                .ancestors()
                .skip(1)
                .filter(|above| above.starts_with(&top) || Some(*above) == configured.as_deref());
            for folder in above.collect::<Vec<_>>().into_iter().rev() {
                rules.extend(ignore_rules(folder)?);
            }
        }
        let shown = |folder: PathBuf| named.join(folder.strip_prefix(real).unwrap_or(&folder));
        let mut walked = walk(real, &mut rules)?;
        if format_of(real).is_none() {
            self.add_lettered(real, &mut walked);
        }
        let problems = walked.problems.into_iter();
        Ok(problems
            .map(|(folder, reader)| (shown(folder), reader))
            .collect())
    }

    /// A letter makes a problem part of the tree, whatever is ignored and wherever it lies.
    fn add_lettered(&mut self, top: &Path, walked: &mut Walked) {
        let real = |(folder, _): &Candidate| folder.canonicalize().ok();
        let mut met: BTreeSet<PathBuf> = walked.problems.iter().filter_map(real).collect();
        for configured in walked.configured.iter().map(PathBuf::as_path).chain([top]) {
            let Ok(config) = self.config(configured) else {
                continue;
            };
            let is_whole = config
                .folder
                .as_ref()
                .is_some_and(|own| own.starts_with(top));
            for (letter, folder) in &config.contest.problems {
                if !(is_whole || folder.starts_with(top)) || !met.insert(folder.clone()) {
                    continue;
                }
                let reader = match format_of(folder) {
                    Some((_, reader)) => Ok(reader),
                    None => Err(contest::missing(&config.contest, letter, folder)),
                };
                walked.problems.push((folder.clone(), reader));
            }
        }
    }

    /// The nearest `setter.toml` at or above a real folder.
    fn config(&mut self, folder: &Path) -> ConfigResult {
        if let Some(known) = self.configs.get(folder) {
            return known.clone();
        }
        let config = match folder.parent() {
            _ if folder.join(config::FILE_NAME).is_file() => {
                self.built_in.with_file(folder).map(Arc::new)
            }
            Some(parent) if !folder.join(".git").exists() => self.config(parent),
            _ => Ok(self.built_in.clone()),
        };
        self.configs.insert(folder.to_owned(), config.clone());
        config
    }
}

/// The problem folders at or under `top` that no rule excludes, by name.
fn walk(top: &Path, rules: &mut Vec<Gitignore>) -> Result<Walked, Vec<Diagnostic>> {
    let mut found = Walked::default();
    let walk = WalkDir::new(top).max_depth(MAX_DEPTH).sort_by_file_name();
    let mut walk = walk.into_iter().filter_entry(|entry| {
        entry.depth() == 0
            || entry.file_type().is_dir()
            || entry.path_is_symlink()
            || meant_name(entry.path()).is_some()
    });
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.path().is_some_and(|own| own.ends_with("lost+found")) => continue,
            Err(error) => {
                let help = "make it readable, or name it in `exclude` in setter.toml";
                return Err(Diagnostic::error(error.to_string()).help(help).into());
            }
        };
        let is_link = !entry.file_type().is_dir();
        let folder = entry.path();
        rules.retain(|rule| folder.starts_with(rule.path()));
        let is_excluded = |path: &Path, is_folder| {
            let mut rulings = rules.iter().rev().map(|rule| rule.matched(path, is_folder));
            let ruling = rulings.find(|ruling| !ruling.is_none());
            ruling.is_some_and(|ruling| ruling.is_ignore())
        };
        let is_hidden = files::is_litter(&entry.file_name().to_string_lossy())
            || folder.join("CACHEDIR.TAG").exists();
        let is_skipped = entry.depth() > 0 && (is_hidden || is_excluded(folder, true));
        if let Some(meant) = meant_name(entry.path())
            && folder.is_file()
            && !folder.with_file_name(meant).exists()
            && !is_excluded(folder, false)
        {
            let message = format!("this file is not read, as its name is not `{meant}`");
            let error = Diagnostic::error(message);
            let error = error.in_file(folder).help(format!("rename it to {meant}"));
            if meant == config::FILE_NAME {
                return Err(error.into());
            }
            let candidate = (folder_of(folder).to_owned(), Err(error));
            found.problems.push(candidate);
            continue;
        }
        match format_of(folder) {
            _ if is_skipped => {}
            Some((marker, _)) if entry.depth() > 0 && is_excluded(&folder.join(marker), false) => {}
            Some((_, reader)) => found.problems.push((folder.to_owned(), Ok(reader))),
            // A link counts only where it leads straight to a problem, so the walk cannot loop.
            None if is_link => {}
            None => {
                if folder.join(config::FILE_NAME).is_file() {
                    found.configured.push(folder.to_owned());
                }
                rules.extend(ignore_rules(folder)?);
                continue;
            }
        }
        if !is_link {
            walk.skip_current_dir();
        }
    }
    // Beside the problems themselves, an export is a copy of one and no further problem.
    let is_exported = |(folder, _): &Candidate| {
        let mut above = folder.ancestors().take_while(|above| *above != top);
        above.any(|above| above.join(EXPORT_MARK).exists())
    };
    if !top.join(EXPORT_MARK).exists() && !found.problems.iter().all(is_exported) {
        found.problems.retain(|candidate| !is_exported(candidate));
    }
    Ok(found)
}

/// What a folder's `.gitignore` and `setter.toml` exclude.
fn ignore_rules(folder: &Path) -> Result<Option<Gitignore>, Vec<Diagnostic>> {
    let mut rules = GitignoreBuilder::new(folder);
    // Like git, this passes over a file that it cannot read and lines that it cannot understand.
    rules.add(folder.join(".gitignore"));
    let file = folder.join(config::FILE_NAME);
    let invalid = |error: ignore::Error| {
        let error = Diagnostic::error(error.to_string()).in_file(&file);
        error.help("correct `exclude`")
    };
    // Its errors are reported with each problem that it applies to.
    if file.is_file()
        && let Ok(config) = Config::built_in().with_file(folder)
    {
        for pattern in &config.exclude {
            let pattern = pattern.trim_start_matches("./");
            rules.add_line(None, pattern).map_err(invalid)?;
        }
    }
    Ok(Some(rules.build().map_err(invalid)?).filter(|rules| !rules.is_empty()))
}
