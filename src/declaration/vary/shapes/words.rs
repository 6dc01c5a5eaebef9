//! Shapes of the words of an input, and of its grids: repeats, and collisions of hashes.

use std::fmt;

use generators::Rng;

use super::edit::Editor;
use super::roles::{Roles, WordRole};
use crate::declaration::document::{Cell, list_in};
use crate::declaration::model::{FILE, Item, Model};
use crate::declaration::vary::case::{number, visit};

pub const THUE_MORSE_LENGTH: usize = 1024;
pub const EVEN_BASE_LENGTH: usize = 129;

/// With this many words, two agree modulo 10^9 + 7 in one input out of three.
const ENOUGH_WORDS: i128 = 30_000;

/// One or two polynomial hashes, each a base and a modulus, with 0 for 2^64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hashes {
    first: (u64, u64),
    second: Option<(u64, u64)>,
}

impl Hashes {
    pub fn new(hashes: &[(u64, u64)]) -> Option<Self> {
        match *hashes {
            [first] => Some(Self {
                first,
                second: None,
            }),
            [first, second] => Some(Self {
                first,
                second: Some(second),
            }),
            _ => None,
        }
    }

    /// Reads what `Display` writes.
    pub fn from_words(words: &[&str]) -> Option<Self> {
        let mut hashes = Vec::new();
        for pair in words.chunks(2) {
            hashes.push(match pair {
                [base, "2^64"] => (base.parse().ok()?, 0),
                [base, modulus] => (
                    base.parse().ok()?,
                    modulus.parse().ok().filter(|modulus| *modulus > 0)?,
                ),
                _ => return None,
            });
        }
        Self::new(&hashes)
    }

    fn all(self) -> Vec<(u64, u64)> {
        std::iter::once(self.first).chain(self.second).collect()
    }
}

impl fmt::Display for Hashes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let spell = |(base, modulus): (u64, u64)| match modulus {
            0 => format!("{base} 2^64"),
            _ => format!("{base} {modulus}"),
        };
        out.write_str(
            &self
                .all()
                .into_iter()
                .map(spell)
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

impl WordRole {
    fn two_letters(&self) -> [char; 2] {
        [self.letters[0], self.letters[1]]
    }

    fn is_at(&self, model: &Model, item: &Item) -> bool {
        match *item {
            Item::Value(slot) => slot == self.slot && model.vars[slot].kind.is_text(),
            Item::Block(scope) => scope == model.scope_of(self.slot) && scope != self.scope,
            _ => false,
        }
    }
}

fn length_of(cell: &Cell) -> usize {
    match cell {
        Cell::Rows(rows) => rows.len(),
        other => other.number().unwrap_or(0) as usize,
    }
}

fn long<'a>(roles: &'a Roles, least: usize) -> Vec<&'a WordRole> {
    roles
        .words
        .iter()
        .filter(|word| word.longest >= least)
        .collect()
}

impl Editor<'_> {
    fn lengths(&mut self, word: &WordRole) -> Vec<usize> {
        let (model, mut lengths) = (self.model, Vec::new());
        visit(model, FILE, &mut self.document.root, &mut |item, cell| {
            if word.is_at(model, item) {
                lengths.push(length_of(cell));
            }
        });
        lengths
    }

    /// Gives each of the words, in the order of the input, what `make` makes of its old length.
    fn set_words(
        &mut self,
        words: &[&WordRole],
        mut make: impl FnMut(&mut Rng, &WordRole, usize) -> String,
    ) {
        let model = self.model;
        let mut new_lengths = vec![None; words.len()];
        visit(model, FILE, &mut self.document.root, &mut |item, cell| {
            let Some(at) = words.iter().position(|word| word.is_at(model, item)) else {
                return;
            };
            let mut text = make(&mut self.rng, words[at], length_of(cell)).into_bytes();
            if let Cell::Rows(old) = cell {
                for (letter, row) in text.iter_mut().zip(old) {
                    if words[at].counted.contains(&number(&row[0])) {
                        *letter = number(&row[0]) as u8;
                    }
                }
            }
            if text.len() != length_of(cell) {
                new_lengths[at] = Some(text.len() as i128);
            }
            *cell = match cell {
                Cell::Rows(_) => Cell::Rows(
                    text.iter()
                        .map(|letter| vec![Cell::Number((*letter).into())])
                        .collect(),
                ),
                _ => Cell::Text(text),
            };
        });
        for (word, length) in words.iter().zip(new_lengths) {
            if let (Some((size, shift)), Some(length)) = (word.length, length) {
                self.set_all(size, length - shift);
            }
        }
    }
}

