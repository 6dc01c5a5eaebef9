//! Kattis packages: format 2025-09, the legacy format, and DOMjudge's reading of the latter.

mod checks;
mod data;
mod groups;
mod include;
mod metadata;
mod samples;
mod submissions;

use super::grading::Grading;
use super::job::{Job, Part, Planned};
use super::package::Package;
use super::{DomjudgeVersion, bundle, extension, jury, names, scripts, yaml};
use crate::diagnostic::Diagnostic;
use crate::formats::kattis::CPYTHON_MARK;
use crate::problem::{DocumentFormat, Protocol};
use crate::statement::{self, Form};

/// DOMjudge cuts every score down to this many decimals.
const DOMJUDGE_DECIMALS: u32 = 9;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Current,
    Legacy,
    Domjudge(DomjudgeVersion),
}

/// What every part of the package needs to know.
struct Plan<'a> {
    job: &'a Job<'a>,
    dialect: Dialect,
    grading: Grading,
    checks: checks::Checks,
    is_interactive: bool,
    /// The codes of the only languages that may be used; empty if all may.
    graded: Vec<&'static str>,
}

pub fn package(job: &Job, dialect: Dialect) -> Planned<Package> {
    let mut grading = Grading::of(job)?;
    check_support(job, dialect, &grading)?;
    if let Dialect::Domjudge(_) = dialect {
        grading.round_to(DOMJUDGE_DECIMALS);
    }
    let mut package = Package::default();
    let partner = jury::single_partner(job)?;
    let checks = checks::add(job, dialect, &grading, partner, &mut package)?;
    let graded = include::add(job, dialect, &mut package)?;
    let plan = Plan {
        job,
        dialect,
        grading,
        checks,
        is_interactive: partner.is_some(),
        graded,
    };
    let groups = groups::tree(&plan)?;
    let flags = data::add(&plan, groups.clone(), &mut package)?;
    samples::add_others(&plan, &mut package);
    submissions::add(&plan, &groups, &mut package)?;
    package.nest("attachments", job.attachments());
    let languages = match dialect {
        Dialect::Domjudge(_) => add_single_statement(job, &mut package)?,
        _ => add_statements(job, dialect, &mut package)?,
    };
    let mut solutions = job.problem.solutions.iter();
    let has_cpython = solutions.any(|own| own.program.language.id == "python");
    let mark = if has_cpython { CPYTHON_MARK } else { "" };
    let metadata = metadata::problem_yaml(&plan, &languages, &flags)?;
    package.add("problem.yaml", yaml::text(&metadata) + mark);
    if dialect == Dialect::Current {
        add_editorials(job, &mut package)?;
        add_generators(job, &mut package)?;
    } else {
        package.add("domjudge-problem.ini", metadata::domjudge_ini(job));
        job.leave_out(&[
            Part::Generators,
            Part::Editorial,
            Part::InvalidInputs,
            Part::OutputCases,
        ]);
    }
    Ok(package)
}

fn check_support(job: &Job, dialect: Dialect, grading: &Grading) -> Planned<()> {
    job.refuse_named_files()?;
    let judging = &job.problem.judging;
    let needs = |version: DomjudgeVersion, what: &str| match dialect {
        Dialect::Domjudge(chosen) if chosen < version => Err(job
            .refusal(format!("DOMjudge {chosen} has no {what}"))
            .help(format!(
                "this needs DOMjudge {version}; for `export`, pass --domjudge-version {version}"
            ))),
        _ => Ok(()),
    };
    if judging.passes > 1 {
        if dialect == Dialect::Legacy {
            job.refuse_passes()?;
        }
        if judging
            .programs()
            .any(|jury| jury.protocol == Protocol::Testlib)
        {
            return job.refuse("its passes follow Polygon's protocol, which this judge lacks");
        }
        needs(DomjudgeVersion::V9, "multi-pass problems")?;
    }
    if grading.is_scored() {
        needs(DomjudgeVersion::V10, "subtasks")?;
    }
    Ok(())
}

