//! A full Polygon package, as Polygon itself writes one for Linux.

mod programs;
mod self_tests;
mod statements;
mod testset;
mod xml;

use xml::{Element, element};

use super::grading::{Grading, has_decimals};
use super::job::{Job, Part, Planned};
use super::jury::Uniform;
use super::package::Package;
use super::{Member, names};
use crate::problem::{Protocol, SubtaskRule, Task};

const DECIMALS: u32 = 2;
const MAX_RUNS: u32 = 2;

pub fn package(job: &Job) -> Planned<Package> {
    let (problem, judging) = (job.problem, &job.problem.judging);
    let (mut grading, uniform) = (Grading::of(job)?, Uniform::of(job)?);
    check_limits(job, &grading)?;
    let interactor = match &judging.task {
        Task::Batch => None,
        Task::Interactive(_) => uniform.partner.as_ref(),
        Task::OutputOnly => return job.refuse_task("an output-only task", "cms and hydro"),
        Task::Communication(_) => return job.refuse_task("a communication task", "cms and hydro"),
    };
    if judging.passes > MAX_RUNS {
        return job.refuse(format!(
            "Polygon runs a solution at most {MAX_RUNS} times on a test"
        ));
    }
    if judging.passes > 1 && interactor.is_none_or(|own| own.protocol != Protocol::Testlib) {
        return job.refuse(
            "its passes follow the Kattis protocol, and Polygon has only a testlib interactor \
             that is run again",
        );
    }
    let mut subtasks = grading.subtasks.iter();
    if let Some(subtask) = subtasks.find(|own| own.rule == SubtaskRule::Min) {
        return job.refuse(format!(
            "`{}` earns the lowest share of its tests, and Polygon's groups add up or are all or \
             nothing",
            subtask.name
        ));
    }
    let mut package = Package::default();
    let programs = programs::add(job, &grading, &uniform, &mut package)?;
    if grading.round_to(DECIMALS) {
        job.warn(
            "Polygon keeps two decimals, so some tests get up to 0.01 points more or less; each \
             subtask still adds up",
        );
    }
    let testset = testset::add(job, &grading, &programs.generators, &mut package)?;
    let documents = statements::add(job, &mut package)?;
    package.examples = job.samples.iter().map(|own| own.name.clone()).collect();
    let attachments = job.attachments();
    let listed = attachments
        .files()
        .map(|(name, _)| element("file").with("path", format!("files/attachments/{name}")));
    let lists = [
        element("resources").children(programs.resources),
        element("attachments").children(listed),
        element("executables").children(programs.executables),
    ];
    let files = element("files").children(lists.into_iter().filter_map(Element::if_filled));
    package.nest("files/attachments", attachments);
    let judging = element("judging")
        .with("input-file", judging.input_file.as_deref().unwrap_or(""))
        .with("output-file", judging.output_file.as_deref().unwrap_or(""))
        .maybe("run-count", (judging.passes > 1).then_some(judging.passes))
        .maybe(
            "treat-points-from-checker-as-percent",
            programs.gives_percent.then_some(true),
        )
        .child(testset);
    let root = element("problem")
        .with("revision", 1)
        .with("short-name", short_name(&problem.name));
    package.add(
        "problem.xml",
        root.children(documents)
            .children([judging, files, programs.assets])
            .document(),
    );
    job.leave_out(&[Part::Credits, Part::OutputLimit]);
    Ok(package)
}

/// Refuses what Polygon's site would not take.
fn check_limits(job: &Job, grading: &Grading) -> Planned<()> {
    let mut refusals = Vec::new();
    let time = job.milliseconds();
    if !(250..=15_000).contains(&time) || !time.is_multiple_of(50) {
        let reason = format!(
            "the time limit is {time} ms, and Polygon takes 250 to 15000 ms in steps of 50"
        );
        let nearest = time.next_multiple_of(50).clamp(250, 15_000);
        refusals.push(
            job.refusal(reason)
                .help(format!("the nearest is {nearest} ms")),
        );
    }
    let memory = job.mebibytes(job.problem.limits.memory, "memory")?;
    if !(4..=1024).contains(&memory) {
        let reason = format!("the memory limit is {memory} MiB, and Polygon takes 4 to 1024 MiB");
        refusals.push(job.refusal(reason).help("set a memory limit in that range"));
    }
    for subtask in &grading.subtasks {
        if !has_decimals(subtask.points, DECIMALS) {
            refusals.push(job.refusal(format!(
                "`{}` has {} points, and Polygon keeps two decimals",
                subtask.name, subtask.points
            )));
        }
    }
    if refusals.is_empty() {
        Ok(())
    } else {
        Err(refusals)
    }
}

/// Lower-case letters, digits and dashes.
pub fn short_name(name: &str) -> String {
    names::stem(name).to_ascii_lowercase().replace('_', "-")
}

pub fn contest_xml(title: &str, members: &[Member]) -> String {
    let name = element("name")
        .with("language", "english")
        .with("value", title);
    let problem = |member: &Member| {
        element("problem")
            .with("index", &member.letter)
            .with("url", format!("problems/{}", member.folder))
    };
    element("contest")
        .child(element("names").child(name))
        .child(element("problems").children(members.iter().map(problem)))
        .document()
}
