//! Finds the point at which a condition is checked.
//!
//! A condition on subscripts, such as `a[i] < a[i + 1]`, is checked as each element arrives where that
//! is possible: the message then points at the element, and a generator can solve for it. Otherwise it
//! is checked for all subscripts once the list is complete.

use super::{Compiler, Outcome};
use crate::declaration::expr::{Binary, Expr, Positions, Slot};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::{Check, Column, Kind, Limit, Point, Rule, ScopeId};

/// The value of `slot` that makes `formula` equal `target`, if it is only added or subtracted, once.
pub fn solve(formula: &Expr, slot: Slot, target: Expr) -> Option<Expr> {
    let has = |part: &Expr| part.slots().contains(&slot);
    match formula {
        Expr::Slot(found) if *found == slot => Some(target),
        Expr::Binary(op @ (Binary::Add | Binary::Subtract), left, right) => {
            match (op, has(left), has(right)) {
                (Binary::Add, true, false) => solve(left, slot, target.minus((**right).clone())),
                (Binary::Add, false, true) => solve(right, slot, target.minus((**left).clone())),
                (_, true, false) => solve(left, slot, target.add((**right).clone())),
                (_, false, true) => solve(right, slot, (**left).clone().minus(target)),
                _ => None,
            }
        }
        _ => None,
    }
}

