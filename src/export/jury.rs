//! Checkers, interactors and validators for judges that take each as one source file or one binary.

use super::bundle::{self, Adapter, Role, Wishes};
use super::grading;
use super::job::{Job, Planned};
use crate::problem::{
    Communication, Comparison, InputCheck, JuryProgram, Protocol, Task, Test, ValidatorProgram,
};
use crate::program::config::Imports;
use crate::program::{Constant, Constants, Program};

/// How every test is judged, for a judge that cannot vary it from test to test.
pub struct Uniform {
    pub comparison: Comparison,
    pub checker: Option<JuryProgram>,
    /// The interactor or the manager.
    pub partner: Option<JuryProgram>,
}

impl Uniform {
    pub fn of(job: &Job) -> Planned<Uniform> {
        let (judging, tests) = (&job.problem.judging, &job.problem.tests);
        let rules = |test: usize| (comparison_of(job, &tests[test]), &tests[test].checker_args);
        if let Some(other) = (1..tests.len()).find(|&test| rules(test) != rules(0)) {
            let (first, other) = (&tests[0].name, &tests[other].name);
            return job.refuse(format!(
                "{first} and {other} are checked by different rules, and this judge has one for all"
            ));
        }
        let (comparison, args) = rules(0);
        let with_args = |jury: &JuryProgram| JuryProgram {
            args: [&jury.args[..], args].concat(),
            ..jury.clone()
        };
        Ok(Uniform {
            comparison,
            checker: judging.checker.as_ref().map(with_args),
            partner: judging.partner().map(with_args),
        })
    }

    /// The one program that judges, if there is one. The kind of task gives it its `role`.
    pub fn single(&self, job: &Job, role: Role) -> Planned<Option<&JuryProgram>> {
        match (&self.partner, &self.checker) {
            (Some(_), Some(_)) => refuse_second_judge(job, role),
            (partner, checker) => Ok(partner.as_ref().or(checker.as_ref())),
        }
    }
}

fn refuse_second_judge<T>(job: &Job, role: Role) -> Planned<T> {
    let name = role.name();
    let article = if role == Role::Interactor { "an" } else { "a" };
    job.refuse_with(
        format!("it has both {article} {name} and a checker, and this judge runs only one"),
        format!("let the {name} give the verdict, and remove the checker"),
    )
}

/// For a judge other than CMS, which gives the manager only the test on its standard input, and
/// connects each copy of the solution by its standard streams.
pub fn require_streams(job: &Job, communication: &Communication) -> Planned<()> {
    let manager = &communication.manager.program;
    if job.problem.judging.checker.is_some() {
        refuse_second_judge(job, Role::Manager)
    } else if communication.uses_fifos {
        job.refuse_task("a communication task whose solutions open FIFOs", "cms")
    } else if manager.mentions("input.txt") {
        job.refuse_task("a communication task whose manager reads input.txt", "cms")
    } else {
        Ok(())
    }
}

/// The interactor, or a manager in its place, for a judge that runs one copy of a program.
pub fn single_partner<'a>(job: &Job<'a>) -> Planned<Option<&'a JuryProgram>> {
    match &job.problem.judging.task {
        Task::Batch => Ok(None),
        Task::Interactive(interactor) => Ok(Some(interactor)),
        Task::Communication(communication) => {
            require_streams(job, communication)?;
            if communication.processes > 1 {
                let kind = "a communication task with several processes";
                return job.refuse_task(kind, "cms and hydro");
            }
            Ok(Some(&communication.manager))
        }
        Task::OutputOnly => job.refuse_task("an output-only task", "cms and hydro"),
    }
}

pub fn comparison_of(job: &Job, test: &Test) -> Comparison {
    test.comparison.unwrap_or(job.problem.judging.comparison)
}

/// A program of ours, in one of the built-in languages.
pub fn program(job: &Job, name: &str, language: &str, text: &str) -> Planned<Program> {
    match job.problem.config.language(language) {
        Some(language) => Ok(Program::from_text(name, language.clone(), text.as_bytes())),
        None => job.refuse(format!("setter.toml leaves no language `{language}`")),
    }
}

/// The adapter that makes a program answer as testlib does. `worth` is as
/// [`grading::Grading::uniform_worth`] gives it.
pub fn adapter(job: &Job, jury: &JuryProgram, role: Role, worth: Option<f64>) -> Adapter {
    let is_testlib = jury.protocol == Protocol::Testlib;
    let full_points = grading::full_points(job).filter(|_| is_testlib);
    let mut adapter = Adapter {
        whole: worth.is_none(),
        worth: full_points.or(worth).unwrap_or(0.0),
        fractions_up_to: grading::fractions_up_to(job),
        ..Adapter::new(role, jury.protocol, jury.args.clone())
    };
    // A manager reads the input as the grader would.
    if role == Role::Checker {
        adapter.input_header = job.problem.judging.headers.input.len();
        adapter.output_header = job.problem.judging.headers.output.len();
    }
    adapter
}

/// A program that speaks the Kattis protocol through `testlib.h` has an altered copy, which a judge
/// must not replace with its own.
pub fn has_stock_testlib(jury: &JuryProgram) -> bool {
    jury.protocol == Protocol::Testlib
}

/// Whether a judge that knows testlib can call the program as it is.
pub fn is_plain_testlib(job: &Job, jury: &JuryProgram, gives_parts: bool) -> bool {
    let is_known = bundle::testlib(&jury.program).is_some() || !bundle::is_supported(&jury.program);
    let needs_more = !jury.args.is_empty() || gives_parts || job.has_headers();
    jury.protocol == Protocol::Testlib && is_known && !needs_more
}

