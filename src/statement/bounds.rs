//! States a problem's constraints and subtasks from what validates them.
//!
//! The jury's wording of a constraint comes first, then the generated one. A constraint that has
//! neither, and is not hidden, is an error: contestants must not miss it.

use super::marks;
use super::math::{Bound, Formula};
use super::mentions::Version;
use super::page::Surroundings;
use super::parse::{self, Context, Parsed};
use super::source::Source;
use super::tree::{Alignment, Block, Inline, Table};
use super::words::Word;
use crate::diagnostic::{Diagnostic, Place, Severity};
use crate::problem::{
    Constant, Constants, InputCheck, Problem, Subtask, constraint_key, is_same_language,
};
use crate::units::show_number;

/// A generated block, with what must be reported if it is printed.
pub type Generated = (Option<Block>, Vec<Diagnostic>);

/// One declared constraint, in one language.
#[derive(PartialEq)]
struct Line<'a> {
    source: &'a str,
    generated: Option<String>,
    /// Differs between the problem and a subtask that changes one of its constants.
    in_english: Option<String>,
}

fn lines<'a>(around: &Surroundings<'a>, group: Option<&str>) -> Vec<Line<'a>> {
    let Some(declaration) = around.problem.declaration(group) else {
        return Vec::new();
    };
    let pairs = declaration
        .in_words(around.language.known_as)
        .into_iter()
        .zip(declaration.in_words("en"));
    let line = |((source, generated), (_, in_english))| Line {
        source,
        generated,
        in_english,
    };
    pairs.map(line).collect()
}

/// The constants under which a group's constraints hold.
fn constants_of(around: &Surroundings, group: Option<&str>) -> Constants {
    let mut constants = around.constants.clone();
    let values = around
        .problem
        .declaration(group)
        .map(|it| it.constant_values());
    for (name, value) in values.into_iter().flatten() {
        if let Some(constant) = constants.get_mut(name).filter(|it| it.as_str() != value) {
            *constant = match constant {
                Constant::Text(_) => Constant::Text(value.clone()),
                _ => Constant::Decimal(value.clone()),
            };
        }
    }
    constants
}

/// The jury's words for a constraint, with their place. A lone formula serves every language.
fn wording<'a>(around: &Surroundings<'a>, source: &str) -> Option<(&'a str, &'a Place)> {
    let texts = &around
        .problem
        .presentation
        .wordings
        .get(&constraint_key(source))?
        .texts;
    let in_language = |code: &str| texts.iter().find(|text| is_same_language(&text.0, code));
    let own = in_language(&around.language.code).or_else(|| in_language(&around.language.base()));
    let (_, text, place) =
        own.or_else(|| texts.iter().find(|text| only_formula(&text.1).is_some()))?;
    Some((text, place))
}

fn only_formula(markdown: &str) -> Option<&str> {
    let inside = markdown.trim().strip_prefix('$')?.strip_suffix('$')?;
    (!inside.contains('$') && !inside.contains(r"\text")).then_some(inside)
}

fn read(markdown: &str, around: &Surroundings, constants: &Constants) -> (Option<Source>, Parsed) {
    let context = Context {
        constants,
        ..around.context()
    };
    match Source::from_markdown(markdown, &around.problem.spec) {
        Ok(source) => {
            let parsed = parse::markdown(&source, context);
            (Some(source), parsed)
        }
        Err(error) => (None, Parsed::failed(error)),
    }
}

