//! All that can be worked out about writing inputs before the first one is written.

use super::speller::Speller;
use crate::declaration::expr::{Binary, Expr, Slot};
use crate::declaration::model::{FILE, Fold, Item, Kind, Model, ScopeId, Structure};
use crate::declaration::solver::{Interval, Outlook, Plan, Solver, Term};
use crate::declaration::structure::Shape;

#[derive(Debug)]
pub struct Guide {
    pub vars: Vec<VarGuide>,
    pub scopes: Vec<ScopeGuide>,
}

#[derive(Debug, Default)]
pub struct VarGuide {
    pub plan: Plan,
    /// The only values allowed, in order, if a set lists them.
    pub choices: Vec<i128>,
    pub is_size: bool,
    /// Whether it counts rows that have sizes of their own, as the number of test cases does.
    pub counts_cases: bool,
    /// Whether it counts the edges of a graph whose number of vertices is another variable.
    pub counts_edges: bool,
    pub counts_nothing: bool,
    /// The shapes of the points that it counts, and how many values each coordinate can take.
    pub counts_points: Vec<(Shape, [i128; 2])>,
    /// A later variable that it is multiplied with, as `n` is with `m` in `n * m <= 10^6`.
    pub cofactor: Option<Slot>,
    /// The counts, known when it is chosen, of the lists around what it is the size of.
    pub repetitions: Vec<Expr>,
    pub sums: Vec<SumGuide>,
    /// How it has to relate to the element before it, where a subscript rule says so.
    pub trend: Option<Trend>,
    pub speller: Option<Speller>,
}

/// A sum that a variable has a bearing on.
#[derive(Debug)]
pub struct SumGuide {
    pub total: usize,
    /// What the sum comes to at the end of the current row.
    pub amount: Term,
    /// Whether the variable is the only one left that decides the amount.
    pub is_decisive: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Trend {
    pub rises: bool,
    pub is_strict: bool,
}

#[derive(Debug)]
pub struct ScopeGuide {
    pub count: Expr,
    /// The plan for a row and all that follows it.
    pub plan: Plan,
    /// For each sum that the rows feed, what one of them adds.
    pub row_amounts: Vec<(usize, Term)>,
    /// The required structures that get a row from each of its rows.
    pub structures: Vec<usize>,
    /// The required structures whose first value is about to be written when it is entered.
    pub starts: Vec<usize>,
}

impl Guide {
    pub fn new(model: &Model) -> Self {
        Self {
            vars: (0..model.vars.len())
                .map(|slot| VarGuide::new(model, slot))
                .collect(),
            scopes: (0..model.scopes.len())
                .map(|scope| ScopeGuide::new(model, scope))
                .collect(),
        }
    }
}

impl VarGuide {
    fn new(model: &Model, slot: Slot) -> Self {
        let var = &model.vars[slot];
        let is_chosen = |scope: &ScopeId| {
            slot == model.scopes[*scope].rows && model.scopes[*scope].is_open_ended()
        };
        if !var.kind.is_read() && !(0..model.scopes.len()).any(|scope| is_chosen(&scope)) {
            return Self::default();
        }
        let outlook = Outlook {
            model,
            now: var.point,
            scope: model.scope_of(slot),
        };
        let plan = outlook.plan_for(slot);
        let is_counted = |scope: &ScopeId| {
            model.scopes[*scope].repeats() && model.scopes[*scope].count().slots().contains(&slot)
        };
        let counted: Vec<ScopeId> = (0..model.scopes.len()).filter(is_counted).collect();
        let has_sizes = |scope: &ScopeId| {
            let is_inside = |other: &Slot| {
                model.vars[*other].kind == Kind::Integer && model.scope_of(*other) == *scope
            };
            (0..model.vars.len())
                .filter(is_inside)
                .any(|other| model.is_size(other))
        };
        let sized = counted
            .last()
            .map_or(outlook.scope, |scope| model.scopes[*scope].parent);
        let repetitions = model
            .outwards(sized)
            .map(|scope| model.scopes[scope].count());
        let is_known = |count: &Expr| {
            count.elements().is_empty()
                && count
                    .slots()
                    .iter()
                    .all(|other| model.vars[*other].point < var.point)
        };
        Self {
            choices: choices(model, slot),
            is_size: model.is_size(slot),
            counts_cases: outlook.scope == FILE
                && matches!(counted[..], [only] if has_sizes(&only)),
            counts_edges: counted.iter().any(|scope| {
                model
                    .graph_of(*scope)
                    .is_some_and(|graph| graph.size != slot)
            }),
            cofactor: cofactor(model, slot)
                .filter(|other| plan.open.iter().any(|open| open.0 == *other)),
            counts_nothing: counted.is_empty(),
            counts_points: model
                .structures
                .iter()
                .filter_map(|structure| points_in(model, structure, &counted))
                .collect(),
            repetitions: repetitions.filter(is_known).collect(),
            sums: (0..model.totals.len())
                .filter_map(|total| SumGuide::new(&outlook, &plan, slot, total))
                .collect(),
            trend: trend(model, slot),
            speller: var.kind.is_text().then(|| Speller::new(model, slot)),
            plan,
        }
    }

