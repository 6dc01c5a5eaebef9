//! Validates an input, with a program or against a declaration.

use std::io::{self, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Case, Jury, Role, Work};
use crate::declaration::{Bound, Declaration};
use crate::diagnostic::Diagnostic;
use crate::engine::cache::Cache;
use crate::engine::{
    Arg, Call, Data, Demand, Digest, Operation, Parts, Record, Worker, libraries_of,
};
use crate::judge;
use crate::problem::{InputCheck, ValidatorProgram};
use crate::sandbox::Exit;

/// Where testlib is told to list the bounds that an input reaches.
const TESTLIB_LOG: &str = "overview.txt";
const VALID_PROBES: usize = 20;
const MESSAGE_BYTES: usize = 2000;
const BOUNDS_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Validity {
    Valid(Vec<Bound>),
    Invalid {
        line: Option<usize>,
        message: String,
    },
}

/// Inputs made from a declaration: each with the rule that it breaks, or valid.
#[derive(Serialize, Deserialize)]
struct Probes(Vec<(Option<String>, Data)>);

impl Record for Validity {}

impl Record for Probes {
    fn attach(&mut self, cache: &Cache) -> bool {
        self.0.iter_mut().all(|(_, input)| input.attach(cache))
    }
}

impl Jury {
    /// What one of the problem's validators makes of the input called `name`.
    pub async fn validate(
        &self,
        validator: usize,
        name: &str,
        input: &Data,
    ) -> Result<Validity, Diagnostic> {
        let declaration = match &self.problem.validators[validator].check {
            InputCheck::Program(program) => {
                return Box::pin(self.run_validator(validator, program, name, input)).await;
            }
            InputCheck::Declared(declaration) => declaration,
        };
        let parts = || Parts::new("declared").with("the declaration", &declaration.fingerprint());
        let describe = || match &self.problem.validators[validator].group {
            Some(group) => (format!("validate with the {group} declaration"), parts()),
            None => ("validate with the declaration".into(), parts()),
        };
        let series = self.series(Work::Validate(validator), describe).await;
        let prepare = || {
            let (declaration, input, name) = (declaration.clone(), input.clone(), name.to_owned());
            move |_: &mut Worker| {
                let validity = declaration.validate(&mut input.open()?).map_err(|error| {
                    io::Error::new(error.kind(), format!("cannot validate {name}: {error}"))
                })?;
                let validity = match validity {
                    Ok(bounds) => Validity::Valid(bounds),
                    Err(violation) => Validity::Invalid {
                        line: Some(violation.line as usize),
                        message: violation.to_string(),
                    },
                };
                input.check_unchanged()?;
                Ok(validity)
            }
        };
        let operation = Operation::new(input.digest(), name, Demand::reading(input.len()));
        Ok(self.engine.perform(&series, operation, prepare).await?)
    }

