//! The goals that follow from structures and totals.

use super::interval::{Interval, NATURAL};
use super::plan::{Goal, Outlook};
use super::term::Term;
use crate::declaration::expr::{Binary, Expr, Slot};
use crate::declaration::model::{FILE, Fold, Key, Model, Point, ScopeId, Structure};
use crate::declaration::structure::Shape;

/// The note that holds what one row of a scope can add to a total.
pub fn row_note(model: &Model, total: usize, scope: ScopeId) -> usize {
    total * model.scopes.len() + scope
}

impl Model {
    /// Whether the rows of a structure have to have another shape too.
    fn has_beside(&self, structure: &Structure, shape: Shape) -> bool {
        self.structures.iter().any(|other| {
            other.required
                && other.shape == shape
                && other.keys == structure.keys
                && other.over == structure.over
                && other.size == structure.size
        })
    }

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

impl Outlook<'_> {
    /// What a structure demands of its counts and of single values.
    pub(super) fn implied_by(&self, structure: &Structure) -> Vec<(Term, Point)> {
        let Structure {
            shape,
            feed,
            keys,
            limits,
            ..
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
            Shape::ParentForest => vec![rows.clone().equals(size.clone())],
            Shape::EachOccurs => {
                let rest = Expr::binary(Binary::Remainder, rows.clone(), limits[0].clone());
                let is_whole = Expr::All(vec![
                    one().at_most(limits[0].clone()),
                    rest.equals(Expr::Const(0)),
                ]);
                vec![Expr::Any(vec![
                    rows.clone().at_most(Expr::Const(0)),
                    is_whole,
                ])]
            }
            Shape::Degrees => {
                let ends = rows.clone().times(Expr::Const(2));
                vec![
                    size.clone().times(limits[0].clone()).at_most(ends.clone()),
                    ends.at_most(size.clone().times(limits[1].clone())),
                ]
            }
            Shape::Bipartite if self.model.has_beside(structure, Shape::SimpleGraph) => {
                vec![
                    rows.clone()
                        .times(Expr::Const(4))
                        .at_most(size.clone().times(size.clone())),
                ]
            }
            Shape::Bipartite => vec![Expr::Any(vec![
                rows.clone().at_most(Expr::Const(0)),
                one().at_most(edges),
            ])],
            _ if shape.is_polygon() => vec![Expr::Const(3).at_most(rows.clone())],
            _ => Vec::new(),
        };
        let last_count = limits
            .iter()
            .chain([&size])
            .flat_map(Expr::slots)
            .map(|slot| self.model.vars[slot].point);
        let due = last_count.fold(self.model.scopes[outermost].enter, Point::max);
        let mut implied: Vec<_> = count
            .iter()
            .map(|condition| (self.term(condition), due))
            .collect();
        if shape.has_size() || *shape == Shape::Permutation {
            let least = match shape {
                Shape::ParentForest => Expr::Const(-1),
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
        if let (Shape::EachOccurs, [Key::Number(formula)]) = (shape, &keys[..]) {
            let variety = Term::Variety(self.term_at(formula, *feed).into());
            let room = Term::binary(Binary::Multiply, variety, self.term(&limits[0]));
            implied.push((Term::binary(Binary::AtMost, self.term(&rows), room), due));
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

    /// For a greatest common divisor or an operation on bits.
    fn integer_fold_goals(&self, id: usize, so_far: Term, goals: &mut Vec<Goal>) {
        let total = &self.model.totals[id];
        let (result, op) = (Term::Open(total.slot), total.fold.operation());
        for (due, formula) in total.feeds.iter().filter(|feed| feed.0 >= self.now) {
            let with_value = Term::binary(op, so_far.clone(), self.term_at(formula, *due));
            if total.fold != Fold::BitXor {
                // The result already has the value in it, so taking that in again changes nothing.
                let again = Term::binary(op, result.clone(), with_value.clone());
                let is_settled = Term::binary(Binary::Equal, again, result.clone());
                goals.push(self.goal(is_settled, *due, Some(total.source)));
            }
            if total.feeds.len() == 1 && self.is_inside(self.model.homes[*due]) {
                let more =
                    |(_, rows)| Term::binary(Binary::Less, Term::Fixed(Interval::point(0)), rows);
                let mut ways: Vec<_> = self.unfinished(id).into_iter().map(more).collect();
                ways.push(Term::binary(Binary::Equal, result.clone(), with_value));
                goals.push(self.goal(Term::Any(ways), *due, Some(total.source)));
            }
        }
    }

    pub(super) fn total_goals(&self, id: usize, goals: &mut Vec<Goal>) {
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
        if !matches!(total.fold, Fold::Min | Fold::Max) {
            return self.integer_fold_goals(id, so_far, goals);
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
