//! What the variables of a declaration are for, as far as its constraints tell.

use crate::declaration::Declaration;
use crate::declaration::expr::{Binary, Expr, Slot};
use crate::declaration::model::{FILE, Item, Kind, Model, ScopeId};
use crate::declaration::structure::Shape;
use crate::declaration::vary::case::counter;

/// A number with more values than this is no kind of query.
const MAX_KINDS: i128 = 6;

/// A list that nothing counts is taken to be this long.
const UNCOUNTED_ROWS: i128 = 100;

pub struct Roles<'a> {
    pub declaration: &'a Declaration,
    pub model: &'a Model,
    /// For each variable of a list, the earlier one that it counts up to, as `n` is for `l <= r <= n`.
    pub sizes: Vec<Option<Slot>>,
    pub graph: Option<GraphRole>,
    /// The single values beside a list of edges that could name a vertex: a source, and a target.
    pub terminals: Vec<Slot>,
    /// The pairs of positions, but not the edges of what is certainly a graph.
    pub pairs: Vec<Pair>,
    pub kinds: Option<Kinds>,
    /// The integers that are none of the above, no size, and no part of a polygon or the like.
    pub numbers: Vec<Slot>,
    /// The words and the lines of characters that have at least two letters to choose from.
    pub words: Vec<WordRole>,
}

/// Two positions or vertices on one line.
#[derive(Clone, Copy)]
pub struct Pair {
    pub slots: [Slot; 2],
    pub size: Slot,
    /// The label of the first position.
    pub base: i128,
    /// `Less` or `AtMost`, if the first may not be the larger.
    pub order: Option<Binary>,
    /// Whether the second is one past the end of a range, as in `0 <= l < r <= n`.
    pub is_half_open: bool,
}

impl Pair {
    /// Whether the two could be vertices or elements, and not just the ends of a range.
    pub fn could_be_edge(self) -> bool {
        self.order != Some(Binary::AtMost) && !self.is_half_open
    }
}

#[derive(Clone, Copy)]
pub enum GraphRole {
    Edges {
        ends: Pair,
        /// The number of edges, if it is free.
        count: Option<Slot>,
        weight: Option<Slot>,
        /// Whether it cannot be a list of queries, as when a constraint says that it is a graph.
        is_certain: bool,
    },
    Parents {
        slot: Slot,
        size: Slot,
        base: i128,
    },
}

/// The first value of a line, which says what kind of query it is.
pub struct Kinds {
    pub slot: Slot,
    pub values: Vec<i128>,
}

pub struct WordRole {
    pub slot: Slot,
    pub letters: Vec<char>,
    /// The letters that a constraint counts, such as the start of a maze. They stay where they are.
    pub counted: Vec<i128>,
    /// The variable that states its length, and what is added to that.
    pub length: Option<(Slot, i128)>,
    pub shortest: usize,
    pub longest: usize,
    /// The scope of which each row has one such word.
    pub scope: ScopeId,
}

/// Each comparison of one variable with another, but for added constants.
fn comparisons(model: &Model) -> Vec<(Slot, Binary, Slot)> {
    let mut found = Vec::new();
    for check in &model.checks {
        if let Expr::Binary(op, low, high) = &check.condition
            && let (Some((low, _)), Some((high, _))) = (low.shifted_slot(), high.shifted_slot())
        {
            found.push((low, *op, high));
        }
    }
    found
}

/// A variable, and then those that chains of `<` and `<=` put above it, the nearest first.
fn at_least(slot: Slot, comparisons: &[(Slot, Binary, Slot)]) -> Vec<Slot> {
    let (mut above, mut at) = (vec![slot], 0);
    while let Some(&low) = above.get(at) {
        for &(from, op, to) in comparisons {
            if from == low && matches!(op, Binary::Less | Binary::AtMost) && !above.contains(&to) {
                above.push(to);
            }
        }
        at += 1;
    }
    above
}

