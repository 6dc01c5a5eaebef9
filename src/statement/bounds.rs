//! States a problem's constraints and subtasks from what validates them.

use super::math::Formula;
use super::page::Surroundings;
use super::tree::{self, Alignment, Block, Inline, Table};
use super::words::Word;
use super::{marks, wording};
use crate::diagnostic::Diagnostic;
use crate::problem::{InputCheck, Problem, Subtask};
use crate::program::Constants;
use crate::units::show_number;

/// A generated block, with what must be reported if it is printed.
pub type Generated = (Option<Block>, Vec<Diagnostic>);

pub fn constraints(around: &Surroundings) -> Generated {
    let mut findings = Vec::new();
    if around.problem.presentation.omits_constraints {
        return (None, findings);
    }
    let mut items = Vec::new();
    for line in wording::general(around)
        .iter()
        .filter(|it| !it.is_hidden(around.problem))
    {
        items.push(vec![Block::Paragraph(line.words(around, &mut findings))]);
    }
    let list = (!items.is_empty()).then_some(Block::List {
        first_number: None,
        items,
    });
    (list, findings)
}

/// `stated` holds the statement's formulas that compare something with a constant.
pub fn subtasks(around: &Surroundings, stated: &[String]) -> Generated {
    let (problem, language, mut findings) = (around.problem, &around.language, Vec::new());
    let subtasks = problem.scoring.as_ref().and_then(|it| it.subtasks().ok());
    let Some(subtasks) = subtasks.filter(|all| !all.is_empty()) else {
        return (None, findings);
    };
    let general = wording::general(around);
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
        let declared = wording::of_subtask(around, &subtask.name, &general);
        let (hidden, shown): (Vec<_>, Vec<_>) =
            declared.iter().partition(|it| it.is_hidden(problem));
        let mut own: Vec<_> = shown
            .iter()
            .map(|line| line.words(around, &mut findings))
            .collect();
        if declared.is_empty() {
            own = of_validator(problem, subtask, stated);
        } else if hidden.iter().any(|line| line.is_narrowed) {
            // The jury states that bound in the text, and the subtask still changes it.
            let changed = wording::changed_constants(around, Some(&subtask.name));
            for line in restated(problem, &changed, stated) {
                let is_new = own.iter().all(|it| tree::plain(it) != tree::plain(&line));
                if is_new && matches!(line[..], [Inline::Math(_)]) {
                    own.push(line);
                }
            }
        }
        if own.is_empty() {
            // Without constraints of its own, only a subtask with every test is known to be open.
            let secret = problem.tests.iter().filter(|test| !test.sample).count();
            let held = subtask
                .tests
                .iter()
                .filter(|(test, _)| !problem.tests[*test].sample);
            let open =
                held.count() == secret || (index + 1 == subtasks.len() && declared.is_empty());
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
            cell(&own),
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
    (Some(Block::Table(Table { columns, rows })), findings)
}

/// Formulas share a line, and each sentence has its own.
fn cell(constraints: &[Vec<Inline>]) -> Vec<Inline> {
    if constraints
        .iter()
        .all(|it| matches!(it[..], [Inline::Math(_)]))
    {
        constraints.join(&Inline::text("; "))
    } else {
        constraints.join(&[Inline::text(";"), Inline::Break][..])
    }
}

/// A name such as `group2` says no more than the number.
fn label(number: usize, name: &str) -> String {
    let digits = name.trim_start_matches(|c: char| !c.is_ascii_digit());
    match digits.parse() == Ok(number) {
        true => number.to_string(),
        false => format!("{number}. {name}"),
    }
}

/// What a subtask's own constants mean, where only a validator program knows them.
fn of_validator(problem: &Problem, subtask: &Subtask, stated: &[String]) -> Vec<Vec<Inline>> {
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
