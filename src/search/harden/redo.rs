//! Which of a problem's tests `harden` saved earlier, and which of those it must not replace.

use std::sync::Arc;

use futures::executor::block_on;

use super::Hardened;
use super::topic::Topic;
use super::wrong::WrongSolutions;
use crate::problem::{AnswerSource, Problem};
use crate::search::candidate::Candidate;
use crate::search::{Evaluator, Input};

pub const REDO_HELP: &str = "`setter harden --redo` replaces the tests that it saved earlier";

/// The tests with a name that only `harden` gives. One whose answer somebody typed is theirs now.
pub fn earlier_tests(problem: &Problem) -> Vec<usize> {
    let mut earlier = Vec::new();
    for (index, test) in problem.tests.iter().enumerate() {
        let is_typed = matches!(test.answer, AnswerSource::Stored(_));
        // The tenth test of somebody's entry with a `count` has such a name too.
        let series = test
            .name
            .trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_counted = || {
            problem
                .tests
                .iter()
                .any(|own| own.name.starts_with(&format!("{series}0")))
        };
        if Topic::of_test(&test.name).is_some() && !is_typed && !is_counted() {
            earlier.push(index);
        }
    }
    earlier
}

/// Gives an evaluator back those of its replaced tests that are valid and that alone stop a listed
/// solution, as a new search might not find the like again.
pub fn restore_needed(
    evaluator: &Evaluator,
    wrong: &WrongSolutions,
    hardened: &mut Hardened,
) -> Evaluator {
    let problem = &evaluator.problem;
    let all_tests: Vec<usize> = (0..problem.tests.len()).collect();
    let is_replaced = |test: usize| evaluator.test_inputs[test].is_none();
    hardened.replaced = all_tests
        .iter()
        .copied()
        .filter(|&test| is_replaced(test))
        .collect();
    let listed: Vec<_> = wrong.all.iter().filter(|own| !own.is_mutant()).collect();
    if hardened.replaced.is_empty() || listed.is_empty() {
        return evaluator.clone();
    }

    let mut inputs = evaluator.test_inputs.to_vec();
    for &index in &hardened.replaced {
        let test = &problem.tests[index];
        if let Ok(data) = block_on(evaluator.cached_jury.input(&test.name, &test.input)) {
            inputs[index] = Some(Input { data, origin: None });
        }
    }
    let mut restored = evaluator.clone();
    restored.test_inputs = inputs.clone().into();
    let valid: Vec<Option<Arc<Candidate>>> = restored
        .threads
        .map(&all_tests, |&test| restored.evaluate_test(test).valid());

    for mut domain in super::domains(problem) {
        domain.tests.sort_by_key(|&test| is_replaced(test));
        let first_stoppers = restored.threads.map(&listed, |solution| {
            domain
                .tests
                .iter()
                .copied()
                .find(|&test| match &valid[test] {
                    Some(input) => solution.is_stopped_by(&restored, input),
                    None => false,
                })
        });
        for test in first_stoppers.into_iter().flatten() {
            if is_replaced(test) && !hardened.still_needed.contains(&test) {
                hardened.still_needed.push(test);
            }
        }
    }
    hardened
        .replaced
        .retain(|test| !hardened.still_needed.contains(test));
    for &test in &hardened.replaced {
        inputs[test] = None;
    }
    restored.test_inputs = inputs.into();
    restored
}
