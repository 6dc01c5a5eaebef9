//! Shows that everything a problem declares is true of it.
//!
//! All checks start at once and wait only for the data that they need. Their findings are put in a
//! fixed order afterwards, so the report does not depend on how the work was scheduled.

mod answers;
mod bounds;
mod checker;
mod cross_check;
mod documents;
mod extent;
mod findings;
mod handouts;
mod hashes;
mod inputs;
mod row;
mod solutions;
mod suite;
pub mod time_limit;
mod transcripts;

use std::sync::Arc;
use std::time::Duration;

pub use extent::Extent;
pub use findings::first_few;
pub use row::Row;
pub use solutions::time_limit_of;
pub use suite::Suite;
pub use transcripts::record_transcripts;

use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::{Data, Engine, join_all};
use crate::jury::{Case, Judgement, Jury};
use crate::problem::Problem;
use crate::report::{DataReport, ProblemReport, Status, TestReport, milliseconds};
use crate::{snapshot, statement};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Run every solution on every test.
    pub all: bool,
    /// The same, but for a brute force, which would only time out again and again.
    pub exhaustive: bool,
    /// Build accepted solutions with sanitizers or overflow checks.
    pub sanitize: bool,
    pub snapshot: snapshot::Policy,
    /// What could not be checked counts as failed.
    pub strict: bool,
}

/// A report, with the data behind it.
pub struct Verified {
    pub problem: Arc<Problem>,
    pub jury: Arc<Jury>,
    pub report: ProblemReport,
    /// One for each test; empty if any could not be made, which fails the problem.
    pub cases: Vec<Case>,
    /// By solution, then by test; `None` where it did not run.
    pub judgements: Vec<Vec<Option<Judgement>>>,
    /// The problem's own, or the derived one.
    pub time_limit: Duration,
}

/// What is wrong with the tests as data to hand on: invalid inputs, and a snapshot that differs.
pub async fn check_data(suite: &Suite<'_>, cases: &[&Case]) -> Vec<Diagnostic> {
    let mut findings = first_few(inputs::validity(suite).await.0);
    if let Some(path) = &suite.problem.snapshot
        && path.exists()
    {
        let cases: Vec<Case> = cases.iter().copied().cloned().collect();
        let snapshot = snapshot::check(suite.jury, &cases, snapshot::Policy::Compare, false).await;
        if let Err(differs) = snapshot {
            findings.push(differs.with_severity(Severity::Warning));
        }
    }
    findings
}

pub async fn verify(engine: &Arc<Engine>, problem: Arc<Problem>, options: Options) -> Verified {
    let jury = Arc::new(Jury::new(engine.clone(), problem.clone()));
    let suite = Suite::new(&jury);
    let (
        prepared,
        cases,
        (of_inputs, bounds),
        of_answers,
        solved,
        of_checker,
        disagreements,
        of_handouts,
        of_hashes,
        of_testing_tool,
    ) = futures::join!(
        suite.prepare(),
        join_all((0..problem.tests.len()).map(|test| suite.case(test))),
        inputs::check(&suite),
        answers::check(&suite),
        solutions::check(&suite, options),
        checker::check(&suite),
        cross_check::check(&jury),
        handouts::check(&suite),
        hashes::check(&suite),
        documents::check(&suite),
    );
    let mut findings = problem.notes.clone();
    findings.extend(statement::check(&problem));
    findings.extend(prepared);
    let unmade = cases.iter().filter_map(|case| case.err().cloned());
    findings.extend(first_few(unmade.collect()));
    findings.extend([of_inputs, disagreements, of_hashes, of_answers].concat());
    findings.extend([of_handouts, of_checker, of_testing_tool, solved.findings].concat());
    if problem.tests.is_empty() {
        let empty = Diagnostic::error("this problem has no tests").in_file(&problem.spec);
        findings.push(empty.help("add tests/sample/1.in, or a [[generate]] entry"));
    }

    let mut tests = Vec::new();
    for (index, (test, case)) in problem.tests.iter().zip(&cases).enumerate() {
        let data = |data: &Data| DataReport {
            bytes: data.len(),
            hash: data.digest().hex(16),
        };
        tests.push(TestReport {
            name: test.name.clone(),
            sample: test.sample,
            input: suite.input(index).await.ok().map(data),
            answer: case.ok().map(|case| data(&case.answer)),
        });
    }
    let cases: Vec<Case> = cases
        .into_iter()
        .map(|case| case.cloned())
        .collect::<Result<_, _>>()
        .unwrap_or_default();
    if !cases.is_empty() {
        let holds = Status::of(&findings, options.strict).holds();
        let compared = snapshot::check(&jury, &cases, options.snapshot, holds).await;
        findings.extend(compared.err());
    }
    let mut findings = findings::tidy(findings);
    if let Some(folder) = problem.unpacked.as_ref().and(problem.spec.parent()) {
        findings
            .iter_mut()
            .for_each(|finding| finding.relocate(folder, &problem.path));
    }
    let [builds, runs] = jury.cost();
    let report = ProblemReport {
        name: problem.name.clone(),
        path: problem.path.clone(),
        title: problem.about.title.clone(),
        status: Status::of(&findings, options.strict),
        time_limit_ms: milliseconds(solved.time_limit),
        memory_limit_kib: problem.limits.memory >> 10,
        points: problem.points(),
        tests,
        solutions: solved.reports,
        bounds,
        findings,
        cost_ms: milliseconds(builds + runs),
        build_cost_ms: milliseconds(builds),
    };
    drop(suite);
    Verified {
        problem,
        jury,
        report,
        cases,
        judgements: solved.judgements,
        time_limit: solved.time_limit,
    }
}
