//! Turns syntax trees into a [`Model`]: resolves names, removes fractions and places each rule.

mod calls;
mod compare;
mod lists;
mod names;
mod place;
mod rules;
mod scopes;
mod slices;
mod value;

pub use place::solve;

use std::collections::BTreeSet;

use super::Constants;
use super::expr::Slot;
use super::mistake::{Mistake, Part};
use super::model::{Model, ScopeId};
use super::parse::{self, Constraint, Name};

/// Beyond this, the time to solve for random inputs would no longer be negligible.
const MAX_CONSTRAINTS: usize = 1000;

pub struct Compiled {
    pub model: Model,
    pub constraints: Vec<Constraint>,
    /// The constants that the declaration depends on.
    pub used: Constants,
}

pub fn compile(
    layout: &str,
    sources: &[String],
    constants: &Constants,
    text_constants: &BTreeSet<String>,
) -> Result<Compiled, Vec<Mistake>> {
    if sources.len() > MAX_CONSTRAINTS {
        let message = format!("there may be at most {MAX_CONSTRAINTS} constraints");
        let mistake =
            Mistake::new(&(0..0), message).help("check the rest with a validator program");
        return Err(vec![mistake.within(Part::Constraint(MAX_CONSTRAINTS))]);
    }
    let (entries, mut mistakes) = parse::layout(layout);
    let mut compiler = Compiler {
        model: Model::default(),
        constants,
        text_constants,
        used: Constants::new(),
        text: layout,
        source: 0,
        in_layout: true,
        per: None,
        indexes: Vec::new(),
        sets: Vec::new(),
    };
    // Names on a line that could not be parsed would all be reported as unknown.
    let has_all_names = mistakes.is_empty();
    if has_all_names {
        compiler.file(&entries, &mut mistakes);
    }
    compiler.in_layout = false;
    let parsed: Vec<_> = sources
        .iter()
        .map(|source| parse::constraint(source))
        .collect();
    for constraint in parsed.iter().flatten() {
        compiler.note_sets(&constraint.condition);
    }
    let mut constraints = Vec::new();
    for (index, (source, parsed)) in sources.iter().zip(parsed).enumerate() {
        (compiler.text, compiler.source) = (source, index);
        let found = match parsed {
            Err(mistake) => vec![mistake],
            Ok(_) if !has_all_names => Vec::new(),
            Ok(constraint) => {
                let found = compiler.constraint(&constraint);
                constraints.push(constraint);
                found
            }
        };
        mistakes.extend(
            found
                .into_iter()
                .map(|mistake| mistake.within(Part::Constraint(index))),
        );
    }
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    let Compiler {
        mut model, used, ..
    } = compiler;
    model.sources = sources.iter().map(|source| one_line(source)).collect();
    model.schedule();
    Ok(Compiled {
        model,
        constraints,
        used,
    })
}

fn one_line(source: &str) -> String {
    source.trim().replace(char::is_control, " ")
}

struct Compiler<'a> {
    model: Model,
    constants: &'a Constants,
    text_constants: &'a BTreeSet<String>,
    used: Constants,
    /// The layout or the constraint being compiled, and the latter's index.
    text: &'a str,
    source: usize,
    in_layout: bool,
    per: Option<Name>,
    /// The free subscripts of the rule being compiled.
    indexes: Vec<(String, Slot)>,
    /// Each name and word of a constraint `name in {word, …}`.
    sets: Vec<(String, String)>,
}

/// Where a formula stands, which decides what its names mean.
#[derive(Clone, Copy)]
struct Site {
    scope: ScopeId,
    /// Whether a name may also mean the value at the same position of an earlier, equally long list.
    parallel: bool,
}

type Outcome<T> = Result<T, Mistake>;
