//! Builds the mutants of one right solution. Only its author's entry file is changed, never a grader.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use super::wrong::{BRIEF_LIMIT, Controls, WrongSolution};
use crate::engine::{BuildFailure, Executable, Mode, join_all};
use crate::files;
use crate::jury::{Contestant, Rules};
use crate::program::Program;
use crate::program::config::Imports;
use crate::search::Evaluator;
use crate::search::mutation::{self, Dialect, MAX_SOURCE_BYTES, Mistake, Mutant, SELECTOR, Schema};

/// For each solution: its mutants, and those of them that get a build of their own.
const MOST_COMPILED: usize = 160;
const MOST_INTERPRETED: usize = 60;
const MOST_BUILT_ALONE: usize = 10;
/// A compiler reports one kind of error at a time, so a schema may need several tries.
const SCHEMA_TRIES: usize = 5;

/// A right solution that is being mutated.
pub struct Original<'a> {
    evaluator: &'a Evaluator,
    program: &'a Program,
    built: Arc<Executable>,
    dialect: Dialect,
    text: String,
}

impl<'a> Original<'a> {
    /// `None` for a language that has no mutants, and for a very long source.
    pub fn of(
        evaluator: &'a Evaluator,
        program: &'a Program,
        built: Arc<Executable>,
    ) -> Option<Original<'a>> {
        let dialect = match program.language.imports {
            Imports::Rust => Dialect::Rust,
            Imports::C => Dialect::Cpp,
            Imports::Python => Dialect::Python,
            _ => return None,
        };
        let source = &program.own().entry().bytes;
        if source.len() > MAX_SOURCE_BYTES {
            return None;
        }
        Some(Original {
            text: files::with_lf(&files::decode(source, files::UTF_8).text),
            evaluator,
            program,
            built,
            dialect,
        })
    }

    pub fn mutants(&self) -> Vec<Mutant> {
        let most = match self.dialect {
            Dialect::Python => MOST_INTERPRETED,
            _ => MOST_COMPILED,
        };
        let name = &self.program.name;
        let file = name.strip_prefix("solutions/").unwrap_or(name);
        mutation::mutants(self.dialect, file, &self.text, most)
    }

    /// Mutants that do not compile are left out.
    pub async fn build(&self, mutants: Vec<Mutant>) -> Vec<WrongSolution> {
        let limit = self.evaluator.problem.limits.time;
        // A number that no mutant has switches them all off.
        let unchanged = |built: &Arc<Executable>| {
            Arc::new(self.enter(built, Mode::Normal, mutants.len(), limit))
        };
        let entered =
            |number: usize, built: &Arc<Executable>, mode, unchanged: &Arc<Contestant>| {
                let mutant = &mutants[number];
                let controls = Controls {
                    brief: self.enter(built, mode, number, limit.min(BRIEF_LIMIT)),
                    unchanged: unchanged.clone(),
                };
                let details = (mutant.clone(), mutant.diff(&self.text), controls);
                (
                    number,
                    WrongSolution::new(self.enter(built, mode, number, limit), Some(details)),
                )
            };

        let (mut solutions, mut shared) = (Vec::new(), BTreeSet::new());
        if let Some((members, schema)) = self.build_schema(&mutants).await {
            let unchanged = unchanged(&schema);
            for &number in &members {
                solutions.push(entered(number, &schema, Mode::Normal, &unchanged));
            }
            shared = members;
        }
        let unchanged = unchanged(&self.built);
        let build_alone = async |number: usize| {
            // Writing past the end of a plain array mostly goes unpunished.
            let mode = match (self.dialect, mutants[number].mistake) {
                (Dialect::Cpp, Mistake::ArrayTooSmall) => Mode::Sanitize,
                _ => Mode::Normal,
            };
            let built = self.compile(&mutants[number].apply(&self.text), mode).await;
            Some(entered(number, &built.ok()?, mode, &unchanged))
        };
        let alone = self.worth_a_build(&mutants, &shared).into_iter();
        solutions.extend(join_all(alone.map(build_alone)).await.into_iter().flatten());
        solutions.sort_by_key(|&(number, _)| number);
        solutions
            .into_iter()
            .map(|(_, solution)| solution)
            .collect()
    }

    /// Of the mutants that are not in the schema, a few of each kind of mistake.
    fn worth_a_build(&self, mutants: &[Mutant], shared: &BTreeSet<usize>) -> Vec<usize> {
        let (mut ranked, mut of_mistake) = (Vec::new(), HashMap::new());
        for (number, mutant) in mutants.iter().enumerate() {
            // What a schema has refused seldom compiles alone.
            if shared.is_empty() || !mutant.is_switchable() {
                let rank = of_mistake.entry(mutant.mistake).or_insert(0);
                *rank += 1;
                ranked.push((*rank, number));
            }
        }
        ranked.sort_unstable();
        ranked.truncate(match self.dialect {
            Dialect::Python => usize::MAX,
            _ if shared.is_empty() => 3 * MOST_BUILT_ALONE,
            _ => MOST_BUILT_ALONE,
        });
        ranked.into_iter().map(|(_, number)| number).collect()
    }

    /// One program for as many of the mutants as compile together, and their numbers.
    async fn build_schema(&self, mutants: &[Mutant]) -> Option<(BTreeSet<usize>, Arc<Executable>)> {
        let mut members: Vec<(usize, &Mutant)> = mutants.iter().enumerate().collect();
        members.retain(|(_, mutant)| mutant.is_switchable());
        for _ in 0..SCHEMA_TRIES {
            if members.is_empty() {
                break;
            }
            let schema = Schema::new(self.dialect, &self.text, &members)?;
            let errors = match self.compile(&schema.text, Mode::Normal).await {
                Ok(built) => return Some((members.iter().map(|own| own.0).collect(), built)),
                Err(BuildFailure::Rejected(errors)) => errors,
                Err(_) => break,
            };
            let blamed = schema.blamed(&self.own_file(), &errors);
            if blamed.is_empty() {
                // Such as a use of a variable whose only assignment can be switched off.
                members.retain(|(_, mutant)| mutant.is_expression());
            } else {
                members.retain(|(number, _)| !blamed.contains(number));
            }
        }
        None
    }

    /// What the compiler calls the author's entry file, which a grader may have renamed.
    fn own_file(&self) -> String {
        let own = self.program.own().entry();
        let built = self
            .program
            .files
            .iter()
            .find(|file| file.bytes == own.bytes);
        built.unwrap_or(own).name.clone()
    }

    async fn compile(&self, text: &str, mode: Mode) -> Result<Arc<Executable>, BuildFailure> {
        let program = self.program.with_own_source(text.as_bytes());
        let rules = Rules {
            mode,
            ..Rules::of(&self.evaluator.problem)
        };
        let built = self.evaluator.jury.contestant(&program, rules).await?;
        Ok(built.executable().clone())
    }

    fn enter(
        &self,
        built: &Arc<Executable>,
        mode: Mode,
        number: usize,
        limit: Duration,
    ) -> Contestant {
        let rules = Rules {
            mode,
            time_limit: limit,
            patience: 1.0,
            env: [(SELECTOR.to_owned(), number.to_string())].into(),
            ..Rules::of(&self.evaluator.problem)
        };
        self.evaluator
            .jury
            .enter(self.program, built.clone(), rules)
    }
}
