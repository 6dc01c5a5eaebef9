//! Inputs that are to become tests, each with its reasons. Single short cases are packed into files.
//!
//! In a list of drafts no input stands twice. Drafts stand in the order in which they were made.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use generators::Rng;

use super::choose::Choice;
use super::topic::Topic;
use crate::search::candidate::{Candidate, Found};
use crate::search::feature::{Feature, Level, in_words};
use crate::search::input::FILE_BYTES;
use crate::search::{Evaluator, Input};
use crate::units::count;

/// A longer case gets a test of its own.
const PACKED_BYTES: usize = FILE_BYTES / 8;
const MOST_ENUMERATED: usize = 1000;
/// A reason names this many of the goals that a test is the first to meet.
const NAMED_GOALS: usize = 2;

pub struct Draft {
    pub candidate: Arc<Candidate>,
    pub topic: Topic,
    /// Never empty.
    pub reasons: Vec<String>,
    /// The bounds and answers that the problem's tests lack, and that it is the first to have.
    pub gaps: Vec<(Topic, String)>,
    /// Whether a known hole stays open without it, so that no budget may drop it.
    pub is_needed: bool,
}

impl Draft {
    pub fn new(candidate: Arc<Candidate>, topic: Topic, reason: String) -> Draft {
        Draft {
            candidate,
            topic,
            reasons: vec![reason],
            gaps: Vec::new(),
            is_needed: false,
        }
    }
}

/// An empty answer checks next to nothing, and some judges' tools refuse it.
pub fn can_be_test(evaluator: &Evaluator, candidate: &Candidate) -> bool {
    evaluator.problem.judging.takes_turns() || !candidate.case.answer.is_empty()
}

/// Adds a draft, or its reasons if its input is drafted already. One of `tests` is passed over.
pub fn add(drafts: &mut Vec<Draft>, new: Draft, tests: &[Arc<Candidate>]) {
    let id = new.candidate.input.id();
    if let Some(old) = drafts.iter_mut().find(|old| old.candidate.input.id() == id) {
        old.reasons.extend(new.reasons);
        old.gaps.extend(new.gaps);
        if new.is_needed {
            old.is_needed = true;
        }
    } else if tests.iter().all(|test| test.input.id() != id) {
        drafts.push(new);
    }
}

/// Drops slow drafts that are not needed, the last made first, until the reference takes no longer than `budget`
/// on the rest. Tells how many it dropped.
pub fn keep_within(drafts: &mut Vec<Draft>, budget: Duration) -> usize {
    let before = drafts.len();
    loop {
        let total: Duration = drafts.iter().map(|draft| draft.candidate.time).sum();
        let droppable = || drafts.iter().enumerate().filter(|(_, own)| !own.is_needed);
        let slowest = droppable().map(|(_, own)| own.candidate.time).max();
        let Some(slowest) = slowest.filter(|_| total > budget) else {
            return before - drafts.len();
        };
        let slow = droppable().filter(|(_, own)| own.candidate.time * 4 >= slowest);
        if let Some(last) = slow.map(|(index, _)| index).next_back() {
            drafts.remove(last);
        }
    }
}

/// The part of a test that an input takes up: less than 1 if it can be packed with others.
pub fn cost(evaluator: &Evaluator, candidate: &Candidate) -> f64 {
    let Some(most_cases) = evaluator.declaration().and_then(|own| own.most_cases()) else {
        return 1.0;
    };
    if candidate.profile.cases > 1 || candidate.input.len() > PACKED_BYTES {
        return 1.0;
    }
    let of_time = 5.0
        * candidate
            .time
            .div_duration_f64(evaluator.problem.limits.time);
    let of_file = candidate.input.len() as f64 / FILE_BYTES as f64;
    let of_cases = 1.0 / most_cases.clamp(1, 200) as f64;
    of_time.max(of_file).max(of_cases).min(1.0)
}

pub fn of_choices(evaluator: &Evaluator, choices: &[Choice], rng: &mut Rng) -> Vec<Draft> {
    let (mut drafts, mut packs) = (Vec::new(), BTreeMap::<_, Vec<Draft>>::new());
    for choice in choices {
        let candidate = &choice.candidate;
        // Packing would undo a bound on the number of cases.
        let is_bound = choice
            .new_goals
            .iter()
            .any(|goal| goal.topic == Topic::Bound);
        let mut list = &mut drafts;
        if cost(evaluator, candidate) < 1.0 && !is_bound {
            let topic = topic_by_origin(candidate).unwrap_or(Topic::Cases);
            list = packs
                .entry((topic, candidate.profile.level > Level::Small))
                .or_default();
        }
        list.push(of_choice(choice));
        if let Some(threshold) = &candidate.threshold
            && can_be_test(evaluator, &threshold.other_side)
        {
            let (name, [this, other]) = (&threshold.name, threshold.values);
            let reason = format!("{name} = {other}, where the answer is not that of {this}");
            list.push(Draft::new(
                threshold.other_side.clone(),
                Topic::Threshold,
                reason,
            ));
        }
    }
    for ((topic, is_larger), mut cases) in packs {
        // Small cases after large ones show what a solution fails to reset.
        rng.shuffle(&mut cases);
        let packed = pack(evaluator, cases, topic);
        let parts = packed.len();
        for (index, mut draft) in packed.into_iter().enumerate() {
            if draft.candidate.profile.cases > 1 {
                draft.reasons[0] = reason_of_pack(&draft, is_larger);
                if parts > 1 {
                    draft.reasons[0] += &format!(" (part {})", index + 1);
                }
            }
            drafts.push(draft);
        }
    }
    drafts
}

