//! Parses constraints, and the formulas that count things in a layout.

use super::cursor::{Cursor, printable};
use super::{Constraint, Member, Name, Node, Operator, Relation, Syntax};
use crate::declaration::mistake::{Mistake, Span};

const MAX_LENGTH: usize = 20_000;
const MAX_GROUP: usize = 32;

const RELATIONS: [(&str, Relation); 10] = [
    ("<=", Relation::AtMost),
    ("≤", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("≥", Relation::AtLeast),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("≠", Relation::Unequal),
    ("<", Relation::Less),
    (">", Relation::Greater),
    ("=", Relation::Equal),
];
const SUMS: [(&str, Operator); 3] = [
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("−", Operator::Subtract),
];
const PRODUCTS: [(&str, Operator); 6] = [
    ("*", Operator::Multiply),
    ("·", Operator::Multiply),
    ("⋅", Operator::Multiply),
    ("×", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

type Parsed = Result<Node, Mistake>;

/// Reads what follows `in` or `matches`, given the values before it.
type Test<C> = fn(&mut C, Vec<Node>) -> Result<Syntax, Mistake>;

pub fn constraint(source: &str) -> Result<Constraint, Mistake> {
    let span = 0..source.len();
    if source.len() > MAX_LENGTH {
        let message = format!("a constraint may be at most {MAX_LENGTH} bytes long");
        return Err(Mistake::new(&span, message).help("split it into several"));
    }
    let mut cursor = Cursor::new(source, &span);
    let condition = cursor.condition(true)?;
    let per = match cursor.keyword("per") {
        true => Some(cursor.name().ok_or_else(|| cursor.unexpected("a name"))?),
        false => None,
    };
    if !cursor.is_done() {
        return Err(cursor.unexpected("an operator or the end of the constraint"));
    }
    Ok(Constraint { condition, per })
}

/// Parses the arithmetic that fills `span`.
pub fn formula(source: &str, span: &Span) -> Parsed {
    let mut cursor = Cursor::new(source, span);
    let node = cursor.sum()?;
    match cursor.is_done() {
        true => Ok(node),
        false => Err(cursor.unexpected("an operator or a comma")),
    }
}

impl Cursor<'_> {
    fn node(&self, start: usize, syntax: Syntax) -> Node {
        let span = self.since(start);
        Node { syntax, span }
    }

    fn one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let found = table.iter().find(|(symbol, _)| self.eat(symbol));
        found.map(|(_, meaning)| *meaning)
    }

    /// With `lists`, a comma joins the values that share a comparison; without, it ends an argument.
    pub(super) fn condition(&mut self, lists: bool) -> Parsed {
        let (start, depth) = (self.at, self.depth);
        self.descend()?;
        let node = if self.keyword("if") {
            let premise = self.condition(lists)?;
            if !self.keyword("then") {
                return Err(self.unexpected("`then`"));
            }
            let conclusion = self.condition(lists)?;
            self.node(start, Syntax::If(premise.into(), conclusion.into()))
        } else {
            self.joined("or", Syntax::Any, |this| {
                this.joined("and", Syntax::All, |this| this.negation(lists))
            })?
        };
        self.depth = depth;
        Ok(node)
    }

    fn joined(
        &mut self,
        keyword: &str,
        join: fn(Vec<Node>) -> Syntax,
        part: impl Fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let start = self.at;
        let mut parts = vec![part(self)?];
        while self.keyword(keyword) {
            parts.push(part(self)?);
        }
        Ok(match parts.len() {
            1 => parts.remove(0),
            _ => self.node(start, join(parts)),
        })
    }

    fn negation(&mut self, lists: bool) -> Parsed {
        let start = self.at;
        if !self.keyword("not") {
            return self.comparison(lists);
        }
        self.descend()?;
        let inner = self.negation(lists)?;
        self.depth -= 1;
        Ok(self.node(start, Syntax::Not(inner.into())))
    }

    fn comparison(&mut self, lists: bool) -> Parsed {
        let start = self.at;
        let mut first = self.group(lists)?;
        let negated = self.keyword("not");
        let test: Option<Test<Self>> = if self.keyword("in") || self.eat("∈") {
            Some(|this, values| Ok(Syntax::In(values, this.set()?)))
        } else if self.keyword("matches") {
            Some(|this, values| Ok(Syntax::Matches(values, this.pattern()?)))
        } else if negated {
            return Err(self.unexpected("`in` or `matches`"));
        } else {
            None
        };
        if let Some(test) = test {
            let syntax = test(self, first)?;
            return Ok(match negated {
                true => self.each_negated(start, syntax),
                false => self.node(start, syntax),
            });
        }
        let Some(relation) = self.one_of(&RELATIONS) else {
            return match first.len() {
                1 => Ok(first.remove(0)),
                _ => Err(self
                    .unexpected("a comparison")
                    .help("a comma lists values that share bounds; join conditions with `and`")),
            };
        };
        let (mut groups, mut relations) = (vec![first, self.group(lists)?], vec![relation]);
        while let Some(relation) = self.one_of(&RELATIONS) {
            relations.push(relation);
            groups.push(self.group(lists)?);
        }
        let unequal = relations.iter().filter(|r| **r == Relation::Unequal);
        if unequal.count() > 1 {
            let message = "a chain of `!=` would compare only neighbours";
            return Err(Mistake::new(&self.since(start), message)
                .help("write each pair, as in `a != b and b != c and a != c`"));
        }
        Ok(self.node(start, Syntax::Chain(groups, relations)))
    }

    /// `a, b not in {…}` says that neither is in the set.
    fn each_negated(&self, start: usize, syntax: Syntax) -> Node {
        let tests: Vec<Syntax> = match syntax {
            Syntax::In(values, set) => (values.into_iter())
                .map(|value| Syntax::In(vec![value], set.clone()))
                .collect(),
            Syntax::Matches(values, pattern) => (values.into_iter())
                .map(|value| Syntax::Matches(vec![value], pattern.clone()))
                .collect(),
            other => vec![other],
        };
        let negate = |test| self.node(start, Syntax::Not(self.node(start, test).into()));
        self.node(start, Syntax::All(tests.into_iter().map(negate).collect()))
    }

    fn group(&mut self, lists: bool) -> Result<Vec<Node>, Mistake> {
        let start = self.at;
        let mut values = vec![self.sum()?];
        while lists && self.eat(",") {
            values.push(self.sum()?);
        }
        if values.len() > MAX_GROUP {
            let message = format!("a list may hold at most {MAX_GROUP} values");
            return Err(Mistake::new(&self.since(start), message).help("split the constraint"));
        }
        Ok(values)
    }

    fn set(&mut self) -> Result<Vec<Member>, Mistake> {
        if !self.eat("{") {
            let help = "write a set as `{1, 2, 3}`, and a range as `1 <= x <= 3`";
            return Err(self.unexpected("`{`").help(help));
        }
        let mut members = Vec::new();
        loop {
            let start = self.at;
            let quoted = self.quoted()?;
            if quoted.is_none() {
                let rest = self.rest();
                let length = rest[..rest.find([',', '}']).unwrap_or(rest.len())]
                    .trim_end()
                    .len();
                if length == 0 {
                    return Err(self.unexpected("a member of the set"));
                }
                let span = self.advance(length);
                printable(self.slice(&span), &span)?;
            }
            let span = self.since(start);
            members.push(Member {
                quoted: quoted.is_some(),
                text: quoted.unwrap_or_else(|| self.slice(&span).to_owned()),
                span,
            });
            if !self.eat(",") {
                return self.expect("}").map(|()| members);
            }
        }
    }

    /// A pattern is quoted, or runs to a keyword, a closing parenthesis or the end.
    fn pattern(&mut self) -> Result<Name, Mistake> {
        let start = self.at;
        if let Some(text) = self.quoted()? {
            let span = start + 1..self.last_end - 1;
            return Ok(Name { text, span });
        }
        let rest = self.rest();
        let (mut depth, mut in_class, mut escaped) = (0, false, false);
        let ends_here = |(at, c): &(usize, char)| {
            match c {
                _ if escaped => escaped = false,
                '\\' => escaped = true,
                '[' | ']' => in_class = *c == '[',
                _ if in_class => {}
                '(' => depth += 1,
                ')' if depth == 0 => return true,
                ')' => depth -= 1,
                ' ' if depth == 0 => {
                    let keywords = [" and ", " or ", " then ", " per "];
                    return keywords.iter().any(|word| rest[*at..].starts_with(word));
                }
                _ => {}
            }
            false
        };
        let end = rest.char_indices().find(ends_here);
        let text = rest[..end.map_or(rest.len(), |(at, _)| at)].trim_end();
        if text.is_empty() {
            return Err(self.unexpected("a pattern such as `[a-z]+`"));
        }
        let span = self.advance(text.len());
        printable(text, &span)?;
        let text = text.to_owned();
        Ok(Name { text, span })
    }

    pub(super) fn sum(&mut self) -> Parsed {
        self.operations(&SUMS, |this| this.operations(&PRODUCTS, Self::signed))
    }

    fn operations(
        &mut self,
        table: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let (start, depth) = (self.at, self.depth);
        let mut left = operand(self)?;
        while let Some(operator) = self.one_of(table) {
            self.descend()?;
            let right = operand(self)?;
            left = self.node(
                start,
                Syntax::Arithmetic(operator, left.into(), right.into()),
            );
        }
        self.depth = depth;
        Ok(left)
    }

    fn signed(&mut self) -> Parsed {
        let start = self.at;
        self.descend()?;
        let node = if self.eat("-") || self.eat("−") {
            let inner = self.signed()?;
            self.node(start, Syntax::Negate(inner.into()))
        } else {
            let base = self.primary()?;
            if self.eat("^") {
                let power = self.signed()?.into();
                self.node(
                    start,
                    Syntax::Arithmetic(Operator::Power, base.into(), power),
                )
            } else {
                base
            }
        };
        self.depth -= 1;
        Ok(node)
    }

    fn primary(&mut self) -> Parsed {
        let start = self.at;
        let syntax = if let Some(digits) = self.number() {
            Syntax::Number(digits)
        } else if let Some(text) = self.quoted()? {
            Syntax::Quoted(text)
        } else if self.eat("(") {
            let inner = self.condition(true)?;
            self.expect(")")?;
            inner.syntax
        } else if let Some(name) = self.name() {
            self.named(name)?
        } else {
            return Err(self.unexpected("a value"));
        };
        Ok(self.node(start, syntax))
    }

    /// Reads `a[l..r]` as the three arguments `a`, `l` and `r`, if that is what follows.
    fn slice_argument(&mut self) -> Result<Option<Vec<Node>>, Mistake> {
        // Looking ahead by parsing would take exponential time in nested calls.
        let mut depth = 0;
        let mut ahead = self.clone();
        let Some(list) = ahead.name().filter(|_| ahead.eat("[")) else {
            return Ok(None);
        };
        let rest = ahead.rest();
        let end = rest.find(|c| {
            match c {
                '[' => depth += 1,
                ']' => depth -= 1,
                _ => {}
            }
            depth < 0
        });
        if !rest[..end.unwrap_or(rest.len())].contains("..") {
            return Ok(None);
        }
        *self = ahead;
        let from = self.sum()?;
        self.expect("..")?;
        let to = self.sum()?;
        self.expect("]")?;
        let list = Node {
            syntax: Syntax::Name(list.text),
            span: list.span,
        };
        Ok(Some(vec![list, from, to]))
    }

    fn named(&mut self, name: Name) -> Result<Syntax, Mistake> {
        let mut inner = Vec::new();
        if self.eat("(") {
            if matches!(name.text.as_str(), "sum" | "count")
                && let Some(mut slice) = self.slice_argument()?
            {
                if name.text == "count" {
                    self.expect("==")?;
                    slice.push(self.sum()?);
                }
                self.expect(")")?;
                return Ok(Syntax::Call(name, slice));
            }
            inner.push(self.condition(false)?);
            while self.eat(",") {
                inner.push(self.condition(false)?);
            }
            self.expect(")")?;
            return Ok(Syntax::Call(name, inner));
        }
        while self.eat("[") {
            inner.push(self.sum()?);
            if self.rest().starts_with("..") {
                return Err(self
                    .unexpected("`]`")
                    .help("a slice stands only as in `sum(a[l..r])` or `count(a[l..r] == 0)`"));
            }
            self.expect("]")?;
        }
        Ok(match inner.is_empty() {
            true => Syntax::Name(name.text),
            false => Syntax::Index(name, inner),
        })
    }
}
