//! Writes constraints for a statement: Markdown with mathematics between dollar signs.

mod formula;

use super::Constants;
use super::model::{FILE, Item, Kind, Model, ScopeId, Total};
use super::parse::{self, Constraint, Member, Node, Operator, Relation, Syntax};
use super::pattern::{self, Letters};
use super::structure::Shape;
use formula::{identifier, number};

pub struct Typesetter<'a> {
    pub model: &'a Model,
    pub constants: &'a Constants,
    pub source: &'a str,
}

/// Text as a Markdown code span, in which nothing has a meaning.
fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    match (text.is_empty(), longest) {
        (true, _) => "empty".to_owned(),
        (_, 0) => format!("`{text}`"),
        _ => format!("{fence} {text} {fence}"),
    }
}

fn listed(mut items: Vec<String>, last_joint: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {last_joint} {last}", items.join(", "))
    }
}

fn alphabet(letters: Letters) -> String {
    let span = |low: u8, high: u8| (low..=high).fold(0, |set: Letters, letter| set | 1 << letter);
    let classes = [
        (span(b'a', b'z'), "lowercase English letters"),
        (span(b'A', b'Z'), "uppercase English letters"),
        (span(b'0', b'9'), "digits"),
        (span(b' ', b' '), "spaces"),
    ];
    if letters & pattern::VISIBLE == pattern::VISIBLE {
        return "printable ASCII characters".to_owned();
    }
    let (mut rest, mut names) = (letters, Vec::new());
    for (class, name) in classes
        .into_iter()
        .filter(|(class, _)| letters & class == *class)
    {
        rest &= !class;
        names.push(name.to_owned());
    }
    let rest: Vec<u8> = pattern::letters(rest).collect();
    let shown = |letter: &u8| code(&char::from(*letter).to_string());
    for run in
        rest.chunk_by(|a, b| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric())
    {
        match run {
            [first, _, _, .., last] => names.push(format!("{} to {}", shown(first), shown(last))),
            _ => names.extend(run.iter().map(shown)),
        }
    }
    listed(names, "and")
}

