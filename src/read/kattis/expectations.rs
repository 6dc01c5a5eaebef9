//! What each submission should get, by its folder, its comment and `submissions.yaml`.
//!
//! Before 2025-09 the tools look only at a submission's overall verdict. Since then, and wherever
//! there is a `submissions.yaml`, they look at every test.

use super::layout::Layout;
use super::scoring::GroupIndices;
use super::submissions::{Pattern, Submission};
use super::yaml::Yaml;
use super::{Package, Version};
use crate::diagnostic::Diagnostic;
use crate::problem::Verdict::{
    Accepted, CompileError, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use crate::problem::{Expectation, Kind, Program, Scope, Timing, Verdict};

const RULE_KEYS: [&str; 5] = [
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];
const OTHER_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

/// The format has four verdicts, and judges differ in which of them too much output gets.
const WRONG: &[Verdict] = &[WrongAnswer, OutputLimit];
const CRASH: &[Verdict] = &[RuntimeError, MemoryLimit, OutputLimit];

/// What the tests in some scope may get, and what one of them must.
#[derive(Clone)]
struct Allowed {
    permitted: Vec<Verdict>,
    required: Vec<Verdict>,
}

pub fn kind_of_folder(folder: &str) -> Option<Kind> {
    Some(match folder {
        "accepted" | "correct" => Kind::Accepted,
        "partially_accepted" => Kind::Partial,
        "wrong_answer" | "wrong-answer" | "no-output" => Kind::WrongAnswer,
        "time_limit_exceeded" | "timelimit" => Kind::TimeLimit,
        "run_time_error" | "run-error" => Kind::RuntimeError,
        "rejected" => Kind::Rejected,
        "brute_force" => Kind::BruteForce,
        _ => return None,
    })
}

fn verdicts_named(name: &str) -> Option<&'static [Verdict]> {
    Some(match name.to_ascii_uppercase().replace('-', "_").as_str() {
        "AC" | "ACCEPTED" | "CORRECT" => &[Accepted],
        "WA" | "WRONG_ANSWER" | "NO_OUTPUT" | "PRESENTATION_ERROR" => WRONG,
        "TLE" | "TIME_LIMIT_EXCEEDED" | "TIMELIMIT" => &[TimeLimit],
        "RTE" | "RUN_TIME_ERROR" | "RUNTIME_ERROR" | "RUN_ERROR" => CRASH,
        "MEMORY_LIMIT" => &[MemoryLimit],
        "OUTPUT_LIMIT" => &[OutputLimit],
        "COMPILER_ERROR" => &[CompileError],
        "CHECK_MANUALLY" => &[
            Accepted,
            WrongAnswer,
            TimeLimit,
            MemoryLimit,
            OutputLimit,
            RuntimeError,
            CompileError,
        ],
        _ => return None,
    })
}

/// The verdicts that DOMjudge's `@EXPECTED_RESULTS@` comment allows.
pub fn annotated_verdicts(program: &Program) -> Result<Option<Vec<Verdict>>, Diagnostic> {
    for file in &program.files {
        let text = String::from_utf8_lossy(&file.bytes).to_ascii_uppercase();
        let found = ["@EXPECTED_RESULTS@:", "@EXPECTED_SCORE@:"]
            .iter()
            .find_map(|mark| text.split_once(mark));
        let Some((before, rest)) = found else {
            continue;
        };
        let mut verdicts = Vec::new();
        for item in rest.lines().next().unwrap_or("").split(',') {
            let mut words = item.split(|c: char| !c.is_ascii_alphabetic() && c != '-' && c != '_');
            let Some(name) = words.find(|word| !word.is_empty()) else {
                continue;
            };
            verdicts.extend(verdicts_named(name).ok_or_else(|| {
                let error = Diagnostic::error(format!("`{name}` is not a verdict of DOMjudge"));
                let known = ["CORRECT", "WRONG-ANSWER", "TIMELIMIT", "RUN-ERROR"];
                error
                    .in_file(&program.path)
                    .on_line(before.matches('\n').count() + 1)
                    .suggest(name, known)
            })?);
        }
        return Ok((!verdicts.is_empty()).then(|| distinct(verdicts)));
    }
    Ok(None)
}

fn distinct(mut verdicts: Vec<Verdict>) -> Vec<Verdict> {
    verdicts.sort();
    verdicts.dedup();
    verdicts
}

impl Allowed {
    fn anything() -> Allowed {
        Allowed {
            permitted: [&[Accepted], &Verdict::FAILURES[..]].concat(),
            required: Vec::new(),
        }
    }

    fn of_kind(kind: Kind) -> Allowed {
        let required = match kind {
            Kind::Accepted => Vec::new(),
            Kind::WrongAnswer => WRONG.to_vec(),
            Kind::TimeLimit => vec![TimeLimit],
            Kind::RuntimeError | Kind::MemoryLimit => CRASH.to_vec(),
            Kind::Rejected => Verdict::FAILURES.to_vec(),
            Kind::BruteForce => [&[TimeLimit], CRASH].concat(),
            Kind::Partial | Kind::Other => return Allowed::anything(),
        };
        Allowed {
            permitted: [&[Accepted], &required[..]].concat(),
            required,
        }
    }

    /// With the keys of `rule` in place of its own.
    fn changed_by(mut self, rule: &Yaml) -> Result<Allowed, Diagnostic> {
        for (key, verdicts) in [
            ("permitted", &mut self.permitted),
            ("required", &mut self.required),
        ] {
            let Some(names) = rule.get(key) else { continue };
            let mut all = Vec::new();
            for name in names.words()? {
                let unknown = || {
                    names
                        .error(format!("`{name}` is not a verdict"))
                        .suggest(&name, ["AC", "WA", "TLE", "RTE"])
                };
                all.extend(verdicts_named(&name).ok_or_else(unknown)?);
            }
            *verdicts = distinct(all);
        }
        Ok(self)
    }

