//! Makes the input and the answer of a test.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Attempt, Contestant, Jury, Role, Rules, Work, build_error};
use crate::declaration::RandomError;
use crate::diagnostic::Diagnostic;
use crate::engine::cache::Cache;
use crate::engine::{Arg, Call, Collect, Data, Demand, Digest, Parts, Record, Run, Task, Worker};
use crate::judge::{self, Sketch};
use crate::problem::{
    AnswerSource, Comparison, Content, DerivedInput, Generation, InputSource, RandomInput, Test,
};
use crate::sandbox::Exit;

/// Everything waits for inputs, and then for answers, so they go first.
const GENERATOR_HEAD_START: Duration = Duration::from_secs(200);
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

/// A drawn input, or why there can be none.
#[derive(Serialize, Deserialize)]
struct Drawn(Result<Data, String>);

impl Record for Drawn {
    fn attach(&mut self, cache: &Cache) -> bool {
        self.0.as_mut().map_or(true, |data| data.attach(cache))
    }
}

impl Record for Sketch {}

impl Jury {
    pub async fn load(&self, content: &Content) -> Result<Data, Diagnostic> {
        self.engine.load(&self.hashes, content).await
    }

    /// The input of the test called `name`.
    pub async fn input(&self, name: &str, source: &InputSource) -> Result<Data, Diagnostic> {
        match source {
            InputSource::Stored(content) => self.load(content).await,
            InputSource::Generated(generation) => {
                self.generated(name, generation, Call::default()).await
            }
            InputSource::Random(random) => self.draw(name, random).await,
            InputSource::Derived(derived) => Box::pin(self.derive(name, derived)).await,
        }
    }

    /// Runs a generator once more; with `next_second`, when the clock has moved on.
    pub async fn generate_again(
        &self,
        name: &str,
        generation: &Generation,
        next_second: bool,
    ) -> Result<Data, Diagnostic> {
        self.generated(
            name,
            generation,
            Call {
                attempt: 1,
                next_second,
                ..Call::default()
            },
        )
        .await
    }

    pub async fn case(&self, test: &Test) -> Result<Case, Diagnostic> {
        self.case_with_input(test, self.input(&test.name, &test.input).await?)
            .await
    }

