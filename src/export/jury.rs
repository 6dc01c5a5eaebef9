//! Checkers, interactors and validators for judges that take each as one source file or one binary.

use super::bundle::{self, Adapter, Role, Wishes};
use super::grading;
use super::job::{Job, Planned};
use crate::problem::{
    Comparison, Constant, Constants, InputCheck, JuryProgram, Program, Protocol, Spacing,
    ValidatorProgram,
};
use crate::program::config::Imports;

/// How every test is judged, for a judge that cannot vary it from test to test.
pub struct Uniform {
    pub comparison: Comparison,
    pub checker: Option<JuryProgram>,
    pub interactor: Option<JuryProgram>,
}

impl Uniform {
    pub fn of(job: &Job) -> Planned<Uniform> {
        let (judging, tests) = (&job.problem.judging, &job.problem.tests);
        let rules = |test: usize| (comparison_of(job, test), &tests[test].checker_args);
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
            interactor: judging.interactor().map(with_args),
        })
    }

    /// The one program that judges, if there is one.
    pub fn single(&self, job: &Job) -> Planned<Option<(&JuryProgram, Role)>> {
        match (&self.interactor, &self.checker) {
            (Some(_), Some(_)) => Err(job
                .refusal("it has both an interactor and a checker, and this judge runs only one")
                .help("let the interactor give the verdict, and remove the checker")
                .into()),
            (Some(interactor), None) => Ok(Some((interactor, Role::Interactor))),
            (None, checker) => Ok(checker.as_ref().map(|checker| (checker, Role::Checker))),
        }
    }
}

pub fn comparison_of(job: &Job, test: usize) -> Comparison {
    job.problem.tests[test]
        .comparison
        .unwrap_or(job.problem.judging.comparison)
}

/// A program of ours, in one of the built-in languages.
pub fn program(job: &Job, name: &str, language: &str, text: &str) -> Planned<Program> {
    match job.problem.config.language(language) {
        Some(language) => Ok(Program::from_text(name, language.clone(), text.as_bytes())),
        None => job.refuse(format!("setter.toml leaves no language `{language}`")),
    }
}

/// A checker that compares as we do, in any protocol; in that of CMS only if `cms`.
pub fn comparer(job: &Job, comparison: Comparison, cms: bool) -> Planned<Program> {
    program(job, "compare.cpp", "cpp", &comparer_text(comparison, cms))
}

pub fn comparer_text(comparison: Comparison, cms: bool) -> String {
    let tolerance = |tolerance: Option<f64>| tolerance.unwrap_or(-1.0);
    format!(
        "// setter: compare {}\n\
         const bool SAME_LINES = {}, EXACT_SPACE = {}, IGNORE_CASE = {}, CMS = {cms};\n\
         const double ABSOLUTE = {:e}, RELATIVE = {:e};\n\n{}",
        serde_json::json!(comparison),
        comparison.spacing == Spacing::Lines,
        comparison.spacing == Spacing::Exact,
        comparison.ignore_case,
        tolerance(comparison.absolute_tolerance),
        tolerance(comparison.relative_tolerance),
        include_str!("templates/compare.cpp")
    )
}

/// The adapter that makes a program answer as testlib does. `worth` is as
/// [`grading::Grading::uniform_worth`] gives it.
pub fn adapter(job: &Job, jury: &JuryProgram, role: Role, worth: Option<f64>) -> Adapter {
    Adapter {
        whole: worth.is_none(),
        worth: grading::full_points(job)
            .filter(|_| jury.protocol == Protocol::Testlib)
            .or(worth)
            .unwrap_or(0.0),
        fractions_up_to: grading::fractions_up_to(job),
        ..Adapter::new(role, jury.protocol, jury.args.clone())
    }
}

/// A program that speaks the Kattis protocol through `testlib.h` has an altered copy, which a judge
/// must not replace with its own.
pub fn has_stock_testlib(jury: &JuryProgram) -> bool {
    jury.protocol == Protocol::Testlib
}

/// Whether a judge that knows testlib can call the program as it is.
pub fn is_plain_testlib(jury: &JuryProgram, gives_parts: bool) -> bool {
    let is_known = bundle::testlib(&jury.program).is_some() || !bundle::is_supported(&jury.program);
    jury.protocol == Protocol::Testlib && is_known && jury.args.is_empty() && !gives_parts
}

