//! Follows the layout through an input, running the rules as their values arrive.

use std::io::{self, Read};

use super::expr::{Expr, Slot};
use super::machine::{Breach, Machine};
use super::model::{FILE, Form, Item, Kind, Model, Point, ScopeId};
use super::scanner::Scanner;
use super::violation::{Violation, quote};

/// An input may claim any number of rows that take no bytes; only this many are gone through.
pub const MAX_IDLE_ROWS: u64 = 10_000_000;

/// Hears of all that is read, in order.
pub trait Listener {
    fn value(&mut self, _slot: Slot, _machine: &Machine) {}
    fn enter(&mut self, _scope: ScopeId) {}
    fn row(&mut self) {}
    fn exit(&mut self) {}
    fn breach(&mut self, _breach: Breach) {}
}

impl Listener for () {}

/// Gives, for a valid input, how close it came to breaking each check.
pub fn validate(
    model: &Model,
    input: &mut dyn Read,
    listener: &mut impl Listener,
) -> io::Result<Result<Vec<i128>, Violation>> {
    let mut reader = Reader {
        model,
        machine: Machine::new(model),
        scanner: Scanner::new(input),
        listener,
        idle_rows: 0,
    };
    let result = reader.file();
    if let Some(error) = reader.scanner.error {
        return Err(error);
    }
    match result {
        Ok(()) => Ok(Ok(reader.machine.gaps)),
        Err(violation) if reader.machine.clock.has_run_out() => {
            Err(out_of_time(&violation.message))
        }
        Err(violation) => Ok(Err(*violation)),
    }
}

/// Says nothing about the input, so it is an error and no violation.
pub fn out_of_time(what: &str) -> io::Error {
    let advice = "write the rule as a structure such as `distinct(a)`, move it to a validator \
                  program, or raise the limit";
    io::Error::new(io::ErrorKind::TimedOut, format!("{what}; {advice}"))
}

/// Validates bytes in memory.
pub fn check(model: &Model, mut input: &[u8]) -> Result<(), Violation> {
    let result = validate(model, &mut input, &mut ());
    result
        .map_err(|error| Violation::new((1, 1), error.to_string()))?
        .map(drop)
}

struct Reader<'a, L> {
    model: &'a Model,
    machine: Machine<'a>,
    scanner: Scanner<'a>,
    listener: &'a mut L,
    idle_rows: u64,
}

type Step<T = ()> = Result<T, Box<Violation>>;

