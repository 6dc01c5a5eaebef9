//! The greedy choice of a few inputs that add the most to the tests.

use std::collections::HashMap;
use std::sync::Arc;

use super::goals::{Goal, Goals, Topic};
use crate::search::specimen::Specimen;

/// An input that adds less than this is not worth a test of its own.
const LEAST_GAIN: f64 = 3.0;

pub struct Choice {
    pub specimen: Arc<Specimen>,
    /// The goals that it was chosen for, the weightiest first.
    pub goals: Vec<Goal>,
    /// The bounds and answers that the problem's tests lack, and that it is the first to have.
    pub gaps: Vec<String>,
}

/// `cost` is the part of a test that an input takes up, and `room` the number of tests to fill.
pub fn choose(
    goals: &Goals,
    tests: &[Arc<Specimen>],
    candidates: &[Arc<Specimen>],
    cost: impl Fn(&Specimen) -> f64,
    mut room: f64,
) -> Vec<Choice> {
    let mut met: HashMap<String, u32> = HashMap::new();
    for goal in tests.iter().flat_map(|test| goals.of(test)) {
        *met.entry(goal.text).or_default() += 1;
    }
    let mut open: Vec<_> = candidates
        .iter()
        .map(|specimen| (specimen, goals.of(specimen), cost(specimen)))
        .collect();
    let mut chosen = Vec::new();
    loop {
        let times = |goal: &Goal| met.get(&goal.text).copied().unwrap_or(0);
        let worth = |goal: &Goal| goal.worth(times(goal));
        let gains = open
            .iter()
            .enumerate()
            .filter(|(_, (.., cost))| *cost <= room);
        let gains = gains
            .map(|(index, (_, goals, cost))| (index, goals.iter().map(worth).sum::<f64>() / cost));
        let best = gains
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|&(_, gain)| gain >= LEAST_GAIN);
        let Some((index, _)) = best else {
            return chosen;
        };

        let (specimen, mut own, cost) = open.swap_remove(index);
        own.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let is_gap =
            |goal: &&Goal| matches!(goal.topic, Topic::Bound | Topic::Answer) && times(goal) == 0;
        let gaps = own
            .iter()
            .filter(is_gap)
            .map(|goal| goal.text.clone())
            .collect();
        let adding = own
            .iter()
            .filter(|goal| worth(goal) > 0.0)
            .cloned()
            .collect();
        for goal in own {
            *met.entry(goal.text).or_default() += 1;
        }
        room -= cost;
        chosen.push(Choice {
            specimen: specimen.clone(),
            goals: adding,
            gaps,
        });
    }
}
