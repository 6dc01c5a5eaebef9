//! Tests: where their inputs and answers come from, and what must hold of them.

use std::sync::Arc;

use super::Comparison;
use crate::declaration::{Declaration, Step};
use crate::program::{Constants, Content, Program};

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
    /// The SHA-256 in hex that a package states for the input, and for the answer.
    pub sha256: [Option<String>; 2],
    /// Indices into the problem's answer validators, each with its arguments.
    pub answer_validators: Vec<(usize, Vec<String>)>,
}

#[derive(Clone, Debug)]
pub enum InputSource {
    Stored(Content),
    Generated(Generation),
    Random(RandomInput),
    Derived(Arc<DerivedInput>),
    Framed(Arc<FramedInput>),
}

/// Another input between two fixed texts, with LF line ends.
#[derive(Clone, Debug)]
pub struct FramedInput {
    pub header: Arc<[u8]>,
    pub body: InputSource,
    pub footer: Arc<[u8]>,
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
    /// Files that are laid in its folder.
    pub reads: Vec<(String, Content)>,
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
    /// The word `{input}` stands for the path of the input.
    pub args: Vec<String>,
    /// Files that are laid in its folder.
    pub reads: Vec<(String, Content)>,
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

/// What contestants are shown of a test.
pub struct Sample {
    /// An index into the problem's tests; `None` for one that is only shown.
    pub test: Option<usize>,
    pub name: String,
    pub explanations: Vec<super::Document>,
    pub shown: Shown,
}

/// A sample that is never judged.
#[derive(Clone, Debug)]
pub struct ShownSample {
    /// Such as `sample/1`.
    pub name: String,
    /// The input and the answer.
    pub shown: [Option<Content>; 2],
    pub transcript: Option<Content>,
    pub explanations: Vec<super::Document>,
}

pub enum Shown {
    Data {
        input: String,
        answer: String,
    },
    /// Lines that start with `<` from the judge or `>` from the solution; `---` starts a new pass.
    Transcript(String),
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
            sha256: [None, None],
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

impl Validator {
    pub fn program(&self) -> Option<&ValidatorProgram> {
        match &self.check {
            InputCheck::Program(program) => Some(program),
            InputCheck::Declared(_) => None,
        }
    }

    pub fn declaration(&self) -> Option<&Arc<Declaration>> {
        match &self.check {
            InputCheck::Program(_) => None,
            InputCheck::Declared(declaration) => Some(declaration),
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
            reads: Vec::new(),
            constants: None,
        }
    }
}

/// A key by which `2` sorts before `10`.
pub fn natural_order(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(name.len() + 8);
    for run in name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len() as u8]);
            key.extend(digits);
        } else {
            key.extend(run);
        }
    }
    key
}
