//! Programs in the form that a judge's compiler takes.
//!
//! A source that an export has changed is compiled before it is shipped.

use super::bundle::{self, Wishes};
use super::job::{Job, Planned};
use super::names;
use crate::diagnostic::Diagnostic;
use crate::problem::Solution;
use crate::program::config::Imports;
use crate::program::{Grader, Program, main_class, name_entry_after_its_class};

impl Job<'_> {
    /// A program as one file.
    pub fn bundle(&self, program: &Program, stem: &str, wishes: Wishes) -> Planned<Program> {
        self.checked(program, bundle::bundle(program, stem, wishes), None)
    }

    /// A program as one file for each that the compiler is handed, all in one folder.
    pub fn flatten(&self, program: &Program, stem: &str, wishes: Wishes) -> Planned<Program> {
        self.checked(program, bundle::flatten(program, stem, wishes), None)
    }

    pub fn bundling_failed(&self, program: &Program, reason: &str) -> Diagnostic {
        let name = &program.name;
        self.refusal(format!(
            "{name} cannot be made one file for this judge: {reason}"
        ))
    }

    fn checked(
        &self,
        original: &Program,
        bundled: Result<Program, String>,
        grader: Option<&Grader>,
    ) -> Planned<Program> {
        let bundled = bundled.map_err(|reason| self.bundling_failed(original, &reason))?;
        if bundled.entry().bytes != original.entry().bytes
            && let Err(error) = self.check_compiles(&joined(&bundled, grader), None)
        {
            let reason = format!("the result does not compile\n{error}");
            return Err(self.bundling_failed(original, &reason).into());
        }
        Ok(bundled)
    }

    /// Has the compiler check a program without building it. A `dialect` is an edition of Rust or a
    /// standard of C++, in place of the usual one.
    pub fn check_compiles(&self, program: &Program, dialect: Option<&str>) -> Result<(), String> {
        let (only_check, choice): (&[&str], _) = match program.language.imports {
            Imports::Rust => (&["--emit=metadata"], "--edition="),
            Imports::C if bundle::has_several_units(program) => (&["-O0"], "-std="),
            Imports::C => (&["-O0", "-S"], "-std="),
            _ => return Ok(()),
        };
        let mut language = (*program.language).clone();
        language.static_flags.clear();
        language.precompile.clear();
        language
            .flags
            .retain(|flag| dialect.is_none() || !flag.starts_with(choice));
        language.flags.extend(
            only_check
                .iter()
                .map(|flag| flag.to_string())
                .chain(dialect.map(|dialect| format!("{choice}{dialect}"))),
        );
        (self.build)(&Program {
            language: language.into(),
            ..program.clone()
        })
        .map(drop)
    }

    /// A solution for a judge that takes only one file.
    pub fn single_solution(&self, solution: &Solution) -> Planned<Program> {
        let program = self.solution(solution, None)?;
        if program.files.len() == 1 {
            return Ok(program);
        }
        let stem = names::of_program(&solution.program);
        let single = bundle::bundle(&program, &stem, Wishes::default());
        self.checked(&program, single, solution.program.grader())
    }

    /// A solution as a contestant would hand it in, for a judge that may build Rust in another
    /// `edition`. It holds nothing of a grader.
    pub fn solution(&self, solution: &Solution, edition: Option<&str>) -> Planned<Program> {
        let (mut program, grader) = (solution.program.own().clone(), solution.program.grader());
        let entry = program.entry().name.clone();
        program.files.retain(|file| {
            let mut replacing = grader.iter().flat_map(|grader| &grader.files);
            file.name == entry || !replacing.any(|other| other.name == file.name)
        });
        let program = &program;
        if program.language.time_factor != 1.0 {
            let (name, factor) = (&program.language.name, program.language.time_factor);
            self.warn(format!(
                "{name} gets {factor} times the time limit here; set that on the judge too"
            ));
        }
        let is_plain = program.files.len() == 1 && program.language.imports != Imports::Rust;
        if is_plain || !bundle::is_supported(program) {
            return Ok(named_after_its_class(program));
        }
        let stem = names::of_program(&solution.program);
        let flat = bundle::flatten(program, &stem, Wishes::default());
        let bundled = self.checked(program, flat, grader)?;
        if let Some(edition) = edition.filter(|_| program.language.imports == Imports::Rust)
            && self
                .check_compiles(&joined(&bundled, grader), Some(edition))
                .is_err()
        {
            self.warn(format!(
                "{} does not compile as Rust {edition}, which this judge may use",
                program.name
            ));
        }
        Ok(bundled)
    }
}

fn joined(program: &Program, grader: Option<&Grader>) -> Program {
    match grader {
        Some(grader) => program.with_grader(grader),
        None => program.clone(),
    }
}

/// javac wants a file named after its public class, and judges start the class that the file is
/// named after.
fn named_after_its_class(program: &Program) -> Program {
    let mut named = program.clone();
    let class = main_class(program);
    if let ([only], Some(class)) = (&mut named.files[..], class.rsplit('.').next())
        && !class.is_empty()
    {
        only.name = format!("{class}{}", names::split(&only.name).1);
    }
    name_entry_after_its_class(&mut named);
    named
}
