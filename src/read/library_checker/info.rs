//! The values of `info.toml`. Each error names the line of its key.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use toml_edit::{Document, Item, TableLike, Value};

use crate::diagnostic::{Diagnostic, Place};
use crate::read::Site;

pub struct Info {
    path: PathBuf,
    document: Document<String>,
}

/// An entry of `[params]`.
pub struct Param {
    pub name: String,
    pub value: ParamValue,
}

pub enum ParamValue {
    Integer(i64),
    Decimal(f64),
    Text(String),
}

impl Info {
    pub fn read(site: &Site) -> Result<Info, Diagnostic> {
        let path = site.folder.join("info.toml");
        let text = site.read_text(&path)?.unwrap_or_default();
        match Document::parse(text.clone()) {
            Ok(document) => Ok(Info { path, document }),
            Err(error) => {
                let place = Place::span(&path, &text, error.span().unwrap_or_default());
                let message = format!("this is not valid TOML: {}", error.message());
                Err(Diagnostic::error(message).at(place))
            }
        }
    }

    pub fn top(&self) -> &dyn TableLike {
        self.document.as_table()
    }

    fn place(&self, span: Option<Range<usize>>) -> Place {
        match span {
            Some(span) => Place::span(&self.path, self.document.raw(), span),
            None => Place::file(&self.path),
        }
    }

    /// An error at `key`, or at the first key of a table that lacks it.
    pub fn error(&self, table: &dyn TableLike, key: &str, message: String) -> Diagnostic {
        let first = || table.key(table.iter().next()?.0);
        let span = table.key(key).or_else(first).and_then(|key| key.span());
        Diagnostic::error(message).at(self.place(span))
    }

    pub fn unknown_keys(&self, table: &dyn TableLike, known: &[&str]) -> Vec<Diagnostic> {
        let unknown = table.iter().filter(|(key, _)| !known.contains(key));
        let warn = |(key, _): (&str, &Item)| {
            Diagnostic::warning(format!("the unknown key `{key}` is ignored"))
                .at(self.place(table.key(key).and_then(|key| key.span())))
                .suggest(key, known.iter().copied())
        };
        unknown.map(warn).collect()
    }

    pub fn text<'t>(
        &self,
        table: &'t dyn TableLike,
        key: &str,
    ) -> Result<Option<&'t str>, Diagnostic> {
        match table.get(key).map(Item::as_str) {
            Some(None) => Err(self.error(table, key, format!("`{key}` is a text in quotes"))),
            text => Ok(text.flatten()),
        }
    }

    pub fn flag(&self, table: &dyn TableLike, key: &str) -> Result<bool, Diagnostic> {
        match table.get(key).map(Item::as_bool) {
            Some(None) => Err(self.error(table, key, format!("`{key}` is `true` or `false`"))),
            flag => Ok(flag == Some(Some(true))),
        }
    }

    pub fn number(
        &self,
        table: &dyn TableLike,
        key: &str,
        range: RangeInclusive<f64>,
    ) -> Result<f64, Diagnostic> {
        let number = match table.get(key).and_then(Item::as_value) {
            Some(Value::Integer(number)) => *number.value() as f64,
            Some(Value::Float(number)) => *number.value(),
            _ => f64::NAN,
        };
        if range.contains(&number) {
            return Ok(number);
        }
        let (low, high) = range.into_inner();
        let message = format!("`{key}` must be a number from {low} to {high}");
        Err(self.error(table, key, message))
    }

    /// The `name` of an entry, and the file in `folder` that it stands for.
    pub fn file<'t>(
        &self,
        entry: &'t dyn TableLike,
        folder: &Path,
    ) -> Result<(&'t str, PathBuf), Diagnostic> {
        match self.text(entry, "name")? {
            Some(name) if !name.contains('/') && !name.starts_with('.') => {
                Ok((name, folder.join(name)))
            }
            _ => Err(self.error(entry, "name", "`name` must be a plain file name".into())),
        }
    }

    /// The tables of `[[key]]`.
    pub fn entries(&self, key: &str) -> Result<Vec<&dyn TableLike>, Diagnostic> {
        let tables: Option<Vec<&dyn TableLike>> = match self.top().get(key) {
            None => Some(Vec::new()),
            Some(Item::ArrayOfTables(tables)) => {
                tables.iter().map(|table| Some(table as _)).collect()
            }
            Some(Item::Value(Value::Array(values))) => (values.iter())
                .map(|value| Some(value.as_inline_table()? as _))
                .collect(),
            Some(_) => None,
        };
        tables.ok_or_else(|| self.error(self.top(), key, format!("write this as [[{key}]]")))
    }

    pub fn params(&self) -> Result<Vec<Param>, Diagnostic> {
        let Some(table) = self.top().get("params").and_then(Item::as_table_like) else {
            return Ok(Vec::new());
        };
        let mut params = Vec::new();
        for (name, item) in table.iter() {
            let value = match item.as_value() {
                Some(Value::Integer(number)) => ParamValue::Integer(*number.value()),
                Some(Value::Float(number)) => ParamValue::Decimal(*number.value()),
                Some(Value::String(text)) => ParamValue::Text(text.value().clone()),
                _ => {
                    let message = format!("`{name}` must be a number or a text");
                    return Err(self.error(table, name, message));
                }
            };
            params.push(Param {
                name: name.to_owned(),
                value,
            });
        }
        Ok(params)
    }
}
