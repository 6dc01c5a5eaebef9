//! Writes constraints for a statement: Markdown with mathematics between dollar signs.

use super::Constants;
use super::model::{Kind, Model};
use super::parse::{self, Constraint, Member, Node, Operator, Relation, Syntax};
use super::pattern::{self, Letters};
use super::structure::Shape;

pub struct Typesetter<'a> {
    pub model: &'a Model,
    pub constants: &'a Constants,
    pub source: &'a str,
}

/// How tightly a formula holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Sum,
    Product,
    Signed,
    Power,
    Atom,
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

/// `digits` times ten to the `exponent`, as a statement would write it.
fn number(mut digits: i128, mut exponent: i32) -> (String, Grip) {
    while digits != 0 && digits % 10 == 0 {
        (digits, exponent) = (digits / 10, exponent + 1);
    }
    let (sign, text) = (
        if digits < 0 { "-" } else { "" },
        digits.unsigned_abs().to_string(),
    );
    let power = if (0..10).contains(&exponent) {
        format!("10^{exponent}")
    } else {
        format!("10^{{{exponent}}}")
    };
    let (text, grip) = match exponent {
        _ if digits == 0 => (text, Grip::Atom),
        4.. | ..=-4 if text == "1" => (power, Grip::Power),
        4.. | ..=-4 if text.len() == 1 => (format!("{text} \\cdot {power}"), Grip::Product),
        19.. | ..-18 => (format!("{text} \\cdot {power}"), Grip::Product),
        0.. => {
            let plain = text + &"0".repeat(exponent as usize);
            let is_break =
                |at: usize| plain.len() > 4 && at > 0 && (plain.len() - at).is_multiple_of(3);
            let spaced = plain.char_indices().map(|(at, c)| {
                if is_break(at) {
                    format!("\\,{c}")
                } else {
                    c.into()
                }
            });
            (spaced.collect(), Grip::Atom)
        }
        _ => (
            super::model::fraction(digits.saturating_abs(), 10i128.pow(exponent.unsigned_abs())),
            Grip::Atom,
        ),
    };
    (
        format!("{sign}{text}"),
        if digits < 0 && grip > Grip::Signed {
            Grip::Signed
        } else {
            grip
        },
    )
}

fn identifier(name: &str) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match (stem.trim_end_matches('_'), &name[stem.len()..]) {
        (letter, "") if name.len() == 1 && !letter.is_empty() => name.to_owned(),
        (letter, digits) if letter.len() == 1 && !digits.is_empty() => {
            format!("{letter}_{{{digits}}}")
        }
        _ => format!("\\mathit{{{}}}", name.replace('_', "\\_")),
    }
}

