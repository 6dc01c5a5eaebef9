//! What a program's measurements and exit status mean.

use std::time::Duration;

use crate::problem::Verdict;
use crate::sandbox::{Exit, Limit, Limits, Outcome};
use crate::units::{show_duration, show_size};

/// How a solution failed by itself, whatever it printed. `limits` are those that it was run under,
/// which allow more than `time_limit` so that a margin can be measured.
pub fn failure(
    outcome: &Outcome,
    time_limit: Duration,
    limits: &Limits,
    out_of_memory: &[String],
) -> Option<(Verdict, String)> {
    let limit = || show_duration(time_limit);
    Some(match (outcome.exceeded, outcome.exit) {
        (Some(Limit::Cpu), _) => (
            Verdict::TimeLimit,
            format!(
                "stopped after {}; the limit is {}",
                show_duration(limits.cpu),
                limit()
            ),
        ),
        _ if outcome.cpu > time_limit => (
            Verdict::TimeLimit,
            format!(
                "took {}; the limit is {}",
                show_duration(outcome.cpu),
                limit()
            ),
        ),
        (Some(Limit::Wall), _) => (
            Verdict::TimeLimit,
            format!(
                "still asleep or waiting after {}",
                show_duration(limits.wall)
            ),
        ),
        (Some(Limit::Memory), _) => (
            Verdict::MemoryLimit,
            format!("used more than {}", show_size(limits.memory)),
        ),
        (Some(Limit::Output), _) => (
            Verdict::OutputLimit,
            format!("wrote more than {}", show_size(limits.output)),
        ),
        (None, Exit::Code(0)) => return None,
        (None, _)
            if out_of_memory
                .iter()
                .any(|sign| outcome.stderr.contains(sign)) =>
        {
            (
                Verdict::MemoryLimit,
                with_stderr(
                    format!(
                        "could not get more memory than {}",
                        show_size(limits.memory)
                    ),
                    outcome,
                ),
            )
        }
        (None, exit) => (
            Verdict::RuntimeError,
            with_stderr(format!("ended with {exit}"), outcome),
        ),
    })
}

/// Words for a jury program that did not end as it should.
pub fn jury_failure(outcome: &Outcome) -> String {
    let how = match outcome.exceeded {
        Some(limit) => format!("went past its limit on {}", limit.name()),
        None => format!("ended with {}", outcome.exit),
    };
    with_stderr(how, outcome)
}

fn with_stderr(summary: String, outcome: &Outcome) -> String {
    match outcome.stderr.trim() {
        "" => summary,
        stderr => format!("{summary}\n{stderr}"),
    }
}

/// Several copies of a solution as one run: their time and their memory add up.
pub fn together(copies: &[Outcome]) -> Outcome {
    let (first, others) = copies.split_first().expect("a manager has a copy");
    let mut total = first.clone();
    for copy in others {
        total.cpu += copy.cpu;
        total.peak_memory += copy.peak_memory;
        total.exceeded = total.exceeded.or(copy.exceeded);
        total.stderr += &copy.stderr;
        total.counts.extend(&copy.counts);
    }
    total
}
