//! Spells words of a given length that match their patterns, one letter at a time.

use crate::declaration::compile::solve;
use crate::declaration::expr::{Binary, Expr, Positions, Slot, Text};
use crate::declaration::machine::Machine;
use crate::declaration::model::{Kind, Model};
use crate::declaration::pattern::{self, DEAD, Pattern, START};
use crate::declaration::solver::{FAR, Interval};

/// The lengths that a pattern allows repeat with some period; one longer than this is not looked for.
const MAX_PERIOD: usize = 4000;

/// The ways in which a text may come about.
#[derive(Debug)]
pub struct Speller {
    /// The texts that constraints name.
    pub words: Vec<Vec<u8>>,
    /// Whether it has to be one of those.
    pub is_listed: bool,
    /// Earlier texts that it may have to equal.
    pub twins: Vec<Slot>,
    /// For the patterns that it has to match, and then for each that it may have to match as well.
    pub automata: Vec<Automaton>,
    /// Conditions on its letters, each with the slot that takes the position of the latest.
    letter_rules: Vec<(Option<Slot>, Expr)>,
}

#[derive(Debug)]
pub struct Automaton {
    moves: Vec<Vec<(u8, usize)>>,
    /// For each number of letters to come, the states that can then end in a match.
    reach: Vec<Vec<bool>>,
    /// The entry of `reach` that would follow its last.
    wrap: usize,
    is_balanced: bool,
}

impl Speller {
    pub fn new(model: &Model, slot: Slot) -> Self {
        let var = &model.vars[slot];
        let (mut words, mut twins, mut letter_rules) = (Vec::new(), Vec::new(), Vec::new());
        let (mut required, mut optional, mut listed) = (Vec::new(), Vec::new(), None);
        for condition in model
            .checks
            .iter()
            .filter(|check| check.point == var.point)
            .map(|check| &check.condition)
        {
            match condition {
                Expr::Matches(word, id) if *word == slot => required.push(&model.patterns[*id]),
                Expr::Among(word, set) if *word == slot => {
                    listed
                        .get_or_insert_with(|| set.clone())
                        .retain(|word| set.contains(word));
                }
                _ => condition.walk(&mut |part| match part {
                    Expr::Matches(word, id) if *word == slot => optional.push(&model.patterns[*id]),
                    Expr::Among(word, set) if *word == slot => words.extend(set.iter().cloned()),
                    Expr::Texts(Binary::Equal, Text::Slot(a), Text::Slot(b)) => {
                        twins.push(if *a == slot { *b } else { *a })
                    }
                    _ => {}
                }),
            }
            letter_rules.extend(rules_on_letters(condition, slot));
        }
        let is_line = var.kind == Kind::Line;
        let anything = Pattern::over(
            if is_line {
                pattern::PRINTABLE
            } else {
                pattern::VISIBLE
            },
            is_line,
        );
        let both = |a: Pattern, b: &&Pattern| a.intersect(b).unwrap_or(a);
        let base = required.iter().fold(anything, both);
        let mut patterns: Vec<Pattern> = optional
            .iter()
            .map(|other| both(base.clone(), other))
            .collect();
        let lowercase = Pattern::over(((1 << 26) - 1) << b'a', is_line);
        patterns.insert(
            0,
            if required.is_empty() && letter_rules.is_empty() {
                lowercase
            } else {
                base
            },
        );
        Self {
            is_listed: listed.is_some(),
            words: listed.unwrap_or(words),
            twins,
            automata: patterns.iter().map(Automaton::new).collect(),
            letter_rules,
        }
    }

    /// Spells the text of `slot`. At each position, `choose` picks one of the letters that can stand there.
    pub fn spell(
        &self,
        automaton: &Automaton,
        machine: &mut Machine,
        slot: Slot,
        length: usize,
        mut choose: impl FnMut(&[u8], &[u8]) -> Option<u8>,
    ) -> Option<()> {
        machine.texts[slot].clear();
        machine.values[slot] = length as i128;
        let (mut state, mut letters, mut listed_for) = (START, Vec::new(), None);
        let mut awaited: Vec<u8> = Vec::new();
        for left in (0..length).rev() {
            let reach = automaton.reach_index(left);
            if listed_for.replace((state, reach)) != Some((state, reach))
                || !self.letter_rules.is_empty()
                || automaton.is_balanced
            {
                let moves = automaton.moves[state]
                    .iter()
                    .filter(|(_, next)| automaton.reach[reach][*next]);
                letters.clear();
                letters.extend(
                    moves
                        .map(|(letter, _)| *letter)
                        .filter(|letter| self.allows(machine, slot, *letter)),
                );
            }
            if automaton.is_balanced {
                letters.retain(|letter| match pattern::closer(*letter) {
                    Some(_) => awaited.len() < left,
                    None => awaited.last() == Some(letter),
                });
            }
            let letter = choose(
                Some(&letters[..]).filter(|letters| !letters.is_empty())?,
                &machine.texts[slot],
            )?;
            machine.texts[slot].push(letter);
            if automaton.is_balanced {
                match pattern::closer(letter) {
                    Some(closer) => awaited.push(closer),
                    None => _ = awaited.pop(),
                }
            }
            let moves = &automaton.moves[state];
            state = moves[moves.binary_search_by_key(&letter, |step| step.0).ok()?].1;
        }
        Some(())
    }

