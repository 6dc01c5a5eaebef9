//! Runs one solution on as many tests as its verdict and score need.

use std::cell::RefCell;

use futures::{StreamExt, stream};

use super::Suite;
use super::extent::{Extent, Progress};
use crate::diagnostic::Diagnostic;
use crate::engine::join_all;
use crate::judge::{self, Mark, Results, Unmet};
use crate::jury::{Attempt, Contestant, Judgement, Jury};
use crate::problem::{Kind, Member, Problem, Scoring, Solution, Verdict};
use crate::program::Program;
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

type Judged = Result<Judgement, Diagnostic>;

/// A solution and the tests that it runs on.
#[derive(Clone, Copy)]
struct Runs<'a> {
    suite: &'a Suite<'a>,
    contestant: &'a Contestant,
    may_be_slow: bool,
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
        let runs = Runs {
            suite,
            contestant,
            may_be_slow,
        };
        let progress = RefCell::new(Progress::new(suite.problem, extent));
        match extent {
            Extent::All => {
                row.run_together(runs, &progress, &Vec::from_iter(0..count))
                    .await
            }
            Extent::Only(tests) => row.run_together(runs, &progress, tests).await,
            Extent::UntilDecided(_) => row.run_in_turn(runs, &progress, 0..count).await,
            Extent::WhileItCan => {
                row.run_in_turn(runs, &progress, 0..count).await;
                let mut rest = Vec::new();
                for test in (0..count).filter(|&test| row.judgements[test].is_none()) {
                    rest.push((suite.input(test).await.map_or(0, |input| input.len()), test));
                }
                rest.sort_unstable();
                progress.borrow_mut().forgive();
                let rest = rest.into_iter().map(|(_, test)| test);
                row.run_in_turn(runs, &progress, rest).await;
            }
        }
        row.grade(suite.jury).await;
        row
    }

    /// The row of a solution that got these judgements, one for each of the jury's tests.
    pub async fn of(jury: &Jury, judgements: Vec<Option<Judgement>>) -> Row {
        let mut row = Row {
            judgements,
            marks: Vec::new(),
            verdict: Verdict::Accepted,
            errors: Vec::new(),
        };
        row.grade(jury).await;
        row
    }

    async fn grade(&mut self, jury: &Jury) {
        match jury.grade(&self.judgements).await {
            Ok(marks) => self.marks = marks,
            Err(error) => self.errors.push(error),
        }
        self.verdict = judge::solution_verdict(&self.verdicts(), self.scored(jury.problem()));
    }

    fn scored<'a>(&'a self, problem: &'a Problem) -> Option<(&'a Scoring, &'a [Mark])> {
        let scoring = problem
            .scoring
            .as_ref()
            .filter(|_| !self.marks.is_empty())?;
        Some((scoring, &self.marks))
    }

    /// The first of a solution's expectations that these results break.
    pub fn unmet(&self, problem: &Problem, solution: &Solution) -> Option<Unmet> {
        let verdicts = self.verdicts();
        if let Some(test) = verdicts
            .iter()
            .position(|&own| own == Some(Verdict::JudgeError))
        {
            return Some(Unmet {
                message: "gets JE".into(),
                test: Some(test),
            });
        }
        let messages: Vec<&str> = (self.judgements.iter())
            .map(|run| run.as_ref().map_or("", |run| &run.message))
            .collect();
        let results = Results {
            verdict: self.verdict,
            tests: &verdicts,
            messages: &messages,
            scoring: self.scored(problem),
        };
        // That nothing stops it means little while some tests could not be judged.
        (solution.expectations.iter())
            .filter_map(|expectation| judge::unmet(expectation, &results))
            .find(|unmet| unmet.test.is_some() || self.errors.is_empty())
    }

    pub fn verdicts(&self) -> Vec<Option<Verdict>> {
        self.judgements
            .iter()
            .map(|judgement| Some(judgement.as_ref()?.verdict))
            .collect()
    }

    fn keep(&mut self, test: usize, result: Judged) {
        match result {
            Ok(judgement) => self.judgements[test] = Some(judgement),
            Err(error) => self.errors.push(error),
        }
    }

    async fn run_together(
        &mut self,
        runs: Runs<'_>,
        progress: &RefCell<Progress<'_>>,
        tests: &[usize],
    ) {
        let judge = |&test: &usize| runs.judge(test, Attempt::default());
        let results = join_all(tests.iter().map(judge)).await;
        for (&test, mut result) in tests.iter().zip(results) {
            // Only a first failure decides a verdict.
            if progress.borrow().needs(test) {
                result = runs.confirmed(test, result).await;
            }
            result
                .iter()
                .for_each(|judgement| progress.borrow_mut().note(test, judgement));
            self.keep(test, result);
        }
    }

    async fn run_in_turn(
        &mut self,
        runs: Runs<'_>,
        progress: &RefCell<Progress<'_>>,
        order: impl Iterator<Item = usize>,
    ) {
        // Runs that wait for each other are the longest chain of work, all the more if they are slow.
        let attempt = Attempt {
            head_start: runs.contestant.time_limit / if runs.may_be_slow { 1 } else { 10 },
            ..Attempt::default()
        };
        let run = async |test: usize| {
            let is_needed = progress.borrow().needs(test);
            match is_needed {
                true => Some((test, Box::pin(runs.judge(test, attempt)).await)),
                false => None,
            }
        };
        // With cores to spare, some tests start early; their results count only if they were needed.
        let mut results = stream::iter(order)
            .map(run)
            .buffered((runs.suite.jury.engine().jobs() / 4).max(1));
        while let Some(ran) = results.next().await {
            if let Some((test, result)) = ran.filter(|&(test, _)| progress.borrow().needs(test)) {
                let result = runs.confirmed(test, result).await;
                if let Ok(judgement) = &result {
                    progress.borrow_mut().note(test, judgement);
                }
                self.keep(test, result);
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
        let mut tests = Vec::new();
        for (test, judgement) in problem.tests.iter().zip(&self.judgements) {
            let Some(run) = judgement else { continue };
            tests.push(RunReport {
                name: test.name.clone(),
                verdict: run.verdict,
                cpu_ms: milliseconds(run.cpu),
                memory_kib: run.memory >> 10,
                stopped: run.stopped,
                cached: run.cached,
                message: run.message.clone(),
            });
        }
        let groups = problem
            .scoring
            .iter()
            .flat_map(|scoring| &scoring.groups)
            .zip(&self.marks);
        // A subtask in which nothing could be judged has no verdict.
        let is_judged = self.errors.is_empty() || self.judgements.iter().any(Option::is_some);
        let subtasks = groups.filter(|(group, _)| {
            is_judged
                && group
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
            tests,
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

impl Runs<'_> {
    async fn judge(self, test: usize, attempt: Attempt) -> Judged {
        match self.suite.case(test).await {
            Ok(case) => self.suite.jury.judge(self.contestant, case, attempt).await,
            Err(error) => Box::pin(own_failure(self.suite, self.contestant, test))
                .await
                .ok_or_else(|| error.clone()),
        }
    }

    /// Before an unexpected stop counts, that run is repeated with nothing beside it.
    async fn confirmed(self, test: usize, result: Judged) -> Judged {
        let is_stop = |own: &Judgement| own.verdict == Verdict::TimeLimit && own.stopped;
        if self.may_be_slow || !result.as_ref().is_ok_and(is_stop) {
            return result;
        }
        Box::pin(self.judge(test, Attempt::alone())).await
    }
}

/// The verdict of the reference on a test that has no answer because it failed there.
async fn own_failure(suite: &Suite<'_>, contestant: &Contestant, test: usize) -> Option<Judgement> {
    let (problem, input) = (suite.problem, suite.input(test).await.ok()?);
    let is_reference = problem
        .reference
        .is_some_and(|reference| problem.solutions[reference].program.name == contestant.name);
    if !is_reference || problem.judging.partner().is_some() {
        return None;
    }
    let test = &problem.tests[test];
    let case = suite.jury.unanswered(&test.name, input.clone(), Some(test));
    let judgement = suite
        .jury
        .judge(contestant, &case, Attempt::default())
        .await
        .ok()?;
    (![Verdict::Accepted, Verdict::WrongAnswer, Verdict::JudgeError].contains(&judgement.verdict))
        .then_some(judgement)
}
