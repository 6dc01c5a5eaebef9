//! A declaration as a program: scopes that read values, and what to do at each point on the way.
//!
//! Points are numbered in the order of the layout. A rule runs at the first point where all that it
//! reads is known, which is why validation keeps no values except those that rules reach back to.

use std::time::Duration;

use super::expr::{Binary, Expr, Slot};
use super::mistake::Span;
use super::pattern::Pattern;
use super::structure::Shape;

pub type ScopeId = usize;
pub type Point = usize;

/// The scope of the whole file.
pub const FILE: ScopeId = 0;

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub vars: Vec<Var>,
    pub scopes: Vec<Scope>,
    /// For each point, the scope whose body it lies in.
    pub homes: Vec<ScopeId>,
    /// For each point, what to do there.
    pub actions: Vec<Vec<Action>>,
    pub checks: Vec<Check>,
    pub totals: Vec<Total>,
    pub structures: Vec<Structure>,
    pub columns: Vec<Column>,
    pub patterns: Vec<Pattern>,
    /// The constraints as typed.
    pub sources: Vec<String>,
    /// The CPU time that the rules may take on one input.
    pub time_limit: Option<Duration>,
}

#[derive(Clone, Debug)]
pub struct Var {
    pub name: String,
    pub kind: Kind,
    /// Where it gets its value.
    pub point: Point,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    /// Held as an integer, multiplied by ten to the power `most`.
    Decimal {
        fewest: u32,
        most: u32,
    },
    Char,
    Word,
    Line,
    /// The token that leads a line of a `one of`.
    Tag(Vec<Arm>),
    /// The position in a repeat or an array.
    Counter,
    /// The number of rows chosen for a scope whose input does not state it.
    Rows,
    /// A free subscript, as in `a[i] < a[i + 1]`.
    Index,
    /// The running value of a total, as a multiple of one over the given number.
    Total(i128),
    /// What the total of a variable came to before the current row.
    SumBefore {
        total: Slot,
        of: Slot,
        /// Set if the total counts this value.
        counted: Option<i128>,
    },
    /// Whether a structure holds.
    Flag,
    Const(i128),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arm {
    pub tag: String,
    /// The tag's number if all tags are numbers, and else its position.
    pub value: i128,
    pub scope: ScopeId,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub parent: ScopeId,
    pub form: Form,
    pub body: Vec<Item>,
    /// An array, whose rows share a line.
    pub inline: bool,
    /// The inner dimension of a grid.
    pub in_grid: bool,
    pub counter: Slot,
    pub first: Expr,
    /// Holds the number of rows while an open-ended scope is being written.
    pub rows: Slot,
    /// Before the first row, at the start of each row, and after the last.
    pub enter: Point,
    pub row: Point,
    pub exit: Point,
}

#[derive(Clone, Debug)]
pub enum Form {
    File,
    /// The number of rows, and the formula as typed.
    Counted(Expr, String),
    /// Until the end of the file, or of the line for an array.
    UntilEnd,
    UntilLine(String),
    /// Once if the condition holds.
    If(Expr),
    /// Once if the tag has this value.
    Arm(Slot, i128),
}

#[derive(Clone, Debug)]
pub enum Item {
    Value(Slot),
    Literal(String),
    EndLine,
    Block(ScopeId),
}

/// One comparison or other condition out of a constraint.
#[derive(Clone, Debug)]
pub struct Check {
    pub condition: Expr,
    pub point: Point,
    pub rule: Rule,
    pub limits: Vec<Limit>,
}

/// The part of a constraint that a check or a structure comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub source: usize,
    pub text: String,
}

/// A reading of a check as a bound on one of its sides.
#[derive(Clone, Debug)]
pub struct Limit {
    pub name: String,
    /// The subject, as a multiple of one over `scale`.
    pub subject: Expr,
    pub scale: i128,
    pub is_high: bool,
    /// By how much the check's sides move apart when the subject moves by one.
    pub step: i128,
    pub end: End,
}

#[derive(Clone, Debug)]
pub enum End {
    /// The last value allowed, in the subject's units.
    Fixed(i128),
    Formula(String),
}

#[derive(Clone, Debug)]
pub struct Total {
    pub slot: Slot,
    pub fold: Fold,
    /// It starts afresh with each row of this scope.
    pub over: ScopeId,
    pub feeds: Vec<(Point, Expr)>,
    pub source: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
    Gcd,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Debug)]
pub struct Structure {
    pub shape: Shape,
    /// The number of vertices.
    pub size: Option<Expr>,
    pub keys: Vec<Key>,
    /// The numbers that the list is held to, such as the least and the most degree.
    pub limits: Vec<Expr>,
    pub feed: Point,
    /// It starts afresh with each row of this scope.
    pub over: ScopeId,
    /// Says whether it holds, and has the point at which that is known.
    pub flag: Slot,
    /// Whether it must hold, as opposed to being part of a larger condition.
    pub required: bool,
    pub rule: Rule,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Number(Expr),
    Text(Slot),
}

/// The values of a variable, kept because a rule subscripts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub slot: Slot,
    /// The scopes of the first and the last subscript, which are the same if there is one.
    pub outer: ScopeId,
    pub inner: ScopeId,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    ClearColumn(usize),
    StartRow(usize),
    Store(usize),
    Copy {
        from: Slot,
        to: Slot,
    },
    ResetTotal(usize),
    ResetStructure(usize),
    Finish(usize),
    /// The commonest check: one slot is at least `margin` below another.
    Order {
        low: Slot,
        high: Slot,
        margin: i8,
        check: usize,
    },
    Check(usize),
    Feed {
        total: usize,
        feed: usize,
    },
    Push(usize),
}

