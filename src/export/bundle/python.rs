//! Bundles Python: carries the program's own modules as text, and sets its constants.

use super::{Adapter, Wishes, parse, text_of};
use crate::problem::{Constants, INCLUDE_FOLDER, Program};

const IMPORTER: &str = include_str!("../templates/importer.py");

pub fn bundle(program: &Program, constants: &Constants, wishes: Wishes) -> Result<String, String> {
    let text = text_of(program.entry());
    let mut added = String::new();
    if let Some(adapter) = wishes.adapter {
        added += &adaptation(adapter);
    }
    for (name, value) in constants {
        added += &format!(
            "__import__(\"os\").environ[{}] = {}\n",
            literal(name),
            literal(value.as_str())
        );
    }
    if program.files.len() > 1 {
        added += &format!(
            "{IMPORTER}\n\n_setter_provide({{\n{}}})\n",
            modules(program)?
        );
    }
    if added.is_empty() {
        return Ok(text);
    }
    let (head, rest) = text.split_at(end_of_head(&text)?);
    Ok(format!("{head}{added}\n{rest}"))
}

/// JSON writes a string as Python reads it.
fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn adaptation(adapter: &Adapter) -> String {
    let switches = adapter
        .switches()
        .map(|(name, on)| (name, f64::from(u8::from(on))));
    let statuses = adapter
        .statuses()
        .map(|(name, status)| (name, f64::from(status)));
    let all = switches.into_iter().chain(adapter.reals()).chain(statuses);
    let settings: String = all
        .map(|(name, value)| format!("        \"{name}\": {value},\n"))
        .collect();
    let args: Vec<String> = adapter.args.iter().map(|arg| literal(arg)).collect();
    format!(
        "{}\n\nif \"_setter_adapted\" not in globals():\n    _setter_adapt({{\n{settings}    }}, [{}])\n",
        include_str!("../templates/adapter.py"),
        args.join(", ")
    )
}

fn modules(program: &Program) -> Result<String, String> {
    let home = super::folder_of(&program.entry().name);
    let mut listed = String::new();
    // The program's own come last, so that they replace shared ones of the same name.
    for root in [INCLUDE_FOLDER, home] {
        for file in &program.files[1..] {
            if !file.name.ends_with(".py") {
                return Err(format!("it needs {}, which is not a module", file.name));
            }
            if let Ok(path) = std::path::Path::new(&file.name).strip_prefix(root)
                && !path.starts_with(INCLUDE_FOLDER)
            {
                listed += &format!(
                    "    {}: {},\n",
                    literal(&path.to_string_lossy()),
                    literal(&text_of(file))
                );
            }
        }
    }
    Ok(listed)
}

/// Where code may be added: after the opening comments, the docstring and `__future__` imports.
fn end_of_head(text: &str) -> Result<usize, String> {
    let tree = parse(text, tree_sitter_python::LANGUAGE.into())?;
    let is_head = |node: &tree_sitter::Node| {
        matches!(node.kind(), "comment" | "future_import_statement")
            || (node.kind() == "expression_statement"
                && node.child(0).is_some_and(|only| only.kind() == "string"))
    };
    let first = tree
        .root_node()
        .named_children(&mut tree.walk())
        .find(|node| !is_head(node));
    Ok(first.map_or(0, |node| node.start_byte()))
}
