//! A verified problem as the page's script reads it. Whatever repeats is stored once, by index.

use std::collections::HashMap;
use std::hash::Hash;
use std::io;

use serde::Serialize;

use super::difference::{self, Excerpt};
use super::texts::{Text, Texts, readable};
use super::{answers, lacks};
use crate::diagnostic::{Diagnostic, Severity};
use crate::judge::Score;
use crate::jury::{Case, Judgement};
use crate::problem::{Kind, Problem, Verdict};
use crate::report::{BoundReport, GroupReport, ProblemReport, duration, milliseconds};
use crate::units::{count, show_duration, show_number, show_size};
use crate::verify::Verified;

/// Past this many failures of one solution, its messages are short and it gets no excerpts.
const DETAILED_FAILURES: usize = 100;
const LONG_MESSAGE: usize = 1000;
const SHORT_MESSAGE: usize = 100;

#[derive(Default, Serialize)]
pub struct ProblemView {
    pub title: String,
    pub passes: bool,
    letter: Option<String>,
    path: String,
    facts: Vec<String>,
    findings: Vec<FindingView>,
    lacks: Vec<&'static str>,
    interactive: bool,
    /// In milliseconds, as are all times.
    limit: f64,
    accepted_margin: f64,
    too_slow_margin: f64,
    tests: Vec<TestView>,
    solutions: Vec<SolutionView>,
    bounds: Vec<BoundReport>,
    tokens: Vec<(String, usize)>,
    verdicts: Vec<VerdictView>,
    messages: Vec<String>,
    inputs: Vec<Text>,
    /// Answers, outputs and transcripts.
    outputs: Vec<Text>,
}

#[derive(Serialize)]
struct FindingView {
    severity: Severity,
    message: String,
    place: Option<String>,
    help: Option<String>,
}

#[derive(Serialize)]
struct TestView {
    name: String,
    /// The subtasks that it counts in.
    groups: String,
    input: Option<usize>,
    answer: Option<usize>,
}

#[derive(Serialize)]
struct SolutionView {
    name: String,
    kind: Kind,
    should_fail: bool,
    verdict: &'static str,
    as_expected: bool,
    score: Option<String>,
    subtasks: Vec<GroupReport>,
    limit: f64,
    cells: Vec<Option<Cell>>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct VerdictView {
    code: Verdict,
    /// Accepted for a part of the points.
    partial: bool,
    stopped: bool,
}

/// The verdict, the time, KiB of memory, the output, the message and the first difference.
#[derive(Serialize)]
#[serde(untagged)]
enum Cell {
    /// The output is the answer, and nothing was said of it.
    Plain(usize, f32, u64),
    Full(
        usize,
        f32,
        u64,
        Option<usize>,
        usize,
        Option<Box<[Excerpt; 2]>>,
    ),
}

/// Numbers values in the order in which they first come.
struct Numbering<T>(HashMap<T, usize>);

/// What cells refer to.
struct Shared {
    verdicts: Numbering<VerdictView>,
    messages: Numbering<String>,
    outputs: Texts,
}

impl<T: Eq + Hash> Numbering<T> {
    fn of(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }

    fn in_order(self) -> Vec<T> {
        let mut values: Vec<_> = self.0.into_iter().collect();
        values.sort_by_key(|&(_, number)| number);
        values.into_iter().map(|(value, _)| value).collect()
    }
}

impl ProblemView {
    /// What is known even of a problem that could not be read.
    pub fn outline(report: &ProblemReport, letter: Option<String>) -> ProblemView {
        let mut findings: Vec<_> = report.findings.iter().map(FindingView::new).collect();
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        ProblemView {
            title: match report.title.as_str() {
                "" => report.name.clone(),
                title => title.to_owned(),
            },
            passes: report.status.holds(),
            letter,
            path: report.path.display().to_string(),
            findings,
            ..ProblemView::default()
        }
    }