pub fn has_word(roles: &Roles) -> bool {
    !long(roles, 10).is_empty()
}

pub fn has_long_word(roles: &Roles) -> bool {
    !long(roles, 100).is_empty()
}

/// Mostly keeps the lengths, but a second word that is as long as the first is halved where it may be.
/// That is the worst for a text and a pattern.
pub fn spell(editor: &mut Editor, make: impl Fn(usize, &[char]) -> String) -> Option<()> {
    let words = long(editor.roles, 2);
    let first = *words.first()?;
    // Short words in a list are taken to be so for a bound on their total length.
    let lengths = editor.lengths(first);
    let fewer = lengths.iter().sum::<usize>() / first.longest;
    let is_cut = words.len() == 1
        && fewer > 0
        && editor.model.scopes[first.scope].repeats()
        && first
            .length
            .is_none_or(|(size, _)| editor.model.scope_of(size) == first.scope)
        && lengths.iter().all(|length| 4 * length < first.longest);
    if is_cut {
        editor.cut(first.scope, fewer);
    }
    let mut first_length = 0;
    editor.set_words(&words, |_, word, mut length| {
        if is_cut {
            length = word.longest;
        } else if word.slot == first.slot {
            first_length = length;
        } else if word.scope == first.scope
            && length == first_length
            && (word.length.is_none() || word.length != first.length)
        {
            length = word.shortest.max(length / 2);
        }
        make(length, &word.letters)
    });
    Some(())
}

/// Whether an input can hold two words of this length.
fn fits_apart(roles: &Roles, length: usize) -> bool {
    long(roles, length)
        .iter()
        .map(|word| roles.most_rows(word.scope).min(2))
        .sum::<i128>()
        >= 2
}

/// The places for two words of this length: `true` as the halves of one word, `false` apart.
pub fn placements(roles: &Roles, length: usize) -> Vec<bool> {
    let mut placements = Vec::new();
    if fits_apart(roles, length) {
        placements.push(false);
    }
    if !long(roles, 2 * length).is_empty() {
        placements.push(true);
    }
    placements
}

/// Puts two colliding words of this length in the place that the variant picks.
pub fn place_collision(
    editor: &mut Editor,
    length: usize,
    make: fn([char; 2]) -> (String, String),
) -> Option<()> {
    let placements = placements(editor.roles, length);
    let as_halves = placements[editor.variant.checked_rem(placements.len())?];
    let letters = long(editor.roles, length)[0].two_letters();
    place(editor, make(letters), as_halves)
}

fn place(editor: &mut Editor, (first, second): (String, String), as_halves: bool) -> Option<()> {
    let (model, parts) = (editor.model, if as_halves { 2 } else { 1 });
    let words = long(editor.roles, parts * first.len());
    // The same letters after both keep the collision.
    let length = words
        .iter()
        .map(|word| word.shortest.div_ceil(parts))
        .max()?
        .max(first.len());
    let padding = words[0].letters[0].to_string().repeat(length - first.len());
    let mut both = [first + &padding, second + &padding];
    for word in &words {
        // Among several kinds of line, it takes more rows to have each kind.
        let most = if model.scopes[word.scope].repeats() {
            2
        } else {
            16
        };
        for list in model
            .outwards(word.scope)
            .filter(|scope| model.scopes[*scope].repeats())
        {
            editor.cut(list, most);
        }
    }
    editor.set_words(&words, |_, _, _| {
        let text = both[..parts].concat();
        both.reverse();
        text
    });
    if as_halves {
        let halves = [(1, length), (length + 1, 2 * length)];
        // A line with two ranges compares the halves. One with a single range also gets the whole.
        let is_single = editor.roles.pairs.len() == 1;
        editor.set_pairs(|_, turn, _| {
            if is_single && turn % 3 == 2 {
                (1, 2 * length)
            } else {
                halves[turn % 2]
            }
        });
    }
    Some(())
}

