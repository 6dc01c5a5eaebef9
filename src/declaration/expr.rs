//! Formulas after names and fractions are resolved: integers only, with 0 and 1 for false and true.

use generators::is_prime;

/// An index into [`Model::vars`](super::model::Model), and into the values of a running machine.
pub type Slot = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Const(i128),
    /// The current value of a variable. That of a word is its length.
    Slot(Slot),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    /// Membership of a sorted list.
    In(Box<Expr>, Vec<i128>),
    /// An earlier value, from a column of the model, by one subscript or two.
    Element(usize, Vec<Expr>),
    /// A character of a word, counted from 1.
    Letter(Slot, Box<Expr>),
    /// A comparison of two texts in byte order.
    Texts(Binary, Text, Text),
    /// Whether a word is in a sorted list.
    Among(Slot, Vec<Vec<u8>>),
    /// Whether a word matches a pattern of the model.
    Matches(Slot, usize),
    /// Whether the body holds with the slot at each of the positions.
    Every(Slot, Positions, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Abs,
    /// 1 or -1, and undefined at 0: it moves the sign out of a divisor.
    Sign,
    Not,
    Prime,
    /// The value of a `min` or `max`, which is absent when it saw no values.
    Extreme,
    /// The square root, rounded down.
    Root,
    /// How many one bits a number has that is not negative.
    Ones,
    /// 0 if the condition holds, and else absent.
    Given,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    /// Rounds down; the divisor is never negative.
    Divide,
    /// Never negative.
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    /// These three take negative numbers in two's complement.
    BitAnd,
    BitOr,
    BitXor,
    Less,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    Slot(Slot),
    Const(Vec<u8>),
}

/// The values that a free subscript takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Positions {
    Rows(usize),
    Cells(usize),
    Letters(Slot),
}

/// Why a formula has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// It speaks of an element that does not exist, so a constraint says nothing.
    Absent,
    Undefined,
    /// The argument of `sqrt` or `popcount` is below zero.
    Negative,
    Overflow,
    OutOfTime,
}

impl Unary {
    pub fn apply(self, value: i128) -> Result<i128, Trouble> {
        match self {
            Self::Abs => value.checked_abs().ok_or(Trouble::Overflow),
            Self::Sign if value == 0 => Err(Trouble::Undefined),
            Self::Sign => Ok(value.signum()),
            Self::Not => Ok(i128::from(value == 0)),
            Self::Prime => match u64::try_from(value.max(0)) {
                Ok(value) => Ok(is_prime(value).into()),
                Err(_) => Err(Trouble::Overflow),
            },
            Self::Extreme if value == i128::MIN || value == i128::MAX => Err(Trouble::Absent),
            Self::Extreme => Ok(value),
            Self::Root | Self::Ones if value < 0 => Err(Trouble::Negative),
            Self::Root => Ok(value.isqrt()),
            Self::Ones => Ok(value.count_ones().into()),
            Self::Given if value == 0 => Err(Trouble::Absent),
            Self::Given => Ok(0),
        }
    }
}

impl Binary {
    pub fn compares(self) -> bool {
        matches!(
            self,
            Self::Less | Self::AtMost | Self::Equal | Self::Unequal
        )
    }

    /// Whether a comparison holds between two things in the given order.
    pub fn accepts(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            _ => order.is_ne(),
        }
    }

    #[inline]
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Trouble> {
        let value = match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide | Self::Remainder if b == 0 => return Err(Trouble::Undefined),
            Self::Divide => a.checked_div_euclid(b),
            Self::Remainder => a.checked_rem_euclid(b),
            Self::Power if b < 0 => return Err(Trouble::Undefined),
            Self::Power if (-1..=1).contains(&a) && b > 0 => {
                Some(if b % 2 == 0 { a * a } else { a })
            }
            Self::Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => i128::try_from(gcd(a.unsigned_abs(), b.unsigned_abs())).ok(),
            Self::BitAnd => Some(a & b),
            Self::BitOr => Some(a | b),
            Self::BitXor => Some(a ^ b),
            comparison => Some(comparison.accepts(a.cmp(&b)).into()),
        };
        value.ok_or(Trouble::Overflow)
    }
}

