//! Gives formulas their types, and does their arithmetic on fractions so that none is left at run time.

use super::{Compiler, Outcome, Site};
use crate::declaration::expr::{Binary, Expr, Text, Unary, gcd};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::Arm;
use crate::declaration::parse::{self, Node, Operator, Syntax};

/// Nested divisions double a formula at each level, so its size needs a limit of its own.
const MAX_SIZE: usize = 2000;

#[derive(Clone, Debug)]
pub enum Value {
    /// A numerator, and a denominator that is positive.
    Number(Expr, Expr),
    /// The square root of a fraction. It can only be rounded or compared, and so stays exact.
    Root(Fraction),
    Char(Expr),
    Text(Text),
    /// The leading word of a `one of`.
    Tag(Expr, Vec<Arm>),
    Truth(Expr),
}

pub type Fraction = (Expr, Expr);

impl Value {
    pub fn whole(formula: Expr) -> Self {
        Self::Number(formula, Expr::Const(1))
    }

    pub fn scientific(digits: i128, exponent: i32, span: &Span) -> Outcome<Self> {
        let power = (Expr::Const(exponent.into()), Expr::Const(1));
        let scale = raise((Expr::Const(10), Expr::Const(1)), power, span)?;
        Ok(reduced(Expr::Const(digits).times(scale.0), scale.1))
    }

    pub fn limited(self, span: &Span) -> Outcome<Self> {
        if matches!(&self, Self::Number(top, bottom) if top.size() + bottom.size() > MAX_SIZE) {
            return Err(Mistake::new(span, "this formula is too intricate")
                .help("multiply out its divisions"));
        }
        Ok(self)
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Number(..) => "a number",
            Self::Root(_) => "a square root",
            Self::Char(_) => "a character",
            Self::Text(_) | Self::Tag(..) => "text",
            Self::Truth(_) => "a condition",
        }
    }

    pub fn fraction(self, span: &Span) -> Outcome<Fraction> {
        let help = match self {
            Self::Number(top, bottom) => return Ok((top, bottom)),
            Self::Root(_) => {
                "write `floor(sqrt(…))` or `ceil(sqrt(…))`, or leave the root alone on its side, as in `k <= sqrt(4 * n)`"
            }
            Self::Text(_) => "write `len(…)` for its length",
            Self::Truth(_) => "write `count(…)` for how often it holds",
            _ => "compare it with quoted text, or with `in {…}`",
        };
        Err(Mistake::new(
            span,
            format!("this is {}, where a number is needed", self.noun()),
        )
        .help(help))
    }

    pub fn ceil(self, span: &Span) -> Outcome<Expr> {
        if let Self::Root((top, bottom)) = self {
            let square = Self::Number(top, bottom).ceil(span)?;
            let root = Expr::unary(Unary::Root, square.clone());
            let is_short = Expr::binary(Binary::Less, root.clone().times(root.clone()), square);
            return Ok(root.add(is_short));
        }
        let (top, bottom) = self.fraction(span)?;
        Ok(Expr::binary(
            Binary::Divide,
            top.add(bottom.clone().plus(-1)),
            bottom,
        ))
    }

    pub fn floor(self, span: &Span) -> Outcome<Expr> {
        if let Self::Root((top, bottom)) = self {
            return Ok(Expr::unary(
                Unary::Root,
                Expr::binary(Binary::Divide, top, bottom),
            ));
        }
        let (top, bottom) = self.fraction(span)?;
        Ok(Expr::binary(Binary::Divide, top, bottom))
    }

    pub fn integer(self, span: &Span) -> Outcome<Expr> {
        integer(self.fraction(span)?, span)
    }

    pub fn truth(self, span: &Span) -> Outcome<Expr> {
        match self {
            Self::Truth(condition) => Ok(condition),
            other => Err(Mistake::new(
                span,
                format!("this is {}, where a condition is needed", other.noun()),
            )
            .help("compare it with something, as in `1 <= n <= 100`")),
        }
    }
}

fn integer((top, bottom): Fraction, span: &Span) -> Outcome<Expr> {
    if bottom == Expr::Const(1) {
        return Ok(top);
    }
    Err(
        Mistake::new(span, "this may be a fraction, where an integer is needed")
            .help("division is exact; write `floor(…)` or `ceil(…)` to round"),
    )
}

fn common_factor(a: &Expr, b: &Expr) -> Option<(i128, i128, i128)> {
    let (a, b) = (a.constant()?, b.constant()?);
    let factor = i128::try_from(gcd(a.unsigned_abs(), b.unsigned_abs()))
        .ok()?
        .max(1);
    Some((a / factor, b / factor, factor))
}

fn reduced(top: Expr, bottom: Expr) -> Value {
    match common_factor(&top, &bottom) {
        Some((top, bottom, _)) => Value::Number(Expr::Const(top), Expr::Const(bottom)),
        None => Value::Number(top, bottom),
    }
}

