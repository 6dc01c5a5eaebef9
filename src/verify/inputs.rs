//! Checks of the inputs: stable, valid, distinct, and in the subtasks that they fit.

use std::collections::{HashMap, HashSet};

use super::Suite;
use super::bounds::{Bounds, unreached};
use super::findings::{first_few, input_file, validator_name};
use crate::diagnostic::Diagnostic;
use crate::engine::join_all;
use crate::jury::Validity;
use crate::problem::{InputSource, InvalidInput, command_line};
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
    let (unstable, (invalid, bounds), misjudged, duplicates, misplaced) = futures::join!(
        stability(suite),
        validity(suite),
        validator_tests(suite),
        duplicates(suite),
        misplaced(suite)
    );
    let unreached = if invalid.is_empty() {
        unreached(problem, &bounds)
    } else {
        Vec::new()
    };
    let all = [
        unstable, invalid, misjudged, duplicates, misplaced, unreached,
    ];
    let mut findings: Vec<_> = all.into_iter().flat_map(first_few).collect();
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
    let (problem, jury, mut seen) = (suite.problem, suite.jury, HashSet::new());
    let mut generated = Vec::new();
    for (index, test) in problem.tests.iter().enumerate() {
        if let InputSource::Generated(generation) = &test.input {
            generated.push((index, generation, seen.insert(generation.generator)));
        }
    }
    let help = "take all randomness from a {seed} argument: not from the clock, addresses or \
                the order of a hash table";
    let checks = generated
        .iter()
        .map(async |&(index, generation, is_first)| {
            let (name, first) = (&problem.tests[index].name, suite.input(index).await.ok()?);
            let program = &problem.generators[generation.generator];
            let next_second = is_first && CLOCK_WORDS.iter().any(|word| program.mentions(word));
            match jury.generate_again(name, generation, next_second).await {
                Ok(second) if second == *first => return None,
                Ok(_) => {}
                Err(error) => return Some(error),
            }
            let who = &program.name;
            let message =
                format!("{who} is not deterministic: a second run printed another {name}");
            Some(Diagnostic::error(message).in_file(&program.path).help(help))
        });
    join_all(checks).await.into_iter().flatten().collect()
}

pub async fn validity(suite: &Suite<'_>) -> (Vec<Diagnostic>, Vec<BoundReport>) {
    let problem = suite.problem;
    let mut pairs = Vec::new();
    for (index, test) in problem.tests.iter().enumerate() {
        pairs.extend(test.validators.iter().map(|&validator| (index, validator)));
    }
    let validate = async |&(test, validator): &(usize, usize)| {
        let (name, input) = (&problem.tests[test].name, suite.input(test).await.ok()?);
        Some(suite.jury.validate(validator, name, input).await)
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
                let who = validator_name(problem, validator);
                let message = format!("{} is invalid, says {who}\n{message}", test.name);
                let mut finding = Diagnostic::error(message).in_file(input_file(problem, test));
                finding.place.line = line.filter(|_| matches!(test.input, InputSource::Stored(_)));
                let command = command_line("generate", problem, ["--test", &test.name]);
                findings.push(finding.help(format!("see it with: {command}")));
            }
            Some(Err(error)) => findings.push(error),
            _ => {}
        }
    }
    (findings, bounds.reports)
}

async fn validator_tests(suite: &Suite<'_>) -> Vec<Diagnostic> {
    let invalid = suite.problem.invalid_inputs.iter().map(|it| (it, false));
    let inputs = invalid.chain(suite.problem.valid_inputs.iter().map(|it| (it, true)));
    let tests = join_all(inputs.map(|(input, is_valid)| validator_test(suite, input, is_valid)));
    tests.await.into_iter().filter_map(Result::err).collect()
}

/// An input that validation must accept, or must reject.
async fn validator_test(
    suite: &Suite<'_>,
    input: &InvalidInput,
    is_valid: bool,
) -> Result<(), Diagnostic> {
    let data = suite.jury.load(&input.content).await?;
    let name = &input.name;
    let finding = match suite.jury.rejection(&input.validators, name, &data).await? {
        None if !is_valid => {
            Diagnostic::error(format!("{name} passes validation, but must be rejected"))
                .help("make validation check the rule that this input breaks")
        }
        Some((validator, _, message)) if is_valid => {
            let who = validator_name(suite.problem, validator);
            Diagnostic::error(format!(
                "{name} must be valid, but {who} rejects it\n{message}"
            ))
        }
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
        problem.declaration(Some(name))?;
        let own = problem.validators_of(Some(name));
        let counted = scoring.tests_needed_for(group);
        let fits = async |index: usize| {
            let (test, input) = (&problem.tests[index].name, suite.input(index).await.ok()?);
            let rejection = suite.jury.rejection(&own, test, input).await.ok()?;
            rejection.is_none().then_some(test)
        };
        let outside = (0..problem.tests.len())
            .filter(|index| !problem.tests[*index].sample && !counted.contains(index));
        let fitting = some_of(join_all(outside.map(fits)).await.into_iter().flatten());
        if fitting.is_empty() {
            return None;
        }
        let warning =
            Diagnostic::warning(format!("subtask {name} lacks tests that fit it: {fitting}"));
        let help = "add them to its `tests`; a test runs once, however many subtasks it is in";
        Some(warning.in_file(&problem.spec).help(help))
    };
    let findings = join_all((0..scoring.groups.len()).map(check)).await;
    findings.into_iter().flatten().collect()
}
