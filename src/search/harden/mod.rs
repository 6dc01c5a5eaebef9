//! Finds the wrong solutions that a problem's tests let through, and tests that stop them.
//!
//! Each subtask, or else the whole problem, gets one `round`. A round adds to a shared list of
//! `drafts`: inputs that are to become tests, each with its reasons. At the end the drafts are cut
//! to a budget of judging time, and held against the `expectations` of the listed solutions.
//!
//! In a round, `screen` finds the `wrong` solutions that pass the tests. Then `large` and `explore`
//! make inputs. Drafts come from five places: `large` (counter-tests), `choose`, `trivial`, `workload`
//! and `stoppers`. `choose` goes by the `goals` that an input meets, which weigh its `richness` and
//! the `hard_mutants` that it stops.
//!
//! Nothing is written here. A proposal with no objection keeps every expectation that held before.

mod choose;
mod drafts;
mod expectations;
mod explore;
mod goals;
mod hard_mutants;
mod large;
mod mutants;
mod redo;
mod richness;
mod round;
mod screen;
mod stoppers;
mod topic;
mod trivial;
mod workload;
mod wrong;

use std::time::Duration;

use generators::Rng;

pub use expectations::Objection;
pub use redo::{REDO_HELP, earlier_tests};
pub use wrong::Identity;

use super::domain::Domain;
use super::right::RightSolution;
use super::save::{Names, NewTest};
use super::{Evaluator, Failure};
use crate::diagnostic::Diagnostic;
use crate::engine::Digest;
use crate::problem::{Kind, Problem};
use drafts::Draft;
use round::Round;
use topic::Topic;
use wrong::WrongSolutions;

pub struct Options {
    /// How long to search.
    pub time: Duration,
    pub seed: u64,
    /// The most CPU time that the reference may take on all the new tests together.
    pub judging_time: Duration,
}

#[derive(Default)]
pub struct Hardened {
    pub mutants: usize,
    /// Of those, how many pass the tests, and how many of these a new test stops. With subtasks,
    /// that is about the last one.
    pub passing_mutants: usize,
    pub stopped_mutants: usize,
    /// The mutants that there was no time to run on all of the tests.
    pub untried: usize,
    /// The listed solutions of which the same is true.
    pub untried_listed: Vec<String>,
    pub dismissed: usize,
    /// Accepted solutions that have no mutants.
    pub unmutated: Vec<String>,
    pub survivors: Vec<Survivor>,
    /// Trivial answers that pass the tests, each with whether it fails with the new ones.
    pub trivial: Vec<(String, bool)>,
    /// Bounds and answers that the tests lack and the new ones have.
    pub gaps: Vec<String>,
    /// Bounds and answers that neither the tests nor the search came upon.
    pub unseen: Vec<String>,
    /// The counter-tests that fit, and that there was no time to make.
    pub unmade: usize,
    /// Each brute force, with the number of inputs on which it agreed with the reference.
    pub agreements: Vec<(String, u64)>,
    /// For each right solution that was seen to fail, the shortest such input.
    pub failures: Vec<Failure>,
    pub proposals: Vec<Proposal>,
    /// The reference's CPU time on the proposals.
    pub judging_time: Duration,
    /// How many drafts were dropped to keep that within its budget.
    pub over_budget: usize,
    /// Of the earlier tests that are being replaced: those to remove, and those still needed.
    pub replaced: Vec<usize>,
    pub still_needed: Vec<usize>,
}

/// A wrong solution that passes every test, of the problem or of one subtask.
pub struct Survivor {
    pub identity: Identity,
    pub subtask: Option<String>,
    /// The input of the proposal that stops it.
    stopper: Option<Digest>,
}

pub struct Proposal {
    pub test: NewTest,
    /// Why the test is not to be saved.
    pub objection: Option<Objection>,
}

