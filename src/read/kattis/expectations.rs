//! What each submission should get, by its folder, its comment and `submissions.yaml`.
//!
//! Before 2025-09 the tools look only at a submission's overall verdict. Since then, and wherever
//! there is a `submissions.yaml`, they look at every test.

use std::collections::BTreeSet;

use super::layout::Layout;
use super::scoring::GroupIndices;
use super::submissions::{Pattern, Submission};
use super::{Package, Version};
use crate::diagnostic::Diagnostic;
use crate::formats::Allowed;
use crate::formats::kattis::{VERDICTS, allowed_for, verdicts_named};
use crate::problem::Verdict::{Accepted, TimeLimit};
use crate::problem::{Expectation, Kind, Scope, Solution, Timing, Verdict};
use crate::read::yaml::Yaml;

const RULE_KEYS: [&str; 5] = [
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];
const OTHER_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

/// What the rules for one submission add up to.
#[derive(Default)]
struct Demands {
    expectations: Vec<Expectation>,
    /// The scopes on which it bounds the time limit from below.
    fitting: Vec<Scope>,
    is_too_slow: bool,
}

impl Demands {
    fn add(&mut self, allowed: Allowed, stated: Option<Timing>, scope: &Scope) {
        let (allowed, timing) = timed_by(allowed, stated);
        match timing {
            Timing::Fits => self.fitting.push(scope.clone()),
            Timing::TooSlow => self.is_too_slow = true,
            Timing::Irrelevant => {}
        }
        self.expectations.push(allowed.on(scope.clone()));
    }

    /// Adds the verdicts that a rule asks for, if it speaks of any.
    fn add_rule(&mut self, rule: &Yaml, scope: &Scope) -> Result<(), Diagnostic> {
        let stated = timing_of(rule)?;
        if rule.get("permitted").or(rule.get("required")).is_some() || stated.is_some() {
            self.add(changed_by(Allowed::at_least(&[]), rule)?, stated, scope);
        }
        Ok(())
    }

    fn apply_to(self, solution: &mut Solution) {
        solution.expectations = self.expectations;
        solution.timing = match (self.fitting.is_empty(), self.is_too_slow) {
            (false, _) => Timing::Fits,
            (true, true) => Timing::TooSlow,
            (true, false) => Timing::Irrelevant,
        };
        let (mut labels, mut all) = (Vec::new(), BTreeSet::new());
        for scope in self.fitting {
            let Scope::Tests { label, tests } = scope else {
                return;
            };
            labels.push(label);
            all.extend(tests);
        }
        if !all.is_empty() {
            solution.timed = Scope::Tests {
                label: labels.join(", "),
                tests: all.into_iter().collect(),
            };
        }
    }
}

/// With the keys of `rule` in place of its own.
fn changed_by(mut allowed: Allowed, rule: &Yaml) -> Result<Allowed, Diagnostic> {
    for (key, verdicts) in [
        ("permitted", &mut allowed.permitted),
        ("required", &mut allowed.required),
    ] {
        let Some(names) = rule.get(key) else { continue };
        let mut all = BTreeSet::new();
        for name in names.words()? {
            let Some(named) = verdicts_named(&name) else {
                let error = names.error(format!("`{name}` is not a verdict"));
                return Err(error.suggest(&name, VERDICTS));
            };
            all.extend(named);
        }
        *verdicts = Vec::from_iter(all);
    }
    Ok(allowed)
}

/// With what `use_for_time_limit` adds, and what the result says about the time limit.
fn timed_by(mut allowed: Allowed, stated: Option<Timing>) -> (Allowed, Timing) {
    match stated {
        Some(Timing::Fits) => allowed.permitted.retain(|verdict| *verdict != TimeLimit),
        Some(Timing::TooSlow) if allowed.required.is_empty() => allowed.required = vec![TimeLimit],
        _ => {}
    }
    let implied = match allowed.required[..] {
        _ if !allowed.permitted.contains(&TimeLimit) => Timing::Fits,
        [TimeLimit] => Timing::TooSlow,
        _ => Timing::Irrelevant,
    };
    (allowed, stated.unwrap_or(implied))
}