fn subscripted(name: &str, subscript: &str) -> String {
    let name = identifier(name);
    match (
        name.strip_suffix('}').filter(|name| name.contains("_{")),
        subscript.len(),
    ) {
        (_, 0) => name,
        (Some(start), _) => format!("{start},{subscript}}}"),
        (None, 1) => format!("{name}_{subscript}"),
        (None, _) => format!("{name}_{{{subscript}}}"),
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
            None => String::new(),
        };
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        text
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

    fn joined(&self, nodes: &[Node], joint: &str) -> String {
        nodes
            .iter()
            .map(|node| self.formula(node).0)
            .collect::<Vec<_>>()
            .join(joint)
    }

    fn membership(&self, values: &[Node], symbol: &str, members: &[Member]) -> String {
        let member = |member: &Member| match parse::formula(self.source, &member.span) {
            Ok(node) if !self.is_text(&values[0]) => self.formula(&node).0,
            _ => typewriter(&member.text),
        };
        let members: Vec<_> = members.iter().map(member).collect();
        format!(
            "{} {symbol} \\{{{}\\}}",
            self.joined(values, ", "),
            members.join(", ")
        )
    }

    fn held(&self, node: &Node, least: Grip) -> String {
        match self.formula(node) {
            (text, grip) if grip < least => format!("({text})"),
            (text, _) => text,
        }
    }

    fn name(&self, name: &str) -> (String, Grip) {
        let model = self.model;
        if let Some(slot) = model
            .vars
            .iter()
            .position(|var| var.name == name && var.kind.is_read())
        {
            let scope = &model.scopes[model.scope_of(slot)];
            let subscript = if scope.in_grid {
                "i,j"
            } else if scope.inline {
                "i"
            } else {
                ""
            };
            return (subscripted(name, subscript), Grip::Atom);
        }
        match self
            .constants
            .get(name)
            .map(|text| (text, parse::decimal(text)))
        {
            Some((_, Some((digits, exponent)))) => number(digits, exponent),
            Some((text, None)) => (typewriter(text), Grip::Atom),
            None => (identifier(name), Grip::Atom),
        }
    }

    fn formula(&self, node: &Node) -> (String, Grip) {
        let logic = |parts: &[&Node], joint: &str| {
            let part = |part: &&Node| match part.syntax {
                Syntax::All(_) | Syntax::Any(_) | Syntax::If(..) => {
                    format!("({})", self.formula(part).0)
                }
                _ => self.formula(part).0,
            };
            (
                parts.iter().map(part).collect::<Vec<_>>().join(joint),
                Grip::Sum,
            )
        };
        match &node.syntax {
            Syntax::Number(text) => parse::decimal(text)
                .map_or((text.clone(), Grip::Atom), |(digits, exponent)| {
                    number(digits, exponent)
                }),
            Syntax::Quoted(text) => (typewriter(text), Grip::Atom),
            Syntax::Name(name) => self.name(name),
            Syntax::Index(name, at) => (subscripted(&name.text, &self.joined(at, ",")), Grip::Atom),
            Syntax::Call(name, arguments) => self.call(&name.text, arguments),
            Syntax::Negate(inner) => (
                format!("-{}", self.held(inner, Grip::Product)),
                Grip::Signed,
            ),
            Syntax::Arithmetic(operator, left, right) => self.arithmetic(*operator, left, right),
            Syntax::Chain(groups, relations) => {
                let mut text = self.joined(&groups[0], ", ");
                for (relation, group) in relations.iter().zip(&groups[1..]) {
                    let symbol = match relation {
                        Relation::AtMost => "\\le",
                        Relation::AtLeast => "\\ge",
                        Relation::Equal => "=",
                        Relation::Unequal => "\\ne",
                        other => other.symbol(),
                    };
                    text += &format!(" {symbol} {}", self.joined(group, ", "));
                }
                (text, Grip::Sum)
            }
            Syntax::In(values, members) => (self.membership(values, "\\in", members), Grip::Sum),
            Syntax::Matches(values, source) => (
                format!(
                    "{} \\text{{ matches }} {}",
                    self.joined(values, ", "),
                    typewriter(&source.text)
                ),
                Grip::Sum,
            ),
            Syntax::Not(inner) => (format!("\\neg ({})", self.formula(inner).0), Grip::Signed),
            Syntax::All(_) => logic(&node.children(), " \\land "),
            Syntax::Any(_) => logic(&node.children(), " \\lor "),
            Syntax::If(..) => logic(&node.children(), " \\Rightarrow "),
        }
    }

    fn arithmetic(&self, operator: Operator, left: &Node, right: &Node) -> (String, Grip) {
        let after = |least: Grip| match self.held(right, least) {
            text if text.starts_with('-') => format!("({text})"),
            text => text,
        };
        match operator {
            Operator::Add => (
                format!("{} + {}", self.formula(left).0, after(Grip::Sum)),
                Grip::Sum,
            ),
            Operator::Subtract => (
                format!("{} - {}", self.formula(left).0, after(Grip::Product)),
                Grip::Sum,
            ),
            Operator::Multiply => {
                let (a, b) = (self.held(left, Grip::Product), after(Grip::Product));
                let is_plain = b.starts_with('(')
                    || a.bytes().all(|c| c.is_ascii_digit()) && b.starts_with(char::is_alphabetic);
                (
                    format!("{a}{}{b}", if is_plain { "" } else { " \\cdot " }),
                    Grip::Product,
                )
            }
            Operator::Divide => (
                format!(
                    "\\frac{{{}}}{{{}}}",
                    self.formula(left).0,
                    self.formula(right).0
                ),
                Grip::Power,
            ),
            Operator::Remainder => (
                format!(
                    "{} \\bmod {}",
                    self.held(left, Grip::Signed),
                    after(Grip::Power)
                ),
                Grip::Sum,
            ),
            Operator::Power => {
                let (base, exponent) = (self.held(left, Grip::Atom), self.formula(right).0);
                (
                    if exponent.len() == 1 {
                        format!("{base}^{exponent}")
                    } else {
                        format!("{base}^{{{exponent}}}")
                    },
                    Grip::Power,
                )
            }
        }
    }

    fn call(&self, name: &str, arguments: &[Node]) -> (String, Grip) {
        let inside = self.joined(arguments, ", ");
        let text = match (name, arguments) {
            ("sum", [term]) => {
                return (
                    format!("\\sum {}", self.held(term, Grip::Product)),
                    Grip::Product,
                );
            }
            (
                "len",
                [
                    Node {
                        syntax: Syntax::Name(list),
                        ..
                    },
                ],
            ) if !self.kind(list).is_some_and(Kind::is_text) => {
                format!("|{}|", identifier(list))
            }
            ("len" | "abs", _) => format!("|{inside}|"),
            ("count", _) => format!("\\#\\{{{inside}\\}}"),
            ("floor", _) => format!("\\left\\lfloor {inside} \\right\\rfloor"),
            ("ceil", _) => format!("\\left\\lceil {inside} \\right\\rceil"),
            ("min" | "max" | "gcd", _) => format!("\\{name}({inside})"),
            _ => format!("\\mathrm{{{}}}({inside})", name.replace('_', "\\_")),
        };
        (text, Grip::Atom)
    }
}

/// Text inside mathematics, with nothing in it that TeX or Markdown would act on.
fn typewriter(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\backslash ".to_owned(),
        '^' => "\\wedge ".to_owned(),
        '~' => "\\sim ".to_owned(),
        ' ' => "\\ ".to_owned(),
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ if c.is_ascii_graphic() && c != '`' => format!("{{{c}}}"),
        _ => "{?}".to_owned(),
    });
    format!("\\mathtt{{{}}}", escaped.collect::<String>())
}
