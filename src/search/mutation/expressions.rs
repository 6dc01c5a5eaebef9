//! Mistakes in expressions and statements, which a running program can switch on.

use tree_sitter::Node;

use super::grammar::{Dialect, Source, children};
use super::{Form, Found, Mistake};

/// An operator, and what is typed in its place.
const SLIPS: [(&str, &str, Mistake); 26] = [
    ("<", "<=", Mistake::OffByOne),
    ("<=", "<", Mistake::OffByOne),
    (">", ">=", Mistake::OffByOne),
    (">=", ">", Mistake::OffByOne),
    ("<", ">", Mistake::FlippedComparison),
    (">", "<", Mistake::FlippedComparison),
    ("<=", ">=", Mistake::FlippedComparison),
    (">=", "<=", Mistake::FlippedComparison),
    (">=", "==", Mistake::FlippedComparison),
    ("==", "!=", Mistake::FlippedComparison),
    ("!=", "==", Mistake::FlippedComparison),
    ("&&", "||", Mistake::WrongOperator),
    ("||", "&&", Mistake::WrongOperator),
    ("and", "or", Mistake::WrongOperator),
    ("or", "and", Mistake::WrongOperator),
    ("+", "-", Mistake::WrongOperator),
    ("-", "+", Mistake::WrongOperator),
    ("&", "|", Mistake::WrongOperator),
    ("|", "&", Mistake::WrongOperator),
    ("^", "|", Mistake::WrongOperator),
    ("+=", "=", Mistake::WrongOperator),
    ("+=", "-=", Mistake::WrongOperator),
    ("-=", "+=", Mistake::WrongOperator),
    ("*=", "=", Mistake::WrongOperator),
    ("|=", "=", Mistake::WrongOperator),
    ("^=", "|=", Mistake::WrongOperator),
];

/// Functions that are taken for each other.
const CONFUSED: [(&str, &str, Mistake); 6] = [
    ("min", "max", Mistake::FlippedComparison),
    ("any", "all", Mistake::WrongOperator),
    ("lower_bound", "upper_bound", Mistake::OffByOne),
    ("bisect_left", "bisect_right", Mistake::OffByOne),
    ("floor", "ceil", Mistake::OffByOne),
    ("min_element", "max_element", Mistake::FlippedComparison),
];

const RESETS: [&str; 5] = ["clear", "fill", "memset", "assign", "reset"];
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

pub fn mutate(source: &Source, node: Node, found: &mut Found) {
    if let Some(parts) = source.operation(node) {
        operation(source, node, parts, found);
    }
    if let Some(name) = source.callee(node) {
        call(source, node, name, found);
    }
    if source.grammar.branch.contains(&node.kind()) {
        branch(source, node, found);
    }
    match node.kind() {
        "range_expression" => children(node)
            .into_iter()
            .for_each(|end| nudge(source, end, found)),
        "let_declaration" | "init_declarator" => {
            let value = node.child_by_field_name("value");
            if let Some(value) = value.filter(|&value| small_integer(source, value).is_some()) {
                nudge(source, value, found);
            }
        }
        "cast_expression" => widening_cast(source, node, found),
        "expression_statement" | "break_statement" | "continue_statement" => {
            statement(source, node, found)
        }
        _ => {}
    }
}

fn operation(source: &Source, node: Node, [left, operator, right]: [Node; 3], found: &mut Found) {
    let symbol = source.of(operator);
    if source.of(right).starts_with(['"', '[']) && !COMPARISONS.contains(&symbol) {
        return;
    }
    for (_, slip, mistake) in SLIPS.iter().filter(|(own, ..)| *own == symbol) {
        found.expression(*mistake, node, source.with(node, operator, slip));
    }
    let literal = small_integer(source, right);
    match symbol {
        "+" | "-" if literal == Some(1) => {
            found.expression(Mistake::OffByOne, node, source.of(left))
        }
        "%" if literal.is_none() => {
            found.expression(Mistake::DroppedStatement, node, source.of(left))
        }
        "&&" | "||" | "and" | "or" => {
            found.expression(Mistake::DroppedBranch, node, source.of(left));
            found.expression(Mistake::DroppedBranch, node, source.of(right));
        }
        "//" => {
            let rounded = format!("int({} / {})", source.of(left), source.of(right));
            found.expression(Mistake::NarrowerNumber, node, rounded);
        }
        "*" | "<<" if ["1ll", "1ull", "1l"].contains(&source.of(left).to_lowercase().as_str()) => {
            found.expression(Mistake::NarrowerNumber, node, source.with(node, left, "1"));
            // In `1LL * a * b` it is the outer product that must overflow.
            found.0.last_mut().expect("just added").form = Form::Structure;
        }
        _ if literal.is_some() && (symbol == "=" || COMPARISONS.contains(&symbol)) => {
            nudge(source, right, found)
        }
        _ => {}
    }
}

