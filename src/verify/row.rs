//! Runs one solution on as many tests as its verdict and score need.

use std::cell::RefCell;

use futures::future::join_all;
use futures::{StreamExt, stream};

use super::Suite;
use super::extent::{Extent, Progress};
use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::judge::{self, Mark};
use crate::jury::{Attempt, Case, Contestant, Judgement};
use crate::problem::{Kind, Member, Problem, Program, Timing, Verdict};
use crate::report::{GroupReport, RunReport, SolutionReport, milliseconds};

/// A solution's results.
pub struct Row {
    /// `None` where it did not run.
    pub judgements: Vec<Option<Judgement>>,
    /// One for each group.
    pub marks: Vec<Mark>,
    pub verdict: Verdict,
    /// Why tests that it should have run on could not be judged.
    pub errors: Vec<Diagnostic>,
}

impl Row {
    /// `may_be_slow` says that being stopped for time would be no surprise.
    pub async fn run(
        suite: &Suite<'_>,
        contestant: &Contestant,
        extent: Extent<'_>,
        may_be_slow: bool,
    ) -> Row {
        let count = suite.problem.tests.len();
        let mut row = Row {
            judgements: vec![None; count],
            marks: Vec::new(),
            verdict: Verdict::Accepted,
            errors: Vec::new(),
        };
        match extent {
            Extent::All => {
                row.run_together(suite, contestant, &(0..count).collect::<Vec<_>>())
                    .await
            }
            Extent::Only(tests) => row.run_together(suite, contestant, tests).await,
            Extent::UntilDecided(_) => row.run_in_turn(suite, contestant, extent, 0..count).await,
            Extent::WhileItCan => {
                row.run_in_turn(suite, contestant, extent, 0..count).await;
                let mut rest = Vec::new();
                for test in (0..count).filter(|&test| row.judgements[test].is_none()) {
                    rest.push((suite.input(test).await.map_or(0, |input| input.len()), test));
                }
                rest.sort_unstable();
                row.run_in_turn(
                    suite,
                    contestant,
                    extent,
                    rest.into_iter().map(|(_, test)| test),
                )
                .await;
            }
        }
        if !may_be_slow {
            row.confirm_timeout(suite, contestant).await;
        }
        match suite.jury.grade(&row.judgements).await {
            Ok(marks) => row.marks = marks,
            Err(error) => row.errors.push(error),
        }
        let scoring = suite
            .problem
            .scoring
            .as_ref()
            .filter(|_| !row.marks.is_empty());
        row.verdict = judge::solution_verdict(
            &row.verdicts(),
            scoring.map(|scoring| (scoring, &row.marks[..])),
        );
        row
    }

    pub fn verdicts(&self) -> Vec<Option<Verdict>> {
        self.judgements
            .iter()
            .map(|judgement| Some(judgement.as_ref()?.verdict))
            .collect()
    }

    fn keep(&mut self, test: usize, result: Result<Judgement, Diagnostic>) {
        match result {
            Ok(judgement) => self.judgements[test] = Some(judgement),
            Err(error) => self.errors.push(error),
        }
    }

    async fn run_together(&mut self, suite: &Suite<'_>, contestant: &Contestant, tests: &[usize]) {
        let results = join_all(
            tests
                .iter()
                .map(|&test| judge_test(suite, contestant, test, Attempt::default())),
        )
        .await;
        tests
            .iter()
            .zip(results)
            .for_each(|(&test, result)| self.keep(test, result));
    }

    async fn run_in_turn(
        &mut self,
        suite: &Suite<'_>,
        contestant: &Contestant,
        extent: Extent<'_>,
        order: impl Iterator<Item = usize>,
    ) {
        // Runs that wait for each other are the longest chain of work, all the more if they are slow.
        let is_slow =
            !matches!(extent, Extent::UntilDecided(solution) if solution.timing != Timing::TooSlow);
        let attempt = Attempt {
            head_start: contestant.time_limit / if is_slow { 1 } else { 10 },
            ..Attempt::default()
        };
        let progress = RefCell::new(Progress::new(suite.problem, extent));
        let run = async |test: usize| {
            let is_needed = progress.borrow().needs(test);
            (
                test,
                if is_needed {
                    Some(judge_test(suite, contestant, test, attempt).await)
                } else {
                    None
                },
            )
        };
        // With cores to spare, some tests start early; their results count only if they were needed.
        let mut results = stream::iter(order)
            .map(run)
            .buffered((suite.jury.engine().jobs() / 4).max(1));
        while let Some((test, result)) = results.next().await {
            if let Some(result) = result.filter(|_| progress.borrow().needs(test)) {
                result
                    .iter()
                    .for_each(|judgement| progress.borrow_mut().note(test, judgement));
                self.keep(test, result);
            }
        }
    }