impl Compiler<'_> {
    pub fn place(
        &mut self,
        condition: Expr,
        limits: Vec<Limit>,
        rule: &Rule,
        span: &Span,
    ) -> Outcome<()> {
        match condition.constant() {
            Some(0) => {
                return Err(Mistake::new(span, format!("`{}` is never true", rule.text))
                    .help("check the constants, and that the constraint names a value"));
            }
            Some(_) => return Ok(()),
            None => {}
        }
        let condition = self.reach_back(condition, span)?;
        let point = self.last_need(&condition);
        let placed = match self.as_elements_arrive(&condition, point) {
            Some(placed) => placed,
            None => vec![(self.for_all_subscripts(condition, span)?, point)],
        };
        for (condition, point) in placed {
            let at_this_element = |limit: &Limit| {
                let Expr::Binary(_, low, high) = &condition else {
                    return None;
                };
                let side = if limit.is_high { low } else { high };
                let subject = if limit.step == 1 {
                    (**side).clone()
                } else {
                    limit.subject.clone()
                };
                subject.elements().is_empty().then(|| Limit {
                    subject,
                    ..limit.clone()
                })
            };
            let limits = limits.iter().filter_map(at_this_element).collect();
            self.model.checks.push(Check {
                condition,
                point,
                rule: rule.clone(),
                limits,
            });
        }
        Ok(())
    }

    fn last_need(&self, condition: &Expr) -> Point {
        let model = &self.model;
        let values = condition
            .slots()
            .into_iter()
            .map(|slot| model.vars[slot].point);
        let lists = condition
            .elements()
            .into_iter()
            .map(|(id, _)| model.scopes[model.columns[id].outer].exit);
        values.chain(lists).fold(model.scopes[0].row, Point::max)
    }

    /// Subscripts the values whose list has ended by the time that the rest of the condition is known.
    fn reach_back(&mut self, mut condition: Expr, span: &Span) -> Outcome<Expr> {
        let home = self.model.homes[self.last_need(&condition)];
        let mut indexes: Vec<(ScopeId, Slot)> = Vec::new();
        let refusal = || {
            Mistake::new(
                span,
                "this compares values that are never known at the same time",
            )
            .help("use `max(…)`, `min(…)` or `sum(…)` for the values that come first")
        };
        for (column, _) in condition.elements() {
            if !self.model.encloses(
                self.model.scopes[self.model.columns[column].outer].parent,
                home,
            ) {
                return Err(refusal());
            }
        }
        for slot in condition.slots() {
            let scope = self.model.scope_of(slot);
            let path = self.model.path(self.model.common_scope(scope, home), scope);
            if path.is_empty() {
                continue;
            }
            let are_lists =
                path.len() <= 2 && path.iter().all(|&scope| self.model.scopes[scope].repeats());
            let kind = self.model.vars[slot].kind.clone();
            if !are_lists || kind.is_text() && reads_text(&condition, slot) {
                return Err(refusal());
            }
            let mut at = Vec::new();
            for scope in path {
                if !indexes.iter().any(|index| index.0 == scope) {
                    indexes.push((scope, self.model.add_var("i", Kind::Index, 0, span)));
                }
                at.extend(
                    indexes
                        .iter()
                        .filter(|index| index.0 == scope)
                        .map(|index| Expr::Slot(index.1)),
                );
            }
            let replacement = match kind {
                Kind::Counter => at.remove(at.len() - 1),
                _ => Expr::Element(self.column(slot, at.len()), at),
            };
            condition = condition.substitute(slot, &replacement);
        }
        Ok(condition)
    }

    fn free_indexes(&self, formula: &Expr) -> Vec<Slot> {
        let mut slots = formula.slots();
        slots.retain(|&slot| self.model.vars[slot].kind == Kind::Index);
        slots
    }

    /// One check for each reference into the last list, made when the element it refers to is read.
    /// Of these, the one whose element comes last finds all others present.
    fn as_elements_arrive(&self, condition: &Expr, last_need: Point) -> Option<Vec<(Expr, Point)>> {
        let model = &self.model;
        let is_last = |id: usize| model.scopes[model.columns[id].outer].exit == last_need;
        let is_late = |slot: &Slot| model.vars[*slot].point == last_need;
        let references: Vec<_> = condition
            .elements()
            .into_iter()
            .filter(|(id, _)| is_last(*id))
            .collect();
        if references.is_empty() || references.len() > 16 || condition.slots().iter().any(is_late) {
            return None;
        }
        let mut placed = Vec::new();
        for (id, subscripts) in references {
            let Column { slot, outer, inner } = model.columns[id];
            let counters = [outer, inner].map(|scope| Expr::Slot(model.scopes[scope].counter));
            let reference = Expr::Element(id, subscripts.to_vec());
            let mut body =
                condition.replace(&mut |part| (*part == reference).then_some(Expr::Slot(slot)));
            let mut subscripts = subscripts.to_vec();
            let mut elsewhere = Vec::new();
            for (dimension, counter) in counters.into_iter().take(subscripts.len()).enumerate() {
                let subscript = subscripts[dimension].clone();
                if subscript.elements().iter().any(|(id, _)| is_last(*id)) {
                    return None;
                }
                match self.free_indexes(&subscript)[..] {
                    [] => elsewhere.push(Expr::binary(Binary::Unequal, counter, subscript)),
                    [index] => {
                        let value = solve(&subscript, index, counter)?;
                        body = body.substitute(index, &value);
                        subscripts
                            .iter_mut()
                            .for_each(|other| *other = other.substitute(index, &value));
                    }
                    _ => return None,
                }
            }
            if !self.free_indexes(&body).is_empty() {
                return None;
            }
            let counter = model.scopes[inner].counter;
            let is_ahead = |at: &[Expr]| match at {
                [only] => only
                    .shifted_slot()
                    .is_some_and(|(slot, by)| slot == counter && by > 0),
                _ => false,
            };
            if body
                .elements()
                .iter()
                .any(|(id, at)| model.columns[*id].outer == outer && is_ahead(at))
            {
                continue;
            }
            elsewhere.push(body);
            placed.push((Expr::any(elsewhere), model.vars[slot].point));
        }
        Some(placed)
    }

    fn for_all_subscripts(&self, mut condition: Expr, span: &Span) -> Outcome<Expr> {
        let mut loops = Vec::new();
        let mut open = self.free_indexes(&condition);
        while !open.is_empty() {
            let mut subscripts = Vec::new();
            condition.walk(&mut |part| match part {
                Expr::Letter(word, at) => subscripts.push((Positions::Letters(*word), &**at)),
                Expr::Element(id, at) => {
                    subscripts.extend(
                        at.iter()
                            .rev()
                            .zip([Positions::Cells(*id), Positions::Rows(*id)])
                            .map(|(a, p)| (p, a)),
                    );
                }
                _ => {}
            });
            // The index is made to run over the positions themselves, so `i + 1` turns into `i`.
            let found = subscripts.into_iter().find_map(|(positions, at)| {
                let mut unknown = at.slots();
                unknown.retain(|slot| open.contains(slot));
                let [index] = unknown[..] else { return None };
                Some((index, positions, solve(at, index, Expr::Slot(index))?))
            });
            let Some((index, positions, value)) = found else {
                return Err(
                    Mistake::new(span, "the range of a free subscript cannot be told").help(
                        "use it at least once on its own or plus something, as in `a[i]` or `a[i \
                         + 1]`",
                    ),
                );
            };
            condition = condition.substitute(index, &value);
            open.retain(|slot| *slot != index);
            loops.push((index, positions));
        }
        let wrap = |body: Expr, (index, positions)| Expr::Every(index, positions, body.into());
        Ok(loops.into_iter().rev().fold(condition, wrap))
    }
}

/// Whether the condition needs more of a word than its length.
fn reads_text(condition: &Expr, word: Slot) -> bool {
    condition
        .substitute(word, &Expr::Const(0))
        .slots()
        .contains(&word)
}
