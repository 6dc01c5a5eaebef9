//! Writes formulas in TeX, in the notation of mathematics only. What has none gives `None`.

use super::{Writer, comparison};
use crate::declaration::model::{Kind, fraction};
use crate::declaration::parse::{self, Member, Node, Operator, Relation, Slice, Syntax};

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

fn symbol(relation: Relation, holds: bool) -> &'static str {
    let (own, opposite) = match relation {
        Relation::Less => ("<", r"\ge"),
        Relation::AtMost => (r"\le", ">"),
        Relation::Equal => ("=", r"\ne"),
        Relation::Unequal => (r"\ne", "="),
        Relation::AtLeast => (r"\ge", "<"),
        Relation::Greater => (">", r"\le"),
    };
    if holds { own } else { opposite }
}

impl Writer<'_> {
    fn joined(&self, nodes: &[Node], joint: &str) -> Option<String> {
        let all = nodes.iter().map(|node| Some(self.formula(node)?.0));
        Some(all.collect::<Option<Vec<_>>>()?.join(joint))
    }

    fn membership(&self, values: &[Node], symbol: &str, members: &[Member]) -> Option<String> {
        let mut shown = Vec::new();
        for member in members {
            shown.push(match parse::formula(self.source, &member.span) {
                Ok(node) if !self.is_text(&values[0]) => self.formula(&node)?.0,
                _ => typewriter(&self.spelling(member)),
            });
        }
        let (values, shown) = (self.joined(values, ", ")?, shown.join(", "));
        Some(format!(r"{values} {symbol} \{{{shown}\}}"))
    }

    fn held(&self, node: &Node, least: Grip) -> Option<String> {
        Some(match self.formula(node)? {
            (text, grip) if grip < least => format!("({text})"),
            (text, _) => text,
        })
    }

    fn name(&self, name: &str) -> (String, Grip) {
        let model = &*self.declaration.model;
        let mut vars = model.vars.iter();
        if let Some(slot) = vars.position(|var| var.name == name && var.kind.is_read()) {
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
        if !self.declaration.constants.contains_key(name) {
            return (identifier(name), Grip::Atom);
        }
        let value = self.value_of(name);
        match parse::decimal(&value) {
            Some((digits, exponent)) => number(digits, exponent),
            None => (typewriter(&value), Grip::Atom),
        }
    }

    /// The values of one link of a chain. Beside text, a bare word or number is text too.
    fn compared(&self, values: &[Node], with_text: bool) -> Option<String> {
        let value = |node: &Node| match &node.syntax {
            Syntax::Number(digits) if with_text => Some(typewriter(digits)),
            Syntax::Name(word) if with_text && self.kind(word).is_none() => {
                Some(typewriter(&self.value_of(word)))
            }
            _ => Some(self.formula(node)?.0),
        };
        let values: Option<Vec<String>> = values.iter().map(value).collect();
        Some(values?.join(", "))
    }

    fn chain(&self, groups: &[Vec<Node>], relations: &[Relation], holds: bool) -> Option<String> {
        let with_text = groups.iter().flatten().any(|node| self.is_text(node));
        let mut text = self.compared(&groups[0], with_text)?;
        for (&relation, group) in relations.iter().zip(&groups[1..]) {
            let values = self.compared(group, with_text)?;
            text += &format!(" {} {values}", symbol(relation, holds));
        }
        Some(text)
    }

    pub(super) fn formula(&self, node: &Node) -> Option<(String, Grip)> {
        Some(match &node.syntax {
            Syntax::Number(text) => match parse::decimal(text) {
                Some((digits, exponent)) => number(digits, exponent),
                None => (text.clone(), Grip::Atom),
            },
            Syntax::Quoted(text) => (typewriter(text), Grip::Atom),
            Syntax::Name(name) => self.name(name),
            Syntax::Index(name, at) => {
                (subscripted(&name.text, &self.joined(at, ",")?), Grip::Atom)
            }
            Syntax::Call(name, arguments) => self.call(&name.text, arguments)?,
            Syntax::Negate(inner) => (
                format!("-{}", self.held(inner, Grip::Product)?),
                Grip::Signed,
            ),
            Syntax::Arithmetic(operator, left, right) => self.arithmetic(*operator, left, right)?,
            Syntax::Chain(groups, relations) => (self.chain(groups, relations, true)?, Grip::Sum),
            Syntax::In(values, members) => (self.membership(values, r"\in", members)?, Grip::Sum),
            Syntax::Not(inner) => match &inner.syntax {
                Syntax::In(values, members) if values.len() == 1 => {
                    (self.membership(values, r"\notin", members)?, Grip::Sum)
                }
                Syntax::Chain(groups, relations) if comparison(inner).is_some() => {
                    (self.chain(groups, relations, false)?, Grip::Sum)
                }
                _ => return None,
            },
            Syntax::All(parts) if parts.len() == 1 => self.formula(&parts[0])?,
            _ => return None,
        })
    }

    fn arithmetic(&self, operator: Operator, left: &Node, right: &Node) -> Option<(String, Grip)> {
        let after = |least: Grip| match self.held(right, least)? {
            text if text.starts_with('-') => Some(format!("({text})")),
            text => Some(text),
        };
        let bare = |node: &Node| self.held(node, Grip::Sum);
        Some(match operator {
            Operator::Add => (
                format!("{} + {}", bare(left)?, after(Grip::Sum)?),
                Grip::Sum,
            ),
            Operator::Subtract => (
                format!("{} - {}", bare(left)?, after(Grip::Product)?),
                Grip::Sum,
            ),
            Operator::Multiply => {
                let (a, b) = (self.held(left, Grip::Product)?, after(Grip::Product)?);
                let is_plain = b.starts_with('(')
                    || a.bytes().all(|c| c.is_ascii_digit()) && b.starts_with(char::is_alphabetic);
                let sign = if is_plain { "" } else { r" \cdot " };
                (format!("{a}{sign}{b}"), Grip::Product)
            }
            Operator::Divide => (
                format!(r"\frac{{{}}}{{{}}}", bare(left)?, bare(right)?),
                Grip::Power,
            ),
            Operator::Remainder => {
                let (a, b) = (self.held(left, Grip::Signed)?, after(Grip::Power)?);
                (format!(r"{a} \bmod {b}"), Grip::Sum)
            }
            Operator::Power => match (self.held(left, Grip::Atom)?, bare(right)?) {
                (base, power) if power.len() == 1 => (format!("{base}^{power}"), Grip::Power),
                (base, power) => (format!("{base}^{{{power}}}"), Grip::Power),
            },
        })
    }

    fn slice_total(&self, slice: &Slice, is_text: bool) -> Option<(String, Grip)> {
        let is_free = |letter: &&str| {
            let mut words = self
                .source
                .split(|c: char| !c.is_alphanumeric() && c != '_');
            words.all(|word| word != *letter)
        };
        let index = ["j", "k", "t"].into_iter().find(is_free)?;
        let (first, last) = (self.formula(slice.from)?.0, self.formula(slice.to)?.0);
        let term = subscripted(&slice.list.text, index);
        let Some(counted) = slice.counted else {
            let text = format!(r"\sum_{{{index} = {first}}}^{{{last}}} {term}");
            return Some((text, Grip::Product));
        };
        let value = self.compared(std::slice::from_ref(counted), is_text)?;
        let text = format!(r"|\{{{index} : {first} \le {index} \le {last}, {term} = {value}\}}|");
        Some((text, Grip::Atom))
    }

    fn call(&self, name: &str, arguments: &[Node]) -> Option<(String, Grip)> {
        if let Some(slice) = Slice::of(name, arguments) {
            return self.slice_total(&slice, self.is_text(&arguments[0]));
        }
        if name == "count" {
            let is_it = |count: &&(&Node, _)| std::ptr::eq(count.0, &arguments[0]);
            return Some((self.counts.iter().find(is_it)?.1.to_owned(), Grip::Atom));
        }
        let inside = self.joined(arguments, ", ")?;
        let list = match &arguments.first()?.syntax {
            Syntax::Name(list) => Some(list.as_str()),
            _ => None,
        };
        let all_values = |joint: &str| {
            let [first, second] = [subscripted(list?, "1"), subscripted(list?, "2")];
            Some(format!(r"{first}{joint}{second}{joint}\ldots"))
        };
        let bit_operation = match name {
            "bit_and" => r" \mathbin{\&} ",
            "bit_or" => r" \mathbin{|} ",
            _ => r" \oplus ",
        };
        let text = match (name, arguments) {
            ("sum", [term]) => {
                let text = format!(r"\sum {}", self.held(term, Grip::Product)?);
                return Some((text, Grip::Product));
            }
            ("bit_and" | "bit_or" | "bit_xor", [_]) => format!("({})", all_values(bit_operation)?),
            ("bit_and" | "bit_or" | "bit_xor", [left, right]) => {
                let [left, right] = [left, right].map(|side| self.held(side, Grip::Power));
                format!("({}{bit_operation}{})", left?, right?)
            }
            ("len", _) if list.is_some_and(|list| !self.kind(list).is_some_and(Kind::is_text)) => {
                format!("|{}|", identifier(list?))
            }
            ("len" | "abs", _) => format!("|{inside}|"),
            ("floor", _) => format!(r"\left\lfloor {inside} \right\rfloor"),
            ("ceil", _) => format!(r"\left\lceil {inside} \right\rceil"),
            ("sqrt", _) => format!(r"\sqrt{{{inside}}}"),
            ("popcount", _) => format!(r"\operatorname{{popcount}}({inside})"),
            ("min" | "max" | "gcd", [_]) if list.is_some() => {
                format!(r"\{name}({})", all_values(", ")?)
            }
            ("min" | "max" | "gcd", _) => format!(r"\{name}({inside})"),
            _ => return None,
        };
        Some((text, Grip::Atom))
    }
}
