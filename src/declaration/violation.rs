//! Puts into words why an input is invalid.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::expr::{Expr, Slot, Trouble};
use super::machine::{Breach, Machine, Place};
use super::model::{Key, Kind};
use super::structure::Flaw;

/// The first thing wrong with an input. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Violation {
    pub line: u64,
    pub column: u64,
    pub message: String,
}

impl Violation {
    pub(super) fn new((line, column): Place, message: String) -> Self {
        Self {
            line,
            column,
            message,
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.message
        )
    }
}

impl std::error::Error for Violation {}

/// Quotes the start of some input, with nothing in it that a terminal would act on.
pub fn quote(bytes: &[u8]) -> String {
    const LONGEST: usize = 40;
    let more = if bytes.len() > LONGEST { "…" } else { "" };
    format!(
        "\"{}{more}\"",
        bytes[..bytes.len().min(LONGEST)].escape_ascii()
    )
}

fn trouble_with(source: &str, trouble: Trouble) -> String {
    match trouble {
        Trouble::Absent => format!("`{source}` needs an element that does not exist"),
        Trouble::Undefined => format!("`{source}` divides by zero or has a negative exponent"),
        Trouble::Negative => format!("`{source}` takes `sqrt` or `popcount` of a negative number"),
        Trouble::Overflow => format!("`{source}` comes to a number too large to work with"),
        Trouble::OutOfTime => format!("checking `{source}` takes longer than `generator-time`"),
    }
}

