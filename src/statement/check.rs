//! What `verify` finds wrong in a problem's documents. Nothing is run.
//!
//! The first statement is the main one, and every other is held against it.

use super::mentions::Version;
use super::page::{self, Surroundings};
use super::{example, source, wording};
use crate::diagnostic::{Diagnostic, Severity};
use crate::problem::{Document, DocumentFormat, Problem};

pub fn check(problem: &Problem) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    let statements = versions(problem, &problem.statements, &mut findings);
    for document in &problem.editorials {
        read(problem, document, false, &mut findings);
    }
    let mut declared = Vec::new();
    if statements.iter().any(|it| it.1.bounds().next().is_some()) {
        declared = wording::declared_bounds(problem);
    }
    for (index, (document, version)) in statements.iter().enumerate() {
        let mut differences = match index {
            0 => Vec::new(),
            _ => version.differences(&statements[0].1),
        };
        let contradictions = version.contradictions(&declared).into_iter();
        let lines: Vec<_> = differences.iter().map(|it| it.place.clone()).collect();
        differences.extend(contradictions.filter(|it| !lines.contains(&it.place)));
        findings.extend(differences);
        if document.format == DocumentFormat::Markdown {
            findings.extend(wording::check(&Surroundings::new(
                problem,
                &document.language,
            )));
        }
    }
    let judged = problem
        .tests
        .iter()
        .map(|it| (&it.name, it.sample, &it.explanations, &it.transcript));
    let shown = problem
        .shown_only
        .iter()
        .map(|it| (&it.name, true, &it.explanations, &it.transcript));
    for (name, is_sample, explanations, transcript) in judged.chain(shown) {
        if is_sample {
            check_explanations(problem, name, explanations, &mut findings);
        }
        if let Some(transcript) = transcript {
            match source::text(transcript).map(|text| example::stray_line(&text)) {
                Ok(None) => {}
                Ok(Some(line)) => findings.push(
                    Diagnostic::error("this line does not say who writes it")
                        .in_file(transcript.path().unwrap_or(&problem.spec))
                        .on_line(line)
                        .help("start it with `<` for the judge or `>` for the solution"),
                ),
                Err(unreadable) => findings.push(unreadable),
            }
        }
    }
    // Another tool's package answers to that tool.
    if problem.snapshot.is_none() {
        for finding in &mut findings {
            finding.severity = Severity::Warning;
        }
    }
    findings
}

fn check_explanations(
    problem: &Problem,
    name: &str,
    explanations: &[Document],
    findings: &mut Vec<Diagnostic>,
) {
    let versions = versions(problem, explanations, findings);
    let mut main: Option<&Version> = None;
    for statement in &problem.statements {
        let Some((shown, warning)) =
            page::explanation(problem, name, explanations, &statement.language)
        else {
            continue;
        };
        findings.extend(warning);
        if let Some((_, version)) = versions.iter().find(|it| it.0.path == shown.path) {
            findings.extend(version.differences(main.get_or_insert(version)));
        }
    }
}

/// Those of the documents that could be read whole.
fn versions<'a>(
    problem: &Problem,
    documents: &'a [Document],
    findings: &mut Vec<Diagnostic>,
) -> Vec<(&'a Document, Version)> {
    let read = |document| {
        Some((
            document,
            read(problem, document, documents.len() > 1, findings)?,
        ))
    };
    documents.iter().filter_map(read).collect()
}

/// TeX is read only to be compared. What cannot be converted is no mistake of its package.
fn read(
    problem: &Problem,
    document: &Document,
    is_compared: bool,
    findings: &mut Vec<Diagnostic>,
) -> Option<Version> {
    let is_markdown = document.format == DocumentFormat::Markdown;
    if !is_markdown && !is_compared {
        return None;
    }
    let (source, parsed) = Surroundings::new(problem, &document.language).read(document);
    let is_whole = !parsed.findings.iter().any(Diagnostic::is_error);
    if is_markdown {
        findings.extend(parsed.findings);
    }
    Some(Version {
        source: source.filter(|_| is_whole)?,
        mentions: parsed.mentions,
    })
}