    /// Whether the text that the machine holds for a word is allowed, and leaves the rest possible.
    pub fn accepts_text(&self, solver: &mut Solver, slot: Slot) -> bool {
        let length = solver.machine.texts[slot].len() as i128;
        solver.accepts(&self.plan, slot, length) && solver.passes(slot)
    }

    /// What the variable may be, given the values before it.
    pub fn range(&self, solver: &mut Solver, slot: Slot) -> Option<Interval> {
        solver
            .propagate(&self.plan, &[])
            .then(|| solver.ranges[slot])
    }
}

fn choices(model: &Model, slot: Slot) -> Vec<i128> {
    let var = &model.vars[slot];
    let sets = model
        .checks
        .iter()
        .filter_map(|check| match &check.condition {
            Expr::In(value, set) if **value == Expr::Slot(slot) && !var.kind.is_text() => {
                Some(set.clone())
            }
            _ => None,
        });
    let tags = match &var.kind {
        Kind::Tag(arms) => Some(arms.iter().map(|arm| arm.value).collect()),
        _ => None,
    };
    let common =
        |a: Vec<i128>, b: Vec<i128>| a.into_iter().filter(|value| b.contains(value)).collect();
    let mut choices = sets.chain(tags).reduce(common).unwrap_or_default();
    choices.sort_unstable();
    choices
}

fn points_in(
    model: &Model,
    structure: &Structure,
    lists: &[ScopeId],
) -> Option<(Shape, [i128; 2])> {
    let list = model.homes[structure.feed];
    if !structure.required || !structure.shape.lists_points() || !lists.contains(&list) {
        return None;
    }
    let (mut solver, outlook) = Solver::survey(model, list)?;
    let width = |axis: usize| {
        solver
            .range(&outlook.term(&structure.keys[axis].formula()))
            .width()
    };
    Some((structure.shape, [0, 1].map(width)))
}

fn cofactor(model: &Model, slot: Slot) -> Option<Slot> {
    let terms = model
        .totals
        .iter()
        .flat_map(|total| &total.feeds)
        .map(|feed| &feed.1);
    let mut found = None;
    for formula in model
        .checks
        .iter()
        .map(|check| &check.condition)
        .chain(terms)
    {
        formula.walk(&mut |part| {
            if matches!(part, Expr::Binary(Binary::Multiply, ..)) && part.slots().contains(&slot) {
                found = found.or(part
                    .slots()
                    .into_iter()
                    .find(|other| model.vars[*other].point > model.vars[slot].point));
            }
        });
    }
    found
}

fn trend(model: &Model, slot: Slot) -> Option<Trend> {
    let previous = Expr::Slot(model.scopes[model.scope_of(slot)].counter).plus(-1);
    let is_previous = |side: &Expr| match side {
        Expr::Element(id, at) => model.columns[*id].slot == slot && at.last() == Some(&previous),
        _ => false,
    };
    model.checks.iter().find_map(|check| {
        let Expr::Binary(op @ (Binary::Less | Binary::AtMost), low, high) = &check.condition else {
            return None;
        };
        let rises = is_previous(low) && **high == Expr::Slot(slot);
        let falls = is_previous(high) && **low == Expr::Slot(slot);
        (rises || falls).then_some(Trend {
            rises,
            is_strict: *op == Binary::Less,
        })
    })
}

impl SumGuide {
    fn new(outlook: &Outlook, plan: &Plan, slot: Slot, total: usize) -> Option<Self> {
        let sum = &outlook.model.totals[total];
        if sum.fold != Fold::Sum || plan.open.iter().all(|open| open.0 != sum.slot) {
            return None;
        }
        let (innermost, _) = outlook.unfinished(total).pop()?;
        let pending = outlook.pending(total, Some(innermost))?;
        let mut slots = Vec::new();
        pending.open_slots(&mut slots);
        let amount = Term::binary(Binary::Add, Term::Known(Expr::Slot(sum.slot)), pending);
        Some(Self {
            total,
            amount,
            is_decisive: slots == [slot],
        })
    }
}

impl ScopeGuide {
    fn new(model: &Model, id: ScopeId) -> Self {
        let scope = &model.scopes[id];
        let outlook = Outlook {
            model,
            now: scope.row,
            scope: id,
        };
        let row_amount = |total: usize| {
            let sum = &model.totals[total];
            let is_fed = sum.fold == Fold::Sum
                && scope.repeats()
                && sum.over != id
                && model.encloses(sum.over, id);
            Some((total, is_fed.then(|| outlook.pending(total, Some(id)))??))
        };
        let required = |is_wanted: &dyn Fn(&Structure) -> bool| {
            let ids = 0..model.structures.len();
            ids.filter(|&id| model.structures[id].required && is_wanted(&model.structures[id]))
                .collect()
        };
        let nearest_list = |structure: &Structure| {
            model
                .outwards(model.homes[structure.feed])
                .find(|list| model.scopes[*list].repeats())
        };
        Self {
            count: scope.count(),
            plan: outlook.whole_plan(),
            row_amounts: (0..model.totals.len()).filter_map(row_amount).collect(),
            structures: required(&|structure| nearest_list(structure) == Some(id)),
            starts: required(&|structure| model.first_list(structure) == Some(id)),
        }
    }
}

impl Model {
    /// The variable behind each key of a structure and the amount added to it, if keys are no more than that.
    pub fn origins(&self, structure: &Structure) -> Option<Vec<(Slot, i128)>> {
        let plain = |formula: Expr| {
            formula.replace(&mut |part| match part {
                Expr::Element(id, _) => Some(Expr::Slot(self.columns[*id].slot)),
                _ => None,
            })
        };
        let origins = structure
            .keys
            .iter()
            .map(|key| plain(key.formula()).shifted_slot());
        origins
            .map(|origin| {
                origin.filter(|(slot, _)| {
                    self.vars[*slot].kind.is_read() && !self.vars[*slot].kind.is_text()
                })
            })
            .collect()
    }

    /// The list on entering which the values of a structure start to be written.
    fn first_list(&self, structure: &Structure) -> Option<ScopeId> {
        let origins = self.origins(structure).unwrap_or_default();
        let lists = origins
            .iter()
            .map(|(slot, _)| self.scope_of(*slot))
            .chain([self.homes[structure.feed]]);
        lists
            .filter_map(|list| {
                self.path(structure.over, list)
                    .first()
                    .copied()
                    .filter(|_| self.encloses(structure.over, list))
            })
            .min()
    }

    /// The variables that a row of a scope reads itself.
    pub fn read_in(&self, scope: ScopeId) -> impl Iterator<Item = Slot> {
        self.scopes[scope]
            .body
            .iter()
            .filter_map(|item| match item {
                Item::Value(slot) => Some(*slot),
                _ => None,
            })
    }
}
