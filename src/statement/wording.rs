//! The words of a problem's declared constraints, in one language.
//!
//! The jury's wording comes first, then the generated one. A constraint that has neither, and is
//! not hidden, is an error for a page: contestants must not miss it.

use std::collections::BTreeSet;

use super::marks;
use super::math::{Bound, Formula};
use super::mentions::Version;
use super::page::Surroundings;
use super::parse::{self, Context, Parsed};
use super::source::Source;
use super::tree::{Block, Inline};
use crate::diagnostic::{Diagnostic, Place, Severity};
use crate::problem::{InputCheck, Problem, constraint_key, is_same_language};
use crate::program::{Constant, Constants};

/// One declared constraint of the problem, or of one of its subtasks.
pub struct Line<'a> {
    source: &'a str,
    group: Option<&'a str>,
    generated: Option<String>,
    in_english: Option<String>,
    /// Whether it is the problem's own constraint, under a subtask's constants.
    pub is_narrowed: bool,
}

/// The constraints of the whole problem.
pub fn general<'a>(around: &Surroundings<'a>) -> Vec<Line<'a>> {
    lines(around, None)
}

/// The constraints that a subtask adds to the `general` ones, or changes.
pub fn of_subtask<'a>(around: &Surroundings<'a>, name: &'a str, general: &[Line]) -> Vec<Line<'a>> {
    let (mut own, changed) = (Vec::new(), changed_constants(around, Some(name)));
    for mut line in lines(around, Some(name)) {
        let inherited = general.iter().find(|it| it.source == line.source);
        let mut names = line
            .source
            .split(|it: char| !it.is_alphanumeric() && it != '_');
        line.is_narrowed = inherited.is_some();
        if inherited.is_none() || names.any(|name| changed.contains_key(name)) {
            own.push(line);
        }
    }
    own
}

fn lines<'a>(around: &Surroundings<'a>, group: Option<&'a str>) -> Vec<Line<'a>> {
    let Some(declaration) = around.problem.declaration(group) else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    let in_english = declaration.in_words("en");
    for ((source, generated), (_, in_english)) in declaration
        .in_words(around.language.known_as)
        .into_iter()
        .zip(in_english)
    {
        lines.push(Line {
            source,
            group,
            generated,
            in_english,
            is_narrowed: false,
        });
    }
    lines
}

/// The constants to which a subtask's declaration gives other values.
pub fn changed_constants(around: &Surroundings, group: Option<&str>) -> Constants {
    let mut changed = Constants::new();
    let values = around
        .problem
        .declaration(group)
        .map(|it| it.constant_values());
    for (name, value) in values.into_iter().flatten() {
        let kind = match around.constants.get(name) {
            Some(general) if general.as_str() == value => continue,
            Some(Constant::Text(_)) | None => Constant::Text,
            Some(_) => Constant::Decimal,
        };
        changed.insert(name.clone(), kind(value.clone()));
    }
    changed
}

fn only_formula(markdown: &str) -> Option<&str> {
    let inside = markdown.trim().strip_prefix('$')?.strip_suffix('$')?;
    (!inside.contains('$') && !inside.contains(r"\text")).then_some(inside)
}

