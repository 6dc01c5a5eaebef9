//! The actions of one problem: generate, validate, solve and check, on the engine.
//!
//! Each program is built when it is first needed. An `Err` means that the jury's own programs or
//! setter failed, and is never a solution's fault.

mod attachments;
mod cases;
mod checking;
mod contestant;
mod dialogue;
mod grading;
mod headers;
mod judging;
mod making;
mod samples;
mod validation;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

pub use cases::Case;
pub use contestant::{Attempt, Contestant, Rules, Unbuilt};
pub use judging::{Judgement, TRANSCRIPT_BYTES};
pub use validation::Validity;

use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::{
    BuildFailure, Call, Digest, Done, Engine, Executable, Launch, Mode, OnceMap, Parts, Run,
    Runner, Series,
};
use crate::problem::{Aggregate, Problem};
use crate::program::{Constants, Program, variables};
use crate::sandbox::Limits;
use crate::units::MIB;

const JURY_MEMORY: u64 = 4096 * MIB;
const JURY_OUTPUT: u64 = 4096 * MIB;

pub struct Jury {
    engine: Arc<Engine>,
    problem: Arc<Problem>,
    /// Whether runs are cached. Builds always are.
    remember: bool,
    runners: OnceMap<(Role, Option<Digest>), Result<Arc<Runner>, Diagnostic>>,
    /// The solutions that write answers.
    answerers: OnceMap<usize, Result<Arc<Contestant>, Diagnostic>>,
    /// Runs of generators that write files, which several tests may share.
    batches: OnceMap<Digest, Result<Arc<Run>, Diagnostic>>,
    /// Work done in process, by what it depends on.
    series: OnceMap<Work, Arc<Series>>,
    hashes: Series,
    build_micros: AtomicU64,
    run_micros: AtomicU64,
}

