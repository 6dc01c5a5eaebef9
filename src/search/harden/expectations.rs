//! Holds the listed solutions to their expectations on the old tests and the new ones together.
//!
//! The rule is that of `verify`, asked about the problem as it would be with the new tests. A draft
//! gets an objection if it breaks an expectation that held without it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::executor::block_on;

use super::drafts::Draft;
use crate::jury::{Contestant, Judgement, Jury, Rules};
use crate::problem::{
    Aggregate, AnswerSource, Expectation, InputSource, Kind, Member, Problem, Solution, Test,
    Verdict,
};
use crate::program::Content;
use crate::search::{Evaluator, Failure, save};
use crate::verify::{Extent, Row, Suite};

/// Once a solution that may be slow has run out of time, it gets only this on the longer drafts.
/// That shows a crash, and waiting for each of those runs would take longer than the search.
const BRIEF_LIMIT: Duration = Duration::from_millis(300);

pub enum Objection {
    RightSolutionFails(Box<Failure>),
    /// Such as "should score 30, but scores 0".
    Unmet {
        solution: String,
        message: String,
    },
}

/// One listed solution, with its results on the old tests and on the drafts accepted so far.
struct Check<'a> {
    evaluator: &'a Evaluator,
    /// That of the problem with every draft as a test.
    jury: &'a Jury,
    solution: &'a Solution,
    contestant: &'a Contestant,
    results: Vec<Option<Judgement>>,
    held_before: bool,
}

/// `subtasks` are those that each draft would join.
pub fn objections(
    evaluator: &Evaluator,
    drafts: &[Draft],
    subtasks: &[Vec<String>],
) -> Vec<Option<Objection>> {
    let problem = &evaluator.problem;
    let jury = Jury::forgetful(
        evaluator.jury.engine().clone(),
        Arc::new(with_tests(problem, subtasks)),
    );
    let solutions = evaluator.listed(&Vec::from_iter(0..problem.solutions.len()));
    let mut checks = Vec::new();
    for (index, contestant) in &solutions {
        checks.push(Check::new(
            evaluator,
            &jury,
            &problem.solutions[*index],
            contestant,
        ));
    }
    let quickest = drafts.iter().min_by_key(|draft| draft.candidate.time);
    let any_judgement =
        quickest.and_then(|own| evaluator.judge(&evaluator.reference, &own.candidate.case));
    let Some(any_judgement) = any_judgement else {
        return Vec::new();
    };
    let judged: Vec<_> = checks
        .iter()
        .map(|check| check.run_on(drafts, &any_judgement))
        .collect();

    let mut objections = Vec::new();
    for (index, draft) in drafts.iter().enumerate() {
        let test = problem.tests.len() + index;
        let mut found: Vec<Objection> = Vec::new();
        for (check, judged) in checks.iter().zip(&judged) {
            found.extend(check.objection(draft, test, &judged[index]));
        }
        if found.is_empty() {
            for (check, judged) in checks.iter_mut().zip(&judged) {
                check.results[test] = judged[index].clone();
            }
        }
        objections.push(
            found
                .into_iter()
                .min_by_key(|own| matches!(own, Objection::Unmet { .. })),
        );
    }
    objections
}

/// The problem with one more test for each list of subtasks. Only its scoring is of use.
fn with_tests(problem: &Problem, subtasks: &[Vec<String>]) -> Problem {
    let mut problem = problem.clone();
    let first = problem.tests.len();
    let nothing = InputSource::Stored(Content::Literal([].into()));
    let test = Test::new("a new test".into(), nothing, AnswerSource::Solution(0));
    problem.tests.resize(first + subtasks.len(), test);
    // The tests of a package are not saved, so they join none of its groups.
    if save::check_problem(&problem).is_err() {
        return problem;
    }
    for group in problem.scoring.iter_mut().flat_map(|own| &mut own.groups) {
        let (Some(points), Some(Member::Test { .. })) = (group.points, group.members.first())
        else {
            continue;
        };
        for (index, joined) in subtasks.iter().enumerate() {
            if joined.contains(&group.name) {
                let test = first + index;
                group.members.push(Member::Test { test, points });
            }
        }
        // The tests of a sum share its points, however many of them there turn out to be.
        if matches!(group.aggregate, Aggregate::Sum) {
            group.aggregate = Aggregate::Average;
            for member in &mut group.members {
                if let Member::Test { points: own, .. } = member {
                    *own = points;
                }
            }
        }
    }
    problem
}

