//! The input validators, once for each list of arguments that tests give them.

use std::collections::HashMap;
use std::sync::Arc;

use super::Package;
use super::layout::{Settings, group_name};
use super::yaml::Yaml;
use crate::diagnostic::Diagnostic;
use crate::problem::{InputCheck, Problem, Program, Validator, ValidatorProgram};

pub struct Validators {
    programs: Vec<Program>,
    /// The index of each of the problem's validators, by its program and arguments.
    indices: HashMap<(usize, Vec<String>), usize>,
}

impl Package<'_> {
    pub(super) fn input_validators(&mut self) -> Result<Validators, Diagnostic> {
        let mut programs = self.jury_programs("input_format_validators")?;
        programs.extend(self.jury_programs("input_validators")?);
        self.note_unchecked_programs(programs.is_empty())?;
        Ok(Validators {
            programs,
            indices: HashMap::new(),
        })
    }

    fn note_unchecked_programs(&mut self, no_validators: bool) -> Result<(), Diagnostic> {
        if no_validators {
            self.skip(
                &self.problem.spec.clone(),
                "inputs are not validated, as there is no input validator to run",
            );
        }
        let folder = self.path("static_validator");
        if !self.list(&folder)?.is_empty() {
            self.skip(&folder, "static validators are not run");
        }
        Ok(())
    }

    pub(super) fn read_answer_validators(&mut self) -> Result<(), Diagnostic> {
        self.problem.answer_validators = self.jury_programs("answer_validators")?;
        if !self.problem.answer_validators.is_empty() {
            self.problem.extras.push("the answer validators".into());
        }
        Ok(())
    }

    /// A validator that sees every test belongs to no group.
    pub(super) fn share_validators(&mut self) {
        let problem = &mut self.problem;
        let mut uses = vec![0; problem.validators.len()];
        for test in &mut problem.tests {
            test.validators.sort_unstable();
            test.validators.dedup();
            test.validators
                .iter()
                .for_each(|&validator| uses[validator] += 1);
        }
        for (validator, uses) in problem.validators.iter_mut().zip(uses) {
            validator.group.take_if(|_| uses == problem.tests.len());
        }
    }
}

impl Validators {
    /// The validators of the test called `test`, which are added to the problem if they are new.
    pub fn of_test(
        &mut self,
        problem: &mut Problem,
        test: &str,
        settings: &Settings,
    ) -> Result<Vec<usize>, Diagnostic> {
        let all_args = settings.get(&["input_validator_args", "input_validator_flags"]);
        let mut indices = Vec::new();
        for (position, program) in self.programs.iter().enumerate() {
            let is_script = program.language.id == "checktestdata";
            let args = all_args
                .filter(|_| !is_script)
                .map_or(Ok(Vec::new()), |args| args_for(program, args))?;
            let add = || {
                let check = InputCheck::Program(ValidatorProgram {
                    program: program.clone(),
                    reads: Vec::new(),
                    args: args.clone(),
                    constants: Some(Arc::default()),
                    valid: if is_script { &[0, 42] } else { &[42] },
                });
                let group = test
                    .rsplit_once('/')
                    .map(|(folder, _)| group_name(folder).to_owned());
                problem.validators.push(Validator { check, group });
                problem.validators.len() - 1
            };
            indices.push(
                *self
                    .indices
                    .entry((position, args.clone()))
                    .or_insert_with(add),
            );
        }
        Ok(indices)
    }
}

/// The answer validators of a test, with their arguments.
pub fn answer_checks(
    problem: &Problem,
    settings: &Settings,
) -> Result<Vec<(usize, Vec<String>)>, Diagnostic> {
    let all_args = settings.get(&["answer_validator_args"]);
    let check = |(index, program)| {
        Ok((
            index,
            all_args.map_or(Ok(Vec::new()), |args| args_for(program, args))?,
        ))
    };
    problem
        .answer_validators
        .iter()
        .enumerate()
        .map(check)
        .collect()
}

/// The arguments for one validator, which a map gives by name.
fn args_for(program: &Program, args: &Yaml) -> Result<Vec<String>, Diagnostic> {
    let names = [program.path.file_name(), program.path.file_stem()];
    let names: Vec<&str> = names
        .iter()
        .flatten()
        .filter_map(|name| name.to_str())
        .collect();
    let own = |value: &Yaml| match (value.get("name"), value.get("flags")) {
        (Some(name), flags) => flags
            .filter(|_| name.text().is_ok_and(|name| names.contains(&name)))
            .cloned(),
        (None, _) => names.iter().find_map(|name| value.get(name)).cloned(),
    };
    if args.items().iter().any(Yaml::is_map) {
        return args
            .items()
            .iter()
            .find_map(own)
            .map_or(Ok(Vec::new()), |args| args.words());
    }
    args.words()
}
