//! The top of the spec, `[limits]` and `[output]`.

use std::time::Duration;

use super::draft::{Draft, quoted, some_of};
use super::exported::{comparison_of, unwrapped};
use crate::diagnostic::Diagnostic;
use crate::problem::{Comparison, Limits, PointsScale, Problem, Protocol, Spacing};
use crate::units::MIB;
use crate::verify::Verified;

pub fn add_about(draft: &mut Draft, problem: &Problem) {
    let about = &problem.about;
    draft.key("format", 1);
    draft.text("title", Some(&about.title));
    let titles = about
        .translated_titles
        .iter()
        .filter(|(_, title)| **title != about.title);
    let titles: Vec<String> = titles
        .map(|(code, title)| format!("{} = {}", quoted(code), quoted(title)))
        .collect();
    if !titles.is_empty() {
        draft.key("titles", format!("{{ {} }}", titles.join(", ")));
    }
    draft.texts("authors", &about.authors);
    draft.text("source", about.source.as_deref());
    draft.text("source-url", about.source_url.as_deref());
    draft.text("license", about.license.as_deref());
    draft.text("uuid", about.uuid.as_deref());
    if !problem.graders.is_empty() {
        draft.lose(
            "the files that the judge adds to a submission; each solution has its own copy now",
        );
    }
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
    draft.table("[limits]");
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
        draft.key(key, margin.max(1.0));
    }
}

pub fn add_output(draft: &mut Draft, source: &Verified) {
    let problem = &*source.problem;
    let judging = &problem.judging;
    draft.table("[output]");
    let stands_for = judging
        .checker
        .as_ref()
        .filter(|_| judging.interactor().is_none())
        .and_then(|checker| comparison_of(&checker.program));
    match judging
        .interactor()
        .or(judging.checker.as_ref())
        .filter(|_| stands_for.is_none())
    {
        None => add_comparison(draft, stands_for.unwrap_or(judging.comparison)),
        Some(main) => {
            for (role, jury) in [
                ("interactor", judging.interactor()),
                ("checker", judging.checker.as_ref()),
            ] {
                let path = jury.as_ref().map(|jury| {
                    draft
                        .folder
                        .add_program("", role, &unwrapped(&jury.program, problem))
                });
                draft.text(role, path.as_deref());
            }
            draft.text(
                "protocol",
                (main.protocol == Protocol::Testlib).then_some("testlib"),
            );
            let last = problem
                .tests
                .last()
                .map_or(&[][..], |test| &test.checker_args);
            draft.texts("args", &[&main.args, last].concat());
            let points = match judging.points {
                PointsScale::FractionOrAbsolute => None,
                PointsScale::Absolute => Some("absolute"),
                PointsScale::Percent => Some("percent"),
            };
            draft.text("points", points);
            let is_crash = |finding: &Diagnostic| {
                finding.subject == Some(crate::diagnostic::Subject::CheckerProbe)
            };
            if source.report.findings.iter().any(is_crash) {
                draft.key("probe", "false # malformed output makes the checker fail");
            }
        }
    }
    if judging.passes > 1 {
        draft.key("passes", judging.passes);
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

fn add_comparison(draft: &mut Draft, comparison: Comparison) {
    let compare = match comparison.spacing {
        Spacing::Tokens => None,
        Spacing::Lines => Some("lines"),
        Spacing::Exact => Some("exact"),
    };
    draft.text("compare", compare);
    if comparison.ignore_case {
        draft.key("ignore-case", true);
    }
    let tolerances = match (comparison.absolute_tolerance, comparison.relative_tolerance) {
        (absolute, relative) if absolute == relative => vec![("tolerance", absolute)],
        (absolute, relative) => vec![
            ("absolute-tolerance", absolute),
            ("relative-tolerance", relative),
        ],
    };
    for (key, tolerance) in tolerances {
        tolerance
            .into_iter()
            .for_each(|tolerance| draft.key(key, format!("{tolerance:e}")));
    }
}
