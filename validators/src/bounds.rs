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

impl<T: PartialOrd> Entry<T> {
    #[inline(always)]
    fn update(&mut self, span: Span<T>, low_reached: bool, high_reached: bool) {
        self.low_reached |= low_reached;
        self.high_reached |= high_reached;
        if span.low < self.widest.low {
            self.widest.low = span.low;
        }
        if span.high > self.widest.high {
            self.widest.high = span.high;
        }
    }
}

impl Bounds<i128> {
    pub fn absorb(&mut self, other: &Bounds<i64>) {
        for entry in &other.entries {
            let span = entry.widest.widen();
            let own = self.find(entry.name, span);
            own.update(span, entry.low_reached, entry.high_reached);
        }
    }
}

impl<T: Copy + PartialOrd + Display> Bounds<T> {
    pub fn new() -> Bounds<T> {
        Bounds {
            entries: Vec::new(),
            guesses: [0; 256],
        }
    }

    #[inline]
    pub fn record(&mut self, name: &'static str, value: T, span: Span<T>) {
        let guess = self.guesses[name.as_ptr() as usize % 256];
        let entry = match self.entries.get_mut(guess) {
            Some(entry) if std::ptr::eq(entry.name, name) => entry,
            _ => self.find(name, span),
        };
        entry.update(span, value == span.low, value == span.high);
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
