//! The input validators, once for each list of arguments that tests give them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::Package;
use super::layout::{Settings, group_name};
use crate::diagnostic::Diagnostic;
use crate::problem::{InputCheck, Problem, Validator, ValidatorProgram};
use crate::program::Program;
use crate::read::yaml::Yaml;

pub struct Validators {
    programs: Vec<Program>,
    /// What a map of arguments may call the validators, those that cannot run too.
    names: Vec<String>,
    /// The index of each of the problem's validators, by its program and arguments.
    indices: HashMap<(usize, Vec<String>), usize>,
}

impl Package<'_> {
    pub(super) fn input_validators(&mut self) -> Result<Validators, Diagnostic> {
        let (mut programs, mut names) = (Vec::new(), Vec::new());
        for folder in ["input_format_validators", "input_validators"] {
            for (_, path) in self.site.list(&self.path(folder))? {
                programs.extend(self.jury_program(&path)?);
                names.extend(names_of(&path));
            }
        }
        if programs.is_empty() {
            let message = "inputs are not validated, as there is no input validator to run";
            self.skip(&self.problem.spec.clone(), message);
        }
        let folder = self.path("static_validator");
        if !self.site.list(&folder)?.is_empty() {
            self.skip(&folder, "static validators are not run");
        }
        Ok(Validators {
            programs,
            names,
            indices: HashMap::new(),
        })
    }

    pub(super) fn read_answer_validators(&mut self) -> Result<(), Diagnostic> {
        self.problem.answer_validators = self.jury_programs("answer_validators")?;
        if !self.problem.answer_validators.is_empty() {
            self.problem.extras.push("the answer validators".into());
        }
        Ok(())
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
        note_unknown_names(all_args, &self.names, &mut problem.notes)?;
        let mut indices = Vec::new();
        for (position, program) in self.programs.iter().enumerate() {
            let is_script = program.language.id == "checktestdata";
            let args = args_for(program, all_args.filter(|_| !is_script))?;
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
            let known = self.indices.entry((position, args.clone()));
            indices.push(*known.or_insert_with(add));
        }
        Ok(indices)
    }
}

/// The answer validators of a test, with their arguments.
pub fn answer_checks(
    problem: &mut Problem,
    settings: &Settings,
) -> Result<Vec<(usize, Vec<String>)>, Diagnostic> {
    let all_args = settings.get(&["answer_validator_args", "answer_validator_flags"]);
    let validators = problem.answer_validators.iter();
    let names: Vec<String> = validators.flat_map(|it| names_of(&it.path)).collect();
    note_unknown_names(all_args, &names, &mut problem.notes)?;
    let mut checks = Vec::new();
    for (index, program) in problem.answer_validators.iter().enumerate() {
        checks.push((index, args_for(program, all_args)?));
    }
    Ok(checks)
}

/// A program goes by the name of its file or folder, with or without the ending.
fn names_of(path: &Path) -> Vec<String> {
    let names = [path.file_stem(), path.file_name()].into_iter().flatten();
    names
        .map(|name| name.to_string_lossy().into_owned())
        .collect()
}

/// Each validator's name with its arguments, where they are given by name.
fn by_name(args: &Yaml) -> Result<Option<Vec<(&str, &Yaml)>>, Diagnostic> {
    if !args.items().iter().any(Yaml::is_map) {
        return Ok(None);
    }
    let mut named = Vec::new();
    for item in args.items() {
        match (item.get("name"), item.get("flags")) {
            (Some(name), Some(flags)) => named.push((name.text()?, flags)),
            (Some(_), None) => {}
            (None, _) => named.extend(item.entries()?),
        }
    }
    Ok(Some(named))
}

fn args_for(program: &Program, args: Option<&Yaml>) -> Result<Vec<String>, Diagnostic> {
    let Some(args) = args else {
        return Ok(Vec::new());
    };
    let Some(named) = by_name(args)? else {
        return args.words();
    };
    let own = names_of(&program.path);
    match named.iter().find(|it| own.iter().any(|own| own == it.0)) {
        Some((_, args)) => args.words(),
        None => Ok(Vec::new()),
    }
}

/// Arguments that reach no validator leave their bounds unchecked.
fn note_unknown_names(
    args: Option<&Yaml>,
    known: &[String],
    notes: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let named = args.map(by_name).transpose()?.flatten();
    for (name, value) in named.unwrap_or_default() {
        if known.iter().any(|known| known == name) {
            continue;
        }
        let message = format!("these arguments are not used, as there is no validator `{name}`");
        let note = value
            .place(Diagnostic::not_checked(message))
            .suggest(name, known.iter().map(String::as_str));
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    Ok(())
}
