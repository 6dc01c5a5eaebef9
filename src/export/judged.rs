//! How the solutions did when the problem was verified.
//!
//! Only those that ran are shipped, so a package never claims a verdict that nobody has seen.

use std::time::Duration;

use crate::diagnostic::Diagnostic;
use crate::judge::Score;
use crate::jury::Judgement;
use crate::problem::{Problem, Solution, Verdict};
use crate::verify::Verified;

/// A solution that ran here.
pub struct Judged<'a> {
    /// Among the problem's solutions.
    pub index: usize,
    pub solution: &'a Solution,
    /// One for each test.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Whether it was accepted for less than the full points.
    pub partial: bool,
    /// What the checker gave, if that was points and not a fraction.
    pub points: Option<f64>,
    pub cpu: Duration,
}

/// The solutions that ran, and a warning for each of the others.
pub fn solutions(verified: &Verified) -> (Vec<Judged<'_>>, Vec<Diagnostic>) {
    let problem = &*verified.problem;
    let (mut judged, mut warnings) = (Vec::new(), Vec::new());
    for (index, solution) in problem.solutions.iter().enumerate() {
        let row = &verified.judgements[index];
        if row.iter().all(Option::is_none) {
            let name = &solution.program.name;
            let message = format!("{name} is left out, as it did not run here");
            warnings.push(Diagnostic::warning(message));
            continue;
        }
        let outcome = |test: usize| Outcome::of(problem, test, row[test].as_ref());
        judged.push(Judged {
            index,
            solution,
            outcomes: (0..row.len()).map(outcome).collect(),
        });
    }
    (judged, warnings)
}

impl Judged<'_> {
    pub fn verdicts(&self) -> Vec<Verdict> {
        self.outcomes.iter().map(|own| own.verdict).collect()
    }
}

impl Outcome {
    /// Whether it earned all that the test is worth.
    pub fn is_full(&self) -> bool {
        self.verdict == Verdict::Accepted && !self.partial
    }

    fn of(problem: &Problem, test: usize, judgement: Option<&Judgement>) -> Outcome {
        let Some(judgement) = judgement else {
            // Only a brute force skips tests: those that are too large for it.
            return Outcome {
                verdict: Verdict::TimeLimit,
                partial: false,
                points: None,
                cpu: Duration::ZERO,
            };
        };
        Outcome {
            verdict: judgement.verdict,
            partial: judgement.verdict == Verdict::Accepted
                && !judgement.is_full(problem, Some(test)),
            points: match judgement.score {
                Some(Score::Points(points)) => Some(points),
                _ => None,
            },
            cpu: judgement.cpu,
        }
    }
}
