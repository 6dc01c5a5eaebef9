//! Groups of tests and the points that they earn.

use std::collections::BTreeSet;

use crate::program::Program;

/// A tree of groups. A test may be a member of several, and still runs once.
#[derive(Clone, Debug)]
pub struct Scoring {
    /// The first is the root, whose score is the solution's. No group contains or requires itself,
    /// however indirectly.
    pub groups: Vec<Group>,
    /// Whether a lower score is better.
    pub minimize: bool,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    /// The most that it can earn, where that is known.
    pub points: Option<f64>,
    pub aggregate: Aggregate,
    pub verdict: GroupVerdict,
    /// Groups that must be passed in full for this one to earn anything.
    pub requires: Vec<usize>,
    /// Members after the first that fails do not count.
    pub stop_at_failure: bool,
    /// What a failed test earns.
    pub rejected_points: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Member {
    /// Earns `points` when accepted, unless the checker gives a fraction of them or its own score.
    Test {
        test: usize,
        points: f64,
    },
    Group(usize),
}

/// How a group's score follows from those of its members.
#[derive(Clone, Debug)]
pub enum Aggregate {
    /// The group's points if every member is accepted in full, and otherwise nothing.
    AllOrNothing,
    Sum,
    Min,
    Max,
    Average,
    /// A program reads a line `VERDICT SCORE` for each member, and prints one for the group.
    Scorer {
        program: Program,
        args: Vec<String>,
    },
}

/// How a group's verdict follows from those of its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroupVerdict {
    /// The worst failure (JE, RTE, MLE, TLE, OLE, WA) counts, and not the first.
    pub worst: bool,
    pub accept_if_any: bool,
    pub always_accept: bool,
}

/// A group as contestants and most judges know it: a flat list of tests.
#[derive(Clone, Debug)]
pub struct Subtask {
    /// Its index among the groups.
    pub group: usize,
    pub name: String,
    pub points: f64,
    pub rule: SubtaskRule,
    /// Each test, with the most that it earns.
    pub tests: Vec<(usize, f64)>,
    /// Indices of other subtasks.
    pub requires: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubtaskRule {
    AllOrNothing,
    Sum,
    Min,
}

impl Group {
    pub fn new(name: String, aggregate: Aggregate) -> Group {
        Group {
            name,
            members: Vec::new(),
            points: None,
            aggregate,
            verdict: GroupVerdict::default(),
            requires: Vec::new(),
            stop_at_failure: false,
            rejected_points: 0.0,
        }
    }
}

impl Scoring {
    /// The tests in a group and in the groups inside it, sorted.
    pub fn tests_of(&self, group: usize) -> Vec<usize> {
        let mut tests = Vec::new();
        for member in &self.groups[group].members {
            match *member {
                Member::Test { test, .. } => tests.push(test),
                Member::Group(inner) => tests.extend(self.tests_of(inner)),
            }
        }
        tests.sort_unstable();
        tests.dedup();
        tests
    }

    /// The tests that a group's score depends on: its own, and those of the groups that it requires.
    pub fn tests_needed_for(&self, group: usize) -> BTreeSet<usize> {
        let (mut waiting, mut seen, mut tests) = (vec![group], BTreeSet::new(), BTreeSet::new());
        while let Some(index) = waiting.pop() {
            if !seen.insert(index) {
                continue;
            }
            waiting.extend(&self.groups[index].requires);
            for member in &self.groups[index].members {
                match *member {
                    Member::Test { test, .. } => drop(tests.insert(test)),
                    Member::Group(inner) => waiting.push(inner),
                }
            }
        }
        tests
    }

    /// The scoring as a sum of flat subtasks, or the reason why it is not one.
    pub fn subtasks(&self) -> Result<Vec<Subtask>, String> {
        if self.minimize {
            return Err("the score is minimised".into());
        }
        let mut subtasks = Vec::new();
        self.flatten(0, &mut subtasks)?;
        let groups: Vec<usize> = subtasks.iter().map(|subtask| subtask.group).collect();
        for subtask in &mut subtasks {
            for required in &self.groups[subtask.group].requires {
                let position = groups.iter().position(|group| group == required);
                subtask.requires.push(position.ok_or_else(|| {
                    format!(
                        "group `{}` requires a group that is no subtask",
                        subtask.name
                    )
                })?);
            }
        }
        Ok(subtasks)
    }

    fn flatten(&self, index: usize, subtasks: &mut Vec<Subtask>) -> Result<(), String> {
        let group = &self.groups[index];
        let refuse = |reason: &str| Err(format!("group `{}` {reason}", group.name));
        if group.rejected_points != 0.0 {
            return refuse("gives points for failed tests");
        }
        let (mut tests, mut inner) = (Vec::new(), Vec::new());
        for member in &group.members {
            match *member {
                Member::Test { test, points } => tests.push((test, points)),
                Member::Group(group) => inner.push(group),
            }
        }
        let alone = group.members.len() <= 1;
        let rule = match &group.aggregate {
            Aggregate::Scorer { .. } => return refuse("is scored by a custom grader"),
            Aggregate::AllOrNothing => SubtaskRule::AllOrNothing,
            Aggregate::Min if inner.is_empty() => SubtaskRule::Min,
            _ if alone => SubtaskRule::Sum,
            Aggregate::Min => return refuse("takes the minimum of other groups"),
            Aggregate::Max => return refuse("takes the maximum of its members"),
            _ if group.stop_at_failure => return refuse("adds up only the tests before a failure"),
            Aggregate::Average if !inner.is_empty() => return refuse("averages other groups"),
            Aggregate::Average => {
                let count = tests.len() as f64;
                tests.iter_mut().for_each(|(_, points)| *points /= count);
                SubtaskRule::Sum
            }
            Aggregate::Sum => SubtaskRule::Sum,
        };
        let each = tests.iter().map(|&(_, points)| points);
        let points = match rule {
            SubtaskRule::AllOrNothing => group.points.unwrap_or(0.0),
            SubtaskRule::Sum => (each.sum::<f64>() * 1e9).round() / 1e9,
            SubtaskRule::Min => each.reduce(f64::min).unwrap_or(0.0),
        };
        if rule == SubtaskRule::AllOrNothing {
            tests = self
                .tests_of(index)
                .into_iter()
                .map(|test| (test, points))
                .collect();
            inner.clear();
        }
        if !inner.is_empty() && !group.requires.is_empty() {
            return refuse("holds other groups and has requirements of its own");
        }
        if !tests.is_empty() {
            let name = group.name.clone();
            subtasks.push(Subtask {
                group: index,
                name,
                points,
                rule,
                tests,
                requires: Vec::new(),
            });
        }
        inner
            .into_iter()
            .try_for_each(|group| self.flatten(group, subtasks))
    }
}
