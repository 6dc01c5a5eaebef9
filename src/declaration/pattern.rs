//! Patterns as automata over printable ASCII, so that one table checks, generates and exports them.

use std::collections::BTreeMap;

use regex_syntax::hir::{Class, Hir, HirKind, Look};

/// A set of ASCII characters, one bit each.
pub type Letters = u128;

pub const PRINTABLE: Letters = (1 << 127) - (1 << 32);
pub const VISIBLE: Letters = PRINTABLE & !(1 << 32);

/// The state from which nothing matches.
pub const DEAD: usize = 0;
pub const START: usize = 1;

const MAX_STATES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub next: Vec<[u16; 128]>,
    pub accepts: Vec<bool>,
    /// Whether the brackets of a match have to be balanced too, which no automaton can tell.
    pub is_balanced: bool,
}

/// A pattern, and the bounds on length that were taken out of it.
pub struct Compiled {
    pub pattern: Pattern,
    pub shortest: Option<u32>,
    pub longest: Option<u32>,
    /// The letters allowed, if the pattern is one class of them repeated.
    pub alphabet: Option<Letters>,
}

pub fn letters(set: Letters) -> impl Iterator<Item = u8> {
    (0..128).filter(move |letter| set >> letter & 1 == 1)
}

/// The bracket that closes an opening one.
pub fn closer(letter: u8) -> Option<u8> {
    match letter {
        b'(' => Some(b')'),
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

fn is_balanced(text: &[u8]) -> bool {
    let mut awaited = Vec::new();
    for &letter in text {
        match closer(letter) {
            Some(closer) => awaited.push(closer),
            None if awaited.pop() == Some(letter) => {}
            None => return false,
        }
    }
    awaited.is_empty()
}

/// Compiles a regular expression, which has to match a whole text.
pub fn compile(source: &str) -> Result<Compiled, String> {
    let mut builder = regex_syntax::ParserBuilder::new();
    let parsed = builder
        .unicode(false)
        .utf8(false)
        .nest_limit(30)
        .build()
        .parse(source);
    let mut hir = parsed.map_err(|error| match error {
        regex_syntax::Error::Parse(error) => error.kind().to_string(),
        regex_syntax::Error::Translate(error) => error.kind().to_string(),
        other => other.to_string(),
    })?;
    if let HirKind::Concat(parts) = hir.kind() {
        let mut parts = parts.as_slice();
        if let [first, rest @ ..] = parts
            && *first.kind() == HirKind::Look(Look::Start)
        {
            parts = rest;
        }
        if let [rest @ .., last] = parts
            && *last.kind() == HirKind::Look(Look::End)
        {
            parts = rest;
        }
        hir = Hir::concat(parts.to_vec());
    }
    // `[a-z]{1,100000}` needs a counter, not a state for each length.
    if let HirKind::Repetition(repetition) = hir.kind()
        && let Some(alphabet) = class(&repetition.sub)
    {
        let simple = repetition.max.is_none() && repetition.min <= 1;
        return Ok(Compiled {
            pattern: Pattern::over(alphabet, !simple || repetition.min == 0),
            shortest: (!simple).then_some(repetition.min),
            longest: repetition.max,
            alphabet: Some(alphabet),
        });
    }
    let mut graph = Graph::default();
    let start = graph.node()?;
    let end = graph.add(&hir, start)?;
    Ok(Compiled {
        pattern: graph.determinise(end).ok_or(TOO_LARGE)?,
        shortest: None,
        longest: None,
        alphabet: class(&hir),
    })
}

const TOO_LARGE: &str = "it is too large; bound the length with `len(…)` rather than with `{…}`";

fn class(hir: &Hir) -> Option<Letters> {
    let range = |low: u32, high: u32| (low..=high.min(127)).fold(0, |set, c| set | 1 << c);
    let set: Letters = match hir.kind() {
        HirKind::Literal(literal) => match *literal.0 {
            [byte] => range(byte.into(), byte.into()),
            _ => return None,
        },
        HirKind::Class(Class::Bytes(class)) => (class.iter())
            .map(|part| range(part.start().into(), part.end().into()))
            .sum(),
        HirKind::Class(Class::Unicode(class)) => (class.iter())
            .map(|part| range(part.start().into(), part.end().into()))
            .sum(),
        HirKind::Capture(capture) => return class(&capture.sub),
        _ => return None,
    };
    Some(set & PRINTABLE)
}

/// A nondeterministic automaton; an edge without letters is followed for free.
#[derive(Default)]
struct Graph {
    edges: Vec<Vec<(Option<Letters>, usize)>>,
}

impl Graph {
    fn node(&mut self) -> Result<usize, String> {
        if self.edges.len() > 2 * MAX_STATES {
            return Err(TOO_LARGE.to_owned());
        }
        self.edges.push(Vec::new());
        Ok(self.edges.len() - 1)
    }

    fn step(&mut self, from: usize, letters: Option<Letters>) -> Result<usize, String> {
        let to = self.node()?;
        self.edges[from].push((letters, to));
        Ok(to)
    }

    /// Adds the paths that spell `hir` from a node, and gives the node where they end.
    fn add(&mut self, hir: &Hir, from: usize) -> Result<usize, String> {
        match hir.kind() {
            HirKind::Empty => self.step(from, None),
            HirKind::Class(_) => self.step(from, class(hir)),
            HirKind::Literal(literal) => literal.0.iter().try_fold(from, |at, &byte| {
                self.step(
                    at,
                    Some(1u128.checked_shl(byte.into()).unwrap_or(0) & PRINTABLE),
                )
            }),
            HirKind::Look(_) => {
                Err("it always matches the whole text, and takes no anchors".into())
            }
            HirKind::Capture(capture) => self.add(&capture.sub, from),
            HirKind::Concat(parts) => parts.iter().try_fold(from, |at, part| self.add(part, at)),
            HirKind::Alternation(parts) => {
                let end = self.node()?;
                for part in parts {
                    let last = self.add(part, from)?;
                    self.edges[last].push((None, end));
                }
                Ok(end)
            }
            HirKind::Repetition(repetition) => {
                let part = &repetition.sub;
                let mut at = (0..repetition.min).try_fold(from, |at, _| self.add(part, at))?;
                let Some(max) = repetition.max else {
                    let hub = self.step(at, None)?;
                    let last = self.add(part, hub)?;
                    self.edges[last].push((None, hub));
                    return self.step(hub, None);
                };
                let end = self.step(at, None)?;
                for _ in repetition.min..max {
                    at = self.add(part, at)?;
                    self.edges[at].push((None, end));
                }
                Ok(end)
            }
        }
    }

    fn closure(&self, mut pending: Vec<usize>) -> Vec<usize> {
        let mut reached = std::collections::BTreeSet::new();
        while let Some(node) = pending.pop() {
            if reached.insert(node) {
                let free = self.edges[node].iter().filter(|edge| edge.0.is_none());
                pending.extend(free.map(|edge| edge.1));
            }
        }
        reached.into_iter().collect()
    }

    fn determinise(&self, end: usize) -> Option<Pattern> {
        let successors = |nodes: &Vec<usize>| {
            let mut targets = vec![Vec::new(); 128];
            for (set, to) in nodes.iter().flat_map(|&node| &self.edges[node]) {
                letters(set.unwrap_or(0)).for_each(|letter| targets[letter as usize].push(*to));
            }
            let mut closed = BTreeMap::new();
            let close = |nodes: Vec<usize>| {
                let entry = closed.entry(nodes);
                entry
                    .or_insert_with_key(|nodes| self.closure(nodes.clone()))
                    .clone()
            };
            targets.into_iter().map(close).collect()
        };
        let start = self.closure(vec![0]);
        explore(Vec::new(), start, successors, |nodes| nodes.contains(&end))
    }
}

/// Numbers the states that can be reached, given the successor of a state for each letter.
fn explore<S: Ord + Clone>(
    dead: S,
    start: S,
    successors: impl Fn(&S) -> Vec<S>,
    accepts: impl Fn(&S) -> bool,
) -> Option<Pattern> {
    let mut numbers = BTreeMap::from([(dead.clone(), DEAD), (start.clone(), START)]);
    let mut states = vec![dead, start];
    let mut next = vec![[0; 128]];
    while let Some(state) = states.get(next.len()) {
        let mut row = [0; 128];
        for (letter, successor) in successors(state).into_iter().enumerate() {
            row[letter] = *numbers.entry(successor).or_insert_with_key(|successor| {
                states.push(successor.clone());
                states.len() - 1
            }) as u16;
        }
        if states.len() > MAX_STATES {
            return None;
        }
        next.push(row);
    }
    let accepts = states.iter().map(accepts).collect();
    Some(Pattern {
        next,
        accepts,
        is_balanced: false,
    })
}

impl Pattern {
    /// Any number of the given letters.
    pub fn over(alphabet: Letters, may_be_empty: bool) -> Self {
        let more = START + usize::from(!may_be_empty);
        let row = std::array::from_fn(|letter| more as u16 * (alphabet >> letter & 1) as u16);
        Self {
            next: (0..=more)
                .map(|state| if state == DEAD { [0; 128] } else { row })
                .collect(),
            accepts: (0..=more).map(|state| state == more).collect(),
            is_balanced: false,
        }
    }

    /// The balanced sequences of `()`, `[]` and `{}`.
    pub fn brackets() -> Self {
        let alphabet = b"()[]{}".iter().fold(0, |set, letter| set | 1 << letter);
        Self {
            is_balanced: true,
            ..Self::over(alphabet, true)
        }
    }

    pub fn after(&self, state: usize, letter: u8) -> usize {
        self.next[state][usize::from(letter & 127)].into()
    }

    pub fn matches(&self, text: &[u8]) -> bool {
        let step = |state, letter: &u8| self.after(state, *letter);
        self.accepts[text.iter().fold(START, step)] && (!self.is_balanced || is_balanced(text))
    }

    /// What both patterns match, unless that takes too many states.
    pub fn intersect(&self, other: &Self) -> Option<Self> {
        let successors = |&(a, b): &(usize, usize)| {
            let step = |letter| match (self.after(a, letter), other.after(b, letter)) {
                (DEAD, _) | (_, DEAD) => (DEAD, DEAD),
                pair => pair,
            };
            (0..128).map(step).collect()
        };
        let accepts = |&(a, b): &(usize, usize)| self.accepts[a] && other.accepts[b];
        let both = explore((DEAD, DEAD), (START, START), successors, accepts)?;
        Some(Self {
            is_balanced: self.is_balanced || other.is_balanced,
            ..both
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn automata_agree_with_the_regex_crate() {
        let sources = [
            "a+",
            "[ab]*",
            "(ab|b)*a?",
            "a{2,3}b{0,2}",
            "(a*b*)*c",
            "^(a|bc)+$",
            "[^a]{2}",
            "(|a)b",
            "a?",
            "(a+b){0,2}",
            "(a*|b)c",
        ];
        for source in sources {
            let ours = super::compile(source).unwrap();
            let theirs = regex::Regex::new(&format!("^(?:{source})$")).unwrap();
            for length in 0..6u32 {
                for code in 0..3u32.pow(length) {
                    let letter = |at| char::from(b'a' + (code / 3u32.pow(at) % 3) as u8);
                    let text: String = (0..length).map(letter).collect();
                    let lengths = ours.shortest.unwrap_or(0)..=ours.longest.unwrap_or(9);
                    let matched =
                        ours.pattern.matches(text.as_bytes()) && lengths.contains(&length);
                    assert_eq!(matched, theirs.is_match(&text), "{source} on {text:?}");
                }
            }
        }
    }
}
