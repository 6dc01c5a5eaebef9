//! Puts the packages of several problems together as a target takes a contest.
//!
//! Nothing is made up: a setting that `[contest]` lacks is left out, and the setter is told its key.

use std::sync::Arc;

use super::package::{Body, Package};
use super::yaml::{self, Map};
use super::{Destination, DomjudgeVersion, Options, Target, dmoj, names, polygon};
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
        let folder = match target {
            Target::Cms => names::of_task(problem),
            _ => folder_name(&problem.name, target),
        };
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

fn folder_name(name: &str, target: Target) -> String {
    match target {
        Target::Kattis | Target::KattisLegacy | Target::Hydro => names::identifier(name),
        Target::Dmoj => dmoj::code(name),
        Target::Polygon => polygon::short_name(name),
        Target::Domjudge | Target::Cms => names::stem(name),
    }
}

/// What is written for the members' packages: a contest, or else the one problem.
pub fn assemble(
    members: &[Member],
    mut packages: Vec<Package>,
    is_contest: bool,
    options: &Options,
    destination: &Destination,
) -> (Package, Vec<Diagnostic>) {
    let target = options.target;
    if !is_contest {
        return single(&members[0], packages.swap_remove(0), target, destination);
    }
    let decimals = packages.iter().map(|package| package.score_decimals).max();
    let (mut whole, mut warnings) = (Package::default(), Vec::new());
    for (Member { folder, .. }, package) in members.iter().zip(packages) {
        match target {
            Target::Domjudge => whole.add(format!("{folder}.zip"), Body::Archive(package)),
            Target::Polygon => whole.nest(&format!("problems/{folder}"), package),
            _ => whole.nest(folder, package),
        }
    }
    let contest = &members[0].problem.config.contest;
    let title = contest.title.clone().unwrap_or_else(|| destination.stem());
    match target {
        Target::Kattis | Target::KattisLegacy => whole.add("problems.yaml", problems_yaml(members)),
        Target::Domjudge => {
            whole.add("problems.yaml", problems_yaml(members));
            // It creates empty problems, and that page then refuses each zip as a second one.
            let order = Diagnostic::warning(
                "do not import problems.yaml on DOMjudge's Import / export page",
            );
            warnings.push(order.help(
                "each zip brings its own letter; problems.yaml is for tools that use the API",
            ));
            if let Some(yaml) = domjudge_contest(&title, members, options.domjudge, &mut warnings) {
                whole.add("contest.yaml", yaml);
            }
        }
        Target::Polygon => whole.add("contest.xml", polygon::contest_xml(&title, members)),
        Target::Cms => {
            let yaml = cms_contest(&title, members, decimals.unwrap_or(0), &mut warnings);
            whole.add("contest.yaml", yaml);
        }
        Target::Dmoj | Target::Hydro => {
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
    }
    (whole, warnings)
}

/// One problem, which some judges know by the name of its folder, and look for in a zip's folder.
fn single(
    member: &Member,
    package: Package,
    target: Target,
    destination: &Destination,
) -> (Package, Vec<Diagnostic>) {
    let (name, mut warnings) = (destination.stem(), Vec::new());
    let rule = match target {
        Target::Kattis | Target::KattisLegacy => Some("only lower-case letters and digits"),
        Target::Dmoj => Some("at most 20 lower-case letters and digits"),
        _ => None,
    };
    let proper = folder_name(&name, target);
    if let Some(rule) = rule.filter(|_| name != proper) {
        let message = format!(
            "{} takes {rule} in a package's name, and not `{name}`",
            target.name()
        );
        warnings.push(Diagnostic::warning(message).help(format!("call it {proper}")));
    }
    let folder = match target {
        Target::Kattis | Target::KattisLegacy if destination.is_zip() => &name,
        Target::Hydro if destination.is_zip() => &member.folder,
        _ => return (package, warnings),
    };
    let mut whole = Package::default();
    whole.nest(folder, package);
    (whole, warnings)
}

fn problems_yaml(members: &[Member]) -> String {
    let entry = |member: &Member| {
        Map::new()
            .with("id", &*member.folder)
            .with("label", &*member.letter)
            .with("name", &*member.problem.about.title)
    };
    yaml::text(&members.iter().map(entry).collect::<Vec<_>>())
}

fn identifier(title: &str) -> String {
    names::stem(title).to_ascii_lowercase()
}

/// A warning that names the keys for the contest's times which are not set.
fn missing_times(contest: &Contest, consequence: &str) -> Diagnostic {
    let (keys, example) = match (&contest.start, contest.duration) {
        (None, None) => (
            "`start` and `duration`",
            "start = 2027-03-01T10:00:00+01:00 and duration = \"5h\"",
        ),
        (None, _) => ("`start`", "start = 2027-03-01T10:00:00+01:00"),
        _ => ("`duration`", "duration = \"5h\""),
    };
    Diagnostic::warning(format!(
        "[contest] in setter.toml lacks {keys}, so {consequence}"
    ))
    .help(format!("add, for example, {example}"))
}

fn domjudge_contest(
    title: &str,
    members: &[Member],
    version: DomjudgeVersion,
    warnings: &mut Vec<Diagnostic>,
) -> Option<Map> {
    let contest = &members[0].problem.config.contest;
    let (Some(start), Some(duration)) = (&contest.start, contest.duration) else {
        warnings.push(missing_times(
            contest,
            "there is no contest.yaml: make the contest in DOMjudge",
        ));
        return None;
    };
    if contest.penalty.is_some() && version < DomjudgeVersion::V10 {
        let message = "before version 10, DOMjudge applies the penalty in contest.yaml to every contest on the server";
        warnings.push(
            Diagnostic::warning(message)
                .help("remove `penalty` from [contest] to keep the server's"),
        );
    }
    let is_scored = members
        .iter()
        .any(|member| member.problem.scoring.is_some());
    let (hours, seconds) = (duration.as_secs() / 3600, duration.as_secs() % 3600);
    Some(
        Map::new()
            .with("id", identifier(title))
            .with("name", title)
            .with("start_time", &*start.text)
            .with(
                "duration",
                format!("{hours}:{:02}:{:02}", seconds / 60, seconds % 60),
            )
            .with("public", contest.public)
            .maybe("penalty_time", contest.penalty)
            .maybe("scoreboard_type", is_scored.then_some("score")),
    )
}

fn cms_contest(
    title: &str,
    members: &[Member],
    decimals: u32,
    warnings: &mut Vec<Diagnostic>,
) -> Map {
    let contest = &members[0].problem.config.contest;
    let mut yaml = Map::new()
        .with("name", identifier(title))
        .with("description", title);
    if let Some(start) = &contest.start {
        yaml.set("start", start.unix);
    }
    match (&contest.start, contest.duration) {
        (Some(start), Some(duration)) => yaml.set("stop", start.unix + duration.as_secs() as i64),
        (Some(_), None) => warnings.push(missing_times(contest, "CMS will not end the contest")),
        (None, _) => warnings.push(missing_times(
            contest,
            "CMS will take the contest to be running",
        )),
    }
    let tasks: Vec<&str> = members.iter().map(|member| &*member.folder).collect();
    yaml.with("score_precision", decimals)
        .with("token_mode", "disabled")
        .with("tasks", tasks)
        .with("users", Vec::<Map>::new())
}
