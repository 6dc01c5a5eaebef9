//! The letters and the order that a contest of packages gives its problems.
//!
//! A list names each problem as its folder or its archive is called, and no letter stands twice.

use std::path::{Path, PathBuf};

use super::xml::Element;
use super::yaml::Yaml;
use super::{Site, kattis};
use crate::diagnostic::{Diagnostic, Place};
use crate::files;
use crate::program::config::Config;

/// A contest's list of its problems, in their order.
#[derive(Default)]
pub struct List {
    title: Option<String>,
    entries: Vec<Entry>,
}

struct Entry {
    letter: String,
    name: String,
    place: Place,
}

/// The folder that would hold the list of a problem's contest.
pub fn folder_of(problem: &Path) -> &Path {
    let parent = problem.parent().unwrap_or(problem);
    let has_list = |folder: &&Path| {
        ["contest.xml", "problems.yaml", "problemset.yaml"]
            .iter()
            .any(|name| folder.join(name).exists())
    };
    match parent.parent().filter(has_list) {
        Some(above) if parent.ends_with("problems") => above,
        _ => parent,
    }
}

impl List {
    /// The list in `folder`, or else the letters that the packages give themselves.
    pub fn read(folder: &Path, sites: &[&Site]) -> Result<Option<List>, Diagnostic> {
        let mut list = List::default();
        let path = folder.join("contest.xml");
        if path.is_file() {
            list.add_polygon(&Element::read(&path)?);
        }
        for name in ["problems.yaml", "problemset.yaml", "contest.yaml"] {
            let path = folder.join(name);
            if path.is_file() {
                list.add_yaml(&Yaml::parse(&path, &files::read_text(&path)?)?)?;
            }
        }
        if list.entries.is_empty() {
            list.add_short_names(sites);
        }
        for (index, entry) in list.entries.iter().enumerate() {
            let letter = &entry.letter;
            let message = if !is_letter(letter) {
                format!("`{letter}` cannot be a problem's letter; use letters and digits")
            } else if list.entries[..index]
                .iter()
                .any(|other| other.letter == *letter)
            {
                format!("two problems have the letter {letter}")
            } else {
                continue;
            };
            return Err(Diagnostic::error(message).at(entry.place.clone()));
        }
        Ok(Some(list).filter(|list| !list.entries.is_empty()))
    }

    /// Refuses a list with a problem that is neither among `sites` nor on the disk.
    pub fn require_all(&self, folder: &Path, sites: &[&Site]) -> Result<(), Diagnostic> {
        match self
            .entries
            .iter()
            .find(|entry| entry.path(folder, sites).is_none())
        {
            Some(entry) => Err(
                Diagnostic::error(format!("there is no problem `{}`", entry.name))
                    .at(entry.place.clone())
                    .help("add its package, or remove this entry"),
            ),
            None => Ok(()),
        }
    }

    pub fn applied_to(self, config: &Config, folder: &Path, sites: &[&Site]) -> Config {
        let mut config = config.clone();
        let contest = &mut config.contest;
        contest.title = contest.title.take().or(self.title);
        for entry in self.entries {
            let path = entry
                .path(folder, sites)
                .unwrap_or_else(|| folder.join(&entry.name));
            contest.places.insert(entry.letter.clone(), entry.place);
            contest.problems.push((entry.letter, path));
        }
        config
    }

    fn add_polygon(&mut self, root: &Element) {
        let title = root.find("names/name").and_then(|name| name.get("value"));
        self.title = title.map(str::to_owned);
        for problem in root.all("problems/problem") {
            let url = problem.get("url").unwrap_or("").trim_end_matches('/');
            self.entries.push(Entry {
                letter: problem.get("index").unwrap_or("").to_owned(),
                name: url.rsplit('/').next().unwrap_or(url).to_owned(),
                place: *problem.error("").place,
            });
        }
    }

    /// Takes the title, and the problems unless an earlier file had them.
    fn add_yaml(&mut self, root: &Yaml) -> Result<(), Diagnostic> {
        let tasks = root.get("tasks").or(root.get("problemi"));
        let title = root.get(if tasks.is_some() {
            "description"
        } else {
            "name"
        });
        if let (None, Some(title)) = (&self.title, title) {
            self.title = title.text().ok().map(str::to_owned);
        }
        if !self.entries.is_empty() {
            return Ok(());
        }
        let problems = if root.is_list() {
            Some(root)
        } else {
            root.get("problems")
        };
        for problem in problems.map_or(&[][..], Yaml::items) {
            let letter = problem.get("label").or(problem.get("letter"));
            let name = problem.get("id").or(problem.get("short-name"));
            let (Some(letter), Some(name)) = (letter, name) else {
                return Err(problem.error("each problem needs an `id` and a `label`"));
            };
            self.add(letter.text()?.to_owned(), name)?;
        }
        // CMS has an order, and no letters.
        for (index, task) in tasks.map_or(&[][..], Yaml::items).iter().enumerate() {
            match ('A'..='Z').nth(index) {
                Some(letter) => self.add(letter.to_string(), task)?,
                None => self.add((index + 1).to_string(), task)?,
            }
        }
        Ok(())
    }

    fn add(&mut self, letter: String, name: &Yaml) -> Result<(), Diagnostic> {
        self.entries.push(Entry {
            letter,
            name: name.file_name()?.to_owned(),
            place: *name.error("").place,
        });
        Ok(())
    }

    /// DOMjudge's `short-name`s are letters only if each of several packages has its own.
    fn add_short_names(&mut self, sites: &[&Site]) {
        let mut entries: Vec<Entry> = Vec::new();
        for site in sites.iter().filter(|_| sites.len() > 1) {
            let Some(letter) = kattis::short_name(site) else {
                return;
            };
            if !is_letter(&letter) || entries.iter().any(|other| other.letter == letter) {
                return;
            }
            entries.push(Entry {
                letter,
                name: site.name.clone(),
                place: Place::file(&site.path),
            });
        }
        entries.sort_by_key(|entry| (entry.letter.len(), entry.letter.clone()));
        self.entries = entries;
    }
}

impl Entry {
    /// The real folder of its problem or, within an archive, the path by which that is known.
    fn path(&self, folder: &Path, sites: &[&Site]) -> Option<PathBuf> {
        if let Some(site) = sites.iter().find(|site| site.name == self.name) {
            return Some(
                site.path
                    .canonicalize()
                    .unwrap_or_else(|_| site.path.clone()),
            );
        }
        let name = &self.name;
        let places = [
            format!("problems/{name}"),
            name.clone(),
            format!("{name}.zip"),
        ];
        places
            .iter()
            .find_map(|place| folder.join(place).canonicalize().ok())
    }
}

fn is_letter(text: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || "-_".contains(c))
}
