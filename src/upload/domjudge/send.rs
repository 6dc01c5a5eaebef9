//! Carries out a plan. A problem that teams cannot see now is never sent as one that they can.

use std::io::Write;

use serde_json::{Value, json};

use super::api::{Answer, Phase, Server};
use super::plan::{Action, Plan, Step};
use crate::diagnostic::Diagnostic;
use crate::export::{Body, DomjudgeVersion, Package};
use crate::upload::http::{Field, Payload, escaped, items, text};
use crate::upload::{Event, State, nonce};

/// A problem as the server now has it.
struct Imported {
    answer: Answer,
    is_new: bool,
    is_hidden: bool,
}

impl Server<'_> {
    /// Takes a package for each step, and gives the ID of each problem that takes submissions.
    pub fn upload(
        &self,
        plan: &Plan,
        packages: &[&Package],
        state: &State,
    ) -> Result<Vec<Option<String>>, Diagnostic> {
        if plan.options.dry_run {
            for step in &plan.steps {
                self.tell(Event::Done(intention(plan, step)));
            }
            return Ok(Vec::new());
        }
        self.change_letters(plan)?;
        let (mut ids, mut created) = (Vec::new(), state.load(&self.record()));
        for (step, package) in plan.steps.iter().zip(packages) {
            let (name, letter) = (&step.name, &step.letter);
            self.tell(Event::Working(format!("uploading {letter} {name}")));
            if matches!(step.action, Action::Create) {
                created.insert(name.clone());
                state.save(&self.record(), &created)?;
            }
            let imported = self.put(plan, step, package)?;
            if imported.answer.status != 200 || imported.answer.body["problem_id"].is_null() {
                created.remove(name);
                state.save(&self.record(), &created)?;
                return Err(self.import_error(plan, step, &imported.answer));
            }
            self.report(step, &imported);
            let id = text(&imported.answer.body["problem_id"]);
            ids.push(Some(id).filter(|_| !imported.is_hidden));
        }
        state.remove(&self.record());
        Ok(ids)
    }

    /// A letter changes only by leaving the contest and joining it again. All leave first, so that
    /// two can swap.
    fn change_letters(&self, plan: &Plan) -> Result<(), Diagnostic> {
        let moved = plan
            .steps
            .iter()
            .filter_map(|step| Some((step, step.moved()?)));
        for (step, old) in moved.clone() {
            self.require_phase(plan)?;
            let path = self.in_contest(&format!("problems/{}", escaped(&old.id)));
            let answer = self.repeat("DELETE", &path, &Payload::None)?;
            if ![204, 404].contains(&answer.status) {
                return Err(self.refusal(&format!("change the letter of {}", step.name), &answer));
            }
        }
        for (step, old) in moved {
            let answer = self.link(&old.id, &step.letter, &old.colour)?;
            if answer.status != 200 {
                return Err(self.refusal(&format!("change the letter of {}", step.name), &answer));
            }
        }
        Ok(())
    }

    /// Adds a problem of the server to the contest. 400 means that it is there already.
    fn link(&self, id: &str, letter: &str, colour: &Value) -> Result<Answer, Diagnostic> {
        let path = self.in_contest(&format!("problems/{}", escaped(id)));
        let body = Payload::Json(json!({ "label": letter, "rgb": colour }));
        self.client.retrying(|again| {
            if again && self.problems(&self.contest)?.iter().any(|own| own.id == id) {
                return Ok(Answer {
                    status: 200,
                    body: Value::Null,
                });
            }
            self.send("PUT", &path, &body)
        })
    }

    fn require_phase(&self, plan: &Plan) -> Result<(), Diagnostic> {
        if plan.phase == Phase::Before && self.phase(&self.contest)? != Phase::Before {
            return Err(Diagnostic::error("the contest started during the upload")
                .help("run the command again to see what is left"));
        }
        Ok(())
    }

    fn put(&self, plan: &Plan, step: &Step, package: &Package) -> Result<Imported, Diagnostic> {
        let has_started = plan.phase != Phase::Before;
        match &step.action {
            Action::Replace(old) => self.import(plan, step, package, Some(&old.id), false),
            Action::Adopt(id) => self.adopt(plan, step, package, id),
            Action::Create => {
                let created = self.import(plan, step, package, None, has_started)?;
                if created.answer.status != 400 || !plan.options.force {
                    return Ok(created);
                }
                // It may exist where the API does not list it: hidden, or in no contest.
                let adopted = self.adopt(plan, step, package, &step.name)?;
                Ok(if adopted.answer.status == 200 {
                    adopted
                } else {
                    created
                })
            }
        }
    }

    /// Replaces a problem that the contest does not list. If the contest has it hidden, it stays so.
    fn adopt(
        &self,
        plan: &Plan,
        step: &Step,
        package: &Package,
        id: &str,
    ) -> Result<Imported, Diagnostic> {
        self.require_phase(plan)?;
        let is_hidden =
            plan.phase != Phase::Before || self.link(id, &step.letter, &Value::Null)?.status != 200;
        self.import(plan, step, package, Some(id), is_hidden)
    }

    /// Sends the zip, to replace the problem `id` or else to create one.
    fn import(
        &self,
        plan: &Plan,
        step: &Step,
        package: &Package,
        id: Option<&str>,
        is_hidden: bool,
    ) -> Result<Imported, Diagnostic> {
        let is_new = id.is_none();
        let mut id = id.map(str::to_owned);
        let answer = self.client.retrying(|again| {
            self.require_phase(plan)?;
            if again && id.is_none() {
                let mut listed = self.problems(&self.contest)?.into_iter();
                id = listed.find(|own| own.name == step.name).map(|own| own.id);
            }
            let renames_tests = id.is_some() && self.version >= DomjudgeVersion::V10;
            let zip = Body::Archive(prepared(package, &step.letter, renames_tests, is_hidden)?);
            let mut fields = vec![Field::file("zip", &format!("{}.zip", step.name), zip)];
            fields.extend(id.iter().map(|id| Field::new("problem", id.as_str())));
            self.send(
                "POST",
                &self.in_contest("problems"),
                &Payload::Form(&fields),
            )
        })?;
        Ok(Imported {
            answer,
            is_new,
            is_hidden,
        })
    }

    fn import_error(&self, plan: &Plan, step: &Step, answer: &Answer) -> Diagnostic {
        let error = self.refusal(&format!("upload {}", step.name), answer);
        if answer.status == 400 && matches!(step.action, Action::Create) && !plan.options.force {
            return error.help("if the judge has it hidden or in no contest, --force replaces it");
        }
        error
    }

    fn report(&self, step: &Step, imported: &Imported) {
        let (name, letter) = (&step.name, &step.letter);
        let verb = if imported.is_new {
            "created"
        } else {
            "replaced"
        };
        self.tell(Event::Done(format!("{verb} {letter} {name}")));
        let messages = |level: &str| {
            let all = items(&imported.answer.body["messages"][level]).iter();
            all.map(|said| self.client.quote(&format!("{name}: {}", text(said))))
        };
        for message in messages("info") {
            self.tell(Event::Remark(message));
        }
        for message in messages("warning") {
            self.tell(Event::Finding(Diagnostic::warning(message)));
        }
        for message in messages("danger") {
            self.tell(Event::Finding(Diagnostic::error(message)));
        }
        if imported.is_hidden {
            let hidden = Diagnostic::warning(format!("{name} is hidden from the teams"));
            let help = "to show it, edit the contest in DOMjudge and set Allow submit";
            self.tell(Event::Finding(hidden.help(help)));
        }
    }
}

