//! Matches text against a regular expression by following all its states at once.

use std::mem;
use std::rc::Rc;

use super::pattern_syntax::{parse, Class, Node};
use super::verdict::jury_fault;

const MOST_STEPS: usize = 4_000_000;
const REMEMBERED: usize = 32;

/// The patterns used lately, compiled.
#[derive(Default)]
pub struct Patterns {
    compiled: Vec<(String, Pattern)>,
}

impl Patterns {
    pub fn get(&mut self, text: &str) -> &mut Pattern {
        let known = self.compiled.iter().position(|entry| entry.0 == text);
        let index = known.unwrap_or_else(|| {
            let pattern = Pattern::compile(text).unwrap_or_else(|fault| {
                jury_fault(&format!("the pattern {text} is malformed: {fault}"))
            });
            self.compiled.truncate(REMEMBERED - 1);
            self.compiled.push((text.to_string(), pattern));
            self.compiled.len() - 1
        });
        &mut self.compiled[index].1
    }
}

pub enum Pattern {
    /// One class, repeated between two counts: most patterns are this, and need no states.
    Run(Rc<Class>, usize, usize),
    General(Automaton),
}

impl Pattern {
    fn compile(text: &str) -> Result<Pattern, &'static str> {
        let node = parse(text)?;
        if let Node::Repeat(inner, least, most) = &node {
            if let Node::Class(class) = &**inner {
                let most = most.unwrap_or(usize::MAX);
                return Ok(Pattern::Run(class.clone(), *least, most));
            }
        }
        let mut automaton = Automaton {
            states: vec![State::Done],
            ..Automaton::default()
        };
        automaton.start = automaton.add(&node, DONE)?;
        automaton.visited = vec![0; automaton.states.len()];
        Ok(Pattern::General(automaton))
    }

    /// Fails with the offset at which `text` stops fitting.
    pub fn run(&mut self, text: &str) -> Result<(), usize> {
        let (class, least, most) = match self {
            Pattern::Run(class, least, most) => (class, *least, *most),
            Pattern::General(automaton) => return automaton.run(text),
        };
        let mut count = 0;
        for (offset, letter) in text.char_indices() {
            count += 1;
            if count > most || !class.contains(letter) {
                return Err(offset);
            }
        }
        if count < least {
            return Err(text.len());
        }
        Ok(())
    }
}

const DONE: usize = 0;

enum State {
    Done,
    Read(Rc<Class>, usize),
    Fork(usize, usize),
}

#[derive(Default)]
pub struct Automaton {
    states: Vec<State>,
    start: usize,
    /// The work that compiling has taken, which counts like `(){999999999}` must not make endless.
    steps: usize,
    /// The last round in which each state was entered. A round is one character.
    visited: Vec<u64>,
    round: u64,
    pending: Vec<usize>,
    current: Vec<usize>,
}

impl Automaton {
    /// Adds states that match `node` and go on to `next`, and returns the first.
    fn add(&mut self, node: &Node, next: usize) -> Result<usize, &'static str> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err("its counts are too large: use + or *, and bound the length");
        }
        let mut first = next;
        match node {
            Node::Class(class) => first = self.push(State::Read(class.clone(), next)),
            Node::Sequence(parts) => {
                for part in parts.iter().rev() {
                    first = self.add(part, first)?;
                }
            }
            Node::Either(options) => {
                first = self.add(&options[0], next)?;
                for option in &options[1..] {
                    let other = self.add(option, next)?;
                    first = self.push(State::Fork(first, other));
                }
            }
            Node::Repeat(inner, least, most) => {
                if most.is_none() {
                    first = self.push(State::Done);
                    self.states[first] = State::Fork(self.add(inner, first)?, next);
                }
                for _ in *least..most.unwrap_or(0) {
                    let again = self.add(inner, first)?;
                    first = self.push(State::Fork(again, next));
                }
                for _ in 0..*least {
                    first = self.add(inner, first)?;
                }
            }
        }
        Ok(first)
    }

    fn push(&mut self, state: State) -> usize {
        self.states.push(state);
        self.states.len() - 1
    }

    fn run(&mut self, text: &str) -> Result<(), usize> {
        self.pending.push(self.start);
        self.enter_pending();
        for (offset, letter) in text.char_indices() {
            for &state in &self.current {
                match &self.states[state] {
                    State::Read(class, next) if class.contains(letter) => self.pending.push(*next),
                    _ => {}
                }
            }
            if self.pending.is_empty() {
                return Err(offset);
            }
            self.enter_pending();
        }
        if self.visited[DONE] != self.round {
            return Err(text.len());
        }
        Ok(())
    }

    /// Starts a round in the pending states and all that they fork into.
    fn enter_pending(&mut self) {
        self.round += 1;
        self.current.clear();
        while let Some(state) = self.pending.pop() {
            if mem::replace(&mut self.visited[state], self.round) == self.round {
                continue;
            }
            match self.states[state] {
                State::Fork(one, other) => self.pending.extend_from_slice(&[one, other]),
                _ => self.current.push(state),
            }
        }
    }
}
