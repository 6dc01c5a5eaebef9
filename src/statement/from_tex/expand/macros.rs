//! Defines macros and environments, and puts their bodies in their place.

use std::sync::Arc;

use super::{Expander, is_word};
use crate::statement::math::token_at;

#[derive(Clone, PartialEq)]
pub enum Meaning {
    Macro {
        parameters: usize,
        /// The value of the first parameter, if that is optional.
        default: Option<String>,
        body: Arc<str>,
    },
    /// Another name for a command that is no macro, from `\let`.
    Primitive(String),
    /// A conditional from `\newif`.
    Switch(bool),
    /// Defined in a way that is not followed here. That is an error only where it is used.
    Unknown,
}

/// Adds text so that it cannot lengthen the name of a command before it.
pub fn append(text: &mut String, more: &str) {
    if more.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let tail = &text[text.floor_char_boundary(text.len().saturating_sub(64))..];
        let stem = tail.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let backslashes = stem.len() - stem.trim_end_matches('\\').len();
        if backslashes % 2 == 1 && stem.len() < tail.len() {
            text.push(' ');
        }
    }
    text.push_str(more);
}

fn with_body(parameters: usize, default: Option<String>, body: &str) -> Meaning {
    Meaning::Macro {
        parameters: parameters.min(9),
        default,
        body: body.into(),
    }
}

impl Expander<'_> {
    pub(super) fn apply(&mut self, name: &str, meaning: Meaning) {
        let (parameters, default, body) = match meaning {
            Meaning::Macro {
                parameters,
                default,
                body,
            } => (parameters, default, body),
            Meaning::Primitive(command) => return self.primitive(&command),
            Meaning::Switch(holds) => return self.branch(Some(holds)),
            Meaning::Unknown => {
                let help = r"define it with `\newcommand`";
                self.fail(
                    format!("the definition of `{name}` cannot be followed"),
                    help,
                );
                while self.option().is_some() || self.rest().starts_with('{') {
                    if self.eat('{') {
                        self.until("}");
                    }
                }
                return;
            }
        };
        // `\xspace` stands for the space that TeX drops after a name.
        if is_word(name) && !body.trim_end().ends_with(r"\xspace") {
            self.skip_spaces();
        }
        let mut arguments = Vec::new();
        if let Some(default) = default {
            arguments.push(self.option().unwrap_or(default));
        }
        while arguments.len() < parameters {
            arguments.push(self.argument());
        }
        let (mut text, mut rest) = (String::new(), &*body);
        while !rest.is_empty() && text.len() <= super::MAX_ADDED_BYTES {
            let token = token_at(rest);
            rest = &rest[token.len()..];
            let next = token_at(rest);
            let argument = next
                .parse::<usize>()
                .ok()
                .and_then(|it| arguments.get(it.checked_sub(1)?));
            match (token, argument) {
                ("#", Some(argument)) => append(&mut text, argument),
                ("#", None) if next == "#" => text.push('#'),
                _ => {
                    append(&mut text, token);
                    continue;
                }
            }
            rest = &rest[1..];
        }
        self.insert(&text.replace(r"\xspace", ""));
    }

    /// `text` with macros that take no arguments replaced.
    pub(super) fn plain(&self, mut text: &str, depth: usize) -> String {
        let mut out = String::new();
        while !text.is_empty() && out.len() < 1000 {
            let token = token_at(text);
            text = &text[token.len()..];
            match self.meanings.get(token) {
                Some(Meaning::Macro {
                    parameters: 0,
                    body,
                    ..
                }) if depth < 3 && body.len() < 200 => {
                    out += &self.plain(body, depth + 1);
                    text = text.trim_start();
                }
                _ => out += token,
            }
        }
        out
    }

    /// Carries out `command` if it defines something.
    pub(super) fn definition(&mut self, command: &str) -> bool {
        let (name, meaning) = match &command[1..] {
            "newcommand" | "renewcommand" | "providecommand" | "DeclareRobustCommand" => {
                self.eat('*');
                let name = self.argument().trim().to_owned();
                let (parameters, default) = self.parameters();
                let meaning = with_body(parameters, default, &self.argument());
                if command == r"\providecommand" && self.meanings.contains_key(&name) {
                    return true;
                }
                (name, meaning)
            }
            "NewDocumentCommand" | "RenewDocumentCommand" | "DeclareDocumentCommand" => {
                let (name, kinds, body) = (self.argument(), self.argument(), self.argument());
                let kinds = kinds.replace([' ', '+'], "");
                match kinds.bytes().all(|kind| kind == b'm') {
                    true => (name, with_body(kinds.len(), None, &body)),
                    false => (name, Meaning::Unknown),
                }
            }
            "def" | "gdef" | "edef" | "xdef" => {
                let (name, typed) = (self.argument(), self.until("{"));
                let (typed, body) = (typed.trim_start(), self.until("}"));
                let body = if matches!(command, r"\edef" | r"\xdef") && body.len() < 200 {
                    self.plain(&body, 0)
                } else {
                    body
                };
                match "#1#2#3#4#5#6#7#8#9".starts_with(typed) {
                    true => (name, with_body(typed.len() / 2, None, &body)),
                    false => (name, Meaning::Unknown),
                }
            }
            "let" => {
                let name = self.argument();
                self.skip_spaces();
                self.eat('=');
                let other = self.argument();
                self.skip_spaces();
                match self.meanings.get(&other) {
                    Some(meaning) => (name, meaning.clone()),
                    None if other.starts_with('\\') => (name, Meaning::Primitive(other)),
                    None => (name, with_body(0, None, &other)),
                }
            }
            "newif" => {
                let name = self.argument();
                let stem = name.strip_prefix(r"\if").unwrap_or_default();
                for value in ["true", "false"] {
                    let setting = with_body(0, None, &format!(r"\let{name}\if{value}"));
                    self.meanings.insert(format!(r"\{stem}{value}"), setting);
                }
                (name, Meaning::Switch(false))
            }
            "DeclareMathOperator" => {
                let star = if self.eat('*') { "*" } else { "" };
                let (name, text) = (self.argument(), self.argument());
                (
                    name,
                    with_body(0, None, &format!(r"\operatorname{star}{{{text}}}")),
                )
            }
            "newenvironment" | "renewenvironment" => {
                self.eat('*');
                let name = self.plain_argument();
                let (parameters, default) = self.parameters();
                let (start, end) = (self.argument(), self.argument());
                let end = with_body(0, None, &format!("{end}}}"));
                self.meanings.insert(format!(r"\end{{{name}}}"), end);
                (
                    format!(r"\begin{{{name}}}"),
                    with_body(parameters, default, &start),
                )
            }
            "excludecomment" => {
                let name = self.plain_argument();
                self.meanings.remove(&format!(r"\begin{{{name}}}"));
                self.excluded.insert(name);
                return true;
            }
            "includecomment" => {
                let name = self.plain_argument();
                self.insert(&format!(r"\newenvironment{{{name}}}{{}}{{}}"));
                return true;
            }
            _ => return false,
        };
        self.meanings.insert(name, meaning);
        true
    }

    /// The `[2][default]` of a definition.
    fn parameters(&mut self) -> (usize, Option<String>) {
        let count = self.option().and_then(|count| count.trim().parse().ok());
        (count.unwrap_or(0), self.option())
    }
}
