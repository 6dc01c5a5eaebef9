//! Turns a verified package into a native problem.
//!
//! The problem is written beside its destination, verified, and held against the package. If it
//! differs, it is written again in a plainer form; what still differs then is reported.

mod audit;
mod documents;
mod draft;
mod exported;
mod folder;
mod graders;
mod settings;
mod solutions;
mod subtasks;
mod test_data;
mod validation;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use crate::destination::{Stage, check_new_folder};
use crate::diagnostic::{Diagnostic, Severity};
use crate::problem::Subtask;
use crate::read::{self, Site, native};
use crate::report::ProblemReport;
use crate::search::infer::Guess;
use crate::snapshot::Policy;
use crate::verify::{self, Options, Verified};
use draft::Draft;
use solutions::Listing;
use test_data::{Form, Plan};
use validation::Validation;

pub struct Imported {
    /// That of the new problem.
    pub report: ProblemReport,
    /// What could not be carried over.
    pub losses: Vec<String>,
}

/// What is the same in every form of the problem.
struct Import<'a> {
    source: &'a Verified,
    base: Draft,
    subtasks: Vec<Subtask>,
    validation: Validation<'a>,
    listings: Vec<Listing>,
    /// Where it is tried out.
    stage: &'a Path,
}

/// Writes the problem in `out`, even if it does not verify. `guess` is offered in a comment.
pub async fn import(
    source: &Verified,
    guess: Option<&Guess>,
    out: &Path,
) -> Result<Imported, Vec<Diagnostic>> {
    if source.cases.is_empty() {
        let findings = source.report.findings.iter();
        let causes = findings.filter(|finding| finding.severity != Severity::Warning);
        let error = Diagnostic::error("nothing is imported, as some tests cannot be made here");
        return Err(causes.cloned().chain([error]).collect());
    }
    if let Some(feature) = source.problem.unsupported {
        let error = Diagnostic::error(format!("setter does not support {feature}"));
        return Err(error.in_file(&source.problem.spec).into());
    }
    let reference = solutions::reference_of(source)?;
    let failed = |error| Diagnostic::io("write", out, error);
    let target = out
        .canonicalize()
        .or_else(|_| std::path::absolute(out))
        .map_err(failed)?;
    let Some(name) = target.file_name() else {
        return Err(Diagnostic::error("name a new folder for the problem").into());
    };
    let staging = Stage::beside(&target).map_err(failed)?;
    let stage = staging.path().join(name);
    let mut import = Import::new(source, reference, &stage).await?;
    if let Some(guess) = guess {
        validation::offer(&mut import.base, guess);
    }
    let losses = import.settle(reference).await?;
    check_new_folder(out)?;
    move_into(&stage, &target).map_err(failed)?;
    // Once more in its own place, for findings that name its files as the user knows them.
    let report = verify_folder(source, out, Policy::Accept).await?.report;
    Ok(Imported { report, losses })
}

/// A `setter.toml` with the title and the letters that the packages' contest gives them.
pub fn contest_settings(problems: &[&Site]) -> Option<String> {
    let contest = &problems.first()?.config.contest;
    let mut letters = toml_edit::InlineTable::new();
    for (letter, _) in &contest.problems {
        let is_it = |site: &&&Site| contest.letter_of(&site.path) == Some(letter);
        if let Some(site) = problems.iter().find(is_it) {
            letters.insert(letter, site.name.as_str().into());
        }
    }
    if letters.is_empty() {
        return None;
    }
    let mut draft = Draft::default();
    draft.table("contest");
    draft.text("title", contest.title.as_deref());
    draft.spec["contest"]["problems"] = toml_edit::Item::Table(letters.into_table());
    Some(draft.spec.to_string())
}

/// An empty folder that exists is filled, not replaced: it may be someone's working directory.
fn move_into(stage: &Path, target: &Path) -> std::io::Result<()> {
    if !target.exists() {
        return fs::rename(stage, target);
    }
    fs::read_dir(stage)?.try_for_each(|entry| {
        entry.and_then(|entry| fs::rename(entry.path(), target.join(entry.file_name())))
    })
}

