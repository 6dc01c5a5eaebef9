//! Gets an evaluator ready: builds the jury's programs, makes the tests' inputs, and finds out what
//! the spec does not say.

use std::sync::Arc;

use futures::executor::block_on;
use futures::future::join3;

use super::{Evaluated, Evaluator, Progress};
use crate::declaration::{Declaration, RANDOM_VERSION, Size, Step};
use crate::diagnostic::Diagnostic;
use crate::engine::{Data, Engine, join_all};
use crate::jury::{Jury, Role};
use crate::problem::{AnswerSource, InputCheck, InputSource, Problem, Test};
use crate::search::Input;
use crate::search::answer::Vocabulary;
use crate::search::command::Command;
use crate::search::domain::Domain;
use crate::search::infer::{self, Guess};
use crate::search::schedule::Threads;

impl Evaluator {
    /// For the whole problem, as if it did not have the tests in `replaced`.
    pub fn open(
        engine: Arc<Engine>,
        problem: Arc<Problem>,
        replaced: &[usize],
        progress: Arc<Progress>,
    ) -> Result<Evaluator, Diagnostic> {
        progress.enter("building");
        let Some(reference) = problem.reference else {
            let error = Diagnostic::error("this problem has no accepted solution to write answers");
            return Err(error.in_file(&problem.spec));
        };
        let program = &problem.solutions[reference].program;
        if program.is_outputs() {
            let error = Diagnostic::error(format!(
                "{} is a folder of outputs, so it cannot answer a new input",
                program.name
            ));
            return Err(error
                .in_file(&problem.spec)
                .help("make a program the reference"));
        }
        let jury = Arc::new(Jury::forgetful(engine.forking(), problem.clone()));
        let ordinary_jury = Arc::new(Jury::forgetful(engine.clone(), problem.clone()));
        let cached_jury = Arc::new(Jury::new(engine.clone(), problem.clone()));
        let make_input = async |(index, test): (usize, &Test)| {
            if replaced.contains(&index) {
                return Ok(None);
            }
            let data = cached_jury.input(&test.name, &test.input).await?;
            Ok(Some(input_of(&problem, test, data)))
        };
        let (answerer, built, inputs) = block_on(join3(
            jury.answerer(reference),
            join_all(roles(&problem).into_iter().map(|role| jury.prepare(role))),
            join_all(problem.tests.iter().enumerate().map(make_input)),
        ));
        built.into_iter().collect::<Result<(), _>>()?;
        let mut evaluator = Evaluator {
            test_inputs: inputs.into_iter().collect::<Result<_, Diagnostic>>()?,
            reference: answerer?,
            vocabulary: Arc::new(Vocabulary::of(program)),
            most_inputs: u64::MAX,
            domain: Arc::new(Domain::whole(&problem)),
            threads: Threads(engine.jobs()),
            can_answer: true,
            may_skip_validators: Arc::default(),
            left_out: Arc::default(),
            error: Arc::default(),
            progress,
            jury,
            ordinary_jury,
            cached_jury,
            problem,
        };
        evaluator.can_answer = !evaluator.needs_stored_answers();
        let evaluator = evaluator.within(Domain::whole(&evaluator.problem));
        evaluator.error()?;
        Ok(evaluator)
    }

    /// The same for another domain.
    pub(in crate::search) fn within(&self, mut domain: Domain) -> Evaluator {
        if domain.declaration.is_none() && !domain.validators.is_empty() && self.can_answer {
            self.progress.enter("guessing a declaration");
            let mut undeclared = self.clone();
            undeclared.domain = Arc::new(Domain {
                validators: domain.validators.clone(),
                tests: domain.tests.clone(),
                ..Domain::default()
            });
            domain.guess = infer::guess(&undeclared);
            let declaration = domain.guess.as_ref().and_then(Guess::declaration);
            domain.declaration = declaration.map(Arc::new);
        }
        let as_cases = domain.declaration.as_deref();
        if let Some(as_cases) = as_cases.and_then(Declaration::with_lines_as_cases)
            && self.answers_each_line_alone(&as_cases)
        {
            domain.declaration = Some(Arc::new(as_cases));
        }
        Evaluator {
            domain: Arc::new(domain),
            ..self.clone()
        }
    }

    /// Whether the reference passes a test with its stored answer, and fails it as a new input.
    fn needs_stored_answers(&self) -> bool {
        if self.problem.judging.partner().is_none() {
            return false;
        }
        let is_stored =
            |test: usize| matches!(self.problem.tests[test].answer, AnswerSource::Stored(_));
        let stored = self.tests().filter(|&(test, _)| is_stored(test));
        let Some((test, input)) = stored.min_by_key(|(_, input)| input.len()) else {
            return false;
        };
        let as_new = self.answer(input, Some(test));
        matches!(as_new, Some(Err(_))) && matches!(self.evaluate_test(test), Evaluated::Valid(_))
    }

    /// Whether the lines of an input are cases. The layout cannot tell them from a list, but the
    /// reference can: it then answers each line as it would if that were the only one.
    fn answers_each_line_alone(&self, as_cases: &Declaration) -> bool {
        const SAMPLES: usize = 3;
        let lines_of_answer = |bytes: Vec<u8>| {
            let (case, _) = self.answer(&Input::plain(bytes), self.model_test())?.ok()?;
            let text = case.answer.text(1 << 12).ok()?;
            Some(Vec::from_iter(
                text.lines().map(|line| self.vocabulary.read(line).id),
            ))
        };
        let mut agreed = 0;
        for seed in 0..20 {
            let step = Step::Draw(Size::Small, seed);
            let whole = as_cases
                .apply(RANDOM_VERSION, &step, &[])
                .unwrap_or_default();
            let cases = as_cases.split(&whole).unwrap_or_default();
            if cases.len() < 2 {
                continue;
            }
            let together = lines_of_answer(whole).unwrap_or_default();
            if together.len() != cases.len() {
                return false;
            }
            for (case, line) in cases.into_iter().zip(together).rev().take(3) {
                if lines_of_answer(case) != Some(vec![line]) {
                    return false;
                }
            }
            agreed += 1;
            if agreed == SAMPLES {
                return true;
            }
        }
        false
    }
}

/// The jury's programs that a search runs.
fn roles(problem: &Problem) -> Vec<Role> {
    let mut roles = Vec::new();
    for (index, validator) in problem.validators.iter().enumerate() {
        if matches!(validator.check, InputCheck::Program(_)) {
            roles.push(Role::Validator(index));
        }
    }
    for template in &problem.search.recipes {
        roles.push(Role::Generator(template.generator));
    }
    if problem.judging.checker.is_some() {
        roles.push(Role::Checker);
    }
    if problem.judging.partner().is_some() {
        roles.push(Role::Interactor);
    }
    roles
}

fn input_of(problem: &Problem, test: &Test, data: Data) -> Input {
    match &test.input {
        InputSource::Generated(run) if run.constants.is_none() => {
            let command = Command::of_test(run.generator, &run.args, &problem.search.recipes);
            Input::generated(data, command)
        }
        _ => Input { data, origin: None },
    }
}
