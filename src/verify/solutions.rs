//! Holds every solution to its expectations, and its times to the margins.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::findings::first_few;
use super::{Extent, Options, Row, Suite};
use crate::diagnostic::{Diagnostic, Severity, Subject};
use crate::engine::{Mode, join_all};
use crate::jury::{Judgement, Rules, Unbuilt};
use crate::problem::{Expectation, Kind, Problem, Scope, Solution, Timing, Verdict, command_line};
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
    let (time_limit, mut early) = settle_limit(suite, options).await;
    let rules = Rules::under(problem, time_limit);
    let all = (0..problem.solutions.len()).map(|index| {
        let (early, rules) = (early.remove(&index), rules.clone());
        async move {
            match early {
                Some(checked) => checked,
                None => check_one(suite, index, rules, options).await,
            }
        }
    });
    let mut solved = Solved {
        reports: Vec::new(),
        judgements: Vec::new(),
        findings: Vec::new(),
        time_limit,
    };
    for (solution, mut checked) in problem.solutions.iter().zip(join_all(all).await) {
        if checked.report.as_expected && !options.sanitize {
            checked
                .findings
                .extend(margin_warning(problem, solution, &checked.report));
        }
        solved.findings.extend(checked.findings);
        solved.reports.push(checked.report);
        solved.judgements.push(checked.judgements);
    }
    solved
}

/// The problem's own time limit, or the one derived from its solutions' times.
pub async fn time_limit_of(suite: &Suite<'_>) -> Duration {
    settle_limit(suite, Options::default()).await.0
}

/// The time limit, and the solutions that were checked in full to derive it.
async fn settle_limit(suite: &Suite<'_>, options: Options) -> (Duration, BTreeMap<usize, Checked>) {
    let problem = suite.problem;
    let Some(derivation) = problem.limits.derive_time else {
        return (problem.limits.time, BTreeMap::new());
    };
    let fitting = problem.solutions.iter().enumerate();
    let fitting = fitting.filter(|(_, solution)| solution.timing == Timing::Fits);
    let runs = fitting.map(async |(index, solution)| match &solution.timed {
        Scope::All => {
            let checked = check_one(suite, index, Rules::of(problem), options).await;
            (index, slowest(solution, &checked.judgements), Some(checked))
        }
        // On its other tests it may be too slow, which only the limit can tell.
        Scope::Tests { tests, .. } => match suite.jury.listed(index, Rules::of(problem)).await {
            Ok(contestant) => {
                let row = Row::run(suite, &contestant, Extent::Only(tests), true).await;
                (index, slowest(solution, &row.judgements), None)
            }
            Err(_) => (index, Duration::ZERO, None),
        },
    });
    let runs = join_all(runs).await;
    let slowest = runs.iter().map(|run| run.1).max().unwrap_or_default();
    let limit = derivation.limit(slowest, problem.limits.accepted_margin);
    let mut all = BTreeMap::new();
    for (index, _, checked) in runs {
        if let Some(mut checked) = checked {
            let factor = problem.solutions[index].program.language.time_factor;
            checked.report.time_limit_ms = report::milliseconds(limit) * factor;
            all.insert(index, checked);
        }
    }
    (limit, all)
}

/// The longest of its runs that ended, less its language's time factor.
fn slowest(solution: &Solution, judgements: &[Option<Judgement>]) -> Duration {
    let ended = judgements
        .iter()
        .flatten()
        .filter(|run| run.verdict != Verdict::TimeLimit);
    let slowest = ended.map(|run| run.cpu).max().unwrap_or_default();
    slowest.div_f64(solution.program.language.time_factor)
}

