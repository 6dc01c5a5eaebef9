//! The solutions that the tests ought to stop: mutants of the right ones, and the listed wrong ones.
//!
//! Each remembers its result on an input, and meets it again only to confirm a find.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::executor::block_on;

use super::mutants::Original;
use crate::diagnostic::Diagnostic;
use crate::engine::{Digest, join_all};
use crate::jury::Contestant;
use crate::problem::{Kind, Verdict};
use crate::search::Evaluator;
use crate::search::candidate::Candidate;
use crate::search::feature::Level;
use crate::search::mutation::Mutant;

const MOST_MUTATED: usize = 5;
/// On a small input, a mutant that takes this long is looping.
pub const BRIEF_LIMIT: Duration = Duration::from_millis(200);

/// A wrong solution, as the report names it.
#[derive(Clone, Debug)]
pub struct Identity {
    pub solution: String,
    /// With its diff. `None` for a listed solution.
    pub mutant: Option<(Mutant, String)>,
}

pub struct WrongSolution {
    pub identity: Identity,
    /// Its place among the problem's solutions, unless it is a mutant.
    pub listed: Option<usize>,
    /// Whether it is meant to earn some of the points.
    pub is_partial: bool,
    contestant: Contestant,
    controls: Option<Controls>,
    /// Whether each input that it has met stops it.
    results: Mutex<HashMap<Digest, bool>>,
    /// On any of them.
    has_passed: AtomicBool,
    has_failed: AtomicBool,
}

/// What it takes to tell whether a mutant is too slow.
pub struct Controls {
    /// The mutant under [`BRIEF_LIMIT`].
    pub brief: Contestant,
    /// The same build with no mistake in it.
    pub unchanged: Arc<Contestant>,
}

#[derive(Default)]
pub struct WrongSolutions {
    pub all: Vec<WrongSolution>,
    pub dismissed: usize,
    /// Accepted solutions that have no mutants.
    pub unmutated: Vec<String>,
}

impl Identity {
    pub fn name(&self) -> &str {
        match &self.mutant {
            Some((mutant, _)) => &mutant.id,
            None => &self.solution,
        }
    }
}

impl WrongSolution {
    pub fn new(
        contestant: Contestant,
        mutant: Option<(Mutant, String, Controls)>,
    ) -> WrongSolution {
        let (mutant, controls) = mutant
            .map(|(own, diff, controls)| ((own, diff), controls))
            .unzip();
        WrongSolution {
            identity: Identity {
                solution: contestant.name.clone(),
                mutant,
            },
            listed: None,
            is_partial: false,
            contestant,
            controls,
            results: Mutex::default(),
            has_passed: AtomicBool::default(),
            has_failed: AtomicBool::default(),
        }
    }

    pub fn is_mutant(&self) -> bool {
        self.identity.mutant.is_some()
    }

    pub fn has_met(&self, input: &Candidate) -> bool {
        self.results.lock().unwrap().contains_key(&input.input.id())
    }

    pub fn has_passed(&self) -> bool {
        self.has_passed.load(Ordering::Relaxed)
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// Whether it has met this input, and failed.
    pub fn was_stopped_by(&self, input: &Candidate) -> bool {
        self.results.lock().unwrap().get(&input.input.id()) == Some(&true)
    }

    /// Records what a run elsewhere has shown.
    pub fn note_stopped_by(&self, input: &Candidate) {
        self.results.lock().unwrap().insert(input.input.id(), true);
    }

    /// Whether it fails to earn all the points of an input.
    pub fn is_stopped_by(&self, evaluator: &Evaluator, input: &Candidate) -> bool {
        let id = input.input.id();
        if let Some(&known) = self.results.lock().unwrap().get(&id) {
            return known;
        }
        let is_stopped = self.fails(evaluator, input).unwrap_or(false);
        self.results.lock().unwrap().insert(id, is_stopped);
        match is_stopped {
            true => self.has_failed.store(true, Ordering::Relaxed),
            false => self.has_passed.store(true, Ordering::Relaxed),
        }
        is_stopped
    }

    /// For an input that is known to stop it, whether it does so in an ordinary run too.
    pub fn is_surely_stopped_by(&self, evaluator: &Evaluator, input: &Candidate) -> bool {
        !evaluator.may_fork(&input.input)
            || self.fails(&evaluator.without_forks(), input) == Some(true)
    }

    fn fails(&self, evaluator: &Evaluator, input: &Candidate) -> Option<bool> {
        let is_quick = input.profile.level <= Level::Small && input.time * 5 < BRIEF_LIMIT;
        let contestant = match &self.controls {
            Some(controls) if is_quick => &controls.brief,
            _ => &self.contestant,
        };
        let judgement = evaluator.judge(contestant, &input.case)?;
        match &self.controls {
            // The switches between mutants cost time, and so may be what is too slow.
            Some(controls) if judgement.verdict == Verdict::TimeLimit => {
                let unchanged = evaluator.judge(&controls.unchanged, &input.case)?;
                Some(unchanged.cpu * 2 < contestant.time_limit)
            }
            _ => Some(!evaluator.earns_all_points(&judgement)),
        }
    }
}

impl WrongSolutions {
    pub fn build(evaluator: &Evaluator) -> Result<WrongSolutions, Diagnostic> {
        let (problem, mut wrong) = (&evaluator.problem, WrongSolutions::default());
        let (mut accepted, mut listed) = (Vec::new(), Vec::new());
        for (index, solution) in problem.solutions.iter().enumerate() {
            match solution.kind {
                _ if solution.program.is_outputs() => {}
                Kind::Accepted if problem.reference == Some(index) => accepted.insert(0, index),
                Kind::Accepted => accepted.push(index),
                Kind::BruteForce | Kind::Other => {}
                _ => listed.push(index),
            }
        }

        let mut originals = Vec::new();
        for (index, built) in evaluator.listed(&accepted) {
            let program = &problem.solutions[index].program;
            match Original::of(evaluator, program, built.executable().clone()) {
                Some(original) if originals.len() < MOST_MUTATED => originals.push(original),
                _ => wrong.unmutated.push(program.name.clone()),
            }
        }
        let is_dismissed = |mutant: &Mutant| {
            let mut dismissed = problem.search.dismissed.iter();
            dismissed.any(|id| id.trim().eq_ignore_ascii_case(&mutant.id))
        };
        let mut building = Vec::new();
        for original in &originals {
            let (dismissed, mutants): (Vec<_>, _) =
                original.mutants().into_iter().partition(is_dismissed);
            wrong.dismissed += dismissed.len();
            building.push(original.build(mutants));
        }
        wrong
            .all
            .extend(block_on(join_all(building)).into_iter().flatten());

        for (index, contestant) in evaluator.listed(&listed) {
            wrong.all.push(WrongSolution {
                listed: Some(index),
                is_partial: problem.solutions[index].kind == Kind::Partial,
                ..WrongSolution::new(contestant, None)
            });
        }
        evaluator.error().map(|()| wrong)
    }
}
