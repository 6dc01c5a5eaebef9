//! Finds the wrong solutions that a problem's tests let through, and tests that stop them.
//!
//! Suspects are screened on the tests. Then the explorer fills the pool while the survivors are
//! hunted. Last, a few inputs are chosen for variety, and more for what those still let through.

mod choose;
mod drafts;
mod goals;
mod hunt;
mod screen;
mod suspects;
mod trivial;
mod vet;

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use generators::Rng;

pub use suspects::Culprit;

use super::examine::Examined;
use super::explorer::{EVERYWHERE, Explorer, Source};
use super::pool::Pool;
use super::profile::Level;
use super::save::{Names, NewTest};
use super::schedule::{Deadline, Shares, Turn};
use super::specimen::Specimen;
use super::{Failure, Lab};
use crate::diagnostic::Diagnostic;
use crate::units::count;
use drafts::Draft;
use goals::Goals;
use hunt::{Hunt, Trail};
use screen::screen;
use suspects::{Lineup, Suspect};
use trivial::Rule;

/// Variety alone fills a problem up to this many tests, and may always add the second number.
const ENOUGH_TESTS: usize = 60;
const LEAST_ROOM: usize = 15;

#[derive(Default)]
pub struct Hardened {
    pub mutants: usize,
    /// The mutants that there was no time to run on all of the tests.
    pub untried: usize,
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
    pub proposals: Vec<Proposal>,
    /// The shortest valid input on which the reference was seen to fail.
    pub reference_failure: Option<Failure>,
}

/// A wrong solution that passes every test.
pub struct Survivor {
    pub culprit: Culprit,
    /// An index into the proposals.
    pub stopped_by: Option<usize>,
}

pub struct Proposal {
    pub test: NewTest,
    /// A verdict on it that the spec does not allow. Such a test is not to be saved.
    pub objection: Option<Failure>,
}

pub fn harden(lab: &Lab, budget: Duration, seed: u64) -> Result<Hardened, Diagnostic> {
    let (lineup, vet, mut rng) = (Lineup::build(lab)?, vet::Vet::new(lab)?, Rng::new(seed));
    lab.progress.enter("answering the tests");
    let tests = answered_tests(lab)?;
    let cases: Vec<Arc<Specimen>> = lab.crew.map(&tests, |test| lab.cases_of(test)).concat();
    let deadline = Deadline::after(budget);

    lab.progress.enter("running mutants on the tests");
    let all: Vec<&Suspect> = lineup.suspects.iter().collect();
    let screened = screen(lab, &all, &tests, deadline.part(0.5));
    let unstopped = all
        .into_iter()
        .zip(screened)
        .filter(|(_, own)| own.stopped_by.is_none());
    let (passing, unfinished): (Vec<_>, Vec<_>) =
        unstopped.partition(|(_, own)| own.untried.is_empty());
    let passing: Vec<&Suspect> = passing.into_iter().map(|(suspect, _)| suspect).collect();
    let untried = unfinished
        .iter()
        .filter(|(suspect, _)| suspect.culprit.mutant.is_some())
        .count();

    lab.progress.enter("searching");
    let known = [tests, cases].concat();
    let (pool, trails, reference_failure) =
        explore(lab, &known, &passing, deadline.part(0.87), &mut rng);

    lab.progress.enter("choosing tests");
    let mutants = lineup
        .suspects
        .iter()
        .filter(|suspect| suspect.culprit.mutant.is_some())
        .count();
    let mut hardened = Hardened {
        mutants,
        untried,
        dismissed: lineup.dismissed,
        reference_failure,
        ..Hardened::default()
    };
    let mut drafts = hardened.diversify(lab, &pool, &known, &mut rng);
    let deadline = Deadline::after(deadline.left().max(budget / 10));
    let stoppers = add_stoppers(lab, &passing, &trails, &mut drafts, deadline);
    let survivor = |(suspect, stopped_by): (&&Suspect, _)| Survivor {
        culprit: suspect.culprit.clone(),
        stopped_by,
    };
    hardened.survivors = passing.iter().zip(stoppers).map(survivor).collect();

    lab.progress.enter("running the solutions on the new tests");
    let objections = vet.objections(&specimens(&drafts));
    let mut names = Names::of(&lab.problem);
    for (draft, objection) in drafts.into_iter().zip(objections) {
        let (stem, input) = (
            names.next(&format!("harden-{}", draft.topic)),
            draft.specimen.input.clone(),
        );
        hardened.proposals.push(Proposal {
            test: NewTest {
                stem,
                input,
                reason: draft.reasons.join("; "),
            },
            objection,
        });
    }
    hardened.unmutated = lineup.unmutated;
    lab.fault().map(|()| hardened)
}

