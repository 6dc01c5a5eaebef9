//! Runs a problem's programs on the inputs of a search, from any thread.
//!
//! A failure of the jury's programs or of setter is kept as the lab's fault. It ends every search,
//! and until then the methods that met it give nothing.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use futures::executor::block_on;
use futures::future::{join, join_all};

use super::Input;
use super::answer::Vocabulary;
use super::command::Command;
use super::profile;
use super::schedule::Crew;
use super::specimen::Specimen;
use crate::declaration::Declaration;
use crate::diagnostic::Diagnostic;
use crate::engine::{Data, Engine};
use crate::jury::{Attempt, Case, Contestant, Judgement, Jury, Role, Rules, Validity, build_error};
use crate::problem::{Generation, InputCheck, InputSource, Problem, Program, Test, Verdict};

/// What messages call an input that is no test yet.
pub(super) const NEW: &str = "a new input";

pub struct Lab {
    pub problem: Arc<Problem>,
    /// A search ends after this many valid inputs, though there be time left.
    pub most_inputs: u64,
    pub(super) jury: Jury,
    pub(super) crew: Crew,
    pub(super) declaration: Option<Arc<Declaration>>,
    /// The inputs of the problem's tests.
    pub(super) tests: Vec<Input>,
    pub(super) reference: Arc<Contestant>,
    pub(super) progress: Arc<Progress>,
    /// Every bound that a validator has named.
    pub(super) bounds: Mutex<BTreeSet<String>>,
    pub(super) validators: Vec<usize>,
    pub(super) vocabulary: Vocabulary,
    pub(super) longest_test: usize,
    /// Whether a validator has rejected anything, and so knows limits that the sources do not.
    pub(super) has_rejected: AtomicBool,
    /// Set by a search that validates its finds itself, and wants to try more inputs instead.
    pub(super) is_hasty: AtomicBool,
    fault: OnceLock<Diagnostic>,
}

/// For whoever shows how a search is going.
#[derive(Default)]
pub struct Progress {
    pub stage: Mutex<&'static str>,
    /// Valid inputs so far, and how many of them were small and how many of full size.
    pub inputs: AtomicU64,
    pub small: AtomicU64,
    pub full: AtomicU64,
}

/// A solution that is not accepted on a valid input.
#[derive(Clone)]
pub struct Failure {
    pub input: Input,
    pub solution: String,
    pub verdict: Verdict,
    pub message: String,
    pub output: Data,
    /// `None` in a dialogue, whose transcript is the `output`, and where the reference fails.
    pub answer: Option<Data>,
}

impl Progress {
    pub fn enter(&self, stage: &'static str) {
        *self.stage.lock().unwrap() = stage;
    }
}

impl Lab {
    /// Builds the jury's programs and makes the tests' inputs.
    pub fn open(
        engine: Arc<Engine>,
        problem: Arc<Problem>,
        progress: Arc<Progress>,
    ) -> Result<Lab, Diagnostic> {
        progress.enter("building");
        let reference = problem.reference.ok_or_else(|| {
            Diagnostic::error("this problem has no accepted solution to write answers")
                .in_file(&problem.spec)
        })?;
        let (jury, cached) = (
            Jury::forgetful(engine.clone(), problem.clone()),
            Jury::new(engine.clone(), problem.clone()),
        );
        let programs = (0..problem.validators.len())
            .filter(|&index| matches!(problem.validators[index].check, InputCheck::Program(_)));
        let roles = programs.map(Role::Validator).chain(
            problem
                .search
                .recipes
                .iter()
                .map(|recipe| Role::Generator(recipe.generator)),
        );
        let judging = [
            (Role::Checker, problem.judging.checker.as_ref()),
            (Role::Interactor, problem.judging.interactor()),
        ];
        let roles = roles.chain(
            judging
                .into_iter()
                .filter(|(_, program)| program.is_some())
                .map(|(role, _)| role),
        );
        let inputs = problem
            .tests
            .iter()
            .map(|test| cached.input(&test.name, &test.input));
        let prepared = join(
            jury.answerer(reference),
            join_all(roles.map(|role| jury.prepare(role))),
        );
        let ((answerer, built), inputs) = block_on(join(prepared, join_all(inputs)));
        built.into_iter().collect::<Result<(), _>>()?;
        let input = |(test, data): (&Test, Result<Data, Diagnostic>)| match &test.input {
            InputSource::Generated(Generation {
                generator,
                args,
                constants: None,
                ..
            }) => data.map(|data| {
                Input::generated(
                    data,
                    Command::of_test(*generator, args, &problem.search.recipes),
                )
            }),
            _ => data.map(|data| Input { data, origin: None }),
        };
        let tests: Vec<Input> = problem
            .tests
            .iter()
            .zip(inputs)
            .map(input)
            .collect::<Result<_, _>>()?;
        Ok(Lab {
            most_inputs: u64::MAX,
            reference: answerer?,
            crew: Crew {
                threads: engine.jobs(),
            },
            declaration: problem.declaration(None).cloned(),
            longest_test: tests.iter().map(Input::len).max().unwrap_or(0),
            tests,
            progress,
            bounds: Mutex::default(),
            validators: problem.general_validators(),
            vocabulary: Vocabulary::of(&problem.solutions[reference].program),
            has_rejected: AtomicBool::new(false),
            is_hasty: AtomicBool::new(false),
            fault: OnceLock::new(),
            jury,
            problem,
        })
    }