fn intention(plan: &Plan, step: &Step) -> String {
    let verb = match step.action {
        Action::Create => "create",
        Action::Replace(_) => "replace",
        Action::Adopt(_) => "replace and add",
    };
    let more = match (step.moved(), &step.action) {
        (Some(old), _) => format!(", which is now {}", old.letter),
        (None, Action::Create | Action::Adopt(_)) if plan.phase != Phase::Before => {
            ", hidden".to_owned()
        }
        _ => String::new(),
    };
    format!("would {verb} {} {}{more}", step.letter, step.name)
}

/// The package as it is sent. It has no solutions, which each import would submit again.
///
/// DOMjudge 10 makes new groups on each import, and leaves a test in its old group if it knows the
/// test by its name and bytes. So with `renames_tests` the names get a prefix that is new each time.
fn prepared(
    package: &Package,
    letter: &str,
    renames_tests: bool,
    is_hidden: bool,
) -> Result<Package, Diagnostic> {
    let (mut sent, prefix) = (Package::default(), &nonce()[..6]);
    for (path, entry) in package.files() {
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        if path.starts_with("submissions/") {
            continue;
        } else if renames_tests && path.starts_with("data/") && !file.ends_with(".yaml") {
            sent.insert(format!("{folder}/{prefix}-{file}"), entry.clone());
        } else if path == "domjudge-problem.ini" {
            // Of two lines with one key, the later counts.
            let mut settings = Vec::new();
            entry.body.copy_to(&mut settings)?;
            writeln!(settings, "short-name = \"{}\"", escaped(letter))?;
            if is_hidden {
                writeln!(settings, "allow_submit = 0")?;
            }
            sent.add(path, settings);
        } else {
            sent.insert(path.to_owned(), entry.clone());
        }
    }
    Ok(sent)
}
