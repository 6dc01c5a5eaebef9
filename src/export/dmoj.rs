//! A problem folder for the DMOJ judge, with the texts for its site beside it.

use super::bundle::{self, Wishes};
use super::grading::{Block, Grading};
use super::job::{Job, Part, Planned};
use super::jury::{self, Uniform};
use super::package::Package;
use super::scripts::{self, Judge, ScoreFile};
use super::yaml::{self, Map};
use super::{comparer, extension, graders, names};
use crate::problem::{JuryProgram, SubtaskRule};
use crate::program::Program;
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
    let mut listed = Vec::new();
    for batch in batches(job, &grading)? {
        let mut cases = Vec::new();
        for &test in &batch.block.tests {
            let mut args = problem.tests[test].checker_args.clone();
            if batch.takes_parts {
                args.insert(0, format!("points={}", show_number(batch.block.points, 12)));
            }
            let case = Map::new()
                .with("in", format!("tests/{}.in", stems[test]))
                .with("out", format!("tests/{}.out", stems[test]));
            cases.push(case.with_any("jury_args", if has_grader { args } else { Vec::new() }));
        }
        let keys = Map::new().with("points", batch.block.points);
        let keys = keys.with_any("dependencies", batch.requires);
        listed.push(keys.with("batched", cases));
    }
    let init = init
        .with("binary_data", true)
        .with("output_limit_length", problem.limits.output)
        .with("test_cases", listed);
    let (seconds, memory) = (job.seconds(), problem.limits.memory / 1024);
    let mut settings = format!("time limit {seconds} s, memory limit {memory} KB, ");
    if grading.is_scored() {
        let total = show_number(grading.total(), 6);
        settings += &format!("{total} points, \"allows partial points\" on");
    } else {
        settings += "\"allows partial points\" off";
    }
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
            points: grading.unscored_points(),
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
    let mut tests = job.problem.tests.iter();
    let has_test_args = tests.any(|test| !test.checker_args.is_empty());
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
            let program = jury::single_file(job, &checker.program, "checker", wishes)?;
            Ok(bridged(&program, package))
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
    let keys = Map::new().with("entry", entry).with("header", header);
    Ok(Some(keys.with("allow_main", true)))
}

/// A testlib checker, which DMOJ builds with the newest C++ that it has.
fn bridged(program: &Program, package: &mut Package) -> Map {
    package.merge(scripts::files_of(program));
    let files: Vec<&str> = program.files.iter().map(|file| &*file.name).collect();
    let args = Map::new()
        .with("files", files)
        .with("lang", "")
        .with("type", "testlib");
    let checker = Map::new().with("name", "bridged").with("args", args);
    Map::new().with("checker", checker)
}

fn add_texts(job: &Job, package: &mut Package) -> Planned<()> {
    let problem = job.problem;
    for (kind, documents) in [
        ("statement", &problem.statements),
        ("editorial", &problem.editorials),
    ] {
        for document in documents {
            let rendered = job.render(document, Form::DmojMarkdown)?;
            let (language, ending) = (&document.language, extension(rendered.format));
            package.add(format!("site/{kind}.{language}.{ending}"), rendered.bytes);
            package.add_all("site", rendered.files);
        }
    }
    package.nest("site/attachments", job.attachments());
    Ok(())
}
