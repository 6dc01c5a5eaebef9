//! Runs a problem's programs on the inputs of a search, from any thread.
//!
//! For speed, a run on a short input is a fork of a program that was started once. A fork could
//! carry state over from an earlier one, so an ordinary run confirms each failure.
//!
//! When one of the jury's programs or setter itself fails, the first such error is kept. The method
//! that met it gives `None`, every search ends, and [`Evaluator::error`] gives the error.

mod evaluate;
mod open;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use futures::executor::block_on;
use generators::Rng;

pub use evaluate::{Evaluated, PARSED_BYTES};

use super::Input;
use super::answer::Vocabulary;
use super::candidate::Candidate;
use super::command::Command;
use super::domain::Domain;
use super::feature::Feature;
use super::infer::Guess;
use super::profile;
use super::schedule::{Budget, Threads, Turn};
use crate::declaration::Declaration;
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::Data;
use crate::judge::Score;
use crate::jury::{Attempt, Case, Contestant, Judgement, Jury, Rules, Validity, build_error};
use crate::problem::{Generation, InputCheck, InputSource, Problem, Verdict};
use crate::program::Program;

/// What messages call an input that is no test yet.
const NEW: &str = "a new input";
/// The engine forks no run with a longer input.
const FORKED_BYTES: usize = 64 << 10;

/// A copy shares everything with the original, and may be given another domain.
#[derive(Clone)]
pub struct Evaluator {
    pub problem: Arc<Problem>,
    /// A search ends after this many valid inputs, though there be time left.
    pub most_inputs: u64,
    pub(super) domain: Arc<Domain>,
    /// Runs new inputs, by forking where it can, and stores nothing.
    pub(super) jury: Arc<Jury>,
    /// The same with no forks, to confirm what those find.
    ordinary_jury: Arc<Jury>,
    /// Runs the problem's tests, with the results that `verify` has stored.
    pub(super) cached_jury: Arc<Jury>,
    pub(super) threads: Threads,
    pub(super) progress: Arc<Progress>,
    /// The input of each test; `None` for a test that is being replaced.
    pub(super) test_inputs: Arc<[Option<Input>]>,
    /// Not so where an interactor needs stored answers, which nothing can write.
    pub can_answer: bool,
    pub(super) reference: Arc<Contestant>,
    vocabulary: Arc<Vocabulary>,
    /// Set by a search that validates its finds itself, and wants to try more inputs instead.
    pub(super) may_skip_validators: Arc<AtomicBool>,
    /// Why listed solutions were left out.
    left_out: Arc<Mutex<Vec<Diagnostic>>>,
    error: Arc<OnceLock<Diagnostic>>,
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

/// A solution that does not earn all the points of a valid input.
#[derive(Clone)]
pub struct Failure {
    pub input: Input,
    pub solution: String,
    pub verdict: Verdict,
    /// What it earns, if it is accepted.
    pub score: Option<Score>,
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

impl Evaluator {
    pub(super) fn declaration(&self) -> Option<&Declaration> {
        self.domain.declaration.as_deref()
    }

    /// The declaration that was inferred from the tests, if the problem has none.
    pub fn guess(&self) -> Option<&Guess> {
        self.domain.guess.as_ref()
    }

    /// The same with ordinary runs only.
    pub(super) fn without_forks(&self) -> Evaluator {
        Evaluator {
            jury: self.ordinary_jury.clone(),
            ..self.clone()
        }
    }

    /// Whether a run on this input may have been a fork, which needs confirming.
    pub(super) fn may_fork(&self, input: &Input) -> bool {
        !Arc::ptr_eq(&self.jury, &self.ordinary_jury)
            && self.problem.judging.partner().is_none()
            && input.len() <= FORKED_BYTES
    }

    /// Whether anything tells a valid input from an invalid one.
    pub fn can_validate(&self) -> bool {
        !self.domain.validators.is_empty()
    }

    /// The domain's tests, each with its input.
    pub(super) fn tests(&self) -> impl Iterator<Item = (usize, &Input)> {
        let tests = self.domain.tests.iter();
        tests.filter_map(|&test| Some((test, self.test_inputs[test].as_ref()?)))
    }

    pub(super) fn error(&self) -> Result<(), Diagnostic> {
        match self.error.get() {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }

    /// Keeps the error, if there is one, which ends the search.
    pub(super) fn or_end<T>(&self, result: Result<T, impl Into<Diagnostic>>) -> Option<T> {
        result.map_err(|error| self.error.set(error.into())).ok()
    }

    /// A budget of `time` from now.
    pub(super) fn budget(&self, time: Duration) -> Budget<'_> {
        Budget::new(time, &self.progress.inputs, self.most_inputs)
    }

    /// Takes turns on every thread, until the budget is spent, the work is done or an error comes.
    pub(super) fn take_turns(
        &self,
        budget: Budget,
        rng: &mut Rng,
        turn: impl Fn(&mut Rng) -> Turn + Sync,
    ) {
        self.threads
            .until(budget, rng, |rng| match self.error.get() {
                Some(_) => Turn::Exhausted,
                None => turn(rng),
            });
    }

