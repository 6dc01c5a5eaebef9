//! Rules on a finished output: by the built-in comparison, or by calling a checker.

use super::{Case, Jury, Role, Work};
use crate::diagnostic::Diagnostic;
use crate::engine::{Arg, Call, Data, Demand, Digest, Operation, Parts, Record, Run, Worker};
use crate::judge::{self, Decision, Difference, FEEDBACK, Ruling};
use crate::problem::{JuryProgram, Protocol};

/// What a testlib interactor writes for the checker, or for the next pass.
pub const INTERACTOR_OUTPUT: &str = "tout";
const MESSAGE_BYTES: usize = 4096;
/// Comparing this much on the spot is quicker than looking the result up.
const SMALL_BYTES: u64 = 4096;

/// What the comparison, a checker, an interactor or a manager decided.
pub struct Ruled {
    pub ruling: Ruling,
    pub by: &'static str,
    /// What the jury program left.
    pub files: Vec<(String, Data)>,
}

impl Record for Option<Difference> {}

impl Jury {
    /// The verdict of an output as such, and the words for it.
    pub async fn check_output(&self, case: &Case, output: &Data) -> Result<Ruling, Diagnostic> {
        let ruled = self.check(case, &case.input, output, Vec::new()).await?;
        Ok(ruled.ruling)
    }

    pub(super) async fn check(
        &self,
        case: &Case,
        input: &Data,
        output: &Data,
        kept: Vec<(String, Data)>,
    ) -> Result<Ruled, Diagnostic> {
        let Some(checker) = &self.problem.judging.checker else {
            let ruling = match self.compare(case, output).await? {
                None => Ruling::new(Decision::Accepted(None), String::new()),
                Some(difference) if difference.blames_answer => {
                    Ruling::new(Decision::Failed, difference.message)
                }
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
        let run = Box::pin(self.run(&runner, &case.name, &call)).await?.value;
        Ok(self.ruled("checker", checker, run))
    }

    /// What the built-in comparison makes of an output.
    pub async fn compare(
        &self,
        case: &Case,
        output: &Data,
    ) -> Result<Option<Difference>, Diagnostic> {
        let (rules, size) = (case.comparison, case.answer.len() + output.len());
        if case.answer == *output && !judge::may_refuse_answer(&rules) {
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
        let describe = || ("compare an output".into(), parts());
        let series = self.series(Work::Compare, describe).await;
        let operation = Operation::new(key, &case.name, Demand::reading(size));
        let work = move |_: &mut Worker| compare();
        Ok(self.engine.perform(&series, operation, || work).await?)
    }

    pub(super) fn ruled(&self, by: &'static str, program: &JuryProgram, run: Run) -> Ruled {
        let feedback = |name: &str| {
            let file = run.files.get(&format!("{FEEDBACK}{name}"))?;
            file.text(MESSAGE_BYTES).ok()
        };
        let printed = match program.protocol {
            Protocol::Cms => run.stdout.text(MESSAGE_BYTES).unwrap_or_default(),
            Protocol::Kattis | Protocol::Testlib => String::new(),
        };
        let scale = self.problem.judging.points;
        let ruling = judge::ruling(program.protocol, scale, &run.outcome, &printed, feedback);
        Ruled {
            ruling,
            by,
            files: run.files.into_iter().collect(),
        }
    }
}

/// How a checker or an interactor is called. `middle` is testlib's second file; `kept` are the
/// files of the pass before.
pub fn jury_call(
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
            files.push((FEEDBACK.into(), Data::empty()));
            files.extend(kept);
            (["input", "answer", FEEDBACK], FEEDBACK, &[42])
        }
        Protocol::Testlib => (["input", middle, "answer"], INTERACTOR_OUTPUT, &[0, 7]),
        Protocol::Cms => (["input", "answer", middle], INTERACTOR_OUTPUT, &[0]),
    };
    let own = program.args.iter().chain(&case.checker_args);
    let own = own.cloned().map(Arg::Text);
    let args = paths.into_iter().map(Arg::Path).chain(own).collect();
    Call {
        args,
        files,
        collect: vec![collected.into()],
        accepting,
        ..Call::default()
    }
}
