//! The programs of a Polygon package, each one source file.

use std::collections::BTreeMap;

use super::self_tests::{checker_tests, validator_tests};
use super::xml::{Element, element};
use crate::export::bundle::{self, Adapter, Role, Wishes};
use crate::export::graders::{self, Flat};
use crate::export::grading::Grading;
use crate::export::job::{Job, Planned};
use crate::export::jury::{self, Uniform};
use crate::export::package::Package;
use crate::export::{comparer, names};
use crate::formats::polygon::{MAIN, REJECTED, checker_for, source_type, tag_for};
use crate::problem::{JuryProgram, PointsScale};
use crate::program::Program;

/// The checker that repeats an interactor's verdict.
const RELAY: &str = include_str!("../templates/relay.cpp");

pub struct Programs {
    pub resources: Vec<Element>,
    pub executables: Vec<Element>,
    pub assets: Element,
    /// The name that commands call each generator by, if it is in the package.
    pub generators: Vec<Option<String>>,
    /// Whether the checker's `points` are a percentage.
    pub gives_percent: bool,
}

/// Adds sources to a package, and lists them.
struct Sources<'a> {
    package: &'a mut Package,
    unique: names::Unique,
    executables: Vec<Element>,
    has_testlib: bool,
}

impl Sources<'_> {
    fn add(&mut self, folder: &str, program: &Program) -> (String, Element) {
        let (stem, extension) = names::split(&program.entry().name);
        // Commands call a program by its stem, and Java wants a file to keep its name.
        let (stem, path) = if folder == "files" {
            let stem = self.unique.take(&names::stem(stem), "");
            (stem.clone(), format!("files/{stem}{extension}"))
        } else {
            let name = format!("{}{extension}", names::stem(stem));
            let path = match self.unique.take(&names::stem(stem), extension) {
                own if own != name && extension == ".java" => {
                    format!("{folder}/{}/{name}", names::split(&own).0)
                }
                own => format!("{folder}/{own}"),
            };
            (stem.to_owned(), path)
        };
        self.package.add(&path, program.entry().bytes.to_vec());
        if let Some(header) = bundle::testlib(program) {
            self.package.add("files/testlib.h", header.bytes.to_vec());
            self.has_testlib = true;
        }
        let source = || {
            element("source")
                .with("path", &path)
                .with("type", source_type(&program.language))
        };
        if folder == "files" {
            self.executables.push(element("executable").child(source()));
        }
        (stem, source())
    }
}