async fn check_one(suite: &Suite<'_>, index: usize, rules: Rules, options: Options) -> Checked {
    let problem = suite.problem;
    let solution = &problem.solutions[index];
    let program = &solution.program;
    let sanitized = options.sanitize
        && solution.kind == Kind::Accepted
        && !program.language.sanitize_flags.is_empty();
    let mode = if sanitized {
        Mode::Sanitize
    } else {
        Mode::Normal
    };
    let writes_answers =
        problem.reference == Some(index) && !sanitized && rules.time_limit == problem.limits.time;
    let mut contestant = match suite.jury.listed(index, Rules { mode, ..rules }).await {
        Ok(contestant) => Arc::new(contestant),
        Err(unbuilt) => return check_unbuilt(problem, solution, unbuilt),
    };
    // The runs in which it writes the answers are the ones to judge.
    if writes_answers && let Ok(answerer) = suite.jury.answerer(index).await {
        contestant = answerer;
    }
    let extent = match Extent::of(solution) {
        _ if options.all => Extent::All,
        Extent::UntilDecided(_) if options.exhaustive || problem.exhaustive => Extent::All,
        extent => extent,
    };
    let mut row = Row::run(suite, &contestant, extent, may_be_slow(solution)).await;
    // It may be slow in some subtasks, and have been stopped in another by a busy machine.
    let was_stopped = row.judgements.iter().flatten().any(|run| run.stopped);
    if may_be_slow(solution) && was_stopped && row.unmet(problem, solution).is_some() {
        row = Row::run(suite, &contestant, extent, false).await;
    }
    let mut findings = Vec::from_iter(broken_expectation(problem, solution, &row, sanitized));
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

fn check_unbuilt(problem: &Problem, solution: &Solution, unbuilt: Unbuilt) -> Checked {
    let Unbuilt {
        mut finding,
        verdict,
    } = unbuilt;
    if solution.advisory && verdict.is_some() {
        finding.severity = Severity::Warning;
    }
    let is_meant = |expectation: &Expectation| match (expectation, verdict) {
        (Expectation::Verdict { one_of, .. }, Some(verdict)) => one_of.contains(&verdict),
        _ => false,
    };
    let as_expected = solution.expectations.iter().any(is_meant);
    Checked {
        report: SolutionReport {
            as_expected,
            ..Row::unjudged(&solution.program, solution.kind, verdict)
        },
        judgements: vec![None; problem.tests.len()],
        findings: if as_expected {
            Vec::new()
        } else {
            vec![finding]
        },
    }
}

/// Places a finding at a solution.
fn of_solution(finding: Diagnostic, solution: &Solution) -> Diagnostic {
    let program = &solution.program;
    finding
        .in_file(&program.path)
        .about(Subject::Solution(program.name.clone()))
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
    sanitized: bool,
) -> Option<Diagnostic> {
    let unmet = row.unmet(problem, solution)?;
    let name = &solution.program.name;
    let file = solution.program.path.to_string_lossy();
    let mut message = format!("{name} {}", unmet.message);
    let help = if let Some(test) = unmet.test
        && let Some(judgement) = &row.judgements[test]
    {
        let test = &problem.tests[test].name;
        message += format!(" on {test}\n{}", judgement.message).trim_end();
        let words = [&file, "--test", test].into_iter();
        let words = words.chain(sanitized.then_some("--sanitize"));
        format!("reproduce with: {}", command_line("run", problem, words))
    } else {
        let stress = command_line("stress", problem, [&*file]);
        match solution.timing {
            Timing::TooSlow => format!("look for a slower input with: {stress} --slow"),
            _ => format!("look for an input that stops it with: {stress}"),
        }
    };
    let mut finding = Diagnostic::error(message).help(help);
    if let Some(caveat) = &solution.caveat {
        finding.message += &format!("\n{caveat}");
    }
    if solution.advisory && row.verdict != Verdict::JudgeError {
        finding.severity = Severity::Warning;
    }
    Some(of_solution(finding, solution))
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
    Some(of_solution(finding, solution))
}

fn margin_warning(
    problem: &Problem,
    solution: &Solution,
    report: &SolutionReport,
) -> Option<Diagnostic> {
    let (slowest, limits) = (report.slowest()?, &problem.limits);
    let show = |milliseconds| show_duration(report::duration(milliseconds));
    let (name, limit) = (&report.name, show(report.time_limit_ms));
    let took = format!("{} on {}", show(slowest.cpu_ms), slowest.name);
    let (how, margin) = match solution.timing {
        Timing::Fits
            if solution.timed == Scope::All
                && slowest.cpu_ms * limits.accepted_margin > report.time_limit_ms =>
        {
            ("is close to", limits.accepted_margin)
        }
        Timing::TooSlow
            if !report.tests.iter().any(|run| run.stopped)
                && slowest.cpu_ms < report.time_limit_ms * limits.too_slow_margin =>
        {
            ("only just misses", limits.too_slow_margin)
        }
        _ => return None,
    };
    let margin = show_number(margin, 2);
    let warning = Diagnostic::warning(format!(
        "{name} {how} the limit of {limit}: it takes {took}, and the margin asked for is {margin} times"
    ));
    let command = command_line("time-limit", problem, []);
    let help = format!("find a limit that separates the solutions with: {command}");
    Some(of_solution(warning.help(help), solution))
}