    pub async fn case_with_input(&self, test: &Test, input: Data) -> Result<Case, Diagnostic> {
        let mut source = &test.answer;
        let answer = loop {
            match (source, &test.input) {
                (AnswerSource::Stored(content), _) => break self.load(content).await?,
                (AnswerSource::Solution(solution), _) => {
                    break self.answer_by(*solution, &test.name, &input).await?;
                }
                (
                    AnswerSource::GeneratorFile { file, otherwise },
                    InputSource::Generated(generation),
                ) => {
                    match self
                        .batch(&test.name, generation, Call::default())
                        .await?
                        .files
                        .get(file)
                    {
                        Some(answer) => break answer.clone(),
                        None => source = otherwise,
                    }
                }
                (AnswerSource::GeneratorFile { otherwise, .. }, _) => source = otherwise,
            }
        };
        let comparison = test.comparison.unwrap_or(self.problem.judging.comparison);
        Ok(Case {
            name: test.name.clone(),
            input,
            answer,
            comparison,
            checker_args: test.checker_args.clone(),
        })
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
                .map_err(|failure| build_error(program, failure))
        };
        self.answerers.get(solution, enter).await
    }

    async fn answer_by(
        &self,
        solution: usize,
        name: &str,
        input: &Data,
    ) -> Result<Data, Diagnostic> {
        let judging = &self.problem.judging;
        if judging.interactor.is_some() && judging.checker.is_none() {
            return Ok(Data::from_bytes([]));
        }
        let answerer = self.answerer(solution).await?;
        if let Some(interactor) = &judging.interactor {
            return Box::pin(self.interactor_output(interactor, &answerer, name, input)).await;
        }
        let solved = self
            .solve(
                &answerer,
                name,
                input,
                Attempt {
                    head_start: ANSWER_HEAD_START,
                    ..Attempt::default()
                },
            )
            .await?;
        let Some((verdict, why)) = solved.failure else {
            return Ok(solved.output);
        };
        let program = &self.problem.solutions[solution].program;
        Err(Diagnostic::error(format!(
            "{} gets {verdict} on {name}, so the test has no answer\n{why}",
            program.name
        ))
        .in_file(&program.path))
    }

    /// A summary of an answer that survives changes in the last digits of its numbers.
    pub async fn sketch(&self, case: &Case) -> Result<Sketch, Diagnostic> {
        let parts = || Parts::new("sketch").with("the problem's name", &self.problem.name);
        let series = self
            .series(Work::Sketch, "summarise an answer", parts)
            .await;
        let task = Task {
            key: case.answer.digest(),
            subject: &case.name,
            demand: Demand::reading(case.answer.len()),
        };
        let prepare = || {
            let answer = case.answer.clone();
            move |_: &mut Worker| {
                Sketch::of(&mut answer.open()?)
                    .and_then(|sketch| answer.check_unchanged().map(|()| sketch))
            }
        };
        Ok(self.engine.perform(&series, task, prepare).await?.value)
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
        Ok(generation
            .files
            .iter()
            .find_map(|file| run.files.get(file))
            .unwrap_or(&run.stdout)
            .clone())
    }

    async fn batch(
        &self,
        name: &str,
        generation: &Generation,
        call: Call,
    ) -> Result<Arc<Run>, Diagnostic> {
        let Generation {
            generator,
            args,
            retries,
            constants,
            ..
        } = generation;
        let key = Digest::of(&(generator, args, retries, constants, call.attempt));
        let call = Call {
            collect: Collect::Under(vec![String::new()]),
            ..call
        };
        self.batches
            .get(key, async || {
                self.run_generator(name, generation, call)
                    .await
                    .map(Arc::new)
            })
            .await
    }

    async fn run_generator(
        &self,
        name: &str,
        generation: &Generation,
        call: Call,
    ) -> Result<Run, Diagnostic> {
        let runner = self
            .runner(
                Role::Generator(generation.generator),
                generation.constants.as_deref(),
            )
            .await?;
        let mut failure = String::new();
        for args in [&generation.args].into_iter().chain(&generation.retries) {
            let call = Call {
                args: args.iter().cloned().map(Arg::Text).collect(),
                head_start: GENERATOR_HEAD_START,
                ..call.clone()
            };
            let run = self.run(&runner, name, call).await?.value;
            if run.outcome.exit == Exit::Code(0) && run.outcome.exceeded.is_none() {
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

    async fn draw(&self, name: &str, random: &RandomInput) -> Result<Data, Diagnostic> {
        let RandomInput {
            declaration,
            version,
            seed,
        } = random.clone();
        let key = Digest::of(&(declaration.fingerprint(), version, seed));
        let write = move |mut out: &mut dyn Write| match declaration.random(version, seed, &mut out)
        {
            Err(RandomError::Io(error)) => Err(error),
            drawn => Ok(drawn.map(drop).map_err(|refusal| refusal.to_string())),
        };
        self.make(name, key, write).await
    }

    async fn derive(&self, name: &str, derived: &Arc<DerivedInput>) -> Result<Data, Diagnostic> {
        let (base, derived) = (self.input(name, &derived.base).await?, derived.clone());
        let steps: Vec<String> = derived.steps.iter().map(ToString::to_string).collect();
        let key = Digest::of(&(
            derived.declaration.fingerprint(),
            derived.version,
            base.digest(),
            steps,
        ));
        let write = move |out: &mut dyn Write| {
            let mut input = base.head(base.len() as usize)?;
            for step in &derived.steps {
                let Some(next) = derived.declaration.apply(derived.version, step, &input) else {
                    return Ok(Err(format!(
                        "the step `{step}` gives no valid input; is the input before it valid?"
                    )));
                };
                input = next;
            }
            out.write_all(&input).map(Ok)
        };
        self.make(name, key, write).await
    }

    /// The input that `write` writes in this process, unless it gives a reason why there is none.
    async fn make(
        &self,
        name: &str,
        key: Digest,
        write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), String>> + Send + 'static,
    ) -> Result<Data, Diagnostic> {
        let parts = || Parts::new("draw").with("the problem's name", &self.problem.name);
        let series = self.series(Work::Draw, "draw an input", parts).await;
        let work = move |worker: &mut Worker| -> io::Result<Drawn> {
            let mut out = BufWriter::new(worker.data_writer());
            if let Err(refusal) = write(&mut out)? {
                return Ok(Drawn(Err(refusal)));
            }
            let written = out.into_inner().map_err(io::IntoInnerError::into_error)?;
            Ok(Drawn(Ok(written.finish()?)))
        };
        let demand = Demand {
            duration: GENERATOR_HEAD_START,
            ..Demand::default()
        };
        let task = Task {
            key,
            subject: name,
            demand,
        };
        let drawn = self.engine.perform(&series, task, || work).await?.value;
        drawn.0.map_err(|refusal| {
            Diagnostic::error(format!("{name} cannot be generated: {refusal}"))
                .in_file(&self.problem.spec)
        })
    }
}