/// The words of those of the `lines` that are not hidden.
fn worded(
    lines: &[Line],
    around: &Surroundings,
    group: Option<&str>,
    findings: &mut Vec<Diagnostic>,
) -> Vec<Vec<Inline>> {
    let (presentation, constants) = (&around.problem.presentation, constants_of(around, group));
    let mut all = Vec::new();
    for line in lines {
        let key = constraint_key(line.source);
        if presentation
            .wordings
            .get(&key)
            .is_some_and(|it| it.is_hidden)
        {
            continue;
        }
        let typed_at = presentation.constraint_places.get(&key).cloned();
        let typed_at = typed_at.unwrap_or_else(|| Place::file(&around.problem.spec));
        let (markdown, place) = match (wording(around, line.source), &line.generated) {
            (Some(own), _) => own,
            (None, Some(generated)) => (generated.as_str(), &typed_at),
            (None, None) => {
                let (code, quoted) = (&around.language.code, toml::Value::from(line.source));
                let error = Diagnostic::error(format!(
                    "this constraint has no words in `{code}`, which the statement needs"
                ));
                let help = format!(
                    "under [statement.wording], add {quoted}.{code} = \"…\", or {quoted} = false to hide it"
                );
                findings.push(error.help(help).at(typed_at));
                all.push(Vec::new());
                continue;
            }
        };
        let (_, parsed) = read(markdown, around, &constants);
        findings.extend(parsed.findings.into_iter().map(|it| it.at(place.clone())));
        match <[Block; 1]>::try_from(parsed.blocks) {
            Ok([Block::Paragraph(inlines)]) => all.push(inlines),
            _ => {
                let error = Diagnostic::error("these words are not one paragraph");
                findings.push(error.help("write one sentence").at(place.clone()));
                all.push(Vec::new());
            }
        }
    }
    all
}

/// The bounds that the problem and its subtasks declare with no condition.
pub fn declared_bounds(problem: &Problem) -> Vec<Bound> {
    let mut bounds = Vec::new();
    for validator in problem
        .validators
        .iter()
        .filter(|_| !problem.statements.is_empty())
    {
        let InputCheck::Declared(declaration) = &validator.check else {
            continue;
        };
        // In no language, only formulas have words.
        for words in declaration.in_words("").into_iter().filter_map(|it| it.1) {
            let formula =
                only_formula(&words).and_then(|it| Formula::parse(it, &Constants::new()).ok());
            bounds.extend(formula.iter().flat_map(Formula::bounds));
        }
    }
    bounds
}

/// What `verify` says of the words of the constraints in one language.
pub fn check_words(around: &Surroundings, declared: &[Bound]) -> Vec<Diagnostic> {
    let mut findings = [constraints(around).1, subtasks(around, &[]).1].concat();
    // The tests are right all the same, and only printing is refused.
    for finding in &mut findings {
        finding.severity = Severity::Warning;
    }
    for line in lines(around, None) {
        let Some((own, place)) = wording(around, line.source) else {
            continue;
        };
        let version = |markdown: &str| {
            let (source, parsed) = read(markdown, around, &around.constants);
            Some(Version {
                source: source?,
                mentions: parsed.mentions,
            })
        };
        let Some(own) = version(own) else {
            continue;
        };
        let mut wrong = own.contradictions(declared);
        let meant = line.in_english.as_deref().and_then(version);
        if let Some(number) = meant
            .and_then(|it| own.number_not_in(&it))
            .filter(|_| wrong.is_empty())
        {
            let warning = Diagnostic::warning(format!(
                "the number {number} is not in the constraint `{}`",
                line.source
            ));
            wrong.push(warning.help("write it as a constant, such as `{{MAX_N}}`"));
        }
        findings.extend(wrong.into_iter().map(|it| it.at(place.clone())));
    }
    findings
}

pub fn constraints(around: &Surroundings) -> Generated {
    let mut findings = Vec::new();
    if around.problem.presentation.omits_constraints {
        return (None, findings);
    }
    let words = worded(&lines(around, None), around, None, &mut findings);
    let items: Vec<_> = words
        .into_iter()
        .map(|it| vec![Block::Paragraph(it)])
        .collect();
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
    let general = lines(around, None);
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
        let group = Some(subtask.name.as_str());
        let mut declared = lines(around, group);
        declared.retain(|line| !general.contains(line));
        let mut own = if declared.is_empty() {
            of_validator(problem, subtask, stated)
        } else {
            worded(&declared, around, group, &mut findings)
        };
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
    (Some(Block::Table(Table { columns, rows })), findings)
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