impl Fold {
    /// What takes one more value in.
    pub fn operation(self) -> Binary {
        match self {
            Self::Sum => Binary::Add,
            Self::Min => Binary::Min,
            Self::Max => Binary::Max,
            Self::Gcd => Binary::Gcd,
            Self::BitAnd => Binary::BitAnd,
            Self::BitOr => Binary::BitOr,
            Self::BitXor => Binary::BitXor,
        }
    }

    pub fn start(self) -> i128 {
        match self {
            Self::Sum | Self::Gcd | Self::BitOr | Self::BitXor => 0,
            Self::BitAnd => -1,
            Self::Min => i128::MAX,
            Self::Max => i128::MIN,
        }
    }
}

impl Kind {
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Word | Self::Line)
    }

    /// Whether values of this kind stand in the input.
    pub fn is_read(&self) -> bool {
        use Kind::{Char, Decimal, Integer, Line, Tag, Word};
        matches!(self, Integer | Decimal { .. } | Char | Word | Line | Tag(_))
    }

    /// Spells a value as the input would; a decimal gets no more digits than it needs.
    pub fn spell(&self, value: i128) -> String {
        match self {
            Self::Decimal { fewest, most } => decimal(value, *fewest, *most),
            Self::Char => char::from(value as u8).to_string(),
            Self::Tag(arms) => (arms.iter().find(|arm| arm.value == value))
                .map_or_else(|| value.to_string(), |arm| arm.tag.clone()),
            Self::Total(scale) => fraction(value, *scale),
            _ => value.to_string(),
        }
    }
}

fn decimal(value: i128, fewest: u32, most: u32) -> String {
    let (most, fewest) = (most as usize, fewest as usize);
    let digits = format!("{:0width$}", value.unsigned_abs(), width = most + 1);
    let (whole, places) = digits.split_at(digits.len() - most);
    let places = &places[..places.trim_end_matches('0').len().max(fewest)];
    let sign = if value < 0 { "-" } else { "" };
    let point = if places.is_empty() { "" } else { "." };
    format!("{sign}{whole}{point}{places}")
}

/// Spells `value / scale`, as a decimal where the scale is a power of ten.
pub fn fraction(value: i128, scale: i128) -> String {
    let places = scale.max(1).ilog10();
    match 10i128.pow(places) == scale {
        true => decimal(value, 0, places),
        false => format!("{value}/{scale}"),
    }
}

impl Scope {
    pub fn repeats(&self) -> bool {
        matches!(
            self.form,
            Form::Counted(..) | Form::UntilEnd | Form::UntilLine(_)
        )
    }

    /// How many rows it has. A condition counts as 0 or 1.
    pub fn count(&self) -> Expr {
        match &self.form {
            Form::File => Expr::Const(1),
            Form::Counted(count, _) | Form::If(count) => count.clone(),
            Form::Arm(tag, value) => Expr::Slot(*tag).equals(Expr::Const(*value)),
            Form::UntilEnd | Form::UntilLine(_) => Expr::Slot(self.rows),
        }
    }

    /// Whether nothing before the rows says how many there are.
    pub fn is_open_ended(&self) -> bool {
        matches!(self.form, Form::UntilEnd | Form::UntilLine(_))
    }
}

impl Model {
    pub fn scope_of(&self, slot: Slot) -> ScopeId {
        self.homes[self.vars[slot].point]
    }

    /// A scope and those around it, innermost first.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| {
            (scope != FILE).then(|| self.scopes[scope].parent)
        })
    }

    pub fn encloses(&self, outer: ScopeId, inner: ScopeId) -> bool {
        self.outwards(inner).any(|scope| scope == outer)
    }

    pub fn common_scope(&self, a: ScopeId, b: ScopeId) -> ScopeId {
        (self.outwards(a).find(|&scope| self.encloses(scope, b))).unwrap_or(FILE)
    }

    /// The scopes below `outer` down to `inner`, outermost first.
    pub fn path(&self, outer: ScopeId, inner: ScopeId) -> Vec<ScopeId> {
        let mut path: Vec<_> = self.outwards(inner).take_while(|&s| s != outer).collect();
        path.reverse();
        path
    }

    /// Whether a variable is an array of characters, which no spaces separate.
    pub fn is_glued(&self, slot: Slot) -> bool {
        let scope = &self.scopes[self.scope_of(slot)];
        self.vars[slot].kind == Kind::Char && scope.inline && scope.body.len() == 1
    }

    /// Whether a constraint adds up slices of what a total adds up.
    pub fn has_prefix_sums(&self, total: usize) -> bool {
        let slot = self.totals[total].slot;
        self.vars
            .iter()
            .any(|var| matches!(var.kind, Kind::SumBefore { total, .. } if total == slot))
    }

    pub fn add_var(&mut self, name: &str, kind: Kind, point: Point, span: &Span) -> Slot {
        self.vars.push(Var {
            name: name.to_owned(),
            kind,
            point,
            span: span.clone(),
        });
        self.vars.len() - 1
    }

    pub fn add_point(&mut self, home: ScopeId) -> Point {
        self.homes.push(home);
        self.homes.len() - 1
    }
}

impl Limit {
    /// The last value allowed, if that is a constant.
    pub fn fixed_end(&self) -> Option<String> {
        match self.end {
            End::Fixed(end) => Some(fraction(end, self.scale)),
            End::Formula(_) => None,
        }
    }
}
