//! `[input]`: validator programs and the declaration.

use std::sync::Arc;

use super::Spec;
use crate::declaration::{Declaration, Mistake, Part};
use crate::diagnostic::{Diagnostic, Severity};
use crate::problem::{InputCheck, Problem, Validator, ValidatorProgram};
use crate::program::{Constants, Program, variables};
use crate::read::parts::plain_validator;
use crate::typed_toml::Value;

pub fn read(spec: Spec, problem: &mut Problem) {
    let declared = declaration(spec.top, &problem.constants).map(|declaration| {
        InputCheck::Declared(Arc::new(
            declaration.with_time_limit(problem.limits.generator_time),
        ))
    });
    let mut checks = Vec::from_iter(declared);
    for value in spec.top.list("input.validator") {
        let args = spec.top.strings("input.validator-args");
        let check = spec.program(value).map(|own| validator(own, args));
        checks.extend(check.map(InputCheck::Program));
    }
    let cross_check = spec.top.find("input.cross-check").and_then(Value::boolean);
    problem.cross_check = cross_check.unwrap_or(true);
    let general = |check| Validator { check, group: None };
    problem.validators = checks.into_iter().map(general).collect();
}

pub fn validator(program: Program, args: Vec<String>) -> ValidatorProgram {
    ValidatorProgram {
        valid: &[0, 42],
        ..plain_validator(program, args)
    }
}

fn declaration(top: Value, constants: &Constants) -> Option<Declaration> {
    let constraints = top.find("input.constraints");
    let Some(layout) = top.find("input.layout") else {
        require_layout(top, constraints?);
        return None;
    };
    let (values, texts) = constraint_texts(constraints);
    let text_constants = constants.iter().filter(|(_, value)| !value.is_number());
    let text_constants = text_constants.map(|(name, _)| name.clone()).collect();
    match Declaration::parse_with_texts(
        layout.text()?,
        &texts,
        &variables(constants),
        text_constants,
    ) {
        Ok(declaration) => {
            report(declaration.warnings(), Severity::Warning, layout, &values);
            Some(declaration)
        }
        Err(mistakes) => {
            report(mistakes, Severity::Error, layout, &values);
            None
        }
    }
}

/// `base` under further constraints and other constants. `owner` is the table that asks for it.
pub fn narrow(
    base: &Declaration,
    owner: Value,
    constraints: Option<Value>,
    constants: &Constants,
) -> Option<Arc<Declaration>> {
    let (values, texts) = constraint_texts(constraints);
    let narrowed = base.narrow(&texts, &variables(constants)).map(Arc::new);
    narrowed
        .map_err(|mistakes| report(mistakes, Severity::Error, owner, &values))
        .ok()
}

pub fn require_layout(top: Value, user: Value) {
    if top.find("input.layout").is_none() {
        let error = Diagnostic::error(format!("`{}` needs a declared input", user.key()));
        user.report_key(error.help("add `layout` under [input]"));
    }
}

fn constraint_texts(constraints: Option<Value>) -> (Vec<Value>, Vec<String>) {
    let items = constraints.into_iter().flat_map(Value::items);
    items
        .filter_map(|item| Some((item, item.text()?.to_owned())))
        .unzip()
}

fn report(mistakes: Vec<Mistake>, severity: Severity, layout: Value, constraints: &[Value]) {
    for mistake in mistakes {
        let diagnostic = Diagnostic {
            help: mistake.help,
            ..Diagnostic::new(severity, mistake.message)
        };
        match mistake.part {
            Part::Constraint(index) if index < constraints.len() => {
                constraints[index].report_within(mistake.span, diagnostic)
            }
            Part::Layout if layout.text().is_some() => {
                layout.report_within(mistake.span, diagnostic)
            }
            _ => layout.report(diagnostic),
        }
    }
}
