//! `[solutions]`: each solution under the heading that fits what it gets.

use toml_edit::{Array, InlineTable, Value};

use super::draft::{Draft, number};
use super::folder::stem_of;
use super::graders::foreign_macros;
use crate::diagnostic::Diagnostic;
use crate::formats::Allowed;
use crate::problem::{Expectation, Kind, Scope, Solution, Subtask, Verdict};
use crate::read::define_in_source;
use crate::report::SolutionReport;
use crate::units::some_of;
use crate::verify::Verified;

/// A solution of the package as the new spec lists it.
#[derive(Clone)]
pub struct Listing {
    /// Its index among the package's solutions.
    pub source: usize,
    pub path: String,
    kind: Kind,
    score: Option<(f64, f64)>,
    /// Names of subtasks, with the verdict in each.
    verdicts: Vec<(String, Verdict)>,
}

/// The solution that writes answers: one that passes every test, and with the best score.
pub fn reference_of(source: &Verified) -> Result<usize, Diagnostic> {
    let reports = &source.report.solutions;
    let passes = |&index: &usize| {
        let report = &reports[index];
        report.tests.len() == source.cases.len() && report.first_failure().is_none()
    };
    let is_accepted = |index: usize| reports[index].expected == Kind::Accepted;
    let rank = |index: usize| {
        (
            is_accepted(index),
            reports[index].score.unwrap_or(0.0),
            source.problem.reference == Some(index),
        )
    };
    let best = (0..reports.len()).rev().filter(passes).max_by(|&a, &b| {
        rank(a)
            .partial_cmp(&rank(b))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    best.ok_or_else(|| {
        let error = Diagnostic::error(
            "no solution passes every test here, so there is none to be the reference",
        );
        error
            .in_file(&source.problem.spec)
            .help("`setter verify` on the package shows why")
    })
}

/// Adds the solutions' files, the reference first.
pub fn list(
    draft: &mut Draft,
    source: &Verified,
    reference: usize,
    subtasks: &[Subtask],
    has_graders: bool,
) -> Vec<Listing> {
    let (solutions, mut listings, mut simplified) =
        (&source.problem.solutions, Vec::new(), Vec::new());
    let full = (!subtasks.is_empty()).then(|| subtasks.iter().map(|subtask| subtask.points).sum());
    for index in [reference]
        .into_iter()
        .chain((0..solutions.len()).filter(|&index| index != reference))
    {
        let (solution, report) = (&solutions[index], &source.report.solutions[index]);
        let program = &solution.program;
        if let Some(verdict @ (Verdict::CompileError | Verdict::JudgeError)) = report.verdict {
            draft.lose(format!("{}, which gets {verdict}", program.name));
            continue;
        }
        let stem = stem_of(&program.path);
        let mut copy = if has_graders { program.own() } else { program }.clone();
        for name in foreign_macros(&source.problem) {
            define_in_source(&mut copy, name);
        }
        let path = draft.folder.add_program("solutions/", &stem, &copy);
        let mut listing = Listing {
            source: index,
            path,
            kind: solution.kind,
            score: None,
            verdicts: Vec::new(),
        };
        if report.as_expected && !listing.take_expectations(solution, report, subtasks) {
            simplified.push(&program.name);
        }
        if index == reference {
            listing.kind = Kind::Accepted;
        }
        listing.fit(report, full);
        if !report.as_expected && report.verdict.is_some() {
            draft.lose(format!(
                "{} does not get what the package expects, and is listed under `{}`",
                program.name,
                listing.kind.key()
            ));
        }
        listings.push(listing);
    }
    if !simplified.is_empty() {
        draft.lose(format!(
            "what {} should get on particular tests, or make the checker say",
            some_of(&simplified)
        ));
    }
    listings
}

impl Listing {
    /// Takes over what the package expects beyond a heading, and tells whether that was all of it.
    fn take_expectations(
        &mut self,
        solution: &Solution,
        report: &SolutionReport,
        subtasks: &[Subtask],
    ) -> bool {
        let mut is_whole = true;
        for expectation in &solution.expectations {
            let subtask = match expectation {
                &Expectation::Score {
                    group: None,
                    low,
                    high,
                } => {
                    self.score = Some((low, high));
                    continue;
                }
                Expectation::Tests {
                    scope: Scope::All, ..
                }
                | Expectation::Verdict {
                    group: None | Some(0),
                    ..
                } => continue,
                Expectation::Tests {
                    scope: Scope::Tests { tests, .. },
                    ..
                } => subtasks
                    .iter()
                    .find(|subtask| subtask.tests.iter().map(|(test, _)| test).eq(tests)),
                Expectation::Verdict {
                    group: Some(group), ..
                }
                | Expectation::Score {
                    group: Some(group), ..
                } => subtasks.iter().find(|subtask| subtask.group == *group),
                Expectation::Message { .. } => None,
            };
            let mut marks = report.subtasks.iter();
            match subtask.and_then(|subtask| marks.find(|mark| mark.name == subtask.name)) {
                Some(mark) if self.verdicts.iter().any(|(name, _)| *name == mark.name) => {}
                Some(mark) => self.verdicts.push((mark.name.clone(), mark.verdict)),
                None => is_whole = false,
            }
        }
        is_whole
    }

    /// Changes the listing as little as it takes to hold for `report`. `full` is the highest score.
    fn fit(&mut self, report: &SolutionReport, full: Option<f64>) {
        if report.verdict.is_none() {
            self.score = self.score.filter(|_| full.is_some());
            if self.kind == Kind::Partial && self.score.is_none() {
                self.kind = Kind::Other;
            }
            return;
        }
        let verdicts: Vec<Verdict> = report.tests.iter().map(|run| run.verdict).collect();
        let score = report.score.filter(|_| full.is_some());
        let holds = |&kind: &Kind| match kind {
            Kind::Partial => score.is_some_and(|score| Some(score + 1e-6) < full),
            _ => Allowed::of(kind).holds_for(&verdicts),
        };
        let partial = score.filter(|&score| score > 0.0).map(|_| Kind::Partial);
        let others = [
            Kind::Accepted,
            Kind::WrongAnswer,
            Kind::TimeLimit,
            Kind::MemoryLimit,
            Kind::RuntimeError,
            Kind::Rejected,
        ];
        self.kind = [self.kind]
            .into_iter()
            .chain(partial)
            .chain(others)
            .find(holds)
            .unwrap_or(Kind::Other);
        let Some((score, full)) = score.zip(full) else {
            return self.score = None;
        };
        let needs_score =
            self.kind == Kind::Partial || (self.kind == Kind::Accepted && score + 1e-6 < full);
        let stated = self
            .score
            .filter(|(low, high)| (low - 1e-6..=high + 1e-6).contains(&score));
        self.score = stated
            .map(|(low, high)| (low.max(0.0), high.min(full)))
            .or(needs_score.then_some((score, score)));
    }

    /// Follows what the solution got in the new problem, where more of its runs may count.
    pub fn refit(&mut self, report: &SolutionReport, full: Option<f64>) {
        self.verdicts.clear();
        self.fit(report, full);
    }

    fn entry(&self, source: &Verified) -> Value {
        let language = &source.problem.solutions[self.source].program.language;
        let is_implied = source
            .problem
            .config
            .language_of(self.path.as_ref())
            .is_some_and(|implied| implied.id == language.id);
        let is_folder = !language.owns(self.path.as_ref());
        let mut keys = InlineTable::new();
        keys.insert("file", self.path.as_str().into());
        if !is_implied && (!is_folder || language.id == "pypy") {
            keys.insert("language", language.id.as_str().into());
        }
        if let Some((low, high)) = self.score {
            let [low, high] = [low, high].map(|score| (score * 1e7).round() / 1e7);
            let mut score = number(low);
            if low != high {
                score = Array::from_iter([score, number(high)]).into();
            }
            keys.insert("score", score);
        }
        if !self.verdicts.is_empty() {
            let verdicts = self.verdicts.iter();
            let verdicts = verdicts.map(|(name, verdict)| (name.as_str(), verdict.code()));
            keys.insert("subtasks", InlineTable::from_iter(verdicts).into());
        }
        if keys.len() == 1 {
            self.path.as_str().into()
        } else {
            keys.into()
        }
    }
}

pub fn add(draft: &mut Draft, source: &Verified, listings: &[Listing]) {
    let Some((reference, others)) = listings.split_first() else {
        return;
    };
    draft.table("solutions");
    draft.key("reference", reference.entry(source));
    for kind in Kind::ALL {
        let of_kind = others.iter().filter(|listing| listing.kind == kind);
        draft.list(kind.key(), of_kind.map(|listing| listing.entry(source)));
    }
}
