//! The text of a snapshot. Stored snapshots must keep matching it.
//!
//! ```text
//! format 2
//! sample/1
//!   input   10 bytes  5b1e02c4f7a9d310  "3\n1 2\n2 3\n"
//!   answer  4 bytes  0c77a1e9b2d4f658  "0.5\n"
//!   sketch  tokens within 1e-6  7d0a52c1e93b46f8  AA
//! ```
//!
//! A test has a sketch only where the comparison ignores last digits or the order. A snapshot
//! without any sketch is in format 1.

use super::sketch::Sketch;
use crate::diagnostic::Diagnostic;
use crate::engine::Data;

const LATEST_FORMAT: u32 = 2;
const PREVIEW_BYTES: usize = 32;
pub const INPUT: &str = "  input   ";
pub const ANSWER: &str = "  answer  ";
pub const SKETCH: &str = "  sketch  ";

/// The lines of one test, without their labels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub name: String,
    pub input: String,
    pub answer: String,
    /// With the name of its rule.
    pub sketch: Option<(String, Sketch)>,
}

fn format_of(line: &str) -> Option<u32> {
    line.strip_prefix("format ")?.parse().ok()
}

pub fn is_from_later_release(text: &str) -> bool {
    let format = text.lines().next().and_then(format_of);
    format.is_some_and(|format| format > LATEST_FORMAT)
}

/// Reads any text. What is damaged shows as a difference, which can be accepted.
pub fn parse(text: &str) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if line.is_empty() || (index == 0 && format_of(line).is_some()) {
            continue;
        }
        if !line.starts_with(' ') {
            entries.push(Entry {
                name: line.to_owned(),
                ..Entry::default()
            });
        } else if let Some(entry) = entries.last_mut() {
            entry.read(line);
        }
    }
    entries
}

pub fn render(entries: &[Entry]) -> String {
    let has_sketch = entries.iter().any(|entry| entry.sketch.is_some());
    let mut text = format!("format {}\n", if has_sketch { LATEST_FORMAT } else { 1 });
    for entry in entries {
        text.extend([entry.name.as_str(), "\n"]);
        text.extend([INPUT, &entry.input, "\n"]);
        text.extend([ANSWER, &entry.answer, "\n"]);
        if let Some((rule, Sketch { hash, remainders })) = &entry.sketch {
            let line = format!("{SKETCH}{rule}  {hash}  {remainders}");
            text.extend([line.trim_end(), "\n"]);
        }
    }
    text
}

impl Entry {
    pub fn rule(&self) -> Option<&str> {
        self.sketch.as_ref().map(|(rule, _)| rule.as_str())
    }

    fn read(&mut self, line: &str) {
        if let Some(input) = line.strip_prefix(INPUT) {
            self.input = input.to_owned();
        } else if let Some(answer) = line.strip_prefix(ANSWER) {
            self.answer = answer.to_owned();
        } else if let Some(sketch) = line.strip_prefix(SKETCH) {
            let mut parts = sketch.split("  ").map(str::to_owned);
            let [rule, hash, remainders] = [(); 3].map(|()| parts.next().unwrap_or_default());
            self.sketch = Some((rule, Sketch { hash, remainders }));
        }
    }
}

/// A test's name on one line.
pub fn name(name: &str) -> String {
    if name.contains(char::is_control) {
        name.escape_default().to_string()
    } else {
        name.trim_end().to_owned()
    }
}

/// The size, the hash and the start of an input or an answer.
pub fn describe(data: &Data) -> Result<String, Diagnostic> {
    let (size, hash) = (data.len().to_string(), data.digest().hex(16));
    Ok([size.as_str(), " bytes  ", &hash, "  ", &preview(data)?].concat())
}

pub fn preview(data: &Data) -> Result<String, Diagnostic> {
    let start = data.head(PREVIEW_BYTES)?;
    let mut text = String::with_capacity(2 * PREVIEW_BYTES);
    text.push('"');
    text.extend(start.escape_ascii().map(char::from));
    text.push('"');
    if data.len() > PREVIEW_BYTES as u64 {
        text += "...";
    }
    Ok(text)
}
