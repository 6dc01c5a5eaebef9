//! The model that every reader produces and everything else consumes.
//!
//! A `Problem` is plain data with no trace of the format it came from. Its parts refer to each
//! other by index, and readers guarantee that every index is in range.

mod document;
mod judging;
mod scoring;
mod solution;
mod spoken;
mod test;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use document::*;
pub use judging::*;
pub use scoring::*;
pub use solution::*;
pub use spoken::*;
pub use test::*;

use crate::boundary::{Boundary, Listed};
use crate::declaration::Declaration;
use crate::diagnostic::Diagnostic;
use crate::program::config::{Config, Language};
use crate::program::{Constants, Content, Grader, Program};
use crate::units::{MIB, shell_word};

#[derive(Clone, Debug)]
pub struct Problem {
    /// The name of its folder or archive.
    pub name: String,
    /// What the user would type to name the problem.
    pub path: PathBuf,
    /// The file that describes it, for findings that have no better place.
    pub spec: PathBuf,
    pub boundary: Boundary,
    pub config: Arc<Config>,
    pub about: About,
    pub limits: Limits,
    pub constants: Constants,
    pub validators: Vec<Validator>,
    /// Programs that check the jury's answers.
    pub answer_validators: Vec<Program>,
    pub judging: Judging,
    pub generators: Vec<Program>,
    /// In test order.
    pub tests: Vec<Test>,
    /// Samples that are shown and never judged.
    pub shown_only: Vec<ShownSample>,
    /// Bounds such as `u = n`, which the setter says that no test can reach.
    pub unreachable_bounds: Vec<String>,
    /// One of its validators must reject each.
    pub invalid_inputs: Vec<InvalidInput>,
    /// All of its validators must accept each.
    pub valid_inputs: Vec<InvalidInput>,
    /// Whether validator programs are held against the declaration.
    pub cross_check: bool,
    pub output_cases: Vec<OutputCase>,
    /// `None` for a pass-fail problem.
    pub scoring: Option<Scoring>,
    pub solutions: Vec<Solution>,
    /// The judge's private grader, by language. The listed solutions are joined with theirs.
    pub graders: BTreeMap<String, Grader>,
    /// Names that the judge defines when it builds a solution.
    pub judge_macros: Vec<String>,
    /// What contestants get to try their solutions with, for each language that has a grader.
    pub handouts: Vec<Handout>,
    /// The solution that writes the answers of new inputs.
    pub reference: Option<usize>,
    pub statements: Vec<Document>,
    pub editorials: Vec<Document>,
    pub presentation: Presentation,
    /// Files for contestants.
    pub attachments: Vec<Listed>,
    pub search: SearchHints,
    /// The accepted snapshot; `None` where stored answers serve instead.
    pub snapshot: Option<PathBuf>,
    /// Whether it is held only to what the tool that made it asks, as a package from elsewhere is.
    pub is_lenient: bool,
    /// The feature of a package for which its solutions cannot be judged here.
    pub unsupported: Option<&'static str>,
    /// What a package has that does not affect judging, and that no export or import carries.
    pub extras: Vec<String>,
    /// Whether solutions run on every test, even after they have failed as expected.
    pub exhaustive: bool,
    /// What the reader warns of, or could not check.
    pub notes: Vec<Diagnostic>,
    /// Keeps the files of an unpacked archive for as long as the problem lives.
    pub unpacked: Option<Arc<tempfile::TempDir>>,
}

#[derive(Clone, Debug, Default)]
pub struct About {
    pub title: String,
    /// The title in other languages, by language code.
    pub translated_titles: BTreeMap<String, String>,
    pub authors: Vec<String>,
    pub source: Option<String>,
    pub source_url: Option<String>,
    pub license: Option<String>,
    pub uuid: Option<String>,
    pub score_mode: Option<ScoreMode>,
}

