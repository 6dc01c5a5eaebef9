//! A problem's tests, each made once however many checks want it.

use std::collections::BTreeSet;

use async_lock::OnceCell;

use crate::diagnostic::Diagnostic;
use crate::engine::{Data, join_all};
use crate::jury::{Case, Jury, Role};
use crate::problem::{InputCheck, InputSource, Problem};

pub struct Suite<'a> {
    pub jury: &'a Jury,
    pub problem: &'a Problem,
    inputs: Vec<OnceCell<Result<Data, Diagnostic>>>,
    cases: Vec<OnceCell<Result<Case, Diagnostic>>>,
}

impl<'a> Suite<'a> {
    pub fn new(jury: &'a Jury) -> Suite<'a> {
        let problem = &**jury.problem();
        let tests = || problem.tests.iter();
        Suite {
            jury,
            problem,
            inputs: tests().map(|_| OnceCell::new()).collect(),
            cases: tests().map(|_| OnceCell::new()).collect(),
        }
    }

    pub async fn input(&self, index: usize) -> Result<&Data, &Diagnostic> {
        let test = &self.problem.tests[index];
        self.inputs[index]
            .get_or_init(|| Box::pin(self.jury.input(&test.name, &test.input)))
            .await
            .as_ref()
    }

    pub async fn case(&self, index: usize) -> Result<&Case, &Diagnostic> {
        let make = async || {
            let input = self.input(index).await.map_err(Clone::clone)?;
            self.jury
                .case_with_input(&self.problem.tests[index], input.clone())
                .await
        };
        self.cases[index]
            .get_or_init(|| Box::pin(make()))
            .await
            .as_ref()
    }

    /// Every case, or the reasons why some could not be made.
    pub async fn all_cases(&self) -> Result<Vec<&Case>, Vec<Diagnostic>> {
        let cases = join_all((0..self.cases.len()).map(|test| self.case(test))).await;
        let errors: Vec<Diagnostic> = cases
            .iter()
            .filter_map(|case| case.err().cloned())
            .collect();
        if errors.is_empty() {
            Ok(cases.into_iter().flatten().collect())
        } else {
            Err(super::findings::first_few(errors))
        }
    }

    /// Builds the jury programs that will be needed, so that none waits for data first.
    pub(super) async fn prepare(&self) -> Vec<Diagnostic> {
        let Problem {
            tests,
            validators,
            judging,
            ..
        } = self.problem;
        let generators: BTreeSet<usize> = (tests.iter())
            .filter_map(|test| match &test.input {
                InputSource::Generated(generation) if generation.constants.is_none() => {
                    Some(generation.generator)
                }
                _ => None,
            })
            .collect();
        let programs = (0..validators.len())
            .filter(|&index| matches!(validators[index].check, InputCheck::Program(_)));
        let roles = (generators.into_iter().map(Role::Generator))
            .chain(programs.map(Role::Validator))
            .chain(judging.checker.as_ref().map(|_| Role::Checker))
            .chain(judging.partner().map(|_| Role::Interactor));
        join_all(roles.map(|role| self.jury.prepare(role)))
            .await
            .into_iter()
            .filter_map(Result::err)
            .collect()
    }
}
