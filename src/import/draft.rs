//! A native problem in the making: its files, its spec, and what it has lost.
//!
//! A table without keys never reaches the spec.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value};

use super::folder::Folder;
use crate::formats::word_for;

/// A longer list has one item on each line.
const LINE_WIDTH: usize = 96;

#[derive(Clone, Default)]
pub struct Draft {
    pub folder: Folder,
    pub spec: DocumentMut,
    /// What could not be carried over, one sentence each.
    pub losses: Vec<String>,
    /// The table that keys go to; `None` at the top.
    open: Option<&'static str>,
}

impl Draft {
    /// A draft that goes on from this one's spec, without its files.
    pub fn spec_so_far(&self) -> Draft {
        Draft {
            spec: self.spec.clone(),
            ..Draft::default()
        }
    }

    /// Goes on in a table, such as `[limits]`.
    pub fn table(&mut self, name: &'static str) {
        let mut table = Table::new();
        table.set_implicit(true);
        self.spec.entry(name).or_insert(Item::Table(table));
        self.open = Some(name);
    }

    /// Starts one more of a list of tables, such as `[[generate]]`.
    pub fn next_table(&mut self, name: &'static str) {
        let empty = Item::ArrayOfTables(ArrayOfTables::new());
        if let Item::ArrayOfTables(tables) = self.spec.entry(name).or_insert(empty) {
            tables.push(Table::new());
        }
        self.open = Some(name);
    }

    pub fn key(&mut self, key: &str, value: impl Into<Value>) {
        let table = match self.open.map(|name| &mut self.spec[name]) {
            Some(Item::ArrayOfTables(tables)) => tables.iter_mut().last(),
            Some(item) => item.as_table_mut(),
            None => Some(self.spec.as_table_mut()),
        };
        let table = table.expect("the open table exists");
        table.insert(key, Item::Value(value.into()));
    }

    pub fn text(&mut self, key: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.key(key, text);
        }
    }

    /// Adds the word for `meaning`, unless that is the default.
    pub fn choice<T: PartialEq>(&mut self, key: &str, table: &[(&'static str, T)], meaning: T) {
        if table[0].1 != meaning {
            self.key(key, word_for(table, meaning));
        }
    }

    /// Adds a list, unless it is empty.
    pub fn list(&mut self, key: &str, values: impl IntoIterator<Item = impl Into<Value>>) {
        let mut list: Array = values.into_iter().collect();
        if list.len() > 1 && key.len() + list.to_string().len() > LINE_WIDTH {
            for value in list.iter_mut() {
                value.decor_mut().set_prefix("\n  ");
            }
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        if !list.is_empty() {
            self.key(key, list);
        }
    }

    pub fn lose(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !self.losses.contains(&what) {
            self.losses.push(what);
        }
    }
}

/// A number as a person writes it: `30`, `0.5` or `1e-6`.
pub fn number(number: f64) -> Value {
    let text = if number != 0.0 && number.abs() < 1e-3 {
        format!("{number:e}")
    } else {
        number.to_string()
    };
    text.parse().unwrap_or(number.into())
}

/// A value with a comment after it.
pub fn commented(value: impl Into<Value>, comment: &str) -> Value {
    value.into().decorated(" ", format!(" # {comment}"))
}