/// A jury program, by its index where there are several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Generator(usize),
    Validator(usize),
    AnswerValidator(usize),
    Checker,
    /// Or the manager.
    Interactor,
    Scorer(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Work {
    Compare,
    Draw,
    Probe,
    Validate(usize),
}

/// The error for a program that could not be built.
pub fn build_error(program: &Program, failure: BuildFailure) -> Diagnostic {
    let name = &program.name;
    let error = match failure {
        BuildFailure::Rejected(message) => {
            let lacks_testlib = message.contains("testlib.h")
                && !program.files.iter().any(|file| file.is_testlib());
            let macro_help = "each of [constants] is a macro in C and C++: use it as it is, or \
                              give your own name another spelling";
            let help = "get testlib.h from github.com/MikeMirzayanov/testlib, and put it beside \
                        the program or in a folder that `include` in setter.toml names";
            Diagnostic {
                help: lacks_testlib
                    .then_some(help)
                    .or(message.contains("<command-line>").then_some(macro_help))
                    .map(String::from),
                ..Diagnostic::error(format!("{name} does not compile\n{message}"))
            }
        }
        BuildFailure::Missing { tool, install } => {
            Diagnostic::error(format!("{name} needs `{tool}`, which is not installed"))
                .help(install)
        }
        BuildFailure::Internal(why) => {
            Diagnostic::error(format!("setter could not build {name}: {why}"))
        }
    };
    error.in_file(&program.path)
}

/// The same, but where `may_be_missing` a compiler that is not installed leaves it not checked.
fn unbuilt_error(program: &Program, failure: BuildFailure, may_be_missing: bool) -> Diagnostic {
    let severity = match failure {
        BuildFailure::Missing { .. } if may_be_missing => Severity::NotChecked,
        _ => Severity::Error,
    };
    build_error(program, failure).with_severity(severity)
}

impl Jury {
    pub fn new(engine: Arc<Engine>, problem: Arc<Problem>) -> Jury {
        Jury::with_memory(engine, problem, true)
    }

    /// A jury for searches: its runs are neither looked up nor stored.
    pub fn forgetful(engine: Arc<Engine>, problem: Arc<Problem>) -> Jury {
        Jury::with_memory(engine, problem, false)
    }

    fn with_memory(engine: Arc<Engine>, problem: Arc<Problem>, remember: bool) -> Jury {
        let place = std::path::absolute(&problem.path).unwrap_or_default();
        let parts = Parts::new("hash").with("its place", place.as_os_str());
        let label = format!("hash a file of {}", problem.path.display());
        Jury {
            hashes: engine.series(label, parts, true),
            engine,
            problem,
            remember,
            runners: OnceMap::default(),
            answerers: OnceMap::default(),
            batches: OnceMap::default(),
            series: OnceMap::default(),
            build_micros: AtomicU64::new(0),
            run_micros: AtomicU64::new(0),
        }
    }

    pub fn problem(&self) -> &Arc<Problem> {
        &self.problem
    }

    pub fn engine(&self) -> &Arc<Engine> {
        &self.engine
    }

    /// The CPU time of the builds and of the runs that it has needed so far, whether cached or not.
    pub fn cost(&self) -> [Duration; 2] {
        [&self.build_micros, &self.run_micros]
            .map(|micros| Duration::from_micros(micros.load(Ordering::Relaxed)))
    }

    fn spend(total: &AtomicU64, cpu: Duration) {
        total.fetch_add(cpu.as_micros() as u64, Ordering::Relaxed);
    }

    /// Builds a program with no constants, apart from any role.
    pub async fn build(
        &self,
        program: &Program,
        mode: Mode,
    ) -> Result<Arc<Executable>, Diagnostic> {
        let built = self.engine.build(program, mode, None).await;
        built.map_err(|failure| build_error(program, failure))
    }

    /// Builds a jury program before anything needs it.
    pub async fn prepare(&self, role: Role) -> Result<(), Diagnostic> {
        self.runner(role, None).await.map(drop)
    }

    /// The program in a role, with any constants of its own.
    fn program(&self, role: Role) -> Option<(&Program, Option<&Constants>)> {
        let problem = &*self.problem;
        let program = match role {
            Role::Generator(index) => &problem.generators[index],
            Role::Validator(index) => {
                let validator = problem.validators[index].program()?;
                return Some((&validator.program, validator.constants.as_deref()));
            }
            Role::AnswerValidator(index) => &problem.answer_validators[index],
            Role::Checker => &problem.judging.checker.as_ref()?.program,
            Role::Interactor => &problem.judging.partner()?.program,
            Role::Scorer(group) => match &problem.scoring.as_ref()?.groups[group].aggregate {
                Aggregate::Scorer { program, .. } => program,
                _ => return None,
            },
        };
        Some((program, None))
    }

    async fn runner(
        &self,
        role: Role,
        constants: Option<&Constants>,
    ) -> Result<Arc<Runner>, Diagnostic> {
        let key = (role, constants.map(Digest::of));
        let open = || self.new_runner(role, constants);
        self.runners.get(key, open).await
    }

    async fn new_runner(
        &self,
        role: Role,
        constants: Option<&Constants>,
    ) -> Result<Arc<Runner>, Diagnostic> {
        let problem = &*self.problem;
        let (program, own) = self.program(role).expect("the problem has this role");
        let constants = constants.or(own).unwrap_or(&problem.constants);
        let mut env = variables(constants);
        let built = self.engine.build(program, Mode::Jury, Some(constants));
        let built = built.await;
        // Much of a package can be checked without these, as long as nobody calls it valid.
        let may_be_missing = problem.is_lenient
            && matches!(
                role,
                Role::Generator(_) | Role::Validator(_) | Role::AnswerValidator(_)
            );
        let executable =
            built.map_err(|failure| unbuilt_error(program, failure, may_be_missing))?;
        Jury::spend(&self.build_micros, executable.build_time);
        let (verb, cpu) = match role {
            Role::Generator(_) => ("generate", problem.limits.generator_time),
            Role::Validator(_) | Role::AnswerValidator(_) => {
                ("validate", problem.limits.generator_time)
            }
            Role::Checker | Role::Interactor => ("check", problem.limits.checker_time),
            Role::Scorer(_) => ("grade", problem.limits.checker_time),
        };
        let mut label = format!("{verb} with {}", program.path.display());
        if let Role::Validator(index) = role {
            env.insert("SETTER_BOUNDS".into(), "1".into());
            if let Some(group) = &problem.validators[index].group {
                label += &format!(" for {group}");
            }
        }
        let limits = Limits {
            cpu,
            wall: cpu + Duration::from_secs(2),
            memory: JURY_MEMORY,
            output: JURY_OUTPUT,
        };
        let launch = Launch {
            executable,
            env,
            limits,
            measured: false,
        };
        let runner = self.engine.runner(label, launch, None, self.remember);
        Ok(Arc::new(runner))
    }

    async fn run(&self, runner: &Runner, name: &str, call: &Call) -> Result<Done<Run>, Diagnostic> {
        let done = self.engine.run(runner, name, call).await;
        let done = done.map_err(|error| {
            Diagnostic::error(format!("setter could not run a program: {error}"))
        })?;
        Jury::spend(&self.run_micros, done.value.outcome.cpu);
        for partner in &done.value.partners {
            Jury::spend(&self.run_micros, partner.outcome.cpu);
        }
        Ok(done)
    }

    /// `describe` gives what the work does, and what it depends on.
    async fn series(&self, work: Work, describe: impl FnOnce() -> (String, Parts)) -> Arc<Series> {
        let open = async || {
            let (verb, parts) = describe();
            let label = format!("{verb} of {}", self.problem.path.display());
            Arc::new(self.engine.series(label, parts, self.remember))
        };
        self.series.get(work, open).await
    }
}
