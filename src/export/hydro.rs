//! A problem for Hydro, in the layout of its own export.

use super::bundle::{self, Adapter, Role, Wishes};
use super::grading::Grading;
use super::job::{Job, Part, Planned};
use super::jury::{self, Uniform};
use super::package::Package;
use super::yaml::Map;
use super::{extension, names};
use crate::problem::{Document, DocumentFormat, JuryProgram, Program, Protocol, SubtaskRule};
use crate::program::config::Imports;
use crate::statement::{self, Form};
use crate::units::MIB;

/// What a judge allows a problem that it does not trust, unless it is told otherwise.
const DEFAULT_CASES: usize = 100;
const DEFAULT_MILLISECONDS: u64 = 60_000;
const DEFAULT_MEMORY: u64 = 512 * MIB;
const MAX_PASSES: u32 = 20;

/// One of Hydro's subtasks.
struct Row {
    points: f64,
    /// Whether each test earns its own points.
    adds: bool,
    /// Rows that must be passed, counted from 1.
    required: Vec<usize>,
    tests: Vec<(usize, f64)>,
}

pub fn package(job: &Job) -> Planned<Package> {
    let (problem, grading) = (job.problem, Grading::of(job)?);
    if grading.counts_parts() {
        return job.refuse(
            "the checker gives parts of a test's points, which Hydro rounds down to whole points",
        );
    }
    let mut data = Package::default();
    let config = Map::new()
        .with(
            "type",
            if problem.judging.interactor().is_some() {
                "interactive"
            } else {
                "default"
            },
        )
        .with("time", format!("{}ms", job.milliseconds()))
        .with(
            "memory",
            format!("{}m", job.mebibytes(problem.limits.memory, "memory")?),
        )
        .maybe("filename", file_stem(job)?)
        .maybe(
            "multi_pass",
            (problem.judging.passes > 1).then_some(u64::from(problem.judging.passes)),
        );
    let mut config = add_judge(job, config, &mut data)?;
    if let Some(validator) = jury::testlib_validator(job)? {
        match add_source(job, &validator, "validator", &mut data) {
            Ok(name) => config.set("validator", name),
            Err(reasons) => job.leave_out_for(&validator, &reasons),
        }
    }
    config.set("subtasks", add_tests(job, &grading, &mut data)?);
    data.add("config.yaml", config);

    let mut package = Package::default();
    package.nest("testdata", data);
    package.nest("additional_file", job.attachments());
    let statements = job.statements();
    add_texts(job, &statements, &mut package)?;
    let id = names::identifier(&problem.name);
    let about = Map::new()
        .with("title", statement::title(problem, &statements[0].language))
        .with(
            "pid",
            if id.starts_with(char::is_alphabetic) {
                id
            } else {
                format!("p{id}")
            },
        )
        .with("tag", Vec::<String>::new());
    package.add("problem.yaml", about);
    job.leave_out(&[
        Part::Generators,
        Part::Solutions,
        Part::InvalidInputs,
        Part::OutputCases,
        Part::Credits,
        Part::OutputLimit,
    ]);
    Ok(package)
}

/// Hydro has one name for both files.
fn file_stem<'a>(job: &Job<'a>) -> Planned<Option<&'a str>> {
    let judging = &job.problem.judging;
    let stem = judging
        .input_file
        .as_deref()
        .and_then(|file| file.strip_suffix(".in"));
    match (&judging.input_file, &judging.output_file, stem) {
        (None, None, _) => Ok(None),
        (_, Some(output), Some(stem))
            if *output == format!("{stem}.out") && judging.interactor().is_none() =>
        {
            Ok(Some(stem))
        }
        _ => job
            .refuse("Hydro lets solutions use files only if they are called NAME.in and NAME.out"),
    }
}

