//! A problem for Hydro, in the layout of its own export.

mod programs;

use super::bundle::Role;
use super::grading::Grading;
use super::job::{Job, Part, Planned};
use super::package::Package;
use super::yaml::Map;
use super::{extension, jury, names};
use crate::problem::{Communication, Document, DocumentFormat, SubtaskRule, Task};
use crate::statement::{self, Form};
use crate::units::{MIB, show_number};

/// What a judge allows a problem that it does not trust, unless it is told otherwise.
const DEFAULT_CASES: usize = 100;
const DEFAULT_MILLISECONDS: u64 = 60_000;
const DEFAULT_MEMORY: u64 = 512 * MIB;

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
    let of_type = |name: &str| Map::new().with("type", name);
    let (mut processes, mut names_outputs) = (1, false);
    let (kind, role) = match &problem.judging.task {
        Task::Batch => (
            of_type("default").maybe("filename", file_stem(job)?),
            Role::Checker,
        ),
        Task::Interactive(_) => {
            job.refuse_named_files()?;
            (of_type("interactive"), Role::Interactor)
        }
        Task::OutputOnly => {
            job.warn("on Hydro, contestants hand in a zip with output_0.txt for input_000.txt, and so on");
            names_outputs = true;
            let keys = of_type("submit_answer").with("subType", "multi");
            (keys.with("filename", "output_#.txt"), Role::Checker)
        }
        Task::Communication(communication) => {
            check_communication(job, &grading, communication)?;
            processes = communication.processes;
            (
                of_type("communication").with("num_processes", processes),
                Role::Manager,
            )
        }
    };
    let memory = job.mebibytes(problem.limits.memory, "memory")?;
    let passes = problem.judging.passes;
    let mut config = kind
        .with("time", format!("{}ms", job.milliseconds()))
        .with("memory", format!("{memory}m"))
        .maybe("multi_pass", (passes > 1).then_some(passes))
        .and(programs::add_judge(job, role, &mut data)?)
        .and(programs::add_graders(job, &mut data)?);
    if let Some(validator) = jury::testlib_validator(job)? {
        match programs::add_source(job, &validator, "validator", &mut data) {
            Ok(name) => config.set("validator", name),
            Err(reasons) => job.leave_out_for(&validator, &reasons),
        }
    }
    let subtasks = add_tests(job, &grading, processes, names_outputs, &mut data)?;
    config.set("subtasks", subtasks);
    data.add("config.yaml", config);

    let mut package = Package::default();
    package.nest("testdata", data);
    package.nest("additional_file", job.attachments());
    let statements = job.statements();
    add_texts(job, &statements, &mut package)?;
    let mut id = names::identifier(&problem.name);
    if !id.starts_with(char::is_alphabetic) {
        id.insert(0, 'p');
    }
    let about = Map::new()
        .with("title", statement::title(problem, &statements[0].language))
        .with("pid", id)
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

fn check_communication(job: &Job, grading: &Grading, communication: &Communication) -> Planned<()> {
    jury::require_streams(job, communication)?;
    let mut tests = grading.subtasks.iter().flat_map(|subtask| &subtask.tests);
    if let Some(&(test, points)) = tests.find(|(_, points)| points.fract() != 0.0) {
        return job.refuse(format!(
            "{} is worth {} points, and Hydro rounds a manager's points down to a whole number",
            job.problem.tests[test].name,
            show_number(points, 3)
        ));
    }
    if communication.processes > 1 {
        job.warn(
            "Hydro holds each copy of a solution to the time limit, and not all copies together",
        );
    }
    Ok(())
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
        (_, Some(output), Some(stem)) if *output == format!("{stem}.out") => Ok(Some(stem)),
        _ => job
            .refuse("Hydro lets solutions use files only if they are called NAME.in and NAME.out"),
    }
}

/// If `names_outputs`, a test's id is its place among the tests, by which Hydro finds its output.
fn add_tests(
    job: &Job,
    grading: &Grading,
    processes: u32,
    names_outputs: bool,
    data: &mut Package,
) -> Planned<Vec<Map>> {
    let stems = names::in_order(job.problem.tests.iter().map(|test| test.name.as_str()));
    for (stem, case) in stems.iter().zip(job.cases) {
        data.add(format!("{stem}.in"), job.input(&case.input));
        data.add(format!("{stem}.out"), job.output(&case.answer));
    }
    let rows = rows(job, grading);
    if rows.iter().any(|row| row.points == 0.0) && grading.total() < 100.0 - 1e-6 {
        let reason = format!(
            "its points add up to {}, and Hydro would give the rest of 100 to the tests without points",
            grading.total()
        );
        let help = "make the points add up to 100, or put the samples in a subtask";
        return job.refuse_with(reason, help);
    }
    warn_of_caps(job, rows.iter().map(|row| row.tests.len()).sum(), processes);
    let subtask = |(index, row): (usize, Row)| {
        let case = |&(test, points): &(usize, f64)| {
            let files = Map::new()
                .maybe("id", names_outputs.then_some(test))
                .with("input", format!("{}.in", stems[test]))
                .with("output", format!("{}.out", stems[test]));
            files.maybe("score", row.adds.then_some(padded(points)))
        };
        // Hydro skips the tests of a minimum that stands at 0.
        let is_sum = row.adds || row.points == 0.0;
        Map::new()
            .with("id", index + 1)
            .with("score", padded(row.points))
            .with("type", if is_sum { "sum" } else { "min" })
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
    let (mut rows, unscored) = (Vec::new(), grading.unscored(job));
    if !unscored.is_empty() {
        rows.push(Row {
            points: grading.unscored_points(),
            adds: false,
            required: Vec::new(),
            tests: unscored.into_iter().map(|test| (test, 0.0)).collect(),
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

fn warn_of_caps(job: &Job, cases: usize, processes: u32) {
    let total_time = cases as u64 * u64::from(processes) * job.milliseconds();
    let caps = [
        (cases > DEFAULT_CASES, "testcases_max"),
        (total_time > DEFAULT_MILLISECONDS, "total_time_limit"),
        (job.problem.limits.memory > DEFAULT_MEMORY, "memoryMax"),
    ];
    let passed: Vec<&str> = caps.iter().filter(|cap| cap.0).map(|cap| cap.1).collect();
    if !passed.is_empty() {
        job.warn(format!(
            "the problem is larger than a Hydro judge allows by default; raise its {}",
            passed.join(", ")
        ));
    }
}

fn add_texts(job: &Job, statements: &[Document], package: &mut Package) -> Planned<()> {
    for (index, document) in statements.iter().chain(&job.problem.editorials).enumerate() {
        let is_statement = index < statements.len();
        let stem = match statements {
            _ if !is_statement => format!("solution/{}", document.language),
            [_] => "problem".to_owned(),
            _ => format!("problem_{}", document.language.replace('-', "_")),
        };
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