pub fn harden(evaluator: &Evaluator, options: &Options) -> Result<Hardened, Diagnostic> {
    let wrong = WrongSolutions::build(evaluator)?;
    let brute_forces = RightSolution::listed(evaluator, &[Kind::BruteForce]);
    let mut hardened = Hardened {
        mutants: wrong.all.iter().filter(|own| own.is_mutant()).count(),
        dismissed: wrong.dismissed,
        unmutated: wrong.unmutated.clone(),
        ..Hardened::default()
    };
    let evaluator = &redo::restore_needed(evaluator, &wrong, &mut hardened);

    let (mut drafts, mut rng) = (Vec::new(), Rng::new(options.seed));
    let domains = domains(&evaluator.problem);
    // The last subtask is the whole problem as a rule, and gets about half of the search.
    let narrower = domains.len() - 1;
    let (total_weight, mut used) = (2.0 * narrower as f64 + 1.0, 0.0);
    for (index, domain) in domains.into_iter().enumerate() {
        let is_last = index == narrower;
        let share = if is_last {
            1.0 - used
        } else {
            1.0 / total_weight
        };
        used += share;
        let mut within = match domain.subtask {
            Some(_) => evaluator.within(domain),
            None => evaluator.clone(),
        };
        within.most_inputs = (evaluator.most_inputs as f64 * used).ceil() as u64;
        let round = Round {
            evaluator: &within,
            is_last,
            wrong: &wrong.all,
            brute_forces: &brute_forces,
            time: options.time.mul_f64(share),
        };
        round.run(&mut drafts, &mut hardened, &mut rng)?;
    }
    for brute_force in &brute_forces {
        let name = brute_force.contestant.name.clone();
        hardened.agreements.push((name, brute_force.passed()));
    }

    hardened.over_budget = drafts::keep_within(&mut drafts, options.judging_time);
    evaluator
        .progress
        .enter("running the solutions on the new tests");
    hardened.propose(evaluator, drafts);
    evaluator.error()?;
    Ok(hardened)
}

/// What gets a round: each subtask, or else the whole problem.
fn domains(problem: &Problem) -> Vec<Domain> {
    let mut domains = Domain::subtasks(problem);
    if domains.is_empty() {
        domains.push(Domain::whole(problem));
    }
    domains
}

/// Keeps one failure for each solution: that with the shortest input.
fn keep_shortest(failures: &mut Vec<Failure>, new: Failure) {
    match failures.iter_mut().find(|old| old.solution == new.solution) {
        Some(old) if new.input.len() < old.input.len() => *old = new,
        Some(_) => {}
        None => failures.push(new),
    }
}

impl Hardened {
    /// The proposal that stops a survivor.
    pub fn stopper_of(&self, survivor: &Survivor) -> Option<&Proposal> {
        let mut proposals = self.proposals.iter();
        proposals.find(|proposal| Some(proposal.test.input.id()) == survivor.stopper)
    }

    /// Turns the drafts into proposals.
    fn propose(&mut self, evaluator: &Evaluator, drafts: Vec<Draft>) {
        let subtasks = evaluator.threads.map(&drafts, |draft| {
            evaluator.subtasks_of(&draft.candidate.input)
        });
        let objections = expectations::objections(&evaluator.without_forks(), &drafts, &subtasks);
        let mut gaps: Vec<_> = drafts.iter().flat_map(|draft| &draft.gaps).collect();
        gaps.sort_by_key(|(topic, _)| *topic != Topic::Bound);
        self.gaps = gaps.into_iter().map(|(_, gap)| gap.clone()).collect();
        let mut names = Names::of(&evaluator.problem, &self.replaced);
        for ((draft, subtasks), objection) in drafts.into_iter().zip(subtasks).zip(objections) {
            if let Some(Objection::RightSolutionFails(failure)) = &objection {
                keep_shortest(&mut self.failures, (**failure).clone());
            }
            self.judging_time += draft.candidate.time;
            let test = NewTest {
                stem: names.next(&draft.topic.stem()),
                input: draft.candidate.input.clone(),
                answer: Some(draft.candidate.case.answer.clone()),
                reason: draft.reasons.join("; "),
                subtasks,
            };
            self.proposals.push(Proposal { test, objection });
        }
    }
}
