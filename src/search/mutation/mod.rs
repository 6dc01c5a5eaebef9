//! Copies of a solution with one of the mistakes that contestants make. Pure text in, text out.

mod expressions;
mod grammar;
mod schema;
mod storage;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

pub use grammar::Dialect;
use grammar::Source;
pub use schema::{SELECTOR, Schema};

/// Larger sources are not mutated: they are generated, or hold a whole library.
pub const MAX_SOURCE_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mistake {
    OffByOne,
    FlippedComparison,
    WrongOperator,
    NarrowerNumber,
    ArrayTooSmall,
    NotReset,
    DroppedBranch,
    DroppedStatement,
}

#[derive(Clone, Debug)]
pub struct Mutant {
    /// Depends only on the changed lines, less their spacing, so it outlives edits elsewhere.
    pub id: String,
    pub mistake: Mistake,
    /// The first line that changes, from 1.
    pub line: usize,
    /// In order, and disjoint.
    edits: Vec<Edit>,
    form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Edit {
    range: Range<usize>,
    text: String,
}

/// What a mutant replaces, which tells whether a running program can switch it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Expression,
    Statement,
    /// Types or declarations, which need a build of their own.
    Structure,
}

/// Collects what the rules propose.
#[derive(Default)]
struct Found(Vec<Mutant>);

impl Mistake {
    pub fn name(self) -> &'static str {
        match self {
            Mistake::OffByOne => "off by one",
            Mistake::FlippedComparison => "flipped comparison",
            Mistake::WrongOperator => "wrong operator",
            Mistake::NarrowerNumber => "narrower number",
            Mistake::ArrayTooSmall => "array too small",
            Mistake::NotReset => "state not reset",
            Mistake::DroppedBranch => "dropped branch",
            Mistake::DroppedStatement => "dropped statement",
        }
    }
}

impl Mutant {
    /// Whether it can share a build with others, in a [`Schema`].
    pub fn is_switchable(&self) -> bool {
        self.form != Form::Structure
    }

    pub fn is_expression(&self) -> bool {
        self.form == Form::Expression
    }

    pub fn apply(&self, source: &str) -> String {
        self.apply_within(source, 0..source.len())
    }

    fn apply_within(&self, source: &str, span: Range<usize>) -> String {
        let (mut changed, mut copied) = (String::new(), span.start);
        for edit in &self.edits {
            changed.push_str(&source[copied..edit.range.start]);
            changed.push_str(&edit.text);
            copied = edit.range.end;
        }
        changed + &source[copied..span.end]
    }

    /// A unified diff without file headers.
    pub fn diff(&self, source: &str) -> String {
        let changed = self.apply(source);
        let diff = similar::TextDiff::from_lines(source, changed.as_str());
        let mut unified = diff.unified_diff();
        unified
            .context_radius(1)
            .missing_newline_hint(false)
            .to_string()
    }

    /// The whole lines that it touches.
    fn lines(&self, source: &str) -> Range<usize> {
        let (start, end) = (
            self.edits[0].range.start,
            self.edits[self.edits.len() - 1].range.end,
        );
        let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
        line_start
            ..source[end..]
                .find('\n')
                .map_or(source.len(), |newline| end + newline)
    }
}

impl Found {
    fn add(&mut self, mistake: Mistake, form: Form, edits: Vec<Edit>) {
        if !edits.is_empty() {
            self.0.push(Mutant {
                id: String::new(),
                mistake,
                line: 0,
                edits,
                form,
            });
        }
    }

    fn replace(&mut self, mistake: Mistake, form: Form, node: Node, text: impl Into<String>) {
        self.add(
            mistake,
            form,
            vec![Edit {
                range: node.byte_range(),
                text: text.into(),
            }],
        );
    }

    fn expression(&mut self, mistake: Mistake, node: Node, text: impl Into<String>) {
        self.replace(mistake, Form::Expression, node, text);
    }
}

/// The mutants of `text`, in the order of their places, thinned evenly to at most `most`.
/// `file` becomes part of their identifiers.
pub fn mutants(dialect: Dialect, file: &str, text: &str, most: usize) -> Vec<Mutant> {
    let Some(source) = Source::parse(dialect, text) else {
        return Vec::new();
    };
    let mut found = Found::default();
    for node in source.running_code() {
        expressions::mutate(&source, node, &mut found);
    }
    storage::mutate(&source, &mut found);

    let mut all = found.0;
    let mut seen = HashSet::new();
    all.retain(|mutant| seen.insert(mutant.edits.clone()));
    all.sort_by_key(|mutant| mutant.edits[0].range.start);
    name_all(&mut all, file, text);
    let total = all.len();
    let kept = |index: usize| total <= most || index * most % total < most;
    (0..)
        .zip(all)
        .filter(|&(index, _)| kept(index))
        .map(|(_, mutant)| mutant)
        .collect()
}

fn name_all(mutants: &mut [Mutant], file: &str, text: &str) {
    let bare = |text: &str| text.split_whitespace().collect::<String>();
    let newlines: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let mut occurrences = HashMap::new();
    for mutant in mutants {
        let lines = mutant.lines(text);
        let change = format!(
            "{}\n{}",
            bare(&text[lines.clone()]),
            bare(&mutant.apply_within(text, lines))
        );
        let change = blake3::hash(change.as_bytes());
        let occurrence = occurrences
            .entry(change)
            .and_modify(|seen| *seen += 1)
            .or_insert(0);
        let hash = blake3::hash(format!("{change} {occurrence}").as_bytes());
        mutant.id = format!("{file}:{}", &hash.to_hex()[..6]);
        mutant.line = newlines.partition_point(|&at| at < mutant.edits[0].range.start) + 1;
    }
}
