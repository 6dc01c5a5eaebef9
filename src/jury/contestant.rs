//! A solution under its limits, and its runs.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_lock::OnceCell;

use super::{Jury, unbuilt_error};
use crate::diagnostic::{Diagnostic, Subject};
use crate::engine::{
    Arg, BuildFailure, Call, Data, Executable, Launch, Mode, Run, Runner, join_all,
};
use crate::judge;
use crate::problem::{Problem, Verdict};
use crate::program::{Program, Variables};
use crate::sandbox::{Limit, Limits, Outcome};
use crate::units::MIB;

/// A busy machine is taken to slow a run by less than this.
const CROWDING: f64 = 1.5;
/// Sanitizers slow a program, and keep freed memory.
const SANITIZED_SLOWDOWN: u32 = 10;

/// How a solution is built and run.
#[derive(Clone, Debug)]
pub struct Rules {
    pub mode: Mode,
    /// Before the language's time factor.
    pub time_limit: Duration,
    /// It is stopped at this many times the limit. A run that ends between the two is repeated alone.
    pub patience: f64,
    /// Whether a run that was stopped is repeated alone too.
    pub insist: bool,
    pub env: Variables,
    /// Whether it runs as on a contestant's own machine, with no secret headers.
    pub at_home: bool,
}

/// A solution that is ready to be judged.
pub struct Contestant {
    pub name: String,
    /// With the language's time factor.
    pub time_limit: Duration,
    pub(super) launch: Launch,
    pub(super) label: String,
    pub(super) runner: Runner,
    /// Its dialogues with the interactor.
    pub(super) dialogues: OnceCell<Runner>,
    insist: bool,
    pub(super) at_home: bool,
    /// For a folder of finished outputs: its file for each test that has one, by the test's name.
    outputs: Option<HashMap<String, String>>,
}

/// A listed solution that cannot run.
pub struct Unbuilt {
    /// Not checked, where this machine only lacks the compiler and the rest can do without it.
    pub finding: Diagnostic,
    /// `CE`, where the compiler rejects it.
    pub verdict: Option<Verdict>,
}

/// What sets one run of a solution on a test apart from another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attempt {
    pub alone: bool,
    /// Another number makes it a new measurement.
    pub number: u32,
    /// Record the dialogue with the interactor.
    pub transcript: bool,
    pub head_start: Duration,
}

/// A run of a solution, before its output is checked.
pub struct Solved {
    pub outcome: Outcome,
    pub output: Data,
    pub failure: Option<(Verdict, String)>,
    pub cached: bool,
}

impl Attempt {
    pub fn alone() -> Attempt {
        Attempt {
            alone: true,
            ..Attempt::default()
        }
    }

    pub fn recorded(transcript: bool) -> Attempt {
        Attempt {
            transcript,
            ..Attempt::default()
        }
    }
}

impl Rules {
    /// For judging under a time limit that is settled.
    pub fn under(problem: &Problem, time_limit: Duration) -> Rules {
        Rules {
            time_limit,
            patience: Rules::patience(problem),
            ..Rules::of(problem)
        }
    }

    pub fn of(problem: &Problem) -> Rules {
        let patience = if problem.limits.derive_time.is_some() {
            1.0
        } else {
            Rules::patience(problem)
        };
        Rules {
            mode: Mode::Normal,
            time_limit: problem.limits.time,
            patience,
            insist: false,
            env: Variables::new(),
            at_home: false,
        }
    }

    /// Enough to tell a slow solution from a busy machine, and to measure the too-slow margin.
    pub fn patience(problem: &Problem) -> f64 {
        problem.limits.too_slow_margin.max(CROWDING)
    }
}

impl Contestant {
    pub fn executable(&self) -> &Arc<Executable> {
        &self.launch.executable
    }

    pub(super) fn failure(&self, outcome: &Outcome) -> Option<(Verdict, String)> {
        judge::failure(
            outcome,
            self.time_limit,
            &self.launch.limits,
            &self.launch.executable.language.out_of_memory,
        )
    }

    /// Whether other work on the machine may be why a run was too slow.
    fn is_in_doubt(&self, outcome: &Outcome) -> bool {
        match outcome.exceeded {
            Some(Limit::Cpu | Limit::Wall) => self.insist,
            _ => outcome.cpu > self.time_limit,
        }
    }
}

impl Jury {
    pub async fn contestant(
        &self,
        program: &Program,
        rules: Rules,
    ) -> Result<Contestant, BuildFailure> {
        let executable = self.engine.build(program, rules.mode, None).await?;
        Jury::spend(&self.build_micros, executable.build_time);
        Ok(self.enter(program, executable, rules))
    }

    /// One of the problem's solutions.
    pub async fn listed(&self, solution: usize, rules: Rules) -> Result<Contestant, Unbuilt> {
        let problem = &self.problem;
        let program = &problem.solutions[solution].program;
        let may_be_missing = problem.reference != Some(solution) || problem.is_lenient;
        self.contestant(program, rules)
            .await
            .map_err(|failure| Unbuilt {
                verdict: matches!(failure, BuildFailure::Rejected(_))
                    .then_some(Verdict::CompileError),
                finding: unbuilt_error(program, failure, may_be_missing)
                    .about(Subject::Solution(program.name.clone())),
            })
    }

    /// Those of the listed solutions that can run here, and why the others cannot.
    pub async fn contestants(
        &self,
        solutions: &[usize],
        rules: &Rules,
    ) -> (Vec<(usize, Contestant)>, Vec<Unbuilt>) {
        let entered = solutions
            .iter()
            .map(|&index| self.listed(index, rules.clone()));
        let (mut ready, mut unbuilt) = (Vec::new(), Vec::new());
        for (&index, entered) in solutions.iter().zip(join_all(entered).await) {
            match entered {
                Ok(contestant) => ready.push((index, contestant)),
                Err(why) => unbuilt.push(why),
            }
        }
        (ready, unbuilt)
    }

