//! A problem's scoring, in the terms that targets share.

use std::collections::BTreeSet;

use super::job::{Job, Planned};
use crate::problem::{PartialScores, PointsScale, Subtask, SubtaskRule};

pub struct Grading {
    /// Empty for a pass-fail problem. Only a problem that `gives_parts` has the rule `Min`.
    pub subtasks: Vec<Subtask>,
    /// Whether the checker or interactor may give a test part of its points.
    pub gives_parts: bool,
}

/// Tests that earn `points` times the lowest share that one of them gets.
pub struct Block {
    pub points: f64,
    pub tests: Vec<usize>,
}

impl Grading {
    pub fn of(job: &Job) -> Planned<Grading> {
        let gives_parts = gives_parts(job);
        let mut subtasks = match &job.problem.scoring {
            Some(scoring) => scoring.subtasks().map_err(|reason| job.refusal(reason))?,
            None => Vec::new(),
        };
        for subtask in &mut subtasks {
            subtask.tests.sort_by_key(|&(test, _)| test);
            if !gives_parts && (subtask.rule == SubtaskRule::Min || subtask.tests.len() == 1) {
                subtask.rule = SubtaskRule::AllOrNothing;
            }
            if subtask.rule == SubtaskRule::Min && !is_even(subtask) {
                return job.refuse(format!(
                    "`{}` takes the minimum of tests with different points",
                    subtask.name
                ));
            }
        }
        for (test, given) in gave_points(job) {
            let mut members = subtasks.iter().flat_map(|subtask| &subtask.tests);
            let is_exceeded = |worth: f64| worth > 0.0 && given > worth * (1.0 + 1e-9);
            if members.any(|&(own, worth)| own == test && is_exceeded(worth)) {
                return job.refuse(format!(
                    "the checker gives {} more points than it is worth",
                    job.problem.tests[test].name
                ));
            }
        }
        Ok(Grading {
            subtasks,
            gives_parts,
        })
    }

    pub fn is_scored(&self) -> bool {
        !self.subtasks.is_empty()
    }

    pub fn total(&self) -> f64 {
        self.subtasks.iter().map(|subtask| subtask.points).sum()
    }

    /// For a judge that keeps only so many decimals: rounds some points up and some down, so that
    /// those of each subtask, and of the whole problem, still add up. Says whether any changed.
    pub fn round_to(&mut self, decimals: u32) -> bool {
        let scale = 10_f64.powi(decimals as i32);
        let (mut exact, mut dealt, mut has_changed) = (0.0, 0.0, false);
        let mut deal = |points: f64| {
            has_changed |= !has_decimals(points, decimals);
            exact += points * scale;
            let steps = exact.round() - dealt;
            dealt += steps;
            steps
        };
        for subtask in &mut self.subtasks {
            let mut steps = 0.0;
            if subtask.rule != SubtaskRule::Sum {
                steps = deal(subtask.points);
            }
            for (_, points) in &mut subtask.tests {
                if subtask.rule == SubtaskRule::Sum {
                    let own = deal(*points);
                    steps += own;
                    *points = own / scale;
                } else {
                    *points = steps / scale;
                }
            }
            subtask.points = steps / scale;
        }
        has_changed
    }

    /// Whether a part of a test's points can count.
    pub fn counts_parts(&self) -> bool {
        let takes_parts = |subtask: &Subtask| subtask.rule != SubtaskRule::AllOrNothing;
        self.gives_parts && self.subtasks.iter().any(takes_parts)
    }

    /// The subtasks that this one requires, however indirectly.
    pub fn required(&self, subtask: &Subtask) -> BTreeSet<usize> {
        let (mut found, mut waiting) = (BTreeSet::new(), subtask.requires.clone());
        while let Some(next) = waiting.pop() {
            if found.insert(next) {
                waiting.extend(&self.subtasks[next].requires);
            }
        }
        found
    }

    pub fn required_tests(&self, subtask: &Subtask) -> BTreeSet<usize> {
        self.required(subtask)
            .into_iter()
            .flat_map(|required| tests_of(&self.subtasks[required]))
            .collect()
    }

    /// Its own tests and those that it requires, in test order.
    pub fn all_tests(&self, subtask: &Subtask) -> Vec<usize> {
        let mut tests = self.required_tests(subtask);
        tests.extend(tests_of(subtask));
        tests.into_iter().collect()
    }

