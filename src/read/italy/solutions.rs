//! The programs in `sol/`, their graders, and what their `@check` lines expect.
//!
//! Only the official solution and `@check` lines are held to anything.

use std::path::{Path, PathBuf};

use globset::Glob;

use super::listing::Listing;
use super::{Settings, is_source};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::formats::{Allowed, meaning_of};
use crate::problem::Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::problem::{Expectation, Kind, Scope, Scoring, Solution, Task, Timing, Verdict};
use crate::program::Grader;
use crate::read::olympiad::{Package, expect_points};

#[derive(Clone, Copy)]
enum Check {
    Accepted,
    Partial,
    /// Some test of the subtask gets one of these.
    Failure(&'static [Verdict]),
}

const CHECKS: [(&str, Check); 7] = [
    ("accepted", Check::Accepted),
    ("partial-score", Check::Partial),
    ("wrong-answer", Check::Failure(&[WrongAnswer])),
    ("time-limit-exceeded", Check::Failure(&[TimeLimit])),
    ("memory-limit-exceeded", Check::Failure(&[MemoryLimit])),
    (
        "runtime-error",
        Check::Failure(&[RuntimeError, OutputLimit]),
    ),
    ("zero", Check::Failure(&Verdict::FAILURES)),
];

fn has_stem(path: &Path, stems: [&str; 2]) -> bool {
    path.file_stem()
        .is_some_and(|own| stems.iter().any(|stem| own == *stem))
}

pub fn read(package: &mut Package, settings: &Settings) -> Result<(), Diagnostic> {
    let listed = package.site.list(&package.path("sol"))?;
    let paths: Vec<PathBuf> = listed.into_iter().map(|(_, path)| path).collect();
    let is_grader = |path: &&PathBuf| has_stem(path, ["grader", "stub"]);
    for path in paths.iter().filter(is_grader) {
        add_grader(package, settings, path, &paths)?;
    }
    let is_official = |path: &Path| has_stem(path, ["solution", "soluzione"]);
    let official: Vec<PathBuf> = (paths.iter().filter(|path| is_official(path)))
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    for path in paths.iter().filter(|path| !is_grader(path)) {
        // The official solution is often a link to another, which need not run twice.
        let is_twin = !is_official(path)
            && path
                .canonicalize()
                .is_ok_and(|real| official.contains(&real));
        let program = if path.is_dir() {
            let name = package.site.name_of(path);
            package.site.loader().load(&name, path, None).ok()
        } else if is_twin {
            None
        } else if is_source(package, path) {
            package.optional_program(path)?
        } else if path.extension().is_none() {
            package.program(path)?
        } else {
            None
        };
        let Some(mut program) = program else { continue };
        let problem = &mut package.problem;
        problem.make_solution(&mut program);
        if is_official(path) && problem.reference.is_none() {
            problem.reference = Some(problem.solutions.len());
            problem.solutions.push(Solution {
                // Nobody runs it in such a contest, so it may write only what the checker needs.
                advisory: matches!(problem.judging.task, Task::OutputOnly),
                ..Solution::new(program, Kind::Accepted)
            });
        } else {
            problem.solutions.push(Solution {
                advisory: true,
                ..Solution::new(program, Kind::Other)
            });
        }
    }
    Ok(())
}

fn add_grader(
    package: &mut Package,
    settings: &Settings,
    path: &Path,
    beside: &[PathBuf],
) -> Result<(), Diagnostic> {
    let config = &package.site.config;
    let Some(language) = config.language_of(path) else {
        return Ok(());
    };
    let mut files = vec![package.source_file(path, true)?];
    if ["c", "cpp"].contains(&&*language.id) {
        let is_header =
            |path: &&PathBuf| path.extension().is_some_and(|it| it == "h" || it == "hpp");
        for header in beside.iter().filter(is_header) {
            files.push(package.source_file(header, false)?);
        }
    }
    // CMS calls the solution's module by the task's name, and task-maker calls it `solution`.
    let mut stem = settings.name.as_str();
    if language.id == "python" && !package.required_program(path)?.mentions(stem) {
        stem = "solution";
    }
    let grader = Grader {
        entry: Some(files[0].name.clone()),
        files,
        solution_stem: Some(stem.to_owned()),
    };
    for language in config.languages.iter().filter(|own| own.owns(path)) {
        (package.problem.graders).insert(language.id.clone(), grader.clone());
    }
    Ok(())
}

/// Adds what the `@check` lines of each solution expect, once the subtasks are known.
pub fn expect(package: &mut Package, listing: &Listing) -> Result<(), Diagnostic> {
    let problem = &mut package.problem;
    let Some(scoring) = &problem.scoring else {
        return Ok(());
    };
    for solution in &mut problem.solutions {
        let source = solution.program.own().entry().bytes.clone();
        let (mut accepted, path) = (Vec::new(), solution.program.path.clone());
        for (number, line) in (1..).zip(files::decode(&source, files::UTF_8).text.lines()) {
            let Some((_, text)) = line.split_once("@check-") else {
                continue;
            };
            let place = |finding: Diagnostic| finding.in_file(&path).on_line(number);
            let (check, patterns) = parse_check(text).map_err(place)?;
            solution.advisory = false;
            for pattern in patterns {
                let groups = matching(pattern, listing, scoring);
                if groups.is_empty() {
                    let message =
                        format!("`{pattern}` is not checked, as no subtask has that name");
                    problem.notes.push(place(Diagnostic::not_checked(message)));
                }
                for group in groups {
                    solution
                        .expectations
                        .extend(in_subtask(check, group, scoring));
                    if matches!(check, Check::Accepted) {
                        accepted.push(group);
                    }
                }
            }
        }
        if (1..scoring.groups.len()).all(|group| accepted.contains(&group)) {
            (solution.kind, solution.timing) = (Kind::Accepted, Timing::Fits);
        }
    }
    Ok(())
}

/// Reads what follows `@check-`.
fn parse_check(text: &str) -> Result<(Check, Vec<&str>), Diagnostic> {
    let Some((name, patterns)) = text.split_once(':') else {
        let error = Diagnostic::error("this `@check` has no colon");
        return Err(error.help("write it as in `@check-accepted: small large`"));
    };
    let Some(check) = meaning_of(&CHECKS, name) else {
        let error = Diagnostic::error(format!("`@check-{name}` is no check of task-maker"));
        return Err(error.suggest(name, CHECKS.map(|(name, _)| name)));
    };
    // The end of a comment in C is no pattern.
    let patterns = patterns.split_whitespace().filter(|word| *word != "*/");
    Ok((check, patterns.collect()))
}

/// The groups whose names fit a pattern. As in task-maker, a subtask without a name fits none.
fn matching(pattern: &str, listing: &Listing, scoring: &Scoring) -> Vec<usize> {
    let Ok(glob) = Glob::new(pattern).map(|glob| glob.compile_matcher()) else {
        return Vec::new();
    };
    let fits = |&group: &usize| {
        let listed = listing.subtasks.get(group - 1);
        let name = listed.and_then(|it| it.name.as_ref());
        name.is_some_and(|name| glob.is_match(name))
    };
    (1..scoring.groups.len()).filter(fits).collect()
}

fn in_subtask(check: Check, group: usize, scoring: &Scoring) -> Vec<Expectation> {
    let points = scoring.groups[group].points.unwrap_or(0.0);
    match check {
        Check::Accepted => expect_points(group, points, true),
        Check::Partial => expect_points(group, points, false),
        Check::Failure(verdicts) => vec![Allowed::at_least(verdicts).on(Scope::Tests {
            label: format!("subtask {}", scoring.groups[group].name),
            tests: scoring.tests_of(group),
        })],
    }
}
