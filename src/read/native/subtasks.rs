//! `[[subtask]]`: groups with their points, their tests and their narrower validation.

use std::sync::Arc;

use super::{Spec, check_name, chosen, input, settings};
use crate::diagnostic::Diagnostic;
use crate::formats::native::SCORINGS;
use crate::problem::{
    Aggregate, Group, InputCheck, Problem, SubtaskRule, Validator, ValidatorProgram,
};
use crate::program::Constants;
use crate::read::parts::{subtask, sum_of};
use crate::typed_toml::Value;

/// A subtask whose tests are still being gathered.
pub struct Draft<'a> {
    entry: Value<'a>,
    pub name: String,
    /// All of the problem's constants, if the subtask replaces any.
    pub constants: Option<Arc<Constants>>,
    validators: Vec<usize>,
    requires: Vec<usize>,
    pub tests: Vec<usize>,
}

impl Draft<'_> {
    pub fn named(drafts: &[Draft], value: Value) -> Option<usize> {
        let name = value.text()?;
        let found = drafts.iter().position(|draft| draft.name == name);
        if found.is_none() {
            let unknown = Diagnostic::error(format!("there is no subtask `{name}` to name here"));
            let unknown = unknown.help("declare it in a [[subtask]], above any that requires it");
            value.report(unknown.suggest(name, drafts.iter().map(|draft| draft.name.as_str())));
        }
        found
    }
}

pub fn read<'a>(spec: Spec<'a>, problem: &mut Problem) -> Vec<Draft<'a>> {
    let general = problem.validators.clone();
    let mut drafts: Vec<Draft> = Vec::new();
    for entry in spec.top.list("subtask") {
        let Some(value) = entry.get("name") else {
            continue;
        };
        let Some(name) = value.text() else { continue };
        if check_name(value, name) && drafts.iter().any(|draft| draft.name == name) {
            value.fail(
                format!("there is another subtask called `{name}`"),
                "rename one",
            );
        }
        let replaced = settings::constants(entry.get("constants"));
        for own in entry.get("constants").into_iter().flat_map(Value::entries) {
            if !problem.constants.contains_key(own.key()) {
                let error = Diagnostic::error(format!("`{}` is not in [constants]", own.key()))
                    .help("give it a value there too");
                let known = problem.constants.keys().map(String::as_str);
                own.report_key(error.suggest(own.key(), known));
            }
        }
        let mut all = problem.constants.clone();
        all.extend(replaced.clone());
        let constants = (!replaced.is_empty()).then(|| Arc::new(all));
        let constraints = entry
            .get("constraints")
            .inspect(|&constraints| input::require_layout(spec.top, constraints));
        let args = entry.strings("validator-args");
        let mut checks = Vec::new();
        for validator in &general {
            let check = match &validator.check {
                InputCheck::Declared(base) if constraints.is_some() || constants.is_some() => {
                    input::narrow(base, entry, constraints, &replaced).map(InputCheck::Declared)
                }
                InputCheck::Program(base) if !args.is_empty() || constants.is_some() => {
                    Some(InputCheck::Program(ValidatorProgram {
                        args: if args.is_empty() {
                            base.args.clone()
                        } else {
                            args.clone()
                        },
                        constants: constants.clone(),
                        ..base.clone()
                    }))
                }
                _ => None,
            };
            checks.extend(check);
        }
        for program in entry.list("validator").filter_map(|it| spec.program(it)) {
            let args = match entry.get("validator-args") {
                Some(_) => args.clone(),
                None => spec.top.strings("input.validator-args"),
            };
            let mut check = input::validator(program, args);
            check.constants = constants.clone();
            checks.push(InputCheck::Program(check));
        }
        let first = problem.validators.len();
        for check in checks {
            let group = Some(name.to_owned());
            problem.validators.push(Validator { check, group });
        }
        let requires = entry
            .list("requires")
            .filter_map(|name| Draft::named(&drafts, name))
            .collect();
        let validators = (first..problem.validators.len()).collect();
        drafts.push(Draft {
            entry,
            name: name.to_owned(),
            constants,
            validators,
            requires,
            tests: Vec::new(),
        });
    }
    drafts
}

