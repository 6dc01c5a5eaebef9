//! Formulas over values that are not chosen yet: what they may come to, and what that demands of the values.

use super::Solver;
use super::interval::{ANY, FALSE, FAR, Interval, MAYBE, NATURAL, TRUE};
use crate::declaration::expr::{Binary, Expr, Positions, Slot, Unary};

#[derive(Clone, Debug)]
pub enum Term {
    /// A formula over values that are all chosen.
    Known(Expr),
    Open(Slot),
    Fixed(Interval),
    /// A range that the solver was told of, such as what one row can add to a sum.
    Note(usize),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<Term>, Box<Term>),
    All(Vec<Term>),
    Any(Vec<Term>),
    In(Box<Term>, Vec<i128>),
    Every(Slot, Positions, Box<Term>),
    /// The sum of so many values, each of which the second term stands for.
    Spread(Box<Term>, Box<Term>),
    /// How many different values a term can take, at most.
    Variety(Box<Term>),
}

impl Term {
    pub fn binary(op: Binary, left: Self, right: Self) -> Self {
        Self::Binary(op, left.into(), right.into())
    }

    pub fn open_slots(&self, slots: &mut Vec<Slot>) {
        match self {
            Self::Open(slot) if !slots.contains(slot) => slots.push(*slot),
            Self::Unary(_, inner)
            | Self::In(inner, _)
            | Self::Every(_, _, inner)
            | Self::Variety(inner) => {
                inner.open_slots(slots);
            }
            Self::Binary(_, left, right) | Self::Spread(left, right) => {
                left.open_slots(slots);
                right.open_slots(slots);
            }
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().for_each(|part| part.open_slots(slots))
            }
            _ => {}
        }
    }
}

