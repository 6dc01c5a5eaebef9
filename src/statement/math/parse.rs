//! Reads LaTeX mathematics into nodes.

use super::{Class, Mistake, Node, Scripts, commands, number, symbols};
use crate::diagnostic::Diagnostic;
use crate::program::{Constant, Constants};
use crate::statement::marks;

const MAX_DEPTH: usize = 64;
const MAX_BYTES: usize = 32 << 10;

pub struct Parser<'a> {
    source: &'a str,
    pub at: usize,
    depth: usize,
    constants: &'a Constants,
}

pub fn formula(source: &str, constants: &Constants) -> Result<Vec<Node>, Mistake> {
    let mut parser = Parser {
        source,
        at: 0,
        depth: 0,
        constants,
    };
    if source.len() > MAX_BYTES {
        return Err(parser.mistake(0, "this formula is longer than 32 KiB", "split it"));
    }
    let nodes = parser.lines()?;
    let start = parser.at;
    match parser.token() {
        "" => Ok(nodes),
        "&" => Err(parser.mistake(start, "`&` aligns only in an environment", r"write `\&`")),
        stray => Err(parser.mistake(start, &format!("`{stray}` closes nothing"), "remove it")),
    }
}

impl<'a> Parser<'a> {
    /// A mistake in the token at `start`.
    pub fn mistake(&self, start: usize, message: &str, help: &str) -> Mistake {
        let span = start..start + token_at(&self.source[start..]).len();
        Mistake {
            span,
            diagnostic: Diagnostic::error(message).help(help),
        }
    }