/// Gives each subtask the tests that its patterns match, and makes the problem's scoring of them.
pub fn assign_tests(spec: Spec, problem: &mut Problem, drafts: Vec<Draft>) {
    if drafts.is_empty() {
        return;
    }
    let mut groups = Vec::new();
    let mut counted: Vec<bool> = problem.tests.iter().map(|test| test.sample).collect();
    for mut draft in drafts {
        for pattern in draft.entry.list("tests") {
            draft.tests.extend(matching(problem, pattern));
        }
        draft.tests.sort_unstable();
        draft.tests.dedup();
        if draft.tests.is_empty() && draft.entry.list("tests").next().is_none() {
            draft.entry.fail(
                format!("the subtask `{}` has no tests", draft.name),
                "add `tests = [\"secret/…\"]`, or `subtask` to a [[generate]]",
            );
        }
        let replaces_args = draft.entry.get("validator-args").is_some();
        let is_replaced = |validator: &Validator| {
            replaces_args
                && validator.group.is_none()
                && matches!(&validator.check, InputCheck::Program(general) if !general.args.is_empty())
        };
        for &test in &draft.tests {
            counted[test] = true;
            problem.tests[test]
                .validators
                .retain(|&validator| !is_replaced(&problem.validators[validator]));
            problem.tests[test].validators.extend(&draft.validators);
        }
        groups.push(group_of(draft));
    }
    let tests = problem.tests.iter().zip(counted);
    let uncounted: Vec<&str> = tests.filter(|it| !it.1).map(|it| &*it.0.name).collect();
    if let (Some(first), Some(value)) = (uncounted.first(), spec.top.get("subtask")) {
        let others = if uncounted.len() > 1 {
            format!(", nor are {} more", uncounted.len() - 1)
        } else {
            String::new()
        };
        value.report_key(
            Diagnostic::error(format!("{first} is in no subtask{others}"))
                .help("add a pattern for it to a subtask's `tests`"),
        );
    }
    problem.scoring = Some(sum_of(groups));
}

fn group_of(draft: Draft) -> Group {
    let points = draft.entry.get("points");
    let points = points.and_then(|it| it.number_in(0.0..=1e9)).unwrap_or(0.0);
    let aggregate = match chosen(draft.entry.get("scoring"), &SCORINGS) {
        SubtaskRule::Sum => Aggregate::Sum,
        SubtaskRule::Min => Aggregate::Min,
        SubtaskRule::AllOrNothing => Aggregate::AllOrNothing,
    };
    Group {
        requires: draft.requires.iter().map(|other| other + 1).collect(),
        ..subtask(draft.name, points, &draft.tests, aggregate)
    }
}

fn matching(problem: &Problem, pattern: Value) -> Vec<usize> {
    let Some(text) = pattern.text() else {
        return Vec::new();
    };
    let names = || problem.tests.iter().map(|test| test.name.as_str());
    let matched: Vec<usize> = if text.contains(['*', '?', '[', '{']) {
        let glob = match globset::Glob::new(text) {
            Ok(glob) => glob.compile_matcher(),
            Err(error) => {
                pattern.fail(error.to_string(), "write it like \"secret/small-*\"");
                return Vec::new();
            }
        };
        names()
            .enumerate()
            .filter(|(_, name)| glob.is_match(name))
            .map(|(index, _)| index)
            .collect()
    } else {
        names().position(|name| name == text).into_iter().collect()
    };
    if matched.is_empty() {
        let error = Diagnostic::error(format!("`{text}` matches no test"))
            .help("a test's name has its folder and no ending, as in \"secret/small-*\"");
        pattern.report(error.suggest(text, names()));
    }
    matched
}
