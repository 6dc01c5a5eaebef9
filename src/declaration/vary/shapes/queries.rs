//! Shapes of a list of queries: its ranges, the kinds of its lines, and chains of unions.

use generators::{Graph, Linking};

use super::edit::{Editor, size_in};
use super::graphs::set_edges;
use super::roles::{GraphRole, Pair, Roles};
use crate::declaration::document::{Cell, Row, list_in, rows_within};
use crate::declaration::model::{Form, Item, Kind, ScopeId};
use crate::declaration::vary::case::{number, visit};

const LINKINGS: [Linking; 4] = [
    Linking::FirstToNew,
    Linking::NewToFirst,
    Linking::LastToNew,
    Linking::NewToLast,
];

pub fn has_pairs(roles: &Roles) -> bool {
    roles
        .pairs
        .iter()
        .any(|pair| roles.range(pair.size).1 >= 10)
}

pub fn long_ranges(editor: &mut Editor) -> Option<()> {
    editor.roles.pairs.first()?;
    editor.set_pairs(|rng, _, n| (1 + rng.int(0..=n / 50), n - rng.int(0..=n / 50)));
    Some(())
}

pub fn short_ranges(editor: &mut Editor) -> Option<()> {
    editor.roles.pairs.first()?;
    editor.set_pairs(|rng, _, n| {
        let first = rng.int(1..n.max(2));
        (first, n.min(first + rng.int(1..=3)))
    });
    Some(())
}

pub fn whole_ranges(editor: &mut Editor) -> Option<()> {
    editor.roles.pairs.first()?;
    editor.set_pairs(|_, _, n| (1, n));
    Some(())
}

pub fn kinds(roles: &Roles) -> usize {
    roles
        .kinds
        .as_ref()
        .map_or(0, |kinds| kinds.values.len().min(6))
}

/// The lines of a list that have each kind.
fn by_kind(roles: &Roles, rows: &[Row]) -> Vec<Vec<Row>> {
    let mut groups = Vec::new();
    for value in roles.kinds.iter().flat_map(|kinds| &kinds.values) {
        groups.push(
            rows.iter()
                .filter(|row| number(&row[0]) == *value)
                .cloned()
                .collect(),
        );
    }
    groups
}

/// Rewrites each list of queries from its lines by kind, with the variant's kind first.
fn regroup(editor: &mut Editor, arrange: fn(Vec<Vec<Row>>, usize) -> Vec<Row>) -> Option<()> {
    let model = editor.model;
    let list = model.scope_of(editor.roles.kinds.as_ref()?.slot);
    for holder in editor.document.rows_mut(model, model.scopes[list].parent) {
        let rows = list_in(model, holder, list)?;
        let mut groups = by_kind(editor.roles, rows);
        let first = editor.variant % groups.len();
        groups.rotate_left(first);
        if !groups[0].is_empty() {
            *rows = arrange(groups, rows.len());
        }
    }
    Some(())
}

/// One line of each other kind comes last, so that there is still something to answer.
pub fn one_kind(editor: &mut Editor) -> Option<()> {
    regroup(editor, |groups, count| {
        let others: Vec<&Row> = groups[1..]
            .iter()
            .filter_map(|group| group.first())
            .collect();
        let own = groups[0].iter().cycle().take(count - others.len());
        own.chain(others).cloned().collect()
    })
}

pub fn grouped_kinds(editor: &mut Editor) -> Option<()> {
    regroup(editor, |groups, _| groups.into_iter().flatten().collect())
}

/// The list whose pairs could be unions, and the kinds of line that could mean a union.
fn unions(roles: &Roles) -> Option<(Pair, ScopeId, Vec<usize>)> {
    let model = roles.model;
    let could_unite = |pair: &&Pair| pair.could_be_edge() && roles.range(pair.size).1 >= 100;
    let pair = *roles.pairs.iter().find(could_unite)?;
    let list = roles.list_around(model.scope_of(pair.slots[0]))?;
    let mut uniting = Vec::new();
    if let Some(kinds) = roles
        .kinds
        .as_ref()
        .filter(|kinds| model.scope_of(kinds.slot) == list)
    {
        for (at, value) in kinds.values.iter().enumerate() {
            let has_pair = roles.pairs.iter().filter(could_unite).any(|pair| {
                matches!(model.scopes[model.scope_of(pair.slots[0])].form, Form::Arm(_, tag) if tag == *value)
            });
            if has_pair || model.vars[kinds.slot].kind == Kind::Integer {
                uniting.push(at);
            }
        }
    }
    Some((pair, list, uniting))
}

fn is_certainly_graph(roles: &Roles) -> bool {
    matches!(
        roles.graph,
        Some(GraphRole::Edges {
            is_certain: true,
            ..
        })
    )
}

pub fn union_variants(roles: &Roles) -> usize {
    match (roles.graph, unions(roles)) {
        (
            Some(GraphRole::Edges {
                ends,
                is_certain: true,
                ..
            }),
            _,
        ) if roles.range(ends.size).1 >= 100 => LINKINGS.len(),
        (_, Some((_, _, uniting))) => LINKINGS.len() * uniting.len().clamp(1, 2),
        _ => 0,
    }
}

/// Half of the lines unite, and the others ask for the element that is then the deepest.
pub fn union_chain(editor: &mut Editor) -> Option<()> {
    let (model, roles) = (editor.model, editor.roles);
    let linking = LINKINGS[editor.variant % LINKINGS.len()];
    if is_certainly_graph(roles) {
        return chain_of_edges(editor, linking);
    }
    let (pair, list, uniting) = unions(roles)?;
    let home = model.scope_of(pair.size);
    for holder in editor.document.rows_mut(model, home) {
        let n = size_in(model, holder, pair.size);
        for parent in rows_within(model, home, holder, model.scopes[list].parent) {
            let rows = list_in(model, parent, list)?;
            let chain = Graph::union_chain(n.min(rows.len() / 2 + 1), linking);
            if !uniting.is_empty() {
                let mut groups = by_kind(roles, rows);
                let own = groups.remove(uniting[editor.variant / LINKINGS.len() % uniting.len()]);
                let others = groups.concat();
                if own.is_empty() || others.is_empty() {
                    continue;
                }
                let first = own.iter().cycle().take(chain.edges.len());
                *rows = first
                    .chain(others.iter().cycle())
                    .take(rows.len())
                    .cloned()
                    .collect();
            }
            for (at, row) in rows.iter_mut().enumerate() {
                let (a, b) = chain.edges.get(at).copied().unwrap_or((1, chain.n));
                let mut positions = if pair.order.is_some() && a > b {
                    [b, a]
                } else {
                    [a, b]
                };
                visit(model, list, row, &mut |item, cell| {
                    if matches!(item, Item::Value(slot) if roles.sizes[*slot] == Some(pair.size)) {
                        *cell = Cell::Number(positions[0] as i128 - 1 + pair.base);
                        positions.reverse();
                    }
                });
            }
        }
    }
    Some(())
}

/// The weights rise, so that Kruskal's algorithm keeps the order too.
fn chain_of_edges(editor: &mut Editor, linking: Linking) -> Option<()> {
    let GraphRole::Edges { weight, .. } = editor.roles.graph? else {
        return None;
    };
    let (low, high) = weight.map_or((0, 0), |slot| editor.roles.range(slot));
    set_edges(editor, |_, n, m| {
        let chain = Graph::union_chain(n.min(m + 1), linking);
        let weights = (0..m as i128).map(|at| (low.max(0) + at).min(high).max(0) as u64);
        Some((chain, weights.collect()))
    })
}
