//! An input with every size at its most at once, and with evenly spread values.

use super::roles::Roles;
use crate::declaration::Declaration;
use crate::declaration::document::Document;
use crate::declaration::expr::Slot;
use crate::declaration::model::{FILE, Item};
use crate::declaration::random::Largest;
use crate::declaration::solver::Interval;

/// More cases of the full size are added only up to this many bytes in all.
const BYTES_OF_CASES: usize = 2 << 20;

/// Cases may also follow a longer first line, or run to the end of the file. Then they are the
/// file's only list, have sizes of their own, and name no positions in anything before them.
fn count_of_cases(roles: &Roles) -> Option<Slot> {
    let (declaration, model) = (roles.declaration, roles.model);
    if let Some(cases) = declaration.cases_in(2) {
        return Some(cases.count);
    }
    let lists = model.scopes[FILE]
        .body
        .iter()
        .filter(|item| matches!(item, Item::Block(_)));
    if lists.count() != 1
        || roles
            .sizes
            .iter()
            .flatten()
            .any(|size| model.scope_of(*size) == FILE)
    {
        return None;
    }
    declaration
        .guide()
        .vars
        .iter()
        .position(|guide| guide.counts_cases)
}

pub fn variants(roles: &Roles) -> usize {
    let model = roles.model;
    let is_size = |slot: usize| model.vars[slot].kind.is_read() && model.is_size(slot);
    if count_of_cases(roles).is_some() {
        2
    } else if (0..model.vars.len()).any(is_size) {
        1
    } else {
        0
    }
}

/// Cases are as large as they can be, or else as many.
pub fn draw(roles: &Roles, seed: u64, wants_many_cases: bool) -> Option<Vec<u8>> {
    let declaration = roles.declaration;
    let with_cases = |cases: i128| {
        let largest = Largest {
            tops: roles.sizes.iter().flatten().copied().collect(),
            cases: count_of_cases(roles).map(|count| (count, cases)),
        };
        declaration.largest(seed, &largest)
    };
    if wants_many_cases {
        return with_cases(i128::MAX);
    }
    let single = with_cases(1)?;
    match room_for_copies(declaration, &single) {
        Some(copies @ 2..) => with_cases(copies),
        _ => Some(single),
    }
}

/// How many cases like the first one the constraints allow together.
fn room_for_copies(declaration: &Declaration, input: &[u8]) -> Option<i128> {
    let cases = declaration.cases_in(2)?;
    let most = cases.most.min(BYTES_OF_CASES / input.len());
    if most < 2 {
        return None;
    }
    let mut document = Document::read(&declaration.model, input)?;
    let first = cases.rows(&mut document)?.first()?.clone();
    let mut fits = |copies: i128| {
        cases.fill(&mut document, vec![first.clone(); copies as usize]);
        declaration.is_valid(&document.write(&declaration.model))
    };
    if !fits(2) {
        None
    } else if fits(most as i128) {
        Some(most as i128)
    } else {
        Some(Interval::new(2, most as i128).last_where(fits))
    }
}
