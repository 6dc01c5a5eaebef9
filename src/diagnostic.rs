//! A message for the setter: what is wrong, where, and how to fix it.

use std::fmt;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Longer lines are cut before they are quoted.
const EXCERPT_CHARS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Warning,
    /// Something could not be checked here, which is never the same as passing.
    NotChecked,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    #[serde(flatten)]
    pub place: Box<Place>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<Subject>,
}

/// What a finding is about, for code that must not go by its wording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// The solution of this name.
    Solution(String),
    /// A malformed output made the checker fail.
    CheckerProbe,
    /// The tests differ from the snapshot. The lines after the first are a diff.
    Snapshot,
}

/// As much of a position as is known. Lines and columns count from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<Excerpt>,
}

/// The line at fault, and the bytes of it to underline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub text: String,
    pub span: Range<usize>,
}

impl Place {
    pub fn file(path: impl Into<PathBuf>) -> Place {
        Place {
            file: Some(path.into()),
            ..Place::default()
        }
    }

    /// The position of `span`, in bytes, in a file that holds `source`.
    pub fn span(path: &Path, source: &str, span: Range<usize>) -> Place {
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = source[line_start..].lines().next().unwrap_or("");
        let text: String = line.chars().take(EXCERPT_CHARS).collect();
        let within = |offset: usize| text.floor_char_boundary(offset - line_start);
        let span = within(start)..within(span.end.max(start));
        Place {
            file: Some(path.to_owned()),
            line: Some(source[..line_start].matches('\n').count() + 1),
            column: Some(source[line_start..start].chars().count() + 1),
            excerpt: Some(Excerpt { text, span }),
        }
    }
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity,
            message: message.into(),
            place: Box::default(),
            help: None,
            subject: None,
        }
    }

    pub fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, message)
    }

    pub fn not_checked(message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::NotChecked, message)
    }

    /// A failed file operation, as in `Diagnostic::io("read", path, error)`.
    pub fn io(verb: &str, path: &Path, error: io::Error) -> Diagnostic {
        Diagnostic::error(format!("cannot {verb} {}: {error}", path.display()))
    }

    pub fn at(mut self, place: Place) -> Diagnostic {
        *self.place = place;
        self
    }

    pub fn in_file(self, path: impl Into<PathBuf>) -> Diagnostic {
        self.at(Place::file(path))
    }

    /// Names a file under `from` as if it lay under `to`, as one from an archive is known.
    pub fn relocate(&mut self, from: &Path, to: &Path) {
        let below = (self.place.file.as_ref()).and_then(|file| file.strip_prefix(from).ok());
        if let Some(moved) = below.map(|below| to.join(below)) {
            self.place.file = Some(moved);
        }
    }

    pub fn on_line(mut self, line: usize) -> Diagnostic {
        self.place.line = Some(line);
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = Some(help.into());
        self
    }

    pub fn about(mut self, subject: Subject) -> Diagnostic {
        self.subject = Some(subject);
        self
    }

    pub fn with_severity(mut self, severity: Severity) -> Diagnostic {
        self.severity = severity;
        self
    }

    /// Suggests the known name nearest to `typed`, or lists them when none is near.
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        let known: Vec<&str> = known.into_iter().collect();
        match nearest(typed, known.iter().copied()) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None if known.is_empty() || known.len() > 20 => self,
            None => self.help(format!("expected one of `{}`", known.join("`, `"))),
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The known name that `typed` most likely misspells.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |name: &str| name.to_lowercase().replace('_', "-");
    let typed = fold(typed);
    let allowed = (typed.len() / 3).clamp(1, 4);
    known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&typed, &fold(name)), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.place.file {
            write!(out, "{}:", file.display())?;
            if let Some(line) = self.place.line {
                write!(out, "{line}:")?;
            }
            write!(out, " ")?;
        }
        write!(out, "{}", self.message)?;
        match &self.help {
            Some(help) => write!(out, " ({help})"),
            None => Ok(()),
        }
    }
}

impl From<io::Error> for Diagnostic {
    fn from(error: io::Error) -> Diagnostic {
        Diagnostic::error(error.to_string())
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Vec<Diagnostic> {
        vec![diagnostic]
    }
}
