//! Writes formulas in C++.

use super::Emitter;
use crate::declaration::expr::{Binary, Expr, Positions, Text, Unary};

pub(super) fn string(text: impl AsRef<[u8]>) -> String {
    let escaped = text.as_ref().iter().map(|&byte| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

pub(super) fn integer(value: i128) -> String {
    match value.unsigned_abs() >> 63 {
        0 => format!("Int({value})"),
        _ => format!(
            "wide({:#x}ULL, {:#x}ULL)",
            (value >> 64) as u64,
            value as u64
        ),
    }
}

fn symbol(comparison: Binary) -> &'static str {
    match comparison {
        Binary::Less => "<",
        Binary::AtMost => "<=",
        Binary::Equal => "==",
        _ => "!=",
    }
}

/// Whether a formula may need more than 128 bits.
fn is_arithmetic(formula: &Expr) -> bool {
    matches!(formula, Expr::Unary(Unary::Abs | Unary::Sign, _))
        || matches!(formula, Expr::Binary(op, ..) if !op.compares())
}

impl Emitter<'_> {
    /// Declares a sorted array, and gives the test for membership of it.
    fn among(&mut self, value: &str, kind: &str, members: Vec<String>) -> String {
        if members.is_empty() {
            return format!("((void){value}, false)");
        }
        let name = format!("set{}", self.globals.lines().count());
        self.globals += &format!("const {kind} {name}[] = {{{}}};\n", members.join(", "));
        format!("among<{kind}>({value}, {name})")
    }

    /// A formula as a `Num`.
    fn exact(&mut self, formula: &Expr) -> String {
        self.has_arithmetic = true;
        match formula {
            Expr::Unary(Unary::Abs, inner) => format!("absolute({})", self.exact(inner)),
            Expr::Unary(Unary::Sign, inner) => format!("sign({})", self.exact(inner)),
            Expr::Binary(op, left, right) if !op.compares() => {
                let (a, b) = (self.exact(left), self.exact(right));
                match op {
                    Binary::Add => format!("({a} + {b})"),
                    Binary::Subtract => format!("({a} - {b})"),
                    Binary::Multiply => format!("({a} * {b})"),
                    Binary::Divide => format!("divide({a}, {b}, true)"),
                    Binary::Remainder => format!("divide({a}, {b}, false)"),
                    Binary::Power => format!("power({a}, {b})"),
                    Binary::Min => format!("smaller({a}, {b})"),
                    Binary::Max => format!("larger({a}, {b})"),
                    Binary::BitAnd => format!("Num({a}.fit() & {b}.fit())"),
                    Binary::BitOr => format!("Num({a}.fit() | {b}.fit())"),
                    Binary::BitXor => format!("Num({a}.fit() ^ {b}.fit())"),
                    _ => format!("common_divisor({a}, {b})"),
                }
            }
            _ => format!("Num({})", self.formula(formula)),
        }
    }

    /// A formula as an `Int` or a `bool`.
    pub(super) fn formula(&mut self, formula: &Expr) -> String {
        let text = |text: &Text| match text {
            Text::Slot(slot) => format!("text{slot}"),
            Text::Const(bytes) => format!("std::string({})", string(bytes)),
        };
        match formula {
            Expr::Const(value) => integer(*value),
            Expr::Slot(slot) => self.name(*slot),
            Expr::Unary(Unary::Not, inner) => format!("(!{})", self.formula(inner)),
            Expr::Unary(Unary::Prime, inner) => format!("is_prime({})", self.formula(inner)),
            Expr::Unary(Unary::Root, inner) => format!("square_root({})", self.formula(inner)),
            Expr::Unary(Unary::Ones, inner) => format!("one_bits({})", self.formula(inner)),
            Expr::Unary(Unary::Given, inner) => {
                format!("({} ? Int(0) : missing())", self.formula(inner))
            }
            Expr::Unary(Unary::Extreme, inner) => format!("extreme({})", self.formula(inner)),
            Expr::Binary(op, left, right) if op.compares() => {
                match is_arithmetic(left) || is_arithmetic(right) {
                    true => format!(
                        "(compare({}, {}) {} 0)",
                        self.exact(left),
                        self.exact(right),
                        symbol(*op)
                    ),
                    false => format!(
                        "({} {} {})",
                        self.formula(left),
                        symbol(*op),
                        self.formula(right)
                    ),
                }
            }
            Expr::Unary(..) | Expr::Binary(..) => format!("{}.fit()", self.exact(formula)),
            Expr::All(parts) if parts.is_empty() => "true".to_owned(),
            Expr::Any(parts) if parts.is_empty() => "false".to_owned(),
            Expr::All(parts) => format!("({})", self.formulas(parts, " && ")),
            Expr::Any(parts) => format!("({})", self.formulas(parts, " || ")),
            Expr::In(inner, set) => {
                let value = self.formula(inner);
                self.among(&value, "Int", set.iter().copied().map(integer).collect())
            }
            Expr::Element(id, at) => format!("column{id}.get({})", self.formulas(at, ", ")),
            Expr::Letter(word, at) => format!("letter(text{word}, {})", self.formula(at)),
            Expr::Texts(op, left, right) => {
                format!("({} {} {})", text(left), symbol(*op), text(right))
            }
            Expr::Among(word, set) => self.among(
                &format!("text{word}"),
                "std::string",
                set.iter().map(string).collect(),
            ),
            Expr::Matches(word, id) if self.model.patterns[*id].is_balanced => {
                format!("(matches(text{word}, pattern{id}) && balanced(text{word}))")
            }
            Expr::Matches(word, id) => format!("matches(text{word}, pattern{id})"),
            // It stands only at the top of a check, so its body can reject the input itself.
            Expr::Every(index, positions, body) => {
                let (first, last) = match positions {
                    Positions::Letters(word) => ("1".to_owned(), self.name(*word)),
                    Positions::Rows(id) => (
                        format!("column{id}.first_row"),
                        format!("column{id}.last_row()"),
                    ),
                    Positions::Cells(id) => (format!("column{id}.low"), format!("column{id}.high")),
                };
                let (i, body) = (self.name(*index), self.formula(body));
                format!(
                    "[] {{ for ({i} = {first}; {i} <= {last}; {i}++) require({body}); return true; }}()"
                )
            }
        }
    }

    fn formulas(&mut self, parts: &[Expr], joint: &str) -> String {
        parts
            .iter()
            .map(|part| self.formula(part))
            .collect::<Vec<_>>()
            .join(joint)
    }
}
