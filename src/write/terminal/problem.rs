//! Tables of solutions against tests, and the line that sums up a run.

use std::collections::HashMap;
use std::time::Duration;

use super::{
    BAD, BOLD, DIM, DOUBTFUL, GOOD, Table, diagnostics, paint, plain_line, verdict, verdict_style,
};
use crate::diagnostic::Severity;
use crate::problem::{Kind, Verdict};
use crate::report::{self, ProblemReport, Report, RunReport, SolutionReport, Status};
use crate::units::{count, show_duration, show_number, show_size};

/// With more tests than this, a mark stands for several.
const STRIP_WIDTH: usize = 40;

/// A problem's heading, its table and its findings.
pub fn problem(problem: &ProblemReport) -> String {
    solutions(problem) + &diagnostics(&problem.findings)
}

/// A problem's heading and its table.
pub fn solutions(problem: &ProblemReport) -> String {
    let mut text = heading(problem);
    let is_scored = problem.solutions.iter().any(|own| own.score.is_some());
    let score = if is_scored { "score" } else { "" };
    let per_mark = problem.tests.len().div_ceil(STRIP_WIDTH).max(1);
    let tests: String = if per_mark == 1 {
        "tests".into()
    } else {
        format!("tests, {per_mark} to a mark")
    };
    let mut table = Table::aligning_right([3, 4, 5]);
    let heads = ["", "expected", "got", score, "time", "memory", &tests, ""];
    table.push(heads.map(|head| paint(DIM, head)));
    for solution in &problem.solutions {
        table.push(solution_row(problem, solution, per_mark));
    }
    if !problem.solutions.is_empty() {
        text += &table.render();
        text += &subtasks(&problem.solutions);
    }
    text + "\n"
}

fn heading(problem: &ProblemReport) -> String {
    let (mark, name) = (
        status_mark(problem.status),
        paint(BOLD, plain_line(&problem.name)),
    );
    if problem.status == Status::Unreadable {
        return format!("{mark} {name}  could not be read\n");
    }
    let (tests, time) = (
        count(problem.tests.len(), "test"),
        show_time(problem.time_limit_ms),
    );
    let memory = show_size(problem.memory_limit_kib << 10);
    let facts = paint(DIM, format!("{tests} · {time} · {memory}"));
    format!("{mark} {name}  {}  {facts}\n", plain_line(&problem.title))
}

fn status_mark(status: Status) -> String {
    match status {
        Status::Passed => paint(GOOD, "✓"),
        Status::NotChecked => paint(DOUBTFUL, "?"),
        Status::Failed | Status::Unreadable => paint(BAD, "✗"),
    }
}

fn short_name(solution: &SolutionReport) -> String {
    let name = ["solutions/", "submissions/"]
        .iter()
        .find_map(|folder| solution.name.strip_prefix(folder));
    plain_line(name.unwrap_or(&solution.name))
}

fn solution_row(
    problem: &ProblemReport,
    solution: &SolutionReport,
    per_mark: usize,
) -> [String; 8] {
    let status = match solution.verdict {
        None => Status::NotChecked,
        Some(_) if solution.as_expected => Status::Passed,
        Some(_) => Status::Failed,
    };
    let memory = solution.tests.iter().map(|run| run.memory_kib).max();
    [
        format!("{} {}", status_mark(status), short_name(solution)),
        solution.expected.key().into(),
        solution
            .verdict
            .map_or(paint(DOUBTFUL, "not checked"), verdict),
        solution
            .score
            .map_or(String::new(), |score| show_number(score, 2)),
        solution.slowest().map_or(String::new(), time),
        memory.map_or(String::new(), |kib| show_size(kib << 10)),
        strip(problem, solution, per_mark),
        remark(solution),
    ]
}

/// The test that stopped it or, for a brute force, how much it has confirmed.
fn remark(solution: &SolutionReport) -> String {
    if solution.expected == Kind::BruteForce && solution.as_expected {
        let agreed = solution
            .tests
            .iter()
            .filter(|run| run.verdict == Verdict::Accepted);
        return format!("agrees on {}", count(agreed.count(), "test"));
    }
    solution
        .first_failure()
        .map_or(String::new(), |run| plain_line(&run.name))
}

fn show_time(milliseconds: f64) -> String {
    show_duration(report::duration(milliseconds))
}

/// `>` marks a run that was stopped, and `*` a time from the cache.
fn time(run: &RunReport) -> String {
    let before = if run.stopped { ">" } else { "" };
    let after = if run.cached { &paint(DIM, "*") } else { " " };
    format!("{before}{}{after}", show_time(run.cpu_ms))
}

/// A dot for each accepted test, a letter for a failed one, and a space for one that did not run.
fn strip(problem: &ProblemReport, solution: &SolutionReport, per_mark: usize) -> String {
    let mut runs = solution.tests.iter().peekable();
    let verdicts: Vec<Option<Verdict>> = problem
        .tests
        .iter()
        .map(|test| {
            runs.next_if(|run| run.name == test.name)
                .map(|run| run.verdict)
        })
        .collect();
    let mark = |tests: &[Option<Verdict>]| {
        let failure = tests
            .iter()
            .flatten()
            .find(|&&verdict| verdict != Verdict::Accepted);
        match failure.or(tests.iter().flatten().next()) {
            None => " ".into(),
            Some(Verdict::Accepted) => paint(GOOD, "·"),
            Some(&failure) => paint(verdict_style(failure), &failure.code()[..1]),
        }
    };
    verdicts.chunks(per_mark).map(mark).collect()
}

