//! One verified problem on its way to one target, and what is said about it on the way.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use super::judged::{self, Judged, Outcome};
use super::package::{Body, Package};
use super::{Options, names};
use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::jury::Case;
use crate::problem::{Document, Expectation, Headers, Kind, Problem, Scope};
use crate::program::{Content, Program};
use crate::statement::{self, Form, Rendered, Sample, Sheet};
use crate::units::MIB;
use crate::verify::Verified;

/// What was planned, or why the problem is refused.
pub type Planned<T> = Result<T, Vec<Diagnostic>>;

/// Builds a program, and gives the bytes of the result or the compiler's complaint.
pub type Builder<'a> = &'a dyn Fn(&Program) -> Result<Vec<u8>, String>;

/// What running a problem has shown, and a way to compile.
pub struct Material<'a> {
    pub verified: &'a Verified,
    pub samples: &'a [Sample],
    /// One for each of the checker's own tests.
    pub output_cases: &'a [Case],
    /// By test: the answer that a sample shows, where the checker takes it in place of the jury's.
    pub shown_answers: BTreeMap<usize, Data>,
    /// The public graders, skeletons and examples, or the inputs of an output-only task.
    pub handouts: Vec<(String, Data)>,
    pub build: Builder<'a>,
}

pub struct Job<'a> {
    pub problem: &'a Problem,
    /// One for each test.
    pub cases: &'a [Case],
    pub output_cases: &'a [Case],
    pub time_limit: Duration,
    pub judged: Vec<Judged<'a>>,
    pub samples: &'a [Sample],
    pub shown_answers: BTreeMap<usize, Data>,
    pub handouts: Vec<(String, Data)>,
    /// Its letter in the contest.
    pub letter: Option<&'a str>,
    pub options: &'a Options,
    pub build: Builder<'a>,
    pub warnings: RefCell<Vec<Diagnostic>>,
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

impl<'a> Job<'a> {
    pub fn new(material: Material<'a>, letter: Option<&'a str>, options: &'a Options) -> Job<'a> {
        let verified = material.verified;
        let (judged, warnings) = judged::solutions(verified);
        Job {
            problem: &verified.problem,
            cases: &verified.cases,
            output_cases: material.output_cases,
            time_limit: verified.time_limit,
            judged,
            samples: material.samples,
            shown_answers: material.shown_answers,
            handouts: material.handouts,
            letter,
            options,
            build: material.build,
            warnings: warnings.into(),
        }
    }

    /// The solution that the judge may take its answers from: the reference, or else the first
    /// that is accepted.
    pub fn main_solution(&self) -> Option<usize> {
        let is_right = |own: &&Judged| {
            own.solution.kind == Kind::Accepted && own.outcomes.iter().all(Outcome::is_full)
        };
        let mut ran = self.judged.iter();
        let reference = ran
            .clone()
            .find(|own| self.problem.reference == Some(own.index));
        Some(reference.or(ran.find(is_right))?.index)
    }

    /// For a format that must hold an accepted solution.
    pub fn require_main_solution(&self) -> Planned<usize> {
        match self.main_solution() {
            Some(main) => Ok(main),
            None => self.refuse_with(
                "the format needs an accepted solution, and none has run here",
                "add one, or install the compiler of one that was not checked",
            ),
        }
    }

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
        Diagnostic::error(reason.as_ref()).in_file(&self.problem.spec)
    }

    pub fn refuse<T>(&self, reason: impl AsRef<str>) -> Planned<T> {
        Err(self.refusal(reason).into())
    }

    pub fn refuse_with<T>(&self, reason: impl AsRef<str>, help: impl Into<String>) -> Planned<T> {
        Err(self.refusal(reason).help(help).into())
    }

    /// `kind` is such as "an output-only task", and `takers` are the targets that judge it.
    pub fn refuse_task<T>(&self, kind: &str, takers: &str) -> Planned<T> {
        let reason = format!("it is {kind}, which this judge cannot run");
        self.refuse_with(reason, format!("it can go to {takers}"))
    }

    pub fn refuse_passes(&self) -> Planned<()> {
        match self.problem.judging.passes {
            ..=1 => Ok(()),
            _ => self.refuse_with(
                "it is a multi-pass problem, and this judge runs a solution once",
                "kattis, domjudge from 9.0 and hydro have passes",
            ),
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

    /// Warns that a program which the judge can do without is left out, with the reasons.
    pub fn leave_out_for(&self, program: &Program, refusals: &[Diagnostic]) {
        for refusal in refusals {
            self.warn(format!("{} is left out: {}", program.name, refusal.message));
        }
    }

    /// A limit in the whole MiB that judges take.
    pub fn mebibytes(&self, bytes: u64, limit: &str) -> Planned<u64> {
        if !bytes.is_multiple_of(MIB) {
            return self.refuse(format!("the {limit} limit is not a whole number of MiB"));
        }
        Ok(bytes / MIB)
    }

    pub fn has_headers(&self) -> bool {
        self.problem.judging.headers != Headers::default()
    }

    /// An input as the judge must hold it: after the secret line that the private grader reads.
    pub fn input(&self, input: impl Into<Body>) -> Body {
        input.into().after(&self.problem.judging.headers.input)
    }

    /// An answer or an output, after the secret line that the private grader prints.
    pub fn output(&self, output: impl Into<Body>) -> Body {
        output.into().after(&self.problem.judging.headers.output)
    }

    pub fn milliseconds(&self) -> u64 {
        self.time_limit.as_micros().div_ceil(1000) as u64
    }

    pub fn seconds(&self) -> f64 {
        self.milliseconds() as f64 / 1e3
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

    /// The files for contestants, all in one folder. What the kind of task brings has folders, and
    /// so goes as one zip.
    pub fn attachments(&self) -> Package {
        let (mut folder, mut handouts) = (self.own_attachments(), Package::default());
        for (name, data) in &self.handouts {
            handouts.add(name, data);
        }
        if !self.handouts.is_empty() {
            let name = names::of_task(self.problem);
            folder.add(format!("{name}.zip"), Body::Archive(handouts));
        }
        folder
    }

    /// The setter's own files for contestants, all in one folder.
    pub fn own_attachments(&self) -> Package {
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
            match listed.path.metadata() {
                Ok(file) if file.permissions().mode() & 0o100 != 0 => {
                    folder.add_executable(name, &content)
                }
                _ => folder.add(name, &content),
            }
        }
        folder
    }

    /// Warns if more is expected of some solution than one verdict.
    pub fn warn_of_detailed_expectations(&self) {
        let is_overall = |expectation: &Expectation| match expectation {
            Expectation::Tests { scope, .. } => *scope == Scope::All,
            Expectation::Verdict { group, .. } => group.is_none(),
            _ => false,
        };
        let solutions = self.problem.solutions.iter();
        if !solutions.flat_map(|own| &own.expectations).all(is_overall) {
            self.warn(format!(
                "expected scores and verdicts of subtasks are left out, as {} holds one verdict \
                 for a solution",
                self.target()
            ));
        }
    }
}