impl Machine<'_> {
    pub fn violation(&mut self, breach: Breach) -> Violation {
        let model = self.model;
        let message = match breach {
            Breach::Check(id, trouble) => {
                let check = &model.checks[id];
                let source = &model.sources[check.rule.source];
                let mut values = self.values_in(&check.condition);
                match (trouble, values.is_empty()) {
                    (Some(trouble @ Trouble::OutOfTime), _) | (Some(trouble), true) => {
                        trouble_with(source, trouble)
                    }
                    (Some(trouble), false) => {
                        format!(
                            "{}, with {}",
                            trouble_with(source, trouble),
                            values.join(", ")
                        )
                    }
                    (None, true) => format!("`{source}` does not hold"),
                    (None, false) => {
                        let mut message = format!("{} breaks `{source}`", values.remove(0));
                        let limit = check.limits.iter().find_map(|limit| limit.fixed_end());
                        values.extend(
                            limit
                                .filter(|end| !source.contains(end))
                                .map(|end| format!("the limit is {end}")),
                        );
                        if !values.is_empty() {
                            message += &format!(", where {}", values.join(", "));
                        }
                        message
                    }
                }
            }
            Breach::Total(id, trouble) => {
                trouble_with(&model.sources[model.totals[id].source], trouble)
            }
            Breach::Key(id, trouble) => trouble_with(&model.structures[id].rule.text, trouble),
            Breach::Structure(id, flaw) => return self.flaw(id, flaw),
        };
        Violation::new(self.place, message)
    }

    /// A variable's name, with its subscripts if it is an array.
    pub fn label(&self, slot: Slot) -> String {
        let model = self.model;
        let scope = &model.scopes[model.scope_of(slot)];
        let mut label = model.vars[slot].name.clone();
        if scope.in_grid {
            label += &format!("[{}]", self.values[model.scopes[scope.parent].counter]);
        }
        if scope.inline {
            label += &format!("[{}]", self.values[scope.counter]);
        }
        label
    }

    fn spell(&self, slot: Slot, value: i128) -> String {
        match &self.model.vars[slot].kind {
            Kind::Char => quote(&[value as u8]),
            kind => kind.spell(value),
        }
    }

    /// Each value that a condition reads, as `name = value`, the last one read first.
    fn values_in(&mut self, condition: &Expr) -> Vec<String> {
        let model = self.model;
        let mut slots = condition.slots();
        slots.sort_by_key(|&slot| std::cmp::Reverse(model.vars[slot].point));
        let mut values = Vec::new();
        for slot in slots {
            let var = &model.vars[slot];
            let mut is_measured = false;
            condition.walk(&mut |part| is_measured |= *part == Expr::Slot(slot));
            values.push(match var.kind {
                Kind::Index => continue,
                _ if var.name.is_empty() => continue,
                Kind::Word | Kind::Line if is_measured => {
                    format!("len({}) = {}", self.label(slot), self.values[slot])
                }
                Kind::Word | Kind::Line => {
                    format!("{} = {}", self.label(slot), quote(&self.texts[slot]))
                }
                Kind::Flag => format!("{} = {}", var.name, self.values[slot] != 0),
                Kind::Total(_) | Kind::Counter => {
                    format!("{} = {}", var.name, var.kind.spell(self.values[slot]))
                }
                _ => format!(
                    "{} = {}",
                    self.label(slot),
                    self.spell(slot, self.values[slot])
                ),
            });
        }
        for (column, at) in condition.elements() {
            let slot = model.columns[column].slot;
            if let Ok(value) = self.value(&Expr::Element(column, at.to_vec())) {
                let subscript = |at| format!("[{}]", self.value(at).unwrap_or_default());
                let subscripts: String = at.iter().map(subscript).collect();
                let shown = match model.vars[slot].kind {
                    Kind::SumBefore {
                        of,
                        counted: Some(counted),
                        ..
                    } => format!(
                        "the count of {} before {}{subscripts} = {value}",
                        self.spell(of, counted),
                        model.vars[of].name
                    ),
                    Kind::SumBefore { of, .. } => format!(
                        "the sum before {}{subscripts} = {}",
                        model.vars[of].name,
                        self.spell(of, value)
                    ),
                    _ => format!(
                        "{}{subscripts} = {}",
                        model.vars[slot].name,
                        self.spell(slot, value)
                    ),
                };
                if !values.contains(&shown) {
                    values.push(shown);
                }
            }
        }
        values
    }

    fn flaw(&self, id: usize, flaw: Flaw) -> Violation {
        let (structure, list) = (&self.model.structures[id], &self.lists[id]);
        let place = |row: usize| (list.places[row].0.into(), list.places[row].1.into());
        let (row, reason) = match flaw {
            Flaw::Repeat(row, earlier) => {
                let (line, column): Place = place(earlier);
                (
                    Some(row),
                    format!("it repeats line {line}, column {column}"),
                )
            }
            Flaw::OutOfOrder(row) => (Some(row), format!("it follows {}", self.row(id, row - 1))),
            Flaw::OutOfRange(row, size) => {
                (Some(row), format!("its arguments must lie in 1 to {size}"))
            }
            Flaw::Loop(row) => (Some(row), "it joins a vertex to itself".to_owned()),
            Flaw::Cycle(row) => (Some(row), "it closes a cycle".to_owned()),
            Flaw::Count(edges) => (
                None,
                format!("there are {} edges, not {edges}", list.places.len()),
            ),
            Flaw::Disconnected => (None, "the graph is not connected".to_owned()),
            Flaw::NoRoot => (None, "there is no root".to_owned()),
            Flaw::Length(size) => (
                None,
                format!("there are {} parents, not {size}", list.places.len()),
            ),
            Flaw::Occurs(row, 1) => (Some(row), "it occurs once".to_owned()),
            Flaw::Occurs(row, times) => (Some(row), format!("it occurs {times} times")),
            Flaw::OddCycle(row) => (Some(row), "it closes a cycle of odd length".to_owned()),
            Flaw::Degree(vertex, degree) => {
                let shift = structure.keys[0]
                    .formula()
                    .shifted_slot()
                    .map_or(0, |key| key.1);
                (
                    None,
                    format!(
                        "vertex {} has degree {degree}",
                        vertex.saturating_sub(shift)
                    ),
                )
            }
            Flaw::TooFar(row) => (
                Some(row),
                "a coordinate is beyond 2^61, counting its decimals as digits".to_owned(),
            ),
            Flaw::FewCorners => (None, "a polygon needs three corners".to_owned()),
            Flaw::Collinear(row, a, b) => (
                Some(row),
                format!(
                    "it is on a line with {} and {}",
                    self.row(id, a),
                    self.row(id, b)
                ),
            ),
            Flaw::WrongTurn(row) => (Some(row), "the polygon turns inwards there".to_owned()),
            Flaw::WindsAgain => (None, "the polygon goes round more than once".to_owned()),
            Flaw::Crossing(row, other) => (
                Some(row),
                format!(
                    "the side from there meets the side from {}",
                    self.row(id, other)
                ),
            ),
            Flaw::WrongDirection => (
                None,
                "the corners go round the other way, or enclose no area".to_owned(),
            ),
            Flaw::OutOfTime => {
                return Violation::new(
                    self.place,
                    trouble_with(&structure.rule.text, Trouble::OutOfTime),
                );
            }
        };
        let source = &self.model.sources[structure.rule.source];
        match row {
            Some(row) => Violation::new(
                place(row),
                format!("{} breaks `{source}`: {reason}", self.row(id, row)),
            ),
            None => Violation::new(self.place, format!("`{source}` does not hold: {reason}")),
        }
    }

    /// A row of a structure, in the input's own terms where those can be told.
    fn row(&self, id: usize, row: usize) -> String {
        let (keys, list) = (&self.model.structures[id].keys, &self.lists[id]);
        let name = |slot: Slot| &self.model.vars[slot].name;
        let show = |(key, &cell): (&Key, &i128)| match key {
            Key::Text(slot) => format!("{} = {}", name(*slot), quote(&list.words[cell as usize])),
            Key::Number(formula) => match formula.shifted_slot() {
                Some((slot, shift)) if !self.model.vars[slot].kind.is_text() => {
                    format!("{} = {}", name(slot), self.spell(slot, cell - shift))
                }
                _ => format!("the value {cell}"),
            },
        };
        let cells = &list.cells[row * keys.len()..];
        keys.iter()
            .zip(cells)
            .map(show)
            .collect::<Vec<_>>()
            .join(", ")
    }
}
