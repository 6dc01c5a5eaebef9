//! Polygon takes no answers: its main solution writes them. This finds out whether that matters.

use std::sync::Arc;

use futures::executor::block_on;

use crate::diagnostic::Diagnostic;
use crate::problem::{AnswerSource, Kind, Problem};
use crate::snapshot::Policy;
use crate::verify::{self, Verified};

/// Refuses a problem that, with answers from its main solution, gives some other verdict or score.
pub fn require_same_verdicts(verified: &Verified) -> Result<(), Diagnostic> {
    let mut problem = Problem::clone(&verified.problem);
    let mut solutions = problem.solutions.iter();
    let accepted = solutions.position(|solution| solution.kind == Kind::Accepted);
    let Some(main) = problem.reference.or(accepted) else {
        return Ok(());
    };
    let is_mains =
        |answer: &AnswerSource| matches!(answer, AnswerSource::Solution(own) if *own == main);
    if problem.tests.iter().all(|test| is_mains(&test.answer)) {
        return Ok(());
    }
    for test in &mut problem.tests {
        test.answer = AnswerSource::Solution(main);
    }
    let options = verify::Options {
        snapshot: Policy::Ignore,
        exhaustive: true,
        ..Default::default()
    };
    let there = block_on(verify::verify(
        verified.jury.engine(),
        Arc::new(problem),
        options,
    ))
    .report;
    let mut pairs = verified.report.solutions.iter().zip(&there.solutions);
    let changed = pairs.find(|(old, new)| (old.verdict, old.score) != (new.verdict, new.score));
    let failure = there.findings.iter().find(|finding| finding.is_error());
    let effect = match (failure, changed) {
        (Some(failure), _) => failure.message.clone(),
        (None, Some((solution, _))) => format!("{} gets another verdict or score", solution.name),
        (None, None) => return Ok(()),
    };
    let message =
        format!("its stored answers would be replaced by the main solution's, and then {effect}");
    Err(Diagnostic::error(message)
        .help("make the checker work with the reference's output as the answer"))
}
