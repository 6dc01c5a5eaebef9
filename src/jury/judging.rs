//! Judges a solution on a case: by comparison, by a checker or in a dialogue, over all passes.

use std::time::Duration;

use super::{Attempt, Case, Contestant, Jury, Role, Work};
use crate::diagnostic::Diagnostic;
use crate::engine::{
    Arg, Call, Collect, Data, Demand, Digest, Done, Operation, Parts, Record, Run, Worker,
};
use crate::judge::{self, Decision, Difference, FEEDBACK, Ruling, Score};
use crate::problem::{JuryProgram, Problem, Protocol, Verdict};
use crate::sandbox::{Limit, Outcome};

const NEXT_PASS: &str = "feedback/nextpass.in";
/// What a testlib interactor writes for the checker, or for the next pass.
const INTERACTOR_OUTPUT: &str = "tout";
const TRANSCRIPT_BYTES: usize = 1 << 20;
const MESSAGE_BYTES: usize = 4096;
/// Comparing this much on the spot is quicker than looking the result up.
const SMALL_BYTES: u64 = 4096;

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Where the checker gave less than, or other than, the test's points.
    pub score: Option<Score>,
    /// The first difference, the checker's words, or how the solution ended.
    pub message: String,
    /// What the solution wrote to standard error in its last pass.
    pub stderr: String,
    /// The most of any pass.
    pub cpu: Duration,
    pub memory: u64,
    /// Whether it was stopped for its time, so that `cpu` is only a lower bound.
    pub stopped: bool,
    /// Whether the measurements come from an earlier run of setter.
    pub cached: bool,
    /// What it printed in the last pass or, where one was asked for, the transcript.
    pub output: Data,
}

/// One run of the solution, and what the jury made of it.
struct Pass {
    outcome: Outcome,
    cached: bool,
    output: Data,
    /// An `Err` is the solution's own failure.
    ruled: Result<Ruled, (Verdict, String)>,
}

struct Ruled {
    ruling: Ruling,
    by: &'static str,
    /// What the jury program left.
    files: Vec<(String, Data)>,
}

impl Record for Option<Difference> {}

impl Judgement {
    /// Whether it earns all the points of `test`. A new input is worth what the last test is.
    pub fn is_full(&self, problem: &Problem, test: Option<usize>) -> bool {
        judge::is_full(self.verdict, self.score, || problem.points_of(test))
    }
}

impl Jury {
    pub async fn judge(
        &self,
        contestant: &Contestant,
        case: &Case,
        attempt: Attempt,
    ) -> Result<Judgement, Diagnostic> {
        let judging = &self.problem.judging;
        let mut judgement = Judgement {
            verdict: Verdict::Accepted,
            score: None,
            message: String::new(),
            stderr: String::new(),
            cpu: Duration::ZERO,
            memory: 0,
            stopped: false,
            cached: true,
            output: case.answer.clone(),
        };
        let (mut input, mut kept, mut transcript) = (case.input.clone(), Vec::new(), Vec::new());
        for number in 1.. {
            let pass = match judging.interactor() {
                Some(interactor) => {
                    Box::pin(self.interact(interactor, contestant, case, &input, kept, attempt))
                        .await?
                }
                None => {
                    self.solve_and_check(contestant, case, &input, kept, attempt)
                        .await?
                }
            };
            judgement.cpu = judgement.cpu.max(pass.outcome.cpu);
            judgement.memory = judgement.memory.max(pass.outcome.peak_memory);
            judgement.stopped = matches!(pass.outcome.exceeded, Some(Limit::Cpu | Limit::Wall));
            judgement.stderr = pass.outcome.stderr.clone();
            if !pass.cached {
                judgement.cached = false;
            }
            judgement.output = pass.output;
            if attempt.transcript && judging.passes > 1 {
                transcript.extend_from_slice(if number > 1 { b"---\n" } else { b"" });
                if judging.interactor().is_some() {
                    judgement.output.copy_to(&mut transcript)?;
                } else {
                    for (mark, said) in [('<', &input), ('>', &judgement.output)] {
                        transcript.extend(
                            said.text(TRANSCRIPT_BYTES)?
                                .lines()
                                .flat_map(|line| format!("{mark}{line}\n").into_bytes()),
                        );
                    }
                }
                judgement.output = Data::from_bytes(&transcript[..]);
            }
            let mut ruled = match pass.ruled {
                Ok(ruled) => ruled,
                Err(failure) => {
                    (judgement.verdict, judgement.message) = failure;
                    break;
                }
            };
            let Some(next) = self.next_input(&mut ruled, number) else {
                self.conclude(
                    &mut judgement,
                    self.check_interactor_output(ruled, case).await?,
                );
                break;
            };
            (input, kept) = (next, ruled.files);
        }
        Ok(judgement)
    }

