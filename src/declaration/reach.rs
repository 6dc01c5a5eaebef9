//! Proves that no valid input reaches a bound such as `u <= n`, so that nobody is asked for a test.
//!
//! It errs on one side only: a bound that it calls out of reach is so.

use std::collections::BTreeMap;

use super::expr::{Binary, Expr, Slot};
use super::model::{Check, Form, Kind, Model, ScopeId};
use super::solver::Solver;

/// Each proof takes time in proportion to the checks, so a huge declaration gets none.
const MAX_CHECKS: usize = 200;

/// A variable, or nothing for a constant, and what is added to it.
type Shifted = (Option<Slot>, i128);

/// Whether the low side of a comparison always stays at least `gap` below its high side.
pub fn always_leaves(model: &Model, check: &Check, gap: i128) -> bool {
    let Expr::Binary(Binary::Less | Binary::AtMost, low, high) = &check.condition else {
        return false;
    };
    if model.checks.len() > MAX_CHECKS {
        return false;
    }
    let home = model.homes[check.point];
    if least_difference(model, home, low, high).is_some_and(|least| least >= gap) {
        return true;
    }
    let mut closer = model.clone();
    if model
        .outwards(home)
        .any(|scope| model.scopes[scope].repeats())
    {
        // The solver takes one row for all, but only one has to reach the bound.
        let is_total = |slot: &Slot| matches!(model.vars[*slot].kind, Kind::Total(_));
        closer
            .checks
            .retain(|other| !other.condition.slots().iter().any(is_total));
        for structure in &mut closer.structures {
            structure.required = false;
        }
    }
    closer.checks.push(Check {
        condition: (**high).clone().at_most((**low).clone().plus(gap - 1)),
        limits: Vec::new(),
        ..check.clone()
    });
    Solver::survey(&closer, home).is_none()
}

fn shifted(formula: &Expr) -> Option<Shifted> {
    match formula.constant() {
        Some(value) => Some((None, value)),
        None => formula.shifted_slot().map(|(slot, by)| (Some(slot), by)),
    }
}

/// The least that `high - low` can be in a row of `home`, by chains such as `u == i <= n - 1`.
/// Ranges cannot show that, as `u` and `n` may each be almost anything.
fn least_difference(model: &Model, home: ScopeId, low: &Expr, high: &Expr) -> Option<i128> {
    let mut orders: Vec<(Shifted, Shifted)> = Vec::new();
    let mut note = |low: &Expr, high: &Expr| orders.extend(shifted(low).zip(shifted(high)));
    for check in &model.checks {
        if !model.encloses(model.homes[check.point], home) {
            continue;
        }
        match &check.condition {
            Expr::Binary(Binary::AtMost, a, b) => note(a, b),
            Expr::Binary(Binary::Less, a, b) => note(&(**a).clone().plus(1), b),
            Expr::Binary(Binary::Equal, a, b) => {
                note(a, b);
                note(b, a);
            }
            _ => {}
        }
    }
    for scope in model.outwards(home).map(|scope| &model.scopes[scope]) {
        if let Form::Counted(count, _) = &scope.form {
            let position = Expr::Slot(scope.counter);
            note(&scope.first, &position);
            note(&position, &scope.first.clone().add(count.clone()).plus(-1));
        }
    }
    let (low, high) = (shifted(low)?, shifted(high)?);
    // How far each variable is known to lie above the low side: longest paths, by Bellman and Ford.
    let mut above = BTreeMap::from([(low.0, low.1.checked_neg()?)]);
    for _ in 0..orders.len() {
        let before = above.clone();
        for (from, to) in &orders {
            if let Some(known) = before.get(&from.0) {
                let distance = known.checked_add(from.1)?.checked_sub(to.1)?;
                let best = above.entry(to.0).or_insert(distance);
                *best = distance.max(*best);
            }
        }
        if above == before {
            break;
        }
    }
    above.get(&high.0)?.checked_add(high.1)
}
