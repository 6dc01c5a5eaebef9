//! Mistakes in what a program declares: narrow numbers, short arrays and state that is kept.

use std::collections::{HashMap, HashSet};

use regex::Regex;
use tree_sitter::Node;

use super::grammar::{Dialect, Source, children, descendants};
use super::{Edit, Form, Found, Mistake};

/// Patterns for a type, and the narrower type to put for it everywhere.
const RUST_TYPES: [(&str, &str); 8] = [
    ("i128", "i64"),
    ("u128", "u64"),
    ("i64", "i32"),
    ("u64", "u32"),
    ("f64", "f32"),
    ("i32", "i16"),
    ("i32", "i8"),
    ("u32", "u16"),
];
const CPP_WIDE: &str = r"long long int|long long|int64_t|ll|lint";

pub fn mutate(source: &Source, found: &mut Found) {
    let nodes = source.nodes();
    match source.dialect {
        Dialect::Rust => narrow_rust(source, found),
        Dialect::Cpp => narrow_cpp(source, &nodes, found),
        Dialect::Python => {}
    }
    let constants = constants(source, &nodes);
    for &node in &nodes {
        shorten_array(source, node, &constants, found);
        if source.grammar.repetition.contains(&node.kind()) {
            keep_across_rounds(source, node, found);
        }
        if source.dialect == Dialect::Cpp && node.kind() == "function_definition" {
            keep_across_calls(source, node, found);
        }
    }
}

/// Edits that replace the first group of every match of `pattern`.
fn everywhere(source: &Source, pattern: &str, text: &str) -> Vec<Edit> {
    let pattern = Regex::new(pattern).expect("a valid pattern");
    let groups = pattern
        .captures_iter(source.text)
        .filter_map(|found| found.get(1));
    groups
        .map(|group| Edit {
            range: group.range(),
            text: text.to_owned(),
        })
        .collect()
}

fn narrow_rust(source: &Source, found: &mut Found) {
    for (wide, narrow) in RUST_TYPES {
        let edits = everywhere(source, &format!(r"(?:\b|[0-9]_?)({wide})\b"), narrow);
        found.add(Mistake::NarrowerNumber, Form::Structure, edits);
    }
}

fn narrow_cpp(source: &Source, nodes: &[Node], found: &mut Found) {
    let mut all = everywhere(source, r"\b(long long int|long long|int64_t)\b", "int");
    let has_wide = !all.is_empty();
    all.extend(everywhere(source, r"%(ll)[du]", ""));
    all.sort_by_key(|edit| edit.range.start);
    found.add(Mistake::NarrowerNumber, Form::Structure, all);
    if !source.text.contains("%lf") {
        let doubles = everywhere(source, r"\b(long double|double)\b", "float");
        found.add(Mistake::NarrowerNumber, Form::Structure, doubles);
    }

    let wide = Regex::new(&format!("^(?:{CPP_WIDE})$")).expect("a valid pattern");
    for node in nodes.iter().filter(|node| node.kind() == "declaration") {
        let Some(declared) = node.child_by_field_name("type") else {
            continue;
        };
        // What is declared without a value is mostly read, and fits by the constraints.
        let declarator = node.child_by_field_name("declarator");
        let is_computed = declarator.is_some_and(|inner| inner.kind() != "identifier");
        let is_counter = node
            .parent()
            .is_some_and(|parent| parent.kind() == "for_statement");
        if !is_computed || is_counter {
            continue;
        }
        if wide.is_match(source.of(declared)) {
            found.replace(Mistake::NarrowerNumber, Form::Structure, declared, "int");
        } else if !has_wide && source.of(declared) == "int" && source.of(*node).ends_with("= 0;") {
            found.replace(Mistake::NarrowerNumber, Form::Structure, declared, "short");
        }
    }
}

/// The values of the names that are defined as plain arithmetic.
fn constants<'a>(source: &Source<'a>, nodes: &[Node]) -> HashMap<&'a str, u64> {
    let mut known = HashMap::new();
    for node in nodes {
        let is_constant = match node.kind() {
            "const_item" | "preproc_def" => true,
            "init_declarator" => node
                .parent()
                .is_some_and(|whole| source.of(whole).contains("const")),
            _ => false,
        };
        let name = node
            .child_by_field_name("name")
            .or_else(|| node.child_by_field_name("declarator"));
        if is_constant
            && let (Some(name), Some(value)) = (name, node.child_by_field_name("value"))
            && let Some(value) = evaluate(source, value, &known, 8)
        {
            known.insert(source.of(name), value);
        }
    }
    known
}

fn evaluate(source: &Source, node: Node, known: &HashMap<&str, u64>, depth: u32) -> Option<u64> {
    let inner = |node| evaluate(source, node, known, depth.checked_sub(1)?);
    if let Some([left, operator, right]) = source.operation(node) {
        let (left, right) = (inner(left)?, inner(right)?);
        return match source.of(operator) {
            "+" => left.checked_add(right),
            "*" => left.checked_mul(right),
            "<<" => left.checked_shl(right.try_into().ok()?),
            _ => None,
        };
    }
    if node.kind() == "parenthesized_expression" {
        return inner(*children(node).first()?);
    }
    let text = source.of(node).trim();
    let number = || {
        text.replace(['_', '\''], "")
            .parse::<f64>()
            .ok()
            .map(|number| number as u64)
    };
    known.get(text).copied().or_else(number)
}

