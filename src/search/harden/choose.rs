//! The greedy choice of a few inputs that add the most to the tests.

use std::collections::{BinaryHeap, HashMap};
use std::sync::Arc;

use super::goals::{Goal, Goals, Topic};
use crate::search::specimen::Specimen;

/// An input that adds less than this is not worth a test of its own.
const LEAST_GAIN: f64 = 1.2;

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
    // Gains only fall, so one that is still the highest when worked out anew is the best. The bits
    // of positive floats sort as their values do.
    let mut open: BinaryHeap<(u64, usize)> = (0..candidates.len())
        .map(|index| (u64::MAX, index))
        .collect();
    let all: Vec<Vec<Goal>> = candidates
        .iter()
        .map(|specimen| goals.of(specimen))
        .collect();
    let mut chosen = Vec::new();
    while let Some((known, index)) = open.pop() {
        let times = |goal: &Goal| met.get(&goal.text).copied().unwrap_or(0);
        let worth = |goal: &Goal| goal.worth(times(goal));
        let (specimen, cost) = (&candidates[index], cost(&candidates[index]));
        let gain = all[index].iter().map(worth).sum::<f64>() / cost;
        if cost > room || gain < LEAST_GAIN {
            continue;
        }
        if gain.to_bits() < known {
            open.push((gain.to_bits(), index));
            continue;
        }
        let mut adding: Vec<Goal> = all[index]
            .iter()
            .filter(|goal| worth(goal) > 0.0)
            .cloned()
            .collect();
        adding.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let is_gap =
            |goal: &&Goal| matches!(goal.topic, Topic::Bound | Topic::Answer) && times(goal) == 0;
        let gaps = adding
            .iter()
            .filter(is_gap)
            .map(|goal| goal.text.clone())
            .collect();
        for goal in &all[index] {
            *met.entry(goal.text.clone()).or_default() += 1;
        }
        room -= cost;
        chosen.push(Choice {
            specimen: specimen.clone(),
            goals: adding,
            gaps,
        });
    }
    chosen
}
