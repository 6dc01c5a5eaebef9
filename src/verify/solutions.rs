//! Holds every solution to its expectations, and its times to the margins.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;

use super::findings::{command_line, first_few};
use super::{Extent, Options, Row, Suite};
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::{BuildFailure, Mode};
use crate::judge::{self, Results};
use crate::jury::{Contestant, Judgement, Rules, build_error};
use crate::problem::{Expectation, Kind, Problem, Solution, Timing, Verdict};
use crate::report::{self, SolutionReport};
use crate::units::{show_duration, show_number};

pub struct Solved {
    pub reports: Vec<SolutionReport>,
    pub judgements: Vec<Vec<Option<Judgement>>>,
    pub findings: Vec<Diagnostic>,
    pub time_limit: Duration,
}

struct Checked {
    report: SolutionReport,
    judgements: Vec<Option<Judgement>>,
    findings: Vec<Diagnostic>,
}

pub async fn check(suite: &Suite<'_>, options: Options) -> Solved {
    let problem = suite.problem;
    let (first, later): (Vec<usize>, Vec<usize>) =
        (0..problem.solutions.len()).partition(|&index| sets_limit(problem, index));
    let (time_limit, mut checked) = settle_limit(suite, options).await;
    let rules = Rules {
        time_limit,
        patience: Rules::patience(problem),
        ..Rules::of(problem)
    };
    checked.extend(
        join_all(
            later
                .iter()
                .map(|&index| check_one(suite, index, rules.clone(), options)),
        )
        .await,
    );

    let mut checked: Vec<(usize, Checked)> = first.into_iter().chain(later).zip(checked).collect();
    checked.sort_by_key(|&(index, _)| index);
    let mut solved = Solved {
        reports: Vec::new(),
        judgements: Vec::new(),
        findings: Vec::new(),
        time_limit,
    };
    for (
        index,
        Checked {
            report,
            judgements,
            findings,
        },
    ) in checked
    {
        solved.findings.extend(findings);
        if report.as_expected && !options.sanitize {
            solved
                .findings
                .extend(margin_warning(problem, &problem.solutions[index], &report));
        }
        solved.reports.push(report);
        solved.judgements.push(judgements);
    }
    solved
}

/// The problem's own time limit, or the one derived from its solutions' times.
pub async fn time_limit_of(suite: &Suite<'_>) -> Duration {
    settle_limit(suite, Options::default()).await.0
}

fn sets_limit(problem: &Problem, solution: usize) -> bool {
    problem.limits.derive_time.is_some() && problem.solutions[solution].timing == Timing::Fits
}

/// The time limit, and the solutions that were run to derive it.
async fn settle_limit(suite: &Suite<'_>, options: Options) -> (Duration, Vec<Checked>) {
    let problem = suite.problem;
    let Some(derivation) = problem.limits.derive_time else {
        return (problem.limits.time, Vec::new());
    };
    let fitting: Vec<usize> = (0..problem.solutions.len())
        .filter(|&index| sets_limit(problem, index))
        .collect();
    let mut checked = join_all(
        fitting
            .iter()
            .map(|&index| check_one(suite, index, Rules::of(problem), options)),
    )
    .await;
    let factors = || {
        fitting
            .iter()
            .map(|&index| problem.solutions[index].program.language.time_factor)
    };
    let times = checked.iter().zip(factors()).flat_map(|(checked, factor)| {
        let finished = checked
            .judgements
            .iter()
            .flatten()
            .filter(|judgement| judgement.verdict != Verdict::TimeLimit);
        finished.map(move |judgement| judgement.cpu.div_f64(factor))
    });
    let needed = times
        .max()
        .unwrap_or_default()
        .mul_f64(problem.limits.accepted_margin);
    let limit = derivation.resolution.mul_f64(
        needed
            .div_duration_f64(derivation.resolution)
            .ceil()
            .max(1.0),
    );
    for (checked, factor) in checked.iter_mut().zip(factors()) {
        checked.report.time_limit_ms = report::milliseconds(limit) * factor;
    }
    (limit, checked)
}

