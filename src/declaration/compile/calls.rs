//! Compiles calls of functions.

use super::value::{Value, aligned};
use super::{Compiler, Outcome, Site};
use crate::declaration::expr::{Binary, Expr, Text, Unary};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::{Fold, Form};
use crate::declaration::parse::{Name, Node, Syntax};
use crate::declaration::structure::{SHAPES, Shape};

const FUNCTIONS: [(&str, &str); 10] = [
    ("sum", "sum(n)"),
    ("count", "count(a == 0)"),
    ("min", "min(a)` or `min(n, m)"),
    ("max", "max(a)` or `max(n, m)"),
    ("len", "len(s)"),
    ("abs", "abs(x)"),
    ("floor", "floor(n / 2)"),
    ("ceil", "ceil(n / 2)"),
    ("gcd", "gcd(a, b)"),
    ("prime", "prime(p)"),
];

pub fn is_total(name: &str, arguments: usize) -> bool {
    arguments == 1 && matches!(name, "sum" | "count" | "min" | "max")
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
        Ok(match (function, arguments) {
            (_, [term]) if is_total(function, 1) => self.total(function, term, span, site)?,
            ("len", [list]) => self.length(list, site)?.ok_or_else(|| misuse(name, span))?,
            ("abs", [inner]) => {
                let (top, bottom) = self.fraction(inner, site)?;
                Value::Number(Expr::unary(Unary::Abs, top), bottom)
            }
            ("floor", [inner]) => Value::whole(self.value(inner, site)?.floor(&inner.span)?),
            ("ceil", [inner]) => {
                let (top, bottom) = self.fraction(inner, site)?;
                Value::whole(Expr::binary(
                    Binary::Divide,
                    top.add(bottom.clone().plus(-1)),
                    bottom,
                ))
            }
            ("prime", [inner]) => {
                Value::Truth(Expr::unary(Unary::Prime, self.integer(inner, site)?))
            }
            ("gcd", [a, b]) => Value::whole(Expr::binary(
                Binary::Gcd,
                self.integer(a, site)?,
                self.integer(b, site)?,
            )),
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