fn shorten_array(source: &Source, node: Node, constants: &HashMap<&str, u64>, found: &mut Found) {
    let size = match node.kind() {
        "array_declarator" => node.child_by_field_name("size"),
        "array_expression" => node.child_by_field_name("length"),
        _ => None,
    };
    let Some(size) = size else { return };
    match evaluate(source, size, constants, 8) {
        Some(length) if length > 10 => {
            let short = without_slack(length) - 1;
            let form = if source.is_vec(node) {
                Form::Expression
            } else {
                Form::Structure
            };
            found.replace(Mistake::ArrayTooSmall, form, size, short.to_string());
        }
        _ => {}
    }
}

/// 100000 for 100005: the bound that an array was made for.
fn without_slack(length: u64) -> u64 {
    let slack = (length / 100).max(10);
    let units = (1..=length.ilog10()).rev().map(|power| 10u64.pow(power));
    units
        .map(|unit| length % unit)
        .find(|&rest| rest <= slack)
        .map_or(length, |rest| length - rest)
}

/// The variable that a statement introduces with a value that can change, and that value.
fn introduction<'t>(source: &Source, statement: Node<'t>) -> Option<(Node<'t>, Option<Node<'t>>)> {
    match statement.kind() {
        "let_declaration" if source.of(statement).starts_with("let mut ") => Some((
            statement.child_by_field_name("pattern")?,
            statement.child_by_field_name("value"),
        )),
        "declaration"
            if !source.of(statement).starts_with("const")
                && !source.of(statement).starts_with("static") =>
        {
            let declarator = statement.child_by_field_name("declarator")?;
            let value = declarator.child_by_field_name("value");
            let is_container = source
                .of(statement.child_by_field_name("type")?)
                .contains('<');
            (value.is_some() || is_container).then_some((declarator, value))
        }
        "expression_statement" if source.dialect == Dialect::Python => {
            let [name, operator, value] = source.operation(*children(statement).first()?)?;
            (source.of(operator) == "=" && !source.of(name).contains('['))
                .then_some((name, Some(value)))
        }
        _ => None,
    }
}

/// Whether a value is a fresh start, as zero and an empty list are, rather than computed or read.
fn is_blank(source: &Source, value: Option<Node>) -> bool {
    const MAKERS: [&str; 12] = [
        "new",
        "default",
        "set",
        "list",
        "dict",
        "deque",
        "Counter",
        "defaultdict",
        "int",
        "MIN",
        "MAX",
        "INF",
    ];
    let names: HashSet<&str> = value
        .into_iter()
        .flat_map(descendants)
        .filter(|node| node.kind().ends_with("identifier"))
        .map(|node| source.of(node))
        .collect();
    let is_fixed = |name: &&str| {
        MAKERS.contains(name)
            || name.starts_with(char::is_uppercase)
            || RUST_TYPES.iter().any(|(wide, _)| wide == name)
    };
    names.iter().all(is_fixed)
}

/// Moves each fresh variable of a loop's body to before the loop.
fn keep_across_rounds(source: &Source, repetition: Node, found: &mut Found) {
    let Some(body) = repetition.child_by_field_name("body") else {
        return;
    };
    let line_start = |at: usize| {
        source.text[..at]
            .rfind('\n')
            .map_or(0, |newline| newline + 1)
    };
    let top = line_start(repetition.start_byte());
    let indent = &source.text[top..repetition.start_byte()];
    for statement in children(body) {
        if !introduction(source, statement).is_some_and(|(_, value)| is_blank(source, value)) {
            continue;
        }
        if source.dialect == Dialect::Cpp {
            make_static(source, statement, found);
            continue;
        }
        let (start, end) = (line_start(statement.start_byte()), statement.end_byte());
        let line_end = source.text[end..]
            .find('\n')
            .map_or(end, |newline| end + newline + 1);
        let around = [
            indent,
            &source.text[start..statement.start_byte()],
            &source.text[end..line_end],
        ];
        if around.iter().all(|space| space.trim().is_empty()) {
            let moved = Edit {
                range: top..top,
                text: format!("{indent}{}\n", source.of(statement)),
            };
            let removed = Edit {
                range: start..line_end,
                text: String::new(),
            };
            found.add(Mistake::NotReset, Form::Structure, vec![moved, removed]);
        }
    }
}

/// In a function without parameters, such as the usual `solve()`.
fn keep_across_calls(source: &Source, function: Node, found: &mut Found) {
    let head = function
        .child_by_field_name("declarator")
        .map(|head| source.of(head));
    if head.is_some_and(|head| head.ends_with("()") && head != "main()") {
        for statement in function
            .child_by_field_name("body")
            .map(children)
            .unwrap_or_default()
        {
            if introduction(source, statement).is_some_and(|(_, value)| is_blank(source, value)) {
                make_static(source, statement, found);
            }
        }
    }
}

fn make_static(source: &Source, declaration: Node, found: &mut Found) {
    let kept = format!("static {}", source.of(declaration));
    found.replace(Mistake::NotReset, Form::Structure, declaration, kept);
}