    /// The verdict of an output as such, and the words for it.
    pub async fn check_output(&self, case: &Case, output: &Data) -> Result<Ruling, Diagnostic> {
        Ok(self
            .check(case, &case.input, output, Vec::new())
            .await?
            .ruling)
    }

    /// The input of the pass after pass `number`, if the ruling asks for one.
    fn next_input(&self, ruled: &mut Ruled, number: u32) -> Option<Data> {
        let judging = &self.problem.judging;
        let is_testlib = judging
            .interactor()
            .is_some_and(|interactor| interactor.protocol == Protocol::Testlib);
        let is_accepted = matches!(ruled.ruling.decision, Decision::Accepted(_));
        if (judging.passes == 1 && self.problem.is_lenient)
            || (is_testlib && (number == judging.passes || !is_accepted))
        {
            return None;
        }
        let wanted = if is_testlib {
            INTERACTOR_OUTPUT
        } else {
            NEXT_PASS
        };
        let (_, next) = ruled
            .files
            .remove(ruled.files.iter().position(|(name, _)| name == wanted)?);
        let fault = match ruled.ruling.decision {
            Decision::Accepted(_) if number < judging.passes => return Some(next),
            Decision::Accepted(_) if number == 1 => {
                "asked for a second pass; set `passes` in [output]".into()
            }
            Decision::Accepted(_) => format!("asked for more than {} passes", judging.passes),
            Decision::Rejected => "asked for another pass after rejecting".into(),
            Decision::Failed => return None,
        };
        ruled.ruling = Ruling::new(Decision::Failed, fault);
        None
    }

    /// What the interactor writes for the checker in its last pass with this solution.
    pub(super) async fn answer_in_dialogue(
        &self,
        interactor: &JuryProgram,
        contestant: &Contestant,
        case: &Case,
    ) -> Result<Data, Diagnostic> {
        let mut written = case.input.clone();
        for _ in 0..self.problem.judging.passes {
            let pass = self
                .interact(
                    interactor,
                    contestant,
                    case,
                    &written,
                    Vec::new(),
                    Attempt::default(),
                )
                .await?;
            // A failure shows when the solution is judged.
            let files = pass.ruled.map(|ruled| ruled.files).unwrap_or_default();
            written = match files.into_iter().next() {
                Some((_, data)) => data,
                None => Data::from_bytes([]),
            };
        }
        Ok(written)
    }

    /// With testlib, a checker has the last word on what the interactor wrote.
    async fn check_interactor_output(
        &self,
        ruled: Ruled,
        case: &Case,
    ) -> Result<Ruled, Diagnostic> {
        let judging = &self.problem.judging;
        if judging.interactor().is_none()
            || judging.checker.is_none()
            || ruled.ruling.decision != Decision::Accepted(None)
        {
            return Ok(ruled);
        }
        let written = ruled
            .files
            .into_iter()
            .find(|(name, _)| name == INTERACTOR_OUTPUT);
        let written = written.map_or_else(|| Data::from_bytes([]), |(_, data)| data);
        Box::pin(self.check(case, &case.input, &written, Vec::new())).await
    }