    /// For a judge with requirements: all that a subtask can be made to require, and the tests that
    /// it then still needs of its own, of which there is at least one.
    pub fn without_repeats(&self, index: usize) -> (BTreeSet<usize>, Vec<(usize, f64)>) {
        let subtask = &self.subtasks[index];
        let mut required = self.required(subtask);
        if subtask.rule != SubtaskRule::AllOrNothing {
            return (required, subtask.tests.clone());
        }
        let all = self.all_tests(subtask);
        let is_inside = |other: &Subtask| {
            self.all_tests(other)
                .iter()
                .all(|test| all.binary_search(test).is_ok())
        };
        required.extend((0..index).filter(|&earlier| is_inside(&self.subtasks[earlier])));
        let covered: BTreeSet<usize> = required
            .iter()
            .flat_map(|&other| tests_of(&self.subtasks[other]))
            .collect();
        let mut own = subtask.tests.clone();
        own.retain(|(test, _)| !covered.contains(test));
        if own.is_empty() {
            own.extend(subtask.tests.last());
        }
        (required, own)
    }

    /// A subtask for a judge that knows only minimums: requirements become tests of each block.
    pub fn blocks(&self, subtask: &Subtask) -> Vec<Block> {
        if subtask.rule != SubtaskRule::Sum {
            return vec![Block {
                points: subtask.points,
                tests: self.all_tests(subtask),
            }];
        }
        let required = self.required_tests(subtask);
        let block = |&(test, points)| Block {
            points,
            tests: required.union(&[test].into()).copied().collect(),
        };
        subtask.tests.iter().map(block).collect()
    }

    /// The tests that are in no subtask.
    pub fn unscored(&self, job: &Job) -> Vec<usize> {
        let scored: BTreeSet<usize> = self.subtasks.iter().flat_map(tests_of).collect();
        (0..job.problem.tests.len())
            .filter(|test| !scored.contains(test))
            .collect()
    }

    /// What the tests in no subtask earn together, on a judge that always gives points.
    pub fn unscored_points(&self) -> f64 {
        if self.is_scored() { 0.0 } else { 100.0 }
    }

    /// For a judge that calls the checker alike on every test: `None` if a part of the points can
    /// count as a rejection, or else what each test is worth (0 if that varies and does not matter).
    pub fn uniform_worth(&self, job: &Job) -> Planned<Option<f64>> {
        if !self.counts_parts() {
            return Ok(None);
        }
        let mut scored = self.subtasks.iter().filter(|subtask| subtask.points > 0.0);
        if let Some(strict) = scored.find(|subtask| {
            subtask.rule == SubtaskRule::AllOrNothing || !subtask.requires.is_empty()
        }) {
            let reason = format!(
                "`{}` needs tests passed in full while other subtasks take parts of points, and \
                 this judge cannot tell the checker which is which",
                strict.name
            );
            let help = "give each subtask `scoring = \"min\"`, and list the tests that it requires among its own";
            return job.refuse_with(reason, help);
        }
        let members = self.subtasks.iter().flat_map(|subtask| &subtask.tests);
        let worths = members.map(|&(_, points)| points);
        let worths: Vec<f64> = worths.filter(|&points| points > 0.0).collect();
        if worths.windows(2).all(|pair| pair[0] == pair[1]) {
            return Ok(Some(worths.first().copied().unwrap_or(0.0)));
        }
        if job.problem.judging.partial_scores() == PartialScores::Points
            || gave_points(job).next().is_some()
        {
            return job.refuse(
                "the checker gives points, not a fraction, and this judge does not tell it what a \
                 test is worth",
            );
        }
        Ok(Some(0.0))
    }
}

pub fn tests_of(subtask: &Subtask) -> Vec<usize> {
    subtask.tests.iter().map(|&(test, _)| test).collect()
}

/// Whether so many decimals hold the points in full.
pub fn has_decimals(points: f64, decimals: u32) -> bool {
    let steps = points * 10_f64.powi(decimals as i32);
    (steps - steps.round()).abs() < 1e-6
}

/// Whether all its tests are worth the same.
pub fn is_even(subtask: &Subtask) -> bool {
    subtask.tests.windows(2).all(|pair| pair[0].1 == pair[1].1)
}

/// The largest testlib `points` that mean a fraction of the test's points.
pub fn fractions_up_to(job: &Job) -> f64 {
    if job.problem.judging.points == PointsScale::FractionOrAbsolute {
        1.0
    } else {
        0.0
    }
}

/// The testlib `points` that are all of a test's points, unless that is what the test is worth.
pub fn full_points(job: &Job) -> Option<f64> {
    (job.problem.judging.points == PointsScale::Percent).then_some(100.0)
}

/// Whether the jury's programs have the means to give a part of a test's points, or did give one.
fn gives_parts(job: &Job) -> bool {
    let mut outcomes = job.judged.iter().flat_map(|judged| &judged.outcomes);
    job.problem.judging.partial_scores() != PartialScores::No
        || outcomes.any(|outcome| outcome.partial)
}

/// Each test on which a solution was given points and not a fraction, with those points.
fn gave_points<'a>(job: &'a Job) -> impl Iterator<Item = (usize, f64)> + 'a {
    let outcomes = job
        .judged
        .iter()
        .flat_map(|judged| judged.outcomes.iter().enumerate());
    outcomes.filter_map(|(test, outcome)| Some((test, outcome.points?)))
}
