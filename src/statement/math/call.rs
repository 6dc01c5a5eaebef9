//! Reads a command of a formula, with its arguments.

use super::commands::{self, COLOURS, FONTS, FUNCTIONS, FUNCTIONS_WITH_LIMITS, SIZES, SPACES};
use super::parse::{self, Parser};
use super::{Class, Mistake, Node, Symbol, number, symbols};
use crate::diagnostic;
use crate::program::Constants;

/// Only the width of a phantom is seen, but its letters would stand in the page's source.
fn mask(node: &mut Node) {
    match node {
        Node::Group(nodes) => nodes.iter_mut().for_each(mask),
        Node::Font(_, body) | Node::Colour(_, body) => mask(body),
        Node::Text(text) => *text = text.replace(char::is_alphanumeric, "n"),
        Node::Number(digits) => *digits = digits.replace(char::is_numeric, "0"),
        Node::Symbol(symbol) if symbol.glyph.is_ascii_alphabetic() => symbol.glyph = 'n',
        _ => {}
    }
}

impl<'a> Parser<'a> {
    pub fn command(&mut self, start: usize, name: &'a str) -> Result<Vec<Node>, Mistake> {
        let name = match name {
            "bm" => "boldsymbol",
            "mathscr" => "mathcal",
            "cfrac" => "dfrac",
            "emph" => "textit",
            "textsc" => "textrm",
            "hphantom" => "phantom",
            other => other,
        };
        if let Some((_, meaning)) = commands::SYNONYMS.iter().find(|known| known.0 == name) {
            return parse::formula(meaning, &Constants::new());
        }
        let size = SIZES
            .iter()
            .position(|&size| name.trim_end_matches(['l', 'r', 'm']) == size);
        let font = FONTS
            .iter()
            .find(|font| [Some(font.1), font.2, font.3].contains(&Some(name)));
        let node = if let Some(symbol) = symbols::named(name) {
            Node::Symbol(symbol)
        } else if let Some(&(name, width)) = SPACES.iter().find(|space| space.0 == name) {
            Node::Space(name, width)
        } else if FUNCTIONS.contains(&name) || FUNCTIONS_WITH_LIMITS.contains(&name) {
            Node::Function {
                name: name.to_owned(),
                limits: !FUNCTIONS.contains(&name),
            }
        } else if let Some(command) = commands::named(name) {
            let arguments = match command.is_switch() {
                true => Ok(vec![Node::Group(self.row()?)]),
                false => (0..command.arity()).map(|_| self.argument(start)).collect(),
            };
            let mut arguments: Vec<Node> = arguments?;
            if name == "phantom" {
                arguments.iter_mut().for_each(mask);
            }
            Node::Call(command, arguments)
        } else if let Some(&(font, command, text, _)) = font {
            if text == Some(name) {
                let style = |node| match node {
                    Node::Text(_) => Node::Font(font, Box::new(node)),
                    other => other,
                };
                return Ok(self.text(start)?.into_iter().map(style).collect());
            }
            let body = if command == name {
                self.argument(start)?
            } else {
                Node::Group(self.row()?)
            };
            Node::Font(font, Box::new(body))
        } else if let Some(size) = size {
            self.sized(start, size as u8 + 1)?
        } else {
            return self.special(start, name);
        };
        Ok(vec![node])
    }

    fn special(&mut self, start: usize, name: &str) -> Result<Vec<Node>, Mistake> {
        Ok(vec![match name {
            "text" | "mbox" | "hbox" | "textnormal" | "textup" => return self.text(start),
            "begin" => self.environment(start)?,
            "substack" => self.substack(start)?,
            "middle" => self.sized(start, 0)?,
            "hspace" => {
                self.eat("*");
                self.name(start).map(|_| Node::Space("quad", 18))?
            }
            "vphantom" => return self.argument(start).map(|_| Vec::new()),
            "left" => {
                let (open, body) = (self.delimiter(start)?, self.row()?);
                self.close(start, r"\right")?;
                Node::Fenced {
                    open,
                    body,
                    close: self.delimiter(start)?,
                }
            }
            "sqrt" => {
                let mut index = Vec::new();
                if self.eat("[") {
                    while !matches!(self.peek(), "]" | "") {
                        self.nested(|parser| parser.extend(&mut index))?;
                    }
                    self.close(start, "]")?;
                }
                Node::Root {
                    index: number::set_all(index),
                    body: Box::new(self.argument(start)?),
                }
            }
            "operatorname" => {
                let limits = self.eat("*");
                let name = self.name(start)?.replace(r"\,", " ");
                if !name
                    .chars()
                    .all(|c| c.is_alphanumeric() || " -".contains(c))
                {
                    return Err(self.mistake(start, "this takes a plain name", r"use `\text`"));
                }
                Node::Function { name, limits }
            }
            "color" | "textcolor" => {
                let typed = self.name(start)?;
                let colour = COLOURS
                    .into_iter()
                    .find(|&colour| colour == typed)
                    .ok_or_else(|| {
                        let help = format!("use one of {}", COLOURS.join(", "));
                        self.mistake(start, &format!("TeX has no colour `{typed}`"), &help)
                    })?;
                if colour == "white" {
                    let message = "it is unclear whether white text is meant to be read";
                    return Err(self.mistake(start, message, r"use another colour, or `\phantom`"));
                }
                let body = if name == "color" {
                    Node::Group(self.row()?)
                } else {
                    self.argument(start)?
                };
                Node::Colour(colour, Box::new(body))
            }
            "not" => match self.argument(start)? {
                Node::Symbol(symbol) if symbol.class == Class::Relation => Node::Negated(symbol),
                _ => {
                    return Err(self.mistake(start, "this must precede a relation", r"use `\neg`"));
                }
            },
            _ => return Err(self.unknown(start, name)),
        }])
    }

    fn unknown(&self, start: usize, name: &str) -> Mistake {
        let symbols = symbols::all().filter_map(|symbol| symbol.command);
        let known = symbols
            .chain(commands::COMMANDS.iter().map(|command| command.name))
            .chain(
                FONTS
                    .iter()
                    .flat_map(|font| [Some(font.1), font.2])
                    .flatten(),
            )
            .chain(FUNCTIONS.into_iter().chain(FUNCTIONS_WITH_LIMITS))
            .chain(["text", "sqrt", "left", "right", "begin", "operatorname"]);
        let help = match diagnostic::nearest(name, known) {
            Some(near) if near != name => format!(r"did you mean `\{near}`?"),
            _ => r"formulas take amsmath and amssymb; for a function, use `\operatorname`".into(),
        };
        self.mistake(
            start,
            &format!(r"`\{name}` is not a command of formulas"),
            &help,
        )
    }

    fn delimiter(&mut self, start: usize) -> Result<Option<Symbol>, Mistake> {
        let symbol = match self.token() {
            "." => return Ok(None),
            "<" => symbols::named("langle"),
            ">" => symbols::named("rangle"),
            token => match token.strip_prefix('\\') {
                Some(name) => symbols::named(name),
                None => token.chars().next().and_then(symbols::typed),
            },
        };
        let missing = || {
            self.mistake(
                start,
                "a bracket is missing",
                r"add one, such as `(` or `\{`",
            )
        };
        symbol
            .filter(Symbol::is_delimiter)
            .map(Some)
            .ok_or_else(missing)
    }

    fn sized(&mut self, start: usize, size: u8) -> Result<Node, Mistake> {
        Ok(self
            .delimiter(start)?
            .map_or(Node::Group(Vec::new()), |it| Node::Sized(size, it)))
    }
}
