//! A solution that should never be wrong, as it is tried on new inputs.
//!
//! A brute force may run out of time or memory. It is then spared inputs of about that size.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::candidate::Candidate;
use super::{Evaluator, Failure};
use crate::jury::{Contestant, Rules};
use crate::problem::{Kind, Verdict};
use crate::program::Program;

/// A brute force is of use only where it is quick.
const BRUTE_FORCE_LIMIT: Duration = Duration::from_millis(300);

pub struct RightSolution {
    pub contestant: Contestant,
    pub is_brute_force: bool,
    /// The least bulk of an input on which a brute force has run out of time or memory.
    gives_up_at: AtomicU64,
    passed: AtomicU64,
}

impl RightSolution {
    /// `built` is `program`, which counts as a brute force if the problem lists it as one.
    pub fn new(evaluator: &Evaluator, program: &Program, built: Contestant) -> RightSolution {
        let problem = &evaluator.problem;
        let mut listed = problem.solutions.iter();
        let is_brute_force =
            listed.any(|own| own.kind == Kind::BruteForce && own.program.files == program.files);
        let mut contestant = built;
        if is_brute_force {
            let rules = Rules {
                time_limit: problem.limits.time.min(BRUTE_FORCE_LIMIT),
                patience: 1.0,
                ..Rules::of(problem)
            };
            let executable = contestant.executable().clone();
            contestant = evaluator.jury.enter(program, executable, rules);
        }
        RightSolution {
            contestant,
            is_brute_force,
            gives_up_at: u64::MAX.into(),
            passed: 0.into(),
        }
    }

    /// The listed solutions of these kinds. Only a checker can find fault with the reference's own
    /// output, so without one it is left out.
    pub fn listed(evaluator: &Evaluator, kinds: &[Kind]) -> Vec<RightSolution> {
        let problem = &evaluator.problem;
        let mut indices = Vec::new();
        for (index, solution) in problem.solutions.iter().enumerate() {
            let is_pointless =
                problem.reference == Some(index) && problem.judging.checker.is_none();
            if kinds.contains(&solution.kind) && !is_pointless && !solution.program.is_outputs() {
                indices.push(index);
            }
        }
        let mut solutions = Vec::new();
        for (index, built) in evaluator.listed(&indices) {
            let program = &problem.solutions[index].program;
            solutions.push(RightSolution::new(evaluator, program, built));
        }
        solutions
    }

    /// On how many inputs it has been right.
    pub fn passed(&self) -> u64 {
        self.passed.load(Ordering::Relaxed)
    }

    pub fn failure(&self, evaluator: &Evaluator, on: &Candidate) -> Option<Failure> {
        // The work of a brute force can follow from a size as well as from the length.
        let bulk = on.input.len() as u64 * on.profile.size.clamp(1, 1 << 30);
        if bulk >= self.gives_up_at.load(Ordering::Relaxed) {
            return None;
        }
        let Some(failure) = evaluator.failure(&self.contestant, on) else {
            self.passed.fetch_add(1, Ordering::Relaxed);
            return None;
        };
        let has_given_up = matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        if self.is_brute_force && has_given_up {
            let a_little_less = bulk - bulk / 4;
            self.gives_up_at.fetch_min(a_little_less, Ordering::Relaxed);
            return None;
        }
        Some(failure)
    }
}
