//! Decides what an upload does to each problem of a contest, and whether that needs `--force`.

use std::collections::BTreeSet;

use super::api::{Listed, Phase, Server};
use crate::diagnostic::Diagnostic;
use crate::export::Member;
use crate::upload::{Options, State};

pub struct Plan {
    /// One for each member.
    pub(super) steps: Vec<Step>,
    pub(super) phase: Phase,
    pub(super) options: Options,
}

pub struct Step {
    pub(super) letter: String,
    pub(super) name: String,
    pub(super) action: Action,
}

pub enum Action {
    /// No contest lists a problem of this name. One may still exist, hidden.
    Create,
    Replace(Listed),
    /// Another contest has the problem with this ID, which is replaced and added to ours.
    Adopt(String),
}

impl Step {
    /// The problem as it is listed now, if its letter is to change.
    pub(super) fn moved(&self) -> Option<&Listed> {
        match &self.action {
            Action::Replace(old) if old.letter != self.letter => Some(old),
            _ => None,
        }
    }
}

impl Server<'_> {
    /// The name of the record of the problems that an unfinished upload has created.
    pub(super) fn record(&self) -> String {
        format!("created in {} {}", self.client.address, self.contest)
    }

    pub fn plan(
        &self,
        members: &[&Member],
        options: Options,
        state: &State,
    ) -> Result<Plan, Vec<Diagnostic>> {
        let (phase, listed) = (self.phase(&self.contest)?, self.problems(&self.contest)?);
        let mut steps = lettered(members, &listed)?;
        // Why --force is needed.
        let mut risks = Vec::new();
        let (is_public, created) = (self.is_public(&self.contest)?, state.load(&self.record()));
        for step in &steps {
            let (name, letter) = (&step.name, &step.letter);
            if let Some(old) = step.moved() {
                let change = format!("{name} is {} on the judge and {letter} here", old.letter);
                if phase != Phase::Before {
                    let error = Diagnostic::error(format!("{change}, and the contest has started"));
                    return Err(error.help("give it the same letter in both").into());
                }
                risks.push(format!("{change}; a new letter deletes its submissions"));
            }
            match (&step.action, phase) {
                (Action::Replace(_), Phase::Running) => {
                    risks.push(format!("{name} would be replaced in a running contest"));
                }
                (Action::Replace(_), _) if is_public && !created.contains(name) => {
                    risks.push(format!("{name} would be replaced in a public contest"));
                }
                (Action::Replace(_), _) | (_, Phase::Before) => {}
                _ => risks.push(format!(
                    "{name} would be added, hidden, to a contest that has started"
                )),
            }
        }
        for contest in &self.other_contests {
            risks.extend(self.shared_with(contest, &mut steps)?);
        }
        if options.force || risks.is_empty() {
            return Ok(Plan {
                steps,
                phase,
                options,
            });
        }
        let error = Diagnostic::error(format!("nothing was sent:\n{}", risks.join("\n")));
        Err(error.help("pass --force if you mean that").into())
    }

    /// The risks to another contest: DOMjudge has one problem of each name for all of them.
    fn shared_with(&self, contest: &str, steps: &mut [Step]) -> Result<Vec<String>, Diagnostic> {
        let mut risks = Vec::new();
        for other in self.problems(contest)? {
            let Some(step) = steps.iter_mut().find(|step| step.name == other.name) else {
                continue;
            };
            let is_ours = matches!(step.action, Action::Replace(_));
            if !is_ours || self.phase(contest)? == Phase::Running || self.is_public(contest)? {
                risks.push(format!(
                    "{} would also be replaced in the contest `{contest}`",
                    step.name
                ));
            }
            if !is_ours {
                step.action = Action::Adopt(other.id);
            }
        }
        Ok(risks)
    }
}

/// A problem gets its letter from `setter.toml`, or else keeps the judge's, or else takes a free one.
fn lettered(members: &[&Member], listed: &[Listed]) -> Result<Vec<Step>, Diagnostic> {
    let mut taken: BTreeSet<String> = listed.iter().map(|own| own.letter.clone()).collect();
    let chosen = members.iter().filter(|member| member.is_listed);
    taken.extend(chosen.clone().map(|member| member.letter.clone()));
    let mut steps = Vec::new();
    for member in members {
        let name = &member.folder;
        let old = listed.iter().find(|own| own.name == *name);
        let letter = match old {
            _ if member.is_listed => member.letter.clone(),
            Some(old) => old.letter.clone(),
            None => {
                let later = ('A'..='Z').map(String::from);
                let mut wishes = [member.letter.clone()].into_iter().chain(later);
                let free = wishes.find(|letter| !taken.contains(letter));
                free.unwrap_or_else(|| name.clone())
            }
        };
        taken.insert(letter.clone());
        let has_own = |other: &Listed| chosen.clone().any(|own| own.folder == other.name);
        let mut holders = listed.iter().filter(|other| other.letter == letter);
        if let Some(other) = holders.find(|other| other.name != *name && !has_own(other)) {
            let message = format!(
                "{name} is {letter} here, and {} has that letter on the judge",
                other.name
            );
            let help = "upload both, give one another letter, or remove the other from the contest";
            return Err(Diagnostic::error(message).help(help));
        }
        steps.push(Step {
            letter,
            name: name.clone(),
            action: match old {
                Some(old) => Action::Replace(old.clone()),
                None => Action::Create,
            },
        });
    }
    Ok(steps)
}