fn add_tests(job: &Job, grading: &Grading, data: &mut Package) -> Planned<Vec<Map>> {
    let stems = names::in_order(job.problem.tests.iter().map(|test| test.name.as_str()));
    for (stem, case) in stems.iter().zip(job.cases) {
        data.add(format!("{stem}.in"), &case.input);
        data.add(format!("{stem}.out"), &case.answer);
    }
    let rows = rows(job, grading);
    if rows.iter().any(|row| row.points == 0.0) && grading.total() < 100.0 - 1e-6 {
        let reason = format!(
            "its points add up to {}, and Hydro would give the rest of 100 to the tests without points",
            grading.total()
        );
        return Err(job
            .refusal(reason)
            .help("make the points add up to 100, or put the samples in a subtask")
            .into());
    }
    warn_of_caps(job, rows.iter().map(|row| row.tests.len()).sum());
    let subtask = |(index, row): (usize, Row)| {
        let case = |&(test, points): &(usize, f64)| {
            let files = Map::new()
                .with("input", format!("{}.in", stems[test]))
                .with("output", format!("{}.out", stems[test]));
            files.maybe("score", row.adds.then_some(padded(points)))
        };
        Map::new()
            .with("id", index + 1)
            .with("score", padded(row.points))
            // Hydro skips the tests of a minimum that stands at 0.
            .with(
                "type",
                if row.adds || row.points == 0.0 {
                    "sum"
                } else {
                    "min"
                },
            )
            .with_any("if", row.required.clone())
            .with("cases", row.tests.iter().map(case).collect::<Vec<_>>())
    };
    Ok(rows.into_iter().enumerate().map(subtask).collect())
}

/// Hydro adds points as binary fractions, and then cuts the total down to hundredths. Points that
/// such a fraction cannot hold get a billionth more, so that no total falls just short.
fn padded(points: f64) -> f64 {
    if (points * 1024.0).fract() == 0.0 {
        points
    } else {
        ((points * 1e9).round() + 1.0) / 1e9
    }
}

/// The tests that are in no subtask, and then the subtasks.
fn rows(job: &Job, grading: &Grading) -> Vec<Row> {
    let mut rows = Vec::new();
    let tests: Vec<_> = grading
        .unscored(job)
        .into_iter()
        .map(|test| (test, 0.0))
        .collect();
    if !tests.is_empty() {
        let points = if grading.is_scored() { 0.0 } else { 100.0 };
        rows.push(Row {
            points,
            adds: false,
            required: Vec::new(),
            tests,
        });
    }
    let first_id = rows.len() + 1;
    for (index, subtask) in grading.subtasks.iter().enumerate() {
        let (required, tests) = grading.without_repeats(index);
        let required = required.iter().map(|other| other + first_id).collect();
        rows.push(Row {
            points: subtask.points,
            adds: subtask.rule == SubtaskRule::Sum,
            required,
            tests,
        });
    }
    rows
}

fn warn_of_caps(job: &Job, cases: usize) {
    let caps = [
        (cases > DEFAULT_CASES, "testcases_max"),
        (
            cases as u64 * job.milliseconds() > DEFAULT_MILLISECONDS,
            "total_time_limit",
        ),
        (job.problem.limits.memory > DEFAULT_MEMORY, "memoryMax"),
    ];
    let passed: Vec<&str> = caps
        .iter()
        .filter(|(is_passed, _)| *is_passed)
        .map(|&(_, name)| name)
        .collect();
    if !passed.is_empty() {
        job.warn(format!(
            "the problem is larger than a Hydro judge allows by default; raise its {}",
            passed.join(", ")
        ));
    }
}

fn add_judge(job: &Job, config: Map, data: &mut Package) -> Planned<Map> {
    let uniform = Uniform::of(job)?;
    let Some((judge, role)) = uniform.single(job)? else {
        let name = "checker.cc.cc14o2";
        data.add(name, jury::comparer_text(uniform.comparison, false));
        return Ok(config.with("checker_type", "testlib").with("checker", name));
    };
    let has_passes = job.problem.judging.passes > 1;
    if has_passes {
        check_passes(job, judge)?;
    }
    let name = if role == Role::Interactor {
        "interactor"
    } else {
        "checker"
    };
    let is_static = job.options.static_jury && jury::is_compiled(&judge.program);
    let adapter = Adapter {
        feedback_here: has_passes,
        fails_silently: role == Role::Checker,
        ..jury::adapter(job, judge, role, None)
    };
    let is_plain = jury::is_plain_testlib(judge, Grading::of(job)?.gives_parts);
    let wishes = Wishes {
        constants: None,
        adapter: (!is_plain).then_some(&adapter),
        keep_testlib: !is_static && jury::has_stock_testlib(judge),
    };
    let program = jury::single_file(job, &judge.program, name, wishes)?;
    let config = config.maybe("checker_type", (role == Role::Checker).then_some("testlib"));
    if !is_static {
        jury::warn_of_rustc(job, &program);
        return Ok(config.with(name, add_source(job, &program, name, data)?));
    }
    data.add_executable(format!("{name}.bin"), jury::static_binary(job, &program)?);
    data.add(
        format!("{name}.c"),
        format!(
            "#define PROGRAM \"./{name}.bin\"\n{}",
            include_str!("templates/launcher.c")
        ),
    );
    Ok(config
        .with(name, format!("{name}.c"))
        .with("judge_extra_files", vec![format!("{name}.bin")]))
}

