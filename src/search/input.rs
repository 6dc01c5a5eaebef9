//! An input, with the recipe that makes it again.
//!
//! An input has an origin only if that origin gives exactly its bytes when it is saved as a recipe.

use std::borrow::Cow;

use super::command::Command;
use crate::declaration::Step;
use crate::engine::{Data, Digest};

/// An input up to this size is written out in the recipes that start from it.
pub const SHORT_INPUT_BYTES: usize = 1 << 10;
/// Every step is repeated whenever the test is generated.
const MOST_STEPS: usize = 8;
/// An input up to this size may be saved as a file.
pub const FILE_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
pub struct Input {
    pub data: Data,
    /// `None` where there is no short way that will give the same bytes for good.
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub base: Base,
    pub steps: Vec<Step>,
    /// The subtask whose constraints the steps keep to.
    pub subtask: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Base {
    /// The first step draws an input.
    Nothing,
    Text(String),
    Generator(Command),
}

impl Input {
    pub fn plain(bytes: Vec<u8>) -> Input {
        Input {
            data: Data::from_bytes(bytes),
            origin: None,
        }
    }

    pub fn generated(data: Data, command: Command) -> Input {
        Input {
            data,
            origin: Some(Origin {
                base: Base::Generator(command),
                steps: Vec::new(),
                subtask: None,
            }),
        }
    }

    /// The origin of what `step` makes of `parent`, or of nothing, within `subtask`.
    pub fn origin_after(
        parent: Option<&Input>,
        step: Step,
        subtask: Option<&str>,
    ) -> Option<Origin> {
        let (base, mut steps) = match parent {
            None => (Base::Nothing, Vec::new()),
            Some(parent) if parent.len() <= SHORT_INPUT_BYTES => {
                let text = String::from_utf8(parent.bytes().into_owned()).ok()?;
                (Base::Text(text), Vec::new())
            }
            Some(parent) => {
                // A subtask has its own constraints and constants, under which the earlier steps
                // or the generator would give other bytes.
                let origin = parent.origin.clone()?;
                if origin.steps.len() >= MOST_STEPS || origin.subtask.as_deref() != subtask {
                    return None;
                }
                (origin.base, origin.steps)
            }
        };
        steps.push(step);
        Some(Origin {
            base,
            steps,
            subtask: subtask.map(str::to_owned),
        })
    }

    pub fn id(&self) -> Digest {
        self.data.digest()
    }

    pub fn len(&self) -> usize {
        self.data.len() as usize
    }

    /// Empty if its file is gone, which the next run on it will report.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self.data.in_memory() {
            Some(bytes) => bytes.into(),
            None => self.data.head(self.len()).unwrap_or_default().into(),
        }
    }

    /// Whether it can become a test without adding megabytes to the problem.
    pub fn is_savable(&self) -> bool {
        self.origin.is_some() || self.len() <= FILE_BYTES
    }

    /// Whether its recipe ends in a counter-test or a collision.
    pub fn is_aimed(&self) -> bool {
        let last = self.origin.as_ref().and_then(|origin| origin.steps.last());
        matches!(last, Some(Step::Shape(..) | Step::Collide(..)))
    }

    /// The command that prints exactly this input.
    pub fn command(&self) -> Option<&Command> {
        match &self.origin {
            Some(Origin {
                base: Base::Generator(command),
                steps,
                ..
            }) if steps.is_empty() => Some(command),
            _ => None,
        }
    }
}