    /// Before an unexpected stop decides the verdict, that run is repeated with nothing beside it.
    async fn confirm_timeout(&mut self, suite: &Suite<'_>, contestant: &Contestant) {
        for test in 0..self.judgements.len() {
            if self.judgements[test].as_ref().is_some_and(|judgement| {
                judgement.verdict == Verdict::TimeLimit && judgement.stopped
            }) {
                self.keep(
                    test,
                    judge_test(
                        suite,
                        contestant,
                        test,
                        Attempt {
                            alone: true,
                            ..Attempt::default()
                        },
                    )
                    .await,
                );
            }
            if self.judgements[test]
                .as_ref()
                .is_some_and(|judgement| judgement.verdict != Verdict::Accepted)
            {
                return;
            }
        }
    }

    /// Its report, but for whether it is as expected.
    pub fn report(
        &self,
        problem: &Problem,
        program: &Program,
        expected: Kind,
        contestant: &Contestant,
    ) -> SolutionReport {
        let runs = problem
            .tests
            .iter()
            .zip(&self.judgements)
            .filter_map(|(test, judgement)| {
                let Judgement {
                    verdict,
                    cpu,
                    memory,
                    stopped,
                    cached,
                    message,
                    ..
                } = judgement.as_ref()?;
                let (name, message) = (test.name.clone(), message.clone());
                Some(RunReport {
                    name,
                    verdict: *verdict,
                    cpu_ms: milliseconds(*cpu),
                    memory_kib: memory >> 10,
                    stopped: *stopped,
                    cached: *cached,
                    message,
                })
            });
        let groups = problem
            .scoring
            .iter()
            .flat_map(|scoring| &scoring.groups)
            .zip(&self.marks);
        let subtasks = groups.filter(|(group, _)| {
            group
                .members
                .iter()
                .any(|member| matches!(member, Member::Test { .. }))
        });
        let is_known = self.errors.is_empty() || self.verdict != Verdict::Accepted;
        SolutionReport {
            verdict: is_known.then_some(self.verdict),
            score: self
                .marks
                .first()
                .filter(|_| self.errors.is_empty())
                .map(|mark| mark.score),
            time_limit_ms: milliseconds(contestant.time_limit),
            subtasks: subtasks
                .map(|(group, mark)| GroupReport {
                    name: group.name.clone(),
                    verdict: mark.verdict,
                    score: mark.score,
                    points: group.points,
                })
                .collect(),
            tests: runs.collect(),
            ..Row::unjudged(program, expected, None)
        }
    }

    /// The report of a solution that did not run.
    pub fn unjudged(program: &Program, expected: Kind, verdict: Option<Verdict>) -> SolutionReport {
        SolutionReport {
            name: program.name.clone(),
            language: program.language.id.clone(),
            expected,
            verdict,
            as_expected: false,
            score: None,
            time_limit_ms: 0.0,
            subtasks: Vec::new(),
            tests: Vec::new(),
        }
    }
}

async fn judge_test(
    suite: &Suite<'_>,
    contestant: &Contestant,
    test: usize,
    attempt: Attempt,
) -> Result<Judgement, Diagnostic> {
    match suite.case(test).await {
        Ok(case) => Box::pin(suite.jury.judge(contestant, case, attempt)).await,
        Err(error) => Box::pin(own_failure(suite, contestant, test))
            .await
            .ok_or_else(|| error.clone()),
    }
}

/// The verdict of the reference on a test that has no answer because it failed there.
async fn own_failure(suite: &Suite<'_>, contestant: &Contestant, test: usize) -> Option<Judgement> {
    let (problem, input) = (suite.problem, suite.input(test).await.ok()?);
    let is_reference = problem
        .reference
        .is_some_and(|reference| problem.solutions[reference].program.name == contestant.name);
    if !is_reference || problem.judging.interactor.is_some() {
        return None;
    }
    let (name, answer) = (problem.tests[test].name.clone(), Data::from_bytes([]));
    let case = Case {
        name,
        input: input.clone(),
        answer,
        comparison: problem.judging.comparison,
        checker_args: Vec::new(),
    };
    let judgement = suite
        .jury
        .judge(contestant, &case, Attempt::default())
        .await
        .ok()?;
    (![Verdict::Accepted, Verdict::WrongAnswer, Verdict::JudgeError].contains(&judgement.verdict))
        .then_some(judgement)
}
