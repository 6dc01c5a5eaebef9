//! Reads a TOML file against a [`Shape`], collecting every error with its position.
//!
//! Accessors give `None` for a value of the wrong type, which has been reported already, so a
//! reader carries on and the setter sees all mistakes at once.

mod shape;

use std::cell::RefCell;
use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::DeValue;

pub use shape::{Key, Shape, TEXTS, optional, required};

use crate::diagnostic::{Diagnostic, Place};
use crate::files;

/// More than this many errors help nobody.
const MAX_ERRORS: usize = 100;

/// A kind of file.
pub struct Format {
    pub shape: Shape,
    /// Keys for features that do not exist, with what to say of each.
    pub refusals: &'static [(&'static str, &'static str)],
}

impl Format {
    /// A JSON Schema, with which editors complete and check such a file.
    pub fn json_schema(&self, title: &str) -> String {
        let mut schema = self.shape.json_schema();
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["title"] = title.into();
        format!("{schema:#}\n")
    }
}

struct Document<'a> {
    path: &'a Path,
    source: &'a str,
    format: &'a Format,
    found: RefCell<Vec<Diagnostic>>,
}

/// A value, with its key and its position.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: &'a Document<'a>,
    key: &'a str,
    key_span: (usize, usize),
    value: &'a Spanned<DeValue<'a>>,
}

/// Hands the file's top table to `read`. Gives its result and the warnings, or else all errors.
pub fn read<T>(
    path: &Path,
    format: &Format,
    read: impl FnOnce(Value) -> T,
) -> Result<(T, Vec<Diagnostic>), Vec<Diagnostic>> {
    read_source(path, &files::read_text(path)?, format, read)
}

pub fn read_source<T>(
    path: &Path,
    source: &str,
    format: &Format,
    read: impl FnOnce(Value) -> T,
) -> Result<(T, Vec<Diagnostic>), Vec<Diagnostic>> {
    let (table, errors) = toml::de::DeTable::parse_recoverable(source);
    if !errors.is_empty() {
        let mut errors: Vec<_> = errors
            .iter()
            .take(MAX_ERRORS)
            .map(|error| syntax_error(path, source, error))
            .collect();
        errors.sort_by_key(|error| error.place.line);
        errors.dedup_by_key(|error| error.place.line);
        return Err(errors);
    }
    let document = Document {
        path,
        source,
        format,
        found: RefCell::default(),
    };
    let top = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    let top = Value {
        document: &document,
        key: "",
        key_span: (0, 0),
        value: &top,
    };
    format.shape.check(top, &format.shape);
    let result = read(top);
    let mut found = document.found.take();
    found.sort_by_key(|found| (found.place.file.as_deref() != Some(path), found.place.line));
    found.dedup();
    if found.iter().any(Diagnostic::is_error) {
        Err(found)
    } else {
        Ok((result, found))
    }
}

fn syntax_error(path: &Path, source: &str, error: &toml::de::Error) -> Diagnostic {
    let place = Place::span(path, source, error.span().unwrap_or(0..0));
    let line = place.excerpt.as_ref().map_or("", |excerpt| &excerpt.text);
    let help = if line.contains(['“', '”', '‘', '’']) {
        "replace the curly quotes with straight ones"
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}', '\u{202f}', '\u{3000}']) {
        "this line holds a no-break or invisible space; type it again"
    } else if line.contains('\\') {
        "write paths with `/`, and put text that has a backslash in 'single quotes'"
    } else {
        "in TOML, a line is `key = value`, text goes in \"quotes\" and lists in [brackets]"
    };
    Diagnostic::error(error.message().trim())
        .at(place)
        .help(help)
}

impl<'a> Value<'a> {
    fn raw(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    fn refusal(self, key: &str) -> Option<&'static str> {
        let key = key.to_lowercase().replace('_', "-");
        self.document
            .format
            .refusals
            .iter()
            .find(|(refused, _)| *refused == key)
            .map(|&(_, reason)| reason)
    }

