//! A YAML document as a tree that remembers its lines.
//!
//! Scalars stay text until they are asked for as something else, so `01`, `1e-6` and `yes` mean
//! what their place calls for, whichever version of YAML their author had in mind.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::rc::Rc;

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use crate::diagnostic::Diagnostic;
use crate::program::Constant;

const MAX_DEPTH: usize = 64;

/// Limits on a document with its aliases written out.
const MAX_VALUES: usize = 1_000_000;
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub struct Yaml {
    file: Rc<Path>,
    line: usize,
    value: Value,
    /// Whether it is a scalar in quotes, which is never meant as a number.
    is_quoted: bool,
}

#[derive(Clone, Debug)]
enum Value {
    Null,
    Text(Rc<str>),
    List(Rc<[Yaml]>),
    Map(Rc<BTreeMap<String, Yaml>>),
}

/// How much a value holds with its aliases written out.
#[derive(Clone, Copy, Default)]
struct Extent {
    values: usize,
    bytes: usize,
    depth: usize,
}

/// A list or a map whose end is still to come. A map's keys and values alternate.
struct Open {
    line: usize,
    anchor: usize,
    children: Vec<Yaml>,
    before: Extent,
    depth: usize,
}

impl Yaml {
    /// The first document in `text`, which came from `file`.
    pub fn parse(file: &Path, text: &str) -> Result<Yaml, Diagnostic> {
        let file: Rc<Path> = file.into();
        let node = |line, value| Yaml {
            file: file.clone(),
            line,
            value,
            is_quoted: false,
        };
        let mut anchors: HashMap<usize, (Yaml, Extent)> = HashMap::new();
        let (mut open, mut total) = (Vec::<Open>::new(), Extent::default());
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|error| {
                node(error.marker().line(), Value::Null)
                    .error(format!("this is not valid YAML: {}", error.info()))
            })?;
            let here = node(span.start.line(), Value::Null);
            let too_deep = || {
                let message = format!("this nests deeper than the limit of {MAX_DEPTH} levels");
                here.error(message)
            };
            let (done, anchor, extent) = match event {
                Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                    if open.len() >= MAX_DEPTH {
                        return Err(too_deep());
                    }
                    open.push(Open {
                        line: here.line,
                        anchor: anchor_id,
                        children: Vec::new(),
                        before: total,
                        depth: 0,
                    });
                    continue;
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    let Some(ended) = open.pop() else { continue };
                    let value = match event {
                        Event::SequenceEnd { .. } => Value::List(ended.children.into()),
                        _ => map_of(&ended.children)?,
                    };
                    let extent = Extent {
                        values: total.values - ended.before.values + 1,
                        bytes: total.bytes - ended.before.bytes,
                        depth: ended.depth + 1,
                    };
                    total = ended.before;
                    (node(ended.line, value), ended.anchor, extent)
                }
                Event::Scalar {
                    value,
                    style,
                    anchor_id,
                    ..
                } => {
                    let is_quoted = !matches!(style, ScalarStyle::Plain { .. });
                    let null = !is_quoted && matches!(&*value, "" | "~" | "null" | "Null" | "NULL");
                    let extent = Extent {
                        values: 1,
                        bytes: value.len(),
                        depth: 0,
                    };
                    let mut scalar = Yaml {
                        is_quoted,
                        ..here.clone()
                    };
                    if !null {
                        scalar.value = Value::Text(value.into());
                    }
                    (scalar, anchor_id, extent)
                }
                Event::Alias { anchor_id, .. } => {
                    let found = anchors.get(&anchor_id).cloned();
                    let (value, extent) =
                        found.ok_or_else(|| here.error("this alias contains itself"))?;
                    (value, 0, extent)
                }
                _ => continue,
            };
            total.values += extent.values;
            total.bytes += extent.bytes;
            if total.values > MAX_VALUES || total.bytes > MAX_BYTES {
                let limits = format!("{MAX_VALUES} values or {} MiB", MAX_BYTES >> 20);
                return Err(here.error(format!(
                    "with its aliases, this file is over the limit of {limits}"
                )));
            }
            if open.len() + extent.depth > MAX_DEPTH {
                return Err(too_deep());
            }
            if anchor != 0 {
                anchors.insert(anchor, (done.clone(), extent));
            }
            let Some(parent) = open.last_mut() else {
                return Ok(done);
            };
            parent.depth = parent.depth.max(extent.depth);
            parent.children.push(done);
        }
        Ok(node(1, Value::Null))
    }

    /// JSON is YAML, but for the tabs between its values.
    pub fn parse_json(file: &Path, text: &str) -> Result<Yaml, Diagnostic> {
        if let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(text) {
            let message = format!("this is not valid JSON: {error}");
            return Err(Diagnostic::error(message)
                .in_file(file)
                .on_line(error.line().max(1)));
        }
        Yaml::parse(file, &text.replace('\t', " "))
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.place(Diagnostic::error(message))
    }

    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.in_file(&*self.file).on_line(self.line)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// The value of `key` in a map, even if it is null.
    pub fn entry(&self, key: &str) -> Option<&Yaml> {
        match &self.value {
            Value::Map(map) => map.get(key),
            _ => None,
        }
    }

    /// The value of `key` in a map. A null is as good as absent.
    pub fn get(&self, key: &str) -> Option<&Yaml> {
        self.entry(key).filter(|value| !value.is_null())
    }

    /// The items under `key`, if it is there.
    pub fn list(&self, key: &str) -> &[Yaml] {
        self.get(key).map_or(&[], Yaml::items)
    }

    /// Whether `key` has this text.
    pub fn has(&self, key: &str, text: &str) -> bool {
        self.get(key).is_some_and(|value| value.text() == Ok(text))
    }

    pub fn require(&self, key: &str) -> Result<&Yaml, Diagnostic> {
        self.get(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing here")))
    }

    /// The entries of a map, by key. A null is an empty map.
    pub fn entries(&self) -> Result<Vec<(&str, &Yaml)>, Diagnostic> {
        match &self.value {
            Value::Map(map) => Ok(map
                .iter()
                .map(|(key, value)| (key.as_str(), value))
                .collect()),
            Value::Null => Ok(Vec::new()),
            _ => Err(self.error("expected lines of `key: value` here")),
        }
    }

    /// The items of a list. A null is an empty list, and anything else a list of one.
    pub fn items(&self) -> &[Yaml] {
        match &self.value {
            Value::List(items) => items,
            Value::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn text(&self) -> Result<&str, Diagnostic> {
        match &self.value {
            Value::Text(text) => Ok(text),
            Value::Null => Ok(""),
            _ => Err(self.error("expected a single value here, not a list or a map")),
        }
    }

    /// The items of a list, or the words of a text.
    pub fn words(&self) -> Result<Vec<String>, Diagnostic> {
        if self.is_list() {
            let word = |item: &Yaml| item.text().map(str::to_owned);
            return self.items().iter().map(word).collect();
        }
        Ok(self.text()?.split_whitespace().map(str::to_owned).collect())
    }

    pub fn number(&self) -> Result<f64, Diagnostic> {
        let text = self.text()?;
        match text.trim().replace('_', "").parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => Err(self.error(format!("expected a number, not `{text}`"))),
        }
    }

    /// A limit on time or size.
    pub fn limit(&self) -> Result<f64, Diagnostic> {
        let number = self.number()?;
        if !(0.001..=1e6).contains(&number) {
            let text = self.text()?;
            return Err(self.error(format!("a limit must be from 0.001 to 1000000, not {text}")));
        }
        Ok(number)
    }

    pub fn points(&self) -> Result<f64, Diagnostic> {
        let number = self.number()?;
        if !(0.0..=1e9).contains(&number) {
            return Err(self.error(format!("expected a number from 0 to 10^9, not {number}")));
        }
        Ok(number)
    }

    /// A whole number without quotes.
    pub fn count(&self) -> Option<usize> {
        self.text().ok().filter(|_| !self.is_quoted)?.parse().ok()
    }

    /// The value with the type that YAML gives it.
    pub fn constant(&self) -> Result<Constant, Diagnostic> {
        let text = self.text()?.to_owned();
        let digits = text.strip_prefix('-').unwrap_or(&text);
        Ok(
            if self.is_quoted || !text.parse().is_ok_and(f64::is_finite) {
                Constant::Text(text)
            } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
                Constant::Integer(text)
            } else {
                Constant::Decimal(text)
            },
        )
    }

    /// A text that can be the name of a file, and of no folder above it.
    pub fn file_name(&self) -> Result<&str, Diagnostic> {
        let name = self.text()?;
        if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\', '\0']) {
            return Err(self.error(format!("expected a plain name here, not `{name}`")));
        }
        Ok(name)
    }

    /// The meaning of this word among `known`, in any letter case.
    pub fn choice<T: Copy>(&self, what: &str, known: &[(&str, T)]) -> Result<T, Diagnostic> {
        let typed = self.text()?;
        if let Some(row) = known.iter().find(|row| row.0.eq_ignore_ascii_case(typed)) {
            return Ok(row.1);
        }
        let error = self.error(format!("`{typed}` is no known {what}"));
        Err(error.suggest(typed, known.iter().map(|row| row.0)))
    }

    pub fn boolean(&self) -> Result<bool, Diagnostic> {
        self.flag()
            .ok_or_else(|| self.error("expected `true` or `false` here"))
    }

    pub fn flag(&self) -> Option<bool> {
        match self.text().ok()?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    /// A copy with `change` applied to every scalar value.
    pub fn map_text(&self, change: &dyn Fn(&str) -> String) -> Yaml {
        let value = match &self.value {
            Value::Null => Value::Null,
            Value::Text(text) => Value::Text(change(text).into()),
            Value::List(items) => {
                Value::List(items.iter().map(|item| item.map_text(change)).collect())
            }
            Value::Map(map) => {
                let entries = map
                    .iter()
                    .map(|(key, value)| (key.clone(), value.map_text(change)));
                Value::Map(Rc::new(entries.collect()))
            }
        };
        Yaml {
            value,
            ..self.clone()
        }
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Warnings of the keys that are not among the `known` words.
    pub fn unknown_keys(&self, known: &str) -> Result<Vec<Diagnostic>, Diagnostic> {
        let entries = self.entries()?.into_iter();
        let unknown =
            entries.filter(|(key, _)| !known.split_whitespace().any(|known| known == *key));
        let warn = |(key, value): (&str, &Yaml)| {
            let warning = Diagnostic::warning(format!("the unknown key `{key}` is ignored"));
            value.place(warning).suggest(key, known.split_whitespace())
        };
        Ok(unknown.map(warn).collect())
    }
}

/// Of repeated keys the last counts, as in problemtools. `<<` merges other maps in.
fn map_of(children: &[Yaml]) -> Result<Value, Diagnostic> {
    let mut map = BTreeMap::new();
    for [key, value] in children.as_chunks().0 {
        if key.text()? != "<<" {
            map.insert(key.text()?.to_owned(), value.clone());
            continue;
        }
        for merged in value.items() {
            for (key, value) in merged.entries()? {
                map.entry(key.to_owned()).or_insert_with(|| value.clone());
            }
        }
    }
    Ok(Value::Map(map.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Yaml, Diagnostic> {
        Yaml::parse(Path::new("a.yaml"), text)
    }

    #[test]
    fn scalars_stay_as_they_were_typed() {
        let yaml = parse("01: 1e-6\nb: Yes\nc:\nd: '~'\n").unwrap();
        assert_eq!(yaml.get("01").unwrap().text(), Ok("1e-6"));
        assert_eq!(yaml.get("b").unwrap().flag(), Some(true));
        assert!(yaml.get("c").is_none());
        assert_eq!(yaml.get("d").unwrap().text(), Ok("~"));
        assert_eq!(
            yaml.get("b").unwrap().number().unwrap_err().place.line,
            Some(2)
        );
    }

    #[test]
    fn own_keys_beat_merged_ones() {
        let yaml = parse("a: &a {x: 1, y: 2}\nb: {x: 3, <<: *a}\n").unwrap();
        let number = |key| yaml.get("b").unwrap().get(key).unwrap().number();
        assert_eq!((number("x"), number("y")), (Ok(3.0), Ok(2.0)));
    }

    #[test]
    fn aliases_count_towards_the_limits() {
        let chain = |links: usize, width: usize| {
            let line =
                |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(width));
            parse(&format!(
                "a0: &a0 x\n{}",
                (1..links).map(line).collect::<String>()
            ))
        };
        assert!(chain(5, 10).is_ok());
        assert!(chain(30, 10).unwrap_err().message.contains("values"));
        assert!(chain(100, 1).unwrap_err().message.contains("levels"));
        assert!(parse("&a [*a]").is_err());
    }
}
