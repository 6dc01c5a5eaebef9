//! `\if…`, `\else` and `\fi`. A branch is printed only if it is certain that TeX would print it.

use super::Expander;
use super::macros::Meaning;
use crate::diagnostic::Diagnostic;
use crate::statement::mapped::Origin;

/// Commands that start like a conditional, and take their branches as arguments or are none.
const NOT_CONDITIONALS: &str = "iff ifthenelse iftoggle ifbool ifboolexpr ifdef ifundef ifcsdef \
    ifstrempty ifstrequal ifblank ifdefempty ifdefstring ifnumcomp ifnumequal iflanguage";

const HELP: &str = r"remove the condition, or set it in this file with `\newif`";

/// A conditional whose branch is being read.
pub struct Conditional {
    start: (Origin, usize),
    /// The length of the result at its start, if the condition depends on another file.
    doubted_from: Option<usize>,
}

impl Expander<'_> {
    fn is_conditional(&self, token: &str) -> bool {
        match self.meanings.get(token) {
            Some(Meaning::Switch(_)) => true,
            Some(Meaning::Primitive(other)) => other.starts_with(r"\if"),
            Some(_) => false,
            None => {
                token.starts_with(r"\if")
                    && !NOT_CONDITIONALS.split(' ').any(|it| it == &token[1..])
            }
        }
    }

    /// Carries out `command` if it is a part of a conditional.
    pub(super) fn conditional(&mut self, command: &str) -> bool {
        let holds = match command {
            r"\else" | r"\fi" => {
                if command == r"\else" {
                    self.skip_branch(false);
                }
                self.close_conditional(command);
                return true;
            }
            // A branch for plasTeX is meant for tools that do not run TeX.
            r"\iftrue" | r"\ifpdf" | r"\ifplastex" => Some(true),
            r"\iffalse" => Some(false),
            r"\ifmmode" => Some(self.in_formula),
            r"\if" => {
                self.skip_spaces();
                let pair =
                    [self.token(), self.token()].map(|it| self.plain(&it.unwrap_or_default(), 0));
                let are_characters = pair.iter().all(|it| it.chars().count() == 1);
                are_characters.then_some(pair[0] == pair[1])
            }
            r"\ifnum" => self.compare_numbers(),
            r"\ifdefined" | r"\ifx" => {
                self.test_definition(command);
                return true;
            }
            _ if self.is_conditional(command) => None,
            _ => return false,
        };
        self.branch(holds);
        true
    }

    /// Goes to the branch that is taken. If that is not known, to neither.
    pub(super) fn branch(&mut self, holds: Option<bool>) {
        self.conditionals.push(Conditional {
            start: self.command,
            doubted_from: None,
        });
        if holds.is_none() {
            self.fail("it is unclear whether TeX prints this text".into(), HELP);
        }
        if holds == Some(true) || self.skip_branch(holds.is_some()) {
            self.skip_spaces();
        } else {
            self.close_conditional(r"\fi");
        }
    }

    /// A contest's main file may define a name that the statement does not. So where the name is
    /// not known here, the branch may define things but must print nothing.
    fn test_definition(&mut self, command: &str) {
        let name = self.argument();
        let meaning = self.meanings.get(&name).cloned();
        let holds = if command == r"\ifx" {
            let other = self.argument();
            meaning.as_ref() == self.meanings.get(&other)
        } else {
            meaning.is_some()
        };
        let open = self.conditionals.len();
        self.branch(Some(holds));
        if let Some(taken) = self
            .conditionals
            .get_mut(open)
            .filter(|_| meaning.is_none())
        {
            taken.doubted_from = Some(self.out.tex.text.len());
        }
    }

    fn compare_numbers(&mut self) -> Option<bool> {
        let left = self.number()?;
        let relation = self.argument();
        let right = self.number()?;
        match relation.as_str() {
            "<" => Some(left < right),
            "=" => Some(left == right),
            ">" => Some(left > right),
            _ => None,
        }
    }

    fn number(&mut self) -> Option<i64> {
        self.skip_spaces();
        if self.rest().starts_with('\\') {
            return self.plain_argument().parse().ok();
        }
        let digits = self
            .rest()
            .bytes()
            .take_while(|it| it.is_ascii_digit() || *it == b'-');
        let length = digits.count();
        self.take(length).parse().ok()
    }

    /// Skips to the end of the conditional, or to its `\else`. Says whether it was an `\else`.
    fn skip_branch(&mut self, to_else: bool) -> bool {
        let mut depth = 0_usize;
        while let Some(token) = self.token() {
            let meant = match self.meanings.get(&token) {
                Some(Meaning::Primitive(other)) => other,
                _ => &token,
            };
            match meant.as_str() {
                r"\else" if depth == 0 && to_else => return true,
                r"\fi" if depth == 0 => return false,
                r"\fi" => depth -= 1,
                _ if self.is_conditional(&token) => depth += 1,
                _ => {}
            }
        }
        self.report_open_conditional();
        self.conditionals.push(Conditional {
            start: self.command,
            doubted_from: None,
        });
        false
    }

    fn close_conditional(&mut self, command: &str) {
        let Some(conditional) = self.conditionals.pop() else {
            let help = r"add the `\if` that it belongs to, or remove it";
            return self.fail(format!("this `{command}` ends nothing"), help);
        };
        if let Some(start) = conditional.doubted_from
            && self
                .out
                .tex
                .text
                .get(start..)
                .is_some_and(|it| !it.trim().is_empty())
        {
            self.out.tex.truncate(start);
            self.command = conditional.start;
            self.fail("it is unclear whether TeX prints this text".into(), HELP);
        }
        self.skip_spaces();
    }

    pub(super) fn report_open_conditional(&mut self) {
        let open = std::mem::take(&mut self.conditionals);
        if let Some(doubted) = open.iter().find_map(|it| it.doubted_from) {
            self.out.tex.truncate(doubted.min(self.out.tex.text.len()));
        }
        if let Some(Conditional { start, .. }) = open.last() {
            let place = self.out.tex.place_at(start.0, start.1);
            let error = Diagnostic::error(r"this conditional has no `\fi` to end it");
            self.out.errors.push(error.help("add one").at(place));
        }
    }
}