#[derive(Clone, Debug)]
pub struct Limits {
    /// CPU time. When the limit is derived, the most that a solution may take to derive it from.
    pub time: Duration,
    /// Set when the time limit follows from the solutions' times.
    pub derive_time: Option<Derivation>,
    pub memory: u64,
    pub output: u64,
    /// Accepted solutions should be this many times faster than the limit.
    pub accepted_margin: f64,
    /// Too-slow solutions should take this many times the limit.
    pub too_slow_margin: f64,
    /// CPU time for one run of a checker or an interactor.
    pub checker_time: Duration,
    /// CPU time for one run of a generator or a validator.
    pub generator_time: Duration,
}

/// The limit is the slowest time of a [`Timing::Fits`] solution times the accepted margin,
/// rounded up to a multiple of `resolution`.
#[derive(Clone, Copy, Debug)]
pub struct Derivation {
    pub resolution: Duration,
}

impl Derivation {
    pub fn limit(&self, slowest: Duration, accepted_margin: f64) -> Duration {
        let steps = slowest.div_duration_f64(self.resolution) * accepted_margin;
        self.resolution.mul_f64(steps.ceil().max(1.0))
    }
}

/// What contestants get for one language of a task with a grader.
#[derive(Clone, Debug)]
pub struct Handout {
    pub language: Arc<Language>,
    /// The public grader, which holds no secret.
    pub grader: Grader,
    /// A solution for contestants to fill in.
    pub skeleton: Option<Program>,
}

/// How CMS joins the scores of a contestant's submissions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreMode {
    MaxSubtask,
    Max,
    MaxTokenedLast,
}

/// A statement or an editorial in one language.
#[derive(Clone, Debug)]
pub struct Document {
    /// A code such as `en` or `pt-BR`.
    pub language: String,
    pub format: DocumentFormat,
    /// Images and other files that it names lie relative to this one.
    pub content: Content,
    pub path: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentFormat {
    Markdown,
    Tex,
    Html,
    Pdf,
}

/// What the setter tells `stress` and `harden`.
#[derive(Clone, Debug, Default)]
pub struct SearchHints {
    /// Generator commands, whose arguments may hold `{seed}`, `{LOW..HIGH}` and `{a|b}`.
    pub recipes: Vec<GeneratorTemplate>,
    /// Identifiers of surviving mutants that are no longer to be shown.
    pub dismissed: Vec<String>,
}

/// A generator command with its constants filled in and its other placeholders left.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneratorTemplate {
    pub generator: usize,
    pub args: Vec<String>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: Duration::from_secs(1),
            derive_time: None,
            memory: 256 * MIB,
            output: 8 * MIB,
            accepted_margin: 2.0,
            too_slow_margin: 1.5,
            checker_time: Duration::from_secs(10),
            generator_time: Duration::from_secs(60),
        }
    }
}

impl Problem {
    /// An empty problem with default limits, for a reader to fill.
    pub fn new(
        name: String,
        path: PathBuf,
        spec: PathBuf,
        boundary: Boundary,
        config: Arc<Config>,
    ) -> Problem {
        Problem {
            about: About {
                title: name.clone(),
                ..About::default()
            },
            name,
            path,
            spec,
            boundary,
            config,
            limits: Limits::default(),
            constants: Constants::new(),
            validators: Vec::new(),
            answer_validators: Vec::new(),
            judging: Judging::default(),
            generators: Vec::new(),
            tests: Vec::new(),
            invalid_inputs: Vec::new(),
            valid_inputs: Vec::new(),
            cross_check: true,
            output_cases: Vec::new(),
            scoring: None,
            solutions: Vec::new(),
            graders: BTreeMap::new(),
            judge_macros: vec!["ONLINE_JUDGE".into()],
            handouts: Vec::new(),
            shown_only: Vec::new(),
            unreachable_bounds: Vec::new(),
            reference: None,
            statements: Vec::new(),
            editorials: Vec::new(),
            presentation: Presentation::default(),
            attachments: Vec::new(),
            search: SearchHints::default(),
            snapshot: None,
            is_lenient: false,
            unsupported: None,
            extras: Vec::new(),
            exhaustive: false,
            notes: Vec::new(),
            unpacked: None,
        }
    }