    pub fn key(self) -> &'a str {
        self.key
    }

    pub fn get(self, key: &str) -> Option<Value<'a>> {
        let (key, value) = self.raw().as_table()?.get_key_value(key)?;
        Some(self.entry(key, value))
    }

    /// The value under a dotted path of keys.
    pub fn find(self, path: &str) -> Option<Value<'a>> {
        path.split('.').try_fold(self, Value::get)
    }

    fn entry(
        self,
        key: &'a Spanned<toml::de::DeString<'a>>,
        value: &'a Spanned<DeValue<'a>>,
    ) -> Value<'a> {
        Value {
            key: key.get_ref(),
            key_span: (key.span().start, key.span().end),
            value,
            ..self
        }
    }

    /// A table's entries, in the order of the file.
    pub fn entries(self) -> impl Iterator<Item = Value<'a>> {
        let table = self.raw().as_table().into_iter().flatten();
        let mut entries: Vec<_> = table.map(|(key, value)| self.entry(key, value)).collect();
        entries.sort_by_key(|entry| entry.key_span);
        entries.into_iter()
    }

    /// A list's items, or a lone value.
    pub fn items(self) -> impl Iterator<Item = Value<'a>> {
        let items = self
            .raw()
            .as_array()
            .map_or(std::slice::from_ref(self.value), |items| &items[..]);
        items.iter().map(move |value| Value {
            value,
            key_span: (value.span().start, value.span().end),
            ..self
        })
    }

    /// The items under a dotted path of keys.
    pub fn list(self, path: &str) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.find(path).into_iter().flat_map(Value::items)
    }

    pub fn text(self) -> Option<&'a str> {
        self.raw().as_str()
    }

    pub fn string(self, path: &str) -> Option<String> {
        self.find(path)?.text().map(str::to_owned)
    }

    pub fn strings(self, path: &str) -> Vec<String> {
        self.list(path)
            .filter_map(Value::text)
            .map(str::to_owned)
            .collect()
    }

    pub fn boolean(self) -> Option<bool> {
        self.raw().as_bool()
    }

    pub fn integer(self) -> Option<i128> {
        let integer = self.raw().as_integer()?;
        let parsed = i128::from_str_radix(integer.as_str(), integer.radix());
        parsed
            .map_err(|_| self.fail("this number is too large", "put it in quotes"))
            .ok()
    }

    pub fn number(self) -> Option<f64> {
        let float = self
            .raw()
            .as_float()
            .and_then(|float| float.as_str().parse().ok());
        float.or_else(|| Some(self.integer()? as f64))
    }

    /// A number within `range`.
    pub fn number_in(self, range: std::ops::RangeInclusive<f64>) -> Option<f64> {
        let number = self.number()?;
        if !range.contains(&number) {
            let help = format!("give a number from {} to {}", range.start(), range.end());
            self.fail(
                format!("`{}` cannot be {}", self.key, self.as_typed()),
                help,
            );
            return None;
        }
        Some(number)
    }

    /// Text, a number or a date, as text.
    pub fn scalar(self) -> Option<String> {
        match self.raw() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Integer(_) => Some(self.integer()?.to_string()),
            DeValue::Float(float) => Some(float.as_str().to_owned()),
            DeValue::Datetime(date) => Some(date.to_string()),
            _ => None,
        }
    }

    /// The position of this word among `words`, in any letter case.
    pub fn choice(self, words: &[&str]) -> Option<usize> {
        let typed = self.text()?.trim().replace(['_', ' '], "-");
        words
            .iter()
            .position(|word| word.eq_ignore_ascii_case(&typed))
    }

    fn as_typed(self) -> &'a str {
        &self.document.source[self.value.span()]
    }

    pub fn place(self) -> Place {
        self.place_of(self.value.span())
    }

    pub fn key_place(self) -> Place {
        self.place_of(self.key_span.0..self.key_span.1)
    }

    fn place_of(self, span: Range<usize>) -> Place {
        Place::span(self.document.path, self.document.source, span)
    }

    /// Keeps a diagnostic, placing it at this value unless it has a place of its own.
    pub fn report(self, diagnostic: Diagnostic) {
        self.keep(diagnostic, self.value.span());
    }

    pub fn report_key(self, diagnostic: Diagnostic) {
        self.keep(diagnostic, self.key_span.0..self.key_span.1);
    }

    /// Places a diagnostic at `span` of this text, or at all of it where escapes shift the bytes.
    pub fn report_within(self, span: Range<usize>, diagnostic: Diagnostic) {
        let text = self.text().unwrap_or_default();
        let typed = self.as_typed();
        let quotes = if typed.starts_with("\"\"\"") || typed.starts_with("'''") {
            3
        } else {
            1
        };
        let inside = typed
            .get(..typed.len().saturating_sub(quotes))
            .unwrap_or_default();
        match inside
            .strip_suffix(text)
            .map(|before| self.value.span().start + before.len())
        {
            Some(start) => self.keep(diagnostic, start + span.start..start + span.end),
            None => self.report(diagnostic),
        }
    }

    pub fn fail(self, message: impl Into<String>, help: impl Into<String>) {
        self.report(Diagnostic::error(message).help(help));
    }

    fn keep(self, diagnostic: Diagnostic, span: Range<usize>) {
        let mut found = self.document.found.borrow_mut();
        if found.len() < MAX_ERRORS
            || (diagnostic.is_error() && !found.iter().any(Diagnostic::is_error))
        {
            let placed = diagnostic.place.file.is_some();
            found.push(if placed {
                diagnostic
            } else {
                diagnostic.at(self.place_of(span))
            });
        }
    }
}
