//! A small language that declares the layout and the constraints of an input, and all that follows
//! from it: a validator, random and broken inputs, the statement's constraints, a validator in C++.
//!
//! `parse` gives syntax trees and `compile` a `model`. A `machine` runs the model's rules, for
//! `validate` as an input is read and for `random` as one is written, where the `solver` looks ahead.
//! The module knows nothing of the rest of the crate.

mod bounds;
mod broken;
mod clock;
mod compile;
mod conform;
mod cpp;
mod document;
mod enumerate;
mod expr;
mod geometry;
mod machine;
mod mistake;
mod model;
mod parse;
mod pattern;
mod random;
mod reach;
mod scanner;
mod schedule;
mod shrink;
mod solver;
mod structure;
#[cfg(test)]
mod tests;
mod tex;
mod validate;
mod vary;
mod violation;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use bounds::Bound;
pub use mistake::{Mistake, Part};
pub use random::{RANDOM_VERSION, RandomError, Size};
pub use vary::*;
pub use violation::Violation;

use model::Model;

/// A problem's constants, with their values as text: `100000`, `1e-6`, `abc`.
pub type Constants = BTreeMap<String, String>;

#[derive(Clone, Debug)]
pub struct Declaration {
    layout: String,
    constraints: Vec<String>,
    constants: Constants,
    text_constants: BTreeSet<String>,
    used_constants: Constants,
    syntax: Arc<[parse::Constraint]>,
    model: Arc<Model>,
    derived: Arc<Derived>,
    /// Whether the caller knows that a list of single lines is a list of cases.
    lines_are_cases: bool,
}

/// What takes some work to find out, and is not needed every time.
#[derive(Debug, Default)]
struct Derived {
    gauges: OnceLock<Vec<bounds::Gauge>>,
    ranges: OnceLock<Vec<solver::Interval>>,
    guide: OnceLock<write::Guide>,
}

impl Declaration {
    /// Gives all mistakes at once, if there are any.
    pub fn parse(
        layout: &str,
        constraints: &[String],
        constants: &Constants,
    ) -> Result<Self, Vec<Mistake>> {
        Self::parse_with_texts(layout, constraints, constants, BTreeSet::new())
    }

    /// `texts` names the constants that are text, even if they are all digits.
    pub fn parse_with_texts(
        layout: &str,
        constraints: &[String],
        constants: &Constants,
        texts: BTreeSet<String>,
    ) -> Result<Self, Vec<Mistake>> {
        let compiled = compile::compile(layout, constraints, constants, &texts)?;
        Ok(Self {
            layout: layout.to_owned(),
            constraints: constraints.to_vec(),
            constants: constants.clone(),
            text_constants: texts,
            used_constants: compiled.used,
            syntax: compiled.constraints.into(),
            model: compiled.model.into(),
            derived: Arc::default(),
            lines_are_cases: false,
        })
    }

    /// Adds constraints and overrides constants, for a subtask or a `where`.
    ///
    /// A mistake that the new constants bring out in an old constraint is put at the start of the layout.
    pub fn narrow(
        &self,
        constraints: &[String],
        constants: &Constants,
    ) -> Result<Self, Vec<Mistake>> {
        let inherited = self.constraints.len();
        let mut merged = self.constants.clone();
        merged.extend(constants.clone());
        let relocate = |mistake: Mistake| match mistake.part {
            Part::Layout => mistake,
            Part::Constraint(index) if index >= inherited => {
                mistake.within(Part::Constraint(index - inherited))
            }
            Part::Constraint(index) => {
                let message = format!(
                    "with these constants, in `{}`: {}",
                    self.model.sources[index], mistake.message
                );
                Mistake {
                    part: Part::Layout,
                    span: 0..0,
                    message,
                    ..mistake
                }
            }
        };
        let all = [&self.constraints, constraints].concat();
        match Self::parse_with_texts(&self.layout, &all, &merged, self.text_constants.clone()) {
            Ok(mut narrowed) => {
                Arc::make_mut(&mut narrowed.model).time_limit = self.model.time_limit;
                narrowed.lines_are_cases = self.lines_are_cases;
                Ok(narrowed)
            }
            Err(mistakes) => Err(mistakes.into_iter().map(relocate).collect()),
        }
    }

    /// Limits the CPU time for checking one input. Past it, validating and drawing give an I/O
    /// error of the kind `TimedOut`.
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        Arc::make_mut(&mut self.model).time_limit = Some(limit);
        self
    }

    /// What is allowed but unlikely to be meant, such as an integer without bounds.
    pub fn warnings(&self) -> Vec<Mistake> {
        bounds::unbounded(&self.model, self.ranges())
    }

    /// Everything that determines behaviour, as a key for caches.
    pub fn fingerprint(&self) -> String {
        let parts = (
            &self.layout,
            &self.constraints,
            &self.used_constants,
            self.model.time_limit,
        );
        serde_json::json!(parts).to_string()
    }

    /// Checks an input byte for byte as it streams by, and says which bounds it reaches.
    pub fn validate(&self, input: &mut dyn Read) -> io::Result<Result<Vec<Bound>, Violation>> {
        Ok(
            validate::validate(&self.model, input, &mut ())?.map(|gaps| {
                let gauges = self
                    .derived
                    .gauges
                    .get_or_init(|| bounds::gauges(&self.model));
                gauges.iter().map(|gauge| gauge.read(&gaps)).collect()
            }),
        )
    }

    pub fn is_valid(&self, input: &[u8]) -> bool {
        validate::check(&self.model, input).is_ok()
    }

    /// A validator in C++17 that needs no library. It exits with the macros `VALID` and `INVALID`,
    /// which are 42 and 43 unless they are defined before it.
    pub fn to_cpp(&self) -> String {
        cpp::validator(&self.model)
    }

    /// The least and the greatest that a variable, or the length of a word, can be in any input.
    fn range_of(&self, slot: expr::Slot) -> (i128, i128) {
        let solver::Interval { low, high } = self.ranges()[slot];
        (low, high)
    }

    /// The spellings that a variable is confined to, if a set lists them.
    fn words_of(&self, slot: expr::Slot) -> Option<Vec<Vec<u8>>> {
        let (guide, kind) = (&self.guide().vars[slot], &self.model.vars[slot].kind);
        let words: Vec<_> = match &guide.speller {
            Some(speller) if speller.is_listed => speller.words.clone(),
            _ => guide
                .choices
                .iter()
                .map(|value| kind.spell(*value).into_bytes())
                .collect(),
        };
        (!words.is_empty()).then_some(words)
    }

    fn guide(&self) -> &write::Guide {
        self.derived
            .guide
            .get_or_init(|| write::Guide::new(&self.model))
    }

    fn ranges(&self) -> &[solver::Interval] {
        self.derived
            .ranges
            .get_or_init(|| bounds::ranges(&self.model))
    }
}
