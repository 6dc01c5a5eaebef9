//! A problem folder for the DMOJ judge, with the texts for its site beside it.

use super::bundle::{self, Wishes};
use super::grading::{Block, Grading};
use super::job::{Job, Part, Planned};
use super::jury::{self, Uniform};
use super::package::Package;
use super::scripts::{self, Judge, ScoreFile};
use super::yaml::{self, Map};
use super::{comparer, extension, graders, names};
use crate::problem::{JuryProgram, Program, SubtaskRule};
use crate::program::config::Imports;
use crate::statement::Form;
use crate::units::show_number;

/// What DMOJ calls a batch.
struct Batch {
    block: Block,
    /// Batches that must be passed, counted from 1.
    requires: Vec<usize>,
    takes_parts: bool,
}

pub fn package(job: &Job) -> Planned<Package> {
    job.refuse_passes()?;
    job.refuse_named_files()?;
    let (problem, grading) = (job.problem, Grading::of(job)?);
    let mut package = Package::default();
    let partner = jury::single_partner(job)?;
    let init = add_judge(job, &grading, partner, &mut package)?
        .maybe("signature_grader", add_grader(job, &mut package)?);
    let stems = names::in_order(problem.tests.iter().map(|test| test.name.as_str()));
    for (stem, case) in stems.iter().zip(job.cases) {
        package.add(format!("tests/{stem}.in"), job.input(&case.input));
        package.add(format!("tests/{stem}.out"), job.output(&case.answer));
    }
    let has_grader = init.get("custom_judge").is_some();
    let listed = batches(job, &grading)?.into_iter().map(|batch| {
        let case = |&test: &usize| {
            let credit = batch
                .takes_parts
                .then(|| format!("points={}", show_number(batch.block.points, 12)));
            let args: Vec<String> = credit
                .into_iter()
                .chain(problem.tests[test].checker_args.iter().cloned())
                .collect();
            Map::new()
                .with("in", format!("tests/{}.in", stems[test]))
                .with("out", format!("tests/{}.out", stems[test]))
                .maybe(
                    "jury_args",
                    (has_grader && !args.is_empty()).then_some(args),
                )
        };
        Map::new()
            .with("points", batch.block.points)
            .with_any("dependencies", batch.requires.clone())
            .with(
                "batched",
                batch.block.tests.iter().map(case).collect::<Vec<_>>(),
            )
    });
    let init = init
        .with("binary_data", true)
        .with("output_limit_length", problem.limits.output)
        .with("test_cases", listed.collect::<Vec<_>>());
    let settings = format!(
        "time limit {} s, memory limit {} KB, {}",
        job.milliseconds() as f64 / 1e3,
        problem.limits.memory / 1024,
        if grading.is_scored() {
            format!(
                "{} points, \"allows partial points\" on",
                show_number(grading.total(), 6)
            )
        } else {
            "\"allows partial points\" off".to_owned()
        }
    );
    let init = yaml::text(&init);
    package.add("init.yml", format!("# Set on the site: {settings}\n{init}"));
    job.warn(format!(
        "DMOJ keeps settings and texts on its site: enter there the {settings}, and the files in site/"
    ));
    add_texts(job, &mut package)?;
    job.leave_out(&[
        Part::Validators,
        Part::Generators,
        Part::Solutions,
        Part::InvalidInputs,
        Part::OutputCases,
        Part::Credits,
    ]);
    Ok(package)
}

/// The code that the site knows a problem by, and the judge its folder.
pub fn code(name: &str) -> String {
    const MAX_CODE: usize = 20;
    names::identifier(name).chars().take(MAX_CODE).collect()
}

/// A failed test without points ends the judging, so batches without points come last.
fn batches(job: &Job, grading: &Grading) -> Planned<Vec<Batch>> {
    let mut batches: Vec<Batch> = Vec::new();
    // The number of each subtask's batch, if passing that is passing the subtask.
    let mut numbers: Vec<Option<usize>> = Vec::new();
    let mut pointless = grading.unscored(job);
    for subtask in &grading.subtasks {
        let takes_parts = grading.gives_parts && subtask.rule != SubtaskRule::AllOrNothing;
        let required = grading.required(subtask);
        let gates: Option<Vec<usize>> =
            required.iter().map(|&other| *numbers.get(other)?).collect();
        if gates.is_none() && takes_parts {
            return job.refuse(format!(
                "`{}` takes parts of points and requires a subtask that DMOJ cannot make it \
                 depend on",
                subtask.name
            ));
        }
        let own = crate::problem::Subtask {
            requires: Vec::new(),
            ..subtask.clone()
        };
        for block in grading.blocks(if gates.is_some() { &own } else { subtask }) {
            match block.points {
                0.0 => pointless.extend(block.tests),
                _ => batches.push(Batch {
                    block,
                    requires: gates.clone().unwrap_or_default(),
                    takes_parts,
                }),
            }
        }
        numbers.push(
            (subtask.rule == SubtaskRule::AllOrNothing && subtask.points > 0.0)
                .then_some(batches.len()),
        );
    }
    pointless.sort_unstable();
    pointless.dedup();
    if !pointless.is_empty() {
        let block = Block {
            points: if grading.is_scored() { 0.0 } else { 100.0 },
            tests: pointless,
        };
        batches.push(Batch {
            block,
            requires: Vec::new(),
            takes_parts: false,
        });
    }
    Ok(batches)
}

