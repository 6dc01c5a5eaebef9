//! Puts constraints into words for a statement: Markdown with mathematics between dollar signs.
//!
//! A constraint becomes a formula that a setter would write, or sentences of `sentences.txt`, or
//! nothing. The declaration's own notation is never printed, and neither is another language.
//! Calls are known by name only, so a new one has no words until the table gives it some.

mod formula;
mod sentences;
#[cfg(test)]
mod tests;
mod text;

use super::Declaration;
use super::model::{FILE, Item, Kind, ScopeId, Total};
use super::parse::{self, Constraint, Node, Operator, Relation, Syntax};
use formula::identifier;

/// Calls whose first argument is the number of vertices, with how many values follow it.
const SIZED: [(&str, usize); 9] = [
    ("parents", 1),
    ("parent_forest", 1),
    ("tree", 2),
    ("forest", 2),
    ("simple_graph", 2),
    ("connected", 2),
    ("acyclic", 2),
    ("bipartite", 2),
    ("degrees", 2),
];

/// The words of one constraint. Each method gives `None` for what has none.
struct Writer<'a> {
    declaration: &'a Declaration,
    source: &'a str,
    language: &'a str,
    /// What each `count` of the constraint counts, with the letter that stands for it.
    counts: Vec<(&'a Node, &'static str)>,
}

impl Declaration {
    /// Each constant with the value that it has here, which a subtask may have changed.
    pub fn constant_values(&self) -> &std::collections::BTreeMap<String, String> {
        &self.constants
    }

    /// Each constraint as it is typed, with its words in `language` if it has any.
    pub fn in_words(&self, language: &str) -> Vec<(&str, Option<String>)> {
        let mut all = Vec::new();
        for (constraint, source) in self.syntax.iter().zip(&self.constraints) {
            let mut writer = Writer {
                declaration: self,
                source,
                language,
                counts: Vec::new(),
            };
            writer.name_counts(&constraint.condition);
            all.push((source.as_str(), writer.constraint(constraint)));
        }
        all
    }
}

/// The argument of a call of `name` that has just one.
fn only_argument<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
    match &node.syntax {
        Syntax::Call(called, arguments) if called.text == name && arguments.len() == 1 => {
            arguments.first()
        }
        _ => None,
    }
}

/// The parts of a comparison of one value with one other.
fn comparison(node: &Node) -> Option<(&Node, Relation, &Node)> {
    let Syntax::Chain(groups, relations) = &node.syntax else {
        return None;
    };
    match (&groups[..], &relations[..]) {
        ([left, right], [relation]) if left.len() == 1 && right.len() == 1 => {
            Some((&left[0], *relation, &right[0]))
        }
        _ => None,
    }
}

impl<'a> Writer<'a> {
    fn name_counts(&mut self, node: &'a Node) {
        if let Some(counted) = only_argument(node, "count") {
            let is_free = |letter: &&str| {
                let vars = &self.declaration.model.vars;
                vars.iter().all(|var| var.name != *letter)
                    && self.counts.iter().all(|count| count.1 != *letter)
            };
            let letter = ["k", "c", "m", "r", "z", "w"].into_iter().find(is_free);
            self.counts.extend(letter.map(|letter| (counted, letter)));
        }
        for child in node.children() {
            self.name_counts(child);
        }
    }

    fn say(&self, key: &str, parts: &[&str]) -> Option<String> {
        sentences::fill(key, self.language, parts)
    }

    /// `items` with the key `joint` between them, but for `last` before the last one.
    fn join(&self, items: &[String], joint: &str, last: &str) -> Option<String> {
        let mut text = items.first()?.clone();
        for (index, item) in items.iter().enumerate().skip(1) {
            let key = if index + 1 < items.len() { joint } else { last };
            text = self.say(key, &[&text, item])?;
        }
        Some(text)
    }