pub fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Expr {
    pub fn unary(op: Unary, inner: Self) -> Self {
        match inner.constant().map(|value| op.apply(value)) {
            Some(Ok(value)) => Self::Const(value),
            _ => Self::Unary(op, inner.into()),
        }
    }

    /// Folds constants, so that the common formulas come out as a slot plus a constant.
    pub fn binary(op: Binary, left: Self, right: Self) -> Self {
        use Binary::{Add, Divide, Multiply, Subtract};
        if let (Some(a), Some(b)) = (left.constant(), right.constant())
            && let Ok(value) = op.apply(a, b)
        {
            return Self::Const(value);
        }
        match (op, left, right) {
            (Add | Subtract, kept, Self::Const(0))
            | (Add, Self::Const(0), kept)
            | (Multiply | Divide, kept, Self::Const(1))
            | (Multiply, Self::Const(1), kept) => kept,
            (Subtract, left, Self::Const(c)) if c != i128::MIN => left.plus(-c),
            (Add, Self::Const(c), right) if right.constant().is_none() => right.plus(c),
            (Add, Self::Binary(Add, inner, added), Self::Const(c))
                if added.constant().is_some_and(|a| a.checked_add(c).is_some()) =>
            {
                inner.plus(added.constant().unwrap_or(0) + c)
            }
            (op, left, right) => Self::Binary(op, left.into(), right.into()),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        Self::binary(Binary::Add, self, Self::Const(amount))
    }

    pub fn add(self, other: Self) -> Self {
        Self::binary(Binary::Add, self, other)
    }

    pub fn minus(self, other: Self) -> Self {
        Self::binary(Binary::Subtract, self, other)
    }

    pub fn times(self, other: Self) -> Self {
        Self::binary(Binary::Multiply, self, other)
    }

    pub fn at_most(self, other: Self) -> Self {
        Self::binary(Binary::AtMost, self, other)
    }

    pub fn equals(self, other: Self) -> Self {
        Self::binary(Binary::Equal, self, other)
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Binary(Binary::Less, a, b) => Self::Binary(Binary::AtMost, b, a),
            Self::Binary(Binary::AtMost, a, b) => Self::Binary(Binary::Less, b, a),
            Self::Binary(Binary::Equal, a, b) => Self::Binary(Binary::Unequal, a, b),
            Self::Binary(Binary::Unequal, a, b) => Self::Binary(Binary::Equal, a, b),
            Self::Texts(Binary::Unequal, a, b) => Self::Texts(Binary::Equal, a, b),
            Self::Unary(Unary::Not, inner) => *inner,
            Self::All(parts) => Self::Any(parts.into_iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Self::negated).collect()),
            other => Self::unary(Unary::Not, other),
        }
    }

    pub fn all(mut parts: Vec<Self>) -> Self {
        match parts.len() {
            1 => parts.remove(0),
            _ => Self::All(parts),
        }
    }

    /// The last of the parts, unless one of the others holds.
    pub fn any(mut parts: Vec<Self>) -> Self {
        parts.retain(|part| *part != Self::Const(0));
        match parts.len() {
            1 => parts.remove(0),
            _ => Self::Any(parts),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        match self {
            Self::Const(value) => Some(*value),
            _ => None,
        }
    }

    /// The slot and the amount added to it, if the formula is no more than that.
    pub fn shifted_slot(&self) -> Option<(Slot, i128)> {
        match self {
            Self::Slot(slot) => Some((*slot, 0)),
            Self::Binary(Binary::Add, inner, amount) => match **inner {
                Self::Slot(slot) => Some((slot, amount.constant()?)),
                _ => None,
            },
            _ => None,
        }
    }

    /// Calls `visit` on the formula and on all that it is made of.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Unary(_, inner)
            | Self::In(inner, _)
            | Self::Letter(_, inner)
            | Self::Every(_, _, inner) => inner.walk(visit),
            Self::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::All(parts) | Self::Any(parts) | Self::Element(_, parts) => {
                parts.iter().for_each(|part| part.walk(visit));
            }
            _ => {}
        }
    }

    /// Rebuilds the formula, with whatever `replacement` gives in place of a part.
    pub fn replace(&self, replacement: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        if let Some(replaced) = replacement(self) {
            return replaced;
        }
        let mut redo = |part: &Self| part.replace(replacement);
        match self {
            Self::Unary(op, inner) => Self::unary(*op, redo(inner)),
            Self::Binary(op, left, right) => Self::binary(*op, redo(left), redo(right)),
            Self::All(parts) => Self::All(parts.iter().map(redo).collect()),
            Self::Any(parts) => Self::Any(parts.iter().map(redo).collect()),
            Self::In(inner, set) => Self::In(redo(inner).into(), set.clone()),
            Self::Element(column, at) => Self::Element(*column, at.iter().map(redo).collect()),
            Self::Letter(word, at) => Self::Letter(*word, redo(at).into()),
            Self::Every(slot, over, body) => Self::Every(*slot, *over, redo(body).into()),
            other => other.clone(),
        }
    }

    pub fn substitute(&self, slot: Slot, value: &Self) -> Self {
        self.replace(&mut |part| (*part == Self::Slot(slot)).then(|| value.clone()))
    }

    /// The slots whose current value or text is read, each once, in order of appearance.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        let mut note = |slot: &Slot| {
            if !slots.contains(slot) {
                slots.push(*slot);
            }
        };
        self.walk(&mut |part| match part {
            Self::Slot(slot)
            | Self::Letter(slot, _)
            | Self::Among(slot, _)
            | Self::Matches(slot, _) => note(slot),
            Self::Texts(_, left, right) => {
                for side in [left, right] {
                    if let Text::Slot(slot) = side {
                        note(slot);
                    }
                }
            }
            _ => {}
        });
        slots
    }

    /// The references to earlier values, each once.
    pub fn elements(&self) -> Vec<(usize, &[Self])> {
        let mut elements = Vec::new();
        self.walk(&mut |part| {
            if let Self::Element(column, at) = part
                && !elements.contains(&(*column, at.as_slice()))
            {
                elements.push((*column, at.as_slice()));
            }
        });
        elements
    }

    pub fn size(&self) -> usize {
        let mut size = 0;
        self.walk(&mut |_| size += 1);
        size
    }
}