impl Solver<'_> {
    /// All that a term may come to.
    #[inline]
    pub fn range(&mut self, term: &Term) -> Interval {
        match term {
            Term::Open(slot) => self.ranges[*slot],
            Term::Fixed(range) => *range,
            Term::Note(note) => self.notes[*note],
            _ => self.compound_range(term),
        }
    }

    fn compound_range(&mut self, term: &Term) -> Interval {
        match term {
            Term::Open(_) | Term::Fixed(_) | Term::Note(_) => self.range(term),
            Term::Known(formula) => match self.machine.value(formula) {
                Ok(value) => Interval::point(value),
                Err(_) => ANY,
            },
            Term::Unary(op, inner) => self.range(inner).unary(*op),
            Term::Binary(op, left, right) => self.range(left).binary(*op, self.range(right)),
            Term::All(parts) => parts
                .iter()
                .fold(TRUE, |all, part| all.binary(Binary::Min, self.truth(part))),
            Term::Any(parts) => parts
                .iter()
                .fold(FALSE, |any, part| any.binary(Binary::Max, self.truth(part))),
            Term::In(inner, set) => {
                let range = self.range(inner);
                let members = range.members(set).len() as i128;
                Interval::truth(members < range.width(), members > 0)
            }
            Term::Every(..) => MAYBE,
            Term::Spread(count, each) => self.range(count).meet(NATURAL).times(self.range(each)),
            Term::Variety(inner) => Interval::new(0, self.range(inner).width()),
        }
    }

    fn truth(&mut self, term: &Term) -> Interval {
        self.range(term).meet(MAYBE)
    }

    /// Rules out values with which the term cannot lie in `wanted`; false if none are left.
    #[inline]
    pub fn narrow(&mut self, term: &Term, wanted: Interval) -> bool {
        match term {
            Term::Open(slot) => self.restrict(*slot, wanted),
            Term::Fixed(range) => !range.meet(wanted).is_empty(),
            _ => !wanted.is_empty() && self.narrow_compound(term, wanted),
        }
    }

    fn narrow_compound(&mut self, term: &Term, wanted: Interval) -> bool {
        let verdict = wanted.meet(MAYBE).single().map(|value| value == 1);
        match (term, verdict) {
            (Term::Binary(op, left, right), Some(holds)) if op.compares() => {
                self.compare(*op, left, right, holds)
            }
            (Term::Binary(op, left, right), _) if !op.compares() => {
                self.calculate(*op, left, right, wanted)
            }
            (Term::All(parts), Some(true)) | (Term::Any(parts), Some(false)) => {
                parts.iter().all(|part| self.narrow(part, wanted))
            }
            (Term::All(parts), Some(false)) | (Term::Any(parts), Some(true)) => {
                let mut hopeful = parts
                    .iter()
                    .filter(|part| !self.truth(part).meet(wanted).is_empty());
                match (hopeful.next(), hopeful.next()) {
                    (Some(only), None) => self.narrow(only, wanted),
                    (first, _) => first.is_some(),
                }
            }
            (Term::In(inner, set), Some(true)) => {
                let members = self.range(inner).members(set);
                let ends = members.first().zip(members.last());
                ends.is_some_and(|(low, high)| self.narrow(inner, Interval::new(*low, *high)))
            }
            (Term::Every(index, positions, body), Some(true)) => {
                self.machine.positions(*positions).all(|position| {
                    self.machine.values[*index] = position;
                    self.machine.clock.spend(1).is_ok() && self.narrow(body, TRUE)
                })
            }
            (Term::Unary(Unary::Not, inner), Some(holds)) => {
                self.narrow(inner, if holds { FALSE } else { TRUE })
            }
            (Term::Unary(Unary::Prime, inner), Some(true)) => {
                let primes = self.range(inner).with_primes();
                self.narrow(inner, primes)
            }
            (Term::Unary(Unary::Abs, inner), _) => {
                let range = self.range(inner).with_abs(wanted);
                self.narrow(inner, range)
            }
            (Term::Unary(Unary::Root, inner), _) => self.narrow(inner, wanted.squares()),
            (Term::Unary(Unary::Ones, inner), _) => {
                let range = self.range(inner);
                let is_possible = !range.unary(Unary::Ones).meet(wanted).is_empty();
                is_possible && self.narrow(inner, range.with_ones(wanted))
            }
            (Term::Unary(Unary::Extreme, inner), _) => self.narrow(inner, wanted),
            (Term::Spread(count, each), _) => {
                let (times, one) = (self.range(count).meet(NATURAL), self.range(each));
                let few_enough = Interval::up_to(wanted.high).factors(Interval::point(one.low));
                let many_enough = Interval::from(wanted.low).factors(Interval::point(one.high));
                let others = times.plus(Interval::point(-1)).times(one);
                !times.times(one).meet(wanted).is_empty()
                    && self.narrow(count, few_enough.meet(many_enough))
                    && (times.low < 1 || self.narrow(each, wanted.minus(others)))
            }
            _ => !self.range(term).meet(wanted).is_empty(),
        }
    }

    fn compare(&mut self, op: Binary, left: &Term, right: &Term, holds: bool) -> bool {
        let (op, left, right) = match (op, holds) {
            (_, true) => (op, left, right),
            (Binary::Less, _) => (Binary::AtMost, right, left),
            (Binary::AtMost, _) => (Binary::Less, right, left),
            (Binary::Equal, _) => (Binary::Unequal, left, right),
            _ => (Binary::Equal, left, right),
        };
        let (a, b) = (self.range(left), self.range(right));
        let without = |range: Interval, other: Interval| match other.single() {
            Some(value) => Interval {
                low: range.low + i128::from(range.low == value),
                high: range.high - i128::from(range.high == value),
            },
            None => range,
        };
        let (for_left, for_right) = match op {
            Binary::Equal => (b, a),
            Binary::Unequal => (without(a, b), without(b, a)),
            _ => {
                let margin = Interval {
                    low: (op == Binary::Less).into(),
                    high: FAR,
                };
                (b.minus(margin), a.plus(margin))
            }
        };
        self.tighten(left, a, for_left) && self.tighten(right, b, for_right)
    }

    /// Narrows a term whose range is at hand, if that can tell anything new.
    #[inline]
    fn tighten(&mut self, term: &Term, range: Interval, wanted: Interval) -> bool {
        let met = range.meet(wanted);
        !met.is_empty() && (met == range || self.narrow(term, met))
    }

    fn calculate(&mut self, op: Binary, left: &Term, right: &Term, wanted: Interval) -> bool {
        let (a, b) = (self.range(left), self.range(right));
        let wanted = wanted.meet(a.binary(op, b));
        if wanted.is_empty() {
            return false;
        }
        let (for_left, for_right) = match (op, b.single()) {
            (Binary::Add, _) => (wanted.minus(b), wanted.minus(a)),
            (Binary::Subtract, _) => (wanted.plus(b), a.minus(wanted)),
            (Binary::Multiply, _) => (wanted.factors(b), wanted.factors(a)),
            (Binary::Divide, Some(divisor @ 1..)) => {
                (wanted.times(b).plus(Interval::new(0, divisor - 1)), b)
            }
            (Binary::Remainder, Some(modulus @ 1..)) => (a.with_remainder(modulus, wanted), b),
            (Binary::Power, Some(power @ 1..64)) => (a.with_power(power as u32, wanted), b),
            (Binary::Min, _) => {
                let unless = |other: Interval| {
                    if other.low > wanted.high {
                        wanted
                    } else {
                        Interval::from(wanted.low)
                    }
                };
                (unless(b), unless(a))
            }
            (Binary::Max, _) => {
                let unless = |other: Interval| {
                    if other.high < wanted.low {
                        wanted
                    } else {
                        Interval::up_to(wanted.high)
                    }
                };
                (unless(b), unless(a))
            }
            _ => (a, b),
        };
        self.tighten(left, a, for_left) && self.tighten(right, b, for_right)
    }
}
