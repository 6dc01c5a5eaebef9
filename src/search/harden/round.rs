//! Hardens one subtask, or a problem that has none. [`Round::run`] shows the steps in order.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Duration;

use generators::Rng;

use super::choose::Chooser;
use super::drafts::{self, Draft};
use super::explore::Exploration;
use super::goals::Goals;
use super::hard_mutants::{HardMutant, HardMutants};
use super::large;
use super::richness::Richness;
use super::screen::screen;
use super::stoppers::StopperSearch;
use super::topic::Topic;
use super::trivial::Rule;
use super::workload::Workload;
use super::wrong::WrongSolution;
use super::{Hardened, REDO_HELP, Survivor, keep_shortest};
use crate::diagnostic::Diagnostic;
use crate::search::candidate::{Candidate, Found};
use crate::search::domain::Domain;
use crate::search::evaluator::Evaluated;
use crate::search::feature::Feature;
use crate::search::maker::{ALL_SOURCES, Maker, Source};
use crate::search::pool::Pool;
use crate::search::right::RightSolution;
use crate::search::schedule::Budget;
use crate::search::{Evaluator, save};

/// Variety fills a problem up to this many tests, and may always add the second number.
const ENOUGH_TESTS: usize = 60;
const LEAST_VARIED: usize = 15;
/// The same for tests that are large in every way.
const ENOUGH_LARGE: usize = 12;
const LEAST_LARGE: usize = 4;
/// What a subtask before the last gets for variety.
const VARIED_IN_SUBTASK: usize = 8;

pub struct Round<'a> {
    pub evaluator: &'a Evaluator,
    /// The last round is about the widest inputs. It alone reports what was sought in vain.
    pub is_last: bool,
    pub wrong: &'a [WrongSolution],
    pub brute_forces: &'a [RightSolution],
    pub time: Duration,
}

type Candidates = Vec<Arc<Candidate>>;

/// What the search of a round has to choose from.
struct Finds<'a> {
    counter_tests: Vec<Draft>,
    pool: Pool,
    /// The pool's members, and the inputs that were tried at full size or on the hard mutants.
    candidates: Candidates,
    hard_mutants: Vec<HardMutant<'a>>,
    richness: Richness,
}

impl<'a> Round<'a> {
    /// `drafts` are those of earlier rounds, and get those of this one.
    pub fn run(
        &self,
        drafts: &mut Vec<Draft>,
        hardened: &mut Hardened,
        rng: &mut Rng,
    ) -> Result<(), Diagnostic> {
        let (evaluator, progress) = (self.evaluator, &self.evaluator.progress);
        progress.enter("answering the tests");
        let tests = self.answered_tests()?;
        let drafted = self.drafts_in_domain(drafts);
        let cases = evaluator
            .threads
            .map(&tests, |test| evaluator.cases_of(test));
        let tests_and_cases = [tests.clone(), cases.concat()].concat();

        progress.enter("running wrong solutions on the tests");
        let budget = evaluator.budget(self.time);
        let passing = self.passing(&tests, budget.part(0.3), hardened);

        // Builds do not count, so the budget starts anew after them. Nor may one run that hangs
        // take the time of the steps after it.
        progress.enter("building");
        let time_left = budget.time_left().max(self.time.mul_f64(0.7));
        let timed = Workload::solutions(self, &passing);
        let mut workload = Workload::new(evaluator, &timed);
        let budget = evaluator.budget(time_left);
        workload.measure_tests(&tests, budget.part(0.1));

        progress.enter("making large inputs");
        let maker = self.maker(&[&tests_and_cases[..], &drafted].concat(), &passing, rng);
        let stoppers = StopperSearch::new(evaluator, &passing);
        let exploration = Exploration::new(self, &maker, &stoppers);
        let large = large::make(self, &exploration, budget.part(0.6), rng);

        progress.enter("searching");
        let budget = evaluator.budget(budget.time_left().max(self.time.mul_f64(0.3)));
        // Where one large input takes seconds, the first few would leave no time for small ones.
        maker.hold_back_large(large.time_of_one / 3);
        let hard = HardMutants::new(evaluator, self.wrong);
        exploration.run(&workload, &hard, budget.part(0.9), rng);
        for failure in exploration.into_failures() {
            keep_shortest(&mut hardened.failures, failure);
        }
        workload.hand_over_slow_inputs(&stoppers, hardened);

        progress.enter("choosing tests");
        let pool = maker.pool.into_inner().unwrap();
        let (hard_mutants, mut candidates) = hard.finish();
        candidates.extend(large.others);
        candidates.extend(pool.members());
        let mut ids = HashSet::new();
        candidates.retain(|own| ids.insert(own.input.id()));
        let brief = budget.time_only(self.time / 10).part(0.4);
        let richness = Richness::measure(evaluator, workload.reference(), &candidates, brief, rng);
        hardened.unmade += large.unmade;
        let finds = Finds {
            counter_tests: large.counter_tests,
            candidates,
            hard_mutants,
            richness,
            pool,
        };
        let mut new = self.choose(finds, &tests_and_cases, &drafted, hardened, rng);
        new.extend(workload.drafts(&new));
        for draft in new {
            drafts::add(drafts, draft, &tests_and_cases);
        }
        self.note_easier_subtasks(&tests, drafts, hardened);

        let budget = budget.time_only(self.time / 10);
        let stopping = stoppers.assign(drafts, budget);
        self.note_survivors(&passing, stopping, hardened);
        evaluator.error()
    }

