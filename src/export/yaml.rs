//! Writes the little YAML that packages need, so that every judge's parser reads it alike.
//!
//! The judges' parsers disagree on bare words such as `no` and `1e-6`, so text is quoted unless
//! it is plainly a word. Keys keep the order in which they were set.

use std::fmt::{self, Write};

use crate::units::show_number;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map(Vec<(String, Value)>);

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Scalar(String),
    List(Vec<Value>),
    Map(Map),
}

impl Map {
    pub fn new() -> Map {
        Map::default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0
            .iter()
            .find(|(own, _)| own == key)
            .map(|(_, value)| value)
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        match self.0.iter_mut().find(|(own, _)| own == key) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((key.to_owned(), value.into())),
        }
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Map {
        self.set(key, value);
        self
    }

    /// Sets `key` if there is a value.
    pub fn maybe(self, key: &str, value: Option<impl Into<Value>>) -> Map {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Its text as one item of a list that is a whole file.
    pub fn as_list_item(&self) -> String {
        let text = self.to_string();
        text.lines()
            .enumerate()
            .map(|(at, line)| format!("{} {line}\n", if at == 0 { '-' } else { ' ' }))
            .collect()
    }

    /// `first` stands before the first key, and `indent` before the others.
    fn write(&self, out: &mut fmt::Formatter, first: &str, indent: &str) -> fmt::Result {
        let deeper = format!("{indent}  ");
        for (index, (key, value)) in self.0.iter().enumerate() {
            write!(
                out,
                "{}{}:",
                if index == 0 { first } else { indent },
                text(key)
            )?;
            match value {
                Value::Map(map) if !map.is_empty() => {
                    writeln!(out)?;
                    map.write(out, &deeper, &deeper)?;
                }
                Value::List(items)
                    if items.iter().any(|item| !matches!(item, Value::Scalar(_))) =>
                {
                    writeln!(out)?;
                    for item in items {
                        match item {
                            Value::Map(map) if !map.is_empty() => {
                                map.write(out, &format!("{deeper}- "), &format!("{deeper}  "))?
                            }
                            _ => writeln!(out, "{deeper}- {}", item.inline())?,
                        }
                    }
                }
                _ => writeln!(out, " {}", value.inline())?,
            }
        }
        Ok(())
    }
}

impl Value {
    fn inline(&self) -> String {
        match self {
            Value::Scalar(scalar) => scalar.clone(),
            Value::List(items) => format!(
                "[{}]",
                items
                    .iter()
                    .map(Value::inline)
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            Value::Map(map) => {
                let pairs = map
                    .0
                    .iter()
                    .map(|(key, value)| format!("{}: {}", text(key), value.inline()));
                format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

fn text(text: &str) -> String {
    const KEYWORDS: [&str; 11] = [
        "y", "n", "yes", "no", "on", "off", "true", "false", "null", "inf", "nan",
    ];
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && !text.ends_with(' ')
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || " _-./".contains(c))
        && !KEYWORDS.contains(&text.to_ascii_lowercase().as_str());
    if is_word {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c) => {
                let _ = write!(quoted, "\\u{:04x}", c as u32);
            }
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

impl fmt::Display for Map {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.write(out, "", "")
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Value {
        Value::Scalar(text(value))
    }
}

impl From<String> for Value {
    fn from(value: String) -> Value {
        value.as_str().into()
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Value {
        Value::Scalar(show_number(value, 12))
    }
}

impl From<u64> for Value {
    fn from(value: u64) -> Value {
        Value::Scalar(value.to_string())
    }
}

impl From<usize> for Value {
    fn from(value: usize) -> Value {
        Value::Scalar(value.to_string())
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        Value::Scalar(value.to_string())
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Value {
        Value::Map(map)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_reads_back_as_itself() {
        let texts = [
            "no",
            "1e-6",
            "0 100",
            "a: b # c",
            "\"\\\n\t\u{85}\u{2028}",
            " x",
            "",
            "- [é]",
            "plain words",
        ];
        for text in texts {
            let inner = Map::new().with(text, vec![text]).with("k", text);
            let written = Map::new().with("list", vec![inner]).to_string();
            let read: serde_json::Value = serde_saphyr::from_str(&written).unwrap();
            assert_eq!(
                read,
                serde_json::json!({ "list": [{ text: [text], "k": text }] }),
                "{written}"
            );
        }
    }
}
