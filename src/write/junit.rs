//! JUnit XML: a suite for each problem, with a case for each solution and one for all other checks.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::terminal::{plain, plain_line};
use crate::destination::FileKind;
use crate::diagnostic::{Diagnostic, Severity, Subject};
use crate::report::{ProblemReport, Report, Status};

pub const FILE: FileKind = FileKind {
    name: "a JUnit report",
    endings: &[],
    start: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"setter\"",
};

struct Case<'a> {
    name: &'a str,
    seconds: f64,
    findings: Vec<&'a Diagnostic>,
    /// The element that says why it did not pass.
    fault: Option<&'static str>,
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let suites: Vec<(&ProblemReport, Vec<Case>)> = report
        .problems
        .iter()
        .map(|problem| (problem, cases(problem)))
        .collect();
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all: Vec<&Case> = suites.iter().flat_map(|(_, cases)| cases).collect();
    element(&mut xml, "testsuites", totals("setter", &all)).write_inner_content(|xml| {
        for (problem, cases) in &suites {
            let name = problem.path.to_string_lossy();
            let suite = element(xml, "testsuite", totals(&name, &Vec::from_iter(cases)));
            suite.write_inner_content(|xml| {
                cases
                    .iter()
                    .try_for_each(|case| write_case(xml, &name, case))
            })?;
        }
        Ok(())
    })?;
    xml.get_mut().write_all(b"\n")
}

/// XML has no way to write most control characters, nor these two.
fn allowed(text: String) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn element<'a, W: Write>(
    xml: &'a mut Writer<W>,
    name: &'static str,
    attributes: Vec<(&str, String)>,
) -> quick_xml::ElementWriter<'a, W> {
    attributes
        .into_iter()
        .fold(xml.create_element(name), |element, (key, value)| {
            element.with_attribute((key, allowed(plain_line(&value)).as_str()))
        })
}

fn totals(name: &str, cases: &[&Case]) -> Vec<(&'static str, String)> {
    let with = |fault| cases.iter().filter(|it| it.fault == Some(fault)).count();
    let seconds = cases.iter().fold(0.0, |sum, case| sum + case.seconds);
    vec![
        ("name", name.into()),
        ("tests", cases.len().to_string()),
        ("failures", with("failure").to_string()),
        ("errors", with("error").to_string()),
        ("skipped", with("skipped").to_string()),
        ("time", format!("{seconds:.3}")),
    ]
}

fn cases(problem: &ProblemReport) -> Vec<Case<'_>> {
    let case = |name, seconds| Case {
        name,
        seconds,
        findings: Vec::new(),
        fault: None,
    };
    let mut cases = vec![case("spec, tests and snapshot", 0.0)];
    for solution in &problem.solutions {
        let cpu_ms = solution.tests.iter().fold(0.0, |sum, run| sum + run.cpu_ms);
        cases.push(case(&solution.name, cpu_ms / 1e3));
    }
    for finding in &problem.findings {
        let index = match &finding.subject {
            Some(Subject::Solution(name)) => cases.iter().position(|case| case.name == name),
            _ => None,
        };
        let index = index.unwrap_or(0);
        cases[index].findings.push(finding);
    }
    // What was not checked has failed the problem if nothing else did.
    let is_strict =
        problem.status == Status::Failed && !problem.findings.iter().any(Diagnostic::is_error);
    for (index, case) in cases.iter_mut().enumerate() {
        case.fault = match case.findings.iter().map(|finding| finding.severity).max() {
            Some(Severity::Error) if problem.status == Status::Unreadable => Some("error"),
            Some(Severity::Error) => Some("failure"),
            Some(Severity::NotChecked) => Some(if is_strict { "failure" } else { "skipped" }),
            _ => (index > 0 && !problem.solutions[index - 1].as_expected).then_some("skipped"),
        };
    }
    cases
}

fn write_case<W: Write>(xml: &mut Writer<W>, suite: &str, case: &Case) -> io::Result<()> {
    let start = element(
        xml,
        "testcase",
        vec![
            ("name", case.name.into()),
            ("classname", suite.into()),
            ("time", format!("{:.3}", case.seconds)),
        ],
    );
    if case.fault.is_none() && case.findings.is_empty() {
        return start.write_empty().map(drop);
    }
    let findings: Vec<String> = case.findings.iter().map(ToString::to_string).collect();
    let text = allowed(plain(&findings.join("\n")));
    let message = case
        .findings
        .first()
        .and_then(|finding| finding.message.lines().next())
        .unwrap_or("not checked");
    let attributes = case
        .fault
        .map(|_| ("message", message.to_owned()))
        .into_iter()
        .collect();
    start
        .write_inner_content(|xml| {
            element(xml, case.fault.unwrap_or("system-out"), attributes)
                .write_text_content(BytesText::new(&text))
                .map(drop)
        })
        .map(drop)
}
