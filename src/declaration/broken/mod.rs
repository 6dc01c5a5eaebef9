//! Invalid inputs that each break one rule, for holding a validator program to the declaration.
//!
//! A check is broken by generating from a model that demands it, just past its bound. Structures,
//! and checks that other rules imply, are broken by small edits to valid inputs.

mod edits;
mod spelling;

use generators::Rng;

use super::Declaration;
use super::document::Document;
use super::expr::{Binary, Expr, Unary};
use super::machine::Breach;
use super::model::{Check, FILE, Fold, Kind, Model, Rule, Total};
use super::random::{Effort, Size, generate};
use super::validate::{self, Listener};
use super::write::Guide;

/// An input that has to pass a large count to break its bound may be this long.
const EFFORT: Effort = Effort {
    attempts: 12,
    work: 200_000,
    max_bytes: 4 << 20,
};

const MAX_CHECKS: usize = 200;
const BASES: usize = 8;
const MAX_BASE_BYTES: usize = 2000;
const PER_STRUCTURE: usize = 4;

#[derive(Clone, Debug)]
pub struct BrokenInput {
    /// The part of a constraint that it breaks, or the rule of the layout in words.
    pub rule: String,
    pub bytes: Vec<u8>,
}

impl Listener for Option<Breach> {
    fn breach(&mut self, breach: Breach) {
        *self = Some(breach);
    }
}

fn first_breach(model: &Model, mut input: &[u8]) -> Option<Breach> {
    let mut breach = None;
    validate::validate(model, &mut input, &mut breach)
        .ok()
        .and(breach)
}

impl Declaration {
    /// Inputs that are each rejected for one reason, unless breaking one rule has to break another.
    pub fn broken_inputs(&self, seed: u64) -> Vec<BrokenInput> {
        let model = &*self.model;
        let mut rng = Rng::new(seed);
        let mut broken: Vec<BrokenInput> = Vec::new();
        for check in model.checks.iter().take(MAX_CHECKS) {
            if let Some(bytes) = breaking(model, check, rng.bits()) {
                broken.push(BrokenInput {
                    rule: check.rule.text.clone(),
                    bytes,
                });
            }
        }
        let effort = Effort {
            max_bytes: 1 << 16,
            ..EFFORT
        };
        let tiny = (0..3 * BASES).filter_map(|_| {
            generate(model, self.guide(), rng.bits(), Some(Size::Tiny), effort).ok()
        });
        let mut valid: Vec<Vec<u8>> = tiny.collect();
        // The longest are the most likely to have a row in every list.
        valid.sort_by_key(|input| {
            if input.len() > MAX_BASE_BYTES {
                input.len()
            } else {
                MAX_BASE_BYTES - input.len().min(120)
            }
        });
        valid.truncate(
            if valid
                .first()
                .is_some_and(|input| input.len() > MAX_BASE_BYTES)
            {
                1
            } else {
                BASES
            },
        );
        let documents: Vec<_> = valid
            .iter()
            .filter_map(|input| Document::read(model, input))
            .collect();
        self.break_by_editing(&documents, &mut rng, &mut broken);
        if let Some(document) = documents.first() {
            broken.extend(spelling::misspellings(model, document));
        }
        let mut seen = std::collections::HashSet::new();
        broken.retain(|input| !self.is_valid(&input.bytes) && seen.insert(input.bytes.clone()));
        broken
    }

    fn break_by_editing(
        &self,
        documents: &[Document],
        rng: &mut Rng,
        broken: &mut Vec<BrokenInput>,
    ) {
        let model = &*self.model;
        // For each rule and way of breaking it: whether nothing else is broken, and the input.
        let mut found: Vec<(&Rule, String, bool, Vec<u8>)> = Vec::new();
        let mut others: Vec<(&Rule, Model)> = Vec::new();
        for (edit, bytes) in documents
            .iter()
            .flat_map(|document| self.edits(document, rng))
        {
            let (rule, way) = match first_breach(model, &bytes) {
                Some(Breach::Check(id, _)) => (&model.checks[id].rule, String::new()),
                Some(Breach::Structure(id, flaw)) => (
                    &model.structures[id].rule,
                    format!("{:?} {edit}", std::mem::discriminant(&flaw)),
                ),
                _ => continue,
            };
            let known = found
                .iter()
                .position(|other| other.0 == rule && other.1 == way);
            if broken.iter().any(|other| other.rule == rule.text)
                || known.is_some_and(|at| found[at].2)
            {
                continue;
            }
            if others.iter().all(|other| other.0 != rule) {
                others.push((rule, model.without(|other| other == rule)));
            }
            let is_alone = others
                .iter()
                .any(|other| other.0 == rule && validate::check(&other.1, &bytes).is_ok());
            match known {
                Some(at) if is_alone => found[at] = (rule, way, true, bytes),
                Some(_) => {}
                None => found.push((rule, way, is_alone, bytes)),
            }
        }
        found.sort_by_key(|(_, _, is_alone, _)| !is_alone);
        for (rule, _, is_alone, bytes) in found {
            let so_far = broken
                .iter()
                .filter(|other| other.rule == rule.text)
                .count();
            if so_far < if is_alone { PER_STRUCTURE } else { 1 } {
                broken.push(BrokenInput {
                    rule: rule.text.clone(),
                    bytes,
                });
            }
        }
    }
}

/// An input that meets all rules but that of the check, which it misses by as little as it can.
fn breaking(model: &Model, check: &Check, seed: u64) -> Option<Vec<u8>> {
    let violation = check.condition.clone().negated();
    let near_miss = match &check.condition {
        Expr::Matches(..) | Expr::Among(..) => return None,
        Expr::Binary(op @ (Binary::Less | Binary::AtMost), low, high) => {
            let step = check
                .limits
                .iter()
                .map(|limit| limit.step)
                .max()
                .unwrap_or(1);
            (**low).clone().at_most(
                (**high)
                    .clone()
                    .plus(step - i128::from(*op == Binary::Less)),
            )
        }
        Expr::Binary(Binary::Equal, a, b) => {
            Expr::unary(Unary::Abs, (**a).clone().minus((**b).clone())).at_most(Expr::Const(1))
        }
        _ => Expr::Const(1),
    };
    let mut others = model.clone();
    others
        .checks
        .retain(|other| other.point != check.point || other.condition != check.condition);
    let attempt = |(is_near, is_once): (bool, bool)| {
        let mut model = others.clone();
        let demand = |model: &mut Model, condition: Expr, point| {
            model.checks.push(Check {
                condition,
                point,
                rule: check.rule.clone(),
                limits: Vec::new(),
            });
        };
        if is_near {
            demand(&mut model, near_miss.clone(), check.point);
        }
        match model.path(FILE, model.homes[check.point]).first() {
            None => demand(&mut model, violation.clone(), check.point),
            Some(&outermost) => {
                let ready = model.scopes[outermost].exit;
                let slot = model.add_var("", Kind::Total(1), ready, &(0..0));
                let feeds = vec![(check.point, violation.clone())];
                model.totals.push(Total {
                    slot,
                    fold: Fold::Sum,
                    over: FILE,
                    feeds,
                    source: check.rule.source,
                });
                let times = if is_once {
                    Binary::Equal
                } else {
                    Binary::AtMost
                };
                demand(
                    &mut model,
                    Expr::binary(times, Expr::Const(1), Expr::Slot(slot)),
                    ready,
                );
            }
        }
        model.schedule();
        generate(&model, &Guide::new(&model), seed, Some(Size::Tiny), EFFORT).ok()
    };
    [(true, true), (true, false), (false, true)]
        .into_iter()
        .find_map(attempt)
}