    fn allows(&self, machine: &mut Machine, slot: Slot, letter: u8) -> bool {
        machine.texts[slot].push(letter);
        let is_allowed = self.letter_rules.iter().all(|(position, rule)| {
            if let Some(position) = position {
                machine.values[*position] = machine.texts[slot].len() as i128;
            }
            machine.holds(rule).is_ok()
        });
        machine.texts[slot].pop();
        is_allowed
    }
}

/// Turns a condition on letters into ones that a prefix can be held to: later letters are merely absent.
fn rules_on_letters(condition: &Expr, word: Slot) -> Vec<(Option<Slot>, Expr)> {
    let (mut subscripts, mut needs_all) = (Vec::new(), false);
    let body = match condition {
        Expr::Every(_, Positions::Letters(_), body) => body,
        other => other,
    };
    body.walk(&mut |part| match part {
        Expr::Letter(slot, at) if *slot == word => subscripts.push(&**at),
        Expr::Every(..) | Expr::Matches(..) | Expr::Among(..) | Expr::Texts(..) => needs_all = true,
        _ => {}
    });
    match condition {
        _ if needs_all || subscripts.is_empty() => Vec::new(),
        Expr::Every(index, ..) => {
            let at_position = |at| {
                Some((
                    Some(*index),
                    body.substitute(*index, &solve(at, *index, Expr::Slot(*index))?),
                ))
            };
            subscripts.into_iter().filter_map(at_position).collect()
        }
        _ => vec![(None, condition.clone())],
    }
}

impl Automaton {
    fn new(pattern: &Pattern) -> Self {
        let moves_of = |state: usize| {
            let steps = (b' '..=b'~').map(|letter| (letter, pattern.after(state, letter)));
            steps.filter(|(_, next)| *next != DEAD).collect::<Vec<_>>()
        };
        let moves: Vec<_> = (0..pattern.accepts.len()).map(moves_of).collect();
        let mut reach = vec![pattern.accepts.clone()];
        let wrap = loop {
            let last = &reach[reach.len() - 1];
            let next: Vec<bool> = moves
                .iter()
                .map(|steps| steps.iter().any(|step| last[step.1]))
                .collect();
            match reach.iter().position(|earlier| *earlier == next) {
                Some(wrap) => break wrap,
                None if reach.len() == MAX_PERIOD => break MAX_PERIOD - 1,
                None => reach.push(next),
            }
        };
        Self {
            moves,
            reach,
            wrap,
            is_balanced: pattern.is_balanced,
        }
    }

    fn reach_index(&self, letters: usize) -> usize {
        match letters < self.reach.len() {
            true => letters,
            false => self.wrap + (letters - self.wrap) % (self.reach.len() - self.wrap),
        }
    }

    /// The letters that a match can start with, spaces aside.
    pub fn first_letters(&self) -> Vec<u8> {
        let letters = self.moves[START].iter().map(|step| step.0);
        letters.filter(|letter| *letter != b' ').collect()
    }

    pub fn fits(&self, length: i128) -> bool {
        (!self.is_balanced || length % 2 == 0)
            && usize::try_from(length)
                .is_ok_and(|length| self.reach[self.reach_index(length)][START])
    }

    /// The least and the greatest length of a match.
    pub fn lengths(&self) -> Interval {
        let mut fitting =
            (0..self.reach.len() as i128).filter(|length| self.reach[*length as usize][START]);
        let Some(low) = fitting.next() else {
            return Interval { low: 1, high: 0 };
        };
        let high = fitting.next_back().unwrap_or(low);
        Interval {
            low,
            high: if high >= self.wrap as i128 { FAR } else { high },
        }
    }

    /// The lengths of matches within a range, those nearest to `target` first.
    pub fn lengths_near(&self, target: i128, range: Interval) -> impl Iterator<Item = i128> {
        let steps = (0..=2 * self.reach.len() as i128).map(|step| {
            if step % 2 == 0 {
                step / 2
            } else {
                -1 - step / 2
            }
        });
        steps
            .map(move |step| target + step)
            .filter(move |length| range.contains(*length) && self.fits(*length))
    }
}
