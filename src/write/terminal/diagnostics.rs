//! Errors and warnings, with the line at fault where there is one.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::AnsiColor;

use super::{BAD, BOLD, DIM, DOUBTFUL, GOOD, paint, plain, plain_line};
use crate::diagnostic::{Diagnostic, Severity, Subject};

/// A program's own words are cut after this many lines.
const DETAIL_LINES: usize = 45;
const DETAIL_COLUMNS: usize = 400;

pub fn diagnostics(all: &[Diagnostic]) -> String {
    all.iter().map(|one| diagnostic(one) + "\n").collect()
}

fn diagnostic(diagnostic: &Diagnostic) -> String {
    let (title, detail) = diagnostic
        .message
        .split_once('\n')
        .unwrap_or((&diagnostic.message, ""));
    let (title, place) = (plain_line(title), &diagnostic.place);
    let file = place.file.as_deref().map(shown_path);
    let (name, style, level) = match diagnostic.severity {
        Severity::Error => ("error", BAD, Level::ERROR),
        Severity::NotChecked => ("not checked", DOUBTFUL.bold(), Level::WARNING),
        Severity::Warning => ("warning", DOUBTFUL.bold(), Level::WARNING),
    };
    let mut text = match (&file, place.line, &place.excerpt) {
        (Some(file), Some(line), Some(excerpt))
            if excerpt.text.get(excerpt.span.clone()).is_some() =>
        {
            // Of the same length, so that the span still fits.
            let source: String = excerpt
                .text
                .chars()
                .map(|c| {
                    if c.is_control() && c != '\t' {
                        "?".repeat(c.len_utf8())
                    } else {
                        c.into()
                    }
                })
                .collect();
            let snippet = Snippet::source(source)
                .line_start(line)
                .path(file)
                .annotation(AnnotationKind::Primary.span(excerpt.span.clone()));
            Renderer::styled()
                .render(&[level.with_name(name).primary_title(&title).element(snippet)])
                + "\n"
        }
        _ => {
            let line = place.line.map_or(String::new(), |line| format!(":{line}"));
            let arrow = file.map_or(String::new(), |file| {
                format!(" {} {file}{line}\n", paint(DIM, "-->"))
            });
            format!(
                "{}{}\n{arrow}",
                paint(style, name),
                paint(BOLD, format!(": {title}"))
            )
        }
    };
    let is_diff = diagnostic.subject == Some(Subject::Snapshot);
    for line in detail.lines().take(DETAIL_LINES) {
        let line: String = line.chars().take(DETAIL_COLUMNS).collect();
        text += &format!(
            "  {} {}\n",
            paint(DIM, "|"),
            if is_diff {
                diff_line(&line)
            } else {
                plain(&line)
            }
        );
    }
    if detail.lines().count() > DETAIL_LINES {
        text += &format!("  {} …\n", paint(DIM, "|"));
    }
    if let Some(help) = &diagnostic.help {
        text += &format!(
            "  {} {} {}\n",
            paint(DIM, "="),
            paint(BOLD, "help:"),
            plain(help)
        );
    }
    text
}

/// A path as short as the working directory allows.
fn shown_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    plain_line(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
}

fn diff_line(line: &str) -> String {
    match line.chars().next() {
        Some('+') => paint(GOOD, plain(line)),
        Some('-') => paint(AnsiColor::Red.on_default(), plain(line)),
        _ => plain(line),
    }
}

/// A diff whose lines start with `+`, `-` or a space.
pub fn diff(diff: &str) -> String {
    diff.lines().map(|line| diff_line(line) + "\n").collect()
}
