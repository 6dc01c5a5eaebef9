//! Words that several checks share, and keeping the list of findings short.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::problem::{InputCheck, InputSource, Problem, Test};

/// Of many findings of one kind, this many are given in full.
const IN_FULL: usize = 5;
/// And this many more by their first line.
const IN_BRIEF: usize = 20;

/// The file to open for a fault in a test's input.
pub fn input_file<'a>(problem: &'a Problem, test: &'a Test) -> &'a Path {
    match &test.input {
        InputSource::Stored(content) => content.path().unwrap_or(&problem.spec),
        InputSource::Generated(generation) => &problem.generators[generation.generator].path,
        _ => &problem.spec,
    }
}

pub fn validator_name(problem: &Problem, index: usize) -> String {
    let validator = &problem.validators[index];
    let name = match &validator.check {
        InputCheck::Program(validator) => &validator.program.name,
        InputCheck::Declared(_) => "the declaration",
    };
    validator.group.as_ref().map_or(name.to_owned(), |group| {
        format!("{name} (for subtask {group})")
    })
}

fn distinct(mut findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    findings.retain(|finding| {
        seen.insert((
            finding.message.clone(),
            finding.place.file.clone(),
            finding.place.line,
        ))
    });
    findings
}

/// The first few of findings that are alike, and one that sums up the rest.
pub fn first_few(findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut findings = distinct(findings);
    if findings.len() > IN_FULL + 1 {
        let rest = findings.split_off(IN_FULL);
        let severity = rest.iter().map(|finding| finding.severity).max();
        let severity = severity.unwrap_or(rest[0].severity);
        let mut lines: Vec<&str> = rest
            .iter()
            .take(IN_BRIEF)
            .filter_map(|finding| finding.message.lines().next())
            .collect();
        lines.extend((rest.len() > IN_BRIEF).then_some("…"));
        findings.push(Diagnostic::new(
            severity,
            format!("{} more of the same kind\n{}", rest.len(), lines.join("\n")),
        ));
    }
    findings
}

/// Each finding once, the gravest first.
pub fn tidy(findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut findings = distinct(findings);
    findings.sort_by_key(|finding| Reverse(finding.severity));
    findings
}
