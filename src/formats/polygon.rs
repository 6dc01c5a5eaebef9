//! Polygon: its tags, types of sources, standard checkers and parts of a statement.

use super::Allowed;
use crate::problem::Verdict::{MemoryLimit, TimeLimit};
use crate::problem::{Comparison, DocumentFormat, Kind, Spacing, StandIn, Verdict};
use crate::program::config::Language;

pub const MAIN: &str = "main";
pub const REJECTED: &str = "rejected";
const SLOW_OR_ACCEPTED: &str = "time-limit-exceeded-or-accepted";
const SLOW_OR_LARGE: &str = "time-limit-exceeded-or-memory-limit-exceeded";

/// Each tag of a solution that runs: in `problem.xml`, in the API, and here.
const TAGS: [(&str, &str, Kind); 11] = [
    (MAIN, "MA", Kind::Accepted),
    ("accepted", "OK", Kind::Accepted),
    ("wrong-answer", "WA", Kind::WrongAnswer),
    ("presentation-error", "PE", Kind::WrongAnswer),
    ("time-limit-exceeded", "TL", Kind::TimeLimit),
    ("memory-limit-exceeded", "ML", Kind::MemoryLimit),
    ("runtime-error", "RE", Kind::RuntimeError),
    (REJECTED, "RJ", Kind::Rejected),
    ("incorrect", "RJ", Kind::Rejected),
    (SLOW_OR_ACCEPTED, "TO", Kind::BruteForce),
    (SLOW_OR_LARGE, "TM", Kind::Rejected),
];

pub struct Tag {
    pub name: &'static str,
    /// What the API calls it.
    pub code: &'static str,
    pub kind: Kind,
    pub allowed: Allowed,
}

impl Tag {
    pub fn named(typed: &str) -> Option<Tag> {
        let &(name, code, kind) = TAGS.iter().find(|row| row.0.eq_ignore_ascii_case(typed))?;
        let mut allowed = Allowed::of(kind);
        match name {
            SLOW_OR_ACCEPTED => allowed.permitted.retain(|&own| own != MemoryLimit),
            SLOW_OR_LARGE => allowed = Allowed::only(&[TimeLimit, MemoryLimit]),
            _ => {}
        }
        Some(Tag {
            name,
            code,
            kind,
            allowed,
        })
    }
}

/// The tag for a solution of this kind, among those that hold for its verdicts.
pub fn tag_for(kind: Kind, verdicts: &[Verdict]) -> &'static str {
    let own: &[&str] = match kind {
        Kind::WrongAnswer => &["wrong-answer"],
        Kind::TimeLimit => &["time-limit-exceeded"],
        Kind::MemoryLimit => &["memory-limit-exceeded"],
        Kind::BruteForce => &[SLOW_OR_ACCEPTED, SLOW_OR_LARGE],
        _ => &[],
    };
    for &name in own.iter().chain(&["accepted"]) {
        if Tag::named(name).is_some_and(|tag| tag.allowed.holds_for(verdicts)) {
            return name;
        }
    }
    REJECTED
}

/// How the types of sources begin, with setter's languages. The first that fits counts.
pub const SOURCE_TYPES: [(&str, &str); 15] = [
    ("cpp", "cpp"),
    ("c.", "c"),
    ("java", "java"),
    ("kotlin", "kotlin"),
    ("python.2", "python2"),
    ("python.pypy2", "python2"),
    ("python.pypy3", "pypy"),
    ("python", "python"),
    ("rust", "rust"),
    ("go", "go"),
    ("csharp", "csharp"),
    ("js", "javascript"),
    ("v8", "javascript"),
    ("pas", "pascal"),
    ("delphi", "pascal"),
];

pub fn language_of(source_type: &str) -> Option<&'static str> {
    let mut rows = SOURCE_TYPES.iter();
    Some(rows.find(|row| source_type.starts_with(row.0))?.1)
}