impl Typesetter<'_> {
    pub fn constraint(&self, constraint: &Constraint) -> String {
        let mut text = self.sentence(&constraint.condition);
        text += &match constraint.per.as_ref().map(|per| per.text.as_str()) {
            Some(name) if self.kind(name).is_some() => format!(" for each ${}$", identifier(name)),
            Some("case") => " in each test case".to_owned(),
            Some("line") => " on each line".to_owned(),
            Some(_) => " over the whole input".to_owned(),
            None if self.totals_all_cases() => " over the whole input".to_owned(),
            None => String::new(),
        };
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        text
    }

    /// Whether the constraint has a total of the whole file that might be taken for one of each case.
    fn totals_all_cases(&self) -> bool {
        let model = self.model;
        let is_case = |&scope: &ScopeId| {
            let body = || model.scopes[scope].body.iter();
            body().filter(|item| matches!(item, Item::EndLine)).count() > 1
                || body()
                    .any(|item| matches!(*item, Item::Block(inner) if !model.scopes[inner].in_grid))
        };
        let mut named = model.totals.iter();
        named.any(|total| {
            let name = &model.vars[total.slot].name;
            let is_other = |other: &Total| {
                other.over != FILE
                    && model.vars[other.slot].name == *name
                    && model.sources[other.source] == self.source.trim()
            };
            total.over == FILE
                && self.source.contains(name)
                && !model.totals.iter().any(is_other)
                && model
                    .path(FILE, model.homes[total.feeds[0].0])
                    .first()
                    .is_some_and(is_case)
        })
    }

    fn kind(&self, name: &str) -> Option<&Kind> {
        self.model
            .vars
            .iter()
            .find(|var| var.name == name && var.kind.is_read())
            .map(|var| &var.kind)
    }

    fn is_text(&self, node: &Node) -> bool {
        match &node.syntax {
            Syntax::Quoted(_) => true,
            Syntax::Name(name) | Syntax::Index(parse::Name { text: name, .. }, _) => match self
                .kind(name)
            {
                Some(Kind::Tag(arms)) => arms.iter().any(|arm| arm.tag != arm.value.to_string()),
                kind => matches!(kind, Some(Kind::Word | Kind::Line | Kind::Char)),
            },
            _ => false,
        }
    }

    fn inline(&self, node: &Node) -> String {
        format!("${}$", self.formula(node).0)
    }

    fn each(&self, nodes: &[Node]) -> String {
        listed(nodes.iter().map(|node| self.inline(node)).collect(), "and")
    }

    fn sentence(&self, node: &Node) -> String {
        let clause = |part: &Node| match (&node.syntax, &part.syntax) {
            (_, Syntax::All(parts)) if parts.len() == 1 => self.sentence(part),
            (Syntax::If(..), Syntax::All(_) | Syntax::Any(_)) => self.sentence(part),
            (_, Syntax::All(_) | Syntax::Any(_) | Syntax::If(..)) => {
                format!("({})", self.sentence(part))
            }
            _ => self.sentence(part),
        };
        match &node.syntax {
            Syntax::All(parts) => parts.iter().map(clause).collect::<Vec<_>>().join(" and "),
            Syntax::Any(parts) => parts.iter().map(clause).collect::<Vec<_>>().join(" or "),
            Syntax::If(premise, conclusion) => {
                format!("if {}, then {}", clause(premise), clause(conclusion))
            }
            Syntax::Not(inner) => self
                .statement(inner, "not ")
                .unwrap_or_else(|| format!("it is not true that {}", clause(inner))),
            _ => self
                .statement(node, "")
                .unwrap_or_else(|| self.inline(node)),
        }
    }

    /// The conditions that read better in words. `not` is empty or "not ".
    fn statement(&self, node: &Node, not: &str) -> Option<String> {
        let is = |values: &[Node]| if values.len() == 1 { "is" } else { "are each" };
        Some(match &node.syntax {
            Syntax::In(values, members) if self.is_text(&values[0]) => {
                let word = |member: &Member| {
                    code(
                        self.constants
                            .get(&member.text)
                            .filter(|_| !member.quoted)
                            .unwrap_or(&member.text),
                    )
                };
                format!(
                    "{} {} {not}{}",
                    self.each(values),
                    is(values),
                    listed(members.iter().map(word).collect(), "or")
                )
            }
            Syntax::In(values, members) if !not.is_empty() => {
                format!("${}$", self.membership(values, "\\notin", members))
            }
            Syntax::Matches(values, source) if not.is_empty() => {
                let source = self.constants.get(&source.text).unwrap_or(&source.text);
                let compiled = pattern::compile(source).ok()?;
                let s = if values.len() == 1 { "s" } else { "" };
                let amount = match (compiled.shortest, compiled.longest) {
                    (Some(1), Some(1)) => {
                        return Some(format!(
                            "{} {} one of {}",
                            self.each(values),
                            is(values),
                            alphabet(compiled.alphabet?)
                        ));
                    }
                    (Some(low), Some(high)) if low == high => {
                        format!("${}$ characters, all ", number(low.into(), 0).0)
                    }
                    (Some(low), Some(high)) => format!(
                        "${}$ to ${}$ characters, all ",
                        number(low.into(), 0).0,
                        number(high.into(), 0).0
                    ),
                    (Some(low), None) => {
                        format!("at least ${}$ characters, all ", number(low.into(), 0).0)
                    }
                    _ => String::new(),
                };
                match compiled.alphabet {
                    Some(letters)
                        if compiled.pattern.accepts.len() > 1
                            && source.ends_with(['+', '*', '}', '$']) =>
                    {
                        format!(
                            "{} consist{s} of {amount}{}",
                            self.each(values),
                            alphabet(letters)
                        )
                    }
                    _ => format!(
                        "{} match{} the pattern {}",
                        self.each(values),
                        if s.is_empty() { "" } else { "es" },
                        code(source)
                    ),
                }
            }
            Syntax::Chain(groups, relations) if not.is_empty() && self.is_text(&groups[0][0]) => {
                let ([values, text], [relation]) = (&groups[..], &relations[..]) else {
                    return None;
                };
                let not = match relation {
                    Relation::Equal => "",
                    Relation::Unequal => "not ",
                    _ => return None,
                };
                let text = match &text.first().filter(|_| text.len() == 1)?.syntax {
                    Syntax::Quoted(text) | Syntax::Number(text) => text,
                    Syntax::Name(word) if self.kind(word).is_none() => {
                        self.constants.get(word).unwrap_or(word)
                    }
                    _ => return None,
                };
                format!("{} {} {not}{}", self.each(values), is(values), code(text))
            }
            Syntax::Call(name, arguments) if name.text == "prime" => {
                format!("{} is {not}prime", self.each(arguments))
            }
            Syntax::Call(name, arguments) => {
                self.structure(Shape::named(&name.text)?, arguments, not)
            }
            _ => return None,
        })
    }

    fn structure(&self, shape: Shape, arguments: &[Node], not: &str) -> String {
        let (size, keys) = arguments.split_at(shape.has_size().into());
        // Adding one only moves the labels to where the structure wants them.
        let unshifted = |node: &Node| match &node.syntax {
            Syntax::Arithmetic(Operator::Add, inner, by)
                if matches!(by.syntax, Syntax::Number(_)) =>
            {
                (**inner).clone()
            }
            _ => node.clone(),
        };
        let reversed = match keys {
            [
                Node {
                    syntax: Syntax::Negate(inner),
                    ..
                },
            ] => Some(std::slice::from_ref(&**inner)),
            _ => None,
        };
        let shown = |key: &Node| {
            self.formula(&if shape.has_size() {
                unshifted(key)
            } else {
                key.clone()
            })
            .0
        };
        let names: Vec<String> = reversed.unwrap_or(keys).iter().map(shown).collect();
        let (noun, list) = match names.len() {
            1 => ("values", format!("${}$", names[0])),
            count => (
                if count == 2 { "pairs" } else { "tuples" },
                format!("$({})$", names.join(", ")),
            ),
        };
        let vertices = format!("{} vertices", self.each(size));
        let form = if not.is_empty() {
            "form"
        } else {
            "do not form"
        };
        let direction = if reversed.is_some() {
            ["non-increasing", "decreasing"]
        } else {
            ["non-decreasing", "increasing"]
        };
        match shape {
            Shape::Distinct => format!("the {noun} {list} are {not}all distinct"),
            Shape::Sorted => format!("the {noun} {list} are {not}in {} order", direction[0]),
            Shape::Increasing => format!(
                "the {noun} {list} are {not}in strictly {} order",
                direction[1]
            ),
            Shape::Permutation => format!("the values {list} {form} a permutation"),
            Shape::Parents => format!("the parents {list} {form} a rooted tree on {vertices}"),
            Shape::Tree => format!("the edges {list} {form} a tree on {vertices}"),
            Shape::Forest => format!("the edges {list} {form} a forest on {vertices}"),
            Shape::SimpleGraph => format!(
                "the edges {list} {form} a graph on {vertices} with no loops or repeated edges"
            ),
            Shape::Connected => format!("the edges {list} {form} a connected graph on {vertices}"),
            Shape::Acyclic => {
                format!("the edges {list} {form} a directed acyclic graph on {vertices}")
            }
        }
    }
}