impl Line<'_> {
    pub fn is_hidden(&self, problem: &Problem) -> bool {
        let wording = problem
            .presentation
            .wordings
            .get(&constraint_key(self.source));
        wording.is_some_and(|it| it.is_hidden)
    }

    /// The jury's words, with their place. A lone formula serves every language.
    fn jurys<'a>(&self, around: &Surroundings<'a>) -> Option<(&'a str, &'a Place)> {
        let texts = &around
            .problem
            .presentation
            .wordings
            .get(&constraint_key(self.source))?
            .texts;
        let in_language = |code: &str| texts.iter().find(|text| is_same_language(&text.0, code));
        let own =
            in_language(&around.language.code).or_else(|| in_language(&around.language.base()));
        let (_, text, place) =
            own.or_else(|| texts.iter().find(|text| only_formula(&text.1).is_some()))?;
        // Words that name no constant cannot say what a subtask changes.
        if self.is_narrowed && marks::all(text).next().is_none() {
            return None;
        }
        Some((text, place))
    }

    fn place(&self, problem: &Problem) -> Place {
        let typed = problem
            .presentation
            .constraint_places
            .get(&constraint_key(self.source));
        typed.cloned().unwrap_or_else(|| Place::file(&problem.spec))
    }

    fn lack_of_words(&self, around: &Surroundings) -> Diagnostic {
        let (code, quoted) = (&around.language.code, toml::Value::from(self.source));
        let message =
            format!("this constraint has no words in `{code}`, which the statement needs");
        let mut help = format!(
            "under [statement.wording], add {quoted}.{code} = \"…\", or {quoted} = false to hide it"
        );
        if self.is_narrowed {
            help += "; write its constants like {{MAX_N}}, as a subtask changes them";
        }
        Diagnostic::error(message)
            .help(help)
            .at(self.place(around.problem))
    }

    fn read(&self, markdown: &str, around: &Surroundings) -> (Option<Source>, Parsed) {
        let mut constants = around.constants.clone();
        constants.extend(changed_constants(around, self.group));
        let context = Context {
            constants: &constants,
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

    /// It is empty only after an error.
    pub fn words(&self, around: &Surroundings, findings: &mut Vec<Diagnostic>) -> Vec<Inline> {
        let (markdown, place) = match (self.jurys(around), &self.generated) {
            (Some((own, place)), _) => (own, place.clone()),
            (None, Some(generated)) => (generated.as_str(), self.place(around.problem)),
            (None, None) => {
                findings.push(self.lack_of_words(around));
                return Vec::new();
            }
        };
        let (_, parsed) = self.read(markdown, around);
        findings.extend(parsed.findings.into_iter().map(|it| it.at(place.clone())));
        if let Ok([Block::Paragraph(inlines)]) = <[Block; 1]>::try_from(parsed.blocks) {
            return inlines;
        }
        let error = Diagnostic::error("these words are not one paragraph");
        findings.push(error.help("write one sentence").at(place));
        Vec::new()
    }

    /// A bound or a number in the jury's words that the constraint does not have.
    fn drift(&self, markdown: &str, around: &Surroundings) -> Option<Diagnostic> {
        let version = |markdown: &str| {
            let (source, parsed) = self.read(markdown, around);
            Some(Version {
                source: source?,
                mentions: parsed.mentions,
            })
        };
        let (own, meant) = (version(markdown)?, version(self.in_english.as_ref()?)?);
        let bounds: Vec<Bound> = meant.bounds().map(|it| it.0.clone()).collect();
        own.contradictions(&bounds).pop().or_else(|| {
            let number = own.number_not_in(&meant)?;
            let warning = Diagnostic::warning(format!(
                "the number {number} is not in the constraint `{}`",
                self.source
            ));
            Some(warning.help("write it as a constant, such as `{{MAX_N}}`"))
        })
    }
}

/// The bounds that the problem and its subtasks declare with no condition.
pub fn declared_bounds(problem: &Problem) -> Vec<Bound> {
    let (mut bounds, mut seen) = (Vec::new(), BTreeSet::new());
    for validator in &problem.validators {
        let InputCheck::Declared(declaration) = &validator.check else {
            continue;
        };
        // In no language, only formulas have words.
        for words in declaration.in_words("").into_iter().filter_map(|it| it.1) {
            if seen.insert(words.clone())
                && let Some(Ok(formula)) =
                    only_formula(&words).map(|it| Formula::parse(it, &Constants::new()))
            {
                bounds.extend(formula.bounds());
            }
        }
    }
    bounds
}

/// What `verify` says. Missing words are only a warning there, as the tests are right all the same.
pub fn check(around: &Surroundings) -> Vec<Diagnostic> {
    let (problem, mut findings) = (around.problem, Vec::new());
    let (general, mut of_subtasks) = (general(around), Vec::new());
    for validator in &problem.validators {
        if let (InputCheck::Declared(_), Some(name)) = (&validator.check, &validator.group) {
            of_subtasks.extend(of_subtask(around, name, &general));
        }
    }
    let listed = general
        .iter()
        .filter(|_| !problem.presentation.omits_constraints);
    for line in listed
        .chain(&of_subtasks)
        .filter(|it| !it.is_hidden(problem))
    {
        if let Some((own, place)) = line.jurys(around) {
            line.words(around, &mut findings);
            findings.extend(line.drift(own, around).map(|it| it.at(place.clone())));
        } else if line.generated.is_none() {
            findings.push(line.lack_of_words(around).with_severity(Severity::Warning));
        }
    }
    findings
}
