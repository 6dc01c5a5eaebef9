//! The numbers and the bounds that a formula states, however it spells them.
//!
//! `200000`, `200\,000`, `200{,}000` and `2 \cdot 10^5` have one value.

use super::{Class, Formula, Node, tex};

/// That something is at most, or at least, a number.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    /// In TeX, without a running subscript, so that `a_i` and `a` are the same.
    pub subject: String,
    pub is_upper: bool,
    pub is_strict: bool,
    pub value: f64,
    /// Whether the same chain bounds it from both sides.
    pub is_range: bool,
}

impl Bound {
    pub fn is_about_the_same(&self, other: &Bound) -> bool {
        self.subject == other.subject && self.is_upper == other.is_upper
    }

    /// `n < 100` says the same as `n ≤ 99`.
    pub fn says_the_same(&self, other: &Bound) -> bool {
        let last_allowed = |bound: &Bound| match (bound.is_strict, bound.is_upper) {
            (false, _) => bound.value,
            (true, true) => bound.value - 1.0,
            (true, false) => bound.value + 1.0,
        };
        self.is_about_the_same(other) && last_allowed(self) == last_allowed(other)
    }
}

impl std::fmt::Display for Bound {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let sign = match (self.is_upper, self.is_strict) {
            (true, true) => '<',
            (true, false) => '≤',
            (false, true) => '>',
            (false, false) => '≥',
        };
        write!(out, "{} {sign} {}", self.subject, self.value)
    }
}

impl Formula {
    pub fn numbers(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        gather(&self.0, &mut numbers);
        numbers
    }

    pub fn bounds(&self) -> Vec<Bound> {
        let row = flattened(&self.0);
        let is_relation = |node: &Node| node.class() == Class::Relation;
        let sides: Vec<&[Node]> = row.split(is_relation).collect();
        let mut bounds = Vec::new();
        for (pair, relation) in sides
            .windows(2)
            .zip(row.iter().filter(|it| is_relation(it)))
        {
            let is = |glyphs: &str| glyphs.chars().any(|glyph| relation.is_glyph(glyph));
            if !is("<≤⩽≦>≥⩾≧") {
                continue;
            }
            let (mut left, right) = (listed(pair[0]), listed(pair[1]));
            left.reverse();
            for (number, subjects, number_is_last) in
                [(&right, &left, true), (&left, &right, false)]
            {
                let Some(value) = whole_value(number[0]) else {
                    continue;
                };
                for subject in subjects.iter().take_while(|it| whole_value(it).is_none()) {
                    bounds.push(Bound {
                        subject: subject_name(subject),
                        is_upper: number_is_last == is("<≤⩽≦"),
                        is_strict: is("<>"),
                        value,
                        is_range: sides.len() > 2,
                    });
                }
            }
        }
        bounds.retain(|bound| !bound.subject.is_empty());
        bounds
    }
}

/// A row without braces, without brackets around all of it, and with each number in one node.
fn flattened(row: &[Node]) -> Vec<Node> {
    fn add(row: &[Node], out: &mut Vec<Node>) {
        for node in row {
            match (node, &mut out[..]) {
                (Node::Group(inner), _) => add(inner, out),
                (Node::Number(group), [.., Node::Number(digits), gap])
                    if group.split('.').next().is_some_and(|it| it.len() == 3)
                        && digits != "0"
                        && (matches!(gap, Node::Space(..)) || gap.is_glyph(',')) =>
                {
                    *digits += group;
                    out.pop();
                }
                (Node::Number(group), [.., Node::Number(digits)]) => *digits += group,
                (Node::Number(decimals), [.., Node::Number(zero), comma])
                    if zero == "0" && comma.is_glyph(',') =>
                {
                    *zero = format!("0.{decimals}");
                    out.pop();
                }
                _ => out.push(node.clone()),
            }
        }
    }
    let mut out = Vec::new();
    add(row, &mut out);
    out.retain(|node| !matches!(node, Node::Space(..)));
    while out
        .pop_if(|last| last.is_glyph('.') || last.is_glyph(','))
        .is_some()
    {}
    match &out[..] {
        [open, inner @ .., close]
            if open.is_glyph('(')
                && close.is_glyph(')')
                && !inner.iter().any(|it| it.is_glyph('(')) =>
        {
            inner.to_vec()
        }
        [Node::Fenced { body, .. }] => flattened(body),
        _ => out,
    }
}