/// An odd variant has the two words as halves of one. Variants 2 and 3 give the first letter the
/// lowest power.
pub fn collision_variants(roles: &Roles) -> Vec<u64> {
    let mut variants = Vec::new();
    for reversed in [0, 2] {
        for as_halves in placements(roles, 4) {
            variants.push(if as_halves { reversed + 1 } else { reversed });
        }
    }
    variants
}

pub fn collide(editor: &mut Editor, hashes: Hashes) -> Option<()> {
    let as_halves = editor.variant % 2 == 1;
    let word = editor.roles.words.iter().max_by_key(|word| word.longest)?;
    let longest = if as_halves {
        word.longest / 2
    } else {
        word.longest
    };
    let mut pair = editor
        .rng
        .hash_collision(&hashes.all(), &word.letters, longest)?;
    if editor.variant % 4 >= 2 {
        pair = (
            pair.0.chars().rev().collect(),
            pair.1.chars().rev().collect(),
        );
    }
    place(editor, pair, as_halves)
}

/// The length at which there are far more words than values of a 32-bit hash.
fn varied_length(word: &WordRole) -> usize {
    let mut length = 1;
    while (word.letters.len() as u64).pow(length) < 1 << 40 {
        length += 1;
    }
    (length as usize).max(word.shortest).min(word.longest)
}

/// A long word has enough different parts, and a long list enough different words.
pub fn has_many_words(roles: &Roles) -> bool {
    !long(roles, 1000).is_empty()
        || long(roles, 7)
            .iter()
            .any(|word| roles.most_rows(word.scope) >= ENOUGH_WORDS)
}

pub fn many_words(editor: &mut Editor) -> Option<()> {
    let (model, words) = (editor.model, long(editor.roles, 7));
    words.first()?;
    for word in words {
        let lengths = editor.lengths(word);
        let letters: usize = lengths.iter().sum();
        let is_list = lengths.len() as i128 >= ENOUGH_WORDS / 10;
        if is_list && model.scopes[word.scope].repeats() {
            // Longer words have to be fewer, as their total length may be bounded.
            editor.cut(word.scope, (letters / varied_length(word)).max(1));
        }
        editor.set_words(&[word], |rng, word, old| {
            let length = if is_list { varied_length(word) } else { old };
            (0..length).map(|_| *rng.pick(&word.letters)).collect()
        });
    }
    Some(())
}

/// The first word that comes once in each line of a rectangle.
pub fn grid<'a>(roles: &'a Roles) -> Option<&'a WordRole> {
    roles.words.iter().find(|word| {
        let scope = &roles.model.scopes[word.scope];
        word.length
            .is_some_and(|(size, _)| roles.model.scope_of(size) != word.scope)
            && scope.repeats()
            && word.letters.len() <= 6
            && word.longest >= 10
    })
}

/// One corridor that winds through the whole grid. The variant says which letter is the wall.
pub fn snake(editor: &mut Editor) -> Option<()> {
    let (model, word) = (editor.model, grid(editor.roles)?);
    let [wall, floor] = [editor.variant, editor.variant + 1].map(|at| word.two_letters()[at % 2]);
    let mut lines = Vec::new();
    for holder in editor
        .document
        .rows_mut(model, model.scopes[word.scope].parent)
    {
        lines.extend(0..list_in(model, holder, word.scope)?.len());
    }
    let mut lines = lines.into_iter();
    editor.set_words(&[word], |_, _, width| {
        let line = lines.next().unwrap_or(0);
        let is_open = |at: usize| line % 2 == 0 || at == if line % 4 == 1 { width - 1 } else { 0 };
        (0..width)
            .map(|at| if is_open(at) { floor } else { wall })
            .collect()
    });
    Some(())
}
