//! Parsed source, and what the three grammars call the constructs that the rules look for.

use std::borrow::Cow;

use regex::{Captures, Regex};
use tree_sitter::{Node, Parser, Tree};

/// Deeper code is left alone, which keeps the size of a schema near that of its source.
const MAX_DEPTH: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Rust,
    /// C too.
    Cpp,
    Python,
}

/// Kinds of nodes, and the spelling of a few words.
pub struct Grammar {
    pub binary: &'static [&'static str],
    pub assignment: &'static [&'static str],
    pub branch: &'static [&'static str],
    pub repetition: &'static [&'static str],
    pub call: &'static str,
    pub integer: &'static str,
    pub jump: &'static [&'static str],
    /// Code that runs lies inside one of these.
    function: &'static [&'static str],
    /// What the compiler must be able to evaluate, and what is no part of the algorithm.
    constant: &'static [&'static str],
    pub truth: [&'static str; 2],
    pub empty_statement: &'static str,
}

const RUST: Grammar = Grammar {
    binary: &["binary_expression"],
    assignment: &["assignment_expression", "compound_assignment_expr"],
    branch: &["if_expression"],
    repetition: &["for_expression", "while_expression", "loop_expression"],
    call: "call_expression",
    integer: "integer_literal",
    jump: &["break_expression", "continue_expression"],
    function: &["function_item"],
    constant: &[
        "const_item",
        "static_item",
        "array_type",
        "type_arguments",
        "range_pattern",
        "attribute_item",
        "macro_definition",
        "macro_invocation",
    ],
    truth: ["false", "true"],
    empty_statement: "",
};

const CPP: Grammar = Grammar {
    binary: &["binary_expression"],
    assignment: &["assignment_expression"],
    branch: &["if_statement", "conditional_expression"],
    repetition: &[
        "for_statement",
        "for_range_loop",
        "while_statement",
        "do_statement",
    ],
    call: "call_expression",
    integer: "number_literal",
    jump: &["break_statement", "continue_statement"],
    function: &["function_definition", "lambda_expression"],
    constant: &[
        "array_declarator",
        "template_argument_list",
        "parameter_list",
        "enum_specifier",
        "static_assert_declaration",
        "sizeof_expression",
        "preproc_if",
        "preproc_ifdef",
    ],
    truth: ["0", "1"],
    empty_statement: ";",
};

const PYTHON: Grammar = Grammar {
    binary: &["binary_operator", "comparison_operator", "boolean_operator"],
    assignment: &["assignment", "augmented_assignment"],
    branch: &[
        "if_statement",
        "elif_clause",
        "conditional_expression",
        "if_clause",
    ],
    repetition: &["for_statement", "while_statement"],
    call: "call",
    integer: "integer",
    jump: &["break_statement", "continue_statement"],
    function: &["module"],
    constant: &["type", "decorator", "assert_statement", "case_pattern"],
    truth: ["False", "True"],
    empty_statement: "pass",
};

/// Calls that check, tune or debug. A solution without them is no less right.
const INCIDENTAL: [&str; 16] = [
    "assert",
    "sync_with_stdio",
    "tie",
    "reserve",
    "with_capacity",
    "shrink_to_fit",
    "flush",
    "fflush",
    "setrecursionlimit",
    "stack_size",
    "exit",
    "eprintln",
    "eprint",
    "assert_eq",
    "debug_assert",
    "exceptions",
];

pub struct Source<'a> {
    pub dialect: Dialect,
    pub grammar: &'static Grammar,
    pub text: &'a str,
    tree: Tree,
}

impl<'a> Source<'a> {
    pub fn parse(dialect: Dialect, text: &'a str) -> Option<Source<'a>> {
        let (language, grammar, parsed) = match dialect {
            Dialect::Rust => (tree_sitter_rust::LANGUAGE, &RUST, open_macros(text)),
            Dialect::Cpp => (tree_sitter_cpp::LANGUAGE, &CPP, text.into()),
            Dialect::Python => (tree_sitter_python::LANGUAGE, &PYTHON, text.into()),
        };
        let mut parser = Parser::new();
        parser.set_language(&language.into()).ok()?;
        let tree = parser.parse(parsed.as_bytes(), None)?;
        Some(Source {
            dialect,
            grammar,
            text,
            tree,
        })
    }

    pub fn of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// The text of `whole` with that of `part`, which lies inside it, replaced.
    pub fn with(&self, whole: Node, part: Node, text: &str) -> String {
        let before = &self.text[whole.start_byte()..part.start_byte()];
        format!(
            "{before}{text}{}",
            &self.text[part.end_byte()..whole.end_byte()]
        )
    }

    /// Every named node, parents first.
    pub fn nodes(&self) -> Vec<Node<'_>> {
        descendants(self.tree.root_node())
    }

