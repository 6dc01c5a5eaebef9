//! One verified problem on its way to one target, and what is said about it on the way.

use std::cell::RefCell;
use std::time::Duration;

use super::package::Package;
use super::{Options, names};
use crate::diagnostic::Diagnostic;
use crate::judge::Score;
use crate::jury::{Case, Judgement};
use crate::problem::{Content, Document, Expectation, Kind, Problem, Program, Scope, Verdict};
use crate::statement::{self, Form, Rendered, Sample, Sheet};
use crate::units::MIB;

/// What was planned, or why the problem is refused.
pub type Planned<T> = Result<T, Vec<Diagnostic>>;

/// Builds a program, and gives the bytes of the result or the compiler's complaint.
pub type Builder<'a> = &'a dyn Fn(&Program) -> Result<Vec<u8>, String>;

pub struct Job<'a> {
    pub problem: &'a Problem,
    /// One for each test.
    pub cases: &'a [Case],
    /// One for each of the checker's own tests.
    pub output_cases: &'a [Case],
    pub time_limit: Duration,
    /// For each solution, how it did on each test.
    pub results: Vec<Vec<Outcome>>,
    pub samples: &'a [Sample],
    /// Its letter in the contest.
    pub letter: Option<&'a str>,
    pub options: &'a Options,
    pub build: Builder<'a>,
    pub warnings: RefCell<Vec<Diagnostic>>,
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Whether it was accepted for less than the full points.
    pub partial: bool,
    /// What the checker gave, if that was points and not a fraction.
    pub points: Option<f64>,
    pub cpu: Duration,
}

impl Outcome {
    /// `worth` is the most that the test earns anywhere. A test that did not run was too large
    /// for a brute force; for any other solution it could not have changed the result.
    pub fn of(judgement: Option<&Judgement>, kind: Kind, worth: f64) -> Outcome {
        let skipped = if kind == Kind::BruteForce {
            Verdict::TimeLimit
        } else {
            Verdict::Accepted
        };
        let score = judgement.and_then(|judgement| judgement.score);
        Outcome {
            verdict: judgement.map_or(skipped, |judgement| judgement.verdict),
            partial: match score {
                Some(Score::Fraction(share)) => share < 1.0,
                Some(Score::Points(points)) => points < worth,
                None => false,
            },
            points: if let Some(Score::Points(points)) = score {
                Some(points)
            } else {
                None
            },
            cpu: judgement.map_or(Duration::ZERO, |judgement| judgement.cpu),
        }
    }
}

/// Something that not every target has a place for.
#[derive(Clone, Copy)]
pub enum Part {
    Validators,
    Generators,
    Solutions,
    Editorial,
    InvalidInputs,
    OutputCases,
    Credits,
    OutputLimit,
}

