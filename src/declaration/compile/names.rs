//! Finds what names and subscripts refer to.
//!
//! One name may be read in several places, and a constraint holds in each of them where all of its
//! names have a value.

use super::calls::is_total;
use super::value::Value;
use super::{Compiler, Outcome, Site};
use crate::declaration::expr::{Expr, Slot, Text};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::{Column, FILE, Form, Kind, ScopeId};
use crate::declaration::parse::{self, Name, Node, Slice, Syntax};

/// A use of a variable, and how many lists it looks out of: one for `a[i]` or `len(a)`.
pub struct Mention<'a> {
    name: &'a str,
    depth: usize,
    span: &'a Span,
}

impl Compiler<'_> {
    pub fn declarations(&self, name: &str) -> impl Iterator<Item = Slot> {
        let vars = &self.model.vars;
        (0..vars.len()).filter(move |&slot| {
            vars[slot].name == name
                && (vars[slot].kind.is_read() || vars[slot].kind == Kind::Counter)
        })
    }

    /// The variables that a formula reads where it stands, as opposed to those it adds up.
    pub fn mentions<'n>(&self, node: &'n Node, found: &mut Vec<Mention<'n>>) {
        let mut note = |name: &'n str, depth, span| {
            if self.declarations(name).next().is_some() {
                found.push(Mention { name, depth, span });
            }
        };
        match &node.syntax {
            Syntax::Name(name) => note(name, 0, &node.span),
            Syntax::Index(name, subscripts) => note(&name.text, subscripts.len(), &name.span),
            Syntax::Call(name, arguments) => match arguments.as_slice() {
                _ if is_total(&name.text, arguments.len()) => return,
                [
                    Node {
                        syntax: Syntax::Name(list),
                        span,
                    },
                ] if name.text == "len" => return note(list, 1, span),
                [
                    Node {
                        syntax: Syntax::Name(list),
                        span,
                    },
                    rest @ ..,
                ] if Slice::of(&name.text, arguments).is_some() => {
                    note(list, 1, span);
                    return rest.iter().for_each(|node| self.mentions(node, found));
                }
                _ => {}
            },
            Syntax::In(_, members) if !self.is_about_text(node) => {
                members
                    .iter()
                    .for_each(|member| note(&member.text, 0, &member.span));
            }
            _ => {}
        }
        node.children()
            .into_iter()
            .for_each(|child| self.mentions(child, found));
    }

    fn is_about_text(&self, node: &Node) -> bool {
        let name = match node.children().first().map(|child| &child.syntax) {
            Some(Syntax::Name(name) | Syntax::Index(Name { text: name, .. }, _)) => name,
            _ => return false,
        };
        let is_number = |slot: Slot| {
            matches!(
                self.model.vars[slot].kind,
                Kind::Integer | Kind::Decimal { .. }
            )
        };
        !self.declarations(name).any(is_number)
    }

    /// The scope from which a variable can be used with `depth` subscripts.
    fn home(&self, slot: Slot, depth: usize) -> Option<ScopeId> {
        let depth = if self.model.vars[slot].kind.is_text() {
            0
        } else {
            depth
        };
        (0..depth).try_fold(self.model.scope_of(slot), |scope, _| {
            let scope = &self.model.scopes[scope];
            scope.repeats().then_some(scope.parent)
        })
    }

    /// The innermost variable of this name that has a value in `scope`.
    pub fn visible(&self, name: &str, depth: usize, scope: ScopeId) -> Option<Slot> {
        self.model.outwards(scope).find_map(|scope| {
            self.declarations(name)
                .filter(|&slot| self.home(slot, depth) == Some(scope))
                .last()
        })
    }

    /// A variable in an earlier list as long as `scope`, such as `a` seen from `b` in `a[n] b[n]`.
    fn parallel(&self, name: &str, scope: ScopeId) -> Option<Slot> {
        let here = &self.model.scopes[scope];
        self.declarations(name).find(|&slot| {
            let there = &self.model.scopes[self.model.scope_of(slot)];
            let is_as_long = matches!((&here.form, &there.form), (Form::Counted(a, _), Form::Counted(b, _)) if a == b);
            let is_number = !self.model.vars[slot].kind.is_text();
            is_as_long && is_number && there.parent == here.parent && there.exit < here.enter
        })
    }

    /// The places where all of the mentioned names have a value, one for each meaning that they can have.
    pub fn sites(&self, mentions: &[Mention]) -> Outcome<Vec<Site>> {
        let Some(last) = mentions.last() else {
            return Ok(vec![Site {
                scope: FILE,
                parallel: false,
            }]);
        };
        let mut scopes = Vec::new();
        for &Mention { name, depth, span } in mentions {
            let before = scopes.len();
            scopes.extend(
                self.declarations(name)
                    .filter_map(|slot| self.home(slot, depth)),
            );
            if scopes.len() == before {
                let message = format!(
                    "`{name}` is not read in {} list",
                    if depth == 1 { "a" } else { "so deep a" }
                );
                return Err(Mistake::new(span, message).help(
                    "subscripts and `len` apply to words, arrays and the values of a `repeat`",
                ));
            }
        }
        scopes.sort_unstable();
        scopes.dedup();
        for parallel in [false, true] {
            let has_all = |scope: &&ScopeId| {
                mentions.iter().all(|&Mention { name, depth, .. }| {
                    self.visible(name, depth, **scope).is_some()
                        || parallel && depth == 0 && self.parallel(name, **scope).is_some()
                })
            };
            let sites: Vec<_> = scopes
                .iter()
                .filter(has_all)
                .map(|&scope| Site { scope, parallel })
                .collect();
            if !sites.is_empty() {
                return Ok(sites);
            }
        }
        let (first, name) = (
            mentions
                .iter()
                .map(|mention| mention.name)
                .find(|name| *name != last.name),
            last.name,
        );
        let message = format!(
            "`{}` and `{name}` are read in different lists",
            first.unwrap_or(name)
        );
        Err(Mistake::new(last.span, message).help(
            "say which values are meant, with subscripts or with `max(…)`, `min(…)` or `sum(…)`",
        ))
    }

    pub fn name(&mut self, name: &str, span: &Span, site: Site) -> Outcome<Value> {
        if let Some(slot) = self.visible(name, 0, site.scope) {
            return Ok(self.typed(slot, Expr::Slot(slot)));
        }
        if let Some(slot) = self.parallel(name, site.scope).filter(|_| site.parallel) {
            let (here, there) = (
                &self.model.scopes[site.scope],
                &self.model.scopes[self.model.scope_of(slot)],
            );
            let at = Expr::Slot(here.counter).add(there.first.clone().minus(here.first.clone()));
            let element = Expr::Element(self.column(slot, 1), vec![at]);
            return Ok(self.typed(slot, element));
        }
        if let Some((_, slot)) = self.indexes.iter().find(|index| index.0 == name) {
            return Ok(Value::whole(Expr::Slot(*slot)));
        }
        match self.constant(name) {
            Some(text) => match parse::decimal(&text) {
                Some((digits, exponent)) => Value::scientific(digits, exponent, span),
                None => Ok(Value::Text(Text::Const(text.into()))),
            },
            None => Err(self.unknown(name, span)),
        }
    }

    pub fn constant(&mut self, name: &str) -> Option<String> {
        let value = self.constants.get(name)?;
        self.used.insert(name.to_owned(), value.clone());
        Some(value.clone())
    }

    pub fn is_known(&self, name: &str) -> bool {
        self.declarations(name).next().is_some()
            || self.constants.contains_key(name)
            || self.indexes.iter().any(|index| index.0 == name)
    }

    pub fn unknown(&self, name: &str, span: &Span) -> Mistake {
        if self.declarations(name).next().is_some() {
            return Mistake::new(span, format!("`{name}` has no single value here")).help(format!(
                "it is read in another list; write `{name}[1]`, `sum({name})` or the like"
            ));
        }
        let read = self
            .model
            .vars
            .iter()
            .filter(|var| var.kind.is_read() || var.kind == Kind::Counter);
        let mut names: Vec<&str> = read
            .map(|var| var.name.as_str())
            .filter(|name| !name.is_empty())
            .collect();
        names.extend(self.constants.keys().map(String::as_str));
        names.sort_unstable();
        names.dedup();
        let (message, advice) = match self.in_layout {
            true => (
                format!("`{name}` is not read before this point"),
                "read it first, or add it to [constants]".to_owned(),
            ),
            false => (
                format!("`{name}` is neither read nor a constant"),
                format!("the names are {}", names.join(", ")),
            ),
        };
        Mistake::new(span, message).suggest(name, names, advice)
    }

    /// Gives a formula the type of the variable whose value it is.
    fn typed(&self, slot: Slot, formula: Expr) -> Value {
        match &self.model.vars[slot].kind {
            Kind::Decimal { most, .. } => Value::Number(formula, Expr::Const(10i128.pow(*most))),
            Kind::Char => Value::Char(formula),
            Kind::Word | Kind::Line => Value::Text(Text::Slot(slot)),
            Kind::Tag(arms) if arms.iter().any(|arm| arm.tag != arm.value.to_string()) => {
                Value::Tag(formula, arms.clone())
            }
            _ => Value::whole(formula),
        }
    }

    pub fn column(&mut self, slot: Slot, depth: usize) -> usize {
        let inner = self.model.scope_of(slot);
        let outer = if depth == 2 {
            self.model.scopes[inner].parent
        } else {
            inner
        };
        let column = Column { slot, outer, inner };
        let columns = &mut self.model.columns;
        columns
            .iter()
            .position(|known| *known == column)
            .unwrap_or_else(|| {
                columns.push(column);
                columns.len() - 1
            })
    }

    /// Makes a free subscript of each unknown one-letter name between square brackets.
    pub fn find_indexes(&mut self, node: &Node, is_subscript: bool) {
        match &node.syntax {
            Syntax::Name(name) if is_subscript && name.len() == 1 && !self.is_known(name) => {
                let slot = self.model.add_var(name, Kind::Index, 0, &node.span);
                self.indexes.push((name.clone(), slot));
            }
            Syntax::Call(name, slice) if Slice::of(&name.text, slice).is_some() => {
                for end in &slice[1..=2] {
                    self.find_indexes(end, true);
                }
            }
            syntax => {
                let is_subscript = is_subscript || matches!(syntax, Syntax::Index(..));
                node.children()
                    .into_iter()
                    .for_each(|child| self.find_indexes(child, is_subscript));
            }
        }
    }

    pub fn element(&mut self, name: &Name, subscripts: &[Node], site: Site) -> Outcome<Value> {
        let Name { text, span } = name;
        let slot = self
            .visible(text, subscripts.len(), site.scope)
            .ok_or_else(|| self.unknown(text, span))?;
        let is_word = self.model.vars[slot].kind.is_text();
        if subscripts.len() > 2 - usize::from(is_word) {
            let help = "a word takes one subscript, for a character; `g[n][m]:char` takes two";
            return Err(Mistake::new(span, format!("`{text}` has too many subscripts")).help(help));
        }
        let mut at = Vec::new();
        for node in subscripts {
            at.push(self.value(node, site)?.floor(&node.span)?);
        }
        let scope = &self.model.scopes[self.model.scope_of(slot)];
        if is_word && scope.inline {
            let message = format!("`{text}` is an array of words, which takes no subscript");
            let help =
                format!("write `{text} matches …`, `distinct({text})` or `increasing({text})`");
            return Err(Mistake::new(span, message).help(help));
        }
        if scope.in_grid && at.len() == 1 && !is_word {
            return Err(Mistake::new(span, format!("`{text}` is a grid"))
                .help(format!("write `{text}[i][j]`")));
        }
        let first = if is_word {
            Some(1)
        } else {
            scope.first.constant()
        };
        if let (Some(first), Some(used)) = (first, at.last().and_then(Expr::constant))
            && used < first
        {
            return Err(
                Mistake::new(span, format!("`{text}` is counted from {first}"))
                    .help("to count an array from 0, declare it as `a[0..n - 1]`"),
            );
        }
        if is_word {
            return Ok(Value::Char(Expr::Letter(slot, at.remove(0).into())));
        }
        let element = Expr::Element(self.column(slot, at.len()), at);
        Ok(self.typed(slot, element))
    }
}