    /// The nodes that are evaluated while the program runs.
    pub fn running_code(&self) -> Vec<Node<'_>> {
        let mut running = Vec::new();
        let mut pending = vec![(self.tree.root_node(), false, 0)];
        while let Some((node, in_function, depth)) = pending.pop() {
            if depth > MAX_DEPTH || node.is_error() || self.is_off_limits(node) {
                continue;
            }
            if in_function && !node.has_error() {
                running.push(node);
            }
            let in_function = in_function || self.grammar.function.contains(&node.kind());
            let fixed = self.fixed_child(node);
            let inner = children(node)
                .into_iter()
                .filter(|&child| Some(child) != fixed);
            pending.extend(inner.map(|child| (child, in_function, depth + 1)));
        }
        running
    }

    fn is_off_limits(&self, node: Node) -> bool {
        let qualifies = |child: &Node| {
            let word = self.of(*child);
            match child.kind() {
                "type_qualifier" => word == "constexpr" || word == "consteval",
                "function_modifiers" => word.contains("const"),
                _ => false,
            }
        };
        self.grammar.constant.contains(&node.kind())
            || self.is_incidental(node)
            || children(node).iter().any(qualifies)
    }

    pub fn is_incidental(&self, node: Node) -> bool {
        let is_guard =
            node.kind() == "comparison_operator" && self.of(node).starts_with("__name__");
        is_guard
            || self
                .callee(node)
                .is_some_and(|name| INCIDENTAL.contains(&self.of(name)))
    }

    /// The child of `node` that must be a constant.
    fn fixed_child<'t>(&self, node: Node<'t>) -> Option<Node<'t>> {
        match node.kind() {
            "case_statement" => node.child_by_field_name("value"),
            "array_expression" if !self.is_vec(node) => node.child_by_field_name("length"),
            _ => None,
        }
    }

    pub fn is_vec(&self, array: Node) -> bool {
        self.text[..array.start_byte()].ends_with("vec!")
    }

    /// The last name in what a call calls: `max` in `std::max(…)` and in `best.max(…)`.
    pub fn callee<'t>(&self, call: Node<'t>) -> Option<Node<'t>> {
        if call.kind() != self.grammar.call {
            return None;
        }
        let mut name = call.child_by_field_name("function")?;
        let parts = ["field", "name", "attribute", "function"];
        while let Some(inner) = parts.iter().find_map(|part| name.child_by_field_name(part)) {
            name = inner;
        }
        Some(name)
    }

    /// The left side, the operator and the right side of an operation or an assignment.
    pub fn operation<'t>(&self, node: Node<'t>) -> Option<[Node<'t>; 3]> {
        let kind = node.kind();
        if !self.grammar.binary.contains(&kind) && !self.grammar.assignment.contains(&kind) {
            return None;
        }
        let mut cursor = node.walk();
        let parts: Vec<Node> = node
            .children(&mut cursor)
            .filter(|part| !part.is_extra())
            .collect();
        parts.try_into().ok()
    }
}

/// Named children, without comments.
pub fn children(node: Node) -> Vec<Node> {
    let mut cursor = node.walk();
    node.named_children(&mut cursor)
        .filter(|child| !child.is_extra())
        .collect()
}

/// A node and the named nodes inside it, parents first.
pub fn descendants(node: Node) -> Vec<Node> {
    let (mut all, mut pending) = (Vec::new(), vec![node]);
    while let Some(node) = pending.pop() {
        all.push(node);
        pending.extend(children(node).into_iter().rev());
    }
    all
}

/// Blanks the marks of well-known macros, so that their arguments parse as expressions, at the
/// same offsets.
fn open_macros(text: &str) -> Cow<'_, str> {
    let macros = Regex::new(r"\bvec!\[|\b(print|println|write|writeln|format)!\(");
    macros
        .expect("a valid pattern")
        .replace_all(text, |found: &Captures| match found.get(1) {
            Some(name) => format!("{} (", name.as_str()),
            None => "    [".to_owned(),
        })
}
