//! Holds an imported problem against its package.

use std::path::Path;

use super::solutions::Listing;
use super::test_data::Plan;
use crate::files;
use crate::problem::InputSource;
use crate::program::Program;
use crate::read::EXPORT_MARK;
use crate::report::SolutionReport;
use crate::units::{show_number, some_of};
use crate::verify::Verified;

/// What the formats' tools put in a package, and its spec says again.
const BOILERPLATE: &str = "problem.yaml problem.xml domjudge-problem.ini data tests check.cpp \
    check.exe check doall.sh doall.bat wipe.sh wipe.bat scripts statements statement-sections \
    files include attachments task.yaml task.yaml.orig input output att problem.json subtasks.json \
    solutions.json grader public info.toml hash.json params.h";

/// The report of a listed solution in the new problem.
pub fn report_of<'a>(result: &'a Verified, listing: &Listing) -> Option<&'a SolutionReport> {
    let mut reports = result.report.solutions.iter();
    reports.find(|report| report.name == listing.path)
}

/// The tests whose input or answer is not what it was, in one sentence.
pub fn changed_tests(source: &Verified, result: &Verified, plan: &Plan) -> Option<String> {
    let changed = plan.changed(source, result).into_iter();
    let changed: Vec<&String> = changed.map(|test| &plan.names[test]).collect();
    let why = "typed tests get LF line ends and a final newline";
    (!changed.is_empty() && !result.cases.is_empty())
        .then(|| format!("the exact bytes of {}, as {why}", some_of(&changed)))
}

/// The solutions whose first failure is another than it was.
pub fn changed_verdicts(source: &Verified, result: &Verified, listings: &[Listing]) -> Vec<String> {
    changes(source, result, listings, "gets", |report| {
        report
            .first_failure()
            .map_or("AC", |run| run.verdict.code())
            .to_owned()
    })
}

pub fn changed_scores(source: &Verified, result: &Verified, listings: &[Listing]) -> Vec<String> {
    changes(source, result, listings, "scores", |report| {
        show_number(report.score.unwrap_or(0.0), 4)
    })
}

fn changes(
    source: &Verified,
    result: &Verified,
    listings: &[Listing],
    verb: &str,
    show: impl Fn(&SolutionReport) -> String,
) -> Vec<String> {
    let change = |listing: &Listing| {
        let (old, new) = (
            &source.report.solutions[listing.source],
            report_of(result, listing)?,
        );
        old.verdict.and(new.verdict)?;
        let (old, new) = (show(old), show(new));
        (old != new).then(|| format!("{} now {verb} {new}, and not {old}", listing.path))
    };
    listings.iter().filter_map(change).collect()
}

fn stored_path(input: &InputSource) -> Option<&Path> {
    match input {
        InputSource::Stored(content) => content.path(),
        InputSource::Framed(framed) => stored_path(&framed.body),
        _ => None,
    }
}

/// The files and folders at the top of the package of which nothing was taken.
pub fn left_behind(source: &Verified) -> Option<String> {
    let problem = &source.problem;
    let inputs = problem
        .tests
        .iter()
        .filter_map(|test| stored_path(&test.input));
    let documents = problem
        .statements
        .iter()
        .chain(&problem.editorials)
        .map(|document| &*document.path);
    let used: Vec<&Path> = problem
        .programs()
        .map(|program| &*program.path)
        .chain(documents)
        .chain(inputs)
        .collect();
    let top = problem.spec.parent()?;
    let mut left = Vec::new();
    for entry in std::fs::read_dir(top).ok()?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let holds_header = |program: &Program| {
            let mut names = program.files.iter().map(|file| Path::new(&file.name));
            names.any(|own| own.starts_with(&name))
        };
        let is_known = files::is_litter(&name)
            || name == EXPORT_MARK
            || problem.programs().any(holds_header)
            || BOILERPLATE.split_whitespace().any(|known| known == name);
        if !is_known && !used.iter().any(|path| path.starts_with(top.join(&name))) {
            left.push(if entry.path().is_dir() {
                name + "/"
            } else {
                name
            });
        }
    }
    left.sort();
    (!left.is_empty())
        .then(|| format!("files that have no place in a problem: {}", left.join(", ")))
}
