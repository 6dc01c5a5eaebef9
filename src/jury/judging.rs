//! Judges a solution on a case, over all its passes. This alone turns rulings into a verdict.

use std::time::Duration;

use super::checking::{INTERACTOR_OUTPUT, Ruled};
use super::{Attempt, Case, Contestant, Jury};
use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::judge::{self, Decision, Ruling, Score};
use crate::problem::{Problem, Protocol, Task, Verdict};
use crate::sandbox::{Limit, Outcome};

const NEXT_PASS: &str = "feedback/nextpass.in";
/// The most of a transcript, or of one side of a pass, that is read as text.
pub const TRANSCRIPT_BYTES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Where the checker gave less than, or other than, the test's points.
    pub score: Option<Score>,
    /// The first difference, the checker's words, or how the solution ended.
    pub message: String,
    /// What the solution wrote to standard error in its last pass.
    pub stderr: String,
    /// How often a counting build took each edge in its last pass.
    pub counts: Vec<(u16, u64)>,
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
pub struct Pass {
    pub outcome: Outcome,
    pub cached: bool,
    pub output: Data,
    /// An `Err` is the solution's own failure.
    pub ruled: Result<Ruled, (Verdict, String)>,
}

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
            counts: Vec::new(),
            cpu: Duration::ZERO,
            memory: 0,
            stopped: false,
            cached: true,
            output: case.answer.clone(),
        };
        let (mut input, mut kept, mut transcript) = (case.input.clone(), Vec::new(), Vec::new());
        for number in 1.. {
            let pass = match &judging.task {
                Task::Batch | Task::OutputOnly => {
                    self.solve_and_check(contestant, case, &input, kept, attempt)
                        .await?
                }
                Task::Interactive(interactor) => {
                    Box::pin(self.interact(interactor, contestant, case, &input, kept, attempt))
                        .await?
                }
                Task::Communication(communication) => {
                    Box::pin(self.communicate(communication, contestant, case, attempt)).await?
                }
            };
            judgement.cpu = judgement.cpu.max(pass.outcome.cpu);
            judgement.memory = judgement.memory.max(pass.outcome.peak_memory);
            judgement.stopped = matches!(pass.outcome.exceeded, Some(Limit::Cpu | Limit::Wall));
            judgement.stderr = pass.outcome.stderr;
            judgement.counts = pass.outcome.counts;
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
                let ruled = self
                    .check_after_dialogue(ruled, case, &judgement.output)
                    .await?;
                self.conclude(&mut judgement, ruled);
                break;
            };
            (input, kept) = (next, ruled.files);
        }
        Ok(judgement)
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

    /// A checker has the last word on what a testlib interactor wrote, or a manager `printed`.
    async fn check_after_dialogue(
        &self,
        ruled: Ruled,
        case: &Case,
        printed: &Data,
    ) -> Result<Ruled, Diagnostic> {
        let judging = &self.problem.judging;
        if judging.checker.is_none() || ruled.ruling.decision != Decision::Accepted(None) {
            return Ok(ruled);
        }
        let written = match judging.task {
            Task::Batch | Task::OutputOnly => return Ok(ruled),
            Task::Communication(_) => printed.clone(),
            Task::Interactive(_) => match ruled
                .files
                .into_iter()
                .find(|file| file.0 == INTERACTOR_OUTPUT)
            {
                Some((_, data)) => data,
                None => Data::empty(),
            },
        };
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
}