async fn check_one(suite: &Suite<'_>, index: usize, rules: Rules, options: Options) -> Checked {
    let problem = suite.problem;
    let solution = &problem.solutions[index];
    let program = &solution.program;
    let is_reference = problem.reference == Some(index);
    let sanitized = options.sanitize
        && solution.kind == Kind::Accepted
        && !program.language.sanitize_flags.is_empty();
    let entered = match suite
        .jury
        .contestant(
            program,
            Rules {
                mode: if sanitized {
                    Mode::Sanitize
                } else {
                    Mode::Normal
                },
                ..rules.clone()
            },
        )
        .await
    {
        // The runs in which it writes the answers are the ones to judge.
        Ok(contestant) if is_reference && !sanitized && rules.time_limit == problem.limits.time => {
            Ok(suite
                .jury
                .answerer(index)
                .await
                .unwrap_or_else(|_| Arc::new(contestant)))
        }
        entered => entered.map(Arc::new),
    };
    let contestant = match entered {
        Ok(contestant) => contestant,
        Err(failure) => {
            let is_excused = matches!(failure, BuildFailure::Missing { .. })
                && (!is_reference || problem.is_lenient);
            let verdict =
                matches!(failure, BuildFailure::Rejected(_)).then_some(Verdict::CompileError);
            let is_meant = |expectation: &Expectation| match (expectation, verdict) {
                (Expectation::Verdict { one_of, .. }, Some(verdict)) => one_of.contains(&verdict),
                _ => false,
            };
            let as_expected = solution.expectations.iter().any(is_meant);
            let finding = Diagnostic {
                severity: if is_excused {
                    Severity::NotChecked
                } else {
                    Severity::Error
                },
                ..build_error(program, failure)
            };
            return Checked {
                report: SolutionReport {
                    as_expected,
                    ..Row::unjudged(program, solution.kind, verdict)
                },
                judgements: vec![None; problem.tests.len()],
                findings: (!as_expected).then_some(finding).into_iter().collect(),
            };
        }
    };
    let extent = match Extent::of(solution) {
        _ if options.all => Extent::All,
        Extent::UntilDecided(_) if options.exhaustive || problem.exhaustive => Extent::All,
        extent => extent,
    };
    let broken = |row: &Row| broken_expectation(problem, solution, row, &contestant, sanitized);
    let mut row = Row::run(suite, &contestant, extent, may_be_slow(solution)).await;
    // It may be slow in some subtasks, and have been stopped in another by a busy machine.
    let was_stopped = row.judgements.iter().flatten().any(|run| run.stopped);
    if may_be_slow(solution) && was_stopped && broken(&row).is_some() {
        row = Row::run(suite, &contestant, extent, false).await;
    }
    let mut findings: Vec<Diagnostic> = broken(&row).into_iter().collect();
    let as_expected = findings.is_empty() && row.errors.is_empty();
    findings.extend(first_few(row.errors.clone()));
    findings.extend(score_finding(problem, solution, &row).filter(|_| as_expected));
    let report = SolutionReport {
        as_expected,
        ..row.report(problem, program, solution.kind, &contestant)
    };
    Checked {
        report,
        judgements: row.judgements,
        findings,
    }
}

fn may_be_slow(solution: &Solution) -> bool {
    solution
        .expectations
        .iter()
        .all(|expectation| match expectation {
            Expectation::Tests {
                permitted: verdicts,
                ..
            }
            | Expectation::Verdict {
                group: None,
                one_of: verdicts,
            } => verdicts.contains(&Verdict::TimeLimit) || solution.kind == Kind::Partial,
            _ => true,
        })
}