/// Adds what judges outputs, and gives the keys of `init.yml` that name it.
fn add_judge(
    job: &Job,
    grading: &Grading,
    partner: Option<&JuryProgram>,
    package: &mut Package,
) -> Planned<Map> {
    let judging = &job.problem.judging;
    let has_test_args = job
        .problem
        .tests
        .iter()
        .any(|test| !test.checker_args.is_empty());
    match (&judging.checker, partner) {
        (None, None) => Ok(bridged(
            &comparer::program(job, &[Uniform::of(job)?.comparison], false)?,
            package,
        )),
        (Some(checker), None)
            if checker.program.language.imports == Imports::C
                && jury::is_plain_testlib(job, checker, grading.gives_parts)
                && !has_test_args
                && !job.options.static_jury =>
        {
            let wishes = Wishes {
                keep_testlib: true,
                ..Wishes::default()
            };
            Ok(bridged(
                &jury::single_file(job, &checker.program, "checker", wishes)?,
                package,
            ))
        }
        (checker, interactor) => {
            let scores = grading.gives_parts.then_some(ScoreFile::Multiplier);
            let judge = Judge {
                checker: checker.as_ref(),
                interactor,
                scores,
                may_be_bare: false,
                hides_headers: checker.is_some() && job.has_headers(),
                args_in_answers: false,
            };
            package.nest("jury", scripts::judge_folder(job, judge)?);
            package.add("grader.py", include_str!("templates/dmoj_grader.py"));
            Ok(Map::new()
                .with("custom_judge", "grader.py")
                .with("jury_interacts", interactor.is_some()))
        }
    }
}

/// DMOJ has one grader with one header, which it builds with a submission in either C or C++.
fn add_grader(job: &Job, package: &mut Package) -> Planned<Option<Map>> {
    let ending = if job.problem.graders.contains_key("cpp") {
        "cpp"
    } else {
        "c"
    };
    let graders = graders::of(job, |own| own == ending)?;
    let Some(grader) = graders.first() else {
        return Ok(None);
    };
    let (header, text) = match &grader.headers[..] {
        [] => ("signature.h", &[][..]),
        [only] => (only.name.as_str(), bundle::bytes_of(only)),
        _ => return job.refuse("its grader has several headers, and DMOJ takes one"),
    };
    let entry = format!("signature.{ending}");
    package.add(&entry, grader.only_source(job)?.bytes.to_vec());
    // DMOJ includes it above each submission, which may include it again.
    package.add(header, [b"#pragma once\n", text].concat());
    graders::warn_of_languages(job, &graders);
    Ok(Some(
        Map::new()
            .with("entry", entry)
            .with("header", header)
            .with("allow_main", true),
    ))
}

/// A testlib checker, which DMOJ builds with the newest C++ that it has.
fn bridged(program: &Program, package: &mut Package) -> Map {
    package.merge(scripts::files_of(program));
    let files: Vec<&str> = program
        .files
        .iter()
        .map(|file| file.name.as_str())
        .collect();
    let args = Map::new()
        .with("files", files)
        .with("lang", "")
        .with("type", "testlib");
    Map::new().with(
        "checker",
        Map::new().with("name", "bridged").with("args", args),
    )
}

fn add_texts(job: &Job, package: &mut Package) -> Planned<()> {
    let problem = job.problem;
    for (kind, documents) in [
        ("statement", &problem.statements),
        ("editorial", &problem.editorials),
    ] {
        for document in documents {
            let rendered = job.render(document, Form::DmojMarkdown)?;
            package.add(
                format!(
                    "site/{kind}.{}.{}",
                    document.language,
                    extension(rendered.format)
                ),
                rendered.bytes,
            );
            package.add_all("site", rendered.files);
        }
    }
    package.nest("site/attachments", job.attachments());
    Ok(())
}