    fn conclude(&self, judgement: &mut Judgement, ruled: Ruled) {
        judgement.message = ruled.ruling.message;
        judgement.verdict = match ruled.ruling.decision {
            Decision::Accepted(Some(Score::Fraction(share)))
                if share < 1.0 && self.problem.scoring.is_none() =>
            {
                judgement.message = format!(
                    "earns {share} of the test, and the problem has no partial scores\n{}",
                    judgement.message
                );
                Verdict::WrongAnswer
            }
            Decision::Accepted(Some(Score::Points(points)))
                if self.problem.scoring.is_none() && !self.problem.is_lenient =>
            {
                judgement.message = format!(
                    "the {} gives {points} points, and the problem has no subtasks",
                    ruled.by
                );
                Verdict::JudgeError
            }
            Decision::Accepted(score) => {
                judgement.score = score;
                Verdict::Accepted
            }
            Decision::Rejected => Verdict::WrongAnswer,
            Decision::Failed => {
                judgement.message = format!("the {} failed: {}", ruled.by, judgement.message);
                Verdict::JudgeError
            }
        };
    }

    async fn solve_and_check(
        &self,
        contestant: &Contestant,
        case: &Case,
        input: &Data,
        kept: Vec<(String, Data)>,
        attempt: Attempt,
    ) -> Result<Pass, Diagnostic> {
        let solved = self.solve(contestant, &case.name, input, attempt).await?;
        let ruled = match solved.failure {
            Some(failure) => Err(failure),
            None => Ok(self.check(case, input, &solved.output, kept).await?),
        };
        Ok(Pass {
            outcome: solved.outcome,
            cached: solved.cached,
            output: solved.output,
            ruled,
        })
    }

    async fn check(
        &self,
        case: &Case,
        input: &Data,
        output: &Data,
        kept: Vec<(String, Data)>,
    ) -> Result<Ruled, Diagnostic> {
        let Some(checker) = &self.problem.judging.checker else {
            let ruling = match self.compare(case, output).await? {
                None => Ruling::new(Decision::Accepted(None), String::new()),
                Some(difference) => Ruling::new(Decision::Rejected, difference.message),
            };
            return Ok(Ruled {
                ruling,
                by: "comparison",
                files: Vec::new(),
            });
        };
        let mut call = jury_call(checker, case, input, kept, "output");
        match checker.protocol {
            Protocol::Kattis => call.stdin = Some(output.clone()),
            Protocol::Testlib | Protocol::Cms => call.files.push(("output".into(), output.clone())),
        }
        let runner = self.runner(Role::Checker, None).await?;
        let run = Box::pin(self.run(&runner, &case.name, call)).await?.value;
        Ok(self.ruled("checker", checker, run))
    }

    /// What the built-in comparison makes of an output.
    pub async fn compare(
        &self,
        case: &Case,
        output: &Data,
    ) -> Result<Option<Difference>, Diagnostic> {
        let (rules, size) = (case.comparison, case.answer.len() + output.len());
        if case.answer == *output {
            return Ok(None);
        }
        let (answer, output) = (case.answer.clone(), output.clone());
        let key = Digest::of(&(rules, answer.digest(), output.digest()));
        let compare = move || {
            let difference = judge::compare(&rules, &mut answer.open()?, &mut output.open()?)?;
            answer.check_unchanged().map(|()| difference)
        };
        if size <= SMALL_BYTES {
            return Ok(compare()?);
        }
        let parts = || Parts::new("compare").with("the problem's name", &self.problem.name);
        let series = self.series(Work::Compare, "compare an output", parts).await;
        let operation = Operation {
            key,
            subject: &case.name,
            demand: Demand::reading(size),
        };
        Ok(self
            .engine
            .perform(&series, operation, || move |_: &mut Worker| compare())
            .await?
            .value)
    }