pub fn add(
    job: &Job,
    grading: &Grading,
    uniform: &Uniform,
    package: &mut Package,
) -> Planned<Programs> {
    let worth = grading.uniform_worth(job)?;
    // Polygon's own packages give points as Polygon reads them without being told.
    let is_plain = |jury: &JuryProgram| {
        let is_native = job.problem.judging.points != PointsScale::FractionOrAbsolute
            && worth.is_some()
            && uniform.checker.is_some();
        jury::is_plain_testlib(job, jury, grading.gives_parts && !is_native)
    };
    let adapted = |jury: &JuryProgram, role, stem| {
        let relays = role == Role::Interactor && uniform.checker.is_none();
        let adapter = Adapter {
            relays,
            ..jury::adapter(job, jury, role, worth)
        };
        let wishes = Wishes {
            constants: None,
            adapter: (!is_plain(jury)).then_some(&adapter),
            keep_testlib: jury::has_stock_testlib(jury),
        };
        if jury.program.language.id == "rust" {
            job.warn(format!(
                "{} goes as Rust source, so whatever imports the package needs rustc",
                jury.program.name
            ));
        }
        jury::single_file(job, &jury.program, stem, wishes)
    };
    let is_compared = uniform.checker.is_none() && uniform.partner.is_none();
    let standard = checker_for(uniform.comparison).filter(|_| is_compared);
    let checker = match (&uniform.checker, &uniform.partner) {
        (Some(checker), _) => adapted(checker, Role::Checker, "check")?,
        (None, Some(_)) => jury::program(job, "relay.cpp", "cpp", RELAY)?,
        (None, None) => comparer::program(job, &[uniform.comparison], false)?,
    };
    let checker_tests = checker_tests(job, package);
    let validator_tests = validator_tests(job, package);
    let mut sources = Sources {
        package,
        unique: names::Unique::default(),
        executables: Vec::new(),
        has_testlib: false,
    };
    let mut assets = element("assets").child(
        element("checker")
            .maybe("name", standard)
            .with("type", "testlib")
            .children([sources.add("files", &checker).1, checker_tests]),
    );
    if let Some(interactor) = &uniform.partner {
        let program = adapted(interactor, Role::Interactor, "interactor")?;
        let (_, source) = sources.add("files", &program);
        // Without this list, only the first run would be interactive.
        let passes = job.problem.judging.passes;
        let runs = element("runs").children((1..=passes).map(|run| element("run").text(run)));
        let runs = (passes > 1).then_some(runs);
        assets = assets.child(element("interactor").child(source).children(runs));
    }
    if let Some(validator) = jury::testlib_validator(job)? {
        let validator =
            element("validator").children([sources.add("files", &validator).1, validator_tests]);
        assets = assets.child(element("validators").child(validator));
    }
    let mut generators = Vec::new();
    for generator in &job.problem.generators {
        let stem = names::of_program(generator);
        let wishes = Wishes {
            keep_testlib: true,
            ..Wishes::default()
        };
        // The package holds every test, so it is whole without a generator.
        match jury::single_file(job, generator, &stem, wishes) {
            Ok(single) => generators.push(Some(sources.add("files", &single).0)),
            Err(reasons) => {
                job.leave_out_for(generator, &reasons);
                generators.push(None);
            }
        }
    }
    let graders = graders::of(job, |ending| ["c", "cpp"].contains(&ending))?;
    assets = assets.child(solutions(job, &graders, &mut sources)?);
    let header = sources.has_testlib.then(|| {
        element("file")
            .with("path", "files/testlib.h")
            .with("type", "h.g++")
    });
    let gives_percent = worth.is_some()
        && (job.problem.judging.points == PointsScale::Percent
            || uniform
                .checker
                .as_ref()
                .is_none_or(|checker| !is_plain(checker)));
    Ok(Programs {
        resources: header
            .into_iter()
            .chain(add_graders(job, &graders, sources.package))
            .collect(),
        executables: sources.executables,
        assets,
        generators,
        gives_percent,
    })
}

/// Lists each file of the graders as a resource that is compiled with solutions of its languages.
fn add_graders(job: &Job, graders: &[Flat], package: &mut Package) -> Vec<Element> {
    let mut types: BTreeMap<&str, (String, Vec<String>)> = BTreeMap::new();
    for grader in graders {
        for file in grader.files() {
            package.add(format!("files/{}", file.name), file.bytes.to_vec());
            let own = if file.compiled {
                source_type(&grader.language)
            } else {
                "h.g++"
            };
            let listed = types
                .entry(&file.name)
                .or_insert((own.to_owned(), Vec::new()));
            listed.1.push(format!("{}.*", grader.ending));
        }
    }
    graders::warn_of_languages(job, graders);
    let resource = |(name, (own, served)): (&str, (String, Vec<String>))| {
        element("file")
            .with("for-types", served.join(";"))
            .with("path", format!("files/{name}"))
            .with("type", own)
            .child(element("stages").child(element("stage").with("name", "compile")))
            .child(element("assets").child(element("asset").with("name", "solution")))
    };
    types.into_iter().map(resource).collect()
}

fn solutions(job: &Job, graders: &[Flat], sources: &mut Sources) -> Planned<Element> {
    let main = job.require_main_solution()?;
    sources.unique = names::Unique::default();
    let mut listed = element("solutions");
    for judged in &job.judged {
        let solution = judged.solution;
        let language = &solution.program.language;
        let has_grader = graders
            .iter()
            .any(|grader| grader.language.id == language.id);
        let program = if solution.program.grader().is_some() && !has_grader {
            job.refuse(format!(
                "{} needs the grader in {}, which Polygon does not take",
                solution.program.name, language.name
            ))
        } else {
            job.single_solution(solution)
        };
        let program = match program {
            Ok(program) => program,
            Err(reasons) if judged.index == main => return Err(reasons),
            Err(reasons) => {
                job.leave_out_for(&solution.program, &reasons);
                continue;
            }
        };
        let tag = if judged.index == main {
            MAIN
        } else if judged.outcomes.iter().any(|outcome| outcome.partial) {
            REJECTED
        } else {
            tag_for(solution.kind, &judged.verdicts())
        };
        listed = listed.child(
            element("solution")
                .with("tag", tag)
                .child(sources.add("solutions", &program).1),
        );
    }
    job.warn_of_detailed_expectations();
    Ok(listed)
}
