//! The plain settings of a spec: credits, limits and constants.

use std::time::Duration;

use super::{Spec, chosen};
use crate::diagnostic::Diagnostic;
use crate::formats::native::SCORE_MODES;
use crate::problem::{About, Limits, Problem};
use crate::program::{Constant, Constants, Program};
use crate::typed_toml::Value;
use crate::units::{self, MIB};

pub fn read(spec: Spec, problem: &mut Problem) {
    let top = spec.top;
    if let Some(format) = top.get("format")
        && format.integer().is_some_and(|version| version != 1)
    {
        format.fail(
            "this release of setter reads only `format = 1`",
            "upgrade setter, or write `format = 1`",
        );
    }
    if let Some(title) = top.get("title")
        && title.text().is_some_and(|text| text.trim().is_empty())
    {
        title.fail("the title is empty", "give the problem a title");
    }
    let titles = top.get("titles").into_iter().flat_map(Value::entries);
    let score_mode = top.get("score-mode");
    problem.about = About {
        title: top.string("title").unwrap_or_default().trim().to_owned(),
        translated_titles: titles
            .filter_map(|title| Some((title.key().to_owned(), title.text()?.to_owned())))
            .collect(),
        authors: top.strings("authors"),
        source: top.string("source"),
        source_url: top.string("source-url"),
        license: top.string("license"),
        uuid: top.string("uuid"),
        score_mode: score_mode.map(|_| chosen(score_mode, &SCORE_MODES)),
    };
    problem.limits = limits(top);
    problem.constants = constants(top.get("constants"));
    problem.unreachable_bounds = top.strings("input.unreachable");
    problem.search.dismissed = top.strings("harden.dismiss");
}

/// In C, a number in quotes is a string, and comparing a number with that still compiles.
pub fn warn_of_quoted_numbers(spec: Spec, problem: &Problem) {
    for entry in spec
        .top
        .get("constants")
        .into_iter()
        .flat_map(Value::entries)
    {
        let (name, text) = (entry.key(), entry.text().unwrap_or_default());
        let is_plain_number = text.parse::<f64>().is_ok_and(f64::is_finite)
            && (!text.starts_with('0') || text.starts_with("0."));
        let takes_it =
            |program: &&Program| program.language.define.is_some() && program.mentions(name);
        if is_plain_number && let Some(program) = problem.programs().find(takes_it) {
            let warning = Diagnostic::warning(format!(
                "`{name}` is in quotes, so {} gets it as a string",
                program.name
            ));
            entry.report(warning.help("remove the quotes if it is a number"));
        }
    }
}

fn limits(top: Value) -> Limits {
    let default = Limits::default();
    let time = |key| top.find(key).and_then(duration);
    let margin = |key| top.find(key)?.number_in(1.0..=100.0);
    Limits {
        time: time("limits.time").unwrap_or(default.time),
        derive_time: None,
        memory: top
            .find("limits.memory")
            .and_then(|value| size(value, MIB))
            .unwrap_or(default.memory),
        output: top
            .find("limits.output")
            .and_then(|value| size(value, 1))
            .unwrap_or(default.output),
        accepted_margin: margin("limits.accepted-margin").unwrap_or(default.accepted_margin),
        too_slow_margin: margin("limits.too-slow-margin").unwrap_or(default.too_slow_margin),
        checker_time: time("limits.checker-time").unwrap_or(default.checker_time),
        generator_time: time("limits.generator-time").unwrap_or(default.generator_time),
    }
}

fn duration(value: Value) -> Option<Duration> {
    let typed = value.scalar()?;
    match units::parse_duration(&typed) {
        Ok(time) if (Duration::from_millis(1)..Duration::from_secs(1000)).contains(&time) => {
            return Some(time);
        }
        Ok(_) => value.fail(
            format!("`{}` cannot be {typed}", value.key()),
            "give at least 1ms and less than 1000s; a bare number is seconds",
        ),
        Err(message) => value.fail(message, "write it like \"2s\""),
    }
    None
}

fn size(value: Value, least: u64) -> Option<u64> {
    let typed = value.scalar()?;
    match units::parse_size(&typed) {
        Ok(size) if (least..=MIB * MIB).contains(&size) => return Some(size),
        Ok(_) => value.fail(
            format!("`{}` cannot be {typed}", value.key()),
            format!("give from {} to 1024 GiB", units::show_size(least)),
        ),
        Err(message) => value.fail(message, "write it like \"256MiB\""),
    }
    None
}

pub fn constants(table: Option<Value>) -> Constants {
    let read = |entry: Value| {
        let name = entry.key();
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word
            || ["seed", "index", "PATH", "HOME", "TMPDIR"].contains(&name)
            || name.starts_with("LD_")
        {
            let error = Diagnostic::error(format!("a constant cannot be called `{name}`"));
            entry.report_key(error.help(
                "use letters, digits and `_`, as in MAX_N, and no name that the system uses",
            ));
        }
        let text = entry.scalar()?;
        if text.contains('\0') {
            entry.fail("a constant cannot hold a zero byte", "remove it");
        }
        let value = match (entry.text(), entry.integer(), entry.number()) {
            (None, Some(_), _) => Constant::Integer(text),
            (None, None, Some(number)) if number.is_finite() => Constant::Decimal(text),
            _ => Constant::Text(text),
        };
        Some((name.to_owned(), value))
    };
    table
        .into_iter()
        .flat_map(Value::entries)
        .filter_map(read)
        .collect()
}
