//! Gathers, for one point of the layout, the goals that a choice made there has to leave within reach.
//!
//! A variable in a list still to come stands for any one of its rows. What such a row demands binds
//! the values outside the list only if the list cannot be empty.

use super::interval::{ANY, Interval, MAYBE, NATURAL};
use super::term::Term;
use crate::declaration::expr::{Binary, Expr, Slot};
use crate::declaration::model::{FILE, Fold, Key, Kind, Model, Point, ScopeId, Structure};
use crate::declaration::structure::Shape;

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

/// The note that holds what one row of a scope can add to a total.
pub fn row_note(model: &Model, total: usize, scope: ScopeId) -> usize {
    total * model.scopes.len() + scope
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
    fn term_at(&self, formula: &Expr, due: Point) -> Term {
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
                let is_any_row = |at: &Expr| matches!(at, Expr::Slot(slot) if matches!(model.vars[*slot].kind, Kind::Counter | Kind::Index));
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

    fn goal(&self, condition: Term, due: Point, source: Option<usize>) -> Goal {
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

    /// What a structure demands of its counts and of single values.
    fn implied_by(&self, structure: &Structure) -> Vec<(Term, Point)> {
        let Structure {
            shape, feed, keys, ..
        } = structure;
        let Some((outermost, rows)) = self.model.rows_of(structure) else {
            return Vec::new();
        };
        let one = || Expr::Const(1);
        let size = structure.size.clone().unwrap_or_else(|| rows.clone());
        let edges = size.clone().plus(-1);
        let count = match shape {
            Shape::Tree => vec![rows.clone().equals(edges)],
            Shape::Forest => {
                vec![
                    rows.clone()
                        .at_most(Expr::binary(Binary::Max, edges, Expr::Const(0))),
                ]
            }
            Shape::Connected => vec![edges.at_most(rows.clone())],
            Shape::SimpleGraph => vec![
                rows.clone()
                    .times(Expr::Const(2))
                    .at_most(size.clone().times(edges)),
            ],
            Shape::Acyclic => vec![Expr::Any(vec![
                rows.clone().at_most(Expr::Const(0)),
                one().at_most(edges),
            ])],
            Shape::Parents => vec![
                edges.at_most(rows.clone()),
                rows.clone().at_most(size.clone()),
                one().at_most(size.clone()),
            ],
            _ => Vec::new(),
        };
        let last_count = size
            .slots()
            .into_iter()
            .map(|slot| self.model.vars[slot].point);
        let due = last_count.fold(self.model.scopes[outermost].enter, Point::max);
        let mut implied: Vec<_> = count
            .iter()
            .map(|condition| (self.term(condition), due))
            .collect();
        if shape.has_size() || *shape == Shape::Permutation {
            let least = match shape {
                Shape::Parents => {
                    one().minus(size.clone().at_most(rows.clone()).times(Expr::Const(2)))
                }
                _ => one(),
            };
            for key in keys {
                let within = Expr::All(vec![
                    least.clone().at_most(key.formula()),
                    key.formula().at_most(size.clone()),
                ]);
                implied.push((self.term_at(&within, *feed), *feed));
            }
        }
        if matches!(
            shape,
            Shape::Distinct | Shape::Increasing | Shape::Permutation
        ) {
            let variety = |key: &Key| match key {
                Key::Number(formula) => Term::Variety(self.term_at(formula, *feed).into()),
                Key::Text(_) => Term::Fixed(NATURAL),
            };
            let room = keys
                .iter()
                .map(variety)
                .reduce(|a, b| Term::binary(Binary::Multiply, a, b));
            implied.extend(
                room.map(|room| (Term::binary(Binary::AtMost, self.term(&rows), room), due)),
            );
        }
        implied
    }

    /// What the rest of the current row of the innermost list adds to a sum.
    pub fn pending(&self, total: usize, within: Option<ScopeId>) -> Option<Term> {
        let model = self.model;
        let total = &model.totals[total];
        let is_wanted = |due: Point| {
            due >= self.now && within.is_none_or(|scope| model.encloses(scope, model.homes[due]))
        };
        let amounts = total
            .feeds
            .iter()
            .filter(|feed| is_wanted(feed.0))
            .map(|(due, formula)| {
                let lists = model.path(within.unwrap_or(total.over), model.homes[*due]);
                lists
                    .into_iter()
                    .rev()
                    .filter(|&list| !self.is_inside(list))
                    .fold(self.term_at(formula, *due), |each, list| {
                        Term::Spread(self.term(&model.scopes[list].count()).into(), each.into())
                    })
            });
        amounts.reduce(|a, b| Term::binary(Binary::Add, a, b))
    }

    /// The lists that feed a total and are being written, each with the number of rows still to come.
    pub fn unfinished(&self, total: usize) -> Vec<(ScopeId, Term)> {
        let (model, total) = (self.model, &self.model.totals[total]);
        let feeds = |list: ScopeId| {
            total
                .feeds
                .iter()
                .any(|feed| model.encloses(list, model.homes[feed.0]))
        };
        let lists = model.path(FILE, self.scope).into_iter().filter(|&list| {
            list != total.over
                && model.encloses(total.over, list)
                && self.is_inside(list)
                && model.scopes[list].repeats()
                && feeds(list)
        });
        let left = |list: ScopeId| {
            let scope = &model.scopes[list];
            (
                list,
                Term::Known(
                    scope
                        .first
                        .clone()
                        .add(scope.count())
                        .plus(-1)
                        .minus(Expr::Slot(scope.counter)),
                ),
            )
        };
        lists.map(left).collect()
    }

    fn total_goals(&self, id: usize, goals: &mut Vec<Goal>) {
        let total = &self.model.totals[id];
        let (result, ready) = (Term::Open(total.slot), self.model.vars[total.slot].point);
        let so_far = match self.is_inside(total.over) {
            true => Term::Known(Expr::Slot(total.slot)),
            false => Term::Fixed(Interval::point(total.fold.start())),
        };
        let source = Some(total.source);
        if total.fold == Fold::Sum {
            let later = self.unfinished(id).into_iter().map(|(list, rows)| {
                Term::Spread(
                    rows.into(),
                    Term::Note(row_note(self.model, id, list)).into(),
                )
            });
            let sum = later
                .chain(self.pending(id, None))
                .fold(so_far, |a, b| Term::binary(Binary::Add, a, b));
            return goals.push(self.goal(Term::binary(Binary::Equal, result, sum), ready, source));
        }
        let within = |value: Term, bound: Term| match total.fold {
            Fold::Max => Term::binary(Binary::AtMost, value, bound),
            _ => Term::binary(Binary::AtMost, bound, value),
        };
        goals.push(self.goal(within(so_far.clone(), result.clone()), ready, source));
        for (due, formula) in total.feeds.iter().filter(|feed| feed.0 >= self.now) {
            let value = self.term_at(formula, *due);
            goals.push(self.goal(within(value.clone(), result.clone()), *due, source));
            if total.feeds.len() == 1 && self.is_inside(self.model.homes[*due]) {
                // The last row has to reach the extreme if no other did.
                let more =
                    |(_, rows)| Term::binary(Binary::Less, Term::Fixed(Interval::point(0)), rows);
                let mut ways: Vec<_> = self.unfinished(id).into_iter().map(more).collect();
                ways.extend([
                    within(result.clone(), so_far.clone()),
                    within(result.clone(), value),
                ]);
                goals.push(self.goal(Term::Any(ways), *due, source));
            }
        }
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

impl Model {
    /// The outermost list of a structure and its number of rows, if a formula gives that beforehand.
    pub fn rows_of(&self, structure: &Structure) -> Option<(ScopeId, Expr)> {
        let lists = self.path(structure.over, self.homes[structure.feed]);
        let outermost = *lists.first()?;
        let is_early = |slot: &Slot| self.vars[*slot].point <= self.scopes[outermost].enter;
        let counts = lists.iter().map(|&list| self.scopes[list].count());
        let rows = counts
            .reduce(Expr::times)
            .filter(|rows| rows.slots().iter().all(is_early))?;
        Some((outermost, rows))
    }
}