/// Older C++ uses names that later standards took, and newer C++ needs its own.
pub fn standard_of(source_type: &str) -> Option<&'static str> {
    match source_type {
        _ if !source_type.starts_with("cpp") || source_type.contains("++20") => None,
        _ if source_type.contains("++23") => Some("gnu++23"),
        _ if source_type.contains("17") => Some("gnu++17"),
        "cpp.g++" | "cpp.g++11" | "cpp.g++14" | "cpp.ms" => Some("gnu++14"),
        _ => None,
    }
}

pub fn source_type(language: &Language) -> &str {
    match language.id.as_str() {
        "cpp" => match language.standard().and_then(|own| own.split("++").nth(1)) {
            Some("11" | "14") => "cpp.g++14",
            Some("17") => "cpp.g++17",
            Some("23" | "2b") => "cpp.gcc14-64-msys2-g++23",
            _ => "cpp.gcc13-64-winlibs-g++20",
        },
        "c" => "c.gcc11",
        "rust" => "rust.2021",
        "python" => "python.3",
        "python2" => "python.2",
        "pypy" => "python.pypy3",
        "java" => "java21",
        "kotlin" => "kotlin19",
        "csharp" => "csharp.mono",
        "javascript" => "v8.nodejs",
        other => other,
    }
}

/// What testlib adds to every tolerance.
const SLACK: f64 = 1e-15;

/// The standard checkers for which a comparison stands in, each with its tolerance.
const CHECKERS: [(&str, StandIn, Option<f64>); 9] = [
    ("wcmp", StandIn::Wcmp, None),
    ("lcmp", StandIn::Lcmp, None),
    ("ncmp", StandIn::Ncmp, None),
    ("hcmp", StandIn::Hcmp, None),
    ("yesno", StandIn::Yesno, None),
    ("nyesno", StandIn::Nyesno, None),
    ("rcmp4", StandIn::Rcmp, Some(1e-4 + SLACK)),
    ("rcmp6", StandIn::Rcmp, Some(1e-6 + SLACK)),
    ("rcmp9", StandIn::Rcmp, Some(1e-9 + SLACK)),
];

/// The comparison that a standard checker such as `std::wcmp.cpp` makes.
pub fn comparison_of(checker: &str) -> Option<Comparison> {
    let name = checker.strip_prefix("std::")?.trim_end_matches(".cpp");
    let &(_, stand_in, tolerance) = CHECKERS.iter().find(|row| row.0 == name)?;
    Some(Comparison {
        spacing: match stand_in {
            StandIn::Lcmp => Spacing::Lines,
            _ => Spacing::Tokens,
        },
        ignore_case: matches!(stand_in, StandIn::Yesno | StandIn::Nyesno),
        absolute_tolerance: tolerance,
        relative_tolerance: tolerance,
        stand_in: Some(stand_in),
        ..Comparison::default()
    })
}

/// The standard checker that compares in this way, if there is one.
pub fn checker_for(mut comparison: Comparison) -> Option<String> {
    if comparison == Comparison::default() {
        comparison.stand_in = Some(StandIn::Wcmp);
    }
    let mut checkers = CHECKERS.iter().map(|row| format!("std::{}.cpp", row.0));
    checkers.find(|checker| comparison_of(checker) == Some(comparison))
}

/// Where one language has a document in several forms, the earliest here is read.
pub const DOCUMENT_TYPES: [(&str, DocumentFormat); 4] = [
    ("text/markdown", DocumentFormat::Markdown),
    ("application/x-tex", DocumentFormat::Tex),
    ("application/pdf", DocumentFormat::Pdf),
    ("text/html", DocumentFormat::Html),
];

/// The sections of a statement, with the commands that head them.
pub const STATEMENT: [(&str, &str); 6] = [
    ("legend", ""),
    ("input", "\\InputFile"),
    ("output", "\\OutputFile"),
    ("interaction", "\\Interaction"),
    ("scoring", "\\Scoring"),
    ("notes", "\\Note"),
];
pub const TUTORIAL: [(&str, &str); 1] = [("tutorial", "")];

/// The name of each text that Polygon keeps in one language.
pub fn sections() -> impl Iterator<Item = &'static str> {
    let of_documents = STATEMENT.into_iter().chain(TUTORIAL).map(|row| row.0);
    ["name"].into_iter().chain(of_documents)
}
