//! Invalid inputs that each break one rule, for holding a validator program to the declaration.
//!
//! A check is broken by generating from a model that demands it, just past its bound. Structures,
//! and checks that other rules imply, are broken by small edits to valid inputs.

use generators::Rng;

use super::Declaration;
use super::document::{Cell, Document, Row};
use super::expr::{Binary, Expr, Unary};
use super::machine::Breach;
use super::model::{Check, FILE, Fold, Kind, Model, Rule, Total};
use super::random::{Effort, Size, generate};
use super::validate::{self, Listener};
use super::write::Guide;

/// An input that has to pass a large count to break its bound may be this long.
const EFFORT: Effort = Effort {
    attempts: 12,
    work: 1_000_000,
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
            broken.extend(misspellings(model, document));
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

    /// The bytes after each of many small edits, with the kind of edit.
    fn edits(&self, document: &Document, rng: &mut Rng) -> Vec<(&'static str, Vec<u8>)> {
        let model = &*self.model;
        let mut edits = Vec::new();
        let mut edit = |kind, change: &mut dyn FnMut(&mut Document) -> Option<()>| {
            let mut edited = document.clone();
            edits.extend(change(&mut edited).map(|()| (kind, edited.write(model))));
        };
        let read: Vec<_> = (0..model.vars.len())
            .filter(|slot| model.vars[*slot].kind.is_read())
            .collect();
        let mut copy = document.clone();
        let mut nearby = vec![0];
        for &slot in read.iter().take(8) {
            let values = copy
                .cells_mut(model, slot)
                .into_iter()
                .take(2)
                .filter_map(|cell| cell.number());
            nearby.extend(values.flat_map(|value| [value, value + 1]));
        }
        // Later values come first, as changing a count throws all that follows it into disorder.
        for &slot in read.iter().take(64).rev() {
            let (low, high) = self.range_of(slot);
            for step in 0..8 + nearby.len() {
                edit("value", &mut |document| {
                    let mut cells = document.cells_mut(model, slot);
                    let at = rng.int(0..cells.len().max(1));
                    match (&mut **cells.get_mut(at)?, &model.vars[slot].kind) {
                        (Cell::Number(value), Kind::Char) => *value = rng.int(b'!'..=b'~').into(),
                        (Cell::Number(value), _) => {
                            let ends = [
                                low - 1,
                                high + 1,
                                *value - 1,
                                *value + 1,
                                low - 1,
                                high + 1,
                                *value - 2,
                                *value + 2,
                            ];
                            *value = *ends.iter().chain(&nearby).nth(step)?;
                        }
                        (Cell::Text(text), _) => respell(text, rng),
                        _ => {}
                    }
                    Some(())
                });
            }
        }
        for scope in (1..model.scopes.len()).filter(|scope| model.scopes[*scope].repeats()) {
            for kind in ["copy", "reverse", "swap"] {
                edit(kind, &mut |document| {
                    let mut rows = document.rows_mut(model, scope);
                    let picked = (rows.len() > 1).then(|| rng.distinct(2, 0..rows.len()))?;
                    let mut row: Row = rows[picked[0]].clone();
                    if kind == "reverse" {
                        let [from, to] = model.graph_of(scope)?.ends;
                        row.swap(from, to);
                    }
                    std::mem::swap(rows[picked[1]], &mut row);
                    if kind == "swap" {
                        *rows[picked[0]] = row;
                    }
                    Some(())
                });
            }
        }
        edits
    }
}

/// Changes one letter to a neighbour in the alphabet or to another case, or adds or drops one.
fn respell(text: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.int(0..text.len().max(1));
    let letter = text.get(at).copied().unwrap_or(b'a');
    let near = [
        letter + 1,
        letter - 1,
        letter ^ 0x20,
        rng.int(b'!'..=b'~'),
        text.first().copied().unwrap_or(b'0'),
    ];
    match rng.int(0..8) {
        _ if text.is_empty() => text.push(letter),
        0 => text.push(letter),
        1 => drop(text.pop()),
        _ => text[at] = (*rng.pick(&near)).clamp(b'!', b'~'),
    }
}

