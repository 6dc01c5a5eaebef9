//! Turns the text of a layout or a constraint into a syntax tree, knowing nothing of what the names mean.

mod cursor;
mod formula;
mod layout;

pub use formula::{constraint, formula};
pub use layout::{Entry, Extent, Field, Line, Piece, Type, layout};

use super::mistake::Span;

#[derive(Clone, Debug)]
pub struct Constraint {
    pub condition: Node,
    /// The name after `per`, which says what sums and structures range over.
    pub per: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub syntax: Syntax,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Syntax {
    /// Digits as typed, without underscores.
    Number(String),
    Quoted(String),
    Name(String),
    Index(Name, Vec<Node>),
    /// `sum(a[l..r])` is a call with the three arguments `a`, `l` and `r`.
    /// `count(a[l..r] == 0)` has the counted value as a fourth.
    Call(Name, Vec<Node>),
    Negate(Box<Node>),
    Arithmetic(Operator, Box<Node>, Box<Node>),
    /// `1 <= u, v <= n`: one more group than there are relations.
    Chain(Vec<Vec<Node>>, Vec<Relation>),
    In(Vec<Node>, Vec<Member>),
    Matches(Vec<Node>, Name),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
    If(Box<Node>, Box<Node>),
}

/// The arguments of `sum(a[l..r])` or of `count(a[l..r] == 0)`.
pub struct Slice<'a> {
    pub list: Name,
    pub from: &'a Node,
    pub to: &'a Node,
    pub counted: Option<&'a Node>,
}

impl<'a> Slice<'a> {
    pub fn of(function: &str, arguments: &'a [Node]) -> Option<Slice<'a>> {
        let (list, from, to, counted) = match (function, arguments) {
            ("sum", [list, from, to]) => (list, from, to, None),
            ("count", [list, from, to, counted]) => (list, from, to, Some(counted)),
            _ => return None,
        };
        let Syntax::Name(text) = &list.syntax else {
            return None;
        };
        let list = Name {
            text: text.clone(),
            span: list.span.clone(),
        };
        Some(Slice {
            list,
            from,
            to,
            counted,
        })
    }
}

/// An element of a set, which is a word or a formula according to what is compared with it.
#[derive(Clone, Debug)]
pub struct Member {
    pub text: String,
    pub quoted: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }
}

impl Node {
    pub fn children(&self) -> Vec<&Node> {
        match &self.syntax {
            Syntax::Number(_) | Syntax::Quoted(_) | Syntax::Name(_) => Vec::new(),
            Syntax::Index(_, nodes)
            | Syntax::Call(_, nodes)
            | Syntax::In(nodes, _)
            | Syntax::Matches(nodes, _)
            | Syntax::All(nodes)
            | Syntax::Any(nodes) => nodes.iter().collect(),
            Syntax::Negate(node) | Syntax::Not(node) => vec![node],
            Syntax::Arithmetic(_, left, right) | Syntax::If(left, right) => vec![left, right],
            Syntax::Chain(groups, _) => groups.iter().flatten().collect(),
        }
    }
}

/// Splits a decimal such as `-1.5e3` into its digits and the power of ten that multiplies them.
pub fn decimal(text: &str) -> Option<(i128, i32)> {
    let text = text.trim().replace('_', "");
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i16>().ok()?),
        None => (text.as_str(), 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if !whole.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction}").parse().ok()?;
    let places = i32::try_from(fraction.len()).ok()?;
    Some((digits, i32::from(exponent) - places))
}