/// What to multiply each of two fractions by, above and below, to give them one denominator.
pub fn multipliers(left: &Fraction, right: &Fraction) -> (Expr, Expr) {
    match common_factor(&left.1, &right.1) {
        Some((left, right, _)) => (Expr::Const(right), Expr::Const(left)),
        None => (right.1.clone(), left.1.clone()),
    }
}

/// Applies an operation that needs its operands on one denominator.
pub fn aligned(op: Binary, left: Fraction, right: Fraction) -> Value {
    let (for_left, for_right) = multipliers(&left, &right);
    let top = Expr::binary(op, left.0.times(for_left.clone()), right.0.times(for_right));
    reduced(top, left.1.times(for_left))
}

fn divide(left: Fraction, right: Fraction, span: &Span) -> Outcome<Fraction> {
    if right.0 == Expr::Const(0) {
        return Err(Mistake::new(span, "this divides by zero").help("check the constants"));
    }
    let sign = Expr::unary(Unary::Sign, right.0.clone());
    Ok((
        left.0.times(right.1).times(sign),
        left.1.times(Expr::unary(Unary::Abs, right.0)),
    ))
}

fn raise(base: Fraction, exponent: Fraction, span: &Span) -> Outcome<Fraction> {
    let exponent = integer(exponent, span)?;
    if let Some(negative @ ..0) = exponent.constant() {
        let one = || Expr::Const(1);
        let power = raise(base, (Expr::Const(negative.saturating_neg()), one()), span)?;
        return divide((one(), one()), power, span);
    }
    let power = |base| match base {
        Expr::Const(1) => base,
        _ => Expr::binary(Binary::Power, base, exponent.clone()),
    };
    Ok((power(base.0), power(base.1)))
}

fn arithmetic(operator: Operator, left: Fraction, right: Fraction, span: &Span) -> Outcome<Value> {
    let (top, bottom) = match operator {
        Operator::Add => return Ok(aligned(Binary::Add, left, right)),
        Operator::Subtract => return Ok(aligned(Binary::Subtract, left, right)),
        Operator::Multiply => (left.0.times(right.0), left.1.times(right.1)),
        Operator::Divide => divide(left, right, span)?,
        Operator::Power => raise(left, right, span)?,
        Operator::Remainder => {
            divide(left.clone(), right.clone(), span)?;
            return Ok(aligned(Binary::Remainder, left, right));
        }
    };
    Ok(reduced(top, bottom))
}

impl Compiler<'_> {
    pub fn value(&mut self, node: &Node, site: Site) -> Outcome<Value> {
        let span = &node.span;
        let value = match &node.syntax {
            Syntax::Number(text) => {
                let (digits, exponent) = parse::decimal(text).ok_or_else(|| {
                    Mistake::new(span, "this number is too long")
                        .help("write it with a power, as in `10^40`")
                })?;
                Value::scientific(digits, exponent, span)?
            }
            Syntax::Quoted(text) => Value::Text(Text::Const(text.clone().into())),
            Syntax::Name(name) => self.name(name, span, site)?,
            Syntax::Index(name, subscripts) => self.element(name, subscripts, site)?,
            Syntax::Call(name, arguments) => self.call(name, arguments, span, site)?,
            Syntax::Negate(inner) => {
                let (top, bottom) = self.fraction(inner, site)?;
                Value::Number(Expr::Const(0).minus(top), bottom)
            }
            Syntax::Arithmetic(operator, left, right) => arithmetic(
                *operator,
                self.fraction(left, site)?,
                self.fraction(right, site)?,
                span,
            )?,
            Syntax::Not(inner) => Value::Truth(self.truth(inner, site)?.negated()),
            Syntax::If(premise, conclusion) => {
                let unless = self.truth(premise, site)?.negated();
                Value::Truth(Expr::Any(vec![unless, self.truth(conclusion, site)?]))
            }
            Syntax::Any(parts) => {
                let parts = parts.iter().map(|part| self.truth(part, site));
                Value::Truth(Expr::Any(parts.collect::<Outcome<_>>()?))
            }
            Syntax::All(_) | Syntax::Chain(..) | Syntax::In(..) | Syntax::Matches(..) => {
                let mut parts = Vec::new();
                for atom in self.atoms(node)? {
                    parts.extend(
                        self.atom(&atom, site)?
                            .into_iter()
                            .map(|(condition, _)| condition),
                    );
                }
                Value::Truth(Expr::all(parts))
            }
        };
        value.limited(span)
    }

    pub fn fraction(&mut self, node: &Node, site: Site) -> Outcome<Fraction> {
        self.value(node, site)?.fraction(&node.span)
    }

    pub fn truth(&mut self, node: &Node, site: Site) -> Outcome<Expr> {
        self.value(node, site)?.truth(&node.span)
    }
}