/// A jury program as one file called `stem`, with its constants and its adapter inside.
pub fn single_file(job: &Job, program: &Program, stem: &str, wishes: Wishes) -> Planned<Program> {
    let constants = wishes.constants.unwrap_or(&job.problem.constants);
    if bundle::is_supported(program) {
        return job.bundle(
            program,
            stem,
            Wishes {
                constants: Some(constants),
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

/// A validator as a program, which for a declared input is C++.
pub fn validator(job: &Job, index: usize) -> Planned<ValidatorProgram> {
    match &job.problem.validators[index].check {
        InputCheck::Program(validator) => Ok(validator.clone()),
        InputCheck::Declared(declaration) => Ok(ValidatorProgram {
            program: program(job, "declared.cpp", "cpp", &declaration.to_cpp())?,
            reads: Vec::new(),
            args: Vec::new(),
            constants: Some(Default::default()),
            valid: &[42],
        }),
    }
}

/// The one validator that a testlib judge has room for, exiting with 0 on valid input.
pub fn testlib_validator(job: &Job) -> Planned<Option<Program>> {
    let general = job.problem.general_validators();
    let is_declared =
        |&&index: &&usize| matches!(job.problem.validators[index].check, InputCheck::Declared(_));
    let Some(&index) = general.iter().find(is_declared).or(general.first()) else {
        return Ok(None);
    };
    let mut chosen = validator(job, index)?;
    if is_declared(&&index) {
        let source = &mut chosen.program.files[0].bytes;
        *source = [b"#define VALID 0\n#define INVALID 3\n", &source[..]]
            .concat()
            .into();
        chosen.valid = &[0];
    }
    let is_plain = chosen.args.is_empty()
        && (chosen.valid == [0]
            || bundle::testlib(&chosen.program).is_some_and(|_| chosen.valid.contains(&0)));
    let adapter = Adapter::new(
        Role::Validator(chosen.valid),
        Protocol::Testlib,
        chosen.args.clone(),
    );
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
        return Err(job
            .refusal(reason)
            .help("export on Linux, with the static C library installed")
            .into());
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

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn the_shipped_comparison_agrees_with_ours() {
        let texts: [&[u8]; 24] = [
            b"",
            b"\n",
            b"1 2\n",
            b"1 2",
            b"1\n2\n",
            b"\n1 2\n",
            b" 1\t2\r\n\n",
            b"1 2 3\n",
            b"1\x0b2\x0c",
            b"1 2\0\n",
            b"+1. 2e0\n",
            b"1.0005 2\n",
            b"1.002 2\n",
            b"1 2.0015\n",
            b"0x1 2\n",
            b"1e 2\n",
            b".1e1 2\n",
            b"nan inf\n",
            b"NaN inf\n",
            b"1e999 .\n",
            b"1E999 .\n",
            b"yes \xff\n",
            b"YES \xff\n",
            b"-0 1e-9\n",
        ];
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for (index, text) in texts.iter().enumerate() {
            std::fs::write(path(&index.to_string()), text).unwrap();
        }
        for comparison in [
            Comparison {
                absolute_tolerance: Some(1e-3),
                ..Comparison::default()
            },
            Comparison {
                spacing: Spacing::Lines,
                ignore_case: true,
                relative_tolerance: Some(1e-3),
                ..Comparison::default()
            },
            Comparison {
                spacing: Spacing::Exact,
                ..Comparison::default()
            },
        ] {
            std::fs::write(path("compare.cpp"), comparer_text(comparison, false)).unwrap();
            let built = Command::new("g++")
                .args(["-std=c++11", "-static", "compare.cpp"])
                .current_dir(&folder)
                .status();
            assert!(built.unwrap().success());
            for (answer, output) in (0..texts.len())
                .flat_map(|answer| (0..texts.len()).map(move |output| (answer, output)))
            {
                let args = [0, output, answer].map(|index| path(&index.to_string()));
                let status = Command::new(path("a.out"))
                    .args(args)
                    .output()
                    .unwrap()
                    .status
                    .code();
                let ours = crate::judge::compare(&comparison, &mut { texts[answer] }, &mut {
                    texts[output]
                })
                .unwrap();
                assert_eq!(
                    status,
                    Some(ours.is_some().into()),
                    "{comparison:?}: answer {answer}, output {output}"
                );
            }
        }
    }
}
