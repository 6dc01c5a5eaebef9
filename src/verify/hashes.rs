//! Holds inputs and answers to the hashes that a package states for them.

use super::Suite;
use super::findings::{first_few, input_file};
use crate::diagnostic::Diagnostic;

pub async fn check(suite: &Suite<'_>) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for (index, test) in suite.problem.tests.iter().enumerate() {
        if test.sha256 == [None, None] {
            continue;
        }
        let Ok(case) = suite.case(index).await else {
            continue;
        };
        let sides = [("input", &case.input), ("answer", &case.answer)];
        for ((side, data), stated) in sides.into_iter().zip(&test.sha256) {
            let Some(stated) = stated else { continue };
            match suite.jury.sha256(&test.name, data).await {
                Ok(found) if found.eq_ignore_ascii_case(stated) => {}
                Ok(found) => {
                    let message = format!(
                        "the {side} of {} is not the one that the package states\nits SHA-256 is {found}, not {stated}",
                        test.name
                    );
                    let error = Diagnostic::error(message).in_file(input_file(suite.problem, test));
                    findings.push(error.help("if the change is meant, write the package's hashes again with its own tool"));
                    // Another input has another answer.
                    break;
                }
                Err(error) => findings.push(error),
            }
        }
    }
    first_few(findings)
}
