//! Gathers, for one point of the layout, the goals that a choice made there has to leave within reach.
//!
//! A variable in a list still to come stands for any one of its rows. What such a row demands binds
//! the values outside the list only if the list cannot be empty.

use super::interval::{ANY, Interval, MAYBE, NATURAL};
use super::term::Term;
use crate::declaration::expr::{Expr, Slot};
use crate::declaration::model::{Kind, Model, Point, ScopeId};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub goals: Vec<Goal>,
    /// The variables still to choose, and what their types allow.
    pub open: Vec<(Slot, Interval)>,
    /// Whether the goals concern no variable but the one being chosen.
    pub is_local: bool,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub condition: Term,
    /// The lists that have to have a row for it to apply, outermost first: where they start, and their counts.
    pub guards: Vec<(Point, Term)>,
    pub source: Option<usize>,
}

/// A point of the layout, and the scope taken to have a row.
#[derive(Clone, Copy)]
pub struct Outlook<'m> {
    pub model: &'m Model,
    pub now: Point,
    pub scope: ScopeId,
}

fn natural_range(kind: &Kind) -> Interval {
    match kind {
        Kind::Char => Interval::new(b'!'.into(), b'~'.into()),
        Kind::Word => Interval::from(1),
        Kind::Line | Kind::Rows => NATURAL,
        Kind::Flag => MAYBE,
        _ => ANY,
    }
}

