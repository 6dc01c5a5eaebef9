//! The letters and the order that a contest of packages gives its problems.
//!
//! A list names each problem as its folder or its archive is called, and no letter stands twice.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::xml::Element;
use super::yaml::Yaml;
use super::{Site, kattis};
use crate::diagnostic::{Diagnostic, Place};
use crate::files;
use crate::program::config::{Config, Contest};

/// A contest's list of its problems, in their order.
#[derive(Default)]
struct List {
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
    let names = ["contest.xml", "problems.yaml", "problemset.yaml"];
    let has_list = |folder: &&Path| names.iter().any(|name| folder.join(name).exists());
    match parent.parent().filter(has_list) {
        Some(above) if parent.ends_with("problems") => above,
        _ => parent,
    }
}

/// The configuration of `sites` with the letters of their contest in `folder`; `None` if it has
/// none, or a `setter.toml` has some. If the whole contest was named, no problem may be missing.
pub fn with_letters(
    folder: &Path,
    sites: &[&Site],
    is_whole: bool,
) -> Result<Option<Arc<Config>>, Diagnostic> {
    if sites.is_empty() || !sites[0].config.contest.problems.is_empty() {
        return Ok(None);
    }
    let list = List::read(folder, sites)?;
    if list.entries.is_empty() {
        return Ok(None);
    }
    let mut config = Config::clone(&sites[0].config);
    let contest = &mut config.contest;
    contest.title = contest.title.take().or(list.title);
    for entry in list.entries {
        let path = match entry.path(folder, sites) {
            Some(path) => path,
            None if is_whole => {
                let error = Diagnostic::error(format!("there is no problem `{}`", entry.name));
                let help = "add its package, or remove this entry";
                return Err(error.at(entry.place).help(help));
            }
            None => folder.join(&entry.name),
        };
        contest.places.insert(entry.letter.clone(), entry.place);
        contest.problems.push((entry.letter, path));
    }
    Ok(Some(Arc::new(config)))
}

/// Some problems in their contest's order. One alone has a letter only if it is given one.
pub fn in_order<T>(problems: Vec<T>, site: fn(&T) -> &Site) -> Vec<(Option<String>, T)> {
    let (config, is_alone) = (site(&problems[0]).config.clone(), problems.len() == 1);
    let mut ordered = Vec::new();
    for (letter, problem) in config.contest.lettered(problems, |own| &site(own).path) {
        let has_letter = !is_alone || config.contest.letter_of(&site(&problem).path).is_some();
        ordered.push((has_letter.then_some(letter), problem));
    }
    ordered
}

/// The error for a letter whose folder holds no problem.
pub fn missing(contest: &Contest, letter: &str, folder: &Path) -> Diagnostic {
    let message = if folder.exists() {
        format!("there is no problem in {}", folder.display())
    } else {
        format!("there is no folder {}", folder.display())
    };
    let error = Diagnostic::error(message).at(contest.places[letter].clone());
    error.help(format!("correct the path, or remove the letter {letter}"))
}

impl List {
    /// The list in `folder`, or else the letters that the packages give themselves.
    fn read(folder: &Path, sites: &[&Site]) -> Result<List, Diagnostic> {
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
            let (letter, earlier) = (&entry.letter, &list.entries[..index]);
            let message = if !is_letter(letter) {
                format!("`{letter}` cannot be a problem's letter; use letters and digits")
            } else if earlier.iter().any(|other| other.letter == *letter) {
                format!("two problems have the letter {letter}")
            } else {
                continue;
            };
            return Err(Diagnostic::error(message).at(entry.place.clone()));
        }
        Ok(list)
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
        let title = match tasks {
            Some(_) => root.get("description"),
            None => root.get("name"),
        };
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
            return Some(site.path.canonicalize().unwrap_or(site.path.clone()));
        }
        let name = &self.name;
        let real = |place: &str| folder.join(place).canonicalize().ok();
        real(&format!("problems/{name}"))
            .or_else(|| real(name))
            .or_else(|| real(&format!("{name}.zip")))
    }
}

fn is_letter(text: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_".contains(c);
    !text.is_empty() && text.chars().all(is_allowed)
}