fn topic_by_origin(candidate: &Candidate) -> Option<Topic> {
    match candidate.found {
        _ if candidate.threshold.is_some() => Some(Topic::Threshold),
        Found::NearMiss { .. } => Some(Topic::NearMiss),
        Found::ValidatorLimit => Some(Topic::Limit),
        Found::Drawn | Found::Otherwise => None,
    }
}

fn of_choice(choice: &Choice) -> Draft {
    let (candidate, goals) = (&choice.candidate, &choice.new_goals);
    let is_met = |topic: &Topic| {
        *topic != Topic::NearMiss
            || goals
                .iter()
                .any(|own| own.topic == *topic && own.worth(0) > 1.0)
    };
    let own_topic = topic_by_origin(candidate).filter(is_met);
    let mut named: Vec<_> = goals.iter().take(NAMED_GOALS).collect();
    named.extend(goals.iter().find(|goal| Some(goal.topic) == own_topic));
    let mut features: Vec<Feature> = Vec::new();
    for feature in named.into_iter().flat_map(|goal| &goal.features) {
        if !features.contains(feature) {
            features.push(feature.clone());
        }
    }
    if features.is_empty() {
        features.push(Feature::Level(candidate.profile.level));
    }
    let topic = own_topic.or(goals.first().map(|goal| goal.topic));
    let mut draft = Draft::new(
        candidate.clone(),
        topic.unwrap_or(Topic::Shape),
        in_words(&features),
    );
    draft.gaps = choice.gaps();
    draft
}

fn reason_of_pack(pack: &Draft, is_larger: bool) -> String {
    let noun = if is_larger {
        "larger case"
    } else {
        "small case"
    };
    let what = match pack.topic {
        Topic::NearMiss => "near misses",
        Topic::Limit => "at a limit of the validator",
        Topic::Threshold => "on both sides of thresholds",
        _ => "varied answers and shapes",
    };
    format!("{}: {what}", count(pack.candidate.profile.cases, noun))
}

/// Joins cases into as few tests as hold them.
fn pack(evaluator: &Evaluator, mut cases: Vec<Draft>, topic: Topic) -> Vec<Draft> {
    if cases.len() < 2 {
        return cases;
    }
    let inputs: Vec<Vec<u8>> = cases
        .iter()
        .map(|own| own.candidate.input.bytes().into())
        .collect();
    if let Some(candidate) = joined(evaluator, &inputs) {
        let mut draft = Draft::new(candidate, topic, String::new());
        draft.gaps = cases.into_iter().flat_map(|case| case.gaps).collect();
        return vec![draft];
    }
    let most_cases = evaluator.declaration().and_then(|own| own.most_cases());
    let parts = cases.len().div_ceil(most_cases.unwrap_or(1).max(1)).max(2);
    let (length, mut packed) = (cases.len().div_ceil(parts), Vec::new());
    while !cases.is_empty() {
        let part = cases.drain(..length.min(cases.len())).collect();
        packed.extend(pack(evaluator, part, topic));
    }
    packed
}

fn joined(evaluator: &Evaluator, inputs: &[Vec<u8>]) -> Option<Arc<Candidate>> {
    let inputs: Vec<&[u8]> = inputs.iter().map(Vec::as_slice).collect();
    let joined = evaluator.declaration()?.join(&inputs)?;
    if joined.len() > FILE_BYTES {
        return None;
    }
    evaluator
        .evaluate(Input::plain(joined), Found::Otherwise)
        .valid()
}

/// One test with as many of the smallest cases as fit.
pub fn smallest_cases(evaluator: &Evaluator) -> Option<Draft> {
    let declaration = evaluator.declaration()?;
    let most = declaration.most_cases()?.min(MOST_ENUMERATED);
    if most < 10 {
        return None;
    }
    let mut inputs: Vec<Vec<u8>> = declaration.enumerate().take(2 * most + 200).collect();
    inputs.retain(|input| input.starts_with(b"1\n"));
    inputs.truncate(most);
    while inputs.len() > 1 {
        if let Some(candidate) = joined(evaluator, &inputs) {
            let reason = format!("the {} smallest cases", inputs.len());
            return Some(Draft::new(candidate, Topic::Smallest, reason));
        }
        inputs.truncate(inputs.len() / 2);
    }
    None
}
