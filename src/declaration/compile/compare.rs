//! Compiles comparisons, sets and patterns.

use super::value::{Fraction, Value, multipliers};
use super::{Compiler, Outcome, Site};
use crate::declaration::expr::{Binary, Expr, Text};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::{Arm, End, Limit};
use crate::declaration::parse::{self, Member, Name, Node, Relation, Syntax};
use crate::declaration::pattern;

/// A condition, and the bounds that it can be read as.
pub type Bounding = (Expr, Vec<Limit>);

fn compare(relation: Relation, left: Expr, right: Expr) -> Expr {
    match oriented(relation) {
        (op, false) => Expr::binary(op, left, right),
        (op, true) => Expr::binary(op, right, left),
    }
}

/// The operation, and whether it takes the sides the other way round.
fn oriented(relation: Relation) -> (Binary, bool) {
    match relation {
        Relation::Less => (Binary::Less, false),
        Relation::AtMost => (Binary::AtMost, false),
        Relation::Equal => (Binary::Equal, false),
        Relation::Unequal => (Binary::Unequal, false),
        Relation::AtLeast => (Binary::AtMost, true),
        Relation::Greater => (Binary::Less, true),
    }
}

/// The same relation with its sides swapped.
fn mirrored(relation: Relation) -> Relation {
    match relation {
        Relation::Less => Relation::Greater,
        Relation::AtMost => Relation::AtLeast,
        Relation::AtLeast => Relation::AtMost,
        Relation::Greater => Relation::Less,
        same => same,
    }
}

fn letter(text: &[u8], span: &Span) -> Outcome<i128> {
    match text {
        [letter] => Ok((*letter).into()),
        _ => Err(Mistake::new(span, "this is not a single character")
            .help("declare a `word` for longer text")),
    }
}

fn tag(arms: &[Arm], text: &[u8], span: &Span) -> Outcome<i128> {
    let text = String::from_utf8_lossy(text);
    let tags = || arms.iter().map(|arm| arm.tag.as_str());
    arms.iter()
        .find(|arm| arm.tag == text)
        .map(|arm| arm.value)
        .ok_or_else(|| {
            let all = format!("the kinds are {}", tags().collect::<Vec<_>>().join(", "));
            Mistake::new(span, format!("no kind of line starts with `{text}`")).suggest(
                &text,
                tags(),
                all,
            )
        })
}

