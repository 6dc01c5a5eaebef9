//! Points, groups and their dependencies.

use std::collections::BTreeMap;

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::problem::{Aggregate, Group, Member, PartialScores, PointsScale, Scoring};
use crate::read::xml::Element;

const MAX_GROUPS: usize = 1000;

/// The name of the group of tests that are in none.
const UNGROUPED: &str = "tests";

impl Package<'_> {
    pub(super) fn read_scoring(&mut self, testset: &Element) -> Result<(), Diagnostic> {
        let (elements, declared) = (testset.all("tests/test"), testset.all("groups/group"));
        let mut groups = vec![Group::new("total".into(), Aggregate::Sum)];
        let mut indices = BTreeMap::new();
        for (test, element) in elements.iter().enumerate() {
            let name = element.get("group").unwrap_or(UNGROUPED);
            let index = *indices.entry(name).or_insert_with(|| {
                groups.push(Group::new(name.to_owned(), Aggregate::Sum));
                groups.len() - 1
            });
            groups[index].members.push(Member::Test {
                test,
                points: points_of(element)?.unwrap_or(0.0),
            });
        }
        if groups.len().max(declared.len()) > MAX_GROUPS {
            return Err(testset.error(format!(
                "there are more than the limit of {MAX_GROUPS} groups"
            )));
        }
        let in_percent = self
            .root
            .require("judging")?
            .is("treat-points-from-checker-as-percent");
        let judging = &self.problem.judging;
        let gives_points = in_percent || judging.partial_scores() != PartialScores::No;
        // Where a checker gives no parts of points, the minimum is all or nothing too.
        let has_judge = judging.programs().next().is_some();
        for group in &mut groups[1..] {
            let element = declared
                .iter()
                .find(|element| element.get("name") == Some(&group.name));
            apply_policy(group, element.copied(), has_judge)?;
            for dependency in
                element.map_or(Vec::new(), |element| element.all("dependencies/dependency"))
            {
                let name = dependency.get("group").unwrap_or("");
                match indices.get(name) {
                    Some(&required) => group.requires.push(required),
                    // A group without tests cannot be failed.
                    None if declared.iter().any(|other| other.get("name") == Some(name)) => {}
                    None => {
                        let error = dependency.error(format!("there is no group `{name}`"));
                        return Err(error.suggest(name, indices.keys().copied()));
                    }
                }
            }
        }
        let has_points = elements
            .iter()
            .any(|element| element.get("points").is_some());
        if !groups
            .iter()
            .any(|group| group.points.is_some_and(|points| points > 0.0))
        {
            if !(has_points && gives_points) {
                return Ok(());
            }
            // The checker alone says what a test earns.
            groups.iter_mut().for_each(|group| group.points = None);
        }
        if let Some(name) = first_in_a_cycle(&groups) {
            return Err(testset.error(format!(
                "the dependencies of the group `{name}` go in a circle"
            )));
        }
        groups[0].members = (1..groups.len()).map(Member::Group).collect();
        groups[0].points = groups[1..].iter().map(|group| group.points).sum();
        self.problem.judging.points = if in_percent {
            PointsScale::Percent
        } else {
            PointsScale::Absolute
        };
        self.problem.scoring = Some(Scoring {
            groups,
            minimize: false,
        });
        Ok(())
    }
}

fn points_of(element: &Element) -> Result<Option<f64>, Diagnostic> {
    element
        .get("points")
        .map(|points| element.number(points))
        .transpose()
}

fn apply_policy(
    group: &mut Group,
    element: Option<&Element>,
    has_judge: bool,
) -> Result<(), Diagnostic> {
    let mut each: Vec<&mut f64> = Vec::new();
    for member in &mut group.members {
        if let Member::Test { points, .. } = member {
            each.push(points);
        }
    }
    let sum = (each.iter().map(|points| **points).sum::<f64>() * 1e9).round() / 1e9;
    group.points = Some(sum);
    let Some(element) = element else {
        return Ok(());
    };
    match element.get("points-policy").unwrap_or("each-test") {
        "each-test" => return Ok(()),
        "complete-group" => {}
        other => {
            let error = element.error(format!("`{other}` is no `points-policy`"));
            return Err(error.suggest(other, ["each-test", "complete-group"]));
        }
    }
    let whole = points_of(element)?
        .filter(|&points| points > 0.0)
        .unwrap_or(sum);
    each.into_iter().for_each(|points| *points = whole);
    group.points = Some(whole);
    group.aggregate = if has_judge {
        Aggregate::Min
    } else {
        Aggregate::AllOrNothing
    };
    Ok(())
}

fn first_in_a_cycle(groups: &[Group]) -> Option<&str> {
    let mut settled = vec![false; groups.len()];
    let is_ready = |settled: &[bool], index: usize| {
        !settled[index] && groups[index].requires.iter().all(|&other| settled[other])
    };
    while let Some(ready) = (0..groups.len()).find(|&index| is_ready(&settled, index)) {
        settled[ready] = true;
    }
    settled
        .iter()
        .position(|settled| !settled)
        .map(|index| groups[index].name.as_str())
}