impl<L: Listener> Reader<'_, L> {
    fn file(&mut self) -> Step {
        self.block(FILE)?;
        match self.scanner.is_at_end() {
            true => Ok(()),
            false => Err(self.expected("the end of the file", "")),
        }
    }

    #[inline(always)]
    fn pass(&mut self, point: Point) -> Step {
        self.machine.pass(point).map_err(|breach| {
            self.listener.breach(breach);
            self.machine.violation(breach).into()
        })
    }

    #[cold]
    fn expected(&mut self, wanted: &str, reason: &str) -> Box<Violation> {
        let found = self.scanner.upcoming();
        let colon = if reason.is_empty() { "" } else { ": " };
        let message = format!("expected {wanted}, found {found}{colon}{reason}");
        Violation::new(self.scanner.place(), message).into()
    }

    fn refuse(&self, message: String) -> Box<Violation> {
        Violation::new(self.machine.place, message).into()
    }

    fn count(&mut self, formula: &Expr) -> Step<i128> {
        let value = self.machine.value(formula);
        value.map_err(|_| {
            self.refuse("a count or a condition in the layout has no value here".into())
        })
    }

    fn block(&mut self, id: ScopeId) -> Step {
        let scope = &self.model.scopes[id];
        let first = self.count(&scope.first)?;
        let count = match &scope.form {
            Form::File => 1,
            Form::If(condition) => self.count(condition)?,
            Form::Arm(tag, value) => (self.machine.values[*tag] == *value).into(),
            Form::UntilEnd | Form::UntilLine(_) => i128::MAX,
            Form::Counted(count, text) => match self.count(count)? {
                count @ ..0 => {
                    return Err(self.refuse(format!("`{text}` counts values, but is {count}")));
                }
                count => count,
            },
        };
        self.machine.values[scope.counter] = first;
        self.pass(scope.enter)?;
        self.listener.enter(id);
        let is_open_ended = scope.is_open_ended();
        let is_glued = matches!(scope.body[..], [Item::Value(slot)] if self.model.is_glued(slot));
        for row in 0..u64::try_from(count).unwrap_or(u64::MAX) {
            if is_open_ended && self.is_over(id)? {
                break;
            }
            let offset = self.scanner.offset();
            self.machine.values[scope.counter] = first.saturating_add(row.into());
            self.pass(scope.row)?;
            self.listener.row();
            for item in &scope.body {
                match item {
                    Item::Value(slot) => self.value(*slot, is_glued && row > 0)?,
                    Item::EndLine if self.scanner.eat_newline() => {}
                    Item::EndLine => return Err(self.expected("a line break", "")),
                    Item::Literal(text) => self.literal(text)?,
                    Item::Block(inner) => self.block(*inner)?,
                }
            }
            if self.scanner.offset() == offset && scope.repeats() {
                self.idle_rows += 1;
                if self.idle_rows > MAX_IDLE_ROWS || is_open_ended {
                    return Err(
                        self.refuse("a repeat goes on and on without reading anything".into())
                    );
                }
            }
        }
        self.listener.exit();
        self.pass(scope.exit)
    }

    /// Whether a scope without a count ends here; its closing line is taken.
    fn is_over(&mut self, id: ScopeId) -> Step<bool> {
        let scope = &self.model.scopes[id];
        match &scope.form {
            Form::UntilLine(line) if self.scanner.is_at_end() => {
                Err(self.expected(&format!("the closing line {}", quote(line.as_bytes())), ""))
            }
            Form::UntilLine(line) => {
                Ok(self.scanner.eat_text(line, |next| next == b'\n') && self.scanner.eat_newline())
            }
            _ if scope.inline => Ok(self.scanner.peek() < b' '),
            _ => Ok(self.scanner.is_at_end()),
        }
    }

    fn literal(&mut self, text: &str) -> Step {
        if (self.scanner.is_at_line_start() || self.scanner.eat(b' '))
            && self.scanner.eat_text(text, |next| next <= b' ')
        {
            return Ok(());
        }
        Err(self.expected(&quote(text.as_bytes()), ""))
    }

    #[inline(always)]
    fn value(&mut self, slot: Slot, is_glued: bool) -> Step {
        if !(is_glued || self.scanner.is_at_line_start() || self.scanner.eat(b' ')) {
            return Err(self.expected_value(slot, "a space and ", ""));
        }
        self.machine.place = self.scanner.place();
        let var = &self.model.vars[slot];
        let value = match &var.kind {
            Kind::Integer => self.scanner.integer(),
            Kind::Char => self.scanner.letter().map(i128::from).ok_or(""),
            other => self.rarer_value(slot, other),
        };
        match value {
            Ok(value) => self.machine.values[slot] = value,
            Err(reason) => return Err(self.expected_value(slot, "", reason)),
        }
        self.listener.value(slot, &self.machine);
        self.pass(var.point)
    }

    fn rarer_value(&mut self, slot: Slot, kind: &Kind) -> Result<i128, &'static str> {
        match kind {
            Kind::Decimal { fewest, most } => self.scanner.decimal(*fewest, *most),
            Kind::Tag(arms) => {
                let arm = arms
                    .iter()
                    .find(|arm| self.scanner.eat_text(&arm.tag, |next| next <= b' '));
                arm.map(|arm| arm.value).ok_or("")
            }
            _ => {
                let (is_word, text) = (*kind == Kind::Word, &mut self.machine.texts[slot]);
                self.scanner.text(if is_word { b'!' } else { b' ' }, text);
                // What cuts a text short is the fault, rather than the length that it leaves.
                let is_cut = !matches!(self.scanner.peek(), 0 | b'\t' | b'\n' | b'\r' | b' ');
                if is_cut || is_word && text.is_empty() {
                    Err("")
                } else {
                    Ok(text.len() as i128)
                }
            }
        }
    }

    #[cold]
    fn expected_value(&mut self, slot: Slot, prefix: &str, reason: &str) -> Box<Violation> {
        let label = self.machine.label(slot);
        let wanted = match &self.model.vars[slot].kind {
            Kind::Tag(arms) => {
                let tags: Vec<_> = arms.iter().map(|arm| arm.tag.as_str()).collect();
                format!("one of {}", tags.join(", "))
            }
            Kind::Decimal { .. } => format!("the decimal {label}"),
            Kind::Char => format!("the character {label}"),
            Kind::Word => format!("the word {label}"),
            Kind::Line => format!("the text {label}"),
            _ => format!("the integer {label}"),
        };
        self.expected(&format!("{prefix}{wanted}"), reason)
    }
}
