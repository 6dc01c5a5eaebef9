//! A task for CMS, in the layout of its `italy_yaml` loader.

use regex::bytes::Regex;

use super::bundle::{self, Adapter, Role, Wishes};
use super::graders::{self, Flat};
use super::grading::{Block, Grading, has_decimals};
use super::job::{Job, Part, Planned};
use super::jury::{self, Uniform};
use super::package::Package;
use super::yaml::{Map, Value};
use super::{comparer, names};
use crate::formats::cms::{SCORE_MODES, USER_IO};
use crate::formats::word_for;
use crate::problem::{
    Comparison, DocumentFormat, Protocol, ScoreMode, Spacing, Task, spoken_language,
};
use crate::program::SourceFile;
use crate::statement::{self, Form};

/// CMS rounds each group's score to the task's precision before it adds them up.
const MAX_DECIMALS: u32 = 6;

pub fn package(job: &Job) -> Planned<Package> {
    job.refuse_passes()?;
    let (problem, mut grading) = (job.problem, Grading::of(job)?);
    let mut package = Package::default();
    let mut attachments = job.attachments();
    let user_io = |uses_fifos| Map::new().with("user_io", word_for(&USER_IO, uses_fifos));
    let (kind, role) = match &problem.judging.task {
        Task::Batch => (Map::new(), Role::Checker),
        Task::OutputOnly => {
            // CMS attaches the inputs by itself.
            attachments = job.own_attachments();
            (Map::new().with("output_only", true), Role::Checker)
        }
        Task::Interactive(_) => (user_io(false), Role::Interactor),
        Task::Communication(communication) => {
            let keys = Map::new()
                .with("num_processes", communication.processes)
                .and(user_io(communication.uses_fifos));
            (keys, Role::Manager)
        }
    };
    add_judge(job, &grading, role, &mut package)?;
    let grader = match role {
        Role::Checker => "grader",
        _ => "stub",
    };
    add_graders(job, grader, &mut package)?;
    let language = add_statements(job, &mut package)?;
    for (index, case) in job.cases.iter().enumerate() {
        package.add(format!("input/input{index}.txt"), job.input(&case.input));
        let answer = job.output(&case.answer);
        package.add(format!("output/output{index}.txt"), answer);
    }
    package.nest("att", attachments);
    add_solutions(job, &mut package)?;
    grading.round_to(MAX_DECIMALS);
    let blocks = blocks(job, &grading);
    package.score_decimals = decimals(&grading, &blocks);
    let score_mode = match problem.about.score_mode {
        Some(mode) => mode,
        None if grading.is_scored() => ScoreMode::MaxSubtask,
        None => ScoreMode::Max,
    };
    let judging = &problem.judging;
    let parameters: Vec<_> = blocks.iter().map(parameter).collect();
    let memory = job.mebibytes(problem.limits.memory, "memory")?;
    let task = Map::new()
        .with("name", names::of_task(problem))
        .with("title", statement::title(problem, &language))
        .with("primary_language", language)
        .with("time_limit", job.seconds())
        .with("memory_limit", memory)
        .with("infile", judging.input_file.as_deref().unwrap_or(""))
        .with("outfile", judging.output_file.as_deref().unwrap_or(""))
        .and(kind)
        .with("token_mode", "disabled")
        .with("score_mode", word_for(&SCORE_MODES, score_mode))
        .with("score_precision", package.score_decimals)
        .with("public_testcases", "all")
        .with("n_input", job.cases.len())
        .with("score_type", "GroupMin")
        .with("score_type_parameters", parameters);
    package.add("task.yaml", task);
    job.leave_out(&[
        Part::Validators,
        Part::Generators,
        Part::Editorial,
        Part::InvalidInputs,
        Part::OutputCases,
        Part::Credits,
        Part::OutputLimit,
    ]);
    Ok(package)
}

/// The fewest decimals that hold every score.
fn decimals(grading: &Grading, blocks: &[Block]) -> u32 {
    if grading.counts_parts() {
        return MAX_DECIMALS;
    }
    let holds_all = |&decimals: &u32| blocks.iter().all(|own| has_decimals(own.points, decimals));
    (0..MAX_DECIMALS).find(holds_all).unwrap_or(MAX_DECIMALS)
}

fn blocks(job: &Job, grading: &Grading) -> Vec<Block> {
    let (points, tests) = (grading.unscored_points(), grading.unscored(job));
    let mut blocks = Vec::new();
    if !tests.is_empty() {
        blocks.push(Block { points, tests });
    }
    for subtask in &grading.subtasks {
        blocks.extend(grading.blocks(subtask));
    }
    blocks
}

/// A pattern over the tests' numbers, which lets groups share tests.
fn parameter(block: &Block) -> Vec<Value> {
    let numbers = Vec::from_iter(block.tests.iter().map(|test| format!("{test:03}")));
    let pattern = format!("^({})$", numbers.join("|"));
    vec![block.points.into(), pattern.into()]
}