    async fn interact(
        &self,
        interactor: &JuryProgram,
        contestant: &Contestant,
        case: &Case,
        input: &Data,
        kept: Vec<(String, Data)>,
        attempt: Attempt,
    ) -> Result<Pass, Diagnostic> {
        let mut launch = self.runner(Role::Interactor, None).await?.launch().clone();
        let pair = async || {
            // When both wait for each other, it must be the solution whose time runs out.
            launch.limits.wall += contestant.launch.limits.wall;
            self.engine.runner(
                contestant.label.clone(),
                launch,
                Some(contestant.launch.clone()),
                self.remember,
            )
        };
        let runner = contestant.dialogues.get_or_init(pair).await;
        let call = Call {
            transcript: attempt.transcript,
            ..jury_call(interactor, case, input, kept, INTERACTOR_OUTPUT)
        };
        let accepting = call.accepting;
        let Done {
            value: mut run,
            cached,
        } = self
            .measure(contestant, runner, &case.name, call, attempt)
            .await?;
        let solution = run.partners.pop().expect("a dialogue has two sides");
        let (output, lets_it_end) = (run.stdout.clone(), run.outcome.exited_with(accepting));
        let ruled = self.ruled("interactor", interactor, run);
        // Whoever went wrong first is to blame, as the other may only have seen a closed pipe.
        let interactor_decides = solution.outlived
            && !(lets_it_end && matches!(ruled.ruling.decision, Decision::Accepted(_)));
        let ruled = match contestant.failure(&solution.outcome) {
            Some((verdict, mut why)) if !interactor_decides => {
                if solution.outcome.exceeded == Some(Limit::Wall) {
                    why += "; if both wait for each other, flush the output after every line";
                }
                Err((verdict, why))
            }
            _ => Ok(ruled),
        };
        Ok(Pass {
            outcome: solution.outcome,
            cached,
            output,
            ruled,
        })
    }

    fn ruled(&self, by: &'static str, program: &JuryProgram, run: Run) -> Ruled {
        let feedback = |name: &str| {
            run.files
                .get(&format!("{FEEDBACK}{name}"))?
                .text(MESSAGE_BYTES)
                .ok()
        };
        let printed = match program.protocol {
            Protocol::Cms => run.stdout.text(MESSAGE_BYTES).unwrap_or_default(),
            Protocol::Kattis | Protocol::Testlib => String::new(),
        };
        let ruling = judge::ruling(
            program.protocol,
            self.problem.judging.points,
            &run.outcome,
            &printed,
            feedback,
        );
        Ruled {
            ruling,
            by,
            files: run.files.into_iter().collect(),
        }
    }
}

/// How a checker or an interactor is called. `middle` is testlib's second file; `kept` are the
/// files of the pass before.
fn jury_call(
    program: &JuryProgram,
    case: &Case,
    input: &Data,
    kept: Vec<(String, Data)>,
    middle: &'static str,
) -> Call {
    let mut files = vec![
        ("input".into(), input.clone()),
        ("answer".into(), case.answer.clone()),
    ];
    let (paths, collected, accepting): (_, _, &[i32]) = match program.protocol {
        Protocol::Kattis => {
            files.push((FEEDBACK.into(), Data::from_bytes([])));
            files.extend(kept);
            (["input", "answer", FEEDBACK], FEEDBACK, &[42])
        }
        Protocol::Testlib => (["input", middle, "answer"], INTERACTOR_OUTPUT, &[0, 7]),
        Protocol::Cms => (["input", "answer", middle], INTERACTOR_OUTPUT, &[0]),
    };
    let own = program
        .args
        .iter()
        .chain(&case.checker_args)
        .cloned()
        .map(Arg::Text);
    let args = paths.into_iter().map(Arg::Path).chain(own).collect();
    Call {
        args,
        files,
        collect: Collect::Under(vec![collected.into()]),
        accepting,
        ..Call::default()
    }
}
