//! Text for a terminal. It always holds styles; the stream drops them where they do not belong.

mod diagnostics;
mod problem;
mod table;

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub use diagnostics::{diagnostics, diff};
pub use problem::{matrix, problem, runs, solutions, summary};
pub use table::{Table, width};

use crate::problem::Verdict;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    let text = text.to_string();
    if text.is_empty() {
        text
    } else {
        format!("{style}{text}{style:#}")
    }
}

/// Users' text, with whatever a terminal would obey made visible. Lines and tabs are kept.
pub fn plain(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\t' => safe.push(c),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => safe.extend(c.escape_unicode()),
            _ if c.is_control() => safe.extend(c.escape_debug()),
            _ => safe.push(c),
        }
    }
    safe
}

/// As [`plain`], on one line.
pub fn plain_line(text: &str) -> String {
    plain(text).replace('\n', "\\n").replace('\t', " ")
}

fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::WrongAnswer => AnsiColor::Red.on_default(),
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => DOUBTFUL,
        Verdict::RuntimeError => AnsiColor::Magenta.on_default(),
        Verdict::CompileError | Verdict::JudgeError => BAD,
    }
}

pub fn verdict(verdict: Verdict) -> String {
    paint(verdict_style(verdict), verdict)
}
