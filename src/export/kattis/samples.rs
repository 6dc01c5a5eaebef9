//! What contestants get of the samples, where that is not the data that is judged.
//!
//! Whatever lies under `data/sample/` is published, unless a file beside it takes its place. So
//! data that the jury chose not to show lies there only if the format has such a file.

use super::{Dialect, Plan};
use crate::engine::Data;
use crate::export::names;
use crate::export::package::Package;
use crate::statement::Shown;

fn shown<'a>(plan: &'a Plan, test: usize) -> Option<&'a Shown> {
    let mut samples = plan.job.samples.iter();
    Some(&samples.find(|sample| sample.test == Some(test))?.shown)
}

/// The texts that are shown in place of the input and of the answer, each with its file's ending.
fn replaced<'a>(plan: &'a Plan, test: usize) -> Vec<(&'static str, &'a str)> {
    let Some(Shown::Data { input, answer }) = shown(plan, test) else {
        return Vec::new();
    };
    let (typed, case) = (&plan.job.problem.tests[test].shown, &plan.job.cases[test]);
    let headers = &plan.job.problem.judging.headers;
    let sides = [
        ("in", input, &case.input, &headers.input),
        ("ans", answer, &case.answer, &headers.output),
    ];
    let mut replaced = Vec::new();
    for ((ending, text, data, header), typed) in sides.into_iter().zip(typed) {
        let is_same = || data.text(text.len() + 1).is_ok_and(|real| real == *text);
        if !header.is_empty() || (typed.is_some() && !is_same()) {
            replaced.push((ending, text.as_str()));
        }
    }
    replaced
}

/// Whether a test belongs under `data/sample/`.
pub fn is_published(plan: &Plan, test: usize) -> bool {
    plan.job.problem.tests[test].sample
        && (plan.dialect == Dialect::Current
            || replaced(plan, test).is_empty()
            || plan.job.shown_answers.contains_key(&test))
}

/// Adds what is shown of the published sample at `base`, and gives what its answer file holds.
pub fn add<'a>(plan: &'a Plan, test: usize, base: &str, package: &mut Package) -> &'a Data {
    if let Some(Shown::Transcript(transcript)) = shown(plan, test) {
        add_transcript(plan, transcript, base, package);
    }
    if plan.dialect == Dialect::Current {
        for (ending, text) in replaced(plan, test) {
            add_replacement(base, ending, text, package);
        }
    } else if let Some(answer) = plan.job.shown_answers.get(&test) {
        return answer;
    }
    &plan.job.cases[test].answer
}

fn add_replacement(base: &str, ending: &str, text: &str, package: &mut Package) {
    package.add(format!("{base}.{ending}.statement"), text);
    package.add(format!("{base}.{ending}.download"), text);
}

fn add_transcript(plan: &Plan, transcript: &str, base: &str, package: &mut Package) {
    package.add(format!("{base}.interaction"), transcript);
    if plan.dialect != Dialect::Current {
        return;
    }
    // What contestants download must then be the dialogue too, and not the jury's input.
    for (mark, ending) in [('<', "in"), ('>', "ans")] {
        let lines = transcript.split_inclusive('\n');
        let side: String = lines.filter_map(|line| line.strip_prefix(mark)).collect();
        package.add(format!("{base}.{ending}.download"), side);
    }
}

/// Adds the samples that are not among the tests of `data/sample/`.
pub fn add_others(plan: &Plan, package: &mut Package) {
    let job = plan.job;
    for sample in job.samples {
        if sample.test.is_some_and(|test| is_published(plan, test)) {
            continue;
        }
        let name = &sample.name;
        let base = format!("data/sample/{}", names::stem(names::of_test(name)));
        match &sample.shown {
            Shown::Transcript(transcript) => add_transcript(plan, transcript, &base, package),
            Shown::Data { input, answer } if plan.dialect == Dialect::Current => {
                add_replacement(&base, "in", input, package);
                add_replacement(&base, "ans", answer, package);
            }
            Shown::Data { input, answer } => {
                let base = format!("attachments/{}", names::stem(name));
                package.add(format!("{base}.in"), input.as_str());
                package.add(format!("{base}.ans"), answer.as_str());
                let judged = if sample.test.is_some() {
                    ", and it is judged as a secret test"
                } else {
                    ""
                };
                job.warn(format!(
                    "{} shows only samples that are judged as shown, so {name} goes as an attachment{judged}",
                    job.target()
                ));
            }
        }
    }
}
