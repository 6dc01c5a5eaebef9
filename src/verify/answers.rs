//! Checks of the jury's answers: a package's answer validators accept them, and they differ.

use super::Suite;
use super::findings::first_few;
use crate::diagnostic::Diagnostic;
use crate::engine::join_all;

pub async fn check(suite: &Suite<'_>) -> Vec<Diagnostic> {
    let tests = suite.problem.tests.iter().enumerate();
    let checks = tests.flat_map(|(index, test)| {
        let own = test.answer_validators.iter();
        own.map(move |(validator, args)| fault(suite, index, *validator, args))
    });
    let mut findings = first_few(join_all(checks).await.into_iter().flatten().collect());
    findings.extend(sameness(suite).await);
    findings
}

/// A solution that prints one text would pass, unless a checker gives answers another meaning.
async fn sameness(suite: &Suite<'_>) -> Option<Diagnostic> {
    let problem = suite.problem;
    if problem.tests.len() < 2 || problem.judging.takes_turns() || problem.unsupported.is_some() {
        return None;
    }
    let answer = &suite.case(0).await.ok()?.answer;
    for test in 1..problem.tests.len() {
        if suite.case(test).await.ok()?.answer != *answer {
            return None;
        }
    }
    if problem.judging.checker.is_some() && answer.is_empty() {
        return None;
    }
    let message = format!("all {} tests have the same answer", problem.tests.len());
    let warning = Diagnostic::warning(message).in_file(&problem.spec);
    Some(warning.help("a solution that only prints it passes; add a test with another answer"))
}

async fn fault(
    suite: &Suite<'_>,
    test: usize,
    validator: usize,
    args: &[String],
) -> Option<Diagnostic> {
    let case = suite.case(test).await.ok()?;
    let why = match suite.jury.answer_rejection(validator, args, case).await {
        Ok(why) => why?,
        Err(error) => return Some(error),
    };
    let (program, name) = (&suite.problem.answer_validators[validator], &case.name);
    let message = format!("{} rejects the answer of {name}\n{why}", program.name);
    Some(Diagnostic::error(message).in_file(&program.path))
}
