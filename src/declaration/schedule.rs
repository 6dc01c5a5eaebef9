//! Turns the rules of a model into the actions at each of its points.

use super::expr::Binary::{AtMost, Less};
use super::expr::{Expr, Slot};
use super::model::{Action, Check, Kind, Model, Rule, Total};

impl Model {
    /// Works out the actions from the rules; it has to be called again when they change.
    pub fn schedule(&mut self) {
        let mut actions = vec![Vec::new(); self.homes.len()];
        for (to, var) in self.vars.iter().enumerate() {
            if let Kind::SumBefore { total: from, .. } = var.kind {
                actions[var.point].push(Action::Copy { from, to });
            }
        }
        for (id, column) in self.columns.iter().enumerate() {
            actions[self.scopes[column.outer].enter].push(Action::ClearColumn(id));
            actions[self.scopes[column.inner].enter].push(Action::StartRow(id));
            actions[self.vars[column.slot].point].push(Action::Store(id));
        }
        for (id, total) in self.totals.iter().enumerate() {
            actions[self.scopes[total.over].row].push(Action::ResetTotal(id));
        }
        for (id, structure) in self.structures.iter().enumerate() {
            actions[self.scopes[structure.over].row].push(Action::ResetStructure(id));
            actions[self.vars[structure.flag].point].push(Action::Finish(id));
        }
        for check in 0..self.checks.len() {
            let Check {
                condition, point, ..
            } = self.checks[check].clone();
            let mut action = Action::Check(check);
            if let Expr::Binary(op @ (Less | AtMost), low, high) = condition
                && let (Some(low), Some(high)) = (self.slot_for(&low), self.slot_for(&high))
            {
                let margin = i8::from(op == Less);
                action = Action::Order {
                    low,
                    high,
                    margin,
                    check,
                };
            }
            actions[point].push(action);
        }
        for (total, Total { feeds, .. }) in self.totals.iter().enumerate() {
            for (feed, (point, _)) in feeds.iter().enumerate() {
                actions[*point].push(Action::Feed { total, feed });
            }
        }
        for (id, structure) in self.structures.iter().enumerate() {
            actions[structure.feed].push(Action::Push(id));
        }
        self.actions = actions;
    }

    /// The model without some of its rules.
    pub fn without(&self, is_dropped: impl Fn(&Rule) -> bool) -> Self {
        let mut model = self.clone();
        model.checks.retain(|check| !is_dropped(&check.rule));
        for structure in &mut model.structures {
            structure.required &= !is_dropped(&structure.rule);
        }
        model.schedule();
        model
    }

    fn slot_for(&mut self, operand: &Expr) -> Option<Slot> {
        match *operand {
            Expr::Slot(slot) => Some(slot),
            Expr::Const(value) => {
                let kind = Kind::Const(value);
                let known = self.vars.iter().position(|var| var.kind == kind);
                Some(known.unwrap_or_else(|| self.add_var("", kind, 0, &(0..0))))
            }
            _ => None,
        }
    }
}
