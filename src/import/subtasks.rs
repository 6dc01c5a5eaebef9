//! Turns a tree of groups into `[[subtask]]`s, or into the nearest that they can be.

use std::collections::BTreeMap;

use super::draft::{Draft, number};
use super::folder::plain_name;
use super::test_data::Plan;
use super::validation::Validation;

use crate::formats::native::SCORINGS;
use crate::problem::{Aggregate, Member, Scoring, Subtask, SubtaskRule};
use crate::verify::Verified;

/// The subtasks of the package, each with tests that are worth the same.
pub fn plan(draft: &mut Draft, source: &Verified) -> Vec<Subtask> {
    let Some(scoring) = &source.problem.scoring else {
        return Vec::new();
    };
    let mut subtasks = scoring.subtasks().unwrap_or_else(|why| {
        draft.lose(format!("the scoring is only approximated, as {why}"));
        flattened(scoring, source)
    });
    for subtask in &mut subtasks {
        let best = best_score(source, &scoring.groups[subtask.group].name);
        if best > subtask.points + 1e-6 && scoring.groups[subtask.group].points.is_none() {
            draft.lose(format!(
                "`{}` had no highest score, and is now worth the best that a solution got",
                subtask.name
            ));
            subtask.points = best;
        }
    }
    let tests = &source.problem.tests;
    let required: Vec<usize> = subtasks
        .iter()
        .flat_map(|subtask| subtask.requires.clone())
        .collect();
    let mut pieces: Vec<Subtask> = Vec::new();
    let mut pieces_of = vec![Vec::new(); subtasks.len()];
    for index in requirements_first(&subtasks) {
        let subtask = &subtasks[index];
        if subtask.points == 0.0
            && !required.contains(&index)
            && subtask.tests.iter().all(|&(test, _)| tests[test].sample)
        {
            continue;
        }
        let requires: Vec<usize> = subtask
            .requires
            .iter()
            .flat_map(|&other| pieces_of[other].clone())
            .collect();
        for piece in split_by_worth(subtask) {
            pieces_of[index].push(pieces.len());
            pieces.push(Subtask {
                requires: requires.clone(),
                ..piece
            });
        }
    }
    let mut counted: Vec<bool> = tests.iter().map(|test| test.sample).collect();
    pieces
        .iter()
        .flat_map(|piece| &piece.tests)
        .for_each(|&(test, _)| counted[test] = true);
    let rest: Vec<(usize, f64)> = (0..tests.len())
        .filter(|&test| !counted[test])
        .map(|test| (test, 0.0))
        .collect();
    if !rest.is_empty() {
        let rule = SubtaskRule::AllOrNothing;
        pieces.push(Subtask {
            group: 0,
            name: "unscored".into(),
            points: 0.0,
            rule,
            tests: rest,
            requires: Vec::new(),
        });
    }
    let mut uses = BTreeMap::<String, usize>::new();
    for piece in &mut pieces {
        let name = plain_name(&piece.name);
        let earlier = *uses
            .entry(name.clone())
            .and_modify(|uses| *uses += 1)
            .or_default();
        piece.name = if earlier == 0 {
            name
        } else {
            format!("{name}_{}", earlier + 1)
        };
    }
    pieces
}

/// Subtasks for a scoring that has none: whatever is not a sum becomes all or nothing.
fn flattened(scoring: &Scoring, source: &Verified) -> Vec<Subtask> {
    let mut simple = scoring.clone();
    simple.minimize = false;
    for (index, group) in simple.groups.iter_mut().enumerate() {
        let has_groups = group
            .members
            .iter()
            .any(|member| matches!(member, Member::Group(_)));
        (group.stop_at_failure, group.rejected_points) = (false, 0.0);
        match group.aggregate {
            Aggregate::Sum | Aggregate::Min | Aggregate::Average if !has_groups => {}
            _ if has_groups && (index == 0 || group.name == "secret") => {
                group.aggregate = Aggregate::Sum
            }
            Aggregate::Sum => {}
            _ => {
                group.aggregate = Aggregate::AllOrNothing;
                group.points = group
                    .points
                    .or(Some(best_score(source, &scoring.groups[index].name)));
            }
        }
    }
    simple.subtasks().unwrap_or_else(|_| {
        simple
            .groups
            .iter_mut()
            .for_each(|group| group.requires.clear());
        simple.subtasks().unwrap_or_default()
    })
}

fn best_score(source: &Verified, group: &str) -> f64 {
    let marks = source
        .report
        .solutions
        .iter()
        .flat_map(|solution| &solution.subtasks);
    marks
        .filter(|mark| mark.name == group)
        .map(|mark| mark.score)
        .fold(0.0, f64::max)
}

fn requirements_first(subtasks: &[Subtask]) -> Vec<usize> {
    fn visit(subtasks: &[Subtask], index: usize, order: &mut Vec<usize>) {
        if !order.contains(&index) {
            subtasks[index]
                .requires
                .iter()
                .for_each(|&other| visit(subtasks, other, order));
            order.push(index);
        }
    }
    let mut order = Vec::new();
    (0..subtasks.len()).for_each(|index| visit(subtasks, index, &mut order));
    order
}

/// The tests of a native sum share its points equally, so others are parted by their worth.
fn split_by_worth(subtask: &Subtask) -> Vec<Subtask> {
    let mut worth = BTreeMap::<usize, f64>::new();
    subtask
        .tests
        .iter()
        .for_each(|&(test, points)| *worth.entry(test).or_default() += points);
    let mut pieces: Vec<Subtask> = Vec::new();
    for (test, points) in worth {
        let is_like = |piece: &&mut Subtask| {
            subtask.rule != SubtaskRule::Sum || (piece.tests[0].1 - points).abs() < 1e-9
        };
        match pieces.iter_mut().find(is_like) {
            Some(piece) => piece.tests.push((test, points)),
            None => pieces.push(Subtask {
                tests: vec![(test, points)],
                name: subtask.name.clone(),
                requires: Vec::new(),
                ..*subtask
            }),
        }
    }
    if pieces.len() > 1 {
        pieces
            .iter_mut()
            .for_each(|piece| piece.points = piece.tests.iter().map(|(_, points)| points).sum());
    }
    pieces
}

pub fn add(draft: &mut Draft, subtasks: &[Subtask], plan: &Plan, validation: &Validation) {
    for (index, subtask) in subtasks.iter().enumerate() {
        draft.next_table("subtask");
        draft.text("name", Some(&subtask.name));
        draft.key("points", number((subtask.points * 1e9).round() / 1e9));
        draft.choice("scoring", &SCORINGS, subtask.rule);
        draft.list(
            "tests",
            plan.patterns(subtask.tests.iter().map(|&(test, _)| test)),
        );
        draft.list(
            "requires",
            subtask.requires.iter().map(|&other| &subtasks[other].name),
        );
        validation.add_subtask(draft, index);
    }
}
