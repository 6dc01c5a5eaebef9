//! Programs as single files that a judge's compiler takes.

use super::bundle::{self, Wishes};
use super::job::{Job, Planned};
use super::names;
use crate::problem::Program;
use crate::program::config::Imports;

impl Job<'_> {
    /// A program as one file. If that changed its text, it is compiled to be sure.
    pub fn bundle(&self, program: &Program, stem: &str, wishes: Wishes) -> Planned<Program> {
        let refusal = |reason| {
            self.refusal(format!(
                "{} cannot be made one file for this judge: {reason}",
                program.name
            ))
        };
        let bundled = bundle::bundle(program, stem, wishes).map_err(refusal)?;
        if bundled.entry().bytes != program.entry().bytes {
            self.check_compiles(&bundled, None)
                .map_err(|error| refusal(format!("the result does not compile\n{error}")))?;
        }
        Ok(bundled)
    }

    /// Has the compiler check a program without building it. A `dialect` is an edition of Rust or a
    /// standard of C++, in place of the usual one.
    pub fn check_compiles(&self, program: &Program, dialect: Option<&str>) -> Result<(), String> {
        let (only_check, choice): (&[&str], _) = match program.language.imports {
            Imports::Rust => (&["--emit=metadata"], "--edition="),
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

    /// A solution as the judge should get it: one file where that can be done.
    pub fn solution(&self, index: usize, edition: Option<&str>) -> Program {
        let program = &self.problem.solutions[index].program;
        if program.language.time_factor != 1.0 {
            let (name, factor) = (&program.language.name, program.language.time_factor);
            self.warn(format!(
                "{name} gets {factor} times the time limit here; set that on the judge too"
            ));
        }
        if program.files.len() == 1 && program.language.imports != Imports::Rust {
            return program.clone();
        }
        let stem = names::stem(names::split(&program.name).0);
        let Ok(bundled) = self.bundle(program, &stem, Wishes::default()) else {
            return program.clone();
        };
        if let Some(edition) = edition.filter(|_| program.language.imports == Imports::Rust)
            && self.check_compiles(&bundled, Some(edition)).is_err()
        {
            self.warn(format!(
                "{} does not compile as Rust {edition}, which this judge may use",
                program.name
            ));
        }
        bundled
    }
}
