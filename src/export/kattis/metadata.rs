//! `problem.yaml` and `domjudge-problem.ini`.

use sha2::{Digest, Sha256};

use super::checks::Output;
use super::{Dialect, Plan};
use crate::diagnostic::Diagnostic;
use crate::export::job::{Job, Planned};
use crate::export::names;
use crate::export::yaml::{Map, Value};
use crate::problem::Problem;
use crate::statement;

pub fn problem_yaml(plan: &Plan, languages: &[String], flags: &[String]) -> Planned<Map> {
    let job = plan.job;
    let (problem, about) = (job.problem, &job.problem.about);
    let passes = problem.judging.passes;
    let sizes = Map::new()
        .with("memory", job.mebibytes(problem.limits.memory, "memory")?)
        .with("output", job.mebibytes(problem.limits.output, "output")?)
        .maybe("validation_passes", (passes > 1).then_some(passes));
    let accepted = problem.limits.accepted_margin;
    let too_slow = problem.limits.too_slow_margin;
    let is_scored = plan.grading.is_scored();
    let mut types = vec![if is_scored { "scoring" } else { "pass-fail" }];
    types.extend(plan.is_interactive.then_some("interactive"));
    types.extend((problem.judging.passes > 1).then_some("multi-pass"));
    let authors = (!about.authors.is_empty()).then_some(&about.authors);

    if plan.dialect == Dialect::Current {
        let names = languages.iter().fold(Map::new(), |names, code| {
            names.with(code, statement::title(problem, code))
        });
        let source: Option<Value> = match (&about.source, &about.source_url) {
            (name, Some(url)) => {
                let name = Map::new().with("name", name.as_deref().unwrap_or(url));
                Some(name.with("url", &**url).into())
            }
            (name, None) => name.as_deref().map(Value::from),
        };
        let milliseconds = job.milliseconds();
        let resolution = [1000, 500, 100, 50, 10, 1]
            .into_iter()
            .find(|&step| milliseconds.is_multiple_of(step));
        let multipliers = Map::new()
            .with("ac_to_time_limit", accepted)
            .with("time_limit_to_tle", too_slow);
        let limits = sizes
            .with("time_limit", job.seconds())
            .with("time_resolution", resolution.unwrap_or(1) as f64 / 1e3)
            .with("time_multipliers", multipliers);
        let types = match types[..] {
            [only] => Value::from(only),
            _ => types.into(),
        };
        let credits = authors.map(|authors| Map::new().with("authors", authors.clone()));
        return Ok(Map::new()
            .with("problem_format_version", "2025-09")
            .with("type", types)
            .with("name", names)
            .with("uuid", uuid(problem))
            .maybe("credits", credits)
            .maybe("source", source)
            .maybe("license", license(job))
            .with("limits", limits)
            .with_any("languages", plan.graded.clone()));
    }

    let is_default = plan.checks.output == Output::Default;
    let mut validation = vec![if is_default { "default" } else { "custom" }];
    validation.extend(plan.is_interactive.then_some("interactive"));
    let mut limits = sizes;
    if plan.dialect == Dialect::Legacy {
        types.truncate(1);
        validation.extend(plan.grading.counts_parts().then_some("score"));
        limits = limits
            .with("time_multiplier", accepted)
            .with("time_safety_margin", too_slow);
        let seconds = job.seconds();
        let message = format!(
            "the legacy format cannot fix the time limit of {seconds} s: Kattis derives one from the accepted solutions"
        );
        job.note(
            Diagnostic::warning(message)
                .help("set it on the judge; DOMjudge reads it from domjudge-problem.ini"),
        );
    }
    let source = about.source.as_deref().or(about.source_url.as_deref());
    let flags = (!flags.is_empty()).then(|| flags.join(" "));
    let grading = Map::new().with("show_test_data_groups", true);
    Ok(Map::new()
        .with("name", statement::title(problem, &languages[0]))
        .with("type", types.join(" "))
        .with("uuid", uuid(problem))
        .maybe("author", authors.map(|authors| authors.join(", ")))
        .maybe("source", source)
        .maybe("source_url", about.source_url.as_deref())
        .maybe("license", license(job))
        .with("limits", limits)
        .with("validation", validation.join(" "))
        .maybe("validator_flags", flags)
        .maybe("grading", is_scored.then_some(grading)))
}

/// The title is in `problem.yaml`, where no character can void the file.
pub fn domjudge_ini(job: &Job) -> String {
    let letter = job
        .letter
        .map(|letter| format!("short-name = \"{}\"\n", names::stem(letter)));
    let seconds = job.seconds();
    format!(
        "timelimit = {seconds}\nexternalid = \"{}\"\n{}",
        names::stem(&job.problem.name),
        letter.unwrap_or_default()
    )
}

/// The problem's own, or one that depends only on its name, title and source.
fn uuid(problem: &Problem) -> String {
    let about = &problem.about;
    about.uuid.clone().unwrap_or_else(|| {
        let identity = format!(
            "setter\0{}\0{}\0{}",
            problem.name,
            about.title,
            about.source.as_deref().unwrap_or("")
        );
        let hex: String = Sha256::digest(identity)
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        format!(
            "{}-{}-8{}-a{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[13..16],
            &hex[17..20],
            &hex[20..32]
        )
    })
}

/// The licence by the format's name for it.
fn license(job: &Job) -> Option<&'static str> {
    let about = &job.problem.about;
    let given = about.license.as_deref()?;
    let words = given
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| word.starts_with(char::is_alphabetic));
    let known = match words.collect::<Vec<_>>().join(" ").to_lowercase().as_str() {
        "unknown" => return None,
        "public domain" => return Some("public domain"),
        "cc0" => "cc0",
        "cc by" => "cc by",
        "cc by sa" => "cc by-sa",
        "educational" => "educational",
        "permission" => "permission",
        _ => {
            job.warn(format!(
                "the licence {given} is left out, as the format has no name for it"
            ));
            return None;
        }
    };
    if about.authors.is_empty() && about.source.is_none() {
        let message =
            format!("the licence {given} is left out, as the format needs to know who grants it");
        job.note(Diagnostic::warning(message).help("add `authors` or `source` to problem.toml"));
        return None;
    }
    Some(known)
}