    /// `text`, with the subtask that it is about.
    pub fn in_subtask(&self, text: impl ToString) -> String {
        match &self.evaluator.domain.subtask {
            Some(name) => format!("subtask {name}: {}", text.to_string()),
            None => text.to_string(),
        }
    }

    fn answered_tests(&self) -> Result<Candidates, Diagnostic> {
        let (evaluator, problem) = (self.evaluator, &self.evaluator.problem);
        let indices: Vec<usize> = evaluator.tests().map(|(test, _)| test).collect();
        let evaluated = evaluator
            .threads
            .map(&indices, |&test| evaluator.evaluate_test(test));
        evaluator.error()?;
        let mut tests = Vec::new();
        for (evaluated, index) in evaluated.into_iter().zip(indices) {
            let name = &problem.tests[index].name;
            let topic = Topic::of_test(name);
            let trouble = match evaluated {
                Evaluated::Valid(mut test) => {
                    Arc::make_mut(&mut test).found = match topic {
                        Some(Topic::NearMiss) => Found::NearMiss { grown: false },
                        Some(Topic::Limit) => Found::ValidatorLimit,
                        _ => Found::Otherwise,
                    };
                    tests.push(test);
                    continue;
                }
                Evaluated::ReferenceFails(failure) => {
                    format!("{} gets {} on {name}", failure.solution, failure.verdict)
                }
                Evaluated::Unusable => format!("{name} is not a valid input"),
            };
            let help = match topic {
                Some(_) => REDO_HELP,
                None => "mend that first; `setter verify` says more",
            };
            return Err(Diagnostic::error(trouble).in_file(&problem.spec).help(help));
        }
        Ok(tests)
    }

    /// The drafts of earlier rounds that will be tests of this subtask too, as it sees them.
    fn drafts_in_domain(&self, drafts: &[Draft]) -> Candidates {
        let evaluate = |draft: &Draft| {
            let Candidate { input, found, .. } = &*draft.candidate;
            self.evaluator.evaluate(input.clone(), *found).valid()
        };
        let evaluated = self.evaluator.threads.map(drafts, evaluate);
        evaluated.into_iter().flatten().collect()
    }

