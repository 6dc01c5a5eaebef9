//! The snapshot pins every input and answer: the checker says what is right, this says what changed.
//!
//! It is a file in insta's format, so `cargo insta review` and `setter review` both settle a
//! pending one. An accepted snapshot is written only when the user accepts.

mod difference;
mod entries;
mod scale;
mod sketch;
mod sums;
mod text;

use std::fs;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Subject};
use crate::files;
use crate::jury::{Case, Jury};
use crate::problem::command_line;
use difference::Difference;
use entries::OldSums;
use text::Entry;

const HEADER: &str = "---\nsource: problem.toml\n---\n";
const MAX_BYTES: u64 = 128 << 20;
const DIFF_LINES: usize = 40;

/// What to do about a snapshot that is missing or differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// Do not even look.
    Ignore,
    /// Fail, and write nothing.
    Compare,
    /// Fail, and leave a pending snapshot beside the accepted one.
    #[default]
    Propose,
    /// Take the new one, unless another check has failed.
    Accept,
}

/// A proposed snapshot that awaits review.
pub struct Pending {
    accepted: PathBuf,
    proposed: PathBuf,
}

/// The `Err` is a mere warning where the snapshot matches, and should be written anew.
pub async fn check(
    jury: &Jury,
    cases: &[Case],
    policy: Policy,
    all_else_holds: bool,
) -> Result<(), Diagnostic> {
    let problem = jury.problem();
    let Some(path) = &problem.snapshot else {
        return Ok(());
    };
    if policy == Policy::Ignore {
        return Ok(());
    }
    let pending = Pending::beside(path);
    let accepted = body(path)?;
    let accepted_text = accepted.as_deref().unwrap_or_default();
    if text::is_from_later_release(accepted_text) {
        return Err(
            Diagnostic::error("a later release of setter wrote this snapshot")
                .in_file(path)
                .help("upgrade setter"),
        );
    }
    let accepts = policy == Policy::Accept && all_else_holds;
    let old_sums = if accepts {
        OldSums::Replace
    } else {
        OldSums::Keep
    };
    let new = entries::make(jury, cases, accepted_text, old_sums).await?;
    let current = text::render(&new);
    let [verify, review] = ["verify", "review"].map(|verb| command_line(verb, problem, []));

    if accepted_text == current {
        if policy == Policy::Compare {
            return Ok(());
        }
        pending.reject()?;
        if new
            .iter()
            .any(|entry| entry.answer.starts_with(sums::START))
        {
            let message = "the snapshot matches, but holds its numbers in an older form, \
                           in which two changes can cancel";
            return Err(Diagnostic::warning(message).in_file(path).help(format!(
                "before you change the reference, run: {verify} --accept"
            )));
        }
        return Ok(());
    }
    if accepts {
        files::write(path, format!("{HEADER}{current}"))?;
        return pending.reject();
    }
    // Removed first, as a link would be written through. In a read-only tree the diff still shows.
    if policy != Policy::Compare && pending.reject().is_ok() {
        let _ = files::write(&pending.proposed, format!("{HEADER}{current}"));
    }
    let message = match &accepted {
        Some(_) => format!(
            "the tests differ from the snapshot\n{}",
            show(&text::parse(accepted_text), &new, DIFF_LINES)
        ),
        None => "this problem has no snapshot yet".into(),
    };
    let help = match policy {
        Policy::Accept => "it was not accepted, because other checks fail; fix those first".into(),
        Policy::Compare => format!("if that is intended, run: {verify} --accept"),
        _ => format!("if that is intended, run `{review}` or `{verify} --accept`"),
    };
    let error = Diagnostic::error(message).about(Subject::Snapshot);
    Err(error.in_file(path).help(help))
}

/// The text of a snapshot after its header, if the file exists.
fn body(path: &Path) -> Result<Option<String>, Diagnostic> {
    if !path.exists() {
        return Ok(None);
    }
    // Damage shows as a difference, which can be accepted.
    let decoded = files::decode(&files::read_limited(path, MAX_BYTES)?, files::UTF_8);
    // Editors change the ends of lines.
    let lines: Vec<&str> = decoded.text.lines().map(str::trim_end).collect();
    let text = lines.join("\n") + "\n";
    let body = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"))
        .map_or(&text[..], |(_, body)| body);
    Ok(Some(format!("{}\n", body.trim())))
}

/// The summary of a difference, and at most `most_lines` of its lines.
fn show(old: &[Entry], new: &[Entry], most_lines: usize) -> String {
    let Difference {
        mut summary,
        mut lines,
    } = difference::between(old, new);
    if lines.len() > most_lines {
        let more = lines.split_off(most_lines).len();
        lines.push(format!("… and {more} more lines"));
    }
    summary.extend(lines);
    summary.join("\n")
}

impl Pending {
    fn beside(accepted: &Path) -> Pending {
        Pending {
            accepted: accepted.to_owned(),
            proposed: accepted.with_added_extension("new"),
        }
    }

    /// Those of the problem in `folder`.
    pub fn in_problem(folder: &Path) -> Vec<Pending> {
        let snapshots = folder.join("snapshots");
        let entries = fs::read_dir(&snapshots)
            .into_iter()
            .flatten()
            .flatten()
            .filter(|_| !snapshots.is_symlink());
        let files = entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .map(|entry| entry.path());
        let mut proposed: Vec<PathBuf> = files
            .filter(|path| path.to_string_lossy().ends_with(".snap.new"))
            .collect();
        proposed.sort();
        proposed
            .iter()
            .map(|path| Pending::beside(&path.with_extension("")))
            .collect()
    }

    pub fn path(&self) -> &Path {
        &self.accepted
    }

    pub fn diff(&self) -> Result<String, Diagnostic> {
        let old = text::parse(&body(&self.accepted)?.unwrap_or_default());
        let new = text::parse(&body(&self.proposed)?.unwrap_or_default());
        Ok(show(&old, &new, usize::MAX))
    }

    /// Lets insta rewrite the file, as `cargo insta review` does, and moves it into place.
    pub fn accept(&self) -> Result<(), Diagnostic> {
        let rewritten = insta::Snapshot::from_file(&self.proposed)
            .and_then(|snapshot| snapshot.save(&self.proposed));
        rewritten.map_err(|error| {
            Diagnostic::error(format!("this is not a snapshot: {error}"))
                .in_file(&self.proposed)
                .help("run `setter verify` again")
        })?;
        fs::rename(&self.proposed, &self.accepted)
            .map_err(|error| Diagnostic::io("write", &self.accepted, error))
    }

    pub fn reject(&self) -> Result<(), Diagnostic> {
        if self.proposed.symlink_metadata().is_err() {
            return Ok(());
        }
        fs::remove_file(&self.proposed)
            .map_err(|error| Diagnostic::io("remove", &self.proposed, error))
    }
}
