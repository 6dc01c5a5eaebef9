//! Finds the problem on Polygon, and refuses an upload that would change a verdict or lose an edit.

use std::collections::BTreeSet;

use super::answers;
use super::api::{Listed, Server};
use super::parts::{Part, Parts, Setting};
use super::wanted::Wanted;
use crate::diagnostic::Diagnostic;
use crate::export::Package;
use crate::upload::{Options, State};
use crate::verify::Verified;

/// An upload that nothing speaks against.
pub struct Plan {
    pub(super) name: String,
    /// `None` if it is to be created.
    pub(super) problem: Option<Listed>,
    pub(super) wanted: Wanted,
}

impl Server<'_> {
    /// Changes nothing. The problem on Polygon is that with the `id`, or else the user's own `name`.
    pub fn plan(
        &self,
        (name, id): (&str, Option<&str>),
        verified: &Verified,
        package: &Package,
        options: Options,
        state: &State,
    ) -> Result<Plan, Diagnostic> {
        let refuse = |reason: Diagnostic| Diagnostic {
            message: format!("cannot upload {name} to Polygon: {}", reason.message),
            ..reason.in_file(&verified.problem.spec)
        };
        let wanted = super::exported::read(package).map_err(refuse)?;
        answers::require_same_verdicts(verified).map_err(refuse)?;
        let problem = match id {
            Some(id) => Some(self.with_id(id)?),
            None => self.own_problem(name)?,
        };
        if let Some(problem) = &problem {
            if !problem.is_writable {
                let error = Diagnostic::error(format!("you may only read problem {}", problem.id));
                return Err(error.help("ask its owner for write access"));
            }
            if problem.is_modified && !options.force {
                self.require_no_edits(problem, state)?;
            }
        }
        Ok(Plan {
            name: name.to_owned(),
            problem,
            wanted,
        })
    }

    /// Another user's problem may have this name by chance, so that one has to be chosen by its ID.
    pub(super) fn own_problem(&self, name: &str) -> Result<Option<Listed>, Diagnostic> {
        let named = self.list("name", name)?.into_iter();
        let (mut own, others): (Vec<_>, Vec<_>) = named.partition(|problem| problem.is_own);
        match others.iter().find(|other| other.is_writable) {
            Some(other) if own.is_empty() => {
                let error = Diagnostic::error(format!("{name} on Polygon belongs to another user"));
                Err(error.help(format!(
                    "pass --problem {} to upload to it, or rename your folder",
                    other.id
                )))
            }
            _ => Ok(own.pop()),
        }
    }

    /// The name of the record of all values that an unfinished upload has found or sent.
    pub(super) fn record(&self, problem: &Listed) -> String {
        format!("values in {} {}", self.client.address, problem.id)
    }

    /// Refuses a modified working copy, unless an upload that was cut off explains all of it.
    fn require_no_edits(&self, problem: &Listed, state: &State) -> Result<(), Diagnostic> {
        let (remote, known) = (self.read(&problem.id)?, state.load(&self.record(problem)));
        let is_blank = remote.keys().all(|part| {
            matches!(
                part,
                Part::Info | Part::File("resource", _) | Part::UsesGroups | Part::UsesPoints
            )
        });
        if (is_blank && problem.revision <= 1)
            || (!known.is_empty() && values(&remote).is_subset(&known))
        {
            return Ok(());
        }
        let message = format!(
            "you have uncommitted changes to {} on Polygon",
            problem.name
        );
        Err(Diagnostic::error(message)
            .help("commit or discard them there, or pass --force to write over them"))
    }
}

/// A line for each value that somebody has entered. What Polygon fills in between two calls of an
/// upload, such as the policy of a new group, is left out.
pub(super) fn values(parts: &Parts) -> BTreeSet<String> {
    let defaults = ["", "false", "0", "OK"].map(Setting::text);
    let mut values = BTreeSet::new();
    for (part, settings) in parts {
        for (name, value) in settings {
            if !matches!(part, Part::Group(_)) && !defaults.contains(value) {
                values.insert(format!("{part}: {name} {}", value.hash));
            }
        }
    }
    values
}