impl<'a> Check<'a> {
    fn new(
        evaluator: &'a Evaluator,
        jury: &'a Jury,
        solution: &'a Solution,
        contestant: &'a Contestant,
    ) -> Check<'a> {
        let mut check = Check {
            evaluator,
            jury,
            solution,
            contestant,
            results: Vec::new(),
            held_before: false,
        };
        // A permitted verdict is a matter of one test. Scores and the verdicts of groups are not.
        let is_of_one_test = |own: &Expectation| matches!(own, Expectation::Tests { .. });
        if !solution.expectations.iter().all(is_of_one_test) {
            check.results = check.old_results().unwrap_or_default();
        }
        check.results.resize(jury.problem().tests.len(), None);
        let row = block_on(Row::of(jury, check.results.clone()));
        check.held_before = row.unmet(jury.problem(), solution).is_none();
        check
    }

    /// As `verify` gets them, and so mostly from the cache.
    fn old_results(&self) -> Option<Vec<Option<Judgement>>> {
        let (problem, jury) = (&self.evaluator.problem, &self.evaluator.cached_jury);
        let kept: Vec<usize> = self.evaluator.tests().map(|(test, _)| test).collect();
        let extent = match kept.len() == problem.tests.len() {
            true => Extent::UntilDecided(self.solution),
            false => Extent::Only(&kept),
        };
        let contestant =
            block_on(jury.contestant(&self.solution.program, Rules::of(problem))).ok()?;
        Some(block_on(Row::run(&Suite::new(jury), &contestant, extent, true)).judgements)
    }

    /// What is unmet if the solution gets `judgement` on the new test of this number.
    fn unmet_with(&self, test: usize, judgement: &Option<Judgement>) -> Option<String> {
        let mut results = self.results.clone();
        results[test] = judgement.clone();
        let row = block_on(Row::of(self.jury, results));
        let unmet = row.unmet(self.jury.problem(), self.solution)?;
        (self.held_before || unmet.test == Some(test)).then_some(unmet.message)
    }

    fn is_right(&self) -> bool {
        matches!(self.solution.kind, Kind::Accepted | Kind::BruteForce)
    }

    fn objection(
        &self,
        draft: &Draft,
        test: usize,
        judged: &Option<Judgement>,
    ) -> Option<Objection> {
        let (evaluator, judgement) = (self.evaluator, judged.as_ref()?);
        let unmet = self.unmet_with(test, judged);
        let earns_a_part =
            judgement.verdict == Verdict::Accepted && !evaluator.earns_all_points(judgement);
        if self.is_right()
            && (unmet.is_some() || earns_a_part)
            && !self.solution.program.is_outputs()
        {
            // This second run gets the transcript, and clears a run that was slow by chance.
            let failure = evaluator.failure(self.contestant, &draft.candidate)?;
            return Some(Objection::RightSolutionFails(Box::new(failure)));
        }
        Some(Objection::Unmet {
            solution: self.contestant.name.clone(),
            message: unmet?,
        })
    }

    /// Its judgement on each draft where that can matter.
    fn run_on(&self, drafts: &[Draft], any_judgement: &Judgement) -> Vec<Option<Judgement>> {
        let (evaluator, problem) = (self.evaluator, &self.evaluator.problem);
        let rules = Rules {
            time_limit: problem.limits.time.min(BRIEF_LIMIT),
            patience: 1.0,
            ..Rules::of(problem)
        };
        let executable = self.contestant.executable().clone();
        let brief = evaluator
            .jury
            .enter(&self.solution.program, executable, rules);
        let has_been_slow = OnceLock::new();

        let mut order: Vec<usize> = (0..drafts.len()).collect();
        order.sort_by_key(|&index| drafts[index].candidate.input.len());
        let mut judged = evaluator.threads.map(&order, |&index| {
            let case = &drafts[index].candidate.case;
            let breaks = |verdict| {
                let supposed = Some(Judgement {
                    verdict,
                    score: None,
                    ..any_judgement.clone()
                });
                self.unmet_with(problem.tests.len() + index, &supposed)
                    .is_some()
            };
            if !breaks(Verdict::Accepted) && !Verdict::FAILURES.into_iter().any(breaks) {
                return (index, None);
            }
            let may_be_slow = !breaks(Verdict::TimeLimit);
            let is_brief =
                may_be_slow && has_been_slow.get().is_some() && !breaks(Verdict::Accepted);
            let judgement = evaluator.judge(if is_brief { &brief } else { self.contestant }, case);
            match &judgement {
                Some(own) if own.verdict == Verdict::TimeLimit && is_brief => return (index, None),
                Some(own) if own.verdict == Verdict::TimeLimit => drop(has_been_slow.set(())),
                _ => {}
            }
            (index, judgement)
        });
        judged.sort_by_key(|&(index, _)| index);
        judged.into_iter().map(|(_, judgement)| judgement).collect()
    }
}
