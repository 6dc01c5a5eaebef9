//! The tests of a Polygon package, where each belongs to one group.

use std::collections::{BTreeMap, BTreeSet};

use super::xml::{Element, element};
use crate::export::grading::Grading;
use crate::export::job::{Job, Planned};
use crate::export::names;
use crate::export::package::Package;
use crate::problem::{InputSource, SubtaskRule};
use crate::units::show_number;

const MAX_TESTS: usize = 1000;

struct Group {
    name: String,
    /// `None` where each test earns its own.
    points: Option<f64>,
    tests: Vec<(usize, f64)>,
    requires: BTreeSet<usize>,
}

pub fn add(
    job: &Job,
    grading: &Grading,
    generators: &[Option<String>],
    package: &mut Package,
) -> Planned<Element> {
    let groups = groups(job, grading);
    let mut rows: Vec<(usize, Option<(&str, f64)>)> = (0..job.problem.tests.len())
        .map(|test| (test, None))
        .collect();
    if grading.is_scored() {
        rows.clear();
        for group in &groups {
            for &(test, points) in &group.tests {
                rows.push((test, Some((&group.name, points))));
            }
        }
        rows.sort_by_key(|&(test, _)| test);
    }
    if rows.len() > MAX_TESTS {
        let count = rows.len();
        return job.refuse(format!(
            "it has {count} tests, and Polygon takes {MAX_TESTS}"
        ));
    }
    let mut tests = element("tests");
    for (row, &(index, place)) in rows.iter().enumerate() {
        let test = &job.problem.tests[index];
        let is_repeat = row > 0 && rows[row - 1].0 == index;
        if is_repeat {
            job.warn("some tests are listed once for each of their subtasks, which Polygon's own site does not allow");
        }
        let (path, case) = (format!("tests/{:02}", row + 1), &job.cases[index]);
        package.add(format!("{path}.a"), job.output(&case.answer));
        package.add(path, job.input(&case.input));
        // A sample's own data is published, and so must hold no secret line.
        let is_sample = test.sample && !is_repeat && !job.has_headers();
        let command = command(job, &test.input, generators);
        if test.origin.is_some() {
            job.warn("stored tests go as they are, without the commands that once made them");
        }
        let method = match command {
            Some(_) => "generated",
            None => "manual",
        };
        tests = tests.child(
            element("test")
                .with("method", method)
                .maybe("cmd", command)
                .with("description", &test.name)
                .maybe("sample", is_sample.then_some(true))
                .maybe("group", place.map(|(group, _)| group))
                .maybe("points", place.map(|(_, points)| show_number(points, 12))),
        );
    }
    let listed = groups.iter().map(|group| {
        let required = group
            .requires
            .iter()
            .map(|&other| element("dependency").with("group", &groups[other].name));
        let (points_policy, feedback_policy) = match group.points {
            Some(_) => ("complete-group", "icpc"),
            None => ("each-test", "complete"),
        };
        element("group")
            .with("name", &group.name)
            .maybe("points", group.points.map(|points| show_number(points, 12)))
            .with("points-policy", points_policy)
            .with("feedback-policy", feedback_policy)
            .children(element("dependencies").children(required).if_filled())
    });
    Ok(element("testset")
        .with("name", "tests")
        .child(element("time-limit").text(job.milliseconds()))
        .child(element("memory-limit").text(job.problem.limits.memory))
        .child(element("test-count").text(rows.len()))
        .child(element("input-path-pattern").text("tests/%02d"))
        .child(element("answer-path-pattern").text("tests/%02d.a"))
        .child(tests)
        .children(element("groups").children(listed).if_filled()))
}

/// The command that makes an input, if Polygon would get the same from it.
fn command(job: &Job, input: &InputSource, generators: &[Option<String>]) -> Option<String> {
    let InputSource::Generated(run) = input else {
        return None;
    };
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-+=.,:/".contains(c);
    let is_word = |arg: &String| !arg.is_empty() && arg.chars().all(is_allowed);
    let has_own_constants = run
        .constants
        .as_deref()
        .is_some_and(|own| *own != job.problem.constants);
    let is_plain = run.files.is_empty()
        && run.retries.is_empty()
        && run.reads.is_empty()
        && job.problem.judging.headers.input.is_empty()
        && !has_own_constants
        && run.args.iter().all(is_word);
    let name = generators[run.generator].clone().filter(|_| is_plain)?;
    Some([&[name], &run.args[..]].concat().join(" "))
}

/// First a group for each subtask, then groups without points for the tests that several share
/// and for those that none has.
fn groups(job: &Job, grading: &Grading) -> Vec<Group> {
    let mut unique = names::Unique::default();
    let mut groups = Vec::new();
    let mut owners: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, subtask) in grading.subtasks.iter().enumerate() {
        let (requires, tests) = grading.without_repeats(index);
        tests
            .iter()
            .for_each(|&(test, _)| owners.entry(test).or_default().push(index));
        let points = (subtask.rule == SubtaskRule::AllOrNothing).then_some(subtask.points);
        groups.push(Group {
            name: unique.take(&names::stem(&subtask.name), ""),
            points,
            tests,
            requires,
        });
    }
    let mut shared: BTreeMap<Vec<usize>, Vec<usize>> = BTreeMap::new();
    for (test, owners) in owners.into_iter().filter(|(_, owners)| owners.len() > 1) {
        if owners
            .iter()
            .all(|&owner| groups[owner].points.is_some() && groups[owner].tests.len() > 1)
        {
            owners
                .iter()
                .for_each(|&owner| groups[owner].tests.retain(|member| member.0 != test));
            shared.entry(owners).or_default().push(test);
        }
    }
    let unscored = grading.unscored(job);
    shared.extend((grading.is_scored() && !unscored.is_empty()).then_some((Vec::new(), unscored)));
    for (owners, tests) in shared {
        let index = groups.len();
        for (position, group) in groups.iter_mut().enumerate() {
            let needs = |owner: &usize| *owner == position || group.requires.contains(owner);
            if owners.iter().any(needs) {
                group.requires.insert(index);
            }
        }
        let name = match owners[..] {
            [] => unique.take("samples", ""),
            _ => unique.take("shared", ""),
        };
        let tests = tests.into_iter().map(|test| (test, 0.0)).collect();
        groups.push(Group {
            name,
            points: Some(0.0),
            tests,
            requires: BTreeSet::new(),
        });
    }
    // A complete group earns the sum of its tests' points.
    for group in &mut groups {
        let Some(points) = group.points else { continue };
        let last = group.tests.len() - 1;
        for (at, member) in group.tests.iter_mut().enumerate() {
            member.1 = if at == last { points } else { 0.0 };
        }
    }
    groups
}
