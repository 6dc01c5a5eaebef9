//! Compares the judge's verdicts, scores and times with those that setter found. This is pure.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::export::Package;
use crate::jury::Judgement;
use crate::problem::{Timing, Verdict};
use crate::units::{show_duration, show_number};
use crate::upload::http::text;
use crate::verify::Verified;

#[derive(Default)]
pub struct Checked {
    pub solutions: Vec<Compared>,
    /// An error for each difference, and a warning for each margin that does not hold.
    pub findings: Vec<Diagnostic>,
    /// What the judge's times say about the time limit, where that is no finding.
    pub margins: Vec<String>,
}

pub struct Compared {
    pub name: String,
    pub ours: Performance,
    pub theirs: Performance,
    pub agrees: bool,
}

/// How a solution did on one side.
pub struct Performance {
    /// A code such as `AC`.
    pub verdict: String,
    pub score: Option<f64>,
    /// The most of any test.
    pub time: Duration,
}

/// For each test of the judge, in its order, the index of ours.
pub fn judging_order(package: &Package, verified: &Verified) -> Vec<Option<usize>> {
    let mut by_data = HashMap::new();
    for (index, case) in verified.cases.iter().enumerate().rev() {
        by_data.insert((case.input.digest(), case.answer.digest()), index);
    }
    let mut digests = BTreeMap::new();
    for (path, entry) in package.files().filter(|file| file.0.starts_with("data/")) {
        let digest = entry.body.data().map(|data| data.digest());
        digests.insert(path.rsplit_once('.').unwrap_or((path, "")), digest);
    }
    let index = |stem: &str| {
        let digest = |ending| *digests.get(&(stem, ending))?;
        by_data.get(&(digest("in")?, digest("ans")?)).copied()
    };
    let inputs = digests.keys().filter(|(_, ending)| *ending == "in");
    inputs.map(|(stem, _)| index(stem)).collect()
}

/// DOMjudge calls a solution without output `NO`, and sees one that runs out of memory crash.
fn is_same(ours: Verdict, theirs: &str) -> bool {
    match ours {
        Verdict::WrongAnswer => ["WA", "NO"].contains(&theirs),
        Verdict::MemoryLimit => ["MLE", "RTE"].contains(&theirs),
        _ => ours.code() == theirs,
    }
}

fn number(value: &Value) -> Option<f64> {
    text(value).parse().ok()
}

impl Checked {
    pub(super) fn compare(
        &mut self,
        verified: &Verified,
        index: usize,
        order: &[Option<usize>],
        judgement: &Value,
        runs: &[Value],
    ) {
        let (problem, row) = (&verified.problem, &verified.judgements[index]);
        let program = &problem.solutions[index].program;
        let judged: Vec<&Judgement> = order
            .iter()
            .filter_map(|test| row[(*test)?].as_ref())
            .collect();
        let mut verdicts = judged.iter().map(|own| own.verdict);
        let verdict = verdicts.find(|&own| own != Verdict::Accepted);
        let verdict = verdict.unwrap_or(Verdict::Accepted);
        let ours = Performance {
            verdict: verdict.code().to_owned(),
            score: verified.report.solutions[index].score,
            time: judged.iter().map(|own| own.cpu).max().unwrap_or_default(),
        };
        let times = runs.iter().filter_map(|run| number(&run["run_time"]));
        let theirs = Performance {
            verdict: text(&judgement["judgement_type_id"]),
            score: ours.score.and(number(&judgement["score"])),
            time: Duration::try_from_secs_f64(times.fold(0.0, f64::max)).unwrap_or_default(),
        };

        let mut difference = match (ours.score, theirs.score) {
            // The judge's verdict for a scored solution follows its own rules; the score is what counts.
            (Some(here), Some(there)) if (here - there).abs() < 1e-4 && theirs.verdict != "CE" => {
                None
            }
            (Some(here), Some(there)) if theirs.verdict != "CE" => Some(format!(
                "earns {} on the judge, and {} here",
                show_number(there, 4),
                show_number(here, 4)
            )),
            (Some(_), None) if theirs.verdict != "CE" => Some("has no score on the judge".into()),
            _ if is_same(verdict, &theirs.verdict) => None,
            _ => Some(format!(
                "gets {} on the judge, and {verdict} here",
                theirs.verdict
            )),
        };
        // Which test is the first too slow may differ. Which output is right may not.
        for run in runs {
            let position = run["ordinal"].as_u64().unwrap_or(0).wrapping_sub(1);
            let Some(&Some(test)) = order.get(position as usize) else {
                continue;
            };
            let there = text(&run["judgement_type_id"]);
            let differs = row[test].as_ref().filter(|own| match own.verdict {
                Verdict::Accepted => own.score.is_none() && is_same(Verdict::WrongAnswer, &there),
                Verdict::WrongAnswer => there == "AC",
                _ => false,
            });
            if let Some(own) = differs {
                let (test, here) = (&problem.tests[test].name, own.verdict);
                difference = Some(format!(
                    "gets {there} on {test} on the judge, and {here} here"
                ));
                break;
            }
        }
        if let Some(difference) = &difference {
            let error = Diagnostic::error(format!("{} {difference}", program.name));
            self.findings.push(error.in_file(&program.path));
        }
        self.solutions.push(Compared {
            name: program.name.clone(),
            ours,
            theirs,
            agrees: difference.is_none(),
        });
    }

    /// Holds the judge's times to the problem's margins. `indices` are those of the compared solutions.
    pub(super) fn weigh_times(
        &mut self,
        verified: &Verified,
        indices: impl Iterator<Item = usize>,
    ) {
        let limits = &verified.problem.limits;
        let (mut fitting, mut fits) = (None::<Duration>, true);
        for (compared, index) in self.solutions.iter().zip(indices) {
            let solution = &verified.problem.solutions[index];
            let limit = verified
                .time_limit
                .mul_f64(solution.program.language.time_factor);
            let (name, time) = (&compared.name, compared.theirs.time);
            let (took, allowed) = (show_duration(time), show_duration(limit));
            match solution.timing {
                Timing::Fits if time.mul_f64(limits.accepted_margin) > limit => {
                    fits = false;
                    let margin = show_number(limits.accepted_margin, 2);
                    let warning = Diagnostic::warning(format!(
                        "{name} takes {took} on the judge, so the limit of {allowed} is less than \
                         {margin} times its time"
                    ));
                    self.findings.push(warning.help("raise the time limit"));
                }
                Timing::Fits if compared.agrees => fitting = fitting.max(Some(time)),
                Timing::Fits => fits = false,
                Timing::TooSlow if time >= limit.mul_f64(limits.too_slow_margin) => {
                    let kept =
                        format!("{name} is too slow by the margin: it takes at least {took}");
                    self.margins.push(kept);
                }
                Timing::TooSlow if time >= limit => self.margins.push(format!(
                    "{name} takes at least {took}, which does not show its margin: the judge \
                     stops a slow run early, and may skip the later tests"
                )),
                Timing::TooSlow | Timing::Irrelevant => {}
            }
        }
        if let Some(slowest) = fitting.filter(|_| fits) {
            let kept = format!(
                "the limit of {} keeps its margin on the judge: accepted solutions take at most {}",
                show_duration(verified.time_limit),
                show_duration(slowest)
            );
            self.margins.insert(0, kept);
        }
    }
}
