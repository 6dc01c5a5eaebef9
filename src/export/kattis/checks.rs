//! The validators of a Kattis package, and the arguments that each test gives them.

use std::collections::BTreeSet;
use std::io;

use sha2::{Digest, Sha256};

use super::Dialect;
use crate::export::grading::Grading;
use crate::export::job::{Job, Planned};
use crate::export::package::{Body, Package};
use crate::export::scripts::{self, Judge, ScoreFile};
use crate::export::{comparer, jury, names};
use crate::formats::kattis::flags_of;
use crate::problem::{Comparison, JuryProgram, Protocol, Spacing, StandIn, Test};

pub struct Checks {
    /// For each validator, the word that switches it on; `None` if it checks every test.
    switches: Vec<Option<String>>,
    pub output: Output,
    /// The different comparisons of the tests.
    rules: Vec<Comparison>,
    /// Whether the output validator's arguments are the first line of each answer file.
    pub args_in_answers: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// The judge's default validator, told by flags how to compare.
    Default,
    /// A checker of ours, where no flags make the default validator give our verdicts.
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
        let comparison = jury::comparison_of(job, test);
        match self.output {
            Output::Default => flags_of(comparison),
            Output::Comparer => match self.rules.iter().position(|rule| *rule == comparison) {
                Some(rule @ 1..) => vec![comparer::argument(rule)],
                _ => Vec::new(),
            },
            Output::Custom => test.checker_args.clone(),
        }
    }
}

/// `partner` is the interactor, or the manager that plays its part.
pub fn add(
    job: &Job,
    dialect: Dialect,
    grading: &Grading,
    partner: Option<&JuryProgram>,
    package: &mut Package,
) -> Planned<Checks> {
    let (problem, judging) = (job.problem, &job.problem.judging);
    let mut rules = Vec::new();
    let of_checker = problem.output_cases.iter().map(|case| &case.test);
    for test in problem.tests.iter().chain(of_checker) {
        let rule = jury::comparison_of(job, test);
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    let output = if judging.checker.is_some() || partner.is_some() {
        Output::Custom
    } else if rules.iter().all(|rule| flags_suffice(rule, dialect)) {
        Output::Default
    } else {
        Output::Comparer
    };
    let has_args = |test: &Test| !test.checker_args.is_empty();
    let checks = Checks {
        switches: add_input_validators(job, package)?,
        output,
        rules,
        // DOMjudge gives an interactor no flags.
        args_in_answers: matches!(dialect, Dialect::Domjudge(_))
            && partner.is_some()
            && (grading.counts_parts() || problem.tests.iter().any(has_args)),
    };
    if output != Output::Default {
        add_output_validator(job, dialect, grading, partner, &checks, package)?;
    }
    let has_passes_alone = judging.passes > 1 && partner.is_none();
    if dialect == Dialect::Current && (output == Output::Default || has_passes_alone) {
        let pinned = answer_validator(job).map_err(|error| job.refusal(error.to_string()))?;
        package.add("answer_validators/verified.py", pinned);
    }
    Ok(checks)
}

/// With a tolerance, the default validators take hexadecimal numbers, and DOMjudge's reckons with
/// more digits than ours, which moves the edge.
fn flags_suffice(rule: &Comparison, dialect: Dialect) -> bool {
    match rule.stand_in {
        _ if rule.spacing == Spacing::Lines || rule.any_order => false,
        Some(StandIn::Kattis) if !matches!(dialect, Dialect::Domjudge(_)) => true,
        None | Some(StandIn::Kattis) => !rule.has_tolerance(),
        Some(_) => false,
    }
}

fn add_input_validators(job: &Job, package: &mut Package) -> Planned<Vec<Option<String>>> {
    let problem = job.problem;
    let is_general = |index: usize| {
        problem
            .tests
            .iter()
            .all(|own| own.validators.contains(&index))
    };
    let has_switches = !(0..problem.validators.len()).all(is_general);
    let (mut unique, mut switches) = (names::Unique::default(), Vec::new());
    let mut has_any = false;
    for (index, listed) in problem.validators.iter().enumerate() {
        let Some(validator) = jury::validator(job, index)? else {
            switches.push(None);
            continue;
        };
        has_any = true;
        let mut name = names::split(&validator.program.name).0.to_owned();
        if let Some(group) = &listed.group {
            name += &format!("-{group}");
        }
        let name = unique.take(&names::stem(&name), "");
        let switch = (!is_general(index)).then(|| name.clone());
        if validator.program.language.id == "checktestdata"
            && switch.is_none()
            && !job.has_headers()
        {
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
    if !has_any {
        job.warn("there is no input validator, so the package has one that accepts everything");
        package.add(
            "input_validators/anything.py",
            "import sys\n\nsys.exit(42)\n",
        );
    }
    Ok(switches)
}

fn add_output_validator(
    job: &Job,
    dialect: Dialect,
    grading: &Grading,
    partner: Option<&JuryProgram>,
    checks: &Checks,
    package: &mut Package,
) -> Planned<()> {
    let own = job.problem.judging.checker.as_ref();
    let mut checker = own.cloned();
    if checks.output == Output::Comparer {
        checker = Some(JuryProgram {
            program: comparer::program(job, &checks.rules, false)?,
            protocol: Protocol::Kattis,
            args: Vec::new(),
        });
    }
    let score_file = match dialect {
        Dialect::Current => ScoreFile::Multiplier,
        _ => ScoreFile::Points,
    };
    let judge = Judge {
        checker: checker.as_ref(),
        interactor: partner,
        scores: grading.gives_parts.then_some(score_file),
        may_be_bare: true,
        hides_headers: own.is_some() && job.has_headers(),
        args_in_answers: checks.args_in_answers,
    };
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
    Ok(())
}

/// BAPCtools wants an answer validator where no checker can judge the answers. This one holds
/// the answers to those that were verified, as the snapshot does.
fn answer_validator(job: &Job) -> io::Result<String> {
    let mut pairs = BTreeSet::new();
    for case in job.cases.iter().chain(job.output_cases) {
        pairs.insert(format!(
            "    (\"{}\", \"{}\"),\n",
            digest(job.input(&case.input))?,
            digest(job.output(&case.answer))?
        ));
    }
    let pairs: String = pairs.into_iter().collect();
    Ok(include_str!("../templates/answers.py").replace("= set()", &format!("= {{\n{pairs}}}")))
}

fn digest(body: Body) -> io::Result<String> {
    let mut hasher = Sha256::new();
    body.for_each_block(|bytes| hasher.update(bytes))?;
    let start = &hasher.finalize()[..8];
    Ok(start.iter().map(|byte| format!("{byte:02x}")).collect())
}