    /// Whether anything tells a valid input from an invalid one.
    pub fn can_validate(&self) -> bool {
        !self.validators.is_empty()
    }

    pub(super) fn is_valid(&self, input: &[u8]) -> bool {
        self.validate(&self.validators, &Input::plain(input.to_vec()))
            .is_some()
    }

    /// Whether validator programs can be spared, as they have agreed with the declaration so far.
    pub(super) fn trusts_declaration(&self) -> bool {
        const AGREEMENTS: u64 = 200;
        let inputs = self.progress.inputs.load(Ordering::Relaxed);
        self.is_hasty.load(Ordering::Relaxed)
            && !self.has_rejected.load(Ordering::Relaxed)
            && self.declaration.is_some()
            && inputs > AGREEMENTS
            && !inputs.is_multiple_of(16)
    }

    /// Whether a run is an exchange with the jury, and so has no one answer or output.
    pub fn is_dialogue(&self) -> bool {
        self.problem.judging.takes_turns()
    }

    pub(super) fn is_broken(&self) -> bool {
        self.fault.get().is_some()
    }

    /// Whether it is time to stop making new inputs.
    pub(super) fn is_spent(&self) -> bool {
        self.is_broken() || self.progress.inputs.load(Ordering::Relaxed) >= self.most_inputs
    }

    pub(super) fn fault(&self) -> Result<(), Diagnostic> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    pub(super) fn sound<T>(&self, result: Result<T, impl Into<Diagnostic>>) -> Option<T> {
        result.map_err(|fault| self.fault.set(fault.into())).ok()
    }

    /// Builds solutions side by side.
    pub(super) fn contestants(&self, programs: &[&Program]) -> Result<Vec<Contestant>, Diagnostic> {
        let build = async |program: &&Program| {
            self.jury
                .contestant(program, Rules::of(&self.problem))
                .await
                .map_err(|failure| build_error(program, failure))
        };
        block_on(join_all(programs.iter().map(build)))
            .into_iter()
            .collect()
    }

    /// `None` if the generator refuses these arguments.
    pub(super) fn generate(&self, command: Command) -> Option<Input> {
        let source =
            InputSource::Generated(Generation::new(command.generator, command.args.clone()));
        Some(Input::generated(
            block_on(self.jury.input(NEW, &source)).ok()?,
            command,
        ))
    }

    pub(super) fn judge(&self, contestant: &Contestant, case: &Case) -> Option<Judgement> {
        self.sound(block_on(self.jury.judge(
            contestant,
            case,
            Attempt::default(),
        )))
    }

    /// How a solution fails on an input, if it does.
    pub(super) fn failure(&self, contestant: &Contestant, specimen: &Specimen) -> Option<Failure> {
        let attempt = Attempt {
            transcript: self.is_dialogue(),
            ..Attempt::default()
        };
        let Judgement {
            verdict,
            message,
            output,
            ..
        } = self.sound(block_on(self.jury.judge(
            contestant,
            &specimen.case,
            attempt,
        )))?;
        let (input, answer) = (
            specimen.input.clone(),
            (!attempt.transcript).then(|| specimen.case.answer.clone()),
        );
        (verdict != Verdict::Accepted).then(|| Failure {
            input,
            solution: contestant.name.clone(),
            verdict,
            message,
            output,
            answer,
        })
    }

    /// The bounds that an input reaches, or `None` if one of these validators rejects it.
    pub(super) fn validate(&self, validators: &[usize], input: &Input) -> Option<Vec<String>> {
        let is_declared = |&&index: &&usize| {
            matches!(
                self.problem.validators[index].check,
                InputCheck::Declared(_)
            )
        };
        let (declared, programs): (Vec<&usize>, Vec<&usize>) =
            validators.iter().partition(is_declared);
        let mut named = Vec::new();
        for &validator in declared.into_iter().chain(programs) {
            let Validity::Valid(bounds) =
                self.sound(block_on(self.jury.validate(validator, NEW, &input.data)))?
            else {
                if validators == self.validators {
                    self.has_rejected.store(true, Ordering::Relaxed);
                }
                return None;
            };
            // A program beside a declaration names the same bounds in other words.
            if named.is_empty() {
                named = bounds.iter().flat_map(profile::ends).collect();
            }
        }
        if validators == self.validators {
            self.bounds
                .lock()
                .unwrap()
                .extend(named.iter().map(|(phrase, _)| phrase.clone()));
        }
        Some(
            named
                .into_iter()
                .filter(|&(_, reached)| reached)
                .map(|(phrase, _)| phrase)
                .collect(),
        )
    }
}