    /// The first of `validators` that rejects an input, with its line and its message.
    pub async fn rejection(
        &self,
        validators: &[usize],
        name: &str,
        input: &Data,
    ) -> Result<Option<(usize, Option<usize>, String)>, Diagnostic> {
        let mut failure = None;
        for &validator in validators {
            match self.validate(validator, name, input).await {
                Ok(Validity::Invalid { line, message }) => {
                    return Ok(Some((validator, line, message)));
                }
                Ok(Validity::Valid(_)) => {}
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        failure.map_or(Ok(None), Err)
    }

    /// Inputs on which a validator program must agree with the declaration, each with the rule that
    /// it breaks if it is invalid.
    pub async fn probes(
        &self,
        declaration: &Arc<Declaration>,
    ) -> Result<Vec<(Option<String>, Data)>, Diagnostic> {
        let parts = || Parts::new("probes").with("the declaration", &declaration.fingerprint());
        let describe = || ("make inputs to cross-check the validator".into(), parts());
        let series = self.series(Work::Probe, describe).await;
        let prepare = || {
            let declaration = declaration.clone();
            move |worker: &mut Worker| {
                let store = |bytes: &[u8]| {
                    let mut writer = worker.data_writer();
                    writer.write_all(bytes)?;
                    writer.finish()
                };
                let mut probes = Vec::new();
                for input in declaration.broken_inputs(0) {
                    probes.push((Some(input.rule), store(&input.bytes)?));
                }
                for bytes in declaration.small_inputs(0, VALID_PROBES) {
                    probes.push((None, store(&bytes)?));
                }
                Ok(Probes(probes))
            }
        };
        let operation = Operation::new(Digest::of(&()), "", Demand::reading(1 << 20));
        Ok(self.engine.perform(&series, operation, prepare).await?.0)
    }

    /// Why one of the problem's answer validators rejects the answer of a case, if it does.
    pub async fn answer_rejection(
        &self,
        index: usize,
        args: &[String],
        case: &Case,
    ) -> Result<Option<String>, Diagnostic> {
        let runner = self.runner(Role::AnswerValidator(index), None).await?;
        let mut call = Call {
            stdin: Some(case.answer.clone()),
            ..Call::default()
        };
        let is_script = self.problem.answer_validators[index].language.id == "checktestdata";
        if !is_script {
            call.files.push(("input".into(), case.input.clone()));
            call.args.push(Arg::Path("input"));
            call.args.extend(args.iter().cloned().map(Arg::Text));
        }
        let outcome = self.run(&runner, &case.name, &call).await?.value.outcome;
        let accepts = outcome.exited_with(if is_script { &[0, 42] } else { &[42] });
        Ok((!accepts).then(|| judge::jury_failure(&outcome)))
    }

    async fn run_validator(
        &self,
        index: usize,
        validator: &ValidatorProgram,
        name: &str,
        input: &Data,
    ) -> Result<Validity, Diagnostic> {
        let runner = self.runner(Role::Validator(index), None).await?;
        let mut call = Call {
            stdin: Some(input.clone()),
            files: self.load_all(&validator.reads).await?,
            ..Call::default()
        };
        for arg in &validator.args {
            call.args.push(match arg.as_str() {
                "{input}" => Arg::Path("input"),
                _ => Arg::Text(arg.clone()),
            });
        }
        if validator.args.iter().any(|arg| arg == "{input}") {
            call.files.push(("input".into(), input.clone()));
        }
        if validator.program.files.iter().any(|file| file.is_testlib()) {
            call.args.extend([
                Arg::Text("--testOverviewLogFileName".into()),
                Arg::Path(TESTLIB_LOG),
            ]);
            call.collect = vec![TESTLIB_LOG.into()];
        }
        let run = self.run(&runner, name, &call).await?.value;
        let outcome = &run.outcome;
        // Our library exits with 2 for a fault of the validator's own, such as a missing constant.
        let is_broken = outcome.exit == Exit::Code(2)
            && libraries_of(&validator.program).any(|(name, _)| name == "validators");
        // A failed assertion is a way to reject; any other signal is a crash.
        let has_crashed = matches!(outcome.exit, Exit::Signal(signal) if signal != libc::SIGABRT)
            && !self.problem.is_lenient;
        if outcome.exceeded.is_some() || is_broken || has_crashed {
            let how = judge::jury_failure(outcome);
            let message = format!("{} fails on {name}\n{how}", validator.program.name);
            return Err(Diagnostic::error(message).in_file(&validator.program.path));
        }
        if matches!(outcome.exit, Exit::Code(code) if validator.valid.contains(&code)) {
            if let Some(log) = run.files.get(TESTLIB_LOG) {
                return Ok(Validity::Valid(testlib_bounds(&log.text(BOUNDS_BYTES)?)));
            }
            let printed = run.stdout.text(BOUNDS_BYTES)?;
            return Ok(Validity::Valid(printed.lines().filter_map(bound).collect()));
        }
        let printed = run.stdout.text(MESSAGE_BYTES)?;
        let message = match format!("{}\n{printed}", outcome.stderr.trim()).trim() {
            "" => format!("ended with {}", outcome.exit),
            said => said.to_owned(),
        };
        let line = message
            .strip_prefix("line ")
            .and_then(|rest| rest.split([',', ':']).next()?.parse().ok());
        Ok(Validity::Invalid { line, message })
    }
}

/// A line `bound NAME LOW HIGH LOW_REACHED HIGH_REACHED`, separated by tabs.
fn bound(line: &str) -> Option<Bound> {
    let mut fields = line.strip_prefix("bound\t")?.split('\t');
    let [name, low, high, low_reached, high_reached] = std::array::from_fn(|_| fields.next());
    Some(Bound {
        name: name?.into(),
        low: low?.into(),
        high: high?.into(),
        low_reached: low_reached? == "1",
        high_reached: high_reached? == "1",
    })
}

/// Lines `"NAME": min-value-hit max-value-hit`, and `constant-bounds "NAME": LOW HIGH`.
fn testlib_bounds(log: &str) -> Vec<Bound> {
    let hits = log
        .lines()
        .filter_map(|line| line.strip_prefix('"')?.split_once("\":"));
    let read = |(name, hits): (&str, &str)| {
        let prefix = format!("constant-bounds \"{name}\": ");
        let limits = log
            .lines()
            .find_map(|line| line.strip_prefix(&prefix)?.split_once(' '));
        let (low, high) = limits.unwrap_or(("?", "?"));
        let known = |limit: &str| if limit == "?" { "" } else { limit }.to_owned();
        Bound {
            name: name.into(),
            low: known(low),
            high: known(high),
            low_reached: hits.contains("min-value-hit"),
            high_reached: hits.contains("max-value-hit"),
        }
    };
    hits.map(read).collect()
}