impl Job<'_> {
    pub fn target(&self) -> &'static str {
        self.options.target.name()
    }

    pub fn warn(&self, message: impl Into<String>) {
        self.note(Diagnostic::warning(message));
    }

    pub fn note(&self, warning: Diagnostic) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn refusal(&self, reason: impl AsRef<str>) -> Diagnostic {
        let message = format!(
            "cannot export {} to {}: {}",
            self.problem.name,
            self.target(),
            reason.as_ref()
        );
        Diagnostic::error(message).in_file(&self.problem.spec)
    }

    pub fn refuse<T>(&self, reason: impl AsRef<str>) -> Planned<T> {
        Err(self.refusal(reason).into())
    }

    pub fn refuse_passes(&self) -> Planned<()> {
        match self.problem.judging.passes {
            ..=1 => Ok(()),
            _ => Err(self
                .refusal("it is a multi-pass problem, and this judge runs a solution once")
                .help("kattis, domjudge from 9.0 and hydro have passes")
                .into()),
        }
    }

    pub fn refuse_named_files(&self) -> Planned<()> {
        let judging = &self.problem.judging;
        match judging.input_file.as_ref().or(judging.output_file.as_ref()) {
            Some(file) => self.refuse(format!(
                "solutions use the file {file}, and this judge has only standard streams"
            )),
            None => Ok(()),
        }
    }

    /// Warns of those `parts` that the problem has.
    pub fn leave_out(&self, parts: &[Part]) {
        let problem = self.problem;
        let about = &problem.about;
        let present = parts.iter().filter_map(|part| {
            let (is_present, name) = match part {
                Part::Validators => (!problem.validators.is_empty(), "the validators"),
                Part::Generators => (!problem.generators.is_empty(), "the generators"),
                Part::Solutions => (!problem.solutions.is_empty(), "the solutions"),
                Part::Editorial => (!problem.editorials.is_empty(), "the editorial"),
                Part::InvalidInputs => (!problem.invalid_inputs.is_empty(), "the invalid inputs"),
                Part::OutputCases => (!problem.output_cases.is_empty(), "the checker's own tests"),
                Part::Credits => (
                    !about.authors.is_empty() || about.source.is_some() || about.license.is_some(),
                    "the credits and licence",
                ),
                Part::OutputLimit => (true, "the output limit"),
            };
            is_present.then_some(name)
        });
        let present: Vec<&str> = present.collect();
        if !present.is_empty() {
            self.warn(format!(
                "left out, as {} has no place for them: {}",
                self.target(),
                present.join(", ")
            ));
        }
    }

    /// A limit in the whole MiB that judges take.
    pub fn mebibytes(&self, bytes: u64, limit: &str) -> Planned<u64> {
        if !bytes.is_multiple_of(MIB) {
            return self.refuse(format!("the {limit} limit is not a whole number of MiB"));
        }
        Ok(bytes / MIB)
    }

    pub fn milliseconds(&self) -> u64 {
        self.time_limit.as_micros().div_ceil(1000) as u64
    }

    pub fn sheet(&self) -> Sheet<'_> {
        Sheet {
            problem: self.problem,
            time_limit: self.time_limit,
            samples: self.samples,
        }
    }

    /// The statements, English first; an empty one if there is none.
    pub fn statements(&self) -> Vec<Document> {
        let mut statements = self.problem.statements.clone();
        if statements.is_empty() {
            self.warn("there is no statement, so the package has an empty one");
            statements.push(statement::placeholder(self.problem));
        }
        statements.sort_by_key(|document| document.language != "en");
        statements
    }

    pub fn render(&self, document: &Document, form: Form) -> Planned<Rendered> {
        self.render_linking(document, form, "")
    }

    pub fn render_linking(
        &self,
        document: &Document,
        form: Form,
        image_prefix: &str,
    ) -> Planned<Rendered> {
        let mut rendered = self.sheet().render_linking(document, form, image_prefix)?;
        rendered
            .warnings
            .drain(..)
            .for_each(|warning| self.note(warning));
        Ok(rendered)
    }

    /// The files for contestants, all in one folder.
    pub fn attachments(&self) -> Package {
        use std::os::unix::fs::PermissionsExt;
        let (mut folder, mut unique) = (Package::default(), names::Unique::default());
        for listed in &self.problem.attachments {
            let name = unique.file(&listed.name);
            if name != listed.name {
                self.warn(format!(
                    "the attachment {} is called {name} in the package",
                    listed.name
                ));
            }
            let content = Content::Exact(listed.path.clone());
            match listed
                .path
                .metadata()
                .is_ok_and(|file| file.permissions().mode() & 0o100 != 0)
            {
                true => folder.add_executable(name, &content),
                false => folder.add(name, &content),
            }
        }
        folder
    }

    /// Warns if more is expected of some solution than one verdict.
    pub fn warn_of_detailed_expectations(&self) {
        let is_overall = |expectation: &Expectation| {
            matches!(
                expectation,
                Expectation::Tests {
                    scope: Scope::All,
                    ..
                } | Expectation::Verdict { group: None, .. }
            )
        };
        if !self
            .problem
            .solutions
            .iter()
            .flat_map(|solution| &solution.expectations)
            .all(is_overall)
        {
            self.warn(format!(
                "expected scores and verdicts of subtasks are left out, as {} holds one verdict \
                 for a solution",
                self.target()
            ));
        }
    }
}
