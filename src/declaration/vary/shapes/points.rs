//! Shapes of the points of an input.

use super::edit::Editor;
use super::roles::Roles;
use crate::declaration::document::{Cell, cells_within, list_in};
use crate::declaration::expr::Slot;
use crate::declaration::model::Item;
use crate::declaration::random::points;
use crate::declaration::structure::Shape;
use crate::declaration::vary::case::visit;

/// In a narrower range, no rounding error shows; and no hull has many corners.
const ROUNDING_WIDTH: i128 = 10_000;
const HULL_WIDTH: i128 = 100;

/// The numbers that stand side by side and have the same wide range, as coordinates do.
fn coordinates(roles: &Roles, least_width: i128) -> Vec<[Slot; 2]> {
    let model = roles.model;
    let (mut found, mut rest) = (Vec::new(), &roles.numbers[..]);
    while let [x, y, ..] = *rest {
        let (low, high) = roles.range(x);
        let is_point = model.scope_of(x) == model.scope_of(y)
            && model.column_of(x) + 1 == model.column_of(y)
            && roles.range(y) == (low, high)
            && high - low >= least_width;
        if is_point {
            found.push([x, y]);
        }
        rest = &rest[if is_point { 2 } else { 1 }..];
    }
    found
}

pub fn has_three_points(roles: &Roles) -> bool {
    coordinates(roles, ROUNDING_WIDTH)
        .iter()
        .map(|point| roles.most_rows(roles.model.scope_of(point[0])).min(3))
        .sum::<i128>()
        >= 3
}

/// The points of a list, or of one line of points, start afresh in the corner.
pub fn nearly_collinear(editor: &mut Editor) -> Option<()> {
    let (model, points) = (editor.model, coordinates(editor.roles, ROUNDING_WIDTH));
    let range = editor.range(points.first()?[0]);
    let [low, high] = [range.low, range.high].map(|end| end.clamp(-(1 << 62), 1 << 62) as i64);
    let scopes = points.iter().map(|point| model.scope_of(point[0]));
    let mut home = scopes.reduce(|a, b| model.common_scope(a, b))?;
    if points.len() < 3 && points.iter().all(|point| model.scope_of(point[0]) == home) {
        home = model.scopes[editor.roles.list_around(home)?].parent;
    }
    for holder in editor.document.rows_mut(model, home) {
        let count: usize = points
            .iter()
            .map(|point| cells_within(model, home, holder, point[0]).len())
            .sum();
        let count = count.min(range.width().min(1 << 24) as usize);
        let made = generators::nearly_collinear_points(count, low, high);
        let mut values = made.into_iter().flat_map(|(x, y)| [x, y]);
        visit(model, home, holder, &mut |item, cell| {
            if matches!(item, Item::Value(slot) if points.as_flattened().contains(slot))
                && let Some(value) = values.next()
            {
                *cell = Cell::Number(value.into());
            }
        });
    }
    Some(())
}

/// The first point of which a list has one in each row.
pub fn listed_point(roles: &Roles) -> Option<[Slot; 2]> {
    coordinates(roles, HULL_WIDTH).into_iter().find(|point| {
        let scope = roles.model.scope_of(point[0]);
        // The ends of a segment, as in `l <= r`, are no point.
        let are_compared = roles.model.checks.iter().any(|check| {
            let slots = check.condition.slots();
            point.iter().all(|own| slots.contains(own))
        });
        roles.list_around(scope) == Some(scope) && roles.most_rows(scope) >= 10 && !are_compared
    })
}

/// Cuts each list to the corners that its box has room for.
pub fn convex(editor: &mut Editor) -> Option<()> {
    let (model, point) = (editor.model, listed_point(editor.roles)?);
    let (list, range) = (model.scope_of(point[0]), editor.range(point[0]));
    let most = points::most(Shape::ConvexPolygon, [range.width(); 2]);
    editor.cut(list, most as usize);
    for holder in editor.document.rows_mut(model, model.scopes[list].parent) {
        let rows = list_in(model, holder, list)?;
        let shapes = [Shape::ConvexPolygon];
        let corners = points::draw(&mut editor.rng, rows.len(), [range; 2], &shapes);
        let mut corners = corners.unwrap_or_default();
        editor.rng.shuffle(&mut corners);
        for (row, (x, y)) in rows.iter_mut().zip(corners) {
            row[model.column_of(point[0])] = Cell::Number(x);
            row[model.column_of(point[1])] = Cell::Number(y);
        }
    }
    Some(())
}