/// The parts between commas that stand outside brackets. There is at least one.
fn listed(side: &[Node]) -> Vec<&[Node]> {
    let mut depth = 0;
    let parts = side.split(|node| {
        match node.class() {
            Class::Open => depth += 1,
            Class::Close => depth -= 1,
            _ => {}
        }
        depth == 0 && node.class() == Class::Punctuation
    });
    parts.collect()
}

fn subject_name(subject: &[Node]) -> String {
    let bare = |node: &Node| match node {
        Node::Scripts(scripts) if scripts.above.is_none() => {
            let below = scripts.below.iter().flat_map(Node::as_row);
            let is_running = below
                .clone()
                .all(|it| "ijk,".chars().any(|glyph| it.is_glyph(glyph)));
            if is_running {
                scripts.base.clone()
            } else {
                node.clone()
            }
        }
        other => other.clone(),
    };
    let mut name = tex::row(&subject.iter().map(bare).collect::<Vec<_>>());
    for font in [r"\mathit", r"\mathrm", r"\texttt", r"\text", "{", "}", " "] {
        name = name.replace(font, "");
    }
    name
}

/// The value of a number or of a power of one.
fn factor(node: &Node) -> Option<f64> {
    match node {
        Node::Number(digits) => digits.parse().ok(),
        Node::Scripts(scripts) if scripts.below.is_none() => {
            let base = whole_value(&flattened(scripts.base.as_row()))?;
            let exponent = whole_value(&flattened(scripts.above.as_ref()?.as_row()))?;
            Some(base.powf(exponent))
        }
        _ => None,
    }
}

/// The product of numbers that starts `row`, and what follows it.
fn product(row: &[Node]) -> Option<(f64, &[Node])> {
    let (mut value, mut rest) = (factor(row.first()?)?, &row[1..]);
    while let [times, next, after @ ..] = rest
        && "⋅×∗".chars().any(|glyph| times.is_glyph(glyph))
        && let Some(next) = factor(next)
    {
        (value, rest) = (value * next, after);
    }
    Some((value, rest))
}

/// The sum of such products that starts `row`, and what follows it.
fn sum(row: &[Node]) -> Option<(f64, &[Node])> {
    let (mut value, mut rest) = match row {
        [minus, after @ ..] if minus.is_glyph('−') => {
            product(after).map(|(it, rest)| (-it, rest))?
        }
        _ => product(row)?,
    };
    while let [sign, after @ ..] = rest
        && (sign.is_glyph('+') || sign.is_glyph('−'))
        && let Some((term, after)) = product(after)
    {
        value += if sign.is_glyph('+') { term } else { -term };
        rest = after;
    }
    // 1.1 · 10^5 is not exactly 110000 in binary.
    let rounded = format!("{value:.14e}").parse().ok()?;
    value.is_finite().then_some((rounded, rest))
}

fn whole_value(row: &[Node]) -> Option<f64> {
    let (value, rest) = sum(row)?;
    rest.is_empty().then_some(value)
}

/// Signs are left out, as `n - 100` and `-100` are not told apart.
fn gather(row: &[Node], numbers: &mut Vec<f64>) {
    let row = flattened(row);
    let mut rest = &row[..];
    while let [first, after @ ..] = rest {
        if let Some((value, after)) = sum(rest) {
            numbers.push(value.abs());
            rest = after;
            continue;
        }
        match first {
            Node::Call(_, parts) => parts.iter().for_each(|it| gather(it.as_row(), numbers)),
            Node::Fenced { body, .. } => gather(body, numbers),
            Node::Font(_, body) | Node::Colour(_, body) | Node::Root { body, .. } => {
                gather(body.as_row(), numbers);
            }
            Node::Table(table) => table
                .rows
                .iter()
                .flatten()
                .for_each(|it| gather(it, numbers)),
            _ => {}
        }
        rest = after;
    }
}
