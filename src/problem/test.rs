//! Tests: where their inputs and answers come from, and what must hold of them.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Comparison, Constants, Program};
use crate::declaration::{Declaration, Step};
use crate::files;

#[derive(Clone, Debug)]
pub struct Test {
    /// Its folder and stem, such as `secret/path-5`. Unique, relative, and free of `..`.
    pub name: String,
    /// Further names, of a test that a package links into several groups.
    pub aliases: Vec<String>,
    /// The command that once made a stored input.
    pub origin: Option<Generation>,
    /// Whether contestants are shown it.
    pub sample: bool,
    pub input: InputSource,
    pub answer: AnswerSource,
    /// Indices into the problem's validators.
    pub validators: Vec<usize>,
    /// Replaces the problem's built-in comparison.
    pub comparison: Option<Comparison>,
    /// Follow the problem's own arguments to its checker or interactor.
    pub checker_args: Vec<String>,
    /// Markdown that explains a sample, by language code.
    pub explanations: Vec<super::Document>,
    /// A typed transcript to show for an interactive sample.
    pub transcript: Option<Content>,
    /// What contestants are shown in place of the input, and of the answer.
    pub shown: [Option<Content>; 2],
    /// Indices into the problem's answer validators, each with its arguments.
    pub answer_validators: Vec<(usize, Vec<String>)>,
}

/// Bytes that a package holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A file, byte for byte.
    Exact(PathBuf),
    /// A file that a person saved: read without CRLF or byte order mark, with a final newline.
    Typed(PathBuf),
    Literal(Arc<[u8]>),
}

#[derive(Clone, Debug)]
pub enum InputSource {
    Stored(Content),
    Generated(Generation),
    Random(RandomInput),
    Derived(Arc<DerivedInput>),
}

/// One run of a generator.
#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    /// An index into the problem's generators.
    pub generator: usize,
    pub args: Vec<String>,
    /// Arguments to try in turn while the generator fails.
    pub retries: Vec<Vec<String>>,
    /// Names of files that it may write in its folder. The first that exists is the data; if none
    /// does, what it printed is. Tests that differ only in this share one run.
    pub files: Vec<String>,
    /// Replace the problem's constants.
    pub constants: Option<Arc<Constants>>,
}

/// An input drawn from a declaration.
#[derive(Clone, Debug)]
pub struct RandomInput {
    pub declaration: Arc<Declaration>,
    pub version: u32,
    pub seed: u64,
}

/// What some steps make of another input, within a declaration.
#[derive(Clone, Debug)]
pub struct DerivedInput {
    pub base: InputSource,
    pub declaration: Arc<Declaration>,
    pub version: u32,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum AnswerSource {
    Stored(Content),
    /// What this solution prints. For an interactive problem, what the interactor writes for the
    /// checker, or else nothing.
    Solution(usize),
    /// A file that the input's generator may write beside it, or else the other source.
    GeneratorFile {
        file: String,
        otherwise: Box<AnswerSource>,
    },
}

/// One way in which inputs are validated. A program that takes other arguments or constants for a
/// group stands in the list once more for that group.
#[derive(Clone, Debug)]
pub struct Validator {
    pub check: InputCheck,
    /// The group whose narrower rules this checks; `None` for those of the whole problem.
    pub group: Option<String>,
}

#[derive(Clone, Debug)]
pub enum InputCheck {
    Program(ValidatorProgram),
    Declared(Arc<Declaration>),
}

#[derive(Clone, Debug)]
pub struct ValidatorProgram {
    pub program: Program,
    pub args: Vec<String>,
    /// Replace the problem's constants.
    pub constants: Option<Arc<Constants>>,
    /// The exit statuses that mean valid.
    pub valid: &'static [i32],
}

/// An input that only tests validators.
#[derive(Clone, Debug)]
pub struct InvalidInput {
    pub name: String,
    pub content: Content,
    pub validators: Vec<usize>,
}

/// An output that must be accepted, or must be rejected.
#[derive(Clone, Debug)]
pub struct OutputCase {
    pub test: Test,
    pub output: Content,
    pub accepted: bool,
}

impl Test {
    /// A secret test that nothing validates yet.
    pub fn new(name: String, input: InputSource, answer: AnswerSource) -> Test {
        Test {
            name,
            aliases: Vec::new(),
            origin: None,
            sample: false,
            input,
            answer,
            validators: Vec::new(),
            comparison: None,
            checker_args: Vec::new(),
            explanations: Vec::new(),
            transcript: None,
            shown: [None, None],
            answer_validators: Vec::new(),
        }
    }

    /// The command that makes its input, or that once did.
    pub fn generation(&self) -> Option<&Generation> {
        match &self.input {
            InputSource::Generated(generation) => Some(generation),
            _ => self.origin.as_ref(),
        }
    }
}

impl Generation {
    /// A run that prints its data.
    pub fn new(generator: usize, args: Vec<String>) -> Generation {
        Generation {
            generator,
            args,
            retries: Vec::new(),
            files: Vec::new(),
            constants: None,
        }
    }
}

impl Content {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Content::Exact(path) | Content::Typed(path) => Some(path),
            Content::Literal(_) => None,
        }
    }

    pub fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
        match self {
            Content::Exact(path) => io::copy(&mut open(path)?, out).map(drop),
            Content::Typed(path) => files::copy_clean(&mut open(path)?, out),
            Content::Literal(bytes) => out.write_all(bytes),
        }
    }
}
