//! Which bounds a declaration sets, whether an input reaches them, and which integers have none.

use serde::{Deserialize, Serialize};

use super::expr::{Binary, Expr, Slot};
use super::mistake::Mistake;
use super::model::{End, FILE, Kind, Limit, Model, fraction};
use super::reach;
use super::solver::{ANY, FAR, Interval, Outlook, Solver};

/// The bounds on a variable, a length or a total. A missing end is empty, and counts as reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bound {
    pub name: String,
    pub low: String,
    pub high: String,
    pub low_reached: bool,
    pub high_reached: bool,
}

/// A name and its two ends.
#[derive(Clone, Debug)]
pub struct Gauge {
    name: String,
    ends: [Option<Mark>; 2],
}

#[derive(Clone, Debug)]
struct Mark {
    text: String,
    /// The end is reached when one of these checks is left with less than the gap beside it.
    checks: Vec<(usize, i128)>,
}

/// What the constraints as a whole allow, worked out once for each scope.
struct Surveys<'m> {
    model: &'m Model,
    done: Vec<Option<Option<(Solver<'m>, Outlook<'m>)>>>,
}

impl<'m> Surveys<'m> {
    fn new(model: &'m Model) -> Self {
        Self {
            model,
            done: model.scopes.iter().map(|_| None).collect(),
        }
    }

    fn range(&mut self, formula: &Expr) -> Option<Interval> {
        let model = self.model;
        let scopes = formula.slots().into_iter().map(|slot| model.scope_of(slot));
        let scope = scopes.max().unwrap_or(FILE);
        let (solver, outlook) = self.done[scope]
            .get_or_insert_with(|| Solver::survey(model, scope))
            .as_mut()?;
        Some(solver.range(&outlook.term(formula)))
    }
}

/// The least and the greatest value of each variable, or length of each word, in any input.
pub fn ranges(model: &Model) -> Vec<Interval> {
    let mut surveys = Surveys::new(model);
    let range = |slot: Slot| {
        model.vars[slot]
            .kind
            .is_read()
            .then(|| surveys.range(&Expr::Slot(slot)))?
    };
    (0..model.vars.len())
        .map(range)
        .map(|range| range.unwrap_or(ANY))
        .collect()
}

pub fn gauges(model: &Model) -> Vec<Gauge> {
    let mut surveys = Surveys::new(model);
    let limits = model
        .checks
        .iter()
        .enumerate()
        .flat_map(|(id, check)| check.limits.iter().map(move |limit| (id, limit)));
    let limits: Vec<(usize, &Limit)> = limits.collect();
    let mut gauges: Vec<Gauge> = Vec::new();
    for (_, Limit { name, .. }) in &limits {
        if gauges.iter().all(|gauge| gauge.name != *name) {
            let ends = [false, true].map(|is_high| {
                let is_this_end =
                    |(_, limit): &&(usize, &Limit)| limit.name == *name && limit.is_high == is_high;
                mark(
                    &limits
                        .iter()
                        .filter(is_this_end)
                        .copied()
                        .collect::<Vec<_>>(),
                    &mut surveys,
                )
            });
            gauges.push(Gauge {
                name: name.clone(),
                ends,
            });
        }
    }
    gauges.retain(|gauge| gauge.ends.iter().any(Option::is_some));
    gauges
}