fn call(source: &Source, node: Node, name: Node, found: &mut Found) {
    let called = source.of(name);
    for (one, other, mistake) in CONFUSED {
        if called == one || called == other {
            let confused = if called == one { other } else { one };
            found.expression(mistake, node, source.with(node, name, confused));
        }
    }
    let arguments = node
        .child_by_field_name("arguments")
        .map(children)
        .unwrap_or_default();
    let function = node.child_by_field_name("function");
    let receiver = function.and_then(|function| function.child_by_field_name("value"));
    let operands: Vec<Node> = receiver.into_iter().chain(arguments).collect();
    match (called, &operands[..]) {
        ("range", _) if source.dialect == Dialect::Python => {
            operands
                .iter()
                .take(2)
                .for_each(|&end| nudge(source, end, found));
        }
        ("abs" | "llabs" | "fabs" | "sorted", &[operand]) => {
            found.expression(Mistake::DroppedStatement, node, grouped(source, operand));
        }
        ("min" | "max", &[first, second]) => {
            found.expression(Mistake::DroppedBranch, node, grouped(source, first));
            found.expression(Mistake::DroppedBranch, node, grouped(source, second));
        }
        _ => {}
    }
}

fn branch(source: &Source, node: Node, found: &mut Found) {
    let condition = match node.child_by_field_name("condition") {
        Some(clause) if clause.kind() == "condition_clause" => clause.child_by_field_name("value"),
        Some(condition) => Some(condition),
        // Python's `a if condition else b`, and the `if` of a comprehension.
        None => children(node)
            .get(usize::from(node.kind() != "if_clause"))
            .copied(),
    };
    let Some(condition) = condition else { return };
    let binds = ["let_condition", "let_chain", "declaration"].contains(&condition.kind());
    if !binds && !source.is_incidental(condition) {
        for truth in source.grammar.truth {
            found.expression(Mistake::DroppedBranch, condition, truth);
        }
    }
}

fn statement(source: &Source, node: Node, found: &mut Found) {
    let action = children(node).first().copied().unwrap_or(node);
    let kind = action.kind();
    let mistake = if let Some(name) = source.callee(action) {
        if source.is_incidental(action) {
            return;
        }
        if RESETS.contains(&source.of(name)) {
            Mistake::NotReset
        } else {
            Mistake::DroppedStatement
        }
    } else if source.grammar.jump.contains(&kind) {
        Mistake::DroppedBranch
    } else if let Some([left, operator, right]) = source.operation(action) {
        let plain = source.of(operator) == "=";
        // In Python such a statement mostly introduces its name.
        let introduces = plain && source.dialect == Dialect::Python && left.kind() != "subscript";
        if introduces || !source.grammar.assignment.contains(&kind) {
            return;
        }
        if plain && source.of(right) == "0" {
            Mistake::NotReset
        } else {
            Mistake::DroppedStatement
        }
    } else if kind == "update_expression" {
        Mistake::DroppedStatement
    } else {
        return;
    };
    found.replace(
        mistake,
        Form::Statement,
        node,
        source.grammar.empty_statement,
    );
}

/// `(long long)a * b` without its cast.
fn widening_cast(source: &Source, node: Node, found: &mut Found) {
    let (Some(kind), Some(value)) = (
        node.child_by_field_name("type"),
        node.child_by_field_name("value"),
    ) else {
        return;
    };
    if ["long long", "ll", "int64_t", "__int128"].contains(&source.of(kind)) {
        found.replace(
            Mistake::NarrowerNumber,
            Form::Structure,
            node,
            source.of(value),
        );
    }
}

/// One more and one less.
fn nudge(source: &Source, node: Node, found: &mut Found) {
    if let Some(value) = small_integer(source, node) {
        for near in [Some(value + 1), value.checked_sub(1)]
            .into_iter()
            .flatten()
        {
            found.expression(Mistake::OffByOne, node, near.to_string());
        }
        return;
    }
    // Where it ends in `+ 1`, dropping that is another rule's mutant.
    let ending = source
        .operation(node)
        .filter(|parts| source.of(parts[2]) == "1");
    let ending = ending.map(|parts| source.of(parts[1]));
    for (sign, undone) in [("+", "-"), ("-", "+")] {
        if ending != Some(undone) {
            found.expression(
                Mistake::OffByOne,
                node,
                format!("{} {sign} 1", grouped(source, node)),
            );
        }
    }
}

fn small_integer(source: &Source, node: Node) -> Option<u32> {
    let value = source.of(node).parse().ok();
    value.filter(|&value| node.kind() == source.grammar.integer && value <= 100)
}

/// Its text, safe to use as an operand.
fn grouped(source: &Source, node: Node) -> String {
    let loose = source.operation(node).is_some() || source.grammar.branch.contains(&node.kind());
    if loose {
        format!("({})", source.of(node))
    } else {
        source.of(node).to_owned()
    }
}
