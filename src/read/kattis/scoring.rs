//! The tree of groups, and the graders that score it in the legacy format.

use std::collections::BTreeMap;

use super::layout::{Item, Layout, group_name};
use super::{Package, Version};
use crate::diagnostic::Diagnostic;
use crate::problem::{Aggregate, Expectation, Group, GroupVerdict, Member, PartialScores, Scoring};
use crate::program::Program;
use crate::read::yaml::Yaml;

const LEGACY_KEYS: [&str; 6] = [
    "on_reject",
    "grading",
    "grader_flags",
    "accept_score",
    "reject_score",
    "range",
];

const LATER_KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];
const GRADER_FLAGS: &str = "sum min max avg worst_error no_errors first_error always_accept \
    ignore_sample accept_if_any_accepted";

/// The index of the group in each folder under `data/`.
pub type GroupIndices = BTreeMap<String, usize>;

#[derive(Default)]
pub struct Tree {
    pub groups: Vec<Group>,
    pub indices: GroupIndices,
    /// Each group whose `range` starts above 0, with that score.
    floors: Vec<(usize, f64)>,
}

/// How a legacy folder is graded.
#[derive(PartialEq)]
struct Grading {
    custom: bool,
    flags: Vec<String>,
    stops: bool,
    accepted: f64,
    rejected: f64,
    least: f64,
    most: Option<f64>,
}

/// What the legacy groups of one problem have in common.
struct Graders<'a> {
    custom: Option<Program>,
    /// The oldest packages have their settings in `problem.yaml`, and those win.
    overrides: Option<&'a Yaml>,
    validator_scores: bool,
}

impl Package<'_> {
    /// Whether groups are judged by graders, as in the legacy format. Drafts have either kind.
    pub(super) fn has_graders(&self, layout: &Layout) -> bool {
        let has_keys = |settings: &Yaml| LEGACY_KEYS.iter().any(|key| settings.get(key).is_some());
        self.is_legacy()
            || (self.metadata.version == Version::Draft && layout.any_settings(&has_keys))
    }

    /// Gives the groups' indices, and what their ranges expect of an accepted submission.
    pub(super) fn read_scoring(
        &mut self,
        layout: &Layout,
    ) -> Result<(GroupIndices, Vec<Expectation>), Diagnostic> {
        let has_custom = layout.any_settings(&|settings| settings.has("grading", "custom"));
        if !self.metadata.is("scoring") {
            if has_custom {
                let message = "the grader of a pass-fail problem is not run";
                self.skip(&self.path("graders"), message);
            }
            return Ok(Default::default());
        }
        self.note_unused_settings(layout, self.has_graders(layout))?;
        let mut tree = Tree::default();
        let mut custom = None;
        if has_custom {
            custom = self.jury_programs("graders")?.into_iter().next();
        }
        let yaml = &self.metadata.yaml;
        let overrides = yaml.get("grading").or(yaml.get("scoring"));
        if self.has_graders(layout) {
            tree.add_graded(
                layout,
                &Graders {
                    custom,
                    overrides,
                    // DOMjudge takes a validator's scores without being told, and has no `score` word.
                    validator_scores: self.metadata.is("score")
                        || self.problem.judging.partial_scores() == PartialScores::Points,
                },
            )?;
        } else {
            tree.add_aggregated(layout)?;
        }
        let minimize = overrides.is_some_and(|grading| grading.has("objective", "min"));
        let in_range = |&(group, low): &(usize, f64)| Expectation::Score {
            group: Some(group),
            low,
            high: tree.groups[group].points.unwrap_or(f64::INFINITY),
        };
        let ranges = tree.floors.iter().map(in_range).collect();
        self.problem.scoring = Some(Scoring {
            groups: tree.groups,
            minimize,
        });
        Ok((tree.indices, ranges))
    }

    /// Warns of the keys of the other way of scoring, and of flags that the default grader lacks.
    fn note_unused_settings(
        &mut self,
        folder: &Layout,
        has_graders: bool,
    ) -> Result<(), Diagnostic> {
        if let Some(own) = &folder.own {
            let foreign: &[&str] = if has_graders {
                &LATER_KEYS
            } else {
                &LEGACY_KEYS
            };
            for (key, value) in own.entries()? {
                if foreign.contains(&key) {
                    let message =
                        format!("`{key}` is ignored, as it is from another version of the format");
                    self.note_once(value.place(Diagnostic::warning(message)));
                }
            }
            let grading = folder.settings.get(&["grading"]);
            let is_default = has_graders && grading.is_none_or(|it| it.text() != Ok("custom"));
            if let Some(flags) = own.get("grader_flags").filter(|_| is_default) {
                for flag in flags.words()? {
                    if !GRADER_FLAGS.split_whitespace().any(|known| known == flag) {
                        let warning =
                            Diagnostic::warning(format!("the unknown flag `{flag}` is ignored"));
                        let warning = warning.suggest(&flag, GRADER_FLAGS.split_whitespace());
                        self.note_once(flags.place(warning));
                    }
                }
            }
        }
        for inner in folder.folders() {
            self.note_unused_settings(inner, has_graders)?;
        }
        Ok(())
    }
}

