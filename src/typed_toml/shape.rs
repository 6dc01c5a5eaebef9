//! What a TOML file may hold. One description gives both our own errors and the editors' schema.

use serde_json::{Value as Json, json};
use toml::de::DeValue;

use super::Value;
use crate::diagnostic::{Diagnostic, nearest};

#[derive(Clone, Copy)]
pub enum Shape {
    Text,
    Integer,
    Number,
    Boolean,
    Date,
    /// One of these words, in any letter case.
    Choice(&'static [&'static str]),
    Table(&'static [Key]),
    /// A table whose keys are the user's.
    Map(&'static Shape),
    /// A list, or a single item that stands for a list of one.
    List(&'static Shape),
    AnyOf(&'static [Shape]),
}

pub struct Key {
    name: &'static str,
    shape: Shape,
    about: &'static str,
    /// For a required key, a value to suggest.
    example: Option<&'static str>,
}

pub const TEXTS: Shape = Shape::List(&Shape::Text);

pub const fn optional(name: &'static str, shape: Shape, about: &'static str) -> Key {
    Key {
        name,
        shape,
        about,
        example: None,
    }
}

pub const fn required(
    name: &'static str,
    shape: Shape,
    about: &'static str,
    example: &'static str,
) -> Key {
    Key {
        name,
        shape,
        about,
        example: Some(example),
    }
}

impl Shape {
    /// Reports every unknown key, missing key and value of the wrong type under `value`.
    pub(super) fn check(&self, value: Value, root: &Shape) {
        if !self.has_type_of(value.raw()) {
            let message = format!(
                "`{}` must be {}, not {}",
                value.key(),
                self.describe(),
                kind_of(value.raw())
            );
            let error = Diagnostic::error(message);
            return value.report(match value.raw() {
                DeValue::String(_)
                    if matches!(self, Shape::Integer | Shape::Number | Shape::Boolean) =>
                {
                    error.help("remove the quotes")
                }
                DeValue::Integer(_) | DeValue::Float(_) | DeValue::Datetime(_)
                    if matches!(self, Shape::Text) =>
                {
                    error.help("put it in quotes")
                }
                _ => error,
            });
        }
        match *self {
            Shape::Choice(words) if value.choice(words).is_none() => {
                let typed = value.text().unwrap_or_default();
                let error = Diagnostic::error(format!("`{}` cannot be `{typed}`", value.key()));
                value.report(error.suggest(typed, words.iter().copied()));
            }
            Shape::Table(keys) => check_table(keys, value, root),
            Shape::Map(item) => value.entries().for_each(|entry| item.check(entry, root)),
            Shape::List(item) => value.items().for_each(|entry| item.check(entry, root)),
            Shape::AnyOf(shapes) => {
                shapes
                    .iter()
                    .filter(|shape| shape.has_type_of(value.raw()))
                    .take(1)
                    .for_each(|shape| shape.check(value, root));
            }
            _ => {}
        }
    }

    fn has_type_of(&self, value: &DeValue) -> bool {
        match self {
            Shape::Text | Shape::Choice(_) => value.is_str(),
            Shape::Integer => value.is_integer(),
            Shape::Number => value.is_integer() || value.is_float(),
            Shape::Date => value.is_datetime(),
            Shape::Boolean => value.is_bool(),
            Shape::Table(_) | Shape::Map(_) => value.is_table(),
            Shape::List(item) => value.is_array() || item.has_type_of(value),
            Shape::AnyOf(shapes) => shapes.iter().any(|shape| shape.has_type_of(value)),
        }
    }

    fn describe(&self) -> String {
        match self {
            Shape::Text => "text in quotes".into(),
            Shape::Integer => "a whole number".into(),
            Shape::Number => "a number".into(),
            Shape::Date => "a date".into(),
            Shape::Boolean => "true or false".into(),
            Shape::Choice(words) => format!("one of \"{}\"", words.join("\", \"")),
            Shape::Table(_) | Shape::Map(_) => "a table".into(),
            Shape::List(item) => format!("{}, or a list of such", item.describe()),
            Shape::AnyOf(shapes) => shapes
                .iter()
                .map(Shape::describe)
                .collect::<Vec<_>>()
                .join(" or "),
        }
    }

    /// Where at the top of the file, or in which of its tables, a key of this name belongs.
    fn home_of(&self, name: &str) -> Option<String> {
        let Shape::Table(keys) = self else {
            return None;
        };
        let holds = |keys: &[Key]| keys.iter().any(|key| key.name == name);
        let inner = keys.iter().find_map(|key| match key.shape {
            Shape::Table(inner) if holds(inner) => Some(format!("under [{}]", key.name)),
            Shape::List(Shape::Table(inner)) if holds(inner) => {
                Some(format!("under [[{}]]", key.name))
            }
            _ => None,
        });
        inner.or_else(|| holds(keys).then(|| "at the top of the file, before any table".into()))
    }

    pub fn json_schema(&self) -> Json {
        match *self {
            Shape::Text | Shape::Date => json!({"type": "string"}),
            Shape::Integer => json!({"type": "integer"}),
            Shape::Number => json!({"type": "number"}),
            Shape::Boolean => json!({"type": "boolean"}),
            Shape::Choice(words) => json!({"enum": words}),
            Shape::Map(item) => {
                json!({"type": "object", "additionalProperties": item.json_schema()})
            }
            Shape::List(item) => {
                json!({"anyOf": [{"type": "array", "items": item.json_schema()}, item.json_schema()]})
            }
            Shape::AnyOf(shapes) => {
                json!({"anyOf": shapes.iter().map(Shape::json_schema).collect::<Vec<_>>()})
            }
            Shape::Table(keys) => {
                let property = |key: &Key| {
                    let mut schema = key.shape.json_schema();
                    schema["description"] = key.about.into();
                    (key.name.to_owned(), schema)
                };
                let required = keys
                    .iter()
                    .filter(|key| key.example.is_some())
                    .map(|key| key.name);
                json!({
                    "type": "object",
                    "properties": keys.iter().map(property).collect::<serde_json::Map<_, _>>(),
                    "required": required.collect::<Vec<_>>(),
                    "additionalProperties": false,
                })
            }
        }
    }
}

fn check_table(keys: &[Key], table: Value, root: &Shape) {
    let names = || keys.iter().map(|key| key.name);
    let mut misspelled = Vec::new();
    for entry in table.entries() {
        if let Some(key) = keys.iter().find(|key| key.name == entry.key()) {
            key.shape.check(entry, root);
            continue;
        }
        let unknown = Diagnostic::error(format!("unknown key `{}`", entry.key()));
        misspelled.extend(nearest(entry.key(), names()));
        entry.report_key(
            match (table.refusal(entry.key()), root.home_of(entry.key())) {
                (Some(refusal), _) => Diagnostic::error(refusal).help("remove this key"),
                (None, Some(home)) => unknown.help(format!("it belongs {home}")),
                (None, None) => unknown.suggest(entry.key(), names()),
            },
        );
    }
    for key in keys
        .iter()
        .filter(|key| table.get(key.name).is_none() && !misspelled.contains(&key.name))
    {
        if let Some(example) = key.example {
            let missing = Diagnostic::error(format!("`{}` is missing", key.name));
            table.report_key(missing.help(format!("add `{} = {example}`", key.name)));
        }
    }
}

fn kind_of(value: &DeValue) -> &'static str {
    match value {
        DeValue::String(_) => "text",
        DeValue::Integer(_) => "a whole number",
        DeValue::Float(_) => "a decimal",
        DeValue::Boolean(_) => "true or false",
        DeValue::Datetime(_) => "a date",
        DeValue::Array(_) => "a list",
        DeValue::Table(_) => "a table",
    }
}
