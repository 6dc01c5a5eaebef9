//! The snapshot pins every input and answer: the checker says what is right, this says what changed.
//!
//! It is a file in insta's format, so `cargo insta review` and `setter review` both settle a
//! pending one.

mod text;

use std::fs;
use std::path::{Path, PathBuf};

use similar::TextDiff;

use crate::diagnostic::Diagnostic;
use crate::files;
use crate::jury::{Case, Jury};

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

pub async fn check(
    jury: &Jury,
    cases: &[Case],
    policy: Policy,
    all_else_holds: bool,
) -> Result<(), Diagnostic> {
    let problem = jury.problem();
    let Some(path) = problem
        .snapshot
        .as_ref()
        .filter(|_| policy != Policy::Ignore)
    else {
        return Ok(());
    };
    let pending = Pending::beside(path);
    let accepted = body(path)?;
    if accepted.as_deref().is_some_and(text::is_from_later_release) {
        return Err(
            Diagnostic::error("a later release of setter wrote this snapshot")
                .in_file(path)
                .help("upgrade setter"),
        );
    }
    let current = text::render(jury, cases, accepted.as_deref().unwrap_or_default()).await?;
    if accepted.as_ref() == Some(&current) {
        return if policy == Policy::Compare {
            Ok(())
        } else {
            pending.reject()
        };
    }
    if policy == Policy::Accept && all_else_holds {
        files::write(path, format!("{HEADER}{current}"))?;
        return pending.reject();
    }
    if policy != Policy::Compare {
        // Removed first, as a link would be written through. In a read-only tree the diff still shows.
        let _ = pending
            .reject()
            .and_then(|()| files::write(&pending.proposed, format!("{HEADER}{current}")));
    }
    let message = match accepted {
        Some(accepted) => format!(
            "the tests differ from the snapshot\n{}",
            shorten(&diff(&accepted, &current))
        ),
        None => "this problem has no snapshot yet".into(),
    };
    let shown = shlex::try_quote(&problem.path.to_string_lossy())
        .map(String::from)
        .unwrap_or_default();
    let help = match policy {
        Policy::Accept => "it was not accepted, because other checks fail; fix those first".into(),
        Policy::Compare => format!("if that is intended, run: setter verify {shown} --accept"),
        _ => format!(
            "if that is intended, run `setter review {shown}` or `setter verify {shown} --accept`"
        ),
    };
    Err(Diagnostic::error(message).in_file(path).help(help))
}

/// The text of a snapshot after its header, if the file exists.
fn body(path: &Path) -> Result<Option<String>, Diagnostic> {
    if !path.exists() {
        return Ok(None);
    }
    let mut clean = Vec::new();
    // Damage shows as a difference, which can be accepted.
    let _ = files::copy_clean(&mut &files::read_limited(path, MAX_BYTES)?[..], &mut clean);
    let text = String::from_utf8_lossy(&clean);
    let body = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"))
        .map_or(&text[..], |(_, body)| body);
    Ok(Some(format!("{}\n", body.trim())))
}

/// Changed lines, each under the name of its test.
fn diff(old: &str, new: &str) -> String {
    let diff = TextDiff::configure()
        .timeout(std::time::Duration::from_secs(2))
        .diff_lines(old, new);
    let (mut shown, mut test) = (String::new(), None);
    for change in diff.iter_all_changes() {
        let is_name = !change.value().starts_with(' ');
        if change.tag() == similar::ChangeTag::Equal {
            test = if is_name { Some(change.value()) } else { test };
            continue;
        }
        shown.extend(
            test.take()
                .filter(|_| !is_name)
                .map(|name| format!(" {name}")),
        );
        shown += &format!("{}{}", change.tag(), change.value());
    }
    shown
}

fn shorten(diff: &str) -> String {
    let mut lines: Vec<String> = diff.lines().map(String::from).collect();
    if lines.len() > DIFF_LINES {
        let more = lines.split_off(DIFF_LINES).len();
        lines.push(format!("… and {more} more lines"));
    }
    lines.join("\n")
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
        Ok(diff(
            &body(&self.accepted)?.unwrap_or_default(),
            &body(&self.proposed)?.unwrap_or_default(),
        ))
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