fn broken_expectation(
    problem: &Problem,
    solution: &Solution,
    row: &Row,
    contestant: &Contestant,
    sanitized: bool,
) -> Option<Diagnostic> {
    let verdicts = row.verdicts();
    let unmet = match verdicts
        .iter()
        .position(|&verdict| verdict == Some(Verdict::JudgeError))
    {
        Some(test) => judge::Unmet {
            message: "gets JE".into(),
            test: Some(test),
        },
        None => {
            let messages: Vec<&str> = row
                .judgements
                .iter()
                .map(|judgement| {
                    judgement
                        .as_ref()
                        .map_or("", |judgement| &judgement.message)
                })
                .collect();
            let scoring = problem
                .scoring
                .as_ref()
                .filter(|_| !row.marks.is_empty())
                .map(|scoring| (scoring, &row.marks[..]));
            let results = Results {
                verdict: row.verdict,
                tests: &verdicts,
                messages: &messages,
                scoring,
            };
            // That nothing stops it means little while some tests could not be judged.
            let unmet = solution
                .expectations
                .iter()
                .filter_map(|expectation| judge::unmet(expectation, &results));
            unmet
                .into_iter()
                .find(|unmet| unmet.test.is_some() || row.errors.is_empty())?
        }
    };
    let (name, file) = (&contestant.name, solution.program.path.to_string_lossy());
    let finding = match unmet
        .test
        .and_then(|test| Some((&problem.tests[test].name, row.judgements[test].as_ref()?)))
    {
        Some((test, judgement)) => {
            let words = [&file, "--test", test]
                .into_iter()
                .chain(sanitized.then_some("--sanitize"));
            Diagnostic::error(
                format!("{name} {} on {test}\n{}", unmet.message, judgement.message).trim_end(),
            )
            .help(format!(
                "reproduce with: {}",
                command_line("run", problem, words)
            ))
        }
        None => {
            Diagnostic::error(format!("{name} {}", unmet.message)).help(match solution.timing {
                Timing::TooSlow => format!(
                    "look for a slower input with: {} --slow",
                    command_line("stress", problem, [&*file])
                ),
                _ => format!(
                    "look for an input that stops it with: {}",
                    command_line("stress", problem, [&*file])
                ),
            })
        }
    };
    Some(finding.in_file(&solution.program.path))
}

fn score_finding(problem: &Problem, solution: &Solution, row: &Row) -> Option<Diagnostic> {
    let scoring = problem
        .scoring
        .as_ref()
        .filter(|scoring| !scoring.minimize)?;
    let name = &solution.program.name;
    let mut scores = scoring
        .groups
        .iter()
        .zip(&row.marks)
        .filter_map(|(group, mark)| Some((&group.name, mark.score, group.points?)));
    let finding = match (
        scores.find(|(_, score, points)| *score > points + 1e-6),
        scoring.groups[0].points,
        row.marks.first()?.score,
    ) {
        (Some((group, score, points)), ..) => Diagnostic::error(format!(
            "{name} scores {score} in {group}, which has only {points} points"
        )),
        (_, Some(points), score) if solution.kind == Kind::Accepted && score < points - 1e-6 => {
            Diagnostic::warning(format!(
                "{name} is listed as accepted, but scores {score} of {points}"
            ))
        }
        (_, Some(points), score) if solution.kind == Kind::Partial && score >= points => {
            Diagnostic::warning(format!(
                "{name} is listed as partial, but scores all {points} points"
            ))
        }
        _ => return None,
    };
    Some(finding.in_file(&solution.program.path))
}

fn margin_warning(
    problem: &Problem,
    solution: &Solution,
    report: &SolutionReport,
) -> Option<Diagnostic> {
    let (slowest, limits) = (report.slowest()?, &problem.limits);
    let (name, limit) = (
        &report.name,
        show_duration(report::duration(report.time_limit_ms)),
    );
    let took = format!(
        "{} on {}",
        show_duration(report::duration(slowest.cpu_ms)),
        slowest.name
    );
    let message = match solution.timing {
        Timing::Fits if slowest.cpu_ms * limits.accepted_margin > report.time_limit_ms => {
            format!(
                "{name} is close to the limit of {limit}: it takes {took}, and the margin asked for is {} times",
                show_number(limits.accepted_margin, 2)
            )
        }
        Timing::TooSlow
            if !report.tests.iter().any(|run| run.stopped)
                && slowest.cpu_ms < report.time_limit_ms * limits.too_slow_margin =>
        {
            format!(
                "{name} only just misses the limit of {limit}: it takes {took}, and the margin asked for is {} times",
                show_number(limits.too_slow_margin, 2)
            )
        }
        _ => return None,
    };
    let help = format!(
        "find a limit that separates the solutions with: {}",
        command_line("time-limit", problem, [])
    );
    Some(
        Diagnostic::warning(message)
            .in_file(&solution.program.path)
            .help(help),
    )
}