    /// The wrong solutions that pass every test.
    fn passing(
        &self,
        tests: &[Arc<Candidate>],
        budget: Budget,
        hardened: &mut Hardened,
    ) -> Vec<&'a WrongSolution> {
        let all: Vec<&WrongSolution> = self.wrong.iter().collect();
        let screened = screen(
            self.evaluator,
            &all,
            tests,
            budget.time_only(Duration::ZERO),
        );
        let mut passing = Vec::new();
        for (solution, screened) in all.into_iter().zip(screened) {
            if screened.stopped_by.is_some() {
                continue;
            }
            if screened.untried.is_empty() {
                passing.push(solution);
            } else if !solution.is_mutant() {
                let name = self.in_subtask(solution.identity.name());
                hardened.untried_listed.push(name);
            } else if self.is_last {
                hardened.untried += 1;
            }
        }
        passing
    }

    fn maker(
        &self,
        tests_and_cases: &[Arc<Candidate>],
        passing: &[&WrongSolution],
        rng: &mut Rng,
    ) -> Maker<'a> {
        let solutions = &self.evaluator.problem.solutions;
        let listed = passing.iter().filter_map(|own| own.listed);
        let programs: Vec<_> = listed.map(|index| &solutions[index].program).collect();
        let mut sources = ALL_SOURCES.to_vec();
        sources.retain(|(source, _)| *source != Source::Tests);
        let mut maker = Maker::new(self.evaluator, &sources).with_hash_collisions(&programs);
        maker.savable_only = save::check_problem(&self.evaluator.problem).is_ok();
        for candidate in tests_and_cases {
            maker.offer_to_pool(Evaluated::Valid(candidate.clone()), rng);
        }
        maker
    }

    /// Drafts the counter-tests, then a share of large tests, then tests for variety, and last those
    /// that refute a trivial answer.
    fn choose(
        &self,
        finds: Finds,
        tests_and_cases: &[Arc<Candidate>],
        drafted: &[Arc<Candidate>],
        hardened: &mut Hardened,
        rng: &mut Rng,
    ) -> Vec<Draft> {
        let evaluator = self.evaluator;
        let mut drafts = finds.counter_tests;
        let mut covered = [tests_and_cases, drafted].concat();
        let before = covered.len();
        covered.extend(drafts.iter().map(|draft| draft.candidate.clone()));

        let mut taken: HashSet<_> = covered.iter().map(|own| own.input.id()).collect();
        let mut candidates = finds.candidates;
        candidates
            .retain(|own| drafts::can_be_test(evaluator, own) && taken.insert(own.input.id()));
        let seen = [&covered[..], &candidates].concat();
        let goals = Goals::new(&finds.pool, &finds.hard_mutants, &finds.richness, &seen);
        let mut chooser = Chooser::new(&goals, &covered[..before]);
        for draft in &mut drafts {
            draft.gaps = chooser.insist_on(&draft.candidate).gaps();
        }

        let (mut large_room, mut varied_room) = (LEAST_LARGE, VARIED_IN_SUBTASK);
        if self.is_last {
            let large_tests = covered.iter().filter(|test| goals.is_large(test)).count();
            large_room = ENOUGH_LARGE.saturating_sub(large_tests).max(LEAST_LARGE);
        }
        let mut choices = chooser.choose_large(&candidates, large_room);
        if self.is_last {
            let tests = evaluator.tests().count() + drafted.len() + drafts.len() + choices.len();
            varied_room = ENOUGH_TESTS.saturating_sub(tests).max(LEAST_VARIED);
        }
        let cost = |candidate: &Candidate| drafts::cost(evaluator, candidate);
        choices.extend(chooser.choose_varied(&candidates, cost, varied_room));
        covered.extend(choices.iter().map(|choice| choice.candidate.clone()));
        drafts.extend(drafts::of_choices(evaluator, &choices, rng));
        drafts.extend(drafts::smallest_cases(evaluator));

        let is_constant = Rule::Constant.passes(tests_and_cases);
        for rule in Rule::all(&seen, goals.is_decision) {
            if let Some(candidate) = rule.refutation(&covered, &candidates) {
                covered.push(candidate.clone());
                let mut draft = Draft::new(candidate, Topic::Answer, format!("stops {rule}"));
                draft.is_needed = true;
                drafts.push(draft);
            }
            // Where a constant passes, so do all the other rules.
            if rule.passes(tests_and_cases) && (rule == Rule::Constant || !is_constant) {
                let is_stopped = !rule.passes(&covered);
                hardened.trivial.push((self.in_subtask(&rule), is_stopped));
                // The drafts that show the rule wrong must outlast the budget of judging time.
                let mut shown = tests_and_cases.to_vec();
                for draft in &mut drafts {
                    if is_stopped && rule.passes(&shown) {
                        shown.push(draft.candidate.clone());
                        if !rule.passes(&shown) {
                            draft.is_needed = true;
                        }
                    }
                }
            }
        }
        if self.is_last {
            hardened.unseen = self.unseen_bounds(&seen);
            hardened.unseen.extend(goals.unseen_answers(&seen));
        }
        for draft in &mut drafts {
            draft.reasons[0] = self.in_subtask(&draft.reasons[0]);
            for (_, gap) in &mut draft.gaps {
                *gap = self.in_subtask(&gap);
            }
        }
        drafts
    }

    fn unseen_bounds(&self, seen: &[Arc<Candidate>]) -> Vec<String> {
        let reached: BTreeSet<&Feature> = seen.iter().flat_map(|own| &own.profile.bounds).collect();
        let named = self.evaluator.domain.bounds.lock().unwrap();
        let unreached = named.iter().filter(|bound| !reached.contains(bound));
        unreached.map(Feature::to_string).collect()
    }

    /// Where all tests of this subtask fit another, a solution of that one earns these points too.
    /// That is a hole if this subtask has other inputs, which a draft then shows.
    fn note_easier_subtasks(
        &self,
        tests: &[Arc<Candidate>],
        drafts: &mut [Draft],
        hardened: &mut Hardened,
    ) {
        let evaluator = self.evaluator;
        for other in Domain::subtasks(&evaluator.problem) {
            let fits = |own: &Candidate| {
                let ends = evaluator.ask_validators(&other.validators, &own.input);
                ends.is_some()
            };
            if other.subtask == evaluator.domain.subtask || !tests.iter().all(|test| fits(test)) {
                continue;
            }
            let mut beyond = drafts
                .iter_mut()
                .rev()
                .filter(|draft| !fits(&draft.candidate));
            if let Some(draft) = beyond.find(|draft| evaluator.is_valid(&draft.candidate.input)) {
                let name = other.subtask.as_deref().unwrap_or_default();
                let solution = format!("any solution of subtask {name}");
                draft.is_needed = true;
                hardened.trivial.push((self.in_subtask(solution), true));
            }
        }
    }

    fn note_survivors(
        &self,
        passing: &[&WrongSolution],
        stoppers: Vec<Option<Arc<Candidate>>>,
        hardened: &mut Hardened,
    ) {
        for (solution, stopper) in passing.iter().zip(stoppers) {
            if self.is_last && solution.is_mutant() {
                hardened.passing_mutants += 1;
                if stopper.is_some() {
                    hardened.stopped_mutants += 1;
                }
            }
            // Within a narrower subtask, a wrong solution may well be right.
            let is_reported = stopper.is_some() || (self.is_last && !solution.is_partial);
            let name = solution.identity.name();
            let is_repeat = solution.is_mutant()
                && hardened
                    .survivors
                    .iter()
                    .any(|own| own.identity.name() == name);
            if is_reported && !is_repeat {
                hardened.survivors.push(Survivor {
                    identity: solution.identity.clone(),
                    subtask: self.evaluator.domain.subtask.clone(),
                    stopper: stopper.map(|stopper| stopper.input.id()),
                });
            }
        }
    }
}
