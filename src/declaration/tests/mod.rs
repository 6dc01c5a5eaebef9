//! Tests of the whole module through its interface, most of them over two collections of declarations.

mod constraints;
mod cpp;
mod generation;
mod language;
mod robustness;
mod search;

use generators::Rng;
use serde::Deserialize;

use super::{Constants, Declaration, RANDOM_VERSION, Size};

#[derive(Deserialize)]
struct Format {
    name: String,
    layout: String,
    constraints: Vec<String>,
    valid: String,
    invalid: String,
    /// The rest of the constraints, kept apart because the pinned bytes are those without them.
    #[serde(default)]
    more: Vec<String>,
    beyond: Option<String>,
}

impl Format {
    fn declaration(&self) -> Declaration {
        Declaration::parse(&self.layout, &self.constraints, &Constants::new())
            .unwrap_or_else(|mistakes| panic!("{}: {mistakes:?}", self.name))
    }
}

fn load(text: &str) -> Vec<Format> {
    #[derive(Deserialize)]
    struct File {
        format: Vec<Format>,
    }
    toml::from_str::<File>(text).unwrap().format
}

fn real_formats() -> Vec<Format> {
    load(include_str!("formats.toml"))
}

fn features() -> Vec<Format> {
    load(include_str!("features.toml"))
}

fn constrained() -> Vec<Format> {
    load(include_str!("constraints.toml"))
}

fn all_formats() -> impl Iterator<Item = Format> {
    features()
        .into_iter()
        .chain(real_formats())
        .chain(constrained())
}

fn feature(name: &str) -> Declaration {
    features()
        .iter()
        .find(|format| format.name == name)
        .unwrap()
        .declaration()
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|text| (*text).to_owned()).collect()
}

fn constants() -> Constants {
    let pairs = [("MAX_N", "200000"), ("EPS", "1e-6"), ("YES", "Ja")];
    pairs
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .into()
}

fn declare(layout: &str, constraints: &[&str]) -> Declaration {
    Declaration::parse(layout, &owned(constraints), &constants()).unwrap()
}

fn narrowed(declaration: &Declaration, constraints: &[&str]) -> Declaration {
    declaration
        .narrow(&owned(constraints), &Constants::new())
        .unwrap()
}

fn tiny(declaration: &Declaration, seed: u64) -> Vec<u8> {
    declaration
        .sample(RANDOM_VERSION, seed, Size::Tiny)
        .unwrap()
}

/// The integers on each line of an input.
fn numbers(input: &[u8]) -> Vec<Vec<i64>> {
    let line = |line: &str| {
        line.split(' ')
            .filter_map(|token| token.parse().ok())
            .collect()
    };
    str::from_utf8(input).unwrap().lines().map(line).collect()
}

/// Changes, inserts or deletes a little, mostly with something from `pieces`.
fn garbled(bytes: &[u8], pieces: &[&str], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.int(1..=2) {
        let at = rng.int(0..=bytes.len());
        let end = (at + rng.int(0..=2)).min(bytes.len());
        let piece = match rng.int(0..8) {
            0 => vec![rng.int(0..=255)],
            1 => Vec::new(),
            _ => rng.pick(pieces).as_bytes().to_vec(),
        };
        bytes.splice(at..end, piece);
    }
    bytes
}

const INPUT_PIECES: [&str; 22] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "9",
    "1 ",
    " 2",
    "-",
    " ",
    "\n",
    "\r",
    ".",
    "a",
    "b",
    "#",
    "\0",
    "-0",
    "4294967297",
    "9999999999999999",
    "9999999999999999999999999999999999999",
    "170141183460469231731687303715884105728",
];

#[test]
fn every_format_takes_its_valid_input_and_refuses_its_invalid_one() {
    for format in all_formats() {
        let (declaration, name) = (format.declaration(), &format.name);
        assert_eq!(
            declaration
                .validate(&mut format.valid.as_bytes())
                .unwrap()
                .err(),
            None,
            "{name}"
        );
        assert!(!declaration.is_valid(format.invalid.as_bytes()), "{name}");
        assert_eq!(declaration.warnings(), [], "{name}");
        assert_eq!(declaration.in_words("en").len(), format.constraints.len());
    }
}

#[test]
fn the_documented_share_of_real_formats_fits() {
    let formats = real_formats();
    let fitting = formats
        .iter()
        .filter(|format| format.beyond.is_none())
        .count();
    assert_eq!((fitting, formats.len()), (35, 36));
    for format in formats {
        let whole = format
            .declaration()
            .narrow(&format.more, &Constants::new())
            .unwrap();
        assert!(
            whole.is_valid(format.valid.as_bytes()) && whole.is_valid(&tiny(&whole, 0)),
            "{}",
            format.name
        );
    }
}
