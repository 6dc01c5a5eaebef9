//! The validators of a Kattis package, and the arguments that each test gives them.

use std::collections::BTreeSet;
use std::io::{self, Read};

use sha2::{Digest, Sha256};

use super::Dialect;
use crate::engine::Data;
use crate::export::grading::Grading;
use crate::export::job::{Job, Planned};
use crate::export::package::Package;
use crate::export::scripts::{self, Judge, ScoreFile};
use crate::export::{jury, names};
use crate::problem::{Comparison, JuryProgram, Protocol, Spacing, Test};

pub struct Checks {
    /// For each validator, the word that switches it on; `None` if it checks every test.
    switches: Vec<Option<String>>,
    pub output: Output,
    /// Whether the output validator's arguments are the first line of each answer file.
    pub args_in_answers: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// The judge's default validator, told by flags how to compare.
    Default,
    /// A checker of ours, for a comparison that the default validator lacks.
    Comparer,
    Custom,
}

impl Checks {
    pub fn input_args(&self, validators: &[usize]) -> Vec<String> {
        validators
            .iter()
            .filter_map(|&index| self.switches[index].clone())
            .collect()
    }

    pub fn output_args(&self, job: &Job, test: &Test) -> Vec<String> {
        match self.output {
            Output::Default => flags(test.comparison.unwrap_or(job.problem.judging.comparison)),
            Output::Comparer => Vec::new(),
            Output::Custom => test.checker_args.clone(),
        }
    }
}

pub fn add(
    job: &Job,
    dialect: Dialect,
    grading: &Grading,
    package: &mut Package,
) -> Planned<Checks> {
    let switches = add_input_validators(job, package)?;
    let judging = &job.problem.judging;
    let has_args = |test: &Test| !test.checker_args.is_empty();
    // DOMjudge gives an interactor no flags.
    let args_in_answers = matches!(dialect, Dialect::Domjudge(_))
        && judging.interactor().is_some()
        && (grading.counts_parts() || job.problem.tests.iter().any(has_args));
    let output = add_output_validator(job, dialect, grading, args_in_answers, package)?;
    let has_passes_alone = judging.passes > 1 && judging.interactor().is_none();
    if dialect == Dialect::Current && (output == Output::Default || has_passes_alone) {
        let pinned = answer_validator(job).map_err(|error| job.refusal(error.to_string()))?;
        package.add("answer_validators/verified.py", pinned);
    }
    Ok(Checks {
        switches,
        output,
        args_in_answers,
    })
}

fn add_input_validators(job: &Job, package: &mut Package) -> Planned<Vec<Option<String>>> {
    let problem = job.problem;
    if problem.validators.is_empty() {
        job.warn("there is no input validator, so the package has one that accepts everything");
        package.add(
            "input_validators/anything.py",
            "import sys\n\nsys.exit(42)\n",
        );
    }
    let is_general = |index: usize| {
        problem
            .tests
            .iter()
            .all(|test| test.validators.contains(&index))
    };
    let has_switches = !(0..problem.validators.len()).all(is_general);
    let (mut unique, mut switches) = (names::Unique::default(), Vec::new());
    for (index, listed) in problem.validators.iter().enumerate() {
        let validator = jury::validator(job, index)?;
        let group = listed
            .group
            .as_ref()
            .map(|group| format!("-{group}"))
            .unwrap_or_default();
        let name = unique.take(
            &names::stem(&format!(
                "{}{group}",
                names::split(&validator.program.name).0
            )),
            "",
        );
        let switch = (!is_general(index)).then(|| name.clone());
        if validator.program.language.id == "checktestdata" && switch.is_none() {
            package.add(
                format!("input_validators/{name}.ctd"),
                validator.program.entry().bytes.to_vec(),
            );
        } else {
            let folder =
                scripts::validator_folder(job, &validator, has_switches, switch.as_deref())?;
            package.nest(&format!("input_validators/{name}"), folder);
        }
        switches.push(switch);
    }
    Ok(switches)
}

fn add_output_validator(
    job: &Job,
    dialect: Dialect,
    grading: &Grading,
    args_in_answers: bool,
    package: &mut Package,
) -> Planned<Output> {
    let judging = &job.problem.judging;
    let mut judge = Judge {
        checker: judging.checker.as_ref(),
        interactor: judging.interactor(),
        scores: grading
            .gives_parts
            .then_some(if dialect == Dialect::Current {
                ScoreFile::Multiplier
            } else {
                ScoreFile::Points
            }),
        may_be_bare: true,
        args_in_answers,
    };
    let (mut comparer, mut output) = (None, Output::Custom);
    if judge.checker.is_none() && judge.interactor.is_none() {
        if (0..job.problem.tests.len())
            .all(|test| jury::comparison_of(job, test).spacing != Spacing::Lines)
        {
            return Ok(Output::Default);
        }
        let program = jury::comparer(job, jury::Uniform::of(job)?.comparison, false)?;
        judge.checker = Some(comparer.insert(JuryProgram {
            program,
            protocol: Protocol::Kattis,
            args: Vec::new(),
        }));
        output = Output::Comparer;
    }
    let name = if judge.interactor.is_some() {
        "interactor"
    } else {
        "checker"
    };
    let folder = scripts::judge_folder(job, judge)?;
    if let (Dialect::Domjudge(_), Some((nested, _))) =
        (dialect, folder.files().find(|(path, _)| path.contains('/')))
    {
        return job.refuse(format!(
            "the {name} needs {nested}, and DOMjudge puts all of its files in one folder"
        ));
    }
    match dialect {
        Dialect::Current => package.nest("output_validator", folder),
        _ => package.nest(&format!("output_validators/{name}"), folder),
    }
    Ok(output)
}

/// What makes the default validator compare as we do.
fn flags(comparison: Comparison) -> Vec<String> {
    let mut flags = Vec::new();
    flags.extend((!comparison.ignore_case).then(|| "case_sensitive".to_owned()));
    flags.extend(
        (comparison.spacing == Spacing::Exact).then(|| "space_change_sensitive".to_owned()),
    );
    let tolerances = match (comparison.absolute_tolerance, comparison.relative_tolerance) {
        (absolute, relative) if absolute == relative => vec![("float_tolerance", absolute)],
        (absolute, relative) => vec![
            ("float_absolute_tolerance", absolute),
            ("float_relative_tolerance", relative),
        ],
    };
    for (flag, tolerance) in tolerances {
        flags.extend(
            tolerance
                .into_iter()
                .flat_map(|tolerance| [flag.to_owned(), format!("{tolerance:e}")]),
        );
    }
    flags
}

/// BAPCtools wants an answer validator where no checker can judge the answers. This one holds
/// the answers to those that were verified, as the snapshot does.
fn answer_validator(job: &Job) -> io::Result<String> {
    let mut pairs = BTreeSet::new();
    for case in job.cases.iter().chain(job.output_cases) {
        pairs.insert(format!(
            "    (\"{}\", \"{}\"),\n",
            digest(&case.input)?,
            digest(&case.answer)?
        ));
    }
    let pairs: String = pairs.into_iter().collect();
    Ok(include_str!("../templates/answers.py").replace("= set()", &format!("= {{\n{pairs}}}")))
}

fn digest(data: &Data) -> io::Result<String> {
    let (mut reader, mut state, mut block) = (data.open()?, Sha256::new(), vec![0; 1 << 16]);
    while let size @ 1.. = reader.read(&mut block)? {
        state.update(&block[..size]);
    }
    Ok(state.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}
