//! Compiles `sum(a[l..r])` and `count(a[l..r] == 0)`, which take constant time however long the slice is.
//!
//! A hidden variable holds, in each row, the total of the rows before it. That is known before the
//! row's own value is chosen, so the solver can keep the total of a prefix within its bounds.

use super::value::Value;
use super::{Compiler, Outcome, Site};
use crate::declaration::expr::{Binary, Expr, Slot, Unary};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::{Fold, Kind};
use crate::declaration::parse::{Node, Relation, Slice, Syntax};

impl Compiler<'_> {
    pub fn slice_total(&mut self, slice: &Slice, site: Site) -> Outcome<Value> {
        let list = &slice.list;
        let (last, scale, counted) = match slice.counted {
            Some(counted) => {
                let (condition, value) = self.last_equals(slice, counted, site)?;
                (condition, Expr::Const(1), Some(value))
            }
            None => match self.element(list, std::slice::from_ref(slice.to), site)? {
                Value::Number(last, scale) => (last, scale, None),
                _ => {
                    let message = format!("`{}` holds no numbers to add up", list.text);
                    let help = "for brackets, write `balanced(s)`";
                    return Err(Mistake::new(&list.span, message).help(help));
                }
            },
        };
        let (column, to) = last.elements()[0];
        let (slot, to) = (self.model.columns[column].slot, to[0].clone());
        // The other end has to be a valid subscript too.
        self.element(list, std::slice::from_ref(slice.from), site)?;
        let from = self.value(slice.from, site)?.floor(&slice.from.span)?;
        let before = self.total_before(slot, counted, &list.span)?;
        let before = self.column(before, 1);
        let mut sum = Expr::Element(before, vec![to.clone()]).add(last);
        if from != self.model.scopes[self.model.scope_of(slot)].first {
            // Like an element that does not exist, an empty slice is nothing to speak of.
            let exists = Expr::unary(Unary::Given, from.clone().at_most(to));
            sum = sum.minus(Expr::Element(before, vec![from])).add(exists);
        }
        Ok(Value::Number(sum, scale))
    }

    /// Whether the slice's last element is the counted value, and that value as it is stored.
    fn last_equals(&mut self, slice: &Slice, counted: &Node, site: Site) -> Outcome<(Expr, i128)> {
        let last = Node {
            syntax: Syntax::Index(slice.list.clone(), vec![slice.to.clone()]),
            span: slice.list.span.clone(),
        };
        let (condition, _) = self.comparison(&last, Relation::Equal, counted, site)?;
        if let Expr::Binary(Binary::Equal, element, value) = &condition
            && let (Expr::Element(..), Some(value)) = (&**element, value.constant())
        {
            return Ok((condition, value));
        }
        let message = "in a slice, `count` takes an array or a `repeat`, and one fixed value";
        Err(Mistake::new(&counted.span, message).help("write it like `count(a[1..i] == 0)`"))
    }

    fn total_before(&mut self, slot: Slot, counted: Option<i128>, span: &Span) -> Outcome<Slot> {
        let scope = &self.model.scopes[self.model.scope_of(slot)];
        let (over, row) = (scope.parent, scope.row);
        let var = &self.model.vars[slot];
        let (function, term, scale) = match (counted, &var.kind) {
            (Some(value), _) => ("count", Expr::Slot(slot).equals(Expr::Const(value)), 1),
            (None, Kind::Decimal { most, .. }) => ("sum", Expr::Slot(slot), 10i128.pow(*most)),
            (None, _) => ("sum", Expr::Slot(slot), 1),
        };
        let (name, feeds) = (format!("{function}({})", var.name), vec![(var.point, term)]);
        let total = self.add_total(&name, Fold::Sum, over, feeds, scale, span)?;
        let kind = Kind::SumBefore {
            total: total.slots()[0],
            of: slot,
            counted,
        };
        let known = self.model.vars.iter().position(|var| var.kind == kind);
        Ok(known.unwrap_or_else(|| self.model.add_var("", kind, row, span)))
    }
}