    fn timing(&self) -> Timing {
        match (self.permitted.contains(&TimeLimit), &self.required[..]) {
            (false, _) => Timing::Fits,
            (true, [TimeLimit]) => Timing::TooSlow,
            _ => Timing::Irrelevant,
        }
    }

    fn on(self, scope: Scope) -> Expectation {
        Expectation::Tests {
            scope,
            permitted: self.permitted,
            required: self.required,
        }
    }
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
        let continues = layout.any_settings(&|settings| {
            settings
                .get("on_reject")
                .is_some_and(|policy| policy.text() == Ok("continue"))
        });
        let overall = |one_of: Vec<Verdict>| Expectation::Verdict {
            group: graded.then_some(0),
            one_of,
        };
        for submission in submissions {
            let kind = self.problem.solutions[submission.solution].kind;
            let usual = Allowed::of_kind(kind);
            let (expectations, timing) = match &submission.annotated {
                Some(verdicts) if submission.rules.is_empty() => {
                    let timing = match verdicts[..] {
                        [Accepted] => Timing::Fits,
                        [TimeLimit] => Timing::TooSlow,
                        _ => Timing::Irrelevant,
                    };
                    (vec![overall(verdicts.clone())], timing)
                }
                _ if by_test => self.expect_by_test(submission, usual, groups)?,
                _ => {
                    let expectation = match kind {
                        Kind::Accepted | Kind::Partial if graded => overall(vec![Accepted]),
                        Kind::Accepted | Kind::Partial | Kind::BruteForce => usual.on(Scope::All),
                        // The worst verdict counts, which need not be the first.
                        _ if continues && !graded => Allowed {
                            required: usual.required,
                            ..Allowed::anything()
                        }
                        .on(Scope::All),
                        _ => overall(usual.required),
                    };
                    (
                        vec![expectation],
                        self.problem.solutions[submission.solution].timing,
                    )
                }
            };
            let solution = &mut self.problem.solutions[submission.solution];
            if kind == Kind::Other
                && expectations
                    .iter()
                    .any(|own| matches!(own, Expectation::Score { .. }))
            {
                solution.kind = Kind::Partial;
            }
            (solution.expectations, solution.timing) = (expectations, timing);
        }
        self.problem.exhaustive = by_test;
        Ok(())
    }

    fn expect_by_test(
        &mut self,
        submission: &Submission,
        mut usual: Allowed,
        groups: &GroupIndices,
    ) -> Result<(Vec<Expectation>, Timing), Diagnostic> {
        let (mut expectations, mut timings, mut stated_timing) = (Vec::new(), Vec::new(), None);
        for (pattern, rule) in &submission.rules {
            // Only a rule for the very folder changes what the folder means.
            if pattern.trim_end_matches('/') == submission.folder {
                usual = usual.changed_by(rule)?;
            } else if rule.get("permitted").or(rule.get("required")).is_some() {
                let allowed = Allowed::anything().changed_by(rule)?;
                timings.push(allowed.timing());
                expectations.push(allowed.on(Scope::All));
            }
            stated_timing = timing_of(rule)?.or(stated_timing);
            let whole: &[_] = if self.problem.scoring.is_some() {
                &[None]
            } else {
                &[]
            };
            expectations.extend(score_and_message(rule, &Scope::All, whole)?);
            for (key, inner) in rule.entries()? {
                if !RULE_KEYS.contains(&key) && !OTHER_KEYS.contains(&key) {
                    expectations.extend(self.expect_of_tests(key, inner, groups)?);
                }
            }
        }
        timings.push(usual.timing());
        expectations.insert(0, usual.on(Scope::All));
        let implied = [Timing::Fits, Timing::TooSlow]
            .into_iter()
            .find(|timing| timings.contains(timing));
        Ok((
            expectations,
            stated_timing.or(implied).unwrap_or(Timing::Irrelevant),
        ))
    }

    /// What a rule expects of the tests that `pattern` matches.
    fn expect_of_tests(
        &mut self,
        pattern: &str,
        rule: &Yaml,
        groups: &GroupIndices,
    ) -> Result<Vec<Expectation>, Diagnostic> {
        let matcher = Pattern::new(pattern, rule)?;
        let tests = &self.problem.tests;
        let matches = |&index: &usize| {
            tests[index]
                .aliases
                .iter()
                .chain([&tests[index].name])
                .any(|name| matcher.matches(name))
        };
        let tests: Vec<usize> = (0..tests.len()).filter(matches).collect();
        if tests.is_empty() || !rule.is_map() {
            let warning = Diagnostic::warning(format!(
                "`{pattern}` is no known key, and no rule for some tests"
            ));
            let warning = rule
                .place(warning)
                .suggest(pattern, RULE_KEYS.into_iter().chain(OTHER_KEYS));
            if !self.problem.notes.contains(&warning) {
                self.problem.notes.push(warning);
            }
            return Ok(Vec::new());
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
            self.problem
                .notes
                .push(score.place(Diagnostic::not_checked(message)));
        }
        let mut expectations = score_and_message(rule, &scope, &groups)?;
        if rule.get("permitted").or(rule.get("required")).is_some() {
            expectations.push(Allowed::anything().changed_by(rule)?.on(scope));
        }
        Ok(expectations)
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
        expectations.extend(
            groups
                .iter()
                .map(|&group| Expectation::Score { group, low, high }),
        );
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