impl Compiler<'_> {
    /// Remembers the words of sets, so that `starter == Dee` needs no quotes.
    pub fn note_sets(&mut self, node: &Node) {
        if let Syntax::In(values, members) = &node.syntax {
            for value in values {
                if let Syntax::Name(name) = &value.syntax {
                    self.sets.extend(
                        members
                            .iter()
                            .map(|member| (name.clone(), member.text.clone())),
                    );
                }
            }
        }
        node.children()
            .into_iter()
            .for_each(|child| self.note_sets(child));
    }

    /// The value of one side of a comparison, where a number or a word may spell text.
    fn side(&mut self, node: &Node, other: &Node, site: Site) -> Outcome<Value> {
        // Text that is all digits stays text beside text. Elsewhere it may stand for its number.
        if let Syntax::Name(name) = &node.syntax
            && self.text_constants.contains(name)
            && self.declarations(name).next().is_none()
            && matches!(
                self.value(other, site),
                Ok(Value::Text(_) | Value::Char(_) | Value::Tag(..))
            )
            && let Some(text) = self.constant(name)
        {
            return Ok(Value::Text(Text::Const(text.into())));
        }
        let spelled = match &node.syntax {
            Syntax::Number(text) => text,
            Syntax::Name(word) if !self.is_known(word) => word,
            _ => return self.value(node, site),
        };
        let (Syntax::Name(name) | Syntax::Index(Name { text: name, .. }, _)) = &other.syntax else {
            return self.value(node, site);
        };
        let is_number = matches!(node.syntax, Syntax::Number(_));
        let is_listed = self.sets.contains(&(name.clone(), spelled.clone()));
        match self.value(other, site) {
            Ok(Value::Tag(..)) => {}
            Ok(Value::Char(_)) if is_number || is_listed => {}
            Ok(Value::Text(_)) if is_listed => {}
            Ok(Value::Char(_) | Value::Text(_)) if !is_number => {
                return Err(self
                    .unknown(spelled, &node.span)
                    .help(format!("if it is text, write \"{spelled}\"")));
            }
            _ => return self.value(node, site),
        }
        Ok(Value::Text(Text::Const(spelled.clone().into())))
    }

    pub fn comparison(
        &mut self,
        left: &Node,
        relation: Relation,
        right: &Node,
        site: Site,
    ) -> Outcome<Bounding> {
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
        let (a, b) = match (self.side(left, right, site)?, self.side(right, left, site)?) {
            (Value::Number(a, b), Value::Number(c, d)) => {
                refuse_huge_bound(&a, &c, right)?;
                refuse_huge_bound(&c, &a, left)?;
                return Ok(self.numbers((left, (a, b)), relation, (right, (c, d))));
            }
            (Value::Root(a), Value::Root(b)) => {
                let (condition, _) = self.numbers((left, a), relation, (right, b));
                return Ok((condition, Vec::new()));
            }
            (Value::Number(a, b), Value::Root(square)) => {
                return self.with_root((left, (a, b)), relation, (right, square));
            }
            (Value::Root(square), Value::Number(a, b)) => {
                return self.with_root((right, (a, b)), mirrored(relation), (left, square));
            }
            (Value::Text(a), Value::Text(b)) => {
                let (op, is_swapped) = oriented(relation);
                let condition = match (op, if is_swapped { (b, a) } else { (a, b) }) {
                    (
                        Binary::Equal,
                        (Text::Slot(word), Text::Const(text))
                        | (Text::Const(text), Text::Slot(word)),
                    ) => Expr::Among(word, vec![text]),
                    (_, (a, b)) => Expr::Texts(op, a, b),
                };
                return Ok((condition, Vec::new()));
            }
            (Value::Char(a), Value::Char(b)) => (a, b),
            (Value::Truth(a), Value::Truth(b)) if is_equality => (a, b),
            (Value::Tag(a, these), Value::Tag(b, those)) if is_equality && these == those => (a, b),
            (Value::Char(a), Value::Text(Text::Const(b))) => {
                (a, Expr::Const(letter(&b, &right.span)?))
            }
            (Value::Text(Text::Const(a)), Value::Char(b)) => {
                (Expr::Const(letter(&a, &left.span)?), b)
            }
            (Value::Tag(a, arms), Value::Text(Text::Const(b))) if is_equality => {
                (a, Expr::Const(tag(&arms, &b, &right.span)?))
            }
            (Value::Text(Text::Const(a)), Value::Tag(b, arms)) if is_equality => {
                (Expr::Const(tag(&arms, &a, &left.span)?), b)
            }
            (a, b) => {
                let message = format!(
                    "`{}` cannot compare {} with {}",
                    relation.symbol(),
                    a.noun(),
                    b.noun()
                );
                return Err(Mistake::new(&(left.span.start..right.span.end), message)
                    .help("write `len(s)` for the length of a word, and put text in quotes"));
            }
        };
        Ok((compare(relation, a, b), Vec::new()))
    }

    /// Rounds the root to a multiple of one over the number's denominator, in the direction that
    /// keeps the comparison exact.
    fn with_root(
        &self,
        number: (&Node, Fraction),
        relation: Relation,
        (node, square): (&Node, Fraction),
    ) -> Outcome<Bounding> {
        let (top, bottom) = number.1.clone();
        let root = Value::Root((
            square.0.times(bottom.clone()).times(bottom.clone()),
            square.1,
        ));
        let (below, above) = (root.clone().floor(&node.span)?, root.ceil(&node.span)?);
        let rounded = match relation {
            Relation::AtMost | Relation::Greater => below,
            Relation::AtLeast | Relation::Less => above,
            Relation::Equal | Relation::Unequal => {
                let same = Expr::All(vec![top.clone().equals(below), top.equals(above)]);
                let condition = if relation == Relation::Equal {
                    same
                } else {
                    same.negated()
                };
                return Ok((condition, Vec::new()));
            }
        };
        let (condition, mut limits) = self.numbers(number, relation, (node, (rounded, bottom)));
        limits.retain(|limit| limit.name != self.written(node));
        Ok((condition, limits))
    }

    /// The rules that make a word a balanced sequence of brackets.
    pub fn balance(&mut self, node: &Node, site: Site) -> Outcome<Vec<Bounding>> {
        let Value::Text(Text::Slot(word)) = self.value(node, site)? else {
            return Err(Mistake::new(&node.span, "`balanced` needs a word")
                .help("declare it as `s:word`, and give its length as `len(s) == n`"));
        };
        self.model.patterns.push(pattern::Pattern::brackets());
        let is_even = Expr::binary(Binary::Remainder, Expr::Slot(word), Expr::Const(2))
            .equals(Expr::Const(0));
        let matches = Expr::Matches(word, self.model.patterns.len() - 1);
        Ok(vec![(matches, Vec::new()), (is_even, Vec::new())])
    }

    fn numbers(
        &self,
        left: (&Node, Fraction),
        relation: Relation,
        right: (&Node, Fraction),
    ) -> Bounding {
        let (op, is_swapped) = oriented(relation);
        let (low, high) = if is_swapped {
            (right, left)
        } else {
            (left, right)
        };
        let (for_low, for_high) = multipliers(&low.1, &high.1);
        let sides = [
            low.1.0.clone().times(for_low.clone()),
            high.1.0.clone().times(for_high.clone()),
        ];
        let margin = i128::from(op == Binary::Less);
        let limit =
            |(node, fraction): &(&Node, Fraction), step: &Expr, other: &Node, is_high: bool| {
                let (scale, step) = (fraction.1.constant()?, step.constant()?);
                let end = match sides[usize::from(is_high)].constant() {
                    Some(end) if is_high => End::Fixed(end.checked_sub(margin)?.div_euclid(step)),
                    Some(end) => End::Fixed(end.checked_add(margin + step - 1)?.div_euclid(step)),
                    None if matches!(node.syntax, Syntax::Arithmetic(..)) => return None,
                    None if margin == 1 && scale != 1 => return None,
                    None => {
                        let shift =
                            ["", " + 1", " - 1"][margin as usize * (1 + usize::from(is_high))];
                        End::Formula(format!("{}{shift}", self.written(other)))
                    }
                };
                let (name, subject) = (self.written(node), fraction.0.clone());
                let is_bound =
                    matches!(op, Binary::Less | Binary::AtMost) && !subject.slots().is_empty();
                is_bound.then_some(Limit {
                    name,
                    subject,
                    scale,
                    is_high,
                    step,
                    end,
                })
            };
        let limits = [
            limit(&low, &for_low, high.0, true),
            limit(&high, &for_high, low.0, false),
        ];
        let [low, high] = sides;
        (
            Expr::binary(op, low, high),
            limits.into_iter().flatten().collect(),
        )
    }

    pub fn written(&self, node: &Node) -> String {
        super::one_line(&self.text[node.span.clone()])
    }

    pub fn membership(&mut self, node: &Node, members: &[Member], site: Site) -> Outcome<Expr> {
        let value = self.value(node, site)?;
        if let Value::Number(top, bottom) = value {
            return self.among_numbers((top, bottom), members, site);
        }
        let mut words = Vec::new();
        for member in members {
            if !member.quoted && member.text.contains(' ') {
                return Err(
                    Mistake::new(&member.span, "this member of the set holds a space")
                        .help("separate members with commas, or put the text in quotes"),
                );
            }
            let constant = if member.quoted {
                None
            } else {
                self.constant(&member.text)
            };
            if constant
                .as_ref()
                .is_some_and(|value| value.parse::<f64>().is_ok())
                && !self.text_constants.contains(&member.text)
            {
                let name = &member.text;
                return Err(Mistake::new(
                    &member.span,
                    format!("`{name}` is a number in [constants]"),
                )
                .help(format!("if it is text here, write \"{name}\"")));
            }
            words.push((
                constant.unwrap_or_else(|| member.text.clone()).into_bytes(),
                &member.span,
            ));
        }
        let (formula, codes): (Expr, Outcome<Vec<i128>>) = match value {
            Value::Char(formula) => (
                formula,
                words
                    .iter()
                    .map(|(word, span)| letter(word, span))
                    .collect(),
            ),
            Value::Tag(formula, arms) => (
                formula,
                words
                    .iter()
                    .map(|(word, span)| tag(&arms, word, span))
                    .collect(),
            ),
            Value::Text(Text::Slot(word)) => {
                return Ok(Expr::Among(
                    word,
                    sorted(words.into_iter().map(|word| word.0).collect()),
                ));
            }
            _ => {
                let help = "name a value that the layout reads";
                return Err(
                    Mistake::new(&node.span, "this cannot be looked up in a set").help(help),
                );
            }
        };
        Ok(Expr::In(formula.into(), sorted(codes?)))
    }

    fn among_numbers(&mut self, value: Fraction, members: &[Member], site: Site) -> Outcome<Expr> {
        let (mut constants, mut others) = (Vec::new(), Vec::new());
        for member in members {
            let node = parse::formula(self.text, &member.span).map_err(|mistake| {
                mistake.help(
                    "list numbers here; write a range as `1 <= x <= 3`, and read text as `x:word`",
                )
            })?;
            if matches!(&node.syntax, Syntax::Name(name) if !self.is_known(name)) {
                let mistake = self.unknown(&member.text, &member.span);
                return Err(mistake
                    .help("if the value is text, declare it so in the layout, as in `x:word`"));
            }
            let member = self.fraction(&node, site)?;
            let (for_value, for_member) = multipliers(&value, &member);
            match (for_value, member.0.times(for_member)) {
                (Expr::Const(1), Expr::Const(constant)) => constants.push(constant),
                (for_value, member) => others.push(value.0.clone().times(for_value).equals(member)),
            }
        }
        if !constants.is_empty() {
            others.push(Expr::In(value.0.into(), sorted(constants)));
        }
        Ok(Expr::any(others))
    }

    /// A pattern, then the bounds on length that it holds.
    pub fn matching(&mut self, node: &Node, source: &Name, site: Site) -> Outcome<Vec<Bounding>> {
        let text = self
            .constant(&source.text)
            .unwrap_or_else(|| source.text.clone());
        let compiled = pattern::compile(&text).map_err(|reason| {
            Mistake::new(&source.span, format!("this pattern cannot be used: {reason}"))
                .help("a pattern is a regular expression such as `[a-z]+`; bound its length with `len(…)`")
        })?;
        let word = match self.value(node, site)? {
            Value::Text(Text::Slot(word)) => word,
            Value::Char(formula) => {
                let letters = pattern::letters(pattern::VISIBLE)
                    .filter(|letter| compiled.pattern.matches(&[*letter]));
                return Ok(vec![(
                    Expr::In(formula.into(), letters.map(i128::from).collect()),
                    Vec::new(),
                )]);
            }
            other => {
                return Err(Mistake::new(
                    &node.span,
                    format!("this is {}, which has no pattern", other.noun()),
                )
                .help("declare it as text in the layout, as in `s:word`"));
            }
        };
        self.model.patterns.push(compiled.pattern);
        let mut parts = vec![(
            Expr::Matches(word, self.model.patterns.len() - 1),
            Vec::new(),
        )];
        for (end, is_high) in [(compiled.shortest, false), (compiled.longest, true)] {
            let Some(end) = end.map(i128::from) else {
                continue;
            };
            let relation = if is_high {
                Relation::AtMost
            } else {
                Relation::AtLeast
            };
            let (name, subject) = (format!("len({})", self.written(node)), Expr::Slot(word));
            let condition = compare(relation, subject.clone(), Expr::Const(end));
            parts.push((
                condition,
                vec![Limit {
                    name,
                    subject,
                    scale: 1,
                    is_high,
                    step: 1,
                    end: End::Fixed(end),
                }],
            ));
        }
        Ok(parts)
    }
}

fn sorted<T: Ord>(mut values: Vec<T>) -> Vec<T> {
    values.sort_unstable();
    values.dedup();
    values
}

/// Such a bound is meant for a longer integer than can be read.
fn refuse_huge_bound(value: &Expr, bound: &Expr, node: &Node) -> Outcome<()> {
    let is_huge =
        bound.slots().is_empty() && bound.elements().is_empty() && bound.constant().is_none();
    if matches!(value, Expr::Slot(_)) && is_huge && matches!(node.syntax, Syntax::Arithmetic(..)) {
        return Err(Mistake::new(&node.span, "this is no number of at most 37 digits")
            .help("read a longer one as `n:word`, with `n matches [1-9][0-9]*` and a bound on `len(n)`"));
    }
    Ok(())
}