impl<'a> Roles<'a> {
    pub fn new(declaration: &'a Declaration) -> Self {
        let model = &*declaration.model;
        let comparisons = comparisons(model);
        let mut roles = Self {
            declaration,
            model,
            sizes: vec![None; model.vars.len()],
            graph: None,
            terminals: Vec::new(),
            pairs: Vec::new(),
            kinds: None,
            numbers: Vec::new(),
            words: Vec::new(),
        };
        let is_integer =
            |slot: &Slot| model.vars[*slot].kind == Kind::Integer && !model.is_size(*slot);
        let integers: Vec<Slot> = (0..model.vars.len()).filter(is_integer).collect();
        for &slot in &integers {
            roles.sizes[slot] = roles.size_of(slot, &comparisons);
        }
        roles.pairs = roles.find_pairs(&comparisons);
        roles.kinds = (1..model.scopes.len()).find_map(|scope| roles.kinds_in(scope));
        roles.graph = roles.find_graph(&comparisons);
        let are_joined;
        (roles.terminals, are_joined) = roles.find_terminals(&integers, &comparisons);
        roles.numbers = integers
            .into_iter()
            .filter(|slot| !roles.has_other_role(*slot))
            .collect();
        if let Some(GraphRole::Edges {
            ends,
            weight,
            is_certain,
            ..
        }) = &mut roles.graph
        {
            let scope = model.scope_of(ends.slots[0]);
            *weight = model
                .read_in(scope)
                .find(|slot| roles.numbers.contains(slot));
            // A range has its ends in order, and a query has no source or target beside it.
            let has_route = are_joined || (roles.terminals.len() == 2 && weight.is_some());
            if ends.order.is_none() && has_route {
                *is_certain = true;
            }
            roles
                .pairs
                .retain(|pair| !*is_certain || pair.slots != ends.slots);
        }
        roles.words = (0..model.vars.len())
            .filter_map(|slot| roles.word(slot, &comparisons))
            .collect();
        roles
    }

    pub fn range(&self, slot: Slot) -> (i128, i128) {
        self.declaration.range_of(slot)
    }

    /// Whether a constraint gives the graph one of these shapes.
    pub fn graph_is_any(&self, shapes: &[Shape]) -> bool {
        let Some(GraphRole::Edges { ends, .. }) = self.graph else {
            return false;
        };
        let view = self.model.graph_of(self.model.scope_of(ends.slots[0]));
        view.is_some_and(|view| view.shapes.iter().any(|own| shapes.contains(own)))
    }

    /// The innermost list that a scope lies in, or is.
    pub fn list_around(&self, scope: ScopeId) -> Option<ScopeId> {
        self.model
            .outwards(scope)
            .find(|scope| self.model.scopes[*scope].repeats())
    }

    /// About how many rows the list around a scope can have; 1 if there is no list.
    pub fn most_rows(&self, scope: ScopeId) -> i128 {
        let Some(list) = self.list_around(scope) else {
            return 1;
        };
        let count = self.model.scopes[list].count();
        let read = count
            .slots()
            .into_iter()
            .filter(|slot| self.model.vars[*slot].kind.is_read());
        let most = read.map(|slot| self.range(slot).1).max();
        count.constant().or(most).unwrap_or(UNCOUNTED_ROWS)
    }

    fn size_of(&self, slot: Slot, comparisons: &[(Slot, Binary, Slot)]) -> Option<Slot> {
        let model = self.model;
        let list = self.list_around(model.scope_of(slot))?;
        let is_outside = |size: &Slot| {
            let kind = &model.vars[*size].kind;
            (*kind == Kind::Integer || kind.is_text())
                && model.encloses(model.scope_of(*size), model.scopes[list].parent)
        };
        for structure in model
            .structures
            .iter()
            .filter(|structure| structure.required)
        {
            let origins = model.origins(structure).unwrap_or_default();
            if let Some(size) = &structure.size
                && origins.iter().any(|origin| origin.0 == slot)
            {
                return Some(size.shifted_slot()?.0).filter(is_outside);
            }
        }
        for low in at_least(slot, comparisons) {
            if is_outside(&low) {
                // A value below a limit such as k <= 10^9 is no position.
                return Some(low).filter(|size| self.range(*size).1 <= 1 << 24);
            } else if low == model.scopes[list].counter {
                return Some(counter(model, list)?.0).filter(is_outside);
            }
        }
        None
    }