/// Adds the statements, and gives their languages.
fn add_statements(job: &Job, dialect: Dialect, package: &mut Package) -> Planned<Vec<String>> {
    let folder = if dialect == Dialect::Current {
        "statement"
    } else {
        "problem_statement"
    };
    let mut languages = Vec::new();
    for mut document in job.statements() {
        if document.format == DocumentFormat::Html {
            job.warn(format!(
                "the statement {} is left out, as {} takes no HTML",
                document.path.display(),
                job.target()
            ));
            document = crate::problem::Document {
                language: document.language,
                ..statement::placeholder(job.problem)
            };
        }
        // TeX, since BAPCtools takes no Markdown even where the format does.
        let rendered = job.render(&document, Form::KattisTex)?;
        let (language, ending) = (&document.language, extension(rendered.format));
        let name = format!("{folder}/problem.{language}.{ending}");
        package.add(name, rendered.bytes);
        package.add_all(folder, rendered.files);
        languages.push(document.language);
    }
    Ok(languages)
}

fn add_single_statement(job: &Job, package: &mut Package) -> Planned<Vec<String>> {
    let statements = job.statements();
    let form = if statement::has_typst() {
        Form::Pdf
    } else {
        Form::Html
    };
    let rendered = job.render(&statements[0], form)?;
    if rendered.format == DocumentFormat::Html && statements[0].format != DocumentFormat::Html {
        job.note(Diagnostic::warning("the statement goes as HTML").help("install typst for a PDF"));
    }
    let name = format!("problem_statement/problem.{}", extension(rendered.format));
    package.add(name, rendered.bytes);
    if !rendered.files.is_empty() {
        job.warn("the statement's pictures are left out, as DOMjudge takes one file");
    }
    if statements.len() > 1 {
        job.warn(format!(
            "DOMjudge shows one statement, so all but the one in `{}` are left out",
            statements[0].language
        ));
    }
    Ok(vec![statements[0].language.clone()])
}

fn add_editorials(job: &Job, package: &mut Package) -> Planned<()> {
    for document in &job.problem.editorials {
        let rendered = job.render(document, Form::KattisMarkdown)?;
        let (language, ending) = (&document.language, extension(rendered.format));
        let name = format!("solution/solution.{language}.{ending}");
        package.add(name, rendered.bytes);
        package.add_all("solution", rendered.files);
    }
    Ok(())
}

/// The format leaves this folder to the setter: it gets each source and the commands that were run.
fn add_generators(job: &Job, package: &mut Package) -> Planned<()> {
    let problem = job.problem;
    let mut unique = names::Unique::default();
    let mut stems = Vec::new();
    for generator in &problem.generators {
        let stem = unique.take(&names::of_program(generator), "");
        if bundle::is_supported(generator) {
            let wishes = bundle::Wishes {
                constants: Some(&problem.constants),
                ..Default::default()
            };
            let flat = bundle::flatten(generator, &stem, wishes)
                .map_err(|reason| job.bundling_failed(generator, &reason))?;
            package.nest("generators", scripts::files_of(&flat));
        } else {
            package.nest(&format!("generators/{stem}"), scripts::files_of(generator));
        }
        stems.push(stem);
    }
    let mut commands = String::new();
    for test in &problem.tests {
        let Some(run) = test.generation() else {
            continue;
        };
        let changed = run.constants.iter().flat_map(|own| own.iter());
        let changed = changed.filter(|&(name, value)| problem.constants.get(name) != Some(value));
        let mut words = Vec::from_iter(changed.map(|(name, value)| format!("{name}={value}")));
        words.push(stems[run.generator].clone());
        words.extend_from_slice(&run.args);
        commands += &format!("{}: {}\n", test.name, scripts::quoted(&words));
    }
    if !commands.is_empty() {
        package.add("generators/commands.txt", commands);
    }
    Ok(())
}