impl Package<'_> {
    pub(super) fn expect(
        &mut self,
        submissions: &[Submission],
        layout: &Layout,
        groups: &GroupIndices,
    ) -> Result<(), Diagnostic> {
        let by_test = self.metadata.version == Version::Current
            || self.path("submissions/submissions.yaml").exists();
        let graded = self.problem.scoring.is_some() && self.has_graders(layout);
        let continues = layout.any_settings(&|settings| settings.has("on_reject", "continue"));
        let overall = |one_of: Vec<Verdict>| Expectation::Verdict {
            group: graded.then_some(0),
            one_of,
        };
        for submission in submissions {
            let kind = self.problem.solutions[submission.solution].kind;
            let usual = allowed_for(kind);
            let (index, marked) = (submission.solution, submission.marks.verdicts.as_ref());
            match marked {
                Some(verdicts) if submission.rules.is_empty() => {
                    let solution = &mut self.problem.solutions[index];
                    solution.expectations.clear();
                    solution.timing = match verdicts[..] {
                        [Accepted] => Timing::Fits,
                        [TimeLimit] => Timing::TooSlow,
                        _ => Timing::Irrelevant,
                    };
                }
                _ if by_test => {
                    let demands = self.demands_of(submission, usual, groups)?;
                    demands.apply_to(&mut self.problem.solutions[index]);
                }
                _ => {
                    let expectation = match kind {
                        Kind::Accepted | Kind::Partial if graded => overall(vec![Accepted]),
                        Kind::Accepted | Kind::Partial | Kind::BruteForce | Kind::Other => {
                            usual.on(Scope::All)
                        }
                        // The worst verdict counts, which need not be the first.
                        _ if continues && !graded => {
                            Allowed::at_least(&usual.required).on(Scope::All)
                        }
                        _ => overall(usual.required),
                    };
                    self.problem.solutions[index].expectations = vec![expectation];
                }
            }
            let mut marks = Vec::from_iter(marked.cloned().map(overall));
            match submission.marks.score {
                Some(score) if self.problem.scoring.is_some() => marks.push(Expectation::Score {
                    group: None,
                    low: score,
                    high: score,
                }),
                Some(_) => {
                    let path = self.problem.solutions[index].program.path.clone();
                    self.skip(
                        &path,
                        "`@EXPECTED_SCORE@` is not checked, as the problem has no scores",
                    );
                }
                None => {}
            }
            let solution = &mut self.problem.solutions[index];
            solution.expectations.extend(marks);
            let is_score = |own: &Expectation| matches!(own, Expectation::Score { .. });
            if kind == Kind::Other && solution.expectations.iter().any(is_score) {
                solution.kind = Kind::Partial;
            }
        }
        self.problem.exhaustive = by_test;
        Ok(())
    }

    fn demands_of(
        &mut self,
        submission: &Submission,
        mut usual: Allowed,
        groups: &GroupIndices,
    ) -> Result<Demands, Diagnostic> {
        let (mut demands, mut usual_timing) = (Demands::default(), None);
        for (pattern, rule) in &submission.rules {
            // Only a rule for the very folder changes what the folder means.
            if pattern.trim_end_matches('/') == submission.folder {
                usual = changed_by(usual, rule)?;
                usual_timing = timing_of(rule)?.or(usual_timing);
            } else {
                demands.add_rule(rule, &Scope::All)?;
            }
            let mut whole: &[_] = &[None];
            if self.problem.scoring.is_none() {
                whole = &[];
                if let Some(score) = rule.get("score") {
                    let message = "this score is not checked, as the problem has no scores";
                    self.note_once(score.place(Diagnostic::not_checked(message)));
                }
            }
            demands
                .expectations
                .extend(score_and_message(rule, &Scope::All, whole)?);
            for (key, inner) in rule.entries()? {
                if !RULE_KEYS.contains(&key) && !OTHER_KEYS.contains(&key) {
                    self.add_demands_on_tests(&mut demands, key, inner, groups)?;
                }
            }
        }
        demands.add(usual, usual_timing, &Scope::All);
        // What the folder means is the first thing to tell.
        demands.expectations.rotate_right(1);
        Ok(demands)
    }

    /// Adds what a rule expects of the tests that `pattern` matches.
    fn add_demands_on_tests(
        &mut self,
        demands: &mut Demands,
        pattern: &str,
        rule: &Yaml,
        groups: &GroupIndices,
    ) -> Result<(), Diagnostic> {
        let matcher = Pattern::new(pattern, rule)?;
        let tests = &self.problem.tests;
        let matches = |&index: &usize| {
            let mut names = tests[index].aliases.iter().chain([&tests[index].name]);
            names.any(|name| matcher.matches(name))
        };
        let tests: Vec<usize> = (0..tests.len()).filter(matches).collect();
        if tests.is_empty() || !rule.is_map() {
            let message = format!("`{pattern}` is no known key, and no rule for some tests");
            let warning = rule.place(Diagnostic::warning(message));
            self.note_once(warning.suggest(pattern, RULE_KEYS.into_iter().chain(OTHER_KEYS)));
            return Ok(());
        }
        for warning in rule.unknown_keys(&RULE_KEYS.join(" "))? {
            self.note_once(warning);
        }
        let scope = Scope::Tests {
            label: pattern.to_owned(),
            tests,
        };
        let matching = groups
            .iter()
            .filter(|(name, _)| !name.is_empty() && matcher.matches_whole(name));
        let groups: Vec<_> = matching.map(|(_, &group)| Some(group)).collect();
        if let Some(score) = rule.get("score").filter(|_| groups.is_empty()) {
            let message = format!("this score is not checked, as `{pattern}` is no scored group");
            self.note_once(score.place(Diagnostic::not_checked(message)));
        }
        demands
            .expectations
            .extend(score_and_message(rule, &scope, &groups)?);
        demands.add_rule(rule, &scope)
    }
}

fn score_and_message(
    rule: &Yaml,
    scope: &Scope,
    groups: &[Option<usize>],
) -> Result<Vec<Expectation>, Diagnostic> {
    let mut expectations = Vec::new();
    if let Some(score) = rule.get("score") {
        let (low, high) = match score.items() {
            [exact] => (exact.number()?, exact.number()?),
            [low, high] => (low.number()?, high.number()?),
            _ => {
                return Err(
                    score.error("`score` is a number, or a list of the lowest and the highest")
                );
            }
        };
        for &group in groups {
            expectations.push(Expectation::Score { group, low, high });
        }
    }
    if let Some(message) = rule.get("message") {
        expectations.push(Expectation::Message {
            scope: scope.clone(),
            text: message.text()?.to_owned(),
        });
    }
    Ok(expectations)
}

fn timing_of(rule: &Yaml) -> Result<Option<Timing>, Diagnostic> {
    let Some(value) = rule.get("use_for_time_limit") else {
        return Ok(None);
    };
    match (value.flag(), value.text()?) {
        (Some(true), _) => Ok(None),
        (Some(false), _) => Ok(Some(Timing::Irrelevant)),
        (_, "lower") => Ok(Some(Timing::Fits)),
        (_, "upper") => Ok(Some(Timing::TooSlow)),
        _ => Err(value.error("`use_for_time_limit` is `false`, `lower` or `upper`")),
    }
}
