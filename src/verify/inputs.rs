//! Checks of the inputs: stable, valid, distinct, and in the subtasks that they fit.

use std::collections::{HashMap, HashSet};

use super::Suite;
use super::bounds::{Bounds, unreached};
use super::findings::{first_few, input_file, validator_name};
use crate::diagnostic::Diagnostic;
use crate::engine::join_all;
use crate::jury::Validity;
use crate::problem::{InputCheck, InputSource, InvalidInput, Scoring, command_line};
use crate::report::BoundReport;
use crate::units::some_of;

/// A generator that names one of these may take its seed from a clock that ticks in seconds.
const CLOCK_WORDS: [&str; 5] = [
    "time",
    "now",
    "SystemTime",
    "system_clock",
    "currentTimeMillis",
];

pub async fn check(suite: &Suite<'_>) -> (Vec<Diagnostic>, Vec<BoundReport>) {
    let problem = suite.problem;
    let (unstable, (invalid, bounds), accepted, rejected, duplicates, misplaced) = futures::join!(
        stability(suite),
        validity(suite),
        join_all(
            problem
                .invalid_inputs
                .iter()
                .map(|input| validator_test(suite, input, false))
        ),
        join_all(
            problem
                .valid_inputs
                .iter()
                .map(|input| validator_test(suite, input, true))
        ),
        duplicates(suite),
        misplaced(suite),
    );
    let unreached = if invalid.is_empty() {
        unreached(problem, &bounds)
    } else {
        Vec::new()
    };
    let wrongly_judged = accepted
        .into_iter()
        .chain(rejected)
        .filter_map(Result::err)
        .collect();
    let mut findings: Vec<_> = [
        unstable,
        invalid,
        wrongly_judged,
        duplicates,
        misplaced,
        unreached,
    ]
    .into_iter()
    .flat_map(first_few)
    .collect();
    // The reader of a package has said so itself.
    if problem.validators.is_empty() && !problem.is_lenient {
        let unvalidated =
            Diagnostic::warning("nothing validates the inputs").in_file(&problem.spec);
        findings.push(unvalidated.help("add a validator, or declare the input"));
    }
    (findings, bounds)
}

/// Runs every generator a second time.
async fn stability(suite: &Suite<'_>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let generated = suite
        .problem
        .tests
        .iter()
        .enumerate()
        .filter_map(|(index, test)| match &test.input {
            InputSource::Generated(generation) => {
                Some((index, test, generation, seen.insert(generation.generator)))
            }
            _ => None,
        });
    let checks = generated.map(async |(index, test, generation, is_first)| {
        let first = suite.input(index).await.ok()?;
        let program = &suite.problem.generators[generation.generator];
        let next_second = is_first && CLOCK_WORDS.iter().any(|word| program.mentions(word));
        match Box::pin(
            suite
                .jury
                .generate_again(&test.name, generation, next_second),
        )
        .await
        {
            Ok(second) if second == *first => None,
            Ok(_) => Some(
                Diagnostic::error(format!(
                    "{} is not deterministic: a second run printed another {}",
                    program.name, test.name
                ))
                .in_file(&program.path)
                .help(
                    "take all randomness from a {seed} argument: not from the clock, addresses or \
                     the order of a hash table",
                ),
            ),
            Err(error) => Some(error),
        }
    });
    join_all(checks).await.into_iter().flatten().collect()
}

pub async fn validity(suite: &Suite<'_>) -> (Vec<Diagnostic>, Vec<BoundReport>) {
    let problem = suite.problem;
    let pairs: Vec<(usize, usize)> = problem
        .tests
        .iter()
        .enumerate()
        .flat_map(|(index, test)| {
            test.validators
                .iter()
                .map(move |&validator| (index, validator))
        })
        .collect();
    let validate = async |&(test, validator): &(usize, usize)| {
        let input = suite.input(test).await.ok()?;
        Some(
            Box::pin(
                suite
                    .jury
                    .validate(validator, &problem.tests[test].name, input),
            )
            .await,
        )
    };
    let (mut findings, mut bounds, mut last_invalid) = (Vec::new(), Bounds::default(), None);
    for (&(index, validator), validity) in
        pairs.iter().zip(join_all(pairs.iter().map(validate)).await)
    {
        let test = &problem.tests[index];
        match validity {
            Some(Ok(Validity::Valid(reached))) => {
                bounds.add(problem.validators[validator].group.as_deref(), reached)
            }
            Some(Ok(Validity::Invalid { line, message }))
                if last_invalid.replace(index) != Some(index) =>
            {
                let message = format!(
                    "{} is invalid, says {}\n{message}",
                    test.name,
                    validator_name(problem, validator)
                );
                let mut finding = Diagnostic::error(message).in_file(input_file(problem, test));
                finding.place.line = line.filter(|_| matches!(test.input, InputSource::Stored(_)));
                findings.push(finding.help(format!(
                    "see it with: {}",
                    command_line("generate", problem, ["--test", &test.name])
                )));
            }
            Some(Err(error)) => findings.push(error),
            _ => {}
        }
    }
    (findings, bounds.reports)
}

