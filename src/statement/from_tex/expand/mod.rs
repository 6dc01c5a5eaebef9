//! Does what TeX does before it sets anything: comments, `\input`, macros and conditionals.
//!
//! The result holds only what TeX would print. Where that cannot be told, as in a conditional on
//! something outside the statement, there is an error and the text is left out.

mod conditionals;
mod macros;
mod tokens;
mod verbatim;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use conditionals::Conditional;
use macros::Meaning;

use crate::boundary::Boundary;
use crate::diagnostic::{Diagnostic, Place};
use crate::program::Content;
use crate::statement::mapped::{Mapped, Origin};
use crate::statement::source;

const MAX_DEPTH: usize = 64;
const MAX_ERRORS: usize = 50;
/// How much text macros and files may add, which keeps recursive ones finite.
const MAX_ADDED_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Expanded {
    pub tex: Mapped,
    /// Verbatim text. In `tex`, `\storedcode{N}` or `\storedblock{N}` stands for each.
    pub code: Vec<String>,
    pub errors: Vec<Diagnostic>,
}

/// A file or a macro's body that is being read.
struct Frame {
    text: Arc<str>,
    at: usize,
    origin: Origin,
}

struct Expander<'a> {
    /// Where named files are looked for.
    folder: &'a Path,
    boundary: &'a Boundary,
    frames: Vec<Frame>,
    /// By name, with the backslash.
    meanings: HashMap<String, Meaning>,
    /// Environments that are comments.
    excluded: HashSet<String>,
    conditionals: Vec<Conditional>,
    in_formula: bool,
    at_is_letter: bool,
    /// Where the token that was read last stands, and the command that is being carried out.
    origin: Origin,
    command: (Origin, usize),
    /// Whether the result ends in a command that a letter would lengthen.
    after_word: bool,
    added_bytes: usize,
    out: Expanded,
}

pub fn expand(tex: &str, path: &Path, boundary: &Boundary) -> Expanded {
    let mut out = Expanded::default();
    let origin = out.tex.add_file(path, tex.into());
    let mut expander = Expander {
        folder: path.parent().unwrap_or(Path::new("")),
        boundary,
        frames: Vec::new(),
        meanings: HashMap::new(),
        excluded: HashSet::from(["comment".to_owned()]),
        conditionals: Vec::new(),
        in_formula: false,
        at_is_letter: false,
        origin,
        command: (origin, 0),
        after_word: false,
        added_bytes: 0,
        out,
    };
    for text in [include_str!("../templates.tex"), tex] {
        expander.out.tex.truncate(0);
        expander.frames.push(Frame {
            text: text.into(),
            at: 0,
            origin,
        });
        expander.run();
    }
    expander.out
}

fn is_word(token: &str) -> bool {
    token.len() > 1 && token.starts_with('\\') && token.ends_with(|c: char| c.is_ascii_alphabetic())
}

