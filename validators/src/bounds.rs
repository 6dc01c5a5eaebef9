//! Which bounds an input reaches.

use std::fmt::{Display, Write};

use super::number::Span;

/// The bounds of all the names that hold one kind of value.
pub struct Bounds<T> {
    entries: Vec<Entry<T>>,
    /// A guess at a name's entry, by the name's address. It spares nearly all searches.
    guesses: [usize; 256],
}

struct Entry<T> {
    name: &'static str,
    widest: Span<T>,
    low_reached: bool,
    high_reached: bool,
}

impl<T: Copy + PartialOrd + Display> Bounds<T> {
    pub fn new() -> Bounds<T> {
        Bounds {
            entries: Vec::new(),
            guesses: [0; 256],
        }
    }

    #[inline(always)]
    pub fn record(&mut self, name: &'static str, value: T, span: Span<T>) {
        let guess = self.guesses[name.as_ptr() as usize % 256];
        let entry = match self.entries.get_mut(guess) {
            Some(entry) if std::ptr::eq(entry.name, name) => entry,
            _ => self.find(name, span),
        };
        if span.low < entry.widest.low {
            entry.widest.low = span.low;
        }
        if span.high > entry.widest.high {
            entry.widest.high = span.high;
        }
        entry.low_reached |= value == span.low;
        entry.high_reached |= value == span.high;
    }

    #[cold]
    fn find(&mut self, name: &'static str, span: Span<T>) -> &mut Entry<T> {
        let known = self.entries.iter().position(|entry| entry.name == name);
        let index = known.unwrap_or(self.entries.len());
        if known.is_none() {
            self.entries.push(Entry {
                name,
                widest: span,
                low_reached: false,
                high_reached: false,
            });
        }
        self.guesses[name.as_ptr() as usize % 256] = index;
        self.entries[index].name = name;
        &mut self.entries[index]
    }

    /// Adds a line for each name, which is put between `before` and `after`.
    pub fn report(&self, before: &str, after: &str, report: &mut String) {
        for entry in &self.entries {
            let _ = writeln!(
                report,
                "bound\t{before}{}{after}\t{}\t{}\t{}\t{}",
                entry.name,
                entry.widest.low,
                entry.widest.high,
                u8::from(entry.low_reached),
                u8::from(entry.high_reached),
            );
        }
    }
}
