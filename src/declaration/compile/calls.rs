//! Compiles calls of functions.

use super::value::{Value, aligned};
use super::{Compiler, Outcome, Site};
use crate::declaration::expr::{Binary, Expr, Text, Unary};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::{Fold, Form};
use crate::declaration::parse::{Name, Node, Slice, Syntax};
use crate::declaration::structure::{SHAPES, Shape};

const FUNCTIONS: [(&str, &str); 16] = [
    ("sum", "sum(n)` or `sum(a[l..r])"),
    ("count", "count(a == 0)` or `count(a[l..r] == 0)"),
    ("min", "min(a)` or `min(n, m)"),
    ("max", "max(a)` or `max(n, m)"),
    ("len", "len(s)"),
    ("abs", "abs(x)"),
    ("floor", "floor(n / 2)"),
    ("ceil", "ceil(n / 2)"),
    ("sqrt", "sqrt(n)"),
    ("gcd", "gcd(a)` or `gcd(a, b)"),
    ("bit_and", "bit_and(a)` or `bit_and(a, b)"),
    ("bit_or", "bit_or(a)` or `bit_or(a, b)"),
    ("bit_xor", "bit_xor(a)` or `bit_xor(a, b)"),
    ("popcount", "popcount(x)"),
    ("balanced", "balanced(s)"),
    ("prime", "prime(p)"),
];

pub fn is_total(name: &str, arguments: usize) -> bool {
    arguments == 1
        && matches!(
            name,
            "sum" | "count" | "min" | "max" | "gcd" | "bit_and" | "bit_or" | "bit_xor"
        )
}

pub(super) fn misuse(name: &Name, span: &Span) -> Mistake {
    let usages = || {
        FUNCTIONS
            .into_iter()
            .chain(SHAPES.map(|(name, _, usage)| (name, usage)))
    };
    let Name {
        text,
        span: name_span,
    } = name;
    if let Some((_, usage)) = usages().find(|usage| usage.0 == text) {
        return Mistake::new(span, format!("`{text}` does not take these arguments"))
            .help(format!("write `{usage}`"));
    }
    let names: Vec<_> = usages().map(|usage| usage.0).collect();
    let all = format!(
        "the functions are {}; write a product with `*`",
        names.join(", ")
    );
    Mistake::new(name_span, format!("there is no function `{text}`")).suggest(text, names, all)
}

impl Compiler<'_> {
    pub fn call(
        &mut self,
        name: &Name,
        arguments: &[Node],
        span: &Span,
        site: Site,
    ) -> Outcome<Value> {
        if let Some(shape) = Shape::named(&name.text) {
            let id = self.structure(shape, name, arguments, span, site)?;
            return Ok(Value::Truth(Expr::Slot(self.model.structures[id].flag)));
        }
        let function = name.text.as_str();
        if let Some(slice) = Slice::of(function, arguments) {
            return self.slice_total(&slice, site);
        }
        Ok(match (function, arguments) {
            (_, [term]) if is_total(function, 1) => self.total(function, term, span, site)?,
            ("len", [list]) => self.length(list, site)?.ok_or_else(|| misuse(name, span))?,
            ("abs", [inner]) => {
                let (top, bottom) = self.fraction(inner, site)?;
                Value::Number(Expr::unary(Unary::Abs, top), bottom)
            }
            ("floor", [inner]) => Value::whole(self.value(inner, site)?.floor(&inner.span)?),
            ("ceil", [inner]) => Value::whole(self.value(inner, site)?.ceil(&inner.span)?),
            ("sqrt", [inner]) => Value::Root(self.fraction(inner, site)?),
            ("popcount", [inner]) => {
                Value::whole(Expr::unary(Unary::Ones, self.integer(inner, site)?))
            }
            ("balanced", [word]) => {
                let parts = self.balance(word, site)?.into_iter().map(|part| part.0);
                Value::Truth(Expr::all(parts.collect()))
            }
            ("prime", [inner]) => {
                Value::Truth(Expr::unary(Unary::Prime, self.integer(inner, site)?))
            }
            ("gcd" | "bit_and" | "bit_or" | "bit_xor", [a, b]) => {
                let op = match function {
                    "gcd" => Binary::Gcd,
                    "bit_and" => Binary::BitAnd,
                    "bit_or" => Binary::BitOr,
                    _ => Binary::BitXor,
                };
                Value::whole(Expr::binary(
                    op,
                    self.integer(a, site)?,
                    self.integer(b, site)?,
                ))
            }
            ("min" | "max", [first, rest @ ..]) if rest.len() < 16 => {
                let op = if function == "min" {
                    Binary::Min
                } else {
                    Binary::Max
                };
                let mut value = self.value(first, site)?;
                for next in rest {
                    value = aligned(op, value.fraction(&first.span)?, self.fraction(next, site)?)
                        .limited(span)?;
                }
                value
            }
            _ => return Err(misuse(name, span)),
        })
    }

    pub(super) fn integer(&mut self, node: &Node, site: Site) -> Outcome<Expr> {
        self.value(node, site)?.integer(&node.span)
    }

    fn length(&mut self, list: &Node, site: Site) -> Outcome<Option<Value>> {
        let Syntax::Name(name) = &list.syntax else {
            return Ok(None);
        };
        let Some(slot) = self.visible(name, 1, site.scope) else {
            return Ok(match self.value(list, site)? {
                Value::Text(Text::Const(text)) => {
                    Some(Value::whole(Expr::Const(text.len() as i128)))
                }
                _ => None,
            });
        };
        let scope = &self.model.scopes[self.model.scope_of(slot)];
        Ok(Some(Value::whole(match &scope.form {
            _ if self.model.vars[slot].kind.is_text() => Expr::Slot(slot),
            Form::Counted(count, _) => count.clone(),
            _ => {
                let feeds = vec![(self.model.vars[slot].point, Expr::Const(1))];
                self.add_total(
                    &format!("len({name})"),
                    Fold::Sum,
                    scope.parent,
                    feeds,
                    1,
                    &list.span,
                )?
            }
        })))
    }
}
