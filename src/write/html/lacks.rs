//! What a finished problem has, and this one does not, though it may verify without.

use crate::problem::{Kind, Problem};

pub fn of(problem: &Problem) -> Vec<&'static str> {
    let listed = |kinds: &[Kind]| {
        problem
            .solutions
            .iter()
            .filter(|it| kinds.contains(&it.kind))
            .count()
    };
    let tests = |sample| problem.tests.iter().any(|test| test.sample == sample);
    let wanted = [
        (!problem.statements.is_empty(), "a statement"),
        (!problem.editorials.is_empty(), "an editorial"),
        (tests(true), "a sample"),
        (tests(false), "secret tests"),
        (
            !problem.validators.is_empty(),
            "a validator or a declared input",
        ),
        (
            listed(&[Kind::Accepted, Kind::BruteForce]) > 1,
            "a second correct solution",
        ),
        (
            problem.solutions.iter().any(|it| should_fail(it.kind)),
            "a wrong or too slow solution",
        ),
    ];
    wanted
        .into_iter()
        .filter(|&(present, _)| !present)
        .map(|(_, lack)| lack)
        .collect()
}

/// Whether the tests are there to stop a solution of this kind.
pub fn should_fail(kind: Kind) -> bool {
    !matches!(kind, Kind::Accepted | Kind::BruteForce | Kind::Other)
}
