//! The solutions that the tests ought to stop: mutants of the right ones, and the listed wrong ones.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures::executor::block_on;
use futures::future::{join, join_all};

use crate::diagnostic::Diagnostic;
use crate::engine::{BuildFailure, BuildOptions, Executable, Mode};
use crate::jury::{Contestant, Rules, build_error};
use crate::problem::{Kind, Program, Verdict};
use crate::program::config::Imports;
use crate::search::Lab;
use crate::search::mutation::{self, Dialect, MAX_SOURCE_BYTES, Mistake, Mutant, SELECTOR, Schema};
use crate::search::profile::Level;
use crate::search::specimen::Specimen;

const MOST_SOLUTIONS: usize = 5;
/// For each solution: its mutants, and those of them that get a build of their own.
const MOST_COMPILED: usize = 160;
const MOST_INTERPRETED: usize = 60;
const MOST_BUILT_ALONE: usize = 10;
/// A compiler reports one kind of error at a time, so a schema may need several tries.
const SCHEMA_TRIES: usize = 5;
/// On a small input, a mutant that takes this long is looping.
const BRIEF_LIMIT: Duration = Duration::from_millis(200);

/// A wrong solution, as the report names it.
#[derive(Clone, Debug)]
pub struct Culprit {
    pub solution: String,
    /// With its diff. `None` for a solution that is listed as wrong.
    pub mutant: Option<(Mutant, String)>,
}

pub struct Suspect {
    pub culprit: Culprit,
    contestant: Contestant,
    /// For a mutant: itself under a short limit, and the same build with no mistake in it.
    controls: Option<(Contestant, Arc<Contestant>)>,
}

#[derive(Default)]
pub struct Lineup {
    pub suspects: Vec<Suspect>,
    pub dismissed: usize,
    /// Accepted solutions that have no mutants.
    pub unmutated: Vec<String>,
}

/// One solution, being mutated.
struct Family<'a> {
    lab: &'a Lab,
    program: &'a Program,
    dialect: Dialect,
    text: String,
}

impl Culprit {
    pub fn name(&self) -> &str {
        self.mutant
            .as_ref()
            .map_or(&self.solution, |(mutant, _)| &mutant.id)
    }
}

impl Suspect {
    pub fn is_stopped_by(&self, lab: &Lab, specimen: &Specimen) -> bool {
        let is_quick = specimen.profile.level <= Level::Small && specimen.time * 40 < BRIEF_LIMIT;
        let contestant = self
            .controls
            .as_ref()
            .filter(|_| is_quick)
            .map_or(&self.contestant, |(brief, _)| brief);
        match (
            lab.judge(contestant, &specimen.case)
                .map(|judged| judged.verdict),
            &self.controls,
        ) {
            (None | Some(Verdict::Accepted), _) => false,
            // The switches cost time, and so the solution itself may be what is too slow.
            (Some(Verdict::TimeLimit), Some((_, original))) => lab
                .judge(original, &specimen.case)
                .is_some_and(|judged| judged.cpu * 2 < contestant.time_limit),
            _ => true,
        }
    }
}

impl Lineup {
    pub fn build(lab: &Lab) -> Result<Lineup, Diagnostic> {
        let (problem, mut lineup) = (&lab.problem, Lineup::default());
        let mut solutions: Vec<_> = problem.solutions.iter().enumerate().collect();
        solutions.sort_by_key(|&(index, _)| problem.reference != Some(index));
        let (mut families, mut wrong) = (Vec::new(), Vec::new());
        for (_, solution) in solutions {
            match solution.kind {
                Kind::Accepted => match Family::of(lab, &solution.program)
                    .filter(|_| families.len() < MOST_SOLUTIONS)
                {
                    Some(family) => families.push(family),
                    None => lineup.unmutated.push(solution.program.name.clone()),
                },
                Kind::BruteForce | Kind::Partial | Kind::Other => {}
                _ => wrong.push(&solution.program),
            }
        }
        let building = families.iter().map(|family| {
            let is_dismissed = |mutant: &Mutant| {
                problem
                    .search
                    .dismissed
                    .iter()
                    .any(|id| id.trim().eq_ignore_ascii_case(&mutant.id))
            };
            let (dismissed, mutants): (Vec<_>, Vec<_>) =
                family.mutants().into_iter().partition(is_dismissed);
            lineup.dismissed += dismissed.len();
            family.build(mutants)
        });
        for suspects in block_on(join_all(building)) {
            lineup.suspects.extend(suspects?);
        }
        for contestant in lab.contestants(&wrong)? {
            let culprit = Culprit {
                solution: contestant.name.clone(),
                mutant: None,
            };
            lineup.suspects.push(Suspect {
                culprit,
                contestant,
                controls: None,
            });
        }
        Ok(lineup)
    }
}