/// A jury program as one file called `stem`, with its constants and its adapter inside.
pub fn single_file(job: &Job, program: &Program, stem: &str, wishes: Wishes) -> Planned<Program> {
    let constants = wishes.constants.unwrap_or(&job.problem.constants);
    if bundle::is_supported(program) {
        let constants = Some(constants);
        return job.bundle(
            program,
            stem,
            Wishes {
                constants,
                ..wishes
            },
        );
    }
    let need = match mentioned(program, constants).first() {
        _ if wishes.adapter.is_some() => "an adapter to this judge's protocol".to_owned(),
        _ if program.files.len() > 1 || program.language.id == "scripts" => {
            "to be one source file".to_owned()
        }
        Some((name, _)) => format!("the constant {name}"),
        None => return Ok(program.clone()),
    };
    let reason = format!(
        "{} needs {need}, which only Rust, C, C++ and Python programs can be given",
        program.name
    );
    job.refuse(reason)
}

pub fn mentioned<'a>(
    program: &Program,
    constants: &'a Constants,
) -> Vec<(&'a String, &'a Constant)> {
    constants
        .iter()
        .filter(|(name, _)| program.mentions(name))
        .collect()
}

/// A validator as a program, which for a declared input is C++; `None` if no judge could run it.
pub fn validator(job: &Job, index: usize) -> Planned<Option<ValidatorProgram>> {
    Ok(Some(match &job.problem.validators[index].check {
        InputCheck::Program(validator) => {
            if !validator.reads.is_empty() || validator.args.iter().any(|arg| arg == "{input}") {
                job.warn(format!(
                    "{} is left out, as it reads files, and this judge gives a validator only its standard input",
                    validator.program.name
                ));
                return Ok(None);
            }
            validator.clone()
        }
        InputCheck::Declared(declaration) => ValidatorProgram {
            program: program(job, "declared.cpp", "cpp", &declaration.to_cpp())?,
            reads: Vec::new(),
            args: Vec::new(),
            constants: Some(Default::default()),
            valid: &[42],
        },
    }))
}

/// The one validator that a testlib judge has room for, exiting with 0 on valid input.
pub fn testlib_validator(job: &Job) -> Planned<Option<Program>> {
    let general = job.problem.general_validators();
    let is_declared =
        |&&index: &&usize| matches!(job.problem.validators[index].check, InputCheck::Declared(_));
    let Some(&index) = general.iter().find(is_declared).or(general.first()) else {
        return Ok(None);
    };
    let Some(mut chosen) = validator(job, index)? else {
        return Ok(None);
    };
    if is_declared(&&index) {
        let source = &mut chosen.program.files[0].bytes;
        *source = [b"#define VALID 0\n#define INVALID 3\n", &source[..]]
            .concat()
            .into();
        chosen.valid = &[0];
    }
    let input_header = job.problem.judging.headers.input.len();
    let is_plain = chosen.args.is_empty()
        && input_header == 0
        && (chosen.valid == [0]
            || bundle::testlib(&chosen.program).is_some_and(|_| chosen.valid.contains(&0)));
    let adapter = Adapter {
        input_header,
        ..Adapter::new(
            Role::Validator(chosen.valid),
            Protocol::Testlib,
            chosen.args.clone(),
        )
    };
    let wishes = Wishes {
        constants: chosen.constants.as_deref(),
        adapter: (!is_plain).then_some(&adapter),
        keep_testlib: chosen.valid.contains(&0),
    };
    let single = match single_file(job, &chosen.program, "validator", wishes) {
        Ok(single) => single,
        Err(reasons) if bundle::is_supported(&chosen.program) => return Err(reasons),
        Err(reasons) => {
            job.leave_out_for(&chosen.program, &reasons);
            return Ok(None);
        }
    };
    if job.problem.validators.len() > 1 {
        job.warn(format!(
            "{} takes one validator for all tests, so all but {} are left out",
            job.target(),
            chosen.program.name
        ));
    }
    Ok(Some(single))
}

pub fn is_compiled(program: &Program) -> bool {
    matches!(program.language.imports, Imports::Rust | Imports::C)
}

/// The program built here, to run on a judge without its compiler.
pub fn static_binary(job: &Job, program: &Program) -> Planned<Vec<u8>> {
    let binary = (job.build)(program)
        .map_err(|error| job.refusal(format!("{} does not build\n{error}", program.name)))?;
    let start = &binary[..binary.len().min(4096)];
    if !start.starts_with(b"\x7fELF") || memchr::memmem::find(start, b"/ld-").is_some() {
        let reason = format!(
            "{} cannot be linked statically for Linux on this machine",
            program.name
        );
        let help = "export on Linux, with the static C library installed";
        return job.refuse_with(reason, help);
    }
    job.warn(format!(
        "the package holds {} as a static binary, which runs on {} Linux only",
        program.name,
        std::env::consts::ARCH
    ));
    Ok(binary)
}

/// Says what a judge needs for a Rust checker or interactor that goes as source.
pub fn warn_of_rustc(job: &Job, program: &Program) {
    if program.language.imports == Imports::Rust {
        let message = format!(
            "the judge needs rustc to build {}, and most judges have none",
            program.name
        );
        job.note(
            crate::diagnostic::Diagnostic::warning(message)
                .help("pass --static to ship it as a static binary"),
        );
    }
}
