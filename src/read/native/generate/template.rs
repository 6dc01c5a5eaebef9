//! The braces in generator commands and in `where`: placeholders, ranges and choices.
//!
//! This is their only parser. `[[generate]]` makes a test of every choice, and a search draws one.

use crate::diagnostic::Diagnostic;
use crate::program::Constants;

/// A part of a generator's argument.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Seed,
    Index,
    /// `{LOW..HIGH}`
    Range(i64, i64),
    /// `{a|b}`
    Choice(Vec<String>),
}

/// What kind of text the braces stand in.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// `{{` and `}}` are braces.
    Command,
    /// Braces within quotes belong to a pattern, and those after `in` to a set.
    Constraint,
}

#[derive(Clone)]
pub enum Part<'a> {
    Text(&'a str),
    /// A doubled brace.
    Escape(&'a str),
    /// A brace without its partner.
    Lone(&'a str),
    /// As typed, and the alternatives between its bars.
    Braces(&'a str, Vec<&'a str>),
}

impl<'a> Part<'a> {
    pub fn typed(&self) -> &'a str {
        match self {
            Part::Text(typed)
            | Part::Escape(typed)
            | Part::Lone(typed)
            | Part::Braces(typed, _) => typed,
        }
    }
}

/// Cuts `text` into parts that add up to it.
pub fn parts(text: &str, syntax: Syntax) -> Vec<Part<'_>> {
    let (mut parts, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let rest = &text[at..];
        let is_set = || {
            let before = text[..at].trim_end().strip_suffix("in");
            before.is_some_and(|before| before.ends_with(char::is_whitespace))
        };
        let part = match (rest.as_bytes(), syntax) {
            ([b'{', b'{', ..] | [b'}', b'}', ..], Syntax::Command) => Part::Escape(&rest[..2]),
            ([b'"' | b'\'', ..], Syntax::Constraint) => Part::Text(quoted(rest)),
            ([b'{', ..], Syntax::Constraint) if is_set() => Part::Text("{"),
            ([b'{', ..], _) => braces(rest, syntax).unwrap_or(Part::Lone("{")),
            ([b'}', ..], _) => Part::Lone("}"),
            _ => {
                let mut marks = rest.match_indices(['{', '}', '"', '\'']);
                let next = marks.find(|&(position, _)| position > 0);
                Part::Text(&rest[..next.map_or(rest.len(), |(position, _)| position)])
            }
        };
        at += part.typed().len();
        parts.push(part);
    }
    parts
}

/// From the quote that `text` starts with to its partner; that quote alone if it has none.
fn quoted(text: &str) -> &str {
    match text[1..].find(&text[..1]) {
        Some(inside) => &text[..inside + 2],
        None => &text[..1],
    }
}

/// The braces that `text` starts with, if they are closed.
fn braces(text: &str, syntax: Syntax) -> Option<Part<'_>> {
    let (mut alternatives, mut start) = (Vec::new(), 1);
    let (mut at, mut depth) = (0, 0);
    loop {
        match text.as_bytes().get(at)? {
            b'"' | b'\'' if syntax == Syntax::Constraint => at += quoted(&text[at..]).len() - 1,
            b'{' => depth += 1,
            b'}' if depth > 1 => depth -= 1,
            &mark @ (b'|' | b'}') if depth == 1 => {
                alternatives.push(text[start..at].trim());
                start = at + 1;
                if mark == b'}' {
                    return Some(Part::Braces(&text[..start], alternatives));
                }
            }
            _ => {}
        }
        at += 1;
    }
}

/// The pieces of an argument in a problem's `GeneratorTemplate`, whose constants are filled in.
pub fn pieces(argument: &str) -> Vec<Piece> {
    let piece = |part: Part| {
        let known = match &part {
            Part::Braces(_, inside) => placeholder(inside, &Constants::new()),
            _ => None,
        };
        known.unwrap_or_else(|| Piece::Text(part.typed().to_owned()))
    };
    parts(argument, Syntax::Command)
        .into_iter()
        .map(piece)
        .collect()
}

/// The pieces of an argument as it is typed. Only a search may have ranges and choices.
pub fn parse(
    argument: &str,
    constants: &Constants,
    is_search: bool,
) -> Result<Vec<Piece>, Diagnostic> {
    let piece = |part: Part| match part {
        Part::Text(text) => Ok(Piece::Text(text.to_owned())),
        Part::Escape(doubled) => Ok(Piece::Text(doubled[..1].to_owned())),
        Part::Lone(brace) => Err(
            Diagnostic::error(format!("`{argument}` has a lone `{brace}`")).help(format!(
                "close the placeholder, or write `{brace}{brace}` for a brace"
            )),
        ),
        Part::Braces(typed, inside) => match placeholder(&inside, constants) {
            Some(Piece::Range(..) | Piece::Choice(_)) if !is_search => {
                Err(Diagnostic::error(format!("`{typed}` cannot stand here"))
                    .help("list the values in one pair of braces, as in `{1|10|MAX_N}`"))
            }
            Some(piece) => Ok(piece),
            // A range of something other than integers is for the generator to read.
            None if is_search && typed.contains("..") => {
                let ends: Vec<String> = inside[0]
                    .split("..")
                    .map(|end| value(end, constants))
                    .collect();
                Ok(Piece::Text(format!("{{{}}}", ends.join(".."))))
            }
            None => {
                let known = ["seed", "index"].into_iter();
                let known = known.chain(constants.keys().map(String::as_str));
                Err(Diagnostic::error(format!("unknown placeholder `{typed}`"))
                    .suggest(inside[0], known))
            }
        },
    };
    parts(argument, Syntax::Command)
        .into_iter()
        .map(piece)
        .collect()
}

fn placeholder(alternatives: &[&str], constants: &Constants) -> Option<Piece> {
    match alternatives {
        ["seed"] => Some(Piece::Seed),
        ["index"] => Some(Piece::Index),
        [name] if constants.contains_key(*name) => Some(Piece::Text(value(name, constants))),
        [range] => {
            let end = |end: &str| value(end.trim(), constants).replace('_', "").parse().ok();
            let (low, high) = range.split_once("..")?;
            Some(Piece::Range(end(low)?, end(high)?))
        }
        several => {
            let values = several.iter().map(|typed| value(typed, constants));
            Some(Piece::Choice(values.collect()))
        }
    }
}

/// The sign and the name, if `typed` is a constant such as `MAX_N` or `-MAX_N`.
pub fn constant_in<'a>(typed: &'a str, constants: &Constants) -> Option<(&'a str, &'a str)> {
    let name = typed.strip_prefix('-').unwrap_or(typed);
    let sign = &typed[..typed.len() - name.len()];
    constants.contains_key(name).then_some((sign, name))
}

fn value(typed: &str, constants: &Constants) -> String {
    match constant_in(typed, constants) {
        Some((sign, name)) => format!("{sign}{}", constants[name]),
        None => typed.to_owned(),
    }
}

/// An argument with its seed and its index filled in, and its ranges and choices as typed.
pub fn fill(pieces: &[Piece], seed: &str, index: &str) -> String {
    let mut text = String::new();
    for piece in pieces {
        match piece {
            Piece::Text(own) => text += own,
            Piece::Seed => text += seed,
            Piece::Index => text += index,
            Piece::Range(low, high) => text += &format!("{{{low}..{high}}}"),
            Piece::Choice(values) => text += &format!("{{{}}}", values.join("|")),
        }
    }
    text
}