    /// A contestant from a program that is built already.
    pub fn enter(
        &self,
        program: &Program,
        executable: Arc<Executable>,
        rules: Rules,
    ) -> Contestant {
        let mut time_limit = rules.time_limit.mul_f64(executable.language.time_factor);
        let mut memory = self.problem.limits.memory;
        if rules.mode == Mode::Sanitize && !executable.language.sanitize_flags.is_empty() {
            time_limit *= SANITIZED_SLOWDOWN;
            memory = memory * 4 + 512 * MIB;
        }
        let cpu = time_limit.mul_f64(rules.patience);
        let limits = Limits {
            cpu,
            wall: (time_limit * 2).max(cpu) + Duration::from_secs(1),
            memory,
            output: self.problem.limits.output,
        };
        let launch = Launch {
            executable,
            env: rules.env,
            limits,
            measured: true,
        };
        let label = format!("solve with {}", program.path.display());
        Contestant {
            name: program.name.clone(),
            time_limit,
            runner: self
                .engine
                .runner(label.clone(), launch.clone(), None, self.remember),
            launch,
            label,
            dialogues: OnceCell::new(),
            insist: rules.insist,
            at_home: rules.at_home,
            outputs: (program.is_outputs()).then(|| output_files(&self.problem, program)),
        }
    }

    /// Runs a solution of a problem that is not interactive.
    pub async fn solve(
        &self,
        contestant: &Contestant,
        name: &str,
        input: &Data,
        attempt: Attempt,
    ) -> Result<Solved, Diagnostic> {
        let judging = &self.problem.judging;
        let mut call = Call::default();
        let mut lacks_output = false;
        if let Some(files) = &contestant.outputs {
            let file = files.get(name);
            lacks_output = file.is_none();
            call.args.push(Arg::Text(file.cloned().unwrap_or_default()));
        }
        let input = &self.with_header(contestant, name, input).await?;
        match &judging.input_file {
            Some(file) => call.files.push((file.clone(), input.clone())),
            None => call.stdin = Some(input.clone()),
        }
        if let Some(file) = &judging.output_file {
            call.collect = vec![file.clone()];
        }
        let measured = self.measure(contestant, &contestant.runner, name, call, attempt);
        let (mut run, cached) = measured.await?;
        let mut failure = contestant.failure(&run.outcome);
        if lacks_output {
            run.outcome.stderr.clear();
            failure = Some((Verdict::WrongAnswer, "has no output for this test".into()));
        }
        let mut output = match &judging.output_file {
            None => run.stdout,
            Some(file) => run.files.remove(file).unwrap_or_else(|| {
                failure.get_or_insert((Verdict::WrongAnswer, format!("wrote no {file}")));
                Data::empty()
            }),
        };
        if failure.is_none() {
            match self.without_header(contestant, name, &output).await? {
                Some(rest) => output = rest,
                None => {
                    let why = "the output does not start as the grader's does: a solution must not print, nor end the program";
                    failure = Some((Verdict::WrongAnswer, why.into()));
                }
            }
        }
        Ok(Solved {
            outcome: run.outcome,
            output,
            failure,
            cached,
        })
    }

    /// Runs a solution, and once more with nothing beside it if it only just missed the limit.
    /// Also tells whether the run comes from the cache.
    pub(super) async fn measure(
        &self,
        contestant: &Contestant,
        runner: &Runner,
        name: &str,
        call: Call,
        attempt: Attempt,
    ) -> Result<(Run, bool), Diagnostic> {
        let mut call = Call {
            alone: attempt.alone,
            attempt: attempt.number,
            head_start: attempt.head_start,
            ..call
        };
        loop {
            let done = self.run(runner, name, &call).await?;
            let copies = done.value.partners.iter().map(|copy| copy.outcome.clone());
            let is_in_doubt = match &Vec::from_iter(copies)[..] {
                [] => contestant.is_in_doubt(&done.value.outcome),
                copies => contestant.is_in_doubt(&judge::together(copies)),
            };
            if call.alone || !is_in_doubt {
                return Ok((done.value, done.cached));
            }
            call.alone = true;
        }
    }
}

/// The file of a folder of outputs for the test `secret/big` is `secret/big.out`, `big.out` or, by
/// the test's position, `output_003.txt`. Its ending does not count.
fn output_files(problem: &Problem, folder: &Program) -> HashMap<String, String> {
    fn last_part(name: &str) -> &str {
        name.rsplit('/').next().unwrap_or(name)
    }
    let mut by_stem = HashMap::new();
    for file in &folder.files {
        let (stem, ending) = file.name.rsplit_once('.').unwrap_or((&file.name, ""));
        if !ending.eq_ignore_ascii_case("in") {
            by_stem.entry(stem).or_insert(&file.name);
        }
    }
    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    for test in &problem.tests {
        *namesakes.entry(last_part(&test.name)).or_default() += 1;
    }
    let mut files = HashMap::new();
    for (position, test) in problem.tests.iter().enumerate() {
        let (numbered, short) = (format!("output_{position:03}"), last_part(&test.name));
        let mut stems = vec![test.name.as_str(), &numbered];
        if namesakes[short] == 1 {
            stems.push(short);
        }
        if let Some(&file) = stems.iter().find_map(|stem| by_stem.get(stem)) {
            files.insert(test.name.clone(), file.clone());
        }
    }
    files
}