/// The end that matters: the tightest constant, moved in as far as the other constraints force it.
/// A formula is taken where there is no constant, unless no input can reach it.
fn mark(limits: &[(usize, &Limit)], surveys: &mut Surveys) -> Option<Mark> {
    let model = surveys.model;
    let margin = |check: usize| {
        i128::from(matches!(
            model.checks[check].condition,
            Expr::Binary(Binary::Less, ..)
        ))
    };
    let mut fixed = Vec::new();
    for &(check, limit) in limits {
        if let (End::Fixed(end), Some(range)) = (&limit.end, surveys.range(&limit.subject)) {
            let reachable = if limit.is_high {
                range.high.min(*end)
            } else {
                range.low.max(*end)
            };
            let gap = (end
                .saturating_sub(reachable)
                .saturating_abs()
                .saturating_add(1))
            .saturating_mul(limit.step);
            fixed.push((reachable, limit, (check, gap.saturating_add(margin(check)))));
        }
    }
    // A name that is read in several places reaches its bound where that is widest.
    let widest = fixed.iter().max_by_key(|(end, limit, _)| {
        if limit.is_high {
            *end
        } else {
            end.saturating_neg()
        }
    });
    if let Some(&(end, limit, _)) = widest {
        let checks = fixed
            .iter()
            .filter(|other| other.0 == end)
            .map(|other| other.2)
            .collect();
        return Some(Mark {
            text: fraction(end, limit.scale),
            checks,
        });
    }
    let own_scope = |&&(check, limit): &&(usize, &Limit)| {
        let home = model.homes[model.checks[check].point];
        matches!(limit.end, End::Formula(_))
            && limit
                .subject
                .slots()
                .iter()
                .any(|&slot| model.scope_of(slot) == home)
    };
    let mut formulas: Vec<_> = limits.iter().filter(own_scope).collect();
    formulas.retain(|(check, limit)| {
        !reach::always_leaves(model, &model.checks[*check], limit.step + margin(*check))
    });
    let mut texts: Vec<&str> = Vec::new();
    for (_, limit) in &formulas {
        if let End::Formula(text) = &limit.end
            && !texts.contains(&text.as_str())
        {
            texts.push(text);
        }
    }
    let text = match texts[..] {
        [] => return None,
        [only] => only.to_owned(),
        _ => format!(
            "{}({})",
            if formulas[0].1.is_high { "min" } else { "max" },
            texts.join(", ")
        ),
    };
    let checks = formulas
        .iter()
        .map(|(check, limit)| (*check, limit.step + margin(*check)))
        .collect();
    Some(Mark { text, checks })
}

impl Gauge {
    pub fn read(&self, gaps: &[i128]) -> Bound {
        let [(low, low_reached), (high, high_reached)] =
            self.ends.each_ref().map(|end| match end {
                Some(Mark { text, checks }) => (
                    text.clone(),
                    checks.iter().any(|&(check, gap)| gaps[check] < gap),
                ),
                None => (String::new(), true),
            });
        Bound {
            name: self.name.clone(),
            low,
            high,
            low_reached,
            high_reached,
        }
    }
}

/// Points out the numbers that nothing keeps from being as large or as small as they like.
pub fn unbounded(model: &Model, ranges: &[Interval]) -> Vec<Mistake> {
    let mut warnings = Vec::new();
    for (slot, var) in model.vars.iter().enumerate() {
        // Bounds that come by way of other elements are beyond the solver, but are bounds all the same.
        let is_subscripted = |condition: &Expr| {
            let is_mentioned = condition.slots().contains(&slot)
                || condition
                    .elements()
                    .iter()
                    .any(|(id, _)| model.columns[*id].slot == slot);
            is_mentioned && !condition.elements().is_empty()
        };
        let has_limit = |is_high: bool| {
            model
                .checks
                .iter()
                .filter(|check| is_subscripted(&check.condition))
                .any(|check| match &check.condition {
                    Expr::Binary(Binary::Equal, ..) => true,
                    Expr::Binary(_, low, high) => {
                        let (side, other) = if is_high { (low, high) } else { (high, low) };
                        **side == Expr::Slot(slot)
                            && other
                                .elements()
                                .iter()
                                .all(|(id, _)| model.columns[*id].slot != slot)
                    }
                    _ => false,
                })
        };
        let Interval { low, high } = ranges[slot];
        let missing = match (
            low == -FAR && !has_limit(false),
            high == FAR && !has_limit(true),
        ) {
            _ if !matches!(var.kind, Kind::Integer | Kind::Decimal { .. }) => continue,
            (false, false) => continue,
            _ if Solver::survey(model, model.scope_of(slot)).is_none() => continue,
            (true, true) => "bounds",
            (true, false) => "lower bound",
            (false, true) => "upper bound",
        };
        let name = &var.name;
        let warning = Mistake::new(&var.span, format!("`{name}` has no {missing}"));
        warnings.push(warning.help(format!("add a constraint such as \"1 <= {name} <= 10^9\"")));
    }
    warnings
}