    fn constraint(&self, constraint: &Constraint) -> Option<String> {
        let condition = &constraint.condition;
        let over_all_cases = constraint.per.is_none() && self.totals_all_cases();
        let text = if let Some((left, Relation::AtMost, limit)) = comparison(condition)
            && let Some(term) = only_argument(left, "sum")
            && over_all_cases
            && self.counts.is_empty()
        {
            self.say("sum-of-cases", &[&self.inline(term)?, &self.inline(limit)?])?
        } else {
            let text = self.once(condition).or_else(|| self.counting(condition))?;
            match constraint.per.as_ref().map(|per| per.text.as_str()) {
                Some(name) if self.kind(name).is_some() => {
                    self.say("for-each", &[&text, &format!("${}$", identifier(name))])?
                }
                Some("case") => self.say("per-case", &[&text])?,
                Some("line") => self.say("per-line", &[&text])?,
                None if !over_all_cases => text,
                _ => self.say("per-file", &[&text])?,
            }
        };
        let mut letters = text.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect())
    }

    /// A condition that holds once, or at least once.
    fn once(&self, node: &Node) -> Option<String> {
        let (left, relation, right) = comparison(node)?;
        let counted = only_argument(left, "count")?;
        let key = match (relation, self.formula(right)?.0.as_str()) {
            _ if matches!(counted.syntax, Syntax::Name(_)) => return None,
            (Relation::AtLeast, "1") | (Relation::Greater, "0") => "at-least-once",
            (Relation::Equal, "1") => "exactly-once",
            _ => return None,
        };
        self.say(key, &[&self.condition(counted)?])
    }

    /// The sentence, followed by what the letters of its counts mean.
    fn counting(&self, node: &Node) -> Option<String> {
        let mut text = self.sentence(node)?;
        for (counted, letter) in &self.counts {
            let key = match counted.syntax {
                Syntax::Name(_) => "where-values",
                _ => "where-times",
            };
            let parts = [text, format!("${letter}$"), self.condition(counted)?];
            text = self.say(key, &parts.each_ref().map(String::as_str))?;
        }
        Some(text)
    }

    /// A condition in formulas alone, which can stand inside a sentence.
    fn condition(&self, node: &Node) -> Option<String> {
        let (parts, joint) = match &node.syntax {
            Syntax::All(parts) => (parts, "and"),
            Syntax::Any(parts) => (parts, "or"),
            _ => return self.inline(node),
        };
        let joined = self.join(&self.inlines(parts)?, joint, joint)?;
        Some(match parts.len() {
            1 => joined,
            _ => format!("({joined})"),
        })
    }

    /// Whether the constraint has a total of the whole file that might be taken for one of each case.
    fn totals_all_cases(&self) -> bool {
        let model = &*self.declaration.model;
        let is_case = |&scope: &ScopeId| {
            let body = || model.scopes[scope].body.iter();
            body().filter(|item| matches!(item, Item::EndLine)).count() > 1
                || body()
                    .any(|item| matches!(*item, Item::Block(inner) if !model.scopes[inner].in_grid))
        };
        let mut named = model.totals.iter();
        named.any(|total| {
            let name = &model.vars[total.slot].name;
            let is_other = |other: &Total| {
                other.over != FILE
                    && model.vars[other.slot].name == *name
                    && model.sources[other.source] == self.source.trim()
            };
            total.over == FILE
                && self.source.contains(name)
                && !model.totals.iter().any(is_other)
                && model
                    .path(FILE, model.homes[total.feeds[0].0])
                    .first()
                    .is_some_and(is_case)
        })
    }

    fn kind(&self, name: &str) -> Option<&Kind> {
        self.declaration
            .model
            .vars
            .iter()
            .find(|var| var.name == name && var.kind.is_read())
            .map(|var| &var.kind)
    }

    fn is_text(&self, node: &Node) -> bool {
        match &node.syntax {
            Syntax::Quoted(_) => true,
            Syntax::Name(name) | Syntax::Index(parse::Name { text: name, .. }, _) => match self
                .kind(name)
            {
                Some(Kind::Tag(arms)) => arms.iter().any(|arm| arm.tag != arm.value.to_string()),
                kind => matches!(kind, Some(Kind::Word | Kind::Line | Kind::Char)),
            },
            _ => false,
        }
    }

    fn inline(&self, node: &Node) -> Option<String> {
        Some(format!("${}$", self.formula(node)?.0))
    }

    fn inlines(&self, nodes: &[Node]) -> Option<Vec<String>> {
        nodes.iter().map(|node| self.inline(node)).collect()
    }

    /// One or more values as the subject of a verb in the singular.
    fn subject(&self, values: &[Node]) -> Option<String> {
        let listed = self.join(&self.inlines(values)?, "comma", "both")?;
        match values.len() {
            1 => Some(listed),
            _ => self.say("each", &[&listed]),
        }
    }

    fn sentence(&self, node: &Node) -> Option<String> {
        let clause = |part: &Node| match (&node.syntax, &part.syntax) {
            (_, Syntax::All(parts)) if parts.len() == 1 => self.sentence(part),
            (Syntax::If(..), Syntax::All(_) | Syntax::Any(_)) => self.sentence(part),
            (_, Syntax::All(_) | Syntax::Any(_) | Syntax::If(..)) => {
                Some(format!("({})", self.sentence(part)?))
            }
            _ => self.sentence(part),
        };
        let joined = |parts: &[Node], joint| {
            let clauses: Option<Vec<String>> = parts.iter().map(clause).collect();
            self.join(&clauses?, joint, joint)
        };
        match &node.syntax {
            Syntax::All(parts) => joined(parts, "and"),
            Syntax::Any(parts) => joined(parts, "or"),
            // Many languages would order the words of a premise otherwise than those of a sentence.
            Syntax::If(premise, conclusion) => {
                let premise = self.condition(premise).or_else(|| clause(premise))?;
                let bare = premise
                    .strip_prefix('(')
                    .and_then(|it| it.strip_suffix(')'));
                self.say("if", &[bare.unwrap_or(&premise), &clause(conclusion)?])
            }
            Syntax::Call(name, arguments) => self.property(&name.text, arguments),
            _ => self.about_text(node).or_else(|| self.inline(node)),
        }
    }

    /// A call that is true or false, such as `tree(n, u, v)`.
    fn property(&self, name: &str, arguments: &[Node]) -> Option<String> {
        let sized = SIZED.iter().find(|known| known.0 == name);
        let (size, rest) = arguments.split_at_checked(if sized.is_some() { 1 } else { 0 })?;
        let (values, more) = rest.split_at_checked(match sized {
            Some(&(_, values)) => values,
            None if name == "each_occurs" => 1,
            None => rest.len(),
        })?;
        let (mut key, mut names) = (name.to_owned(), Vec::new());
        for value in values {
            let shown = match &value.syntax {
                // Adding one only moves the labels to where the graph wants them.
                Syntax::Arithmetic(Operator::Add, inner, by)
                    if sized.is_some() && matches!(by.syntax, Syntax::Number(_)) =>
                {
                    inner
                }
                Syntax::Negate(inner)
                    if values.len() == 1 && matches!(name, "sorted" | "increasing") =>
                {
                    key += "-reversed";
                    inner
                }
                _ => value,
            };
            names.push(self.formula(shown)?.0);
        }
        if name == "distinct" && names.len() == 2 {
            key += "-pairs";
        }
        let mut parts = vec![match &names[..] {
            [only] => format!("${only}$"),
            _ => format!("$({})$", names.join(", ")),
        }];
        parts.extend(self.inlines(size)?);
        parts.extend(self.inlines(more)?);
        self.say(&key, &parts.iter().map(String::as_str).collect::<Vec<_>>())
    }
}
