//! Builds the scopes and variables that a layout describes.

use super::value::Value;
use super::{Compiler, Outcome, Site};
use crate::declaration::expr::{Expr, Slot};
use crate::declaration::mistake::{Mistake, Span};
use crate::declaration::model::{Arm, FILE, Form, Item, Kind, Scope, ScopeId};
use crate::declaration::parse::{Entry, Extent, Field, Line, Name, Node, Piece, Type};

impl Compiler<'_> {
    pub fn file(&mut self, entries: &[Entry], mistakes: &mut Vec<Mistake>) {
        self.open(FILE, Form::File, Expr::Const(1));
        self.entries(FILE, entries, mistakes);
        self.close(FILE);
    }

    fn open(&mut self, parent: ScopeId, form: Form, first: Expr) -> ScopeId {
        let id = self.model.scopes.len();
        let enter = self.model.add_point(parent);
        let row = self.model.add_point(id);
        let counter = self.model.add_var("", Kind::Counter, row, &(0..0));
        let rows = self.model.add_var("", Kind::Rows, enter, &(0..0));
        if id != FILE {
            self.model.scopes[parent].body.push(Item::Block(id));
        }
        self.model.scopes.push(Scope {
            parent,
            form,
            body: Vec::new(),
            inline: false,
            in_grid: false,
            counter,
            first,
            rows,
            enter,
            row,
            exit: usize::MAX,
        });
        id
    }

    fn close(&mut self, scope: ScopeId) {
        self.model.scopes[scope].exit = self.model.add_point(self.model.scopes[scope].parent);
    }

    /// A mistake in a count leaves the scope standing, so that the names in it stay known.
    fn open_list(
        &mut self,
        parent: ScopeId,
        extent: &Extent,
        mistakes: &mut Vec<Mistake>,
    ) -> ScopeId {
        let (form, first) = self.extent(parent, extent).unwrap_or_else(|mistake| {
            mistakes.push(mistake);
            (Form::UntilEnd, Expr::Const(1))
        });
        self.open(parent, form, first)
    }

    fn extent(&mut self, scope: ScopeId, extent: &Extent) -> Outcome<(Form, Expr)> {
        let one = Expr::Const(1);
        let (first, last, span) = match extent {
            Extent::UntilEnd => return Ok((Form::UntilEnd, one)),
            Extent::UntilLine(line) => return Ok((Form::UntilLine(line.clone()), one)),
            Extent::Count(count) => (
                one,
                self.in_header(scope, count, Value::floor)?,
                count.span.clone(),
            ),
            Extent::Range(first, last) => (
                self.in_header(scope, first, Value::floor)?,
                self.in_header(scope, last, Value::floor)?,
                first.span.start..last.span.end,
            ),
        };
        let count = last.minus(first.clone()).plus(1);
        if count.constant().is_some_and(|count| count < 0) {
            return Err(Mistake::new(&span, "this count is negative").help("a count is 0 or more"));
        }
        Ok((Form::Counted(count, self.text[span].to_owned()), first))
    }

    fn in_header(
        &mut self,
        scope: ScopeId,
        node: &Node,
        convert: fn(Value, &Span) -> Outcome<Expr>,
    ) -> Outcome<Expr> {
        convert(
            self.value(
                node,
                Site {
                    scope,
                    parallel: true,
                },
            )?,
            &node.span,
        )
    }

    fn entries(&mut self, scope: ScopeId, entries: &[Entry], mistakes: &mut Vec<Mistake>) {
        for (position, entry) in entries.iter().enumerate() {
            match entry {
                Entry::Line(line) => self.line(scope, &line.pieces, &line.span, mistakes),
                Entry::Choice(name, lines) => self.choice(scope, name.as_ref(), lines, mistakes),
                Entry::If(condition, body) => {
                    let condition = self.in_header(scope, condition, Value::truth);
                    let condition = condition.map_err(|mistake| mistakes.push(mistake));
                    let form = Form::If(condition.unwrap_or(Expr::Const(1)));
                    let inner = self.open(scope, form, Expr::Const(1));
                    self.entries(inner, body, mistakes);
                    self.close(inner);
                }
                Entry::Repeat(repeat, body) => {
                    let is_last = scope == FILE && position + 1 == entries.len();
                    if matches!(repeat.extent, Extent::UntilEnd) && !is_last {
                        let message = "`repeat until end` has to be the last thing in the layout";
                        let help = "give a count, or the closing line: `repeat until \"0\"`";
                        mistakes.push(Mistake::new(&repeat.span, message).help(help));
                    }
                    let inner = self.open_list(scope, &repeat.extent, mistakes);
                    if let Some(name) = &repeat.counter {
                        mistakes.extend(self.claim(inner, name).err());
                        let counter = &mut self.model.vars[self.model.scopes[inner].counter];
                        (counter.name, counter.span) = (name.text.clone(), name.span.clone());
                    }
                    self.entries(inner, body, mistakes);
                    self.close(inner);
                }
            }
        }
    }

    fn line(&mut self, scope: ScopeId, pieces: &[Piece], span: &Span, mistakes: &mut Vec<Mistake>) {
        let mut refuse =
            |message: &str, help: &str| mistakes.push(Mistake::new(span, message).help(help));
        for (position, piece) in pieces.iter().enumerate() {
            let is_last = position + 1 == pieces.len();
            match piece {
                Piece::Grid(..) if pieces.len() > 1 || self.has_open_line(scope) => {
                    refuse("a grid takes whole lines", "put it on a line of its own");
                }
                Piece::Grid(_, Extent::UntilEnd, _) => {
                    refuse(
                        "a grid needs its number of rows",
                        "put an array under `repeat until end`",
                    );
                }
                Piece::Value(Field {
                    kind: Type::Line, ..
                })
                | Piece::Array(_, Extent::UntilEnd)
                    if !is_last =>
                {
                    refuse(
                        "nothing can follow what takes the rest of the line",
                        "move it to the end",
                    );
                }
                Piece::Array(fields, _) if fields.iter().any(|field| field.kind == Type::Line) => {
                    refuse(
                        "an array lies on one line, and cannot hold lines",
                        "put `s:line` under a `repeat`",
                    );
                }
                Piece::Grid(
                    Field {
                        kind: Type::Line, ..
                    },
                    ..,
                ) => {
                    refuse(
                        "a grid cannot hold lines",
                        "write `g[n][m]:char` for rows of characters",
                    );
                }
                _ => {}
            }
        }
        for piece in pieces {
            match piece {
                Piece::Literal(text) if text.is_empty() => {}
                Piece::Literal(text) => self.model.scopes[scope]
                    .body
                    .push(Item::Literal(text.clone())),
                Piece::Value(field) => self.field(scope, field, mistakes),
                Piece::Array(fields, extent) => drop(self.array(scope, fields, extent, mistakes)),
                Piece::Grid(field, rows, columns) => {
                    let outer = self.open_list(scope, rows, mistakes);
                    let inner = self.array(outer, std::slice::from_ref(field), columns, mistakes);
                    self.model.scopes[inner].in_grid = true;
                    self.model.scopes[outer].body.push(Item::EndLine);
                    return self.close(outer);
                }
            }
        }
        self.model.scopes[scope].body.push(Item::EndLine);
    }

    fn has_open_line(&self, scope: ScopeId) -> bool {
        let scope = &self.model.scopes[scope];
        matches!(scope.form, Form::Arm(..)) && scope.body.is_empty()
    }

    fn array(
        &mut self,
        scope: ScopeId,
        fields: &[Field],
        extent: &Extent,
        mistakes: &mut Vec<Mistake>,
    ) -> ScopeId {
        let inner = self.open_list(scope, extent, mistakes);
        self.model.scopes[inner].inline = true;
        for field in fields {
            self.field(inner, field, mistakes);
        }
        self.close(inner);
        inner
    }

    fn field(&mut self, scope: ScopeId, field: &Field, mistakes: &mut Vec<Mistake>) {
        let kind = match field.kind {
            Type::Integer => Kind::Integer,
            Type::Decimal { fewest, most } => Kind::Decimal { fewest, most },
            Type::Char => Kind::Char,
            Type::Word => Kind::Word,
            Type::Line => Kind::Line,
        };
        mistakes.extend(self.claim(scope, &field.name).err());
        self.read(scope, &field.name, kind);
    }

    fn read(&mut self, scope: ScopeId, name: &Name, kind: Kind) -> Slot {
        let point = self.model.add_point(scope);
        let slot = self.model.add_var(&name.text, kind, point, &name.span);
        self.model.scopes[scope].body.push(Item::Value(slot));
        slot
    }

    /// Checks that a new name cannot be taken for another.
    fn claim(&self, scope: ScopeId, name: &Name) -> Outcome<()> {
        let Name { text, span } = name;
        if self.constants.contains_key(text) {
            return Err(
                Mistake::new(span, format!("`{text}` is also the name of a constant")).help(
                    format!("rename one of them, for example the constant to `MAX_{text}`"),
                ),
            );
        }
        if self
            .declarations(text)
            .any(|slot| self.model.scope_of(slot) == scope)
        {
            return Err(Mistake::new(span, format!("`{text}` is read twice here"))
                .help("give each value a name of its own, or use `repeat 2`"));
        }
        Ok(())
    }

    fn choice(
        &mut self,
        scope: ScopeId,
        name: Option<&Name>,
        lines: &[Line],
        mistakes: &mut Vec<Mistake>,
    ) {
        let unnamed = Name {
            text: String::new(),
            span: 0..0,
        };
        mistakes.extend(name.and_then(|name| self.claim(scope, name).err()));
        let slot = self.read(scope, name.unwrap_or(&unnamed), Kind::Tag(Vec::new()));
        let tagged = lines
            .iter()
            .filter_map(|line| match line.pieces.split_first()? {
                (Piece::Literal(tag), rest) => Some((tag, rest, line)),
                _ => None,
            });
        let number = |tag: &String| {
            tag.parse::<i64>()
                .ok()
                .filter(|number| number.to_string() == *tag)
        };
        let are_numbers = tagged.clone().all(|(tag, ..)| number(tag).is_some());
        let mut arms: Vec<Arm> = Vec::new();
        for (tag, rest, line) in tagged {
            if arms.iter().any(|arm| arm.tag == *tag) {
                let message = format!("two kinds of line start with `{tag}`");
                mistakes.push(
                    Mistake::new(&line.span, message).help("give each kind its own first token"),
                );
            }
            let value = number(tag)
                .filter(|_| are_numbers)
                .map_or(arms.len() as i128, i128::from);
            let inner = self.open(scope, Form::Arm(slot, value), Expr::Const(1));
            self.line(inner, rest, &line.span, mistakes);
            self.entries(inner, &line.more, mistakes);
            self.close(inner);
            arms.push(Arm {
                tag: tag.clone(),
                value,
                scope: inner,
            });
        }
        self.model.vars[slot].kind = Kind::Tag(arms);
    }
}