    fn find_pairs(&self, comparisons: &[(Slot, Binary, Slot)]) -> Vec<Pair> {
        let order = |a: Slot, b: Slot| {
            [Binary::Less, Binary::AtMost]
                .into_iter()
                .find(|op| comparisons.contains(&(a, *op, b)))
        };
        let mut pairs = Vec::new();
        for scope in 1..self.model.scopes.len() {
            let mut free: Vec<Slot> = self.model.read_in(scope).collect();
            while !free.is_empty() {
                let first = free.remove(0);
                let Some(size) = self.sizes[first] else {
                    continue;
                };
                let partners = (0..free.len()).filter(|at| self.sizes[free[*at]] == Some(size));
                let Some(at) = partners.min_by_key(|at| order(first, free[*at]).is_none()) else {
                    continue;
                };
                let second = free.remove(at);
                let base = self.range(first).0.min(self.range(second).0);
                if (0..=1).contains(&base) {
                    let order = order(first, second);
                    pairs.push(Pair {
                        slots: [first, second],
                        size,
                        base,
                        order,
                        is_half_open: order == Some(Binary::Less)
                            && base == 0
                            && self.range(second).1 == self.range(size).1,
                    });
                }
            }
        }
        pairs
    }

    fn kinds_in(&self, scope: ScopeId) -> Option<Kinds> {
        let list = &self.model.scopes[scope];
        let [Item::Value(slot), _, _, ..] = list.body[..] else {
            return None;
        };
        let (low, high) = self.range(slot);
        let values: Vec<i128> = match &self.model.vars[slot].kind {
            Kind::Tag(arms) => arms
                .iter()
                .map(|arm| arm.value)
                .filter(|value| (low..=high).contains(value))
                .collect(),
            Kind::Integer
                if high - low < MAX_KINDS
                    && self.sizes[slot].is_none()
                    && !self.model.is_size(slot) =>
            {
                (low..=high).collect()
            }
            _ => return None,
        };
        (list.repeats() && values.len() > 1).then_some(Kinds { slot, values })
    }

    /// The first graph that a constraint names, or else the first list that could be one.
    fn find_graph(&self, comparisons: &[(Slot, Binary, Slot)]) -> Option<GraphRole> {
        let model = self.model;
        let mut possible = None;
        for scope in 1..model.scopes.len() {
            let Some((counted_by, shift)) = counter(model, scope) else {
                continue;
            };
            for slot in model.read_in(scope) {
                if let Some(parents) = self.parents(slot, shift, comparisons) {
                    return Some(parents);
                }
            }
            let Some(&ends) = self
                .pairs
                .iter()
                .find(|pair| model.scope_of(pair.slots[0]) == scope)
            else {
                continue;
            };
            let home = model.scopes[scope].parent;
            let is_free =
                counted_by != ends.size && shift == 0 && model.scope_of(counted_by) == home;
            if model.scope_of(ends.size) != home
                || !(is_free || (counted_by, shift) == (ends.size, -1))
            {
                continue;
            }
            let view = model.graph_of(scope);
            let edges = GraphRole::Edges {
                ends,
                count: is_free.then_some(counted_by),
                weight: None,
                is_certain: view.is_some(),
            };
            let has_kinds = self
                .kinds
                .as_ref()
                .is_some_and(|kinds| model.scope_of(kinds.slot) == scope);
            if view.is_some() {
                return Some(edges);
            } else if ends.could_be_edge()
                && !has_kinds
                && model.vars[ends.size].kind == Kind::Integer
            {
                possible = possible.or(Some(edges));
            }
        }
        possible
    }

    /// The values, and whether a comparison joins two of them, as in `s != t`.
    fn find_terminals(
        &self,
        integers: &[Slot],
        comparisons: &[(Slot, Binary, Slot)],
    ) -> (Vec<Slot>, bool) {
        let Some(GraphRole::Edges { ends, count, .. }) = self.graph else {
            return (Vec::new(), false);
        };
        let mut single = integers.to_vec();
        single.retain(|&slot| {
            self.model.scope_of(slot) == self.model.scope_of(ends.size)
                && (ends.base..=ends.base + 1).contains(&self.range(slot).0)
                && at_least(slot, comparisons)[1..].contains(&ends.size)
        });
        for &(first, _, second) in comparisons {
            if first != second && single.contains(&first) && single.contains(&second) {
                return (vec![first.min(second), first.max(second)], true);
            }
        }
        // Beside a tree they are counts as a rule. Beside other graphs, counts come first.
        if count.is_none() {
            single.clear();
        }
        (single.split_off(single.len().saturating_sub(2)), false)
    }

