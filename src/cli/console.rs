//! The standard streams. Colour reaches only a terminal, and a closed pipe is no error.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::write::terminal;

/// The command's result.
pub fn print(text: &str) {
    let _ = anstream::stdout().lock().write_all(text.as_bytes());
}

/// Anything that is not the result.
pub fn note(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub fn report(diagnostics: &[Diagnostic]) {
    note(&terminal::diagnostics(diagnostics));
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_with(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// Streams bytes to standard output as they are.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// A line on standard error that shows what is going on, if that is a terminal.
pub fn progress_line() -> ProgressBar {
    let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::stderr());
    let style = ProgressStyle::with_template("{spinner} {pos}/{len} {elapsed:.dim} {wide_msg}");
    bar.set_style(style.expect("a valid template"));
    bar
}

/// Keeps a progress line moving while one long action runs.
pub fn keep_ticking(bar: &ProgressBar) {
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
}
