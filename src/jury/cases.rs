//! Makes the input and the answer of a test.

use std::sync::Arc;
use std::time::Duration;

use super::{Attempt, Contestant, Jury, Role, Rules, unbuilt_error};
use crate::diagnostic::Diagnostic;
use crate::engine::{Arg, Call, Data, Digest, Run};
use crate::judge;
use crate::problem::{AnswerSource, Comparison, Generation, InputSource, Task, Test, Verdict};
use crate::program::Content;

/// Everything waits for inputs, and then for answers, so they go first.
pub const GENERATOR_HEAD_START: Duration = Duration::from_secs(200);
const ANSWER_HEAD_START: Duration = Duration::from_secs(100);

/// A test whose data exists.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: Data,
    pub answer: Data,
    pub comparison: Comparison,
    pub checker_args: Vec<String>,
}

/// A case whose answer a solution wrote.
pub struct Answered {
    /// After a failure, its answer is what the solution printed until then.
    pub case: Case,
    /// The time that answering took; zero in a dialogue, where only judging tells it.
    pub cpu: Duration,
    pub failure: Option<(Verdict, String)>,
}

impl Jury {
    pub async fn load(&self, content: &Content) -> Result<Data, Diagnostic> {
        self.engine.load(&self.hashes, content).await
    }

    pub(super) async fn load_all(
        &self,
        files: &[(String, Content)],
    ) -> Result<Vec<(String, Data)>, Diagnostic> {
        let mut loaded = Vec::new();
        for (name, content) in files {
            loaded.push((name.clone(), self.load(content).await?));
        }
        Ok(loaded)
    }

    /// The input of the test called `name`.
    pub async fn input(&self, name: &str, source: &InputSource) -> Result<Data, Diagnostic> {
        match source {
            InputSource::Stored(content) => self.load(content).await,
            InputSource::Generated(generation) => {
                Box::pin(self.generated(name, generation, Call::default())).await
            }
            InputSource::Random(random) => Box::pin(self.draw(name, random)).await,
            InputSource::Derived(derived) => Box::pin(self.derive(name, derived)).await,
            InputSource::Framed(framed) => Box::pin(self.frame(name, framed)).await,
        }
    }

    /// Runs a generator once more; with `next_second`, when the clock has moved on.
    pub async fn generate_again(
        &self,
        name: &str,
        generation: &Generation,
        next_second: bool,
    ) -> Result<Data, Diagnostic> {
        let call = Call {
            attempt: 1,
            next_second,
            ..Call::default()
        };
        self.generated(name, generation, call).await
    }

    pub async fn case(&self, test: &Test) -> Result<Case, Diagnostic> {
        self.case_with_input(test, self.input(&test.name, &test.input).await?)
            .await
    }

    pub async fn case_with_input(&self, test: &Test, input: Data) -> Result<Case, Diagnostic> {
        let mut source = &test.answer;
        let answer = loop {
            match source {
                AnswerSource::Stored(content) => break self.load(content).await?,
                AnswerSource::Solution(_) if !self.needs_answers() => break Data::empty(),
                AnswerSource::Solution(index) => {
                    return self.answered_by(*index, test, input).await;
                }
                AnswerSource::GeneratorFile { file, otherwise } => {
                    if let InputSource::Generated(generation) = &test.input {
                        let run = Box::pin(self.batch(&test.name, generation, Call::default()));
                        if let Some(answer) = run.await?.files.get(file) {
                            break answer.clone();
                        }
                    }
                    source = otherwise;
                }
            }
        };
        Ok(Case {
            answer,
            ..self.unanswered(&test.name, input, Some(test))
        })
    }

    /// A case with an empty answer, which is judged by the same rules as the test `like`.
    pub fn unanswered(&self, name: &str, input: Data, like: Option<&Test>) -> Case {
        let mut case = Case {
            name: name.to_owned(),
            input,
            answer: Data::empty(),
            comparison: self.problem.judging.comparison,
            checker_args: Vec::new(),
        };
        if let Some(test) = like {
            case.comparison = test.comparison.unwrap_or(case.comparison);
            case.checker_args = test.checker_args.clone();
        }
        case
    }

    /// Whether anything reads an answer that a solution writes. Where an interactor or a manager
    /// has the last word, only a stored answer is not empty.
    pub fn needs_answers(&self) -> bool {
        let judging = &self.problem.judging;
        judging.partner().is_none() || judging.checker.is_some()
    }

