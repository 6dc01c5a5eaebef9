//! Many mutants in one program, so that they cost one build. A variable in the environment says
//! which of them is switched on.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use regex::Regex;

use super::{Dialect, Form, Mutant};

/// Holds the number of the mutant to run.
pub const SELECTOR: &str = "SETTER_MUTANT";

const RUST_HEAD: &str =
    "#![allow(warnings, arithmetic_overflow, unconditional_panic, overflowing_literals)]\n";
const RUST_TAIL: &str = r#"
#[inline(always)]
fn setter_mutant() -> usize {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    static CHOSEN: AtomicUsize = AtomicUsize::new(usize::MAX);
    #[cold]
    fn choose() -> usize {
        let chosen = std::env::var("SETTER_MUTANT").unwrap().parse().unwrap();
        CHOSEN.store(chosen, Relaxed);
        chosen
    }
    match CHOSEN.load(Relaxed) {
        usize::MAX => choose(),
        chosen => chosen,
    }
}
"#;

/// Containers check their bounds, or a mutant that reads past one would pass by luck.
const CPP_HEAD: &str = r#"#define _GLIBCXX_ASSERTIONS 1
#include <stdlib.h>
static long setter_mutant;
__attribute__((constructor(101))) static void setter_choose(void) {
    setter_mutant = atol(getenv("SETTER_MUTANT"));
}
"#;

pub struct Schema {
    pub text: String,
    /// For each line, the innermost mutant whose switch holds it.
    owners: Vec<Option<usize>>,
}

impl Schema {
    /// Joins switchable mutants of `source`, each with the number that selects it. `None` for a
    /// language that has no build to save.
    pub fn new(dialect: Dialect, source: &str, mutants: &[(usize, &Mutant)]) -> Option<Schema> {
        let (head, tail) = match dialect {
            Dialect::Rust => (RUST_HEAD, RUST_TAIL),
            Dialect::Cpp => (CPP_HEAD, ""),
            Dialect::Python => return None,
        };
        let mut outer_first = mutants.to_vec();
        outer_first.sort_by_key(|(_, mutant)| {
            let range = &mutant.edits[0].range;
            (
                range.start,
                Reverse(range.end),
                mutant.form == Form::Expression,
            )
        });
        let mut schema = Schema {
            text: String::new(),
            owners: Vec::new(),
        };
        schema.push(head, None);
        let mut open: Vec<(usize, usize, &str)> = Vec::new();
        let mut copied = 0;
        for next in outer_first.into_iter().map(Some).chain([None]) {
            let start = next.map_or(source.len(), |(_, mutant)| mutant.edits[0].range.start);
            while let Some((number, end, closing)) = open.pop_if(|&mut (_, end, _)| end <= start) {
                schema.push(&source[copied..end], Some(number));
                schema.push(closing, Some(number));
                copied = end;
            }
            let outer = open.last().map(|&(number, ..)| number);
            schema.push(&source[copied..start], outer);
            copied = start;
            if let Some((number, mutant)) = next {
                let (opening, closing) = switch(dialect, number, mutant);
                schema.push("\n", outer);
                schema.push(&opening, Some(number));
                open.push((number, mutant.edits[0].range.end, closing));
            }
        }
        schema.push(tail, None);
        Some(schema)
    }

    fn push(&mut self, text: &str, owner: Option<usize>) {
        self.text.push_str(text);
        self.owners.extend(text.matches('\n').map(|_| owner));
    }

    /// The mutants at whose switches a compiler's errors about `file` point.
    pub fn blamed(&self, file: &str, errors: &str) -> BTreeSet<usize> {
        let file = regex::escape(file);
        let place = format!(r"--> \S*{file}:(\d+):|{file}:(\d+):\d+: +(?:error|required from)");
        let place = Regex::new(&place).expect("a valid pattern");
        let lines = place
            .captures_iter(errors)
            .filter_map(|found| found.get(1).or(found.get(2)));
        let owner = |line: usize| *self.owners.get(line.checked_sub(1)?)?;
        lines
            .filter_map(|line| owner(line.as_str().parse().ok()?))
            .collect()
    }
}

/// What goes before and after the original code. Each switch has lines of its own.
fn switch(dialect: Dialect, number: usize, mutant: &Mutant) -> (String, &'static str) {
    let changed = &mutant.edits[0].text;
    match (dialect, mutant.form) {
        (Dialect::Rust, Form::Statement) => {
            (format!("if crate::setter_mutant() != {number} {{"), "}\n")
        }
        (Dialect::Rust, _) => (
            format!("(if crate::setter_mutant() == {number} {{ {changed} }} else {{"),
            "})\n",
        ),
        (_, Form::Statement) => (format!("{{ if (setter_mutant != {number}) "), "}\n"),
        _ => (
            format!("(setter_mutant == {number} ? ({changed}) : ("),
            "))\n",
        ),
    }
}