    pub fn new(verified: &Verified, letter: Option<String>) -> io::Result<ProblemView> {
        let (problem, report, cases) = (&verified.problem, &verified.report, &verified.cases);
        let mut inputs = Texts::default();
        let mut shared = Shared {
            verdicts: Numbering(HashMap::new()),
            messages: Numbering(HashMap::new()),
            outputs: Texts::default(),
        };
        let tests = problem.tests.iter().zip(groups(problem)).enumerate();
        let tests = tests.map(|(index, (test, groups))| TestView {
            name: test.name.clone(),
            groups: groups.join(", "),
            input: cases.get(index).map(|case| inputs.add(&case.input)),
            answer: cases
                .get(index)
                .map(|case| shared.outputs.add(&case.answer)),
        });
        let tests = tests.collect();
        let solutions = (0..report.solutions.len()).map(|index| shared.solution(verified, index));
        Ok(ProblemView {
            facts: facts(report),
            lacks: lacks::of(problem),
            interactive: problem.judging.interactor().is_some(),
            limit: report.time_limit_ms,
            accepted_margin: problem.limits.accepted_margin,
            too_slow_margin: problem.limits.too_slow_margin,
            tests,
            solutions: solutions.collect::<io::Result<_>>()?,
            bounds: report.bounds.clone(),
            tokens: answers::tokens(cases.iter().map(|case| &case.answer))?,
            verdicts: shared.verdicts.in_order(),
            messages: shared.messages.in_order(),
            inputs: inputs.read()?,
            outputs: shared.outputs.read()?,
            ..ProblemView::outline(report, letter)
        })
    }
}

impl FindingView {
    fn new(finding: &Diagnostic) -> FindingView {
        let line = finding
            .place
            .line
            .map(|line| format!(":{line}"))
            .unwrap_or_default();
        FindingView {
            severity: finding.severity,
            message: readable(finding.message.as_bytes()),
            place: finding
                .place
                .file
                .as_ref()
                .map(|file| format!("{}{line}", file.display())),
            help: finding.help.clone(),
        }
    }
}

impl Shared {
    fn solution(&mut self, verified: &Verified, index: usize) -> io::Result<SolutionView> {
        let report = &verified.report.solutions[index];
        let (mut cells, mut failures) = (Vec::new(), 0);
        for (test, judgement) in verified.judgements[index].iter().enumerate() {
            let Some(judgement) = judgement else {
                cells.push(None);
                continue;
            };
            let failed = judgement.verdict != Verdict::Accepted;
            if failed {
                failures += 1;
            }
            let detailed = failed && failures <= DETAILED_FAILURES;
            let cell = self.cell(
                &verified.problem,
                verified.cases.get(test),
                judgement,
                detailed,
            )?;
            cells.push(Some(cell));
        }
        Ok(SolutionView {
            name: report
                .name
                .strip_prefix("solutions/")
                .unwrap_or(&report.name)
                .to_owned(),
            kind: report.expected,
            should_fail: lacks::should_fail(report.expected),
            verdict: report.verdict.map_or("not run", Verdict::code),
            as_expected: report.as_expected,
            score: report.score.map(|score| show_number(score, 2)),
            subtasks: report.subtasks.clone(),
            limit: report.time_limit_ms,
            cells,
        })
    }

    fn cell(
        &mut self,
        problem: &Problem,
        case: Option<&Case>,
        judgement: &Judgement,
        detailed: bool,
    ) -> io::Result<Cell> {
        let (code, stopped, output) = (judgement.verdict, judgement.stopped, &judgement.output);
        let partial = matches!(judgement.score, Some(Score::Fraction(share)) if share < 1.0);
        let verdict = self.verdicts.of(VerdictView {
            code,
            partial,
            stopped,
        });
        let (time, memory) = (
            (milliseconds(judgement.cpu) * 10.0).round() as f32 / 10.0,
            judgement.memory >> 10,
        );
        let is_interactive = problem.judging.interactor().is_some();
        let message = match judgement.score {
            Some(Score::Fraction(share)) => {
                format!("earns {share} of the points\n{}", judgement.message)
            }
            Some(Score::Points(points)) => format!("earns {points}\n{}", judgement.message),
            None => judgement.message.clone(),
        };
        if message.is_empty() && !is_interactive && case.is_some_and(|case| case.answer == *output)
        {
            return Ok(Cell::Plain(verdict, time, memory));
        }
        let length = message.floor_char_boundary(if detailed {
            LONG_MESSAGE
        } else {
            SHORT_MESSAGE
        });
        let cut = if length < message.len() { "…" } else { "" };
        let message = self
            .messages
            .of(readable(message[..length].trim_end().as_bytes()) + cut);
        let difference = match case
            .filter(|_| detailed && code == Verdict::WrongAnswer && !is_interactive)
        {
            Some(case) => difference::first(&case.comparison, &case.answer, output)?.map(Box::new),
            None => None,
        };
        let output = (!is_interactive || !output.is_empty()).then(|| self.outputs.add(output));
        Ok(Cell::Full(
            verdict, time, memory, output, message, difference,
        ))
    }
}

/// The names of the groups that each test counts in.
fn groups(problem: &Problem) -> Vec<Vec<&str>> {
    let mut names = vec![Vec::new(); problem.tests.len()];
    if let Some(scoring) = &problem.scoring {
        for (index, group) in scoring.groups.iter().enumerate().skip(1) {
            scoring
                .tests_of(index)
                .into_iter()
                .for_each(|test| names[test].push(&*group.name));
        }
    }
    names
}

fn facts(report: &ProblemReport) -> Vec<String> {
    let time = show_duration(duration(report.time_limit_ms));
    let mut facts = vec![
        format!("time limit {time}"),
        format!("memory limit {}", show_size(report.memory_limit_kib << 10)),
        count(report.tests.len(), "test"),
        count(report.solutions.len(), "solution"),
    ];
    if let Some(points) = report.points {
        facts.push(format!("{} points", show_number(points, 2)));
    }
    facts
}