fn specimens(drafts: &[Draft]) -> Vec<Arc<Specimen>> {
    drafts.iter().map(|draft| draft.specimen.clone()).collect()
}

fn answered_tests(lab: &Lab) -> Result<Vec<Arc<Specimen>>, Diagnostic> {
    let indices: Vec<usize> = (0..lab.tests.len()).collect();
    let examined = lab.crew.map(&indices, |&test| lab.examine_test(test));
    lab.fault()?;
    let answered = |(examined, test): (Examined, &crate::problem::Test)| {
        let trouble = match examined {
            Examined::Valid(specimen) => return Ok(specimen),
            Examined::ReferenceFails(failure) => format!(
                "{} gets {} on {}",
                failure.solution, failure.verdict, test.name
            ),
            Examined::Invalid => format!("{} is not a valid input", test.name),
        };
        Err(Diagnostic::error(trouble)
            .in_file(&lab.problem.spec)
            .help("mend that first; `setter verify` says more"))
    };
    examined
        .into_iter()
        .zip(&lab.problem.tests)
        .map(answered)
        .collect()
}

fn explore(
    lab: &Lab,
    known: &[Arc<Specimen>],
    passing: &[&Suspect],
    deadline: Deadline,
    rng: &mut Rng,
) -> (Pool, Vec<Trail>, Option<Failure>) {
    let mut explorer = Explorer::new(
        lab,
        EVERYWHERE
            .into_iter()
            .filter(|(source, _)| !matches!(source, Source::Tests)),
    );
    explorer.savable_only = true;
    for specimen in known {
        explorer.keep(Examined::Valid(specimen.clone()), rng);
    }
    let (hunt, shortest) = (Hunt::new(lab, passing), Mutex::new(None::<Failure>));
    let note = |examined| {
        if let Examined::ReferenceFails(failure) = examined {
            let mut shortest = shortest.lock().unwrap();
            *shortest = shortest
                .take()
                .into_iter()
                .chain([*failure])
                .min_by_key(|failure| failure.input.len());
        }
    };
    let shares = Shares::new([(false, 3.0), (true, 1.0)]);
    lab.crew.until(deadline, rng, |rng| match lab.is_spent() {
        true => Turn::Exhausted,
        false => shares.turn(|hunts| {
            if hunts {
                hunt.turn(&explorer, rng)
            } else {
                explorer.turn(rng, note)
            }
        }),
    });
    (
        explorer.pool.into_inner().unwrap(),
        hunt.into_trails(),
        shortest.into_inner().unwrap(),
    )
}

