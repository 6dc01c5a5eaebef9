//! A native problem in the making: its files, the text of its spec, and what it has lost.

use std::fmt::Write;

use super::folder::Folder;

#[derive(Clone, Default)]
pub struct Draft {
    pub folder: Folder,
    pub spec: String,
    /// What could not be carried over, one sentence each.
    pub losses: Vec<String>,
    /// A table's heading, which is written only before a key.
    heading: Option<String>,
}

impl Draft {
    /// A draft that goes on from this one's spec, without its files.
    pub fn spec_so_far(&self) -> Draft {
        Draft {
            spec: self.spec.clone(),
            ..Draft::default()
        }
    }

    /// Starts a table, such as `[limits]` or `[[generate]]`.
    pub fn table(&mut self, heading: &str) {
        self.heading = Some(heading.to_owned());
    }

    /// Adds a key whose value is TOML already.
    pub fn key(&mut self, key: &str, value: impl std::fmt::Display) {
        let heading = self
            .heading
            .take()
            .map_or(String::new(), |heading| format!("\n{heading}\n"));
        writeln!(self.spec, "{heading}{key} = {value}").expect("strings take any text");
    }

    pub fn text(&mut self, key: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.key(key, quoted(text));
        }
    }

    /// Adds a list of texts, unless it is empty.
    pub fn texts(&mut self, key: &str, texts: &[String]) {
        self.list(
            key,
            &texts.iter().map(|text| quoted(text)).collect::<Vec<_>>(),
        );
    }

    /// Adds a list of TOML values, unless it is empty.
    pub fn list(&mut self, key: &str, values: &[String]) {
        let line = values.join(", ");
        if key.len() + line.len() > 90 && values.len() > 1 {
            self.key(key, format!("[\n  {},\n]", values.join(",\n  ")));
        } else if !values.is_empty() {
            self.key(key, format!("[{line}]"));
        }
    }

    pub fn lose(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !self.losses.contains(&what) {
            self.losses.push(what);
        }
    }
}

/// A TOML string on one line. JSON's escapes are TOML's too, but for this one character.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('\u{7f}', "\\u007f")
}

/// The first few of `names`, for a message.
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    let first: Vec<&str> = names.iter().take(3).map(AsRef::as_ref).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
