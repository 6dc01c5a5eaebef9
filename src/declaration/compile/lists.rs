//! Compiles what speaks of a whole list: totals and structures.

use super::calls::misuse;
use super::value::Value;
use super::{Compiler, Outcome, Site};
use crate::declaration::expr::{Expr, Text, Unary};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::{
    Column, FILE, Fold, Key, Kind, Point, Rule, ScopeId, Structure, Total,
};
use crate::declaration::parse::{Name, Node, Syntax};
use crate::declaration::structure::Shape;

impl Key {
    /// The key as a number; that of a word is its length.
    pub fn formula(&self) -> Expr {
        match self {
            Self::Number(formula) => formula.clone(),
            Self::Text(slot) => Expr::Slot(*slot),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn total(
        &mut self,
        function: &str,
        term: &Node,
        span: &Span,
        site: Site,
    ) -> Outcome<Value> {
        let mut mentions = Vec::new();
        self.mentions(term, &mut mentions);
        let (mut feeds, mut scale) = (Vec::new(), None);
        for inner in self.sites(&mentions)? {
            let (formula, bottom) = match (function, self.value(term, inner)?) {
                ("count", Value::Truth(condition)) => (condition, Expr::Const(1)),
                ("count", _) if matches!(term.syntax, Syntax::Name(_)) => {
                    (Expr::Const(1), Expr::Const(1))
                }
                ("gcd" | "bit_and" | "bit_or" | "bit_xor", other) => {
                    (other.integer(&term.span)?, Expr::Const(1))
                }
                ("count", other) => (other.truth(&term.span)?, Expr::Const(1)),
                (_, other) => other.fraction(&term.span)?,
            };
            if bottom
                .constant()
                .is_none_or(|bottom| *scale.get_or_insert(bottom) != bottom)
            {
                return Err(
                    Mistake::new(span, "the terms of a total need one fixed denominator")
                        .help("round each term with `floor(…)`"),
                );
            }
            let mut point = self.feed_point(&[&formula], inner.scope, span)?;
            if let Syntax::Name(name) = &term.syntax
                && let Some(slot) = self.visible(name, 0, inner.scope)
            {
                point = point.max(self.model.vars[slot].point);
            }
            feeds.push((point, formula));
        }
        let lists = feeds
            .iter()
            .map(|(point, _)| self.list_around(*point, span));
        let lists: Vec<ScopeId> = lists.collect::<Outcome<_>>()?;
        let widest = lists.iter().fold(site.scope, |scope, &list| {
            self.model
                .common_scope(scope, self.model.scopes[list].parent)
        });
        let over = self.range(&lists)?.unwrap_or(widest);
        let fold = match function {
            "min" => Fold::Min,
            "max" => Fold::Max,
            "gcd" => Fold::Gcd,
            "bit_and" => Fold::BitAnd,
            "bit_or" => Fold::BitOr,
            "bit_xor" => Fold::BitXor,
            _ => Fold::Sum,
        };
        let (name, scale) = (
            super::one_line(&self.text[span.clone()]),
            scale.unwrap_or(1),
        );
        let total = self.add_total(&name, fold, over, feeds, scale, span)?;
        let total = match fold {
            Fold::Min | Fold::Max => Expr::unary(Unary::Extreme, total),
            _ => total,
        };
        Ok(Value::Number(total, Expr::Const(scale)))
    }

    pub(super) fn add_total(
        &mut self,
        name: &str,
        fold: Fold,
        over: ScopeId,
        feeds: Vec<(Point, Expr)>,
        scale: i128,
        span: &Span,
    ) -> Outcome<Expr> {
        let model = &self.model;
        if let Some(same) = model
            .totals
            .iter()
            .find(|t| t.fold == fold && t.over == over && t.feeds == feeds)
        {
            return Ok(Expr::Slot(same.slot));
        }
        let last = feeds.iter().map(|feed| feed.0).max().unwrap_or(0);
        let ready = self.end_of(over, last, span)?;
        let slot = self.model.add_var(name, Kind::Total(scale), ready, span);
        self.model.totals.push(Total {
            slot,
            fold,
            over,
            feeds,
            source: self.source,
        });
        Ok(Expr::Slot(slot))
    }

    /// The point in a row of `over` after which `point` is not passed again.
    fn end_of(&self, over: ScopeId, point: Point, span: &Span) -> Outcome<Point> {
        let outermost = self
            .model
            .path(over, self.model.homes[point])
            .first()
            .copied();
        let exit = outermost
            .map(|scope| self.model.scopes[scope].exit)
            .filter(|exit| *exit != usize::MAX);
        exit.ok_or_else(|| {
            Mistake::new(span, "these values are not all read yet")
                .help("use them after their list")
        })
    }

    /// The point in a row of `scope` at which the terms are known.
    fn feed_point(&self, terms: &[&Expr], scope: ScopeId, span: &Span) -> Outcome<Point> {
        let mut point = self.model.scopes[scope].row;
        for term in terms {
            if term
                .slots()
                .iter()
                .any(|&slot| self.model.vars[slot].kind == Kind::Index)
            {
                return Err(Mistake::new(span, "a free subscript cannot be used in here")
                    .help("name the array alone, as in `sum(a)`, or name the position: `repeat i in 1..n`"));
            }
            point = term
                .slots()
                .iter()
                .fold(point, |point, &slot| point.max(self.model.vars[slot].point));
            for (column, at) in term.elements() {
                let Column { outer, inner, .. } = self.model.columns[column];
                let counters = [outer, inner].map(|own| self.model.scopes[own].counter);
                let mut shifts = at.iter().filter_map(Expr::shifted_slot);
                if shifts.any(|(slot, by)| counters.contains(&slot) && by > 0) {
                    return Err(Mistake::new(span, "this needs a value that is read later")
                        .help("look back instead, as in `a[i] - a[i - 1]`"));
                }
                point = point.max(match self.model.encloses(outer, scope) {
                    true => self.model.vars[self.model.columns[column].slot].point,
                    false => self.model.scopes[outer].exit,
                });
            }
        }
        if self.model.homes.get(point) != Some(&scope) {
            return Err(
                Mistake::new(span, "this needs a value that is read after the list")
                    .help("compare the two outside of the call"),
            );
        }
        Ok(point)
    }

    /// The innermost array or repeat around a point.
    pub(super) fn list_around(&self, point: Point, span: &Span) -> Outcome<ScopeId> {
        let list = self
            .model
            .outwards(self.model.homes[point])
            .find(|&scope| self.model.scopes[scope].repeats());
        list.ok_or_else(|| {
            Mistake::new(span, "this needs values that are read in an array or a `repeat`")
                .help("compare single values directly, as in `a != b`; for a word write `len(s)` or `s[i]`")
        })
    }

    /// The scope that the constraint's `per` names, if it has one.
    fn range(&self, lists: &[ScopeId]) -> Outcome<Option<ScopeId>> {
        let Some(Name { text, span }) = &self.per else {
            return Ok(None);
        };
        let model = &self.model;
        let list = &model.scopes[lists[0]];
        let is_around = |&scope: &ScopeId| {
            lists
                .iter()
                .all(|&list| model.encloses(scope, model.scopes[list].parent))
        };
        let scope = match text.as_str() {
            name if self.declarations(name).next().is_some() => self
                .declarations(name)
                .map(|slot| model.scope_of(slot))
                .filter(is_around)
                .last(),
            "file" => Some(FILE),
            // A grid that is in no `repeat` is the one case.
            "case" if list.in_grid && model.scopes[list.parent].parent == FILE => Some(FILE),
            "case" => model
                .path(FILE, lists[0])
                .first()
                .copied()
                .filter(is_around),
            "line" => Some(list.parent).filter(|scope| list.inline && is_around(scope)),
            _ => None,
        };
        scope.map(Some).ok_or_else(|| {
            Mistake::new(span, format!("these values are not read several times per `{text}`"))
                .help("write `per file`, `per case`, `per line`, or `per` a name read just outside their list")
        })
    }

    /// Adds a structure that is not yet required to hold.
    pub fn structure(
        &mut self,
        shape: Shape,
        name: &Name,
        arguments: &[Node],
        span: &Span,
        site: Site,
    ) -> Outcome<usize> {
        let (size, listed) = arguments.split_at(usize::from(shape.has_size()));
        let (listed, limit_nodes) = listed.split_at(listed.len().saturating_sub(shape.limits()));
        let widths = match shape {
            Shape::Permutation | Shape::Parents | Shape::ParentForest | Shape::EachOccurs => 1..=1,
            _ if shape.is_graph() || shape.lists_points() => 2..=2,
            _ => 1..=16,
        };
        if !widths.contains(&listed.len()) {
            return Err(misuse(name, span));
        }
        let size = size
            .first()
            .map(|size| self.integer(size, site))
            .transpose()?;
        let mut limits = Vec::new();
        for node in limit_nodes {
            limits.push(self.integer(node, site)?);
        }
        let mut keys = Vec::new();
        for node in listed {
            keys.push(match self.value(node, site)? {
                // Stretching an axis changes nothing that is asked of points.
                Value::Number(formula, Expr::Const(_)) if shape.lists_points() => {
                    Key::Number(formula)
                }
                other if *widths.end() <= 2 && shape != Shape::EachOccurs => {
                    Key::Number(other.integer(&node.span)?)
                }
                Value::Text(Text::Slot(word)) => Key::Text(word),
                Value::Char(formula)
                | Value::Tag(formula, _)
                | Value::Number(formula, Expr::Const(_)) => Key::Number(formula),
                _ => return Err(misuse(name, span)),
            });
        }
        let terms: Vec<Expr> = keys.iter().map(Key::formula).collect();
        let mut mentions = Vec::new();
        listed
            .iter()
            .for_each(|node| self.mentions(node, &mut mentions));
        let mut inner = self.sites(&mentions)?.into_iter().map(|inner| inner.scope);
        let scope = inner
            .rfind(|&scope| self.model.encloses(scope, site.scope))
            .unwrap_or(site.scope);
        let feed = self.feed_point(&terms.iter().collect::<Vec<_>>(), scope, span)?;
        let list = self.list_around(feed, span)?;
        let whole = if self.model.scopes[list].in_grid {
            self.model.scopes[list].parent
        } else {
            list
        };
        let over = self
            .range(&[list])?
            .unwrap_or(self.model.scopes[whole].parent);
        let mut ready = self.end_of(over, feed, span)?;
        for slot in size.iter().chain(&limits).flat_map(Expr::slots) {
            if !self.model.encloses(self.model.scope_of(slot), over)
                || self.model.vars[slot].kind == Kind::Index
            {
                return Err(misuse(name, span));
            }
            ready = ready.max(self.model.vars[slot].point);
        }
        if self.model.homes[ready] != over {
            return Err(
                Mistake::new(span, "a number that this needs is read too late")
                    .help("read it with the list"),
            );
        }
        let text = super::one_line(&self.text[span.clone()]);
        let flag = self.model.add_var(&text, Kind::Flag, ready, span);
        let rule = Rule {
            source: self.source,
            text,
        };
        self.model.structures.push(Structure {
            shape,
            size,
            keys,
            limits,
            feed,
            over,
            flag,
            required: false,
            rule,
        });
        Ok(self.model.structures.len() - 1)
    }
}
