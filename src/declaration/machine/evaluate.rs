//! Works out formulas exactly: in 128 bits where that is enough, and else with integers of any size.

use num_bigint::{BigInt, Sign};

use super::Machine;
use crate::declaration::expr::{Binary, Expr, Text, Trouble, Unary};

/// Powers and products with more bits than this are refused rather than worked out.
const MAX_BITS: u64 = 1 << 20;

fn magnitude(value: BigInt) -> BigInt {
    value.into_parts().1.into()
}

fn apply_big(op: Binary, a: BigInt, b: BigInt) -> Result<BigInt, Trouble> {
    if let (Ok(a), Ok(b)) = (i128::try_from(&a), i128::try_from(&b)) {
        match op.apply(a, b) {
            Err(Trouble::Overflow) => {}
            result => return result.map(BigInt::from),
        }
    }
    Ok(match op {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply if a.bits() + b.bits() > MAX_BITS => return Err(Trouble::Overflow),
        Binary::Multiply => a * b,
        Binary::Divide | Binary::Remainder if b == BigInt::ZERO => return Err(Trouble::Undefined),
        Binary::Divide | Binary::Remainder => {
            let divisor = magnitude(b);
            let remainder = (&a % &divisor + &divisor) % &divisor;
            if op == Binary::Remainder {
                remainder
            } else {
                (a - remainder) / divisor
            }
        }
        Binary::Power => {
            let fits = |power: &u32| u64::from(*power).saturating_mul(a.bits()) <= MAX_BITS;
            a.pow(
                u32::try_from(b)
                    .ok()
                    .filter(fits)
                    .ok_or(Trouble::Overflow)?,
            )
        }
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        _ => return Err(Trouble::Overflow),
    })
}

impl Machine<'_> {
    /// The exact value of a formula, if that fits 128 bits; the steps on the way need not.
    #[inline]
    pub fn value(&mut self, formula: &Expr) -> Result<i128, Trouble> {
        match self.small(formula) {
            Err(Trouble::Overflow) => self.big(formula)?.try_into().or(Err(Trouble::Overflow)),
            other => other,
        }
    }

    #[inline]
    pub(super) fn small(&mut self, formula: &Expr) -> Result<i128, Trouble> {
        match formula {
            Expr::Const(value) => Ok(*value),
            Expr::Slot(slot) => Ok(self.values[*slot]),
            _ => self.compound(formula),
        }
    }

    fn compound(&mut self, formula: &Expr) -> Result<i128, Trouble> {
        Ok(match formula {
            Expr::Const(_) | Expr::Slot(_) => self.small(formula)?,
            Expr::Unary(op @ (Unary::Prime | Unary::Root | Unary::Ones), inner) => {
                op.apply(self.value(inner)?)?
            }
            Expr::Unary(op, inner) => op.apply(self.small(inner)?)?,
            Expr::Binary(op, left, right) => {
                match self
                    .small(left)
                    .and_then(|a| op.apply(a, self.small(right)?))
                {
                    Err(Trouble::Overflow) if op.compares() => {
                        op.accepts(self.big(left)?.cmp(&self.big(right)?)).into()
                    }
                    result => result?,
                }
            }
            Expr::All(parts) | Expr::Any(parts) => {
                let decisive = matches!(formula, Expr::Any(_));
                for part in parts {
                    if (self.small(part)? != 0) == decisive {
                        return Ok(decisive.into());
                    }
                }
                (!decisive).into()
            }
            Expr::In(inner, set) => set.binary_search(&self.value(inner)?).is_ok().into(),
            Expr::Element(column, at) => {
                let first = self.value(&at[0])?;
                let (row, cell) = match at.get(1) {
                    Some(second) => (Some(first), self.value(second)?),
                    None => (None, first),
                };
                self.columns[*column]
                    .get(row, cell)
                    .ok_or(Trouble::Absent)?
            }
            Expr::Letter(word, at) => {
                let at = usize::try_from(self.value(at)?.saturating_sub(1)).ok();
                (*at.and_then(|at| self.texts[*word].get(at))
                    .ok_or(Trouble::Absent)?)
                .into()
            }
            Expr::Texts(op, left, right) => {
                op.accepts(self.text(left).cmp(self.text(right))).into()
            }
            Expr::Among(word, set) => set.binary_search(&self.texts[*word]).is_ok().into(),
            Expr::Matches(word, id) => self.model.patterns[*id].matches(&self.texts[*word]).into(),
            Expr::Every(index, positions, body) => {
                for position in self.positions(*positions) {
                    self.clock.spend(1)?;
                    self.values[*index] = position;
                    if let Err(trouble) = self.holds(body) {
                        return trouble.map_or(Ok(0), Err);
                    }
                }
                1
            }
        })
    }

    fn text<'a>(&'a self, text: &'a Text) -> &'a [u8] {
        match text {
            Text::Slot(slot) => &self.texts[*slot],
            Text::Const(bytes) => bytes,
        }
    }

    fn big(&mut self, formula: &Expr) -> Result<BigInt, Trouble> {
        match formula {
            Expr::Unary(Unary::Abs, inner) => Ok(magnitude(self.big(inner)?)),
            Expr::Unary(Unary::Sign, inner) => match self.big(inner)?.sign() {
                Sign::Minus => Ok((-1).into()),
                Sign::NoSign => Err(Trouble::Undefined),
                Sign::Plus => Ok(1.into()),
            },
            Expr::Binary(op, left, right) if !op.compares() => {
                let result = apply_big(*op, self.big(left)?, self.big(right)?)?;
                self.clock.spend(1 + result.bits() as usize / 16)?;
                Ok(result)
            }
            _ => self.small(formula).map(BigInt::from),
        }
    }
}
