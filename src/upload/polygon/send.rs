//! Carries out a plan: saves what differs, commits and builds. Nothing is committed before every
//! generated test is known to have our bytes.

use super::api::{Listed, Server};
use super::changes::{Change, difference};
use super::parts::{Part, Parts, testset};
use super::plan::{Plan, values};
use super::wanted::Wanted;
use crate::diagnostic::Diagnostic;
use crate::upload::http::{Field, items, text};
use crate::upload::{Event, Options, State};

impl Server<'_> {
    pub fn upload(&self, plan: Plan, options: Options, state: &State) -> Result<(), Diagnostic> {
        let (name, mut wanted) = (plan.name, plan.wanted);
        if options.dry_run {
            return self.describe(&name, plan.problem.as_ref(), &wanted);
        }
        let problem = match plan.problem {
            Some(problem) => problem,
            None => self.create(&name)?,
        };
        let id = problem.id.as_str();
        if problem.is_outdated {
            self.call("problem.updateWorkingCopy", id, &[])?;
        }
        let (parts, mut leftovers) = self.save(&problem, &wanted, state)?;
        if self.store_unrepeatable(id, &parts, &mut wanted)? {
            (_, leftovers) = self.save(&problem, &wanted, state)?;
        }
        // No method reads this setting.
        if let Some(gives_percent) = wanted.gives_percent {
            let fields = [Field::new("enable", gives_percent.to_string())];
            self.call("problem.enableTreatPointsFromCheckerAsPercent", id, &fields)?;
        }
        let count = items(&self.list_tests(id)?).len();
        if count != wanted.tests.len() {
            let message = format!("Polygon has {count} tests, and not {}", wanted.tests.len());
            return Err(Diagnostic::error(message).help("nothing was committed; try again"));
        }
        self.list_chores(&name, Some(id), &leftovers, &wanted)?;

        let problem = self.commit(&problem)?;
        state.remove(&self.record(&problem));
        self.show_cautions(&problem)?;
        self.build(&problem, true)?;
        self.tell(Event::Done(format!(
            "{name} is problem {id} on Polygon, and revision {} has a package",
            problem.revision
        )));
        Ok(())
    }

    fn describe(
        &self,
        name: &str,
        problem: Option<&Listed>,
        wanted: &Wanted,
    ) -> Result<(), Diagnostic> {
        let mut remote = Parts::new();
        match problem {
            None => self.tell(Event::Done(format!("would create {name}"))),
            Some(problem) => remote = self.read(&problem.id)?,
        }
        if problem.is_some_and(|problem| problem.is_outdated) {
            let message = "your working copy on Polygon is behind, so more may differ";
            self.tell(Event::Finding(Diagnostic::warning(message)));
        }
        let difference = difference(&remote, &wanted.parts(&remote));
        if difference.changes.is_empty() {
            self.tell(Event::Done(format!("{name} is the same on Polygon")));
        }
        for change in &difference.changes {
            self.tell(Event::Done(match change {
                Change::ClearScript => format!("would clear the script of {name}"),
                Change::DeleteTest(index) => format!("would delete test {index} of {name}"),
                Change::Save(part, _) => format!("would save {part} of {name}"),
            }));
        }
        let id = problem.map(|problem| problem.id.as_str());
        self.list_chores(name, id, &difference.leftovers, wanted)
    }

    fn create(&self, name: &str) -> Result<Listed, Diagnostic> {
        let problem = self.client.retrying(|again| {
            if again && let Some(created) = self.own_problem(name)? {
                return Ok(created);
            }
            let created = self.call_once("problem.create", None, &[Field::new("name", name)])?;
            Ok(Listed::of(&created))
        })?;
        self.tell(Event::Done(format!("created {name}")));
        Ok(problem)
    }

    /// Saves what differs. Gives the parts that Polygon then has from us, and its leftovers.
    fn save(
        &self,
        problem: &Listed,
        wanted: &Wanted,
        state: &State,
    ) -> Result<(Parts, Vec<Part>), Diagnostic> {
        let (id, record) = (problem.id.as_str(), self.record(problem));
        let remote = self.read(id)?;
        let parts = wanted.parts(&remote);
        let difference = difference(&remote, &parts);
        let mut known = state.load(&record);
        known.extend(values(&remote).into_iter().chain(values(&parts)));
        state.save(&record, &known)?;
        for change in difference.changes {
            let done = match change {
                Change::ClearScript => {
                    self.call("problem.clearScript", id, &[testset()])?;
                    "cleared the script".to_owned()
                }
                Change::DeleteTest(index) => {
                    self.delete_test(id, index)?;
                    format!("deleted test {index}")
                }
                Change::Save(part, settings) => {
                    self.tell(Event::Working(format!("saving {part}")));
                    let (method, which) = part.saved_by();
                    self.call(method, id, &[which, settings].concat())?;
                    format!("saved {part}")
                }
            };
            self.tell(Event::Done(done));
        }
        Ok((parts, difference.leftovers))
    }

    fn delete_test(&self, id: &str, index: u64) -> Result<(), Diagnostic> {
        let fields = [testset(), Field::new("testIndex", index.to_string())];
        self.client.retrying(|again| {
            if !again
                || items(&self.list_tests(id)?)
                    .iter()
                    .any(|test| test["index"] == index)
            {
                self.call_once("problem.deleteTest", Some(id), &fields)?;
            }
            Ok(())
        })
    }

    /// Polygon's compilers are not ours, and a generator may give other bytes there. Marks each
    /// such test to be stored instead, and gives whether there is one.
    fn store_unrepeatable(
        &self,
        id: &str,
        parts: &Parts,
        wanted: &mut Wanted,
    ) -> Result<bool, Diagnostic> {
        let mut found = false;
        for (index, test) in (1..).zip(&mut wanted.tests) {
            if !parts.contains_key(&Part::GeneratedTest(index)) {
                continue;
            }
            let fault = match self.input(id, index) {
                Ok(input) if input == test.input => continue,
                Ok(_) => "gives other bytes on Polygon".to_owned(),
                Err(error) => {
                    // If this fails too, the generator is not to blame.
                    self.list_tests(id)?;
                    format!("fails on Polygon ({})", error.message)
                }
            };
            let command = test.command.take().unwrap_or_default();
            let message = format!("`{command}` {fault}, so test {index} is stored");
            self.tell(Event::Finding(Diagnostic::warning(message)));
            found = true;
        }
        Ok(found)
    }

    fn list_chores(
        &self,
        name: &str,
        id: Option<&str>,
        leftovers: &[Part],
        wanted: &Wanted,
    ) -> Result<(), Diagnostic> {
        let mut chores = wanted.chores.clone();
        chores.extend(
            leftovers
                .iter()
                .map(|part| format!("remove {part}, which is not in the problem here")),
        );
        if let Some(id) = id {
            for extra in items(&self.call("problem.extraValidators", id, &[])?) {
                chores.push(format!("remove the extra validator {}", text(extra)));
            }
        }
        if !chores.is_empty() {
            let message = format!(
                "the API cannot do all for {name}; on Polygon's site:\n{}",
                chores.join("\n")
            );
            self.tell(Event::Finding(Diagnostic::warning(message)));
        }
        Ok(())
    }

    /// Gives the problem as it is afterwards.
    fn commit(&self, problem: &Listed) -> Result<Listed, Diagnostic> {
        let fields = [
            Field::new("minorChanges", "true"),
            Field::new("message", "Upload from setter"),
        ];
        let result = self.call("problem.commitChanges", &problem.id, &fields)?;
        if result["conflictOccurred"] == true {
            let message = format!(
                "the changes to {} conflict with another user's: {}",
                problem.name,
                text(&result["message"])
            );
            return Err(Diagnostic::error(self.client.quote(&message))
                .help("discard your working copy on Polygon, and upload again"));
        }
        self.with_id(&problem.id)
    }

    fn show_cautions(&self, problem: &Listed) -> Result<(), Diagnostic> {
        let cautions = self.call("problem.cautions", &problem.id, &[])?;
        for kind in [
            "common",
            "statement",
            "structure",
            "issues",
            "packageReadinessIssues",
        ] {
            for caution in items(&cautions[kind]) {
                let said = format!("{}: {}", problem.name, text(&caution["message"]));
                let said = self.client.quote(&said);
                self.tell(if caution["severity"] == "SOFT" {
                    Event::Remark(said)
                } else {
                    Event::Finding(Diagnostic::warning(said))
                });
            }
        }
        Ok(())
    }
}