    /// The index of the test that a user names, with or without its ending.
    pub fn test_named(&self, typed: &str) -> Result<usize, Diagnostic> {
        let name = typed.strip_suffix(".in").unwrap_or(typed);
        let found = self
            .tests
            .iter()
            .position(|test| test.name == name || test.aliases.iter().any(|alias| alias == name));
        found.ok_or_else(|| {
            Diagnostic::error(format!("there is no test `{name}`"))
                .suggest(name, self.tests.iter().map(|test| test.name.as_str()))
        })
    }

    /// The generators, validators, checker, interactor and solutions.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let validators = self.validators.iter().filter_map(Validator::program);
        let judges = self.judging.programs().map(|judge| &judge.program);
        self.generators
            .iter()
            .chain(validators.map(|validator| &validator.program))
            .chain(&self.answer_validators)
            .chain(judges)
            .chain(self.solutions.iter().map(|solution| &solution.program))
    }

    /// Gives a program what the judge gives each solution: its macros, and its language's grader.
    pub fn make_solution(&self, program: &mut Program) {
        program.judge_macros = self.judge_macros.clone();
        if let Some(grader) = self.graders.get(&program.language.id) {
            *program = program.with_grader(grader);
        }
    }

    /// The most that any group gives for a test; with no test, for the last one.
    pub fn points_of(&self, test: Option<usize>) -> Option<f64> {
        let wanted = test.or(self.tests.len().checked_sub(1))?;
        let groups = &self.scoring.as_ref()?.groups;
        let members = groups.iter().flat_map(|group| &group.members);
        let points = members.filter_map(|member| match *member {
            Member::Test { test, points } if test == wanted => Some(points),
            _ => None,
        });
        points.reduce(f64::max)
    }

    /// Refuses a name that no subtask has.
    pub fn require_subtask(&self, name: &str) -> Result<(), Diagnostic> {
        let groups = self
            .scoring
            .iter()
            .flat_map(|scoring| scoring.groups.iter().skip(1));
        let names: Vec<&str> = groups.map(|group| group.name.as_str()).collect();
        if names.contains(&name) {
            Ok(())
        } else {
            Err(Diagnostic::error(format!("there is no subtask `{name}`")).suggest(name, names))
        }
    }

    /// The most that a solution can earn, in a problem with scores.
    pub fn points(&self) -> Option<f64> {
        self.scoring.as_ref()?.groups[0].points
    }

    /// The validators of the whole problem, or the narrower ones of one group.
    pub fn validators_of(&self, group: Option<&str>) -> Vec<usize> {
        let is_own = |&index: &usize| self.validators[index].group.as_deref() == group;
        (0..self.validators.len()).filter(is_own).collect()
    }

    /// The validators of an input that is in no particular group. Where every validator belongs to
    /// some group, those of the last test serve, as the last group tends to be the widest.
    pub fn general_validators(&self) -> Vec<usize> {
        let general = self.validators_of(None);
        match self.tests.last() {
            Some(test) if general.is_empty() => test.validators.clone(),
            _ => general,
        }
    }

    /// The declared input of the whole problem, or of one group.
    pub fn declaration(&self, group: Option<&str>) -> Option<&Arc<Declaration>> {
        let mut own = self.validators_of(group).into_iter();
        own.find_map(|index| self.validators[index].declaration())
    }
}

/// A command on a problem, to paste into a shell.
pub fn command_line<'a>(
    subcommand: &str,
    problem: &Problem,
    words: impl IntoIterator<Item = &'a str>,
) -> String {
    let mut line = vec![shell_word(&problem.path.to_string_lossy())];
    line.extend(words.into_iter().map(shell_word));
    format!("setter {subcommand} {}", line.join(" "))
}
