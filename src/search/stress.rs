//! Looks for a valid input on which a solution fails, and shrinks it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use generators::Rng;

use super::command::Lean;
use super::examine::Examined;
use super::explorer::{EVERYWHERE, Explorer, Source};
use super::profile::Level;
use super::schedule::{Deadline, Turn};
use super::shrink::Shrinker;
use super::{Failure, Lab};
use crate::declaration::Size;
use crate::diagnostic::Diagnostic;
use crate::jury::{Contestant, Rules};
use crate::problem::{Kind, Program, Verdict};

/// Shrinking gets what is left of the budget, and at least this.
const LEAST_SHRINKING: Duration = Duration::from_secs(5);
/// A brute force is of use only where it is quick.
const BRUTE_FORCE_LIMIT: Duration = Duration::from_millis(300);

const LARGE_BYTES: usize = 2000;
const SECOND_LOOK: Duration = Duration::from_secs(1);
const NEAR_TINY: [(Source, f64); 5] = [
    (Source::Enumerate, 1.0),
    (Source::Draw(Size::Tiny), 1.0),
    (Source::Draw(Size::Small), 1.0),
    (Source::Generate(Lean::Low), 1.0),
    (Source::Change(Level::Small), 1.0),
];

pub struct Stressed {
    /// The solutions that were tried; a brute force with the number of inputs that it answered.
    pub solutions: Vec<(String, Option<u64>)>,
    /// How long the search went on before it found something or ended.
    pub searched: Duration,
    /// How many valid inputs it tried in that time.
    pub inputs: u64,
    /// The failure, shrunk, and the length of the input on which it was first seen.
    pub found: Option<(Failure, usize)>,
}

struct Subject {
    contestant: Contestant,
    /// For a brute force, the least size at which it has run out of time or memory.
    gives_up_at: Option<AtomicU64>,
    answered: AtomicU64,
}

/// Tries `file`, or else every solution that must never be wrong.
pub fn stress(
    lab: &Lab,
    file: Option<&Program>,
    budget: Duration,
    seed: u64,
) -> Result<Stressed, Diagnostic> {
    let subjects = subjects(lab, file)?;
    lab.progress.enter("searching");
    let (start, deadline, mut rng) = (Instant::now(), Deadline::after(budget), Rng::new(seed));
    let fails = |examined| failure(lab, subjects.iter(), examined);
    let first = find(lab, EVERYWHERE, &fails, deadline, &mut rng);
    let (searched, inputs) = (start.elapsed(), lab.progress.inputs.load(Ordering::Relaxed));

    lab.progress.enter("shrinking");
    let found = first.map(|first| {
        let culprit = subjects
            .iter()
            .find(|subject| subject.contestant.name == first.solution);
        let is_slow = first.verdict == Verdict::TimeLimit;
        let fails_alike = |examined| {
            let failure = failure(lab, culprit.into_iter(), examined)?;
            (failure.solution == first.solution
                && (failure.verdict == Verdict::TimeLimit) == is_slow)
                .then_some(failure)
        };
        let deadline = Deadline::after(deadline.left().max(LEAST_SHRINKING));
        // Finding a small input anew is often quicker than taking a large one apart.
        let is_large = first.input.len() > LARGE_BYTES && !is_slow;
        let small = is_large.then(|| {
            find(
                lab,
                NEAR_TINY,
                &fails_alike,
                Deadline::after(SECOND_LOOK),
                &mut rng,
            )
        });
        let start = small
            .flatten()
            .filter(|small| small.input.len() < first.input.len());
        (
            Shrinker::new(lab, start.unwrap_or(first.clone()), &fails_alike, deadline)
                .run(&mut rng),
            first.input.len(),
        )
    });
    lab.fault()?;
    let solutions = subjects
        .into_iter()
        .map(|subject| {
            (
                subject.contestant.name,
                subject.gives_up_at.map(|_| subject.answered.into_inner()),
            )
        })
        .collect();
    Ok(Stressed {
        solutions,
        searched,
        inputs,
        found,
    })
}

fn find(
    lab: &Lab,
    sources: impl IntoIterator<Item = (Source, f64)>,
    fails: &(dyn Fn(Examined) -> Option<Failure> + Sync),
    deadline: Deadline,
    rng: &mut Rng,
) -> Option<Failure> {
    let (explorer, first) = (Explorer::new(lab, sources), OnceLock::new());
    lab.is_hasty.store(true, Ordering::Relaxed);
    lab.crew.until(deadline, rng, |rng| match first.get() {
        Some(_) => Turn::Exhausted,
        None => explorer.turn(rng, |examined| {
            if let Some(failure) =
                fails(examined).filter(|failure| lab.is_valid(&failure.input.bytes()))
            {
                first.get_or_init(|| failure);
            }
        }),
    });
    lab.is_hasty.store(false, Ordering::Relaxed);
    first.into_inner()
}

fn subjects(lab: &Lab, file: Option<&Program>) -> Result<Vec<Subject>, Diagnostic> {
    let problem = &lab.problem;
    // Only a checker can find fault with the reference's own output.
    let is_tried = |index| problem.reference != Some(index) || problem.judging.checker.is_some();
    let listed = problem
        .solutions
        .iter()
        .enumerate()
        .filter(|&(index, solution)| {
            is_tried(index) && matches!(solution.kind, Kind::Accepted | Kind::BruteForce)
        });
    let programs: Vec<&Program> = file.map_or_else(
        || listed.map(|(_, solution)| &solution.program).collect(),
        |file| vec![file],
    );
    let subject = |(program, contestant): (&&Program, Contestant)| {
        let listing = problem
            .solutions
            .iter()
            .find(|solution| solution.program.files == program.files);
        if listing.is_none_or(|solution| solution.kind != Kind::BruteForce) {
            return Subject {
                contestant,
                gives_up_at: None,
                answered: 0.into(),
            };
        }
        let rules = Rules {
            time_limit: problem.limits.time.min(BRUTE_FORCE_LIMIT),
            patience: 1.0,
            ..Rules::of(problem)
        };
        Subject {
            contestant: lab
                .jury
                .enter(program, contestant.executable().clone(), rules),
            gives_up_at: Some(u64::MAX.into()),
            answered: 0.into(),
        }
    };
    Ok(programs
        .iter()
        .zip(lab.contestants(&programs)?)
        .map(subject)
        .collect())
}

fn failure<'a>(
    lab: &Lab,
    mut subjects: impl Iterator<Item = &'a Subject>,
    examined: Examined,
) -> Option<Failure> {
    let specimen = match examined {
        Examined::Valid(specimen) => specimen,
        Examined::ReferenceFails(failure) => return Some(*failure),
        Examined::Invalid => return None,
    };
    subjects.find_map(|subject| {
        let Some(gives_up_at) = &subject.gives_up_at else {
            return lab.failure(&subject.contestant, &specimen);
        };
        // The work of a brute force can follow from a size as well as from the length.
        let bulk = specimen.input.len() as u64 * specimen.profile.size.clamp(1, 1 << 30);
        let failure = (bulk < gives_up_at.load(Ordering::Relaxed))
            .then(|| lab.failure(&subject.contestant, &specimen))?;
        subject
            .answered
            .fetch_add(failure.is_none().into(), Ordering::Relaxed);
        let failure = failure?;
        if matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            gives_up_at.fetch_min(bulk - bulk / 4, Ordering::Relaxed);
            return None;
        }
        Some(failure)
    })
}
