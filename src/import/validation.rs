//! `[input]`: the validators, their arguments in each subtask, and the inputs that they reject.

use std::collections::BTreeMap;

use super::draft::{Draft, some_of};
use super::exported::unwrapped;
use super::test_data::inner_name;
use crate::diagnostic::{Diagnostic, Severity};
use crate::problem::{InputCheck, Problem, Program, Subtask, ValidatorProgram};
use crate::verify::Verified;

#[derive(Default)]
pub struct Validation<'a> {
    programs: Vec<&'a Program>,
    general: &'a [String],
    of_subtask: Vec<&'a [String]>,
}

fn program_of(problem: &Problem, validator: usize) -> Option<&ValidatorProgram> {
    match &problem.validators[validator].check {
        InputCheck::Program(program) => Some(program),
        InputCheck::Declared(_) => None,
    }
}

impl<'a> Validation<'a> {
    /// A native problem gives the same arguments to all of its validators.
    pub fn new(draft: &mut Draft, source: &'a Verified, subtasks: &[Subtask]) -> Validation<'a> {
        let problem = &*source.problem;
        let mut seen = BTreeMap::<&str, (&Program, BTreeMap<&[String], Vec<usize>>)>::new();
        for (index, test) in problem.tests.iter().enumerate() {
            for check in test
                .validators
                .iter()
                .filter_map(|&validator| program_of(problem, validator))
            {
                let (_, tests) = seen
                    .entry(&check.program.name)
                    .or_insert((&check.program, BTreeMap::new()));
                tests.entry(&check.args).or_default().push(index);
            }
        }
        let checks = (0..problem.validators.len()).filter_map(|index| program_of(problem, index));
        for check in checks {
            // These are no constants of the problem, but what its judge sets for each run.
            let variables = check.constants.iter().flat_map(|all| all.keys());
            let mut needs = variables.chain(check.reads.iter().map(|(name, _)| name));
            if let Some(name) = needs.find(|name| check.program.mentions(name))
                && seen.remove(&*check.program.name).is_some()
            {
                let path = draft
                    .folder
                    .add_program("", "unused-validator", &check.program);
                draft.lose(format!(
                    "{} needs `{name}`, so it is kept as {path} and not named in the spec",
                    check.program.name
                ));
            }
        }
        seen.retain(|_, (program, _)| {
            let is_unchecked = |finding: &Diagnostic| {
                finding.severity == Severity::NotChecked
                    && finding.place.file.as_ref() == Some(&program.path)
            };
            let cannot_run = source.report.findings.iter().any(is_unchecked);
            if cannot_run {
                let path = draft.folder.add_program("", "unused-validator", program);
                draft.lose(format!(
                    "{} cannot run here, so it is kept as {path} and not named in the spec",
                    program.name
                ));
            }
            !cannot_run
        });
        let Some((_, tests_by_args)) = seen
            .values()
            .max_by_key(|(_, by_args)| by_args.keys().filter(|args| !args.is_empty()).count())
        else {
            return Validation::default();
        };
        let mut programs = Vec::new();
        for (program, own) in seen.values() {
            // A program that reads no arguments takes no harm from those of the others.
            let is_deaf =
                own.keys().all(|args| args.is_empty()) && program.language.id != "checktestdata";
            if own == tests_by_args || is_deaf {
                programs.push(*program);
            } else {
                draft.lose(format!(
                    "{}, which takes other arguments than the other validators",
                    program.name
                ));
            }
        }
        let fitting = |tests: &[usize]| {
            let covers = |(_, known): &(&&[String], &Vec<usize>)| {
                tests.iter().all(|test| known.binary_search(test).is_ok())
            };
            tests_by_args
                .iter()
                .filter(covers)
                .min_by_key(|(_, known)| known.len())
                .map(|(&args, _)| args)
        };
        let tests_of = |subtask: &Subtask| {
            subtask
                .tests
                .iter()
                .map(|&(test, _)| test)
                .collect::<Vec<_>>()
        };
        let of_subtask: Vec<_> = subtasks
            .iter()
            .map(|subtask| fitting(&tests_of(subtask)))
            .collect();
        // The last group tends to be the widest.
        let last = problem.tests.len() - 1;
        let widest = fitting(&(0..=last).collect::<Vec<_>>())
            .or(of_subtask.last().copied().flatten())
            .or(fitting(&[last]));
        let general = widest.unwrap_or_default();
        let is_lost = |(args, tests): &(&&[String], &Vec<usize>)| {
            **args != general
                && !of_subtask.contains(&Some(**args))
                && !tests.iter().all(|&test| problem.tests[test].sample)
        };
        let lost: Vec<String> = tests_by_args
            .iter()
            .filter(is_lost)
            .map(|(args, _)| format!("`{}`", args.join(" ")))
            .collect();
        if !lost.is_empty() {
            draft.lose(format!(
                "validator arguments that belong to no subtask: {}",
                some_of(&lost)
            ));
        }
        let of_subtask = of_subtask
            .into_iter()
            .map(|args| args.filter(|&args| args != general).unwrap_or_default())
            .collect();
        Validation {
            programs,
            general,
            of_subtask,
        }
    }

    pub fn args_of_subtask(&self, subtask: usize) -> &[String] {
        self.of_subtask.get(subtask).copied().unwrap_or_default()
    }

    pub fn add(&self, draft: &mut Draft, problem: &Problem) {
        let add = |program: &&Program| {
            draft
                .folder
                .add_program("", "validator", &unwrapped(program, problem))
        };
        let paths: Vec<String> = self.programs.iter().map(add).collect();
        draft.table("input");
        match &paths[..] {
            [only] => draft.key("validator", only),
            several => draft.list("validator", several),
        }
        draft.list("validator-args", self.general);
        draft.text("file", problem.judging.input_file.as_deref());
        let mut lost = Vec::new();
        for input in &problem.invalid_inputs {
            let mut checks = input
                .validators
                .iter()
                .filter_map(|&validator| program_of(problem, validator));
            let is_kept = |check: &ValidatorProgram| {
                self.programs
                    .iter()
                    .any(|kept| kept.name == check.program.name)
            };
            if checks.all(|check| {
                is_kept(check) && (check.args == self.general || check.args.is_empty())
            }) {
                draft.folder.add(
                    format!("tests/invalid/{}.in", inner_name(&input.name)),
                    input.content.clone(),
                );
            } else {
                lost.push(&input.name);
            }
        }
        lost.extend(problem.valid_inputs.iter().map(|input| &input.name));
        if !lost.is_empty() {
            draft.lose(format!("some tests of the validator: {}", some_of(&lost)));
        }
    }
}
