//! The YAML files of a package, built key by key.
//!
//! Keys keep the order in which they were set. Text that some judge's parser would take for a
//! number or a truth value, such as `no` or `1e-6`, is quoted.

use serde::{Serialize, Serializer};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map(Vec<(String, Value)>);

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Scalar(serde_json::Value),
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
        Some(&self.0.iter().find(|(own, _)| own == key)?.1)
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

    /// With all the keys of `other` after its own.
    pub fn and(mut self, other: Map) -> Map {
        self.0.extend(other.0);
        self
    }

    /// Sets `key` if there is a value.
    pub fn maybe(self, key: &str, value: Option<impl Into<Value>>) -> Map {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Sets `key` unless the list is empty.
    pub fn with_any(self, key: &str, items: Vec<impl Into<Value>>) -> Map {
        if items.is_empty() {
            self
        } else {
            self.with(key, items)
        }
    }
}

pub fn text(value: &impl Serialize) -> String {
    let options = serde_saphyr::ser_options! {
        compact_list_indent: false,
        prefer_block_scalars: false,
    };
    serde_saphyr::to_string_with_options(value, options).expect("maps and lists are valid YAML")
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

macro_rules! scalars {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Value {
            fn from(value: $kind) -> Value {
                Value::Scalar(value.into())
            }
        }
    )*};
}
scalars!(&str, String, u32, u64, i64, usize, bool);

/// A whole number goes without a point, as some keys take only integers.
impl From<f64> for Value {
    fn from(value: f64) -> Value {
        if value.fract() == 0.0 {
            Value::from(value as i64)
        } else {
            Value::Scalar(((value * 1e12).round() / 1e12).into())
        }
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
