//! The Kattis format: its folders of submissions, verdicts, languages and validator flags.

use super::{Allowed, word_for};
use crate::diagnostic::Diagnostic;
use crate::problem::Verdict::{
    Accepted, CompileError, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use crate::problem::{Comparison, Kind, Spacing, StandIn, Verdict};

/// A comment in `problem.yaml`, as the format cannot say which Python is meant.
/// It is a documented directive, on which exported packages rely.
pub const CPYTHON_MARK: &str = "# setter: Python solutions were verified with CPython\n";

pub const FOLDERS: [(&str, Kind); 7] = [
    ("accepted", Kind::Accepted),
    ("partially_accepted", Kind::Partial),
    ("wrong_answer", Kind::WrongAnswer),
    ("time_limit_exceeded", Kind::TimeLimit),
    ("run_time_error", Kind::RuntimeError),
    ("rejected", Kind::Rejected),
    ("brute_force", Kind::BruteForce),
];

/// Only DOMjudge has this folder.
pub const OUTPUT_LIMIT_FOLDER: &str = "output_limit";

pub fn kind_of_folder(folder: &str) -> Option<Kind> {
    match folder {
        // DOMjudge also takes the names of its own verdicts.
        "correct" => Some(Kind::Accepted),
        "wrong-answer" | "no-output" => Some(Kind::WrongAnswer),
        "timelimit" => Some(Kind::TimeLimit),
        "run-error" => Some(Kind::RuntimeError),
        OUTPUT_LIMIT_FOLDER => Some(Kind::Rejected),
        _ => super::meaning_of(&FOLDERS, folder),
    }
}

pub fn folder_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Other => "other",
        Kind::MemoryLimit => word_for(&FOLDERS, Kind::RuntimeError),
        _ => word_for(&FOLDERS, kind),
    }
}

/// The format has four verdicts, and judges differ in which of them too much output gets.
pub const VERDICTS: [&str; 4] = ["AC", "WA", "TLE", "RTE"];
const WRONG: &[Verdict] = &[WrongAnswer, OutputLimit];
const CRASH: &[Verdict] = &[RuntimeError, MemoryLimit, OutputLimit];

/// What the folder of this kind means.
pub fn allowed_for(kind: Kind) -> Allowed {
    match kind {
        Kind::WrongAnswer => Allowed::only(WRONG),
        Kind::RuntimeError | Kind::MemoryLimit => Allowed::only(CRASH),
        Kind::BruteForce => Allowed::only(&[&[TimeLimit], CRASH].concat()),
        _ => Allowed::of(kind),
    }
}

/// What a verdict of the format, or of DOMjudge, may be here.
pub fn verdicts_named(name: &str) -> Option<Vec<Verdict>> {
    Some(match name.to_ascii_uppercase().replace('-', "_").as_str() {
        "AC" | "ACCEPTED" | "CORRECT" => vec![Accepted],
        "WA" | "WRONG_ANSWER" | "NO_OUTPUT" | "PRESENTATION_ERROR" => WRONG.to_vec(),
        "TLE" | "TIME_LIMIT_EXCEEDED" | "TIMELIMIT" => vec![TimeLimit],
        "RTE" | "RUN_TIME_ERROR" | "RUNTIME_ERROR" | "RUN_ERROR" => CRASH.to_vec(),
        "MEMORY_LIMIT" => vec![MemoryLimit],
        "OUTPUT_LIMIT" => vec![OutputLimit],
        "COMPILER_ERROR" => vec![CompileError],
        "CHECK_MANUALLY" => [&[Accepted, CompileError], &Verdict::FAILURES[..]].concat(),
        _ => return None,
    })
}

/// The format's names for these verdicts, each once.
pub fn names_of(verdicts: &[Verdict]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for verdict in verdicts {
        let means_it = |name: &&str| verdicts_named(name).is_some_and(|all| all.contains(verdict));
        let name = VERDICTS.into_iter().find(means_it).unwrap_or("RTE");
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The format's code for each ending of a source.
pub const CODES_BY_ENDING: [(&str, &str); 10] = [
    ("c", "c"),
    ("cpp", "cpp"),
    ("cs", "csharp"),
    ("go", "go"),
    ("java", "java"),
    ("js", "javascript"),
    ("kt", "kotlin"),
    ("py", "python3"),
    ("py2", "python2"),
    ("rs", "rust"),
];

/// The format's codes that differ from setter's, each with setter's.
pub const LANGUAGES: [(&str, &str); 7] = [
    ("python3", "python"),
    ("python3", "pypy"),
    ("python3numpy", "python"),
    ("cpython3", "python"),
    ("cppgmp", "cpp"),
    ("cgmp", "c"),
    ("bash", "shell"),
];

/// The flags of the default output validator.
pub const CASE: &str = "case_sensitive";
pub const SPACE: &str = "space_change_sensitive";
const TOLERANCE: &str = "float_tolerance";
const ABSOLUTE: &str = "float_absolute_tolerance";
const RELATIVE: &str = "float_relative_tolerance";

pub fn comparison_of(flags: &[String]) -> Result<Comparison, Diagnostic> {
    let mut comparison = Comparison {
        ignore_case: true,
        ..Comparison::default()
    };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || match flags.next().map(|number| number.parse::<f64>()) {
            Some(Ok(number)) if number.is_finite() && number >= 0.0 => Ok(Some(number)),
            _ => Err(Diagnostic::error(format!(
                "`{flag}` needs a number after it, such as 1e-6"
            ))),
        };
        match flag.as_str() {
            CASE => comparison.ignore_case = false,
            SPACE => comparison.spacing = Spacing::Exact,
            ABSOLUTE => comparison.absolute_tolerance = tolerance()?,
            RELATIVE => comparison.relative_tolerance = tolerance()?,
            TOLERANCE => {
                comparison.absolute_tolerance = tolerance()?;
                comparison.relative_tolerance = comparison.absolute_tolerance;
            }
            _ => {
                let message = format!("the default output validator has no flag `{flag}`");
                let known = [CASE, SPACE, TOLERANCE, ABSOLUTE, RELATIVE];
                return Err(Diagnostic::error(message).suggest(flag, known));
            }
        }
    }
    // Only its numbers differ from those of our own comparison.
    if comparison.has_tolerance() {
        comparison.stand_in = Some(StandIn::Kattis);
    }
    Ok(comparison)
}

pub fn flags_of(comparison: Comparison) -> Vec<String> {
    let mut flags = Vec::new();
    if !comparison.ignore_case {
        flags.push(CASE.to_owned());
    }
    if comparison.spacing == Spacing::Exact {
        flags.push(SPACE.to_owned());
    }
    for (flag, tolerance) in super::tolerances(comparison, [TOLERANCE, ABSOLUTE, RELATIVE]) {
        flags.extend([flag.to_owned(), format!("{tolerance:e}")]);
    }
    flags
}
