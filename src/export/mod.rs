//! Turns verified problems into packages that other judges take, and judge as we do.
//!
//! Each target plans a [`Package`] or refuses the problem. What would change a verdict or a score
//! is a refusal; what is only left out is a warning. Nothing here runs a program: the caller brings
//! the results of all runs, and a way to compile.

mod bundle;
mod cms;
mod comparer;
mod contest;
mod dmoj;
mod graders;
mod grading;
mod hydro;
mod job;
mod judged;
mod jury;
mod kattis;
mod names;
mod package;
mod polygon;
mod scripts;
mod sources;
mod write;
mod yaml;

use std::fmt;

pub use contest::{Member, assemble, members};
pub use job::Material;
pub use package::{Body, Package};
pub use write::Destination;

use crate::diagnostic::Diagnostic;
use crate::problem::DocumentFormat;
use job::{Job, Planned};
use kattis::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Target {
    /// Kattis and ICPC, format 2025-09
    Kattis,
    /// Kattis and ICPC, the legacy format
    KattisLegacy,
    /// DOMjudge 8.3 to 10
    Domjudge,
    /// A full Polygon package, for Codeforces and its importers
    Polygon,
    /// CMS, for its italy_yaml loader
    Cms,
    /// A problem folder for the DMOJ judge
    Dmoj,
    /// Hydro's own import format
    Hydro,
}

/// The oldest DOMjudge that a package is for.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, clap::ValueEnum)]
pub enum DomjudgeVersion {
    #[value(name = "8.3", alias = "8")]
    V8,
    #[value(name = "9.0", alias = "9")]
    V9,
    #[value(name = "10", alias = "10.0")]
    V10,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub target: Target,
    pub domjudge: DomjudgeVersion,
    /// Ship a compiled checker or interactor as a static binary.
    pub static_jury: bool,
}

impl Target {
    pub fn name(self) -> &'static str {
        match self {
            Target::Kattis => "kattis",
            Target::KattisLegacy => "kattis-legacy",
            Target::Domjudge => "domjudge",
            Target::Polygon => "polygon",
            Target::Cms => "cms",
            Target::Dmoj => "dmoj",
            Target::Hydro => "hydro",
        }
    }
}

impl fmt::Display for DomjudgeVersion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            DomjudgeVersion::V8 => "8.3",
            DomjudgeVersion::V9 => "9.0",
            DomjudgeVersion::V10 => "10",
        })
    }
}

/// The package of one problem, and what to tell the setter about it.
pub fn plan(
    material: Material,
    letter: Option<&str>,
    options: &Options,
) -> Planned<(Package, Vec<Diagnostic>)> {
    let job = Job::new(material, letter, options);
    match package(&job) {
        Ok(package) => Ok((package, job.warnings.into_inner())),
        Err(mut refusals) => {
            let heading = format!("cannot export {} to {}: ", job.problem.name, job.target());
            for refusal in &mut refusals {
                refusal.message.insert_str(0, &heading);
            }
            Err(refusals)
        }
    }
}

fn package(job: &Job) -> Planned<Package> {
    if let Some(feature) = job.problem.unsupported {
        return job.refuse(format!("setter does not support {feature}"));
    }
    for extra in &job.problem.extras {
        job.warn(format!("left out: {extra}"));
    }
    if !job.problem.valid_inputs.is_empty() {
        job.warn("the inputs that only test the validators are left out");
    }
    let package = match job.options.target {
        Target::Kattis => kattis::package(job, Dialect::Current),
        Target::KattisLegacy => kattis::package(job, Dialect::Legacy),
        Target::Domjudge => kattis::package(job, Dialect::Domjudge(job.options.domjudge)),
        Target::Polygon => polygon::package(job),
        Target::Cms => cms::package(job),
        Target::Dmoj => dmoj::package(job),
        Target::Hydro => hydro::package(job),
    }?;
    match package.clash() {
        Some(path) => Err(job
            .refusal(format!("two different files would be {path}"))
            .help("rename one of them")
            .into()),
        None => Ok(package),
    }
}

pub fn extension(format: DocumentFormat) -> &'static str {
    match format {
        DocumentFormat::Markdown => "md",
        DocumentFormat::Tex => "tex",
        DocumentFormat::Html => "html",
        DocumentFormat::Pdf => "pdf",
    }
}
