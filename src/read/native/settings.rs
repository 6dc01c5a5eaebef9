//! The plain settings of a spec: credits, limits, constants and how outputs are judged.

use std::time::Duration;

use super::Spec;
use super::keys::{COMPARISONS, POINTS, PROTOCOLS};
use crate::diagnostic::Diagnostic;
use crate::problem::{
    About, Comparison, Constants, Judging, JuryProgram, Limits, PointsScale, Problem, Protocol,
    SourceFile, Spacing,
};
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
    };
    problem.limits = limits(top);
    problem.constants = constants(top.get("constants"));
    problem.judging = judging(spec);
    problem.search.dismissed = top.strings("harden.dismiss");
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
        Some((name.to_owned(), text))
    };
    table
        .into_iter()
        .flat_map(Value::entries)
        .filter_map(read)
        .collect()
}

fn judging(spec: Spec) -> Judging {
    let output = |key: &str| spec.top.get("output")?.get(key);
    let tolerance = |key| output(key).or(output("tolerance"))?.number_in(0.0..=1e18);
    let spacing = output("compare")
        .and_then(|value| value.choice(COMPARISONS))
        .unwrap_or(0);
    let protocol = output("protocol")
        .and_then(|value| value.choice(PROTOCOLS))
        .unwrap_or(0);
    let protocol = [Protocol::Kattis, Protocol::Testlib][protocol];
    let jury = |key| {
        let program = spec.program(output(key)?)?;
        let protocol = if program.files.iter().any(SourceFile::is_testlib_for_kattis) {
            Protocol::Kattis
        } else {
            protocol
        };
        Some(JuryProgram {
            program,
            protocol,
            args: spec.top.strings("output.args"),
        })
    };

    let (checker, interactor) = (jury("checker"), jury("interactor"));
    let protocol = interactor
        .as_ref()
        .map_or(protocol, |interactor| interactor.protocol);
    let (has_checker, is_interactive) =
        (output("checker").is_some(), output("interactor").is_some());
    let refuse = |value: Option<Value>, message: &str, help: &str| {
        if let Some(value) = value {
            value.report_key(Diagnostic::error(format!("`{}` {message}", value.key())).help(help));
        }
    };
    let has_no_effect = |key: &str, is_default: bool, reason: &str| {
        if let Some(value) = output(key).filter(|_| !is_default) {
            value.report_key(
                Diagnostic::warning(format!("`{key}` has no effect {reason}")).help("remove it"),
            );
        }
    };
    let ignore_case = output("ignore-case")
        .and_then(Value::boolean)
        .unwrap_or(false);
    if has_checker || is_interactive {
        has_no_effect("compare", spacing == 0, "beside a checker or an interactor");
        has_no_effect(
            "ignore-case",
            !ignore_case,
            "beside a checker or an interactor",
        );
    } else {
        has_no_effect(
            "protocol",
            protocol == Protocol::Kattis,
            "without a checker or an interactor",
        );
        for key in ["args", "passes", "points"] {
            refuse(
                output(key),
                "needs a checker or an interactor",
                "add `checker = \"FILE\"`, or remove this key",
            );
        }
    }
    if is_interactive {
        for file in [output("file"), spec.top.find("input.file")] {
            refuse(
                file,
                "cannot be used with an interactor",
                "remove it: solutions talk on stdin and stdout",
            );
        }
        if protocol == Protocol::Kattis {
            refuse(
                output("checker"),
                "cannot follow a Kattis interactor",
                "let the interactor judge, or use `protocol = \"testlib\"` and the stock testlib.h",
            );
        }
    } else if has_checker && protocol == Protocol::Testlib {
        refuse(
            output("passes"),
            "needs an interactor in the testlib protocol",
            "add one, or use the Kattis protocol",
        );
    }

    Judging {
        comparison: Comparison {
            spacing: [Spacing::Tokens, Spacing::Lines, Spacing::Exact][spacing],
            ignore_case,
            absolute_tolerance: tolerance("absolute-tolerance"),
            relative_tolerance: tolerance("relative-tolerance"),
        },
        checker,
        interactor,
        probe: output("probe").and_then(Value::boolean).unwrap_or(true),
        passes: output("passes")
            .and_then(|value| value.number_in(1.0..=100.0))
            .map_or(1, |passes| passes as u32),
        points: [
            PointsScale::FractionOrAbsolute,
            PointsScale::Absolute,
            PointsScale::Percent,
        ][output("points")
            .and_then(|value| value.choice(POINTS))
            .unwrap_or(0)],
        input_file: spec.top.find("input.file").and_then(file_name),
        output_file: output("file").and_then(file_name),
    }
}

fn file_name(value: Value) -> Option<String> {
    let name = value.text()?;
    if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\', '\0']) {
        value.fail(
            format!("`{name}` is not a plain file name"),
            "use a name such as \"input.txt\"",
        );
    }
    Some(name.to_owned())
}