    /// A constraint says so, or the parents of 2 to n are each below their own position.
    fn parents(
        &self,
        slot: Slot,
        shift: i128,
        comparisons: &[(Slot, Binary, Slot)],
    ) -> Option<GraphRole> {
        let (model, size) = (self.model, self.sizes[slot]?);
        for structure in &model.structures {
            if structure.required
                && structure.shape.lists_parents()
                && let [(origin, by)] = model.origins(structure).unwrap_or_default()[..]
                && origin == slot
            {
                return Some(GraphRole::Parents {
                    slot,
                    size,
                    base: 1 - by,
                });
            }
        }
        let position = model.scopes[model.scope_of(slot)].counter;
        let is_below = comparisons
            .iter()
            .any(|found| found.0 == slot && found.2 == position);
        let (is_alone, base) = (
            self.pairs.iter().all(|pair| !pair.slots.contains(&slot)),
            self.range(slot).0,
        );
        (is_below && is_alone && shift == -1 && (0..=1).contains(&base))
            .then_some(GraphRole::Parents { slot, size, base })
    }

    fn has_other_role(&self, slot: Slot) -> bool {
        let is_corner = self.model.structures.iter().any(|structure| {
            structure.shape.lists_points()
                && structure
                    .keys
                    .iter()
                    .any(|key| key.formula().slots().contains(&slot))
        });
        is_corner
            || self.sizes.contains(&Some(slot))
            || (self.terminals.len() == 2 && self.terminals.contains(&slot))
            || self.pairs.iter().any(|pair| pair.slots.contains(&slot))
            || self.kinds.as_ref().is_some_and(|kinds| kinds.slot == slot)
            || matches!(self.graph, Some(GraphRole::Parents { slot: parent, .. }) if parent == slot)
    }

    fn word(&self, slot: Slot, comparisons: &[(Slot, Binary, Slot)]) -> Option<WordRole> {
        let (model, guide) = (self.model, &self.declaration.guide().vars[slot]);
        let mut scope = model.scope_of(slot);
        let (letters, length, (shortest, longest));
        if let Some(speller) = guide.speller.as_ref().filter(|speller| !speller.is_listed) {
            letters = speller.automata[0].first_letters();
            let mut tied = comparisons
                .iter()
                .filter(|found| found.1 == Binary::Equal)
                .flat_map(|found| [(found.0, found.2), (found.2, found.0)]);
            length = tied
                .find(|(word, size)| *word == slot && model.vars[*size].kind == Kind::Integer)
                .map(|found| (found.1, 0));
            let lengths = speller.automata[0].lengths();
            (shortest, longest) = (
                self.range(slot).0.max(lengths.low),
                self.range(slot).1.min(lengths.high),
            );
        } else if scope != FILE && model.is_glued(slot) {
            letters = match &guide.choices[..] {
                [] => (b'a'..=b'z').collect(),
                codes => codes.iter().map(|code| *code as u8).collect(),
            };
            let (size, shift) = counter(model, scope)?;
            length = Some((size, shift));
            (shortest, longest) = (self.range(size).0 + shift, self.range(size).1 + shift);
            scope = model.scopes[scope].parent;
        } else {
            return None;
        }
        let mut counted = Vec::new();
        for (_, term) in model.totals.iter().flat_map(|total| &total.feeds) {
            if let Expr::Binary(Binary::Equal, value, letter) = term
                && **value == Expr::Slot(slot)
                && model.is_glued(slot)
            {
                counted.extend(letter.constant());
            }
        }
        let letters = letters
            .into_iter()
            .filter(|letter| !counted.contains(&(*letter).into()));
        // Small letters are the ones that solutions are surest to expect.
        let mut letters: Vec<char> = letters.map(char::from).collect();
        if letters
            .iter()
            .filter(|letter| letter.is_ascii_lowercase())
            .count()
            >= 2
        {
            letters.retain(char::is_ascii_lowercase);
        }
        let [shortest, longest] =
            [shortest, longest].map(|length| length.clamp(0, 1 << 24) as usize);
        (letters.len() >= 2).then_some(WordRole {
            slot,
            letters,
            counted,
            length,
            shortest,
            longest,
            scope,
        })
    }
}
