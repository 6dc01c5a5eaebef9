//! Chosen inputs as tests to be: single cases packed into files, and each with its reasons.

use std::collections::BTreeMap;
use std::sync::Arc;

use generators::Rng;

use super::choose::Choice;
use super::goals::Topic;
use crate::declaration::Declaration;
use crate::search::input::FILE_BYTES;
use crate::search::profile::Level;
use crate::search::specimen::{Lineage, Specimen};
use crate::search::{Input, Lab};
use crate::units::count;

/// A longer case gets a test of its own.
const PACKED_BYTES: usize = FILE_BYTES / 8;
const MOST_ENUMERATED: usize = 1000;

pub struct Draft {
    pub specimen: Arc<Specimen>,
    /// Part of its name.
    pub topic: &'static str,
    pub reasons: Vec<String>,
}

impl Draft {
    fn of(choice: &Choice) -> Draft {
        let first = choice.goals.first().map_or(Topic::Shape, |goal| goal.topic);
        let topic = choice.specimen.lineage.word().unwrap_or(first.word());
        let mut reasons: Vec<String> = Vec::new();
        let near = choice
            .goals
            .iter()
            .filter(|goal| goal.topic == Topic::NearMiss);
        for goal in near.chain(
            choice
                .goals
                .iter()
                .filter(|goal| goal.topic != Topic::Plenty)
                .take(3),
        ) {
            let parts = goal
                .text
                .split(", ")
                .filter(|part| !reasons.iter().any(|given| given.ends_with(part)));
            reasons.extend(parts.map(str::to_owned).collect::<Vec<_>>());
        }
        Draft {
            specimen: choice.specimen.clone(),
            topic,
            reasons: vec![reasons.join(", ")],
        }
    }
}

/// The part of a test that an input takes up.
pub fn cost(lab: &Lab, specimen: &Specimen) -> f64 {
    match lab
        .declaration
        .as_ref()
        .and_then(|declaration| declaration.most_cases())
    {
        Some(most) if specimen.profile.cases == 1 && specimen.input.len() <= PACKED_BYTES => {
            let time = 5.0 * specimen.time.as_secs_f64() / lab.problem.limits.time.as_secs_f64();
            (specimen.input.len() as f64 / FILE_BYTES as f64)
                .max(1.0 / most.clamp(1, 200) as f64)
                .max(time)
                .min(1.0)
        }
        _ => 1.0,
    }
}

pub fn drafts(lab: &Lab, choices: &[Choice], rng: &mut Rng) -> Vec<Draft> {
    let (mut drafts, mut packs) = (Vec::new(), BTreeMap::<_, Vec<&Choice>>::new());
    for choice in choices {
        // Packing would undo a bound on the number of cases.
        let is_bound = choice.goals.iter().any(|goal| goal.topic == Topic::Bound);
        if cost(lab, &choice.specimen) >= 1.0 || is_bound {
            drafts.push(Draft::of(choice));
        } else {
            packs
                .entry((
                    choice.specimen.lineage.word(),
                    choice.specimen.profile.level > Level::Small,
                ))
                .or_default()
                .push(choice);
        }
    }
    for mut cases in packs.into_values() {
        // Small cases after large ones show what a solution fails to reset.
        rng.shuffle(&mut cases);
        pack(lab, &cases, &mut drafts);
    }
    drafts
}

fn pack(lab: &Lab, cases: &[&Choice], drafts: &mut Vec<Draft>) {
    if let [only] = cases {
        return drafts.push(Draft::of(only));
    }
    let inputs: Vec<Vec<u8>> = cases
        .iter()
        .map(|case| case.specimen.input.bytes().into_owned())
        .collect();
    let Some(specimen) = lab
        .declaration
        .as_ref()
        .and_then(|declaration| joined(lab, declaration, &inputs))
    else {
        let most = lab.declaration.as_ref().and_then(|own| own.most_cases());
        let parts = cases.len().div_ceil(most.unwrap_or(1).max(1)).max(2);
        return cases
            .chunks(cases.len().div_ceil(parts))
            .for_each(|part| pack(lab, part, drafts));
    };
    let topic = cases[0].specimen.lineage.word().unwrap_or("cases");
    let what = match cases[0].specimen.lineage {
        Lineage::NearMiss { .. } => "near misses",
        Lineage::Edge => "at a limit of the validator",
        _ => "varied answers and shapes",
    };
    let size = if cases[0].specimen.profile.level > Level::Small {
        "larger case"
    } else {
        "small case"
    };
    drafts.push(Draft {
        specimen,
        topic,
        reasons: vec![format!("{}: {what}", count(cases.len(), size))],
    });
}

fn joined(lab: &Lab, declaration: &Declaration, inputs: &[Vec<u8>]) -> Option<Arc<Specimen>> {
    let inputs: Vec<&[u8]> = inputs.iter().map(Vec::as_slice).collect();
    let joined = declaration
        .join(&inputs)
        .filter(|joined| joined.len() <= FILE_BYTES)?;
    lab.examine(Input::plain(joined), Lineage::Other).valid()
}

/// One test with as many of the smallest cases as fit, unless the problem has it.
pub fn smallest_cases(lab: &Lab) -> Option<Draft> {
    let declaration = lab.declaration.as_ref()?;
    let most = declaration
        .most_cases()
        .filter(|&most| most >= 10)?
        .min(MOST_ENUMERATED);
    let alone = |input: &Vec<u8>| input.starts_with(b"1\n");
    let inputs: Vec<Vec<u8>> = declaration
        .enumerate()
        .take(2 * most + 200)
        .filter(alone)
        .take(most)
        .collect();
    let lengths = std::iter::successors(Some(inputs.len()), |length| Some(length / 2))
        .take_while(|&length| length > 1);
    let specimen = lengths
        .into_iter()
        .find_map(|length| joined(lab, declaration, &inputs[..length]))?;
    let reasons = vec![format!("the {} smallest cases", specimen.profile.cases)];
    lab.tests
        .iter()
        .all(|test| test.id() != specimen.input.id())
        .then_some(Draft {
            specimen,
            topic: "smallest",
            reasons,
        })
}