fn add_judge(job: &Job, grading: &Grading, role: Role, package: &mut Package) -> Planned<()> {
    let uniform = Uniform::of(job)?;
    let Some(judge) = uniform.single(job, role)? else {
        let its_own = Comparison {
            spacing: Spacing::Lines,
            ..Comparison::default()
        };
        if uniform.comparison != its_own {
            let comparer = comparer::program(job, &[uniform.comparison], true)?;
            package.add_executable("check/checker", jury::static_binary(job, &comparer)?);
            package.add("check/checker.cpp", comparer.entry().bytes.to_vec());
        }
        return Ok(());
    };
    let name = if role == Role::Checker {
        "checker"
    } else {
        "manager"
    };
    if role == Role::Interactor {
        job.refuse_named_files()?;
        if let Some(case) = job.cases.iter().find(|case| !case.answer.is_empty()) {
            let reason = format!(
                "{} has an answer file, and CMS gives the interactor only the input",
                case.name
            );
            return job.refuse_with(reason, "move what the interactor needs into the input");
        }
    }
    let adapter = Adapter {
        cms: true,
        keeps_stderr: judge.protocol == Protocol::Cms,
        ..jury::adapter(job, judge, role, grading.uniform_worth(job)?)
    };
    let has_headers = adapter.input_header + adapter.output_header > 0;
    let is_plain = judge.protocol == Protocol::Cms
        && !(adapter.whole || has_headers)
        && judge.args.is_empty()
        && bundle::is_supported(&judge.program);
    let wishes = Wishes {
        adapter: (!is_plain).then_some(&adapter),
        ..Wishes::default()
    };
    let program = jury::single_file(job, &judge.program, name, wishes)?;
    let source = program.entry();
    if jury::is_compiled(&program) {
        package.add_executable(format!("check/{name}"), jury::static_binary(job, &program)?);
        package.add(format!("check/{}", source.name), source.bytes.to_vec());
    } else {
        job.warn(format!(
            "{} goes as a script, so CMS's workers need /usr/bin/python3",
            program.name
        ));
        // In place of its own first line, as an encoding must be named within the first two.
        let own = match source.bytes.strip_prefix(b"#!") {
            Some(rest) => rest
                .splitn(2, |&byte| byte == b'\n')
                .nth(1)
                .unwrap_or_default(),
            None => &source.bytes,
        };
        let script = [b"#!/usr/bin/python3\n", own].concat();
        package.add_executable(format!("check/{name}"), script);
    }
    Ok(())
}

/// CMS builds `sol/STEM.EXT` with each submission in that language, and gives both the headers.
fn add_graders(job: &Job, stem: &str, package: &mut Package) -> Planned<()> {
    let graders = graders::of(job, |_| true)?;
    for grader in &graders {
        let (source, language) = (grader.only_source(job)?, &grader.language.name);
        let mut text = source.bytes.to_vec();
        if grader.ending == "java" {
            text = starting_in_class(grader, source, stem);
        }
        package.add(format!("sol/{stem}.{}", grader.ending), text);
        for header in &grader.headers {
            if !header.name.ends_with(".h") {
                return job.refuse(format!(
                    "the grader in {language} needs {}, and CMS takes only headers that end in .h",
                    header.name
                ));
            }
            package.add(format!("sol/{}", header.name), header.bytes.to_vec());
        }
    }
    graders::warn_of_languages(job, &graders);
    Ok(())
}

/// A Java grader as the file `CLASS.java`, as CMS starts that class and takes no second file.
fn starting_in_class(grader: &Flat, source: &SourceFile, class: &str) -> Vec<u8> {
    let Some(launcher) = grader.java_launcher(source, class) else {
        return source.bytes.to_vec();
    };
    // Only the class that a file is named after may be public.
    let own = regex::escape(&grader.class(source));
    let public = Regex::new(&format!(r"\bpublic\s+((?:\w+\s+)*?class\s+{own}\b)"));
    let private = public
        .expect("a valid pattern")
        .replace_all(&source.bytes, b"$1");
    [&private[..], b"\n", launcher.as_bytes()].concat()
}

/// Adds the statements, and gives the code of the main one's language.
fn add_statements(job: &Job, package: &mut Package) -> Planned<String> {
    let mut statements = job.statements();
    let main = statements[0].language.split(['-', '_']).next();
    let main = main.unwrap_or("en").to_owned();
    let (count, mut seen) = (statements.len(), Vec::new());
    let knows_main = spoken_language(&main).is_some();
    statements.retain(|document| {
        let spoken = spoken_language(&document.language);
        let is_kept =
            seen.is_empty() || (knows_main && spoken.is_some() && !seen.contains(&spoken));
        seen.push(spoken);
        is_kept
    });
    if statements.len() < count {
        job.warn("some translations of the statement are left out, as CMS has no name for their languages");
    }
    for document in &statements {
        let rendered = job.render(document, Form::Pdf)?;
        if rendered.format != DocumentFormat::Pdf {
            return job.refuse(format!(
                "CMS needs a PDF statement, and none can be made of {}",
                document.path.display()
            ));
        }
        let name = spoken_language(&document.language).filter(|_| statements.len() > 1);
        package.add(
            format!("statement/{}.pdf", name.unwrap_or("statement")),
            rendered.bytes,
        );
    }
    Ok(main)
}

/// CMS runs none of them, but wants the folder of an interactive task.
fn add_solutions(job: &Job, package: &mut Package) -> Planned<()> {
    let mut unique = names::Unique::default();
    // The first two would be built with every submission. By the third, tools know the reference.
    for reserved in ["grader", "stub", "solution"] {
        unique.take(reserved, "");
    }
    for judged in &job.judged {
        let program = job.solution(judged.solution, Some("2015"))?;
        let stem = if job.main_solution() == Some(judged.index) && !program.is_outputs() {
            "solution".to_owned()
        } else {
            unique.take(&names::of_program(&program), "")
        };
        match &program.files[..] {
            [only] if !program.is_outputs() => package.add(
                format!("sol/{stem}{}", names::split(&only.name).1),
                only.bytes.to_vec(),
            ),
            _ => package.nest(&format!("sol/{stem}"), super::scripts::files_of(&program)),
        }
    }
    job.warn(
        "CMS does not judge the solutions in sol/, and has no place for their expected verdicts",
    );
    Ok(())
}
