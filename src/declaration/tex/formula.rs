//! Writes formulas in TeX.

use super::Typesetter;
use crate::declaration::model::{Kind, fraction};
use crate::declaration::parse::{self, Member, Node, Operator, Relation, Syntax};

/// How tightly a formula holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Grip {
    Sum,
    Product,
    Signed,
    Power,
    Atom,
}

/// `digits` times ten to the `exponent`, as a statement would write it.
pub(super) fn number(mut digits: i128, mut exponent: i32) -> (String, Grip) {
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
            fraction(digits.saturating_abs(), 10i128.pow(exponent.unsigned_abs())),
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

pub(super) fn identifier(name: &str) -> String {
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

impl Typesetter<'_> {
    fn joined(&self, nodes: &[Node], joint: &str) -> String {
        nodes
            .iter()
            .map(|node| self.formula(node).0)
            .collect::<Vec<_>>()
            .join(joint)
    }

    pub(super) fn membership(&self, values: &[Node], symbol: &str, members: &[Member]) -> String {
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

    pub(super) fn formula(&self, node: &Node) -> (String, Grip) {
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
