//! Small edits to a valid input, many of which break one of its constraints.

use generators::Rng;

use crate::declaration::Declaration;
use crate::declaration::document::{Cell, Document, Row};
use crate::declaration::model::Kind;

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

impl Declaration {
    /// The bytes after each of many small edits, with the kind of edit.
    pub(super) fn edits(&self, document: &Document, rng: &mut Rng) -> Vec<(&'static str, Vec<u8>)> {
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
