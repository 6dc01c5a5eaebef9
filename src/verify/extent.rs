//! Which tests a solution has to run on. That depends only on earlier verdicts, never on scheduling.

use crate::jury::Judgement;
use crate::problem::{
    Aggregate, Expectation, Group, Kind, Member, Problem, Scope, Solution, Timing, Verdict,
};

#[derive(Clone, Copy)]
pub enum Extent<'a> {
    All,
    Only(&'a [usize]),
    /// In test order, leaving out the tests that can no longer change anything.
    UntilDecided(&'a Solution),
    /// In test order until it has run out of time or memory in each group, then likewise from the
    /// smallest input up: neither order alone tells which tests are easy.
    WhileItCan,
}

/// What the verdicts so far have settled.
pub(super) struct Progress<'a> {
    groups: &'a [Group],
    extent: Extent<'a>,
    failures: Vec<Verdict>,
    /// Whether some run was slow enough to be stopped.
    was_stopped: bool,
    /// For each test, the groups that it is a member of.
    groups_of: Vec<Vec<usize>>,
    failed_groups: Vec<bool>,
}

impl<'a> Extent<'a> {
    pub(super) fn of(solution: &'a Solution) -> Extent<'a> {
        let needs_all = |expectation: &Expectation| {
            matches!(
                expectation,
                Expectation::Message { .. }
                    | Expectation::Tests {
                        scope: Scope::Tests { .. },
                        ..
                    }
            )
        };
        match solution.kind {
            _ if solution.expectations.iter().any(needs_all) => Extent::All,
            Kind::Accepted | Kind::Other => Extent::All,
            Kind::BruteForce => Extent::WhileItCan,
            _ => Extent::UntilDecided(solution),
        }
    }
}

impl<'a> Progress<'a> {
    pub fn new(problem: &'a Problem, extent: Extent<'a>) -> Progress<'a> {
        let groups: &[Group] = match &problem.scoring {
            Some(scoring) => &scoring.groups,
            None => &[],
        };
        let mut groups_of = vec![Vec::new(); problem.tests.len()];
        for (index, group) in groups.iter().enumerate() {
            for member in &group.members {
                if let Member::Test { test, .. } = member {
                    groups_of[*test].push(index);
                }
            }
        }
        Progress {
            groups,
            extent,
            failures: Vec::new(),
            was_stopped: false,
            groups_of,
            failed_groups: vec![false; groups.len()],
        }
    }

    pub fn note(&mut self, test: usize, judgement: &Judgement) {
        self.was_stopped |= judgement.stopped;
        if judgement.verdict != Verdict::Accepted {
            self.failures.push(judgement.verdict);
            for &group in &self.groups_of[test] {
                self.failed_groups[group] = true;
            }
        }
    }

    /// Allows one more failure, and remembers only which groups have failed.
    pub fn forgive(&mut self) {
        self.failures.clear();
    }

    pub fn needs(&self, test: usize) -> bool {
        let Some(last) = self.failures.last() else {
            return true;
        };
        let mut groups = self.groups_of[test].iter();
        let Extent::UntilDecided(solution) = self.extent else {
            return groups.any(|&group| !self.failed_groups[group]);
        };
        // A narrow miss says nothing of the margin, which a later test may well clear.
        if solution.timing == Timing::TooSlow && *last == Verdict::TimeLimit && !self.was_stopped {
            return true;
        }
        let awaits_verdict = |expectation: &Expectation| match expectation {
            Expectation::Tests {
                permitted,
                required,
                ..
            } if !required.is_empty() => self
                .failures
                .iter()
                .all(|failure| permitted.contains(failure) && !required.contains(failure)),
            _ => false,
        };
        let is_open = |&index: &usize| {
            let group = &self.groups[index];
            let takes_first = !group.verdict.worst && !group.verdict.accept_if_any;
            let is_settled_by_failure = group.stop_at_failure
                || (takes_first
                    && matches!(group.aggregate, Aggregate::AllOrNothing | Aggregate::Min));
            !(self.failed_groups[index] && is_settled_by_failure)
        };
        *last != Verdict::JudgeError
            && (solution.expectations.iter().any(awaits_verdict) || groups.any(is_open))
    }
}
