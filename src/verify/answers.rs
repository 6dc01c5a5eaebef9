//! Holds the jury's answers to a package's answer validators.

use futures::future::join_all;

use super::Suite;
use super::findings::first_few;
use crate::diagnostic::Diagnostic;

pub async fn check(suite: &Suite<'_>) -> Vec<Diagnostic> {
    let tests = suite.problem.tests.iter().enumerate();
    let checks = tests.flat_map(|(index, test)| {
        let own = test.answer_validators.iter();
        own.map(move |(validator, args)| fault(suite, index, *validator, args))
    });
    first_few(join_all(checks).await.into_iter().flatten().collect())
}

async fn fault(
    suite: &Suite<'_>,
    test: usize,
    validator: usize,
    args: &[String],
) -> Option<Diagnostic> {
    let (case, program) = (
        suite.case(test).await.ok()?,
        &suite.problem.answer_validators[validator],
    );
    let rejection = suite
        .jury
        .answer_rejection(validator, args, case)
        .await
        .transpose()?;
    let finding = rejection.map(|why| {
        let message = format!(
            "{} rejects the answer of {}\n{why}",
            program.name, case.name
        );
        Diagnostic::error(message).in_file(&program.path)
    });
    Some(finding.unwrap_or_else(|error| error))
}
