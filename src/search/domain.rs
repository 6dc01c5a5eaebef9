//! The inputs that a search may make: those of the whole problem, or those of one subtask.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::feature::Feature;
use super::infer::Guess;
use crate::declaration::Declaration;
use crate::problem::{Member, Problem, Scoring};

#[derive(Default)]
pub struct Domain {
    pub subtask: Option<String>,
    /// Each input must pass all of these.
    pub validators: Vec<usize>,
    pub declaration: Option<Arc<Declaration>>,
    /// Set if the declaration was inferred from the tests. It then gives no recipes, and a valid
    /// input need not fit it.
    pub guess: Option<Guess>,
    /// The tests that a solution must pass to earn its points.
    pub tests: Vec<usize>,
    /// Every bound that a validator has named.
    pub bounds: Mutex<BTreeSet<Feature>>,
    /// Whether a validator has rejected anything, and so knows limits that the declaration does not.
    pub has_rejected: AtomicBool,
}

impl Domain {
    pub fn whole(problem: &Problem) -> Domain {
        Domain {
            validators: problem.general_validators(),
            declaration: problem.declaration(None).cloned(),
            tests: (0..problem.tests.len()).collect(),
            ..Domain::default()
        }
    }

    /// One for each subtask of which it is known what inputs belong to it. A subtask that no
    /// validator narrows may still be narrower than the problem, unless it is the last.
    pub fn subtasks(problem: &Problem) -> Vec<Domain> {
        let Some(scoring) = &problem.scoring else {
            return Vec::new();
        };
        let has_tests = |&group: &usize| {
            let mut members = scoring.groups[group].members.iter();
            members.any(|member| matches!(member, Member::Test { .. }))
        };
        let groups: Vec<usize> = (1..scoring.groups.len()).filter(has_tests).collect();
        let mut domains = Vec::new();
        for &group in &groups {
            let name = &scoring.groups[group].name;
            let mut validators = problem.general_validators();
            let general = validators.len();
            for (index, validator) in problem.validators.iter().enumerate() {
                if validator.group.as_ref() == Some(name) && !validators.contains(&index) {
                    validators.push(index);
                }
            }
            if validators.len() == general && groups.last() != Some(&group) {
                continue;
            }
            let declaration = problem.declaration(Some(name));
            domains.push(Domain {
                subtask: Some(name.clone()),
                validators,
                declaration: declaration.or(problem.declaration(None)).cloned(),
                tests: tests_to_pass(scoring, group).into_iter().collect(),
                ..Domain::default()
            });
        }
        domains
    }
}

/// Those of the group, and of the groups that it requires.
fn tests_to_pass(scoring: &Scoring, group: usize) -> BTreeSet<usize> {
    let mut tests = BTreeSet::new();
    let (mut seen, mut open) = (BTreeSet::from([group]), vec![group]);
    while let Some(group) = open.pop() {
        tests.extend(scoring.tests_of(group));
        let required = scoring.groups[group].requires.iter().copied();
        open.extend(required.filter(|&other| seen.insert(other)));
    }
    tests
}