async fn verify_folder(
    source: &Verified,
    folder: &Path,
    snapshot: Policy,
) -> Result<Verified, Vec<Diagnostic>> {
    let found = read::discover(&[folder.to_owned()])?;
    let problem = found
        .first()
        .ok_or_else(|| Diagnostic::error("the new problem has gone"))?
        .read()?;
    let options = Options {
        snapshot,
        ..Options::default()
    };
    Ok(verify::verify(source.jury.engine(), Arc::new(problem), options).await)
}

impl<'a> Import<'a> {
    async fn new(
        source: &'a Verified,
        reference: usize,
        stage: &'a Path,
    ) -> Result<Import<'a>, Diagnostic> {
        let (problem, mut base) = (&*source.problem, Draft::default());
        settings::add_about(&mut base, problem);
        settings::add_limits(&mut base, &problem.limits, source.time_limit);
        let subtasks = subtasks::plan(&mut base, source);
        let validation = Validation::new(&mut base, source, &subtasks);
        validation.add(&mut base, problem);
        settings::add_output(&mut base, source);
        let has_graders = graders::add(&mut base, problem);
        documents::add(&mut base, problem)?;
        test_data::add_shown_only(&mut base, problem);
        test_data::add_output_cases(&mut base, source).await?;
        let listings = solutions::list(&mut base, source, reference, &subtasks, has_graders);
        for note in problem
            .notes
            .iter()
            .filter(|note| note.severity == Severity::NotChecked)
        {
            base.lose(format!("in the package, {}", note.message));
        }
        base.losses.extend(source.problem.extras.iter().cloned());
        base.losses.extend(audit::left_behind(source));
        Ok(Import {
            source,
            base,
            subtasks,
            validation,
            listings,
            stage,
        })
    }

    /// Leaves the best form of the problem on the stage, and gives what it has lost.
    async fn settle(&mut self, reference: usize) -> Result<Vec<String>, Vec<Diagnostic>> {
        let source = self.source;
        let commands = test_data::replayable(source, reference).await;
        let mut form = if commands.iter().any(Option::is_some) {
            Form::Generated
        } else {
            Form::Typed
        };
        loop {
            let plan = Plan::new(source, &self.subtasks, &commands, form);
            let (mut losses, result) = self.attempt(&plan, reference).await?;
            let verdicts = audit::changed_verdicts(source, &result, &self.listings);
            form = match form {
                Form::Generated
                    if !verdicts.is_empty() || plan.has_lost_generated(source, &result) =>
                {
                    Form::Typed
                }
                Form::Typed if !verdicts.is_empty() && !plan.keeps_order(&result) => Form::Numbered,
                _ => {
                    losses.extend(audit::changed_tests(source, &result, &plan));
                    losses.extend(verdicts);
                    losses.extend(audit::changed_scores(source, &result, &self.listings));
                    return Ok(losses);
                }
            };
        }
    }

    /// Writes and verifies the problem, and again while solutions turn out to need other headings.
    async fn attempt(
        &self,
        plan: &Plan,
        reference: usize,
    ) -> Result<(Vec<String>, Verified), Vec<Diagnostic>> {
        let mut draft = self.base.clone();
        plan.add(&mut draft, self.source, reference);
        subtasks::add(&mut draft, &self.subtasks, plan, &self.validation);
        draft.folder.write(self.stage)?;
        let mut listings = self.listings.clone();
        // A heading can only widen: to one verdict, to `rejected`, and then to nothing more.
        for tries_left in (0..3).rev() {
            let mut spec = draft.spec_so_far();
            solutions::add(&mut spec, self.source, &listings);
            crate::files::write(&self.stage.join(native::SPEC_NAME), spec.spec.to_string())?;
            let result = verify_folder(self.source, self.stage, Policy::Ignore).await?;
            let mut changed = false;
            for (index, listing) in listings.iter_mut().enumerate() {
                let unexpected = audit::report_of(&result, listing)
                    .filter(|report| !report.as_expected && report.verdict.is_some());
                // A reference that fails is a fault to show, and no reason to list it elsewhere.
                if let Some(report) =
                    unexpected.filter(|report| index > 0 || report.first_failure().is_none())
                {
                    listing.refit(report, result.report.points);
                    changed = true;
                }
            }
            if !changed || tries_left == 0 {
                return Ok((draft.losses, result));
            }
        }
        unreachable!("the last try returns")
    }
}
