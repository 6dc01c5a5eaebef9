//! Makes sure that a new test keeps every listed solution within what is expected of it.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::jury::Contestant;
use crate::problem::{Expectation, Scope, Solution, Verdict};
use crate::search::profile::Level;
use crate::search::save::subtasks_of;
use crate::search::specimen::Specimen;
use crate::search::{Failure, Lab};

pub struct Vet<'a> {
    lab: &'a Lab,
    contestants: Vec<Contestant>,
}

impl<'a> Vet<'a> {
    pub fn new(lab: &'a Lab) -> Result<Vet<'a>, Diagnostic> {
        let programs: Vec<_> = lab
            .problem
            .solutions
            .iter()
            .map(|solution| &solution.program)
            .collect();
        Ok(Vet {
            lab,
            contestants: lab.contestants(&programs)?,
        })
    }

    /// For each input, the first verdict on it that would make `verify` fail.
    pub fn objections(&self, inputs: &[Arc<Specimen>]) -> Vec<Option<Failure>> {
        self.lab.crew.map(inputs, |input| self.objection(input))
    }

    fn objection(&self, specimen: &Specimen) -> Option<Failure> {
        let problem = &self.lab.problem;
        let subtasks = subtasks_of(self.lab, &specimen.input);
        let is_joined = |group: usize| {
            problem
                .scoring
                .as_ref()
                .is_some_and(|scoring| subtasks.contains(&scoring.groups[group].name))
        };
        let permits = |solution: &Solution, verdict| {
            solution
                .expectations
                .iter()
                .all(|expectation| match expectation {
                    Expectation::Tests {
                        scope: Scope::All,
                        permitted,
                        ..
                    } => permitted.contains(&verdict),
                    Expectation::Verdict {
                        group: Some(group),
                        one_of,
                    } => !is_joined(*group) || one_of.contains(&verdict),
                    _ => true,
                })
        };
        problem
            .solutions
            .iter()
            .zip(&self.contestants)
            .find_map(|(solution, contestant)| {
                // Waiting for each slow solution to run out of time would take longer than the search.
                let is_small =
                    specimen.profile.level <= Level::Small && specimen.profile.cases == 1;
                let may_fail_anyhow = Verdict::FAILURES
                    .into_iter()
                    .all(|verdict| permits(solution, verdict));
                if may_fail_anyhow || (permits(solution, Verdict::TimeLimit) && !is_small) {
                    return None;
                }
                self.lab
                    .failure(contestant, specimen)
                    .filter(|failure| !permits(solution, failure.verdict))
            })
    }
}
