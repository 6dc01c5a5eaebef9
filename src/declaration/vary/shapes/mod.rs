//! Named shapes: the classic counter-tests, and plain inputs that are extreme in one way.
//!
//! A shape rewrites one part of a valid input and keeps the rest; `conform` then makes it valid.
//! `roles` finds those parts from the layout and the constraints, never from a name. Like every
//! step, what a shape makes must never change: a better one gets a new name.

mod edit;
mod graphs;
mod largest;
mod many_cases;
mod points;
mod queries;
mod roles;
mod table;
mod values;
mod words;

use generators::Rng;

pub use words::Hashes;

use super::Step;
use crate::declaration::Declaration;
use crate::declaration::document::{Document, GraphView};
use crate::declaration::model::ScopeId;
use edit::Editor;
use roles::{GraphRole, Roles};
use table::{Make, SHAPES};

/// The remainder of a seed by this picks the variant of a shape. All of it picks what is random.
const VARIANTS: u64 = 100;

/// The part of an input that a shape rewrites. Shapes of different parts can follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapedPart {
    Sizes,
    Graph,
    Pairs,
    Kinds,
    Values,
    Words,
}

/// A shape, by its place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedShape(usize);

/// One variant of a shape that fits a declaration.
#[derive(Clone, Copy, Debug)]
pub struct CounterTest {
    pub step: Step,
    /// The solutions that it is meant for, in words that can follow "stops".
    pub stops: &'static str,
    pub part: ShapedPart,
}

impl CounterTest {
    /// The same variant, with the random values of `seed`.
    pub fn with_other_values(self, seed: u64) -> Step {
        match self.step {
            Step::Shape(shape, variant) => Step::Shape(shape, seed / VARIANTS * VARIANTS + variant),
            other => other,
        }
    }
}

impl NamedShape {
    pub fn named(name: &str) -> Result<Self, String> {
        if let Some(index) = SHAPES.iter().position(|shape| shape.name == name) {
            return Ok(Self(index));
        }
        let names: Vec<&str> = SHAPES.iter().map(|shape| shape.name).collect();
        Err(format!(
            "there is no shape `{name}`; the shapes are {}",
            names.join(", ")
        ))
    }

    pub fn name(self) -> &'static str {
        SHAPES[self.0].name
    }
}

impl Declaration {
    /// The shapes that fit, each in the variants that are worth a test. This makes no input, so a
    /// constraint may still turn out to rule one out.
    pub fn counter_tests(&self) -> Vec<CounterTest> {
        let roles = Roles::new(self);
        let mut tests = Vec::new();
        for (index, shape) in SHAPES.iter().enumerate() {
            for variant in 0..(shape.variants)(&roles) {
                tests.push(CounterTest {
                    step: Step::Shape(NamedShape(index), variant as u64),
                    stops: shape.stops,
                    part: shape.part,
                });
            }
        }
        tests
    }

    /// The steps that put a collision of one or two hashes into an input. A hash is a base and a
    /// modulus, with 0 for 2^64.
    pub fn collisions(&self, hashes: &[(u64, u64)]) -> Vec<Step> {
        let Some(hashes) = Hashes::new(hashes) else {
            return Vec::new();
        };
        let seeds = words::collision_variants(&Roles::new(self));
        seeds
            .into_iter()
            .map(|seed| Step::Collide(hashes, seed))
            .collect()
    }

    /// The list that the shapes take for the edges of a graph.
    pub(super) fn possible_graph(&self) -> Option<(ScopeId, GraphView)> {
        let GraphRole::Edges { ends, .. } = Roles::new(self).graph? else {
            return None;
        };
        // Pairs in order are more often ranges than edges.
        if ends.order.is_some() {
            return None;
        }
        let view = GraphView {
            size: ends.size,
            ends: ends.slots.map(|slot| self.model.column_of(slot)),
            base: ends.base,
            shapes: Vec::new(),
        };
        Some((self.model.scope_of(ends.slots[0]), view))
    }

    pub(super) fn take_shape(&self, shape: NamedShape, seed: u64, input: &[u8]) -> Option<Vec<u8>> {
        let (shape, roles) = (&SHAPES[shape.0], Roles::new(self));
        match shape.make {
            Make::Rewrite(rewrite) => self.rewritten(&roles, seed, input, rewrite),
            Make::Draw(draw) => draw(&roles, seed),
        }
    }

    pub(super) fn collide(&self, hashes: Hashes, seed: u64, input: &[u8]) -> Option<Vec<u8>> {
        self.rewritten(&Roles::new(self), seed, input, |editor| {
            words::collide(editor, hashes)
        })
    }

    fn rewritten(
        &self,
        roles: &Roles,
        seed: u64,
        input: &[u8],
        rewrite: impl FnOnce(&mut Editor) -> Option<()>,
    ) -> Option<Vec<u8>> {
        let document = if input.is_empty() {
            Document::read(&self.model, &largest::draw(roles, seed, false)?)?
        } else {
            Document::read(&self.model, input)?
        };
        let mut editor = Editor {
            roles,
            model: &self.model,
            document,
            // Not the stream that drew the input, or the two would agree in their choices.
            rng: Rng::new(!seed),
            variant: (seed % VARIANTS) as usize,
        };
        rewrite(&mut editor)?;
        self.conform(&editor.document)
    }
}