/// An input that meets all rules but that of the check, which it misses by as little as it can.
fn breaking(model: &Model, check: &Check, seed: u64) -> Option<Vec<u8>> {
    let violation = check.condition.clone().negated();
    let near_miss = match &check.condition {
        Expr::Matches(..) | Expr::Among(..) | Expr::Every(..) => return None,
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

/// A valid input as editors and careless generators spoil it.
fn misspellings(model: &Model, document: &Document) -> Vec<BrokenInput> {
    let valid = document.write(model);
    let text = String::from_utf8_lossy(&valid);
    let body = text.strip_suffix('\n').unwrap_or(&text);
    let last_line = &body[body.rfind('\n').map_or(0, |at| at + 1)..];
    let mut spoiled = vec![
        ("the last line ends with a line break", body.to_owned()),
        ("nothing follows the last line", format!("{text}\n")),
        (
            "nothing follows the last line",
            format!("{text}{last_line}\n"),
        ),
        (
            "no line is missing",
            body[..body.len() - last_line.len()].to_owned(),
        ),
        ("no line has a value too many", format!("{body} 1\n")),
        (
            "no value is missing",
            last_line.rfind(' ').map_or(text.to_string(), |at| {
                format!("{}\n", &body[..body.len() - last_line.len() + at])
            }),
        ),
        ("no line ends with a space", text.replacen('\n', " \n", 1)),
        ("no line ends with a space", format!("{body} \n")),
        ("no line starts with a space", format!(" {text}")),
        ("values are one space apart", text.replacen(' ', "  ", 1)),
        ("values are one space apart", text.replacen(' ', "\t", 1)),
        ("values stay on their line", text.replacen(' ', "\n", 1)),
        (
            "lines end without a carriage return",
            text.replace('\n', "\r\n"),
        ),
        ("there is no byte order mark", format!("\u{feff}{text}")),
        ("the input is not empty", String::new()),
    ];
    let mut first_of =
        |is_kind: fn(&Kind) -> bool, rule, respell: &dyn Fn(&Kind, i128) -> String| {
            let mut edited = document.clone();
            for (slot, var) in model
                .vars
                .iter()
                .enumerate()
                .filter(|(_, var)| is_kind(&var.kind))
            {
                if let Some(cell) = edited.cells_mut(model, slot).into_iter().next() {
                    *cell = Cell::Text(respell(&var.kind, cell.number().unwrap_or(0)).into());
                    return spoiled.push((
                        rule,
                        String::from_utf8_lossy(&edited.write(model)).into_owned(),
                    ));
                }
            }
        };
    let is_integer = |kind: &Kind| *kind == Kind::Integer;
    first_of(is_integer, "a number has no leading zero", &|_, value| {
        format!("{value:00$}", value.to_string().len() + 1)
    });
    first_of(is_integer, "a number has no plus sign", &|_, value| {
        format!("{value:+}")
    });
    first_of(is_integer, "an integer has no point", &|_, value| {
        format!("{value}.0")
    });
    first_of(
        is_integer,
        "a number does not wrap around at 2^64",
        &|_, value| (value + (1 << 64)).to_string(),
    );
    first_of(
        |kind| matches!(kind, Kind::Tag(_)),
        "a line is of a known kind",
        &|_, _| "987".to_owned(),
    );
    let is_decimal = |kind: &Kind| matches!(kind, Kind::Decimal { .. });
    let with_places = |kind: &Kind, value: i128, more: bool| match *kind {
        Kind::Decimal { most, .. } if more => Kind::Decimal {
            fewest: most + 1,
            most: most + 1,
        }
        .spell(value.saturating_mul(10)),
        Kind::Decimal { fewest, most } => {
            let places = fewest.saturating_sub(1);
            Kind::Decimal {
                fewest: places,
                most: places,
            }
            .spell(value / 10i128.pow(most - places))
        }
        _ => String::new(),
    };
    first_of(
        is_decimal,
        "a decimal has no more digits than stated",
        &|kind, value| with_places(kind, value, true),
    );
    first_of(
        is_decimal,
        "a decimal has no fewer digits than stated",
        &|kind, value| with_places(kind, value, false),
    );
    spoiled
        .into_iter()
        .map(|(rule, text)| BrokenInput {
            rule: rule.to_owned(),
            bytes: text.into(),
        })
        .collect()
}
