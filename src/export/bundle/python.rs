//! Bundles Python: carries the program's own modules as text, and sets its constants.
//!
//! All that is added is ASCII, so it reads the same in whatever encoding the program names.

use super::{Adapter, Wishes, bytes_of, parse};
use crate::program::{Constants, INCLUDE_FOLDER, Program};

const IMPORTER: &str = include_str!("../templates/importer.py");

pub fn bundle(program: &Program, constants: &Constants, wishes: Wishes) -> Result<Vec<u8>, String> {
    let text = bytes_of(program.entry());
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
            modules(program)
        );
    }
    if added.is_empty() {
        return Ok(text.to_vec());
    }
    let (head, rest) = text.split_at(end_of_head(text)?);
    Ok([head, added.as_bytes(), b"\n", rest].concat())
}

fn literal(text: &str) -> String {
    let bytes = text.as_bytes().escape_ascii();
    if text.is_ascii() {
        format!("\"{bytes}\"")
    } else {
        format!("b\"{bytes}\".decode()")
    }
}

fn adaptation(adapter: &Adapter) -> String {
    let switches = adapter
        .switches()
        .map(|(name, on)| (name, f64::from(u8::from(on))));
    let integers = adapter
        .integers()
        .map(|(name, value)| (name, f64::from(value)));
    let all = switches.into_iter().chain(adapter.reals()).chain(integers);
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

fn modules(program: &Program) -> String {
    let home = super::folder_of(&program.entry().name);
    let mut listed = String::new();
    // The program's own come last, so that they replace shared ones of the same name.
    for root in [INCLUDE_FOLDER, home] {
        for file in &program.files[1..] {
            if let Ok(path) = std::path::Path::new(&file.name).strip_prefix(root)
                && !path.starts_with(INCLUDE_FOLDER)
            {
                listed += &format!(
                    "    {}: b\"{}\",\n",
                    literal(&path.to_string_lossy()),
                    file.bytes.escape_ascii()
                );
            }
        }
    }
    listed
}

/// Where code may be added: after the opening comments, the docstring and `__future__` imports.
fn end_of_head(text: &[u8]) -> Result<usize, String> {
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