fn subtasks(solutions: &[SolutionReport]) -> String {
    let scored = || {
        solutions
            .iter()
            .filter(|solution| solution.subtasks.len() > 1)
    };
    let Some(first) = scored().next() else {
        return String::new();
    };
    let mut table = Table::default();
    let heads = first.subtasks.iter().map(|subtask| {
        let points = subtask.points.map_or(String::new(), |points| {
            format!(" ({})", show_number(points, 2))
        });
        paint(
            DIM,
            plain_line(subtask.name.rsplit('/').next().unwrap_or_default()) + &points,
        )
    });
    table.push([String::new()].into_iter().chain(heads));
    for solution in scored() {
        let mut row = vec![format!("  {}", short_name(solution))];
        for subtask in &solution.subtasks {
            let score = show_number(subtask.score, 2);
            row.push(format!("{} {score}", verdict(subtask.verdict)));
        }
        table.push(row);
    }
    format!("\n{}", table.render())
}

/// Every verdict and time: a line for each test, and a column for each solution.
pub fn matrix(problem: &ProblemReport) -> String {
    let (mut heads, mut totals) = (vec![String::new()], vec![paint(DIM, "in all")]);
    let (mut columns, mut solving) = (Vec::<HashMap<&str, &RunReport>>::new(), 0.0);
    for solution in &problem.solutions {
        let total: f64 = solution.tests.iter().map(|run| run.cpu_ms).sum();
        heads.push(paint(DIM, short_name(solution)));
        columns.push(solution.tests.iter().map(|run| (&*run.name, run)).collect());
        totals.push(paint(DIM, show_time(total)));
        solving += total;
    }
    let mut table = Table::default();
    table.push(heads);
    for test in &problem.tests {
        let cells = columns.iter().map(|runs| match runs.get(&*test.name) {
            Some(run) => format!("{} {}", verdict(run.verdict), time(run)),
            None => "-".into(),
        });
        table.push([plain_line(&test.name)].into_iter().chain(cells));
    }
    table.push(totals);
    let (cost, builds) = (problem.cost_ms, problem.build_cost_ms);
    let [cost, builds, solving, rest] =
        [cost, builds, solving, cost - builds - solving].map(show_time);
    let spent = format!(
        "from an empty cache it takes {cost} of CPU: {builds} building, {solving} solving, {rest} \
         generating and checking"
    );
    format!("{}  {}\n\n", table.render(), paint(DIM, spent))
}

/// One solution, with a line for each test.
pub fn runs(solution: &SolutionReport) -> String {
    let mut table = Table::aligning_right([2, 3]);
    for run in &solution.tests {
        let said = run
            .message
            .lines()
            .next()
            .filter(|_| run.verdict != Verdict::Accepted)
            .unwrap_or_default();
        let said = plain_line(&said.chars().take(100).collect::<String>());
        table.push([
            plain_line(&run.name),
            verdict(run.verdict),
            time(run),
            show_size(run.memory_kib << 10),
            said,
        ]);
    }
    table.render() + &subtasks(std::slice::from_ref(solution))
}

/// The last lines of a run that took `elapsed`.
pub fn summary(report: &Report, elapsed: Option<Duration>) -> String {
    let with = |status| (report.problems.iter()).filter(move |own| own.status == status);
    let mut parts = Vec::new();
    for (status, words, style) in [
        (Status::Passed, "passed", GOOD),
        (Status::NotChecked, "not fully checked", DOUBTFUL),
        (Status::Failed, "failed", BAD),
        (Status::Unreadable, "could not be read", BAD),
    ] {
        let names: Vec<String> = with(status)
            .map(|problem| plain_line(&problem.name))
            .collect();
        let listed = if status != Status::Passed && report.problems.len() > 1 && names.len() <= 10 {
            format!(" ({})", names.join(", "))
        } else {
            String::new()
        };
        parts.extend(
            (!names.is_empty()).then(|| {
                paint(style, format!("{} {words}", count(names.len(), "problem"))) + &listed
            }),
        );
    }
    let findings = report.problems.iter().flat_map(|problem| &problem.findings);
    let warnings = findings
        .filter(|finding| finding.severity == Severity::Warning)
        .count();
    parts.extend((warnings > 0).then(|| paint(DOUBTFUL, count(warnings, "warning"))));
    let mut text = if parts.is_empty() {
        "no problem to verify".into()
    } else {
        parts.join(", ")
    };
    text.extend(elapsed.map(|elapsed| format!(" in {}", show_duration(elapsed))));
    let mut slowest = report
        .problems
        .iter()
        .flat_map(|problem| &problem.solutions)
        .filter_map(SolutionReport::slowest);
    if slowest.any(|run| run.cached) {
        text += &paint(DIM, "  (* from the cache)");
    }
    let unenforced = report
        .unenforced
        .iter()
        .map(|gap| format!("{} {}\n", paint(DOUBTFUL, "not enforced:"), plain_line(gap)));
    unenforced.collect::<String>() + &text + "\n"
}
