//! Has the judge run a problem's solutions, and compares what it finds with what setter found.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::api::{Phase, Server};
use super::plan::Plan;
use crate::diagnostic::Diagnostic;
use crate::export::Package;
use crate::jury::Judgement;
use crate::problem::{Timing, Verdict};
use crate::program::Program;
use crate::units::{count, show_duration, show_number};
use crate::upload::http::{Field, Payload, escaped, items, text};
use crate::upload::{Event, poll_pause};
use crate::verify::Verified;

/// A judge that finishes no submission for this long is taken to have no judgehost.
const PATIENCE: Duration = Duration::from_secs(900);
/// The value of the setting `lazy_eval_results` by which nothing is judged until the jury asks.
const ONLY_ON_REQUEST: u64 = 3;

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

impl Server<'_> {
    /// Refuses a check whose results the server would never show.
    pub fn require_checkable(&self, plan: &Plan) -> Result<(), Diagnostic> {
        let config = self.get("config")?;
        let (obstacle, help) = if self.team.is_none() {
            (
                "this account has no team",
                "in DOMjudge, put it in a team of a hidden category",
            )
        } else if plan.phase == Phase::Over {
            (
                "the contest is over, so DOMjudge shows no new results",
                "check in another contest",
            )
        } else if config["verification_required"] == true {
            (
                "DOMjudge shows only results that the jury has verified",
                "turn off verification_required for now",
            )
        } else if config["lazy_eval_results"] == ONLY_ON_REQUEST {
            (
                "DOMjudge judges only on request",
                "change lazy_eval_results for now",
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(format!("--check cannot work: {obstacle}")).help(help))
    }

    /// Checks the problem with the ID `problem`, which was uploaded from `package`.
    pub fn check(
        &self,
        problem: &str,
        verified: &Verified,
        package: &Package,
    ) -> Result<Checked, Diagnostic> {
        let mut checked = Checked {
            solutions: Vec::new(),
            findings: Vec::new(),
            margins: Vec::new(),
        };
        let languages = self.get(&self.in_contest("languages"))?;
        let mut known: BTreeSet<String> = self.submissions(problem)?.into_iter().collect();
        let mut sent = Vec::new();
        for (index, solution) in verified.problem.solutions.iter().enumerate() {
            let name = &solution.program.name;
            self.tell(Event::Working(format!("submitting {name}")));
            let shipped = package.solutions.iter().find(|own| own.0 == index);
            let submittable = shipped
                .and_then(|(_, program)| Some((program, language_for(program, &languages)?)));
            let Some((program, language)) = submittable else {
                let reason = match shipped {
                    Some(_) => format!("the contest takes no {}", solution.program.language.name),
                    None => "it is left out of the package".to_owned(),
                };
                let message = format!("{name} is not submitted, as {reason}");
                checked.findings.push(Diagnostic::not_checked(message));
                continue;
            };
            let id = self.submit(problem, name, program, language, &known)?;
            known.insert(id.clone());
            sent.push((index, id));
        }
        if sent.is_empty() {
            let message = format!(
                "no solution of {} could be submitted",
                verified.problem.name
            );
            checked.findings.push(Diagnostic::error(message));
            return Ok(checked);
        }
        let judgements = self.wait_for(&sent, &verified.problem.name)?;
        let order = judging_order(package, verified);
        for ((index, _), judgement) in sent.iter().zip(&judgements) {
            let id = escaped(&text(&judgement["id"]));
            let runs = self.get(&self.in_contest(&format!("runs?judging_id={id}")))?;
            checked.compare(verified, *index, &order, judgement, items(&runs));
        }
        checked.weigh_times(verified, sent.iter().map(|(index, _)| *index));
        Ok(checked)
    }

    /// The IDs of this account's submissions to a problem.
    fn submissions(&self, problem: &str) -> Result<Vec<String>, Diagnostic> {
        let all = self.get(&self.in_contest("submissions"))?;
        let own = items(&all).iter().filter(|own| {
            text(&own["problem_id"]) == problem && Some(text(&own["team_id"])) == self.team
        });
        Ok(own.map(|own| text(&own["id"])).collect())
    }

    /// Submits once, also if an answer is lost: a submission that is not `known` is then this one.
    fn submit(
        &self,
        problem: &str,
        name: &str,
        program: &Program,
        language: &Value,
        known: &BTreeSet<String>,
    ) -> Result<String, Diagnostic> {
        let mut fields = vec![
            Field::new("problem", problem),
            Field::new("language", text(&language["id"])),
        ];
        if language["entry_point_required"] == true {
            fields.push(Field::new("entry_point", "__auto__"));
        }
        for file in &program.files {
            let name = file.name.rsplit('/').next().unwrap_or(&file.name);
            fields.push(Field::file("code[]", name, file.bytes.to_vec()));
        }
        self.client.retrying(|again| {
            if again {
                let mut all = self.submissions(problem)?.into_iter();
                if let Some(id) = all.find(|id| !known.contains(id)) {
                    return Ok(id);
                }
            }
            let path = self.in_contest("submissions");
            let answer = self.send("POST", &path, &Payload::Form(&fields))?;
            if answer.body["id"].is_null() {
                return Err(self.refusal(&format!("submit {name}"), &answer).into());
            }
            Ok(text(&answer.body["id"]))
        })
    }

    /// The finished judgement of each submission.
    fn wait_for(&self, sent: &[(usize, String)], problem: &str) -> Result<Vec<Value>, Diagnostic> {
        let started = Instant::now();
        let (mut most, mut last_news) = (0, started);
        loop {
            // The filter `submission_id` takes another kind of ID in each version.
            let all = self.get(&self.in_contest("judgements"))?;
            let finished = |(_, id): &(usize, String)| {
                let mut own = items(&all)
                    .iter()
                    .filter(|own| text(&own["submission_id"]) == *id);
                own.next_back()
                    .filter(|own| !own["judgement_type_id"].is_null())
            };
            let done: Vec<Value> = sent.iter().filter_map(finished).cloned().collect();
            if done.len() == sent.len() {
                return Ok(done);
            }
            if done.len() > most {
                (most, last_news) = (done.len(), Instant::now());
            }
            let waiting = count(sent.len() - done.len(), "submission");
            if last_news.elapsed() > PATIENCE {
                let message = format!("the judge has not judged {waiting} of {problem}");
                return Err(Diagnostic::error(message).help("see whether a judgehost is running"));
            }
            self.tell(Event::Working(format!(
                "waiting for {waiting} of {problem}"
            )));
            std::thread::sleep(poll_pause(started));
        }
    }
}

/// The judge's language for a program's ending. Of two for Python, that of its version.
fn language_for<'a>(program: &Program, languages: &'a Value) -> Option<&'a Value> {
    let ending = Path::new(&program.entry().name).extension()?.to_str()?;
    let is_old_python = program.language.id == "python2";
    items(languages).iter().find(|language| {
        items(&language["extensions"])
            .iter()
            .any(|own| own == ending)
            && (language["id"] == "python2") == is_old_python
    })
}

/// For each test of the judge, in its order, the index of ours.
fn judging_order(package: &Package, verified: &Verified) -> Vec<Option<usize>> {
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
    fn compare(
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
    fn weigh_times(&mut self, verified: &Verified, indices: impl Iterator<Item = usize>) {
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
