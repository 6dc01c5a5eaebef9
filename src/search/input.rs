//! An input, with the way to make it again.

use std::borrow::Cow;

use super::command::Command;
use crate::declaration::Step;
use crate::engine::{Data, Digest};

/// An input up to this size is written out in the recipes that start from it.
const SEED_BYTES: usize = 1 << 10;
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
            }),
        }
    }

    /// What `step` made of `parent`, or of nothing.
    pub fn derived(parent: Option<&Input>, step: Step, bytes: Vec<u8>) -> Input {
        let start = |base| Origin {
            base,
            steps: Vec::new(),
        };
        let origin = match parent {
            None => Some(start(Base::Nothing)),
            Some(parent) if parent.len() <= SEED_BYTES => {
                String::from_utf8(parent.bytes().into_owned())
                    .ok()
                    .map(Base::Text)
                    .map(start)
            }
            Some(parent) => parent
                .origin
                .clone()
                .filter(|origin| origin.steps.len() < MOST_STEPS),
        };
        let origin = origin.map(|origin| Origin {
            steps: [origin.steps, vec![step]].concat(),
            ..origin
        });
        Input {
            data: Data::from_bytes(bytes),
            origin,
        }
    }

    pub fn id(&self) -> Digest {
        self.data.digest()
    }

    pub fn len(&self) -> usize {
        self.data.len() as usize
    }

    /// Empty if its file is gone, which the next run on it will report.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        self.data.in_memory().map_or_else(
            || self.data.head(self.len()).unwrap_or_default().into(),
            Cow::from,
        )
    }

    /// Whether it can become a test without adding megabytes to the problem.
    pub fn is_savable(&self) -> bool {
        self.origin.is_some() || self.len() <= FILE_BYTES
    }

    /// The command that prints exactly this input.
    pub fn command(&self) -> Option<&Command> {
        match &self.origin {
            Some(Origin {
                base: Base::Generator(command),
                steps,
            }) if steps.is_empty() => Some(command),
            _ => None,
        }
    }
}
