//! Edits of `problem.toml` that leave its comments and layout alone.
//!
//! A list of tables may be written in three ways: `[[key]]`, `key = [{…}]`, or one `[key]`.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value, value};

pub fn add_recipe(document: &mut DocumentMut, entry: Table) {
    match document
        .entry("generate")
        .or_insert(Item::ArrayOfTables(ArrayOfTables::new()))
    {
        Item::ArrayOfTables(entries) => entries.push(entry),
        Item::Value(Value::Array(entries)) => entries.push(entry.into_inline_table()),
        single => {
            let first = std::mem::take(single).into_table();
            *single = Item::ArrayOfTables(first.into_iter().chain([entry]).collect());
        }
    }
}

/// Removes a test's recipe, if it has one, and its name from every subtask.
pub fn remove_test(document: &mut DocumentMut, test: &str) {
    let stem = test.strip_prefix("secret/");
    let is_own = |entry: &dyn TableLike| entry.get("name").and_then(Item::as_str) == stem;
    match document.as_table_mut().get_mut("generate") {
        Some(Item::ArrayOfTables(entries)) => entries.retain(|entry| !is_own(entry)),
        Some(Item::Value(Value::Array(entries))) => {
            entries.retain(|entry| !entry.as_inline_table().is_some_and(|own| is_own(own)));
        }
        Some(single) if single.as_table_like().is_some_and(is_own) => *single = Item::None,
        _ => {}
    }
    for subtask in subtasks(document) {
        match subtask.get_mut("tests") {
            Some(Item::Value(Value::Array(names))) => {
                names.retain(|own| own.as_str() != Some(test))
            }
            Some(single) if single.as_str() == Some(test) => *single = value(Array::new()),
            _ => {}
        }
    }
}

fn subtasks(document: &mut DocumentMut) -> Vec<&mut dyn TableLike> {
    match document.as_table_mut().get_mut("subtask") {
        Some(Item::ArrayOfTables(entries)) => entries.iter_mut().map(|entry| entry as _).collect(),
        Some(Item::Value(Value::Array(entries))) => {
            let tables = entries.iter_mut().filter_map(Value::as_inline_table_mut);
            tables.map(|entry| entry as _).collect()
        }
        single => Vec::from_iter(single.and_then(Item::as_table_like_mut)),
    }
}

/// Names a test in each of the subtasks `names` whose patterns do not take it in already.
pub fn join_subtasks(document: &mut DocumentMut, test: &str, names: &[String]) {
    let takes = |pattern: &str| {
        globset::Glob::new(pattern).is_ok_and(|glob| glob.compile_matcher().is_match(test))
    };
    for subtask in subtasks(document) {
        let name = subtask.get("name").and_then(Item::as_str);
        if !names.iter().any(|own| Some(own.as_str()) == name) {
            continue;
        }
        let patterns = subtask.entry("tests").or_insert(value(Array::new()));
        if let Some(old) = patterns.as_value()
            && let Some(single) = old.as_str()
            && !takes(single)
        {
            let mut array = Array::from_iter([single]);
            *array.decor_mut() = old.decor().clone();
            *patterns = Item::Value(array.into());
        }
        if let Some(patterns) = patterns.as_array_mut()
            && !patterns.iter().filter_map(Value::as_str).any(takes)
        {
            patterns.push(test);
            break_lines(patterns);
        }
    }
}

/// Gives each item of a long list a line, and leaves those that have one as they are.
fn break_lines(list: &mut Array) {
    const MOST_ON_A_LINE: usize = 4;
    let starts_line = |item: &Value| {
        let before = item.decor().prefix().and_then(|text| text.as_str());
        before.is_some_and(|text| text.contains('\n'))
    };
    if list.len() <= MOST_ON_A_LINE && !list.iter().any(starts_line) {
        return;
    }
    for item in list.iter_mut().filter(|item| !starts_line(item)) {
        item.decor_mut().set_prefix("\n  ");
    }
    list.set_trailing_comma(true);
    if list
        .trailing()
        .as_str()
        .is_none_or(|text| !text.contains('\n'))
    {
        list.set_trailing("\n");
    }
}
