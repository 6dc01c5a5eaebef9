//! The subtasks: those that `task.yaml` gives CMS, or else those of the tests' listing.
//!
//! A subtask without a name is called by its number, from 0.

use std::path::Path;

use regex::RegexBuilder;

use super::Settings;
use super::listing::Listing;
use crate::diagnostic::Diagnostic;
use crate::problem::{Aggregate, Group};
use crate::read::olympiad::Package;
use crate::read::parts::{subtask, sum_of};
use crate::read::yaml::Yaml;

#[derive(Clone, Copy, PartialEq)]
enum ScoreType {
    Sum,
    Min,
    Product,
    Threshold,
}

const TYPES: [(&str, ScoreType); 5] = [
    ("Sum", ScoreType::Sum),
    ("GroupMin", ScoreType::Min),
    ("min", ScoreType::Min),
    ("GroupMul", ScoreType::Product),
    ("GroupThreshold", ScoreType::Threshold),
];

pub fn read(
    package: &mut Package,
    settings: &Settings,
    listing: &Listing,
    path: &Path,
) -> Result<(), Diagnostic> {
    let (yaml, count) = (&settings.yaml, listing.tests.len());
    let stated = yaml.get("score_type");
    let stated = stated
        .map(|it| it.choice("`score_type`", &TYPES))
        .transpose()?;
    if let Some(inputs) = yaml.get("n_input")
        && inputs.number()? != count as f64
    {
        return Err(inputs.error(format!("`n_input` must be {count}, the number of tests")));
    }
    let has_shares = package.problem.judging.programs().next().is_some();
    match stated {
        Some(ScoreType::Threshold) => package.problem.unsupported = Some("`GroupThreshold`"),
        // Of outcomes that are all 0 or 1, the product is the minimum.
        Some(ScoreType::Product) if has_shares => {
            package.problem.unsupported = Some("`GroupMul` with a checker or a manager")
        }
        _ => {}
    }
    let parameters = yaml.get("score_type_parameters");
    let groups = match (stated, parameters, yaml.get("n_input")) {
        (Some(ScoreType::Sum), Some(each), Some(_)) if !each.is_list() => {
            vec![whole(each.points()? * count as f64, count)]
        }
        (Some(kind), Some(parameters), Some(_)) if kind != ScoreType::Sum => {
            of_parameters(parameters, listing)?
        }
        _ => {
            if let Some(parameters) = parameters {
                let message = "`score_type_parameters` is ignored, here and by CMS";
                let warning = parameters.place(Diagnostic::warning(message));
                (package.problem.notes).push(warning.help("set `score_type` and `n_input` too"));
            }
            of_listing(settings, listing, stated, path)?
        }
    };
    package.problem.scoring = Some(sum_of(groups));
    Ok(())
}

fn whole(points: f64, count: usize) -> Group {
    let tests: Vec<usize> = (0..count).collect();
    subtask("0".to_owned(), points, &tests, Aggregate::Sum)
}

fn name_of(listing: &Listing, index: usize) -> String {
    let named = listing.subtasks.get(index).and_then(|it| it.name.clone());
    named.unwrap_or_else(|| index.to_string())
}

fn of_listing(
    settings: &Settings,
    listing: &Listing,
    stated: Option<ScoreType>,
    path: &Path,
) -> Result<Vec<Group>, Diagnostic> {
    let adds_up = match stated {
        Some(kind) => kind == ScoreType::Sum,
        None => listing.has_no_subtasks || (settings.is_original && listing.subtasks.len() == 1),
    };
    let mut groups = Vec::new();
    for (index, listed) in listing.subtasks.iter().enumerate() {
        let tests = listing.tests_of(index, path)?;
        let points = match settings.yaml.get("total_value") {
            Some(total) if listing.has_no_subtasks => total.points()?,
            _ => listed.points,
        };
        if tests.is_empty() && points > 0.0 {
            let error = Diagnostic::error("this subtask has no tests");
            return Err(error.in_file(path).on_line(listed.line));
        }
        let aggregate = if adds_up {
            Aggregate::Sum
        } else {
            Aggregate::Min
        };
        groups.push(subtask(name_of(listing, index), points, &tests, aggregate));
    }
    Ok(groups)
}

/// Each parameter is the points, and then a number of tests, a pattern or a list of their names.
fn of_parameters(parameters: &Yaml, listing: &Listing) -> Result<Vec<Group>, Diagnostic> {
    let names: Vec<String> = (0..listing.tests.len())
        .map(|it| format!("{it:03}"))
        .collect();
    let having = |fits: &dyn Fn(&String) -> bool| -> Vec<usize> {
        (0..names.len())
            .filter(|&test| fits(&names[test]))
            .collect()
    };
    let (mut groups, mut next) = (Vec::new(), 0);
    for (index, parameter) in parameters.items().iter().enumerate() {
        let [points, chosen, ..] = parameter.items() else {
            return Err(parameter.error("a subtask is its points and its tests, as in [30, 5]"));
        };
        let tests = if chosen.is_list() {
            let listed = chosen.words()?;
            having(&|name| listed.contains(name))
        } else if let Some(count) = chosen.count() {
            let first = next;
            next = count.saturating_add(next).min(names.len());
            (first..next).collect()
        } else {
            let pattern = RegexBuilder::new(&format!("^(?:{})", chosen.text()?)).build();
            let pattern = pattern.map_err(|_| chosen.error("this is not a regular expression"))?;
            having(&|name| pattern.is_match(name))
        };
        if tests.is_empty() {
            return Err(chosen.error("this subtask has no tests"));
        }
        let (name, points) = (name_of(listing, index), points.points()?);
        groups.push(subtask(name, points, &tests, Aggregate::Min));
    }
    Ok(groups)
}