    /// The case of an input that has no stored answer: the one rule for what its answer is.
    pub async fn case_for(
        &self,
        name: &str,
        input: Data,
        like: Option<&Test>,
        answerer: &Contestant,
        attempt: Attempt,
    ) -> Result<Answered, Diagnostic> {
        let mut case = self.unanswered(name, input, like);
        let (mut cpu, mut failure) = (Duration::ZERO, None);
        match &self.problem.judging.task {
            _ if !self.needs_answers() => {}
            Task::Communication(communication) => {
                let pass =
                    Box::pin(self.communicate(communication, answerer, &case, attempt)).await?;
                (case.answer, cpu, failure) = (pass.output, pass.outcome.cpu, pass.ruled.err());
            }
            Task::Interactive(interactor) => {
                case.answer =
                    Box::pin(self.answer_in_dialogue(interactor, answerer, &case)).await?;
            }
            Task::Batch | Task::OutputOnly => {
                let solved = self.solve(answerer, name, &case.input, attempt).await?;
                (case.answer, cpu, failure) = (solved.output, solved.outcome.cpu, solved.failure);
            }
        }
        Ok(Answered { case, cpu, failure })
    }

    /// One of the problem's solutions as it writes answers. Judging this very contestant reuses
    /// those runs.
    pub async fn answerer(&self, solution: usize) -> Result<Arc<Contestant>, Diagnostic> {
        let enter = async || {
            let program = &self.problem.solutions[solution].program;
            let rules = Rules {
                insist: true,
                ..Rules::of(&self.problem)
            };
            self.contestant(program, rules)
                .await
                .map(Arc::new)
                .map_err(|failure| unbuilt_error(program, failure, self.problem.is_lenient))
        };
        self.answerers.get(solution, enter).await
    }

    async fn answered_by(
        &self,
        solution: usize,
        test: &Test,
        input: Data,
    ) -> Result<Case, Diagnostic> {
        let (name, answerer) = (&test.name, self.answerer(solution).await?);
        let attempt = Attempt {
            head_start: ANSWER_HEAD_START,
            ..Attempt::default()
        };
        let answered = self.case_for(name, input, Some(test), &answerer, attempt);
        let Answered { case, failure, .. } = answered.await?;
        let Some((verdict, why)) = failure else {
            return Ok(case);
        };
        let program = &self.problem.solutions[solution].program;
        let who = &program.name;
        let message = format!("{who} gets {verdict} on {name}, so the test has no answer\n{why}");
        Err(Diagnostic::error(message).in_file(&program.path))
    }

    async fn generated(
        &self,
        name: &str,
        generation: &Generation,
        call: Call,
    ) -> Result<Data, Diagnostic> {
        if generation.files.is_empty() {
            return Ok(self.run_generator(name, generation, call).await?.stdout);
        }
        let run = self.batch(name, generation, call).await?;
        let written = generation.files.iter().find_map(|file| run.files.get(file));
        Ok(written.unwrap_or(&run.stdout).clone())
    }

    async fn batch(
        &self,
        name: &str,
        generation: &Generation,
        call: Call,
    ) -> Result<Arc<Run>, Diagnostic> {
        let commands = (generation.generator, &generation.args, &generation.retries);
        let key = Digest::of(&(commands, &generation.constants, call.attempt));
        let call = Call {
            collect: vec![String::new()],
            ..call
        };
        let run = async || Ok(Arc::new(self.run_generator(name, generation, call).await?));
        self.batches.get(key, run).await
    }

    async fn run_generator(
        &self,
        name: &str,
        generation: &Generation,
        call: Call,
    ) -> Result<Run, Diagnostic> {
        let role = Role::Generator(generation.generator);
        let runner = self.runner(role, generation.constants.as_deref()).await?;
        let (files, mut failure) = (self.load_all(&generation.reads).await?, String::new());
        for args in [&generation.args].into_iter().chain(&generation.retries) {
            let call = Call {
                args: args.iter().cloned().map(Arg::Text).collect(),
                files: files.clone(),
                head_start: GENERATOR_HEAD_START,
                ..call.clone()
            };
            let run = self.run(&runner, name, &call).await?.value;
            if run.outcome.exited_with(&[0]) {
                return Ok(run);
            }
            failure = judge::jury_failure(&run.outcome);
        }
        let program = &self.problem.generators[generation.generator];
        let message = format!("{} fails to generate {name}\n{failure}", program.name);
        Err(Diagnostic::error(message)
            .in_file(&program.path)
            .help(format!("its arguments were: {}", generation.args.join(" "))))
    }
}
