//! The output validator, or the flags of the default one.

use std::path::Path;

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::formats::kattis::comparison_of;
use crate::problem::{Protocol, Task, Test};
use crate::program::Program;
use crate::read::parts;

impl Package<'_> {
    pub(super) fn has_output_validator(&self) -> bool {
        ["output_validator", "output_validators"]
            .iter()
            .any(|folder| self.path(folder).is_dir())
    }

    pub(super) fn read_output_validator(&mut self) -> Result<(), Diagnostic> {
        let metadata = &self.metadata;
        let required = ["custom", "interactive", "multi-pass"]
            .iter()
            .any(|word| metadata.is(word));
        let implied = !metadata.is("default")
            && (!self.is_legacy() || self.path("output_validator").is_dir());
        let several = self.path("output_validators");
        if !required && !implied {
            let is_program =
                |path: &Path| path.is_dir() || self.site.config.language_of(path).is_some();
            if self.site.list(&several)?.iter().any(|it| is_program(&it.1)) {
                let warning = Diagnostic::warning("the output validator is not used")
                    .help("set `validation: custom` in problem.yaml to use it");
                self.problem.notes.push(warning.in_file(&several));
            }
            return Ok(());
        }
        let notes = self.problem.notes.len();
        let mut programs = self.output_validators()?.into_iter();
        let Some(program) = programs.next() else {
            if self.problem.notes.len() > notes {
                self.problem.unsupported = Some("the language of the output validator");
            } else if required {
                let error =
                    Diagnostic::error("this problem needs an output validator, and has none");
                let folder = if self.is_legacy() {
                    "output_validators"
                } else {
                    "output_validator"
                };
                return Err(error
                    .in_file(&self.problem.spec)
                    .help(format!("add one in {folder}/")));
            }
            return Ok(());
        };
        for other in programs {
            let message = format!("{} is not run: only {} is", other.name, program.name);
            self.skip(&other.path, message);
        }
        let judging = &mut self.problem.judging;
        let jury = parts::jury(program, Protocol::Kattis);
        if self.metadata.is("interactive") {
            judging.task = Task::Interactive(jury);
        } else {
            judging.checker = Some(jury);
        }
        Ok(())
    }

    fn output_validators(&mut self) -> Result<Vec<Program>, Diagnostic> {
        let single = self.path("output_validator");
        let path = match &self.site.list(&single)?[..] {
            [] => {
                let mut programs = self.jury_programs("output_validators")?;
                // BAPCtools once kept checks of the answer's format here too.
                programs.retain(|program| program.language.id != "checktestdata");
                return Ok(programs);
            }
            [(_, only)] if only.is_dir() => only.clone(),
            _ => single,
        };
        Ok(self.jury_program(&path)?.into_iter().collect())
    }

    /// Gives a test the flags of its output validator. `source` is the file that they are from.
    pub(super) fn apply_flags(
        &self,
        test: &mut Test,
        flags: Vec<String>,
        source: &Path,
    ) -> Result<(), Diagnostic> {
        if self.problem.judging.programs().next().is_some() || self.problem.unsupported.is_some() {
            test.checker_args = flags;
        } else {
            test.comparison = Some(comparison_of(&flags).map_err(|error| error.in_file(source))?);
        }
        Ok(())
    }

    /// Makes what all tests have in common the problem's own.
    pub(super) fn share_flags(&mut self) {
        let problem = &mut self.problem;
        let Some(last) = problem.tests.last() else {
            return;
        };
        let (comparison, args) = (last.comparison, last.checker_args.clone());
        let cases = problem.output_cases.iter_mut().map(|case| &mut case.test);
        let mut tests: Vec<&mut Test> = problem.tests.iter_mut().chain(cases).collect();
        let same_args = tests.iter().all(|test| test.checker_args == args);
        for test in &mut tests {
            test.comparison.take_if(|own| Some(*own) == comparison);
            if same_args {
                test.checker_args.clear();
            }
        }
        let judging = &mut problem.judging;
        judging.comparison = comparison.unwrap_or_default();
        let jury = match &mut judging.task {
            Task::Interactive(interactor) => Some(interactor),
            _ => judging.checker.as_mut(),
        };
        if let Some(jury) = jury.filter(|_| same_args) {
            jury.args = args;
        }
    }
}