    /// Builds a program that the user has named.
    pub(super) fn contestant(&self, program: &Program) -> Result<Contestant, Diagnostic> {
        let entered = block_on(self.jury.contestant(program, Rules::of(&self.problem)));
        entered.map_err(|failure| build_error(program, failure))
    }

    /// Builds listed solutions side by side. Those that cannot run here are left out.
    pub(super) fn listed(&self, solutions: &[usize]) -> Vec<(usize, Contestant)> {
        let rules = Rules::of(&self.problem);
        let (ready, unbuilt) = block_on(self.jury.contestants(solutions, &rules));
        let mut left_out = self.left_out.lock().unwrap();
        for why in unbuilt {
            // Whether a solution is meant not to compile is for `verify` to say.
            let finding = Diagnostic {
                severity: Severity::NotChecked,
                ..why.finding
            };
            if !left_out.contains(&finding) {
                left_out.push(finding);
            }
        }
        ready
    }

    /// The listed solutions that have been left out since the last call, and why.
    pub fn take_left_out(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.left_out.lock().unwrap())
    }

    /// `None` if the generator refuses these arguments.
    pub(super) fn generate(&self, command: Command) -> Option<Input> {
        let generation = Generation::new(command.generator, command.args.clone());
        let data = block_on(self.jury.input(NEW, &InputSource::Generated(generation))).ok()?;
        Some(Input::generated(data, command))
    }

    pub(super) fn judge(&self, contestant: &Contestant, case: &Case) -> Option<Judgement> {
        let attempt = Attempt::default();
        self.or_end(block_on(self.jury.judge(contestant, case, attempt)))
    }

    /// The test whose points and checker arguments a new input gets.
    fn model_test(&self) -> Option<usize> {
        self.domain.tests.last().copied()
    }

    pub(super) fn earns_all_points(&self, judgement: &Judgement) -> bool {
        judgement.is_full(&self.problem, self.model_test())
    }

    /// How a solution fails on an input, if it does. Ordinary runs confirm both the answer and that.
    pub(super) fn failure(&self, contestant: &Contestant, on: &Candidate) -> Option<Failure> {
        let attempt = Attempt {
            transcript: self.problem.judging.takes_turns(),
            ..Attempt::default()
        };
        let judgement = self.or_end(block_on(self.jury.judge(contestant, &on.case, attempt)))?;
        if self.earns_all_points(&judgement) {
            return None;
        }
        if self.may_fork(&on.input) {
            let (ordinary, mut on) = (self.without_forks(), on.clone());
            if !on.is_test {
                (on.case, _) = ordinary.answer(&on.input, self.model_test())?.ok()?;
            }
            return ordinary.failure(contestant, &on);
        }
        Some(Failure {
            input: on.input.clone(),
            solution: contestant.name.clone(),
            verdict: judgement.verdict,
            score: judgement.score,
            message: judgement.message,
            output: judgement.output,
            answer: (!attempt.transcript).then(|| on.case.answer.clone()),
        })
    }

    pub(super) fn is_valid(&self, input: &Input) -> bool {
        self.validate(input).is_some()
    }

    /// The bounds that an input reaches, or `None` if it is not in the domain.
    fn validate(&self, input: &Input) -> Option<Vec<Feature>> {
        let Some(ends) = self.ask_validators(&self.domain.validators, input) else {
            self.domain.has_rejected.store(true, Ordering::Relaxed);
            return None;
        };
        let (mut named, mut reached) = (self.domain.bounds.lock().unwrap(), Vec::new());
        for (end, is_reached) in ends {
            if is_reached {
                reached.push(end.clone());
            }
            named.insert(end);
        }
        Some(reached)
    }

    /// The ends of the ranges that they name, each with whether it is reached. `None` if one of
    /// them rejects the input.
    pub(super) fn ask_validators(
        &self,
        validators: &[usize],
        input: &Input,
    ) -> Option<Vec<(Feature, bool)>> {
        let is_declared = |&index: &usize| {
            matches!(
                self.problem.validators[index].check,
                InputCheck::Declared(_)
            )
        };
        let (declared, programs): (Vec<usize>, Vec<usize>) =
            validators.iter().copied().partition(is_declared);
        let mut ends = Vec::new();
        // The last declaration is the narrowest, and holds all the constraints of the others.
        for &validator in declared.last().into_iter().chain(&programs) {
            let validity = block_on(self.jury.validate(validator, NEW, &input.data));
            let Validity::Valid(bounds) = self.or_end(validity)? else {
                return None;
            };
            // A program beside a declaration names the same bounds in other words.
            if ends.is_empty() {
                ends = bounds.iter().flat_map(profile::ends).collect();
            }
        }
        Some(ends)
    }

    /// The subtasks that an input belongs in.
    pub fn subtasks_of(&self, input: &Input) -> Vec<String> {
        let general = self.problem.general_validators();
        let mut names = Vec::new();
        for mut domain in Domain::subtasks(&self.problem) {
            domain.validators.retain(|index| !general.contains(index));
            if self.ask_validators(&domain.validators, input).is_some() {
                names.extend(domain.subtask);
            }
        }
        names
    }
}
