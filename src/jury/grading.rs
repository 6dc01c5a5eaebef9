//! Scores a solution's groups, calling a scorer where a group has one.

use super::{Judgement, Jury, Role};
use crate::diagnostic::Diagnostic;
use crate::engine::{Arg, Call, Data};
use crate::judge::{self, Mark};
use crate::problem::{Aggregate, Verdict};
use crate::program::Program;

impl Jury {
    /// A mark for each group; none for a pass-fail problem. Tests that did not run are `None`.
    pub async fn grade(&self, tests: &[Option<Judgement>]) -> Result<Vec<Mark>, Diagnostic> {
        let Some(scoring) = &self.problem.scoring else {
            return Ok(Vec::new());
        };
        let mut marks = vec![None; scoring.groups.len()];
        for index in judge::grading_order(scoring) {
            let group = &scoring.groups[index];
            let result = |test: usize| {
                tests[test]
                    .as_ref()
                    .map(|judgement| (judgement.verdict, judgement.score))
            };
            let members = judge::member_marks(group, result, &marks);
            let graded = match &group.aggregate {
                Aggregate::Scorer { program, args } if !members.is_empty() => Some(
                    self.ask_scorer(index, &group.name, program, args, &members)
                        .await?,
                ),
                _ => None,
            };
            marks[index] = Some(judge::aggregate(group, &members, graded, &marks));
        }
        Ok(marks.into_iter().flatten().collect())
    }

    async fn ask_scorer(
        &self,
        group: usize,
        name: &str,
        program: &Program,
        args: &[String],
        members: &[Mark],
    ) -> Result<(Verdict, f64), Diagnostic> {
        let line = |mark: &Mark| match mark.verdict {
            // Scorers know no verdicts for memory and output.
            Verdict::MemoryLimit | Verdict::OutputLimit => format!("RTE {}\n", mark.score),
            verdict => format!("{verdict} {}\n", mark.score),
        };
        let stdin = Data::from_bytes(members.iter().map(line).collect::<String>());
        let call = Call {
            args: args.iter().cloned().map(Arg::Text).collect(),
            stdin: Some(stdin),
            ..Call::default()
        };
        let runner = self.runner(Role::Scorer(group), None).await?;
        let run = self.run(&runner, name, &call).await?.value;
        let printed = run.stdout.text(200)?;
        let others = [Verdict::Accepted, Verdict::JudgeError];
        let mut verdicts = others.into_iter().chain(Verdict::FAILURES);
        if run.outcome.exited_with(&[0])
            && let Some((code, score)) = printed.trim().split_once(char::is_whitespace)
            && let Some(verdict) = verdicts.find(|verdict| verdict.code() == code)
            && let Ok(score) = score.trim().parse()
        {
            return Ok((verdict, score));
        }
        let (who, how) = (&program.name, judge::jury_failure(&run.outcome));
        let message =
            format!("{who} gives no verdict and score for {name}\nprinted {printed:?} and {how}");
        Err(Diagnostic::error(message).in_file(&program.path))
    }
}
