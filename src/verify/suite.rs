//! A problem's tests, each made once however many checks want it.

use std::collections::BTreeSet;

use async_lock::OnceCell;

use crate::diagnostic::Diagnostic;
use crate::engine::{Data, join_all};
use crate::jury::{Case, Jury, Role};
use crate::problem::{InputSource, Problem};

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
        let (problem, mut generators) = (self.problem, BTreeSet::new());
        for test in &problem.tests {
            if let InputSource::Generated(generation) = &test.input
                && generation.constants.is_none()
            {
                generators.insert(generation.generator);
            }
        }
        let mut roles: Vec<Role> = generators.into_iter().map(Role::Generator).collect();
        for (index, validator) in problem.validators.iter().enumerate() {
            roles.extend(validator.program().map(|_| Role::Validator(index)));
        }
        roles.extend(problem.judging.checker.as_ref().map(|_| Role::Checker));
        roles.extend(problem.judging.partner().map(|_| Role::Interactor));
        let built = join_all(roles.into_iter().map(|role| self.jury.prepare(role))).await;
        built.into_iter().filter_map(Result::err).collect()
    }
}