impl Expander<'_> {
    fn run(&mut self) {
        while let Some(token) = self.token() {
            self.command = (self.origin, token.len());
            if token == "$" {
                // `$$` is one sign, unless it closes a formula and opens the next.
                if !self.out.tex.text.ends_with('$') {
                    self.in_formula = !self.in_formula;
                }
            }
            if !token.starts_with('\\') {
                self.emit(&token);
                continue;
            }
            match self.meanings.get(&token).cloned() {
                Some(meaning) => self.apply(&token, meaning),
                None => self.primitive(&token),
            }
        }
        self.report_open_conditional();
    }

    /// Carries out a command that is no macro. Most are the converter's to deal with.
    fn primitive(&mut self, command: &str) {
        if self.definition(command) || self.conditional(command) || self.verbatim(command) {
            return;
        }
        match command {
            r"\input" | r"\include" | r"\subfile" => {
                let name = self.file_name();
                self.input(&name);
            }
            r"\import" | r"\subimport" => {
                let name = format!("{}/{}", self.plain_argument(), self.plain_argument());
                self.input(&name);
            }
            r"\IfFileExists" => {
                let (name, found, missing) =
                    (self.plain_argument(), self.argument(), self.argument());
                self.insert(if self.find(&name).is_ok() {
                    &found
                } else {
                    &missing
                });
            }
            r"\endinput" => self.end_file(true),
            r"\makeatletter" | r"\makeatother" => self.at_is_letter = command == r"\makeatletter",
            r"\long" | r"\global" | r"\protect" | r"\expandafter" => self.skip_spaces(),
            r"\begin" => self.begin(),
            r"\end" => self.end(),
            r"\(" | r"\[" | r"\)" | r"\]" => {
                self.in_formula = matches!(command, r"\(" | r"\[");
                self.emit(command);
            }
            _ => self.emit(command),
        }
    }

    fn begin(&mut self) {
        let name = self.plain_argument();
        if let Some(meaning) = self.meanings.get(&format!(r"\begin{{{name}}}")).cloned() {
            self.emit("{");
            return self.apply(&name, meaning);
        }
        match name.trim_end_matches('*') {
            _ if self.verbatim_environment(&name) => {}
            // A preamble prints nothing, whatever it holds.
            "document" => {
                let preamble = self.out.tex.text.rfind(r"\documentclass");
                self.out.tex.truncate(preamble.unwrap_or(0));
            }
            bare => {
                self.in_formula |= super::environments::DISPLAYS.contains(&bare);
                self.emit(&format!(r"\begin{{{name}}}"));
            }
        }
    }

    fn end(&mut self) {
        let name = self.plain_argument();
        let command = format!(r"\end{{{name}}}");
        match self.meanings.get(&command).cloned() {
            Some(meaning) => self.apply(&command, meaning),
            None if name == "document" => self.end_file(false),
            None => {
                self.in_formula &=
                    !super::environments::DISPLAYS.contains(&name.trim_end_matches('*'));
                self.emit(&command);
            }
        }
    }

    fn fail(&mut self, message: String, help: &str) {
        if self.out.errors.len() < MAX_ERRORS {
            let error = Diagnostic::error(message).help(help).at(self.place());
            self.out.errors.push(error);
        }
    }

    fn place(&self) -> Place {
        self.out.tex.place_at(self.command.0, self.command.1)
    }

    fn emit(&mut self, token: &str) {
        if self.after_word && token.starts_with(|c: char| c.is_ascii_alphabetic()) {
            self.out.tex.push(" ", self.command.0);
        }
        self.out.tex.push(token, self.command.0);
        self.after_word = is_word(token);
    }

    /// Has `text` read next, as if it stood in place of the current command.
    fn insert(&mut self, text: &str) {
        let origin = Origin {
            is_copy: false,
            ..self.command.0
        };
        self.push(text.into(), origin);
    }

    fn push(&mut self, text: Arc<str>, origin: Origin) {
        self.rest();
        self.added_bytes += text.len() + 16;
        if self.frames.len() >= MAX_DEPTH || self.added_bytes > MAX_ADDED_BYTES {
            let message = "macros and files are nested too deeply here, or add more than 4 MiB";
            self.fail(message.into(), "check for one that uses itself");
            return self.frames.clear();
        }
        self.frames.push(Frame {
            text,
            at: 0,
            origin,
        });
    }

    /// The file that TeX would read for `name`.
    fn find(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let current = self
            .out
            .tex
            .path(self.command.0)
            .parent()
            .unwrap_or(self.folder);
        for folder in [self.folder, current, &self.folder.join("..")] {
            for ending in [".tex", ""] {
                let path = folder.join(format!("{name}{ending}"));
                if path.is_file() {
                    self.boundary.resolve(&path)?;
                    return Ok(path);
                }
            }
        }
        Err(Diagnostic::error(format!("there is no file `{name}`")))
    }

    fn read_file(&mut self, name: &str) -> Option<(PathBuf, String)> {
        let read = |path: PathBuf| Ok((source::text(&Content::Typed(path.clone()))?, path));
        match self.find(name).and_then(read) {
            Ok((text, path)) => Some((path, text)),
            Err(error) if error.place.line.is_some() => {
                self.out.errors.push(error);
                None
            }
            Err(error) => {
                self.fail(
                    error.message,
                    "name a file inside the repository, relative to the statement",
                );
                None
            }
        }
    }

    fn input(&mut self, name: &str) {
        if let Some((path, text)) = self.read_file(name) {
            let text: Arc<str> = text.into();
            let origin = self.out.tex.add_file(&path, text.clone());
            self.push(text, origin);
        }
    }

    /// In braces, or up to the next space.
    fn file_name(&mut self) -> String {
        self.skip_spaces();
        if self.rest().starts_with('{') {
            return self.plain_argument();
        }
        let length = self.rest().find([' ', '\n', '\\', '}', '%']);
        let length = length.unwrap_or(self.rest().len());
        self.take(length)
    }

    /// Reads no further in the current file, but for the rest of its line if that is wanted.
    fn end_file(&mut self, finish_line: bool) {
        let file = self.command.0.file;
        let is_it = |frame: &&mut Frame| frame.origin.is_copy && frame.origin.file == file;
        if let Some(frame) = self.frames.iter_mut().rev().find(is_it) {
            let line = frame.text[frame.at..].lines().next().unwrap_or_default();
            // TeX would print this rest of the line, though its author hardly means that.
            let is_kept = finish_line && line.trim_start().starts_with(r"\fi");
            let end = frame.at
                + if is_kept {
                    line.find(r"\fi").unwrap_or(0) + 3
                } else {
                    0
                };
            frame.text = frame.text[..end].into();
        }
    }
}