    /// The next token after any spaces; empty at the end.
    pub fn peek(&mut self) -> &'a str {
        self.at = self.source.len() - self.source[self.at..].trim_start().len();
        token_at(&self.source[self.at..])
    }

    pub fn token(&mut self) -> &'a str {
        let token = self.peek();
        self.at += token.len();
        token
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && !self.token().is_empty()
    }

    /// Skips a length in brackets that follows at once, as in `\\[2pt]`.
    pub fn skip_length(&mut self) {
        let inside = self.source[self.at..]
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'));
        if let Some((length, _)) = inside
            && ["pt", "em", "ex", "mm", "cm"]
                .iter()
                .any(|unit| length.ends_with(unit))
        {
            self.at += length.len() + 2;
        }
    }

    /// An argument that is a name rather than mathematics.
    pub fn name(&mut self, start: usize) -> Result<&'a str, Mistake> {
        let inside = self
            .eat("{")
            .then(|| self.source[self.at..].split_once('}'))
            .flatten();
        let (name, _) =
            inside.ok_or_else(|| self.mistake(start, "a name is missing", "give it in braces"))?;
        self.at += name.len() + 1;
        Ok(name.trim())
    }

    pub fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        if self.depth == MAX_DEPTH {
            return Err(self.mistake(self.at, "this formula is nested too deeply", "simplify it"));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Nodes up to whatever ends a group, a cell or the formula.
    pub fn row(&mut self) -> Result<Vec<Node>, Mistake> {
        self.nested(|parser| {
            let mut nodes = Vec::new();
            loop {
                match parser.peek() {
                    "" | "}" | "&" | "$" | r"\\" | r"\right" | r"\end" => break,
                    infix @ (r"\over" | r"\choose") => {
                        parser.token();
                        let name = if infix == r"\over" { "frac" } else { "binom" };
                        let parts = [number::set_all(nodes), parser.row()?].map(Node::Group);
                        let command = commands::named(name);
                        return Ok(Vec::from_iter(
                            command.map(|it| Node::Call(it, parts.into())),
                        ));
                    }
                    _ => parser.extend(&mut nodes)?,
                }
            }
            Ok(number::set_all(nodes))
        })
    }

    /// Adds the next atom to a row, or the next script to its last atom.
    pub fn extend(&mut self, nodes: &mut Vec<Node>) -> Result<(), Mistake> {
        let (token, start) = (self.peek(), self.at);
        if !matches!(token, "_" | "^" | "'" | r"\limits" | r"\nolimits") {
            nodes.extend(self.atom(false)?);
            return Ok(());
        }
        self.token();
        let bare = |base| Scripts {
            base,
            below: None,
            above: None,
            limits: None,
        };
        let mut scripts = match nodes.pop() {
            Some(Node::Scripts(scripts)) => *scripts,
            Some(Node::Constant(value)) => bare(number::base(&value)),
            other => bare(other.unwrap_or(Node::Group(Vec::new()))),
        };
        let primes = |script: &Node| script.as_row().iter().all(|node| node.is_glyph('′'));
        match token {
            "_" if scripts.below.is_none() => scripts.below = Some(self.argument(start)?),
            "^" | "'" if scripts.above.as_ref().is_none_or(primes) => {
                let mut above = match scripts.above {
                    Some(Node::Group(primes)) => primes,
                    other => Vec::from_iter(other),
                };
                match token {
                    "^" => above.extend_from_slice(self.argument(start)?.as_row()),
                    _ if above.len() < MAX_DEPTH => {
                        above.extend(symbols::named("prime").map(Node::Symbol));
                    }
                    _ => return Err(self.mistake(start, "too many primes", "use an exponent")),
                }
                scripts.above = Some(Node::Group(above));
            }
            "_" | "^" | "'" => {
                let help = "show with braces what it belongs to, as in `a_{i_j}`";
                return Err(self.mistake(start, "a second script on the same side", help));
            }
            _ if scripts.base.class() == Class::Operator => {
                scripts.limits = Some(token == r"\limits");
            }
            _ => return Err(self.mistake(start, "this must follow an operator", "remove it")),
        }
        nodes.push(Node::Scripts(Box::new(scripts)));
        Ok(())
    }

    /// The argument of the command at `start`.
    pub fn argument(&mut self, start: usize) -> Result<Node, Mistake> {
        if matches!(
            self.peek(),
            "" | "}" | "&" | "$" | "^" | "_" | r"\\" | r"\right" | r"\end"
        ) {
            return Err(self.mistake(start, "an argument is missing", "give it in braces"));
        }
        Ok(
            match <[Node; 1]>::try_from(self.nested(|parser| parser.atom(true))?) {
                Ok([Node::Constant(value)]) => number::alone(&value),
                Ok([node]) => node,
                Err(nodes) => Node::Group(nodes),
            },
        )
    }

    pub fn close(&mut self, start: usize, closer: &str) -> Result<(), Mistake> {
        match self.eat(closer) {
            true => Ok(()),
            false => Err(self.mistake(start, "this is never closed", &format!("add `{closer}`"))),
        }
    }

    /// The value of the constant that is named here, if one is.
    fn constant(&mut self) -> Result<Option<&'a Constant>, Mistake> {
        let Some((name, length)) = marks::at_start(&self.source[self.at..]) else {
            return Ok(None);
        };
        if let Some(value) = self.constants.get(name) {
            self.at += length;
            return Ok(Some(value));
        }
        // `\frac{{a_i}}{2}` is TeX with braces to spare.
        if name.split('_').all(|part| part.len() == 1) {
            return Ok(None);
        }
        let diagnostic = marks::unknown(name, self.constants);
        Err(Mistake {
            span: self.at..self.at + length,
            diagnostic,
        })
    }

    /// As in TeX, an argument without braces is a `single` digit of a number.
    fn atom(&mut self, single: bool) -> Result<Vec<Node>, Mistake> {
        if let Some(value) = self.constant()? {
            let kind = if value.is_number() {
                Node::Constant
            } else {
                Node::Text
            };
            return Ok(vec![kind(value.to_string())]);
        }
        let start = self.at;
        let token = self.token();
        let glyph = token.chars().next().unwrap_or(' ');
        Ok(vec![match glyph {
            '\\' => return self.command(start, &token[1..]),
            '°' => return formula(r"^\circ", &Constants::new()),
            '{' => {
                let nodes = self.row()?;
                self.close(start, "}")?;
                Node::Group(nodes)
            }
            '0'..='9' => {
                let digit = |at| {
                    self.source
                        .as_bytes()
                        .get(at)
                        .is_some_and(u8::is_ascii_digit)
                };
                let point = |at: usize| self.source[at..].starts_with('.') && digit(at + 1);
                while !single && (digit(self.at) || point(self.at)) {
                    self.at += 1;
                }
                Node::Number(self.source[start..self.at].to_owned())
            }
            '~' => Node::Space(" ", 6),
            '%' | '#' => {
                let message = format!("`{glyph}` is special in TeX");
                return Err(self.mistake(start, &message, &format!(r"write `\{glyph}`")));
            }
            _ => symbols::typed(glyph).map_or(Node::Text(token.to_owned()), Node::Symbol),
        }])
    }

    /// An argument that is text, in which `$…$` is mathematics again.
    pub fn text(&mut self, start: usize) -> Result<Vec<Node>, Mistake> {
        self.peek();
        if let Some(value) = self.constant()? {
            return Ok(vec![Node::Text(value.to_string())]);
        }
        if !self.eat("{") {
            return Ok(vec![self.argument(start)?]);
        }
        let (mut nodes, mut text, mut open) = (Vec::new(), String::new(), 1);
        while open > 0 {
            if let Some(value) = self.constant()? {
                text.push_str(value.as_str());
                continue;
            }
            let (inner, token) = (self.at, token_at(&self.source[self.at..]));
            self.at += token.len();
            match token {
                "" => self.close(start, "}")?,
                "{" => open += 1,
                "}" => open -= 1,
                "~" | "\n" | r"\ " | r"\," | r"\;" => text.push(' '),
                r"\textbackslash" => {
                    text.push('\\');
                    self.peek();
                }
                r"\quad" | r"\qquad" | r"\:" => text.push(' '),
                r"\textbf" | r"\textit" | r"\texttt" | r"\textrm" | r"\textsf" | r"\text"
                | r"\emph" => {
                    nodes.push(Node::Text(std::mem::take(&mut text)));
                    nodes.extend(self.nested(|parser| parser.command(inner, &token[1..]))?);
                }
                r"\ldots" | r"\dots" => text.push('…'),
                r"\#" | r"\$" | r"\%" | r"\&" | r"\_" | r"\{" | r"\}" | r"\^" | r"\~" => {
                    text.push_str(&token[1..]);
                }
                "$" => {
                    nodes.push(Node::Text(std::mem::take(&mut text)));
                    nodes.extend(self.row()?);
                    self.close(inner, "$")?;
                }
                _ if token.starts_with('\\') => {
                    let message = format!("`{token}` cannot stand in the text of a formula");
                    return Err(self.mistake(inner, &message, "end the text before it"));
                }
                _ => text.push_str(token),
            }
        }
        nodes.push(Node::Text(text));
        nodes.retain(|node| !matches!(node, Node::Text(text) if text.is_empty()));
        Ok(nodes)
    }
}

/// A command or one character.
pub fn token_at(source: &str) -> &str {
    let first = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    let length = match source.strip_prefix('\\') {
        Some(rest) => {
            1 + rest
                .bytes()
                .take_while(u8::is_ascii_alphabetic)
                .count()
                .max(first(rest))
        }
        None => first(source),
    };
    &source[..length]
}
