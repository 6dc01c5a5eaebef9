//! The top of the spec, `[limits]` and `[output]`.

use std::time::Duration;

use toml_edit::InlineTable;

use super::draft::{Draft, commented, number};
use super::exported::{comparison_of, unwrapped};
use crate::diagnostic::{Diagnostic, Subject};
use crate::formats::native::{CHANNELS, COMPARISONS, ORDERS, POINTS, PROTOCOLS, SCORE_MODES};
use crate::formats::{tolerances, word_for};
use crate::problem::{Comparison, JuryProgram, Limits, Problem, StandIn, Task};
use crate::units::{MIB, some_of};
use crate::verify::Verified;

pub fn add_about(draft: &mut Draft, problem: &Problem) {
    let about = &problem.about;
    draft.key("format", 1);
    draft.text("title", Some(&about.title));
    let titles = about
        .translated_titles
        .iter()
        .filter(|(_, title)| **title != about.title);
    let titles: InlineTable = titles
        .map(|(code, title)| (code.as_str(), title.as_str()))
        .collect();
    if !titles.is_empty() {
        draft.key("titles", titles);
    }
    draft.list("authors", &about.authors);
    draft.text("source", about.source.as_deref());
    draft.text("source-url", about.source_url.as_deref());
    draft.text("license", about.license.as_deref());
    draft.text("uuid", about.uuid.as_deref());
    let mode = about.score_mode.map(|mode| word_for(&SCORE_MODES, mode));
    draft.text("score-mode", mode);
    if !problem.constants.is_empty() {
        let names: Vec<&String> = problem.constants.keys().collect();
        draft.lose(format!(
            "the constants {} are written out in the programs and the statement",
            some_of(&names)
        ));
    }
}

pub fn add_limits(draft: &mut Draft, limits: &Limits, time: Duration) {
    let usual = Limits::default();
    let size = |bytes: u64| {
        if bytes.is_multiple_of(MIB) {
            format!("{}MiB", bytes / MIB)
        } else {
            format!("{bytes}B")
        }
    };
    draft.table("limits");
    draft.text("time", Some(&format!("{}s", time.as_secs_f64())));
    draft.text("memory", Some(&size(limits.memory)));
    draft.text(
        "output",
        (limits.output != usual.output)
            .then(|| size(limits.output))
            .as_deref(),
    );
    let margins = [
        (
            "accepted-margin",
            limits.accepted_margin,
            usual.accepted_margin,
        ),
        (
            "too-slow-margin",
            limits.too_slow_margin,
            usual.too_slow_margin,
        ),
    ];
    for (key, margin, _) in margins.into_iter().filter(|(_, own, usual)| own != usual) {
        draft.key(key, number(margin.max(1.0)));
    }
}

pub fn add_output(draft: &mut Draft, source: &Verified) {
    let problem = &*source.problem;
    let judging = &problem.judging;
    draft.table("output");
    match &judging.task {
        Task::Batch => {}
        Task::OutputOnly => draft.key("only", true),
        Task::Interactive(interactor) => add_program(draft, "interactor", interactor, problem),
        Task::Communication(communication) => {
            add_program(draft, "manager", &communication.manager, problem);
            draft.key("processes", i64::from(communication.processes));
            draft.choice("channel", &CHANNELS, communication.uses_fifos);
        }
    }
    let stands_for = match (&judging.checker, judging.partner()) {
        (Some(checker), None) => comparison_of(&checker.program),
        _ => None,
    };
    match (stands_for, judging.partner().or(judging.checker.as_ref())) {
        (Some(comparison), _) => add_comparison(draft, comparison),
        (None, None) => add_comparison(draft, judging.comparison),
        (None, Some(main)) => add_checking(draft, main, source),
    }
    if judging.passes > 1 {
        draft.key("passes", i64::from(judging.passes));
    }
    draft.text("file", judging.output_file.as_deref());
    let last = problem.tests.last();
    let differing = problem.tests.iter().filter(|test| {
        test.comparison.is_some() || last.is_some_and(|last| last.checker_args != test.checker_args)
    });
    let differing: Vec<&String> = differing.map(|test| &test.name).collect();
    if !differing.is_empty() {
        draft.lose(format!(
            "the checker's own arguments for {}, which are now judged like the last test",
            some_of(&differing)
        ));
    }
}

fn add_program(draft: &mut Draft, role: &str, jury: &JuryProgram, problem: &Problem) {
    let path = draft
        .folder
        .add_program("", role, &unwrapped(&jury.program, problem));
    draft.key(role, path);
}

/// Adds the checker, and how `main` is called: the interactor, the manager or else the checker.
fn add_checking(draft: &mut Draft, main: &JuryProgram, source: &Verified) {
    let problem = &*source.problem;
    let judging = &problem.judging;
    if let Some(checker) = &judging.checker {
        add_program(draft, "checker", checker, problem);
    }
    // A manager alone has only one protocol.
    if judging.checker.is_some() || !matches!(judging.task, Task::Communication(_)) {
        draft.choice("protocol", &PROTOCOLS, main.protocol);
    }
    let last = problem
        .tests
        .last()
        .map_or(&[][..], |test| &test.checker_args);
    draft.list("args", main.args.iter().chain(last));
    draft.choice("points", &POINTS, judging.points);
    let is_crash = |finding: &Diagnostic| finding.subject == Some(Subject::CheckerProbe);
    if source.report.findings.iter().any(is_crash) {
        draft.key(
            "probe",
            commented(false, "malformed output makes the checker fail"),
        );
    }
}

fn add_comparison(draft: &mut Draft, comparison: Comparison) {
    draft.choice("compare", &COMPARISONS, comparison.spacing);
    if comparison.ignore_case {
        draft.key("ignore-case", true);
    }
    draft.choice("order", &ORDERS, comparison.any_order);
    let keys = ["tolerance", "absolute-tolerance", "relative-tolerance"];
    for (key, tolerance) in tolerances(comparison, keys) {
        let mut value = number(tolerance);
        if comparison.stand_in == Some(StandIn::Rcmp) {
            value = commented(value, "with the 1e-15 that testlib adds");
        }
        draft.key(key, value);
    }
}
