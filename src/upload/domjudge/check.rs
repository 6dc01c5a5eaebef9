//! Has the judge run a problem's solutions, each once, and waits for the results.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::api::{Phase, Server};
use super::compare::{Checked, judging_order};
use super::plan::Plan;
use crate::diagnostic::Diagnostic;
use crate::export::Package;
use crate::program::Program;
use crate::units::count;
use crate::upload::http::{Field, Payload, escaped, items, text};
use crate::upload::{Event, poll_pause};
use crate::verify::Verified;

/// A judge that finishes no submission for this long is taken to have no judgehost.
const PATIENCE: Duration = Duration::from_secs(900);
/// The value of the setting `lazy_eval_results` by which nothing is judged until the jury asks.
const ONLY_ON_REQUEST: u64 = 3;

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
        let mut checked = Checked::default();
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