fn check_passes(job: &Job, judge: &JuryProgram) -> Planned<()> {
    let keeps_state =
        judge.program.mentions("state.txt") || bundle::uses_library(&judge.program, "validators");
    if judge.protocol == Protocol::Testlib {
        return job.refuse("its passes follow Polygon's protocol, which Hydro lacks");
    } else if job.problem.judging.passes > MAX_PASSES {
        return job.refuse(format!("Hydro allows at most {MAX_PASSES} passes"));
    } else if !keeps_state {
        let reason = format!(
            "between passes Hydro keeps only the feedback file state.txt, which {} does not use",
            judge.program.name
        );
        return job.refuse(reason);
    }
    job.warn(
        "Hydro lets a solution read state.txt, in which the jury keeps its notes between passes",
    );
    Ok(())
}

/// Adds a program under the name that selects a compiler which takes and optimises it, and gives
/// that name. Hydro brings its own `testlib.h`.
fn add_source(job: &Job, program: &Program, stem: &str, data: &mut Package) -> Planned<String> {
    let language = match (program.language.imports, program.language.id.as_str()) {
        (Imports::Rust, _) => match job.check_compiles(program, Some("2015")) {
            Ok(()) => "rs",
            Err(error) => {
                let reason = format!(
                    "Hydro builds Rust as edition 2015, in which {} does not compile\n{error}",
                    program.name
                );
                return Err(job
                    .refusal(reason)
                    .help("pass --static to ship it as a static binary")
                    .into());
            }
        },
        (Imports::C, "c") => "c",
        (Imports::C, _) if job.check_compiles(program, Some("c++14")).is_ok() => "cc.cc14o2",
        (Imports::C, _) => "cc.cc20o2",
        (_, "python" | "pypy") => "py.py3",
        _ => {
            return job.refuse(format!(
                "{} is in {}, which is not known to work as a jury program on Hydro",
                program.name, program.language.name
            ));
        }
    };
    let name = format!("{stem}.{language}");
    // Hydro has no entry for C that optimises.
    let head: &[u8] = if language == "c" {
        b"#pragma GCC optimize(\"O2\")\n"
    } else {
        b""
    };
    data.add(&name, [head, &program.entry().bytes].concat());
    Ok(name)
}

fn add_texts(job: &Job, statements: &[Document], package: &mut Package) -> Planned<()> {
    let statements = statements.iter().map(|document| match statements {
        [_] => ("problem".to_owned(), document),
        _ => (
            format!("problem_{}", document.language.replace('-', "_")),
            document,
        ),
    });
    let editorials = job
        .problem
        .editorials
        .iter()
        .map(|document| (format!("solution/{}", document.language), document));
    for (stem, document) in statements.chain(editorials) {
        let is_statement = stem.starts_with("problem");
        let rendered = job.render_linking(document, Form::Markdown, "file://")?;
        let file = format!("{stem}.{}", extension(rendered.format));
        match rendered.format {
            DocumentFormat::Pdf if is_statement => {
                package.add(format!("{stem}.md"), format!("@[PDF](file://{file})\n"));
                package.add(format!("additional_file/{file}"), rendered.bytes);
            }
            DocumentFormat::Pdf => job.leave_out(&[Part::Editorial]),
            _ => package.add(format!("{stem}.md"), rendered.bytes),
        }
        if !is_statement && !rendered.files.is_empty() {
            job.warn(
                "the editorial's images are left out, as Hydro would offer them to contestants",
            );
            continue;
        }
        package.add_all("additional_file", rendered.files);
    }
    Ok(())
}
