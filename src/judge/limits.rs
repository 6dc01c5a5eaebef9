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
    let late = |how: &str, time| {
        let (time, limit) = (show_duration(time), show_duration(time_limit));
        let why = format!("{how} {time}; the limit is {limit}");
        (Verdict::TimeLimit, why)
    };
    let memory = || show_size(limits.memory);
    let is_sign = |sign: &String| outcome.stderr.contains(sign);
    Some(match (outcome.exceeded, outcome.exit) {
        (Some(Limit::Cpu), _) => late("stopped after", limits.cpu),
        _ if outcome.cpu > time_limit => late("took", outcome.cpu),
        (Some(Limit::Wall), _) => {
            let wall = show_duration(limits.wall);
            let why = format!("still asleep or waiting after {wall}");
            (Verdict::TimeLimit, why)
        }
        (Some(Limit::Memory), _) => (Verdict::MemoryLimit, format!("used more than {}", memory())),
        (Some(Limit::Output), _) => (
            Verdict::OutputLimit,
            format!("wrote more than {}", show_size(limits.output)),
        ),
        (None, Exit::Code(0)) => return None,
        (None, _) if out_of_memory.iter().any(is_sign) => {
            let why = format!("could not get more memory than {}", memory());
            (Verdict::MemoryLimit, with_stderr(why, outcome))
        }
        (None, _) => (Verdict::RuntimeError, jury_failure(outcome)),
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