impl Outlook<'_> {
    fn is_open(&self, slot: Slot) -> bool {
        self.model.vars[slot].point >= self.now && self.model.vars[slot].kind != Kind::Index
    }

    /// Whether a row of the scope is being written.
    pub fn is_inside(&self, scope: ScopeId) -> bool {
        self.model.scopes[scope].row < self.now && self.model.encloses(scope, self.scope)
    }

    pub fn term(&self, formula: &Expr) -> Term {
        self.term_at(formula, self.now)
    }

    /// The term for a formula that is worked out at the point `due`.
    pub(super) fn term_at(&self, formula: &Expr, due: Point) -> Term {
        let model = self.model;
        // An element is beyond reach if it is still to come, or if its list starts afresh before `due`.
        let is_ahead = |column: usize| model.scopes[model.columns[column].outer].enter >= self.now;
        let is_settled = !formula.slots().into_iter().any(|slot| self.is_open(slot))
            && !formula
                .elements()
                .into_iter()
                .any(|(column, _)| is_ahead(column));
        let part = |part: &Expr| Box::new(self.term_at(part, due));
        match formula {
            Expr::Const(value) => Term::Fixed(Interval::point(*value)),
            _ if is_settled => Term::Known(formula.clone()),
            Expr::Slot(slot) => Term::Open(*slot),
            Expr::Unary(op, inner) => Term::Unary(*op, part(inner)),
            Expr::Binary(op, left, right) => Term::Binary(*op, part(left), part(right)),
            Expr::All(parts) => Term::All(parts.iter().map(|each| *part(each)).collect()),
            Expr::Any(parts) => Term::Any(parts.iter().map(|each| *part(each)).collect()),
            Expr::In(inner, set) => Term::In(part(inner), set.clone()),
            Expr::Among(word, set) => {
                let mut lengths: Vec<_> = set.iter().map(|word| word.len() as i128).collect();
                lengths.sort_unstable();
                lengths.dedup();
                Term::All(vec![
                    Term::In(Term::Open(*word).into(), lengths),
                    Term::Fixed(MAYBE),
                ])
            }
            Expr::Element(column, at) => {
                let column = model.columns[*column];
                let is_any_row = |at: &Expr| match *at {
                    Expr::Slot(slot) => {
                        matches!(model.vars[slot].kind, Kind::Counter | Kind::Index)
                    }
                    _ => false,
                };
                let is_elsewhere = model.homes[due] != column.inner && at.iter().all(is_any_row);
                if is_elsewhere && self.is_open(column.slot) {
                    Term::Open(column.slot)
                } else {
                    Term::Fixed(ANY)
                }
            }
            Expr::Every(index, positions, body) => {
                let elements = body.elements();
                let mut has_letters = false;
                body.walk(&mut |part| has_letters |= matches!(part, Expr::Letter(..)));
                let is_complete =
                    |column: usize| model.scopes[model.columns[column].outer].exit < self.now;
                match elements[..] {
                    _ if has_letters => Term::Fixed(MAYBE),
                    _ if elements.iter().all(|(column, _)| is_complete(*column)) => {
                        Term::Every(*index, *positions, part(body))
                    }
                    // The value being chosen stands for all of its list.
                    [(column, at)]
                        if self.is_open(model.columns[column].slot)
                            && at.iter().all(|at| matches!(at, Expr::Slot(_))) =>
                    {
                        let (reference, slot) = (
                            Expr::Element(column, at.to_vec()),
                            model.columns[column].slot,
                        );
                        let mut body = body
                            .replace(&mut |part| (*part == reference).then_some(Expr::Slot(slot)));
                        while let Expr::Every(_, _, inner) = body {
                            body = *inner;
                        }
                        let is_free = body
                            .slots()
                            .iter()
                            .any(|&slot| model.vars[slot].kind == Kind::Index);
                        if is_free {
                            Term::Fixed(MAYBE)
                        } else {
                            *part(&body)
                        }
                    }
                    _ => Term::Fixed(MAYBE),
                }
            }
            Expr::Letter(..) => Term::Fixed(ANY),
            Expr::Texts(..) | Expr::Matches(..) => Term::Fixed(MAYBE),
        }
    }

    pub(super) fn goal(&self, condition: Term, due: Point, source: Option<usize>) -> Goal {
        let model = self.model;
        let home = model.homes[due];
        let lists = model.path(model.common_scope(home, self.scope), home);
        let guard = |scope: ScopeId| {
            (
                model.scopes[scope].row,
                self.term(&model.scopes[scope].count()),
            )
        };
        Goal {
            condition,
            guards: lists.into_iter().map(guard).collect(),
            source,
        }
    }

    /// The plan for all that is still to come.
    pub fn whole_plan(&self) -> Plan {
        self.plan_from(self.goals(), None)
    }

    /// The plan for choosing one variable, without the goals that it has no bearing on.
    pub fn plan_for(&self, slot: Slot) -> Plan {
        let slots_of = |goal: Goal| (goal.open_slots(), goal);
        let mut rest: Vec<_> = self.goals().into_iter().map(slots_of).enumerate().collect();
        let (mut linked, mut kept) = (vec![slot], Vec::new());
        let mut next = 0;
        while let Some(&slot) = linked.get(next) {
            for (order, (slots, goal)) in
                rest.extract_if(.., |(_, (slots, _))| slots.contains(&slot))
            {
                linked.extend(
                    slots
                        .into_iter()
                        .filter(|slot| !linked.contains(slot))
                        .collect::<Vec<_>>(),
                );
                kept.push((order, goal));
            }
            next += 1;
        }
        kept.sort_by_key(|(order, _)| *order);
        self.plan_from(kept.into_iter().map(|(_, goal)| goal).collect(), Some(slot))
    }

    fn plan_from(&self, goals: Vec<Goal>, chosen: Option<Slot>) -> Plan {
        let mut slots: Vec<Slot> = match chosen {
            Some(slot) => goals
                .iter()
                .flat_map(Goal::open_slots)
                .chain([slot])
                .collect(),
            None => (0..self.model.vars.len())
                .filter(|&slot| self.is_open(slot))
                .collect(),
        };
        slots.sort_unstable();
        slots.dedup();
        let due_now = self
            .model
            .checks
            .iter()
            .filter(|check| check.point == self.now);
        Plan {
            is_local: slots.len() == 1 && goals.len() == due_now.count(),
            open: slots
                .into_iter()
                .map(|slot| (slot, natural_range(&self.model.vars[slot].kind)))
                .collect(),
            goals,
        }
    }

    fn goals(&self) -> Vec<Goal> {
        let model = self.model;
        let mut wanted: Vec<(Expr, Point, Option<usize>)> = Vec::new();
        for (id, scope) in model.scopes.iter().enumerate().skip(1) {
            let least = Expr::Const(model.encloses(id, self.scope).into());
            wanted.push((least.at_most(scope.count()), scope.enter, None));
            let position = Expr::Slot(scope.counter);
            let last = scope.first.clone().add(scope.count()).plus(-1);
            if model
                .checks
                .iter()
                .any(|check| check.condition.slots().contains(&scope.counter))
                || !model.vars[scope.counter].name.is_empty()
            {
                wanted.push((
                    Expr::All(vec![
                        scope.first.clone().at_most(position.clone()),
                        position.at_most(last),
                    ]),
                    scope.row,
                    None,
                ));
            }
        }
        for (slot, var) in model.vars.iter().enumerate() {
            if let Kind::Tag(arms) = &var.kind {
                let mut values: Vec<_> = arms.iter().map(|arm| arm.value).collect();
                values.sort_unstable();
                wanted.push((Expr::In(Expr::Slot(slot).into(), values), var.point, None));
            }
        }
        wanted.extend(model.checks.iter().map(|check| {
            (
                check.condition.clone(),
                check.point,
                Some(check.rule.source),
            )
        }));
        let ahead = wanted.into_iter().filter(|(_, due, _)| *due >= self.now);
        let mut goals: Vec<Goal> = ahead
            .map(|(condition, due, source)| self.goal(self.term_at(&condition, due), due, source))
            .collect();
        for structure in model
            .structures
            .iter()
            .filter(|structure| structure.required)
        {
            let implied = self
                .implied_by(structure)
                .into_iter()
                .filter(|(_, due)| *due >= self.now);
            goals
                .extend(implied.map(|(condition, due)| {
                    self.goal(condition, due, Some(structure.rule.source))
                }));
        }
        for id in (0..model.totals.len()).filter(|&id| self.is_open(model.totals[id].slot)) {
            self.total_goals(id, &mut goals);
        }
        goals
    }
}

impl Goal {
    fn open_slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.condition.open_slots(&mut slots);
        self.guards
            .iter()
            .for_each(|(_, count)| count.open_slots(&mut slots));
        slots
    }
}