impl Grading {
    fn of(folder: &Layout, graders: &Graders) -> Result<Grading, Diagnostic> {
        let get = |key| {
            graders
                .overrides
                .and_then(|all| all.get(key))
                .or(folder.settings.get(&[key]))
        };
        let stops = match get("on_reject") {
            None => true,
            Some(policy) => match policy.text()? {
                "break" | "first_error" => true,
                "continue" | "grade" | "worst_error" => false,
                other => {
                    return Err(policy.error(format!(
                        "`on_reject` is `break` or `continue`, not `{other}`"
                    )));
                }
            },
        };
        let range = get("range").map(|range| {
            let bounds: Result<Vec<f64>, _> =
                range.words()?.iter().map(|bound| bound.parse()).collect();
            match bounds.as_deref() {
                Ok(&[low, high]) if low <= high => Ok((low, high)),
                _ => {
                    Err(range.error("`range` is the lowest and the highest score, such as `0 100`"))
                }
            }
        });
        let (least, most) = range
            .transpose()?
            .unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
        Ok(Grading {
            custom: get("grading").map_or(Ok(""), Yaml::text)? == "custom",
            flags: get("grader_flags").map_or(Ok(Vec::new()), Yaml::words)?,
            stops,
            accepted: get("accept_score").map_or(Ok(1.0), Yaml::number)?,
            rejected: get("reject_score").map_or(Ok(0.0), Yaml::number)?,
            least,
            most: Some(most).filter(|most| most.is_finite()),
        })
    }

    fn has(&self, flag: &str) -> bool {
        !self.custom && self.flags.iter().any(|own| own == flag)
    }

    /// Which of `modes` comes last among the flags, or else the first of them.
    fn mode<const N: usize>(&self, modes: [&'static str; N]) -> &'static str {
        self.flags
            .iter()
            .rev()
            .find_map(|flag| modes.into_iter().find(|mode| mode == flag))
            .unwrap_or(modes[0])
    }

    fn score_mode(&self) -> &'static str {
        self.mode(["sum", "min", "max", "avg"])
    }

    fn verdict(&self) -> GroupVerdict {
        let mode = self.mode(["worst_error", "no_errors", "first_error", "always_accept"]);
        GroupVerdict {
            worst: mode == "worst_error" || mode == "no_errors",
            accept_if_any: self.has("accept_if_any_accepted"),
            always_accept: mode == "always_accept",
        }
    }
}

impl Tree {
    pub fn open(&mut self, folder: &Layout) -> usize {
        let name = if folder.name.is_empty() {
            "total"
        } else {
            group_name(&folder.name)
        };
        self.indices.insert(folder.name.clone(), self.groups.len());
        self.groups
            .push(Group::new(name.to_owned(), Aggregate::Sum));
        self.groups.len() - 1
    }

    fn add_graded(&mut self, folder: &Layout, graders: &Graders) -> Result<usize, Diagnostic> {
        let (index, grading) = (self.open(folder), Grading::of(folder, graders)?);
        let mut members = self.graded_members(folder, &grading, graders)?;
        let only_tests = members
            .iter()
            .all(|member| matches!(member, Member::Test { .. }));
        if grading.least > 0.0 {
            self.floors.push((index, grading.least));
        }
        let group = &mut self.groups[index];
        group.points = grading.most;
        group.aggregate = match grading.score_mode() {
            _ if grading.custom => {
                let error = || Diagnostic::error("`grading: custom` needs a program in graders/");
                let place = folder.settings.get(&["grading"]);
                let program = graders
                    .custom
                    .clone()
                    .ok_or_else(|| place.map_or(error(), |place| place.place(error())))?;
                Aggregate::Scorer {
                    program,
                    args: grading.flags.clone(),
                }
            }
            "min"
                if only_tests
                    && !graders.validator_scores
                    && grading.rejected == 0.0
                    && grading.accepted >= 0.0 =>
            {
                group.points = Some(grading.accepted);
                Aggregate::AllOrNothing
            }
            "min" => Aggregate::Min,
            "max" => Aggregate::Max,
            "avg" => Aggregate::Average,
            _ => Aggregate::Sum,
        };
        // Where the validator gives the scores, only the range tells what a test can earn.
        if let Some(most) = grading
            .most
            .filter(|_| graders.validator_scores && only_tests && !grading.custom)
        {
            let shares = if grading.score_mode() == "sum" {
                members.len() as f64
            } else {
                1.0
            };
            for member in &mut members {
                if let Member::Test { points, .. } = member {
                    *points = most / shares;
                }
            }
        }
        group.members = members;
        group.verdict = grading.verdict();
        group.stop_at_failure = grading.stops;
        group.rejected_points = grading.rejected;
        Ok(index)
    }

    fn graded_members(
        &mut self,
        folder: &Layout,
        grading: &Grading,
        graders: &Graders,
    ) -> Result<Vec<Member>, Diagnostic> {
        let mut members = Vec::new();
        for item in &folder.items {
            match item {
                Item::Test(test) => members.push(Member::Test {
                    test: *test,
                    points: grading.accepted,
                }),
                Item::Folder(inner)
                    if inner.name == "sample"
                        && grading.has("ignore_sample")
                        && folder.items.len() > 1 => {}
                // A minimum of minima is one minimum, which other judges can express.
                Item::Folder(inner)
                    if folder.name.contains('/')
                        && !grading.custom
                        && grading.score_mode() == "min"
                        && Grading::of(inner, graders)? == *grading =>
                {
                    members.extend(self.graded_members(inner, grading, graders)?);
                }
                Item::Folder(inner) => {
                    members.push(Member::Group(self.add_graded(inner, graders)?))
                }
            }
        }
        Ok(members)
    }
}
