//! Shrinks a list in which each value occurs a fixed number of times, by whole groups of equal values.

use std::collections::BTreeSet;

use super::{MAX_SINGLES, Progress, Shrinker};
use crate::declaration::document::{Cell, Document, Row, list_in};
use crate::declaration::model::{Model, ScopeId, Structure};
use crate::declaration::structure::Shape;

/// The occurrence of a list with this number, in the whole document.
fn holder<'a>(
    model: &Model,
    document: &'a mut Document,
    list: ScopeId,
    at: usize,
) -> Option<&'a mut Row> {
    document
        .rows_mut(model, model.scopes[list].parent)
        .into_iter()
        .nth(at)
}

/// The different values of a column, in order.
fn values(rows: &[Row], column: usize) -> Vec<i128> {
    let values: BTreeSet<i128> = rows.iter().filter_map(|row| row[column].number()).collect();
    values.into_iter().collect()
}

impl Shrinker<'_> {
    pub(super) fn cut_groups(&mut self, structure: &Structure) -> Progress {
        let model = &*self.declaration.model;
        let origins = model.origins(structure).unwrap_or_default();
        let (Shape::EachOccurs, &[(slot, _)]) = (structure.shape, &origins[..]) else {
            return Some(());
        };
        let (list, column) = (model.scope_of(slot), model.column_of(slot));
        let parent = model.scopes[list].parent;
        // The count may be that of the rows, as in `a[n]`, or that of the groups, as in `a[2 * n]`.
        let mut counts = model.scopes[list].count().slots();
        counts
            .retain(|count| model.scope_of(*count) == parent && model.vars[*count].kind.is_read());
        for at in 0..self.document.rows_mut(model, parent).len().min(MAX_SINGLES) {
            let length = |document: &mut Document| {
                let rows =
                    holder(model, document, list, at).and_then(|row| list_in(model, row, list));
                rows.map_or(0, |rows| values(rows, column).len())
            };
            for &count in &counts {
                self.by_stretches(length, |document, stretch| {
                    let holder = holder(model, document, list, at)?;
                    let rows = list_in(model, holder, list)?;
                    let all = values(rows, column);
                    let kept = [all.get(..stretch.start)?, all.get(stretch.end..)?].concat();
                    // The values that stay take the lowest places, as a bound such as `a <= n` falls too.
                    rows.retain_mut(|row| {
                        let rank = row[column]
                            .number()
                            .and_then(|value| kept.binary_search(&value).ok());
                        rank.inspect(|rank| row[column] = Cell::Number(all[*rank]))
                            .is_some()
                    });
                    let cell = &mut holder[model.column_of(count)];
                    *cell = Cell::Number(
                        (cell.number()? * kept.len() as i128).checked_div(all.len() as i128)?,
                    );
                    Some(())
                })?;
            }
        }
        Some(())
    }
}