/// An input that validation must accept, or must reject.
async fn validator_test(
    suite: &Suite<'_>,
    input: &InvalidInput,
    is_valid: bool,
) -> Result<(), Diagnostic> {
    let data = suite.jury.load(&input.content).await?;
    let finding = match suite
        .jury
        .rejection(&input.validators, &input.name, &data)
        .await?
    {
        None if !is_valid => Diagnostic::error(format!(
            "{} passes validation, but must be rejected",
            input.name
        ))
        .help("make validation check the rule that this input breaks"),
        Some((validator, _, message)) if is_valid => Diagnostic::error(format!(
            "{} must be valid, but {} rejects it\n{message}",
            input.name,
            validator_name(suite.problem, validator)
        )),
        _ => return Ok(()),
    };
    Err(finding.in_file(input.content.path().unwrap_or(&suite.problem.spec)))
}

async fn duplicates(suite: &Suite<'_>) -> Vec<Diagnostic> {
    let mut first_with = HashMap::with_capacity(suite.problem.tests.len());
    let mut findings = Vec::new();
    for (index, test) in suite.problem.tests.iter().enumerate() {
        let Ok(input) = suite.input(index).await else {
            continue;
        };
        // A package puts a test in several groups by copying it into their folders.
        let folder = (test.name.rsplit_once('/'))
            .filter(|_| suite.problem.is_lenient)
            .map(|(folder, _)| folder);
        let key = (input.digest(), &test.checker_args, folder);
        if let Some(first) = first_with.insert(key, &test.name) {
            let same =
                Diagnostic::warning(format!("{first} and {} have the same input", test.name));
            findings.push(
                same.in_file(input_file(suite.problem, test))
                    .help("remove one, or give it other arguments or a {seed}"),
            );
        }
    }
    findings
}

/// Secret tests that meet a subtask's declared constraints, and do not count for it.
async fn misplaced(suite: &Suite<'_>) -> Vec<Diagnostic> {
    let problem = suite.problem;
    let Some(scoring) = &problem.scoring else {
        return Vec::new();
    };
    let check = async |group: usize| {
        let name = &scoring.groups[group].name;
        let own: Vec<usize> = (0..problem.validators.len())
            .filter(|&index| problem.validators[index].group.as_ref() == Some(name))
            .collect();
        own.iter()
            .find(|&&index| matches!(problem.validators[index].check, InputCheck::Declared(_)))?;
        let counted = tests_needed_for(scoring, group);
        let fits = async |index: usize| {
            let (test, input) = (&problem.tests[index].name, suite.input(index).await.ok()?);
            suite
                .jury
                .rejection(&own, test, input)
                .await
                .ok()?
                .is_none()
                .then_some(test.as_str())
        };
        let outside = (0..problem.tests.len())
            .filter(|index| !problem.tests[*index].sample && !counted.contains(index));
        let fitting: Vec<&str> = join_all(outside.map(fits))
            .await
            .into_iter()
            .flatten()
            .collect();
        fitting.first()?;
        let message = format!(
            "subtask {name} lacks tests that fit it: {}",
            some_of(fitting.into_iter())
        );
        Some(
            Diagnostic::warning(message)
                .in_file(&problem.spec)
                .help("add them to its `tests`; a test runs once, however many subtasks it is in"),
        )
    };
    join_all((0..scoring.groups.len()).map(check))
        .await
        .into_iter()
        .flatten()
        .collect()
}

/// The tests of a group, and of those that it requires.
fn tests_needed_for(scoring: &Scoring, group: usize) -> HashSet<usize> {
    let (mut pending, mut seen, mut tests) = (vec![group], HashSet::new(), HashSet::new());
    while let Some(group) = pending.pop() {
        if seen.insert(group) {
            tests.extend(scoring.tests_of(group));
            pending.extend(&scoring.groups[group].requires);
        }
    }
    tests
}
