//! Runs a solution against an interactor or a manager, and decides who is to blame.

use std::time::Duration;

use super::checking::{INTERACTOR_OUTPUT, jury_call};
use super::judging::Pass;
use super::{Attempt, Case, Contestant, Jury, Role};
use crate::diagnostic::Diagnostic;
use crate::engine::{Arg, Call, Data, Runner, Wiring};
use crate::judge::{self, Decision, Ruling};
use crate::problem::{Communication, JuryProgram, Task, Verdict};
use crate::sandbox::{Exit, Limit, Outcome};
use crate::units::show_duration;

impl Jury {
    /// The runs of the interactor or the manager with this solution.
    async fn dialogues<'a>(&self, contestant: &'a Contestant) -> Result<&'a Runner, Diagnostic> {
        let mut launch = self.runner(Role::Interactor, None).await?.launch().clone();
        let pair = async || {
            // As in CMS, the manager may take as long as all copies together.
            if let Task::Communication(communication) = &self.problem.judging.task {
                let of_copies =
                    (contestant.time_limit + Duration::from_secs(1)) * communication.processes;
                let more = of_copies.saturating_sub(launch.limits.cpu);
                launch.limits.cpu += more;
                launch.limits.wall += more;
            }
            let solution = Some(contestant.launch.clone());
            self.engine
                .runner(contestant.label.clone(), launch, solution, self.remember)
        };
        Ok(contestant.dialogues.get_or_init(pair).await)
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
            let (kept, attempt) = (Vec::new(), Attempt::default());
            let pass = self.interact(interactor, contestant, case, &written, kept, attempt);
            let pass = pass.await?;
            // A failure shows when the solution is judged.
            let files = pass.ruled.map(|ruled| ruled.files).unwrap_or_default();
            written = match files.into_iter().next() {
                Some((_, data)) => data,
                None => Data::empty(),
            };
        }
        Ok(written)
    }

    pub(super) async fn interact(
        &self,
        interactor: &JuryProgram,
        contestant: &Contestant,
        case: &Case,
        input: &Data,
        kept: Vec<(String, Data)>,
        attempt: Attempt,
    ) -> Result<Pass, Diagnostic> {
        let runner = self.dialogues(contestant).await?;
        let call = Call {
            transcript: attempt.transcript,
            ..jury_call(interactor, case, input, kept, INTERACTOR_OUTPUT)
        };
        let accepting = call.accepting;
        let measured = self.measure(contestant, runner, &case.name, call, attempt);
        let (mut run, cached) = measured.await?;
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

    /// Runs the manager with the copies of a solution. The pass's output is what the manager printed.
    ///
    /// Blame follows CMS: first the manager's own failure, then that of the lowest copy, whatever
    /// the manager says of it, and then the time of all copies together.
    pub(super) async fn communicate(
        &self,
        communication: &Communication,
        contestant: &Contestant,
        case: &Case,
        attempt: Attempt,
    ) -> Result<Pass, Diagnostic> {
        let manager = &communication.manager;
        let input = self
            .with_header(contestant, &case.name, &case.input)
            .await?;
        let args = manager.args.iter().chain(&case.checker_args);
        let call = Call {
            wiring: Wiring::Fifos {
                copies: communication.processes as _,
                as_streams: !communication.uses_fifos,
                passes_index: communication.passes_index,
            },
            args: args.cloned().map(Arg::Text).collect(),
            stdin: Some(input.clone()),
            files: vec![("input.txt".into(), input)],
            accepting: &[0],
            ..Call::default()
        };
        let runner = self.dialogues(contestant).await?;
        let measured = self.measure(contestant, runner, &case.name, call, attempt);
        let (mut run, cached) = measured.await?;
        let copies: Vec<Outcome> = run.partners.drain(..).map(|copy| copy.outcome).collect();
        let (output, ended) = (run.stdout.clone(), run.outcome.clone());
        let mut ruled = self.ruled("manager", manager, run);
        if ended.exit == Exit::Signal(libc::SIGPIPE) {
            ruled.ruling.message += "\na copy may end early, so a manager must ignore SIGPIPE";
        }
        if ended.exited_with(&[0]) && self.problem.judging.checker.is_some() {
            ruled.ruling = Ruling::new(Decision::Accepted(None), String::new());
        }
        let total = judge::together(&copies);
        let mut failure = None;
        for (index, copy) in copies.iter().enumerate() {
            // Writing on after a rejection is no further fault.
            let is_cut_off = copy.exit == Exit::Signal(libc::SIGPIPE)
                && ruled.ruling.decision == Decision::Rejected;
            if let Some((verdict, why)) = contestant.failure(copy).filter(|_| !is_cut_off) {
                failure = Some(match copies.len() {
                    1 => (verdict, why),
                    _ => (verdict, format!("copy {index}: {why}")),
                });
                break;
            }
        }
        if failure.is_none() && total.cpu >= contestant.time_limit {
            let why = format!("all copies together take {}", show_duration(total.cpu));
            failure = Some((Verdict::TimeLimit, why));
        }
        Ok(Pass {
            outcome: total,
            cached,
            output,
            ruled: match failure {
                Some(failure) if ended.exited_with(&[0]) => Err(failure),
                _ => Ok(ruled),
            },
        })
    }
}