impl Hardened {
    /// Drafts the tests that add variety or refute a trivial answer, and notes what they add.
    fn diversify(
        &mut self,
        lab: &Lab,
        pool: &Pool,
        known: &[Arc<Specimen>],
        rng: &mut Rng,
    ) -> Vec<Draft> {
        let known_ids: HashSet<_> = known.iter().map(|specimen| specimen.input.id()).collect();
        let mut candidates = pool.members();
        candidates.retain(|specimen| !known_ids.contains(&specimen.input.id()));
        // An empty answer checks next to nothing, and some judges' tools refuse it.
        candidates.retain(|specimen| lab.is_dialogue() || !specimen.case.answer.is_empty());
        let seen = [known, &candidates].concat();
        let goals = Goals::new(pool, &seen);
        let choices = choose::choose(
            &goals,
            known,
            &candidates,
            |specimen| drafts::cost(lab, specimen),
            ENOUGH_TESTS.saturating_sub(lab.tests.len()).max(LEAST_ROOM) as f64,
        );
        let mut drafts = drafts::drafts(lab, &choices, rng);
        drafts.extend(drafts::smallest_cases(lab));

        let mut covered: Vec<_> = known
            .iter()
            .chain(choices.iter().map(|choice| &choice.specimen))
            .cloned()
            .collect();
        let is_constant = Rule::Constant.passes(known);
        for rule in Rule::all(&seen, goals.is_decision) {
            if let Some(specimen) = rule.refutation(&covered, &candidates) {
                covered.push(specimen.clone());
                drafts.push(Draft {
                    specimen,
                    topic: "answer",
                    reasons: vec![format!("stops {}", rule.describe())],
                });
            }
            if rule.passes(known) && (rule == Rule::Constant || !is_constant) {
                self.trivial.push((rule.describe(), !rule.passes(&covered)));
            }
        }
        let mut taken = known_ids;
        drafts.retain(|draft| taken.insert(draft.specimen.input.id()));
        self.gaps = choices.into_iter().flat_map(|choice| choice.gaps).collect();
        let reached: BTreeSet<String> = seen
            .iter()
            .flat_map(|specimen| specimen.profile.bounds.clone())
            .collect();
        self.unseen = lab
            .bounds
            .lock()
            .unwrap()
            .difference(&reached)
            .cloned()
            .chain(goals.unseen_answers(&seen))
            .collect();
        drafts
    }
}

/// Adds drafts for the suspects that the others let through, and tells which draft stops each.
fn add_stoppers(
    lab: &Lab,
    passing: &[&Suspect],
    trails: &[Trail],
    drafts: &mut Vec<Draft>,
    deadline: Deadline,
) -> Vec<Option<usize>> {
    fn place(drafts: &mut Vec<Draft>, specimen: &Arc<Specimen>) -> usize {
        drafts
            .iter()
            .position(|draft| draft.specimen.input.id() == specimen.input.id())
            .unwrap_or_else(|| {
                drafts.push(Draft {
                    specimen: specimen.clone(),
                    topic: "mutant",
                    reasons: Vec::new(),
                });
                drafts.len() - 1
            })
    }
    let hunted: Vec<usize> = (0..passing.len())
        .filter(|&suspect| trails[suspect].full.is_some())
        .collect();
    let mut full = specimens(drafts);
    full.retain(|specimen| specimen.profile.level == Level::Full);
    let at_full = screen(
        lab,
        &hunted
            .iter()
            .map(|&suspect| passing[suspect])
            .collect::<Vec<_>>(),
        &full,
        deadline.part(0.5),
    );
    let mut stoppers = vec![None; passing.len()];
    for (suspect, screened) in hunted.into_iter().zip(at_full) {
        let own = trails[suspect]
            .full
            .as_ref()
            .filter(|_| screened.untried.is_empty());
        stoppers[suspect] = screened
            .stopped_by
            .map(|test| &full[test])
            .or(own)
            .map(|specimen| place(drafts, specimen));
    }

    let left: Vec<usize> = (0..passing.len())
        .filter(|&suspect| stoppers[suspect].is_none())
        .collect();
    let anywhere = screen(
        lab,
        &left
            .iter()
            .map(|&suspect| passing[suspect])
            .collect::<Vec<_>>(),
        &specimens(drafts),
        deadline,
    );
    for (suspect, screened) in left.into_iter().zip(anywhere) {
        stoppers[suspect] = screened
            .stopped_by
            .or_else(|| Some(place(drafts, trails[suspect].shortest.as_ref()?)));
    }

    for (index, draft) in drafts.iter_mut().enumerate() {
        let stopped = passing
            .iter()
            .zip(&stoppers)
            .filter(|(_, stopper)| **stopper == Some(index));
        let mut names = stopped.map(|(suspect, _)| suspect.culprit.name());
        draft
            .reasons
            .extend(names.next().map(|first| match names.count() {
                0 => format!("stops {first}"),
                others => format!("stops {first} and {}", count(others, "other")),
            }));
    }
    stoppers
}
