//! An input with as many small random cases as fit, in many styles.

use generators::Rng;

use super::VARIANTS;
use super::roles::Roles;
use crate::declaration::Size;
use crate::declaration::document::Document;
use crate::declaration::solver::Interval;

/// For each variant.
const SIZES: [Size; 2] = [Size::Small, Size::Tiny];
/// No more cases are drawn once there are this many of them, or this many bytes.
const MOST_CASES: usize = 20_000;
const MOST_BYTES: usize = 2 << 20;
/// With fewer cases, `largest` gives as much.
const LEAST_CASES: usize = 10;

pub fn variants(roles: &Roles) -> usize {
    match roles.declaration.cases_in(2) {
        Some(cases) if cases.most >= LEAST_CASES => SIZES.len(),
        _ => 0,
    }
}

pub fn draw(roles: &Roles, seed: u64) -> Option<Vec<u8>> {
    let (declaration, model) = (roles.declaration, roles.model);
    let (cases, size) = (
        declaration.cases_in(2)?,
        SIZES[(seed % VARIANTS) as usize % SIZES.len()],
    );
    let (mut seeds, most) = (Rng::new(seed), cases.most.min(MOST_CASES));
    let (mut rows, mut bytes, mut document) = (Vec::new(), 0, None);
    while rows.len() < most && bytes < MOST_BYTES {
        let input = declaration.sample(2, seeds.bits(), size).ok()?;
        bytes += input.len();
        rows.append(cases.rows(document.insert(Document::read(model, &input)?))?);
    }
    rows.truncate(most);
    let mut document = document?;
    let mut first_cases = |count: i128| {
        cases.fill(&mut document, rows[..count as usize].to_vec());
        Some(document.write(model)).filter(|input| declaration.is_valid(input))
    };
    let all = rows.len() as i128;
    first_cases(all).or_else(|| {
        // A bound on a sum leaves room for only some.
        let count = Interval::new(0, all).last_where(|count| first_cases(count).is_some());
        first_cases(count)
    })
}
