//! Groups as the later formats score them: `max_score`, `score_aggregation` and `require_pass`.

use super::layout::Layout;
use super::scoring::Tree;
use crate::diagnostic::Diagnostic;
use crate::problem::{Aggregate, Member};
use crate::read::yaml::Yaml;

impl Tree {
    pub fn add_aggregated(&mut self, top: &Layout) -> Result<(), Diagnostic> {
        let root = self.open(top);
        let find = |name| top.folders().find(|folder| folder.name == name);
        let Some(secret) = find("secret") else {
            return Ok(());
        };
        let requires_sample = |settings: &Yaml| {
            let required =
                setting(Some(settings), "require_pass").and_then(|names| names.words().ok());
            required.is_some_and(|names| names.iter().any(|name| name == "sample"))
        };
        // Samples earn nothing, so they are a group only for others to require.
        if let Some(sample) = find("sample").filter(|_| secret.any_settings(&requires_sample)) {
            let index = self.open(sample);
            self.fill_aggregated(index, sample, Aggregate::AllOrNothing, Some(0.0));
            self.groups[root].members.push(Member::Group(index));
        }
        let index = self.add_aggregated_group(secret, Some(100.0), "sum", &[])?;
        self.groups[root].members.push(Member::Group(index));
        self.groups[root].points = self.groups[index].points;
        Ok(())
    }

    fn add_aggregated_group(
        &mut self,
        folder: &Layout,
        points: Option<f64>,
        mode: &str,
        outer: &[usize],
    ) -> Result<usize, Diagnostic> {
        let own = |key| setting(folder.own.as_ref(), key);
        let mut requires = outer.to_vec();
        for required in own("require_pass").map_or(&[][..], Yaml::items) {
            let name = required.text()?.trim_end_matches('/');
            match self
                .indices
                .get(name)
                .or(self.indices.get(&format!("secret/{name}")))
            {
                Some(&group) if !folder.name.starts_with(name) || name.contains('/') => {
                    requires.push(group)
                }
                None if name == "sample" => {}
                _ => {
                    return Err(
                        required.error(format!("`{name}` is not `sample` or an earlier group"))
                    );
                }
            }
        }
        let index = self.open(folder);
        let points = match own("max_score") {
            Some(most) if most.text()? == "unbounded" => None,
            Some(most) => Some(most.number()?),
            None => points,
        };
        let aggregate = match own("score_aggregation").map_or(Ok(mode), Yaml::text)? {
            "pass-fail" => Aggregate::AllOrNothing,
            "sum" => Aggregate::Sum,
            "min" => Aggregate::Min,
            other => {
                let error = Diagnostic::error(format!("`{other}` is not an aggregation"))
                    .suggest(other, ["pass-fail", "sum", "min"]);
                return Err(
                    own("score_aggregation").map_or(error.clone(), |place| place.place(error))
                );
            }
        };
        let has_groups =
            folder.name == "secret" && folder.folders().any(|inner| inner.own.is_some());
        if !has_groups {
            if let (None, Aggregate::AllOrNothing, Some(settings)) =
                (points, &aggregate, &folder.own)
            {
                return Err(settings.error(format!(
                    "the pass-fail group {} needs a `max_score`",
                    folder.name
                )));
            }
            self.fill_aggregated(index, folder, aggregate, points);
            self.groups[index].requires = requires;
            return Ok(index);
        }
        if let (Some(settings), true) = (
            folder.folders().find_map(|inner| inner.own.as_ref()),
            folder.folders().count() < folder.items.len(),
        ) {
            return Err(settings
                .error("data/secret has both groups and tests")
                .help("move the tests into a group"));
        }
        for inner in folder.folders() {
            let member = self.add_aggregated_group(inner, None, "pass-fail", &requires)?;
            self.groups[index].members.push(Member::Group(member));
        }
        (self.groups[index].aggregate, self.groups[index].points) = (aggregate, points);
        Ok(index)
    }

    fn fill_aggregated(
        &mut self,
        index: usize,
        folder: &Layout,
        aggregate: Aggregate,
        most: Option<f64>,
    ) {
        let (tests, group) = (folder.tests(), &mut self.groups[index]);
        let shares = if matches!(aggregate, Aggregate::Sum) {
            tests.len() as f64
        } else {
            1.0
        };
        let points = most.unwrap_or(0.0) / shares;
        group.members = tests
            .into_iter()
            .map(|test| Member::Test { test, points })
            .collect();
        (group.aggregate, group.points) = (aggregate, most);
    }
}

/// A scoring key, which early drafts kept in a `scoring` map under a shorter name.
fn setting<'y>(settings: Option<&'y Yaml>, key: &str) -> Option<&'y Yaml> {
    let older = match key {
        "max_score" => "score",
        "score_aggregation" => "aggregation",
        _ => "require-pass",
    };
    let nested = || {
        settings?
            .get("scoring")
            .and_then(|scoring| scoring.get(key).or(scoring.get(older)))
    };
    settings?.get(key).or_else(nested)
}
