//! Compiles `sum(a[l..r])`, which takes constant time however long the slice is.
//!
//! A hidden variable holds, in each row, the sum of the rows before it. That is known before the
//! row's own value is chosen, so the solver can keep a sum of a prefix within its bounds.

use super::value::Value;
use super::{Compiler, Outcome, Site};
use crate::declaration::expr::{Expr, Slot, Unary};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::{Fold, Kind};
use crate::declaration::parse::{Name, Node};

impl Compiler<'_> {
    pub fn slice_sum(&mut self, list: &Name, ends: [&Node; 2], site: Site) -> Outcome<Value> {
        let Value::Number(last, scale) = self.element(list, std::slice::from_ref(ends[1]), site)?
        else {
            return Err(Mistake::new(
                &list.span,
                format!("`{}` holds no numbers to add up", list.text),
            )
            .help("for brackets, write `balanced(s)`"));
        };
        let (column, to) = last.elements()[0];
        let (slot, to) = (self.model.columns[column].slot, to[0].clone());
        // The other end has to be a valid subscript too.
        self.element(list, std::slice::from_ref(ends[0]), site)?;
        let from = self.value(ends[0], site)?.floor(&ends[0].span)?;
        let before = self.sum_before(slot, &list.span)?;
        let before = self.column(before, 1);
        let mut sum = Expr::Element(before, vec![to.clone()]).add(last);
        if from != self.model.scopes[self.model.scope_of(slot)].first {
            // Like an element that does not exist, an empty slice is nothing to speak of.
            let exists = Expr::unary(Unary::Given, from.clone().at_most(to));
            sum = sum.minus(Expr::Element(before, vec![from])).add(exists);
        }
        Ok(Value::Number(sum, scale))
    }

    fn sum_before(&mut self, slot: Slot, span: &Span) -> Outcome<Slot> {
        let scope = &self.model.scopes[self.model.scope_of(slot)];
        let (over, row) = (scope.parent, scope.row);
        let var = &self.model.vars[slot];
        let scale = match var.kind {
            Kind::Decimal { most, .. } => 10i128.pow(most),
            _ => 1,
        };
        let (name, feeds) = (
            format!("sum({})", var.name),
            vec![(var.point, Expr::Slot(slot))],
        );
        let total = self
            .add_total(&name, Fold::Sum, over, feeds, scale, span)?
            .slots()[0];
        let kind = Kind::SumBefore { total, of: slot };
        Ok(
            match self.model.vars.iter().position(|var| var.kind == kind) {
                Some(known) => known,
                None => self.model.add_var("", kind, row, span),
            },
        )
    }
}
