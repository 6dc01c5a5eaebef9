//! Makes the parts of a problem that every format has, and adds them to it.
//!
//! No validator and no note is added twice, and no problem grows beyond the limit on tests.

use std::path::Path;
use std::time::Duration;

use super::MAX_TESTS;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::problem::{
    Aggregate, AnswerSource, Document, Group, InputCheck, JuryProgram, Limits, Member, Problem,
    Protocol, Scoring, Test, Validator, ValidatorProgram,
};
use crate::program::{Program, SourceFile};
use crate::units::MIB;

/// For a format that limits neither the output nor the time of the jury's programs.
pub fn raise_limits(limits: &mut Limits) {
    const JURY_TIME: Duration = Duration::from_secs(60);
    limits.output = 256 * MIB;
    (limits.checker_time, limits.generator_time) = (JURY_TIME, JURY_TIME);
}

/// Many tests may lead to one finding.
pub fn note_once(problem: &mut Problem, note: Diagnostic) {
    if !problem.notes.contains(&note) {
        problem.notes.push(note);
    }
}

/// Gives the test's index.
pub fn add_test(problem: &mut Problem, test: Test) -> Result<usize, Diagnostic> {
    if problem.tests.len() == MAX_TESTS {
        let message = format!("this problem has more than the limit of {MAX_TESTS} tests");
        return Err(Diagnostic::error(message).in_file(&problem.spec));
    }
    problem.tests.push(test);
    Ok(problem.tests.len() - 1)
}

/// The index of a validator, which is added unless the problem has it.
pub fn add_validator(problem: &mut Problem, check: ValidatorProgram, group: Option<&str>) -> usize {
    let is_same = |known: &Validator| match &known.check {
        InputCheck::Program(known) => {
            (&known.program.name, &known.args, &known.constants)
                == (&check.program.name, &check.args, &check.constants)
        }
        InputCheck::Declared(_) => false,
    };
    if let Some(index) = problem.validators.iter().position(is_same) {
        return index;
    }
    problem.validators.push(Validator {
        check: InputCheck::Program(check),
        group: group.map(str::to_owned),
    });
    problem.validators.len() - 1
}

/// A validator that exits with 0 on a valid input.
pub fn plain_validator(program: Program, args: Vec<String>) -> ValidatorProgram {
    ValidatorProgram {
        program,
        args,
        reads: Vec::new(),
        constants: None,
        valid: &[0],
    }
}

/// Makes each validator that sees every test one of the whole problem, and of no group.
pub fn share_validators(problem: &mut Problem) {
    let mut uses = vec![0; problem.validators.len()];
    for test in &mut problem.tests {
        test.validators.sort_unstable();
        test.validators.dedup();
        for &validator in &test.validators {
            uses[validator] += 1;
        }
    }
    for (validator, uses) in problem.validators.iter_mut().zip(uses) {
        validator.group.take_if(|_| uses == problem.tests.len());
    }
}

/// A checker, an interactor or a manager without arguments of its own.
pub fn jury(program: Program, protocol: Protocol) -> JuryProgram {
    JuryProgram {
        program,
        protocol,
        args: Vec::new(),
    }
}

/// The file at `path`, which is known to lie within the boundary.
pub fn source_file(name: &str, path: &Path, compiled: bool) -> Result<SourceFile, Diagnostic> {
    Ok(SourceFile {
        name: name.to_owned(),
        bytes: files::read_limited(path, files::MAX_TEXT_BYTES)?.into(),
        compiled,
        executable: false,
    })
}

/// A subtask whose tests share its points if it is a sum, and are otherwise each worth them all.
pub fn subtask(name: String, points: f64, tests: &[usize], aggregate: Aggregate) -> Group {
    let each = match aggregate {
        Aggregate::Sum => points / tests.len() as f64,
        _ => points,
    };
    let member = |&test: &usize| Member::Test { test, points: each };
    Group {
        members: tests.iter().map(member).collect(),
        points: Some(points),
        ..Group::new(name, aggregate)
    }
}

/// The sum of these subtasks. The first has the group index 1.
pub fn sum_of(subtasks: Vec<Group>) -> Scoring {
    let mut total = Group::new("total".into(), Aggregate::Sum);
    total.members = (1..=subtasks.len()).map(Member::Group).collect();
    total.points = subtasks.iter().map(|subtask| subtask.points).sum();
    Scoring {
        groups: [total].into_iter().chain(subtasks).collect(),
        minimize: false,
    }
}

/// For each language the document of the lowest rank, English first.
pub fn one_for_each_language(mut ranked: Vec<(usize, Document)>) -> Vec<Document> {
    ranked.sort_by_key(|(rank, own)| (own.language != "en", own.language.clone(), *rank));
    ranked.dedup_by(|a, b| a.1.language == b.1.language);
    ranked.into_iter().map(|(_, document)| document).collect()
}

/// Drops the solutions of a package that they cannot be judged on, and says so.
pub fn without_the_unsupported(mut problem: Problem) -> Result<Problem, Diagnostic> {
    let Some(feature) = problem.unsupported else {
        return Ok(problem);
    };
    let is_stored = |test: &Test| matches!(test.answer, AnswerSource::Stored(_));
    if !problem.tests.iter().all(is_stored) {
        let message = format!("answers cannot be generated, as setter does not support {feature}");
        return Err(Diagnostic::error(message).in_file(&problem.spec));
    }
    problem.solutions.clear();
    problem.output_cases.clear();
    problem.reference = None;
    let message = format!("no solution is run, as setter does not support {feature}");
    (problem.notes).push(Diagnostic::not_checked(message).in_file(&problem.spec));
    Ok(problem)
}
