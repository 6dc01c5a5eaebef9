//! Valid inputs made from other valid inputs: changed a little, grown, shuffled, split or joined.
//!
//! Specs store [`Step`]s as recipes, so what a step makes under a released version must never
//! change. Each step edits a [`Document`] freely, and `conform` then makes it valid.

mod case;
mod cases;
mod change;
mod describe;
mod graph;
mod grow;
mod scale;
mod shapes;
mod step;
#[cfg(test)]
mod tests;

use generators::Rng;

pub use describe::{Description, Network, Quantity, Role};
pub use shapes::{CounterTest, ShapedPart};
pub use step::{Reach, Step};

use super::Declaration;
use super::document::Document;
use super::model::FILE;
use case::Case;

impl Declaration {
    /// What `step` makes of a valid input: a valid one, or nothing.
    pub fn apply(&self, version: u32, step: &Step, input: &[u8]) -> Option<Vec<u8>> {
        let mut rng = match *step {
            Step::Draw(size, seed) => return self.sample(version, seed, size).ok(),
            Step::Shape(shape, seed) => return self.take_shape(shape, seed, input),
            Step::Collide(hashes, seed) => return self.collide(hashes, seed, input),
            Step::Change(seed) | Step::Grow(_, seed) | Step::Shuffle(seed) => Rng::new(seed),
        };
        let mut document = Document::read(&self.model, input)?;
        let Some(cases) = self.cases_in(version) else {
            Case {
                declaration: self,
                scope: FILE,
                row: &mut document.root,
            }
            .take(step, &mut rng)?;
            return self.conform(&document);
        };
        let mut rows = std::mem::take(cases.rows(&mut document)?);
        let chosen = rng.int(0..rows.len().max(1));
        match *step {
            Step::Grow(reach, _) if rng.chance(if rows.len() > 1 { 0.7 } else { 0.1 }) => {
                let most = cases.most.min(self.room_for(cases, &rows));
                grow::repeat_cases(&mut rows, reach, most, &mut rng);
            }
            Step::Shuffle(_) if rows.len() > 1 => rng.shuffle(&mut rows),
            _ => Case {
                declaration: self,
                scope: cases.scope,
                row: rows.get_mut(chosen)?,
            }
            .take(step, &mut rng)?,
        }
        cases.fill(&mut document, rows);
        self.conform(&document)
    }
}

impl Case<'_> {
    fn take(mut self, step: &Step, rng: &mut Rng) -> Option<()> {
        match *step {
            Step::Change(_) => self.change(rng),
            Step::Grow(reach, _) => self.grow(reach, rng),
            Step::Shuffle(_) => self.shuffle(rng),
            Step::Draw(..) | Step::Shape(..) | Step::Collide(..) => None,
        }
    }
}