impl<'a> Family<'a> {
    fn of(lab: &'a Lab, program: &'a Program) -> Option<Family<'a>> {
        let dialect = match program.language.imports {
            Imports::Rust => Dialect::Rust,
            Imports::C => Dialect::Cpp,
            Imports::Python => Dialect::Python,
            _ => return None,
        };
        let text = String::from_utf8_lossy(&program.entry().bytes)
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n");
        (text.len() <= MAX_SOURCE_BYTES).then_some(Family {
            lab,
            program,
            dialect,
            text,
        })
    }

    fn mutants(&self) -> Vec<Mutant> {
        let most = if self.dialect == Dialect::Python {
            MOST_INTERPRETED
        } else {
            MOST_COMPILED
        };
        let name = &self.program.name;
        mutation::mutants(
            self.dialect,
            name.strip_prefix("solutions/").unwrap_or(name),
            &self.text,
            most,
        )
    }

    /// The solution with another text for its first file.
    async fn compile(&self, text: &str, mode: Mode) -> Result<Arc<Executable>, BuildFailure> {
        let mut program = self.program.clone();
        program.files[0].bytes = text.as_bytes().into();
        self.lab
            .jury
            .engine()
            .build(
                &program,
                BuildOptions {
                    mode,
                    constants: None,
                },
            )
            .await
    }

    fn enter(
        &self,
        executable: &Arc<Executable>,
        mode: Mode,
        number: usize,
        time_limit: Duration,
    ) -> Contestant {
        let env = [(SELECTOR.to_owned(), number.to_string())].into();
        self.lab.jury.enter(
            self.program,
            executable.clone(),
            Rules {
                mode,
                time_limit,
                patience: 1.0,
                insist: false,
                env,
                at_home: false,
            },
        )
    }

    /// Mutants that do not compile are left out.
    async fn build(&self, mutants: Vec<Mutant>) -> Result<Vec<Suspect>, Diagnostic> {
        let engine = self.lab.jury.engine();
        let (original, joined) = join(
            engine.build(self.program, BuildOptions::default()),
            self.build_schema(&mutants),
        )
        .await;
        let original = original.map_err(|failure| build_error(self.program, failure))?;
        let (shared, schema) = joined.unwrap_or((BTreeSet::new(), original.clone()));
        let limit = self.lab.problem.limits.time;
        let [original, control] = [&original, &schema]
            .map(|built| Arc::new(self.enter(built, Mode::Normal, mutants.len(), limit)));
        let suspect =
            |number: usize, built: &Arc<Executable>, mode, control: &Arc<Contestant>| Suspect {
                culprit: Culprit {
                    solution: self.program.name.clone(),
                    mutant: Some((mutants[number].clone(), mutants[number].diff(&self.text))),
                },
                contestant: self.enter(built, mode, number, limit),
                controls: Some((
                    self.enter(built, mode, number, limit.min(BRIEF_LIMIT)),
                    control.clone(),
                )),
            };

        // What a schema has refused seldom compiles alone.
        let mut alone: Vec<usize> = (0..mutants.len())
            .filter(|number| !shared.contains(number))
            .collect();
        alone.retain(|&number| shared.is_empty() || !mutants[number].is_switchable());
        if self.dialect != Dialect::Python {
            let rank = |&number: &usize| {
                alone
                    .iter()
                    .filter(|&&other| {
                        other < number && mutants[other].mistake == mutants[number].mistake
                    })
                    .count()
            };
            let mut by_turns = alone.clone();
            by_turns.sort_by_cached_key(rank);
            by_turns.truncate(if shared.is_empty() {
                3 * MOST_BUILT_ALONE
            } else {
                MOST_BUILT_ALONE
            });
            alone = by_turns;
        }
        let build_alone = async |number: usize| {
            // Writing past the end of a plain array mostly goes unpunished.
            let is_silent =
                self.dialect == Dialect::Cpp && mutants[number].mistake == Mistake::ArrayTooSmall;
            let mode = if is_silent {
                Mode::Sanitize
            } else {
                Mode::Normal
            };
            Some(suspect(
                number,
                &self
                    .compile(&mutants[number].apply(&self.text), mode)
                    .await
                    .ok()?,
                mode,
                &original,
            ))
        };
        let mut suspects: Vec<Suspect> = join_all(alone.into_iter().map(build_alone))
            .await
            .into_iter()
            .flatten()
            .collect();
        suspects.extend(
            shared
                .iter()
                .map(|&number| suspect(number, &schema, Mode::Normal, &control)),
        );
        suspects.sort_by_key(|suspect| {
            suspect
                .culprit
                .mutant
                .as_ref()
                .map(|(mutant, _)| mutant.line)
        });
        Ok(suspects)
    }

    /// One program for as many of the mutants as compile together, and their numbers.
    async fn build_schema(&self, mutants: &[Mutant]) -> Option<(BTreeSet<usize>, Arc<Executable>)> {
        let mut members: Vec<(usize, &Mutant)> = mutants
            .iter()
            .enumerate()
            .filter(|(_, mutant)| mutant.is_switchable())
            .collect();
        for _ in 0..SCHEMA_TRIES {
            let schema =
                Schema::new(self.dialect, &self.text, &members).filter(|_| !members.is_empty())?;
            let blamed = match self.compile(&schema.text, Mode::Normal).await {
                Ok(built) => {
                    return Some((members.iter().map(|&(number, _)| number).collect(), built));
                }
                Err(BuildFailure::Rejected(errors)) => {
                    schema.blamed(&self.program.entry().name, &errors)
                }
                Err(_) => return None,
            };
            match blamed.is_empty() {
                // Such as a use of a variable whose only assignment can be switched off.
                true => members.retain(|(_, mutant)| mutant.is_expression()),
                false => members.retain(|(number, _)| !blamed.contains(number)),
            }
        }
        None
    }
}
