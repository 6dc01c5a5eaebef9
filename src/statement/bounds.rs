//! States a problem's constraints and subtasks from what validates them.

use super::math::Formula;
use super::tree::{Alignment, Block, Inline, Table};
use super::words::{Language, Word};
use super::{marks, parse};
use crate::problem::{Constants, InputCheck, Problem, Subtask};
use crate::units::show_number;

/// The declared constraints of the whole problem or of a group, as lines of Markdown.
fn declared(problem: &Problem, group: Option<&str>) -> Vec<String> {
    problem
        .declaration(group)
        .map(|declaration| declaration.to_tex())
        .unwrap_or_default()
}

fn line(markdown: &str, problem: &Problem) -> Vec<Inline> {
    match parse::markdown(markdown, &problem.spec, problem)
        .blocks
        .pop()
    {
        Some(Block::Paragraph(inlines)) => inlines,
        _ => vec![Inline::text(markdown)],
    }
}

pub fn constraints(problem: &Problem) -> Option<Block> {
    let lines = declared(problem, None);
    let items = lines
        .iter()
        .map(|markdown| vec![Block::Paragraph(line(markdown, problem))]);
    (!lines.is_empty()).then(|| Block::List {
        first_number: None,
        items: items.collect(),
    })
}

/// `stated` holds the statement's formulas that compare something with a constant.
pub fn subtasks(problem: &Problem, language: &Language, stated: &[String]) -> Option<Block> {
    let subtasks = problem
        .scoring
        .as_ref()?
        .subtasks()
        .ok()
        .filter(|all| !all.is_empty())?;
    let head = [
        Word::Subtask,
        Word::Points,
        Word::Constraints,
        Word::Requires,
    ];
    let mut rows = vec![Vec::from(
        head.map(|word| vec![Inline::text(language.word(word))]),
    )];
    for (index, subtask) in subtasks.iter().enumerate() {
        let mut own = own_constraints(problem, subtask, stated);
        if own.is_empty() {
            // Without constraints of its own, only a subtask with every test is known to be open.
            let secret = problem.tests.iter().filter(|test| !test.sample).count();
            let held = subtask
                .tests
                .iter()
                .filter(|(test, _)| !problem.tests[*test].sample)
                .count();
            let open = held == secret || index + 1 == subtasks.len();
            let words = if open {
                language.word(Word::Unconstrained)
            } else {
                "–"
            };
            own.push(vec![Inline::text(words)]);
        }
        for inline in own.iter_mut().flatten() {
            if let Inline::Math(formula) = inline {
                formula.close_range();
            }
        }
        let requires: Vec<String> = subtask
            .requires
            .iter()
            .map(|at| (at + 1).to_string())
            .collect();
        rows.push(vec![
            vec![Inline::Text(label(index + 1, &subtask.name))],
            vec![Inline::Text(show_number(subtask.points, 2))],
            own.join(&Inline::text("; ")),
            vec![Inline::Text(if requires.is_empty() {
                "–".into()
            } else {
                requires.join(", ")
            })],
        ]);
    }
    let mut columns = vec![
        Alignment::None,
        Alignment::Center,
        Alignment::None,
        Alignment::Center,
    ];
    if subtasks.iter().all(|subtask| subtask.requires.is_empty()) {
        columns.pop();
        rows.iter_mut().for_each(|row| row.truncate(columns.len()));
    }
    Some(Block::Table(Table { columns, rows }))
}

/// A name such as `group2` says no more than the number.
fn label(number: usize, name: &str) -> String {
    let digits = name.trim_start_matches(|c: char| !c.is_ascii_digit());
    match digits.parse() == Ok(number) {
        true => number.to_string(),
        false => format!("{number}. {name}"),
    }
}

fn own_constraints(problem: &Problem, subtask: &Subtask, stated: &[String]) -> Vec<Vec<Inline>> {
    let general = declared(problem, None);
    let mut own = declared(problem, Some(&subtask.name));
    own.retain(|constraint| !general.contains(constraint));
    if !own.is_empty() {
        return own.iter().map(|markdown| line(markdown, problem)).collect();
    }
    let constants = problem
        .validators
        .iter()
        .find_map(|validator| match &validator.check {
            InputCheck::Program(program) if validator.group.as_ref() == Some(&subtask.name) => {
                program.constants.as_deref()
            }
            _ => None,
        });
    constants
        .map(|constants| restated(problem, constants, stated))
        .unwrap_or_default()
}

/// Contestants do not know constants by name, so the statement's own formulas are repeated with
/// the subtask's values.
fn restated(problem: &Problem, constants: &Constants, stated: &[String]) -> Vec<Vec<Inline>> {
    let mut all = problem.constants.clone();
    all.extend(constants.clone());
    let (mut formulas, mut lines) = (Vec::new(), Vec::new());
    for (name, value) in constants {
        if problem.constants.get(name) == Some(value) {
            continue;
        }
        let naming = stated
            .iter()
            .filter(|source| marks::all(source).any(|mark| mark.0 == name));
        let naming: Vec<_> = naming
            .filter_map(|source| Formula::parse(source, &all).ok())
            .collect();
        if naming.is_empty() {
            lines.push(vec![
                Inline::Code(name.clone()),
                Inline::Text(format!(" = {value}")),
            ]);
        }
        for formula in naming {
            if !formulas.contains(&formula) {
                formulas.push(formula.clone());
                lines.push(vec![Inline::Math(formula)]);
            }
        }
    }
    lines
}
