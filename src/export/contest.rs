//! Puts the packages of several problems together as a target takes a contest.

use std::sync::Arc;

use super::package::{Body, Package};
use super::yaml::Map;
use super::{Destination, Target, cms, names, polygon};
use crate::diagnostic::Diagnostic;
use crate::problem::Problem;
use crate::program::config::Contest;

/// A problem as a part of a contest.
pub struct Member {
    pub problem: Arc<Problem>,
    pub letter: String,
    /// Whether the letter comes from `setter.toml`.
    pub is_listed: bool,
    /// What the target calls it: unique, and safe as a file name.
    pub folder: String,
}

/// The problems in the contest's order. Those that `setter.toml` gives no letter follow, with the
/// first free ones.
pub fn members(problems: &[Arc<Problem>], target: Target) -> Result<Vec<Member>, Diagnostic> {
    let mut members: Vec<Member> = Vec::new();
    let Some(first) = problems.first() else {
        return Ok(members);
    };
    let contest = &first.config.contest;
    for (letter, problem) in contest.lettered(problems.iter().collect(), |problem| &problem.path) {
        let folder = folder_name(problem, target);
        if let Some(other) = members
            .iter()
            .find(|other| other.folder.eq_ignore_ascii_case(&folder))
        {
            let (first, second) = (other.problem.path.display(), problem.path.display());
            let message = format!(
                "{first} and {second} would both be called {folder} by {}",
                target.name()
            );
            return Err(Diagnostic::error(message).help("rename one of the two folders"));
        }
        let is_listed = contest.letter_of(&problem.path).is_some();
        members.push(Member {
            problem: problem.clone(),
            letter,
            is_listed,
            folder,
        });
    }
    Ok(members)
}

fn folder_name(problem: &Problem, target: Target) -> String {
    match target {
        Target::Kattis | Target::KattisLegacy | Target::Dmoj | Target::Hydro => {
            names::identifier(&problem.name)
        }
        Target::Polygon => polygon::short_name(&problem.name),
        Target::Domjudge | Target::Cms => names::stem(&problem.name),
    }
}

/// What is written for the members' packages: a contest, or else the one problem.
pub fn assemble(
    members: &[Member],
    mut packages: Vec<Package>,
    is_contest: bool,
    target: Target,
    destination: &Destination,
) -> (Package, Vec<Diagnostic>) {
    let mut warnings = Vec::new();
    // Hydro looks for folders in a zip.
    let has_folders = is_contest || (target == Target::Hydro && destination.is_zip());
    if !has_folders {
        let name = destination.stem();
        if matches!(target, Target::Kattis | Target::KattisLegacy)
            && name != names::identifier(&name)
        {
            let message = format!(
                "Kattis tools take only lower-case letters and digits in a package's name, and not `{name}`"
            );
            warnings.push(
                Diagnostic::warning(message).help(format!("call it {}", names::identifier(&name))),
            );
        }
        return (packages.swap_remove(0), warnings);
    }
    let mut whole = Package::default();
    for (Member { folder, .. }, package) in members.iter().zip(packages) {
        match target {
            Target::Domjudge => whole.add(format!("{folder}.zip"), Body::Archive(package)),
            Target::Polygon => whole.nest(&format!("problems/{folder}"), package),
            _ => whole.nest(folder, package),
        }
    }
    let contest = &members[0].problem.config.contest;
    let id = contest
        .title
        .as_deref()
        .map_or("contest".to_owned(), |title| {
            names::stem(title).to_ascii_lowercase()
        });
    match target {
        Target::Kattis | Target::KattisLegacy => whole.add("problems.yaml", problems_yaml(members)),
        Target::Domjudge => {
            whole.add("problems.yaml", problems_yaml(members));
            whole.add("contest.yaml", domjudge_contest(contest, &id));
            warnings.push(
                Diagnostic::warning("the start and the duration in contest.yaml are made up")
                    .help("set them before you import it"),
            );
        }
        Target::Polygon => whole.add("contest.xml", polygon::contest_xml(contest, members)),
        Target::Cms => whole.add("contest.yaml", cms::contest_yaml(contest, &id, members)),
        Target::Dmoj | Target::Hydro if is_contest => {
            let order: Vec<String> = members
                .iter()
                .map(|member| format!("{} {}", member.letter, member.folder))
                .collect();
            warnings.push(Diagnostic::warning(format!(
                "{} makes contests on its site; the order is {}",
                target.name(),
                order.join(", ")
            )));
        }
        Target::Dmoj | Target::Hydro => {}
    }
    (whole, warnings)
}

fn problems_yaml(members: &[Member]) -> String {
    let entry = |member: &Member| {
        Map::new()
            .with("id", &*member.folder)
            .with("label", &*member.letter)
            .with("name", &*member.problem.about.title)
            .as_list_item()
    };
    members.iter().map(entry).collect()
}

fn domjudge_contest(contest: &Contest, id: &str) -> Map {
    let is_day = |date: &&str| {
        date.len() == 10
            && date.bytes().enumerate().all(|(at, byte)| {
                if at == 4 || at == 7 {
                    byte == b'-'
                } else {
                    byte.is_ascii_digit()
                }
            })
    };
    let day = contest
        .date
        .as_deref()
        .filter(is_day)
        .unwrap_or("2099-01-01");
    Map::new()
        .with("id", id)
        .with("name", contest.title.as_deref().unwrap_or("Contest"))
        .with("start_time", format!("{day}T10:00:00+00:00"))
        .with("duration", "5:00:00")
        .with("penalty_time", 20u64)
}
